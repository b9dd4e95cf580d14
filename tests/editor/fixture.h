/* A small project on disk, open and checked as the editor would have it. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/history.h"
#include "graph/project/project.h"
#include "tests/support/folders.h"
#include "tests/support/texts.h"

typedef struct {
    char *folder;
    RnProject *project;
    RnHistory *history;
    RnScope *scope;
    RnDiagnostics *problems;
    RnDocument *document; /* The graph "main". */
    RnGraph *graph;
    RnAnalysis *analysis; /* Of that. */
} Fixture;

/* Takes file names and their texts in turn, up to a NULL. Text graphs are converted. Unless a scene is given, one
 * object has the graph "main", or runs it if the first file is that brain. */
Fixture *fixture_new(const char *name, ...) G_GNUC_NULL_TERMINATED;
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

RnEdit fixture_begin(Fixture *fixture);
/* Ends the step, and checks the project again. */
void fixture_end(Fixture *fixture);
void fixture_check(Fixture *fixture);
/* Gives each pin whose text starts with = the rest as a formula, since text would turn it into nodes. */
void fixture_make_formulas(Fixture *fixture);
/* Applies the fix of the first problem, which must have this label and leave none. */
void fixture_fix(Fixture *fixture, const char *label);

/* All that saving would write. */
char *fixture_bytes(Fixture *fixture);
/* What the game prints in its first ticks, a line each. It must build. */
char *fixture_play(Fixture *fixture);
#define assert_plays(fixture, expected) assert_text(fixture_play(fixture), expected)

/* The id of the nth node of "main" with this type, and with this subject unless that is NULL. It must exist. */
const char *fixture_node(Fixture *fixture, const char *type, const char *subject, unsigned nth);
/* A set of the ids given, up to a NULL. */
GHashTable *set_of(const char *id, ...) G_GNUC_NULL_TERMINATED;
