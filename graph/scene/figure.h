/* Figures: the gizmos of an object's components, with its values filled in. */
#pragma once

#include "graph/scene/pose.h"

typedef struct {
    RnSceneObject *object;
    const char *component; /* Interned. */
    RnGizmo gizmo;
    const RnParameter *first, *second; /* Its fields; the second may be NULL. */
    cairo_matrix_t matrix;             /* From its space to the world's. */
    RnVec2 origin;                     /* What the gizmo's `x` and `y` hold. */
    RnVec2 values;                     /* Those of its two fields, or of its one vec2. */
    GArray *points;                    /* Of RnVec2, for a path or polygon. */
    bool is_smooth;
    RnVec2 far; /* In the world. */
    double curve_values[RN_MAX_CURVE_FIELDS];
} RnFigure;

/* Of RnFigure. */
GArray *rn_figures_of(RnSceneObject *object);
/* The line that shows it, as RnVec2 in the world. */
GArray *rn_figure_outline(const RnFigure *figure);

/* How many handles it has. A list has one for each point, and then one for each place where a point can be added. */
unsigned rn_figure_count_handles(const RnFigure *figure);
/* In the world. */
RnVec2 rn_figure_handle(const RnFigure *figure, unsigned handle);

static inline bool rn_figure_handle_adds(const RnFigure *figure, unsigned handle) {
    return figure->points && handle >= figure->points->len;
}

/* The changes that bring a handle to a point of the world. */
void rn_figure_drag(const RnFigure *figure, unsigned handle, RnVec2 to, GArray *changes);
/* Adds none for a handle that is no point, or for one of a polygon's last three. */
void rn_figure_remove_point(const RnFigure *figure, unsigned handle, GArray *changes);
