/* What the files of the Tiled reader share. They all read Tiled's JSON, which tmx.c makes of its XML. */
#pragma once

#include "graph/import/levels/writer.h"

typedef enum {
    RN_TILED_ORTHOGONAL,
    RN_TILED_ISOMETRIC,
    RN_TILED_STAGGERED,
    RN_TILED_HEXAGONAL,
} RnTiledOrientation;

/* The top bits of a tile's number. Hexagonal maps turn by 60° instead of swapping x and y. */
#define RN_TILED_FLIP_X 0x80000000u
#define RN_TILED_FLIP_Y 0x40000000u
#define RN_TILED_SWAP 0x20000000u
#define RN_TILED_TURN_120 0x10000000u
#define RN_TILED_FLAGS 0xf0000000u

typedef struct RnTiledSet RnTiledSet;

/* One reading of a file, and the map that it is at. */
typedef struct {
    RnConversion *conversion;
    RnLevelWriter *writer;
    GHashTable *files;  /* Of JsonObject, by path. */
    GHashTable *sets;   /* Of RnTiledSet, by its JsonObject. */
    GHashTable *images; /* By reference, folder and keyed colour. */
    GError *error;      /* The first. */

    const char *path;
    JsonObject *map, *fields;
    RnTiledOrientation orientation;
    RnVec2 cell;
    cairo_matrix_t projection; /* From the places of objects. */
    GArray *numbering;         /* Which tileset each number is in. */
    GHashTable *cell_tiles;    /* Tiles that have been written for cells, by number. */
    RnVec2 low, high;          /* The box around its cells. */
} RnTiled;

/* One tile of a tileset, as a map or template uses it. */
typedef struct {
    RnTiledSet *set; /* An empty one stands in for any that is missing. */
    guint32 id, flags;
} RnTiledTile;

typedef struct {
    guint32 path; /* A string of the writer's, or 0 if it is missing. */
    RnVec2 size;  /* Zero if that is not known. */
} RnTiledImage;

/* tmx.c */
JsonObject *rn_tmx_parse(RnConversion *conversion, const char *text, const char *path, GError **error);

/* tiled.c */
/* Counts some work, and tells whether to go on. */
bool rn_tiled_spend(RnTiled *self, size_t bytes);
void rn_tiled_fail(RnTiled *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Borrows a file that another refers to, and its path; or gives NULL. */
JsonObject *rn_tiled_load(RnTiled *self, const char *from, const char *reference, const char **path);
/* Adds the custom properties of anything to `fields`. `from` is the file that it is in. */
void rn_tiled_read_properties(RnTiled *self, const char *from, JsonObject *holder, JsonObject *fields);
const char *rn_tiled_class(JsonObject *holder);
/* Adds lines for its properties that are on, its class and its name. */
void rn_tiled_add_names(RnTiled *self, GString *names, JsonObject *holder);

/* tiled-images.c. Takes the image that a tileset, tile or layer names. */
RnTiledImage rn_tiled_image(RnTiled *self, const char *from, JsonObject *holder);

/* tiled-tilesets.c */
void rn_tiled_set_free(void *set);
void rn_tiled_number_sets(RnTiled *self);
RnTiledTile rn_tiled_find_tile(RnTiled *self, guint32 number);
/* The same for a template, which has a tileset of its own. */
RnTiledTile rn_tiled_find_tile_in(RnTiled *self, const char *from, JsonObject *tileset, guint32 number);
/* Borrows what the tileset says of it, which may be NULL. */
JsonObject *rn_tiled_tile_data(RnTiledTile tile);
void rn_tiled_tile_properties(RnTiled *self, RnTiledTile tile, JsonObject *fields);
RnVec2 rn_tiled_tile_size(RnTiled *self, RnTiledTile tile);
/* The point of its box that an object which shows it is placed by, in shares of the sides. */
RnVec2 rn_tiled_tile_pivot(const RnTiled *self, RnTiledTile tile);
/* Begins a tile of the writer's, with its picture, frames and collision shapes. `placing` leads from its box's bottom
 * left corner. With no `size` it is as large as it is in a cell. */
RnLevelTile rn_tiled_begin_tile(RnTiled *self, RnTiledTile tile, const RnVec2 *size, const cairo_matrix_t *placing);

/* tiled-cells.c */
bool rn_tiled_read_grid(RnTiled *self);
void rn_tiled_read_cells(RnTiled *self, JsonObject *layer, RnVec2 offset);

/* tiled-objects.c */
/* Adds an object's shape to a tile. It is projected, then turned, and then `placing` leads on. */
void rn_tiled_add_shape(RnTiled *self, RnLevelTile *tile, JsonObject *object, const cairo_matrix_t *projection,
                        const cairo_matrix_t *placing, guint32 names, bool is_solid);
void rn_tiled_read_objects(RnTiled *self, JsonObject *layer, RnVec2 offset);

/* From the places of an isometric map's objects, with the top of its first cell at `top`. */
static inline cairo_matrix_t rn_tiled_isometry(RnVec2 cell, RnVec2 top) {
    return (cairo_matrix_t){cell.x / cell.y / 2, 0.5, -cell.x / cell.y / 2, 0.5, top.x, top.y};
}
