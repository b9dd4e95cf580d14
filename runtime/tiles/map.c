#include "runtime/tiles/map.h"

#include "runtime/tiles/mesh.h"

#include <string.h>

RnTileMap *rn_tile_map_new(RnHeap *heap, RnTileGrid grid) {
    RnTileMap *map = g_rc_box_new(RnTileMap);
    *map = (RnTileMap){heap, grid, .shapes = g_byte_array_new(), .autotiles = g_array_new(FALSE, FALSE, sizeof(int))};
    heap->used += sizeof *map;
    return map;
}

static void free_rows(RnHeap *heap, const RnTileGrid *grid, RnCell **rows) {
    for (int row = 0; rows && row < grid->rows; row++)
        if (rows[row])
            rn_heap_free(heap, rows[row], grid->columns * sizeof(RnCell));
    if (rows)
        rn_heap_free(heap, (void *)rows, grid->rows * sizeof *rows);
}

static void clear_map(void *data) {
    RnTileMap *map = data;
    for (unsigned i = 0; i < map->layer_count; i++)
        free_rows(map->heap, &map->grid, map->layers[i].rows);
    if (map->mesh)
        rn_mesh_free(map->mesh, map->heap);
    map->heap->used -= sizeof *map + map->shapes->len;
    g_byte_array_unref(map->shapes);
    g_array_unref(map->autotiles);
}

RnTileMap *rn_tile_map_ref(RnTileMap *map) {
    return g_rc_box_acquire(map);
}

void rn_tile_map_unref(RnTileMap *map) {
    g_rc_box_release_full(map, clear_map);
}

/* Cells */

/* What is empty adds nothing to the checksum. Shapes count as a layer after the last. */
static guint64 weigh(unsigned layer, RnTileSpot spot, RnCell cell) {
    return cell ? rn_hash_mix(rn_hash_mix(layer, (guint64)spot.row << 32 | (guint32)spot.column), cell) : 0;
}

static void *take_zeroes(RnHeap *heap, size_t size) {
    void *block = rn_heap_alloc(heap, size);
    return block ? memset(block, 0, size) : NULL;
}

bool rn_tile_map_set(RnTileMap *map, unsigned layer, RnTileSpot spot, RnCell cell) {
    RnCell old = rn_tile_map_get(map, layer, spot);
    if (old == cell || layer >= RN_MAX_TILE_LAYERS || !rn_tile_grid_holds(&map->grid, spot))
        return false;
    RnTileLayer *own = &map->layers[layer];
    map->layer_count = MAX(map->layer_count, layer + 1);
    if (!own->rows && !(own->rows = (RnCell **)take_zeroes(map->heap, map->grid.rows * sizeof *own->rows)))
        return false;
    RnCell **row = &own->rows[spot.row];
    if (!*row && !(*row = take_zeroes(map->heap, map->grid.columns * sizeof(RnCell))))
        return false;
    (*row)[spot.column] = cell;
    map->checksum ^= weigh(layer, spot, old) ^ weigh(layer, spot, cell);
    return true;
}

/* Takes a layer's cells out of the map and its checksum. */
static RnCell **take_rows(RnTileMap *map, unsigned layer) {
    RnCell **rows = map->layers[layer].rows;
    map->layers[layer].rows = NULL;
    for (int row = 0; rows && row < map->grid.rows; row++) {
        for (int column = 0; rows[row] && column < map->grid.columns; column++)
            map->checksum ^= weigh(layer, (RnTileSpot){column, row}, rows[row][column]);
        rn_heap_charge(map->heap, rows[row] ? 8 * (size_t)map->grid.columns : 8);
    }
    return rows;
}

void rn_tile_map_clear_layer(RnTileMap *map, unsigned layer) {
    if (layer < map->layer_count)
        free_rows(map->heap, &map->grid, take_rows(map, layer));
}

void rn_tile_map_set_grid(RnTileMap *map, RnTileGrid grid) {
    RnTileGrid old = map->grid;
    for (unsigned layer = 0; layer < map->layer_count && (old.columns != grid.columns || old.rows != grid.rows);
         layer++) {
        map->grid = old;
        RnCell **rows = take_rows(map, layer);
        map->grid = grid;
        for (int row = 0; rows && row < old.rows; row++)
            for (int column = 0; rows[row] && column < old.columns; column++)
                rn_tile_map_set(map, layer, (RnTileSpot){column, row}, rows[row][column]);
        free_rows(map->heap, &old, rows);
    }
    map->grid = grid;
}

void rn_tile_map_flood(const RnTileMap *map, unsigned layer, RnTileSpot start,
                       void (*set)(void *context, RnTileSpot spot), void *context) {
    const RnTileGrid *grid = &map->grid;
    if (!rn_tile_grid_holds(grid, start))
        return;
    int tile = rn_cell_tile(rn_tile_map_get(map, layer, start));
    g_autofree bool *is_seen = g_new0(bool, (size_t)grid->columns * grid->rows);
    g_autoptr(GArray) queue = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(RnTileSpot)), start);
    is_seen[start.row * grid->columns + start.column] = true;
    for (unsigned i = 0; i < queue->len; i++) {
        RnTileSpot spot = g_array_index(queue, RnTileSpot, i), around[RN_MAX_NEIGHBOURS];
        unsigned count = rn_tile_grid_neighbours(grid, spot, false, around);
        set(context, spot);
        for (const RnTileSpot *next = around; next < around + count; next++) {
            bool *seen = rn_tile_grid_holds(grid, *next) ? &is_seen[next->row * grid->columns + next->column] : NULL;
            if (seen && !*seen && rn_cell_tile(rn_tile_map_get(map, layer, *next)) == tile) {
                *seen = true;
                g_array_append_vals(queue, next, 1);
            }
        }
    }
    rn_heap_charge(map->heap, (size_t)grid->columns * grid->rows / 8 + 8 * (size_t)queue->len);
}

/* Shapes */

void rn_tile_map_set_shape(RnTileMap *map, int tile, RnTileShape shape) {
    RnTileShape old = rn_tile_map_shape(map, tile);
    if (old == shape || tile < 0 || tile >= RN_MAX_TILES)
        return;
    unsigned length = map->shapes->len;
    if ((unsigned)tile >= length) {
        memset(g_byte_array_set_size(map->shapes, tile + 1)->data + length, RN_SHAPE_NONE, tile + 1 - length);
        map->heap->used += tile + 1 - length;
    }
    map->shapes->data[tile] = shape;
    map->checksum ^=
        weigh(RN_MAX_TILE_LAYERS, (RnTileSpot){tile}, old) ^ weigh(RN_MAX_TILE_LAYERS, (RnTileSpot){tile}, shape);
}

RnCell rn_tile_map_collider(const RnTileMap *map, RnTileSpot spot) {
    RnCell found = 0;
    for (unsigned layer = 0; layer < map->layer_count; layer++) {
        RnCell cell = map->layers[layer].is_decoration ? 0 : rn_tile_map_get(map, layer, spot);
        RnTileShape shape = rn_tile_map_shape(map, rn_cell_tile(cell));
        if (shape == RN_SHAPE_SOLID)
            return cell;
        found = shape == RN_SHAPE_NONE ? found : cell;
    }
    return found;
}

bool rn_tile_map_is_wall(const RnTileMap *map, RnTileSpot spot) {
    RnTileShape shape = rn_tile_map_shape(map, rn_cell_tile(rn_tile_map_collider(map, spot)));
    return shape != RN_SHAPE_NONE && shape != RN_SHAPE_ONE_WAY;
}

/* Autotiling */

/* A tile's place in its set. `neighbours` has a bit for each that is of the set, clockwise from the one above. */
static unsigned autotile_frame(unsigned neighbours) {
    /* A corner matters only between two sides that are there, which leaves these of the 256 cases. */
    static const uint8_t cases[RN_AUTOTILE_COUNT] = {0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,
                                                     31,  64,  65,  68,  69,  71,  80,  81,  84,  85,  87,  92,
                                                     93,  95,  112, 113, 116, 117, 119, 124, 125, 127, 193, 197,
                                                     199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255};
    unsigned sides = neighbours & 0x55, kept = sides | (neighbours & sides << 1 & (sides >> 1 | sides << 7));
    return (unsigned)((const uint8_t *)memchr(cases, (int)kept, sizeof cases) - cases);
}

int rn_tile_map_autotile_of(const RnTileMap *map, int tile) {
    for (unsigned i = 0; i < map->autotiles->len; i++) {
        int first = g_array_index(map->autotiles, int, i);
        if (tile >= first && tile < first + RN_AUTOTILE_COUNT)
            return first;
    }
    return -1;
}

/* Ground goes on past the map's edge, and under the slopes that lean on it. */
static bool joins(const RnTileMap *map, unsigned layer, RnTileSpot spot, int first) {
    int tile = rn_cell_tile(rn_tile_map_get(map, layer, spot));
    return (tile >= first && tile < first + RN_AUTOTILE_COUNT) || !rn_tile_grid_holds(&map->grid, spot) ||
           (rn_tile_map_shape(map, tile) >= RN_SHAPE_SLOPE_UP && rn_tile_map_shape(map, first) == RN_SHAPE_SOLID);
}

RnCell rn_tile_map_shown(const RnTileMap *map, unsigned layer, RnTileSpot spot) {
    static const RnTileSpot ring[] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    RnCell cell = rn_tile_map_get(map, layer, spot);
    int first = rn_cell_tile(cell);
    if (!cell || map->grid.kind == RN_GRID_HEX || rn_tile_map_autotile_of(map, first) != first)
        return cell;
    unsigned neighbours = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(ring); i++)
        neighbours |= joins(map, layer, (RnTileSpot){spot.column + ring[i].column, spot.row + ring[i].row}, first) << i;
    return rn_cell_of(first + (int)autotile_frame(neighbours), 0);
}
