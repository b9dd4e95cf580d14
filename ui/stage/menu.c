/* The menu of objects, its keys, and the prompt for a name. The stage and the outline share them. */
#include "ui/stage/stage-private.h"

static GMenuModel *load_menu(void) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("stage/object-menu"));
    return G_MENU_MODEL(g_object_ref(gtk_builder_get_object(builder, "menu")));
}

void rn_show_object_menu(GtkWidget *widget, RnVec2 at) {
    g_autoptr(GMenuModel) menu = load_menu();
    GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
    g_object_set(popover, "has-arrow", FALSE, "position", GTK_POS_RIGHT, "valign", GTK_ALIGN_START, NULL);
    rn_popover_show(popover, widget, &(RnRect){at.x, at.y});
}

void rn_add_menu_shortcuts(GtkShortcutController *controller, GMenuModel *menu) {
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autofree char *keys = NULL, *action = NULL;
        for (const char *const *link = RN_CHOICES(G_MENU_LINK_SECTION, G_MENU_LINK_SUBMENU); *link; link++) {
            g_autoptr(GMenuModel) inner = g_menu_model_get_item_link(menu, i, *link);
            if (inner)
                rn_add_menu_shortcuts(controller, inner);
        }
        if (!g_menu_model_get_item_attribute(menu, i, "accel", "s", &keys) ||
            !g_menu_model_get_item_attribute(menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action))
            continue;
        g_autoptr(GVariant) target = g_menu_model_get_item_attribute_value(menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action));
        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

static gboolean on_menu_key(GtkWidget *widget, GVariant *arguments, void *unused) {
    RnVec2 size = rn_widget_size(widget);
    rn_show_object_menu(widget, (RnVec2){size.x / 2, size.y / 3});
    return TRUE;
}

GtkShortcutController *rn_add_object_shortcuts(GtkWidget *widget) {
    GtkShortcutController *controller = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    g_autoptr(GMenuModel) menu = load_menu();
    rn_add_menu_shortcuts(controller, menu);
    gtk_shortcut_controller_add_shortcut(controller,
                                         gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                                                          gtk_callback_action_new(on_menu_key, NULL, NULL)));
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(controller));
    return controller;
}

/* Renaming */

static void on_named(RnWorkspace *workspace, GtkEditable *entry) {
    RnSceneObject *object = rn_workspace_selected_object(workspace);
    const char *text = gtk_editable_get_text(entry);
    g_autoptr(JsonNode) name = *text ? rn_json_new_string(text) : NULL;
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(entry), GTK_TYPE_POPOVER)));
    if (!object)
        return;
    rn_edit_set_field(rn_workspace_begin(workspace, object->tree->document, _("Rename"), NULL), object, NULL, "name",
                      name);
    rn_workspace_end(workspace);
}

void rn_ask_object_name(RnWorkspace *workspace, GtkWidget *parent, const RnRect *at) {
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", rn_scene_object_title(rn_workspace_selected_object(workspace)), NULL);
    rn_widget_set_label(entry, _("New Name"));
    g_signal_connect_object(entry, "activate", G_CALLBACK(on_named), workspace, G_CONNECT_SWAPPED);
    rn_popover_show(g_object_new(GTK_TYPE_POPOVER, "child", entry, NULL), parent, at);
    gtk_widget_grab_focus(entry);
}
