/* The inside of a world, for the runtime's own modules. Components need only component.h. */
#pragma once

#include "runtime/world/brains.h"
#include "runtime/world/events.h"
#include "runtime/world/faults.h"
#include "runtime/world/fields.h"
#include "runtime/world/inspect.h"
#include "runtime/world/reach.h"
#include "runtime/world/scene.h"
#include "runtime/world/service.h"
#include "runtime/world/spatial.h"
#include "runtime/world/waits.h"

typedef struct RnGrids RnGrids;
typedef struct RnInput RnInput;
typedef struct RnPhysics RnPhysics;
typedef struct RnRoom RnRoom;
typedef struct RnSaves RnSaves;
typedef struct RnSolids RnSolids;
typedef struct RnSounds RnSounds;
typedef struct RnTeams RnTeams;

/* A time scale is kept in these parts of a tick, so that it adds up exactly. */
enum {
    RN_TICK_PARTS = 1000
};

typedef struct {
    gint64 now[RN_CLOCK_COUNT];
    unsigned advancing; /* A bit for each clock that this tick moves. */
    guint64 pass;       /* Counts the passes through the components, for what is worked out once in each. */
    bool paused;
    unsigned scale; /* Parts of a game tick in each real one. */
    unsigned owed;  /* Parts that have passed and have not yet made a game tick. */
} RnTime;

/* The events of rn_time_service, in its order. */
enum {
    RN_TIME_PAUSE_CHANGED,
    RN_TIME_TICK_ENDED,
};

extern const RnDescriptor rn_time_service;

/* How far a step has come. */
typedef struct {
    unsigned phase;
    bool begun; /* The phase has set its cursor up. */
    unsigned outer, inner, end;
    bool may_change_scene;
} RnCursor;

struct RnWorld {
    RnHeap heap;
    RnVm *vm;
    RnSpatial *spatial; /* NULL until it is needed. */
    bool halted;        /* It is over, or a probe has stopped it. */
    bool over;
    bool is_drawn; /* So it has to remember where things were a tick ago. */
    bool is_in_room, is_guest;
    RnBudget budget;
    RnTime time;
    RnQueue queue;
    RnObjects objects;
    RnCurrent current;
    RnCursor cursor;
    RnThought thought;
    bool traces_brains;

    RnPackage *package;
    const RnCatalog *catalog;
    RnWorldOptions options;
    RnProgram program;
    RnComponents components;
    RnComponentType *object_type;
    RnScene scene;
    RnFaults faults;
    RnObserver observer;
    const RnRun *followed; /* The waiting run that a debugger is stepping through, or NULL. */

    guint64 random;
    RnInput *input;
    RnRoom *room; /* NULL in a world that never runs. */
    RnSaves *saves;
    RnSounds *sounds;
    GHashTable *image_sizes; /* See runtime/render/image-sizes.h. */
    RnPhysics *physics;      /* NULL until there is a body. */
    RnSolids *solids;        /* These three are NULL until they are needed. */
    RnGrids *grids;
    RnTeams *teams;
    RnService *services; /* Those that have hooks. */
    unsigned service_count;
    RnWaits waits;
};

/* A world that has loaded its code, and has no objects. */
RnWorld *rn_world_new_empty(RnPackage *package, const RnCatalog *catalog, const RnWorldOptions *options,
                            GError **error);

/* Whether the start has run, no step is under way, and there will be another. */
bool rn_world_is_between_steps(const RnWorld *world);
/* Between steps, makes the next one an interlude: it delivers what is queued, and no time passes. */
void rn_world_begin_interlude(RnWorld *world);

/* Ends the play. */
static inline void rn_world_end(RnWorld *world) {
    world->over = world->halted = true;
}

/* Whether what is on a clock is drawn gliding on from where it is as this tick begins. */
bool rn_clock_begins_glide(const RnWorld *world, RnClock clock);
/* How far that glide has come, given the blend between real ticks. In slow motion it lasts for several. */
double rn_clock_blend(const RnWorld *world, RnClock clock, double blend);

/* From the world's seeded stream: uniform in [0, 1). */
double rn_world_roll(RnWorld *world);

/* Delivers what is queued. Returns false if the world has halted. */
static inline bool rn_world_settle(RnWorld *world) {
    if (G_UNLIKELY(world->halted))
        return false;
    return world->queue.tail == 0 || rn_world_deliver(world);
}

/* Frees what was destroyed or removed. No event may be queued. */
void rn_world_sweep(RnWorld *world);

/* Makes a script's handler the current one. Returns the budget, for rn_run_leave(). */
static inline gint64 rn_run_enter(RnWorld *world, RnScript *script, RnHandler *handler, bool visits_others) {
    world->current.script = script;
    world->current.handler = handler;
    if (G_UNLIKELY(world->spatial))
        rn_spatial_begin_run(world->spatial, script->base.object, visits_others);
    return world->heap.budget--;
}

/* Charges the handler. Returns whether the budget needs no review. */
static inline bool rn_run_leave(RnWorld *world, RnHandler *handler, gint64 budget_before) {
    handler->spent += budget_before - world->heap.budget;
    return world->heap.budget >= world->budget.floor;
}

/* Fires a handler. `args` are the event's source, then its payload. This is the path of every event and tick. */
static inline void rn_fire(RnWorld *world, RnScript *script, RnHandler *handler, const RnSlot *args) {
    if (G_UNLIKELY(!handler->plain)) {
        rn_fire_with_care(world, script, handler, args);
        return;
    }
    gint64 budget = rn_run_enter(world, script, handler, false);
    RnRunStatus status =
        rn_vm_run(world->vm, handler->body, &script->instance, args + !handler->any_object, &world->current.fiber);
    if (G_LIKELY(rn_run_leave(world, handler, budget) && status == RN_RUN_DONE))
        world->current.script = NULL;
    else
        rn_run_conclude(world, status);
}
