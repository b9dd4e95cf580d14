#include "ui/workspace/play/traps.h"

#include "graph/pages/page.h"
#include "runtime/schema/disk.h"

struct RnTraps {
    RnProject *project;
    char *path;
    GPtrArray *breakpoints, *watches;
    void (*changed)(void *context);
    void *context;
};

bool rn_node_takes_breakpoint(const RnNode *node) {
    RnNodeKind kind = rn_node_kind(node);
    return kind != RN_NODE_FRAME && kind != RN_NODE_REROUTE && kind != RN_NODE_REROUTE_RUN && kind != RN_NODE_MACHINE &&
           kind != RN_NODE_TREE && kind != RN_NODE_UNKNOWN;
}

static void free_breakpoint(void *data) {
    RnBreakpoint *breakpoint = data;
    g_free((char *)breakpoint->node);
    g_free((char *)breakpoint->condition);
    g_free(breakpoint);
}

static RnBreakpoint *copy_breakpoint(RnBreakpoint breakpoint) {
    breakpoint.node = g_strdup(breakpoint.node);
    breakpoint.condition = g_strstrip(g_strdup(breakpoint.condition ? breakpoint.condition : ""));
    return g_memdup2(&breakpoint, sizeof breakpoint);
}

static bool exists(const RnTraps *traps, const RnBreakpoint *breakpoint) {
    return rn_project_has_document(traps->project, breakpoint->graph) && breakpoint->graph->graph &&
           rn_graph_find_node(breakpoint->graph->graph, breakpoint->node);
}

/* Storing */

static const char *text_in(JsonObject *object, const char *key) {
    const char *text = object ? rn_json_as_string(json_object_get_member(object, key)) : NULL;
    return text ? text : "";
}

/* A file that is missing or damaged holds none. */
static void load(RnTraps *traps) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autofree char *text = rn_read_text(traps->path, traps->path, problems);
    g_autoptr(JsonNode) root = text ? rn_json_parse(text, traps->path, NULL, problems) : NULL;
    JsonObject *stored = rn_json_as_object(root);
    JsonArray *list = stored ? rn_json_as_array(json_object_get_member(stored, "breakpoints")) : NULL;
    for (unsigned i = 0; list && i < json_array_get_length(list); i++) {
        JsonObject *each = rn_json_as_object(json_array_get_element(list, i));
        RnDocument *graph = rn_project_find(traps->project, text_in(each, "file"));
        if (graph)
            g_ptr_array_add(traps->breakpoints,
                            copy_breakpoint((RnBreakpoint){graph, text_in(each, "node"), text_in(each, "condition"),
                                                           !json_object_has_member(each, "off")}));
    }
    list = stored ? rn_json_as_array(json_object_get_member(stored, "watches")) : NULL;
    for (unsigned i = 0; list && i < json_array_get_length(list); i++)
        if (rn_json_as_string(json_array_get_element(list, i)))
            g_ptr_array_add(traps->watches, g_strdup(json_array_get_string_element(list, i)));
}

static JsonObject *spell_breakpoint(const RnBreakpoint *breakpoint) {
    JsonObject *object = json_object_new();
    g_autofree char *file = g_utf8_make_valid(breakpoint->graph->path, -1);
    json_object_set_string_member(object, "file", file);
    json_object_set_string_member(object, "node", breakpoint->node);
    json_object_set_string_member(object, "condition", breakpoint->condition);
    if (!breakpoint->is_on)
        json_object_set_boolean_member(object, "off", TRUE);
    return object;
}

static void store(RnTraps *traps) {
    JsonArray *breakpoints = json_array_new(), *watches = json_array_new();
    for (unsigned i = 0; i < traps->breakpoints->len; i++) {
        const RnBreakpoint *each = traps->breakpoints->pdata[i];
        /* A file that is broken for now may well have the node. */
        if (exists(traps, each) || !rn_document_is_whole(each->graph))
            json_array_add_object_element(breakpoints, spell_breakpoint(each));
    }
    for (unsigned i = 0; i < traps->watches->len; i++)
        json_array_add_string_element(watches, traps->watches->pdata[i]);
    g_autoptr(JsonNode) root = rn_json_new_object(json_object_new());
    json_object_set_array_member(json_node_get_object(root), "breakpoints", breakpoints);
    json_object_set_array_member(json_node_get_object(root), "watches", watches);
    g_autofree char *text = rn_json_to_line(root);
    g_autoptr(GError) error = NULL;
    if (!rn_write_file(traps->path, text, strlen(text), &error))
        g_printerr("%s\n", error->message);
    traps->changed(traps->context);
}

RnTraps *rn_traps_new(RnProject *project, void (*changed)(void *context), void *context) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, rn_project_root(project), -1);
    RnTraps *traps = g_new(RnTraps, 1);
    *traps = (RnTraps){project,
                       g_strdup_printf("%s/runnel/breakpoints/%.32s.json", g_get_user_state_dir(), name),
                       g_ptr_array_new_with_free_func(free_breakpoint),
                       g_ptr_array_new_with_free_func(g_free),
                       changed,
                       context};
    load(traps);
    return traps;
}

void rn_traps_free(RnTraps *traps) {
    g_ptr_array_unref(traps->breakpoints);
    g_ptr_array_unref(traps->watches);
    g_free(traps->path);
    g_free(traps);
}

void rn_traps_follow_files(RnTraps *traps) {
    if (traps->breakpoints->len > 0)
        store(traps);
}

/* Breakpoints */

GPtrArray *rn_traps_breakpoints(const RnTraps *traps) {
    GPtrArray *list = g_ptr_array_new();
    for (unsigned i = 0; i < traps->breakpoints->len; i++)
        if (exists(traps, traps->breakpoints->pdata[i]))
            g_ptr_array_add(list, traps->breakpoints->pdata[i]);
    return list;
}

const RnBreakpoint *rn_traps_find(const RnTraps *traps, const RnDocument *graph, const char *node) {
    for (unsigned i = 0; i < traps->breakpoints->len; i++) {
        const RnBreakpoint *each = traps->breakpoints->pdata[i];
        if (each->graph == graph && g_str_equal(each->node, node))
            return each;
    }
    return NULL;
}

void rn_traps_set(RnTraps *traps, RnBreakpoint breakpoint) {
    RnBreakpoint *copy = copy_breakpoint(breakpoint);
    unsigned index = traps->breakpoints->len;
    if (g_ptr_array_find(traps->breakpoints, rn_traps_find(traps, copy->graph, copy->node), &index))
        g_ptr_array_remove_index(traps->breakpoints, index);
    g_ptr_array_insert(traps->breakpoints, (int)index, copy);
    store(traps);
}

void rn_traps_remove(RnTraps *traps, const RnDocument *graph, const char *node) {
    if (g_ptr_array_remove(traps->breakpoints, (void *)rn_traps_find(traps, graph, node)))
        store(traps);
}

void rn_traps_remove_breakpoints(RnTraps *traps) {
    g_ptr_array_set_size(traps->breakpoints, 0);
    store(traps);
}

/* Watches */

const GPtrArray *rn_traps_watches(const RnTraps *traps) {
    return traps->watches;
}

void rn_traps_add_watch(RnTraps *traps, const char *formula) {
    g_autofree char *bare = g_strstrip(g_strdup(formula));
    if (!*bare || g_ptr_array_find_with_equal_func(traps->watches, bare, g_str_equal, NULL))
        return;
    g_ptr_array_add(traps->watches, g_steal_pointer(&bare));
    store(traps);
}

void rn_traps_remove_watch(RnTraps *traps, const char *formula) {
    unsigned index;
    if (!g_ptr_array_find_with_equal_func(traps->watches, formula, g_str_equal, &index))
        return;
    g_ptr_array_remove_index(traps->watches, index);
    store(traps);
}
