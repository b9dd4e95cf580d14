#include "ui/outline/dropping.h"

#include "graph/edit/scene/objects.h"
#include "runtime/schema/i18n.h"
#include "ui/outline/object-row.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/widgets.h"

typedef enum {
    BEFORE,
    INSIDE,
    AFTER,
} Zone;

static GtkWidget *widget_of(GtkDropTarget *target) {
    return gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target));
}

static Zone zone_at(GtkWidget *row, double y) {
    double part = y / gtk_widget_get_height(row);
    return part < 0.25 ? BEFORE : part > 0.75 ? AFTER : INSIDE;
}

static const char *dragged_id(const GValue *value) {
    const RnDragged *dragged = value ? g_value_get_boxed(value) : NULL;
    return dragged && g_str_equal(dragged->subject, "object") ? dragged->value : NULL;
}

static GdkDragAction on_motion(RnPanel *outline, double x, double y, GtkDropTarget *target) {
    static const char *const classes[] = {"drop-before", "drop-inside", "drop-after"};
    bool takes_it = dragged_id(gtk_drop_target_get_value(target)) != NULL;
    for (Zone zone = BEFORE; zone <= AFTER; zone++)
        rn_widget_set_class(widget_of(target), classes[zone], takes_it && zone == zone_at(widget_of(target), y));
    return GDK_ACTION_COPY;
}

static RnSceneObject *next_sibling(const RnSceneObject *object) {
    RnSceneObject *next = object->end < object->tree->objects->len ? rn_scene_tree_at(object->tree, object->end) : NULL;
    return next && next->parent == object->parent ? next : NULL;
}

static gboolean on_drop(RnPanel *outline, const GValue *value, double x, double y, GtkDropTarget *target) {
    RnWorkspace *workspace = rn_panel_workspace(outline);
    RnSceneTree *tree = rn_workspace_tree(workspace);
    GtkWidget *row = widget_of(target);
    RnSceneObject *dragged = rn_scene_tree_find(tree, dragged_id(value));
    RnSceneObject *onto = RN_IS_OBJECT_ROW(row) ? rn_scene_tree_find(tree, rn_object_row_id(RN_OBJECT_ROW(row))) : NULL;
    if (!dragged || dragged == onto)
        return FALSE;
    /* One of the selected objects brings the others along. */
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(workspace);
    if (!g_ptr_array_find(objects, dragged, NULL)) {
        rn_workspace_select_object(workspace, tree->document, dragged->id);
        g_ptr_array_set_size(objects, 0);
        g_ptr_array_add(objects, dragged);
    }
    Zone zone = onto ? zone_at(row, y) : INSIDE;
    RnSceneObject *before = zone == BEFORE ? onto : zone == AFTER ? next_sibling(onto) : NULL;
    g_autoptr(GError) error = NULL;
    rn_edit_move_objects(rn_workspace_begin(workspace, tree->document, _("Move in Outline"), NULL), objects,
                         zone == INSIDE ? onto : onto->parent, before, &error);
    rn_workspace_end_unless(workspace, error);
    rn_workspace_announce(workspace, RN_NEWS_REVEAL);
    return TRUE;
}

void rn_outline_accept_drops(RnPanel *outline, GtkWidget *widget) {
    GtkDropTarget *target = rn_drop_target_new(RN_TYPE_DRAGGED);
    gtk_drop_target_set_preload(target, TRUE);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(on_motion), outline);
    rn_widget_listen(widget, target, "drop", G_CALLBACK(on_drop), outline);
}
