#include "ui/workspace/workspace-private.h"

#include "graph/edit/declarations.h"
#include "graph/edit/nodes.h"
#include "graph/project/composition.h"

static void replace_string(char **place, const char *text) {
    char *copy = g_strdup(text);
    g_free(*place);
    *place = copy;
}

const RnSelection *rn_workspace_selection(RnWorkspace *self) {
    return &self->selection;
}

const RnNode *rn_workspace_selected_node(RnWorkspace *self) {
    if (g_hash_table_size(self->selection.nodes) != 1)
        return NULL;
    g_autoptr(GList) ids = g_hash_table_get_keys(self->selection.nodes);
    return rn_graph_find_node(self->selection.graph->graph, ids->data);
}

RnSceneTree *rn_workspace_tree(RnWorkspace *self) {
    if (!self->tree && self->selection.scene)
        self->tree = rn_scene_tree_new(self->project, rn_workspace_scope(self), self->selection.scene);
    return self->tree;
}

GPtrArray *rn_workspace_selected_objects(RnWorkspace *self) {
    GPtrArray *objects = g_ptr_array_sized_new(self->selection.objects->len);
    for (unsigned i = 0; i < self->selection.objects->len; i++)
        g_ptr_array_add(objects, rn_scene_tree_find(rn_workspace_tree(self), self->selection.objects->pdata[i]));
    return objects;
}

RnSceneObject *rn_workspace_selected_object(RnWorkspace *self) {
    return self->selection.object ? rn_scene_tree_find(rn_workspace_tree(self), self->selection.object) : NULL;
}

/* Selects each of `ids` that exists, once. They may be the selection's own. */
static void keep_objects(RnWorkspace *self, const GPtrArray *ids) {
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; ids && i < ids->len; i++) {
        RnSceneObject *object = rn_scene_tree_find(rn_workspace_tree(self), ids->pdata[i]);
        if (object && g_hash_table_add(seen, object))
            g_ptr_array_add(kept, g_strdup(object->id));
    }
    g_ptr_array_unref(self->selection.objects);
    self->selection.objects = kept;
    self->selection.object = kept->len > 0 ? kept->pdata[kept->len - 1] : NULL;
}

static gboolean is_gone(void *id, void *unused, void *graph) {
    return !graph || !rn_graph_find_node(graph, id);
}

static void prune_rest(RnWorkspace *self) {
    RnSelection *selection = &self->selection;
    RnGraph *graph = selection->graph ? selection->graph->graph : NULL;
    if (selection->declaration && (!graph || !rn_graph_find_by_key(graph, selection->declaration)))
        g_clear_pointer(&selection->declaration, g_free);
    g_hash_table_foreach_remove(selection->nodes, is_gone, graph);

    if ((selection->focus == RN_FOCUS_NODES && g_hash_table_size(selection->nodes) == 0) ||
        (selection->focus == RN_FOCUS_DECLARATION && !selection->declaration))
        selection->focus = RN_FOCUS_GRAPH;
    if (selection->composition && !selection->composition->json)
        selection->composition = NULL;
    const unsigned count = selection->composition ? rn_composition_count(selection->composition) : 0;
    selection->part = MIN(selection->part, MAX(count, 1) - 1);
    if ((selection->focus == RN_FOCUS_GRAPH && !graph) ||
        (selection->focus == RN_FOCUS_COMPOSITION && !selection->composition))
        selection->focus = RN_FOCUS_OBJECT;
    if (selection->focus == RN_FOCUS_OBJECT && !selection->object)
        selection->focus = RN_FOCUS_SCENE;
}

void rn_workspace_prune_selection(RnWorkspace *self) {
    g_clear_pointer(&self->tree, rn_scene_tree_free);
    keep_objects(self, self->selection.objects);
    prune_rest(self);
}

static void focus_on(RnWorkspace *self, RnFocus focus, RnNews news) {
    self->selection.focus = focus;
    prune_rest(self);
    rn_history_seal(self->history);
    rn_workspace_announce(self, RN_NEWS_SELECTION | news);
}

void rn_workspace_select_objects(RnWorkspace *self, RnDocument *scene, const GPtrArray *ids) {
    bool is_another = scene != self->selection.scene;
    /* The ids may be its own. */
    G_GNUC_UNUSED g_autoptr(RnSceneTree) old = is_another ? g_steal_pointer(&self->tree) : NULL;
    self->selection.scene = scene;
    keep_objects(self, ids);
    focus_on(self, RN_FOCUS_OBJECT, is_another ? RN_NEWS_SCENE : 0);
    if (is_another)
        g_signal_emit_by_name(self, "changed");
}

void rn_workspace_select_object(RnWorkspace *self, RnDocument *scene, const char *object) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_ptr_array_add(ids, (char *)object);
    rn_workspace_select_objects(self, scene, ids);
}

static RnNews enter_graph(RnWorkspace *self, RnDocument *graph) {
    self->selection.composition = NULL;
    if (graph == self->selection.graph)
        return 0;
    self->selection.graph = graph;
    g_hash_table_remove_all(self->selection.nodes);
    return RN_NEWS_GRAPH;
}

static void add_id(void *id, void *unused, void *set) {
    g_hash_table_add(set, g_strdup(id));
}

void rn_workspace_select_nodes(RnWorkspace *self, RnDocument *graph, GHashTable *nodes) {
    GHashTable *copy = rn_id_set_new();
    if (nodes)
        g_hash_table_foreach(nodes, add_id, copy);
    RnNews news = enter_graph(self, graph);
    g_hash_table_unref(self->selection.nodes);
    self->selection.nodes = copy;
    g_clear_pointer(&self->selection.declaration, g_free);
    focus_on(self, RN_FOCUS_NODES, news);
}

void rn_workspace_select_node(RnWorkspace *self, RnDocument *graph, const char *node) {
    g_autoptr(GHashTable) nodes = rn_id_set_new();
    if (node)
        g_hash_table_add(nodes, g_strdup(node));
    rn_workspace_select_nodes(self, graph, nodes);
}

void rn_workspace_select_declaration(RnWorkspace *self, RnDocument *graph, const char *key) {
    RnNews news = enter_graph(self, graph);
    replace_string(&self->selection.declaration, key);
    focus_on(self, RN_FOCUS_DECLARATION, news);
}

void rn_workspace_select_part(RnWorkspace *self, RnDocument *composition, unsigned part) {
    if (composition != self->selection.composition)
        self->selection.frame = 0;
    RnNews news = enter_graph(self, NULL);
    self->selection.composition = composition;
    self->selection.part = part;
    focus_on(self, RN_FOCUS_COMPOSITION, news);
}

void rn_workspace_set_playhead(RnWorkspace *self, double frame) {
    self->selection.frame = frame;
    rn_workspace_announce(self, RN_NEWS_PLAYHEAD);
}

/* The part stays selected if it is the same composition. */
static void reveal_composition(RnWorkspace *self, RnDocument *composition) {
    rn_workspace_select_part(self, composition, composition == self->selection.composition ? self->selection.part : 0);
}

void rn_workspace_reveal(RnWorkspace *self, const char *file, const char *item) {
    RnDocument *document = file ? rn_project_find(self->project, file) : NULL;
    if (!document)
        return;
    if (rn_document_is_broken(document)) {
        g_autofree char *why = rn_diagnostic_to_string(document->problems->pdata[0]);
        rn_workspace_say(self, why);
    } else if (document->graph) {
        rn_workspace_select_node(self, document, item);
    } else if (rn_file_is_composition(document->kind)) {
        reveal_composition(self, document);
    } else {
        rn_workspace_select_object(self, document->kind == RN_FILE_SETTINGS ? self->selection.scene : document, item);
    }
    rn_workspace_announce(self, RN_NEWS_REVEAL);
}

void rn_workspace_reveal_step(RnWorkspace *self, const RnStep *step) {
    RnDocument *document = step->documents->pdata[0];
    if (!document->graph) {
        if (rn_file_is_composition(document->kind))
            reveal_composition(self, document);
        else if (document->kind != RN_FILE_SETTINGS && document->json)
            rn_workspace_select_objects(self, document, step->items);
        rn_workspace_announce(self, RN_NEWS_REVEAL);
        return;
    }
    /* A change to a declaration shows where it was made. */
    if (step->items->len == 0 && document == self->selection.graph)
        return;
    g_autoptr(GHashTable) nodes = rn_id_set_new();
    for (unsigned i = 0; i < step->items->len; i++)
        add_id(step->items->pdata[i], NULL, nodes);
    rn_workspace_select_nodes(self, document, nodes);
    rn_workspace_announce(self, RN_NEWS_REVEAL);
}
