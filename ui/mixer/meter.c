/* The level of each side of a bus, on a scale of decibels. */
#include "ui/mixer/mixer-private.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/widgets.h"

#include <math.h>

enum {
    RANGE_DECIBELS = 60,
    FALL_DECIBELS_PER_SECOND = 40,
};

struct _RnMeter {
    GtkBox parent;
    GtkLevelBar *sides[2];
};

G_DEFINE_FINAL_TYPE(RnMeter, rn_meter, GTK_TYPE_BOX)

static bool feed_side(GtkLevelBar *bar, double peak, double seconds) {
    double sunk = gtk_level_bar_get_value(bar) - FALL_DECIBELS_PER_SECOND * seconds;
    double level = fmax(peak > 0 ? RANGE_DECIBELS + 20 * log10(peak) : 0, sunk);
    gtk_level_bar_set_value(bar, CLAMP(level, 0, RANGE_DECIBELS));
    return level > 0;
}

bool rn_meter_feed(RnMeter *self, RnPeak peak, double seconds) {
    bool has_left = feed_side(self->sides[0], peak.left, seconds);
    return feed_side(self->sides[1], peak.right, seconds) || has_left;
}

static void rn_meter_class_init(RnMeterClass *class) {
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "meter");
}

static void rn_meter_init(RnMeter *self) {
    const char *const labels[] = {_("Left Level"), _("Right Level")};
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    for (size_t side = 0; side < G_N_ELEMENTS(self->sides); side++) {
        GtkLevelBar *bar = self->sides[side] = GTK_LEVEL_BAR(gtk_level_bar_new_for_interval(0, RANGE_DECIBELS));
        /* Each offset is the top of a range, and names its style. */
        gtk_level_bar_remove_offset_value(bar, GTK_LEVEL_BAR_OFFSET_LOW);
        gtk_level_bar_remove_offset_value(bar, GTK_LEVEL_BAR_OFFSET_HIGH);
        gtk_level_bar_remove_offset_value(bar, GTK_LEVEL_BAR_OFFSET_FULL);
        gtk_level_bar_add_offset_value(bar, "safe", RANGE_DECIBELS - 6);
        gtk_level_bar_add_offset_value(bar, "loud", RANGE_DECIBELS - 0.1);
        gtk_level_bar_add_offset_value(bar, "clipping", RANGE_DECIBELS);
        rn_widget_set_label(bar, labels[side]);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(bar));
    }
}
