/* Drops are too large to get between a body and the floor or wall that it rests on, where real liquid would. Without
 * the pressure there a crate would stay on the bottom of a filling tank like a suction cup. So such parts of an outline
 * are given the pressure that still liquid would have, going by the drops that do touch the body. */
#include "runtime/fluid/shores-private.h"

/* In spacings. Drops get into a gap that is wider. */
#define WIDEST_CRACK 1.25
/* What a sample finds on a wall that liquid lies against. */
#define WET_COVERAGE 0.42

enum {
    MOST_SAMPLES = 32, /* Along a side, or round a circle. */
    MOST_NEIGHBOURS = 16,
};

typedef struct {
    RnLiquid *liquid;
    RnFloater *floater;
    const RnObstaclePiece *piece, *neighbours[MOST_NEIGHBOURS];
    unsigned neighbour_count;
} Seam;

/* How much greater the pressure is at a point than at the body's centre, in the solver's units. */
static double head_at(const RnLiquid *liquid, const RnFloater *floater, RnVec2 point) {
    const double scale = liquid->shores->seconds / liquid->spacing;
    return rn_vec2_dot(liquid->shores->gravity, rn_vec2_subtract(point, floater->now.center)) * scale * scale;
}

static bool is_in_crack(const Seam *seam, RnVec2 point, RnVec2 normal) {
    bool is_faced = false;
    for (unsigned i = 0; i < seam->neighbour_count; i++) {
        RnVec2 away;
        const bool is_own = seam->neighbours[i]->body == seam->piece->body;
        const double gap = rn_obstacle_piece_distance(seam->neighbours[i], rn_vec2_add(point, normal), &away);
        if (is_own && gap < 0)
            return false;
        is_faced |=
            !is_own && gap < WIDEST_CRACK * seam->liquid->spacing && (gap < 0 || rn_vec2_dot(away, normal) < -0.3);
    }
    return is_faced;
}

static void press(const Seam *seam, RnVec2 point, RnVec2 normal, double length) {
    RnLiquid *liquid = seam->liquid;
    RnFloater *floater = seam->floater;
    const double pressure = floater->wet_head / floater->wet_length + head_at(liquid, floater, point);
    if (pressure <= 0 || !is_in_crack(seam, point, normal))
        return;
    /* A few drops on one side are no pool. */
    const double trust = fmin(floater->wet_length * liquid->spacing / sqrt(floater->now.area), 1);
    const double dryness = fmax(1 - rn_liquid_sample(liquid, point).coverage / WET_COVERAGE, 0);
    const RnVec2 impulse = rn_vec2_scale(normal, -pressure * trust * dryness * length * liquid->shores->drop_mass /
                                                     liquid->shores->seconds);
    floater->seep = rn_vec2_add(floater->seep, impulse);
    floater->seep_twist += rn_vec2_cross(rn_vec2_subtract(point, floater->now.center), impulse);
}

static void press_round(const Seam *seam) {
    const RnObstaclePiece *piece = seam->piece;
    const bool is_circle = piece->count == 1;
    for (unsigned side = 0; side < piece->count; side++) {
        const RnVec2 from = piece->points[side], to = piece->points[(side + 1) % piece->count];
        const double length = is_circle ? 2 * G_PI * piece->radius : rn_vec2_distance(from, to);
        const int count = (int)fmin(ceil(2 * length / seam->liquid->spacing), MOST_SAMPLES);
        for (int i = 0; i < count; i++) {
            const double share = (i + 0.5) / count;
            const RnVec2 normal =
                is_circle ? (RnVec2){cos(2 * G_PI * share), sin(2 * G_PI * share)} : piece->normals[side];
            press(seam, rn_vec2_add(rn_vec2_mix(from, to, share), rn_vec2_scale(normal, piece->radius)), normal,
                  length / count);
        }
    }
}

void rn_shores_find_seepage(RnLiquid *liquid) {
    const RnShores *shores = liquid->shores;
    const RnObstacleSet *solids = shores->solids;
    RN_FOR_EACH_TOUCH (touch, shores) {
        RnFloater *floater = touch->floater;
        const RnDrop *drop = &liquid->arrays.drops[touch->drop];
        /* A drop under no pressure says nothing of how deep it is. */
        if (!floater->is_free || touch->gap > 0.9f || drop->pressure < 1e-6f)
            continue;
        floater->wet_length++;
        floater->wet_head += drop->pressure - head_at(liquid, floater, touch->point);
    }
    for (const RnObstaclePiece *piece = solids->pieces; piece < solids->pieces + solids->piece_count; piece++) {
        Seam seam = {liquid, rn_shores_floater(shores, piece->body), piece};
        if (seam.floater->wet_length == 0 || !rn_liquid_meets(solids, piece))
            continue;
        const RnBounds near = rn_bounds_grow((RnBounds){piece->low, piece->high}, WIDEST_CRACK * liquid->spacing);
        for (unsigned i = 0; i < solids->piece_count && seam.neighbour_count < MOST_NEIGHBOURS; i++) {
            const RnObstaclePiece *other = &solids->pieces[i];
            if (other != piece && rn_bounds_meet(near, (RnBounds){other->low, other->high}) &&
                rn_liquid_meets(solids, other))
                seam.neighbours[seam.neighbour_count++] = other;
        }
        if (seam.neighbour_count > 0)
            press_round(&seam);
    }
}
