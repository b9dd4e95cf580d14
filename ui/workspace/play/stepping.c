/* Pausing, stepping and stopping at nodes. */
#include "ui/workspace/play/play-private.h"

static void hold(RnPlay *self, bool is_paused) {
    self->pauses_after_tick = false;
    rn_viewport_set_paused(self->viewport, is_paused);
    rn_play_tend_guests(self);
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

static void halt_at_node(RnPlay *self) {
    rn_play_leave_past(self);
    hold(self, true);
    rn_play_choose_entry(self, 0);
    g_autoptr(GPtrArray) stack = rn_play_stack(self);
    const RnOrigin *origin = stack->len > 0 ? ((RnStackEntry *)stack->pdata[0])->origin : NULL;
    if (origin && rn_debugger_stop_problem(self->debugger)) {
        g_autofree char *note = g_strdup_printf(_("The breakpoint’s condition could not be worked out. %s"),
                                                rn_debugger_stop_problem(self->debugger));
        rn_play_note(self, note, (RnPlace){origin->file, .node = origin->node});
    }
    g_signal_emit_by_name(self, "halted");
}

void rn_play_take_halt(RnPlay *self, RnHalt halt) {
    bool is_paused = rn_viewport_get_paused(self->viewport);
    if (self->package != rn_debugger_package(self->debugger)) {
        rn_viewport_set_package(self->viewport, self->package = rn_debugger_package(self->debugger));
        rn_play_tend_guests(self);
    }
    if (halt == RN_HALT_STOPPED) {
        halt_at_node(self);
    } else if (halt == RN_HALT_RUN_ENDED) {
        hold(self, true);
        rn_workspace_say(self->workspace, _("That run has ended"));
    } else if (halt == RN_HALT_UNFINISHED && is_paused) {
        rn_play_leave_past(self);
        hold(self, false);
        self->pauses_after_tick = true;
    } else if (halt == RN_HALT_NONE && (is_paused || self->pauses_after_tick)) {
        hold(self, true);
    }
}

bool rn_play_take_step(void *data) {
    RnPlay *self = data;
    gint64 start = g_get_monotonic_time();
    RnHalt halt = rn_debugger_step(self->debugger);
    self->tick_time += g_get_monotonic_time() - start;
    rn_play_take_halt(self, halt);
    return halt == RN_HALT_NONE && !rn_viewport_get_paused(self->viewport);
}

void rn_play_set_paused(RnPlay *self, bool is_paused) {
    rn_play_leave_past(self);
    bool is_over = rn_play_state(self) == RN_PLAY_OVER;
    rn_debugger_set_stride(self->debugger, RN_STRIDE_NONE);
    hold(self, is_paused || is_over);
    if (!is_paused)
        rn_seats_focus(self->seats);
}

void rn_play_step_tick(RnPlay *self) {
    if (self->past_tick != RN_NEVER) {
        rn_play_show_tick(self, self->past_tick + 1);
        return;
    }
    rn_play_set_paused(self, true);
    rn_viewport_step(self->viewport);
    rn_play_step_guests(self);
}

void rn_play_stride(RnPlay *self, RnStride stride) {
    rn_play_leave_past(self);
    rn_debugger_set_stride(self->debugger, stride);
    hold(self, false);
    rn_viewport_step(self->viewport);
    /* The run waits, and what it waits for may be a key. */
    if (rn_play_state(self) == RN_PLAY_RUNNING)
        rn_seats_focus(self->seats);
}

void rn_play_set_speed(RnPlay *self, double speed) {
    self->speed = speed;
    rn_viewport_set_speed(self->viewport, speed);
    if (rn_play_state(self) == RN_PLAY_RUNNING)
        rn_seats_focus(self->seats);
    rn_play_announce(self, RN_PLAY_NEWS_STATE);
}

double rn_play_speed(RnPlay *self) {
    return self->speed;
}

/* The stack */

GPtrArray *rn_play_stack(RnPlay *self) {
    return rn_play_state(self) == RN_PLAY_HALTED ? rn_debugger_stack(self->debugger) : g_ptr_array_new();
}

bool rn_play_is_stopped_at(RnPlay *self, const char *file, const char *node) {
    g_autoptr(GPtrArray) stack = rn_play_stack(self);
    const RnOrigin *origin = stack->len > 0 ? ((RnStackEntry *)stack->pdata[0])->origin : NULL;
    return origin && g_str_equal(origin->file, file) && g_str_equal(origin->node, node);
}

unsigned rn_play_entry(RnPlay *self) {
    return rn_play_state(self) == RN_PLAY_HALTED ? self->entry : 0;
}

void rn_play_choose_entry(RnPlay *self, unsigned entry) {
    g_autoptr(GPtrArray) stack = rn_play_stack(self);
    const RnStackEntry *chosen = entry < stack->len ? stack->pdata[entry] : NULL;
    self->entry = chosen ? entry : 0;
    if (chosen && chosen->origin)
        rn_play_reveal(self, chosen->object, chosen->origin->file, chosen->origin->node);
}
