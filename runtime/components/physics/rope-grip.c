#include "runtime/components/physics/rope-private.h"
#include "runtime/world/state.h"

/* In px: how near along the rope a grip comes to another knot, and to what the rope is tied to. */
#define ELBOW_ROOM 8.0

/* Whether one of its ends holds up the part of the rope at a distance. */
static bool is_held(const RnCord *cord, double at) {
    double cut = rn_cord_cut_at(cord);
    return cut < 0 || at < cut || rn_cord_last_knot(cord)->hold.body;
}

typedef struct {
    RnRope *rope;
    double at, distance;
} Reach;

static void reach_for(RnRope *rope, RnBounds hands, Reach *best) {
    const RnStrand *strand = &rope->cord->strand;
    RnVec2 middle = rn_vec2_mix(hands.low, hands.high, 0.5);
    for (const RnBead *bead = strand->beads; bead + 1 < strand->beads + strand->count; bead++) {
        double share = rn_segment_share(bead->position, bead[1].position, middle);
        double at = bead->at + share * (bead[1].at - bead->at);
        RnVec2 point = rn_vec2_mix(bead->position, bead[1].position, share);
        if (rn_bounds_hold(hands, point) && bead - strand->beads != rope->cord->gap && is_held(rope->cord, at) &&
            rn_vec2_distance(point, middle) < best->distance)
            *best = (Reach){rope, at, rn_vec2_distance(point, middle)};
    }
}

bool rn_rope_grab(RnObject *climber, RnBounds hands, RnVec2 velocity, double mass) {
    const GPtrArray *ropes = rn_world_instances(climber->world, &rn_rope_component);
    Reach best = {.distance = INFINITY};
    for (unsigned i = 0; i < ropes->len; i++) {
        RnRope *rope = ropes->pdata[i];
        if (rope->cord && rope->climbable && rope->base.object != climber && rope->target.bits != climber->handle.bits)
            reach_for(rope, hands, &best);
    }
    if (!best.rope || rn_rope_find_grip(climber, &(RnGrip){0}))
        return false;
    RnCord *cord = best.rope->cord;
    RnRopeKnot *knot = rn_cord_add_grip(cord, climber->handle, MIN(best.at, rn_cord_last_knot(cord)->at), mass);
    if (knot)
        rn_sim_body_set_velocity(knot->hold.body, velocity);
    return knot != NULL;
}

bool rn_rope_find_grip(const RnObject *climber, RnGrip *grip) {
    const GPtrArray *ropes = rn_world_instances(climber->world, &rn_rope_component);
    for (unsigned i = 0; i < ropes->len; i++) {
        RnRope *rope = ropes->pdata[i];
        for (unsigned k = 1; rope->cord && k + 1 < rope->cord->knot_count; k++) {
            *grip = (RnGrip){rope, rope->cord->knots[k]};
            if (grip->knot->climber.bits != climber->handle.bits)
                continue;
            if (rope->climbable && is_held(rope->cord, grip->knot->at))
                return true;
            rn_grip_release(*grip);
            return false;
        }
    }
    return false;
}

RnGripState rn_grip_state(RnGrip grip) {
    RnHold hold = grip.knot->hold;
    return (RnGripState){rn_hold_position(hold), rn_hold_velocity(hold), grip.knot->at, grip.rope->base.object};
}

/* The way that the rope leaves a grip towards one of its neighbours. */
static RnVec2 way_towards(const RnCord *cord, const RnRopeKnot *knot, double sense) {
    return rn_vec2_direction(
        rn_vec2_subtract(rn_strand_point(&cord->strand, knot->at + sense * ELBOW_ROOM), knot->point));
}

static bool is_in_box(const RnObject *object, RnVec2 point) {
    RnVec2 local;
    return object && rn_object_to_local(object, point, &local) && fabs(local.x) < object->own.width / 2 &&
           fabs(local.y) < object->own.height / 2;
}

bool rn_grip_climb(RnGrip grip, double distance) {
    RnCord *cord = grip.rope->cord;
    RnRopeKnot *knot = grip.knot;
    unsigned index = rn_cord_index_of(cord, knot);
    /* Up is towards the end that holds it. If both do, it is the way that is higher. */
    bool holds_before = knot->route.count > 0, holds_after = cord->knots[index + 1]->route.count > 0;
    bool is_up_back =
        holds_before != holds_after ? holds_before : way_towards(cord, knot, -1).y <= way_towards(cord, knot, 1).y;
    double step = is_up_back ? -distance : distance, sense = step < 0 ? -1 : 1, cut = rn_cord_cut_at(cord);
    const RnRopeKnot *next = cord->knots[step < 0 ? index - 1 : index + 1];
    double room = fabs(next->at - knot->at);
    bool is_cut = cut >= 0 && (knot->at < cut) != (next->at < cut);
    if (fabs(step) > (is_cut ? fabs(cut - knot->at) : next->hold.body ? INFINITY : room)) {
        rn_grip_release(grip);
        return false;
    }
    if (next->hold.body && !is_cut) {
        /* It cannot be hauled past a corner that the rope is wrapped round. */
        const RnRopeRoute *route = step < 0 ? &knot->route : &next->route;
        RnVec2 ahead = rn_strand_point(&cord->strand, knot->at + sense * ELBOW_ROOM);
        if (route->count > 2)
            room = MIN(room, rn_vec2_distance(knot->point, route->stops[step < 0 ? route->count - 2 : 1].point));
        room = is_in_box(rn_rope_object_at(grip.rope, step > 0), ahead) ? 0 : MAX(0, room - ELBOW_ROOM);
    }
    knot->at += sense * fmin(fabs(step), room);
    return true;
}

void rn_grip_swing(RnGrip grip, RnVec2 change) {
    rn_sim_body_set_velocity(grip.knot->hold.body, rn_vec2_add(rn_hold_velocity(grip.knot->hold), change));
}

void rn_grip_place(RnGrip grip, RnVec2 position, RnVec2 velocity) {
    rn_sim_body_place(grip.knot->hold.body, position, 0);
    rn_sim_body_set_velocity(grip.knot->hold.body, velocity);
}

void rn_grip_release(RnGrip grip) {
    rn_cord_remove_grip(grip.rope->cord, grip.knot);
}
