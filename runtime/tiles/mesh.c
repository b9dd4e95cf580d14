#include "runtime/tiles/mesh.h"

enum {
    LEAST_CELL = 16, /* In pixels. It is doubled until the indices are small enough. */
    MOST_ENTRIES = 1 << 20,
};

/* Which items are in each cell. */
typedef struct {
    RnSpan *spans; /* Each item's. */
    guint32 *starts, *items;
    size_t size;
} Index;

struct RnMesh {
    GArray *pieces, *edges;
    Index of_pieces, of_edges;
    size_t size;
};

static RnBounds bounds_of(const RnKnot *knots, unsigned count) {
    RnBounds bounds = {rn_mesh_place(*knots), rn_mesh_place(*knots)};
    for (unsigned i = 1; i < count; i++)
        bounds = rn_bounds_join(bounds, (RnBounds){rn_mesh_place(knots[i]), rn_mesh_place(knots[i])});
    return bounds;
}

static RnBounds piece_bounds(const GArray *pieces, unsigned index) {
    const RnTilePiece *piece = &g_array_index(pieces, RnTilePiece, index);
    return bounds_of(piece->corners, piece->count);
}

static RnBounds edge_bounds(const GArray *edges, unsigned index) {
    const RnTileEdge *edge = &g_array_index(edges, RnTileEdge, index);
    return bounds_of((const RnKnot[]){edge->from, edge->to}, 2);
}

static RnTileGrid choose_grid(const GArray *pieces) {
    RnBounds whole = piece_bounds(pieces, 0);
    double area = 0, sides = 0;
    for (unsigned i = 0; i < pieces->len; i++) {
        const RnBounds bounds = piece_bounds(pieces, i);
        const RnVec2 size = rn_bounds_size(bounds);
        whole = rn_bounds_join(whole, bounds);
        area += size.x * size.y;
        sides += size.x + size.y;
    }
    const RnVec2 size = rn_bounds_size(whole);
    double cell = LEAST_CELL;
    while ((area + size.x * size.y) / (cell * cell) + 2 * (sides + size.x + size.y) / cell > MOST_ENTRIES)
        cell *= 2;
    return (RnTileGrid){RN_GRID_MESH, (int)(size.x / cell) + 1, (int)(size.y / cell) + 1, {cell, cell}, whole.low};
}

static Index make_index(const RnTileGrid *grid, const GArray *items, RnBounds (*measure)(const GArray *, unsigned)) {
    const size_t cell_count = (size_t)grid->columns * grid->rows;
    Index index = {g_new(RnSpan, items->len), g_new0(guint32, cell_count + 1)};
    for (unsigned i = 0; i < items->len; i++) {
        const RnSpan span = index.spans[i] = rn_tile_grid_span(grid, measure(items, i));
        for (int row = span.top; row <= span.bottom; row++)
            for (int column = span.left; column <= span.right; column++)
                index.starts[row * grid->columns + column]++;
    }
    /* Each start is first its cell's end, and comes down as the cell is filled from the back. */
    for (size_t i = 0; i < cell_count; i++)
        index.starts[i + 1] += index.starts[i];
    index.items = g_new(guint32, index.starts[cell_count] + 1);
    index.size = (cell_count + index.starts[cell_count]) * sizeof(guint32) +
                 items->len * (sizeof(RnSpan) + g_array_get_element_size((GArray *)items));
    for (unsigned i = items->len; i-- > 0;)
        for (int row = index.spans[i].top; row <= index.spans[i].bottom; row++)
            for (int column = index.spans[i].left; column <= index.spans[i].right; column++)
                index.items[--index.starts[row * grid->columns + column]] = i;
    return index;
}

RnTileMap *rn_tile_map_new_mesh(RnHeap *heap, GArray *pieces) {
    RnTileMap *map = rn_tile_map_new(heap, choose_grid(pieces));
    RnMesh *mesh = map->mesh = g_new(RnMesh, 1);
    *mesh = (RnMesh){pieces, rn_mesh_trace(pieces), make_index(&map->grid, pieces, piece_bounds)};
    mesh->of_edges = make_index(&map->grid, mesh->edges, edge_bounds);
    mesh->size = mesh->of_pieces.size + mesh->of_edges.size;
    heap->used += mesh->size;
    rn_heap_charge(heap, mesh->size);
    for (unsigned i = 0; i < pieces->len; i++) {
        const RnTilePiece *piece = &g_array_index(pieces, RnTilePiece, i);
        for (const RnKnot *knot = piece->corners; knot < piece->corners + piece->count; knot++)
            map->checksum =
                rn_hash_mix(map->checksum + piece->is_one_way, (guint64)(guint32)knot->x << 32 | (guint32)knot->y);
    }
    return map;
}

static void clear_index(const Index *index) {
    g_free(index->spans);
    g_free(index->starts);
    g_free(index->items);
}

void rn_mesh_free(RnMesh *mesh, RnHeap *heap) {
    heap->used -= mesh->size;
    clear_index(&mesh->of_pieces);
    clear_index(&mesh->of_edges);
    g_array_unref(mesh->pieces);
    g_array_unref(mesh->edges);
    g_free(mesh);
}

/* Finding */

typedef struct {
    const Index *index;
    RnSpan span;
    int columns;
    RnTileSpot spot;
    guint32 next, end;
} Search;

static Search search_in(const RnTileMap *map, const Index *index, RnSpan span) {
    span = rn_tile_grid_clip(&map->grid, span);
    return (Search){index, span, map->grid.columns, {span.left - 1, span.top}};
}

/* An item counts in the first of its cells that the span has, and so only once. */
static bool find_next(Search *self, guint32 *item) {
    while (!rn_span_is_empty(self->span)) {
        while (self->next < self->end) {
            const RnSpan own = self->index->spans[ *item = self->index->items[self->next++]];
            if (MAX(own.left, self->span.left) == self->spot.column && MAX(own.top, self->span.top) == self->spot.row)
                return true;
        }
        if (++self->spot.column > self->span.right)
            self->spot = (RnTileSpot){self->span.left, self->spot.row + 1};
        if (self->spot.row > self->span.bottom)
            break;
        const guint32 *start = &self->index->starts[self->spot.row * self->columns + self->spot.column];
        self->next = start[0];
        self->end = start[1];
    }
    return false;
}

bool rn_mesh_visit_pieces(const RnTileMap *map, RnSpan span, bool (*visit)(void *context, const RnTilePiece *piece),
                          void *context) {
    Search search = search_in(map, &map->mesh->of_pieces, span);
    for (guint32 item; find_next(&search, &item);)
        if (!visit(context, &g_array_index(map->mesh->pieces, RnTilePiece, item)))
            return false;
    return true;
}

GArray *rn_mesh_list_edges(const RnTileMap *map, RnSpan span) {
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(RnTileEdge));
    Search search = search_in(map, &map->mesh->of_edges, span);
    for (guint32 item; find_next(&search, &item);)
        g_array_append_val(edges, g_array_index(map->mesh->edges, RnTileEdge, item));
    return edges;
}
