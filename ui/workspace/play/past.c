/* The play's past: showing it, going on from it, and asking about it. */
#include "ui/workspace/play/play-private.h"

#include "runtime/catalog.h"
#include "ui/workspace/play/words.h"

enum {
    POLL_MS = 15,
    SLICE_MICROSECONDS = 25000,
};

unsigned rn_play_last_tick(RnPlay *self) {
    if (!self->debugger)
        return 0;
    unsigned steps = rn_recording_length(rn_debugger_recording(self->debugger));
    return steps == 0 || rn_debugger_is_stopped(self->debugger) ? steps : steps - 1;
}

unsigned rn_play_shown_tick(RnPlay *self) {
    return MIN(self->past_tick, rn_play_last_tick(self));
}

double rn_play_progress(RnPlay *self) {
    return self->progress;
}

static void stop_working(RnPlay *self) {
    g_clear_handle_id(&self->past_source, g_source_remove);
    rn_debugger_cancel_rewind(self->debugger);
    self->is_rewinding = false;
    self->progress = -1;
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

void rn_play_leave_past(RnPlay *self) {
    if (self->past_tick == RN_NEVER)
        return;
    stop_working(self);
    self->past_tick = RN_NEVER;
    rn_viewport_show_picture(self->viewport, NULL, NULL);
}

/* Showing */

/* The moment before stays until the wanted one is at hand. */
static gboolean fetch(void *data) {
    RnPlay *self = data;
    RnMoment *moment = rn_chronicle_get(rn_debugger_chronicle(self->debugger), self->past_tick, &self->progress);
    rn_play_announce(self, moment ? RN_PLAY_NEWS_STATE : RN_PLAY_NEWS_FRAME);
    if (!moment)
        return G_SOURCE_CONTINUE;
    g_clear_pointer(&self->moment, rn_moment_free);
    self->moment = moment;
    if (rn_moment_draw(moment, self->picture))
        rn_viewport_show_picture(self->viewport, self->picture, rn_moment_package(moment));
    self->progress = -1;
    self->past_source = 0;
    return G_SOURCE_REMOVE;
}

void rn_play_show_tick(RnPlay *self, unsigned tick) {
    if (!self->debugger)
        return;
    if (rn_play_state(self) == RN_PLAY_RUNNING || tick >= rn_play_last_tick(self))
        rn_play_set_paused(self, true);
    if (tick >= rn_play_last_tick(self))
        return;
    stop_working(self);
    self->past_tick = tick;
    if (fetch(self) == G_SOURCE_CONTINUE)
        self->past_source = g_timeout_add(POLL_MS, fetch, self);
}

/* Rewinding */

static gboolean rewind_some(void *data) {
    RnPlay *self = data;
    self->progress = rn_debugger_rewind(self->debugger, SLICE_MICROSECONDS);
    rn_play_announce(self, RN_PLAY_NEWS_FRAME);
    if (self->progress < 1)
        return G_SOURCE_CONTINUE;
    self->past_source = 0;
    rn_viewport_replace_world(self->viewport, rn_debugger_world(self->debugger));
    g_autofree char *when = rn_describe_tick(self->past_tick), *note = g_strdup_printf(_("Resumed from %s"), when);
    rn_play_note(self, note, (RnPlace){0});
    rn_play_open_room(self);
    rn_play_set_paused(self, false);
    return G_SOURCE_REMOVE;
}

void rn_play_resume_here(RnPlay *self) {
    if (rn_play_state(self) != RN_PLAY_PAST)
        return;
    stop_working(self);
    self->is_rewinding = true;
    self->progress = 0;
    rn_debugger_begin_rewind(self->debugger, self->past_tick);
    self->past_source = g_idle_add(rewind_some, self);
}

/* Asking */

/* The answer is about what shows, so that must hold still. */
static RnSpot hold_spot(RnPlay *self) {
    if (rn_play_state(self) == RN_PLAY_RUNNING)
        rn_play_set_paused(self, true);
    return self->past_tick == RN_NEVER ? rn_debugger_spot(self->debugger) : (RnSpot){self->past_tick + 1};
}

static void ask(RnPlay *self, const char *title, RnInquiry *inquiry) {
    RnQuestion question = {title, inquiry};
    g_signal_emit_by_name(self, "asked", &question);
    g_clear_pointer(&question.inquiry, rn_inquiry_free);
}

void rn_play_ask_about_change(RnPlay *self, RnHandle object, const char *key, const char *field) {
    RnSpot spot = hold_spot(self);
    g_autofree char *title = g_strdup_printf(_("What changed %s of %s?"), field, rn_name_object(self->moment, object));
    ask(self, title,
        rn_inquire_change(rn_debugger_recording(self->debugger), rn_builtin_catalog(), spot, object, key, field));
}

void rn_play_ask_about_silence(RnPlay *self, const char *file, const char *node) {
    RnSpot spot = hold_spot(self);
    g_autoptr(GPtrArray) users = rn_moment_users(self->moment, file);
    g_autofree char *title = g_strdup_printf(_("Why has %s not fired?"), rn_title_node(self->workspace, file, node));
    ask(self, title,
        rn_inquire_silence(rn_debugger_recording(self->debugger), rn_builtin_catalog(), spot,
                           users->len > 0 ? self->watched : RN_NONE, file, node));
}
