#include "graph/scene/pose.h"

#include "graph/scene/extent.h"
#include "runtime/schema/tiles.h"

#define DEFAULT_SIDE 32

cairo_matrix_t rn_matrix_rotation(double degrees) {
    cairo_matrix_t matrix;
    cairo_matrix_init_rotate(&matrix, fmod(degrees, 360) * G_PI / 180);
    return matrix;
}

RnRect rn_matrix_bounds(const cairo_matrix_t *matrix, RnRect box) {
    RnVec2 center = rn_matrix_apply(matrix, rn_rect_center(box));
    double width = fabs(matrix->xx * box.width) + fabs(matrix->xy * box.height);
    double height = fabs(matrix->yx * box.width) + fabs(matrix->yy * box.height);
    return (RnRect){center.x - width / 2, center.y - height / 2, width, height};
}

double rn_tidy_number(double number) {
    /* Adding zero makes −0 plain 0. */
    return fabs(number) < 1e9 ? round(number * 1e4) / 1e4 + 0.0 : number;
}

/* Reading */

static double number_of(const RnSceneObject *object, const char *field) {
    double otherwise = g_str_has_prefix(field, "scale")                              ? 1
                       : g_str_equal(field, "width") || g_str_equal(field, "height") ? DEFAULT_SIDE
                                                                                     : 0;
    return rn_scene_object_number(object, NULL, field, otherwise);
}

static RnVec2 own_size(const RnSceneObject *object) {
    return (RnVec2){fmax(number_of(object, "width"), 0), fmax(number_of(object, "height"), 0)};
}

void rn_scene_object_anchor(RnSceneObject *object, RnAnchoring anchoring) {
    object->anchoring = anchoring;
    if (anchoring.component)
        object->anchored_size = own_size(object);
}

/* A side that the interface has changed is not the object's to set. */
static RnVec2 anchored_size(const RnSceneObject *object, RnVec2 own) {
    RnVec2 given = object->anchoring.size;
    return (RnVec2){given.x == object->anchored_size.x ? own.x : given.x,
                    given.y == object->anchored_size.y ? own.y : given.y};
}

static RnVec2 offset_of(const RnSceneObject *object) {
    const RnAnchoring *anchoring = &object->anchoring;
    if (!anchoring->offset_x)
        return anchoring->offset;
    return (RnVec2){rn_scene_object_number(object, anchoring->component, anchoring->offset_x, 0),
                    rn_scene_object_number(object, anchoring->component, anchoring->offset_y, 0)};
}

/* Where it is with its offsets of now, and with a size of its own. The anchoring may be from a change on trial. */
static RnVec2 anchored_position(const RnSceneObject *object, RnVec2 own) {
    const RnAnchoring *then = &object->anchoring;
    RnVec2 offset = offset_of(object), size = anchored_size(object, own);
    return (RnVec2){then->position.x + offset.x - then->offset.x + then->inwards.x * (size.x - then->size.x),
                    then->position.y + offset.y - then->offset.y + then->inwards.y * (size.y - then->size.y)};
}

static cairo_matrix_t local_matrix(const RnSceneObject *object) {
    cairo_matrix_t matrix = rn_matrix_rotation(number_of(object, "rotation"));
    cairo_matrix_scale(&matrix, number_of(object, "scaleX"), number_of(object, "scaleY"));
    RnVec2 position = object->anchoring.component ? anchored_position(object, own_size(object))
                                                  : (RnVec2){number_of(object, "x"), number_of(object, "y")};
    matrix.x0 = position.x;
    matrix.y0 = position.y;
    return matrix;
}

cairo_matrix_t rn_scene_object_matrix(const RnSceneObject *object) {
    cairo_matrix_t matrix = RN_IDENTITY;
    for (; object; object = object->parent)
        matrix = rn_matrix_then(matrix, local_matrix(object));
    return matrix;
}

RnVec2 rn_scene_object_size(const RnSceneObject *object) {
    return object->anchoring.component ? anchored_size(object, own_size(object)) : own_size(object);
}

bool rn_scene_object_is_group(RnSceneObject *object) {
    JsonObject *components =
        rn_scene_object_has_children(object) ? rn_object_components(rn_scene_object_values(object)) : NULL;
    return rn_scene_object_has_children(object) && (!components || json_object_get_size(components) == 0);
}

bool rn_scene_object_is_tile_map(const RnSceneObject *object) {
    return object->tree->scope && rn_scene_object_has(object, RN_TILE_MAP_ID) &&
           rn_descriptor_find_hinted(rn_scene_object_descriptor(object, RN_TILE_MAP_ID), RN_HINT_TILES);
}

/* `matrix` leads from its space to the one that the box is wanted in. */
static RnRect measure(RnSceneObject *object, cairo_matrix_t matrix) {
    RnRect extent;
    if (rn_scene_object_extent(object, &extent))
        return rn_matrix_bounds(&matrix, extent);
    if (!rn_scene_object_is_group(object)) {
        RnVec2 size = rn_scene_object_size(object);
        return rn_matrix_bounds(&matrix, (RnRect){-size.x / 2, -size.y / 2, size.x, size.y});
    }
    RnRect all = {0};
    for (unsigned i = object->index + 1; i < object->end; i = rn_scene_tree_at(object->tree, i)->end) {
        RnSceneObject *child = rn_scene_tree_at(object->tree, i);
        RnRect box = measure(child, rn_matrix_then(local_matrix(child), matrix));
        all = i == object->index + 1 ? box : rn_rect_union(all, box);
    }
    return all;
}

RnFrame rn_frame_of_object(RnSceneObject *object) {
    return (RnFrame){rn_scene_object_matrix(object), measure(object, RN_IDENTITY)};
}

static RnRect bounds_of(RnSceneObject *object) {
    return measure(object, rn_scene_object_matrix(object));
}

static RnRect bounds_of_all(const GPtrArray *objects) {
    RnRect all = {0};
    for (unsigned i = 0; i < objects->len; i++)
        all = i == 0 ? bounds_of(objects->pdata[i]) : rn_rect_union(all, bounds_of(objects->pdata[i]));
    return all;
}

RnFrame rn_frame_of_objects(const GPtrArray *objects) {
    return objects->len == 1 ? rn_frame_of_object(objects->pdata[0]) : (RnFrame){RN_IDENTITY, bounds_of_all(objects)};
}

/* Changing */

void rn_changes_set_number(GArray *changes, RnSceneObject *object, const char *field, double number) {
    double old = number_of(object, field);
    if (isfinite(number) && fabs(number - old) > 1e-9 * fmax(1, fabs(old)))
        rn_field_changes_add(changes, object, NULL, field, rn_json_new_number(rn_tidy_number(number)));
}

/* Its size once the changes at the end of the list have been made. */
static RnVec2 coming_size(const GArray *changes, const RnSceneObject *object) {
    RnVec2 size = own_size(object);
    for (unsigned i = changes->len; i-- > 0 && g_array_index(changes, RnFieldChange, i).object == object;) {
        const RnFieldChange *change = &g_array_index(changes, RnFieldChange, i);
        if (!change->component && g_str_equal(change->field, "width"))
            size.x = json_node_get_double(change->literal);
        if (!change->component && g_str_equal(change->field, "height"))
            size.y = json_node_get_double(change->literal);
    }
    return size;
}

static void shift_offset(GArray *changes, RnSceneObject *object, const char *field, double old, double by) {
    if (isfinite(by) && fabs(by) > 1e-6)
        rn_field_changes_add(changes, object, object->anchoring.component, field,
                             rn_json_new_number(rn_tidy_number(old + by)));
}

/* Under another parent an anchored object keeps its offsets, since its anchor is then somewhere else. */
static void set_position(GArray *changes, RnSceneObject *object, RnVec2 to, const cairo_matrix_t *outer) {
    if (!object->anchoring.component) {
        rn_changes_set_number(changes, object, "x", to.x);
        rn_changes_set_number(changes, object, "y", to.y);
        return;
    }
    cairo_matrix_t parents = rn_scene_object_matrix(object->parent);
    if (!object->anchoring.offset_x || parents.x0 != outer->x0 || parents.y0 != outer->y0)
        return;
    RnVec2 from = anchored_position(object, coming_size(changes, object)), offset = offset_of(object);
    shift_offset(changes, object, object->anchoring.offset_x, offset.x, to.x - from.x);
    shift_offset(changes, object, object->anchoring.offset_y, offset.y, to.y - from.y);
}

bool rn_changes_place(GArray *changes, RnSceneObject *object, cairo_matrix_t matrix, cairo_matrix_t outer) {
    cairo_matrix_t inwards = outer;
    if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return false;
    matrix = rn_matrix_then(matrix, inwards);
    set_position(changes, object, (RnVec2){matrix.x0, matrix.y0}, &outer);
    /* A matrix has two poses, half a turn apart. The one that mirrors x as the object does now is less of a surprise.
     */
    double scale = copysign(hypot(matrix.xx, matrix.yx), number_of(object, "scaleX"));
    if (scale == 0)
        return true;
    double old = number_of(object, "rotation"), degrees = atan2(matrix.yx / scale, matrix.xx / scale) * 180 / G_PI;
    if (fabs(remainder(degrees - old, 360)) > 1e-7)
        rn_changes_set_number(changes, object, "rotation", degrees < -179.99999 ? 180 : degrees);
    rn_changes_set_number(changes, object, "scaleX", scale);
    rn_changes_set_number(changes, object, "scaleY", (matrix.xx * matrix.yy - matrix.xy * matrix.yx) / scale);
    return true;
}

static void transform_object(GArray *changes, RnSceneObject *object, cairo_matrix_t transform) {
    cairo_matrix_t outer = rn_scene_object_matrix(object->parent);
    rn_changes_place(changes, object, rn_matrix_then(rn_matrix_then(local_matrix(object), outer), transform), outer);
}

void rn_changes_transform(GArray *changes, const GPtrArray *objects, cairo_matrix_t transform) {
    for (unsigned i = 0; i < objects->len; i++)
        transform_object(changes, objects->pdata[i], transform);
}

/* Lining up */

typedef struct {
    RnSceneObject *object;
    double start, length;
} Extent;

static Extent extent_of(RnSceneObject *object, RnRect box, bool is_vertical) {
    return is_vertical ? (Extent){object, box.y, box.height} : (Extent){object, box.x, box.width};
}

static void slide(GArray *changes, Extent extent, bool is_vertical, double start) {
    double by = start - extent.start;
    transform_object(changes, extent.object, rn_matrix_shift(is_vertical ? (RnVec2){0, by} : (RnVec2){by, 0}));
}

void rn_changes_align(GArray *changes, const GPtrArray *objects, bool is_vertical, double along, RnRect stage) {
    Extent all = extent_of(NULL, objects->len == 1 ? stage : bounds_of_all(objects), is_vertical);
    for (unsigned i = 0; i < objects->len; i++) {
        Extent each = extent_of(objects->pdata[i], bounds_of(objects->pdata[i]), is_vertical);
        slide(changes, each, is_vertical, all.start + (all.length - each.length) * along);
    }
}

static int by_middle(const void *a, const void *b) {
    const Extent *first = a, *second = b;
    double apart = first->start + first->length / 2 - second->start - second->length / 2;
    return (apart > 0) - (apart < 0);
}

void rn_changes_distribute(GArray *changes, const GPtrArray *objects, bool is_vertical) {
    g_autoptr(GArray) extents = g_array_new(FALSE, FALSE, sizeof(Extent));
    Extent all = extent_of(NULL, bounds_of_all(objects), is_vertical);
    for (unsigned i = 0; i < objects->len; i++) {
        Extent each = extent_of(objects->pdata[i], bounds_of(objects->pdata[i]), is_vertical);
        g_array_append_val(extents, each);
        all.length -= each.length;
    }
    g_array_sort(extents, by_middle);
    for (unsigned i = 0; extents->len > 2 && i < extents->len; i++) {
        slide(changes, g_array_index(extents, Extent, i), is_vertical, all.start);
        all.start += g_array_index(extents, Extent, i).length + all.length / (extents->len - 1);
    }
}
