#include "runtime/components/interface/touch-control.h"

/* In parts of its radius. */
#define KNOB_RADIUS 0.4
#define TRAVEL 0.6

enum {
    WAYS = 4
};

typedef struct {
    RnTouchControl control;
    RnTouchAction actions[WAYS];
    double dead_zone, render_order;
    RnColor knob_color;
    RnVec2 tilt;
} TouchStick;

static double radius_of(const TouchStick *self) {
    RnBounds box = rn_widget_box(&self->control.base);
    return fmin(box.high.x, box.high.y);
}

static void tilt(TouchStick *self, RnVec2 to) {
    static const RnVec2 ways[WAYS] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    self->tilt = to;
    for (unsigned i = 0; i < WAYS; i++)
        rn_touch_action_push(&self->control.base, &self->actions[i], fmax(rn_vec2_dot(to, ways[i]), 0));
}

static void hold(RnComponent *component, RnVec2 point) {
    TouchStick *self = (TouchStick *)component;
    double share = fmin(rn_vec2_length(point) / (radius_of(self) * TRAVEL), 1);
    tilt(self, rn_vec2_scale(rn_vec2_direction(point), share > self->dead_zone ? share : 0));
}

static void let_go(RnComponent *component) {
    tilt((TouchStick *)component, (RnVec2){0});
}

static void changed(RnComponent *component) {
    if (!component->active)
        let_go(component);
}

static void draw_disc(const TouchStick *self, RnDisplayList *list, RnVec2 center, double radius, RnColor color) {
    rn_display_list_add(list, &(RnItem){RN_ITEM_ELLIPSE,
                                        self->render_order,
                                        color,
                                        {center.x - radius, center.y - radius},
                                        {2 * radius, 2 * radius}});
}

static void draw(const RnComponent *component, RnDisplayList *list, double blend) {
    const TouchStick *self = (const TouchStick *)component;
    double radius = radius_of(self);
    if (rn_touch_control_is_absent(component))
        return;
    draw_disc(self, list, (RnVec2){0}, radius, self->control.color);
    draw_disc(self, list, rn_vec2_scale(self->tilt, radius * TRAVEL), radius * KNOB_RADIUS, self->knob_color);
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    RN_FIELD_TOUCH_ACTION(TouchStick, actions[0], "leftAction", N_("Left"), "move_left"),
    RN_FIELD_TOUCH_ACTION(TouchStick, actions[1], "rightAction", N_("Right"), "move_right"),
    RN_FIELD_TOUCH_ACTION(TouchStick, actions[2], "upAction", N_("Up"), "move_up"),
    RN_FIELD_TOUCH_ACTION(TouchStick, actions[3], "downAction", N_("Down"), "move_down"),
    {{"deadZone", N_("Dead Zone"), N_("How much of the way out a finger goes before it counts."), &rn_type_number,
      .hint = RN_HINT_SLIDER, .maximum = 0.9, .default_number = 0.2},
     .offset = offsetof(TouchStick, dead_zone)},
    {{"tilt", N_("Tilt"), N_("The way that it is pushed, with a length of up to 1."), &rn_type_vec2},
     .offset = offsetof(TouchStick, tilt),
     .output = true},
    RN_TOUCH_CONTROL_FIELDS,
    RN_FIELD_COLOR(TouchStick, knob_color, "knobColor", N_("Knob Colour"), N_("The colour of the part that moves."),
                   "#ffffffa0"),
    RN_FIELD_RENDER_ORDER(TouchStick),
    {{0}},
};

const RnDescriptor rn_touch_stick_component = {
    .id = "touchStick",
    .label = N_("Touch Stick"),
    .help = N_("An on-screen stick that pushes four input actions, as a gamepad’s does."),
    .category = N_("Interface"),
    .icon = "input-gaming-symbolic",
    .reach = RN_REACH_LOCAL,
    .fields = fields,
    .requirements = rn_requires_touchable,
    .size = sizeof(TouchStick),
    .hooks =
        &(const RnComponentHooks){
            .changed = changed,
            .draw = draw,
            .widget = &(const RnWidgetHooks){.hold = hold, .let_go = let_go, .is_absent = rn_touch_control_is_absent}},
};
