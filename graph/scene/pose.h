/* Where the objects of a tree are, and the changes of fields that put them elsewhere. */
#pragma once

#include "graph/draw/geometry.h"
#include "graph/scene/values.h"

#define RN_IDENTITY ((cairo_matrix_t){.xx = 1, .yy = 1})

static inline RnVec2 rn_matrix_apply(const cairo_matrix_t *matrix, RnVec2 point) {
    cairo_matrix_transform_point(matrix, &point.x, &point.y);
    return point;
}

/* `first`, and then `second`. */
static inline cairo_matrix_t rn_matrix_then(cairo_matrix_t first, cairo_matrix_t second) {
    cairo_matrix_multiply(&first, &first, &second);
    return first;
}

static inline cairo_matrix_t rn_matrix_shift(RnVec2 by) {
    return (cairo_matrix_t){.xx = 1, .yy = 1, .x0 = by.x, .y0 = by.y};
}

/* Clockwise. */
cairo_matrix_t rn_matrix_rotation(double degrees);
/* The upright box around a transformed one. */
RnRect rn_matrix_bounds(const cairo_matrix_t *matrix, RnRect box);
/* Drops the digits that only rounding gave. */
double rn_tidy_number(double number);

/* Whoever has laid the game's interface out says where that has put an object. What follows then goes by that, and
 * moves the object by its offsets. */
void rn_scene_object_anchor(RnSceneObject *object, RnAnchoring anchoring);

/* From its own space to the world's. NULL gives the identity. */
cairo_matrix_t rn_scene_object_matrix(const RnSceneObject *object);
RnVec2 rn_scene_object_size(const RnSceneObject *object);
/* Whether it is there only to hold its children. */
bool rn_scene_object_is_group(RnSceneObject *object);
/* Its frame is then the box around its cells. */
bool rn_scene_object_is_tile_map(const RnSceneObject *object);

/* A box in a space of its own. */
typedef struct {
    cairo_matrix_t matrix;
    RnRect box;
} RnFrame;

/* An object's box; a group's encloses its children. */
RnFrame rn_frame_of_object(RnSceneObject *object);
/* That of a lone object, or the upright one around several. */
RnFrame rn_frame_of_objects(const GPtrArray *objects);

static inline RnRect rn_frame_bounds(RnFrame frame) {
    return rn_matrix_bounds(&frame.matrix, frame.box);
}

/* Changes a number of the object itself, unless it has that value already or the value is not finite. */
void rn_changes_set_number(GArray *changes, RnSceneObject *object, const char *field, double number);
/* Gives it the pose that has `matrix` lead to the world, under a parent with the matrix `outer`. A pose cannot shear,
 * so what is sheared keeps only its position, its x axis and its area. Returns false if `outer` is flat. */
bool rn_changes_place(GArray *changes, RnSceneObject *object, cairo_matrix_t matrix, cairo_matrix_t outer);
/* Applies a transform of the world to objects, none of which is inside another. */
void rn_changes_transform(GArray *changes, const GPtrArray *objects, cairo_matrix_t transform);

/* `along` is 0 for their left or top edges, 0.5 for their middles and 1 for the other edges. A lone object lines up
 * with `stage`, and several with the box around them. */
void rn_changes_align(GArray *changes, const GPtrArray *objects, bool is_vertical, double along, RnRect stage);
/* Leaves equal gaps between them. */
void rn_changes_distribute(GArray *changes, const GPtrArray *objects, bool is_vertical);
