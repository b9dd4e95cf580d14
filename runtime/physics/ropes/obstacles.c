#include "runtime/physics/ropes/obstacles.h"

#include "runtime/physics/contacts.h"
#include "runtime/world/hash.h"

enum {
    /* A rope in a thicker crowd passes through the rest, which keeps its work in bounds. */
    MOST_OBSTACLES = 256
};

/* In px. An end that is less deep than this in a solid is on its surface. */
#define SUNK_DEPTH 1.0

typedef struct {
    RnObstacles *obstacles;
    const RnObject *const *objects;
    const RnVec2 *ends;
    unsigned end_count;
} Gathering;

void rn_obstacles_init(RnObstacles *obstacles) {
    *obstacles = (RnObstacles){g_array_sized_new(FALSE, FALSE, sizeof(RnObstacle), 8),
                               g_array_sized_new(FALSE, FALSE, sizeof(RnCorner), 64)};
}

void rn_obstacles_clear(RnObstacles *obstacles) {
    g_array_unref(obstacles->items);
    g_array_unref(obstacles->corners);
}

void rn_obstacles_empty(RnObstacles *obstacles) {
    g_array_set_size(obstacles->items, 0);
    g_array_set_size(obstacles->corners, 0);
    obstacles->hash = 0;
}

static bool is_left_out(const Gathering *gathering, const RnSolid *solid) {
    for (unsigned i = 0; i < gathering->end_count; i++) {
        RnVec2 normal, end = rn_vec2_subtract(gathering->ends[i], solid->position);
        if (rn_bounds_hold(solid->hull.bounds, end) && rn_hull_distance(&solid->hull, end, &normal) < -SUNK_DEPTH)
            return true;
    }
    return solid->object == gathering->objects[0] || solid->object == gathering->objects[1];
}

static void add(const RnSolid *solid, void *context) {
    RnObstacles *obstacles = ((Gathering *)context)->obstacles;
    if (obstacles->items->len == MOST_OBSTACLES || is_left_out(context, solid))
        return;
    RnObstacle obstacle = {solid->bounds,
                           obstacles->corners->len,
                           solid->hull.count,
                           solid->object->handle,
                           rn_object_world_position(solid->object),
                           solid->object->body->type != RN_BODY_DYNAMIC};
    g_array_append_val(obstacles->items, obstacle);
    g_array_append_vals(obstacles->corners, solid->hull.corners, obstacle.count);
    RnCorner *corners = &g_array_index(obstacles->corners, RnCorner, obstacle.first);
    for (unsigned i = 0; i < obstacle.count; i++)
        corners[i].point = rn_vec2_add(corners[i].point, solid->position);
    const RnVec2 marks[] = {corners[0].point, solid->bounds.low, solid->bounds.high};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        obstacles->hash = rn_hash_point(obstacles->hash, marks[i]);
}

void rn_obstacles_gather(RnObstacles *obstacles, RnWorld *world, RnBounds bounds, const RnObject *const objects[2],
                         const RnVec2 *tied_ends, unsigned tied_count) {
    const RnSolidFilter filter = {.layers = &(RnLayerFilter){0}, .only_scenery = true, .passes_one_way = true};
    rn_obstacles_empty(obstacles);
    rn_solids_visit(rn_world_solids(world, false), bounds, &filter, add,
                    &(Gathering){obstacles, objects, tied_ends, tied_count});
}
