/* Commands for effects and timelines. Literals are borrowed. Those that take an error refuse having changed nothing. */
#pragma once

#include "graph/edit/history.h"
#include "graph/project/composition.h"
#include "graph/project/project.h"

/* A new document. An effect starts as the built-in one that `start` names, and with NULL or "" as one plain emitter. */
RnDocument *rn_edit_add_composition(RnHistory *history, RnProject *project, const char *path, const char *start,
                                    GError **error);

/* `holder` is the top of the document, a part or a key. NULL removes the member. */
void rn_edit_set_member(RnEdit edit, JsonObject *holder, const char *key, JsonNode *literal);
/* Takes the part. */
bool rn_edit_insert_part(RnEdit edit, unsigned index, JsonObject *part, GError **error);
void rn_edit_drop_part(RnEdit edit, unsigned index);
void rn_edit_reorder_part(RnEdit edit, unsigned from, unsigned to);

/* Gives the key at a frame a value, and adds it if need be. */
bool rn_edit_set_key(RnEdit edit, JsonObject *track, double frame, JsonNode *literal, GError **error);
/* The timeline grows to take in a key that goes past its end. */
bool rn_edit_move_key(RnEdit edit, JsonObject *track, double from, double to, GError **error);
void rn_edit_remove_key(RnEdit edit, JsonObject *track, double frame);
