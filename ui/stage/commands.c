/* The "scene" actions. */
#include "ui/stage/stage-private.h"

#include "graph/edit/files/homes.h"
#include "graph/edit/scene/prefabs.h"
#include "ui/values/value-editor.h"

#include <string.h>

enum {
    DUPLICATE_SHIFT = 16
};

#define ZOOM_STEP G_SQRT2

/* Steps */

RnEdit rn_stage_begin(RnStage *self, const char *label) {
    return rn_workspace_begin(rn_panel_workspace(self), rn_panel_selection(self)->scene, label, NULL);
}

void rn_stage_end(RnStage *self, GPtrArray *ids, GError *error) {
    RnWorkspace *workspace = rn_panel_workspace(self);
    if (rn_workspace_end_unless(workspace, error) && ids) {
        rn_workspace_select_objects(workspace, rn_panel_selection(self)->scene, ids);
        rn_workspace_announce(workspace, RN_NEWS_REVEAL);
    }
    g_clear_pointer(&ids, g_ptr_array_unref);
    g_clear_error(&error);
}

void rn_stage_change(RnStage *self, const char *label, const char *merge_key, GArray *changes) {
    RnWorkspace *workspace = rn_panel_workspace(self);
    rn_edit_set_fields(rn_workspace_begin(workspace, rn_panel_selection(self)->scene, label, merge_key), changes);
    g_array_unref(changes);
    rn_workspace_end(workspace);
}

void rn_toggle_mark(RnWorkspace *workspace, RnSceneObject *const *objects, unsigned count, const char *key) {
    RnSceneObject *last = objects[count - 1];
    bool is_set = !rn_settings_get_bool(rn_scene_object_values(last), key, false);
    const char *label =
        g_str_equal(key, RN_KEY_LOCKED) ? (is_set ? _("Lock") : _("Unlock")) : (is_set ? _("Hide") : _("Show"));
    g_autoptr(GArray) changes = rn_field_changes_new();
    for (unsigned i = 0; i < count; i++)
        rn_field_changes_add(changes, objects[i], NULL, key, rn_json_new_bool(is_set));
    rn_edit_set_fields(rn_workspace_begin(workspace, last->tree->document, label, NULL), changes);
    rn_workspace_end(workspace);
}

/* Commands. Each gets the selected objects, and its action's parameter if it has one. */

typedef struct {
    RnStage *stage;
    RnWorkspace *workspace;
    GPtrArray *objects;
    RnSceneObject *last;
    const char *parameter;
} Call;

static void add(const Call *call) {
    rn_stage_offer_presets(call->stage);
}

static void copy(const Call *call) {
    g_autofree char *text = rn_objects_to_text(call->objects);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(call->stage)), text);
}

static void remove_objects(const Call *call) {
    GError *error = NULL;
    rn_edit_remove_objects(rn_stage_begin(call->stage, _("Delete")), call->objects, &error);
    rn_stage_end(call->stage, NULL, error);
}

static void cut(const Call *call) {
    copy(call);
    remove_objects(call);
}

static void paste(const Call *call) {
    rn_stage_paste(call->stage);
}

static void duplicate(const Call *call) {
    double shift = rn_stage_grid(call->stage) > 0 ? rn_stage_grid(call->stage) : DUPLICATE_SHIFT;
    GError *error = NULL;
    GPtrArray *ids = rn_edit_duplicate_objects(rn_stage_begin(call->stage, _("Duplicate")), call->objects,
                                               (RnVec2){shift, shift}, &error);
    rn_stage_end(call->stage, ids, error);
}

static void select_all(const Call *call) {
    const RnSceneTree *tree = rn_workspace_tree(call->workspace);
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (unsigned i = tree->document->kind == RN_FILE_PREFAB; i < tree->objects->len;
         i = rn_scene_tree_at(tree, i)->end) {
        RnSceneObject *object = rn_scene_tree_at(tree, i);
        if (!rn_scene_object_is_marked(object, RN_KEY_LOCKED) && !rn_scene_object_is_marked(object, RN_KEY_HIDDEN))
            g_ptr_array_add(objects, object);
    }
    rn_stage_select(call->stage, objects);
}

static void group(const Call *call) {
    GError *error = NULL;
    GPtrArray *ids =
        rn_edit_group_objects(rn_stage_begin(call->stage, C_("verb", "Group")), call->objects, _("Group"), &error);
    rn_stage_end(call->stage, ids, error);
}

static void ungroup(const Call *call) {
    GError *error = NULL;
    GPtrArray *ids = rn_edit_ungroup_object(rn_stage_begin(call->stage, _("Ungroup")), call->last, &error);
    rn_stage_end(call->stage, ids, error);
}

static void restack(const Call *call) {
    bool to_front = g_str_equal(call->parameter, "front");
    GError *error = NULL;
    rn_edit_restack_objects(rn_stage_begin(call->stage, to_front ? _("Bring to Front") : _("Send to Back")),
                            call->objects, to_front, &error);
    rn_stage_end(call->stage, NULL, error);
}

static void lock(const Call *call) {
    rn_toggle_mark(call->workspace, (RnSceneObject **)call->objects->pdata, call->objects->len, RN_KEY_LOCKED);
}

static void hide(const Call *call) {
    rn_toggle_mark(call->workspace, (RnSceneObject **)call->objects->pdata, call->objects->len, RN_KEY_HIDDEN);
}

static void align(const Call *call) {
    static const char *const edges[] = {"left", "center", "right", "top", "middle", "bottom"};
    GArray *changes = rn_field_changes_new();
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++)
        if (g_str_equal(call->parameter, edges[i]))
            rn_changes_align(changes, rn_stage_grips(call->stage)->objects, i >= 3, (double)(i % 3) / 2,
                             rn_stage_bounds(call->stage));
    rn_stage_change(call->stage, _("Align"), NULL, changes);
}

static void distribute(const Call *call) {
    GArray *changes = rn_field_changes_new();
    rn_changes_distribute(changes, rn_stage_grips(call->stage)->objects, g_str_equal(call->parameter, "down"));
    rn_stage_change(call->stage, _("Space Evenly"), NULL, changes);
}

/* Prefabs */

static void make_prefab(const Call *call) {
    RnProject *project = rn_workspace_project(call->workspace);
    g_autoptr(GPtrArray) outermost = rn_scene_outermost(call->objects);
    const char *first = rn_scene_object_title(outermost->pdata[0]);
    g_autofree char *title = outermost->len > 1 ? g_strdup_printf(_("%s Group"), first) : g_strdup(first);
    g_autofree char *path = rn_project_path_for(project, title, ".prefab.json");
    g_autofree char *message = g_strdup_printf(_("Made %s"), path);
    GError *error = NULL;
    GPtrArray *ids =
        rn_edit_make_prefab(rn_stage_begin(call->stage, _("Make Prefab")), project, call->objects, path, &error);
    if (ids)
        rn_workspace_say(call->workspace, message);
    rn_stage_end(call->stage, ids, error);
}

static void open_prefab(const Call *call) {
    g_autofree char *path = g_strdup(call->last->source->tree->document->path), *id = g_strdup(call->last->source->id);
    rn_workspace_reveal(call->workspace, path, id);
}

static void leave_prefab(const Call *call) {
    RnProject *project = rn_workspace_project(call->workspace);
    RnDocument *scene = call->stage->last_scene;
    g_autofree char *start = rn_project_start_scene(project);
    rn_workspace_reveal(call->workspace, scene && rn_project_has_document(project, scene) ? scene->path : start, NULL);
}

static void change_instances(const Call *call, const char *label, void (*command)(RnEdit, RnSceneObject *)) {
    g_autoptr(GPtrArray) outermost = rn_instances_of(call->objects);
    RnEdit edit = rn_stage_begin(call->stage, label);
    for (unsigned i = 0; i < outermost->len; i++)
        command(edit, outermost->pdata[i]);
    rn_stage_end(call->stage, NULL, NULL);
}

static void unlink_instances(const Call *call) {
    rn_edit_unlink_instances(rn_stage_begin(call->stage, _("Unlink from Prefab")), call->objects);
    rn_stage_end(call->stage, NULL, NULL);
}

static void revert_instances(const Call *call) {
    change_instances(call, _("Revert Overrides"), rn_edit_revert_instance);
}

static void apply_instances(const Call *call) {
    change_instances(call, _("Apply Overrides"), rn_edit_apply_instance);
}

/* Shows an object's first graph, or else its prefab. */
static void open_object(const Call *call) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    rn_scene_object_list_components(call->last, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDocument *graph = rn_project_find_graph(rn_workspace_project(call->workspace), keys->pdata[i]);
        if (graph) {
            rn_workspace_reveal(call->workspace, graph->path, NULL);
            rn_stage_select(call->stage, call->objects);
            return;
        }
    }
    if (call->last->source)
        open_prefab(call);
    else if (rn_scene_object_is_tile_map(call->last))
        g_action_group_change_action_state(G_ACTION_GROUP(call->stage->actions), "paint-tiles",
                                           g_variant_new_boolean(TRUE));
}

/* The view */

static void fit(const Call *call) {
    rn_stage_fit(call->stage, false);
}

static void fit_selection(const Call *call) {
    rn_stage_fit(call->stage, true);
}

static void zoom(const Call *call) {
    RnNavigator *navigator = &call->stage->navigator;
    RnVec2 size = rn_widget_size(call->stage);
    double factor = g_str_equal(call->parameter, "in")    ? ZOOM_STEP
                    : g_str_equal(call->parameter, "out") ? 1 / ZOOM_STEP
                                                          : 1 / navigator->lens.zoom;
    rn_navigator_zoom(navigator, factor, (RnVec2){size.x / 2, size.y / 2});
}

/* The table */

typedef enum {
    NEEDS_SCENE,
    NEEDS_PROJECT, /* And not a graph that is open by itself. */
    NEEDS_OBJECT,
    NEEDS_THREE,
    NEEDS_CHILDREN,
    NEEDS_INSTANCE,
} Need;

typedef struct {
    const char *name;
    void (*run)(const Call *call);
    Need need;
    bool has_parameter;
} Command;

static const Command commands[] = {
    {"add", add, NEEDS_PROJECT},
    {"cut", cut, NEEDS_OBJECT},
    {"copy", copy, NEEDS_OBJECT},
    {"paste", paste, NEEDS_PROJECT},
    {"duplicate", duplicate, NEEDS_OBJECT},
    {"delete", remove_objects, NEEDS_OBJECT},
    {"select-all", select_all, NEEDS_PROJECT},
    {"group", group, NEEDS_OBJECT},
    {"ungroup", ungroup, NEEDS_CHILDREN},
    {"restack", restack, NEEDS_OBJECT, true},
    {"lock", lock, NEEDS_OBJECT},
    {"hide", hide, NEEDS_OBJECT},
    {"align", align, NEEDS_OBJECT, true},
    {"distribute", distribute, NEEDS_THREE, true},
    {"open", open_object, NEEDS_OBJECT},
    {"make-prefab", make_prefab, NEEDS_OBJECT},
    {"open-prefab", open_prefab, NEEDS_INSTANCE},
    {"leave-prefab", leave_prefab, NEEDS_PROJECT},
    {"unlink", unlink_instances, NEEDS_INSTANCE},
    {"revert", revert_instances, NEEDS_INSTANCE},
    {"apply", apply_instances, NEEDS_INSTANCE},
    {"fit", fit, NEEDS_SCENE},
    {"fit-selection", fit_selection, NEEDS_OBJECT},
    {"zoom", zoom, NEEDS_SCENE, true},
};

static bool has_need(RnStage *self, Need need) {
    const RnSelection *selection = rn_panel_selection(self);
    const RnSceneObject *last = rn_workspace_selected_object(rn_panel_workspace(self));
    if (!selection->scene || !selection->scene->json)
        return false;
    if (rn_project_is_lone_graph(rn_workspace_project(rn_panel_workspace(self))))
        return need == NEEDS_SCENE;
    return need <= NEEDS_PROJECT ||
           (last && (need != NEEDS_THREE || selection->objects->len >= 3) &&
            (need != NEEDS_CHILDREN || rn_scene_object_has_children(last)) && (need != NEEDS_INSTANCE || last->source));
}

static void on_activate(RnStage *self, GVariant *parameter, GAction *action) {
    const Command *command = commands;
    while (!g_str_equal(command->name, g_action_get_name(action)))
        command++;
    rn_value_editor_flush_focused(self);
    if (!has_need(self, command->need) || (self->hold.kind != RN_HOLD_NOTHING && self->hold.has_moved))
        return;
    RnWorkspace *workspace = rn_panel_workspace(self);
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(workspace);
    g_clear_pointer(&self->grips, rn_grips_free);
    command->run(&(Call){self, workspace, objects, rn_workspace_selected_object(workspace),
                         parameter ? g_variant_get_string(parameter, NULL) : NULL});
}

void rn_stage_add_actions(RnStage *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action =
            g_simple_action_new(commands[i].name, commands[i].has_parameter ? G_VARIANT_TYPE_STRING : NULL);
        g_signal_connect_object(action, "activate", G_CALLBACK(on_activate), self, G_CONNECT_SWAPPED);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    }
    for (const char *const *option = RN_CHOICES("snap", "colliders", "unlit"); *option; option++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(*option, NULL, g_variant_new_boolean(FALSE));
        g_signal_connect_object(action, "notify::state", G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(action));
    }
}

void rn_stage_update_actions(RnStage *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        rn_action_enable(self->actions, commands[i].name, has_need(self, commands[i].need));
}
