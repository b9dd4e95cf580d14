/* Position-based dynamics in many small steps, which stretches far less than as many passes over one large step. */
#include "runtime/physics/ropes/strand.h"

#include "runtime/physics/bodies.h"

#define BEAD_SPACING 8.0
#define GRIP 0.6
/* The shares of its speed that it loses in a second: to the air, or to the ground under a top-down view. */
#define AIR_DRAG 1.6
#define GROUND_DRAG 10.0
#define TOP_SPEED 6000.0

enum {
    FEWEST_BEADS = 6,
    SUBSTEPS = 8,
    MOST_WALLS = 2,
};

/* Shapes */

unsigned rn_strand_count_for(double length) {
    return (unsigned)CLAMP(ceil(length / BEAD_SPACING) + 1, FEWEST_BEADS, RN_MAX_BEADS);
}

static void place(RnStrand *strand, unsigned index, RnVec2 point, double length) {
    strand->beads[index] = (RnBead){point, .previous = point, .at = length * index / (strand->count - 1)};
}

void rn_strand_lay(RnStrand *strand, const RnVec2 *points, unsigned count, double length) {
    double total = 0, passed = 0;
    for (unsigned i = 1; i < count; i++)
        total += rn_vec2_distance(points[i - 1], points[i]);
    strand->count = rn_strand_count_for(length);
    for (unsigned i = 0, leg = 0; i < strand->count; i++) {
        double wanted = total * i / (strand->count - 1), size = rn_vec2_distance(points[leg], points[leg + 1]);
        for (; wanted > passed + size && leg + 2 < count; leg++) {
            passed += size;
            size = rn_vec2_distance(points[leg + 1], points[leg + 2]);
        }
        place(strand, i, rn_vec2_mix(points[leg], points[leg + 1], size > 0 ? (wanted - passed) / size : 0), length);
    }
}

/* Solves sinh(x) / x = ratio, which is above 1. */
static double solve_sag(double ratio) {
    double low = 0, high = 30;
    for (unsigned i = 0; i < 50; i++) {
        double middle = (low + high) / 2;
        *(sinh(middle) < ratio * middle ? &low : &high) = middle;
    }
    return high;
}

/* A catenary. Ends that are one above the other are taken to be a little apart, so that it hangs as a narrow loop. */
void rn_strand_hang(RnStrand *strand, RnVec2 from, RnVec2 to, double length, RnVec2 down) {
    RnVec2 chord = rn_vec2_subtract(to, from), along = rn_vec2_direction(chord);
    rn_strand_lay(strand, (RnVec2[]){from, to}, 2, length);
    if (length < rn_vec2_length(chord) + 0.01)
        return;
    if (rn_vec2_length(down) == 0)
        down = rn_vec2_length(along) > 0 ? (RnVec2){-along.y, along.x} : (RnVec2){0, 1};
    RnVec2 level = rn_vec2_scale((RnVec2){down.y, -down.x}, rn_vec2_cross(chord, down) < 0 ? -1 : 1);
    double rise = -rn_vec2_dot(chord, down), spare = sqrt(length * length - rise * rise);
    double run = rn_vec2_dot(chord, level), width = fmax(run, spare * 1e-3);
    double half_turn = solve_sag(spare / width), radius = width / (2 * half_turn);
    double first = atanh(rise / length) - half_turn;
    for (unsigned i = 1; i + 1 < strand->count; i++) {
        double turn = asinh(sinh(first) + strand->beads[i].at / radius);
        RnVec2 across = rn_vec2_scale(level, radius * (turn - first) * run / width);
        RnVec2 drop = rn_vec2_scale(down, radius * (cosh(first) - cosh(turn)));
        place(strand, i, rn_vec2_add(from, rn_vec2_add(across, drop)), length);
    }
}

void rn_strand_resample(RnStrand *strand, unsigned count) {
    const RnStrand old = *strand;
    strand->count = count;
    for (unsigned i = 0; i < count; i++) {
        double index = (old.count - 1.0) * i / (count - 1);
        const RnBead *a = &old.beads[MIN((unsigned)index, old.count - 2)], *b = a + 1;
        double share = index - (double)(a - old.beads);
        place(strand, i, rn_vec2_mix(a->position, b->position, share), old.beads[old.count - 1].at);
        strand->beads[i].velocity = rn_vec2_mix(a->velocity, b->velocity, share);
    }
}

void rn_strand_lift(RnStrand *strand, const RnObstacles *obstacles) {
    RnVec2 from = strand->beads[0].position, to = strand->beads[strand->count - 1].position;
    for (unsigned i = 1; i + 1 < strand->count; i++) {
        RnBead *bead = &strand->beads[i];
        RnVec2 start = rn_vec2_mix(from, to, i / (strand->count - 1.0));
        for (unsigned k = 0; k < obstacles->items->len; k++) {
            RnHull hull = rn_obstacle_hull(obstacles, rn_obstacle_at(obstacles, k));
            RnImpact impact;
            if (rn_hull_sweep(&(RnHull){0}, start, rn_vec2_subtract(bead->position, start), &hull, &impact) &&
                !impact.starts_inside)
                bead->position = bead->previous = rn_vec2_add(rn_vec2_mix(start, bead->position, impact.fraction),
                                                              rn_vec2_scale(impact.normal, obstacles->clearance));
        }
    }
    /* Links that were left stretched over a step would snap back. */
    RnVec2 points[RN_MAX_BEADS];
    for (unsigned i = 0; i < strand->count; i++)
        points[i] = strand->beads[i].position;
    rn_strand_lay(strand, points, strand->count, strand->beads[strand->count - 1].at);
}

RnVec2 rn_strand_point(const RnStrand *strand, double at) {
    const RnBead *bead = strand->beads;
    while (bead + 2 < strand->beads + strand->count && bead[1].at < at)
        bead++;
    double share = bead[1].at > bead->at ? (at - bead->at) / (bead[1].at - bead->at) : 0;
    return rn_vec2_mix(bead->position, bead[1].position, CLAMP(share, 0, 1));
}

/* Moving */

/* For one tick, the obstacles near a bead are flat walls, which it cannot get through however fast it goes. */
typedef struct {
    unsigned count;
    RnVec2 normals[MOST_WALLS];
    double offsets[MOST_WALLS], gaps[MOST_WALLS];
} Walls;

static void find_walls(const RnBead *bead, const RnObstacles *obstacles, Walls *walls) {
    double speed = fabs(bead->velocity.x) + fabs(bead->velocity.y);
    double reach = obstacles->clearance + 2 + 1.5 * speed * RN_STEP_SECONDS;
    RnBounds near = rn_bounds_around(bead->position, (RnVec2){reach, reach});
    walls->count = 0;
    for (unsigned i = 0; bead->leash > 0 && i < obstacles->items->len; i++) {
        const RnObstacle *obstacle = rn_obstacle_at(obstacles, i);
        if (!rn_bounds_meet(near, obstacle->bounds))
            continue;
        RnHull hull = rn_obstacle_hull(obstacles, obstacle);
        RnVec2 normal;
        double gap = rn_hull_distance(&hull, bead->position, &normal);
        unsigned slot = walls->count < MOST_WALLS ? walls->count : walls->gaps[1] > walls->gaps[0];
        if (gap > reach || (slot < walls->count && gap > walls->gaps[slot]))
            continue;
        walls->count = MAX(walls->count, slot + 1);
        walls->gaps[slot] = gap;
        walls->normals[slot] = normal;
        /* What is deep inside comes out gently. */
        walls->offsets[slot] = rn_vec2_dot(normal, bead->position) + fmin(obstacles->clearance - gap, 2);
    }
}

static RnVec2 meet_walls(const Walls *walls, RnVec2 from, RnVec2 to) {
    for (unsigned i = 0; i < walls->count; i++) {
        RnVec2 normal = walls->normals[i], along = {-normal.y, normal.x};
        double depth = walls->offsets[i] - rn_vec2_dot(normal, to),
               slide = rn_vec2_dot(along, rn_vec2_subtract(to, from));
        if (depth > 0)
            to = rn_vec2_add(to, rn_vec2_subtract(rn_vec2_scale(normal, depth),
                                                  rn_vec2_scale(along, CLAMP(slide, -GRIP * depth, GRIP * depth))));
    }
    return to;
}

/* Every other link has no bead in common with the next, which lets the processor work on several at once. */
static void keep_spacing(const RnStrand *strand, RnVec2 *points, unsigned first) {
    for (unsigned i = first; i + 1 < strand->count; i += 2) {
        const RnBead *bead = &strand->beads[i];
        RnVec2 link = rn_vec2_subtract(points[i + 1], points[i]);
        double length = rn_vec2_length(link), own = bead->leash > 0, other = bead[1].leash > 0;
        if (bead->rest < 0 || length < 1e-9 || own + other == 0)
            continue;
        /* Beads may bunch, and are only eased apart, or a rope that is heaped up would leap. */
        double error = length > bead->rest ? length - bead->rest : MIN(0, 0.02 * (length - 0.6 * bead->rest));
        RnVec2 excess = rn_vec2_scale(link, error / (length * (own + other)));
        points[i] = rn_vec2_add(points[i], rn_vec2_scale(excess, own));
        points[i + 1] = rn_vec2_subtract(points[i + 1], rn_vec2_scale(excess, other));
    }
}

static void take_substep(RnStrand *strand, RnVec2 gravity, double drag, const Walls *walls) {
    const double seconds = RN_STEP_SECONDS / SUBSTEPS;
    RnVec2 points[RN_MAX_BEADS], gain = rn_vec2_scale(gravity, seconds);
    for (unsigned i = 0; i < strand->count; i++) {
        const RnBead *bead = &strand->beads[i];
        RnVec2 velocity =
            bead->leash > 0 ? rn_vec2_add(rn_vec2_scale(bead->velocity, 1 - drag * seconds), gain) : bead->velocity;
        points[i] = rn_vec2_add(bead->position, rn_vec2_scale(velocity, seconds));
    }
    keep_spacing(strand, points, 0);
    keep_spacing(strand, points, 1);
    for (unsigned i = 0; i < strand->count; i++) {
        RnBead *bead = &strand->beads[i];
        RnVec2 point = meet_walls(&walls[i], bead->position, points[i]);
        bead->velocity = rn_vec2_scale(rn_vec2_subtract(point, bead->position), 1 / seconds);
        bead->position = point;
    }
}

static void obey_leash(RnBead *bead) {
    RnVec2 reach = rn_vec2_subtract(bead->position, bead->stake);
    if (rn_vec2_dot(reach, reach) > bead->leash * bead->leash) {
        bead->position = rn_vec2_add(bead->stake, rn_vec2_scale(reach, bead->leash / rn_vec2_length(reach)));
        bead->velocity = rn_vec2_scale(rn_vec2_subtract(bead->position, bead->previous), 1 / RN_STEP_SECONDS);
    }
    bead->velocity =
        (RnVec2){CLAMP(bead->velocity.x, -TOP_SPEED, TOP_SPEED), CLAMP(bead->velocity.y, -TOP_SPEED, TOP_SPEED)};
}

double rn_strand_step(RnStrand *strand, RnVec2 gravity, const RnObstacles *obstacles) {
    Walls walls[RN_MAX_BEADS];
    for (unsigned i = 0; i < strand->count; i++) {
        RnBead *bead = &strand->beads[i];
        bead->previous = bead->position;
        if (bead->leash == 0)
            bead->velocity = rn_vec2_scale(rn_vec2_subtract(bead->stake, bead->position), 1 / RN_STEP_SECONDS);
        find_walls(bead, obstacles, &walls[i]);
    }
    for (unsigned i = 0; i < SUBSTEPS; i++)
        take_substep(strand, gravity, rn_vec2_is_zero(gravity) ? GROUND_DRAG : AIR_DRAG, walls);
    double farthest = 0;
    for (RnBead *bead = strand->beads; bead < strand->beads + strand->count; bead++) {
        obey_leash(bead);
        double moved = fabs(bead->position.x - bead->previous.x) + fabs(bead->position.y - bead->previous.y);
        farthest = MAX(farthest, moved);
    }
    return farthest;
}
