#include "runtime/components/interface/touch-control.h"

#include "runtime/world/state.h"

const RnRequirement rn_requires_touchable[] = {{"uiElement", "{\"interactive\": true}"}, {0}};

void rn_touch_action_push(const RnComponent *control, RnTouchAction *action, double amount) {
    RnWorld *world = control->object->world;
    if (amount > 0 && !action->held && rn_length(action->name) > 0) {
        action->held = rn_input_find_action(world->input, action->name);
        if (!action->held)
            rn_component_warn(control, _("There is no input action “%.100s”. Add it to the project’s input."),
                              rn_text_string(action->name));
    }
    if (action->held)
        rn_input_push_action(world, action->held, amount);
    if (amount == 0)
        action->held = NULL;
}

/* One that has not started is on the editor's stage. */
bool rn_touch_control_is_absent(const RnComponent *control) {
    return ((const RnTouchControl *)control)->is_only_for_touch && control->started &&
           !rn_world_interface(control->object->world)->uses_touch;
}
