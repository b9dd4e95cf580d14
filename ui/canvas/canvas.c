#include "ui/canvas/canvas-private.h"

#include "graph/draw/box.h"
#include "ui/view/paint.h"

enum {
    FIT_MARGIN = 28,
    CRUMBS_HEIGHT = 20,
    PROXY_DELAY_MS = 150,
};

/* A graph opens no smaller than this, even if it then does not all fit. */
#define OPENING_ZOOM 0.85
#define BRAIN_OPENING_ZOOM 0.65

G_DEFINE_FINAL_TYPE(RnCanvas, rn_canvas, GTK_TYPE_WIDGET)

GHashTable *rn_canvas_selected(RnCanvas *self) {
    const RnSelection *selection = rn_workspace_selection(self->workspace);
    return selection->graph == self->document ? selection->nodes : NULL;
}

bool rn_canvas_is_selected(RnCanvas *self, const char *node) {
    return rn_canvas_selected(self) && g_hash_table_contains(rn_canvas_selected(self), node);
}

static gboolean is_elsewhere(void *id, void *unused, void *diagram) {
    return !rn_diagram_find(diagram, id);
}

GHashTable *rn_canvas_copy_selection(RnCanvas *self, bool is_kept) {
    GHashTable *nodes = rn_id_set_copy(is_kept ? rn_canvas_selected(self) : NULL);
    g_hash_table_foreach_remove(nodes, is_elsewhere, rn_canvas_diagram(self));
    return nodes;
}

GHashTable *rn_canvas_copy_movable(RnCanvas *self) {
    GHashTable *nodes = rn_canvas_copy_selection(self, true);
    if (self->page.node)
        g_hash_table_remove(nodes, self->page.node);
    return nodes;
}

RnBox *rn_canvas_selected_box(RnCanvas *self) {
    const RnNode *node = rn_canvas_selected(self) ? rn_workspace_selected_node(self->workspace) : NULL;
    return node ? rn_diagram_find(rn_canvas_diagram(self), node->id) : NULL;
}

RnVec2 rn_canvas_insertion_point(RnCanvas *self) {
    const RnNavigator *navigator = &self->navigator;
    return navigator->has_pointer ? rn_lens_to_diagram(navigator->lens, navigator->pointer)
                                  : rn_rect_center(rn_navigator_visible(navigator));
}

static void on_popover_closed(RnCanvas *self) {
    self->has_popover = false;
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

void rn_canvas_adopt_popover(RnCanvas *self, void *popover) {
    self->has_popover = true;
    g_signal_connect_object(popover, "closed", G_CALLBACK(on_popover_closed), self, G_CONNECT_SWAPPED);
}

void rn_canvas_pick(RnCanvas *self, RnVec2 at, const char *prompt, GPtrArray *rows, RnPickHandler pick, void *context,
                    GDestroyNotify free_context) {
    RnVec2 point = rn_lens_to_screen(self->navigator.lens, at);
    RnPicker *picker = rn_picker_show(gtk_widget_get_parent(GTK_WIDGET(self)), &(RnRect){point.x, point.y, 1, 1},
                                      prompt, rows, pick, context);
    g_object_set_data_full(G_OBJECT(picker), "rn-context", context, free_context);
    rn_canvas_adopt_popover(self, picker);
}

/* What shows */

/* A brain's pages leave room above for the way back. */
static RnRect bounds_to_show(RnCanvas *self, GHashTable *only) {
    RnRect bounds = rn_rect_grow(rn_diagram_bounds(rn_canvas_diagram(self), only), FIT_MARGIN);
    double headroom = !self->anatomy ? 0 : self->page.kind == RN_PAGE_MACHINE ? 3 * CRUMBS_HEIGHT : CRUMBS_HEIGHT;
    return (RnRect){bounds.x, bounds.y - headroom, bounds.width, bounds.height + headroom};
}

void rn_canvas_fit(RnCanvas *self, GHashTable *only) {
    RnRect bounds = bounds_to_show(self, only);
    self->navigator.was_moved = true;
    rn_navigator_set(&self->navigator, rn_navigator_lens_fitting(bounds, rn_widget_size(self), 1));
}

/* Of a brain in play, the innermost part that is at work; or NULL. */
static const RnBox *find_busiest(RnCanvas *self) {
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    const RnBox *found = NULL;
    for (unsigned i = 0; i < boxes->len; i++)
        if (((RnBox *)boxes->pdata[i])->status == RN_STATUS_RUNNING && (!found || rn_box_holds(found, boxes->pdata[i])))
            found = boxes->pdata[i];
    return found;
}

/* Flow starts at its top left, and a tree at its top. Until the designer moves it, the view follows a brain's work. */
static void show_start(RnCanvas *self, RnVec2 size) {
    RnRect bounds = bounds_to_show(self, NULL);
    bool is_flow = self->page.kind == RN_PAGE_FLOW;
    double zoom = MAX(rn_lens_fitting(bounds, size, 1).zoom, is_flow ? OPENING_ZOOM : BRAIN_OPENING_ZOOM);
    double spare = size.x / zoom - bounds.width;
    double left = !is_flow && spare >= 0 ? bounds.x - spare / 2 : bounds.x;
    if (self->page.kind == RN_PAGE_TREE && spare < 0)
        left = CLAMP(-size.x / zoom / 2, bounds.x, bounds.x - spare);
    self->navigator.lens = (RnLens){{round(left), bounds.y}, zoom};
    self->needs_start = false;
    const RnBox *busiest = find_busiest(self);
    RnVec2 origin = self->navigator.lens.origin, half = {size.x / zoom / 2, size.y / zoom / 2};
    if (busiest && (busiest->rect.y < origin.y || busiest->rect.y + busiest->rect.height > origin.y + 2 * half.y))
        self->navigator.lens.origin.y = round(rn_rect_center(busiest->rect).y - half.y);
    if (busiest && (busiest->rect.x < origin.x || busiest->rect.x + busiest->rect.width > origin.x + 2 * half.x))
        self->navigator.lens.origin.x = round(rn_rect_center(busiest->rect).x - half.x);
}

void rn_canvas_reveal(RnCanvas *self) {
    self->wants_reveal = true;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Drawing */

static gboolean sharpen(void *data) {
    RnCanvas *self = data;
    self->sharpen_source = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return G_SOURCE_REMOVE;
}

static gboolean update_proxies(void *data) {
    RnCanvas *self = data;
    self->proxy_source = 0;
    rn_canvas_update_proxies(self);
    return G_SOURCE_REMOVE;
}

/* Widgets are too dear to keep up with a pan, so they wait until it rests. */
static void schedule_proxies(RnCanvas *self) {
    RnLens now = self->navigator.lens, then = self->proxy_lens;
    bool has_moved = now.zoom != then.zoom || now.origin.x != then.origin.x || now.origin.y != then.origin.y;
    if (!self->proxies_are_stale && !has_moved)
        return;
    self->proxies_are_stale = false;
    self->proxy_lens = now;
    if (has_moved)
        g_clear_handle_id(&self->proxy_source, g_source_remove);
    if (!self->proxy_source)
        self->proxy_source = g_timeout_add(PROXY_DELAY_MS, update_proxies, self);
}

static void paint_cursor(RnCanvas *self, cairo_t *cr) {
    const RnPort *port = rn_canvas_cursor_port(self);
    if (!port)
        return;
    RnVec2 at = rn_port_position(port);
    cairo_arc(cr, at.x, at.y, 11, 0, 2 * G_PI);
    rn_set_source(cr, rn_current_theme()->accent);
    cairo_set_line_width(cr, 2.5);
    cairo_stroke(cr);
}

static void paint_advice(RnCanvas *self, cairo_t *cr, const char *text, double middle) {
    RnLettering *lettering = rn_workspace_lettering(self->workspace);
    RnVec2 size = rn_lettering_measure(lettering, RN_FONT_NOTE, text);
    rn_paint_note(cr, text, (RnVec2){round((rn_widget_size(self).x - size.x) / 2) - 8, round(middle - size.y / 2)},
                  rn_current_theme()->accent, rn_current_theme(), lettering);
}

void rn_canvas_paint_target(cairo_t *cr, const RnBox *box) {
    rn_rect_trace(cr, rn_rect_grow(box->rect, 2), RN_BOX_RADIUS + 2);
    rn_set_source(cr, rn_color_fade(rn_current_theme()->accent, 0.15));
    cairo_fill_preserve(cr);
    rn_set_source(cr, rn_current_theme()->accent);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

/* A tree or machine is shown whole while that leaves it readable. */
static RnRect choose_what_to_show(RnCanvas *self, RnRect selected) {
    RnRect all = rn_diagram_bounds(rn_canvas_diagram(self), NULL);
    bool is_small = rn_lens_fitting(rn_rect_grow(all, FIT_MARGIN), rn_widget_size(self), 1).zoom >= BRAIN_OPENING_ZOOM;
    return self->page.kind != RN_PAGE_FLOW && is_small ? all : selected;
}

/* How to begin, on a page that has nothing yet; or NULL. */
static const char *find_advice(RnCanvas *self) {
    unsigned count = rn_canvas_diagram(self)->boxes->len;
    if (self->page.kind == RN_PAGE_TREE)
        return count == 1 ? _("Press the plus, or Space, to add a Selector, Sequence or action.") : NULL;
    if (self->page.kind == RN_PAGE_MACHINE)
        return count <= 2 ? _("Double-click to add a state. Drag from a state’s arrow to add a transition.") : NULL;
    if (self->page.node)
        return count == 1 ? _("Drag from a pin to add a node. Escape goes back.") : NULL;
    return count == 0 ? _("Right-click or press Space to add a node. A rule starts with an event, such as On Start.")
                      : NULL;
}

static void rn_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    RnCanvas *self = RN_CANVAS(widget);
    const RnDiagram *diagram = rn_canvas_diagram(self);
    if (self->needs_start)
        show_start(self, rn_widget_size(self));
    RnRect selected = self->wants_reveal && rn_canvas_selected(self)
                          ? rn_diagram_bounds(diagram, rn_canvas_selected(self))
                          : (RnRect){0};
    if (selected.width > 0)
        self->navigator.lens = rn_navigator_lens_showing(&self->navigator, choose_what_to_show(self, selected));
    /* A brain that was merely opened goes on following its work in play. */
    self->navigator.was_moved |= self->wants_reveal && (selected.width > 0 || self->page.kind == RN_PAGE_FLOW);
    self->wants_reveal = false;

    cairo_surface_t *image = rn_widget_image_new(widget);
    if (!rn_painter_paint(self->painter, image, diagram, rn_current_theme(), self->navigator.lens,
                          rn_canvas_selected(self)) &&
        !self->sharpen_source)
        self->sharpen_source = g_idle_add(sharpen, self);
    cairo_t *cr = cairo_create(image);
    cairo_save(cr);
    rn_lens_apply(self->navigator.lens, cr);
    rn_canvas_paint_play(self, cr);
    paint_cursor(self, cr);
    if (self->gesture.tool && self->gesture.tool->paint && self->gesture.has_moved)
        self->gesture.tool->paint(self, &self->gesture, cr);
    cairo_restore(cr);
    rn_canvas_paint_minimap(self, cr);
    if (self->comparison)
        paint_advice(self, cr, _("Compared with the saved graph. Press Escape to go back."),
                     rn_widget_size(self).y - 32);
    else if (find_advice(self))
        paint_advice(self, cr, find_advice(self),
                     diagram->boxes->len > 0 ? rn_widget_size(self).y - 40 : rn_widget_size(self).y / 2);
    cairo_destroy(cr);
    rn_widget_image_show(widget, snapshot, image);
    schedule_proxies(self);
}

/* The widget */

void rn_canvas_redraw(RnCanvas *self) {
    self->proxies_are_stale = true;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void rn_canvas_open(RnCanvas *self, RnWorkspace *workspace, RnDocument *graph) {
    self->workspace = g_object_ref(workspace);
    self->document = graph;
    self->painter = rn_painter_new(rn_workspace_lettering(workspace));
    g_autofree char *stem = rn_file_stem(graph->path);
    g_autofree char *label = g_strdup_printf(_("Graph %s"), stem);
    rn_widget_set_label(self, label);
    g_signal_connect_object(workspace, "changed", G_CALLBACK(rn_canvas_forget_diagram), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "settled", G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(rn_workspace_play(workspace), "changed", G_CALLBACK(rn_canvas_follow_play), self,
                            G_CONNECT_SWAPPED);
}

/* Play takes room from a brain's canvas, just when all of the brain is wanted. */
static void keep_all_in_view(RnCanvas *self, RnVec2 size) {
    RnLens lens = self->navigator.lens;
    RnRect bounds = rn_diagram_bounds(rn_canvas_diagram(self), NULL);
    if (rn_rect_encloses(rn_rect_between(lens.origin, rn_lens_to_diagram(lens, self->proxy_size)), bounds) &&
        !rn_rect_encloses(rn_rect_between(lens.origin, rn_lens_to_diagram(lens, size)), bounds))
        self->navigator.lens = rn_navigator_lens_fitting(bounds_to_show(self, NULL), size, lens.zoom);
    else if (self->page.kind != RN_PAGE_FLOW)
        self->navigator.lens.origin.x += (self->proxy_size.x - size.x) / 2 / lens.zoom;
}

static void rn_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    RnCanvas *self = RN_CANVAS(widget);
    if (!self->navigator.was_moved && width > 0 && height > 0)
        show_start(self, (RnVec2){width, height});
    RnVec2 size = {width, height};
    if (self->navigator.was_moved && self->anatomy && width > 0 && height > 0)
        keep_all_in_view(self, size);
    self->proxies_are_stale |= size.x != self->proxy_size.x || size.y != self->proxy_size.y;
    self->proxy_size = size;
    rn_canvas_allocate_proxies(self);
}

/* Tab passes the canvas as one stop, however many proxies it has. */
static gboolean rn_canvas_focus(GtkWidget *widget, GtkDirectionType direction) {
    return !gtk_widget_is_focus(widget) && !gtk_widget_get_focus_child(widget) && gtk_widget_grab_focus(widget);
}

static void rn_canvas_dispose(GObject *object) {
    RnCanvas *self = RN_CANVAS(object);
    rn_canvas_cancel_gesture(self, false);
    g_clear_handle_id(&self->proxy_source, g_source_remove);
    g_clear_handle_id(&self->sharpen_source, g_source_remove);
    g_hash_table_remove_all(self->proxies);
    G_OBJECT_CLASS(rn_canvas_parent_class)->dispose(object);
}

static void rn_canvas_finalize(GObject *object) {
    RnCanvas *self = RN_CANVAS(object);
    rn_canvas_set_cursor(self, NULL);
    g_hash_table_unref(self->proxies);
    g_clear_pointer(&self->comparison, rn_diagram_free);
    g_clear_pointer(&self->diagram, rn_diagram_free);
    g_clear_pointer(&self->anatomy, rn_anatomy_free);
    g_hash_table_unref(self->lenses);
    g_free((char *)self->page.node);
    g_clear_pointer(&self->painter, rn_painter_free);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(rn_canvas_parent_class)->finalize(object);
}

static void rn_canvas_class_init(RnCanvasClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = rn_canvas_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_canvas_finalize;
    widget_class->snapshot = rn_canvas_snapshot;
    widget_class->size_allocate = rn_canvas_size_allocate;
    widget_class->focus = rn_canvas_focus;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    g_signal_new("diagram-made", RN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
}

static void rn_canvas_init(RnCanvas *self) {
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    self->proxies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gtk_widget_unparent);
    self->lenses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    rn_navigator_init(&self->navigator, GTK_WIDGET(self));
    rn_widget_follow_theme(self);
    rn_canvas_listen_to_pointer(self);
    rn_canvas_listen_to_keys(self);
    rn_canvas_add_shortcuts(self);
    rn_canvas_accept_drops(self);
}
