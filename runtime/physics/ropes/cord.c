#include "runtime/physics/ropes/cord.h"

#include "runtime/world/hash.h"
#include "runtime/world/state.h"

/* In px a tick. What is too far away for the rope is hauled in, since a jump would take it through walls. */
#define REEL 5.0
/* At a stiffness of 0.5, a crate of 32 × 32 stretches it by 9.6 px. */
#define HALF_STIFF_SPRING (1024 * 980 / 9.6)
#define SPRING_DAMPING 0.08
#define STILL_DISTANCE 0.02

enum {
    STILL_TICKS = 30
};

static RnRopeKnot *new_knot(RnWorld *world, double at, RnVec2 point) {
    RnRopeKnot *knot = rn_heap_alloc(&world->heap, sizeof *knot);
    if (knot)
        *knot = (RnRopeKnot){at, .point = point};
    return knot;
}

static void free_knot(RnWorld *world, RnRopeKnot *knot) {
    if (!knot)
        return;
    rn_sim_joint_clear(&knot->joint);
    if (knot->climber.bits != RN_NONE.bits)
        rn_sim_body_free(knot->hold.body);
    rn_heap_free(&world->heap, knot, sizeof *knot);
}

RnCord *rn_cord_new(RnWorld *world, const RnStrand *strand, double length) {
    RnCord *cord = rn_heap_alloc(&world->heap, sizeof *cord);
    if (!cord)
        return NULL;
    *cord = (RnCord){world, length, .strand = *strand, .gap = -1, .knot_count = 2};
    rn_obstacles_init(&cord->obstacles);
    cord->knots[0] = new_knot(world, 0, strand->beads[0].position);
    cord->knots[1] = new_knot(world, length, strand->beads[strand->count - 1].position);
    if (!cord->knots[0] || !cord->knots[1])
        g_clear_pointer(&cord, rn_cord_free);
    return cord;
}

void rn_cord_free(RnCord *cord) {
    for (unsigned i = 0; i < cord->knot_count; i++)
        free_knot(cord->world, cord->knots[i]);
    rn_obstacles_clear(&cord->obstacles);
    rn_heap_free(&cord->world->heap, cord, sizeof *cord);
}

static RnBounds with_point(RnBounds bounds, RnVec2 point) {
    return rn_bounds_join(bounds, (RnBounds){point, point});
}

RnBounds rn_cord_bounds(const RnCord *cord) {
    const double margin = 8;
    const RnBead *beads = cord->strand.beads;
    RnBounds bounds = {beads->position, beads->position};
    for (const RnBead *bead = beads; bead < beads + cord->strand.count; bead++)
        bounds = with_point(with_point(bounds, bead->position),
                            rn_vec2_add(bead->position, rn_vec2_scale(bead->velocity, 2 * RN_STEP_SECONDS)));
    for (unsigned i = 1; i < cord->knot_count; i++)
        for (unsigned k = 0; k < cord->knots[i]->route.count; k++)
            bounds = with_point(bounds, cord->knots[i]->route.stops[k].point);
    /* A long fall or a far end must not have it search the whole world. */
    RnBounds near = rn_bounds_around(beads->position, (RnVec2){cord->length, cord->length});
    if (rn_vec2_distance(bounds.low, bounds.high) > 4 * cord->length + 1000)
        bounds = near;
    return rn_bounds_grow(bounds, margin + 4 * cord->obstacles.clearance);
}

/* Spans */

double rn_cord_cut_at(const RnCord *cord) {
    return cord->gap < 0 ? -1 : rn_cord_last_knot(cord)->at * (cord->gap + 0.5) / (cord->strand.count - 1);
}

static bool is_cut_between(const RnCord *cord, double from, double to) {
    double at = rn_cord_cut_at(cord);
    return at >= 0 && (from < at) != (to < at);
}

/* A new route finds its way round things by following the beads. */
static void trace(RnCord *cord, const RnRopeKnot *from, RnRopeKnot *to) {
    rn_rope_route_begin(&to->route, from->point);
    for (const RnBead *bead = cord->strand.beads; bead < cord->strand.beads + cord->strand.count; bead++)
        if (bead->at > from->at && bead->at < to->at)
            rn_rope_route_drag(&to->route, from->point, bead->position, &cord->obstacles);
}

static void follow_knots(RnCord *cord) {
    for (unsigned i = 0; i < cord->knot_count; i++) {
        RnRopeKnot *to = cord->knots[i], *from = cord->knots[i - (i > 0)];
        if (to->hold.body)
            to->point = rn_hold_position(to->hold);
        if (i == 0 || !from->hold.body || !to->hold.body || is_cut_between(cord, from->at, to->at)) {
            to->route.count = 0;
            to->tension = 0;
            rn_sim_joint_clear(&to->joint);
            continue;
        }
        if (to->route.count == 0)
            trace(cord, from, to);
        rn_rope_route_drag(&to->route, from->point, to->point, &cord->obstacles);
    }
}

/* A span's two ends, and the ways in which it pulls them. */
typedef struct {
    RnHold holds[2];
    RnVec2 towards[2], pulls[2];
    double legs[2];
    double length, growth; /* Of its route, and how fast that is getting longer. */
} Span;

static Span measure(const RnRopeKnot *from, const RnRopeKnot *to) {
    const RnRopeRoute *route = &to->route;
    Span span = {{from->hold, to->hold}, {route->stops[1].point, route->stops[route->count - 2].point}};
    span.length = rn_rope_route_length(route);
    for (unsigned end = 0; end < 2; end++) {
        RnVec2 leg = rn_vec2_subtract(span.towards[end], end ? to->point : from->point);
        span.legs[end] = rn_vec2_length(leg);
        span.pulls[end] = rn_vec2_direction(leg);
        span.growth -= rn_vec2_dot(span.pulls[end], rn_hold_velocity(span.holds[end]));
    }
    return span;
}

static void tug(const Span *span, double impulse) {
    for (unsigned end = 0; end < 2; end++)
        rn_hold_tug(span->holds[end], rn_vec2_scale(span->pulls[end], impulse));
}

/* An implicit spring, which no stiffness or lightness of load can make unstable. */
static void pull_elastically(const RnCord *cord, RnRopeKnot *knot, const Span *span, double allowed) {
    double spring = HALF_STIFF_SPRING / pow(2 * (1 - cord->stiffness), 3) * cord->length / MAX(allowed, 1);
    double lightness =
        rn_hold_lightness(span->holds[0], span->pulls[0]) + rn_hold_lightness(span->holds[1], span->pulls[1]);
    double stretch = span->length - allowed, damper = lightness > 0 ? 2 * SPRING_DAMPING * sqrt(spring / lightness) : 0;
    double resistance = spring * RN_STEP_SECONDS + (stretch > 0 ? damper : 0);
    knot->tension =
        fmax(0, (spring * stretch + resistance * span->growth) / (1 + RN_STEP_SECONDS * resistance * lightness));
    rn_sim_joint_clear(&knot->joint);
    /* Nothing joins the two for the solver, so it would let one sleep while the other moves. */
    for (unsigned end = 0; end < 2 && fabs(stretch - knot->stretch) > STILL_DISTANCE && knot->tension > 0; end++)
        rn_sim_body_set_awake(span->holds[end].body, true);
    knot->stretch = stretch;
    tug(span, knot->tension * RN_STEP_SECONDS);
}

static void pull_firmly(const RnCord *cord, RnRopeKnot *knot, const Span *span, double allowed) {
    bool moves[] = {rn_hold_is_dynamic(span->holds[0]), rn_hold_is_dynamic(span->holds[1])};
    double slack = fmax(allowed - span->length, -REEL);
    RnJointPlan plan = {RN_JOINT_DISTANCE, span->holds[0], span->holds[1], .collide = true};
    bool is_wanted = (moves[0] || moves[1]) && plan.base.body != plan.own.body;
    if (knot->route.count == 2) {
        plan.length = span->length + slack;
    } else if (moves[0] && moves[1]) {
        /* A pulley pushes as well as pulls, so it is there only while the rope is about to be taut. */
        plan.type = RN_JOINT_PULLEY;
        plan.over[0] = span->towards[0];
        plan.over[1] = span->towards[1];
        plan.length = span->legs[0] + span->legs[1] + slack;
        is_wanted &= slack <= span->growth * RN_STEP_SECONDS + 0.5;
    } else {
        plan.base = (RnHold){NULL, span->towards[moves[1]]};
        plan.own = span->holds[moves[1]];
        plan.length = span->legs[moves[1]] + slack;
    }
    /* Rounding must not count as a change, or its load would never sleep. */
    if (fabs(plan.length - knot->joint.plan.length) < 1e-4)
        plan.length = knot->joint.plan.length;
    if (is_wanted)
        rn_sim_joint_follow(rn_world_simulation(cord->world), &knot->joint, &plan);
    else
        rn_sim_joint_clear(&knot->joint);
}

/* It is paid out or taken in at its start, so those who hang on it keep their distance from the far end. */
static void follow_length(RnCord *cord) {
    double old = rn_cord_last_knot(cord)->at;
    if (old == cord->length)
        return;
    for (unsigned i = 1; i < cord->knot_count; i++)
        cord->knots[i]->at = CLAMP(cord->knots[i]->at + cord->length - old, 0, cord->length);
    rn_cord_last_knot(cord)->at = cord->length;
    for (unsigned i = 0; i < cord->strand.count; i++)
        cord->strand.beads[i].at = cord->length * i / (cord->strand.count - 1);
    unsigned wanted = rn_strand_count_for(cord->length);
    if (cord->gap < 0 && fabs((double)wanted - cord->strand.count) > cord->strand.count / 4.0)
        rn_strand_resample(&cord->strand, wanted);
}

void rn_cord_before_step(RnCord *cord) {
    for (unsigned i = cord->knot_count - 2; i > 0; i--)
        if (!rn_world_find_object(cord->world, cord->knots[i]->climber))
            rn_cord_remove_grip(cord, cord->knots[i]);
    follow_length(cord);
    for (unsigned i = 1; i < cord->knot_count; i++)
        rn_rope_route_follow(&cord->knots[i]->route, &cord->obstacles);
    follow_knots(cord);
    for (unsigned i = 1; i < cord->knot_count; i++) {
        RnRopeKnot *from = cord->knots[i - 1], *to = cord->knots[i];
        if (to->route.count == 0)
            continue;
        Span span = measure(from, to);
        (cord->stiffness < 1 ? pull_elastically : pull_firmly)(cord, to, &span, to->at - from->at);
    }
}

static void read_tension(const RnRopeKnot *from, RnRopeKnot *to) {
    to->tension = rn_sim_joint_state(&to->joint, RN_STEP_SECONDS).load;
    if (to->tension < 0) {
        Span span = measure(from, to);
        tug(&span, -to->tension * RN_STEP_SECONDS);
        to->tension = 0;
    }
}

/* Beads */

/* By Stewart's theorem, a point a share f along a rope of length L whose ends are D apart is within
 * √(f(1 − f)(L² − D²)) of the point as far along its route. So as it tightens it is drawn on to the route. */
static void leash_span(RnCord *cord, const RnRopeKnot *from, const RnRopeKnot *to, RnBead *first, RnBead *last) {
    double length = to->at - from->at, apart = rn_rope_route_length(&to->route);
    RnRopeRouteWalk walk = {&to->route};
    for (RnBead *bead = first; bead <= last; bead++) {
        const RnRopeKnot *holder = from->hold.body && !is_cut_between(cord, from->at, bead->at) ? from : to;
        if (to->route.count > 0) {
            double share = length > 0 ? CLAMP((bead->at - from->at) / length, 0, 1) : 0;
            bead->stake = rn_rope_route_walk(&walk, share * apart);
            bead->leash = length > apart ? sqrt(share * (1 - share) * (length * length - apart * apart)) : 0;
        } else {
            bool is_held = holder->hold.body && !is_cut_between(cord, holder->at, bead->at);
            bead->stake = holder->point;
            bead->leash = is_held ? fabs(bead->at - holder->at) : INFINITY;
        }
        if (bead < last)
            bead->rest = bead - cord->strand.beads == cord->gap ? -1 : bead[1].at - bead->at;
    }
}

/* Each knot takes the nearest bead on its own side of a cut. */
static RnBead *bead_of(RnCord *cord, const RnRopeKnot *knot) {
    return &cord->strand.beads[lround(knot->at / cord->length * (cord->strand.count - 1))];
}

static void leash_beads(RnCord *cord) {
    for (unsigned i = 0; i < cord->strand.count; i++)
        cord->strand.beads[i].at = cord->length * i / (cord->strand.count - 1);
    for (unsigned i = 1; i + 1 < cord->knot_count; i++)
        bead_of(cord, cord->knots[i])->at = cord->knots[i]->at;
    for (unsigned i = 1; i < cord->knot_count; i++)
        leash_span(cord, cord->knots[i - 1], cord->knots[i], bead_of(cord, cord->knots[i - 1]),
                   bead_of(cord, cord->knots[i]));
    for (unsigned i = 0; i < cord->knot_count; i++) {
        if (cord->knots[i]->hold.body) {
            bead_of(cord, cord->knots[i])->stake = cord->knots[i]->point;
            bead_of(cord, cord->knots[i])->leash = 0;
        }
    }
}

static guint64 hash_surroundings(const RnCord *cord) {
    guint64 hash = rn_hash_point(rn_hash_mix(cord->obstacles.hash, cord->gap), cord->gravity);
    for (unsigned i = 0; i < cord->knot_count; i++) {
        const RnRopeKnot *knot = cord->knots[i];
        hash = rn_hash_point(rn_hash_point(hash, knot->point), (RnVec2){knot->at, knot->hold.body != NULL});
    }
    return hash;
}

void rn_cord_after_step(RnCord *cord) {
    for (unsigned i = 1; i < cord->knot_count && cord->stiffness >= 1; i++)
        read_tension(cord->knots[i - 1], cord->knots[i]);
    follow_knots(cord);
    guint64 surroundings = hash_surroundings(cord);
    if (surroundings != cord->surroundings)
        cord->still_ticks = 0;
    cord->surroundings = surroundings;
    if (cord->still_ticks >= STILL_TICKS)
        return;
    leash_beads(cord);
    bool is_still = rn_strand_step(&cord->strand, cord->gravity, &cord->obstacles) < STILL_DISTANCE;
    cord->still_ticks = is_still ? cord->still_ticks + 1 : 0;
}

bool rn_cord_is_asleep(const RnCord *cord) {
    return cord->still_ticks >= STILL_TICKS;
}

double rn_cord_tension(const RnCord *cord, double *where) {
    double most = 0;
    for (unsigned i = 1; i < cord->knot_count; i++) {
        if (cord->knots[i]->tension >= most)
            *where = (cord->knots[i - 1]->at + cord->knots[i]->at) / 2;
        most = fmax(most, cord->knots[i]->tension);
    }
    return most;
}

guint64 rn_cord_hash(const RnCord *cord, guint64 hash) {
    for (const RnBead *bead = cord->strand.beads; bead < cord->strand.beads + cord->strand.count; bead++)
        hash = rn_hash_point(rn_hash_point(hash, bead->position), bead->velocity);
    for (unsigned i = 1; i < cord->knot_count; i++)
        hash = rn_hash_mix(rn_hash_mix(hash, cord->knots[i]->route.count), cord->knots[i]->climber.bits);
    return rn_hash_mix(hash, hash_surroundings(cord));
}

/* Changes */

void rn_cord_cut(RnCord *cord, double at) {
    double links = cord->strand.count - 1;
    cord->gap = (int)CLAMP(at / cord->length * links, 0, links - 1);
}

void rn_cord_mend(RnCord *cord) {
    cord->gap = -1;
}

unsigned rn_cord_index_of(const RnCord *cord, const RnRopeKnot *knot) {
    unsigned index = 0;
    while (cord->knots[index] != knot)
        index++;
    return index;
}

RnRopeKnot *rn_cord_add_grip(RnCord *cord, RnHandle climber, double at, double mass) {
    RnVec2 point = rn_strand_point(&cord->strand, at);
    RnRopeKnot *knot = cord->knot_count < G_N_ELEMENTS(cord->knots) ? new_knot(cord->world, at, point) : NULL;
    if (!knot)
        return NULL;
    knot->climber = climber;
    knot->hold.body = rn_sim_body_new(rn_world_simulation(cord->world), NULL, point, 0);
    rn_sim_body_set_motion(knot->hold.body, &(RnMotion){RN_BODY_DYNAMIC, .gravity_scale = 1, .linear_damping = 0.2,
                                                        .density = 1, .mass = mass, .lock_rotation = true});
    unsigned index = cord->knot_count++;
    for (; index > 1 && cord->knots[index - 1]->at >= at; index--)
        cord->knots[index] = cord->knots[index - 1];
    cord->knots[index] = knot;
    RnRopeKnot *from = cord->knots[index - 1], *to = cord->knots[index + 1];
    if (to->route.count > 0) {
        knot->route = to->route;
        double share = to->at > from->at ? (at - from->at) / (to->at - from->at) : 0;
        rn_rope_route_split(&knot->route, share * rn_rope_route_length(&to->route), &to->route);
    }
    return knot;
}

void rn_cord_remove_grip(RnCord *cord, RnRopeKnot *knot) {
    unsigned index = rn_cord_index_of(cord, knot);
    RnRopeKnot *to = cord->knots[index + 1];
    if (knot->route.count > 0 && to->route.count > 0) {
        rn_rope_route_append(&knot->route, &to->route);
        to->route = knot->route;
    } else {
        to->route.count = 0;
    }
    for (cord->knot_count--; index < cord->knot_count; index++)
        cord->knots[index] = cord->knots[index + 1];
    free_knot(cord->world, knot);
}
