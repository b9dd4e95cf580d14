/* AI Mover: decides where to go, and has the object's controller go there. */
#include "runtime/components/ai/ai-mover.h"

#include "runtime/components/ai/cover.h"
#include "runtime/components/combat/health.h"
#include "runtime/components/combat/team.h"
#include "runtime/components/control/controller.h"
#include "runtime/movement/paths.h"
#include "runtime/world/state.h"

enum {
    PATROL,
    FOLLOW,
    FLEE,
    IDLE
};

enum {
    ONE_OBJECT,
    NEAREST_ENEMY,
    NEAREST_ALLY
};

enum {
    TARGET_SPOTTED,
    TARGET_LOST,
    TARGET_UNREACHABLE
};

enum {
    SQUAD_SIZE = 32,  /* Movers that do their slow work on the same tick. */
    SPOT_RADIUS = 4,  /* How near is near enough to a place in cover or the end of a patrol. */
    FLIGHT_CELLS = 8, /* How far ahead a mover that flees plans. */
    SCENERY_GAP = 10, /* Between it and scenery that it hides behind. */
};

typedef struct {
    RnComponent base;
    int behavior, mode, axis;
    bool avoids_obstacles, checks_sight, uses_scenery;
    bool sees_target, has_sight, is_pathing, seeks_cover, is_in_cover;
    bool has_spot, is_stuck, patrols_back, has_warned;
    RnHandle target, current, cover;
    double detect_range, stop_within, waypoint_reach, repath_tolerance;
    gint64 retarget_at, repath_at, recover_at;
    RnRoute route;
    RnVec2 goal; /* That the route was planned for. */
    RnVec2 home, spot;
    RnText *obstacle_group;
    double patrol_distance, retarget_interval, agent_radius, cell_size, repath_interval, cover_radius;
} Mover;

static RnWorld *world_of(const Mover *self) {
    return self->base.object->world;
}

/* Squads take turns within the first interval, so that a crowd that starts together does not think together. */
static gint64 next_turn(const Mover *self, gint64 last_turn, double interval) {
    gint64 ticks = MAX(rn_ticks_from_seconds(interval), 1);
    /* Globals are not counted, since a playtest is one more of them. */
    guint64 rank = self->base.object->serial - world_of(self)->objects.global_count;
    gint64 delay = last_turn == 0 ? (gint64)(rank / SQUAD_SIZE % (guint64)ticks) : 0;
    return rn_component_now(&self->base) + ticks + delay;
}

static double radius_of(const Mover *self) {
    RnVec2 half = rn_object_half_size(self->base.object);
    return self->agent_radius > 0 ? self->agent_radius : MAX(half.x, half.y);
}

static RnSolidFilter obstacles(const Mover *self, const RnObject *target, bool only_scenery) {
    return (RnSolidFilter){{self->base.object, target}, self->obstacle_group, .only_scenery = only_scenery};
}

/* Targets */

static RnObject *held_target(const Mover *self) {
    return rn_world_find_object(world_of(self), self->mode == ONE_OBJECT ? self->target : self->current);
}

static bool is_in_range(const Mover *self, RnVec2 position, const RnObject *target) {
    return self->detect_range == 0 ||
           rn_vec2_distance(position, rn_object_world_position(target)) <= self->detect_range;
}

static RnObject *find_target(Mover *self, RnVec2 position) {
    RnObject *held = held_target(self);
    held = held && held->active ? held : NULL;
    if (self->mode == ONE_OBJECT)
        return held;
    bool is_lost = self->current.bits != 0 && (!held || rn_object_is_dead(held) || !is_in_range(self, position, held));
    if (!is_lost && rn_component_now(&self->base) < self->retarget_at)
        return held;
    self->retarget_at = next_turn(self, self->retarget_at, self->retarget_interval);
    return rn_object_find_nearest_sided(self->base.object, self->mode == NEAREST_ALLY,
                                        self->detect_range > 0 ? self->detect_range : INFINITY);
}

static void look(Mover *self, RnVec2 position, const RnObject *target) {
    bool sees = target && is_in_range(self, position, target);
    if (sees != self->sees_target)
        rn_component_emit(&self->base, sees ? TARGET_SPOTTED : TARGET_LOST, NULL);
    self->sees_target = sees;
    self->current = rn_object_handle(target);
    bool wants_sight = self->checks_sight || self->avoids_obstacles;
    RnSolidFilter filter = obstacles(self, target, false);
    bool is_clear = target && (wants_sight || self->seeks_cover) &&
                    rn_solids_is_clear(rn_world_solids(world_of(self), false), position,
                                       rn_object_world_position(target), 0, &filter);
    self->has_sight = wants_sight && is_clear;
    self->is_in_cover = self->seeks_cover && target && !is_clear;
}

RnObject *rn_ai_mover_target(const RnObject *object) {
    const Mover *self = rn_object_get_active(object, &rn_ai_mover_component);
    return self ? held_target(self) : NULL;
}

/* Getting there */

static void plan_route(Mover *self, RnVec2 position, RnVec2 goal) {
    RnWorld *world = world_of(self);
    RnGridPlan plan = {
        {.high = rn_world_stage_size(world)}, self->cell_size, ceil(radius_of(self)), self->obstacle_group};
    rn_route_set(rn_component_heap(&self->base), &self->route,
                 rn_grid_find_path(world, rn_world_grid(world, &plan, false), position, goal));
    self->goal = goal;
    self->repath_at = next_turn(self, self->repath_at, self->repath_interval);
    if (!self->route.points && !self->is_stuck)
        rn_component_emit(&self->base, TARGET_UNREACHABLE, NULL);
    self->is_stuck = !self->route.points;
}

static void drop_route(Mover *self) {
    rn_route_set(rn_component_heap(&self->base), &self->route, NULL);
    self->is_stuck = false;
}

static RnWish head_for(RnVec2 position, RnVec2 goal, double stop_within) {
    RnVec2 way = rn_vec2_subtract(goal, position);
    double distance = rn_vec2_length(way) - stop_within;
    return distance > 0.5 ? (RnWish){rn_vec2_direction(way), distance} : (RnWish){0};
}

static RnWish follow_route(Mover *self, RnVec2 position, RnVec2 goal) {
    RnRoute *route = &self->route;
    bool has_plan = route->points || self->is_stuck;
    if ((!has_plan || rn_component_now(&self->base) >= self->repath_at ||
         rn_vec2_distance(goal, self->goal) > self->repath_tolerance) &&
        rn_grids_have_time(world_of(self)))
        plan_route(self, position, goal);
    while (route->next + 1 < rn_length(route->points) &&
           rn_vec2_distance(position, rn_route_waypoint(route)) <= MAX(self->waypoint_reach, 1))
        route->next++;
    self->is_pathing = !rn_route_is_done(route);
    if (!self->is_pathing)
        return (RnWish){0};
    RnWish wish = head_for(position, rn_route_waypoint(route), 0);
    wish.distance = route->next + 1 < rn_length(route->points) ? INFINITY : wish.distance;
    return wish;
}

/* `target` is what it is going to, if that is an object. */
static RnWish go_to(Mover *self, RnVec2 position, RnVec2 goal, double stop_within, const RnObject *target) {
    RnWish straight = head_for(position, goal, stop_within);
    if (!self->avoids_obstacles)
        return straight;
    /* It is taken for a little smaller than it is, so that a wall which it only brushes is not in the way. */
    RnSolidFilter filter = obstacles(self, target, true);
    RnSolids *solids = rn_world_solids(world_of(self), false);
    double radius = radius_of(self);
    RnVec2 end =
        rn_vec2_add(position, rn_vec2_scale(straight.direction,
                                            MAX(straight.distance + stop_within - MAX(radius, stop_within), 0)));
    bool is_seen = (target && self->has_sight) || rn_solids_is_clear(solids, position, goal, 0, &filter);
    if (!is_seen || !rn_solids_is_clear(solids, position, end, radius - 1, &filter))
        return follow_route(self, position, goal);
    drop_route(self);
    return straight;
}

/* Behaviours */

static RnWish patrol(Mover *self, RnVec2 position, const RnController *controller) {
    double reach = self->patrols_back ? -self->patrol_distance : self->patrol_distance;
    RnVec2 end = rn_vec2_add(self->home, self->axis == 0 ? (RnVec2){reach, 0} : (RnVec2){0, reach});
    RnWish wish = go_to(self, position, end, 0, NULL);
    bool is_thwarted = self->is_stuck ? rn_component_now(&self->base) + 1 >= self->repath_at
                                      : controller->is_blocked && !self->is_pathing;
    if (!is_thwarted && (self->is_stuck || wish.distance > SPOT_RADIUS))
        return wish;
    self->patrols_back = !self->patrols_back;
    rn_route_set(rn_component_heap(&self->base), &self->route, NULL);
    return (RnWish){0};
}

static RnWish flee(Mover *self, RnVec2 position, RnVec2 threat) {
    RnVec2 away = rn_vec2_direction(rn_vec2_subtract(position, threat));
    away = rn_vec2_is_zero(away) ? (RnVec2){1, 0} : away;
    RnWish wish =
        go_to(self, position, rn_vec2_add(position, rn_vec2_scale(away, FLIGHT_CELLS * self->cell_size)), 0, NULL);
    return (RnWish){wish.distance > 0 ? wish.direction : away, INFINITY};
}

typedef struct {
    RnVec2 position, threat, spot;
    double standoff, distance;
    bool is_found;
} Hideout;

static void consider_scenery(const RnSolid *solid, void *context) {
    Hideout *best = context;
    RnVec2 spot = rn_spot_behind(&solid->hull, solid->position, best->threat, best->standoff);
    double distance = rn_vec2_distance(best->position, spot);
    /* Marked cover that is full stays full. */
    if (distance < best->distance && !rn_object_get(solid->object, &rn_cover_component))
        *best = (Hideout){best->position, best->threat, spot, best->standoff, distance, true};
}

static void leave_cover(Mover *self) {
    rn_cover_release(rn_world_find_object(world_of(self), self->cover), self->base.object);
    self->cover = RN_NONE;
    self->has_spot = false;
}

static void choose_spot(Mover *self, RnVec2 position, const RnObject *target) {
    RnVec2 threat = rn_object_world_position(target);
    RnObject *object = self->base.object, *cover = rn_world_find_object(world_of(self), self->cover);
    cover = rn_cover_is_claimed_by(cover, object) ? cover : rn_cover_find(object, self->cover_radius);
    self->has_spot = rn_cover_claim(cover, object, threat, &self->spot);
    self->cover = self->has_spot ? cover->handle : RN_NONE;
    if (self->has_spot || !self->uses_scenery)
        return;
    Hideout best = {position, threat, .standoff = radius_of(self) + SCENERY_GAP, .distance = self->cover_radius};
    RnSolidFilter filter = obstacles(self, target, true);
    rn_solids_visit(rn_world_solids(world_of(self), false),
                    rn_bounds_grow((RnBounds){position, position}, self->cover_radius), &filter, consider_scenery,
                    &best);
    self->has_spot = best.is_found;
    self->spot = best.spot;
}

static RnWish decide(Mover *self, RnVec2 position, const RnObject *target, const RnController *controller) {
    if (!self->seeks_cover || !target) {
        if (self->has_spot)
            leave_cover(self);
    } else if (rn_component_now(&self->base) >= self->recover_at) {
        self->recover_at = next_turn(self, self->recover_at, self->retarget_interval);
        choose_spot(self, position, target);
    }
    if (self->has_spot)
        return go_to(self, position, self->spot, 0, NULL);
    if (self->behavior == PATROL)
        return patrol(self, position, controller);
    if (self->behavior == FOLLOW && self->sees_target)
        return go_to(self, position, rn_object_world_position(target), self->stop_within, target);
    if (self->behavior == FLEE && self->sees_target)
        return flee(self, position, rn_object_world_position(target));
    drop_route(self);
    return (RnWish){0};
}

static void start(RnComponent *component) {
    ((Mover *)component)->home = rn_object_world_position(component->object);
}

static void tick(RnComponent *component) {
    Mover *self = (Mover *)component;
    RnVec2 position = rn_object_world_position(component->object);
    const RnObject *target = find_target(self, position);
    look(self, position, target);
    RnController *controller = rn_object_controller(component->object);
    self->is_pathing = false;
    if (!controller || controller->driver != RN_DRIVER_AI) {
        /* A controller that is not the AI's may have been handed to the player on purpose. */
        if (!controller && !self->has_warned && self->behavior != IDLE) {
            rn_component_warn(component,
                              _("It has nothing to drive. Add a controller, and set its Controlled By to AI."));
            self->has_warned = true;
        }
        return;
    }
    RnWish wish = decide(self, position, target, controller);
    /* Caught by a corner that it all but clears, it would slide along it ever more slowly. A slant gets it past. */
    if (controller->is_blocked && self->avoids_obstacles && wish.direction.x != 0 && wish.direction.y != 0)
        wish.direction = (RnVec2){copysign(M_SQRT1_2, wish.direction.x), copysign(M_SQRT1_2, wish.direction.y)};
    if (wish.distance > 0)
        rn_controller_steer(controller, wish);
}

static void changed(RnComponent *component) {
    Mover *self = (Mover *)component;
    if (component->active)
        return;
    leave_cover(self);
    drop_route(self);
    self->is_pathing = false;
    look(self, (RnVec2){0}, NULL);
}

static void free_state(RnComponent *component) {
    drop_route((Mover *)component);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Mover *self = (const Mover *)component;
    hash = rn_hash_mix(rn_hash_mix(hash, (guint64)self->retarget_at), (guint64)self->repath_at);
    return rn_route_hash(rn_component_heap(component), &self->route,
                         rn_hash_mix(hash, self->cover.bits + self->patrols_back));
}

/* Members */

static void set_behavior(void *holder, RnCall *call) {
    Mover *self = holder;
    if (self->behavior != (int)call->args[0].number)
        drop_route(self);
    self->behavior = (int)call->args[0].number;
}

static void change_mode(void *holder, RnValue mode) {
    Mover *self = holder;
    self->mode = (int)mode.number;
    self->current = RN_NONE;
    self->retarget_at = 0;
}

static void set_mode(void *self, RnCall *call) {
    change_mode(self, call->args[0]);
}

static void set_target(void *holder, RnCall *call) {
    Mover *self = holder;
    self->mode = ONE_OBJECT;
    self->current = self->target = call->args[0].object;
}

static void set_cover_seeking(void *holder, RnCall *call) {
    Mover *self = holder;
    bool seeks = call->args[0].number != 0;
    self->recover_at = seeks && self->seeks_cover ? self->recover_at : 0;
    self->seeks_cover = seeks;
    self->is_in_cover &= seeks;
    if (!seeks)
        leave_cover(self);
}

static void has_target(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(held_target(self));
}

static void sees_target(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Mover *)self)->sees_target);
}

static void has_clear_shot(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(((Mover *)self)->has_sight);
}

static const char *const behaviors[] = {"patrol", "follow", "flee", "idle", NULL};
static const char *const modes[] = {"object", "nearestEnemy", "nearestAlly", NULL};
static const char targeting[] = N_("Targeting"), pathfinding[] = N_("Pathfinding"), hiding[] = N_("Cover");

#define PIXELS(value) &rn_type_number, RN_UNIT_PIXELS, .maximum = 1e6, .default_number = (value)
#define SECONDS(value) &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY, .default_number = (value)
#define AT(member) offsetof(Mover, member)
#define FLAG(id, label, help, member) \
    { {id, label, help, &rn_type_bool}, NULL, AT(member), .output = true }

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"behavior", N_("Behavior"), N_("What it does."), &rn_type_text, .choices = behaviors}, NULL, AT(behavior)},
    {{"detectRange", N_("Detect Range"), N_("How near its target must be. 0 means any distance."), PIXELS(0)},
     NULL,
     AT(detect_range)},
    {{"patrolDistance", N_("Patrol Distance"), N_("How far it goes each way from where it started."), PIXELS(96)},
     NULL,
     AT(patrol_distance)},
    {{"patrolAxis", N_("Patrol Axis"), N_("Which way it patrols."), &rn_type_text,
      .choices = RN_CHOICES("horizontal", "vertical")},
     NULL,
     AT(axis)},
    {{"stopWithin", N_("Stop Within"), N_("How near it follows."), PIXELS(8)}, NULL, AT(stop_within)},
    {{"targetMode", N_("Target Mode"), N_("One object, or the nearest of another team or of its own."), &rn_type_text,
      .choices = modes},
     targeting,
     AT(mode),
     .set = change_mode},
    {{"target", N_("Target"), N_("The object to follow or flee."), &rn_type_object}, targeting, AT(target)},
    {{"retargetInterval", N_("Retarget Interval"), N_("How long it keeps a target before it looks for a nearer one."),
      SECONDS(0.25)},
     targeting,
     AT(retarget_interval)},
    {{"checkLineOfSight", N_("Check Line of Sight"), N_("Keeps Line of Sight up to date. Avoid Obstacles does too."),
      &rn_type_bool},
     targeting,
     AT(checks_sight)},
    {{"avoidObstacles", N_("Avoid Obstacles"), N_("It finds a way round colliders, within the stage."), &rn_type_bool},
     pathfinding,
     AT(avoids_obstacles)},
    {{"obstacleGroup", N_("Obstacle Group"), N_("Only this group is in the way. Empty means every collider."),
      &rn_type_text, .hint = RN_HINT_GROUP},
     pathfinding,
     AT(obstacle_group)},
    {{"agentRadius", N_("Agent Radius"), N_("How far it keeps from obstacles. 0 goes by its size."), PIXELS(0)},
     pathfinding,
     AT(agent_radius)},
    {{"navCellSize", N_("Cell Size"), N_("Smaller cells find narrower ways, and take longer."), PIXELS(24),
      .minimum = 2},
     pathfinding,
     AT(cell_size)},
    {{"repathInterval", N_("Repath Interval"), N_("How long it keeps a route."), SECONDS(0.5)},
     pathfinding,
     AT(repath_interval)},
    {{"waypointReach", N_("Waypoint Reach"), N_("How near it must get to each corner of a route."), PIXELS(16)},
     pathfinding,
     AT(waypoint_reach)},
    {{"repathTolerance", N_("Repath Tolerance"), N_("It plans again early once its target has moved this far."),
      PIXELS(48)},
     pathfinding,
     AT(repath_tolerance)},
    {{"coverSearchRadius", N_("Search Radius"), N_("How far it goes for cover."), PIXELS(260)},
     hiding,
     AT(cover_radius)},
    {{"useUnmarkedCover", N_("Use Any Scenery"), N_("With no Cover in reach, it hides behind any collider."),
      &rn_type_bool, .default_number = true},
     hiding,
     AT(uses_scenery)},
    {{"currentTargetId", N_("Current Target"), N_("The target that it has now."), &rn_type_object},
     NULL,
     AT(current),
     .output = true},
    FLAG("seesTarget", N_("Sees Target"), N_("Whether its target is within Detect Range."), sees_target),
    FLAG("hasLineOfSight", N_("Line of Sight"), N_("Whether nothing is between it and its target."), has_sight),
    FLAG("isPathing", N_("Pathing"), N_("Whether it is following a route, and not going straight."), is_pathing),
    FLAG("coverSeeking", N_("Seeking Cover"), N_("Whether it has been told to hide."), seeks_cover),
    FLAG("isInCover", N_("In Cover"), N_("Whether it is hiding, and hidden from its target."), is_in_cover),
    {{0}},
};

static const RnMember members[] = {
    {"setBehavior", N_("Set Behavior"), N_("Makes it patrol, follow, flee or idle."), "chase patrol follow flee",
     .parameters = RN_PARAMETERS({"behavior", N_("Behavior"), NULL, &rn_type_text, .choices = behaviors}),
     .act = set_behavior},
    {"setTarget", N_("Set Target"), N_("Gives it one object to follow or flee."), "chase",
     .parameters = RN_PARAMETERS({"target", N_("Target Object"), NULL, &rn_type_object}), .act = set_target},
    {"setTargetMode", N_("Set Target Mode"), N_("Changes how it picks its target, and drops the one that it has."),
     .parameters = RN_PARAMETERS({"mode", N_("Mode"), NULL, &rn_type_text, .choices = modes}), .act = set_mode},
    RN_MEMBER_SET_ENABLED,
    {"setCoverSeeking", N_("Set Cover Seeking"), N_("Makes it hide from its target, or come out."), "hide",
     .parameters = RN_PARAMETERS({"seeking", N_("Seeking"), NULL, &rn_type_bool, .default_number = true}),
     .act = set_cover_seeking},
    {"hasTarget", N_("Has Target"), N_("Whether it has a target."), NULL, RN_MEMBER_CONDITION, .act = has_target},
    {"seesTarget", N_("Sees Target"), N_("Whether its target is within Detect Range."), NULL, RN_MEMBER_CONDITION,
     .act = sees_target},
    {"hasClearShot", N_("Has Clear Shot"),
     N_("Whether nothing is between it and its target. It needs Check Line of Sight."), "sight", RN_MEMBER_CONDITION,
     .act = has_clear_shot},
    {0},
};

const RnDescriptor rn_ai_mover_component = {
    .id = "aiMover",
    .label = N_("AI Mover"),
    .help = N_("Drives a controller that is Controlled By AI: it patrols, follows, flees and hides."),
    .category = N_("Control"),
    .icon = "find-location-symbolic",
    .fields = fields,
    .members = members,
    .events =
        (const RnEvent[]){
            [TARGET_SPOTTED] = {"targetSpotted", N_("Target Spotted"), N_("A target has come within Detect Range.")},
            [TARGET_LOST] = {"targetLost", N_("Target Lost"), N_("No target is within Detect Range any more.")},
            [TARGET_UNREACHABLE] = {"targetUnreachable", N_("Target Unreachable"),
                                    N_("There is no way to where it is going.")},
            {0}},
    .gizmos = RN_GIZMOS({"detectRange", NULL, RN_GIZMO_CIRCLE, RN_SPACE_UPRIGHT},
                        {"patrolDistance", NULL, RN_GIZMO_SPAN, RN_SPACE_UPRIGHT,
                         .when = "{\"behavior\": \"patrol\", \"patrolAxis\": \"horizontal\"}"},
                        {"patrolDistance", NULL, RN_GIZMO_SPAN, RN_SPACE_UPRIGHT, .turn = 90,
                         .when = "{\"behavior\": \"patrol\", \"patrolAxis\": \"vertical\"}"}),
    .cautions = RN_CAUTIONS({N_("It needs a controller whose Controlled By is AI."), NULL,
                             RN_CHOICES("topDownController", "sideScrollerController", "platformerController")}),
    .size = sizeof(Mover),
    .hooks =
        &(const RnComponentHooks){
            .start = start, .changed = changed, .tick = tick, .hash = hash_state, .free = free_state},
};
