/* Tiled's tilesets, and what one of their tiles looks like and collides as. */
#include "graph/import/levels/tiled.h"
#include "runtime/schema/i18n.h"

#include <math.h>
#include <string.h>

struct RnTiledSet {
    JsonObject *json; /* NULL if its file is missing. */
    const char *path;
    RnTiledImage atlas;
    GHashTable *tiles; /* Of JsonObject, by id. */
};

typedef struct {
    guint32 first;
    RnTiledSet *set;
} Numbering;

void rn_tiled_set_free(void *set) {
    g_hash_table_unref(((RnTiledSet *)set)->tiles);
    g_free(set);
}

static RnTiledSet *open_set(RnTiled *self, const char *from, JsonObject *json) {
    if (rn_member(json, "source"))
        json = rn_tiled_load(self, from, rn_member_text(json, "source"), &from);
    RnTiledSet *set = g_hash_table_lookup(self->sets, json);
    if (set)
        return set;
    set = g_new(RnTiledSet, 1);
    *set = (RnTiledSet){json, from, rn_tiled_image(self, from, json), g_hash_table_new(NULL, NULL)};
    g_hash_table_insert(self->sets, json, set);
    if (rn_member_object(json, "tiles") || rn_member(json, "tileproperties"))
        rn_conversion_lack(self->conversion, _("data on tiles in JSON from before Tiled 1.2"));
    /* Images that no map uses yet come along too, so that Tiled can go on using the copy. */
    for (RnEach tile = rn_each(json, "tiles"); rn_each_next(&tile);) {
        g_hash_table_insert(set->tiles, GUINT_TO_POINTER(rn_member_word(self->conversion, tile.object, "id")),
                            tile.object);
        rn_tiled_image(self, from, tile.object);
    }
    return set;
}

static int by_first(const void *a, const void *b) {
    const guint32 first = ((const Numbering *)a)->first, second = ((const Numbering *)b)->first;
    return (first > second) - (first < second);
}

void rn_tiled_number_sets(RnTiled *self) {
    const size_t set_cost = 1024;
    g_clear_pointer(&self->numbering, g_array_unref);
    self->numbering = g_array_new(FALSE, FALSE, sizeof(Numbering));
    for (RnEach each = rn_each(self->map, "tilesets"); rn_each_next(&each) && rn_tiled_spend(self, set_cost);) {
        const Numbering entry = {rn_member_word(self->conversion, each.object, "firstgid"),
                                 open_set(self, self->path, each.object)};
        g_array_append_val(self->numbering, entry);
    }
    g_array_sort(self->numbering, by_first);
}

RnTiledTile rn_tiled_find_tile(RnTiled *self, guint32 number) {
    const Numbering *all = (const Numbering *)self->numbering->data;
    const guint32 bare = number & ~RN_TILED_FLAGS;
    unsigned after = 0;
    for (unsigned end = self->numbering->len; after < end;) {
        const unsigned middle = (after + end) / 2;
        if (all[middle].first <= bare)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return (RnTiledTile){open_set(self, self->path, NULL), bare, number & RN_TILED_FLAGS};
    return (RnTiledTile){all[after - 1].set, bare - all[after - 1].first, number & RN_TILED_FLAGS};
}

RnTiledTile rn_tiled_find_tile_in(RnTiled *self, const char *from, JsonObject *tileset, guint32 number) {
    return (RnTiledTile){open_set(self, from, tileset),
                         (number & ~RN_TILED_FLAGS) - rn_member_word(self->conversion, tileset, "firstgid"),
                         number & RN_TILED_FLAGS};
}

JsonObject *rn_tiled_tile_data(RnTiledTile tile) {
    return g_hash_table_lookup(tile.set->tiles, GUINT_TO_POINTER(tile.id));
}

void rn_tiled_tile_properties(RnTiled *self, RnTiledTile tile, JsonObject *fields) {
    rn_tiled_read_properties(self, tile.set->path, tile.set->json, fields);
    rn_tiled_read_properties(self, tile.set->path, rn_tiled_tile_data(tile), fields);
}

/* Pictures */

typedef struct {
    guint32 image;
    RnVec2 corner, size;
} Cutting;

static Cutting cut_from_atlas(RnTiled *self, RnTiledTile tile) {
    JsonObject *json = tile.set->json;
    const RnTiledImage atlas = tile.set->atlas;
    const RnVec2 size = rn_member_pair(self->conversion, json, "tilewidth", "tileheight", 0);
    const double margin = rn_member_number(self->conversion, json, "margin", 0),
                 spacing = fmax(rn_member_number(self->conversion, json, "spacing", 0), 0);
    if (size.x < 1 || size.y < 1)
        return (Cutting){.size = self->cell};
    const double columns = fmax(atlas.size.x > 0 ? floor((atlas.size.x - margin + spacing) / (size.x + spacing))
                                                 : rn_member_number(self->conversion, json, "columns", 1),
                                1);
    const RnVec2 corner = {margin + fmod(tile.id, columns) * (size.x + spacing),
                           margin + floor(tile.id / columns) * (size.y + spacing)};
    const bool is_beyond = atlas.size.y > 0 && corner.y + size.y > atlas.size.y;
    if (is_beyond)
        rn_conversion_lack(self->conversion, _("tiles that lie beyond the image of the tileset “%.100s”"),
                           rn_member_text(json, "name"));
    return (Cutting){is_beyond ? 0 : atlas.path, corner, size};
}

static Cutting cut(RnTiled *self, RnTiledTile tile) {
    JsonObject *data = rn_tiled_tile_data(tile);
    if (!rn_member(data, "image"))
        return cut_from_atlas(self, tile);
    const RnTiledImage image = rn_tiled_image(self, tile.set->path, data);
    const RnVec2 size = {rn_member_number(self->conversion, data, "width", image.size.x),
                         rn_member_number(self->conversion, data, "height", image.size.y)};
    return (Cutting){image.path, rn_member_pair(self->conversion, data, "x", "y", 0),
                     size.x >= 1 && size.y >= 1 ? size : self->cell};
}

RnVec2 rn_tiled_tile_size(RnTiled *self, RnTiledTile tile) {
    return cut(self, tile).size;
}

RnVec2 rn_tiled_tile_pivot(const RnTiled *self, RnTiledTile tile) {
    const char *side = rn_member_text(tile.set->json, "objectalignment");
    if (!*side || strcmp(side, "unspecified") == 0)
        return (RnVec2){self->orientation == RN_TILED_ISOMETRIC ? 0.5 : 0, 1};
    return (RnVec2){g_str_has_suffix(side, "left")    ? 0
                    : g_str_has_suffix(side, "right") ? 1
                                                      : 0.5,
                    g_str_has_prefix(side, "top")      ? 0
                    : g_str_has_prefix(side, "bottom") ? 1
                                                       : 0.5};
}

/* From the pixels of a tile's picture, which is `natural` large, to the bottom left corner of its box. */
static cairo_matrix_t lay_out(const RnTiled *self, RnTiledTile tile, RnVec2 natural, const RnVec2 *given) {
    JsonObject *json = tile.set->json;
    const RnVec2 box = given ? *given : rn_member_is(json, "tilerendersize", "grid") ? self->cell : natural;
    const RnVec2 offset = rn_member_pair(self->conversion, rn_member_object(json, "tileoffset"), "x", "y", 0);
    RnVec2 scale = {box.x / natural.x, box.y / natural.y};
    if (rn_member_is(json, "fillmode", "preserve-aspect-fit"))
        scale.x = scale.y = fmin(scale.x, scale.y);
    cairo_matrix_t matrix;
    cairo_matrix_init_translate(&matrix, offset.x * scale.x + box.x / 2, offset.y * scale.y - box.y / 2);
    const bool is_hexagonal = self->orientation == RN_TILED_HEXAGONAL;
    const bool swaps = (tile.flags & RN_TILED_SWAP) && !is_hexagonal;
    const int sixths = is_hexagonal ? !!(tile.flags & RN_TILED_SWAP) + 2 * !!(tile.flags & RN_TILED_TURN_120) : 0;
    if (swaps)
        cairo_matrix_translate(&matrix, (box.y - box.x) / 2, (box.y - box.x) / 2);
    cairo_matrix_rotate(&matrix, sixths * G_PI / 3);
    cairo_matrix_scale(&matrix, tile.flags & RN_TILED_FLIP_X ? -1 : 1, tile.flags & RN_TILED_FLIP_Y ? -1 : 1);
    if (swaps)
        cairo_matrix_multiply(&matrix, &(cairo_matrix_t){.yx = 1, .xy = 1}, &matrix);
    cairo_matrix_scale(&matrix, scale.x, scale.y);
    cairo_matrix_translate(&matrix, -natural.x / 2, -natural.y / 2);
    return matrix;
}

static RnLevelTile picture_of(RnTiled *self, RnTiledTile tile, const RnVec2 *size, const cairo_matrix_t *placing) {
    const Cutting cutting = cut(self, tile);
    cairo_matrix_t matrix = lay_out(self, tile, cutting.size, size);
    cairo_matrix_multiply(&matrix, &matrix, placing);
    return rn_level_picture(cutting.image, cutting.corner, cutting.size, &matrix);
}

static void add_frames(RnTiled *self, RnLevelTile *made, RnTiledTile tile, const RnVec2 *size,
                       const cairo_matrix_t *placing) {
    double elapsed = 0;
    for (RnEach each = rn_each(rn_tiled_tile_data(tile), "animation");
         rn_each_next(&each) && rn_tiled_spend(self, 0);) {
        const RnLevelTile frame = picture_of(
            self, (RnTiledTile){tile.set, rn_member_word(self->conversion, each.object, "tileid"), tile.flags}, size,
            placing);
        elapsed = fmin(elapsed + rn_member_word(self->conversion, each.object, "duration"), G_MAXUINT32);
        rn_level_writer_add_frame(self->writer, made,
                                  (RnLevelFrame){rn_level_writer_add_tile(self->writer, &frame), (guint32)elapsed});
    }
}

static void add_colliders(RnTiled *self, RnLevelTile *made, RnTiledTile tile) {
    JsonObject *data = rn_tiled_tile_data(tile), *grid = rn_member_object(tile.set->json, "grid");
    const RnVec2 cell = rn_member_pair(self->conversion, grid, "width", "height", 0);
    const cairo_matrix_t placing = {made->xx, made->yx, made->xy, made->yy, made->x0, made->y0};
    const cairo_matrix_t projection = rn_member_is(grid, "orientation", "isometric") && cell.y >= 1
                                          ? rn_tiled_isometry(cell, (RnVec2){cell.x / 2, made->height - cell.y})
                                          : (cairo_matrix_t){.xx = 1, .yy = 1};
    for (RnEach each = rn_each(rn_member_object(data, "objectgroup"), "objects");
         rn_each_next(&each) && rn_tiled_spend(self, 0);) {
        g_autoptr(GString) names = g_string_new(NULL);
        rn_tiled_add_names(self, names, each.object);
        rn_tiled_add_names(self, names, data);
        rn_tiled_add_shape(self, made, each.object, &projection, &placing,
                           rn_level_writer_string(self->writer, names->str), true);
    }
}

RnLevelTile rn_tiled_begin_tile(RnTiled *self, RnTiledTile tile, const RnVec2 *size, const cairo_matrix_t *placing) {
    RnLevelTile made = picture_of(self, tile, size, placing);
    add_frames(self, &made, tile, size, placing);
    add_colliders(self, &made, tile);
    return made;
}
