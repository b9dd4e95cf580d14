#include "runtime/components/ai/navigation-region.h"
#include "runtime/library/library.h"
#include "runtime/movement/paths.h"
#include "runtime/world/state.h"

enum {
    REPLAN_TICKS = 10 /* The least between two plans, however often the scenery changes. */
};

typedef struct {
    RnComponent base;
    double speed, radius, spacing;
    RnActivity trip;
    RnRoute route;
    RnVec2 target;
    guint64 version; /* Of the grid that the route is for. */
    gint64 planned_at;
} Agent;

enum {
    FINISHED,
    UNREACHABLE
};

static void end_trip(Agent *self, bool finished) {
    rn_route_set(rn_component_heap(&self->base), &self->route, NULL);
    rn_activity_end(&self->base, &self->trip, finished);
}

static void cancel(RnComponent *component) {
    end_trip((Agent *)component, false);
}

/* Ends the trip if there is no way. */
static void plan(Agent *self, RnGrid *grid, RnVec2 position) {
    RnList *points = rn_grid_find_path(self->base.object->world, grid, position, self->target);
    rn_route_set(rn_component_heap(&self->base), &self->route, points);
    self->version = grid->version;
    self->planned_at = rn_component_now(&self->base);
    if (!points) {
        rn_component_emit(&self->base, UNREACHABLE, RN_VALUES(RN_NUMBER(self->target.x), RN_NUMBER(self->target.y)));
        cancel(&self->base);
    }
}

extern const RnDescriptor rn_navigation_agent_component;

static bool is_another_agent(const RnObject *object, const void *own) {
    return object != own && rn_object_get_active(object, &rn_navigation_agent_component);
}

/* It steps away from the nearest, at half its speed so that it still gets where it is going. */
static void make_room(const Agent *self) {
    const double golden_angle = 137.5;
    RnObject *object = self->base.object;
    RnVec2 position = rn_object_world_position(object);
    const RnObject *other = rn_world_find_nearest(object->world, position, self->spacing, is_another_agent, object);
    if (!other)
        return;
    RnVec2 gap = rn_vec2_subtract(position, rn_object_world_position(other)), away = rn_vec2_direction(gap);
    /* Those on one spot each leave it their own way. Globals are not counted, since a playtest is one more of them. */
    double angle = golden_angle * (double)(object->serial - object->world->objects.global_count);
    away = rn_vec2_is_zero(away) ? (RnVec2){rn_cos_degrees(angle), rn_sin_degrees(angle)} : away;
    double step = MIN(self->speed / 2 / RN_TICKS_PER_SECOND, self->spacing - rn_vec2_length(gap));
    RnVec2 goal = rn_vec2_add(position, rn_vec2_scale(away, step));
    if (step > 0.01 && rn_solids_is_clear(rn_world_solids(object->world, false), position, goal, self->radius / 2,
                                          &(RnSolidFilter){{object}, .only_scenery = true}))
        rn_object_set_world_position(object, goal);
}

static void tick(RnComponent *component) {
    Agent *self = (Agent *)component;
    RnObject *object = component->object;
    if (self->spacing > 0)
        make_room(self);
    if (!self->trip.running)
        return;
    RnVec2 position = rn_object_world_position(object);
    if (rn_component_now(component) >= self->planned_at + REPLAN_TICKS && rn_grids_have_time(object->world)) {
        RnGrid *grid = rn_navigation_grid_at(object->world, position, self->radius, false);
        if (grid->version != self->version)
            plan(self, grid, position);
    }
    for (double left = self->speed / RN_TICKS_PER_SECOND; !rn_route_is_done(&self->route); self->route.next++) {
        RnVec2 waypoint = rn_route_waypoint(&self->route);
        double distance = rn_vec2_distance(position, waypoint);
        if (distance > left + 1e-9) {
            position = rn_vec2_add(position, rn_vec2_scale(rn_vec2_subtract(waypoint, position), left / distance));
            break;
        }
        position = waypoint;
        left -= distance;
    }
    rn_object_set_world_position(object, position);
    if (self->trip.running && rn_route_is_done(&self->route)) {
        rn_component_emit(component, FINISHED, RN_VALUES(RN_NUMBER(position.x), RN_NUMBER(position.y)));
        end_trip(self, true);
    }
}

static void set_target(void *holder, RnCall *call) {
    Agent *self = holder;
    RnVec2 position = rn_object_world_position(self->base.object);
    cancel(&self->base);
    self->target = (RnVec2){call->args[0].number, call->args[1].number};
    rn_activity_begin(&self->base, &self->trip);
    plan(self, rn_navigation_grid_at(call->context, position, self->radius, true), position);
}

static void stop(void *self, RnCall *call) {
    cancel(self);
}

static void is_finished(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(!((Agent *)self)->trip.running);
}

static RnValue get_distance_left(void *holder) {
    const Agent *self = holder;
    return RN_NUMBER(rn_route_length_left(&self->route, rn_object_world_position(self->base.object)));
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, ((const Agent *)component)->route.next);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"speed", N_("Speed"), N_("How fast it walks."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .maximum = 1e6,
      .default_number = 120},
     .offset = offsetof(Agent, speed)},
    {{"radius", N_("Radius"), N_("How far it keeps from obstacles."), &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6,
      .default_number = 16},
     .offset = offsetof(Agent, radius)},
    {{"spacing", N_("Spacing"), N_("It edges away from agents that are nearer than this, so that a crowd spreads out."),
      &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6},
     .offset = offsetof(Agent, spacing)},
    {{"distanceLeft", N_("Distance Left"), N_("How far it has yet to walk."), &rn_type_number, RN_UNIT_PIXELS},
     .output = true,
     .get = get_distance_left},
    {{"path", N_("Path"), N_("The corners of the way that it is walking."), RN_LIST_OF(&rn_type_vec2), RN_UNIT_PIXELS},
     .offset = offsetof(Agent, route.points),
     .output = true},
    {{0}},
};

static const RnParameter one_point[] = {RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};

static const RnMember members[] = {
    {"setTarget", N_("Walk To"), N_("Walks to a point by the shortest way round the colliders."),
     "set target go navigate path", .flags = RN_MEMBER_TIMED, one_point, .act = set_target},
    {"stop", N_("Stop"), N_("Gives up on where it is going."), "cancel", .act = stop},
    {"isFinished", N_("Is Finished"), N_("Whether it has nowhere to go."), "arrived", RN_MEMBER_CONDITION,
     .act = is_finished},
    {0},
};

const RnDescriptor rn_navigation_agent_component = {
    .id = "navigationAgent",
    .label = N_("Navigation Agent"),
    .help = N_("Walks its object round colliders, within the Navigation Region that it is in, or else the stage."),
    .category = N_("Control"),
    .icon = "mark-location-symbolic",
    .fields = fields,
    .members = members,
    .events = (const RnEvent[]){[FINISHED] = {"navigationFinished", N_("Navigation Finished"), N_("It has got there."),
                                              "arrived", one_point},
                                [UNREACHABLE] = {"targetUnreachable", N_("Target Unreachable"),
                                                 N_("There is no way there, so it has stopped."), NULL, one_point},
                                {0}},
    .gizmos = RN_GIZMOS({"radius", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT}),
    .size = sizeof(Agent),
    .hooks = &(const RnComponentHooks){.tick = tick, .cancel = cancel, .hash = hash_state, .is_character = true},
};
