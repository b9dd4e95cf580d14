#include "ui/outline/object-row.h"

#include "graph/scene/pose.h"
#include "runtime/schema/i18n.h"
#include "ui/outline/listing.h"
#include "ui/values/icons.h"
#include "ui/widgets/drag.h"
#include "ui/widgets/widgets.h"

enum {
    INDENT = 12,
    MAX_DEPTH_SHOWN = 8,
};

struct _RnObjectRow {
    GtkBox parent;
    char *id;
    GtkWidget *fold, *icon, *title, *hide, *lock;
};

G_DEFINE_FINAL_TYPE(RnObjectRow, rn_object_row, GTK_TYPE_BOX)

const char *rn_object_row_id(RnObjectRow *self) {
    return self->id;
}

static void show_button(GtkWidget *button, const char *icon, const char *label, bool is_set) {
    if (g_strcmp0(gtk_widget_get_tooltip_text(button), label) == 0)
        return;
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    gtk_widget_set_tooltip_text(button, label);
    rn_widget_set_label(button, label);
    rn_widget_set_class(button, "set", is_set);
}

static void show_marks(RnObjectRow *self, RnSceneObject *object) {
    bool is_hidden = rn_settings_get_bool(rn_scene_object_values(object), RN_KEY_HIDDEN, false);
    bool is_locked = rn_settings_get_bool(rn_scene_object_values(object), RN_KEY_LOCKED, false);
    show_button(self->hide, is_hidden ? "view-conceal-symbolic" : "view-reveal-symbolic",
                is_hidden ? _("Show on Stage") : _("Hide on Stage"), is_hidden);
    show_button(self->lock, is_locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
                is_locked ? _("Unlock") : _("Lock"), is_locked);
    rn_widget_set_class(self, "hidden", rn_scene_object_is_marked(object, RN_KEY_HIDDEN));
    rn_widget_set_class(self, "instance", object->instance != NULL);
    rn_widget_set_class(self, "broken", object->fault != RN_PREFAB_FINE);
}

static const char *icon_of(RnWorkspace *workspace, RnSceneObject *object) {
    if (object->instance == object)
        return rn_icon_of_file(".prefab.json");
    return rn_scene_object_is_group(object) ? "folder-symbolic"
                                            : rn_icon_of_object(workspace, rn_scene_object_values(object));
}

void rn_object_row_show(RnObjectRow *self, RnWorkspace *workspace, RnSceneObject *object, RnRowState state) {
    if (g_strcmp0(self->id, object->id) != 0) {
        g_free(self->id);
        self->id = g_strdup(object->id);
        rn_drag_offer(GTK_WIDGET(self), "object", object->id);
    }
    gtk_widget_set_margin_start(self->fold,
                                state == RN_ROW_FLAT ? 0 : INDENT * (int)MIN(object->depth, MAX_DEPTH_SHOWN));
    gtk_widget_set_child_visible(self->fold, state != RN_ROW_FLAT && rn_scene_object_has_children(object));
    show_button(self->fold, state == RN_ROW_OPEN ? "pan-down-symbolic" : "pan-end-symbolic",
                state == RN_ROW_OPEN ? _("Fold") : _("Unfold"), true);
    show_marks(self, object);
    const char *icon = icon_of(workspace, object), *title = rn_scene_object_title(object);
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(self->icon)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(self->icon), icon);

    g_autofree char *groups = rn_outline_list_groups(object);
    g_autofree char *tooltip = *groups ? g_strdup_printf(_("%s\nIn the groups: %s"), title, groups) : g_strdup(title);
    if (g_strcmp0(gtk_widget_get_tooltip_text(self->title), tooltip) == 0)
        return;
    gtk_label_set_text(GTK_LABEL(self->title), title);
    gtk_widget_set_tooltip_text(self->title, tooltip);
    /* It is the list's own item around this that a screen reader reads. */
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(GTK_WIDGET(self))),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, groups,
                                   -1);
}

static void on_clicked(RnObjectRow *self, GtkWidget *button) {
    const char *action = button == self->fold ? "outline.fold" : button == self->hide ? "outline.hide" : "outline.lock";
    gtk_widget_activate_action(button, action, "s", self->id);
}

static void rn_object_row_finalize(GObject *object) {
    g_free(RN_OBJECT_ROW(object)->id);
    G_OBJECT_CLASS(rn_object_row_parent_class)->finalize(object);
}

static void rn_object_row_class_init(RnObjectRowClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_object_row_finalize;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("outline/object-row"));
    RN_BIND(class, RnObjectRow, fold);
    RN_BIND(class, RnObjectRow, icon);
    RN_BIND(class, RnObjectRow, title);
    RN_BIND(class, RnObjectRow, hide);
    RN_BIND(class, RnObjectRow, lock);
    RN_BIND_CALLBACK(class, on_clicked);
}

static void rn_object_row_init(RnObjectRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
