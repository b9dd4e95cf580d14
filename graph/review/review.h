/* What the checker makes of a project while it is being edited. Work is done a document at a time, and only for those
 * that an edit can have affected, so an editor can spread it out. Until a document is checked, its old problems stand.
 */
#pragma once

#include "graph/check/analysis.h"
#include "graph/project/project.h"

typedef struct RnReview RnReview;

/* Borrows the project. It has a scope, and every document is waiting. */
RnReview *rn_review_new(RnProject *project, const RnCatalog *catalog);
void rn_review_free(RnReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnReview, rn_review_free)

/* Starts again with a new scope, after an edit to some documents; or with NULL, to anything. The graphs among them are
 * checked at once. */
void rn_review_restart(RnReview *review, const GPtrArray *edited);
/* In a large project, a restart leaves out what scene edits mean for graphs. This takes that in, and must come before
 * the work can end. Returns whether it has had to restart. */
bool rn_review_catch_up(RnReview *review);
/* Checks the waiting documents that fit into an allowance, in the measure of rn_document_weight(). If `is_pressing`, it
 * gets on with one that does not fit: a scene in parts, or anything else whole. Returns whether there is more to do. */
bool rn_review_advance(RnReview *review, size_t allowance, bool is_pressing);

/* These last until the next restart. */
RnScope *rn_review_scope(const RnReview *review);
const RnAnalysis *rn_review_analysis(RnReview *review, const RnDocument *graph);

/* Gathers what has been found so far into a new list. */
RnDiagnostics *rn_review_problems(const RnReview *review);
