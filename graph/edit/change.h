/* The few changes that every command is made of; for graph/edit alone. Each holds the state that the document does not
 * have at the moment and swaps it in, so doing, undoing and redoing are one operation and cannot disagree. */
#pragma once

#include "graph/edit/history.h"

typedef struct RnChange RnChange;
struct RnChange {
    void (*swap)(RnChange *change);
    void (*clear)(RnChange *change);
    RnDocument *document;
    bool is_move;
    unsigned index;
    void *target, *spare;
};

/* Swaps a change in and adds it to the open step. `item` and the edit's document may be NULL. */
void rn_history_apply(RnEdit edit, RnChange change, const char *item);

/* A command that finds out late that it must refuse takes back what it has done since a mark in the open step. */
unsigned rn_history_mark(const RnHistory *history);
void rn_history_return_to(RnHistory *history, unsigned mark);

/* Adds a node with no place, which the layout then finds it. Gives its id, which the graph owns. */
const char *rn_change_add_bare_node(RnEdit edit, const char *type, const char *subject);

/* These take what they are given. */
void rn_change_add_node(RnEdit edit, RnNode *node);
void rn_change_remove_node(RnEdit edit, unsigned index);
/* In place of the node that has its id. */
void rn_change_replace_node(RnEdit edit, RnNode *node);
void rn_change_move_node(RnEdit edit, RnNode *node, double x, double y);
void rn_change_add_wire(RnEdit edit, RnWire *wire);
void rn_change_remove_wire(RnEdit edit, unsigned index);
void rn_change_replace_wire(RnEdit edit, unsigned index, RnWire *wire);
/* Swaps in a copy of the graph's declarations, and gives it to be changed freely. */
GPtrArray *rn_change_declarations(RnEdit edit);
void rn_change_graph_about(RnEdit edit, RnGraphAbout about);

/* These remember what a container holds. The caller may then add, remove and replace what is directly in it. */
void rn_change_json_object(RnEdit edit, JsonObject *object, const char *item);
void rn_change_json_array(RnEdit edit, JsonArray *array, const char *item);
/* Keeps the member's place among the others. */
void rn_json_rename_member(JsonObject *object, const char *old_key, const char *new_key);
