/* Time: the two clocks, the pause and the time scale. */
#include "runtime/world/state.h"

#include <math.h>

static RnTime *time_of(void *world) {
    return &((RnWorld *)world)->time;
}

static RnValue get_tick(void *world) {
    return RN_NUMBER((double)time_of(world)->now[RN_CLOCK_GAME]);
}

static RnValue get_real_tick(void *world) {
    return RN_NUMBER((double)time_of(world)->now[RN_CLOCK_REAL]);
}

static RnValue get_seconds(void *world) {
    return RN_NUMBER(get_tick(world).number / RN_TICKS_PER_SECOND);
}

static RnValue get_real_seconds(void *world) {
    return RN_NUMBER(get_real_tick(world).number / RN_TICKS_PER_SECOND);
}

static RnValue get_paused(void *world) {
    return RN_BOOL(time_of(world)->paused);
}

static void tell_components(RnWorld *world) {
    const GPtrArray *types = world->components.types;
    for (unsigned i = 0; i < types->len; i++) {
        const RnComponentType *type = types->pdata[i];
        world->heap.budget--;
        for (unsigned k = 0; type->hooks->changed && k < type->instances->len; k++) {
            RnComponent *component = type->instances->pdata[k];
            world->heap.budget--;
            if (component->clock == RN_CLOCK_GAME)
                rn_component_note_change(component);
        }
    }
}

static void set_paused(void *world, RnValue value) {
    bool paused = value.number != 0;
    if (time_of(world)->paused == paused)
        return;
    time_of(world)->paused = paused;
    tell_components(world);
    rn_service_emit(world, &rn_time_service, RN_TIME_PAUSE_CHANGED, RN_VALUES(RN_BOOL(paused)));
}

static RnValue get_scale(void *world) {
    return RN_NUMBER((double)time_of(world)->scale / RN_TICK_PARTS);
}

static void set_scale(void *world, RnValue scale) {
    time_of(world)->scale = (unsigned)round(scale.number * RN_TICK_PARTS);
}

static void call_set_paused(RnCall *call) {
    set_paused(call->context, call->args[0]);
}

static void call_set_scale(RnCall *call) {
    set_scale(call->context, call->args[0]);
}

static void is_paused(RnCall *call) {
    call->results[0] = get_paused(call->context);
}

#define SCALE                                                                                          \
    {                                                                                                  \
        "scale", N_("Time Scale"), N_("How fast game time passes. It takes effect at the next tick."), \
            &rn_type_number, RN_UNIT_TIMES, .maximum = 10, .default_number = 1                         \
    }

static const RnField fields[] = {
    {{"tick", N_("Game Tick"), N_("Ticks of game time, which stops in a pause and follows the time scale."),
      &rn_type_number, RN_UNIT_TICKS},
     .output = true,
     .get = get_tick},
    {{"realTick", N_("Real Tick"), N_("Ticks since the game began, which nothing stops."), &rn_type_number,
      RN_UNIT_TICKS},
     .output = true,
     .get = get_real_tick},
    {{"seconds", N_("Game Time"), N_("Game time in seconds."), &rn_type_number, RN_UNIT_SECONDS},
     .output = true,
     .get = get_seconds},
    {{"realSeconds", N_("Real Time"), N_("Real ticks in seconds."), &rn_type_number, RN_UNIT_SECONDS},
     .output = true,
     .get = get_real_seconds},
    {{"paused", N_("Game Paused"), N_("Whether game time is stopped."), &rn_type_bool},
     .set = set_paused,
     .get = get_paused},
    {SCALE, .set = set_scale, .get = get_scale},
    {{0}},
};

static const RnParameter pause_state[] = {{"paused", N_("Paused"), NULL, &rn_type_bool, .default_number = true}, {0}};

static const RnMember members[] = {
    {"setPaused", N_("Pause Game"), N_("Stops or restarts game time, from the next tick."), "resume freeze unpause",
     .parameters = pause_state, .call = call_set_paused},
    {"setScale", N_("Set Time Scale"), N_("Slows game time down, or speeds it up."), "slow motion fast speed",
     .parameters = RN_PARAMETERS(SCALE), .call = call_set_scale},
    {"isPaused", N_("Game Is Paused"), N_("Whether game time is stopped."), NULL, RN_MEMBER_CONDITION,
     .call = is_paused},
    {0},
};

static const RnEvent events[] = {
    [RN_TIME_PAUSE_CHANGED] = {"pauseChanged", N_("Pause Changed"), N_("The game was paused, or goes on."), "resume",
                               pause_state},
    [RN_TIME_TICK_ENDED] = {"tickEnded", N_("Tick Ended"),
                            N_("All else in a real tick has happened, physics included. It comes in a pause too."),
                            "late after"},
    {0},
};

const RnDescriptor rn_time_service = {
    .id = "Time",
    .label = N_("Time"),
    .help = N_("The game’s clock and the real one, the pause and slow motion."),
    .category = N_("Time"),
    .icon = "preferences-system-time-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_SHARED,
    .fields = fields,
    .members = members,
    .events = events,
};
