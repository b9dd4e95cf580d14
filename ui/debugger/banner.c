#include "ui/debugger/panels.h"

#include "runtime/schema/i18n.h"
#include "ui/widgets/widgets.h"
#include "ui/workspace/play/words.h"

struct _RnBanner {
    RnPanel parent;
    GtkLabel *label;
    GtkWidget *warning, *progress, *resume, *present, *cancel, *stop;
};

G_DEFINE_FINAL_TYPE(RnBanner, rn_banner, RN_TYPE_PANEL)

static char *describe_state(RnPlay *play) {
    g_autofree char *when = rn_describe_tick(rn_play_shown_tick(play));
    switch (rn_play_state(play)) {
    case RN_PLAY_PAUSED:
        return g_strdup_printf(_("Paused at %s"), when);
    case RN_PLAY_HALTED:
        return g_strdup_printf(_("Stopped inside tick %u"), rn_play_shown_tick(play));
    case RN_PLAY_OVER:
        return g_strdup(_("The game has ended"));
    case RN_PLAY_PAST:
        return g_strdup_printf(rn_play_progress(play) >= 0 ? _("Replaying up to %s") : _("Looking back at %s"), when);
    case RN_PLAY_REWINDING:
        return g_strdup_printf(_("Replaying up to %s"), when);
    case RN_PLAY_RUNNING:
        return rn_play_speed(play) != 1 ? g_strdup_printf(_("Speed %.0f%%"), 100 * rn_play_speed(play)) : NULL;
    default:
        return NULL;
    }
}

static void rn_banner_watch(RnPanel *panel, RnPlayNews news) {
    RnBanner *self = RN_BANNER(panel);
    RnPlay *play = rn_panel_play(self);
    RnPlayState state = rn_play_state(play);
    gtk_widget_set_visible(self->progress, rn_play_progress(play) >= 0);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), MAX(rn_play_progress(play), 0));
    if (!(news & RN_PLAY_NEWS_STATE))
        return;
    g_autofree char *text = describe_state(play);
    gtk_widget_set_visible(GTK_WIDGET(self), text || rn_play_is_stale(play));
    rn_label_show(self->label, text);
    gtk_widget_set_visible(GTK_WIDGET(self->label), text != NULL);
    gtk_widget_set_visible(self->warning, rn_play_is_stale(play));
    gtk_widget_set_visible(self->resume, state == RN_PLAY_PAST);
    gtk_widget_set_visible(self->present, state == RN_PLAY_PAST);
    gtk_widget_set_visible(self->cancel, state == RN_PLAY_REWINDING);
    gtk_widget_set_visible(self->stop, state == RN_PLAY_OVER);
    /* Without buttons it lets clicks through to the game. */
    gtk_widget_set_can_target(GTK_WIDGET(self), state >= RN_PLAY_OVER);
}

static void rn_banner_class_init(RnBannerClass *class) {
    RN_PANEL_CLASS(class)->watch = rn_banner_watch;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class), RN_TEMPLATE("debugger/banner"));
    RN_BIND(class, RnBanner, label);
    RN_BIND(class, RnBanner, warning);
    RN_BIND(class, RnBanner, progress);
    RN_BIND(class, RnBanner, resume);
    RN_BIND(class, RnBanner, present);
    RN_BIND(class, RnBanner, cancel);
    RN_BIND(class, RnBanner, stop);
}

static void rn_banner_init(RnBanner *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
