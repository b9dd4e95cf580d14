#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/list.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

enum {
    MOST_ROWS = 30,
    CATCH_UP_MS = 100,
    LISTED_TICKS = 30 * RN_TICKS_PER_SECOND,
};

const RnNoticeLook rn_notice_looks[RN_NOTICE_KINDS] = {
    [RN_NOTICE_EVENT] = {N_("Events"), "rn-node-symbolic", "role-decorator", RN_HUE_ORANGE},
    [RN_NOTICE_STATE] = {N_("States"), "rn-machine-symbolic", "role-action", RN_HUE_BLUE},
    [RN_NOTICE_PROBLEM] = {N_("Problems"), "dialog-error-symbolic", "role-event", RN_HUE_RED},
    [RN_NOTICE_EDIT] = {N_("Edits"), "document-edit-symbolic", "role-value", RN_HUE_GREEN},
};

struct _RnTimeline {
    RnPanel parent;
    GtkStack *stack;
    RnPanel *track;
    GtkLabel *time;
    RnRowList *notices;
    unsigned catch_up_source;
};

G_DEFINE_FINAL_TYPE(RnTimeline, rn_timeline, RN_TYPE_PANEL)

/* Notices */

typedef struct {
    unsigned counts[RN_NOTICE_KINDS];
    GPtrArray *rows;
} Listing;

static void count_notice(void *listing, const RnIncident *notice) {
    ((Listing *)listing)->counts[notice->kind]++;
}

/* Only the last of each kind become rows. */
static void list_notice(void *context, const RnIncident *notice) {
    Listing *listing = context;
    unsigned *left = &listing->counts[notice->kind];
    if (*left > 0 && (*left)-- > MOST_ROWS)
        return;
    g_autofree char *title = notice->count > 1 ? g_strdup_printf("%s ×%u", notice->text, notice->count) : NULL;
    g_autofree char *time = g_strdup_printf(_("%.2f s"), (double)notice->tick / RN_TICKS_PER_SECOND);
    g_autofree char *handle = rn_handle_to_text(notice->object);
    rn_rows_add(listing->rows, .title = title ? title : notice->text, .detail = time, .help = notice->text,
                .icon = rn_notice_looks[notice->kind].icon, .icon_class = rn_notice_looks[notice->kind].icon_class,
                .owner = notice->file, .item = notice->node, .keywords = handle, .number = (int)notice->tick);
}

static int latest_first(const void *a, const void *b) {
    int first = rn_row_data(*(RnRow *const *)a)->number, second = rn_row_data(*(RnRow *const *)b)->number;
    return (first < second) - (first > second);
}

static void show_notices(RnTimeline *self, RnChronicle *chronicle, unsigned last) {
    g_autoptr(GPtrArray) rows = rn_rows_new();
    Listing listing = {.rows = rows};
    unsigned first = last - MIN(last, LISTED_TICKS);
    rn_chronicle_visit(chronicle, first, last, count_notice, &listing);
    rn_chronicle_visit(chronicle, first, last, list_notice, &listing);
    g_ptr_array_sort(rows, latest_first);
    g_ptr_array_set_size(rows, (int)MIN(rows->len, MOST_ROWS));
    rn_row_list_set(self->notices, rows);
}

static void on_chosen(RnTimeline *self, const RnRowData *row) {
    rn_play_show_tick(rn_panel_play(self), (unsigned)row->number);
    if (*row->owner)
        rn_play_reveal(rn_panel_play(self), rn_handle_from_text(row->keywords), row->owner,
                       *row->item ? row->item : NULL);
}

/* The widget */

static void rn_timeline_watch(RnPanel *panel, RnPlayNews news);

static gboolean catch_up(void *data) {
    RnTimeline *self = data;
    self->catch_up_source = 0;
    rn_timeline_watch(RN_PANEL(self), RN_PLAY_NEWS_GLANCE);
    gtk_widget_queue_draw(GTK_WIDGET(self->track));
    return G_SOURCE_REMOVE;
}

static void rn_timeline_watch(RnPanel *panel, RnPlayNews news) {
    RnTimeline *self = RN_TIMELINE(panel);
    RnPlay *play = rn_panel_play(self);
    RnDebugger *debugger = rn_play_debugger(play);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !(news & RN_PLAY_NEWS_GLANCE))
        return;
    gtk_stack_set_visible_child_name(self->stack, debugger ? "game" : "empty");
    g_autofree char *time = debugger ? rn_describe_tick(rn_play_shown_tick(play)) : NULL;
    rn_label_show(self->time, time);
    if (!debugger)
        return;
    /* The chronicle follows the game from behind, and may have more to tell once that has paused. */
    bool is_behind =
        rn_chronicle_length(rn_debugger_chronicle(debugger)) < rn_recording_length(rn_debugger_recording(debugger));
    if (is_behind && rn_play_state(play) != RN_PLAY_RUNNING && !self->catch_up_source)
        self->catch_up_source = g_timeout_add(CATCH_UP_MS, catch_up, self);
    show_notices(self, rn_debugger_chronicle(debugger), rn_play_shown_tick(play));
}

static void rn_timeline_attached(RnPanel *panel) {
    rn_panel_attach(RN_TIMELINE(panel)->track, rn_panel_workspace(panel));
}

static void rn_timeline_dispose(GObject *object) {
    g_clear_handle_id(&RN_TIMELINE(object)->catch_up_source, g_source_remove);
    G_OBJECT_CLASS(rn_timeline_parent_class)->dispose(object);
}

static void rn_timeline_class_init(RnTimelineClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_timeline_dispose;
    RN_PANEL_CLASS(class)->attached = rn_timeline_attached;
    RN_PANEL_CLASS(class)->watch = rn_timeline_watch;
    g_type_ensure(RN_TYPE_TRACK);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("debugger/timeline"));
    RN_BIND(class, RnTimeline, stack);
    RN_BIND(class, RnTimeline, track);
    RN_BIND(class, RnTimeline, time);
    RN_BIND(class, RnTimeline, notices);
    RN_BIND_CALLBACK(class, on_chosen);
}

static void rn_timeline_init(RnTimeline *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
