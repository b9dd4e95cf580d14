/* The form that Tiled maps and LDtk projects take in a package: strings, and tables whose rows name strings and one
 * another by index. It knows no grids. A layer is a row of tiles in the order to draw them, each at a point of its own,
 * and that serves every orientation, loose objects and images alike. Lengths are in pixels.
 *
 * "Names" are a string with a name on each line, the most particular first. They decide what collides.
 * A level's data is JSON:
 *
 *   { "fields": { "music": "cave" },
 *     "entities": [ { "id": "7", "class": "Door", "name": "Exit", "x": 8, "y": 8, "width": 16, "height": 16,
 *                     "rotation": 0, "flipX": true, "flipY": true, "hidden": true, "tags": [], "fields": {} } ] }
 *
 * An entity's x and y are its centre. In fields, a reference is an entity's id, and a place is {":point": [x, y]}. */
#pragma once

#include "vm/value.h"

#include <glib.h>

/* A GVariant of the strings, of which the first is empty, and the tables. */
#define RN_LEVEL_FORM "(asaau)"
#define RN_LEVEL_POINT_KEY ":point"

enum {
    RN_MAX_LEVEL_BYTES = 128 << 20,
    RN_MAX_LEVEL_REACH = 1 << 22, /* No number in a table is further from zero. */
    RN_MAX_LEVEL_SHAPE_POINTS = 64,
};

typedef struct {
    float x, y;
} RnLevelPoint;

/* A polygon, which may be concave. One that is not `is_solid` collides only if names say so. */
typedef struct {
    guint32 point_count, names, is_solid;
} RnLevelShape;

typedef struct {
    guint32 tile, ends_ms;
} RnLevelFrame;

/* Its picture and shapes are measured from where it is placed. */
typedef struct {
    float left, top, width, height; /* Its part of the image. No width means all of that. */
    float xx, yx, xy, yy, x0, y0;   /* Leads from the pixels of that part. */
    guint32 image;                  /* Without one it is a plain box. */
    RnColor color;                  /* Multiplies it, so zero shows nothing. */
    guint32 frame_count, shape_count;
    guint32 value, fields; /* An IntGrid's value, or Tiled's number for it; and JSON. */
    guint32 entity;        /* The one of its level that it stands for, counted from 1. */
    guint32 is_marker;     /* It shows only on the stage. */
} RnLevelTile;

typedef struct {
    RnLevelPoint at;
    guint32 tile;
} RnLevelPlaced;

typedef struct {
    RnLevelPoint lag; /* The share of a camera's movement that it goes along with. */
    guint32 names, placed_count;
    RnColor tint;
    guint32 blend; /* The name of a blend mode. */
    guint32 is_hidden, repeats_x, repeats_y, has_entities;
} RnLevelLayer;

typedef struct {
    RnLevelPoint low, high;
    RnLevelPoint still; /* While a camera looks at this, parallax moves nothing. */
    guint32 id, data, layer_count;
    RnColor background;
} RnLevelHeader;

/* X(name, row, how many of its first words are floats). A row that counts rows of another table owns the next so many
 * of those. */
#define RN_LEVEL_TABLES(X)      \
    X(POINTS, RnLevelPoint, 2)  \
    X(SHAPES, RnLevelShape, 0)  \
    X(FRAMES, RnLevelFrame, 0)  \
    X(TILES, RnLevelTile, 10)   \
    X(PLACED, RnLevelPlaced, 2) \
    X(LAYERS, RnLevelLayer, 2)  \
    X(HEADERS, RnLevelHeader, 6)

typedef enum {
#define X(name, row, floats) RN_LEVEL_##name,
    RN_LEVEL_TABLES(X)
#undef X
    RN_LEVEL_TABLE_COUNT
} RnLevelTable;

typedef struct {
    size_t size, float_count;
} RnLevelRow;

extern const RnLevelRow rn_level_rows[RN_LEVEL_TABLE_COUNT];

/* Every index, count and number in it has been checked. */
typedef struct {
    GVariant *whole;
    const char **strings;
    size_t string_count;
    const void *tables[RN_LEVEL_TABLE_COUNT];
    size_t counts[RN_LEVEL_TABLE_COUNT];
} RnLevelFile;

/* NULL if the bytes are NULL or are not this form. */
RnLevelFile *rn_level_file_read(GBytes *bytes);
void rn_level_file_free(RnLevelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnLevelFile, rn_level_file_free)

/* The index of a level, or -1. The empty id is the first, and "Cave" finds "World/Cave" too. */
int rn_level_file_find(const RnLevelFile *file, const char *id);

/* A new spelling of a name in which letter case, blanks and punctuation do not count. */
char *rn_level_fold_name(const char *name);
