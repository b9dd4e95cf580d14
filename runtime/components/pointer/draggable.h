/* Draggable, for the gestures that carry it. */
#pragma once

#include "runtime/components/pointer/aim.h"
#include "runtime/schema/keys.h"

typedef struct {
    RnKey key;         /* The button or finger that holds it; none while it is not being dragged. */
    RnHandle parent;   /* Whose space the next three are in. */
    RnVec2 home, goal; /* Where it was picked up, and where the pointer would have it. */
    RnVec2 grip;       /* From the pointer to it. */
    RnVec2 pointer;    /* In the world. */
    RnVec2 plain_scale, held_scale;
    RnHandle zone;
} RnDrag;

typedef struct {
    RnComponent base;
    int axis, bounds;
    double threshold, pick_up_scale, reach;
    bool comes_to_front, returns_on_miss;
    RnDrag drag;
} RnDraggable;

extern const RnDescriptor rn_draggable_component;

/* Where the aim is, in the space of the object's x and y. Returns false if it has no such point. */
bool rn_draggable_find_pointer(const RnDraggable *self, const RnAim *aim, RnVec2 *point);
/* `grip` leads from there to the object, as it did at the press. */
void rn_draggable_pick_up(RnDraggable *self, const RnAim *aim, RnKey key, RnVec2 grip);
void rn_draggable_follow(RnDraggable *self, const RnAim *aim);
void rn_draggable_drop(RnDraggable *self, const RnAim *aim);
/* Ends a drag, if there is one, with the object back where it was. */
void rn_draggable_cancel(RnDraggable *self);
