/* The focus, and the keys and gamepad buttons that move and use it.
 *
 * The arrows and Space also move the hero, so the interface takes them only while something has the focus. A click does
 * not bring the focus to an interface that has none, or a button in a corner would stop the game's controls. */
#include "runtime/interface/interface.h"
#include "runtime/interface/layout.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

enum {
    FIRST_REPEAT_TICKS = 24,
    REPEAT_TICKS = 5,
};

/* How much worse a pixel to the side is than one further on. */
#define SIDEWAYS_COST 4.0

bool rn_element_can_focus(const RnElement *element, const RnElement *modal) {
    return element->is_focusable && rn_element_is_shown(element) && rn_element_is_inside(element, modal) &&
           (element->is_interactive || !rn_widget_of(element->base.object));
}

bool rn_element_has_focus(const RnElement *element) {
    const RnObject *object = element->base.object;
    return rn_world_interface(object->world)->focus.bits == object->handle.bits;
}

void rn_focus_set(RnWorld *world, RnElement *element) {
    RnInterface *interface = rn_world_interface(world);
    RnObject *object = element ? element->base.object : NULL;
    const RnElement *before = rn_world_find_element(world, interface->focus);
    interface->focus = rn_object_handle(object);
    if (before == element)
        return;
    if (before)
        rn_component_emit(&before->base, RN_ELEMENT_BLURRED, NULL);
    if (!element)
        return;
    rn_component_emit(&element->base, RN_ELEMENT_FOCUSED, NULL);
    for (; object; object = object->parent)
        if (rn_element_of(object))
            rn_element_of(object)->last_focus = interface->focus;
}

/* The one that had the focus last, or else the first. `outer` and `modal` may be NULL. */
static RnElement *find_entry(const RnWorld *world, const RnElement *outer, const RnElement *modal) {
    const GPtrArray *all = rn_world_elements(world);
    RnElement *last = outer ? rn_world_find_element(world, outer->last_focus) : NULL;
    if (last && rn_element_can_focus(last, modal) && rn_element_is_inside(last, outer))
        return last;
    for (unsigned i = 0; i < all->len; i++)
        if (rn_element_can_focus(all->pdata[i], modal) && rn_element_is_inside(all->pdata[i], outer))
            return all->pdata[i];
    return NULL;
}

/* Where the focus goes when nothing has it; or NULL. */
static RnElement *find_home(const RnWorld *world, const RnElement *modal) {
    const GPtrArray *all = rn_world_elements(world);
    RnElement *focus = NULL;
    for (unsigned i = all->len; !focus && i-- > 0;) {
        const RnElement *asker = all->pdata[i];
        if (asker->takes_focus && rn_element_is_shown(asker) && rn_element_is_inside(asker, modal))
            focus = find_entry(world, asker, modal);
    }
    return !focus && modal ? find_entry(world, modal, modal) : focus;
}

/* Gives the element that has the focus then. */
static RnElement *settle(RnWorld *world, RnInterface *interface, const RnElement *modal) {
    RnElement *focus = rn_world_find_element(world, interface->focus);
    if (!focus || !rn_element_can_focus(focus, modal))
        rn_focus_set(world, focus = find_home(world, modal));
    return focus;
}

/* The next one along `way`; or with none, the farthest back, so that a menu wraps round. */
static RnElement *find_neighbour(const RnWorld *world, const RnElement *from, RnVec2 way, const RnElement *modal) {
    const GPtrArray *all = rn_world_elements(world);
    const RnBounds here = rn_element_bounds(from);
    const RnVec2 across = {fabs(way.y), fabs(way.x)};
    RnElement *best[2] = {NULL, NULL}; /* Ahead, and behind. */
    double least[2] = {INFINITY, INFINITY};
    for (unsigned i = 0; i < all->len; i++) {
        RnElement *other = all->pdata[i];
        if (!rn_element_can_focus(other, modal))
            continue;
        RnBounds there = rn_element_bounds(other);
        RnVec2 apart = rn_vec2_subtract(rn_bounds_center(there), rn_bounds_center(here));
        RnVec2 reach = rn_vec2_scale(rn_vec2_add(rn_bounds_size(here), rn_bounds_size(there)), 0.5);
        double along = rn_vec2_dot(apart, way), aside = fabs(rn_vec2_dot(apart, across));
        double miss = fmax(aside - rn_vec2_dot(reach, across), 0), cost = along + SIDEWAYS_COST * miss + aside / 100;
        /* Rows of unequal widths are not side by side, though their centres differ. */
        bool is_clear = fabs(along) > fabs(rn_vec2_dot(reach, way)) / 2, is_behind = along < 0;
        if (is_clear && !(is_behind && miss > 0) && cost < least[is_behind]) {
            best[is_behind] = other;
            least[is_behind] = cost;
        }
    }
    return best[0] ? best[0] : best[1];
}

static RnElement *find_by_tab(const RnWorld *world, const RnElement *from, bool goes_back, const RnElement *modal) {
    GPtrArray *all = (GPtrArray *)rn_world_elements(world);
    unsigned start = goes_back ? 0 : all->len - 1;
    if (from)
        g_ptr_array_find(all, from, &start);
    for (unsigned step = 1; step <= all->len; step++) {
        RnElement *other = all->pdata[(start + (goes_back ? all->len - step : step)) % all->len];
        if (rn_element_can_focus(other, modal))
            return other;
    }
    return NULL;
}

bool rn_focus_go_to(RnWorld *world, RnElement *element) {
    if (!element)
        return false;
    rn_focus_set(world, element);
    rn_layout_reveal(element);
    return true;
}

static RnVec2 way_of(const RnWorld *world, const RnCue *cue) {
    RnVec2 way = {rn_cue_is(world, cue, "move_right") - rn_cue_is(world, cue, "move_left")};
    return way.x != 0 ? way : (RnVec2){0, rn_cue_is(world, cue, "move_down") - rn_cue_is(world, cue, "move_up")};
}

static bool close_innermost(const RnWorld *world, RnElement *focus, RnElement *modal) {
    const GPtrArray *all = rn_world_elements(world);
    RnElement *closing = NULL;
    for (unsigned i = 0; i < all->len; i++) {
        RnElement *element = all->pdata[i];
        bool holds_focus = focus && rn_element_is_inside(focus, element);
        if (element->closes_on_cancel && rn_element_is_shown(element) && rn_element_is_inside(element, modal) &&
            (holds_focus || !closing || !focus || !rn_element_is_inside(focus, closing)))
            closing = element;
    }
    if (!closing)
        return false;
    closing->base.object->own.visible = false;
    rn_component_emit(&closing->base, RN_ELEMENT_CLOSED, NULL);
    return true;
}

static bool is_typing_key(RnKey key) {
    return key != RN_KEY_NONE && key < RN_KEY_MOUSE_LEFT && key != KEY_TAB && key != KEY_UP && key != KEY_DOWN &&
           key != KEY_ENTER && key != KEY_KPENTER && key != KEY_ESC;
}

typedef enum {
    IGNORED,
    TAKEN,
    REPEATING,
} Outcome;

static Outcome press(RnWorld *world, RnInterface *interface, const RnCue *cue) {
    RnElement *modal = rn_elements_find_modal(world), *focus = settle(world, interface, modal);
    RnComponent *widget = NULL;
    const RnWidgetHooks *hooks = focus ? rn_element_hooks(focus, &widget) : &(RnWidgetHooks){0};
    const RnRawControl *keys = world->input->raw[0];
    if (hooks->edit && is_typing_key(cue->key)) {
        hooks->edit(widget, cue->key);
        return REPEATING;
    }
    if (cue->key == KEY_TAB) {
        bool goes_back = keys[KEY_LEFTSHIFT].down || keys[KEY_RIGHTSHIFT].down;
        return rn_focus_go_to(world, find_by_tab(world, focus, goes_back, modal)) ? REPEATING : IGNORED;
    }
    if (rn_cue_is(world, cue, "cancel")) {
        if (close_innermost(world, focus, modal))
            return TAKEN;
        /* It is the way back to the game's own controls, unless the focus would return at once. */
        if (!focus || find_home(world, modal))
            return IGNORED;
        rn_focus_set(world, NULL);
        return TAKEN;
    }
    RnVec2 way = way_of(world, cue);
    if (!rn_vec2_is_zero(way) && !focus)
        return world->time.paused && rn_focus_go_to(world, find_entry(world, NULL, modal)) ? REPEATING : IGNORED;
    if (!rn_vec2_is_zero(way)) {
        if (!hooks->steer || !hooks->steer(widget, way))
            rn_focus_go_to(world, find_neighbour(world, focus, way, modal));
        return REPEATING;
    }
    if (!focus || !rn_cue_is(world, cue, "confirm"))
        return IGNORED;
    rn_element_click(focus, NULL);
    return TAKEN;
}

bool rn_focus_hear(RnWorld *world, RnInterface *interface, const RnCue *cue) {
    if (cue->kind == RN_CUE_RELEASE && cue->key == interface->repeated.key && cue->action == interface->repeated.action)
        interface->next_repeat = 0;
    if (cue->kind == RN_CUE_LETTER) {
        RnElement *focus = settle(world, interface, rn_elements_find_modal(world));
        RnComponent *widget;
        if (focus && rn_element_hooks(focus, &widget)->type)
            widget->type->hooks->widget->type(widget, cue->letter);
        return focus;
    }
    Outcome outcome = cue->kind == RN_CUE_PRESS ? press(world, interface, cue) : IGNORED;
    if (outcome != IGNORED) {
        interface->repeated = *cue;
        interface->next_repeat = outcome == REPEATING ? world->time.now[RN_CLOCK_REAL] + FIRST_REPEAT_TICKS : 0;
    }
    return outcome != IGNORED;
}

void rn_focus_tick(RnWorld *world, RnInterface *interface) {
    gint64 now = world->time.now[RN_CLOCK_REAL];
    RnHandle before = interface->focus;
    settle(world, interface, rn_elements_find_modal(world));
    /* A key that was held in one menu means nothing in the next. */
    if (interface->focus.bits != before.bits)
        interface->next_repeat = 0;
    if (interface->next_repeat != 0 && now >= interface->next_repeat)
        interface->next_repeat = press(world, interface, &interface->repeated) == REPEATING ? now + REPEAT_TICKS : 0;
}
