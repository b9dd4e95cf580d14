/* Finding the solids that each drop is beside, or would have passed through. */
#include "runtime/fluid/shores-private.h"

/* In spacings a microstep. */
#define RISING_RATE 0.1f

bool rn_liquid_meets(const RnObstacleSet *solids, const RnObstaclePiece *piece) {
    return !piece->sensor && rn_layers_meet((RnLayerFilter){0}, solids->bodies[piece->body].layers);
}

static RnVec2 turned(RnVec2 vector, RnVec2 turn) {
    return (RnVec2){vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

/* Pieces stay where they were when the step began, so a point is taken back there with their body. */
static RnVec2 take_back(RnVec2 point, RnVec2 center, const RnTravel *travel) {
    const RnVec2 arm = rn_vec2_subtract(rn_vec2_subtract(point, travel->way), center);
    return rn_vec2_add(center, turned(arm, (RnVec2){travel->turn.x, -travel->turn.y}));
}

/* Whether the second adds nothing, since the first hides it: as the next stone of a floor does. */
static bool hides(const RnShoreTouch *first, const RnShoreTouch *second) {
    const float alike = first->normal.x * second->normal.x + first->normal.y * second->normal.y, slack = 0.03f;
    return alike > 0.98f || (alike > 0.3f && first->gap > 0 && second->gap * alike >= first->gap - slack);
}

static void keep(RnShores *shores, const RnShoreTouch *touch) {
    unsigned *slot = &g_array_index(shores->slots, unsigned, touch->drop);
    if (*slot == 0) {
        *slot = shores->touches->len + 1;
        g_array_set_size(shores->touches, shores->touches->len + RN_MAX_TOUCHES);
    }
    RnShoreTouch *kept = &g_array_index(shores->touches, RnShoreTouch, *slot - 1), all[RN_MAX_TOUCHES + 1];
    unsigned count = 0, place = 0;
    for (; count < RN_MAX_TOUCHES && kept[count].floater; count++)
        place += kept[count].gap <= touch->gap;
    for (unsigned i = 0; i <= count; i++)
        all[i] = i == place ? *touch : kept[i - (i > place)];
    place = 0;
    for (unsigned i = 0; i <= count && place < RN_MAX_TOUCHES; i++) {
        bool is_hidden = false;
        /* A body that moves may uncover the wall behind it before the microstep is over. */
        for (unsigned k = 0; k < place; k++)
            is_hidden |= (!kept[k].floater->is_free || kept[k].floater == all[i].floater) && hides(&kept[k], &all[i]);
        if (!is_hidden)
            kept[place++] = all[i];
    }
    while (place < count)
        kept[place++].floater = NULL;
}

static void try_piece(const RnLiquid *liquid, const RnObstaclePiece *piece, RnFloater *floater, unsigned index) {
    RnShores *shores = liquid->shores;
    const RnDrop *drop = &liquid->arrays.drops[index];
    const double spacing = liquid->spacing, clearance = RN_SHORE_CLEARANCE * spacing;
    const RnVec2 at = rn_liquid_to_world(liquid, drop->at), center = floater->now.center;
    const RnVec2 coasted = rn_vec2_scale((RnVec2){drop->velocity.x, drop->velocity.y}, spacing * shores->seconds);
    const RnVec2 from = take_back(rn_vec2_subtract(at, coasted), center, &floater->travels[0]);
    const RnVec2 to = take_back(at, center, &floater->travels[1]), way = rn_vec2_subtract(to, from);
    const RnBounds swept = rn_bounds_join((RnBounds){from, from}, (RnBounds){to, to});
    if (!rn_bounds_meet(rn_bounds_grow(swept, RN_SHORE_RANGE * spacing), (RnBounds){piece->low, piece->high}))
        return;
    RnVec2 normal;
    double start = rn_obstacle_piece_distance(piece, from, &normal);
    if (piece->count == 2 && rn_vec2_dot(normal, piece->normals[0]) < -1e-3) {
        /* A drop that has been squeezed just behind a tile's edge is brought back. A deeper one is left to fall out. */
        if (start > clearance || rn_vec2_dot(normal, piece->normals[0]) > -0.99)
            return;
        normal = piece->normals[0];
        start = -start;
    }
    if (piece->one_way && (start < 0 || turned(normal, floater->travels[1].turn).y > -0.5))
        return;
    /* A piece is wholly behind the plane at its nearest point, so a way that keeps before that plane is clear. If it
     * does not, the plane where it comes to the first is a better guess. */
    double approach = -rn_vec2_dot(normal, way), gap = start - approach;
    if (gap < 0 && start > clearance) {
        const double share = (start - clearance) / approach;
        gap = rn_obstacle_piece_distance(piece, rn_vec2_mix(from, to, share), &normal);
        gap += (1 - share) * rn_vec2_dot(normal, way);
    }
    if (gap > 0 && start > 0 && gap < RN_SHORE_RANGE * spacing && rn_vec2_dot(way, way) > spacing * spacing / 400)
        gap = rn_obstacle_piece_distance(piece, to, &normal);
    if (!(gap < RN_SHORE_RANGE * spacing))
        return;
    const RnVec2 point = rn_vec2_subtract(to, rn_vec2_scale(normal, gap));
    normal = turned(normal, floater->travels[1].turn);
    keep(shores, &(RnShoreTouch){floater,
                                 index,
                                 {(float)normal.x, (float)normal.y},
                                 drop->at,
                                 (float)(gap / spacing),
                                 MIN((float)(start / spacing) + RISING_RATE, RN_SHORE_CLEARANCE),
                                 point});
}

static void try_drops_around(const RnLiquid *liquid, const RnObstaclePiece *piece, float longest_way) {
    RnFloater *floater = rn_shores_floater(liquid->shores, piece->body);
    const RnBounds box = {piece->low, piece->high};
    const double arm =
        rn_vec2_distance(rn_bounds_center(box), floater->now.center) + rn_vec2_distance(box.low, box.high);
    double margin = 0;
    for (const RnTravel *travel = floater->travels; travel < floater->travels + 2; travel++)
        margin = fmax(margin, rn_vec2_length(travel->way) + arm * rn_vec2_distance(travel->turn, (RnVec2){1, 0}));
    const RnBounds near = rn_bounds_grow(box, margin + (RN_SHORE_RANGE + longest_way) * liquid->spacing);
    const RnPair low = rn_liquid_from_world(liquid, near.low), high = rn_liquid_from_world(liquid, near.high);
    const int left = rn_drop_grid_cell(low.x), top = rn_drop_grid_cell(low.y);
    const unsigned columns = rn_drop_grid_cell(high.x) - left + 1, rows = rn_drop_grid_cell(high.y) - top + 1;
    /* The rows of a box that is larger than the table would overlap. */
    const bool is_vast = columns > liquid->grid.row_length || rows * liquid->grid.row_length > liquid->grid.mask;
    for (unsigned row = 0; row < (is_vast ? 1 : rows); row++) {
        RnDropRun runs[2] = {{0, liquid->count}};
        const unsigned run_count = is_vast ? 1 : rn_drop_grid_row(&liquid->grid, left, top + (int)row, columns, runs);
        for (unsigned r = 0; r < run_count; r++) {
            for (unsigned i = runs[r].first; i < runs[r].end; i++) {
                const RnPair at = liquid->arrays.drops[i].at;
                if (at.y >= low.y && at.y <= high.y && at.x >= low.x && at.x <= high.x)
                    try_piece(liquid, piece, floater, i);
            }
        }
    }
}

void rn_shores_find_touches(RnLiquid *liquid, float longest_way) {
    RnShores *shores = liquid->shores;
    const RnObstacleSet *solids = shores->solids;
    g_array_set_size(shores->touches, 0);
    g_array_set_size(g_array_set_size(shores->slots, 0), liquid->count);
    for (unsigned i = 0; i < solids->piece_count; i++)
        if (rn_liquid_meets(solids, &solids->pieces[i]))
            try_drops_around(liquid, &solids->pieces[i], longest_way);
    unsigned count = 0;
    RN_FOR_EACH_TOUCH (touch, shores)
        if (touch->floater)
            g_array_index(shores->touches, RnShoreTouch, count++) = *touch;
    g_array_set_size(shores->touches, count);
}
