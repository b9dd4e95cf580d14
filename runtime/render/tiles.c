/* Each tile that a picture uses is scaled once, to a stamp, and stamps are copied to whole pixels, which is fast and
 * leaves no seams. A map that is turned, or whose cells are tiny or huge, is stamped onto a sheet first. */
#include "runtime/render/tiles.h"

#include "runtime/render/painting.h"

enum {
    SMALLEST_DIRECT = 8, /* In pixels. Below this, an op for each cell costs more than its pixels do. */
    LARGEST_STAMP = 512,
    MOST_SHEET_PIXELS = 1 << 23,
    MOST_SHEET_SIDE = 16000,
};

/* Tiles that are taller than their cells stand on their bottoms. */
static double overhang_of(const RnTileset *tileset, const RnTileGrid *grid) {
    return tileset->tile_size.y - grid->cell.y;
}

static RnSpan span_in_sight(const RnTileset *tileset, const RnTileGrid *grid, RnBounds sight) {
    sight.high.y += overhang_of(tileset, grid);
    return rn_tile_grid_span(grid, sight);
}

static RnBounds bounds_of(const RnTileset *tileset, const RnTileGrid *grid, RnSpan span) {
    RnBounds bounds = rn_tile_grid_bounds(grid, span);
    bounds.low.y -= overhang_of(tileset, grid);
    return bounds;
}

static void draw_span(RnDisplayList *list, const RnTileMap *map, const RnTileset *tileset, const char *path,
                      double order, RnSpan span) {
    if (rn_span_is_empty(span))
        return;
    RnBounds box = bounds_of(tileset, &map->grid, span);
    int columns = span.right - span.left + 1;
    size_t size = sizeof(RnTilePicture) + sizeof(RnCell) * columns * (span.bottom - span.top + 1);
    for (unsigned layer = 0; layer < map->layer_count; layer++) {
        const RnTileLayer *own = &map->layers[layer];
        const RnItem item = {RN_ITEM_TILES, order + own->order, 0, box.low, rn_vec2_subtract(box.high, box.low), path};
        RnTilePicture *picture = own->rows && !own->is_hidden ? rn_display_list_add_with(list, &item, size) : NULL;
        if (!picture)
            continue;
        picture->tileset = *tileset;
        picture->grid = map->grid;
        picture->span = span;
        for (int row = span.top; row <= span.bottom; row++) {
            RnCell *cells = picture->cells + (size_t)(row - span.top) * columns;
            for (int column = span.left; own->rows[row] && column <= span.right; column++, cells++)
                if ((*cells = own->rows[row][column]) && map->autotiles->len > 0)
                    *cells = rn_tile_map_shown(map, layer, (RnTileSpot){column, row});
        }
    }
}

void rn_tiles_draw(RnDisplayList *list, const RnTileMap *map, const RnTileset *tileset, const char *path,
                   double order) {
    for (RnBounds sight; rn_display_list_next_sight(list, &sight);)
        draw_span(list, map, tileset, path, order, span_in_sight(tileset, &map->grid, sight));
}

bool rn_tile_picture_holds(const RnTilePicture *picture, RnVec2 point) {
    RnTileSpot spot = rn_tile_grid_spot_at(&picture->grid, point);
    RnSpan span = picture->span;
    return spot.column >= span.left && spot.column <= span.right && spot.row >= span.top && spot.row <= span.bottom &&
           picture->cells[(spot.row - span.top) * (span.right - span.left + 1) + spot.column - span.left];
}

/* Painting */

typedef struct Painter {
    const RnPainting *painting;
    const RnItem *item;
    RnSpan span;
    RnVec2 scale, origin; /* From the map's space to pixels. */
    RnBrush brush;
    int stamp_width, stamp_height;
    GHashTable *stamps; /* Those that it has used, by cell. */
    void (*put)(const struct Painter *self, RnBitmap stamp, int x, int y);
    RnBitmap sheet;
} Painter;

static cairo_surface_t *make_stamp(const Painter *self, RnCell cell) {
    RnRenderer *renderer = self->painting->renderer;
    RnTileset tileset = self->item->tiles->tileset;
    const RnGridKind kind = self->item->tiles->grid.kind;
    tileset.smooth &= !self->painting->is_crisp;
    const double facts[] = {cell,
                            kind,
                            self->stamp_width,
                            self->stamp_height,
                            tileset.tile_size.x,
                            tileset.tile_size.y,
                            tileset.margin,
                            tileset.spacing,
                            tileset.opacity,
                            tileset.source,
                            tileset.fit,
                            tileset.smooth};
    g_string_append(g_string_append_len(g_string_assign(renderer->key, "tile"), (const char *)facts, sizeof facts),
                    self->item->text);
    cairo_surface_t *stamp = rn_stamp_cache_find(renderer->stamps, renderer->key);
    if (stamp || rn_stamp_cache_is_full(renderer->stamps))
        return stamp;
    return rn_stamp_cache_keep(renderer->stamps, renderer->key,
                               rn_tileset_stamp(&tileset, renderer->images, self->item->text, kind, cell,
                                                self->stamp_width, self->stamp_height));
}

static RnBitmap get_stamp(Painter *self, RnCell cell) {
    cairo_surface_t *stamp = g_hash_table_lookup(self->stamps, GUINT_TO_POINTER(cell));
    if (!stamp)
        g_hash_table_insert(self->stamps, GUINT_TO_POINTER(cell), stamp = make_stamp(self, cell));
    return stamp ? rn_bitmap_of_surface(stamp) : (RnBitmap){0};
}

static void put_on_easel(const Painter *self, RnBitmap stamp, int x, int y) {
    rn_easel_copy(&self->painting->easel, stamp, x, y, &self->brush);
}

/* Premultiplied colours, two channels at a time. */
static guint32 lay_over(guint32 top, guint32 bottom) {
    guint32 rest = 256 - (top >> 24);
    return top + ((bottom & 0xff00ff) * rest >> 8 & 0xff00ff) + ((bottom >> 8 & 0xff00ff) * rest & 0xff00ff00);
}

static void put_on_sheet(const Painter *self, RnBitmap stamp, int left, int top) {
    const RnBitmap sheet = self->sheet;
    for (int y = MAX(top, 0); y < MIN(top + stamp.height, sheet.height); y++)
        for (int x = MAX(left, 0); x < MIN(left + stamp.width, sheet.width); x++)
            sheet.pixels[y * sheet.stride + x] =
                lay_over(stamp.pixels[(y - top) * stamp.stride + x - left], sheet.pixels[y * sheet.stride + x]);
}

/* Halves go the same way wherever they are, and what is a hair short of one goes with them. */
static int snap(double pixels) {
    return (int)floor(pixels + 0.5001);
}

static void stamp_all(Painter *self) {
    const RnTilePicture *picture = self->item->tiles;
    const RnTileGrid *grid = &picture->grid;
    RnVec2 size = {picture->tileset.tile_size.x * self->scale.x, picture->tileset.tile_size.y * self->scale.y};
    self->stamp_width = (int)MAX(ceil(size.x - 1e-6), 1);
    self->stamp_height = (int)MAX(ceil(size.y - 1e-6), 1);
    g_autoptr(GHashTable) stamps = g_hash_table_new(NULL, NULL);
    self->stamps = stamps;
    RnCell last = 0;
    RnBitmap stamp = {0};
    for (int row = self->span.top; row <= self->span.bottom; row++) {
        const RnCell *cells =
            picture->cells + (size_t)(row - picture->span.top) * (picture->span.right - picture->span.left + 1);
        for (int column = self->span.left; column <= self->span.right; column++) {
            RnCell cell = cells[column - picture->span.left];
            if (!cell)
                continue;
            RnVec2 center = rn_tile_grid_center(grid, (RnTileSpot){column, row});
            double x = self->origin.x + (center.x - grid->cell.x / 2) * self->scale.x;
            double y = self->origin.y + (center.y + grid->cell.y / 2) * self->scale.y - size.y;
            stamp = cell == last ? stamp : get_stamp(self, cell);
            last = cell;
            self->put(self,
                      (RnBitmap){stamp.pixels, MIN(snap(x + size.x) - snap(x), stamp.width),
                                 MIN(snap(y + size.y) - snap(y), stamp.height), stamp.stride},
                      snap(x), snap(y));
        }
    }
}

/* Cells are a whole number of pixels on the sheet, and at least one. */
static RnVec2 fit_sheet(const Painter *self, RnVec2 size) {
    RnVec2 cell = self->item->tiles->grid.cell, tile = self->item->tiles->tileset.tile_size;
    RnVec2 scale = {MIN(self->scale.x, MIN(LARGEST_STAMP / tile.x, MOST_SHEET_SIDE / size.x)),
                    MIN(self->scale.y, MIN(LARGEST_STAMP / tile.y, MOST_SHEET_SIDE / size.y))};
    scale = rn_vec2_scale(scale, MIN(sqrt(MOST_SHEET_PIXELS / (size.x * scale.x * size.y * scale.y)), 1));
    return (RnVec2){MAX(round(cell.x * scale.x), 1) / cell.x, MAX(round(cell.y * scale.y), 1) / cell.y};
}

static void paint_through_sheet(Painter *self, const cairo_matrix_t *matrix) {
    const RnTilePicture *picture = self->item->tiles;
    RnStampCache *stamps = self->painting->renderer->stamps;
    RnBounds box = bounds_of(&picture->tileset, &picture->grid, self->span);
    RnVec2 size = rn_vec2_subtract(box.high, box.low), shown = self->scale;
    self->scale = fit_sheet(self, size);
    self->origin = (RnVec2){-box.low.x * self->scale.x, -box.low.y * self->scale.y};
    if (rn_stamp_cache_is_full(stamps))
        return;
    self->sheet = rn_bitmap_of_surface(rn_stamp_cache_keep(
        stamps, NULL,
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, snap(size.x * self->scale.x), snap(size.y * self->scale.y))));
    self->put = put_on_sheet;
    stamp_all(self);
    cairo_matrix_t placed = *matrix;
    cairo_matrix_translate(&placed, box.low.x, box.low.y);
    cairo_matrix_scale(&placed, 1 / self->scale.x, 1 / self->scale.y);
    self->brush.is_smooth = (picture->tileset.smooth && !self->painting->is_crisp) || shown.x < 0.75 * self->scale.x;
    rn_easel_put_bitmap(&self->painting->easel, self->sheet, &placed, &self->brush);
}

void rn_paint_tiles(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    const RnTilePicture *picture = item->tiles;
    const RnPixelBox clip = painting->easel.clip;
    cairo_matrix_t inwards = *matrix;
    if (!rn_easel_shows(&painting->easel, matrix, item->corner, item->size) ||
        cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return;
    RnBounds sight = rn_bounds_grow((RnBounds){{clip.left, clip.top}, {clip.right, clip.bottom}}, 2);
    RnSpan span = span_in_sight(&picture->tileset, &picture->grid, rn_bounds_transform(sight, &inwards));
    RnSpan held = picture->span;
    Painter painter = {
        painting,
        item,
        {MAX(span.left, held.left), MAX(span.top, held.top), MIN(span.right, held.right),
         MIN(span.bottom, held.bottom)},
        rn_matrix_scales(matrix),
        {matrix->x0, matrix->y0},
        {0xffffffff, item->blend, item->glows},
        .put = put_on_easel,
    };
    RnVec2 cell = {picture->grid.cell.x * painter.scale.x, picture->grid.cell.y * painter.scale.y};
    if (rn_span_is_empty(painter.span) || !(cell.x * cell.y > 0))
        return;
    bool is_upright = matrix->xy == 0 && matrix->yx == 0 && matrix->xx > 0 && matrix->yy > 0;
    if (is_upright && MIN(cell.x, cell.y) >= SMALLEST_DIRECT &&
        MAX(cell.x, picture->tileset.tile_size.y * painter.scale.y) <= LARGEST_STAMP)
        stamp_all(&painter);
    else
        paint_through_sheet(&painter, matrix);
}
