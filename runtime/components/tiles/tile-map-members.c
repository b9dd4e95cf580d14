/* What graphs can do with a tile map, and ask of it. */
#include "runtime/components/tiles/tile-map2d.h"
#include "runtime/movement/cell-walls.h"
#include "runtime/movement/grids.h"
#include "runtime/physics/tile-bodies.h"
#include "runtime/tiles/pieces.h"
#include "runtime/world/state.h"

static RnTileSpot spot_from(const RnValue *args) {
    return rn_spot_from_numbers(args[0].number, args[1].number);
}

/* Editing */

typedef struct {
    RnTileMap2d *self;
    unsigned layer;
    RnCell cell;
    RnSpan changed;
} Edit;

static Edit begin_edit(RnTileMap2d *self, RnValue tile, RnValue layer, unsigned flips) {
    return (Edit){self, (unsigned)layer.number, rn_cell_of((int)tile.number, flips), {G_MAXINT, G_MAXINT, -1, -1}};
}

static void put(void *context, RnTileSpot spot) {
    Edit *edit = context;
    RnTileMap *map = edit->self->map;
    RnCell old = rn_tile_map_get(map, edit->layer, spot);
    if (!rn_tile_map_set(map, edit->layer, spot, edit->cell))
        return;
    if (rn_tile_map_shape(map, rn_cell_tile(old)) || rn_tile_map_shape(map, rn_cell_tile(edit->cell)))
        edit->changed = (RnSpan){MIN(edit->changed.left, spot.column), MIN(edit->changed.top, spot.row),
                                 MAX(edit->changed.right, spot.column), MAX(edit->changed.bottom, spot.row)};
    rn_component_emit(&edit->self->base, RN_TILE_MAP_CELL_CHANGED,
                      RN_VALUES(RN_NUMBER(spot.column), RN_NUMBER(spot.row), RN_NUMBER(rn_cell_tile(edit->cell)),
                                RN_NUMBER(rn_cell_tile(old)), RN_NUMBER(edit->layer)));
}

/* Only what is around the change is worked out again, so digging costs the same in any size of map. */
static void end_edit(const Edit *edit) {
    RnObject *object = edit->self->base.object;
    if (rn_span_is_empty(edit->changed))
        return;
    cairo_matrix_t matrix = rn_object_matrix(object);
    RnBounds bounds = rn_bounds_transform(rn_tile_grid_bounds(&edit->self->map->grid, edit->changed), &matrix);
    rn_grids_invalidate(object->world, rn_bounds_grow(bounds, 2 * edit->self->skin));
    rn_tile_body_invalidate(object, edit->changed);
}

static void set_cell(void *self, RnCall *call) {
    const RnValue *args = call->args;
    Edit edit = begin_edit(self, args[2], args[3],
                           (args[4].number ? RN_CELL_FLIP_X : 0) | (args[5].number ? RN_CELL_FLIP_Y : 0));
    put(&edit, spot_from(args));
    end_edit(&edit);
}

static void erase_cell(void *self, RnCall *call) {
    Edit edit = begin_edit(self, RN_NUMBER(-1), call->args[2], 0);
    put(&edit, spot_from(call->args));
    end_edit(&edit);
}

static void fill_rect(void *self, RnCall *call) {
    const RnValue *args = call->args;
    Edit edit = begin_edit(self, args[4], args[5], 0);
    RnTileSpot first = spot_from(args), size = spot_from(args + 2);
    RnSpan span =
        rn_tile_grid_clip(&edit.self->map->grid,
                          (RnSpan){first.column, first.row, first.column + size.column - 1, first.row + size.row - 1});
    for (int row = span.top; !rn_span_is_empty(span) && row <= span.bottom; row++) {
        for (int column = span.left; column <= span.right; column++)
            put(&edit, (RnTileSpot){column, row});
        call->heap->budget -= span.right - span.left + 1;
    }
    end_edit(&edit);
}

static void flood_fill(void *self, RnCall *call) {
    Edit edit = begin_edit(self, call->args[2], call->args[3], 0);
    rn_tile_map_flood(edit.self->map, edit.layer, spot_from(call->args), put, &edit);
    end_edit(&edit);
}

static void clear(void *holder, RnCall *call) {
    RnTileMap2d *self = holder;
    for (unsigned layer = 0; layer < self->map->layer_count; layer++)
        if (call->args[0].number < 0 || call->args[0].number == layer)
            rn_tile_map_clear_layer(self->map, layer);
    self->base.dirty |= RN_DIRTY_OUTLINE;
    rn_component_emit(&self->base, RN_TILE_MAP_CLEARED, NULL);
}

static void change_shape(RnTileMap2d *self, RnValue tile, RnTileShape shape) {
    if (tile.number < 0 || rn_tile_map_shape(self->map, (int)tile.number) == shape)
        return;
    rn_tile_map_set_shape(self->map, (int)tile.number, shape);
    self->base.dirty |= RN_DIRTY_OUTLINE;
    rn_component_emit(&self->base, RN_TILE_MAP_COLLISION_CHANGED, RN_VALUES(tile, RN_BOOL(shape != RN_SHAPE_NONE)));
}

static void set_tile_solid(void *self, RnCall *call) {
    change_shape(self, call->args[0], call->args[1].number ? RN_SHAPE_SOLID : RN_SHAPE_NONE);
}

static void set_tile_shape(void *self, RnCall *call) {
    change_shape(self, call->args[0], (RnTileShape)call->args[1].number);
}

/* Asking */

static int tile_in(const RnTileMap2d *self, const RnValue *args, RnValue layer) {
    return rn_cell_tile(rn_tile_map_get(self->map, (unsigned)layer.number, spot_from(args)));
}

static void get_cell(void *self, RnCall *call) {
    call->results[0] = RN_NUMBER(tile_in(self, call->args, call->args[2]));
}

static void cell_is(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(tile_in(self, call->args, call->args[3]) == call->args[2].number);
}

static void cell_is_empty(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(tile_in(self, call->args, call->args[2]) < 0);
}

static void cell_is_solid(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(rn_tile_map_is_wall(((RnTileMap2d *)self)->map, spot_from(call->args)));
}

static void world_point_is_solid(void *holder, RnCall *call) {
    const RnTileMap2d *self = holder;
    RnVec2 point = {call->args[0].number, call->args[1].number};
    call->results[0] =
        RN_BOOL(rn_object_to_local(self->base.object, point, &point) && rn_tile_map_is_solid_at(self->map, point));
}

static RnValue value_of(RnTileSpot spot) {
    return RN_VEC2(((RnVec2){spot.column, spot.row}));
}

static void cell_at(void *self, RnCall *call) {
    call->results[0] = value_of(rn_tile_map2d_spot_at(self, (RnVec2){call->args[0].number, call->args[1].number}));
}

static void cell_center(void *self, RnCall *call) {
    call->results[0] = RN_VEC2(rn_tile_map2d_center(self, spot_from(call->args)));
}

static void find_cells(void *holder, RnCall *call) {
    const RnTileMap *map = ((RnTileMap2d *)holder)->map;
    for (RnTileSpot spot = {0}; spot.row < map->grid.rows && !call->heap->exhausted; spot.row++)
        for (spot.column = 0; spot.column < map->grid.columns; spot.column++)
            if (rn_cell_tile(rn_tile_map_get(map, (unsigned)call->args[1].number, spot)) == call->args[0].number)
                rn_list_append(call->heap, &call->results[0].list, &rn_type_vec2, value_of(spot));
    call->heap->budget -= (gint64)map->grid.columns * map->grid.rows / 2;
}

/* Finding steps */

typedef struct {
    RnCellWalls walls;
    GHashTable *avoided;
} Planner;

static void *key_of(RnTileSpot spot) {
    return GINT_TO_POINTER(spot.row * RN_MAX_MAP_SIDE + spot.column);
}

static bool is_blocked(void *context, RnTileSpot spot) {
    const Planner *planner = context;
    return g_hash_table_contains(planner->avoided, key_of(spot)) || rn_cell_walls_block(&planner->walls, spot, NULL);
}

static RnTileSpot spot_of(RnValue cell) {
    return rn_spot_from_numbers(cell.vec2.x, cell.vec2.y);
}

static void find_steps(void *holder, RnCall *call) {
    const RnTileMap2d *self = holder;
    const RnTileGrid *grid = &self->map->grid;
    const RnList *goal_list = call->args[1].list, *avoid = call->args[2].list;
    RnWorld *world = call->context;
    g_autoptr(GHashTable) avoided = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < rn_length(avoid); i++)
        if (rn_tile_grid_holds(grid, spot_of(rn_list_get(avoid, i))))
            g_hash_table_add(avoided, key_of(spot_of(rn_list_get(avoid, i))));
    g_autofree RnTileSpot *goals = g_new(RnTileSpot, rn_length(goal_list));
    for (unsigned i = 0; i < rn_length(goal_list); i++)
        goals[i] = spot_of(rn_list_get(goal_list, i));
    Planner planner = {{rn_world_solids(world, true), grid, self->map, rn_object_matrix(self->base.object),
                        .layers = rn_cell_walls_layers(&self->base, call->args[3].list, (RnLayerFilter){0}),
                        .only_scenery = true},
                       avoided};
    const RnStepSearch search = {grid,
                                 {0, 0, grid->columns - 1, grid->rows - 1},
                                 call->args[4].number != 0,
                                 is_blocked,
                                 goals,
                                 rn_length(goal_list),
                                 .context = &planner};
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(RnTileSpot));
    rn_world_find_steps(world, &search, spot_of(call->args[0]), way);
    call->heap->budget -= 4 * ((gint64)rn_length(avoid) + rn_length(goal_list));
    for (unsigned i = 0; i < way->len; i++)
        rn_list_append(call->heap, &call->results[0].list, &rn_type_vec2, value_of(g_array_index(way, RnTileSpot, i)));
}

#define WHOLE(id, label, ...) \
    { id, label, NULL, &rn_type_number, .hint = RN_HINT_INTEGER, __VA_ARGS__ }
#define SPOT WHOLE("column", N_("Column")), WHOLE("row", N_("Row"))
#define TILE                                                                                          \
    {                                                                                                 \
        "tile", N_("Tile"), N_("Its number in the tileset, from 0. −1 is no tile."), &rn_type_number, \
            .hint = RN_HINT_INTEGER, -1, RN_MAX_TILES - 1                                             \
    }
#define LAYER WHOLE("layer", N_("Layer"), .maximum = RN_MAX_TILE_LAYERS - 1)
#define SWITCH(id, label, usual) \
    { id, label, NULL, &rn_type_bool, .default_number = (usual) }
#define CELLS(id, label, help) \
    { id, label, help, RN_LIST_OF(&rn_type_vec2) }

const RnMember rn_tile_map2d_members[] = {
    {"setCell", N_("Set Cell"), N_("Puts a tile in a cell. Columns and rows count from 0."), "paint place build",
     .parameters =
         RN_PARAMETERS(SPOT, TILE, LAYER, SWITCH("flipX", N_("Flip X"), false), SWITCH("flipY", N_("Flip Y"), false)),
     .act = set_cell},
    {"eraseCell", N_("Erase Cell"), N_("Empties a cell."), "dig remove", .parameters = RN_PARAMETERS(SPOT, LAYER),
     .act = erase_cell},
    {"fillRect", N_("Fill Rectangle"), N_("Puts a tile in a block of cells, from its top left one."), "paint",
     .parameters = RN_PARAMETERS(SPOT, WHOLE("columns", N_("Columns"), .default_number = 1),
                                 WHOLE("rows", N_("Rows"), .default_number = 1), TILE, LAYER),
     .act = fill_rect},
    {"floodFill", N_("Flood Fill"), N_("Puts a tile in a cell, and in all like it that are joined to it."),
     "bucket paint", .parameters = RN_PARAMETERS(SPOT, TILE, LAYER), .act = flood_fill},
    {"setTileSolid", N_("Set Tile Solid"), N_("Makes a tile solid or open, wherever it is."), "collision door",
     .parameters = RN_PARAMETERS(TILE, SWITCH("solid", N_("Solid"), true)), .act = set_tile_solid},
    {"setTileShape", N_("Set Tile Shape"), N_("Chooses what a tile collides as, wherever it is."), "slope one-way",
     .parameters = RN_PARAMETERS(TILE, {"shape", N_("Shape"), NULL, &rn_type_text, .choices = rn_tile_shape_ids}),
     .act = set_tile_shape},
    {"clear", N_("Clear"), N_("Empties a layer, or with −1 all of them."), "erase reset",
     .parameters = RN_PARAMETERS(WHOLE("layer", N_("Layer"), -1, RN_MAX_TILE_LAYERS - 1, .default_number = -1)),
     .act = clear},
    {"findSteps", N_("Find Steps"),
     N_("Every cell of the shortest way to the nearest goal, from the start. The list is empty if there is none."),
     "path route a*",
     .parameters = RN_PARAMETERS(
         {"start", N_("Start"), N_("A column and a row."), &rn_type_vec2}, CELLS("goals", N_("Goals"), NULL),
         CELLS("avoid", N_("Avoid"), N_("Cells to keep out of, besides the solid ones.")),
         {"blockingLayers", N_("Blocking Layers"), N_("If it names any, only colliders on these are in the way."),
          RN_LIST_OF(&rn_type_text), .hint = RN_HINT_LAYER},
         SWITCH("diagonal", N_("Diagonal"), false)),
     RN_PARAMETERS(CELLS("steps", N_("Steps"), NULL)), find_steps},
    {"cellIs", N_("Cell Is"), N_("Whether a cell has a certain tile."), NULL, RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(SPOT, TILE, LAYER), .act = cell_is},
    {"cellIsEmpty", N_("Cell Is Empty"), N_("Whether a cell has no tile."), NULL, RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(SPOT, LAYER), .act = cell_is_empty},
    {"cellIsSolid", N_("Cell Is Solid"), N_("Whether a cell has a solid or sloping tile, on any layer."), "wall",
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(SPOT), .act = cell_is_solid},
    {"worldPointIsSolid", N_("World Point Is Solid"), N_("Whether a point is in the solid part of a tile."), "wall",
     RN_MEMBER_CONDITION, .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = world_point_is_solid},
    {"getCell", N_("Tile in Cell"), N_("The number of a cell’s tile, or −1 if it has none."), "read", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(SPOT, LAYER), RN_PARAMETERS({"tile", N_("Tile"), NULL, &rn_type_number}), get_cell},
    {"cellAt", N_("Cell at Point"), N_("The column and row that a point of the world is in."), "world to cell",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     RN_PARAMETERS({"cell", N_("Cell"), NULL, &rn_type_vec2}), cell_at},
    {"cellCenter", N_("Centre of Cell"), N_("Where in the world the middle of a cell is."), "cell to world",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(SPOT),
     RN_PARAMETERS({"point", N_("Point"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}), cell_center},
    {"findCells", N_("Cells With Tile"), N_("The column and row of every cell that has a tile, row by row."), "search",
     RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(TILE, LAYER), RN_PARAMETERS(CELLS("cells", N_("Cells"), NULL)),
     find_cells},
    {0},
};
