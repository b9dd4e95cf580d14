/* The tools that select, move, resize, cut and pan. */
#include "ui/canvas/canvas-private.h"

#include "graph/layout/layout.h"
#include "ui/workspace/panel.h"

static bool extends_selection(const RnGesture *gesture) {
    return gesture->state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
}

/* Moving. Only the diagram changes until the drop, which is one step. */

typedef struct {
    RnBox *box;
    RnRect start;
} Carried;

static bool is_in_a_frame(const GPtrArray *frames, const RnBox *box) {
    for (unsigned i = 0; i < frames->len; i++)
        if (rn_rect_encloses(((RnBox *)frames->pdata[i])->rect, box->rect))
            return true;
    return false;
}

static void pick_up(RnCanvas *canvas, RnGesture *gesture) {
    if (!rn_canvas_is_selected(canvas, gesture->box->id)) {
        g_autoptr(GHashTable) nodes = rn_canvas_copy_selection(canvas, extends_selection(gesture));
        g_hash_table_add(nodes, g_strdup(gesture->box->id));
        rn_workspace_select_nodes(canvas->workspace, canvas->document, nodes);
    }
    const GPtrArray *boxes = rn_canvas_diagram(canvas)->boxes;
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (unsigned i = 0; i < boxes->len; i++)
        if (((RnBox *)boxes->pdata[i])->kind == RN_BOX_FRAME &&
            rn_canvas_is_selected(canvas, ((RnBox *)boxes->pdata[i])->id))
            g_ptr_array_add(frames, boxes->pdata[i]);
    gesture->array = g_array_new(FALSE, FALSE, sizeof(Carried));
    for (unsigned i = 0; i < boxes->len; i++) {
        Carried carried = {boxes->pdata[i], ((RnBox *)boxes->pdata[i])->rect};
        if (!carried.box->is_fixed &&
            (rn_canvas_is_selected(canvas, carried.box->id) || is_in_a_frame(frames, carried.box)))
            g_array_insert_val(gesture->array, carried.box == gesture->box ? 0 : gesture->array->len, carried);
    }
}

static void move_boxes(RnCanvas *canvas, RnGesture *gesture) {
    if (!gesture->array)
        pick_up(canvas, gesture);
    RnRect held = g_array_index(gesture->array, Carried, 0).start;
    RnVec2 to = {held.x + gesture->at.x - gesture->press.x, held.y + gesture->at.y - gesture->press.y};
    to = gesture->state & GDK_ALT_MASK ? (RnVec2){round(to.x), round(to.y)} : (RnVec2){rn_snap(to.x), rn_snap(to.y)};
    for (unsigned i = 0; i < gesture->array->len; i++) {
        const Carried *carried = &g_array_index(gesture->array, Carried, i);
        carried->box->rect.x = carried->start.x + to.x - held.x;
        carried->box->rect.y = carried->start.y + to.y - held.y;
    }
    gesture->link =
        gesture->array->len == 1 ? rn_canvas_find_splice(canvas, gesture->box, &gesture->port, &gesture->target) : NULL;
}

static void drop_boxes(RnCanvas *canvas, RnGesture *gesture) {
    RnEdit edit =
        gesture->link ? rn_canvas_begin_placing(canvas, _("Insert Node")) : rn_canvas_begin(canvas, _("Move Nodes"));
    rn_canvas_commit_positions(canvas, edit);
    g_autoptr(GHashTable) inserted = gesture->link ? rn_id_set_of(gesture->box->id) : NULL;
    if (gesture->link) {
        RnWire wire = rn_wire_between(gesture->link->from, gesture->link->to);
        rn_edit_splice(edit, &wire, gesture->box->id, gesture->port->id, gesture->target->id);
    }
    rn_canvas_end(canvas, NULL);
    if (inserted) {
        rn_layout_push_followers(rn_canvas_diagram(canvas), inserted);
        rn_canvas_finish_placing(canvas);
    }
}

static void put_back(RnCanvas *canvas, RnGesture *gesture) {
    for (unsigned i = 0; gesture->array && i < gesture->array->len; i++)
        g_array_index(gesture->array, Carried, i).box->rect = g_array_index(gesture->array, Carried, i).start;
}

void rn_canvas_click_box(RnCanvas *canvas, RnGesture *gesture) {
    g_autoptr(GHashTable) nodes = rn_canvas_copy_selection(canvas, extends_selection(gesture));
    if (!g_hash_table_remove(nodes, gesture->box->id))
        g_hash_table_add(nodes, g_strdup(gesture->box->id));
    rn_workspace_select_nodes(canvas->workspace, canvas->document, nodes);
}

static void paint_splice(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    if (!gesture->link)
        return;
    const RnSpline splines[] = {
        rn_spline_between(rn_port_position(gesture->link->from), rn_port_position(gesture->port)),
        rn_spline_between(rn_port_position(gesture->target), rn_port_position(gesture->link->to))};
    for (size_t i = 0; i < G_N_ELEMENTS(splines); i++)
        rn_paint_wire(cr, &splines[i], gesture->port, rn_current_theme()->accent, 1.5);
}

const RnTool rn_move_tool = {move_boxes, drop_boxes, rn_canvas_click_box, put_back, paint_splice, .scrolls = true};

const RnTool rn_click_tool = {.drop = rn_canvas_click_box, rn_canvas_click_box};

static void resize_frame(RnCanvas *canvas, RnGesture *gesture) {
    RnRect *rect = &gesture->box->rect;
    if (!gesture->array)
        gesture->array =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Carried)), &(Carried){gesture->box, *rect}, 1);
    rect->width = MAX(rn_snap(gesture->at.x - rect->x), 96);
    rect->height = MAX(rn_snap(gesture->at.y - rect->y), 64);
}

const RnTool rn_resize_tool = {resize_frame, drop_boxes, rn_canvas_click_box, put_back, .scrolls = true};

/* Selecting with a box */

static void select_within(RnCanvas *canvas, RnGesture *gesture) {
    RnRect band = rn_rect_between(gesture->press, gesture->at);
    g_autoptr(GHashTable) nodes = rn_canvas_copy_selection(canvas, extends_selection(gesture));
    const GPtrArray *boxes = rn_canvas_diagram(canvas)->boxes;
    for (unsigned i = 0; gesture->has_moved && i < boxes->len; i++) {
        const RnBox *box = boxes->pdata[i];
        if (rn_box_is_backdrop(box) ? rn_rect_encloses(band, box->rect) : rn_rect_overlaps(band, box->rect))
            g_hash_table_add(nodes, g_strdup(box->id));
    }
    rn_workspace_select_nodes(canvas->workspace, canvas->document, nodes);
}

static void paint_band(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    double zoom = canvas->navigator.lens.zoom;
    rn_rect_trace(cr, rn_rect_between(gesture->press, gesture->at), 4 / zoom);
    rn_set_source(cr, rn_color_fade(rn_current_theme()->accent, 0.15));
    cairo_fill_preserve(cr);
    rn_set_source(cr, rn_current_theme()->accent);
    cairo_set_line_width(cr, 1 / zoom);
    cairo_stroke(cr);
}

const RnTool rn_select_tool = {.drop = select_within, select_within, .paint = paint_band, .scrolls = true};

/* Cutting wires along a line */

static bool is_cut(const RnGesture *gesture, const RnPortLink *link, RnSpline *spline) {
    *spline = rn_link_spline(link);
    return rn_rect_overlaps(rn_rect_grow(rn_spline_bounds(spline), 1),
                            rn_rect_grow(rn_rect_between(gesture->press, gesture->at), 1)) &&
           rn_spline_crosses(spline, gesture->press, gesture->at);
}

static void cut_wires(RnCanvas *canvas, RnGesture *gesture) {
    const GArray *links = rn_canvas_diagram(canvas)->links;
    RnEdit edit = rn_canvas_begin(canvas, _("Cut Wires"));
    for (unsigned i = 0; i < links->len; i++) {
        const RnPortLink *link = &g_array_index(links, RnPortLink, i);
        RnSpline spline;
        RnWire wire = rn_wire_between(link->from, link->to);
        if (is_cut(gesture, link, &spline))
            rn_edit_disconnect(edit, &wire);
    }
    rn_canvas_end(canvas, NULL);
}

static void paint_cut(RnCanvas *canvas, RnGesture *gesture, cairo_t *cr) {
    const GArray *links = rn_canvas_diagram(canvas)->links;
    for (unsigned i = 0; i < links->len; i++) {
        RnSpline spline;
        if (is_cut(gesture, &g_array_index(links, RnPortLink, i), &spline))
            rn_paint_wire(cr, &spline, g_array_index(links, RnPortLink, i).from, rn_current_theme()->error, 1);
    }
    cairo_move_to(cr, gesture->press.x, gesture->press.y);
    cairo_line_to(cr, gesture->at.x, gesture->at.y);
    cairo_set_dash(cr, (const double[]){6 / canvas->navigator.lens.zoom}, 1, 0);
    cairo_set_line_width(cr, 2 / canvas->navigator.lens.zoom);
    rn_set_source(cr, rn_current_theme()->error);
    cairo_stroke(cr);
}

const RnTool rn_cut_tool = {.drop = cut_wires, .paint = paint_cut};

/* The right button pans, or with a click opens a menu or the palette. */

static void pan(RnCanvas *canvas, RnGesture *gesture) {
    double zoom = canvas->navigator.lens.zoom;
    rn_navigator_pan(&canvas->navigator,
                     (RnVec2){(gesture->press.x - gesture->at.x) * zoom, (gesture->press.y - gesture->at.y) * zoom});
}

void rn_canvas_show_menu(RnCanvas *self, RnVec2 at) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("canvas/node-menu"));
    GtkWidget *menu = gtk_popover_menu_new_from_model(
        G_MENU_MODEL(gtk_builder_get_object(builder, rn_canvas_page(self).kind == RN_PAGE_FLOW ? "flow" : "parts")));
    g_object_set(menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    RnVec2 point = rn_lens_to_screen(self->navigator.lens, at);
    rn_canvas_adopt_popover(self, menu);
    rn_popover_show(menu, gtk_widget_get_parent(GTK_WIDGET(self)), &(RnRect){point.x, point.y, 1, 1});
}

static void open_menu(RnCanvas *canvas, RnGesture *gesture) {
    const RnBox *box = rn_diagram_box_at(rn_canvas_diagram(canvas), gesture->press);
    if (canvas->comparison)
        return;
    if (box && !rn_canvas_is_selected(canvas, box->id))
        rn_workspace_select_node(canvas->workspace, canvas->document, box->id);
    if (box)
        rn_canvas_show_menu(canvas, gesture->press);
    else
        rn_canvas_show_palette(canvas, gesture->press, NULL, NULL);
}

const RnTool rn_pan_tool = {pan, .click = open_menu, .is_lasting = true};
