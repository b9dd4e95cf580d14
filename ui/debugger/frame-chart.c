/* A bar for each of the latest frames: the game's ticks, and on top of those the rest of the window's work. */
#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

#define TICK_MS (1000.0 / RN_TICKS_PER_SECOND)

enum {
    MARGIN = 10,
    LEGEND = 26,
};

struct _RnFrameChart {
    RnPanel parent;
};

G_DEFINE_FINAL_TYPE(RnFrameChart, rn_frame_chart, RN_TYPE_PANEL)

/* The mean, with the longest whole frame in `longest`. */
static RnFrameTime sum_up(const GArray *times, double *longest) {
    RnFrameTime mean = {0};
    *longest = 0;
    for (unsigned i = 0; i < times->len; i++) {
        RnFrameTime time = g_array_index(times, RnFrameTime, i);
        mean = (RnFrameTime){mean.ticks + time.ticks / times->len, mean.rest + time.rest / times->len};
        *longest = fmax(*longest, time.ticks + time.rest);
    }
    return mean;
}

static char *describe(const char *name, double milliseconds) {
    g_autofree char *time = rn_describe_duration(milliseconds / 1000);
    return g_strdup_printf("%s %s", name, time);
}

static void paint_legend(cairo_t *cr, RnLettering *lettering, double x, RnColor color, const char *text) {
    rn_set_source(cr, color);
    rn_rect_trace(cr, (RnRect){x, LEGEND / 2.0 - 2, 8, 8}, 2);
    cairo_fill(cr);
    rn_set_source(cr, rn_current_theme()->text);
    rn_lettering_draw(lettering, cr, RN_FONT_SUBTITLE, text, x + 13, LEGEND / 2.0 + 2);
}

static void paint_bars(cairo_t *cr, const GArray *times, RnRect plot, double scale, RnColor color, bool is_whole) {
    double width = plot.width / RN_FRAME_TIMES;
    for (unsigned i = 0; i < times->len; i++) {
        RnFrameTime time = g_array_index(times, RnFrameTime, i);
        double left = round(plot.x + plot.width - (times->len - i) * width);
        double height = CLAMP(round((time.ticks + (is_whole ? time.rest : 0)) * scale), 1, plot.height);
        cairo_rectangle(cr, left, plot.y + plot.height - height,
                        round(plot.x + plot.width - (times->len - i - 1) * width) - left, height);
    }
    rn_set_source(cr, color);
    cairo_fill(cr);
}

static void rn_frame_chart_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    const GArray *times = rn_play_frame_times(rn_panel_play(widget));
    const RnTheme *theme = rn_current_theme();
    RnLettering *lettering = rn_workspace_lettering(rn_panel_workspace(widget));
    RnVec2 size = rn_widget_size(widget);
    RnRect plot = {MARGIN, LEGEND + 2, size.x - 2 * MARGIN, MAX(size.y - LEGEND - MARGIN, 1)};
    double longest;
    RnFrameTime mean = sum_up(times, &longest);
    /* The scale grows in whole ticks, so that it holds still. */
    double scale = plot.height / (TICK_MS * (CLAMP(ceil(longest / TICK_MS), 1, 4) + 0.4));
    RnColor grey = rn_color_fade(theme->text, 0.22);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, size.x, size.y));
    rn_set_source(cr, rn_color_fade(theme->text, 0.04));
    rn_rect_trace(cr, plot, 3);
    cairo_fill(cr);
    paint_bars(cr, times, plot, scale, grey, true);
    paint_bars(cr, times, plot, scale, theme->accent, false);
    double line = round(plot.y + plot.height - TICK_MS * scale);
    rn_set_source(cr, theme->hues[RN_HUE_RED]);
    cairo_rectangle(cr, plot.x, line, plot.width, 1);
    cairo_fill(cr);
    rn_lettering_draw(lettering, cr, RN_FONT_SUBTITLE, _("60 frames a second"), plot.x + 4, line - 8);
    g_autofree char *ticks = describe(_("Ticks"), mean.ticks), *rest = describe(_("Drawing"), mean.rest);
    paint_legend(cr, lettering, plot.x, theme->accent, times->len > 0 ? ticks : _("Ticks"));
    paint_legend(cr, lettering, round(plot.x + plot.width * 0.45), grey, times->len > 0 ? rest : _("Drawing"));
    cairo_destroy(cr);
}

static void rn_frame_chart_watch(RnPanel *panel, RnPlayNews news) {
    if (!(news & RN_PLAY_NEWS_GLANCE) || !gtk_widget_get_mapped(GTK_WIDGET(panel)))
        return;
    double longest;
    RnFrameTime mean = sum_up(rn_play_frame_times(rn_panel_play(panel)), &longest);
    g_autofree char *ticks = describe(_("Ticks"), mean.ticks), *rest = describe(_("Drawing"), mean.rest);
    g_autofree char *most = describe(_("Longest frame"), longest), *all = g_strjoin(", ", ticks, rest, most, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(panel), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, all, -1);
    gtk_widget_queue_draw(GTK_WIDGET(panel));
}

static void rn_frame_chart_class_init(RnFrameChartClass *class) {
    RN_PANEL_CLASS(class)->watch = rn_frame_chart_watch;
    GTK_WIDGET_CLASS(class)->snapshot = rn_frame_chart_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void rn_frame_chart_init(RnFrameChart *self) {
    rn_widget_follow_theme(self);
}
