/* A mesh: convex pieces of any shape, in place of a tile map's cells, so that all that collides with a tile map
 * collides with a level too. Its knots are sixteenths of a pixel, and its grid only says where to look for them. */
#pragma once

#include "runtime/tiles/pieces.h"

enum {
    RN_MESH_KNOTS_PER_PIXEL = 16,
    /* In knots. What is longer would be in many of the chunks that the simulation is given. */
    RN_MESH_STRETCH = 256 * RN_MESH_KNOTS_PER_PIXEL,
    RN_MAX_MESH_PIECES = 200000,
};

typedef struct RnMesh RnMesh;

/* A point that is within a level's reach. */
static inline RnKnot rn_mesh_knot(RnVec2 point) {
    return (RnKnot){(int)lround(point.x * RN_MESH_KNOTS_PER_PIXEL), (int)lround(point.y * RN_MESH_KNOTS_PER_PIXEL)};
}

static inline RnVec2 rn_mesh_place(RnKnot knot) {
    return (RnVec2){(double)knot.x / RN_MESH_KNOTS_PER_PIXEL, (double)knot.y / RN_MESH_KNOTS_PER_PIXEL};
}

/* Takes an array of RnTilePiece that is not empty. */
RnTileMap *rn_tile_map_new_mesh(RnHeap *heap, GArray *pieces);
void rn_mesh_free(RnMesh *mesh, RnHeap *heap);

/* As their namesakes in pieces.h, but what reaches into several spans is found whole in each. */
bool rn_mesh_visit_pieces(const RnTileMap *map, RnSpan span, bool (*visit)(void *context, const RnTilePiece *piece),
                          void *context);
GArray *rn_mesh_list_edges(const RnTileMap *map, RnSpan span);

/* mesh-edges.c. A new array of RnTileEdge: the border of what is solid, and the tops of what is one-way. */
GArray *rn_mesh_trace(const GArray *pieces);
