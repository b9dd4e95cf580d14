/* Bringing objects into the scene: from the Add list, the clipboard and the library. */
#include "ui/stage/stage-private.h"

#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "ui/values/assets.h"
#include "ui/values/icons.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/picker.h"

enum {
    CASCADE = 24, /* How far a new object steps aside from one that is exactly in its place. */
    MOST_CASCADES = 20,
};

static RnVec2 snap(RnStage *self, RnVec2 point) {
    double step = fmax(rn_stage_grid(self), 1);
    return (RnVec2){round(point.x / step) * step, round(point.y / step) * step};
}

static bool is_taken(RnStage *self, const RnSceneTree *tree, RnVec2 point) {
    for (unsigned i = 0; i < tree->objects->len; i++) {
        const cairo_matrix_t *matrix = &rn_scenery_placement(self->scenery, rn_scene_tree_at(tree, i))->transform;
        if (matrix->x0 == point.x && matrix->y0 == point.y)
            return true;
    }
    return false;
}

/* Where the context menu was opened, or else the pointer or the middle of the view. */
static RnVec2 choose_place(RnStage *self, const RnSceneTree *tree, bool follows_pointer) {
    const RnNavigator *navigator = &self->navigator;
    RnVec2 point = self->has_menu_point                        ? self->menu_point
                   : follows_pointer && navigator->has_pointer ? rn_lens_to_diagram(navigator->lens, navigator->pointer)
                   : navigator->was_moved                      ? rn_rect_center(rn_navigator_visible(navigator))
                                                               : rn_rect_center(rn_stage_bounds(self));
    self->has_menu_point = false;
    point = snap(self, point);
    double step = fmax(rn_stage_grid(self), CASCADE);
    for (int i = 0; i < MOST_CASCADES && is_taken(self, tree, point); i++)
        point = snap(self, (RnVec2){point.x + step, point.y + step});
    return point;
}

static void drop_file(RnStage *self, RnStageDrop drop) {
    RnProject *project = rn_workspace_project(rn_panel_workspace(self));
    g_autoptr(RnSpriteSheet) sheet = rn_load_sprite_sheet(project, drop.path);
    drop.frame = sheet && sheet->frame_count > 0 ? sheet->frames[0].name : NULL;
    if (rn_project_file_hint(project, drop.path) == RN_HINT_IMAGE)
        drop.size = rn_sprite_size(project, drop.path, drop.frame);
    GError *error = NULL;
    RnSceneTree *tree = rn_stage_tree(self);
    GPtrArray *ids = rn_edit_drop_file(rn_stage_begin(self, _("Add to Scene")), project, tree, drop, &error);
    rn_stage_end(self, ids, error);
    gtk_widget_grab_focus(self->surface);
}

/* The Add list */

static void on_picked(void *data, const RnRowData *row) {
    RnStage *self = data;
    RnSceneTree *tree = rn_stage_tree(self);
    if (!tree)
        return;
    RnVec2 at = choose_place(self, tree, false);
    g_autoptr(GPtrArray) presets = rn_presets_load();
    const RnPreset *preset = rn_presets_find(presets, row->item);
    if (!preset) {
        drop_file(self, (RnStageDrop){row->item, at});
        return;
    }
    g_autofree char *label = g_strdup_printf(_("Add %s"), row->title);
    GError *error = NULL;
    GPtrArray *ids = rn_edit_add_preset(rn_stage_begin(self, label), rn_workspace_project(rn_panel_workspace(self)),
                                        tree, preset, at, &error);
    rn_stage_end(self, ids, error);
    gtk_widget_grab_focus(self->surface);
}

void rn_stage_offer_presets(RnStage *self) {
    g_autoptr(GPtrArray) presets = rn_presets_load(), rows = rn_rows_new();
    for (unsigned i = 0; i < presets->len; i++) {
        const RnPreset *preset = presets->pdata[i];
        rn_rows_add(rows, .title = rn_translate(preset->label), .detail = rn_translate(preset->category),
                    .help = rn_translate(preset->help), .icon = preset->icon, .item = preset->id);
    }
    const GPtrArray *documents = rn_project_documents(rn_workspace_project(rn_panel_workspace(self)));
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        g_autofree char *title = rn_path_title(document->path);
        if (document->kind == RN_FILE_PREFAB && document->json)
            rn_rows_add(rows, .title = title, .detail = _("Prefab"), .help = document->path,
                        .icon = rn_icon_of_file(document->path), .item = document->path, .rank = 1);
    }
    RnVec2 at = rn_lens_to_screen(self->navigator.lens, self->menu_point);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self->surface));
    GtkWidget *anchor = GTK_IS_BUTTON(focus) || !gtk_widget_get_mapped(self->add_button) ? focus : self->add_button;
    self->has_menu_point &= !GTK_IS_BUTTON(focus);
    if (self->has_menu_point && gtk_widget_get_mapped(self->surface))
        rn_picker_show(self->surface, &(RnRect){at.x, at.y}, _("Search Objects"), rows, on_picked, self);
    else if (anchor)
        rn_picker_show(gtk_widget_get_parent(anchor), NULL, _("Search Objects"), rows, on_picked, self);
}

/* The clipboard */

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data) {
    g_autoptr(RnStage) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(JsonArray) entries = text ? rn_objects_from_text(text) : NULL;
    RnSceneTree *tree = gtk_widget_get_root(GTK_WIDGET(self)) ? rn_stage_tree(self) : NULL;
    if (tree && !entries)
        rn_workspace_say(rn_panel_workspace(self), _("The clipboard holds no objects"));
    if (!tree || !entries)
        return;
    RnVec2 to = choose_place(self, tree, true), from = snap(self, rn_entries_center(entries));
    GError *error = NULL;
    GPtrArray *ids = rn_edit_insert_objects(rn_stage_begin(self, _("Paste")), tree, NULL, entries,
                                            (RnVec2){to.x - from.x, to.y - from.y}, &error);
    rn_stage_end(self, ids, error);
}

void rn_stage_paste(RnStage *self) {
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_pasted, g_object_ref(self));
}

/* Drops */

static gboolean on_drop(RnStage *self, const GValue *value, double x, double y) {
    const RnDragged *dragged = g_value_get_boxed(value);
    RnSceneTree *tree = rn_stage_tree(self);
    if (!tree || !dragged->value || !g_str_equal(dragged->subject, "asset") ||
        !g_action_group_get_action_enabled(G_ACTION_GROUP(self->actions), "add"))
        return FALSE;
    RnVec2 at = rn_lens_to_diagram(self->navigator.lens, (RnVec2){x, y});
    RnSceneObject *onto = rn_scenery_pick(self->scenery, tree, at, 0);
    drop_file(self, (RnStageDrop){dragged->value, snap(self, at), onto && onto->instance ? onto->instance : onto});
    return TRUE;
}

void rn_stage_accept_drops(RnStage *self) {
    rn_widget_listen(self->surface, rn_drop_target_new(RN_TYPE_DRAGGED), "drop", G_CALLBACK(on_drop), self);
}
