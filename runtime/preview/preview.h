/* A preview: a world that never runs, and that follows an edited scene object by object, so that the editor draws with
 * the game's own code. */
#pragma once

#include "runtime/physics/outline.h"
#include "runtime/render/tiles.h"
#include "runtime/schema/anchoring.h"
#include "runtime/world/world.h"

typedef struct RnPreview RnPreview;

/* `package` must load, and start at an empty scene. Assets can be added to it as objects come to name them. */
RnPreview *rn_preview_new(RnPackage *package, const RnCatalog *catalog);
void rn_preview_free(RnPreview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPreview, rn_preview_free)

typedef struct {
    int parent;      /* An earlier entry, or -1. */
    guint64 version; /* A hash of its id and all its values. */
} RnPreviewEntry;

/* Gives the clean JSON of the object at an index, without its children. */
typedef JsonObject *(*RnPreviewReader)(void *context, unsigned index);

/* Makes the world hold just these objects, in this order. It reads only those that it lacks. */
void rn_preview_update(RnPreview *preview, const RnPreviewEntry *entries, unsigned count, RnPreviewReader read,
                       void *context);
/* The interface is laid out for it from the next update on. */
void rn_preview_set_stage_size(RnPreview *preview, RnVec2 size);
RnWorld *rn_preview_world(RnPreview *preview);

/* What an object collides with, in its own space. Returns false if that is nothing. */
bool rn_preview_collider(RnPreview *preview, unsigned index, RnOutline *outline, bool *is_sensor);
RnAnchoring rn_preview_anchoring(RnPreview *preview, unsigned index);
/* Returns false if the object has no tile map. */
bool rn_preview_tiles(RnPreview *preview, unsigned index, RnTileView *view);
/* Borrows what its tile map or level collides as, or gives NULL. */
const struct RnTileMap *rn_preview_colliding_tiles(RnPreview *preview, unsigned index);
/* What play would say about the set-up of the objects' bodies. Each warning is given only once. */
const RnDiagnostics *rn_preview_try_bodies(RnPreview *preview);
