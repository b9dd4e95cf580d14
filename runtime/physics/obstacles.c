#include "runtime/physics/obstacles.h"

#include "runtime/physics/tile-bodies.h"

typedef struct {
    RnObstacleSet *set;
    const RnBounds *boxes;
    unsigned index;
} Gathering;

static void make_room(RnObstacleSet *set) {
    if (set->piece_count < set->capacity)
        return;
    set->capacity = MAX(16, 2 * set->capacity);
    set->pieces = g_renew(RnObstaclePiece, set->pieces, set->capacity);
    set->bodies = g_renew(RnObstacleBody, set->bodies, set->capacity);
}

/* Until they are sorted, each piece has a body of its own. */
static bool add(void *context, const RnObstaclePiece *piece, const RnObstacleBody *body) {
    const Gathering *gathering = context;
    RnObstacleSet *set = gathering->set;
    const RnBody *owner = body->owner;
    /* A piece is taken from the first box that it meets. */
    unsigned first = 0;
    while (first <= gathering->index && !rn_bounds_meet(gathering->boxes[first], (RnBounds){piece->low, piece->high}))
        first++;
    if (!owner || first != gathering->index)
        return true;
    make_room(set);
    RnObstaclePiece *added = &set->pieces[set->piece_count];
    *added = *piece;
    added->body = (unsigned)body->serial;
    added->is_filling = piece->sensor && owner->tiles && !owner->sensor && piece->count > 2;
    set->bodies[set->piece_count] = *body;
    set->bodies[set->piece_count].object = owner->object;
    return ++set->piece_count < RN_MAX_OBSTACLE_PIECES;
}

/* By shape within a body, so that the order does not depend on when tiles were built. */
static int compare_pieces(const void *first, const void *second) {
    const RnObstaclePiece *a = first, *b = second;
    if (a->body != b->body)
        return a->body < b->body ? -1 : 1;
    for (unsigned i = 0; i < MIN(a->count, b->count); i++) {
        const RnVec2 gap = rn_vec2_subtract(a->points[i], b->points[i]);
        if (!rn_vec2_is_zero(gap))
            return (gap.x != 0 ? gap.x : gap.y) < 0 ? -1 : 1;
    }
    return (int)a->count - (int)b->count;
}

static int compare_bodies(const void *first, const void *second) {
    unsigned a = ((const RnObstacleBody *)first)->serial, b = ((const RnObstacleBody *)second)->serial;
    return (a > b) - (a < b);
}

/* A heap sort, since the C library's may allocate. */
static void sort(void *items, unsigned count, size_t size, int (*compare)(const void *, const void *)) {
    char *base = items, held[MAX(sizeof(RnObstaclePiece), sizeof(RnObstacleBody))];
    for (unsigned start = count / 2, end = count; end > 1;) {
        if (start > 0) {
            memcpy(held, base + --start * size, size);
        } else {
            memcpy(held, base + --end * size, size);
            memcpy(base + end * size, base, size);
        }
        unsigned hole = start;
        for (unsigned child; (child = 2 * hole + 1) < end; hole = child) {
            child += child + 1 < end && compare(base + child * size, base + (child + 1) * size) < 0;
            if (compare(held, base + child * size) >= 0)
                break;
            memcpy(base + hole * size, base + child * size, size);
        }
        memcpy(base + hole * size, held, size);
    }
}

void rn_obstacle_set_gather(RnObstacleSet *set, RnWorld *world, RnBounds bounds) {
    rn_obstacle_set_gather_many(set, world, &bounds, bounds.low.x <= bounds.high.x && bounds.low.y <= bounds.high.y);
}

void rn_obstacle_set_gather_many(RnObstacleSet *set, RnWorld *world, const RnBounds *boxes, unsigned count) {
    RnPhysics *physics = rn_world_physics(world);
    set->piece_count = set->body_count = 0;
    /* Callers add to `pieces` to find its end, which C forbids for NULL. */
    make_room(set);
    for (unsigned i = 0; i < count; i++)
        rn_tile_bodies_supply_within(physics, boxes[i]);
    for (unsigned i = 0; i < count && set->piece_count < RN_MAX_OBSTACLE_PIECES; i++)
        rn_simulation_visit_obstacles(physics->simulation, boxes[i].low, boxes[i].high, add,
                                      &(Gathering){set, boxes, i});
    sort(set->pieces, set->piece_count, sizeof *set->pieces, compare_pieces);
    sort(set->bodies, set->piece_count, sizeof *set->bodies, compare_bodies);
    for (unsigned i = 0; i < set->piece_count; i++) {
        if (i == 0 || set->bodies[i].sim != set->bodies[set->body_count - 1].sim)
            set->bodies[set->body_count++] = set->bodies[i];
        set->pieces[i].body = set->body_count - 1;
    }
}

void rn_obstacle_set_hand_back(RnObstacleSet *set, double waking_speed) {
    for (unsigned i = 0; i < set->body_count; i++) {
        RnObstacleBody *body = &set->bodies[i];
        if (!rn_vec2_is_zero(body->impulse) || body->angular_impulse != 0)
            rn_sim_body_nudge(body->sim, body->impulse, body->angular_impulse, waking_speed);
        body->impulse = (RnVec2){0};
        body->angular_impulse = 0;
    }
}

void rn_obstacle_set_clear(RnObstacleSet *set) {
    g_free(set->pieces);
    g_free(set->bodies);
    *set = (RnObstacleSet){0};
}

double rn_obstacle_piece_distance(const RnObstaclePiece *piece, RnVec2 point, RnVec2 *normal) {
    unsigned side = 0;
    double farthest = -INFINITY;
    for (unsigned i = 0; i < piece->count; i++) {
        double height = rn_vec2_dot(rn_vec2_subtract(point, piece->points[i]), piece->normals[i]);
        if (height > farthest) {
            farthest = height;
            side = i;
        }
    }
    *normal = piece->normals[side];
    if (piece->count > 2 && farthest <= 0)
        return farthest - piece->radius;
    /* The nearest point of a convex outline is on the side that the point is farthest outside. */
    RnVec2 from = piece->points[side], to = piece->points[side + 1 < piece->count ? side + 1 : 0];
    RnVec2 away = rn_vec2_subtract(point, rn_vec2_mix(from, to, rn_segment_share(from, to, point)));
    double distance = rn_vec2_length(away);
    if (distance > 1e-6)
        *normal = rn_vec2_scale(away, 1 / distance);
    return distance - piece->radius;
}
