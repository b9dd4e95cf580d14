#include "runtime/world/component.h"

#include <math.h>

typedef struct {
    RnComponent base;
    double duration;
    bool auto_start, loop;
    bool was_driven; /* An action came before its start, and has the last word. */
    RnActivity counting;
    gint64 origin;  /* While it counts, the tick at which nothing had elapsed. */
    gint64 counted; /* Otherwise, the ticks that have. */
    double laps;
} Timer;

enum {
    STARTED,
    COMPLETED,
    LOOPED,
};

static gint64 length_of(const Timer *self) {
    return rn_ticks_from_seconds(self->duration);
}

static gint64 elapsed_ticks(const Timer *self) {
    return self->counting.running ? rn_component_now(&self->base) - self->origin : self->counted;
}

static void halt(Timer *self, gint64 counted, bool finished) {
    self->counted = counted;
    self->was_driven = true;
    rn_activity_end(&self->base, &self->counting, finished);
}

static void count_from(Timer *self, gint64 counted) {
    self->origin = rn_component_now(&self->base) - counted;
    self->was_driven = true;
    rn_activity_begin(&self->base, &self->counting);
}

static void start(void *holder, RnCall *call) {
    Timer *self = holder;
    bool was_running = self->counting.running;
    count_from(self, was_running || self->counted < length_of(self) ? elapsed_ticks(self) : 0);
    if (!was_running)
        rn_component_emit(&self->base, STARTED, RN_VALUES(RN_NUMBER(self->duration)));
}

static void stop(void *self, RnCall *call) {
    halt(self, elapsed_ticks(self), false);
}

static void cancel(RnComponent *component) {
    stop(component, NULL);
}

static void reset(void *self, RnCall *call) {
    halt(self, 0, false);
    ((Timer *)self)->laps = 0;
}

static void restart(void *self, RnCall *call) {
    reset(self, call);
    start(self, call);
}

static void set_duration(void *self, RnCall *call) {
    ((Timer *)self)->duration = call->args[0].number;
}

static void begin_play(RnComponent *component) {
    Timer *self = (Timer *)component;
    if (self->auto_start && !self->was_driven)
        start(self, NULL);
}

static void tick(RnComponent *component) {
    Timer *self = (Timer *)component;
    if (!self->counting.running || elapsed_ticks(self) < length_of(self))
        return;
    rn_component_emit(component, COMPLETED, RN_VALUES(RN_NUMBER(self->duration)));
    halt(self, length_of(self), true);
    if (self->loop) {
        count_from(self, 0);
        rn_component_emit(component, LOOPED, RN_VALUES(RN_NUMBER(++self->laps)));
    }
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Timer *self = (const Timer *)component;
    if (event == LOOPED && !self->loop)
        return g_strdup(_("The timer’s Loop is off."));
    if (!self->counting.running)
        return g_strdup(_("The timer is not running. Turn on Start by Itself, or use Start Timer."));
    return g_strdup_printf(_("The timer has %.2f s left."),
                           (double)(length_of(self) - elapsed_ticks(self)) / RN_TICKS_PER_SECOND);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, (guint64)((const Timer *)component)->laps);
}

static RnValue get_running(void *self) {
    return RN_BOOL(((Timer *)self)->counting.running);
}

static RnValue get_elapsed(void *self) {
    return RN_NUMBER((double)MIN(elapsed_ticks(self), length_of(self)) / RN_TICKS_PER_SECOND);
}

static RnValue get_remaining(void *self) {
    return RN_NUMBER((double)MAX(length_of(self) - elapsed_ticks(self), 0) / RN_TICKS_PER_SECOND);
}

static void is_running(void *self, RnCall *call) {
    call->results[0] = get_running(self);
}

static void is_done(void *holder, RnCall *call) {
    const Timer *self = holder;
    call->results[0] = RN_BOOL(!self->counting.running && self->duration > 0 && self->counted >= length_of(self));
}

#define DURATION                                                                                     \
    {                                                                                                \
        "duration", N_("Duration"), N_("How long it counts for."), &rn_type_number, RN_UNIT_SECONDS, \
            .maximum = INFINITY, .default_number = 1                                                 \
    }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {DURATION, .offset = offsetof(Timer, duration)},
    {{"autoStart", N_("Start by Itself"), N_("It starts counting when its object starts."), &rn_type_bool,
      .default_number = true},
     .offset = offsetof(Timer, auto_start)},
    {{"loop", N_("Loop"), N_("It starts again each time that it completes."), &rn_type_bool},
     .offset = offsetof(Timer, loop)},
    {{"running", N_("Running"), N_("Whether it is counting."), &rn_type_bool}, .output = true, .get = get_running},
    {{"elapsed", N_("Elapsed"), N_("The time that it has counted."), &rn_type_number, RN_UNIT_SECONDS},
     .output = true,
     .get = get_elapsed},
    {{"remaining", N_("Remaining"), N_("The time that is left."), &rn_type_number, RN_UNIT_SECONDS},
     .output = true,
     .get = get_remaining},
    {{0}},
};

static const RnMember members[] = {
    {"start", N_("Start Timer"), N_("Counts on from where it stopped, or from zero if it had completed."), "resume",
     .flags = RN_MEMBER_TIMED, .act = start},
    {"restart", N_("Restart Timer"), N_("Counts from zero."), NULL, .flags = RN_MEMBER_TIMED, .act = restart},
    {"stop", N_("Stop Timer"), N_("Stops counting, and keeps the time."), "pause", .act = stop},
    {"reset", N_("Reset Timer"), N_("Stops counting, and goes back to zero."), "cancel", .act = reset},
    {"setDuration", N_("Set Duration"), N_("Changes how long it counts for, keeping the time counted."), NULL,
     .parameters = RN_PARAMETERS(DURATION), .act = set_duration},
    {"isRunning", N_("Timer Is Running"), N_("Whether it is counting."), NULL, RN_MEMBER_CONDITION, .act = is_running},
    {"isDone", N_("Timer Is Done"), N_("Whether it has counted to the end and stopped."), "finished",
     RN_MEMBER_CONDITION, .act = is_done},
    {0},
};

static const RnEvent events[] = {
    [STARTED] = {"started", N_("Timer Started"), N_("It began to count."), NULL, RN_PARAMETERS(DURATION)},
    [COMPLETED] = {"completed", N_("Timer Completed"), N_("Its time is up."), "timeout finished done",
                   RN_PARAMETERS(DURATION)},
    [LOOPED] = {"looped", N_("Timer Looped"), N_("It completed, and has started again."), "repeat",
                RN_PARAMETERS({"count", N_("Count"), NULL, &rn_type_number})},
    {0},
};

const RnDescriptor rn_timer_component = {
    .id = "timer",
    .label = N_("Timer"),
    .help = N_("Counts a time down, once or over and over."),
    .category = N_("Logic"),
    .icon = "alarm-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Timer),
    .hooks = &(const RnComponentHooks){.start = begin_play,
                                       .tick = tick,
                                       .cancel = cancel,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
