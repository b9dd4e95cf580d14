#include "ui/workspace/workspace-private.h"

#include "graph/draw/flow-diagram.h"
#include "graph/edit/files/files.h"
#include "graph/edit/nodes.h"
#include "graph/layout/layout.h"
#include "runtime/catalog.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

G_DEFINE_FINAL_TYPE(RnWorkspace, rn_workspace, G_TYPE_OBJECT)

RnProject *rn_workspace_project(RnWorkspace *self) {
    return self->project;
}

RnHistory *rn_workspace_history(RnWorkspace *self) {
    return self->history;
}

RnLettering *rn_workspace_lettering(RnWorkspace *self) {
    return self->lettering;
}

RnPlay *rn_workspace_play(RnWorkspace *self) {
    return self->play;
}

RnDiagram *rn_workspace_diagram(RnWorkspace *self, RnDocument *graph) {
    RnDiagram *diagram = g_hash_table_lookup(self->diagrams, graph);
    if (diagram)
        return diagram;
    diagram = rn_flow_diagram_new(graph->graph, rn_workspace_analysis(self, graph), self->problems, self->lettering);
    rn_layout_fill(diagram);
    g_hash_table_insert(self->diagrams, graph, diagram);
    return diagram;
}

/* News */

static gboolean settle(void *data) {
    RnWorkspace *self = data;
    RnNews news = self->news;
    self->news = 0;
    self->settle_source = 0;
    g_signal_emit_by_name(self, "settled", news);
    return G_SOURCE_REMOVE;
}

void rn_workspace_announce(RnWorkspace *self, RnNews news) {
    self->news |= news;
    if (!self->settle_source && !self->is_closed)
        self->settle_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, settle, self, NULL);
}

void rn_workspace_say(RnWorkspace *self, const char *message) {
    rn_workspace_offer(self, &(RnRemark){message});
}

void rn_workspace_offer(RnWorkspace *self, const RnRemark *remark) {
    g_signal_emit_by_name(self, "said", remark);
}

void rn_workspace_redraw(RnWorkspace *self, RnNews news) {
    g_hash_table_remove_all(self->diagrams);
    rn_workspace_prune_selection(self);
    rn_workspace_announce(self, news);
    g_signal_emit_by_name(self, "changed");
}

/* Files */

static RnDocument *find_start_scene(RnWorkspace *self) {
    g_autofree char *start = rn_project_start_scene(self->project);
    RnDocument *scene = rn_project_find(self->project, start);
    return scene && scene->kind == RN_FILE_SCENE && scene->json ? scene : NULL;
}

void rn_workspace_follow_files(RnWorkspace *self) {
    if (!rn_project_has_document(self->project, self->selection.graph))
        self->selection.graph = NULL;
    if (!rn_project_has_document(self->project, self->selection.composition))
        self->selection.composition = NULL;
    if (!rn_project_has_document(self->project, self->selection.scene))
        self->selection.scene = find_start_scene(self);
    rn_workspace_announce(self, RN_NEWS_ALL);
    rn_workspace_check(self);
}

/* Has the disk follow a step that was just done or undone. If it cannot, turns the step back and says why. */
static bool update_disk(RnWorkspace *self, const RnStep *step, const RnStep *(*turn_back)(RnHistory *)) {
    g_autoptr(GError) error = NULL;
    if (rn_step_update_disk(step, &error))
        return true;
    turn_back(self->history);
    rn_step_update_disk(step, NULL);
    rn_workspace_follow_files(self);
    rn_workspace_say(self, error->message);
    return false;
}

/* Editing */

static void touch_documents(RnWorkspace *self, const RnStep *step) {
    for (unsigned i = 0; i < step->documents->len; i++) {
        RnDocument *document = step->documents->pdata[i];
        document->is_touched = true;
        rn_workspace_announce(self, document->graph ? RN_NEWS_GRAPH : RN_NEWS_SCENE);
    }
}

static void follow_step(RnWorkspace *self, const RnStep *step) {
    touch_documents(self, step);
    if (step->only_moves)
        rn_workspace_redraw(self, 0);
    else if (rn_step_changes_files(step))
        rn_workspace_follow_files(self);
    else
        rn_workspace_recheck(self, step->documents);
}

static bool touches_text_graph(const RnStep *step) {
    for (unsigned i = 0; i < step->documents->len; i++)
        if (((RnDocument *)step->documents->pdata[i])->kind == RN_FILE_TEXT_GRAPH)
            return true;
    return false;
}

/* Nodes that were arranged automatically would be arranged anew around each edit, so the first edit fixes them. */
static void pin_arranged_nodes(RnWorkspace *self, RnDocument *document) {
    const RnDiagram *diagram = g_hash_table_lookup(self->diagrams, document);
    for (unsigned i = 0; diagram && i < document->graph->nodes->len; i++) {
        const RnNode *node = document->graph->nodes->pdata[i];
        const RnBox *box = node->placed ? NULL : rn_diagram_find(diagram, node->id);
        if (box)
            rn_edit_move_node((RnEdit){self->history, document}, node->id, (RnVec2){box->rect.x, box->rect.y});
    }
}

/* Why an edit to a document cannot stand, or NULL. */
static char *object_to_edit(const RnDocument *document) {
    /* A text graph with errors has only some of its nodes, so converting it would lose the rest. */
    if (!rn_document_is_whole(document))
        return g_strdup_printf(_("Mend the errors in %s with a text editor before editing it here."), document->path);
    /* It could be saved, but never opened again. */
    if (document->graph && document->graph->nodes->len > RN_MAX_NODES)
        return g_strdup_printf(_("That would take %s over the limit of %d nodes."), document->path, RN_MAX_NODES);
    return NULL;
}

RnEdit rn_workspace_begin(RnWorkspace *self, RnDocument *document, const char *label, const char *merge_key) {
    return rn_history_begin(self->history, document, label, merge_key);
}

/* Returns whether the step stands. */
static bool end_step(RnWorkspace *self) {
    const GPtrArray *documents = rn_history_peek_open(self->history)->documents;
    for (unsigned i = 0; i < documents->len; i++) {
        g_autofree char *objection = object_to_edit(documents->pdata[i]);
        if (objection) {
            rn_history_cancel(self->history);
            rn_workspace_redraw(self, RN_NEWS_GRAPH);
            rn_workspace_say(self, objection);
            return false;
        }
    }
    /* A graph that has been reloaded no longer matches its diagram. */
    bool changes_files = rn_step_changes_files(rn_history_peek_open(self->history));
    for (unsigned i = 0; i < documents->len && !changes_files; i++)
        pin_arranged_nodes(self, documents->pdata[i]);
    const RnStep *step = rn_history_end(self->history);
    if (!step)
        return true;
    /* The step waits where undone steps do, so that accepting is a redo. */
    bool is_held = touches_text_graph(step);
    if (is_held) {
        rn_history_undo(self->history);
    } else if (!update_disk(self, step, rn_history_undo)) {
        rn_history_drop_redo(self->history);
        return false;
    }
    follow_step(self, step);
    if (is_held)
        g_signal_emit_by_name(self, "conversion-needed");
    return !is_held;
}

void rn_workspace_end(RnWorkspace *self) {
    end_step(self);
}

bool rn_workspace_end_unless(RnWorkspace *self, const GError *error) {
    if (!error)
        return end_step(self);
    rn_history_cancel(self->history);
    rn_workspace_say(self, error->message);
    return false;
}

/* Undoes or redoes `step`, which may be NULL. */
static void turn_step(RnWorkspace *self, const RnStep *step, const RnStep *(*turn)(RnHistory *),
                      const RnStep *(*turn_back)(RnHistory *)) {
    g_autoptr(GError) error = NULL;
    if (!step)
        return;
    if (!rn_step_check_disk(step, &error)) {
        rn_workspace_say(self, error->message);
        return;
    }
    turn(self->history);
    if (!update_disk(self, step, turn_back))
        return;
    follow_step(self, step);
    if (step->documents->len > 0 && !rn_step_changes_files(step) &&
        rn_project_has_document(self->project, step->documents->pdata[0]))
        rn_workspace_reveal_step(self, step);
}

void rn_workspace_undo(RnWorkspace *self) {
    turn_step(self, rn_history_peek_undo(self->history), rn_history_undo, rn_history_redo);
}

bool rn_workspace_awaits_conversion(RnWorkspace *self) {
    const RnStep *step = rn_history_peek_redo(self->history);
    return step && touches_text_graph(step);
}

void rn_workspace_redo(RnWorkspace *self) {
    if (!rn_workspace_awaits_conversion(self))
        turn_step(self, rn_history_peek_redo(self->history), rn_history_redo, rn_history_undo);
}

void rn_workspace_finish_conversion(RnWorkspace *self, bool is_accepted) {
    const RnStep *step = rn_history_peek_redo(self->history);
    g_autoptr(GError) error = NULL;
    for (unsigned i = 0; step && is_accepted && i < step->documents->len; i++) {
        RnDocument *document = step->documents->pdata[i];
        if (document->kind == RN_FILE_TEXT_GRAPH)
            is_accepted = rn_project_convert_graph(self->project, document, &error);
    }
    if (error)
        rn_workspace_say(self, error->message);
    if (step && is_accepted)
        touch_documents(self, rn_history_redo(self->history));
    else
        rn_history_drop_redo(self->history);
    if (!step || !is_accepted || update_disk(self, step, rn_history_undo))
        rn_workspace_follow_files(self);
}

/* The object */

RnWorkspace *rn_workspace_new(RnProject *project) {
    RnWorkspace *self = g_object_new(RN_TYPE_WORKSPACE, NULL);
    self->project = project;
    self->review = rn_review_new(project, rn_builtin_catalog());
    self->selection.scene = find_start_scene(self);
    rn_workspace_start_checking(self);
    self->play = rn_play_new(self);
    return self;
}

void rn_workspace_close(RnWorkspace *self) {
    rn_play_close(self->play);
    self->is_closed = true;
    g_clear_handle_id(&self->settle_source, g_source_remove);
    g_clear_handle_id(&self->review_source, g_source_remove);
}

static void rn_workspace_finalize(GObject *object) {
    RnWorkspace *self = RN_WORKSPACE(object);
    rn_workspace_close(self);
    g_object_unref(self->play);
    g_hash_table_unref(self->diagrams);
    rn_review_free(self->review);
    rn_rebuilder_unref(self->rebuilder);
    g_ptr_array_unref(self->problems);
    g_ptr_array_unref(self->faults);
    g_hash_table_unref(self->selection.nodes);
    g_ptr_array_unref(self->selection.objects);
    g_clear_pointer(&self->tree, rn_scene_tree_free);
    g_free(self->selection.declaration);
    rn_lettering_free(self->lettering);
    rn_history_free(self->history);
    rn_project_free(self->project);
    G_OBJECT_CLASS(rn_workspace_parent_class)->finalize(object);
}

static void rn_workspace_class_init(RnWorkspaceClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_workspace_finalize;
    for (const char *const *name = RN_CHOICES("changed", "conversion-needed"); *name; name++)
        g_signal_new(*name, RN_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("settled", RN_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    g_signal_new("said", RN_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void rn_workspace_init(RnWorkspace *self) {
    self->history = rn_history_new();
    self->rebuilder = rn_rebuilder_new(rn_builtin_catalog());
    self->lettering = rn_lettering_new();
    self->problems = rn_diagnostics_new();
    self->faults = rn_diagnostics_new();
    self->diagrams = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)rn_diagram_free);
    self->selection.nodes = rn_id_set_new();
    self->selection.objects = g_ptr_array_new_with_free_func(g_free);
}
