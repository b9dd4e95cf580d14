/* A step, as a machine of phases. Its cursor lives in the world, so that a probe can stop a tick anywhere and the next
 * step go on from there.
 *
 * A step is one tick of the real clock. With it go as many ticks of the game clock as the time scale makes due, which
 * may be none: the first shares a pass through the phases with the real tick, and each other has a pass of its own. */
#include "runtime/input/devices.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

enum {
    LOOK_AHEAD = 6
};

typedef enum {
    PHASE_START,
    PHASE_FIRST_REMOVALS,
    PHASE_INPUT,
    PHASE_WAITS,
    PHASE_HANDLERS,
    PHASE_COMPONENTS,
    PHASE_PHYSICS,
    PHASE_FOLLOWERS,
    PHASE_ENDING,
    PHASE_REMOVALS,
} Phase;

static inline void begin_turn(const RnWorld *world, const char *title) {
    if (G_UNLIKELY(world->observer.turn))
        world->observer.turn(world->observer.context, title);
}

static void announce_scene(RnWorld *world) {
    RnText *path = rn_text_from_string(&world->heap, world->scene.path);
    rn_service_emit(world, &rn_scene_service, RN_SCENE_ENTERED, RN_VALUES(RN_TEXT(path)));
    rn_release(&world->heap, path);
}

/* Queueing every start before any component runs puts `on start` ahead of the events that the components raise. */
static void begin_start(RnWorld *world) {
    const GPtrArray *all = world->objects.all;
    for (unsigned i = 0; i < all->len; i++)
        rn_object_queue_start(all->pdata[i]);
    announce_scene(world);
    for (unsigned i = 0; i < all->len; i++)
        for (RnComponent *component = ((RnObject *)all->pdata[i])->components; component; component = component->next)
            if (!component->type->graph)
                rn_component_start(component);
    rn_cameras_direct(world);
    rn_services_arrange(world);
}

bool rn_clock_begins_glide(const RnWorld *world, RnClock clock) {
    return clock == RN_CLOCK_STOPPED || world->time.paused || world->time.advancing & 1u << clock;
}

double rn_clock_blend(const RnWorld *world, RnClock clock, double blend) {
    const RnTime *time = &world->time;
    if (clock == RN_CLOCK_STOPPED || blend >= 1 || (clock == RN_CLOCK_GAME && time->paused))
        return 1;
    if (clock == RN_CLOCK_GAME && time->scale < RN_TICK_PARTS)
        return MIN((time->owed + blend * time->scale) / RN_TICK_PARTS, 1);
    return blend;
}

static void remember_poses(RnWorld *world) {
    const GPtrArray *all = world->objects.all;
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = all->pdata[i];
        if (rn_clock_begins_glide(world, object->clock)) {
            object->previous_pose = object->own.pose;
            object->has_previous_pose = true;
        }
    }
    rn_cameras_remember(world);
    if (rn_clock_begins_glide(world, RN_CLOCK_GAME)) {
        world->scene.previous_camera = world->scene.camera;
        world->scene.previous_zoom = world->scene.zoom;
    }
}

static bool is_game_tick_due(const RnTime *time) {
    return !time->paused && time->owed >= RN_TICK_PARTS;
}

static void advance_clocks(RnWorld *world, bool is_real) {
    RnTime *time = &world->time;
    time->advancing = is_real ? 1u << RN_CLOCK_REAL : 0;
    if (is_real) {
        time->now[RN_CLOCK_REAL]++;
        /* Whole ticks that a pause cut off are forgiven. */
        time->owed = time->owed % RN_TICK_PARTS + (time->paused ? 0 : time->scale);
    }
    if (is_game_tick_due(time)) {
        time->owed -= RN_TICK_PARTS;
        time->now[RN_CLOCK_GAME]++;
        time->advancing |= 1u << RN_CLOCK_GAME;
    }
    if (is_real && world->is_drawn)
        remember_poses(world);
    rn_budget_begin_tick(world);
    /* This comes before input, whose handlers may begin waits that are due a whole lap from now. */
    rn_waits_begin_tick(world);
}

/* Objects that are spawned by a tick handler have their first in the next tick. */
static void begin_handlers(RnWorld *world) {
    RnTopic *tick = world->program.tick;
    rn_audience_sort(&tick->audience);
    world->cursor.inner = 0;
    world->cursor.end = tick->audience.count;
    if (tick->wait_count > 0)
        rn_world_raise(world, RN_DELIVER_TO_WAITS, tick, NULL, RN_VALUES(RN_NUMBER(RN_STEP_SECONDS)), 1);
}

static bool run_handlers(RnWorld *world) {
    const RnAudience *audience = &world->program.tick->audience;
    const unsigned end = world->cursor.end, advancing = world->time.advancing;
    RnSlot args[] = {{0}, {.number = RN_STEP_SECONDS}};
    unsigned next = world->cursor.inner;
    while (rn_world_settle(world) && next < end) {
        RnListener listener = audience->items[next++];
        /* A crowd does not fit the cache. Scripts are fetched well ahead, and their objects once they have arrived. */
        if (next + LOOK_AHEAD < end) {
            rn_prefetch(audience->items[next + LOOK_AHEAD].script, 3);
            rn_prefetch(audience->items[next + LOOK_AHEAD / 2].script->base.object, 1);
        }
        if (G_LIKELY(listener.script->base.beat & advancing)) {
            args[0].object = listener.script->instance.object;
            rn_fire(world, listener.script, listener.handler, args);
        }
    }
    world->cursor.inner = next;
    return !world->halted;
}

static void begin_followers(RnWorld *world) {
    world->cursor.outer = world->cursor.inner = world->cursor.end = 0;
}

static void begin_components(RnWorld *world) {
    world->time.pass++;
    begin_followers(world);
}

typedef void (*TickHook)(RnComponent *component);

/* The budget is for what graphs do, so what a component's own searches cost is given back. */
static void tick_component(RnWorld *world, RnComponent *component, TickHook hook) {
    gint64 budget = world->heap.budget;
    begin_turn(world, component->type->descriptor->label);
    hook(component);
    if (component->type->descriptor != &rn_ai_brain_component)
        world->heap.budget = budget;
}

/* A service has one turn, which the cursor counts like a component's. */
static bool run_service(RnWorld *world, const RnComponentType *type) {
    const RnServiceHooks *hooks = type->descriptor->service_hooks;
    if (!hooks->tick || world->cursor.phase != PHASE_COMPONENTS || world->cursor.inner++ > 0)
        return true;
    gint64 budget = world->heap.budget;
    begin_turn(world, type->descriptor->label);
    hooks->tick(world, type->service_state);
    world->heap.budget = budget;
    return rn_world_settle(world);
}

static bool run_components(RnWorld *world) {
    const GPtrArray *types = world->components.types;
    RnCursor *cursor = &world->cursor;
    for (; cursor->outer < types->len; cursor->outer++, cursor->inner = 0) {
        const RnComponentType *type = types->pdata[cursor->outer];
        TickHook hook = cursor->phase == PHASE_COMPONENTS ? type->hooks->tick : type->hooks->late_tick;
        if (cursor->inner == 0)
            cursor->end = hook ? type->instances->len : 0;
        if (type->descriptor->service_hooks && !run_service(world, type))
            return false;
        while (cursor->inner < cursor->end) {
            RnComponent *component = type->instances->pdata[cursor->inner++];
            /* As for scripts. What comes and goes, such as shots, is scattered over its pool. */
            if (cursor->inner + LOOK_AHEAD < cursor->end) {
                rn_prefetch(type->instances->pdata[cursor->inner + LOOK_AHEAD], 4);
                rn_prefetch(((RnComponent *)type->instances->pdata[cursor->inner + LOOK_AHEAD / 2])->object, 4);
            }
            if (hook && component->beat & world->time.advancing)
                tick_component(world, component, hook);
            if (!rn_world_settle(world))
                return false;
        }
    }
    return true;
}

static void begin_physics(RnWorld *world) {
    if (world->physics && !world->is_guest && world->time.advancing & 1u << RN_CLOCK_GAME)
        rn_physics_step(world);
}

static bool run_physics(RnWorld *world) {
    while (world->physics && rn_physics_announce_next(world))
        if (!rn_world_settle(world))
            return false;
    return true;
}

static void begin_ending(RnWorld *world) {
    if (!is_game_tick_due(&world->time))
        rn_service_emit(world, &rn_time_service, RN_TIME_TICK_ENDED, NULL);
}

void rn_world_sweep(RnWorld *world) {
    rn_components_sweep(world);
    rn_objects_sweep(world);
}

static bool run_removals(RnWorld *world) {
    /* Ending a stranded run may give a queued firing its turn, which may remove more. */
    while (world->components.removed->len > 0) {
        rn_runs_end_stranded(world);
        if (world->queue.tail == 0)
            break;
        if (!rn_world_settle(world))
            return false;
    }
    rn_world_sweep(world);
    rn_services_arrange(world);
    return true;
}

/* What the old scene's going means to the globals is queued, and reaches them before the new scene starts. */
static void change_scene(RnWorld *world) {
    const RnSceneTemplate *scene = g_steal_pointer(&world->scene.next);
    g_autoptr(GError) error = NULL;
    rn_scene_leave(world, false);
    rn_services_leave_scene(world);
    rn_runs_end_stranded(world);
    rn_world_sweep(world);
    rn_budget_begin_tick(world);
    if (!rn_scene_enter(world, scene, &error)) {
        rn_world_report(world, RN_PROBLEM_FAULT, "%s: %s", scene->path, error->message);
        rn_world_end(world);
    }
}

static const struct {
    const char *title;
    void (*begin)(RnWorld *world);
    bool (*run)(RnWorld *world); /* Returns false if the world halts, and is then called again. */
} phases[] = {
    [PHASE_START] = {N_("Start"), begin_start, NULL},
    [PHASE_FIRST_REMOVALS] = {N_("Removals"), rn_cameras_direct, run_removals},
    [PHASE_INPUT] = {N_("Input"), rn_input_begin_tick, NULL},
    [PHASE_WAITS] = {N_("Waits"), NULL, rn_waits_resume_due},
    [PHASE_HANDLERS] = {N_("Tick Events"), begin_handlers, run_handlers},
    [PHASE_COMPONENTS] = {N_("Components"), begin_components, run_components},
    [PHASE_PHYSICS] = {N_("Physics"), begin_physics, run_physics},
    [PHASE_FOLLOWERS] = {N_("Components"), begin_followers, run_components},
    [PHASE_ENDING] = {N_("Tick Events"), begin_ending, NULL},
    [PHASE_REMOVALS] = {N_("Removals"), rn_cameras_direct, run_removals},
};

static bool run_phase(RnWorld *world) {
    RnCursor *cursor = &world->cursor;
    begin_turn(world, phases[cursor->phase].title);
    if (!cursor->begun && phases[cursor->phase].begin)
        phases[cursor->phase].begin(world);
    cursor->begun = true;
    rn_world_check_memory(world);
    if (!rn_world_settle(world) || (phases[cursor->phase].run && !phases[cursor->phase].run(world)))
        return false;
    cursor->begun = false;
    return true;
}

/* Moves the cursor to the next phase. Returns false if that belongs to the next step. */
static bool next_phase(RnWorld *world) {
    RnCursor *cursor = &world->cursor;
    if (cursor->phase != PHASE_FIRST_REMOVALS && cursor->phase != PHASE_REMOVALS) {
        cursor->phase++;
        return true;
    }
    /* One change a step keeps scenes that leave as they start from going round for ever. */
    if (world->scene.next && cursor->may_change_scene) {
        cursor->may_change_scene = false;
        cursor->phase = PHASE_START;
        change_scene(world);
        return !world->over;
    }
    cursor->phase = PHASE_INPUT;
    if (!is_game_tick_due(&world->time))
        return false;
    advance_clocks(world, false);
    return true;
}

bool rn_world_is_between_steps(const RnWorld *world) {
    return world->cursor.phase == PHASE_INPUT && !world->halted;
}

void rn_world_begin_interlude(RnWorld *world) {
    world->cursor.phase = PHASE_FIRST_REMOVALS;
}

RnStepStatus rn_world_step(RnWorld *world) {
    if (world->over)
        return RN_STEP_DONE;
    if (world->current.stopped) {
        rn_run_go_on(world);
    } else {
        world->cursor.may_change_scene = true;
        if (world->cursor.phase == PHASE_INPUT)
            advance_clocks(world, true);
        else
            rn_budget_begin_tick(world);
    }
    while (run_phase(world) && next_phase(world))
        continue;
    begin_turn(world, NULL);
    return world->current.stopped ? RN_STEP_STOPPED : RN_STEP_DONE;
}
