/* Finds the solids in some bounds or along a way, and the convex pieces of those that have several. */
#include "runtime/movement/solids-private.h"
#include "runtime/physics/contacts.h"
#include "runtime/tiles/pieces.h"
#include "runtime/world/teams.h"

enum {
    STRETCH = 128, /* In px. A slanting way over tiles is taken in stretches, each with a small box around it. */
    MOST_STRETCHES = 1024,
};

/* `meet` is given each piece of the solids that count, and returns false to end the search. */
typedef struct Search {
    RnSolids *solids;
    bool (*meet)(struct Search *search, const RnSolid *solid);
    const RnSolidFilter *filter; /* Without one, it meets every solid whole. */
    RnBounds start, bounds;
    RnVec2 by;
    double reach; /* Nothing matters beyond this much of the way. */
    const Entry *entry;
} Search;

static bool counts(const RnSolidFilter *filter, const Entry *entry) {
    const RnSolid *solid = &entry->solid;
    if ((solid->is_sensor && !filter->with_sensors) || (filter->only_scenery && solid->is_character) ||
        (filter->passes_one_way && solid->is_one_way) || (entry->tiles && entry->tiles == filter->ignored_tiles) ||
        (filter->layers && !rn_layers_meet(*filter->layers, solid->layers)))
        return false;
    for (const RnObject *object = solid->object; object; object = object->parent)
        if (object == filter->ignored[0] || object == filter->ignored[1])
            return false;
    return rn_object_belongs_to(solid->object, filter->group);
}

static bool meet_piece(Search *search, RnSolid *piece, RnHull hull) {
    piece->hull = hull;
    piece->bounds = rn_bounds_shift(rn_bounds_grow(hull.bounds, hull.skin), piece->position);
    return !rn_bounds_meet(piece->bounds, search->bounds) || search->meet(search, piece);
}

static bool meet_tile(void *context, const RnTilePiece *tile) {
    Search *search = context;
    const Entry *entry = search->entry;
    if (tile->is_one_way && search->filter->passes_one_way)
        return true;
    Piece piece = {entry->solid};
    piece.solid.is_one_way = tile->is_one_way;
    for (unsigned i = 0; i < tile->count; i++) {
        RnVec2 *point = &piece.corners[i].point;
        *point = rn_tile_grid_place(&entry->tiles->grid, tile->corners[i]);
        cairo_matrix_transform_distance(&entry->matrix, &point->x, &point->y);
    }
    RnHull hull = rn_hull_of_corners(piece.corners, tile->count);
    hull.skin = entry->tiles->skin;
    return meet_piece(search, &piece.solid, hull);
}

static bool meet_tiles(Search *search, const Entry *entry) {
    const RnTileMap *tiles = entry->tiles;
    cairo_matrix_t inwards = entry->matrix;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return true;
    double slant = MIN(fabs(search->by.x), fabs(search->by.y)) / STRETCH;
    int count = slant > 1 ? (int)MIN(slant, MOST_STRETCHES) : 1;
    search->entry = entry;
    for (int i = 0; i < count && i <= search->reach * count; i++) {
        RnBounds bounds = rn_bounds_join(rn_bounds_shift(search->start, rn_vec2_scale(search->by, (double)i / count)),
                                         rn_bounds_shift(search->start, rn_vec2_scale(search->by, (i + 1.0) / count)));
        RnSpan span =
            rn_tile_grid_span(&tiles->grid, rn_bounds_transform(rn_bounds_grow(bounds, tiles->skin), &inwards));
        if (rn_span_is_empty(span))
            continue;
        /* Merged boxes end a cell beyond the search, so that it never meets an end that is not really there. */
        span = rn_tile_grid_clip(&tiles->grid, (RnSpan){span.left - 1, span.top - 1, span.right + 1, span.bottom + 1});
        if (!rn_tile_map_visit_pieces(tiles, span, meet_tile, search))
            return false;
    }
    return true;
}

static bool offer(Search *search, Entry *entry) {
    if (entry->search == search->solids->search)
        return true;
    entry->search = search->solids->search;
    if (!rn_bounds_meet(entry->solid.bounds, search->bounds) || (search->filter && !counts(search->filter, entry)))
        return true;
    if (!search->filter || (!entry->tiles && entry->part_count == 0))
        return search->meet(search, &entry->solid);
    RnSolid piece = entry->solid;
    for (unsigned i = 0; i < entry->part_count; i++)
        if (!meet_piece(search, &piece, entry->parts[i]))
            return false;
    return !entry->tiles || meet_tiles(search, entry);
}

static bool search_list(Search *search, const RnLink *list) {
    for (const RnLink *link = list->next; link != list; link = link->next)
        if (!offer(search, RN_CONTAINER(link, Membership, link)->entry))
            return false;
    return true;
}

/* Goes through the cells that some bounds pass over as they go `by`. Returns false if the search was ended. */
static bool search_way(Search *search, RnBounds start, RnVec2 by) {
    RnSolids *solids = search->solids;
    search->start = start;
    search->by = by;
    search->reach = 1;
    search->bounds = rn_bounds_join(start, rn_bounds_shift(start, by));
    Cells all = cells_of(search->bounds), first = cells_of(start);
    int columns = all.right - all.left + 1;
    solids->search++;
    if (count_cells(first) *
            (columns - (first.right - first.left) + all.bottom - all.top - (first.bottom - first.top)) >
        solids->count) {
        RN_FOR_EACH (link, &solids->listed)
            if (!offer(search, RN_CONTAINER(link, Entry, link)))
                return false;
        return true;
    }
    for (int i = 0; i < columns; i++) {
        /* What is near is likeliest to end the search. */
        int column = by.x < 0 ? all.right - i : all.left + i, top = all.top, bottom = all.bottom;
        if (fabs(by.x) > CELL_SIZE) {
            double in = CLAMP(((double)column * CELL_SIZE - start.high.x) / by.x, 0, 1) * by.y;
            double out = CLAMP(((column + 1.0) * CELL_SIZE - start.low.x) / by.x, 0, 1) * by.y;
            top = cell_of(start.low.y + MIN(in, out));
            bottom = cell_of(start.high.y + MAX(in, out));
        }
        for (int row = top; row <= bottom; row++)
            if (!search_list(search, bucket_of(solids, column, row)))
                return false;
    }
    return search_list(search, &solids->vast);
}

typedef struct {
    Search search;
    const RnHull *hull;
    RnVec2 from, by;
    const RnSolid *first;
    RnImpact impact;
} Sweep;

static bool hits(const Sweep *sweep, const RnSolid *solid, RnImpact *impact) {
    return rn_hull_sweep(sweep->hull, rn_vec2_subtract(sweep->from, solid->position), sweep->by, &solid->hull,
                         impact) &&
           (!solid->is_one_way || (!impact->starts_inside && impact->normal.y < -0.5));
}

/* A piece lasts only while it is being met, so a copy is kept. */
static const RnSolid *keep(RnSolids *solids, const RnSolid *solid) {
    if (solid == solid->object->body->solid)
        return solid;
    Piece *piece = &solids->kept[solids->next_kept];
    piece->solid = *solid;
    if (solid->hull.count <= G_N_ELEMENTS(piece->corners))
        piece->solid.hull.corners = memcpy(piece->corners, solid->hull.corners, solid->hull.count * sizeof(RnCorner));
    return &piece->solid;
}

static bool keep_nearest(Search *search, const RnSolid *solid) {
    Sweep *sweep = (Sweep *)search;
    RnImpact impact;
    if (hits(sweep, solid, &impact) && rn_vec2_dot(impact.normal, sweep->by) < -1e-9 &&
        (!sweep->first || impact.fraction < sweep->impact.fraction)) {
        sweep->first = keep(search->solids, solid);
        search->reach = impact.fraction;
        sweep->impact = impact;
    }
    return true;
}

const RnSolid *rn_solids_sweep(RnSolids *solids, const RnHull *hull, RnVec2 from, RnVec2 by,
                               const RnSolidFilter *filter, RnImpact *impact) {
    Sweep sweep = {{solids, .meet = keep_nearest, filter}, hull, from, by};
    search_way(&sweep.search, rn_bounds_shift(hull->bounds, from), by);
    *impact = sweep.impact;
    if (sweep.first == &solids->kept[solids->next_kept].solid)
        solids->next_kept = (solids->next_kept + 1) % KEPT_PIECES;
    return sweep.first;
}

static bool misses(Search *search, const RnSolid *solid) {
    return !hits((Sweep *)search, solid, &(RnImpact){0});
}

bool rn_solids_is_clear(RnSolids *solids, RnVec2 from, RnVec2 to, double half_size, const RnSolidFilter *filter) {
    RnCorner corners[4];
    RnHull hull = half_size > 0 ? rn_hull_of_box((RnVec2){half_size, half_size}, corners) : (RnHull){0};
    Sweep sweep = {{solids, .meet = misses, filter}, &hull, from, rn_vec2_subtract(to, from)};
    return search_way(&sweep.search, rn_bounds_shift(hull.bounds, from), sweep.by);
}

static bool is_still(Search *search, const RnSolid *solid) {
    return !is_lively(solid);
}

bool rn_solids_is_lively(RnSolids *solids, RnBounds bounds) {
    return solids->lively_count > 0 && !search_way(&(Search){solids, .meet = is_still}, bounds, (RnVec2){0});
}

typedef struct {
    Search search;
    RnSolidVisitor visit;
    void *context;
} Tour;

static bool visit_one(Search *search, const RnSolid *solid) {
    ((Tour *)search)->visit(solid, ((Tour *)search)->context);
    return true;
}

void rn_solids_visit(RnSolids *solids, RnBounds bounds, const RnSolidFilter *filter, RnSolidVisitor visit,
                     void *context) {
    search_way(&(Tour){{solids, .meet = visit_one, filter}, visit, context}.search, bounds, (RnVec2){0});
}
