/* The window that asks what a new project is to be called, where it goes and what it starts from. */
#include "ui/window/window-private.h"

#include "graph/project/template.h"

#define RN_TYPE_NEW_PROJECT (rn_new_project_get_type())
G_DECLARE_FINAL_TYPE(RnNewProject, rn_new_project, RN, NEW_PROJECT, AdwWindow)

struct _RnNewProject {
    AdwWindow parent;
    char *location;
    GtkEditable *name;
    AdwActionRow *location_row;
    AdwComboRow *template_row;
    GtkLabel *fault;
    GtkWidget *create_button;
};

G_DEFINE_FINAL_TYPE(RnNewProject, rn_new_project, ADW_TYPE_WINDOW)

static char *typed_name(RnNewProject *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(self->name)));
}

/* A game can be called what a folder cannot. */
static char *chosen_folder(RnNewProject *self) {
    g_autofree char *name = g_strdelimit(typed_name(self), "/", '-');
    const char *shown = name + strspn(name, ". ");
    return rn_template_spare_folder(self->location, *shown ? shown : _("My Game"));
}

static const RnTemplate *chosen_template(RnNewProject *self) {
    return &rn_templates()[adw_combo_row_get_selected(self->template_row)];
}

static void on_changed(RnNewProject *self) {
    if (!self->location)
        return;
    g_autofree char *name = typed_name(self), *folder = chosen_folder(self), *shown = rn_path_to_show(folder);
    g_autofree char *markup = g_markup_escape_text(shown, -1);
    g_autofree char *help = g_markup_escape_text(rn_translate(chosen_template(self)->help), -1);
    adw_action_row_set_subtitle(self->location_row, markup);
    adw_action_row_set_subtitle(ADW_ACTION_ROW(self->template_row), help);
    gtk_widget_set_sensitive(self->create_button, *name != '\0');
    gtk_widget_set_visible(GTK_WIDGET(self->fault), FALSE);
}

static void set_location(GtkWindow *window, const char *path) {
    RnNewProject *self = RN_NEW_PROJECT(window);
    g_free(self->location);
    self->location = g_strdup(path);
    on_changed(self);
}

static void on_choose_location(RnNewProject *self) {
    rn_choose_path(GTK_WINDOW(self), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose Where the Project Goes"),
                   self->location, set_location);
}

static void on_create(RnNewProject *self) {
    g_autofree char *name = typed_name(self), *folder = chosen_folder(self);
    g_autoptr(GError) error = NULL;
    if (!*name)
        return;
    if (!rn_template_create_named(chosen_template(self)->id, folder, name, &error)) {
        g_object_set(self->fault, "label", error->message, "visible", TRUE, NULL);
        return;
    }
    rn_window_open(RN_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))), folder);
    gtk_window_close(GTK_WINDOW(self));
}

void rn_window_ask_for_new_project(RnWindow *window) {
    RnNewProject *self = g_object_new(RN_TYPE_NEW_PROJECT, "transient-for", window, NULL);
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    for (const RnTemplate *entry = rn_templates(); entry->id; entry++)
        gtk_string_list_append(labels, rn_translate(entry->label));
    adw_combo_row_set_model(self->template_row, G_LIST_MODEL(labels));
    g_autofree char *location = rn_projects_folder();
    set_location(GTK_WINDOW(self), location);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->name));
    gtk_editable_select_region(self->name, 0, -1);
}

static void rn_new_project_dispose(GObject *object) {
    g_clear_pointer(&RN_NEW_PROJECT(object)->location, g_free);
    G_OBJECT_CLASS(rn_new_project_parent_class)->dispose(object);
}

static void rn_new_project_class_init(RnNewProjectClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_new_project_dispose;
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("window/new-project"));
    RN_BIND(class, RnNewProject, name);
    RN_BIND(class, RnNewProject, location_row);
    RN_BIND(class, RnNewProject, template_row);
    RN_BIND(class, RnNewProject, fault);
    RN_BIND(class, RnNewProject, create_button);
    RN_BIND_CALLBACK(class, on_changed);
    RN_BIND_CALLBACK(class, on_choose_location);
    RN_BIND_CALLBACK(class, on_create);
}

static void rn_new_project_init(RnNewProject *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
