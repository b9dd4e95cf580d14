/* Cuts one tile from its tileset, at the size that it has on the screen. */
#include "runtime/render/easel.h"
#include "runtime/render/tiles.h"

static int count_tiles(const RnTileset *tileset, double image_side, double tile_side) {
    double count = floor((image_side - tileset->margin + tileset->spacing) / (tile_side + tileset->spacing));
    return count > 0 ? (int)count : 0;
}

RnTileSpot rn_tileset_extent(const RnTileset *tileset) {
    if (tileset->source == RN_TILES_FROM_IMAGE)
        return (RnTileSpot){1, 1};
    return (RnTileSpot){count_tiles(tileset, tileset->image_size.x, tileset->tile_size.x),
                        count_tiles(tileset, tileset->image_size.y, tileset->tile_size.y)};
}

/* Lets a level be laid out before it has any art. */
static void paint_plain(cairo_t *cr, RnGridKind kind, int tile, double opacity) {
    static const RnColor colors[] = {0x9a9996ff, 0x3584e4ff, 0x33d17aff, 0xf6d32dff,
                                     0xff7800ff, 0xe01b24ff, 0x9141acff, 0x986a44ff};
    const RnTileGrid grid = {kind, 1, 1, {1, 1}};
    RnKnot corners[RN_MAX_CELL_CORNERS];
    unsigned count = rn_tile_grid_corners(&grid, (RnTileSpot){0}, corners);
    for (unsigned i = 0; i < count; i++)
        cairo_line_to(cr, rn_tile_grid_place(&grid, corners[i]).x, rn_tile_grid_place(&grid, corners[i]).y);
    rn_cairo_set_color(cr, colors[tile % G_N_ELEMENTS(colors)], opacity);
    cairo_fill(cr);
}

/* The part of a tile, as a square of side 1, that a whole image covers. */
static RnBounds fit_image(const RnTileset *tileset) {
    RnVec2 own = {tileset->image_size.x / tileset->tile_size.x, tileset->image_size.y / tileset->tile_size.y};
    double scale = tileset->fit == RN_FIT_CONTAIN ? 1 / MAX(own.x, own.y)
                   : tileset->fit == RN_FIT_COVER ? 1 / MIN(own.x, own.y)
                                                  : 1;
    return rn_bounds_around((RnVec2){0.5, 0.5},
                            tileset->fit == RN_FIT_STRETCH ? (RnVec2){0.5, 0.5} : rn_vec2_scale(own, scale / 2));
}

/* Paints `part` of an image, in its own pixels, over `box`. A surface of that part alone keeps its neighbours in the
 * atlas from bleeding in. */
static void paint_part(cairo_t *cr, const RnTileset *tileset, cairo_surface_t *image, RnBounds part, RnBounds box) {
    int image_width = cairo_image_surface_get_width(image), image_height = cairo_image_surface_get_height(image);
    RnVec2 scale = {image_width / tileset->image_size.x, image_height / tileset->image_size.y};
    int left = (int)MIN(round(part.low.x * scale.x), image_width - 1);
    int top = (int)MIN(round(part.low.y * scale.y), image_height - 1);
    int width = (int)CLAMP(round(part.high.x * scale.x) - left, 1, image_width - left);
    int height = (int)CLAMP(round(part.high.y * scale.y) - top, 1, image_height - top);
    int stride = cairo_image_surface_get_stride(image);
    cairo_surface_t *piece = cairo_image_surface_create_for_data(cairo_image_surface_get_data(image) +
                                                                     (size_t)top * stride + left * sizeof(guint32),
                                                                 CAIRO_FORMAT_ARGB32, width, height, stride);
    RnVec2 low = {MAX(box.low.x, 0), MAX(box.low.y, 0)};
    cairo_rectangle(cr, low.x, low.y, MIN(box.high.x, 1) - low.x, MIN(box.high.y, 1) - low.y);
    cairo_clip(cr);
    cairo_translate(cr, box.low.x, box.low.y);
    cairo_scale(cr, (box.high.x - box.low.x) / width, (box.high.y - box.low.y) / height);
    cairo_set_source_surface(cr, piece, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), tileset->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cr, tileset->opacity);
    cairo_surface_destroy(piece);
}

static void flip(cairo_t *cr, RnCell cell) {
    cairo_translate(cr, 0.5, 0.5);
    cairo_scale(cr, cell & RN_CELL_FLIP_X ? -1 : 1, cell & RN_CELL_FLIP_Y ? -1 : 1);
    if (cell & RN_CELL_FLIP_DIAGONAL)
        cairo_transform(cr, &(cairo_matrix_t){.xy = 1, .yx = 1});
    cairo_translate(cr, -0.5, -0.5);
}

cairo_surface_t *rn_tileset_stamp(const RnTileset *tileset, RnImages *images, const char *path, RnGridKind kind,
                                  RnCell cell, int width, int height) {
    cairo_surface_t *stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(stamp);
    cairo_scale(cr, width, height);
    int tile = rn_cell_tile(cell);
    RnTileSpot extent = rn_tileset_extent(tileset);
    RnVec2 size = tileset->tile_size, whole = tileset->image_size;
    RnBounds box = {.high = {1, 1}}, part = {.high = whole};
    bool is_atlas = tileset->source == RN_TILES_FROM_ATLAS;
    bool exists = whole.x > 0 && (!is_atlas || tile < extent.column * extent.row);
    if (exists && is_atlas) {
        int column = tile % extent.column, row = tile / extent.column;
        part.low = (RnVec2){tileset->margin + column * (size.x + tileset->spacing),
                            tileset->margin + row * (size.y + tileset->spacing)};
        part.high = rn_vec2_add(part.low, size);
    } else if (exists) {
        box = fit_image(tileset);
    }
    RnVec2 wanted = {whole.x * width * (box.high.x - box.low.x) / (part.high.x - part.low.x),
                     whole.y * height * (box.high.y - box.low.y) / (part.high.y - part.low.y)};
    cairo_surface_t *image = exists ? rn_images_get(images, path, wanted) : NULL;
    if (image) {
        flip(cr, cell);
        paint_part(cr, tileset, image, part, box);
    } else {
        paint_plain(cr, kind, tile, tileset->opacity);
    }
    cairo_destroy(cr);
    cairo_surface_flush(stamp);
    return stamp;
}
