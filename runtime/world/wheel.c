/* Waiting for time. */
#include "runtime/world/state.h"

void rn_waits_init(RnWaits *waits) {
    for (RnWheel *wheel = waits->wheels; wheel < waits->wheels + RN_CLOCK_COUNT; wheel++) {
        for (unsigned i = 0; i < RN_WHEEL_SLOTS; i++)
            rn_link_init(&wheel->slots[i]);
        rn_link_init(&wheel->turning);
        rn_link_init(&wheel->later);
    }
    rn_link_init(&waits->woken);
    rn_link_init(&waits->ready);
    rn_link_init(&waits->service_watches);
    rn_pool_init(&waits->pool, sizeof(RnRun));
}

static inline RnLink *slot_of(RnWorld *world, RnClock clock, gint64 tick) {
    return &world->waits.wheels[clock].slots[(guint64)tick % RN_WHEEL_SLOTS];
}

void rn_run_set_deadline(RnWorld *world, RnRun *run, gint64 ticks) {
    RnClock clock = run->script->base.clock;
    run->deadline = world->time.now[clock] + MAX(ticks, 1);
    run->ticket = world->waits.next_ticket++;
    rn_link_append(slot_of(world, clock, run->deadline), &run->queue);
}

void rn_wait_ticks(RnCall *call, gint64 ticks) {
    RnWorld *world = call->context;
    RnRun *run = world->current.run;
    if (G_LIKELY(run))
        call->status = RN_RUN_WAITING;
    else
        run = rn_run_suspend(call);
    if (G_LIKELY(run))
        rn_run_set_deadline(world, run, ticks);
}

void rn_script_shift_deadlines(RnScript *script, gint64 shift) {
    RnWorld *world = script->base.object->world;
    RN_FOR_EACH (link, &script->runs) {
        RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        world->heap.budget--;
        if (run->deadline != 0 && run != world->current.run) {
            rn_link_remove(&run->queue);
            rn_run_set_deadline(world, run, run->deadline + shift - world->time.now[script->base.clock]);
        }
    }
}

void rn_waits_begin_tick(RnWorld *world) {
    for (RnClock clock = 0; clock < RN_CLOCK_STOPPED; clock++)
        if (world->time.advancing & 1u << clock)
            rn_link_prepend_all(&world->waits.wheels[clock].turning, slot_of(world, clock, world->time.now[clock]));
}

/* The first run in the wheel's turning slot that is due, or NULL. */
static inline RnRun *first_due(RnWheel *wheel, gint64 now) {
    while (!rn_link_is_alone(&wheel->turning)) {
        RnRun *run = RN_CONTAINER(wheel->turning.next, RnRun, queue);
        if (G_LIKELY(run->deadline <= now))
            return run;
        rn_link_remove(&run->queue);
        rn_link_append(&wheel->later, &run->queue);
    }
    return NULL;
}

/* Runs that are due together lie all over memory, so the next are fetched while one goes on. */
static inline void fetch_ahead(const RnWorld *world, const RnLink *link) {
    const RnWheel *wheels = world->waits.wheels;
    if (link == &wheels[RN_CLOCK_GAME].turning || link == &wheels[RN_CLOCK_REAL].turning)
        return;
    rn_prefetch(RN_CONTAINER(link, RnRun, queue)->fiber, 2);
    rn_prefetch(link->next, 2);
}

static inline RnRun *take_due(RnWorld *world) {
    RnRun *run = first_due(&world->waits.wheels[RN_CLOCK_GAME], world->time.now[RN_CLOCK_GAME]);
    RnRun *real = first_due(&world->waits.wheels[RN_CLOCK_REAL], world->time.now[RN_CLOCK_REAL]);
    /* Tickets wrap round, so their difference tells their order. */
    if (G_UNLIKELY(real) && (!run || (int32_t)(real->ticket - run->ticket) < 0))
        run = real;
    if (run) {
        fetch_ahead(world, run->queue.next);
        rn_link_remove(&run->queue);
        run->deadline = 0;
    }
    return run;
}

bool rn_waits_resume_due(RnWorld *world) {
    while (rn_world_settle(world)) {
        RnRun *run = take_due(world);
        if (!run)
            break;
        if (G_UNLIKELY(run->wait))
            rn_run_unwatch(world, run);
        rn_run_resume(world, run, NULL);
    }
    if (world->halted)
        return false;
    /* Those for later laps began before any that have joined the slot in this tick. */
    for (RnClock clock = 0; clock < RN_CLOCK_STOPPED; clock++)
        rn_link_prepend_all(slot_of(world, clock, world->time.now[clock]), &world->waits.wheels[clock].later);
    return true;
}
