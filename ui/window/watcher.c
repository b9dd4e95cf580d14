#include "ui/window/watcher.h"

#include "graph/edit/files/reload.h"
#include "graph/edit/nodes.h"
#include "graph/project/rescan.h"
#include "runtime/schema/i18n.h"
#include "ui/widgets/lull.h"
#include "ui/widgets/template.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/files.h"

/* Programs save in several steps, which should be over before the files are looked at. */
enum {
    QUIET_MS = 200,
    LONGEST_WAIT_MS = 2000,
};

struct _RnWatcher {
    GObject parent;
    GtkWindow *window;
    RnWorkspace *workspace;
    GHashTable *monitors;  /* By folder. */
    GHashTable *postponed; /* The paths that the designer will decide on at the next save. */
    char *asked;           /* The path that they are being asked about, or NULL. */
    bool wants_save;
    RnLull lull;
};

G_DEFINE_FINAL_TYPE(RnWatcher, rn_watcher, G_TYPE_OBJECT)

static RnProject *project_of(RnWatcher *self) {
    return rn_workspace_project(self->workspace);
}

static void look_soon(RnWatcher *self) {
    rn_lull_await(&self->lull);
}

/* Reloading */

static void reload(RnWatcher *self, const GPtrArray *paths) {
    RnHistory *history = rn_workspace_begin(self->workspace, NULL, _("Reload From Disk"), NULL).history;
    for (unsigned i = 0; i < paths->len; i++)
        rn_edit_reload(history, project_of(self), paths->pdata[i]);
    bool is_step = rn_history_peek_open(history)->documents->len > 0;
    rn_workspace_end(self->workspace);
    if (!is_step)
        rn_workspace_follow_files(self->workspace);
    g_autofree char *message = paths->len == 1
                                   ? g_strdup_printf(_("%s was changed outside"), (char *)paths->pdata[0])
                                   : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u file was changed outside",
                                                                 "%u files were changed outside", paths->len),
                                                     paths->len);
    rn_workspace_say(self->workspace, message);
}

static void on_answer(RnWatcher *self, const char *response) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    char *path = g_steal_pointer(&self->asked);
    g_ptr_array_add(paths, path);
    RnDocument *document = rn_project_find(project_of(self), path);
    g_autoptr(GError) error = NULL;
    if (g_str_equal(response, "theirs")) {
        reload(self, paths);
    } else if (g_str_equal(response, "mine") && document && rn_reload_refuse(project_of(self), document, &error)) {
        rn_workspace_announce(self->workspace, RN_NEWS_FILES);
    } else {
        g_hash_table_add(self->postponed, g_strdup(path));
        self->wants_save = false;
    }
    if (error)
        rn_alert(self->window, _("Cannot Save"), error->message);
    look_soon(self);
}

static void ask(RnWatcher *self, const char *path) {
    g_autofree char *file = g_build_filename(rn_project_root(project_of(self)), path, NULL);
    AdwMessageDialog *dialog = rn_dialog_show(self->window, RN_TEMPLATE("window/dialogs"), "conflict", NULL);
    self->asked = g_strdup(path);
    if (g_file_test(file, G_FILE_TEST_EXISTS)) {
        adw_message_dialog_format_body(dialog,
                                       _("Another program has changed %1$s, and so have you. Keeping yours saves it, "
                                         "and puts the other beside it as %1$s~."),
                                       path);
    } else {
        adw_message_dialog_format_body(dialog, _("Another program has removed %s, which you have changed."), path);
        adw_message_dialog_set_response_label(dialog, "theirs", _("Let It Go"));
    }
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), self, G_CONNECT_SWAPPED);
}

static void look(RnWatcher *self) {
    g_autoptr(GPtrArray) outdated = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unedited = g_ptr_array_new();
    bool has_changed = rn_project_rescan(project_of(self), outdated);
    const char *conflict = NULL;
    for (unsigned i = 0; i < outdated->len; i++) {
        if (!rn_reload_would_lose_edits(project_of(self), outdated->pdata[i]))
            g_ptr_array_add(unedited, outdated->pdata[i]);
        else if (!conflict && !g_hash_table_contains(self->postponed, outdated->pdata[i]))
            conflict = outdated->pdata[i];
    }
    if (unedited->len > 0)
        reload(self, unedited);
    else if (has_changed)
        rn_workspace_follow_files(self->workspace);
    if (conflict)
        ask(self, conflict);
}

bool rn_watcher_clear_to_save(RnWatcher *self) {
    g_hash_table_remove_all(self->postponed);
    if (!self->asked && !rn_workspace_awaits_conversion(self->workspace))
        look(self);
    self->wants_save = self->asked != NULL;
    return !self->asked;
}

/* Watching */

static void on_quiet(void *data) {
    RnWatcher *self = data;
    /* A step would take the place of the one that waits for its graph to be converted. */
    if (rn_workspace_awaits_conversion(self->workspace))
        look_soon(self);
    else if (!self->asked && self->wants_save)
        gtk_widget_activate_action(GTK_WIDGET(self->window), "win.save", NULL);
    else if (!self->asked)
        look(self);
}

static void watch(RnWatcher *self, const char *folder) {
    if (g_hash_table_contains(self->monitors, folder))
        return;
    g_autoptr(GFile) file = g_file_new_build_filename(rn_project_root(project_of(self)), folder, NULL);
    GFileMonitor *monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (!monitor)
        return;
    g_signal_connect_object(monitor, "changed", G_CALLBACK(look_soon), self, G_CONNECT_SWAPPED);
    g_hash_table_insert(self->monitors, g_strdup(folder), monitor);
    /* Something may have come before the monitor did. */
    look_soon(self);
}

static gboolean is_gone(void *folder, void *monitor, void *project) {
    return *(char *)folder && !rn_project_has_folder(project, folder);
}

static void on_settled(RnWatcher *self, unsigned news) {
    if (!(news & RN_NEWS_FILES))
        return;
    const GPtrArray *folders = rn_project_folders(project_of(self));
    g_hash_table_foreach_remove(self->monitors, is_gone, project_of(self));
    watch(self, "");
    for (unsigned i = 0; i < folders->len; i++)
        watch(self, folders->pdata[i]);
}

/* The object */

RnWatcher *rn_watcher_new(GtkWindow *window, RnWorkspace *workspace) {
    RnWatcher *self = g_object_new(RN_TYPE_WATCHER, NULL);
    self->window = window;
    self->workspace = workspace;
    g_signal_connect_object(workspace, "settled", G_CALLBACK(on_settled), self, G_CONNECT_SWAPPED);
    /* Some file systems tell monitors nothing. */
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(look_soon), self, G_CONNECT_SWAPPED);
    on_settled(self, RN_NEWS_FILES);
    return self;
}

static void rn_watcher_finalize(GObject *object) {
    RnWatcher *self = RN_WATCHER(object);
    rn_lull_cancel(&self->lull);
    g_hash_table_unref(self->monitors);
    g_hash_table_unref(self->postponed);
    g_free(self->asked);
    G_OBJECT_CLASS(rn_watcher_parent_class)->finalize(object);
}

static void rn_watcher_class_init(RnWatcherClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_watcher_finalize;
}

static void rn_watcher_init(RnWatcher *self) {
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    self->lull = (RnLull){on_quiet, self, QUIET_MS, LONGEST_WAIT_MS};
    self->postponed = rn_id_set_new();
}
