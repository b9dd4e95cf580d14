#include "ui/export/export-dialog.h"

#include "graph/export/export.h"
#include "graph/project/snapshot.h"
#include "runtime/catalog.h"
#include "runtime/render/images.h"
#include "runtime/schema/i18n.h"
#include "runtime/shipping/vet.h"
#include "ui/panels/problem-row.h"
#include "ui/settings/settings.h"
#include "ui/widgets/job.h"
#include "ui/widgets/list.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"

/* The workspace keeps the latest choices under these, for the next export. */
#define FOLDER_KEY "rn-export-folder"
#define FORMAT_KEY "rn-export-format"

enum {
    MAX_ROWS = 200
};

#define RN_TYPE_EXPORT_DIALOG (rn_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(RnExportDialog, rn_export_dialog, RN, EXPORT_DIALOG, AdwWindow)

struct _RnExportDialog {
    AdwWindow parent;
    RnWorkspace *workspace;
    RnJob *job; /* While it exports. */

    GtkStack *pages;
    GtkWidget *close_button, *export_button, *replaces, *details_row;
    AdwPreferencesGroup *formats;
    AdwActionRow *place_row;
    GtkProgressBar *bar;
    AdwStatusPage *done;
    RnRowList *problems;
};

G_DEFINE_FINAL_TYPE(RnExportDialog, rn_export_dialog, ADW_TYPE_WINDOW)

static void show_page(RnExportDialog *self, const char *page) {
    bool is_over = g_str_equal(page, "done") || g_str_equal(page, "problems");
    gtk_stack_set_visible_child_name(self->pages, page);
    gtk_button_set_label(GTK_BUTTON(self->close_button), is_over ? _("Close") : _("Cancel"));
    gtk_widget_set_visible(self->export_button, g_str_equal(page, "form"));
    gtk_widget_grab_focus(g_str_equal(page, "form") ? self->export_button : self->close_button);
}

/* Choosing */

static RnExportFormat chosen_format(RnExportDialog *self) {
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(self->workspace), FORMAT_KEY));
}

static const char *chosen_folder(RnExportDialog *self) {
    return g_object_get_data(G_OBJECT(self->workspace), FOLDER_KEY);
}

static char *chosen_path(RnExportDialog *self) {
    g_autofree char *name = rn_export_suggest_name(rn_workspace_project(self->workspace), chosen_format(self));
    return g_build_filename(chosen_folder(self), name, NULL);
}

static void show_place(RnExportDialog *self) {
    g_autofree char *path = chosen_path(self), *shown = rn_path_to_show(path);
    adw_action_row_set_subtitle(self->place_row, shown);
    gtk_widget_set_visible(self->replaces, g_file_test(path, G_FILE_TEST_EXISTS));
}

static void on_format_toggled(RnExportDialog *self, GtkCheckButton *radio) {
    if (gtk_check_button_get_active(radio))
        g_object_set_data(G_OBJECT(self->workspace), FORMAT_KEY, g_object_get_data(G_OBJECT(radio), FORMAT_KEY));
    show_place(self);
}

static void add_formats(RnExportDialog *self) {
    GtkCheckButton *first = NULL;
    for (RnExportFormat format = 0; format < RN_EXPORT_FORMAT_COUNT; format++) {
        const RnExportFormatInfo *info = &rn_export_formats[format];
        GtkCheckButton *radio = g_object_new(GTK_TYPE_CHECK_BUTTON, "group", first, "valign", GTK_ALIGN_CENTER,
                                             "active", format == chosen_format(self), NULL);
        AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable-widget", radio, NULL);
        g_object_set(row, "title", rn_translate(info->label), "subtitle", rn_translate(info->help), NULL);
        g_object_set_data(G_OBJECT(radio), FORMAT_KEY, GUINT_TO_POINTER(format));
        g_signal_connect_swapped(radio, "toggled", G_CALLBACK(on_format_toggled), self);
        adw_action_row_add_prefix(row, GTK_WIDGET(radio));
        adw_preferences_group_add(self->formats, GTK_WIDGET(row));
        first = first ? first : radio;
    }
}

static void set_folder(GtkWindow *window, const char *folder) {
    RnExportDialog *self = RN_EXPORT_DIALOG(window);
    g_object_set_data_full(G_OBJECT(self->workspace), FOLDER_KEY, g_strdup(folder), g_free);
    show_place(self);
}

/* It asks for a folder even for a file, because a sandbox is given nothing beside the file that was chosen. */
static void on_choose_folder(RnExportDialog *self) {
    rn_choose_path(GTK_WINDOW(self), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose Where the Game Goes"),
                   chosen_folder(self), set_folder);
}

static void on_details(RnExportDialog *self) {
    GtkWindow *settings =
        rn_settings_show(gtk_window_get_transient_for(GTK_WINDOW(self)), self->workspace, "publishing");
    show_page(self, "form");
    if (settings)
        gtk_window_set_transient_for(settings, GTK_WINDOW(self));
    else
        gtk_window_close(GTK_WINDOW(self));
}

/* Exporting */

typedef struct {
    RnSnapshot *snapshot;
    RnExportFormat format;
    char *path;
    bool is_exported;
    RnDiagnostics *problems;
    GError *error;
} Work;

static void export(RnJob *job, void *data) {
    Work *work = data;
    g_autoptr(RnProject) project = rn_snapshot_open(work->snapshot);
    RnExport request = {work->format, work->path,           NULL,           rn_builtin_catalog(),
                        rn_vet_game,  rn_image_load_within, rn_job_advance, job};
    work->is_exported = rn_export(project, &request, work->problems, &work->error);
}

static void show_problems(RnExportDialog *self, const RnDiagnostics *problems) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    for (unsigned i = 0; i < problems->len && rows->len < MAX_ROWS; i++)
        if (((RnDiagnostic *)problems->pdata[i])->severity == RN_SEVERITY_ERROR)
            g_ptr_array_add(rows, rn_problem_row_new(self->workspace, problems->pdata[i], NULL, 0));
    rn_row_list_set(self->problems, rows);
    show_page(self, "problems");
}

static void on_exported(void *owner, RnJob *job, void *data) {
    RnExportDialog *self = owner;
    const Work *work = data;
    g_clear_pointer(&self->job, rn_job_unref);
    if (work->is_exported) {
        g_autofree char *shown = rn_path_to_show(work->path);
        g_autofree char *text =
            g_markup_printf_escaped("%s\n\n%s", shown, rn_translate(rn_export_formats[work->format].advice));
        adw_status_page_set_description(self->done, text);
        show_page(self, "done");
    } else if (work->error) {
        show_page(self, "form");
        rn_alert(self, _("Cannot Export"), work->error->message);
    } else {
        show_problems(self, work->problems);
    }
}

static void free_work(void *data) {
    Work *work = data;
    rn_snapshot_free(work->snapshot);
    g_free(work->path);
    g_ptr_array_unref(work->problems);
    g_clear_error(&work->error);
    g_free(work);
}

static gboolean show_progress(GtkWidget *widget, GdkFrameClock *clock, void *unused) {
    RnExportDialog *self = RN_EXPORT_DIALOG(widget);
    if (self->job)
        gtk_progress_bar_set_fraction(self->bar, MAX(rn_job_fraction(self->job), 0));
    return self->job != NULL;
}

static void on_export(RnExportDialog *self) {
    static const RnJobKind kind = {export, on_exported, free_work};
    if (self->job)
        return;
    Work work = {rn_snapshot_new(rn_workspace_project(self->workspace)), chosen_format(self), chosen_path(self),
                 .problems = rn_diagnostics_new()};
    self->job = rn_job_ref(rn_job_start(&kind, self, g_memdup2(&work, sizeof work)));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), show_progress, NULL, NULL);
    show_page(self, "working");
}

static void on_problem_chosen(RnExportDialog *self, const RnRowData *row) {
    if (g_strcmp0(row->owner, RN_SETTINGS_FILE) == 0 && gtk_widget_get_visible(self->details_row)) {
        on_details(self);
        return;
    }
    rn_workspace_reveal(self->workspace, row->owner, row->item);
    gtk_window_close(GTK_WINDOW(self));
}

static void on_show_folder(RnExportDialog *self) {
    rn_show_outside(self, chosen_folder(self));
}

/* The dialog */

void rn_export_dialog_show(GtkWindow *parent, RnWorkspace *workspace, const char *folder) {
    RnExportDialog *self = g_object_new(RN_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    self->workspace = g_object_ref(workspace);
    if (!chosen_folder(self))
        set_folder(GTK_WINDOW(self), folder);
    add_formats(self);
    show_place(self);
    gtk_widget_set_visible(self->details_row, !rn_project_is_lone_graph(rn_workspace_project(workspace)));
    g_signal_connect_object(workspace, "settled", G_CALLBACK(show_place), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(self));
    show_page(self, "form");
}

/* Closing it cancels the export. */
static void rn_export_dialog_unrealize(GtkWidget *widget) {
    RnExportDialog *self = RN_EXPORT_DIALOG(widget);
    if (self->job)
        rn_job_cancel(self->job);
    g_clear_pointer(&self->job, rn_job_unref);
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    GTK_WIDGET_CLASS(rn_export_dialog_parent_class)->unrealize(widget);
}

static void rn_export_dialog_finalize(GObject *object) {
    g_clear_object(&RN_EXPORT_DIALOG(object)->workspace);
    G_OBJECT_CLASS(rn_export_dialog_parent_class)->finalize(object);
}

static void rn_export_dialog_class_init(RnExportDialogClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_export_dialog_finalize;
    GTK_WIDGET_CLASS(class)->unrealize = rn_export_dialog_unrealize;
    g_type_ensure(RN_TYPE_ROW_LIST);
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("export/export-dialog"));
    RN_BIND(class, RnExportDialog, pages);
    RN_BIND(class, RnExportDialog, close_button);
    RN_BIND(class, RnExportDialog, export_button);
    RN_BIND(class, RnExportDialog, replaces);
    RN_BIND(class, RnExportDialog, details_row);
    RN_BIND(class, RnExportDialog, formats);
    RN_BIND(class, RnExportDialog, place_row);
    RN_BIND(class, RnExportDialog, bar);
    RN_BIND(class, RnExportDialog, done);
    RN_BIND(class, RnExportDialog, problems);
    RN_BIND_CALLBACK(class, on_choose_folder);
    RN_BIND_CALLBACK(class, on_details);
    RN_BIND_CALLBACK(class, on_export);
    RN_BIND_CALLBACK(class, on_problem_chosen);
    RN_BIND_CALLBACK(class, on_show_folder);
}

static void rn_export_dialog_init(RnExportDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
