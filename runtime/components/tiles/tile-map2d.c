#include "runtime/components/tiles/tile-map2d.h"

#include "runtime/components/physics/collisions.h"
#include "runtime/net/mirror.h"
#include "runtime/physics/layers.h"
#include "runtime/render/image-sizes.h"
#include "runtime/tiles/rows.h"

RnTileset rn_tile_map2d_tileset(const RnTileMap2d *self) {
    RnTileset tileset = self->tileset;
    tileset.tile_size = (RnVec2){self->tile_size.x, self->tile_size.y + self->overhang};
    return tileset;
}

RnTileSpot rn_tile_map2d_spot_at(const RnTileMap2d *self, RnVec2 point) {
    RnVec2 local;
    return rn_object_to_local(self->base.object, point, &local) ? rn_tile_grid_spot_at(&self->map->grid, local)
                                                                : (RnTileSpot){-1, -1};
}

RnVec2 rn_tile_map2d_center(const RnTileMap2d *self, RnTileSpot spot) {
    cairo_matrix_t matrix = rn_object_matrix(self->base.object);
    return rn_vec2_transform(rn_tile_grid_center(&self->map->grid, spot), &matrix);
}

/* Following its fields */

static RnTileGrid grid_of(const RnTileMap2d *self) {
    return (RnTileGrid){self->grid_kind, (int)self->columns, (int)self->rows, self->tile_size};
}

static void read_layers(RnTileMap2d *self) {
    g_autofree char *problem = rn_tile_map_read_layers(self->map, self->layers);
    if (problem)
        rn_component_warn(&self->base, "%s", problem);
}

static void measure_image(RnTileMap2d *self) {
    self->tileset.image_size = rn_world_image_size(self->base.object->world, self->image);
}

static void attach(RnComponent *component) {
    RnTileMap2d *self = (RnTileMap2d *)component;
    self->map = rn_tile_map_new(rn_component_heap(component), grid_of(self));
    self->map->skin = self->skin;
    read_layers(self);
    rn_tile_map_read_marks(self->map, self->marks);
    rn_tile_map_read_autotiles(self->map, self->autotiles);
    self->authored = self->map->checksum;
    measure_image(self);
}

static void free_state(RnComponent *component) {
    g_clear_pointer(&((RnTileMap2d *)component)->map, rn_tile_map_unref);
}

static void follow_grid(RnTileMap2d *self) {
    rn_tile_map_set_grid(self->map, grid_of(self));
    self->map->skin = self->skin;
}

static void store_list(RnTileMap2d *self, RnList **field, RnValue value) {
    rn_retain(value.list);
    rn_release(rn_component_heap(&self->base), *field);
    *field = value.list;
}

#define SETTER(name, store, follow)                       \
    static void set_##name(void *holder, RnValue value) { \
        RnTileMap2d *self = holder;                       \
        (store);                                          \
        (follow);                                         \
    }

SETTER(image, rn_component_set_text(holder, &self->image, value.text), measure_image(self))
SETTER(grid_kind, self->grid_kind = (int)value.number, follow_grid(self))
SETTER(tile_width, self->tile_size.x = value.number, follow_grid(self))
SETTER(tile_height, self->tile_size.y = value.number, follow_grid(self))
SETTER(columns, self->columns = value.number, follow_grid(self))
SETTER(rows, self->rows = value.number, follow_grid(self))
SETTER(skin, self->skin = value.number, follow_grid(self))
SETTER(layers, store_list(self, &self->layers, value), read_layers(self))
SETTER(marks, store_list(self, &self->marks, value), rn_tile_map_read_marks(self->map, self->marks))
SETTER(autotiles, store_list(self, &self->autotiles, value), rn_tile_map_read_autotiles(self->map, self->autotiles))

/* Hooks */

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const RnTileMap2d *self = (const RnTileMap2d *)component;
    RnTileset tileset = rn_tile_map2d_tileset(self);
    rn_tiles_draw(list, self->map, &tileset, rn_text_string(self->image), self->render_order);
}

static RnBounds extent(const RnComponent *component) {
    const RnTileGrid *grid = &((const RnTileMap2d *)component)->map->grid;
    RnSpan all = rn_tile_grid_clip(grid, (RnSpan){0, 0, G_MAXINT, G_MAXINT});
    return rn_span_is_empty(all) ? rn_bounds_everywhere() : rn_tile_grid_bounds(grid, all);
}

static void plan_body(RnComponent *component, RnBodyPlan *plan) {
    const RnTileMap2d *self = (RnTileMap2d *)component;
    if (!self->collides)
        return;
    plan->surface = (RnSurface){.friction = self->friction,
                                .restitution = self->restitution,
                                .layers = rn_layers_resolve(component, self->layer, self->collides_with)};
    plan->outliner = component;
    plan->tiles = self->map;
}

/* As runs of equal cells. */
static void mirror_row(RnTileMap *map, unsigned layer, RnTileSpot spot, RnMirror *mirror) {
    while (spot.column < map->grid.columns && !(mirror->reader && mirror->reader->has_failed)) {
        const unsigned most = map->grid.columns - spot.column - 1;
        RnCell cell = rn_tile_map_get(map, layer, spot);
        unsigned repeats = 0;
        while (!mirror->reader && repeats < most &&
               rn_tile_map_get(map, layer, (RnTileSpot){spot.column + (int)repeats + 1, spot.row}) == cell)
            repeats++;
        repeats = rn_mirror_count(mirror, repeats, most);
        cell = rn_mirror_count(mirror, cell, 2 * RN_CELL_FLIP_DIAGONAL - 1);
        for (unsigned i = 0; i <= repeats; i++, spot.column++)
            if (mirror->reader)
                rn_tile_map_set(map, layer, spot, rn_cell_of(rn_cell_tile(cell), cell & RN_CELL_FLIPS));
        map->heap->budget -= repeats;
    }
}

/* Guests repeat the host's edits, so only one who comes late needs the cells. */
static void mirror(RnComponent *component, RnMirror *mirror) {
    RnTileMap2d *self = (RnTileMap2d *)component;
    RnTileMap *map = self->map;
    if (!mirror->is_whole || !rn_mirror_count(mirror, map->checksum != self->authored, 1))
        return;
    const unsigned layers = rn_mirror_count(mirror, map->layer_count, RN_MAX_TILE_LAYERS);
    for (unsigned layer = 0; layer < layers; layer++)
        for (int row = 0; row < map->grid.rows; row++)
            mirror_row(map, layer, (RnTileSpot){0, row}, mirror);
    const int shapes = (int)rn_mirror_count(mirror, map->shapes->len, RN_CELL_FLIP_X - 1);
    for (int tile = 0; tile < shapes; tile++) {
        RnTileShape shape = rn_mirror_count(mirror, rn_tile_map_shape(map, tile), RN_SHAPE_COUNT - 1);
        if (mirror->reader)
            rn_tile_map_set_shape(map, tile, shape);
    }
    component->dirty |= mirror->reader ? RN_DIRTY_OUTLINE : 0;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    return rn_hash_mix(hash, ((const RnTileMap2d *)component)->map->checksum);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    return event < RN_TILE_MAP_CELL_CHANGED ? rn_collision_explain_silence(component, event) : NULL;
}

#define IN(group, member) group, offsetof(RnTileMap2d, member)
#define RESHAPES .dirty_mask = RN_DIRTY_OUTLINE
#define WHOLE_PIXELS(least, usual) \
    &rn_type_number, RN_UNIT_PIXELS, RN_HINT_INTEGER, least, RN_MAX_IMAGE_SIDE / 4.0, .default_number = (usual)
#define CELLS(usual) &rn_type_number, .hint = RN_HINT_INTEGER, 1, RN_MAX_MAP_SIDE, .default_number = (usual)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"mapWidth", N_("Columns"), N_("How many cells it has across."), CELLS(16)},
     IN(NULL, columns),
     .set = set_columns,
     RESHAPES},
    {{"mapHeight", N_("Rows"), N_("How many cells it has down."), CELLS(10)},
     IN(NULL, rows),
     .set = set_rows,
     RESHAPES},
    {{"grid", N_("Grid"), N_("Whether its cells are squares, diamonds or hexagons."), &rn_type_text,
      .choices = RN_GRID_KINDS},
     IN(NULL, grid_kind),
     .set = set_grid_kind,
     RESHAPES},
    {{"layers", N_("Cells"), N_("The layers of cells that it starts with. Setting this in play starts it afresh."),
      &rn_type_tile_layers, .hint = RN_HINT_TILES},
     IN(NULL, layers),
     .set = set_layers,
     RESHAPES},
    RN_FIELD_RENDER_ORDER(RnTileMap2d),
    {{"opacity", N_("Opacity"), N_("0 is unseen, and 1 is solid."), &rn_type_number, .hint = RN_HINT_SLIDER,
      .maximum = 1, .default_number = 1},
     IN(NULL, tileset.opacity)},
    {{"tileset", N_("Tileset"), N_("The image that its tiles come from. Without one, they are plain colours."),
      &rn_type_asset, .hint = RN_HINT_IMAGE},
     IN(N_("Tileset"), image),
     .set = set_image},
    {{"tilesetSource", N_("Source"), N_("An atlas is cut into tiles. An image is shown whole in every cell."),
      &rn_type_text, .choices = RN_CHOICES("atlas", "image")},
     IN(N_("Tileset"), tileset.source)},
    {{"tileWidth", N_("Tile Width"), N_("How wide a cell is, and a tile of the atlas."), WHOLE_PIXELS(1, 32)},
     IN(N_("Tileset"), tile_size.x),
     .set = set_tile_width,
     RESHAPES},
    {{"tileHeight", N_("Tile Height"), N_("How high a cell is, and a tile of the atlas."), WHOLE_PIXELS(1, 32)},
     IN(N_("Tileset"), tile_size.y),
     .set = set_tile_height,
     RESHAPES},
    {{"overhang", N_("Overhang"), N_("How much taller tiles are than their cells, as isometric walls are."),
      WHOLE_PIXELS(0, 0)},
     IN(N_("Tileset"), overhang)},
    {{"margin", N_("Margin"), N_("The border around the atlas’s tiles."), WHOLE_PIXELS(0, 0)},
     IN(N_("Tileset"), tileset.margin)},
    {{"spacing", N_("Spacing"), N_("The gap between the atlas’s tiles."), WHOLE_PIXELS(0, 0)},
     IN(N_("Tileset"), tileset.spacing)},
    {{"imageFit", N_("Image Fit"), N_("How a whole image is fitted to a cell. Crop keeps its own size."), &rn_type_text,
      .choices = RN_CHOICES("contain", "cover", "stretch", "crop")},
     IN(N_("Tileset"), tileset.fit)},
    {{"smoothing", N_("Smoothing"), N_("Blends pixels as it is scaled. Leave this off for pixel art."), &rn_type_bool},
     IN(N_("Tileset"), tileset.smooth)},
    {{"autotile", N_("Autotile"), N_("The first tile of each set of 47 whose edges follow their neighbours."),
      RN_LIST_OF(&rn_type_number)},
     IN(N_("Tileset"), autotiles),
     .set = set_autotiles,
     .hidden = true},
    {{"tiles", N_("Tile Shapes"), N_("What tiles collide as."), &rn_type_tile_marks},
     IN(N_("Collision"), marks),
     .set = set_marks,
     .hidden = true,
     RESHAPES},
    {{"collisionEnabled", N_("Collides"), N_("Tiles that are marked solid, one-way or sloping collide."), &rn_type_bool,
      .default_number = true},
     IN(N_("Collision"), collides),
     RESHAPES},
    {{"collisionFriction", N_("Friction"), N_("How much its surface grips. 0 is ice."), &rn_type_number, .maximum = 100,
      .default_number = 0.7},
     IN(N_("Collision"), friction),
     RESHAPES},
    {{"collisionRestitution", N_("Bounce"), N_("How much of its speed a thing keeps when it bounces off."),
      &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1},
     IN(N_("Collision"), restitution),
     RESHAPES},
    {{"collisionContactSkin", N_("Contact Skin"), N_("The gap that things keep from its tiles."), &rn_type_number,
      RN_UNIT_PIXELS, .maximum = 32},
     IN(N_("Collision"), skin),
     .set = set_skin,
     RESHAPES},
    {RN_PARAMETER_LAYER("collisionLayer"), IN(N_("Collision"), layer), RESHAPES},
    {RN_PARAMETER_COLLIDES_WITH, IN(N_("Collision"), collides_with), RESHAPES},
    {{0}},
};

#define NUMBER(id, label, help) \
    { id, label, help, &rn_type_number }

static const RnEvent events[] = {
    RN_COLLISION_EVENTS,
    [RN_TILE_MAP_CELL_CHANGED] = {"cellChanged", N_("Cell Changed"), N_("A graph put another tile in a cell."),
                                  "paint dig build",
                                  RN_PARAMETERS(NUMBER("column", N_("Column"), NULL), NUMBER("row", N_("Row"), NULL),
                                                NUMBER("tile", N_("Tile"), N_("An empty cell has −1.")),
                                                NUMBER("previous", N_("Previous Tile"), NULL),
                                                NUMBER("layer", N_("Layer"), NULL))},
    [RN_TILE_MAP_CLEARED] = {"mapCleared", N_("Map Cleared"), N_("Clear emptied it.")},
    [RN_TILE_MAP_COLLISION_CHANGED] = {"tileCollisionChanged", N_("Tile Collision Changed"),
                                       N_("A graph changed what a tile collides as."), "solid",
                                       RN_PARAMETERS(NUMBER("tile", N_("Tile"), NULL),
                                                     {"solid", N_("Solid"), NULL, &rn_type_bool})},
    {0},
};

const RnDescriptor rn_tile_map2d_component = {
    .id = RN_TILE_MAP_ID,
    .label = N_("Tile Map 2D"),
    .help = N_("A grid of tiles that are drawn and collide. Its top left corner is at its object’s position."),
    .category = N_("Rendering"),
    .icon = "view-grid-symbolic",
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = rn_tile_map2d_members,
    .events = events,
    .cautions = RN_CAUTIONS({N_("No tile is marked solid, so nothing collides with it. Mark some in the painter."),
                             "{\"collisionEnabled\": true, \"tiles\": []}"}),
    .size = sizeof(RnTileMap2d),
    .hooks = &(const RnComponentHooks){.attach = attach,
                                       .touch = rn_collision_raise,
                                       .plan_body = plan_body,
                                       .draw = draw,
                                       .extent = extent,
                                       .hash = hash_state,
                                       .mirror = mirror,
                                       .explain_silence = explain_silence,
                                       .free = free_state},
};
