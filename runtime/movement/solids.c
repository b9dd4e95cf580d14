/* Keeps the solids up to date with their objects. */
#include "runtime/movement/grids.h"
#include "runtime/movement/solids-private.h"
#include "runtime/physics/contacts.h"
#include "runtime/world/state.h"

static bool is_scenery(const RnSolid *solid) {
    return !solid->is_sensor && !solid->is_character;
}

static void leave_cells(Entry *entry) {
    while (entry->membership_count > 0)
        rn_link_remove(&entry->memberships[--entry->membership_count].link);
}

static void join(Entry *entry, RnLink *list) {
    Membership *membership = &entry->memberships[entry->membership_count++];
    membership->entry = entry;
    rn_link_append(list, &membership->link);
}

static void join_cells(Entry *entry) {
    Cells cells = entry->cells = cells_of(entry->solid.bounds);
    bool is_vast = count_cells(cells) > MOST_CELLS;
    /* Room for straddling more cells than it does now, so that moving allocates nothing. */
    unsigned wanted = is_vast ? 1 : (unsigned)((cells.right - cells.left + 2) * (cells.bottom - cells.top + 2));
    if ((is_vast ? 1 : count_cells(cells)) > entry->membership_capacity)
        entry->memberships = g_renew(Membership, entry->memberships, entry->membership_capacity = wanted);
    if (is_vast)
        join(entry, &entry->solids->vast);
    for (int row = cells.top; !is_vast && row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++)
            join(entry, bucket_of(entry->solids, column, row));
}

static void make_buckets(RnSolids *solids) {
    RN_FOR_EACH (link, &solids->listed)
        leave_cells(RN_CONTAINER(link, Entry, link));
    solids->bucket_count = MAX(FEWEST_BUCKETS, 4 * solids->bucket_count);
    solids->buckets = g_renew(RnLink, solids->buckets, solids->bucket_count);
    for (unsigned i = 0; i < solids->bucket_count; i++)
        rn_link_init(&solids->buckets[i]);
    RN_FOR_EACH (link, &solids->listed)
        join_cells(RN_CONTAINER(link, Entry, link));
}

static void set_listed(Entry *entry, bool is_listed) {
    RnSolids *solids = entry->solids;
    if (entry->is_listed == is_listed)
        return;
    if (is_listed && 2 * solids->count >= solids->bucket_count)
        make_buckets(solids);
    entry->is_listed = is_listed;
    solids->count += is_listed ? 1 : -1u;
    solids->lively_count += !is_lively(&entry->solid) ? 0 : is_listed ? 1 : -1u;
    if (is_listed) {
        rn_link_append(&solids->listed, &entry->link);
        join_cells(entry);
    } else {
        rn_link_remove(&entry->link);
        leave_cells(entry);
    }
}

static bool is_character(const RnObject *object) {
    for (; object; object = object->parent)
        for (const RnComponent *component = object->components; component; component = component->next)
            if (component->type->hooks->is_character)
                return true;
    return false;
}

static RnCorner *reserve_corners(Entry *entry, unsigned count) {
    if (count > entry->corner_capacity)
        entry->corners = g_renew(RnCorner, entry->corners, entry->corner_capacity = count);
    return entry->corners;
}

static RnHull keep_hull(const RnOutline *outline, RnCorner **room) {
    RnCorner corners[RN_MAX_OUTLINE_POINTS];
    RnHull hull = rn_hull_of_outline(outline, corners);
    hull.corners = memcpy(*room, corners, hull.count * sizeof *corners);
    *room += hull.count;
    return hull;
}

/* Gives the hull of the whole, and keeps the parts of one that is concave. */
static RnHull read_outline(Entry *entry, const RnOutline *outline) {
    RnPieces pieces;
    rn_outline_split(outline, RN_MAX_OUTLINE_POINTS, &pieces);
    /* Each cut adds two corners, and the whole comes first. */
    unsigned own = outline->point_count > 0 ? outline->point_count : RN_CIRCLE_CORNERS;
    RnCorner *room = reserve_corners(entry, pieces.count > 1 ? 2 * own + 2 * pieces.count : own);
    if (pieces.count <= 1)
        return keep_hull(outline, &room);
    RnOutline part;
    entry->parts = g_renew(RnHull, entry->parts, entry->part_count = pieces.count);
    for (unsigned i = 0; i < pieces.count; i++) {
        rn_outline_of_piece(outline, &pieces.items[i], &part);
        entry->parts[i] = keep_hull(&part, &room);
    }
    return rn_hull_around(outline->points, outline->point_count, room);
}

static RnHull read_tiles(Entry *entry, RnTileMap *tiles) {
    cairo_matrix_t shape = entry->matrix;
    shape.x0 = shape.y0 = 0;
    entry->tiles = rn_tile_map_ref(tiles);
    entry->tiles_version = rn_hash_mix(rn_hash_mix(tiles->checksum, entry->revision), tiles->grid.kind);
    RnBounds box = rn_bounds_grow(rn_bounds_transform(rn_tile_grid_extent(&tiles->grid), &shape), tiles->skin);
    RnCorner *corners = reserve_corners(entry, 4);
    for (unsigned i = 0; i < 4; i++)
        corners[i].point = (RnVec2){rn_physics_clamp(i == 1 || i == 2 ? box.high.x : box.low.x, FARTHEST_SOLID),
                                    rn_physics_clamp(i >= 2 ? box.high.y : box.low.y, FARTHEST_SOLID)};
    return rn_hull_of_corners(corners, 4);
}

/* Returns whether the object collides with anything. A controller's stand-in box has no outliner, and is no solid. */
static bool read_shape(Entry *entry) {
    RnObject *object = entry->solid.object;
    const cairo_matrix_t *matrix = &entry->matrix;
    RnBodyPlan plan;
    g_clear_pointer(&entry->tiles, rn_tile_map_unref);
    entry->part_count = 0;
    if (!rn_body_make_plan(object, &plan) || !(plan.surface.collides || plan.tiles) || !plan.outliner ||
        object->own.done)
        return false;
    rn_outline_transform(&plan.outline, rn_vec2_scale((RnVec2){matrix->xx, matrix->yx}, plan.stretch.x),
                         rn_vec2_scale((RnVec2){matrix->xy, matrix->yy}, plan.stretch.y));
    if (!plan.tiles && rn_outline_tidy(&plan.outline) != RN_OUTLINE_FINE)
        return false;
    entry->solid = (RnSolid){object,
                             .hull = plan.tiles ? read_tiles(entry, plan.tiles) : read_outline(entry, &plan.outline),
                             .layers = plan.surface.layers,
                             plan.surface.sensor,
                             plan.motion.type != RN_BODY_FIXED,
                             is_character(object),
                             plan.surface.one_way,
                             plan.tiles || plan.outline.point_count > 0 ? 0 : plan.outline.radius};
    return true;
}

static bool is_being_replanned(const RnBody *body) {
    for (const RnComponent *component = body->object->components; component; component = component->next)
        if (component->dirty && component->type->hooks->plan_body)
            return true;
    return body->dirty != 0;
}

static guint64 hash_hull(const RnHull *hull, RnVec2 position, guint64 hash) {
    for (unsigned i = 0; i < hull->count; i++) {
        RnValue corner = RN_VEC2(rn_vec2_add(position, hull->corners[i].point));
        hash = rn_hash_mix(rn_hash_mix(hash, corner.slots[0].bits), corner.slots[1].bits);
    }
    return hash;
}

/* Tells apart all that matters to a grid, and is 0 if it is not on any. */
static guint64 hash_scenery(const Entry *entry) {
    const RnSolid *solid = &entry->solid;
    if (!entry->is_listed || !is_scenery(solid))
        return 0;
    guint64 hash = hash_hull(&solid->hull, solid->position, entry->tiles ? entry->tiles_version : 1);
    for (unsigned i = 0; i < entry->part_count; i++)
        hash = hash_hull(&entry->parts[i], solid->position, hash);
    return hash;
}

static Entry *update(RnSolids *solids, RnBody *body) {
    RnObject *object = body->object;
    Entry *entry = (Entry *)body->solid;
    bool is_stale = !entry || entry->revision != body->revision || is_being_replanned(body);
    if (!is_stale && !entry->is_listed && !body->has_outline)
        return entry;
    if (!entry) {
        entry = g_new(Entry, 1);
        *entry = (Entry){{object}, solids};
        body->solid = &entry->solid;
    }
    cairo_matrix_t matrix = rn_object_matrix(object), *old = &entry->matrix;
    is_stale |= matrix.xx != old->xx || matrix.xy != old->xy || matrix.yx != old->yx || matrix.yy != old->yy ||
                object->own.width != entry->size.x || object->own.height != entry->size.y;
    if (!is_stale && matrix.x0 == old->x0 && matrix.y0 == old->y0)
        return entry;
    bool collides = entry->is_listed;
    guint64 old_scenery = hash_scenery(entry);
    RnBounds old_bounds = entry->solid.bounds;
    set_listed(entry, false);
    entry->matrix = matrix;
    entry->size = (RnVec2){object->own.width, object->own.height};
    entry->revision = body->revision;
    collides = is_stale ? read_shape(entry) : collides;
    entry->solid.position =
        (RnVec2){rn_physics_clamp(matrix.x0, FARTHEST_SOLID), rn_physics_clamp(matrix.y0, FARTHEST_SOLID)};
    entry->solid.bounds = rn_bounds_shift(entry->solid.hull.bounds, entry->solid.position);
    set_listed(entry, collides);
    guint64 scenery = hash_scenery(entry);
    if (scenery != old_scenery && old_scenery != 0)
        rn_grids_invalidate(solids->world, old_bounds);
    if (scenery != old_scenery && scenery != 0)
        rn_grids_invalidate(solids->world, entry->solid.bounds);
    return entry;
}

RnSolids *rn_world_solids(RnWorld *world, bool afresh) {
    RnSolids *solids = world->solids;
    if (!solids) {
        solids = world->solids = g_new(RnSolids, 1);
        *solids = (RnSolids){world};
        rn_link_init(&solids->listed);
        rn_link_init(&solids->vast);
        make_buckets(solids);
    }
    if ((solids->pass == world->time.pass && !afresh) || !world->physics)
        return solids;
    /* What is asked outside the components' phase does not count as its look. */
    solids->pass = afresh ? solids->pass : world->time.pass;
    size_t count = 0;
    RN_FOR_EACH (link, &world->physics->bodies) {
        update(solids, RN_CONTAINER(link, RnBody, link));
        count++;
    }
    rn_heap_charge(&world->heap, afresh ? 8 * count : 0);
    return solids;
}

void rn_solids_free(RnSolids *solids) {
    g_free(solids->buckets);
    g_free(solids);
}

const RnSolid *rn_solids_follow(RnSolids *solids, RnObject *object) {
    const Entry *entry = object->body ? update(solids, object->body) : NULL;
    return entry && entry->is_listed ? &entry->solid : NULL;
}

void rn_solid_forget(RnSolid *solid) {
    Entry *entry = (Entry *)solid;
    if (hash_scenery(entry) != 0)
        rn_grids_invalidate(entry->solids->world, solid->bounds);
    set_listed(entry, false);
    g_clear_pointer(&entry->tiles, rn_tile_map_unref);
    g_free(entry->corners);
    g_free(entry->parts);
    g_free(entry->memberships);
    g_free(entry);
}
