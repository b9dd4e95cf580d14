#pragma once

#include "graph/build/rebuilder.h"
#include "graph/review/review.h"
#include "ui/workspace/files.h"

struct _RnWorkspace {
    GObject parent;
    RnProject *project;
    RnHistory *history;
    RnLettering *lettering;
    RnPlay *play;
    RnReview *review;
    RnRebuilder *rebuilder;
    RnDiagnostics *problems;
    RnDiagnostics *faults; /* Those of the problems that came from outside the checker. */
    GHashTable *diagrams;  /* By document, made on demand. */
    RnSelection selection;
    RnSceneTree *tree; /* Of the current scene, made on demand. */
    RnNews news;
    unsigned settle_source, review_source;
    bool is_closed;
};

/* After any change to the documents: lets go of the tree, and of whatever is selected but no longer exists. */
void rn_workspace_prune_selection(RnWorkspace *self);
/* Selects what a step touched, and brings it into view. */
void rn_workspace_reveal_step(RnWorkspace *self, const RnStep *step);

/* Drops the diagrams, and tells everyone that something has changed. */
void rn_workspace_redraw(RnWorkspace *self, RnNews news);
/* Checks what an edit to some documents can have affected, or with NULL everything. */
void rn_workspace_recheck(RnWorkspace *self, const GPtrArray *edited);
/* The same for a review that has just been made or restarted. */
void rn_workspace_start_checking(RnWorkspace *self);
