/* Measuring the game, and the frames of its window. */
#include "ui/workspace/play/play-private.h"

void rn_play_set_profiling(RnPlay *self, bool is_on) {
    self->is_profiling = is_on;
    g_array_set_size(self->frame_times, 0);
    if (self->debugger)
        rn_debugger_set_profiling(self->debugger, is_on);
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

const RnProfile *rn_play_profile(RnPlay *self) {
    return self->debugger ? rn_debugger_profile(self->debugger) : NULL;
}

const GArray *rn_play_frame_times(RnPlay *self) {
    return self->frame_times;
}

static void on_frame_begun(RnPlay *self) {
    self->frame_start = g_get_monotonic_time();
    self->tick_time = 0;
}

static void on_frame_ended(RnPlay *self) {
    if (!self->is_profiling || rn_play_state(self) != RN_PLAY_RUNNING)
        return;
    gint64 rest = g_get_monotonic_time() - self->frame_start - self->tick_time;
    if (self->frame_times->len == RN_FRAME_TIMES)
        g_array_remove_index(self->frame_times, 0);
    g_array_append_vals(self->frame_times, &(RnFrameTime){(double)self->tick_time / 1000, (double)rest / 1000}, 1);
}

void rn_play_time_frames(RnPlay *self) {
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self->viewport))));
    if (!clock)
        return;
    g_signal_handlers_disconnect_by_data(clock, self);
    g_signal_connect_object(clock, "before-paint", G_CALLBACK(on_frame_begun), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(clock, "after-paint", G_CALLBACK(on_frame_ended), self, G_CONNECT_SWAPPED);
}
