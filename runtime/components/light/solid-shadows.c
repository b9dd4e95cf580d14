/* Finds the colliders and tiles that are near the lights that have Shadows on. It goes by what objects plan their
 * bodies to be and by where they are drawn, so that it works on the stage too, and shadows glide between ticks. */
#include "runtime/components/light/lighting.h"
#include "runtime/physics/bodies.h"
#include "runtime/tiles/pieces.h"

/* Light goes this share of a cell into a wall, which shows its face. */
#define WALL_DEPTH 0.6

enum {
    CIRCLE_SIDES = 24,
    /* Further cells of a huge light cast no shadow. */
    MOST_CELLS_AWAY = 64,
};

static RnBounds reach_of(const RnLight *light) {
    return rn_bounds_around(light->at, (RnVec2){light->range, light->range});
}

static bool is_near_a_light(const RnDisplayList *list, RnBounds bounds) {
    unsigned count;
    const RnLight *lights = rn_display_list_lights(list, &count);
    for (const RnLight *light = lights; light < lights + count; light++)
        if (light->meets_solids && rn_bounds_meet(reach_of(light), bounds))
            return true;
    return false;
}

static void add_outline(RnDisplayList *list, const RnPlacement *placement, RnBodyPlan *plan) {
    RnOutline *outline = &plan->outline;
    const unsigned count = outline->point_count > 0 ? outline->point_count : CIRCLE_SIDES;
    RnBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    cairo_matrix_t matrix = placement->transform;
    cairo_matrix_scale(&matrix, plan->stretch.x, plan->stretch.y);
    for (unsigned i = 0; i < outline->point_count; i++)
        bounds = rn_bounds_join(bounds, (RnBounds){outline->points[i], outline->points[i]});
    if (outline->point_count == 0)
        bounds = rn_bounds_around(outline->center, (RnVec2){outline->radius, outline->radius});
    if (!is_near_a_light(list, rn_bounds_transform(bounds, &matrix)))
        return;
    for (unsigned i = 0; outline->point_count == 0 && i < count; i++)
        outline->points[i] = (RnVec2){outline->center.x + outline->radius * cos(2 * G_PI * i / count),
                                      outline->center.y + outline->radius * sin(2 * G_PI * i / count)};
    rn_display_list_add_blocker(list, (RnBlocker){.owner = placement->object, .kind = RN_BLOCKER_COLLIDER}, &matrix,
                                outline->points, count);
}

/* A light that is inside a wall, as a torch may be, shines out of it. So it leaves out the edges that face away. */
static bool add_edges(RnDisplayList *list, const RnTileMap *map, const cairo_matrix_t *matrix, RnBounds reach,
                      RnBlocker side) {
    const RnVec2 light = rn_vec2_mix(reach.low, reach.high, 0.5);
    const bool is_inside = rn_tile_map_is_solid_at(map, light), is_mirrored = rn_matrix_mirrors(matrix);
    g_autoptr(GArray) edges = rn_tile_map_list_edges(map, rn_tile_grid_span(&map->grid, reach));
    for (unsigned i = 0; i < edges->len; i++) {
        const RnTileEdge *edge = &g_array_index(edges, RnTileEdge, i);
        RnVec2 from = rn_tile_grid_place(&map->grid, edge->from), to = rn_tile_grid_place(&map->grid, edge->to);
        if (edge->is_one_way ||
            (is_inside && rn_vec2_cross(rn_vec2_subtract(from, light), rn_vec2_subtract(to, light)) > 0))
            continue;
        side.from = rn_vec2_transform(is_mirrored ? to : from, matrix);
        side.to = rn_vec2_transform(is_mirrored ? from : to, matrix);
        if (!rn_display_list_add_side(list, &side))
            return false;
    }
    return true;
}

static void add_tiles(RnDisplayList *list, const cairo_matrix_t *matrix, const RnTileMap *map) {
    const RnVec2 cell = rn_bounds_size(rn_bounds_transform(rn_tile_grid_bounds(&map->grid, (RnSpan){0}), matrix));
    const double size = fmin(cell.x, cell.y);
    RnBlocker side = {.depth = (float)fmin(WALL_DEPTH * size, G_MAXINT), .kind = RN_BLOCKER_TILES, .is_last = true};
    cairo_matrix_t inwards = *matrix;
    unsigned count;
    const RnLight *lights = rn_display_list_lights(list, &count);
    for (bool goes_on = cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS; goes_on && side.light < count;
         side.light++) {
        RnLight light = lights[side.light];
        light.range = fmin(light.range, MOST_CELLS_AWAY * size);
        goes_on =
            !light.meets_solids || add_edges(list, map, matrix, rn_bounds_transform(reach_of(&light), &inwards), side);
    }
}

void rn_solids_block_light(const RnWorld *world, RnDisplayList *list) {
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(list, &count);
    if (!is_near_a_light(list, rn_bounds_everywhere()))
        return;
    for (const RnPlacement *placement = placements; placement < placements + count; placement++) {
        RnObject *object = rn_world_find_object(world, placement->object);
        RnBodyPlan plan;
        if (!object || !object->body || !placement->visible || !rn_placement_is_in_world(placement) ||
            !rn_body_make_plan(object, &plan) || plan.surface.sensor)
            continue;
        if (plan.surface.collides)
            add_outline(list, placement, &plan);
        if (plan.tiles)
            add_tiles(list, &placement->transform, plan.tiles);
    }
}
