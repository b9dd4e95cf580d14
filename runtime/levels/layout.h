/* One level of a file, made ready to draw, search and collide with. All is in the level's own space. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/schema/level-form.h"
#include "runtime/tiles/map.h"
#include "runtime/world/world.h"

typedef struct {
    const RnLevelTile *own;
    const RnLevelFrame *frames;
    const RnLevelShape *shapes;
    const RnLevelPoint *points; /* Those of all its shapes in turn. */
    RnTessera picture;
    RnVec2 image_size;
    RnBounds picture_bounds, bounds; /* The second holds its shapes and frames too. */
} RnLayoutTile;

typedef struct {
    const RnLevelLayer *own;
    const RnLevelPlaced *placed;
    RnBounds *runs, *blocks; /* Around so many tiles in turn, and around so many runs. */
} RnLayoutLayer;

typedef struct {
    RnHeap *heap; /* Meters its memory. */
    RnLevelFile *file;
    const RnLevelHeader *header;
    RnLayoutTile *tiles;
    RnLayoutLayer *layers;
    JsonNode *data; /* May be NULL, or anything. */
    size_t size;
} RnLevelLayout;

/* Takes the file. */
RnLevelLayout *rn_level_layout_new(RnWorld *world, RnLevelFile *file, unsigned index);
void rn_level_layout_free(RnLevelLayout *self);

static inline const char *rn_level_layout_string(const RnLevelLayout *self, guint32 index) {
    return self->file->strings[index];
}

static inline RnVec2 rn_level_vec2(RnLevelPoint point) {
    return (RnVec2){point.x, point.y};
}

static inline RnBounds rn_level_layout_bounds(const RnLevelLayout *self) {
    return (RnBounds){rn_level_vec2(self->header->low), rn_level_vec2(self->header->high)};
}

/* Visits a layer's tiles that may touch some bounds, from back to front. */
void rn_level_layout_visit(const RnLevelLayout *self, const RnLayoutLayer *layer, RnBounds bounds,
                           void (*visit)(void *context, const RnLayoutTile *tile, RnVec2 at), void *context);
/* The foremost tile that passes a test and whose cell holds a point, or NULL. The empty name is any layer's. */
const RnLevelTile *rn_level_layout_tile_at(const RnLevelLayout *self, const char *layer, RnVec2 point,
                                           bool (*test)(const RnLevelTile *tile));

/* drawing.c */

typedef struct {
    double order; /* Layers in front of the foremost with entities are half above this, and the rest half below. */
    guint64 milliseconds;
    bool shows_markers;
    const GByteArray *replaced; /* For each entity, whether a prefab stands in its place. */
} RnLayoutLook;

static inline bool rn_level_tile_is_replaced(const RnLevelTile *tile, const GByteArray *replaced) {
    return tile->entity > 0 && tile->entity <= replaced->len && replaced->data[tile->entity - 1];
}

void rn_level_layout_draw(const RnLevelLayout *self, const RnWorld *world, RnDisplayList *list,
                          const RnLayoutLook *look);

/* colliders.c */

/* What a name makes of a shape. Of two lists that have one name, the earlier wins. */
typedef enum {
    RN_LEVEL_PASSABLE,
    RN_LEVEL_LADDER,
    RN_LEVEL_ONE_WAY,
    RN_LEVEL_SOLID,
    RN_LEVEL_RULE_COUNT,
} RnLevelRule;

typedef struct {
    RnTileMap *map;  /* NULL if nothing collides. */
    GArray *ladders; /* Of RnBounds. */
    bool is_cut_short;
} RnLevelColliders;

/* `names` has a list of texts for each rule. */
RnLevelColliders rn_level_layout_make_colliders(const RnLevelLayout *self, RnList *const names[RN_LEVEL_RULE_COUNT],
                                                const GByteArray *replaced);
void rn_level_colliders_clear(RnLevelColliders *colliders);
