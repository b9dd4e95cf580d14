#include "runtime/interface/element.h"

#include "runtime/world/state.h"

const RnRequirement rn_requires_control[] = {{"uiElement", "{\"interactive\": true, \"focusable\": true}"}, {0}};

RnElement *rn_element_of(const RnObject *object) {
    return rn_object_exists(object) && object->is_anchored ? rn_object_get_active(object, &rn_ui_element_component)
                                                           : NULL;
}

RnComponent *rn_widget_of(const RnObject *object) {
    RnComponent *component = object ? object->components : NULL;
    while (component && !(component->type->hooks->widget && component->active))
        component = component->next;
    return component;
}

const RnWidgetHooks *rn_element_hooks(const RnElement *element, RnComponent **widget) {
    static const RnWidgetHooks none;
    *widget = rn_widget_of(element->base.object);
    return *widget ? (*widget)->type->hooks->widget : &none;
}

bool rn_element_takes_letters(const RnElement *element) {
    RnComponent *widget;
    return element && rn_element_hooks(element, &widget)->type;
}

const GPtrArray *rn_world_elements(const RnWorld *world) {
    return rn_world_instances(world, &rn_ui_element_component);
}

bool rn_element_is_shown(const RnElement *element) {
    if (!element->base.active || !rn_object_exists(element->base.object))
        return false;
    for (const RnObject *object = element->base.object; object; object = object->parent)
        if (!object->own.visible)
            return false;
    RnComponent *widget;
    const RnWidgetHooks *hooks = rn_element_hooks(element, &widget);
    return !hooks->is_absent || !hooks->is_absent(widget);
}

bool rn_element_is_inside(const RnElement *element, const RnElement *outer) {
    const RnObject *object = element->base.object;
    while (outer && object && object != outer->base.object)
        object = object->parent;
    return object != NULL;
}

RnVec2 rn_element_size(const RnElement *element) {
    RnComponent *widget;
    const RnWidgetHooks *hooks = rn_element_hooks(element, &widget);
    const RnObjectFields *own = &element->base.object->own;
    RnVec2 least = hooks->size ? hooks->size(widget) : (RnVec2){0};
    return (RnVec2){fmax(own->width, least.x), fmax(own->height, least.y)};
}

static RnBounds own_box(const RnElement *element) {
    return rn_bounds_around((RnVec2){0}, rn_vec2_scale(rn_element_size(element), 0.5));
}

RnBounds rn_element_bounds(const RnElement *element) {
    cairo_matrix_t matrix = rn_object_matrix(element->base.object);
    return rn_bounds_transform(own_box(element), &matrix);
}

double rn_element_order(const RnElement *element) {
    double order = -INFINITY;
    for (RnComponent *component = element->base.object->components; component; component = component->next) {
        const RnComponentType *type = component->type;
        const RnField *field = type->hooks->draw ? rn_descriptor_find_field(type->descriptor, "renderOrder") : NULL;
        if (field && component->active)
            order = fmax(order, rn_field_read(type, field, component).number);
    }
    return isinf(order) ? 0 : order;
}

/* `other` may be NULL. */
static bool is_over(const RnElement *element, const RnElement *other) {
    if (!other)
        return true;
    double order = rn_element_order(element), other_order = rn_element_order(other);
    return order != other_order ? order > other_order : element->base.object->serial > other->base.object->serial;
}

RnElement *rn_elements_find_modal(const RnWorld *world) {
    const GPtrArray *all = rn_world_elements(world);
    RnElement *top = NULL;
    for (unsigned i = 0; i < all->len; i++) {
        RnElement *element = all->pdata[i];
        RnComponent *widget;
        if ((element->is_modal || rn_element_hooks(element, &widget)->is_modal) && rn_element_is_shown(element) &&
            !rn_component_is_dormant(&element->base) && is_over(element, top))
            top = element;
    }
    return top;
}

bool rn_element_takes_input(const RnElement *element, const RnElement *modal) {
    return element->is_interactive && !rn_component_is_dormant(&element->base) && rn_element_is_shown(element) &&
           rn_element_is_inside(element, modal);
}

static bool shows_something_at(const RnObject *object, RnVec2 local) {
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->active && component->type->hooks->holds_point &&
            component->type->hooks->holds_point(component, local))
            return true;
    return false;
}

static bool holds_point(const RnElement *element, RnVec2 point) {
    const RnObject *object = element->base.object;
    RnComponent *widget;
    RnVec2 local;
    if (rn_element_hooks(element, &widget)->is_modal)
        return true;
    return rn_object_to_local(object, point, &local) &&
           (rn_bounds_hold(own_box(element), local) || shows_something_at(object, local)) &&
           rn_bounds_hold(rn_object_clip(object), point);
}

RnElement *rn_elements_find_at(const RnWorld *world, RnVec2 point) {
    const GPtrArray *all = rn_world_elements(world);
    const RnElement *modal = rn_elements_find_modal(world);
    RnElement *top = NULL;
    for (unsigned i = 0; i < all->len; i++) {
        RnElement *element = all->pdata[i];
        if (!(element->is_interactive || element->base.object->clips) || !rn_element_is_shown(element) ||
            !rn_element_is_inside(element, modal) || !holds_point(element, point))
            continue;
        /* A panel never covers what it holds, even if that is older than it is. */
        if (top && rn_element_is_inside(top, element))
            continue;
        if ((top && rn_element_is_inside(element, top)) || is_over(element, top))
            top = element;
    }
    return top;
}

void rn_element_emit_at(const RnElement *element, RnElementEvent event, RnVec2 point) {
    rn_component_emit(&element->base, event, RN_VALUES(RN_NUMBER(point.x), RN_NUMBER(point.y)));
}

void rn_element_click(RnElement *element, const RnVec2 *point) {
    RnComponent *widget;
    const RnWidgetHooks *hooks = rn_element_hooks(element, &widget);
    RnVec2 local;
    rn_element_emit_at(element, RN_ELEMENT_CLICKED, point ? *point : rn_object_world_position(element->base.object));
    if (hooks->click)
        hooks->click(widget, point && rn_object_to_local(element->base.object, *point, &local) ? &local : NULL);
}

char *rn_element_explain_silence(const RnComponent *component, unsigned event) {
    const RnElement *element = rn_element_of(component->object),
                    *modal = rn_elements_find_modal(component->object->world);
    if (!element || !element->is_interactive)
        return g_strdup(_("Its UI Element is not enabled and interactive, so it takes no input."));
    if (!rn_element_is_shown(element))
        return g_strdup(_("It is hidden, or inside something that is."));
    if (!rn_element_is_inside(element, modal))
        return g_strdup_printf(_("“%s” is modal, and takes all input while it shows."),
                               rn_object_name(modal->base.object));
    return NULL;
}
