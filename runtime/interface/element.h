/* Elements: the objects of a game's interface. A UI Element places its object on the screen and takes input for it, and
 * a widget beside it, such as a button, says what that input means. */
#pragma once

#include "runtime/schema/keys.h"
#include "runtime/world/component.h"

/* The events of rn_ui_element_component, in its order. */
typedef enum {
    RN_ELEMENT_CLICKED,
    RN_ELEMENT_PRESSED,
    RN_ELEMENT_DRAGGED,
    RN_ELEMENT_RELEASED,
    RN_ELEMENT_ENTERED,
    RN_ELEMENT_EXITED,
    RN_ELEMENT_FOCUSED,
    RN_ELEMENT_BLURRED,
    RN_ELEMENT_CLOSED,
} RnElementEvent;

enum {
    RN_STRETCH_WIDTH = 1,
    RN_STRETCH_HEIGHT = 2,
};

typedef struct {
    RnComponent base;
    int anchor; /* Across, then down, in three rows of three. */
    int stretch;
    RnVec2 offset;
    bool keeps_inside, is_interactive, is_focusable, takes_focus, is_modal, closes_on_cancel, pauses_with_game;
    RnColor backdrop, focus_color;
    RnHandle last_focus; /* The latest of its descendants to have had it. */
} RnElement;

/* They are optional. Points are in the object's own space. */
struct RnWidgetHooks {
    /* A button or finger has come down on it, or has moved since. */
    void (*hold)(RnComponent *widget, RnVec2 point);
    void (*let_go)(RnComponent *widget);
    /* The point is NULL for a key. */
    void (*click)(RnComponent *widget, const RnVec2 *point);
    void (*hover)(RnComponent *widget, RnVec2 point);
    /* A direction was pressed while it has the focus. Returns whether it used that, so that the focus stays. */
    bool (*steer)(RnComponent *widget, RnVec2 way);
    /* One that has these keeps the keyboard to itself while it has the focus. */
    void (*type)(RnComponent *widget, gunichar letter);
    void (*edit)(RnComponent *widget, RnKey key);
    /* What it takes up, where that is more than its object's box. */
    RnVec2 (*size)(const RnComponent *widget);
    /* It is not drawn, and input passes through it. */
    bool (*is_absent)(const RnComponent *widget);
    bool is_modal; /* While it is there it has the focus, and a click anywhere is one on it. */
};

extern const RnRequirement rn_requires_control[];

/* These give NULL if the object, which may be NULL, has none that is active. */
RnElement *rn_element_of(const RnObject *object);
RnComponent *rn_widget_of(const RnObject *object);

/* Never NULL. The hooks of the element's widget, which is put in `*widget`. */
const RnWidgetHooks *rn_element_hooks(const RnElement *element, RnComponent **widget);
/* `element` may be NULL. */
bool rn_element_takes_letters(const RnElement *element);
/* Every element, active or not, in the order of attachment. */
const GPtrArray *rn_world_elements(const RnWorld *world);

/* Whether it is active, and it and its ancestors are visible. */
bool rn_element_is_shown(const RnElement *element);
/* Whether its object is `outer`'s or a descendant of that. With no `outer`, every element is inside. */
bool rn_element_is_inside(const RnElement *element, const RnElement *outer);
RnVec2 rn_element_size(const RnElement *element);
/* The upright box around it, on the screen. */
RnBounds rn_element_bounds(const RnElement *element);
/* The highest render order of what its object draws. */
double rn_element_order(const RnElement *element);

/* The modal element on top, outside which nothing takes input; or NULL. */
RnElement *rn_elements_find_modal(const RnWorld *world);
/* Whether it is interactive, shown, and not shut out by `modal`. */
bool rn_element_takes_input(const RnElement *element, const RnElement *modal);
/* The element on top at a point of the screen, of those that take input or scroll; or NULL. */
RnElement *rn_elements_find_at(const RnWorld *world, RnVec2 point);

/* Raises Clicked, and has its widget act. `point` is on the screen, or NULL for a key. */
void rn_element_click(RnElement *element, const RnVec2 *point);
/* Raises an event whose payload is a point of the screen. */
void rn_element_emit_at(const RnElement *element, RnElementEvent event, RnVec2 point);
/* A widget's `explain_silence` hook. */
char *rn_element_explain_silence(const RnComponent *component, unsigned event);
