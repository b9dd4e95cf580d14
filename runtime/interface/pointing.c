/* The pointer, the wheel and fingers, on the interface. */
#include "runtime/interface/interface.h"
#include "runtime/interface/layout.h"
#include "runtime/world/state.h"

/* In pixels. */
#define NOTCH 48.0
#define SCROLL_THRESHOLD 8.0

/* NULL for what cannot hold an element. */
static RnElementGrip *grip_of(RnInterface *interface, const RnCue *cue) {
    if (cue->key >= RN_KEY_TOUCH)
        return &interface->grips[1 + cue->key - RN_KEY_TOUCH];
    return cue->key == (cue->kind == RN_CUE_MOVE ? RN_KEY_NONE : RN_KEY_MOUSE_LEFT) ? &interface->grips[0] : NULL;
}

bool rn_element_is_hovered(const RnElement *element) {
    const RnObject *object = element->base.object;
    return rn_world_interface(object->world)->hovered.bits == object->handle.bits;
}

bool rn_element_is_held(const RnElement *element) {
    const RnObject *object = element->base.object;
    const RnInterface *interface = rn_world_interface(object->world);
    for (unsigned i = 0; i < G_N_ELEMENTS(interface->grips); i++)
        if (interface->grips[i].element.bits == object->handle.bits && !interface->grips[i].scrolls)
            return true;
    return false;
}

/* Gives the element that the pointer is over. */
static RnElement *update_hover(RnWorld *world, RnInterface *interface) {
    RnElement *before = rn_world_find_element(world, interface->hovered);
    RnElement *now = rn_elements_find_at(world, rn_interface_point(world, world->input->pointer));
    interface->hovered = now ? now->base.object->handle : RN_NONE;
    if (before && before != now)
        rn_component_emit(&before->base, RN_ELEMENT_EXITED, NULL);
    if (now && now != before)
        rn_component_emit(&now->base, RN_ELEMENT_ENTERED, NULL);
    return now;
}

/* A menu shows one choice, so the focus follows the pointer; but not out of or into a text. */
static void hover(RnWorld *world, RnInterface *interface, RnVec2 point) {
    RnElement *element = update_hover(world, interface), *focus = rn_world_find_element(world, interface->focus);
    RnComponent *widget;
    RnVec2 local;
    if (!element || interface->grips[0].element.bits != 0)
        return;
    if (focus && !rn_element_takes_letters(focus) && !rn_element_takes_letters(element) &&
        rn_element_can_focus(element, NULL))
        rn_focus_set(world, element);
    if (rn_element_hooks(element, &widget)->hover && rn_object_to_local(element->base.object, point, &local))
        widget->type->hooks->widget->hover(widget, local);
}

static void hold(RnElement *element, RnElementEvent event, RnVec2 point) {
    RnComponent *widget;
    RnVec2 local;
    rn_element_emit_at(element, event, point);
    if (rn_element_hooks(element, &widget)->hold && rn_object_to_local(element->base.object, point, &local))
        widget->type->hooks->widget->hold(widget, local);
}

/* Gives the element that it held, if that is still there. A widget is told even if it has been switched off since. */
static RnElement *let_go(RnWorld *world, RnElementGrip *grip, RnVec2 point) {
    const RnObject *object = grip->scrolls ? NULL : rn_world_find_object(world, grip->element);
    RnElement *element = rn_element_of(object);
    *grip = (RnElementGrip){0};
    if (element)
        rn_element_emit_at(element, RN_ELEMENT_RELEASED, point);
    for (RnComponent *each = object ? object->components : NULL; each; each = each->next)
        if (each->type->hooks->widget && each->type->hooks->widget->let_go)
            each->type->hooks->widget->let_go(each);
    return element;
}

static bool press(RnWorld *world, RnInterface *interface, const RnCue *cue, RnVec2 point) {
    RnElementGrip *grip = grip_of(interface, cue);
    RnElement *element = rn_elements_find_at(world, point), *focus = rn_world_find_element(world, interface->focus);
    bool can_focus = element && rn_element_can_focus(element, NULL), is_modal = rn_elements_find_modal(world);
    if (grip && can_focus && (focus || rn_element_takes_letters(element)))
        rn_focus_set(world, element);
    else if (grip && rn_element_takes_letters(focus))
        rn_focus_set(world, NULL);
    if (grip && element && !rn_cue_is_echo(world, cue) && !rn_element_is_held(element)) {
        *grip = (RnElementGrip){element->base.object->handle, point};
        hold(element, RN_ELEMENT_PRESSED, point);
    }
    return element || is_modal;
}

static void drag(RnWorld *world, RnElementGrip *grip, RnVec2 point) {
    RnElement *element = rn_world_find_element(world, grip->element);
    if (!element)
        return;
    RnComponent *widget;
    RnLayout *list = rn_element_hooks(element, &widget)->hold && !grip->scrolls
                         ? NULL
                         : rn_layout_find_scrolling(element->base.object);
    RnVec2 from, to;
    double moved = 0;
    if (list && rn_layout_scroll_range(list) > 0 && rn_object_to_local(list->base.object, grip->point, &from) &&
        rn_object_to_local(list->base.object, point, &to))
        moved = rn_vec2_dot(rn_vec2_subtract(to, from), rn_layout_axis(list));
    if (list && (grip->scrolls || fabs(moved) > SCROLL_THRESHOLD)) {
        let_go(world, grip, point);
        *grip = (RnElementGrip){list->base.object->handle, point, true};
        rn_layout_scroll_to(list, list->scroll - moved);
    } else if (!grip->scrolls) {
        hold(element, RN_ELEMENT_DRAGGED, point);
    }
}

static bool turn_wheel(RnWorld *world, RnVec2 notches) {
    const RnElement *element = rn_elements_find_at(world, rn_interface_point(world, world->input->pointer));
    RnLayout *list = element ? rn_layout_find_scrolling(element->base.object) : NULL;
    if (list)
        rn_layout_scroll_to(list, list->scroll + NOTCH * (notches.y + notches.x * rn_layout_axis(list).x));
    return element || rn_elements_find_modal(world);
}

bool rn_pointing_hear(RnWorld *world, RnInterface *interface, const RnCue *cue) {
    RnElementGrip *grip = grip_of(interface, cue);
    RnVec2 point = rn_interface_point(world, cue->point);
    switch (cue->kind) {
    case RN_CUE_PRESS:
        interface->has_pointer |= rn_key_is_pointer_button(cue->key);
        return (rn_key_is_pointer_button(cue->key) || cue->key >= RN_KEY_TOUCH) && press(world, interface, cue, point);
    case RN_CUE_SCROLL:
        return turn_wheel(world, cue->point);
    case RN_CUE_MOVE:
        interface->has_pointer |= cue->key == RN_KEY_NONE;
        if (cue->key == RN_KEY_NONE)
            hover(world, interface, point);
        drag(world, grip, point);
        break;
    case RN_CUE_RELEASE: {
        RnElement *element = grip ? let_go(world, grip, point) : NULL;
        if (element && element->is_interactive && element == rn_elements_find_at(world, point))
            rn_element_click(element, &point);
        break;
    }
    case RN_CUE_CANCEL:
        for (unsigned i = 0; i < G_N_ELEMENTS(interface->grips); i++)
            let_go(world, &interface->grips[i], interface->grips[i].point);
        break;
    case RN_CUE_LETTER:
        break;
    }
    return false;
}

void rn_pointing_tick(RnWorld *world, RnInterface *interface) {
    if (interface->has_pointer)
        update_hover(world, interface);
    for (RnElementGrip *grip = interface->grips; grip < interface->grips + G_N_ELEMENTS(interface->grips); grip++) {
        const RnElement *element = rn_world_find_element(world, grip->element);
        if (grip->element.bits != 0 &&
            !(element && rn_element_is_shown(element) && rn_element_is_inside(element, rn_elements_find_modal(world))))
            let_go(world, grip, grip->point);
    }
}
