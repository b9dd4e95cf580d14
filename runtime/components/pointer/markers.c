/* How what is selected is marked. */
#include "runtime/components/pointer/selectable.h"
#include "runtime/library/library.h"
#include "runtime/render/items.h"
#include "runtime/world/fields.h"

enum {
    RING_POINTS = 40
};

#define LINE_WIDTH 2.5

void rn_draw_sliced(RnDisplayList *list, const RnText *image, RnVec2 image_size, double slice, RnBounds box,
                    double order) {
    RnVec2 size = rn_bounds_size(box);
    slice = fmin(slice, floor((fmin(image_size.x, image_size.y) - 1) / 2));
    double rim = fmax(0, fmin(slice, fmin(size.x, size.y) / 2));
    RnVec2 cut = slice > 0 ? (RnVec2){slice / image_size.x, slice / image_size.y} : (RnVec2){0};
    const RnVec2 edges[] = {box.low, rn_bounds_grow(box, -rim).low, rn_bounds_grow(box, -rim).high, box.high};
    const RnVec2 cuts[] = {{0, 0}, cut, {1 - cut.x, 1 - cut.y}, {1, 1}};
    for (unsigned i = 0; i < 9; i++) {
        unsigned column = i % 3, row = i / 3;
        RnBounds piece = {{edges[column].x, edges[row].y}, {edges[column + 1].x, edges[row + 1].y}};
        RnBounds part = {{cuts[column].x, cuts[row].y}, {cuts[column + 1].x, cuts[row + 1].y}};
        if (piece.high.x > piece.low.x && piece.high.y > piece.low.y)
            rn_display_list_add(list, &(RnItem){RN_ITEM_IMAGE, order, 0, piece.low, rn_bounds_size(piece),
                                                rn_text_string(image),
                                                .image = {.opacity = 1, .smooth = true, .part = part}});
    }
}

/* Scales the points, as a line's have to be. */
static void draw_loop(RnDisplayList *list, RnVec2 *points, unsigned count, RnItem item) {
    RnVec2 scale = item.line.scale, margin = {item.line.width / scale.x, item.line.width / scale.y};
    for (unsigned i = 0; i < count; i++)
        points[i] = (RnVec2){points[i].x * scale.x, points[i].y * scale.y};
    item.corner = rn_vec2_subtract(item.corner, margin);
    item.size = rn_vec2_add(item.size, rn_vec2_scale(margin, 2));
    item.line.points = points;
    item.line.count = count;
    item.line.form = RN_LINE_CLOSED;
    rn_display_list_add(list, &item);
}

void rn_draw_frame(RnDisplayList *list, RnBounds box, RnVec2 scale, double width, RnColor color, double order) {
    RnVec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    draw_loop(list, corners, G_N_ELEMENTS(corners),
              (RnItem){RN_ITEM_LINE, order, color, box.low, rn_bounds_size(box), .line = {.width = width, scale}});
}

static void draw_ring(RnDisplayList *list, RnBounds box, RnVec2 scale, RnColor color, double order) {
    RnVec2 points[RING_POINTS], center = rn_bounds_center(box), size = rn_bounds_size(box);
    for (unsigned i = 0; i < RING_POINTS; i++)
        points[i] = (RnVec2){center.x + size.x / 2 * rn_cos_degrees(360.0 * i / RING_POINTS),
                             center.y + size.y / 2 * rn_sin_degrees(360.0 * i / RING_POINTS)};
    rn_display_list_add(list, &(RnItem){RN_ITEM_ELLIPSE, order, (color & ~0xffu) | (color & 0xff) / 4, box.low, size});
    draw_loop(list, points, RING_POINTS,
              (RnItem){RN_ITEM_LINE, order, color, box.low, size, .line = {.width = LINE_WIDTH, scale}});
}

/* That of the first of its components, or else of its descendants', that has one. */
static bool find_render_order(const RnObject *object, double *order) {
    for (RnComponent *component = object->components; component; component = component->next) {
        const RnComponentType *type = component->type;
        const RnField *field = type->hooks->draw ? rn_descriptor_find_field(type->descriptor, "renderOrder") : NULL;
        if (field) {
            *order = rn_field_read(type, field, component).number;
            return true;
        }
    }
    RN_FOR_EACH (link, &object->children)
        if (find_render_order(RN_CONTAINER(link, RnObject, sibling), order))
            return true;
    return false;
}

/* Orders are whole numbers, so half a step puts a ring under the object, and a marker over it. */
void rn_selectable_draw(const RnComponent *component, RnDisplayList *list, double blend) {
    rn_display_list_glow(list);
    const RnSelectable *self = (const RnSelectable *)component;
    RnVec2 scale = {fabs(component->object->own.pose.scale_x), fabs(component->object->own.pose.scale_y)};
    double order = 0;
    if (!self->is_selected || !self->shows_highlight || scale.x == 0 || scale.y == 0)
        return;
    RnVec2 half = rn_vec2_scale(rn_bounds_size(self->area), self->highlight_scale / 2);
    RnBounds box = rn_bounds_grow(rn_bounds_around(rn_bounds_center(self->area), half), self->marker_padding);
    find_render_order(component->object, &order);
    if (rn_length(self->marker_image) > 0)
        rn_draw_sliced(list, self->marker_image, self->marker_size, self->marker_slice, box, order + 0.5);
    else if (self->highlight_shape == RN_HIGHLIGHT_OUTLINE)
        rn_draw_frame(list, box, scale, LINE_WIDTH, self->highlight_color, order + 0.5);
    else
        draw_ring(list, box, scale, self->highlight_color, order - 0.5);
}
