/* Screen readers know only widgets, so each node and pin in view has an invisible one that stands where it is drawn. */
#include "ui/canvas/canvas-private.h"

#define RECT_KEY "rn-rect"

enum {
    MAX_PROXIES = 400,
    PORT_SIDE = 14,
};

static char *key_of(const RnBox *box, const RnPort *port) {
    return g_strjoin("\n", box->id, port ? port->id : NULL, port && port->is_output ? "out" : NULL, NULL);
}

/* Takes the proxy from `old`, if it is there, and puts it among the canvas's. */
static GtkWidget *place_proxy(RnCanvas *self, GHashTable *old, char *key, GtkAccessibleRole role, RnRect rect) {
    char *old_key = NULL;
    GtkWidget *proxy = NULL;
    if (g_hash_table_steal_extended(old, key, (void **)&old_key, (void **)&proxy)) {
        g_free(old_key);
    } else {
        proxy = g_object_new(ADW_TYPE_BIN, "accessible-role", role, "can-target", FALSE, "focusable", TRUE, NULL);
        gtk_widget_set_parent(proxy, GTK_WIDGET(self));
    }
    RnRect area = rn_lens_rect_to_screen(self->navigator.lens, rect);
    g_object_set_data_full(G_OBJECT(proxy), RECT_KEY, g_memdup2(&area, sizeof area), g_free);
    g_hash_table_insert(self->proxies, key, proxy);
    return proxy;
}

static void describe(GtkWidget *proxy, const char *label, const char *description) {
    g_autofree char *valid = g_utf8_make_valid(description, -1);
    gtk_accessible_update_property(GTK_ACCESSIBLE(proxy), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, valid, -1);
}

static void add_port(RnCanvas *self, GHashTable *old, GHashTable *seen, const RnPort *port) {
    RnVec2 at = rn_port_position(port);
    GtkWidget *proxy = place_proxy(self, old, key_of(port->box, port), GTK_ACCESSIBLE_ROLE_BUTTON,
                                   rn_rect_grow((RnRect){at.x, at.y}, PORT_SIDE / 2.0));
    const char *name = rn_port_name(port);
    bool is_pin = self->page.kind == RN_PAGE_FLOW;
    g_autofree char *label = g_strdup_printf(!is_pin           ? _("%s, %s")
                                             : port->is_output ? _("%s, %s output")
                                                               : _("%s, %s input"),
                                             port->box->title, name);
    const RnPortLink *link = rn_diagram_link_of(rn_canvas_diagram(self), port);
    g_autofree char *wired =
        link ? g_strdup_printf(_("Wired to %s"), (port->is_output ? link->to : link->from)->box->title) : NULL;
    const char *state = wired                             ? wired
                        : port->chip.kind != RN_CHIP_NONE ? port->chip.text
                        : is_pin                          ? _("Not wired")
                                                          : "";
    g_autofree char *value = rn_canvas_describe_output(seen, port);
    g_autofree char *with_value = value ? g_strdup_printf(_("%s, last gave %s"), state, value) : NULL;
    describe(proxy, label, value ? with_value : state);
    if (port->chip.kind == RN_CHIP_NONE)
        return;
    g_autofree char *key = key_of(port->box, port),
                    *value_label = g_strdup_printf(_("%s, %s value"), port->box->title, name);
    describe(
        place_proxy(self, old, g_strconcat(key, "\nvalue", NULL), GTK_ACCESSIBLE_ROLE_BUTTON, rn_port_chip_rect(port)),
        value_label, port->chip.text);
}

/* The description also says what the eye gets from the lines and badges of a tree or machine. */
static void add_box(RnCanvas *self, GHashTable *old, GHashTable *seen, const RnBox *box) {
    GtkWidget *proxy = place_proxy(self, old, key_of(box, NULL), GTK_ACCESSIBLE_ROLE_LIST_ITEM, box->rect);
    const RnArrow *arrow = box->kind == RN_BOX_LABEL ? rn_diagram_arrow_of(rn_canvas_diagram(self), box) : NULL;
    g_autofree char *way =
        arrow ? g_strdup_printf(_("%s to %s"), arrow->from->title, arrow->to ? arrow->to->title : _("nowhere")) : NULL;
    g_autofree char *rank = box->rank > 0 ? g_strdup_printf(_("priority %u"), box->rank) : NULL;
    g_autofree char *place = box->parent ? g_strdup_printf(_("in %s"), box->parent->title) : NULL;
    const char *const facts[] = {box->status_note,
                                 arrow ? box->title : box->subtitle,
                                 box->is_initial ? _("initial") : NULL,
                                 rank,
                                 place,
                                 box->note,
                                 box->comment,
                                 box->footnote};
    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (facts[i] && *facts[i])
            g_ptr_array_add(all, g_strdup(facts[i]));
    rn_canvas_describe_play(self, seen, box, all);
    g_autofree char *description = all->len > 0 ? g_strjoinv(", ", (char **)all->pdata) : g_strdup("");
    describe(proxy, way ? way : box->title, description);
    for (unsigned i = 0; self->navigator.lens.zoom >= RN_READABLE_ZOOM && i < MIN(box->port_count, MAX_PROXIES); i++)
        add_port(self, old, seen, &box->ports[i]);
}

static gboolean has_focus(void *key, void *proxy, void *unused) {
    return gtk_widget_is_focus(proxy);
}

void rn_canvas_update_proxies(RnCanvas *self) {
    g_autoptr(GHashTable) old = self->proxies;
    self->proxies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gtk_widget_unparent);
    const GPtrArray *boxes = rn_canvas_diagram(self)->boxes;
    RnRect visible = rn_navigator_visible(&self->navigator);
    const RnBox *selected = rn_canvas_selected_box(self);
    g_autoptr(GHashTable) seen = rn_canvas_see_nodes(self);
    if (selected)
        add_box(self, old, seen, selected);
    for (unsigned i = 0; i < boxes->len && g_hash_table_size(self->proxies) < MAX_PROXIES; i++)
        if (boxes->pdata[i] != selected && rn_rect_overlaps(((RnBox *)boxes->pdata[i])->rect, visible))
            add_box(self, old, seen, boxes->pdata[i]);
    if (g_hash_table_find(old, has_focus, NULL))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

void rn_canvas_allocate_proxies(RnCanvas *self) {
    for (GtkWidget *proxy = gtk_widget_get_first_child(GTK_WIDGET(self)); proxy;
         proxy = gtk_widget_get_next_sibling(proxy)) {
        const RnRect *rect = g_object_get_data(G_OBJECT(proxy), RECT_KEY);
        GtkAllocation area = {(int)CLAMP(rect->x, -G_MAXINT16, G_MAXINT16),
                              (int)CLAMP(rect->y, -G_MAXINT16, G_MAXINT16), (int)MIN(rect->width, G_MAXINT16),
                              (int)MIN(rect->height, G_MAXINT16)};
        gtk_widget_measure(proxy, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(proxy, &area, -1);
    }
}

void rn_canvas_focus_proxy(RnCanvas *self) {
    const RnBox *box = rn_canvas_selected_box(self);
    g_autofree char *key = box ? key_of(box, rn_canvas_cursor_port(self)) : NULL;
    if (key && !g_hash_table_contains(self->proxies, key))
        rn_canvas_update_proxies(self);
    GtkWidget *proxy = key ? g_hash_table_lookup(self->proxies, key) : NULL;
    gtk_widget_grab_focus(proxy ? proxy : GTK_WIDGET(self));
}
