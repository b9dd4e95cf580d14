#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/list.h"
#include "ui/workspace/play/words.h"

enum {
    MOST_ROWS = 200
};

/* What a row's `number` is if it is no entry of the stack. */
enum {
    ROW_OTHER = -1,
    ROW_WATCH = -2,
};

struct _RnRunPanel {
    RnPanel parent;
    RnRowList *runs, *values, *breakpoints;
};

G_DEFINE_FINAL_TYPE(RnRunPanel, rn_run_panel, RN_TYPE_PANEL)

/* Runs */

static void add_stack(RnPlay *play, GPtrArray *rows) {
    g_autoptr(GPtrArray) stack = rn_play_stack(play);
    if (stack->len > 0)
        rn_rows_add(rows, .title = _("Call Stack"), .is_heading = true);
    for (unsigned i = 0; i < MIN(stack->len, MOST_ROWS); i++) {
        const RnStackEntry *entry = stack->pdata[i];
        if (!entry->origin)
            continue;
        g_autofree char *stem = rn_file_stem(entry->origin->file);
        g_autofree char *place = g_strdup_printf("%s › %s", rn_name_object(rn_play_moment(play), entry->object), stem);
        rn_rows_add(rows, .title = entry->origin->title, .detail = place, .number = (int)i,
                    .icon = "rn-stopped-symbolic",
                    .icon_class = i == rn_play_entry(play) ? "role-condition" : "unseen");
    }
    rn_rows_add_rest(rows, stack->len - MIN(stack->len, MOST_ROWS));
}

static void add_wait(RnMoment *moment, const RnSeenWait *wait, GPtrArray *rows) {
    g_autofree char *title = g_strdup_printf("%s › %s", rn_name_object(moment, wait->object), wait->origin->title);
    g_autofree char *left = wait->seconds_left >= 0 ? rn_describe_time_left(wait->seconds_left) : NULL;
    g_autofree char *handle = rn_handle_to_text(wait->object);
    rn_rows_add(rows, .title = title, .detail = left, .owner = wait->origin->file, .item = wait->origin->node,
                .keywords = handle, .number = ROW_OTHER);
}

/* The watched object's come first. */
static void add_waits(RnPlay *play, GPtrArray *rows) {
    unsigned total, shown = 0;
    g_autoptr(GArray) waits = rn_moment_waits(rn_play_moment(play), &total);
    if (waits->len > 0)
        rn_rows_add(rows, .title = _("Waiting"), .is_heading = true);
    for (int is_watched = true; is_watched >= false; is_watched--) {
        for (unsigned i = 0; i < waits->len && shown < MOST_ROWS; i++) {
            const RnSeenWait *wait = &g_array_index(waits, RnSeenWait, i);
            if ((wait->object.bits == rn_play_watched(play).bits) != is_watched)
                continue;
            add_wait(rn_play_moment(play), wait, rows);
            shown++;
        }
    }
    if (shown == MOST_ROWS)
        rn_rows_add_rest(rows, total - MIN(total, shown));
}

static void on_run_chosen(RnRunPanel *self, const RnRowData *row) {
    if (row->number >= 0)
        rn_play_choose_entry(rn_panel_play(self), (unsigned)row->number);
    else
        rn_play_reveal(rn_panel_play(self), rn_handle_from_text(row->keywords), row->owner, row->item);
}

/* Values */

static void add_locals(RnPlay *play, GPtrArray *rows) {
    g_autoptr(GPtrArray) stack = rn_play_stack(play);
    const RnStackEntry *entry = rn_play_entry(play) < stack->len ? stack->pdata[rn_play_entry(play)] : NULL;
    if (entry && entry->locals->len > 0)
        rn_rows_add(rows, .title = _("Locals"), .is_heading = true);
    for (unsigned i = 0; entry && i < entry->locals->len; i++) {
        const RnSeenValue *local = entry->locals->pdata[i];
        g_autofree char *value = rn_describe_seen_value(local);
        rn_rows_add(rows, .title = local->id, .detail = value, .help = local->text, .number = ROW_OTHER);
    }
}

static void add_watches(RnPlay *play, GPtrArray *rows) {
    const GPtrArray *watches = rn_traps_watches(rn_play_traps(play));
    RnPlayState state = rn_play_state(play);
    if (watches->len > 0)
        rn_rows_add(rows, .title = _("Watches"), .is_heading = true);
    for (unsigned i = 0; i < watches->len; i++) {
        g_autoptr(GError) error = NULL;
        bool can_work = state != RN_PLAY_STOPPED && state < RN_PLAY_PAST;
        g_autofree char *value =
            can_work ? rn_debugger_evaluate(rn_play_debugger(play), watches->pdata[i], rn_play_entry(play), &error)
                     : NULL;
        const char *whole = error ? error->message : value ? value : _("A watch is worked out only in the present.");
        g_autofree char *short_value = g_strndup(value ? value : "–", 200), *help = g_strndup(whole, 1000);
        rn_rows_add(rows, .title = watches->pdata[i], .detail = short_value, .help = help, .number = ROW_WATCH,
                    .icon = error ? "dialog-warning-symbolic" : NULL, .icon_class = "warning",
                    .button = _("Remove Watch"), .button_icon = "window-close-symbolic");
    }
}

static void add_variables(RnRunPanel *self, GPtrArray *rows) {
    RnPlay *play = rn_panel_play(self);
    const RnDocument *graph = rn_panel_selection(self)->graph;
    g_autoptr(GPtrArray) components = rn_moment_components(rn_play_moment(play), rn_play_watched(play));
    const RnSeenComponent *component = graph ? rn_find_seen_graph(components, graph->path) : NULL;
    if (component)
        rn_add_variable_rows(rows, _("Variables"), rn_play_watched(play), component);
}

static void on_value_pressed(RnRunPanel *self, const RnRowData *row) {
    if (row->number == ROW_WATCH)
        rn_traps_remove_watch(rn_play_traps(rn_panel_play(self)), row->title);
    else
        gtk_widget_activate_action(GTK_WIDGET(self), "win.why", "s", row->keywords);
}

static void on_watch_typed(RnRunPanel *self, GtkEditable *entry) {
    rn_traps_add_watch(rn_play_traps(rn_panel_play(self)), gtk_editable_get_text(entry));
    gtk_editable_set_text(entry, "");
}

/* Breakpoints */

static void show_breakpoints(RnRunPanel *self) {
    g_autoptr(GPtrArray) rows = rn_rows_new(), all = rn_traps_breakpoints(rn_play_traps(rn_panel_play(self)));
    if (all->len > 0)
        rn_rows_add(rows, .title = _("Breakpoints"), .is_heading = true);
    for (unsigned i = 0; i < all->len; i++) {
        const RnBreakpoint *each = all->pdata[i];
        g_autofree char *stem = rn_file_stem(each->graph->path);
        g_autofree char *title =
            g_strdup_printf("%s › %s", stem, rn_title_node(rn_panel_workspace(self), each->graph->path, each->node));
        rn_rows_add(rows, .title = title, .detail = each->condition, .help = *each->condition ? each->condition : NULL,
                    .owner = each->graph->path, .item = each->node, .icon = "media-record-symbolic",
                    .icon_class = each->is_on ? "role-event" : "dim-label",
                    .button = each->is_on ? _("Turn Off") : _("Turn On"),
                    .button_icon = each->is_on ? "view-reveal-symbolic" : "view-conceal-symbolic");
    }
    rn_row_list_set(self->breakpoints, rows);
}

static void on_breakpoint_chosen(RnRunPanel *self, const RnRowData *row) {
    rn_workspace_reveal(rn_panel_workspace(self), row->owner, row->item);
}

static void on_breakpoint_pressed(RnRunPanel *self, const RnRowData *row) {
    RnTraps *traps = rn_play_traps(rn_panel_play(self));
    const RnBreakpoint *old =
        rn_traps_find(traps, rn_project_find(rn_workspace_project(rn_panel_workspace(self)), row->owner), row->item);
    if (old)
        rn_traps_set(traps, (RnBreakpoint){old->graph, old->node, old->condition, !old->is_on});
}

/* The widget */

static void rn_run_panel_watch(RnPanel *panel, RnPlayNews news) {
    RnRunPanel *self = RN_RUN_PANEL(panel);
    RnPlay *play = rn_panel_play(self);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !(news & (RN_PLAY_NEWS_GLANCE | RN_PLAY_NEWS_TRAPS)))
        return;
    g_autoptr(GPtrArray) runs = rn_rows_new(), values = rn_rows_new();
    add_stack(play, runs);
    add_locals(play, values);
    add_watches(play, values);
    if (rn_play_moment(play)) {
        add_waits(play, runs);
        add_variables(self, values);
    }
    rn_row_list_set(self->runs, runs);
    rn_row_list_set(self->values, values);
    if (news & RN_PLAY_NEWS_TRAPS)
        show_breakpoints(self);
}

static void rn_run_panel_class_init(RnRunPanelClass *class) {
    RN_PANEL_CLASS(class)->watch = rn_run_panel_watch;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("debugger/run-panel"));
    RN_BIND(class, RnRunPanel, runs);
    RN_BIND(class, RnRunPanel, values);
    RN_BIND(class, RnRunPanel, breakpoints);
    RN_BIND_CALLBACK(class, on_run_chosen);
    RN_BIND_CALLBACK(class, on_value_pressed);
    RN_BIND_CALLBACK(class, on_watch_typed);
    RN_BIND_CALLBACK(class, on_breakpoint_chosen);
    RN_BIND_CALLBACK(class, on_breakpoint_pressed);
}

static void rn_run_panel_init(RnRunPanel *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
