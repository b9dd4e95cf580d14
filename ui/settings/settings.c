#include "ui/settings/settings-private.h"

#include "graph/edit/scene/objects.h"
#include "ui/values/value-editor.h"
#include "vm/sanitizer.h"

#if RN_IS_SANITIZED
#include <sanitizer/lsan_interface.h>
#endif

enum {
    EDITOR_WIDTH = 240
};

G_DEFINE_FINAL_TYPE(RnSettings, rn_settings, ADW_TYPE_PREFERENCES_WINDOW)

RnProject *rn_settings_project(RnSettings *self) {
    return rn_workspace_project(self->workspace);
}

RnEdit rn_settings_begin(RnSettings *self, const char *label) {
    return rn_workspace_begin(self->workspace, rn_project_settings(rn_settings_project(self)), label, NULL);
}

static void on_changed(RnSettings *self, const RnValueChange *change, GtkWidget *editor) {
    const RnParameter *about = rn_project_parameter(gtk_widget_get_name(editor));
    RnDocument *settings = rn_project_settings(rn_settings_project(self));
    g_autofree char *label = g_strdup_printf(_("Change %s"), rn_translate(about->label));
    if (!settings->json)
        return;
    rn_edit_set_top(rn_workspace_begin(self->workspace, settings, label, change->is_live ? about->id : NULL), about->id,
                    change->literal);
    rn_workspace_end(self->workspace);
}

/* `unset_text` may be NULL. */
static void add_editor(RnSettings *self, AdwPreferencesGroup *group, const char *id, const char *unset_text) {
    const RnParameter *about = rn_project_parameter(id);
    GtkWidget *editor =
        GTK_WIDGET(rn_value_editor_new(self->workspace, &(RnValueSpec){about, .unset_text = unset_text}));
    g_object_set(editor, "name", id, "width-request", EDITOR_WIDTH, "valign", GTK_ALIGN_CENTER, "hexpand", FALSE,
                 "margin-top", 6, "margin-bottom", 6, NULL);
    g_signal_connect_swapped(editor, "changed", G_CALLBACK(on_changed), self);
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "focusable", FALSE, NULL);
    g_object_set(row, "title", rn_translate(about->label), "subtitle", rn_translate(about->help), NULL);
    gtk_widget_set_margin_start(editor, 12);
    adw_action_row_add_suffix(row, editor);
    adw_preferences_group_add(group, GTK_WIDGET(row));
    g_ptr_array_add(self->editors, editor);
}

static void refresh(RnSettings *self) {
    if (rn_document_is_broken(rn_project_settings(rn_settings_project(self)))) {
        gtk_window_close(GTK_WINDOW(self));
        return;
    }
    for (unsigned i = 0; i < self->editors->len; i++)
        rn_value_editor_show(
            self->editors->pdata[i],
            rn_project_setting(rn_settings_project(self), gtk_widget_get_name(self->editors->pdata[i])), NULL);
    rn_settings_show_tables(self);
}

GtkWindow *rn_settings_show(GtkWindow *parent, RnWorkspace *workspace, const char *page) {
    RnProject *project = rn_workspace_project(workspace);
    if (rn_document_is_broken(rn_project_settings(project))) {
        rn_workspace_reveal(workspace, RN_SETTINGS_FILE, NULL);
        return NULL;
    }
    RnSettings *self = g_object_new(RN_TYPE_SETTINGS, "transient-for", parent, NULL);
    self->workspace = g_object_ref(workspace);
    /* Undo, redo and saving work from here too. */
    gtk_widget_insert_action_group(GTK_WIDGET(self), "win", G_ACTION_GROUP(parent));
    g_autofree char *folder = g_filename_display_basename(rn_project_root(project));
    add_editor(self, self->game, "name", folder);
    add_editor(self, self->game, "icon", NULL);
    add_editor(self, self->game, "startScene", RN_DEFAULT_SCENE);
    add_editor(self, self->game, "language", _("First Column"));
    add_editor(self, self->stage, "width", NULL);
    add_editor(self, self->stage, "height", NULL);
    add_editor(self, self->player, "fullscreen", NULL);
    add_editor(self, self->player, "pauseUnfocused", NULL);
    add_editor(self, self->shipping, "id", "org.example.MyGame");
    add_editor(self, self->shipping, "include", NULL);
    add_editor(self, self->listing, "author", NULL);
    add_editor(self, self->listing, "summary", NULL);
    add_editor(self, self->listing, "description", NULL);
    add_editor(self, self->listing, "version", NULL);
    add_editor(self, self->listing, "releaseDate", _("YYYY-MM-DD"));
    add_editor(self, self->listing, "license", _("Proprietary"));
    add_editor(self, self->listing, "website", NULL);
    add_editor(self, self->listing, "screenshots", NULL);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
    adw_preferences_window_set_visible_page_name(ADW_PREFERENCES_WINDOW(self), page);
    gtk_window_present(GTK_WINDOW(self));
    return GTK_WINDOW(self);
}

static gboolean rn_settings_close_request(GtkWindow *window) {
    rn_value_editor_flush_focused(window);
    return GTK_WINDOW_CLASS(rn_settings_parent_class)->close_request(window);
}

static void collect_groups(GtkWidget *widget, GPtrArray *groups) {
    if (ADW_IS_PREFERENCES_GROUP(widget))
        g_ptr_array_add(groups, g_object_ref(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        collect_groups(child, groups);
}

/* Libadwaita 1.2's search never lets go of a group, whose editors would keep the project in memory. The emptied group
 * stays leaked, and a suppression cannot name it, because the stack that LeakSanitizer sees ends at g_malloc. */
static void empty_leaked_group(GObject *group) {
    g_object_run_dispose(group);
#if RN_IS_SANITIZED
    __lsan_ignore_object(group);
#endif
}

static void rn_settings_dispose(GObject *object) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_object_unref);
    collect_groups(GTK_WIDGET(object), groups);
    G_OBJECT_CLASS(rn_settings_parent_class)->dispose(object);
    for (unsigned i = 0; i < groups->len; i++)
        if (G_OBJECT(groups->pdata[i])->ref_count > 1 && !gtk_widget_get_parent(groups->pdata[i]))
            empty_leaked_group(groups->pdata[i]);
}

static void rn_settings_finalize(GObject *object) {
    RnSettings *self = RN_SETTINGS(object);
    g_clear_object(&self->workspace);
    g_ptr_array_unref(self->editors);
    g_free(self->shown_tables);
    G_OBJECT_CLASS(rn_settings_parent_class)->finalize(object);
}

static void rn_settings_class_init(RnSettingsClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_settings_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_settings_finalize;
    GTK_WINDOW_CLASS(class)->close_request = rn_settings_close_request;
    rn_settings_install_table_actions(GTK_WIDGET_CLASS(class));
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("settings/settings"));
    RN_BIND(class, RnSettings, game);
    RN_BIND(class, RnSettings, stage);
    RN_BIND(class, RnSettings, player);
    RN_BIND(class, RnSettings, shipping);
    RN_BIND(class, RnSettings, listing);
    RN_BIND(class, RnSettings, globals);
    RN_BIND(class, RnSettings, actions);
    RN_BIND(class, RnSettings, layers);
    RN_BIND(class, RnSettings, add_global);
}

static void rn_settings_init(RnSettings *self) {
    self->editors = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
