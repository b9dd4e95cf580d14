/* Grips: what can be taken hold of around selected objects, and what dragging each does. Points are in the world. */
#pragma once

#include "graph/scene/figure.h"

typedef enum {
    RN_GRIP_BODY, /* The objects themselves. */
    RN_GRIP_SIZE,
    RN_GRIP_TURN,
    RN_GRIP_FIGURE,
} RnGripKind;

typedef struct {
    RnGripKind kind;
    RnVec2 at;
    RnVec2 side; /* Of the frame, for a size: each of x and y is −1, 0 or 1. */
    const RnFigure *figure;
    unsigned handle;
} RnStageGrip;

typedef struct {
    GPtrArray *objects; /* The outermost of those selected that are not locked. */
    unsigned weight;    /* How many they are with their descendants. */
    RnFrame frame;
    GArray *figures; /* Of a lone object. */
    GArray *grips;   /* Of RnStageGrip. Later ones lie on top. */
} RnGrips;

/* Takes any selection. `zoom` is screen pixels for each of the world's. It lasts as long as the tree does. */
RnGrips *rn_grips_new(const GPtrArray *selected, double zoom);
void rn_grips_free(RnGrips *grips);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnGrips, rn_grips_free)

/* The nearest grip within `reach` of a point, or NULL. */
const RnStageGrip *rn_grips_find(const RnGrips *grips, RnVec2 point, double reach);

typedef struct {
    RnStageGrip grip;
    RnVec2 from, to;     /* Of the pointer. */
    double grid;         /* What to snap to; 0 snaps to whole pixels. */
    bool is_constrained; /* To one axis, to the same proportions, or to steps of 15°. */
    bool scales;         /* A lone object is scaled, where it would be given another width and height. */
} RnGripDrag;

/* How a drag of anything but a figure transforms the world. */
cairo_matrix_t rn_drag_transform(const RnGrips *grips, const RnGripDrag *drag);
/* What it changes, as RnFieldChange. The tree must have no changes on trial. */
GArray *rn_drag_changes(const RnGrips *grips, const RnGripDrag *drag);
