/* Between objects' own spaces and the world's. */
#include "runtime/library/library.h"
#include "runtime/world/state.h"

#include <math.h>

void rn_object_moved(RnObject *object) {
    object->dirty |= RN_DIRTY_POSE;
    if (object->world->spatial)
        rn_spatial_suspect(object->world->spatial, object);
}

cairo_matrix_t rn_pose_matrix(const RnPose *pose) {
    RnVec2 axis = {1, 0};
    if (pose->rotation != 0)
        axis = (RnVec2){rn_cos_degrees(pose->rotation), rn_sin_degrees(pose->rotation)};
    return (cairo_matrix_t){
        .xx = axis.x * pose->scale_x,
        .yx = axis.y * pose->scale_x,
        .xy = -axis.y * pose->scale_y,
        .yy = axis.x * pose->scale_y,
        .x0 = pose->x,
        .y0 = pose->y,
    };
}

cairo_matrix_t rn_object_matrix(const RnObject *object) {
    if (!object)
        return (cairo_matrix_t){.xx = 1, .yy = 1};
    cairo_matrix_t matrix = rn_pose_matrix(&object->own.pose);
    for (object = object->parent; object; object = object->parent) {
        cairo_matrix_t above = rn_pose_matrix(&object->own.pose);
        cairo_matrix_multiply(&matrix, &matrix, &above);
    }
    return matrix;
}

RnVec2 rn_object_world_position(const RnObject *object) {
    RnVec2 position = {object->own.pose.x, object->own.pose.y};
    if (object->parent) {
        cairo_matrix_t above = rn_object_matrix(object->parent);
        cairo_matrix_transform_point(&above, &position.x, &position.y);
        /* Parents' scales can overflow together, and nothing times infinity is no number. */
        position = (RnVec2){isnan(position.x) ? 0 : position.x, isnan(position.y) ? 0 : position.y};
    }
    return position;
}

RnVec2 rn_object_world_scale(const RnObject *object) {
    RnVec2 scale = {1, 1};
    for (; object; object = object->parent)
        scale = (RnVec2){scale.x * object->own.pose.scale_x, scale.y * object->own.pose.scale_y};
    return scale;
}

RnBounds rn_object_own_box(const RnObject *object) {
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->active && component->type->hooks->extent)
            return component->type->hooks->extent(component);
    return rn_bounds_around((RnVec2){0}, (RnVec2){object->own.width / 2, object->own.height / 2});
}

RnVec2 rn_object_half_size(const RnObject *object) {
    const double most = 1e6;
    RnVec2 half = {object->own.width / 2, object->own.height / 2};
    for (; object; object = object->parent)
        half = (RnVec2){fabs(half.x * object->own.pose.scale_x), fabs(half.y * object->own.pose.scale_y)};
    return (RnVec2){half.x < most ? half.x : most, half.y < most ? half.y : most};
}

RnBounds rn_object_clip(const RnObject *object) {
    RnBounds clip = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    for (object = object->parent; object; object = object->parent) {
        if (!object->clips)
            continue;
        cairo_matrix_t matrix = rn_object_matrix(object);
        RnBounds box = rn_bounds_around((RnVec2){0}, (RnVec2){object->own.width / 2, object->own.height / 2});
        clip = rn_bounds_intersect(clip, rn_bounds_transform(box, &matrix));
    }
    return clip;
}

/* Seen from the world, a mirrored space turns the other way. */
static double turning_sense(const RnObject *object) {
    double sense = 1;
    for (; object; object = object->parent)
        if ((object->own.pose.scale_x < 0) != (object->own.pose.scale_y < 0))
            sense = -sense;
    return sense;
}

double rn_object_world_rotation(const RnObject *object) {
    if (!object)
        return 0;
    double degrees = object->own.pose.rotation;
    for (object = object->parent; object; object = object->parent) {
        const RnPose *pose = &object->own.pose;
        degrees = pose->rotation + ((pose->scale_x < 0) != (pose->scale_y < 0) ? -degrees : degrees);
    }
    return degrees;
}

bool rn_object_to_local(const RnObject *object, RnVec2 point, RnVec2 *local) {
    if (object) {
        cairo_matrix_t matrix = rn_object_matrix(object);
        if (cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
            return false;
        cairo_matrix_transform_point(&matrix, &point.x, &point.y);
    }
    *local = point;
    return isfinite(point.x) && isfinite(point.y);
}

void rn_object_set_world_position(RnObject *object, RnVec2 position) {
    if (!rn_object_to_local(object->parent, position, &position))
        return;
    object->own.pose.x = position.x;
    object->own.pose.y = position.y;
    rn_object_moved(object);
}

void rn_object_set_world_rotation(RnObject *object, double degrees) {
    degrees = (degrees - rn_object_world_rotation(object->parent)) * turning_sense(object->parent);
    if (!isfinite(degrees))
        return;
    object->own.pose.rotation = degrees;
    rn_object_moved(object);
}
