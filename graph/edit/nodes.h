/* Commands for a graph's nodes and wires. One that would change nothing, or names a missing node, records nothing.
 * A set of nodes is a GHashTable of their ids. */
#pragma once

#include "graph/edit/history.h"

/* An empty set that owns its ids. */
GHashTable *rn_id_set_new(void);
GHashTable *rn_id_set_of(const char *id);
/* Of any table's keys. NULL gives an empty set. */
GHashTable *rn_id_set_copy(GHashTable *ids);

/* Gives the new node's id, which the graph owns. */
const char *rn_edit_add_node(RnEdit edit, const char *type, const char *subject, RnVec2 at);
void rn_edit_move_node(RnEdit edit, const char *node, RnVec2 to);
/* Removes their wires too. With `heal`, a run that went through them goes on to what came next. */
void rn_edit_remove_nodes(RnEdit edit, GHashTable *nodes, bool heal);

/* NULL clears a value, setting or name. Literals are borrowed. */
void rn_edit_set_literal(RnEdit edit, const char *node, const char *pin, JsonNode *literal);
void rn_edit_set_formula(RnEdit edit, const char *node, const char *pin, const char *formula);
void rn_edit_set_setting(RnEdit edit, const char *node, const char *key, JsonNode *literal);
void rn_edit_set_subject(RnEdit edit, const char *node, const char *subject);
void rn_edit_set_output_name(RnEdit edit, const char *node, const char *pin, const char *name);

/* Adds a copy of the wire, in place of any on a run exit or value input that can take only one. */
void rn_edit_connect(RnEdit edit, const RnWire *wire);
void rn_edit_join(RnEdit edit, const char *from, const char *from_pin, const char *to, const char *to_pin);
/* These lead a run exit, or all the runs that enter `node`, to `next`; or with NULL to nothing. */
void rn_edit_lead(RnEdit edit, const char *node, const char *exit, const char *next);
void rn_edit_divert(RnEdit edit, const char *node, const char *next);
void rn_edit_disconnect(RnEdit edit, const RnWire *wire);
/* Removes a pin's wires, and an input's value. */
void rn_edit_clear_pin(RnEdit edit, const char *node, const char *pin, bool is_output);
/* Leads a wire through a node. */
void rn_edit_splice(RnEdit edit, const RnWire *wire, const char *node, const char *input, const char *output);

/* A wire that borrows its strings. */
static inline RnWire rn_wire_of(const char *from, const char *from_pin, const char *to, const char *to_pin) {
    return (RnWire){(char *)from, (char *)from_pin, (char *)to, (char *)to_pin};
}

/* Changes the ids in the settings of a node that is in no document, by a table from old ids to new. */
void rn_node_map_ids(RnNode *node, GHashTable *ids);
/* The first wire on a pin, or NULL. */
const RnWire *rn_graph_find_wire(const RnGraph *graph, const char *node, const char *pin, bool is_output);
bool rn_wire_equal(const RnWire *a, const RnWire *b);

/* Puts back the nodes that an older version has and the graph lacks, with their wires, whatever else is on those pins.
 */
void rn_edit_restore_removed(RnEdit edit, const RnGraph *older);
