#include "graph/edit/change.h"

#define SWAP(a, b)                \
    do {                          \
        __auto_type before = (a); \
        (a) = (b);                \
        (b) = before;             \
    } while (0)

/* Nodes. Whichever change holds a node that is out of the graph owns it. */

static void clear_node(RnChange *change) {
    g_clear_pointer(&change->spare, rn_node_free);
}

static void swap_node_presence(RnChange *change) {
    if (change->spare)
        rn_graph_insert_node(change->document->graph, (int)change->index, g_steal_pointer(&change->spare));
    else
        change->spare = rn_graph_steal_node(change->document->graph, change->index);
}

static void swap_node(RnChange *change) {
    RnGraph *graph = change->document->graph;
    RnNode *node = change->spare;
    SWAP(graph->nodes->pdata[change->index], change->spare);
    g_hash_table_replace(graph->nodes_by_id, node->id, node);
}

void rn_change_add_node(RnEdit edit, RnNode *node) {
    rn_history_apply(
        edit, (RnChange){swap_node_presence, clear_node, .index = edit.document->graph->nodes->len, .spare = node},
        node->id);
}

const char *rn_change_add_bare_node(RnEdit edit, const char *type, const char *subject) {
    g_autofree char *id = rn_graph_new_node_id(edit.document->graph);
    RnNode *node = rn_node_new(id, type, subject);
    rn_change_add_node(edit, node);
    return node->id;
}

void rn_change_remove_node(RnEdit edit, unsigned index) {
    const RnNode *node = edit.document->graph->nodes->pdata[index];
    rn_history_apply(edit, (RnChange){swap_node_presence, clear_node, .index = index}, node->id);
}

void rn_change_replace_node(RnEdit edit, RnNode *node) {
    const RnGraph *graph = edit.document->graph;
    unsigned index = 0;
    bool is_found = g_ptr_array_find(graph->nodes, rn_graph_find_node(graph, node->id), &index);
    g_assert(is_found);
    rn_history_apply(edit, (RnChange){swap_node, clear_node, .index = index, .spare = node}, node->id);
}

typedef struct {
    double x, y;
    bool placed;
} Position;

static void clear_plain(RnChange *change) {
    g_free(change->spare);
}

/* The node stays where it is in memory, so that a move calls for no new analysis. */
static void swap_position(RnChange *change) {
    RnNode *node = change->target;
    Position *position = change->spare;
    SWAP(node->x, position->x);
    SWAP(node->y, position->y);
    SWAP(node->placed, position->placed);
}

void rn_change_move_node(RnEdit edit, RnNode *node, double x, double y) {
    Position *position = g_memdup2(&(Position){x, y, true}, sizeof(Position));
    rn_history_apply(edit, (RnChange){swap_position, clear_plain, .is_move = true, .target = node, .spare = position},
                     node->placed ? node->id : NULL);
}

/* Wires */

static void clear_wire(RnChange *change) {
    g_clear_pointer(&change->spare, rn_wire_free);
}

static void swap_wire_presence(RnChange *change) {
    GPtrArray *wires = change->document->graph->wires;
    if (change->spare)
        g_ptr_array_insert(wires, (int)change->index, g_steal_pointer(&change->spare));
    else
        change->spare = g_ptr_array_steal_index(wires, change->index);
}

static void swap_wire(RnChange *change) {
    SWAP(change->document->graph->wires->pdata[change->index], change->spare);
}

void rn_change_add_wire(RnEdit edit, RnWire *wire) {
    rn_history_apply(
        edit, (RnChange){swap_wire_presence, clear_wire, .index = edit.document->graph->wires->len, .spare = wire},
        wire->to);
}

void rn_change_remove_wire(RnEdit edit, unsigned index) {
    const RnWire *wire = edit.document->graph->wires->pdata[index];
    rn_history_apply(edit, (RnChange){swap_wire_presence, clear_wire, .index = index}, wire->to);
}

void rn_change_replace_wire(RnEdit edit, unsigned index, RnWire *wire) {
    rn_history_apply(edit, (RnChange){swap_wire, clear_wire, .index = index, .spare = wire}, wire->to);
}

/* The rest of a graph */

static void clear_array(RnChange *change) {
    g_ptr_array_unref(change->spare);
}

static void swap_declarations(RnChange *change) {
    SWAP(change->document->graph->declarations, change->spare);
}

GPtrArray *rn_change_declarations(RnEdit edit) {
    const GPtrArray *old = edit.document->graph->declarations;
    GPtrArray *copy = g_ptr_array_new_with_free_func((GDestroyNotify)rn_declaration_free);
    for (unsigned i = 0; i < old->len; i++)
        g_ptr_array_add(copy, rn_declaration_copy(old->pdata[i]));
    rn_history_apply(edit, (RnChange){swap_declarations, clear_array, .spare = copy}, NULL);
    return copy;
}

static void swap_about(RnChange *change) {
    RnGraph *graph = change->document->graph;
    unsigned flags = change->index;
    SWAP(graph->help, change->spare);
    change->index = graph->is_library | graph->is_local << 1;
    graph->is_library = flags & 1;
    graph->is_local = flags & 2;
}

void rn_change_graph_about(RnEdit edit, RnGraphAbout about) {
    unsigned flags = about.is_library | about.is_local << 1;
    rn_history_apply(edit, (RnChange){swap_about, clear_plain, .index = flags, .spare = g_strdup(about.help)}, NULL);
}

/* JSON. The spare container shares its values with the document. */

static JsonObject *copy_members(JsonObject *to, JsonObject *from) {
    for (RnJsonMember member = rn_json_members(from); rn_json_next(&member);)
        json_object_set_member(to, member.key, json_node_ref(member.value));
    return to;
}

static void swap_members(RnChange *change) {
    g_autoptr(JsonObject) wanted = change->spare;
    change->spare = copy_members(json_object_new(), change->target);
    for (RnJsonMember member = rn_json_members(change->spare); rn_json_next(&member);)
        json_object_remove_member(change->target, member.key);
    copy_members(change->target, wanted);
}

static void clear_members(RnChange *change) {
    json_object_unref(change->target);
    json_object_unref(change->spare);
}

void rn_change_json_object(RnEdit edit, JsonObject *object, const char *item) {
    rn_history_apply(edit,
                     (RnChange){swap_members, clear_members, .target = json_object_ref(object),
                                .spare = copy_members(json_object_new(), object)},
                     item);
}

void rn_json_rename_member(JsonObject *object, const char *old_key, const char *new_key) {
    g_autofree char *renamed = g_strdup(old_key);
    g_autoptr(JsonObject) members = copy_members(json_object_new(), object);
    for (RnJsonMember member = rn_json_members(members); rn_json_next(&member);) {
        json_object_remove_member(object, member.key);
        json_object_set_member(object, g_str_equal(member.key, renamed) ? new_key : member.key,
                               json_node_ref(member.value));
    }
}

static JsonArray *copy_elements(JsonArray *to, JsonArray *from) {
    for (unsigned i = 0; i < json_array_get_length(from); i++)
        json_array_add_element(to, json_node_ref(json_array_get_element(from, i)));
    return to;
}

static void swap_elements(RnChange *change) {
    g_autoptr(JsonArray) wanted = change->spare;
    change->spare = copy_elements(json_array_new(), change->target);
    for (unsigned i = json_array_get_length(change->target); i-- > 0;)
        json_array_remove_element(change->target, i);
    copy_elements(change->target, wanted);
}

static void clear_elements(RnChange *change) {
    json_array_unref(change->target);
    json_array_unref(change->spare);
}

void rn_change_json_array(RnEdit edit, JsonArray *array, const char *item) {
    rn_history_apply(edit,
                     (RnChange){swap_elements, clear_elements, .target = json_array_ref(array),
                                .spare = copy_elements(json_array_new(), array)},
                     item);
}
