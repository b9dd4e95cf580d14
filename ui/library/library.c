#include "ui/library/library-private.h"

#include "graph/edit/files/homes.h"
#include "graph/import/import.h"
#include "ui/sprites/sprites.h"
G_DEFINE_FINAL_TYPE(RnLibrary, rn_library, RN_TYPE_PANEL)

RnProject *rn_library_project(RnLibrary *self) {
    return rn_workspace_project(rn_panel_workspace(self));
}

/* Selecting */

static const RnRowData *selected_row(RnLibrary *self) {
    RnRow *row = gtk_single_selection_get_selected_item(self->selection);
    return row ? rn_row_data(row) : NULL;
}

const char *rn_library_selected(RnLibrary *self) {
    return selected_row(self) ? selected_row(self)->item : NULL;
}

void rn_library_select(RnLibrary *self, const char *path) {
    unsigned found = GTK_INVALID_LIST_POSITION;
    for (unsigned i = 0; path && i < g_list_model_get_n_items(G_LIST_MODEL(self->rows)); i++) {
        g_autoptr(RnRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), i);
        found = g_str_equal(rn_row_data(row)->item, path) ? i : found;
    }
    gtk_single_selection_set_selected(self->selection, found);
}

static void list_rows(RnLibrary *self) {
    g_autofree char *wanted = g_steal_pointer(&self->wanted), *selected = g_strdup(rn_library_selected(self));
    g_autoptr(GPtrArray) rows =
        rn_library_list_rows(rn_library_project(self), self->openness, gtk_editable_get_text(self->search));
    rn_rows_store(self->rows, rows);
    gtk_widget_set_visible(self->placeholder, rows->len == 0);
    rn_library_select(self, wanted ? wanted : selected);
    if (wanted)
        rn_list_scroll_to(self->view, gtk_single_selection_get_selected(self->selection));
}

static void set_open(RnLibrary *self, const char *folder, bool is_open) {
    g_hash_table_insert(self->openness, g_strdup(folder), GINT_TO_POINTER(is_open));
}

void rn_library_reveal(RnLibrary *self, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, (size_t)(slash - path));
        set_open(self, folder, true);
    }
    gtk_toggle_button_set_active(self->search_button, FALSE);
    g_free(self->wanted);
    self->wanted = g_strdup(path);
    rn_workspace_announce(rn_panel_workspace(self), 0);
}

static void rn_library_refresh(RnPanel *panel, RnNews news) {
    RnLibrary *self = RN_LIBRARY(panel);
    if (news & (RN_NEWS_FILES | RN_NEWS_SCENE))
        rn_thumbnails_review(self->thumbnails, rn_library_project(self));
    if (news & RN_NEWS_FILES || self->wanted)
        list_rows(self);
}

char *rn_library_home_for(RnLibrary *self, RnHint hint) {
    if (selected_row(self) && selected_row(self)->number != RN_ROW_FILE)
        return g_strdup(selected_row(self)->item);
    return rn_project_home_for(rn_library_project(self), hint);
}

/* Opening */

void rn_library_open(RnLibrary *self, const char *path) {
    g_autofree char *kept = g_strdup(path);
    RnProject *project = rn_library_project(self);
    rn_library_select(self, kept);
    if (rn_project_has_folder(project, kept)) {
        set_open(self, kept, !g_hash_table_lookup(self->openness, kept));
        list_rows(self);
    } else if (rn_file_hint(kept) == RN_HINT_SOUND) {
        rn_audition_toggle_file(self->audition, rn_project_root(project), kept);
    } else if (rn_project_file_hint(project, kept) == RN_HINT_IMAGE) {
        rn_sheet_editor_show(self, rn_panel_workspace(self), kept);
    } else if (rn_file_hint(kept) == RN_HINT_TABLE) {
        g_autofree char *file = g_build_filename(rn_project_root(project), kept, NULL);
        rn_show_outside(self, file);
    } else {
        rn_workspace_reveal(rn_panel_workspace(self), kept, NULL);
    }
}

static void on_activate(RnLibrary *self, unsigned position) {
    g_autoptr(RnRow) row = g_list_model_get_item(G_LIST_MODEL(self->rows), position);
    rn_library_open(self, rn_row_data(row)->item);
}

static void on_audition_failed(RnLibrary *self, const char *message) {
    rn_workspace_say(rn_panel_workspace(self), message);
}

void rn_library_show_menu(RnLibrary *self, const char *path, RnVec2 at) {
    rn_library_select(self, path);
    GtkWidget *menu = gtk_popover_menu_new_from_model(path ? self->file_menu : self->add_menu);
    g_object_set(menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    rn_popover_show(menu, self, &(RnRect){at.x, at.y, 1, 1});
}

static void on_space_clicked(RnLibrary *self, int count, double x, double y) {
    gtk_widget_translate_coordinates(self->area, GTK_WIDGET(self), x, y, &x, &y);
    rn_library_show_menu(self, NULL, (RnVec2){x, y});
}

static gboolean on_key(RnLibrary *self, unsigned keyval, unsigned keycode, GdkModifierType state) {
    const RnRowData *row = selected_row(self);
    if (!row)
        return FALSE;
    if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
        rn_library_show_menu(self, row->item, (RnVec2){rn_widget_size(self).x / 2, rn_widget_size(self).y / 2});
    else if ((keyval == GDK_KEY_Right && row->number == RN_ROW_CLOSED_FOLDER) ||
             (keyval == GDK_KEY_Left && row->number == RN_ROW_OPEN_FOLDER))
        rn_library_open(self, row->item);
    else
        return FALSE;
    return TRUE;
}

/* Searching */

static void on_search_toggled(RnLibrary *self) {
    bool is_searching = gtk_toggle_button_get_active(self->search_button);
    gtk_widget_set_visible(GTK_WIDGET(self->search), is_searching);
    if (is_searching)
        gtk_widget_grab_focus(GTK_WIDGET(self->search));
    else
        gtk_editable_set_text(self->search, "");
}

static void on_search_stopped(RnLibrary *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->search_button));
    gtk_toggle_button_set_active(self->search_button, FALSE);
}

static void on_search_entered(RnLibrary *self) {
    if (g_list_model_get_n_items(G_LIST_MODEL(self->rows)) > 0)
        on_activate(self, 0);
}

/* The widget */

static void on_setup(RnLibrary *self, GtkListItem *item) {
    gtk_list_item_set_child(item, rn_file_row_new(self));
}

static void on_bind(RnLibrary *self, GtkListItem *item) {
    rn_file_row_show(RN_FILE_ROW(gtk_list_item_get_child(item)), gtk_list_item_get_item(item));
}

static void rn_library_dispose(GObject *object) {
    RnLibrary *self = RN_LIBRARY(object);
    if (self->selection)
        g_signal_handlers_disconnect_by_data(self->selection, self);
    G_OBJECT_CLASS(rn_library_parent_class)->dispose(object);
    g_clear_object(&self->thumbnails);
    g_clear_object(&self->audition);
    g_clear_object(&self->selection);
    g_clear_pointer(&self->openness, g_hash_table_unref);
    g_clear_pointer(&self->wanted, g_free);
}

static void rn_library_class_init(RnLibraryClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_library_dispose;
    RN_PANEL_CLASS(class)->refresh = rn_library_refresh;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("library/library"));
    RN_BIND(class, RnLibrary, view);
    RN_BIND(class, RnLibrary, search);
    RN_BIND(class, RnLibrary, search_button);
    RN_BIND(class, RnLibrary, placeholder);
    RN_BIND(class, RnLibrary, area);
    RN_BIND(class, RnLibrary, file_menu);
    RN_BIND(class, RnLibrary, add_menu);
    RN_BIND_CALLBACK(class, on_activate);
    RN_BIND_CALLBACK(class, on_setup);
    RN_BIND_CALLBACK(class, on_bind);
    RN_BIND_CALLBACK(class, on_key);
    RN_BIND_CALLBACK(class, on_space_clicked);
    RN_BIND_CALLBACK(class, on_search_toggled);
    RN_BIND_CALLBACK(class, on_search_stopped);
    RN_BIND_CALLBACK(class, on_search_entered);
    RN_BIND_CALLBACK(class, list_rows);
}

static void rn_library_init(RnLibrary *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->openness = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->thumbnails = rn_thumbnails_new(GTK_WIDGET(self));
    self->audition = rn_audition_new(GTK_WIDGET(self));
    self->rows = g_list_store_new(RN_TYPE_ROW);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->rows));
    g_object_set(self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
    g_signal_connect_swapped(self->selection, "notify::selected-item", G_CALLBACK(rn_library_update_actions), self);
    g_signal_connect_swapped(self->audition, "failed", G_CALLBACK(on_audition_failed), self);
    rn_library_accept_drops(self, self->area);
}
