/* A project in a folder of its own, with a history that the disk follows as it does in the editor. */
#pragma once

#include "graph/edit/files/files.h"
#include "runtime/catalog.h"
#include "tests/support/folders.h"
#include "tests/support/texts.h"

typedef struct {
    char *root;
    RnProject *project;
    RnHistory *history;
} Desk;

/* Call it in place of g_test_init(). It gives the tests a home folder of their own. */
void desk_init(int *argc, char ***argv);
/* In JSON files, ' stands for ". */
Desk *desk_new(const char *const *files);
void desk_free(Desk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

void desk_put(const Desk *desk, const char *path, const char *text);
/* NULL if there is no such file. */
char *desk_read(const Desk *desk, const char *path);
/* Every visible file with its content. */
char *desk_dump(const Desk *desk);

RnHistory *desk_begin(const Desk *desk);
void desk_end(const Desk *desk);
void desk_undo(const Desk *desk);
void desk_redo(const Desk *desk);
void desk_move(const Desk *desk, const char *from, const char *to);
/* Sets a text at the top of a document, as a step. */
void desk_set(const Desk *desk, const char *path, const char *key, const char *text);

/* What the game prints in its first ticks. It must have no problems. The second reads the project from disk. */
char *desk_play(const Desk *desk);
char *desk_play_saved(const Desk *desk);

/* Clears the error. */
void assert_refused(GError **error, const char *words);
