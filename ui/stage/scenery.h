/* The picture of a scene as it is authored, drawn by the game's own renderer. It is kept from frame to frame, and only
 * the parts that an edit, a drag or a pan has touched are painted again. */
#pragma once

#include "graph/draw/painter.h"
#include "graph/scene/pose.h"
#include "runtime/physics/outline.h"
#include "runtime/render/tiles.h"

typedef struct RnScenery RnScenery;

/* Borrows the project. */
RnScenery *rn_scenery_new(const RnProject *project);
void rn_scenery_free(RnScenery *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnScenery, rn_scenery_free)

/* Takes in what a tree holds now, changes on trial too. What follows asks about that tree. */
void rn_scenery_follow(RnScenery *self, RnSceneTree *tree);
/* Has the next rn_scenery_follow() anchor the game's interface to a stage of this size, unless it is empty. */
void rn_scenery_set_stage_size(RnScenery *self, RnVec2 size);
/* Has the next rn_scenery_follow() look for assets that have changed. */
void rn_scenery_check_assets(RnScenery *self);

typedef struct {
    RnLens lens;
    RnRect stage; /* What the game shows at first; empty for a prefab. */
    RnColor background, surround;
    bool shows_colliders, hides_light;
} RnSceneryLook;

/* Fills a 32-bit image, minding its device scale. Unless it `must_finish`, it keeps the frame short by leaving part of
 * a large change for later; it then returns false, and painting again goes on with it. */
bool rn_scenery_paint(RnScenery *self, cairo_surface_t *image, const RnSceneryLook *look, bool must_finish);

const RnPlacement *rn_scenery_placement(const RnScenery *self, const RnSceneObject *object);
/* Strokes what an object collides with. `cr` is in screen pixels. */
void rn_scenery_paint_collider(RnScenery *self, unsigned index, cairo_t *cr, RnLens lens);

/* Draws the frames of the cameras that ask for one. `cr` is in screen pixels. */
void rn_scenery_paint_frames(RnScenery *self, cairo_t *cr, RnLens lens, RnVec2 stage_size);

/* The tile map that it shows for an object, if any. It lasts until the next rn_scenery_follow(). */
bool rn_scenery_tiles(RnScenery *self, const RnSceneObject *object, RnTileView *view);
/* Shows cells of that map which have been changed on trial, within an area of the world. */
void rn_scenery_retouch(RnScenery *self, RnRect area);
RnImages *rn_scenery_images(RnScenery *self);

/* These pass over what is locked or hidden. The first gives the object on top within `reach` of a point, or NULL. */
RnSceneObject *rn_scenery_pick(const RnScenery *self, const RnSceneTree *tree, RnVec2 point, double reach);
GPtrArray *rn_scenery_list_inside(const RnScenery *self, const RnSceneTree *tree, RnRect box);

/* A polygon around the picture that an object shows, in its own space. Returns false if it shows nothing solid. */
bool rn_scenery_trace_object(RnSceneObject *object, RnOutline *outline);
/* What play would warn of in the way that one object is set up. */
RnDiagnostics *rn_scenery_try_object(RnSceneObject *object);
