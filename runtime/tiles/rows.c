#include "runtime/tiles/rows.h"

#include "runtime/schema/excerpts.h"
#include "runtime/schema/i18n.h"
#include "vm/vm.h"

#include <string.h>

enum {
    LAYER_NAME,
    LAYER_HIDDEN,
    LAYER_DECORATION,
    LAYER_ORDER,
    LAYER_ROWS,
};

enum {
    MARK_TILE,
    MARK_COUNT,
    MARK_SHAPE,
};

static const RnTypeMember layer_members[] = {
    [LAYER_NAME] = {"name", &rn_type_text},
    [LAYER_HIDDEN] = {"hidden", &rn_type_bool},
    [LAYER_DECORATION] = {"decoration", &rn_type_bool},
    [LAYER_ORDER] = {"order", &rn_type_number},
    [LAYER_ROWS] = {"rows", RN_LIST_OF(&rn_type_text)},
};
static const RnType layer_type = {RN_TYPE_RECORD, G_N_ELEMENTS(layer_members), "TileLayer", NULL, layer_members};
const RnType rn_type_tile_layers = {RN_TYPE_LIST, .item = &layer_type};

#define X(name, id, label, left, right) {id},
static const RnTypeMember shape_members[] = {RN_TILE_SHAPES(X)};
#undef X
static const RnType shape_type = {RN_TYPE_ENUM, RN_SHAPE_COUNT, "TileShape", NULL, shape_members};

static const RnTypeMember mark_members[] = {
    [MARK_TILE] = {"tile", &rn_type_number},
    [MARK_COUNT] = {"count", &rn_type_number},
    [MARK_SHAPE] = {"shape", &shape_type},
};
static const RnType mark_type = {RN_TYPE_RECORD, G_N_ELEMENTS(mark_members), "TileMark", NULL, mark_members};
const RnType rn_type_tile_marks = {RN_TYPE_LIST, .item = &mark_type};

static char *read_rows(RnTileMap *map, unsigned layer, const RnList *rows) {
    char *problem = NULL;
    RnCell cells[RN_MAX_MAP_SIDE];
    for (int row = 0; row < map->grid.rows && (unsigned)row < rn_length(rows); row++) {
        const RnText *text = rn_list_get(rows, row).text;
        const char *bad = text ? rn_tile_row_read(rn_text_string(text), cells, map->grid.columns) : NULL;
        if (bad && !problem) {
            g_autofree char *word = g_strndup(bad, strcspn(bad, " "));
            g_autofree char *start = rn_string_start(word, 20);
            problem = g_strdup_printf(_("Row %d of layer %u has “%s”, so the rest of the row is left empty. A cell "
                                        "is a dot, or a tile’s number as in 7, 7h or 7*20."),
                                      row, layer, start);
        }
        for (int column = 0; text && column < map->grid.columns; column++)
            rn_tile_map_set(map, layer, (RnTileSpot){column, row}, cells[column]);
        rn_heap_charge(map->heap, text ? 8 * (size_t)map->grid.columns + rn_text_byte_count(text) : 8);
    }
    return problem;
}

char *rn_tile_map_read_layers(RnTileMap *map, const RnList *layers) {
    char *problem = NULL;
    for (unsigned i = 0; i < map->layer_count; i++) {
        rn_tile_map_clear_layer(map, i);
        map->layers[i] = (RnTileLayer){0};
    }
    map->layer_count = MIN(rn_length(layers), RN_MAX_TILE_LAYERS);
    if (rn_length(layers) > RN_MAX_TILE_LAYERS)
        problem =
            g_strdup_printf(_("It is over the limit of %d layers, so the rest are left out."), RN_MAX_TILE_LAYERS);
    for (unsigned i = 0; i < map->layer_count; i++) {
        const RnRecord *layer = rn_list_get(layers, i).record;
        double order = rn_record_get(layer, &layer_type, LAYER_ORDER).number;
        map->layers[i] =
            (RnTileLayer){NULL, rn_record_get(layer, &layer_type, LAYER_HIDDEN).number != 0,
                          rn_record_get(layer, &layer_type, LAYER_DECORATION).number != 0, isfinite(order) ? order : 0};
        char *own = read_rows(map, i, rn_record_get(layer, &layer_type, LAYER_ROWS).list);
        g_free(problem ? own : NULL);
        problem = problem ? problem : own;
    }
    return problem;
}

static int whole_within(double number, int low, int high) {
    return number > low ? (int)MIN(number, high) : low;
}

void rn_tile_map_read_marks(RnTileMap *map, const RnList *marks) {
    for (unsigned tile = 0; tile < map->shapes->len; tile++)
        rn_tile_map_set_shape(map, (int)tile, RN_SHAPE_NONE);
    /* No two marks need cover the same tile, so this many is more than any true list asks for. */
    int work = 16 * RN_MAX_TILES;
    for (unsigned i = 0; i < rn_length(marks) && work > 0; i++) {
        const RnRecord *mark = rn_list_get(marks, i).record;
        int first = whole_within(rn_record_get(mark, &mark_type, MARK_TILE).number, 0, RN_MAX_TILES);
        int count = whole_within(rn_record_get(mark, &mark_type, MARK_COUNT).number, 1, RN_MAX_TILES);
        int shape = whole_within(rn_record_get(mark, &mark_type, MARK_SHAPE).number, 0, RN_SHAPE_COUNT - 1);
        for (int tile = first + count; tile-- > first;)
            rn_tile_map_set_shape(map, tile, shape);
        rn_heap_charge(map->heap, 8 * (size_t)count);
        work -= count;
    }
}

void rn_tile_map_read_autotiles(RnTileMap *map, const RnList *firsts) {
    g_array_set_size(map->autotiles, 0);
    for (unsigned i = 0; i < MIN(rn_length(firsts), RN_MAX_TILES / RN_AUTOTILE_COUNT); i++) {
        double first = rn_list_get(firsts, i).number;
        if (first >= 0 && first <= RN_MAX_TILES - RN_AUTOTILE_COUNT)
            g_array_append_vals(map->autotiles, &(int){(int)first}, 1);
    }
}
