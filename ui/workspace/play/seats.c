#include "ui/workspace/play/seats.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/panel.h"

typedef struct {
    GtkWidget *box, *title;
    RnViewport *viewport;
} Seat;

struct _RnSeats {
    GtkWidget parent;
    GArray *seats;
    unsigned chosen;
    RnVec2 stage_size;
};

static void rn_seats_buildable_init(GtkBuildableIface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(RnSeats, rn_seats, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_BUILDABLE, rn_seats_buildable_init))

static Seat *seat_at(RnSeats *self, unsigned seat) {
    return &g_array_index(self->seats, Seat, seat);
}

RnViewport *rn_seats_get(RnSeats *self, unsigned seat) {
    return seat_at(self, seat)->viewport;
}

static void choose(RnSeats *self, unsigned seat) {
    self->chosen = seat;
    for (unsigned i = 0; i < self->seats->len; i++)
        rn_viewport_set_aside(rn_seats_get(self, i), i != seat);
}

static void on_focus_entered(RnSeats *self, GtkEventController *focus) {
    for (unsigned i = 0; i < self->seats->len; i++)
        if (seat_at(self, i)->box == gtk_event_controller_get_widget(focus))
            choose(self, i);
}

void rn_seats_focus(RnSeats *self) {
    gtk_widget_grab_focus(GTK_WIDGET(rn_seats_get(self, self->chosen)));
}

/* `view` is a viewport, or an overlay of one. */
static void add_seat(RnSeats *self, GtkWidget *view) {
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RN_TEMPLATE("workspace/play/seats"));
    Seat seat = {GTK_WIDGET(gtk_builder_get_object(builder, "seat")),
                 GTK_WIDGET(gtk_builder_get_object(builder, "title")),
                 RN_VIEWPORT(GTK_IS_OVERLAY(view) ? gtk_overlay_get_child(GTK_OVERLAY(view)) : view)};
    gtk_widget_set_vexpand(view, TRUE);
    gtk_box_append(GTK_BOX(seat.box), view);
    gtk_widget_set_parent(seat.box, GTK_WIDGET(self));
    g_array_append_val(self->seats, seat);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_focus_entered), self);
    gtk_widget_add_controller(seat.box, focus);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(gtk_widget_grab_focus), seat.viewport);
    gtk_widget_add_controller(seat.title, GTK_EVENT_CONTROLLER(click));
}

static void keep_seats(RnSeats *self, unsigned count) {
    while (self->seats->len > count) {
        GtkWidget *box = seat_at(self, self->seats->len - 1)->box;
        g_array_set_size(self->seats, self->seats->len - 1);
        gtk_widget_unparent(box);
    }
}

void rn_seats_reset(RnSeats *self, unsigned count, RnVec2 stage_size) {
    self->stage_size = stage_size;
    keep_seats(self, 1);
    while (self->seats->len < count) {
        GtkWidget *viewport = g_object_new(RN_TYPE_VIEWPORT, NULL);
        g_autofree char *name = g_strdup_printf(_("Game of Player %u"), self->seats->len + 1);
        gtk_accessible_update_property(GTK_ACCESSIBLE(viewport), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
        add_seat(self, viewport);
    }
    for (unsigned i = 0; i < count; i++)
        gtk_widget_set_visible(seat_at(self, i)->title, count > 1);
    rn_widget_set_class(self, "several-seats", count > 1);
    choose(self, 0);
}

void rn_seats_set_title(RnSeats *self, unsigned seat, const char *title) {
    GtkLabel *label = GTK_LABEL(seat_at(self, seat)->title);
    if (!g_str_equal(gtk_label_get_text(label), title))
        gtk_label_set_text(label, title);
}

/* The widget */

static int count_rows(RnSeats *self, int columns) {
    return ((int)self->seats->len + columns - 1) / columns;
}

/* As many as show the stage largest. */
static int count_columns(RnSeats *self, double width, double height) {
    int best = 1;
    double best_scale = 0;
    for (int columns = 1; self->seats->len > 1 && columns <= (int)self->seats->len; columns++) {
        double scale =
            MIN(width / columns / self->stage_size.x, height / count_rows(self, columns) / self->stage_size.y);
        best = scale > best_scale ? columns : best;
        best_scale = MAX(best_scale, scale);
    }
    return best;
}

static int least_size(GtkWidget *widget, GtkOrientation orientation, int for_size) {
    int least;
    gtk_widget_measure(widget, orientation, for_size, &least, NULL, NULL, NULL);
    return least;
}

static void rn_seats_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    RnSeats *self = RN_SEATS(widget);
    int columns = count_columns(self, width, height), rows = count_rows(self, columns);
    for (int i = 0; i < (int)self->seats->len; i++) {
        GtkWidget *box = seat_at(self, i)->box;
        GtkAllocation cell = {i % columns * width / columns, i / columns * height / rows};
        cell.width = MAX(width / columns, least_size(box, GTK_ORIENTATION_HORIZONTAL, -1));
        cell.height = MAX(height / rows, least_size(box, GTK_ORIENTATION_VERTICAL, cell.width));
        gtk_widget_size_allocate(box, &cell, -1);
    }
}

static void add_child(GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type) {
    add_seat(RN_SEATS(buildable), GTK_WIDGET(child));
}

static void rn_seats_buildable_init(GtkBuildableIface *interface) {
    interface->add_child = add_child;
}

static void rn_seats_dispose(GObject *object) {
    keep_seats(RN_SEATS(object), 0);
    G_OBJECT_CLASS(rn_seats_parent_class)->dispose(object);
}

static void rn_seats_finalize(GObject *object) {
    g_array_unref(RN_SEATS(object)->seats);
    G_OBJECT_CLASS(rn_seats_parent_class)->finalize(object);
}

static void rn_seats_class_init(RnSeatsClass *class) {
    G_OBJECT_CLASS(class)->dispose = rn_seats_dispose;
    G_OBJECT_CLASS(class)->finalize = rn_seats_finalize;
    GTK_WIDGET_CLASS(class)->size_allocate = rn_seats_size_allocate;
}

static void rn_seats_init(RnSeats *self) {
    self->seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
