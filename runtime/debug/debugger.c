/* The debugger's play: stepping, recording, edits and rewinding. */
#include "runtime/debug/debugger-private.h"
#include "runtime/debug/edit.h"
#include "runtime/debug/moment-private.h"
#include "runtime/world/state.h"

enum {
    PATIENCE_MICROSECONDS = 20000
};

static void on_turn(void *self, const char *title) {
    rn_profile_turn(((RnDebugger *)self)->profile, title);
}

static void on_edited(void *context) {
    RnDebugger *self = context;
    RnHandle favourite = self->trace ? self->trace->favourite : RN_NONE;
    g_clear_pointer(&self->legend, rn_legend_unref);
    g_clear_pointer(&self->trace, rn_trace_free);
    self->legend = rn_legend_new(self->world);
    self->trace = rn_trace_new(self->legend, false);
    self->trace->favourite = favourite;
    self->trace->now = (uint32_t)rn_world_real_tick(self->world);
    self->uses = g_realloc(self->uses, self->legend->mark_count + 1);
    self->narrowed = g_renew(uint32_t, self->narrowed, self->legend->mark_count);
    self->narrowed_count = 0;
    rn_debugger_set_profiling(self, self->profile != NULL);
}

void rn_debugger_set_profiling(RnDebugger *self, bool is_on) {
    g_clear_pointer(&self->profile, rn_profile_free);
    self->profile = is_on ? rn_profile_new(self->legend) : NULL;
    self->has_stale_probes = true;
    rn_world_observe(self->world, (RnObserver){rn_debugger_probe, is_on ? on_turn : NULL, on_edited, self});
}

const RnProfile *rn_debugger_profile(const RnDebugger *self) {
    return self->profile;
}

/* Takes the replay. */
static void adopt(RnDebugger *self, RnReplay *replay) {
    self->world = g_steal_pointer(&replay->world);
    self->recording = rn_recording_copy(replay->recording, replay->steps);
    self->edit_count = replay->next_edit;
    rn_replay_free(replay);
    on_edited(self);
}

static RnReplay *begin_replay(RnDebugger *self, RnRecording *recording, const RnWorldOptions *listeners,
                              GError **error) {
    RnReplay *replay = rn_replay_new(recording, self->catalog, listeners, error);
    if (replay)
        rn_world_trace_brains(replay->world, true);
    return replay;
}

RnDebugger *rn_debugger_new(RnPackage *package, const RnCatalog *catalog, const RnDebuggerOptions *options,
                            GError **error) {
    g_autofree RnDebugger *self = g_memdup2(&(RnDebugger){*options, catalog}, sizeof(RnDebugger));
    g_autoptr(RnRecording) recording = rn_recording_new(package, &options->world);
    RnReplay *replay = begin_replay(self, recording, &options->world, error);
    if (!replay)
        return NULL;
    self->latest_edit = rn_package_ref(package);
    self->breakpoints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    self->formulas = rn_formulas_new();
    adopt(self, replay);
    self->chronicle = rn_chronicle_new(self->recording, catalog,
                                       options->history_bytes ? options->history_bytes : RN_DEFAULT_HISTORY_BYTES);
    return g_steal_pointer(&self);
}

static void free_edit(void *edit) {
    rn_package_unref(((RnRecordedEdit *)edit)->package);
    g_free(edit);
}

static void let_go(RnDebugger *self) {
    g_hash_table_remove_all(self->formulas);
    g_queue_clear_full(&self->edits, free_edit);
    g_clear_pointer(&self->stop_problem, g_free);
    rn_world_free(self->world);
    rn_recording_unref(self->recording);
    self->work = RN_WORK_NONE;
    self->stride = RN_STRIDE_NONE;
    self->is_stopped = false;
}

void rn_debugger_free(RnDebugger *self) {
    rn_debugger_cancel_rewind(self);
    rn_chronicle_free(self->chronicle);
    let_go(self);
    rn_package_unref(self->latest_edit);
    rn_legend_unref(self->legend);
    rn_trace_free(self->trace);
    g_clear_pointer(&self->profile, rn_profile_free);
    g_hash_table_unref(self->breakpoints);
    g_hash_table_unref(self->formulas);
    g_free(self->uses);
    g_free(self->narrowed);
    g_free(self->watched_file);
    g_free(self);
}

RnWorld *rn_debugger_world(RnDebugger *self) {
    return self->world;
}

RnPackage *rn_debugger_package(RnDebugger *self) {
    return self->world->package;
}

RnRecording *rn_debugger_recording(RnDebugger *self) {
    return self->recording;
}

RnChronicle *rn_debugger_chronicle(RnDebugger *self) {
    return self->chronicle;
}

/* Playing */

/* A tick takes its input before any code runs, so an inquiry can replay one that is stopped. */
static RnStepStatus step_world(RnDebugger *self) {
    if (self->has_stale_probes)
        rn_debugger_set_probes(self);
    rn_debugger_widen_probes(self);
    if (self->profile)
        rn_profile_resume(self->profile);
    RnStepStatus status = rn_world_step(self->world);
    if (self->work == RN_WORK_TICK && !self->has_kept_input) {
        unsigned count;
        const RnInputEvent *events = rn_world_tick_input(self->world, &count);
        rn_recording_add_input(self->recording, events, count);
        self->has_kept_input = true;
    }
    return status;
}

static RnHalt do_work(RnDebugger *self) {
    self->is_stopped = false;
    for (gint64 deadline = 0; step_world(self) == RN_STEP_STOPPED;) {
        if (rn_debugger_confirm_stop(self))
            return RN_HALT_STOPPED;
        if (deadline == 0)
            deadline = g_get_monotonic_time() + PATIENCE_MICROSECONDS;
        else if (g_get_monotonic_time() > deadline)
            return RN_HALT_UNFINISHED;
    }
    if (self->work == RN_WORK_TICK) {
        rn_recording_end_step(self->recording);
        rn_chronicle_follow(self->chronicle);
        if (self->profile)
            rn_profile_count_tick(self->profile);
    }
    self->work = RN_WORK_NONE;
    if (self->stride == RN_STRIDE_NONE || self->world->followed)
        return RN_HALT_NONE;
    rn_debugger_set_stride(self, RN_STRIDE_NONE);
    return RN_HALT_RUN_ENDED;
}

/* Shares what is unchanged with the package before, since the recording keeps them all. Gives NULL if nothing is new.
 */
static RnPackage *share_entries(const RnPackage *package, const RnPackage *before) {
    g_autoptr(RnPackage) shared = rn_package_new();
    g_autoptr(GPtrArray) names = rn_package_list(package), old_names = rn_package_list(before);
    bool is_new = names->len != old_names->len;
    for (unsigned i = 0; i < names->len; i++) {
        bool differs = rn_package_differs(package, before, names->pdata[i]);
        rn_package_set(shared, names->pdata[i], rn_package_get(differs ? package : before, names->pdata[i]));
        is_new |= differs;
    }
    return is_new ? g_steal_pointer(&shared) : NULL;
}

/* Returns whether an interlude is due. */
static bool make_edit(RnDebugger *self, const RnRecordedEdit *edit) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnPackage) package = share_entries(edit->package, self->world->package);
    if (!package && edit->runner.bits == 0)
        return false;
    if (!package)
        package = rn_package_ref(self->world->package);
    g_hash_table_remove_all(self->formulas);
    if (!rn_world_edit(self->world, package, edit->runner, &error)) {
        rn_world_report_place(self->world, RN_PROBLEM_LIVE_EDIT, (RnPlace){0}, "%s", error->message);
        return false;
    }
    rn_recording_add_edit(self->recording, package, edit->runner);
    self->edit_count++;
    return true;
}

RnHalt rn_debugger_settle(RnDebugger *self) {
    RnHalt halt = RN_HALT_NONE;
    while (self->edits.length > 0 && halt == RN_HALT_NONE && rn_world_is_between_steps(self->world)) {
        RnRecordedEdit *edit = g_queue_pop_head(&self->edits);
        self->work = make_edit(self, edit) ? RN_WORK_INTERLUDE : RN_WORK_NONE;
        free_edit(edit);
        if (self->work != RN_WORK_NONE)
            halt = do_work(self);
    }
    return halt;
}

RnHalt rn_debugger_step(RnDebugger *self) {
    RnHalt halt = rn_debugger_settle(self);
    if (halt != RN_HALT_NONE || (self->world->over && self->work == RN_WORK_NONE))
        return halt;
    if (self->work == RN_WORK_NONE) {
        self->work = RN_WORK_TICK;
        self->has_kept_input = false;
        self->trace->now = rn_recording_length(self->recording);
    }
    halt = do_work(self);
    RnHalt later = halt == RN_HALT_NONE || halt == RN_HALT_RUN_ENDED ? rn_debugger_settle(self) : RN_HALT_NONE;
    return later != RN_HALT_NONE ? later : halt;
}

bool rn_debugger_is_stopped(const RnDebugger *self) {
    return self->is_stopped;
}

RnSpot rn_debugger_spot(const RnDebugger *self) {
    const RnWorld *world = self->world;
    RnSpot spot = {rn_recording_length(self->recording), world->current.stopped, self->edit_count};
    if (spot.is_stopped) {
        RnCallFrame frame = rn_fiber_frame(world->vm, world->current.fiber);
        spot.instruction = frame.instruction;
        spot.object = frame.self->object;
        spot.budget = world->heap.budget;
    }
    return spot;
}

/* Watching */

void rn_debugger_watch(RnDebugger *self, const char *file, RnHandle object) {
    if (g_strcmp0(file, self->watched_file) != 0) {
        g_free(self->watched_file);
        self->watched_file = g_strdup(file);
        self->has_stale_probes = true;
    }
    rn_trace_favour(self->trace, object);
}

RnMoment *rn_debugger_look(RnDebugger *self, RnHandle also) {
    RnMoment *moment = rn_moment_new(self->legend);
    rn_moment_capture(moment, self->world, self->trace, also, NULL);
    return moment;
}

/* Editing */

void rn_debugger_queue_edit(RnDebugger *self, RnPackage *package, RnHandle runner) {
    const RnRecordedEdit *last = g_queue_peek_tail(&self->edits);
    if (last && last->runner.bits == 0)
        free_edit(g_queue_pop_tail(&self->edits));
    g_queue_push_tail(&self->edits, g_memdup2(&(RnRecordedEdit){0, rn_package_ref(package), runner}, sizeof *last));
}

void rn_debugger_edit(RnDebugger *self, RnPackage *package) {
    rn_package_ref(package);
    rn_package_unref(self->latest_edit);
    self->latest_edit = package;
    rn_debugger_queue_edit(self, package, RN_NONE);
    /* A formula that failed may have done so for an error elsewhere, which has now been mended. */
    rn_formulas_forget_failures(self->formulas);
}

/* Rewinding */

void rn_debugger_begin_rewind(RnDebugger *self, unsigned tick) {
    g_return_if_fail(tick < rn_recording_length(self->recording));
    rn_debugger_cancel_rewind(self);
    self->rewind = begin_replay(self, self->recording, NULL, NULL);
    self->rewind_steps = tick + 1;
}

static void finish_rewind(RnDebugger *self) {
    RnWorldOptions listeners = self->world->options;
    let_go(self);
    adopt(self, g_steal_pointer(&self->rewind));
    self->world->options = listeners;
    rn_chronicle_branch(self->chronicle, self->recording);
    rn_debugger_queue_edit(self, self->latest_edit, RN_NONE);
}

double rn_debugger_rewind(RnDebugger *self, gint64 microseconds) {
    gint64 deadline = g_get_monotonic_time() + microseconds;
    while (self->rewind && self->rewind->steps < self->rewind_steps) {
        rn_replay_step(self->rewind);
        if (g_get_monotonic_time() >= deadline)
            return self->rewind->steps / (self->rewind_steps + 1.0);
    }
    if (self->rewind)
        finish_rewind(self);
    return 1;
}

void rn_debugger_cancel_rewind(RnDebugger *self) {
    g_clear_pointer(&self->rewind, rn_replay_free);
}
