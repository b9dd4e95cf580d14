#include "runtime/components/interface/touch-control.h"

#define MARGIN 6.0

typedef struct {
    RnTouchControl control;
    RnLook look;
    RnTouchAction action;
} TouchButton;

static void hold(RnComponent *component, RnVec2 point) {
    rn_touch_action_push(component, &((TouchButton *)component)->action, 1);
}

static void let_go(RnComponent *component) {
    rn_touch_action_push(component, &((TouchButton *)component)->action, 0);
}

static void changed(RnComponent *component) {
    if (!component->active)
        let_go(component);
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const TouchButton *self = (const TouchButton *)component;
    RnBounds box = rn_widget_box(component);
    if (rn_touch_control_is_absent(component))
        return;
    rn_draw_rounded_box(list, box, INFINITY, self->control.color, self->look.render_order);
    if (self->action.held)
        rn_draw_rounded_box(list, box, INFINITY, self->control.color, self->look.render_order);
    rn_look_draw_label(component, &self->look, list, rn_bounds_grow(box, -MARGIN), RN_ALIGN_CENTER);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_TOUCH_ACTION(TouchButton, action, "action", N_("Action"), "jump"),
    RN_FIELD_LABEL(TouchButton, NULL),
    RN_TOUCH_CONTROL_FIELDS,
    RN_LOOK_FIELDS(TouchButton),
    {{0}},
};

const RnDescriptor rn_touch_button_component = {
    .id = "touchButton",
    .label = N_("Touch Button"),
    .help = N_("An on-screen button that holds an input action down while a finger is on it."),
    .category = N_("Interface"),
    .icon = "input-touchpad-symbolic",
    .reach = RN_REACH_LOCAL,
    .fields = fields,
    .requirements = rn_requires_touchable,
    .size = sizeof(TouchButton),
    .hooks =
        &(const RnComponentHooks){
            .changed = changed,
            .draw = draw,
            .widget = &(const RnWidgetHooks){.hold = hold, .let_go = let_go, .is_absent = rn_touch_control_is_absent}},
};
