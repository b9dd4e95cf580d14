#include "graph/edit/nodes.h"

#include "graph/edit/change.h"
#include "graph/model/brain.h"

GHashTable *rn_id_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GHashTable *rn_id_set_of(const char *id) {
    GHashTable *set = rn_id_set_new();
    g_hash_table_add(set, g_strdup(id));
    return set;
}

static void add_id(void *id, void *unused, void *set) {
    g_hash_table_add(set, g_strdup(id));
}

GHashTable *rn_id_set_copy(GHashTable *ids) {
    GHashTable *set = rn_id_set_new();
    if (ids)
        g_hash_table_foreach(ids, add_id, set);
    return set;
}

bool rn_wire_equal(const RnWire *a, const RnWire *b) {
    return g_str_equal(a->from, b->from) && g_str_equal(a->from_pin, b->from_pin) && g_str_equal(a->to, b->to) &&
           g_str_equal(a->to_pin, b->to_pin);
}

void rn_node_map_ids(RnNode *node, GHashTable *ids) {
    for (const char *const *key = RN_CHOICES(RN_SETTING_PARENT, RN_SETTING_TO, RN_SETTING_IN); *key; key++) {
        const char *id = g_hash_table_lookup(ids, rn_settings_get_string(node->settings, *key, ""));
        if (id)
            rn_settings_set(&node->settings, *key, rn_json_new_string(id));
    }
}

/* Nodes */

const char *rn_edit_add_node(RnEdit edit, const char *type, const char *subject, RnVec2 at) {
    g_autofree char *id = rn_graph_new_node_id(edit.document->graph);
    RnNode *node = rn_node_new(id, type, subject);
    node->x = at.x;
    node->y = at.y;
    node->placed = true;
    rn_change_add_node(edit, node);
    return node->id;
}

void rn_edit_move_node(RnEdit edit, const char *node, RnVec2 to) {
    RnNode *moved = rn_graph_find_node(edit.document->graph, node);
    if (moved && (!moved->placed || moved->x != to.x || moved->y != to.y))
        rn_change_move_node(edit, moved, to.x, to.y);
}

/* The plain exit says best where a run goes on; failing that, the first that has a wire. */
static GHashTable *index_exits(const RnGraph *graph, GHashTable *nodes) {
    GHashTable *exits = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        if (rn_pin_is_run(wire->from_pin) && g_hash_table_contains(nodes, wire->from) &&
            (!g_hash_table_contains(exits, wire->from) || g_str_equal(wire->from_pin, RN_PIN_THEN)))
            g_hash_table_insert(exits, wire->from, wire);
    }
    return exits;
}

static void heal_runs(RnEdit edit, GHashTable *nodes) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(GHashTable) exits = index_exits(graph, nodes);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i], *onward = wire;
        if (!rn_pin_is_run(wire->from_pin) || g_hash_table_contains(nodes, wire->from))
            continue;
        /* The count ends a walk round a loop. */
        for (unsigned left = g_hash_table_size(nodes); onward && left > 0 && g_hash_table_contains(nodes, onward->to);
             left--)
            onward = g_hash_table_lookup(exits, onward->to);
        if (onward && onward != wire && !g_hash_table_contains(nodes, onward->to))
            rn_change_replace_wire(edit, i, rn_wire_new(wire->from, wire->from_pin, onward->to, onward->to_pin));
    }
}

void rn_edit_remove_nodes(RnEdit edit, GHashTable *nodes, bool heal) {
    const RnGraph *graph = edit.document->graph;
    if (heal)
        heal_runs(edit, nodes);
    for (unsigned i = graph->wires->len; i-- > 0;) {
        const RnWire *wire = graph->wires->pdata[i];
        if (g_hash_table_contains(nodes, wire->from) || g_hash_table_contains(nodes, wire->to))
            rn_change_remove_wire(edit, i);
    }
    for (unsigned i = graph->nodes->len; i-- > 0;)
        if (g_hash_table_contains(nodes, ((RnNode *)graph->nodes->pdata[i])->id))
            rn_change_remove_node(edit, i);
}

/* What nodes hold */

static void set_value(RnEdit edit, const char *id, const char *pin, JsonNode *literal, const char *formula) {
    const RnNode *old = rn_graph_find_node(edit.document->graph, id);
    const RnPinValue *value = old ? rn_node_get_value(old, pin) : NULL;
    if (!old || (rn_literal_equal(value ? value->literal : NULL, literal) &&
                 g_strcmp0(value ? value->formula : NULL, formula) == 0))
        return;
    RnNode *node = rn_node_copy(old);
    if (formula)
        rn_node_set_formula(node, pin, formula);
    else
        rn_node_set_literal(node, pin, literal ? rn_json_copy(literal) : NULL);
    rn_change_replace_node(edit, node);
}

void rn_edit_set_literal(RnEdit edit, const char *node, const char *pin, JsonNode *literal) {
    set_value(edit, node, pin, literal, NULL);
}

void rn_edit_set_formula(RnEdit edit, const char *node, const char *pin, const char *formula) {
    set_value(edit, node, pin, NULL, formula);
}

void rn_edit_set_setting(RnEdit edit, const char *node, const char *key, JsonNode *literal) {
    const RnNode *old = rn_graph_find_node(edit.document->graph, node);
    if (!old || rn_literal_equal(old->settings ? json_object_get_member(old->settings, key) : NULL, literal))
        return;
    RnNode *copy = rn_node_copy(old);
    rn_settings_set(&copy->settings, key, literal ? rn_json_copy(literal) : NULL);
    rn_change_replace_node(edit, copy);
}

void rn_edit_set_subject(RnEdit edit, const char *node, const char *subject) {
    const RnNode *old = rn_graph_find_node(edit.document->graph, node);
    if (!old || g_strcmp0(old->subject, subject) == 0)
        return;
    RnNode *copy = rn_node_copy(old);
    g_free(copy->subject);
    copy->subject = g_strdup(subject);
    rn_change_replace_node(edit, copy);
}

void rn_edit_set_output_name(RnEdit edit, const char *node, const char *pin, const char *name) {
    const RnNode *old = rn_graph_find_node(edit.document->graph, node);
    if (!old || g_strcmp0(rn_node_get_output_name(old, pin), name) == 0)
        return;
    RnNode *copy = rn_node_copy(old);
    rn_node_set_output_name(copy, pin, name);
    rn_change_replace_node(edit, copy);
}

/* Wires. A removed wire stays in memory, so the caller's may be one of the graph's own. */

static gboolean is_same_wire(const void *a, const void *b) {
    return rn_wire_equal(a, b);
}

static bool is_on_pin(const RnWire *wire, const char *node, const char *pin, bool is_output) {
    return g_str_equal(is_output ? wire->from : wire->to, node) &&
           g_str_equal(is_output ? wire->from_pin : wire->to_pin, pin);
}

const RnWire *rn_graph_find_wire(const RnGraph *graph, const char *node, const char *pin, bool is_output) {
    for (unsigned i = 0; i < graph->wires->len; i++)
        if (is_on_pin(graph->wires->pdata[i], node, pin, is_output))
            return graph->wires->pdata[i];
    return NULL;
}

static void remove_wires_on(RnEdit edit, const char *node, const char *pin, bool is_output) {
    const GPtrArray *wires = edit.document->graph->wires;
    for (unsigned i = wires->len; i-- > 0;)
        if (is_on_pin(wires->pdata[i], node, pin, is_output))
            rn_change_remove_wire(edit, i);
}

void rn_edit_connect(RnEdit edit, const RnWire *wire) {
    const RnGraph *graph = edit.document->graph;
    if (!rn_graph_find_node(graph, wire->from) || !rn_graph_find_node(graph, wire->to) ||
        g_ptr_array_find_with_equal_func(graph->wires, wire, is_same_wire, NULL))
        return;
    if (rn_pin_is_run(wire->from_pin))
        remove_wires_on(edit, wire->from, wire->from_pin, true);
    else
        remove_wires_on(edit, wire->to, wire->to_pin, false);
    rn_change_add_wire(edit, rn_wire_new(wire->from, wire->from_pin, wire->to, wire->to_pin));
}

void rn_edit_join(RnEdit edit, const char *from, const char *from_pin, const char *to, const char *to_pin) {
    RnWire wire = rn_wire_of(from, from_pin, to, to_pin);
    rn_edit_connect(edit, &wire);
}

void rn_edit_lead(RnEdit edit, const char *node, const char *exit, const char *next) {
    if (next)
        rn_edit_join(edit, node, exit, next, RN_PIN_RUN);
    else
        remove_wires_on(edit, node, exit, true);
}

void rn_edit_divert(RnEdit edit, const char *node, const char *next) {
    const GPtrArray *wires = edit.document->graph->wires;
    for (unsigned i = wires->len; i-- > 0;) {
        const RnWire *wire = wires->pdata[i];
        if (is_on_pin(wire, node, RN_PIN_RUN, false) && next)
            rn_change_replace_wire(edit, i, rn_wire_new(wire->from, wire->from_pin, next, RN_PIN_RUN));
        else if (is_on_pin(wire, node, RN_PIN_RUN, false))
            rn_change_remove_wire(edit, i);
    }
}

void rn_edit_disconnect(RnEdit edit, const RnWire *wire) {
    const GPtrArray *wires = edit.document->graph->wires;
    for (unsigned i = wires->len; i-- > 0;)
        if (rn_wire_equal(wires->pdata[i], wire))
            rn_change_remove_wire(edit, i);
}

void rn_edit_clear_pin(RnEdit edit, const char *node, const char *pin, bool is_output) {
    remove_wires_on(edit, node, pin, is_output);
    if (!is_output)
        rn_edit_set_literal(edit, node, pin, NULL);
}

void rn_edit_splice(RnEdit edit, const RnWire *wire, const char *node, const char *input, const char *output) {
    RnWire before = rn_wire_of(wire->from, wire->from_pin, node, input);
    RnWire after = rn_wire_of(node, output, wire->to, wire->to_pin);
    rn_edit_disconnect(edit, wire);
    rn_edit_connect(edit, &before);
    rn_edit_connect(edit, &after);
}

void rn_edit_restore_removed(RnEdit edit, const RnGraph *older) {
    const RnGraph *graph = edit.document->graph;
    for (unsigned i = 0; i < older->wires->len; i++) {
        const RnWire *wire = older->wires->pdata[i];
        if (!rn_graph_find_node(graph, wire->from) || !rn_graph_find_node(graph, wire->to))
            rn_change_add_wire(edit, rn_wire_new(wire->from, wire->from_pin, wire->to, wire->to_pin));
    }
    for (unsigned i = 0; i < older->nodes->len; i++)
        if (!rn_graph_find_node(graph, ((RnNode *)older->nodes->pdata[i])->id))
            rn_change_add_node(edit, rn_node_copy(older->nodes->pdata[i]));
}
