/* Finding, and respelling, whatever in a document may name something outside it: a file, a graph, a global, an input
 * action, a collision layer or a bus. It needs no scope, and so works on documents with errors and on any project's. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/project.h"

typedef struct {
    const char *text;
    /* It is a name in a formula, type or node's subject. Otherwise it is a text value, or the start of one. */
    bool is_word;
    const char *member; /* What follows a word's dot, or NULL. */
    /* What a text names: RN_HINT_COMPONENT, _INPUT_ACTION, _LAYER or _BUS. With RN_HINT_NONE it may be a path. */
    RnHint hint;
    const char *item; /* The object or node that it is in, or NULL. */
} RnMention;

typedef struct {
    const RnProject *project;
    const RnCatalog *catalog;
    /* Gives a new spelling, or NULL to keep it. */
    char *(*respell)(const RnMention *mention, void *context);
    void *context;
} RnMentionWalk;

/* The edit needs no history if nothing is respelled. A text graph is only looked through. */
void rn_edit_mentions(RnEdit edit, const RnMentionWalk *walk);
/* The same for each of the walk's project's documents. */
void rn_edit_mentions_everywhere(RnHistory *history, const RnMentionWalk *walk);
/* Respells the text of a document's file, or gives NULL if nothing in it changes. A text graph keeps its layout. */
char *rn_respell_file(const char *path, const char *text, const RnMentionWalk *walk);

/* The same for Flow text. `graph`, which may be NULL, is where it stands: its variables hide other names. */
char *rn_respell_code(const char *code, const RnGraph *graph, const char *item, const RnMentionWalk *walk);
/* The same for a text value, given its rn_mention_hint(). */
char *rn_respell_text(const char *text, RnHint hint, const char *item, const RnMentionWalk *walk);
/* The hint that a mention in a value of this parameter, which may be NULL, gets. */
RnHint rn_mention_hint(const RnParameter *about);
