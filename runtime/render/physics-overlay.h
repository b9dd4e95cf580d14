/* The debug overlay: what the simulation has, drawn over the game. */
#pragma once

#include "runtime/render/pen.h"
#include "runtime/world/component.h"

#define RN_OVERLAY_FIXED 0x57e389ff
#define RN_OVERLAY_AWAKE 0xff7bd5ff
#define RN_OVERLAY_ASLEEP 0xc0bfbcff
#define RN_OVERLAY_KINEMATIC 0x62a0eaff
#define RN_OVERLAY_SENSOR 0xf8e45cff
#define RN_OVERLAY_CONTACT 0xff3b30ff
#define RN_OVERLAY_JOINT 0x4de1e8ff

/* Adds an object's part to a list that it has just been placed in, even if it is invisible. It changes no state. */
void rn_overlay_draw(const RnObject *object, RnDisplayList *list);
/* A point, with a stroke along a normal. */
void rn_overlay_mark(const RnPen *pen, RnVec2 point, RnVec2 normal);
