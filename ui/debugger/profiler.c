#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/list.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

enum {
    MOST_ROWS = 50,
    /* Rows that changed places at each glance could not be clicked. */
    REST_MICROSECONDS = 700000,
};

struct _RnProfiler {
    RnPanel parent;
    RnRowList *list;
    RnPanel *chart;
    RnCostKind kind;
    gint64 next_listing;
};

G_DEFINE_FINAL_TYPE(RnProfiler, rn_profiler, RN_TYPE_PANEL)

static void add_cost(GPtrArray *rows, const RnCost *cost, double whole) {
    g_autofree char *stem = cost->file ? rn_file_stem(cost->file) : NULL;
    g_autofree char *title = cost->kind == RN_COST_NODE ? g_strdup_printf("%s › %s", stem, cost->title)
                                                        : g_strdup(stem ? stem : cost->title);
    g_autofree char *time = rn_describe_duration(cost->seconds);
    g_autofree char *detail = g_strdup_printf(_("%s a tick · %.0f%%"), time, 100 * cost->seconds / whole);
    g_autofree char *runs = g_strdup_printf(_("Runs in an average tick: %.4g"), cost->runs);
    rn_rows_add(rows, .title = title, .detail = detail, .help = cost->kind == RN_COST_TURN ? NULL : runs,
                .owner = cost->file, .item = cost->node, .share = cost->seconds / whole);
}

static void show_costs(RnProfiler *self) {
    const RnProfile *profile = rn_play_profile(rn_panel_play(self));
    g_autoptr(GArray) costs = profile ? rn_profile_list(profile) : g_array_new(FALSE, FALSE, sizeof(RnCost));
    g_autoptr(GPtrArray) rows = rn_rows_new();
    double whole = 0;
    for (unsigned i = 0; i < costs->len; i++)
        if (g_array_index(costs, RnCost, i).kind != RN_COST_NODE)
            whole += g_array_index(costs, RnCost, i).seconds;
    for (unsigned i = 0; whole > 0 && i < costs->len && rows->len < MOST_ROWS; i++)
        if (g_array_index(costs, RnCost, i).kind == self->kind)
            add_cost(rows, &g_array_index(costs, RnCost, i), whole);
    g_object_set(self->list, "placeholder",
                 profile ? _("Nothing has run since measuring began") : _("Play to see where the time goes"), NULL);
    rn_row_list_set(self->list, rows);
    self->next_listing = rows->len > 0 ? g_get_monotonic_time() + REST_MICROSECONDS : 0;
}

static void rn_profiler_watch(RnPanel *panel, RnPlayNews news) {
    RnProfiler *self = RN_PROFILER(panel);
    bool is_due = news & RN_PLAY_NEWS_GLANCE && g_get_monotonic_time() >= self->next_listing;
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && (is_due || news & RN_PLAY_NEWS_STATE))
        show_costs(self);
}

static void on_chosen(RnProfiler *self, const RnRowData *row) {
    rn_workspace_reveal(rn_panel_workspace(self), row->owner, row->item);
}

static void choose_kind(GSimpleAction *action, GVariant *kind, void *data) {
    RnProfiler *self = data;
    const char *name = g_variant_get_string(kind, NULL);
    self->kind = g_str_equal(name, "graphs") ? RN_COST_GRAPH : g_str_equal(name, "nodes") ? RN_COST_NODE : RN_COST_TURN;
    g_simple_action_set_state(action, kind);
    show_costs(self);
}

static void restart(RnProfiler *self) {
    rn_play_set_profiling(rn_panel_play(self), gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void start_again(GSimpleAction *action, GVariant *parameter, void *self) {
    restart(self);
}

static void rn_profiler_attached(RnPanel *panel) {
    rn_panel_attach(RN_PROFILER(panel)->chart, rn_panel_workspace(panel));
    g_signal_connect_after(panel, "map", G_CALLBACK(restart), NULL);
    g_signal_connect_after(panel, "unmap", G_CALLBACK(restart), NULL);
}

static void rn_profiler_class_init(RnProfilerClass *class) {
    RN_PANEL_CLASS(class)->attached = rn_profiler_attached;
    RN_PANEL_CLASS(class)->watch = rn_profiler_watch;
    g_type_ensure(RN_TYPE_FRAME_CHART);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("debugger/profiler"));
    RN_BIND(class, RnProfiler, list);
    RN_BIND(class, RnProfiler, chart);
    RN_BIND_CALLBACK(class, on_chosen);
}

static void rn_profiler_init(RnProfiler *self) {
    static const GActionEntry entries[] = {{"kind", NULL, "s", "'nodes'", choose_kind}, {"restart", start_again}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "profiler", G_ACTION_GROUP(actions));
    self->kind = RN_COST_NODE;
    gtk_widget_init_template(GTK_WIDGET(self));
}
