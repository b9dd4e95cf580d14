#include "graph/edit/gather.h"

#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "runtime/schema/maxima.h"

/* Follows a place to the whole that it is part of. `passed` gets each node on the way, and that one. */
static const RnVertex *find_whole(const RnVertexInput *input, GHashTable *passed) {
    for (unsigned depth = 0; input->from && depth < RN_MAX_VALUE_DEPTH; depth++) {
        const RnVertex *vertex = input->reroute ? input->reroute : input->from;
        RnNodeKind kind = vertex->form->kind;
        g_hash_table_add(passed, (void *)vertex);
        if (kind != RN_NODE_ITEM && kind != RN_NODE_MEMBER && kind != RN_NODE_REROUTE)
            return vertex;
        input = &vertex->inputs[0];
    }
    return NULL;
}

/* Fills `places`, and gives what rn_border_find_changed_local() does. */
static const RnVertex *list_places(const RnBorder *border, GHashTable *places) {
    const RnVertex *local = NULL;
    for (unsigned v = 0; v < border->graph->nodes->len; v++) {
        const RnVertex *vertex = border->analysis->vertices->pdata[v];
        for (unsigned i = 0; i < vertex->form->input_count; i++) {
            const RnVertex *whole = vertex->form->inputs[i].is_place ? find_whole(&vertex->inputs[i], places) : NULL;
            if (whole && rn_form_stores_outputs(whole->form) && rn_border_holds(border, vertex->node->id) &&
                !rn_border_holds(border, whole->node->id))
                local = whole;
        }
    }
    return local;
}

const RnVertex *rn_border_find_changed_local(const RnBorder *border) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    return list_places(border, places);
}

/* Whether a node is worked out only once, before anything in the selection has run. */
static bool is_read_first(const RnBorder *border, const char *node, GHashTable *seen) {
    const RnVertex *vertex = rn_vertex_of(border->analysis, node);
    if (!vertex || !g_hash_table_add(seen, (char *)node))
        return true;
    RnNodeKind kind = vertex->form->kind;
    if (vertex->form->runs)
        return g_str_equal(node, border->head) && vertex->run_wire_count == border->entries->len &&
               kind != RN_NODE_WHILE && kind != RN_NODE_WAIT_UNTIL;
    for (unsigned i = 0; i < border->graph->wires->len; i++) {
        const RnWire *wire = border->graph->wires->pdata[i];
        if (g_str_equal(wire->from, node) && !is_read_first(border, wire->to, seen))
            return false;
    }
    return true;
}

static bool reads_inside(const RnBorder *border, const RnVertex *vertex, GHashTable *seen) {
    if (rn_border_holds(border, vertex->node->id))
        return true;
    bool is_open = !rn_form_stores_outputs(vertex->form) && g_hash_table_add(seen, (void *)vertex);
    for (unsigned i = 0; is_open && i < vertex->form->input_count; i++) {
        const RnVertexInput *input = &vertex->inputs[i];
        if (input->from && reads_inside(border, input->reroute ? input->reroute : input->from, seen))
            return true;
    }
    return false;
}

static bool must_cross(const RnBorder *border, const RnWire *wire, GHashTable *places, unsigned way_count) {
    const RnVertex *source = rn_vertex_of(border->analysis, wire->from);
    int output = source ? rn_form_find_output(source->form, wire->from_pin) : -1;
    if (output < 0 || rn_form_stores_outputs(source->form))
        return false;
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    if (g_hash_table_contains(places, source) ||
        (rn_border_holds(border, wire->to) && reads_inside(border, source, read)))
        return true;
    if (!border->head)
        return false;
    if (rn_border_holds(border, wire->from))
        return way_count > 1 || !rn_output_is_steady(source, (unsigned)output);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    return !rn_output_is_steady(source, (unsigned)output) && !is_read_first(border, wire->to, seen);
}

static void copy_across(RnEdit edit, const RnBorder *border, const char *node, bool inwards) {
    const RnGraph *graph = border->graph;
    RnNode *copy = rn_node_copy(rn_graph_find_node(graph, node));
    g_free(copy->id);
    copy->id = rn_graph_new_node_id(graph);
    rn_change_add_node(edit, copy);
    for (unsigned i = graph->wires->len; i-- > 0;) {
        const RnWire *wire = graph->wires->pdata[i];
        if (rn_pin_is_run(wire->from_pin))
            continue;
        if (g_str_equal(wire->to, node))
            rn_change_add_wire(edit, rn_wire_new(wire->from, wire->from_pin, copy->id, wire->to_pin));
        else if (g_str_equal(wire->from, node) && rn_border_holds(border, wire->to) == inwards)
            rn_change_replace_wire(edit, i, rn_wire_new(copy->id, wire->from_pin, wire->to, wire->to_pin));
    }
    if (inwards)
        g_hash_table_add(border->nodes, g_strdup(copy->id));
}

static void take_across(RnEdit edit, const RnBorder *border, const char *node) {
    bool inwards = !rn_border_holds(border, node), must_stay = rn_vertex_of(border->analysis, node)->form->runs;
    for (unsigned i = 0; i < border->graph->wires->len; i++) {
        const RnWire *wire = border->graph->wires->pdata[i];
        must_stay |= g_str_equal(wire->from, node) && rn_border_holds(border, wire->to) != inwards;
    }
    if (must_stay)
        copy_across(edit, border, node, inwards);
    else if (inwards)
        g_hash_table_add(border->nodes, g_strdup(node));
    else
        g_hash_table_remove(border->nodes, node);
}

bool rn_edit_gather_value(RnEdit edit, const RnBorder *border) {
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) ways = rn_border_list_ways(border);
    list_places(border, places);
    const GPtrArray *const sides[] = {border->inputs, border->outputs};
    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        for (unsigned i = 0; i < sides[side]->len; i++) {
            const RnWire *wire = sides[side]->pdata[i];
            if (must_cross(border, wire, places, ways->len)) {
                take_across(edit, border, wire->from);
                return true;
            }
        }
    }
    return false;
}
