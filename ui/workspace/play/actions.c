/* The window's actions that control a game. */
#include "ui/workspace/play/play-private.h"

#include "ui/workspace/play/words.h"

static void toggle_pause(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_set_paused(self, rn_play_state(self) == RN_PLAY_RUNNING);
}

static void go_on(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_set_paused(self, false);
}

static void step_tick(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_step_tick(self);
}

static void step_back(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_show_tick(self, MAX(rn_play_shown_tick(self), 1) - 1);
}

static void step_over(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_stride(self, RN_STRIDE_OVER);
}

static void step_into(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_stride(self, RN_STRIDE_INTO);
}

static void step_out(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_stride(self, RN_STRIDE_OUT);
}

static void show_present(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_show_tick(self, RN_NEVER);
}

static void resume_here(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_play_resume_here(self);
}

static void set_speed(GSimpleAction *action, GVariant *speed, void *self) {
    g_simple_action_set_state(action, speed);
    rn_play_set_speed(self, CLAMP(g_variant_get_double(speed), 0.01, 4));
}

static void show_physics(GSimpleAction *action, GVariant *shows, void *data) {
    RnPlay *self = data;
    g_simple_action_set_state(action, shows);
    rn_viewport_show_physics(self->viewport, g_variant_get_boolean(shows));
    if (rn_play_state(self) == RN_PLAY_RUNNING)
        rn_seats_focus(self->seats);
}

static void set_quality(GSimpleAction *action, GVariant *quality, void *data) {
    RnPlay *self = data;
    g_simple_action_set_state(action, quality);
    rn_viewport_set_quality(self->viewport, CLAMP(g_variant_get_int32(quality), RN_QUALITY_AUTO, RN_QUALITY_LOW));
    if (rn_play_state(self) == RN_PLAY_RUNNING)
        rn_seats_focus(self->seats);
}

static void ask_why(GSimpleAction *action, GVariant *parameter, void *self) {
    g_auto(GStrv) parts = g_strsplit(g_variant_get_string(parameter, NULL), "\n", 3);
    if (g_strv_length(parts) == 3)
        rn_play_ask_about_change(self, rn_handle_from_text(parts[0]), parts[2], parts[1]);
}

static void remove_breakpoints(GSimpleAction *action, GVariant *parameter, void *self) {
    rn_traps_remove_breakpoints(rn_play_traps(self));
}

#define IN(state) (1U << RN_PLAY_##state)
#define IN_A_GAME (~IN(STOPPED))
#define CAN_GO_ON (IN(PAUSED) | IN(HALTED) | IN(PAST))

static const struct {
    GActionEntry entry;
    unsigned states;
} actions[] = {
    {{"pause", toggle_pause, .state = "false"}, IN(RUNNING) | CAN_GO_ON},
    {{"continue", go_on}, CAN_GO_ON},
    {{"step", step_tick}, IN(RUNNING) | CAN_GO_ON},
    {{"step-back", step_back}, IN_A_GAME & ~IN(REWINDING)},
    {{"step-over", step_over}, IN(HALTED)},
    {{"step-into", step_into}, IN(HALTED)},
    {{"step-out", step_out}, IN(HALTED)},
    {{"show-present", show_present}, IN(PAST) | IN(REWINDING)},
    {{"resume-here", resume_here}, IN(PAST)},
    {{"speed", NULL, "d", "1.0", set_speed}, ~0U},
    {{"show-physics", NULL, NULL, "false", show_physics}, ~0U},
    {{"quality", NULL, "i", "0", set_quality}, ~0U},
    {{"why", ask_why, "s"}, IN_A_GAME},
    {{"remove-breakpoints", remove_breakpoints}, ~0U},
};

static GSimpleAction *find_action(GtkWindow *window, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name));
}

static void update(GtkWindow *window, unsigned news, RnPlay *self) {
    RnPlayState state = rn_play_state(self);
    if (!(news & (RN_PLAY_NEWS_STATE | RN_PLAY_NEWS_TRAPS)))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (actions[i].states != ~0U)
            g_simple_action_set_enabled(find_action(window, actions[i].entry.name),
                                        (actions[i].states & 1U << state) != 0);
    g_simple_action_set_state(find_action(window, "pause"), g_variant_new_boolean(state > RN_PLAY_RUNNING));
    g_autoptr(GPtrArray) breakpoints = rn_traps_breakpoints(self->traps);
    g_simple_action_set_enabled(find_action(window, "remove-breakpoints"), breakpoints->len > 0);
    /* F10 steps over, as in other debuggers, and at other times opens the menu as in other apps. */
    gtk_window_set_handle_menubar_accel(window, state != RN_PLAY_HALTED);
}

/* Whether an action is enabled lags a moment behind the play, and keys can come faster than that. */
static void activate(GSimpleAction *action, GVariant *parameter, void *self) {
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].entry.name, g_action_get_name(G_ACTION(action))) &&
            actions[i].states & 1U << rn_play_state(self))
            actions[i].entry.activate(action, parameter, self);
}

void rn_play_add_actions(RnPlay *self, GtkApplicationWindow *window) {
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        GActionEntry entry = actions[i].entry;
        entry.activate = entry.activate ? activate : NULL;
        g_action_map_add_action_entries(G_ACTION_MAP(window), &entry, 1, self);
    }
    g_signal_connect_object(self, "changed", G_CALLBACK(update), window, G_CONNECT_SWAPPED);
    update(GTK_WINDOW(window), RN_PLAY_NEWS_ALL, self);
}
