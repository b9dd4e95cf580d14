/* What is at a point of the screen, through whichever view, HUD or interface shows there.
 *
 * It asks objects what they would draw, so a press lands on what the player sees. It never looks at a frame that was
 * drawn, so play is the same with no window. */
#pragma once

#include "runtime/render/items.h"
#include "runtime/world/component.h"

/* In the order of Interactable's choices. */
typedef enum {
    RN_HIT_PICTURE, /* What it draws; or else what its descendants do; or else its box. */
    RN_HIT_BOX,
    RN_HIT_COLLIDER,
} RnHitArea;

typedef struct {
    RnObject *object;
    unsigned layer; /* 0 is the world. HUDs are over that, and the interface is over them. */
    /* Of the foremost item, among its neighbours in the Sorting Group that the object which drew it is in. */
    RnDepth depth;
    const RnObject *drawer;
    bool camera_sorts_by_y;
} RnPick;

typedef struct {
    RnWorld *world;
    RnVec2 point;       /* Of the screen. */
    RnVec2 world_point; /* The same, through `shot`. */
    RnView view;
    unsigned shot; /* The one that takes the pointer there. */
    RnProjection projection;

    struct RnMasks *masks;
    RnDisplayList *scratch;
    GArray *picks; /* Of RnPick, for rn_aim_find_targets(). */
} RnAim;

void rn_aim_init(RnAim *aim, RnWorld *world);
void rn_aim_clear(RnAim *aim);
/* Takes the cameras as they now stand. */
void rn_aim_at(RnAim *aim, RnVec2 point);

/* Whether it and all its parents are visible and enabled, and it is still in play. */
bool rn_object_is_shown(const RnObject *object);

/* From an object's own space to the screen. Returns false if it is in the HUD of a camera that does not show. */
bool rn_aim_to_screen(const RnAim *aim, const RnObject *object, cairo_matrix_t *matrix);
/* From an object's x and y to where its centre would then be on the screen. */
bool rn_aim_from_position(const RnAim *aim, const RnObject *object, cairo_matrix_t *matrix);

/* Whether the point is on an object, whether or not that is visible. `box` is in its own space. */
bool rn_aim_hits(RnAim *aim, RnObject *object, RnHitArea area, RnPick *pick);
bool rn_aim_hits_box(RnAim *aim, RnObject *object, RnBounds box, RnPick *pick);
bool rn_pick_is_in_front(const RnPick *pick, const RnPick *other);
/* The foremost object that can be seen at the point, leaving out the world unless `in_world`. It may have no object. */
RnPick rn_aim_find_seen(RnAim *aim, bool in_world);
