/* How drops and solids press on each other. A solid adds to the density of a drop beside it what the liquid that it
 * displaces would, so that pressure holds the liquid off it and, by the same token, holds a body up. */
#include "runtime/fluid/shores-private.h"

/* What a solid adds falls evenly as far as the knee, and then tails off. The slope is the weight of a drop's own row,
 * which makes a film hold as much as its thickness says. With any other, a body sticks at whole rows from a wall. */
#define KNEE 0.5f
#define SLOPE 0.63f
/* A body moves as if it were at least this share of the liquid that it could displace, though it weighs no more. A
 * lighter one would be thrown about by single drops. */
#define LEAST_INERTIA 0.15

enum {
    MOST_TURNS = 3
};

RnShores *rn_shores_new(void) {
    RnShores *shores = g_new(RnShores, 1);
    *shores = (RnShores){.floaters = g_array_sized_new(FALSE, FALSE, sizeof(RnFloater), 8),
                         .touches = g_array_sized_new(FALSE, TRUE, sizeof(RnShoreTouch), 64),
                         .slots = g_array_new(FALSE, TRUE, sizeof(unsigned))};
    return shores;
}

void rn_shores_free(RnShores *shores) {
    g_array_unref(shores->floaters);
    g_array_unref(shores->touches);
    g_array_unref(shores->slots);
    g_free(shores);
}

/* What gravity adds to a body's velocity in a time. */
static RnVec2 fall_of(const RnObstacleBody *body, RnVec2 gravity, double seconds) {
    const RnVec2 fall = rn_vec2_scale(gravity, body->awake ? body->gravity_scale * seconds : 0);
    return (RnVec2){body->inverse_mass.x > 0 ? fall.x : 0, body->inverse_mass.y > 0 ? fall.y : 0};
}

void rn_shores_begin(RnLiquid *liquid, const RnLiquidSettings *settings, RnObstacleSet *solids, int microsteps) {
    RnShores *shores = liquid->shores;
    shores->solids = solids;
    shores->gravity = settings->gravity;
    shores->drop_mass = settings->density * liquid->spacing * liquid->spacing;
    shores->seconds = 1.0 / (RN_TICKS_PER_SECOND * microsteps);
    shores->elapsed = 0;
    g_array_set_size(shores->floaters, solids->body_count);
    for (unsigned i = 0; i < solids->body_count; i++) {
        RnObstacleBody body = solids->bodies[i];
        const double lightness = fmax(body.inverse_mass.x, body.inverse_mass.y) * settings->density * body.area;
        const double share = body.awake ? 1 / fmax(lightness * LEAST_INERTIA, 1) : 0;
        const RnVec2 kick = rn_vec2_scale(fall_of(&body, settings->gravity, shores->seconds), share);
        body.inverse_mass = rn_vec2_scale(body.inverse_mass, share);
        body.inverse_inertia *= share;
        *rn_shores_floater(shores, i) =
            (RnFloater){body, {[1].turn = {1, 0}}, .kick = kick, .is_free = body.type == RN_BODY_DYNAMIC};
    }
}

static RnVec2 normal_of(const RnShoreTouch *touch) {
    return (RnVec2){touch->normal.x, touch->normal.y};
}

/* How far the body has come towards the drop since their touch was found. */
static float advance_of(const RnLiquid *liquid, const RnShoreTouch *touch) {
    const RnFloater *floater = touch->floater;
    if (!floater->is_free)
        return 0;
    const RnVec2 arm = rn_vec2_subtract(touch->point, floater->now.center), normal = normal_of(touch);
    const double speed = rn_vec2_dot(rn_vec2_subtract(floater->now.velocity, floater->found_velocity), normal) +
                         (floater->now.spin - floater->found_spin) * rn_vec2_cross(arm, normal);
    return (float)(speed * liquid->shores->elapsed / liquid->spacing);
}

static float gap_of(const RnLiquid *liquid, const RnShoreTouch *touch) {
    const RnPair at = liquid->arrays.drops[touch->drop].at;
    return touch->gap + (at.x - touch->from.x) * touch->normal.x + (at.y - touch->from.y) * touch->normal.y -
           advance_of(liquid, touch);
}

/* Gives the body the opposite of what would shift a drop so far from it in a microstep. */
static void recoil(const RnLiquid *liquid, const RnShoreTouch *touch, float shift) {
    const RnShores *shores = liquid->shores;
    if (touch->floater->is_free)
        rn_obstacle_body_push(
            &touch->floater->now, touch->point,
            rn_vec2_scale(normal_of(touch), -shift * shores->drop_mass * liquid->spacing / shores->seconds));
}

static void seep(RnFloater *floater) {
    rn_obstacle_body_push(&floater->now, floater->now.center, floater->seep);
    floater->now.angular_impulse += floater->seep_twist;
    floater->now.spin += floater->seep_twist * floater->now.inverse_inertia;
}

void rn_shores_advance(RnLiquid *liquid, float longest_way) {
    RnShores *shores = liquid->shores;
    const bool is_first = shores->elapsed == 0;
    for (unsigned i = 0; i < shores->floaters->len; i++) {
        RnFloater *floater = rn_shores_floater(shores, i);
        RnObstacleBody *body = &floater->now;
        for (int k = 0; k < 2; k++) {
            const double seconds = shores->elapsed + k * shores->seconds, angle = body->spin * seconds;
            floater->travels[k] = (RnTravel){rn_vec2_scale(body->velocity, seconds), {cos(angle), sin(angle)}};
        }
        floater->found_velocity = body->velocity;
        floater->found_spin = body->spin;
    }
    shores->elapsed += shores->seconds;
    /* A drop that is turned far aside takes a way that has not been looked along, as into a corner. */
    for (int round = 0; round < MOST_TURNS; round++) {
        rn_shores_find_touches(liquid, longest_way);
        RN_FOR_EACH_TOUCH (touch, shores) {
            touch->floater->is_wet = true;
            touch->yield = (float)(rn_obstacle_body_yield(&touch->floater->now, touch->point, normal_of(touch)) *
                                   shores->drop_mass * shores->elapsed / shores->seconds);
        }
        const float turned = rn_shores_hold(liquid);
        if (turned < RN_SHORE_CLEARANCE)
            break;
        /* The grid has it where it was. */
        longest_way += turned;
    }
    if (is_first)
        rn_shores_find_seepage(liquid);
    for (unsigned i = 0; i < shores->floaters->len; i++) {
        RnFloater *floater = rn_shores_floater(shores, i);
        floater->now.velocity = rn_vec2_add(floater->now.velocity, floater->kick);
        seep(floater);
    }
}

float rn_shores_hold(RnLiquid *liquid) {
    float farthest = 0;
    const float rate = (float)(1 / liquid->shores->seconds);
    /* What is fixed has the last word, so that a drop that is pinched stays in its vessel. Going round again settles
     * a corner. */
    for (int round = 0; round < 3; round++) {
        RN_FOR_EACH_TOUCH (touch, liquid->shores) {
            if (round > 0 && touch->floater->now.type != RN_BODY_FIXED)
                continue;
            const float depth = touch->least_gap - gap_of(liquid, touch);
            if (depth <= 0)
                continue;
            RnDrop *drop = &liquid->arrays.drops[touch->drop];
            const float shift = depth / (1 + touch->yield);
            const RnPair way = {touch->normal.x * shift, touch->normal.y * shift};
            drop->at = (RnPair){drop->at.x + way.x, drop->at.y + way.y};
            drop->velocity = (RnPair){drop->velocity.x + way.x * rate, drop->velocity.y + way.y * rate};
            recoil(liquid, touch, shift);
            farthest = MAX(farthest, shift);
        }
    }
    return farthest;
}

void rn_shores_weigh(RnLiquid *liquid) {
    const RnShores *shores = liquid->shores;
    RnDropBlock *blocks = liquid->arrays.blocks;
    for (unsigned i = 0; i * RN_BLOCK < liquid->count; i++)
        memset(&blocks[i].solids, 0, sizeof blocks->solids);
    for (unsigned i = 0; i < shores->floaters->len; i++)
        rn_shores_floater(shores, i)->looseness = 0;
    RN_FOR_EACH_TOUCH (touch, shores) {
        RnDropBlock *block = &blocks[touch->drop / RN_BLOCK];
        const unsigned lane = touch->drop % RN_BLOCK;
        const float gap = gap_of(liquid, touch);
        const float tail = RN_SHORE_RANGE - CLAMP(gap, KNEE, RN_SHORE_RANGE);
        touch->slope = SLOPE * tail / (RN_SHORE_RANGE - KNEE);
        touch->advance = advance_of(liquid, touch);
        touch->floater->looseness += touch->slope * sqrtf(touch->yield);
        block->solids.density[lane] += touch->slope * tail / 2 + SLOPE * (KNEE - CLAMP(gap, RN_SHORE_CLEARANCE, KNEE));
        block->solids.x[lane] -= touch->slope * touch->normal.x;
        block->solids.y[lane] -= touch->slope * touch->normal.y;
    }
    /* By Cauchy and Schwarz, this bounds what all the drops on a body do to it together. */
    RN_FOR_EACH_TOUCH (touch, shores)
        blocks[touch->drop / RN_BLOCK].solids.give[touch->drop % RN_BLOCK] +=
            touch->slope * sqrtf(touch->yield) * (float)touch->floater->looseness;
}

void rn_shores_yield(RnLiquid *liquid) {
    RnDropBlock *blocks = liquid->arrays.blocks;
    RN_FOR_EACH_TOUCH (touch, liquid->shores)
        recoil(liquid, touch, touch->slope * blocks[touch->drop / RN_BLOCK].strides[touch->drop % RN_BLOCK]);
    RN_FOR_EACH_TOUCH (touch, liquid->shores) {
        if (!touch->floater->is_free)
            continue;
        const float advance = advance_of(liquid, touch);
        blocks[touch->drop / RN_BLOCK].solids.closing[touch->drop % RN_BLOCK] +=
            touch->slope * (advance - touch->advance);
        touch->advance = advance;
    }
}

void rn_shores_rub(RnLiquid *liquid, float smoothing) {
    const double grip = 0.25;
    RN_FOR_EACH_TOUCH (touch, liquid->shores) {
        RnObstacleBody *body = &touch->floater->now;
        RnDrop *drop = &liquid->arrays.drops[touch->drop];
        const RnVec2 along = {-touch->normal.y, touch->normal.x};
        const double slip = rn_vec2_dot(rn_obstacle_body_velocity_at(body, touch->point), along) / liquid->spacing -
                            rn_vec2_dot((RnVec2){drop->velocity.x, drop->velocity.y}, along);
        const double mass = liquid->shores->drop_mass;
        const double change =
            grip * smoothing * touch->slope * slip / (1 + mass * rn_obstacle_body_yield(body, touch->point, along));
        drop->velocity.x += (float)(change * along.x);
        drop->velocity.y += (float)(change * along.y);
        rn_obstacle_body_push(body, touch->point, rn_vec2_scale(along, -change * mass * liquid->spacing));
    }
}

static double impulse_for(double change, double inverse_mass) {
    return inverse_mass > 0 ? change / inverse_mass : 0;
}

void rn_shores_end(RnLiquid *liquid) {
    const RnShores *shores = liquid->shores;
    for (unsigned i = 0; i < shores->floaters->len; i++) {
        const RnFloater *floater = rn_shores_floater(shores, i);
        RnObstacleBody *body = &shores->solids->bodies[i];
        if (!floater->is_wet)
            continue;
        /* Box2D adds gravity itself. A sleeper has stood firm, and is told what it has borne. */
        const RnVec2 change = rn_vec2_subtract(rn_vec2_subtract(floater->now.velocity, body->velocity),
                                               fall_of(body, shores->gravity, shores->elapsed));
        body->impulse = !body->awake ? floater->now.impulse
                                     : (RnVec2){impulse_for(change.x, body->inverse_mass.x),
                                                impulse_for(change.y, body->inverse_mass.y)};
        body->angular_impulse = !body->awake ? floater->now.angular_impulse
                                             : impulse_for(floater->now.spin - body->spin, body->inverse_inertia);
    }
}
