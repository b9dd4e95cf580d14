/* What play and the editor both know of tile maps: their cells, and the text that rows of them are kept as. */
#pragma once

#include "vm/value.h"

#define RN_TILE_MAP_ID "tileMap2d"
#define RN_GRID_KINDS RN_CHOICES("square", "isometric", "hex")

typedef enum {
    RN_GRID_SQUARE,
    RN_GRID_ISOMETRIC, /* Diamonds. Columns run down to the right, and rows down to the left. */
    RN_GRID_HEX,       /* Points up and down. Odd rows are half a cell to the right. */
    RN_GRID_MESH,      /* Squares that only help to find the pieces of a mesh: see runtime/tiles/mesh.h. */
} RnGridKind;

typedef struct {
    int column, row;
} RnTileSpot;

typedef struct {
    RnGridKind kind;
    int columns, rows;
    RnVec2 cell;   /* The size of the box around one. */
    RnVec2 corner; /* Where a mesh's cells start. It is zero for the other kinds. */
} RnTileGrid;

/* Of the box around all its cells. */
RnVec2 rn_tile_grid_size(const RnTileGrid *grid);

/* 0 is empty. Otherwise it is one more than its tile's number, with flips. The diagonal one, which swaps x and y, is
 * done first. */
typedef uint32_t RnCell;

enum {
    RN_MAX_TILES = 1 << 16,
    RN_CELL_FLIP_X = 1 << 20,
    RN_CELL_FLIP_Y = 1 << 21,
    RN_CELL_FLIP_DIAGONAL = 1 << 22,
    RN_CELL_FLIPS = RN_CELL_FLIP_X | RN_CELL_FLIP_Y | RN_CELL_FLIP_DIAGONAL,

    RN_MAX_MAP_SIDE = 2048,
    RN_MAX_TILE_LAYERS = 64,
    RN_AUTOTILE_COUNT = 47,
};

/* A tile below 0 gives the empty cell. */
static inline RnCell rn_cell_of(int tile, unsigned flips) {
    return tile < 0 ? 0 : (RnCell)(tile + 1) | flips;
}

static inline int rn_cell_tile(RnCell cell) {
    return (int)(cell & ~(RnCell)RN_CELL_FLIPS) - 1;
}

/* X(name, id in files, label, height of the left side, of the right side), with heights in half cells. */
#define RN_TILE_SHAPES(X)                                          \
    X(NONE, "none", N_("No Collision"), 0, 0)                      \
    X(SOLID, "solid", N_("Solid"), 2, 2)                           \
    X(ONE_WAY, "oneWay", N_("One-Way"), 2, 2)                      \
    X(SLOPE_UP, "slopeUp", N_("Slope Up"), 0, 2)                   \
    X(SLOPE_DOWN, "slopeDown", N_("Slope Down"), 2, 0)             \
    X(RAMP_UP_LOW, "rampUpLow", N_("Ramp Up, Low"), 0, 1)          \
    X(RAMP_UP_HIGH, "rampUpHigh", N_("Ramp Up, High"), 1, 2)       \
    X(RAMP_DOWN_HIGH, "rampDownHigh", N_("Ramp Down, High"), 2, 1) \
    X(RAMP_DOWN_LOW, "rampDownLow", N_("Ramp Down, Low"), 1, 0)    \
    X(HALF, "half", N_("Lower Half"), 1, 1)

typedef enum {
#define X(name, id, label, left, right) RN_SHAPE_##name,
    RN_TILE_SHAPES(X)
#undef X
    RN_SHAPE_COUNT
} RnTileShape;

/* Their ids, and then NULL. */
extern const char *const rn_tile_shape_ids[];
/* Translated. */
const char *rn_tile_shape_label(RnTileShape shape);

/* Reads up to `count` cells into `cells`, and empties the rest. Returns the word that it could not read, or NULL. */
const char *rn_tile_row_read(const char *text, RnCell *cells, int count);
/* The shortest spelling that keeps short runs apart, so that small maps can be read as they look. */
char *rn_tile_row_write(const RnCell *cells, int count);
