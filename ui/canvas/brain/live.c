#include "ui/canvas/brain/live.h"

#include "graph/model/brain.h"
#include "graph/pages/page-diagram.h"
#include "runtime/schema/maxima.h"
#include "ui/canvas/canvas-private.h"
#include "ui/widgets/list.h"
#include "ui/workspace/play/words.h"

enum {
    AFTERGLOW_TICKS = 45, /* How long an ending shows, so that one which takes no time can be seen. */
};

struct _RnLiveBrain {
    RnPanel parent;
    GtkDropDown *chooser;
    GtkStringList *titles;
    RnRowList *list;
    RnCanvas *canvas;
    const RnSeenBrain *brain; /* Only while it is being shown, since it borrows from a moment. */
};

G_DEFINE_FINAL_TYPE(RnLiveBrain, rn_live_brain, RN_TYPE_PANEL)

static const RnSeenVerdict *report_of(const RnLiveBrain *self, const char *node) {
    return self->brain ? g_hash_table_lookup(self->brain->nodes, node) : NULL;
}

static bool is_active(const RnLiveBrain *self, const RnNode *state) {
    const RnSeenVerdict *report = report_of(self, state->id);
    return rn_node_kind(state) == RN_NODE_MACHINE || (report && report->verdict == RN_VERDICT_RUNNING);
}

/* The canvas */

static RnBoxStatus status_of(const RnSeenVerdict *report, RnNodeKind kind) {
    if (kind == RN_NODE_STATE || kind == RN_NODE_MACHINE)
        return kind == RN_NODE_STATE && report->verdict == RN_VERDICT_RUNNING ? RN_STATUS_RUNNING : RN_STATUS_NONE;
    if (report->verdict == RN_VERDICT_RUNNING)
        return RN_STATUS_RUNNING;
    if (report->age > AFTERGLOW_TICKS)
        return RN_STATUS_NONE;
    switch (report->verdict) {
    case RN_VERDICT_SUCCEEDED:
    case RN_VERDICT_TAKEN:
        return RN_STATUS_SUCCEEDED;
    case RN_VERDICT_ABORTED:
        return RN_STATUS_ABORTED;
    default:
        /* A transition that only waits is not worth a mark, but one that a guard blocks is. */
        return report->verdict == RN_VERDICT_FAILED || (report->verdict >= RN_VERDICT_MINIMUM_TIME && report->age == 0)
                   ? RN_STATUS_FAILED
                   : RN_STATUS_NONE;
    }
}

static const char *describe(const RnSeenVerdict *report, RnBoxStatus status, RnNodeKind kind) {
    static const char *const words[] = {[RN_STATUS_RUNNING] = N_("Running"),
                                        [RN_STATUS_SUCCEEDED] = N_("Succeeded"),
                                        [RN_STATUS_FAILED] = N_("Failed"),
                                        [RN_STATUS_ABORTED] = N_("Aborted")};
    if (kind == RN_NODE_TRANSITION)
        return status == RN_STATUS_SUCCEEDED ? _("Taken") : report->age == 0 ? report->excuse : NULL;
    return status == RN_STATUS_NONE ? NULL : kind == RN_NODE_STATE ? _("Active") : _(words[status]);
}

/* Returns whether any box looks or reads differently. */
static bool mark_boxes(RnLiveBrain *self, RnDiagram *diagram) {
    bool has_changed = false;
    for (unsigned i = 0; !self->canvas->comparison && i < diagram->boxes->len; i++) {
        RnBox *box = diagram->boxes->pdata[i];
        const RnSeenVerdict *report = report_of(self, box->id);
        RnNodeKind kind = rn_node_kind(rn_graph_find_node(self->canvas->document->graph, box->id));
        RnBoxStatus status = report ? status_of(report, kind) : RN_STATUS_NONE;
        const char *note = report ? describe(report, status, kind) : NULL;
        has_changed |= status != box->status || g_strcmp0(note, box->status_note) != 0;
        box->status = status;
        box->status_note = rn_diagram_keep(diagram, note);
    }
    return has_changed;
}

/* The list */

static const char *title_of(const RnLiveBrain *self, const char *id) {
    const RnNode *part = id ? rn_graph_find_node(self->canvas->document->graph, id) : NULL;
    return part ? rn_part_title(rn_workspace_analysis(self->canvas->workspace, self->canvas->document), part) : "?";
}

static void add_ways_from(const RnLiveBrain *self, GPtrArray *rows, const RnAnatomy *anatomy, const RnNode *state) {
    const GPtrArray *children = rn_anatomy_children(anatomy, state);
    for (unsigned i = 0; i < children->len; i++) {
        const RnNode *transition = children->pdata[i];
        if (rn_node_kind(transition) != RN_NODE_TRANSITION)
            continue;
        const RnSeenVerdict *report = report_of(self, transition->id);
        const char *why = report && report->age == 0 && report->excuse ? report->excuse : _("Not tried yet");
        g_autofree char *way =
            g_strdup_printf(_("%s → %s"), title_of(self, state->id),
                            title_of(self, rn_settings_get_string(transition->settings, RN_SETTING_TO, NULL)));
        rn_rows_add(rows, .title = way, .item = transition->id, .help = why);
        rn_rows_add(rows, .title = why, .item = transition->id, .help = why, .depth = 1);
    }
}

/* In the order that they are tried: those of Any State, and then from the innermost state outwards. */
static void add_machine(const RnLiveBrain *self, GPtrArray *rows, const RnAnatomy *anatomy) {
    rn_rows_add(rows, .title = _("Active"), .is_heading = true);
    for (unsigned i = 1, depth = 0; i < anatomy->parts->len; i++) {
        const RnNode *state = anatomy->parts->pdata[i];
        if (rn_node_kind(state) != RN_NODE_STATE || !is_active(self, state))
            continue;
        g_autofree char *time =
            g_strdup_printf(_("%.1f s"), (double)report_of(self, state->id)->age / RN_TICKS_PER_SECOND);
        rn_rows_add(rows, .title = title_of(self, state->id), .detail = time, .item = state->id, .depth = depth++);
    }
    rn_rows_add(rows, .title = _("Ways Out"), .is_heading = true);
    unsigned count = rows->len;
    add_ways_from(self, rows, anatomy, anatomy->root);
    for (unsigned i = anatomy->parts->len; i-- > 1;)
        if (rn_node_kind(anatomy->parts->pdata[i]) == RN_NODE_STATE && is_active(self, anatomy->parts->pdata[i]))
            add_ways_from(self, rows, anatomy, anatomy->parts->pdata[i]);
    if (rows->len == count)
        rn_rows_add(rows, .title = _("None"));
}

/* The leaves of trees that are at work. */
static void add_running(const RnLiveBrain *self, GPtrArray *rows, const RnAnatomy *anatomy) {
    for (unsigned i = 1, count = 0; i < anatomy->parts->len; i++) {
        const RnNode *part = anatomy->parts->pdata[i], *parent = rn_anatomy_parent(anatomy, part);
        if (!is_active(self, part) || rn_node_kind(part) == RN_NODE_STATE ||
            rn_anatomy_children(anatomy, part)->len > 0)
            continue;
        if (count++ == 0)
            rn_rows_add(rows, .title = _("Running"), .is_heading = true);
        rn_rows_add(rows, .title = title_of(self, part->id), .item = part->id,
                    .detail = parent ? title_of(self, parent->id) : NULL);
    }
}

static void add_history(const RnLiveBrain *self, GPtrArray *rows) {
    RnCanvas *canvas = self->canvas;
    const GArray *history = self->brain->history;
    if (history->len > 0)
        rn_rows_add(rows, .title = _("History"), .is_heading = true);
    for (unsigned i = history->len; i-- > 0;) {
        const RnSeenChange *change = &g_array_index(history, RnSeenChange, i);
        const RnNode *transition = change->node ? rn_graph_find_node(canvas->document->graph, change->node) : NULL;
        g_autofree char *way = *change->from ? g_strdup_printf(_("%s → %s"), change->from, change->to)
                                             : g_strdup_printf(_("Started in %s"), change->to);
        g_autofree char *time = g_strdup_printf(_("at %.1f s"), change->seconds);
        g_autofree char *why =
            rn_node_kind(transition) == RN_NODE_TRANSITION
                ? rn_transition_summary(canvas->document->graph,
                                        rn_workspace_analysis(canvas->workspace, canvas->document), transition)
                : g_strdup(change->why);
        rn_rows_add(rows, .title = way, .detail = time, .help = why, .item = change->node);
        if (*change->from)
            rn_rows_add(rows, .title = why, .help = why, .item = change->node, .depth = 1);
    }
}

static void add_blackboard(RnLiveBrain *self, GPtrArray *rows) {
    RnHandle object = rn_play_watched(rn_panel_play(self));
    g_autoptr(GPtrArray) components = rn_moment_components(rn_play_moment(rn_panel_play(self)), object);
    for (unsigned i = 0; i < components->len; i++) {
        const RnSeenComponent *component = components->pdata[i];
        if (g_str_equal(component->key, self->brain->key))
            rn_add_variable_rows(rows, _("Blackboard"), object, component);
    }
}

static void show_rows(RnLiveBrain *self) {
    const RnAnatomy *anatomy = rn_canvas_anatomy(self->canvas);
    g_autoptr(GPtrArray) rows = rn_rows_new();
    if (rn_node_kind(anatomy->root) == RN_NODE_MACHINE)
        add_machine(self, rows, anatomy);
    add_running(self, rows, anatomy);
    add_blackboard(self, rows);
    if (rn_node_kind(anatomy->root) == RN_NODE_MACHINE)
        add_history(self, rows);
    rn_row_list_set(self->list, rows);
}

static void on_chosen(RnLiveBrain *self, const RnRowData *row) {
    if (row->item)
        rn_workspace_reveal(self->canvas->workspace, self->canvas->document->path, row->item);
}

static void on_pressed(RnLiveBrain *self, const RnRowData *row) {
    gtk_widget_activate_action(GTK_WIDGET(self), "win.why", "s", row->keywords);
}

/* Looking */

/* Of RnSeenBrain. */
static GPtrArray *list_brains(RnLiveBrain *self) {
    RnPlay *play = rn_panel_play(self);
    return rn_play_moment(play)
               ? rn_moment_brains(rn_play_moment(play), rn_play_watched(play), self->canvas->document->path)
               : g_ptr_array_new();
}

static const RnSeenBrain *chosen_of(const RnLiveBrain *self, const GPtrArray *brains) {
    return brains->len > 0 ? brains->pdata[MIN(gtk_drop_down_get_selected(self->chooser), brains->len - 1)] : NULL;
}

/* One object can run a brain several times over, under different labels. */
static void offer_brains(RnLiveBrain *self, const GPtrArray *brains) {
    g_autofree const char **keys = g_new0(const char *, brains->len + 1);
    unsigned old_count = g_list_model_get_n_items(G_LIST_MODEL(self->titles));
    bool is_same = old_count == brains->len;
    for (unsigned i = 0; i < brains->len; i++) {
        const char *key = ((RnSeenBrain *)brains->pdata[i])->key, *label = strchr(key, '#');
        keys[i] = label ? label + 1 : _("No label");
        is_same = is_same && g_str_equal(keys[i], gtk_string_list_get_string(self->titles, i));
    }
    if (!is_same)
        gtk_string_list_splice(self->titles, 0, old_count, keys);
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), brains->len > 1);
}

static void on_diagram_made(RnLiveBrain *self, RnDiagram *diagram) {
    g_autoptr(GPtrArray) brains = list_brains(self);
    const RnSeenBrain *being_shown = self->brain;
    self->brain = chosen_of(self, brains);
    mark_boxes(self, diagram);
    self->brain = being_shown;
}

static void look(RnLiveBrain *self) {
    const RnAnatomy *anatomy = gtk_widget_get_mapped(GTK_WIDGET(self->canvas)) ? rn_canvas_anatomy(self->canvas) : NULL;
    if (!anatomy || !anatomy->root)
        return;
    g_autoptr(GPtrArray) brains = list_brains(self);
    offer_brains(self, brains);
    self->brain = chosen_of(self, brains);
    if (self->brain)
        show_rows(self);
    if (mark_boxes(self, rn_canvas_diagram(self->canvas)))
        rn_canvas_redraw(self->canvas);
    self->brain = NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), brains->len > 0);
}

static void rn_live_brain_watch(RnPanel *panel, RnPlayNews news) {
    if (news & RN_PLAY_NEWS_GLANCE)
        look(RN_LIVE_BRAIN(panel));
}

void rn_live_brain_attach(RnLiveBrain *self, RnCanvas *canvas) {
    self->canvas = canvas;
    rn_panel_attach(RN_PANEL(self), canvas->workspace);
    g_signal_connect_object(canvas, "diagram-made", G_CALLBACK(on_diagram_made), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->chooser, "notify::selected", G_CALLBACK(look), self, G_CONNECT_SWAPPED);
}

/* The game may have gone on, or gone, while another tab showed. */
static void rn_live_brain_refresh(RnPanel *panel, RnNews news) {
    look(RN_LIVE_BRAIN(panel));
}

static void rn_live_brain_class_init(RnLiveBrainClass *class) {
    RN_PANEL_CLASS(class)->refresh = rn_live_brain_refresh;
    RN_PANEL_CLASS(class)->watch = rn_live_brain_watch;
    g_type_ensure(RN_TYPE_ROW_LIST);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("canvas/brain/live"));
    RN_BIND(class, RnLiveBrain, chooser);
    RN_BIND(class, RnLiveBrain, titles);
    RN_BIND(class, RnLiveBrain, list);
    RN_BIND_CALLBACK(class, on_chosen);
    RN_BIND_CALLBACK(class, on_pressed);
}

static void rn_live_brain_init(RnLiveBrain *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
