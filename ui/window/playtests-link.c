/* What the play and the page of playtests need from each other. */
#include "ui/window/window-private.h"

static void lend_debugger(RnPlaytests *playtests) {
    rn_playtests_set_debugger(playtests, rn_play_debugger(rn_panel_play(playtests)));
}

static void take_back_debugger(RnPlaytests *playtests) {
    rn_playtests_set_debugger(playtests, NULL);
}

static void tell_what_shows(RnPlaytests *playtests, unsigned news, RnPlay *play) {
    if (news & RN_PLAY_NEWS_STATE && rn_play_debugger(play))
        rn_playtests_set_shown(playtests, rn_play_state(play) >= RN_PLAY_PAST ? rn_play_shown_tick(play) : RN_NEVER,
                               rn_play_selected(play));
}

static void dim_unreached(RnPlaytests *playtests) {
    rn_play_set_dimmed(rn_panel_play(playtests), rn_playtests_unreached(playtests));
}

static void pause_for_playtests(RnPlaytests *playtests) {
    if (rn_play_state(rn_panel_play(playtests)) == RN_PLAY_RUNNING)
        rn_play_set_paused(rn_panel_play(playtests), true);
}

static void show_playtests(RnWindow *self) {
    rn_window_open_drawer(self, "playtests");
}

void rn_window_link_playtests(RnWindow *self) {
    RnPlay *play = rn_workspace_play(self->workspace);
    g_signal_connect_object(play, "started", G_CALLBACK(lend_debugger), self->playtests, G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "stopping", G_CALLBACK(take_back_debugger), self->playtests, G_CONNECT_SWAPPED);
    g_signal_connect_object(play, "changed", G_CALLBACK(tell_what_shows), self->playtests, G_CONNECT_SWAPPED);
    g_signal_connect(self->playtests, "coverage-changed", G_CALLBACK(dim_unreached), NULL);
    g_signal_connect(self->playtests, "pause-wanted", G_CALLBACK(pause_for_playtests), NULL);
    g_signal_connect_swapped(self->playtests, "wanted", G_CALLBACK(show_playtests), self);
}
