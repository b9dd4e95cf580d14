/* Opening projects and examples. */
#include "ui/window/window-private.h"

#include "graph/project/template.h"
#include "ui/widgets/progress.h"

typedef struct {
    char *path;
    char *remark; /* To be made once it is open, or NULL. */
    RnProject *project;
    char *shown; /* The document that `path` is, or NULL. */
    GError *error;
} Opening;

static void free_opening(void *data) {
    Opening *opening = data;
    g_free(opening->path);
    g_free(opening->remark);
    g_free(opening->shown);
    g_clear_pointer(&opening->project, rn_project_free);
    g_clear_error(&opening->error);
    g_free(opening);
}

/* A scene that is opened is only shown first. The game still starts where the settings say, if that is anywhere. */
static char *forget_opened_scene(RnProject *project) {
    char *opened = rn_project_start_scene(project);
    rn_project_set_start_scene(project, NULL);
    g_autofree char *start = rn_project_start_scene(project);
    if (!rn_project_has_file(project, start))
        rn_project_set_start_scene(project, opened);
    return opened;
}

static void read_project(RnJob *job, void *data) {
    Opening *self = data;
    RnDocument *graph = NULL;
    RnFileKind kind = g_file_test(self->path, G_FILE_TEST_IS_DIR) ? RN_FILE_ASSET : rn_file_kind(self->path);
    self->project = rn_file_is_graph(kind) ? rn_project_open_around(self->path, &graph, &self->error)
                                           : rn_project_open(self->path, &self->error);
    self->shown = self->project && kind == RN_FILE_SCENE ? forget_opened_scene(self->project)
                                                         : g_strdup(graph ? graph->path : NULL);
    const GPtrArray *documents = self->project ? rn_project_documents(self->project) : NULL;
    for (unsigned i = 0; documents && i < documents->len; i++)
        if (rn_document_weight(documents->pdata[i]) > RN_LIGHT_WEIGHT && ((RnDocument *)documents->pdata[i])->json)
            rn_document_note_spelling(documents->pdata[i]);
}

static RnWindow *find_window_of(RnWindow *self, RnProject *project) {
    for (GList *each = gtk_application_get_windows(GTK_APPLICATION(rn_window_application(self))); each;
         each = each->next) {
        RnWindow *window = RN_IS_WINDOW(each->data) ? each->data : NULL;
        RnProject *open = window && window->workspace ? rn_workspace_project(window->workspace) : NULL;
        if (open && g_str_equal(rn_project_root(open), rn_project_root(project)) &&
            (!rn_project_is_lone_graph(open) || g_str_equal(rn_project_name(open), rn_project_name(project))))
            return window;
    }
    return NULL;
}

static void show_opened(void *owner, RnJob *job, void *data) {
    RnWindow *self = owner;
    Opening *opening = data;
    RnWindow *window = opening->project && !rn_job_is_cancelled(job) ? find_window_of(self, opening->project) : self;
    if (!window) {
        window = self->workspace ? rn_window_new(rn_window_application(self)) : self;
        if (!rn_project_is_lone_graph(opening->project))
            rn_application_remember_project(rn_window_application(self), rn_project_root(opening->project));
        gtk_window_present(GTK_WINDOW(window));
        rn_window_show_project(window, g_steal_pointer(&opening->project));
    } else {
        gtk_window_present(GTK_WINDOW(window));
    }
    if (!self->workspace)
        rn_window_welcome(self);
    if (opening->error)
        rn_alert(self, _("Cannot Open the Project"), opening->error->message);
    if (opening->error || rn_job_is_cancelled(job))
        return;
    rn_workspace_reveal(window->workspace, opening->shown, NULL);
    if (opening->remark)
        rn_window_say(window, opening->remark);
}

static void open_with_remark(RnWindow *self, const char *path, const char *remark) {
    static const RnJobKind kind = {read_project, show_opened, free_opening};
    g_autofree char *name = g_filename_display_basename(path), *label = g_strdup_printf(_("Opening %s…"), name);
    Opening opening = {g_strdup(path), g_strdup(remark)};
    rn_progress_start(label, &kind, self, g_memdup2(&opening, sizeof opening));
}

void rn_window_open(RnWindow *self, const char *path) {
    open_with_remark(self, path, NULL);
}

/* The actions */

char *rn_projects_folder(void) {
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    return g_build_filename(documents ? documents : g_get_home_dir(), "Runnel", NULL);
}

static void open_chosen(GtkWindow *window, const char *path) {
    rn_window_open(RN_WINDOW(window), path);
}

static void open_project(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autofree char *start = rn_projects_folder();
    rn_choose_path(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open Project"), start, open_chosen);
}

static void open_recent(GSimpleAction *action, GVariant *path, void *self) {
    rn_window_open(self, g_variant_get_string(path, NULL));
}

static void new_project(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_window_ask_for_new_project(self);
}

/* An example needs no questions: it is copied to a folder of its own. */
static void open_example(GSimpleAction *action, GVariant *id, void *self) {
    const RnTemplate *entry = rn_template_find(g_variant_get_string(id, NULL));
    if (!entry)
        return;
    g_autofree char *above = rn_projects_folder();
    g_autofree char *folder = rn_template_spare_folder(above, rn_translate(entry->label));
    g_autofree char *shown = rn_path_to_show(folder), *remark = g_strdup_printf(_("Your copy is in %s"), shown);
    g_autoptr(GError) error = NULL;
    if (rn_template_create(entry->id, folder, &error))
        open_with_remark(self, folder, remark);
    else
        rn_alert(self, _("Cannot Make the Project"), error->message);
}

void rn_window_add_open_actions(RnWindow *self) {
    static const GActionEntry actions[] = {
        {"open", open_project},
        {"open-recent", open_recent, "s"},
        {"new-project", new_project},
        {"open-example", open_example, "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
