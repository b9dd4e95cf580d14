/* Drop Zone, for Draggable. */
#pragma once

#include "runtime/components/pointer/aim.h"

typedef struct {
    RnComponent base;
    double radius;
    RnText *accepted;
    bool snaps;
} RnDropZone;

typedef enum {
    RN_ZONE_ENTERED,
    RN_ZONE_EXITED,
    RN_ZONE_DROPPED_ON,
} RnZoneEvent;

extern const RnDescriptor rn_drop_zone_component;

/* The nearest zone that would take an object whose centre is at a point of the screen, and of equally near ones the
 * oldest; or NULL. */
RnDropZone *rn_drop_zone_find(const RnAim *aim, const RnObject *dragged, RnVec2 point);
