/* What runs wait for: time, events and activities. */
#pragma once

#include "runtime/world/runs.h"

enum {
    RN_WHEEL_SLOTS = 256
};

/* Runs by their deadlines, so that a tick touches few besides those that are due. A slot is in the order in which the
 * waits began, and also holds those of later laps. */
typedef struct {
    RnLink slots[RN_WHEEL_SLOTS];
    RnLink turning; /* The rest of the slot that this tick is going through. */
    RnLink later;   /* Those of its runs that are for later laps. */
} RnWheel;

typedef struct {
    RnWheel wheels[RN_CLOCK_COUNT];
    RnLink woken;           /* Runs that the event being delivered is for. */
    RnLink ready;           /* Runs whose turn is in the event queue. */
    RnLink service_watches; /* Runs that wait for the events of services. */
    bool wakes_only_local;  /* The event being delivered is for local graphs alone. */
    uint32_t next_ticket;
    unsigned run_count;
    RnPool pool;
    /* What the latest timed action began, and whether that has finished already. */
    const RnActivity *begun;
    bool begun_finished;
} RnWaits;

/* What a service's timed action begins. Its activity has no component. It must stay where it is until the action has
 * returned, even if it has ended by then. */
typedef struct RnServiceActivity {
    RnActivity activity;
    RnHandle object; /* Those who await it are interrupted if this goes. */
    /* Stops it, because the brain that awaited it has moved on. */
    void (*cancel)(RnWorld *world, struct RnServiceActivity *work);
} RnServiceActivity;

/* As rn_activity_begin() and rn_activity_end(). */
void rn_service_activity_begin(RnServiceActivity *work, RnObject *object,
                               void (*cancel)(RnWorld *world, RnServiceActivity *work));
void rn_service_activity_end(RnWorld *world, RnServiceActivity *work, bool finished);
/* Has whoever began an activity of either kind stop it. */
void rn_activity_cancel(RnWorld *world, const RnActivity *activity);
/* The object that those who await it watch; or NULL if that, or its component, has gone. */
RnObject *rn_activity_object(const RnWorld *world, const RnActivity *activity);

void rn_waits_init(RnWaits *waits);

/* Suspends the calling run for at least one tick of its clock. */
void rn_wait_ticks(RnCall *call, gint64 ticks);
void rn_run_set_deadline(RnWorld *world, RnRun *run, gint64 ticks);
/* Moves a script's deadlines to the clock that it has just moved to, on which the time is `shift` ticks later. */
void rn_script_shift_deadlines(RnScript *script, gint64 shift);

/* The phase in which due runs go on. The second returns false if the world halts, and may then be called again. */
void rn_waits_begin_tick(RnWorld *world);
bool rn_waits_resume_due(RnWorld *world);

typedef enum {
    RN_WAIT_EVENT,    /* Gives `happened` and the payload. */
    RN_WAIT_ANY,      /* Gives `happened`, the object and the payload. */
    RN_WAIT_ALL,      /* Gives `happened`. */
    RN_WAIT_ACTIVITY, /* Gives `finished`. */
} RnWaitKind;

/* Suspends the calling run until `count` objects raise an event, or for `timeout` seconds if that is above 0. If none
 * of them exists, the call gets its result at once. A service's event needs no objects. */
void rn_wait_for_event(RnCall *call, RnWaitKind kind, RnTopic *topic, const RnSlot *objects, uint32_t count,
                       double timeout);
void rn_wait_for_activity(RnCall *call, RnObject *object, const RnActivity *activity);
/* NULL unless the run is still waiting for one. */
const RnActivity *rn_run_awaited_activity(const RnRun *run);
/* Puts a run that is in no list among those whose turn is in the event queue, and gives its ticket. */
uint32_t rn_run_line_up(RnWorld *world, RnRun *run);
/* Takes a run off whatever it watches. */
void rn_run_unwatch(RnWorld *world, RnRun *run);
/* After a live edit, makes a run wait for the new program's topic of the same name. */
void rn_run_move_watch(RnWorld *world, RnRun *run);
/* The bytes that rn_run_unwatch() would free. */
size_t rn_run_watch_size(const RnRun *run);

/* Moves the runs that an event of an object, or with NULL of everyone, is for to `woken`. */
void rn_watches_wake(RnWorld *world, const RnTopic *topic, RnObject *object, bool only_running);
/* Continues the first woken run. `args` are the event's source and payload. */
void rn_watches_resume_woken(RnWorld *world, const RnTopic *topic, const RnSlot *args);
/* Continues the run that was queued with `ticket`, unless it has ended. */
void rn_watches_resume_ready(RnWorld *world, uint32_t ticket, const RnValue *results);
/* Gives up the waits for the activities that lie in a component, or for anything of an object. */
void rn_watches_drop_component(const RnComponent *component);
void rn_watches_drop_object(RnObject *object);
