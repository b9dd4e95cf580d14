#include "graph/edit/retext.h"

#include "graph/edit/change.h"
#include "graph/edit/compare.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/reads.h"
#include "graph/model/brain.h"

/* How much two nodes must share to be taken for the same. Each pass pairs what the stricter ones left. */
typedef enum {
    SAME_VALUES_AND_NEIGHBOUR,
    SAME_VALUES,
    SAME_NEIGHBOUR,
    SAME_SUBJECT,
    PASS_COUNT,
} Likeness;

typedef struct {
    const RnGraph *old, *wanted;
    GHashTable *pairs; /* From a wanted node's id to its id in the graph. */
    GHashTable *taken;
} Pairing;

/* From each node to the wire that says best where it belongs: the run into it, or else where its value goes. */
static GHashTable *index_anchors(const RnGraph *graph) {
    GHashTable *anchors = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        if (rn_pin_is_run(wire->to_pin))
            g_hash_table_insert(anchors, wire->to, wire);
        else if (!g_hash_table_contains(anchors, wire->from))
            g_hash_table_insert(anchors, wire->from, wire);
    }
    return anchors;
}

static char *describe(const RnGraph *graph, GHashTable *anchors, const RnNode *node, Likeness likeness) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s\n%s\n", node->type, node->subject ? node->subject : "");
    if (likeness <= SAME_VALUES)
        rn_node_describe_values(node, key);
    const RnWire *anchor = g_hash_table_lookup(anchors, node->id);
    const RnNode *other =
        anchor ? rn_graph_find_node(graph, rn_pin_is_run(anchor->to_pin) ? anchor->from : anchor->to) : NULL;
    if (other && (likeness == SAME_VALUES_AND_NEIGHBOUR || likeness == SAME_NEIGHBOUR))
        g_string_append_printf(key, "\n%s %s %s %s", other->type, other->subject ? other->subject : "",
                               anchor->from_pin, anchor->to_pin);
    for (const char *const *setting = RN_CHOICES(RN_SETTING_PARENT, RN_SETTING_TO); *setting; setting++) {
        other = rn_graph_find_node(graph, rn_settings_get_string(node->settings, *setting, ""));
        if (other && (likeness == SAME_VALUES_AND_NEIGHBOUR || likeness == SAME_NEIGHBOUR))
            g_string_append_printf(key, "\n%s %s", other->type, other->subject ? other->subject : "");
    }
    return g_string_free(key, FALSE);
}

static void pair_nodes(Pairing *pairing, Likeness likeness) {
    g_autoptr(GHashTable) old_anchors = index_anchors(pairing->old);
    g_autoptr(GHashTable) new_anchors = index_anchors(pairing->wanted);
    g_autoptr(GHashTable) alike = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (unsigned i = 0; i < pairing->old->nodes->len; i++) {
        RnNode *node = pairing->old->nodes->pdata[i];
        if (g_hash_table_contains(pairing->taken, node->id))
            continue;
        g_autofree char *key = describe(pairing->old, old_anchors, node, likeness);
        if (!g_hash_table_contains(alike, key))
            g_hash_table_insert(alike, g_strdup(key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(alike, key), node->id);
    }
    for (unsigned i = 0; i < pairing->wanted->nodes->len; i++) {
        RnNode *node = pairing->wanted->nodes->pdata[i];
        g_autofree char *key = describe(pairing->wanted, new_anchors, node, likeness);
        GQueue *candidates = g_hash_table_lookup(alike, key);
        if (!g_hash_table_contains(pairing->pairs, node->id) && candidates && !g_queue_is_empty(candidates)) {
            g_hash_table_add(pairing->taken, g_queue_peek_head(candidates));
            g_hash_table_insert(pairing->pairs, node->id, g_strdup(g_queue_pop_head(candidates)));
        }
    }
}

/* Events run in the order of their nodes, so the nodes all go and come back in the text's order. */
static void replace_nodes(RnEdit edit, Pairing *pairing, const RnGraph *before) {
    const RnGraph *graph = edit.document->graph;
    for (unsigned i = graph->nodes->len; i-- > 0;)
        if (!g_str_equal(((RnNode *)graph->nodes->pdata[i])->type, "frame"))
            rn_change_remove_node(edit, i);
    g_autoptr(GHashTable) fresh = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < pairing->wanted->nodes->len; i++) {
        char *model = ((RnNode *)pairing->wanted->nodes->pdata[i])->id;
        while (!g_hash_table_contains(pairing->pairs, model)) {
            g_autofree char *id = rn_graph_new_node_id(before);
            if (!g_hash_table_contains(fresh, id) && g_hash_table_add(fresh, id))
                g_hash_table_insert(pairing->pairs, model, g_steal_pointer(&id));
        }
    }
    for (unsigned i = 0; i < pairing->wanted->nodes->len; i++) {
        const RnNode *model = pairing->wanted->nodes->pdata[i];
        RnNode *node = rn_node_copy(model);
        g_free(node->id);
        node->id = g_strdup(g_hash_table_lookup(pairing->pairs, model->id));
        rn_node_map_ids(node, pairing->pairs);
        const RnNode *old = rn_graph_find_node(before, node->id);
        if (old) {
            const char *comment = rn_settings_get_string(old->settings, "comment", NULL);
            if (comment && !rn_settings_get_string(node->settings, "comment", NULL))
                rn_settings_set(&node->settings, "comment", rn_json_new_string(comment));
            node->x = old->x;
            node->y = old->y;
            node->placed = old->placed;
        }
        rn_change_add_node(edit, node);
    }
}

static void replace_declarations(RnEdit edit, const RnGraph *wanted, const RnGraph *before) {
    GPtrArray *declarations = rn_change_declarations(edit);
    g_ptr_array_set_size(declarations, 0);
    for (unsigned i = 0; i < wanted->declarations->len; i++) {
        RnDeclaration *declaration = rn_declaration_copy(wanted->declarations->pdata[i]);
        const RnDeclaration *old = rn_graph_find_of_kind(before, declaration->kind, declaration->name);
        if (old && !declaration->id)
            declaration->id = g_strdup(old->id);
        g_ptr_array_add(declarations, declaration);
    }
    rn_change_graph_about(edit, rn_graph_about(wanted));
}

/* Reroutes */

static bool is_reroute(const RnNode *node) {
    return node && g_str_has_prefix(node->type, "reroute");
}

/* Follows a wire through reroutes, and gives it as text would have it. `path` gets each wire on the way. */
static RnWire straighten(const RnGraph *graph, GHashTable *wires, const RnWire *wire, GPtrArray *path) {
    bool is_run = rn_pin_is_run(wire->from_pin);
    RnWire straight = *wire;
    while (wire && path->len <= graph->nodes->len) {
        g_ptr_array_add(path, (RnWire *)wire);
        straight = is_run ? rn_wire_of(straight.from, straight.from_pin, wire->to, wire->to_pin)
                          : rn_wire_of(wire->from, wire->from_pin, straight.to, straight.to_pin);
        const char *far = is_run ? wire->to : wire->from;
        wire = is_reroute(rn_graph_find_node(graph, far))
                   ? rn_wire_index_find(wires, far, is_run ? RN_PIN_THEN : "value")
                   : NULL;
    }
    return straight;
}

static RnGraph *without_reroutes(const RnGraph *graph) {
    RnGraph *plain = rn_graph_new(graph->file);
    g_autoptr(GHashTable) wires = rn_wire_index_new(graph);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (!is_reroute(graph->nodes->pdata[i]))
            rn_graph_insert_node(plain, -1, rn_node_copy(graph->nodes->pdata[i]));
    for (unsigned i = 0; i < graph->wires->len; i++) {
        g_autoptr(GPtrArray) path = g_ptr_array_new();
        RnWire wire = straighten(graph, wires, graph->wires->pdata[i], path);
        if (rn_graph_find_node(plain, wire.from) && rn_graph_find_node(plain, wire.to))
            rn_graph_add_wire(plain, wire.from, wire.from_pin, wire.to, wire.to_pin);
    }
    return plain;
}

/* Adds a wire, by way of the reroutes that it had. Wires can share those, so `restored` holds what is back already. */
static void add_wire(RnEdit edit, const RnGraph *before, GHashTable *old_wires, RnWire wire, GHashTable *restored) {
    const RnWire *old = rn_pin_is_run(wire.from_pin) ? rn_wire_index_find(old_wires, wire.from, wire.from_pin)
                                                     : rn_wire_index_find(old_wires, wire.to, wire.to_pin);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    RnWire straight = old ? straighten(before, old_wires, old, path) : wire;
    if (!old || !rn_wire_equal(&straight, &wire)) {
        rn_change_add_wire(edit, rn_wire_new(wire.from, wire.from_pin, wire.to, wire.to_pin));
        return;
    }
    for (unsigned i = 0; i < path->len && g_hash_table_add(restored, path->pdata[i]); i++) {
        const RnWire *part = path->pdata[i];
        const char *own = rn_pin_is_run(part->from_pin) ? part->from : part->to;
        if (i > 0)
            rn_change_add_node(edit, rn_node_copy(rn_graph_find_node(before, own)));
        rn_change_add_wire(edit, rn_wire_new(part->from, part->from_pin, part->to, part->to_pin));
    }
}

/* Formulas, which text turns into nodes */

typedef struct {
    const RnAnalysis *analysis;
    const RnGraph *graph; /* As the text has made it. */
    GHashTable *wires;
    GHashTable *parts; /* The nodes that spell the formula. */
} Folding;

static bool spells_input(Folding *folding, const RnVertexInput *input, const RnNode *node, const char *pin) {
    const RnWire *wire = rn_wire_index_find(folding->wires, node->id, pin);
    const RnNode *source = wire ? rn_graph_find_node(folding->graph, wire->from) : NULL;
    const RnPinValue *value = rn_node_get_value(node, pin);
    if (!input->from && source && g_str_equal(source->type, "constant")) {
        g_hash_table_add(folding->parts, source->id);
        return spells_input(folding, input, source, "value");
    }
    if (!input->from || !source)
        return !input->from && !source &&
               (value ? value->literal && rn_literal_equal(value->literal, input->literal) : !input->is_set);
    const RnVertex *part = input->from;
    if (!g_str_equal(wire->from_pin, part->form->outputs[input->output].id))
        return false;
    if (!part->formula_pin)
        return g_str_equal(source->id, part->node->id) &&
               g_strcmp0(rn_local_name(source, wire->from_pin), rn_local_name(part->node, wire->from_pin)) == 0;
    g_hash_table_add(folding->parts, source->id);
    bool is_alike = rn_form_of_node(folding->analysis->scope, folding->analysis->graph, source, false) == part->form;
    for (unsigned i = 0; is_alike && i < part->form->input_count; i++)
        is_alike = spells_input(folding, &part->inputs[i], source, part->form->inputs[i].id);
    return is_alike;
}

static void add_to(void *id, void *unused, void *set) {
    g_hash_table_add(set, g_strdup(id));
}

/* Puts back the formulas of a node that are unchanged. `spent` gains the nodes that stood for them. */
static void fold_formulas(RnEdit edit, Folding folding, const RnVertex *old, GHashTable *old_wires, GHashTable *spent) {
    for (unsigned i = 0; i < old->form->input_count; i++) {
        const char *pin = old->form->inputs[i].id;
        const RnPinValue *value = rn_node_get_value(old->node, pin);
        const RnNode *node = rn_graph_find_node(folding.graph, old->node->id);
        if (!node || !value || !value->formula || rn_wire_index_find(old_wires, node->id, pin))
            continue;
        g_autoptr(GHashTable) parts = folding.parts = g_hash_table_new(g_str_hash, g_str_equal);
        if (!spells_input(&folding, &old->inputs[i], node, pin))
            continue;
        g_hash_table_foreach(parts, add_to, spent);
        rn_edit_clear_pin(edit, node->id, pin, false);
        rn_edit_set_formula(edit, node->id, pin, value->formula);
    }
}

/* The text may have given one of those nodes a further reader. */
static void keep_those_still_read(const RnGraph *graph, GHashTable *spent) {
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (unsigned i = 0; i < graph->wires->len; i++) {
            const RnWire *wire = graph->wires->pdata[i];
            has_shrunk |= !g_hash_table_contains(spent, wire->to) && g_hash_table_remove(spent, wire->from);
        }
    }
}

static void restore_formulas(RnEdit edit, const RnAnalysis *analysis, GHashTable *old_wires) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(GHashTable) wires = rn_wire_index_new(graph);
    g_autoptr(GHashTable) spent = rn_id_set_new();
    for (unsigned i = 0; i < analysis->vertices->len; i++) {
        const RnVertex *old = analysis->vertices->pdata[i];
        if (!old->formula_pin)
            fold_formulas(edit, (Folding){analysis, graph, wires}, old, old_wires, spent);
    }
    keep_those_still_read(graph, spent);
    rn_edit_remove_nodes(edit, spent, false);
}

void rn_edit_become(RnEdit edit, const RnAnalysis *analysis, const RnGraph *wanted) {
    g_autoptr(RnGraph) before = rn_graph_copy(edit.document->graph);
    g_autoptr(RnGraph) plain = without_reroutes(before);
    g_autoptr(GHashTable) pairs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    Pairing pairing = {plain, wanted, pairs, taken};
    for (Likeness likeness = 0; likeness < PASS_COUNT; likeness++)
        pair_nodes(&pairing, likeness);

    replace_declarations(edit, wanted, before);
    for (unsigned i = before->wires->len; i-- > 0;)
        rn_change_remove_wire(edit, i);
    replace_nodes(edit, &pairing, before);
    g_autoptr(GHashTable) old_wires = rn_wire_index_new(before);
    g_autoptr(GHashTable) restored = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < wanted->wires->len; i++) {
        const RnWire *wire = wanted->wires->pdata[i];
        add_wire(edit, before, old_wires,
                 rn_wire_of(g_hash_table_lookup(pairs, wire->from), wire->from_pin,
                            g_hash_table_lookup(pairs, wire->to), wire->to_pin),
                 restored);
    }
    restore_formulas(edit, analysis, old_wires);
}
