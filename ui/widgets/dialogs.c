/* Message dialogs and file choosers. GTK 4.10 has new ones of both, which would go here. */
#include "ui/widgets/widgets.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/template.h"

#define OWNER_KEY "rn-owner"

enum {
    MOST_LINES = 6
};

AdwMessageDialog *rn_dialog_show(void *owner, const char *resource, const char *id, GCallback on_response) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new();
    gtk_builder_add_objects_from_resource(builder, resource, (const char *[]){id, NULL}, NULL);
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, id));
    gtk_window_set_transient_for(window, GTK_WINDOW(gtk_widget_get_root(owner)));
    if (on_response)
        g_signal_connect_object(window, "response", on_response, owner, G_CONNECT_SWAPPED);
    gtk_window_present(window);
    return ADW_MESSAGE_DIALOG(window);
}

void rn_alert(void *owner, const char *heading, const char *body) {
    g_autofree char *valid = g_utf8_make_valid(body, -1);
    g_object_set(rn_dialog_show(owner, RN_TEMPLATE("widgets/dialogs"), "alert", NULL), "heading", heading, "body",
                 valid, NULL);
}

void rn_lines_add(RnLines *lines, const char *format, ...) {
    if (++lines->count > MOST_LINES)
        return;
    lines->text = lines->text ? g_string_append_c(lines->text, '\n') : g_string_new(NULL);
    va_list args;
    va_start(args, format);
    g_string_append_vprintf(lines->text, format, args);
    va_end(args);
}

char *rn_lines_end(RnLines *lines) {
    g_autoptr(GString) text = lines->text ? g_steal_pointer(&lines->text) : g_string_new(NULL);
    if (lines->count > MOST_LINES) {
        unsigned rest = lines->count - MOST_LINES;
        g_string_append_printf(g_string_append_c(text, '\n'),
                               g_dngettext(GETTEXT_PACKAGE, "and %u more", "and %u more", rest), rest);
    }
    return g_utf8_make_valid(text->str, -1);
}

/* Files */

static void show_chooser(GtkFileChooserNative *dialog, GCallback on_response, void *handler) {
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    g_signal_connect(dialog, "response", on_response, handler);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

static void on_path_chosen(GtkNativeDialog *dialog, int response, RnPathHandler done) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
    if (file && g_file_peek_path(file) && gtk_native_dialog_get_transient_for(dialog))
        done(gtk_native_dialog_get_transient_for(dialog), g_file_peek_path(file));
    g_object_unref(dialog);
}

void rn_choose_path(GtkWindow *parent, GtkFileChooserAction action, const char *title, const char *start,
                    RnPathHandler done) {
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
    bool is_saving = action == GTK_FILE_CHOOSER_ACTION_SAVE;
    if (start) {
        g_autofree char *above = g_path_get_dirname(start), *name = g_filename_display_basename(start);
        g_autoptr(GFile) folder = g_file_new_for_path(is_saving ? above : start);
        if (g_file_test(g_file_peek_path(folder), G_FILE_TEST_IS_DIR))
            gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder, NULL);
        if (is_saving)
            gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    }
    show_chooser(dialog, G_CALLBACK(on_path_chosen), done);
}

static void on_files_chosen(GtkNativeDialog *dialog, int response, RnFilesHandler done) {
    g_autoptr(GListModel) chosen =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files(GTK_FILE_CHOOSER(dialog)) : NULL;
    GSList *files = NULL;
    for (unsigned i = chosen ? g_list_model_get_n_items(chosen) : 0; i-- > 0;)
        files = g_slist_prepend(files, g_list_model_get_item(chosen, i));
    if (files && gtk_native_dialog_get_transient_for(dialog))
        done(g_object_get_data(G_OBJECT(dialog), OWNER_KEY), files);
    g_slist_free_full(files, g_object_unref);
    g_object_unref(dialog);
}

void rn_choose_files(void *owner, const char *title, GtkFileFilter *filter, RnFilesHandler done) {
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(owner)),
                                                               GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(dialog), TRUE);
    gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(dialog), filter);
    g_object_unref(filter);
    g_object_set_data(G_OBJECT(dialog), OWNER_KEY, owner);
    show_chooser(dialog, G_CALLBACK(on_files_chosen), done);
}

char *rn_path_to_show(const char *path) {
    const char *home = g_get_home_dir();
    bool is_at_home = g_str_has_prefix(path, home) && path[strlen(home)] == '/';
    g_autofree char *short_path = g_strconcat(is_at_home ? "~" : "", path + (is_at_home ? strlen(home) : 0), NULL);
    return g_filename_display_name(short_path);
}

void rn_show_outside(void *owner, const char *path) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file);
    gtk_show_uri(GTK_WINDOW(gtk_widget_get_root(owner)), uri, GDK_CURRENT_TIME);
}
