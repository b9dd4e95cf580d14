/* What the canvas shows of play, and its commands for debugging. */
#include "ui/canvas/canvas-private.h"

#include "graph/draw/signs.h"
#include "graph/pages/page-diagram.h"
#include "ui/debugger/breakpoint-dialog.h"
#include "ui/workspace/play/words.h"

enum {
    GLOW_TICKS = 40, /* Long enough to see what takes no time. */
    TICKS_A_BEAD = 24,
    MOST_BENDS = 32,
    MOST_PULSES = 150, /* A frame could not paint more. */
};

static RnPlay *play_of(RnCanvas *self) {
    return rn_workspace_play(self->workspace);
}

GHashTable *rn_canvas_see_nodes(RnCanvas *self) {
    RnMoment *moment = rn_play_moment(play_of(self));
    return moment && !self->comparison ? rn_moment_nodes(moment, rn_play_watched(play_of(self)), self->document->path)
                                       : g_hash_table_new(g_str_hash, g_str_equal);
}

static double glow_at(unsigned age) {
    return age < GLOW_TICKS ? 1 - (double)age / GLOW_TICKS : 0;
}

/* A bend does nothing, so a wire shows what the node before its bends did. */
static const RnPort *find_source(const RnDiagram *diagram, const RnPort *port) {
    for (unsigned bends = 0; port->box->kind == RN_BOX_DOT && bends < MOST_BENDS; bends++) {
        const RnPortLink *before = rn_diagram_link_of(diagram, &port->box->ports[0]);
        if (!before)
            break;
        port = before->from;
    }
    return port;
}

static char *describe_wait(const RnSeenNode *node) {
    g_autofree char *time =
        node->seconds_left >= 0 ? rn_describe_time_left(node->seconds_left) : g_strdup(_("Waiting"));
    return node->wait_count > 1 ? g_strdup_printf("%s ×%u", time, node->wait_count) : g_steal_pointer(&time);
}

char *rn_canvas_describe_output(GHashTable *seen, const RnPort *port) {
    const RnSeenNode *node = port->is_output ? g_hash_table_lookup(seen, port->box->id) : NULL;
    const RnSeenValue *value = node ? g_hash_table_lookup(node->values, port->id) : NULL;
    return value ? rn_describe_seen_value(value) : NULL;
}

void rn_canvas_describe_play(RnCanvas *self, GHashTable *seen, const RnBox *box, GPtrArray *facts) {
    const RnBreakpoint *breakpoint = rn_traps_find(rn_play_traps(play_of(self)), self->document, box->id);
    const RnSeenNode *node = g_hash_table_lookup(seen, box->id);
    GHashTable *dimmed = rn_play_dimmed(play_of(self), self->document->path);
    if (node && rn_play_is_stopped_at(play_of(self), self->document->path, box->id))
        g_ptr_array_add(facts, g_strdup(_("stopped here")));
    else if (node && node->age == 0 && self->page.kind == RN_PAGE_FLOW)
        g_ptr_array_add(facts, g_strdup(_("ran in this tick")));
    if (node && node->wait_count > 0)
        g_ptr_array_add(facts, describe_wait(node));
    if (breakpoint)
        g_ptr_array_add(facts, g_strdup(breakpoint->is_on ? _("breakpoint") : _("breakpoint that is off")));
    if (dimmed && g_hash_table_contains(dimmed, box->id))
        g_ptr_array_add(facts, g_strdup(_("reached by no playtest")));
}

/* Painting */

static void paint_pulses(RnCanvas *self, RnSignBrush brush, GHashTable *seen, RnRect visible) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    double phase = (double)rn_play_shown_tick(play_of(self)) / TICKS_A_BEAD;
    for (unsigned i = 0, count = 0; i < diagram->links->len && count < MOST_PULSES; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        RnSpline spline = rn_link_spline(link);
        if (!rn_port_is_run(link->from) || !rn_rect_overlaps(rn_rect_grow(rn_spline_bounds(&spline), 8), visible))
            continue;
        const RnPort *source = find_source(diagram, link->from);
        const RnSeenNode *node = g_hash_table_lookup(seen, source->box->id);
        void *age;
        if (node && g_hash_table_lookup_extended(node->exits, source->id, NULL, &age) &&
            glow_at(GPOINTER_TO_UINT(age)) > 0) {
            rn_paint_pulse(brush, link, glow_at(GPOINTER_TO_UINT(age)), phase);
            count++;
        }
    }
}

/* An output that goes many ways shows its value once. */
static void paint_values(RnCanvas *self, RnSignBrush brush, GHashTable *seen, RnRect visible) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        RnSpline spline = rn_link_spline(link);
        if (rn_port_is_run(link->from) || !rn_rect_contains(visible, rn_spline_at(&spline, 0.5)))
            continue;
        const RnPort *source = find_source(diagram, link->from);
        g_autofree char *text =
            g_hash_table_add(shown, (void *)source) ? rn_canvas_describe_output(seen, source) : NULL;
        if (text)
            rn_paint_wire_value(brush, link, text);
    }
}

static void paint_boxes(RnCanvas *self, RnSignBrush brush, GHashTable *seen, RnRect visible) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    GHashTable *dimmed = rn_play_dimmed(play_of(self), self->document->path);
    bool is_readable = self->navigator.lens.zoom >= RN_READABLE_ZOOM;
    /* Trees and machines have their own signs, and the ring of a stop must stand out. */
    bool can_glow = self->page.kind == RN_PAGE_FLOW && rn_play_state(play_of(self)) != RN_PLAY_HALTED;
    for (unsigned i = 0; (dimmed || g_hash_table_size(seen) > 0) && i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (!rn_rect_overlaps(box->rect, visible))
            continue;
        if (dimmed && g_hash_table_contains(dimmed, box->id))
            rn_paint_dimmed(brush, box);
        const RnSeenNode *node = is_readable ? g_hash_table_lookup(seen, box->id) : NULL;
        bool takes_runs = box->port_count > 0 && (rn_port_is_run(box->ports) || box->hue == RN_HUE_RED);
        g_autofree char *wait = node && node->wait_count > 0 ? describe_wait(node) : NULL;
        if (wait)
            rn_paint_wait(brush, box, wait);
        else if (node && can_glow && takes_runs && glow_at(node->age) > 0 && !rn_canvas_is_selected(self, box->id))
            rn_paint_glow(brush, box, glow_at(node->age));
    }
}

/* A part of a brain also stands for the pages that it leads to. */
static RnBox *find_way_to(RnCanvas *self, const char *node) {
    const RnDiagram *diagram = rn_canvas_diagram(self);
    return self->anatomy ? rn_page_find_way_to(diagram, self->anatomy, node) : rn_diagram_find(diagram, node);
}

static void paint_heat(RnCanvas *self, RnSignBrush brush, RnRect visible) {
    g_autoptr(GArray) costs = rn_profile_list(rn_play_profile(play_of(self)));
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    double most = 0;
    for (unsigned i = 0; i < costs->len; i++) {
        const RnCost *cost = &g_array_index(costs, RnCost, i);
        RnBox *box = cost->node && g_str_equal(cost->file, self->document->path) ? find_way_to(self, cost->node) : NULL;
        if (box && !g_hash_table_contains(sums, box))
            g_hash_table_insert(sums, box, g_new0(double, 1));
        double *sum = box ? g_hash_table_lookup(sums, box) : &(double){0};
        *sum += box ? cost->seconds : 0;
        most = fmax(most, *sum);
    }
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    for (unsigned i = 0; most > 0 && i < boxes->len; i++) {
        const double *sum = g_hash_table_lookup(sums, boxes->pdata[i]);
        if (!sum || !rn_rect_overlaps(((RnBox *)boxes->pdata[i])->rect, visible))
            continue;
        g_autofree char *time = self->navigator.lens.zoom >= RN_READABLE_ZOOM ? rn_describe_duration(*sum) : NULL;
        rn_paint_heat(brush, boxes->pdata[i], *sum / most, time);
    }
}

static void paint_stops(RnCanvas *self, RnSignBrush brush) {
    g_autoptr(GPtrArray) stack = rn_play_stack(play_of(self)),
                         traps = rn_traps_breakpoints(rn_play_traps(play_of(self)));
    g_autoptr(GHashTable) ringed = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < stack->len; i++) {
        const RnOrigin *origin = ((RnStackEntry *)stack->pdata[i])->origin;
        RnBox *box = origin && g_str_equal(origin->file, self->document->path) ? find_way_to(self, origin->node) : NULL;
        if (box && g_hash_table_add(ringed, box))
            rn_paint_stop(brush, box, i == 0);
    }
    for (unsigned i = 0; i < traps->len; i++) {
        const RnBreakpoint *each = traps->pdata[i];
        const RnBox *box = each->graph == self->document ? rn_diagram_find(rn_canvas_diagram(self), each->node) : NULL;
        if (box)
            rn_paint_breakpoint(brush, box, each->is_on, *each->condition, self->page.kind != RN_PAGE_FLOW);
    }
}

void rn_canvas_paint_play(RnCanvas *self, cairo_t *cr) {
    if (self->comparison)
        return;
    RnSignBrush brush = {cr, rn_current_theme(), rn_workspace_lettering(self->workspace)};
    RnRect visible = rn_rect_grow(rn_navigator_visible(&self->navigator), 16);
    g_autoptr(GHashTable) seen = rn_canvas_see_nodes(self);
    if (rn_play_profile(play_of(self)))
        paint_heat(self, brush, visible);
    paint_boxes(self, brush, seen, visible);
    if (g_hash_table_size(seen) > 0)
        paint_pulses(self, brush, seen, visible);
    if (g_hash_table_size(seen) > 0 && self->navigator.lens.zoom >= RN_READABLE_ZOOM)
        paint_values(self, brush, seen, visible);
    paint_stops(self, brush);
}

/* Following */

static gboolean is_lively(void *id, void *seen, void *diagram) {
    const RnSeenNode *node = seen;
    bool is_busy = node->age < GLOW_TICKS || node->wait_count > 0;
    GHashTableIter exits;
    void *age;
    for (g_hash_table_iter_init(&exits, node->exits); g_hash_table_iter_next(&exits, NULL, &age);)
        is_busy |= GPOINTER_TO_UINT(age) < GLOW_TICKS;
    return is_busy && rn_diagram_find(diagram, id);
}

/* A graph in which nothing happens takes no time from the game. */
void rn_canvas_follow_play(RnCanvas *self, unsigned news) {
    if (news & (RN_PLAY_NEWS_STATE | RN_PLAY_NEWS_TRAPS))
        rn_canvas_redraw(self);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !self->document->graph)
        return;
    g_autoptr(GHashTable) seen = rn_canvas_see_nodes(self);
    bool was_lively = self->is_lively;
    self->is_lively = g_hash_table_find(seen, is_lively, rn_canvas_diagram(self)) != NULL;
    bool has_changed = was_lively || self->is_lively || rn_play_profile(play_of(self));
    bool is_animated = self->is_lively && self->page.kind == RN_PAGE_FLOW;
    if (was_lively != self->is_lively || is_animated || (has_changed && news & RN_PLAY_NEWS_GLANCE))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Commands */

bool rn_canvas_can_break(RnCanvas *self) {
    return rn_node_takes_breakpoint(rn_workspace_selected_node(self->workspace));
}

void rn_canvas_toggle_breakpoint(RnCanvas *self) {
    RnTraps *traps = rn_play_traps(play_of(self));
    const char *node = rn_workspace_selected_node(self->workspace)->id;
    if (rn_traps_find(traps, self->document, node))
        rn_traps_remove(traps, self->document, node);
    else
        rn_traps_set(traps, (RnBreakpoint){self->document, node, .is_on = true});
}

void rn_canvas_edit_breakpoint(RnCanvas *self) {
    rn_ask_for_condition(self, rn_play_traps(play_of(self)), self->document,
                         rn_workspace_selected_node(self->workspace)->id);
}

bool rn_canvas_can_ask_why(RnCanvas *self) {
    return rn_play_debugger(play_of(self)) &&
           rn_node_kind(rn_workspace_selected_node(self->workspace)) < RN_NODE_FUNCTION;
}

void rn_canvas_ask_why(RnCanvas *self) {
    rn_play_ask_about_silence(play_of(self), self->document->path, rn_workspace_selected_node(self->workspace)->id);
}
