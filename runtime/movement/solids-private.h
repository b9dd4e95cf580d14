/* The inside of the solids, which are found through a hashed grid of their bounds. */
#pragma once

#include "runtime/movement/solids.h"
#include "runtime/physics/outline.h"
#include "runtime/tiles/map.h"

enum {
    CELL_SIZE = 64,
    MOST_CELLS = 64, /* A solid that covers more is in no cell, and every search looks at it. */
    FEWEST_BUCKETS = 1024,
    KEPT_PIECES = 16,
};

#define FARTHEST_SOLID 1e7

typedef struct Entry Entry;

typedef struct {
    RnLink link;
    Entry *entry;
} Membership;

typedef struct {
    int left, top, right, bottom;
} Cells;

struct Entry {
    RnSolid solid;
    RnSolids *solids;
    bool is_listed; /* It collides with something. */
    guint64 search; /* The last that met it. */
    RnLink link;    /* Among those that are listed. */
    RnCorner *corners;
    RnHull *parts; /* Of a concave outline. */
    unsigned part_count;
    RnTileMap *tiles;
    guint64 tiles_version;
    Membership *memberships;
    unsigned corner_capacity, membership_capacity, membership_count;
    Cells cells;
    /* What it was made from. */
    guint64 revision;
    cairo_matrix_t matrix;
    RnVec2 size;
};

/* A piece of a solid, with room for the corners of one of a tile map's. */
typedef struct {
    RnSolid solid;
    RnCorner corners[RN_MAX_CELL_CORNERS];
} Piece;

struct RnSolids {
    RnWorld *world;
    guint64 pass; /* The world's, when it was last brought up to date. */
    guint64 search;
    RnLink listed, vast, *buckets;
    unsigned count, lively_count, bucket_count;
    Piece kept[KEPT_PIECES]; /* What the last sweeps hit. */
    unsigned next_kept;
};

static inline int cell_of(double coordinate) {
    return (int)floor(rn_physics_clamp(coordinate, 2 * FARTHEST_SOLID) / CELL_SIZE);
}

static inline Cells cells_of(RnBounds bounds) {
    return (Cells){cell_of(bounds.low.x), cell_of(bounds.low.y), cell_of(bounds.high.x), cell_of(bounds.high.y)};
}

static inline double count_cells(Cells cells) {
    return (cells.right - cells.left + 1.0) * (cells.bottom - cells.top + 1.0);
}

static inline RnLink *bucket_of(const RnSolids *solids, int column, int row) {
    uint32_t hash = (uint32_t)column * 0x9e3779b1u + (uint32_t)row * 0x85ebca77u;
    return &solids->buckets[(hash ^ hash >> 15) & (solids->bucket_count - 1)];
}

static inline bool is_lively(const RnSolid *solid) {
    return solid->is_sensor || solid->is_loose;
}
