#include "runtime/interface/layout.h"

#include "runtime/interface/interface.h"
#include "runtime/world/state.h"

/* Keeps sums of sizes finite, whatever a game gives. */
#define LARGEST 1e7

static RnLayout *layout_of(const RnObject *object) {
    return rn_element_of(object) ? rn_object_get_active(object, &rn_ui_layout_component) : NULL;
}

/* NULL for a child that its parent's layout leaves out. */
static RnElement *item_at(RnLink *link) {
    const RnObject *child = RN_CONTAINER(link, RnObject, sibling);
    return child->own.visible ? rn_element_of(child) : NULL;
}

static double bounded(double number) {
    return fmin(fmax(number, -LARGEST), LARGEST);
}

static RnVec2 scale_of(const RnElement *element) {
    const RnPose *pose = &element->base.object->own.pose;
    return (RnVec2){bounded(fabs(pose->scale_x)), bounded(fabs(pose->scale_y))};
}

/* A layout goes by this, without the scale, so that an item can pulse and leave its neighbours still. */
static RnVec2 size_of(const RnElement *element) {
    RnVec2 size = rn_element_size(element);
    return (RnVec2){bounded(size.x), bounded(size.y)};
}

static void resize(RnObject *object, RnVec2 size) {
    if (object->own.width == size.x && object->own.height == size.y)
        return;
    object->own.width = size.x;
    object->own.height = size.y;
    rn_object_moved(object);
}

static void move(RnObject *object, RnVec2 to) {
    if (object->own.pose.x == to.x && object->own.pose.y == to.y)
        return;
    object->own.pose.x = to.x;
    object->own.pose.y = to.y;
    rn_object_moved(object);
}

/* Layouts */

RnVec2 rn_layout_axis(const RnLayout *layout) {
    return layout->direction == RN_LAYOUT_HORIZONTAL ? (RnVec2){1, 0} : (RnVec2){0, 1};
}

static RnVec2 box_of(const RnObject *object) {
    return (RnVec2){bounded(object->own.width), bounded(object->own.height)};
}

double rn_layout_scroll_range(const RnLayout *layout) {
    RnVec2 excess = rn_vec2_subtract(layout->content, box_of(layout->base.object));
    return layout->scrolls ? fmax(rn_vec2_dot(excess, rn_layout_axis(layout)), 0) : 0;
}

void rn_layout_scroll_to(RnLayout *layout, double scroll) {
    layout->scroll = fmin(fmax(scroll, 0), rn_layout_scroll_range(layout));
}

static double span(double count, double each, double gap) {
    return count > 0 ? count * each + (count - 1) * gap : 0;
}

/* Inner layouts come first, since their sizes add up to the outer one's. */
static void measure(RnLayout *layout) {
    RnVec2 sum = {0}, cell = {0};
    double count = 0;
    RN_FOR_EACH (link, &layout->base.object->children) {
        const RnElement *item = item_at(link);
        RnLayout *inner = layout_of(RN_CONTAINER(link, RnObject, sibling));
        if (inner)
            measure(inner);
        if (!item)
            continue;
        RnVec2 size = size_of(item);
        sum = rn_vec2_add(sum, size);
        cell = (RnVec2){fmax(cell.x, size.x), fmax(cell.y, size.y)};
        count++;
    }
    RnVec2 content = {span(fmin(count, layout->columns), cell.x, layout->gap),
                      span(ceil(count / layout->columns), cell.y, layout->gap)};
    if (layout->direction == RN_LAYOUT_VERTICAL)
        content = (RnVec2){cell.x, sum.y + span(count, 0, layout->gap)};
    else if (layout->direction == RN_LAYOUT_HORIZONTAL)
        content = (RnVec2){sum.x + span(count, 0, layout->gap), cell.y};
    layout->cell = cell;
    layout->content = (RnVec2){fmax(content.x + 2 * layout->padding, 0), fmax(content.y + 2 * layout->padding, 0)};
    if (!layout->scrolls)
        resize(layout->base.object, layout->content);
}

static void place_items(RnLayout *layout) {
    rn_layout_scroll_to(layout, layout->scroll);
    const double share = layout->align / 2.0;
    const RnVec2 axis = rn_layout_axis(layout), box = box_of(layout->base.object);
    const RnVec2 room = {box.x - 2 * layout->padding, box.y - 2 * layout->padding};
    RnVec2 pen = rn_vec2_subtract(rn_vec2_scale(room, -0.5), rn_vec2_scale(axis, layout->scroll));
    double index = 0;
    RN_FOR_EACH (link, &layout->base.object->children) {
        const RnElement *item = item_at(link);
        if (!item)
            continue;
        RnVec2 size = size_of(item), corner = pen, cell = layout->cell;
        if (layout->direction == RN_LAYOUT_GRID) {
            corner.x += fmod(index, layout->columns) * (cell.x + layout->gap) + (cell.x - size.x) * share;
            corner.y += floor(index / layout->columns) * (cell.y + layout->gap) + (cell.y - size.y) * share;
            index++;
        } else {
            corner.x += axis.y * (room.x - size.x) * share;
            corner.y += axis.x * (room.y - size.y) * share;
            pen = rn_vec2_add(pen, rn_vec2_scale(axis, rn_vec2_dot(size, axis) + layout->gap));
        }
        move(item->base.object, rn_vec2_add(corner, rn_vec2_scale(size, 0.5)));
    }
}

RnLayout *rn_layout_find_scrolling(const RnObject *object) {
    while (object && !(object->clips && layout_of(object)))
        object = object->parent;
    return layout_of(object);
}

void rn_layout_reveal(const RnElement *element) {
    RnWorld *world = element->base.object->world;
    /* It may have been added or scrolled earlier in this tick. */
    if (rn_layout_find_scrolling(element->base.object->parent))
        rn_interface_arrange(world, rn_interface_scale(world));
    RnBounds bounds = rn_element_bounds(element);
    for (RnLayout *layout = rn_layout_find_scrolling(element->base.object->parent); layout;
         layout = rn_layout_find_scrolling(layout->base.object->parent)) {
        cairo_matrix_t inwards = rn_object_matrix(layout->base.object);
        if (cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
            return;
        RnBounds box = rn_bounds_grow(rn_bounds_transform(bounds, &inwards), layout->padding);
        RnVec2 axis = rn_layout_axis(layout);
        double half = rn_vec2_dot(box_of(layout->base.object), axis) / 2;
        double by = fmin(fmax(rn_vec2_dot(box.high, axis) - half, 0), rn_vec2_dot(box.low, axis) + half);
        rn_layout_scroll_to(layout, layout->scroll + by);
        place_items(layout);
        bounds = rn_element_bounds(element);
    }
}

/* Anchors */

static RnVec2 shares_of(const RnElement *element) {
    const int side = 3, column = element->anchor % side, row = element->anchor / side;
    return (RnVec2){column / 2.0, row / 2.0};
}

static RnVec2 inwards_of(const RnElement *element) {
    RnVec2 shares = shares_of(element), scale = scale_of(element);
    if (!element->keeps_inside && !layout_of(element->base.object))
        return (RnVec2){0};
    return (RnVec2){(0.5 - shares.x) * scale.x, (0.5 - shares.y) * scale.y};
}

RnAnchoring rn_element_anchoring(const RnElement *element) {
    const RnObject *object = element->base.object;
    RnAnchoring anchoring = {rn_ui_element_component.id, .position = {object->own.pose.x, object->own.pose.y},
                             .size = size_of(element), .offset = element->offset};
    if (!layout_of(object->parent)) {
        anchoring.offset_x = "offsetX";
        anchoring.offset_y = "offsetY";
        anchoring.inwards = inwards_of(element);
    }
    return anchoring;
}

/* Stretches it if need be, and gives its centre. */
static RnVec2 anchor_in(const RnElement *element, RnBounds area) {
    RnObject *object = element->base.object;
    RnVec2 room = rn_bounds_size(area), shares = shares_of(element), inwards = inwards_of(element);
    resize(object, (RnVec2){element->stretch & RN_STRETCH_WIDTH ? room.x : object->own.width,
                            element->stretch & RN_STRETCH_HEIGHT ? room.y : object->own.height});
    RnVec2 size = size_of(element);
    RnVec2 at = {element->stretch & RN_STRETCH_WIDTH ? room.x / 2 : room.x * shares.x + size.x * inwards.x,
                 element->stretch & RN_STRETCH_HEIGHT ? room.y / 2 : room.y * shares.y + size.y * inwards.y};
    return (RnVec2){area.low.x + at.x + bounded(element->offset.x), area.low.y + at.y + bounded(element->offset.y)};
}

static void anchor_children(RnObject *object) {
    RnLayout *layout = layout_of(object);
    RnBounds area = rn_bounds_around((RnVec2){0}, rn_vec2_scale(box_of(object), 0.5));
    if (layout)
        place_items(layout);
    RN_FOR_EACH (link, &object->children) {
        RnObject *child = RN_CONTAINER(link, RnObject, sibling);
        const RnElement *element = rn_element_of(child);
        if (element && !layout)
            move(child, anchor_in(element, area));
        anchor_children(child);
    }
}

RnBounds rn_world_screen(const RnWorld *world) {
    if (world->scene.cameras.shown_count == 0)
        return (RnBounds){.high = world->scene.size};
    RnView view;
    rn_world_view(world, 1, &view);
    RnBounds screen = rn_shot_project(&view.shots[view.primary], view.stage_size, world->input->window_size).area;
    for (const RnShot *shot = view.shots; shot < view.shots + view.shot_count; shot++)
        if (shot->shows_world)
            screen = rn_bounds_join(screen, rn_shot_project(shot, view.stage_size, world->input->window_size).area);
    return screen;
}

void rn_interface_arrange(RnWorld *world, double scale) {
    const GPtrArray *all = rn_world_elements(world);
    if (all->len == 0)
        return;
    for (unsigned i = 0; i < all->len; i++) {
        RnObject *object = ((RnComponent *)all->pdata[i])->object;
        RnLayout *layout = layout_of(object);
        object->clips = layout && layout->scrolls;
        if (layout && !layout_of(object->parent))
            measure(layout);
    }
    RnBounds screen = rn_world_screen(world);
    screen = (RnBounds){rn_vec2_scale(screen.low, 1 / scale), rn_vec2_scale(screen.high, 1 / scale)};
    for (unsigned i = 0; i < all->len; i++) {
        const RnElement *element = all->pdata[i];
        RnObject *object = element->base.object;
        RnVec2 at;
        if (rn_object_is_on_screen(object->parent))
            continue;
        if (element->base.active && rn_object_to_local(object->parent, anchor_in(element, screen), &at))
            move(object, at);
        anchor_children(object);
    }
}
