#include "ui/playtests/playtests-private.h"

#include "graph/edit/playtest.h"
#include "graph/project/file-types.h"
#include "graph/project/playtests.h"
#include "runtime/catalog.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/name-dialog.h"
#include "ui/widgets/widgets.h"

enum {
    MOST_PROBLEMS = 5,
    MOST_PRINTED_LINES = 5,
};

G_DEFINE_FINAL_TYPE(RnPlaytests, rn_playtests, RN_TYPE_PANEL)

static RnProject *project_of(void *self) {
    return rn_workspace_project(rn_panel_workspace(self));
}

void rn_playtests_enable(RnPlaytests *self, const char *action, bool is_enabled) {
    if (self->actions)
        rn_action_enable(self->actions, action, is_enabled);
}

/* Showing */

static void add_failure(GPtrArray *rows, const char *path, const RnPlaytestResult *result) {
    for (unsigned i = 0; i < MIN(result->problems->len, MOST_PROBLEMS); i++) {
        const RnDiagnostic *problem = result->problems->pdata[i];
        g_autofree char *whole = rn_diagnostic_to_string(problem);
        rn_rows_add(rows, .title = problem->message, .help = whole, .depth = 1, .icon = "go-jump-symbolic",
                    .owner = problem->place.file ?: path, .item = problem->place.node ?: problem->place.object);
    }
    g_auto(GStrv) lines = g_strsplit(result->output->str, "\n", -1);
    /* The last is the empty one after the final line end. */
    unsigned count = MAX(g_strv_length(lines), 1) - 1;
    for (unsigned i = count - MIN(count, MOST_PRINTED_LINES); i < count; i++)
        rn_rows_add(rows, .title = lines[i], .depth = 1, .icon = "utilities-terminal-symbolic", .owner = path);
}

static void add_playtest(const RnPlaytests *self, GPtrArray *rows, const RnDocument *playtest) {
    const RnPlaytestResult *result = g_hash_table_lookup(self->results, playtest->path);
    const RnDiagnostic *problem = result && result->problems->len > 0 ? result->problems->pdata[0] : NULL;
    g_autofree char *title = rn_path_title(playtest->path), *detail = NULL;
    RnRowData row = {title,
                     .icon = "content-loading-symbolic",
                     .icon_class = "dim-label",
                     .button = C_("button", "Run"),
                     .help = playtest->graph ? playtest->graph->help : NULL,
                     .owner = playtest->path};
    if (g_strcmp0(self->running, playtest->path) == 0) {
        row.detail = _("Running…");
    } else if (result) {
        row.detail = detail = g_strdup_printf(problem ? _("Failed at %.1f s") : _("Passed in %.1f s"),
                                              (double)result->ticks / RN_TICKS_PER_SECOND);
        row.icon = problem ? "dialog-error-symbolic" : "emblem-ok-symbolic";
        row.icon_class = problem ? "error" : self->is_outdated ? "dim-label" : "success";
    } else {
        row.icon = "rn-playtest-symbolic";
    }
    g_ptr_array_add(rows, rn_row_new(&row));
    if (problem)
        add_failure(rows, playtest->path, result);
}

static void show_summary(RnPlaytests *self, const GPtrArray *playtests) {
    unsigned counts[2] = {0};
    for (unsigned i = 0; i < playtests->len; i++) {
        const RnPlaytestResult *result = g_hash_table_lookup(self->results, ((RnDocument *)playtests->pdata[i])->path);
        if (result)
            counts[result->problems->len > 0]++;
    }
    g_autoptr(GString) summary = g_string_new(NULL);
    if (counts[0] + counts[1] > 0)
        g_string_printf(summary, self->is_outdated ? _("%u passed, %u failed before edits") : _("%u passed, %u failed"),
                        counts[0], counts[1]);
    if (self->shows_unreached && self->reach.unreached)
        g_string_append_printf(g_string_append(summary, " · "), _("%u of %u nodes reached"), self->reach.reached_count,
                               self->reach.node_count);
    gtk_label_set_label(self->summary, summary->str);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), summary->str);
}

void rn_playtests_show(RnPlaytests *self) {
    g_autoptr(GPtrArray) playtests = rn_project_playtests(project_of(self)), rows = rn_rows_new();
    for (unsigned i = 0; i < playtests->len; i++)
        add_playtest(self, rows, playtests->pdata[i]);
    rn_row_list_set(self->list, rows);
    show_summary(self, playtests);
    adw_button_content_set_label(self->run_content, self->job ? _("Stop") : _("Run All"));
    adw_button_content_set_icon_name(self->run_content,
                                     self->job ? "media-playback-stop-symbolic" : "media-playback-start-symbolic");
    rn_playtests_enable(self, "run-playtests", playtests->len > 0 || self->job);
    rn_playtests_enable(self, "show-unreached", playtests->len > 0 || self->shows_unreached);
    rn_playtests_enable(self, "new-playtest", !rn_project_is_lone_graph(project_of(self)));
}

static void rn_playtests_refresh(RnPanel *panel, RnNews news) {
    RnPlaytests *self = RN_PLAYTESTS(panel);
    self->is_outdated |= self->may_be_outdated && news & RN_NEWS_EDIT;
    self->may_be_outdated = false;
    if (news & (RN_NEWS_FILES | RN_NEWS_GRAPH | RN_NEWS_SCENE | RN_NEWS_PROBLEMS))
        rn_playtests_show(self);
}

/* Only the news tells an edit from a change of scene, but that comes too late to tell if a run began after it. */
static void rn_playtests_forget(RnPanel *panel) {
    RN_PLAYTESTS(panel)->may_be_outdated = true;
}

GHashTable *rn_playtests_unreached(RnPlaytests *self) {
    return self->shows_unreached ? self->reach.unreached : NULL;
}

/* Commands */

static void on_chosen(RnPlaytests *self, const RnRowData *row) {
    const RnPlaytestResult *result = row->depth == 0 ? g_hash_table_lookup(self->results, row->owner) : NULL;
    RnPlace place = result && result->problems->len > 0 ? ((RnDiagnostic *)result->problems->pdata[0])->place
                                                        : (RnPlace){row->owner, .node = row->item};
    rn_workspace_reveal(rn_panel_workspace(self), place.file ?: row->owner, place.node ?: place.object);
}

static void on_pressed(RnPlaytests *self, const RnRowData *row) {
    rn_playtests_run(self, row->owner);
}

static void run_all(GSimpleAction *action, GVariant *parameter, void *self) {
    if (RN_PLAYTESTS(self)->job)
        rn_playtests_stop(self);
    else
        rn_playtests_run(self, NULL);
}

static void show_unreached(GSimpleAction *action, GVariant *state, void *data) {
    RnPlaytests *self = data;
    g_simple_action_set_state(action, state);
    self->shows_unreached = g_variant_get_boolean(state);
    g_signal_emit_by_name(self, "coverage-changed");
    if (self->shows_unreached && (self->is_outdated || !self->reach.unreached))
        rn_playtests_run(self, NULL);
    rn_playtests_show(self);
}

RnDocument *rn_playtests_add(RnPlaytests *self, const char *name, const char *text, char **formulas) {
    RnWorkspace *workspace = rn_panel_workspace(self);
    g_autoptr(GError) error = NULL;
    RnHistory *history = rn_workspace_begin(workspace, NULL, _("New Playtest"), NULL).history;
    RnDocument *playtest =
        rn_edit_add_playtest(history, project_of(self), rn_builtin_catalog(), name, text, formulas, &error);
    if (!rn_workspace_end_unless(workspace, error))
        return NULL;
    g_hash_table_remove(self->results, playtest->path);
    rn_workspace_reveal(workspace, playtest->path, NULL);
    g_signal_emit_by_name(self, "wanted");
    return playtest;
}

static bool check_name(void *self, const char *subject, const char *name, GError **error) {
    return rn_playtest_check_name(project_of(self), name, error);
}

static void accept_name(void *self, const char *subject, const char *name) {
    rn_playtests_add(self, name, NULL, NULL);
}

static void new_playtest(GSimpleAction *action, GVariant *parameter, void *self) {
    g_autofree char *name = rn_playtest_spare_name(project_of(self), "playtest");
    rn_ask_name(self, &(RnNameQuestion){_("New Playtest"), _("Create"), name, NULL, check_name, accept_name});
}

void rn_playtests_add_actions(RnPlaytests *self, GActionMap *window) {
    static const GActionEntry actions[] = {
        {"run-playtests", run_all},
        {"new-playtest", new_playtest},
        {"show-unreached", .state = "false", .change_state = show_unreached},
    };
    self->actions = window;
    g_action_map_add_action_entries(window, actions, G_N_ELEMENTS(actions), self);
    rn_playtests_add_keeping_actions(self);
}

/* Life */

static void rn_playtests_unroot(GtkWidget *widget) {
    RnPlaytests *self = RN_PLAYTESTS(widget);
    if (self->job)
        rn_job_cancel(self->job);
    self->actions = NULL;
    GTK_WIDGET_CLASS(rn_playtests_parent_class)->unroot(widget);
}

static void rn_playtests_finalize(GObject *object) {
    RnPlaytests *self = RN_PLAYTESTS(object);
    g_clear_pointer(&self->job, rn_job_unref);
    g_clear_pointer(&self->recording, rn_recording_unref);
    g_clear_pointer(&self->reach.unreached, g_hash_table_unref);
    g_hash_table_unref(self->results);
    g_free(self->running);
    G_OBJECT_CLASS(rn_playtests_parent_class)->finalize(object);
}

static void rn_playtests_class_init(RnPlaytestsClass *class) {
    G_OBJECT_CLASS(class)->finalize = rn_playtests_finalize;
    GTK_WIDGET_CLASS(class)->unroot = rn_playtests_unroot;
    RN_PANEL_CLASS(class)->refresh = rn_playtests_refresh;
    RN_PANEL_CLASS(class)->forget = rn_playtests_forget;
    for (const char *const *name = RN_CHOICES("coverage-changed", "wanted", "pause-wanted"); *name; name++)
        g_signal_new(*name, RN_TYPE_PLAYTESTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("playtests/playtests"));
    RN_BIND(class, RnPlaytests, list);
    RN_BIND(class, RnPlaytests, summary);
    RN_BIND(class, RnPlaytests, run_content);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_pressed);
}

static void rn_playtests_init(RnPlaytests *self) {
    self->results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)rn_playtest_result_free);
    self->shown_tick = RN_NEVER;
    gtk_widget_init_template(GTK_WIDGET(self));
}
