/* A scene's cameras together: which of them show, and what. A scene with none shows its stage, as the View service
 * moves it. This is all that the runtime asks of the Camera component, whose director.c answers. */
#pragma once

#include "runtime/render/shot.h"
#include "runtime/world/component.h"

typedef struct RnCamera RnCamera;

typedef struct {
    RnHandle primary;
    RnHandle shown[RN_MAX_SHOTS]; /* From back to front. A none stands for the primary of a scene that has no such. */
    unsigned shown_count;         /* 0 until the scene has started. */
} RnCameras;

extern const RnDescriptor rn_scene_camera_component;

/* Chooses the cameras that show, and raises the events of those that begin or cease to. */
void rn_cameras_direct(RnWorld *world);
/* Notes the framings at the start of a tick, for drawing between ticks. */
void rn_cameras_remember(RnWorld *world);
/* NULL if the scene has none. */
RnCamera *rn_world_primary_camera(const RnWorld *world);
/* The one that takes a shot, or NULL. In a world that has not started, it is the one that would be primary. */
const RnCamera *rn_world_camera_of(const RnWorld *world, const RnShot *shot);
/* Whether an object's children are a HUD. In a world that has not started they are not. */
bool rn_object_holds_hud(const RnObject *object);

/* `blend` is as in rn_world_draw(). */
void rn_world_view(const RnWorld *world, double blend, RnView *view);
/* These go by the window's size as it was last given as input. */
RnProjection rn_world_primary_projection(const RnWorld *world);
/* The point of the world at a point of the screen, through the foremost view that takes the pointer there. `camera`,
 * which may be NULL, is given that view's. */
RnVec2 rn_world_point_at(const RnWorld *world, RnVec2 point, RnHandle *camera);

/* Whether it is neither on the screen nor in a camera's HUD. */
static inline bool rn_object_is_in_world(const RnObject *object) {
    for (const RnObject *above = object->parent; above; above = above->parent)
        if (rn_object_holds_hud(above))
            return false;
    return !rn_object_is_on_screen(object);
}
