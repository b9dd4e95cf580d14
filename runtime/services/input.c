/* Input: named actions, keys, the pointer, gamepads and touches. */
#include "runtime/services/input.h"

#include "runtime/world/state.h"

#include <math.h>

RnAction *rn_call_action(RnCall *call, unsigned argument) {
    RnWorld *world = call->context;
    RnAction *action = rn_input_find_action(world->input, call->args[argument].text);
    rn_heap_charge(call->heap, world->input->actions->len);
    if (!action)
        rn_world_report(world, RN_PROBLEM_MISSING_TARGET,
                        _("There is no input action “%.100s”. Add it to the project’s input."),
                        rn_text_string(call->args[argument].text));
    return action;
}

RnKey rn_call_key(RnCall *call, const RnText *name) {
    RnKey key = rn_key_from_name(rn_text_string(name));
    rn_heap_charge(call->heap, RN_KEY_LIMIT);
    if (key == RN_KEY_NONE)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("There is no key “%.100s”. Keys have names such as A, Space and Left."),
                        rn_text_string(name));
    return key;
}

static RnKey find_key(RnCall *call) {
    return rn_call_key(call, call->args[0].text);
}

static RnKey pointer_key(const RnCall *call) {
    return RN_KEY_MOUSE_LEFT + (int)call->args[0].number;
}

static RnButton action_button(RnCall *call, unsigned argument) {
    const RnAction *action = rn_call_action(call, argument);
    return action ? action->buttons[0] : (RnButton){0};
}

static RnButton key_button(const RnCall *call, RnKey key) {
    return ((RnWorld *)call->context)->input->keys[key];
}

/* Whether an edge is news to the running object. */
static RnValue is_fresh(const RnCall *call, unsigned clocks) {
    return RN_BOOL(rn_edge_is_news(&((RnWorld *)call->context)->current.script->base, clocks));
}

static void is_down(RnCall *call) {
    call->results[0] = RN_BOOL(action_button(call, 0).down);
}

static void was_pressed(RnCall *call) {
    call->results[0] = is_fresh(call, action_button(call, 0).pressed);
}

static void was_released(RnCall *call) {
    call->results[0] = is_fresh(call, action_button(call, 0).released);
}

static void is_key_down(RnCall *call) {
    call->results[0] = RN_BOOL(key_button(call, find_key(call)).down);
}

static void was_key_pressed(RnCall *call) {
    call->results[0] = is_fresh(call, key_button(call, find_key(call)).pressed);
}

static void is_button_down(RnCall *call) {
    call->results[0] = RN_BOOL(key_button(call, pointer_key(call)).down);
}

static void was_key_released(RnCall *call) {
    call->results[0] = is_fresh(call, key_button(call, find_key(call)).released);
}

static void was_button_pressed(RnCall *call) {
    call->results[0] = is_fresh(call, key_button(call, pointer_key(call)).pressed);
}

static void was_button_released(RnCall *call) {
    call->results[0] = is_fresh(call, key_button(call, pointer_key(call)).released);
}

static void wheel(RnCall *call) {
    const RnWorld *world = call->context;
    bool is_on_game_clock = world->current.script->base.clock == RN_CLOCK_GAME;
    call->results[0].vec2 = world->input->turns[is_on_game_clock ? RN_CLOCK_GAME : RN_CLOCK_REAL];
}

static double axis_from(RnCall *call, unsigned negative) {
    return action_button(call, negative + 1).amount - action_button(call, negative).amount;
}

static void axis(RnCall *call) {
    call->results[0] = RN_NUMBER(axis_from(call, 0));
}

static void vector(RnCall *call) {
    double x = axis_from(call, 0), y = axis_from(call, 2);
    double scale = sqrt(1 / MAX(x * x + y * y, 1));
    call->results[0].vec2 = (RnVec2){x * scale, y * scale};
}

static void amount(RnCall *call) {
    call->results[0] = RN_NUMBER(action_button(call, 0).amount);
}

static RnInput *input_of(const RnCall *call) {
    return ((RnWorld *)call->context)->input;
}

static void count_pads(RnCall *call) {
    call->results[0] = RN_NUMBER(input_of(call)->pad_count);
}

static void rumble(RnCall *call) {
    if (rn_call_check_finite(call))
        rn_input_rumble(input_of(call), (RnRumble){call->args[1].number, call->args[2].number, call->args[0].number});
}

/* From 0. */
static unsigned finger_of(const RnCall *call) {
    return call->args[0].number > 1 ? (unsigned)call->args[0].number - 1 : 0;
}

static void is_touching(RnCall *call) {
    call->results[0] = RN_BOOL(key_button(call, RN_KEY_TOUCH + finger_of(call)).down);
}

static void touch_point(RnCall *call) {
    call->results[0].vec2 = rn_input_world_point(call->context, input_of(call)->touches[finger_of(call)]);
}

static void inject_action(RnCall *call, RnInputKind kind) {
    RnAction *action = rn_call_action(call, 0);
    if (action)
        rn_input_inject_action(call->context, kind, action, 1);
}

static void inject_key(RnCall *call, RnInputKind kind, RnKey key) {
    if (key != RN_KEY_NONE)
        rn_input_inject(call->context, (RnInputEvent){kind, key});
}

static void press(RnCall *call) {
    inject_action(call, RN_INPUT_PRESS);
}

static void release(RnCall *call) {
    inject_action(call, RN_INPUT_RELEASE);
}

static void press_key(RnCall *call) {
    inject_key(call, RN_INPUT_PRESS, find_key(call));
}

static void release_key(RnCall *call) {
    inject_key(call, RN_INPUT_RELEASE, find_key(call));
}

static void press_button(RnCall *call) {
    inject_key(call, RN_INPUT_PRESS, pointer_key(call));
}

static void release_button(RnCall *call) {
    inject_key(call, RN_INPUT_RELEASE, pointer_key(call));
}

static void inject_point(RnCall *call, RnInputKind kind, RnKey key, double x, double y) {
    if (rn_call_check_finite(call))
        rn_input_inject(call->context, (RnInputEvent){kind, key, {x, y}});
}

static void move_pointer(RnCall *call) {
    inject_point(call, RN_INPUT_POINTER, RN_KEY_NONE, call->args[0].number, call->args[1].number);
}

static void scroll(RnCall *call) {
    inject_point(call, RN_INPUT_SCROLL, RN_KEY_NONE, call->args[0].number, call->args[1].number);
}

static void resize_window(RnCall *call) {
    inject_point(call, RN_INPUT_WINDOW, RN_KEY_NONE, call->args[0].number, call->args[1].number);
}

static void type_letter(RnCall *call) {
    inject_point(call, RN_INPUT_LETTER, RN_KEY_NONE, call->args[0].number, 0);
}

static void type_text(RnCall *call) {
    rn_heap_charge(call->heap, rn_text_byte_count(call->args[0].text));
    for (const char *at = rn_text_string(call->args[0].text); *at; at = g_utf8_next_char(at))
        rn_input_inject(call->context, (RnInputEvent){RN_INPUT_LETTER, .point.x = g_utf8_get_char(at)});
}

static void set_pad_count(RnCall *call) {
    inject_point(call, RN_INPUT_PAD_COUNT, RN_KEY_NONE, call->args[0].number, 0);
}

static void push_pad(RnCall *call) {
    RnKey key = find_key(call);
    if (rn_key_is_gamepad(key))
        inject_point(call, RN_INPUT_PAD, key, call->args[1].number, call->args[2].number);
    else if (key != RN_KEY_NONE)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("“%s” is not on a gamepad, whose controls have names such as PadSouth and StickLeft."),
                        rn_key_name(key));
}

static void touch(RnCall *call) {
    RnKey key = find_key(call);
    if (key >= RN_KEY_TOUCH)
        inject_point(call, RN_INPUT_TOUCH, key, call->args[1].number, call->args[2].number);
    else if (key != RN_KEY_NONE)
        rn_world_report(call->context, RN_PROBLEM_MISSING_TARGET,
                        _("“%s” is not a finger. Fingers are Touch1 to Touch10."), rn_key_name(key));
}

static RnValue get_pointer(void *world) {
    return RN_VEC2(rn_input_pointer(world));
}

static RnValue get_stage_pointer(void *world) {
    return RN_VEC2(((RnWorld *)world)->input->pointer);
}

static RnValue get_window_size(void *world) {
    RnVec2 size = ((RnWorld *)world)->input->window_size;
    return RN_VEC2(size.x > 0 ? size : rn_world_stage_size(world));
}

#define BUTTON \
    { "button", N_("Button"), NULL, &rn_type_text, .choices = RN_CHOICES("left", "right", "middle") }
#define KEY(id, label, initial) \
    { id, label, NULL, &rn_type_text, .hint = RN_HINT_KEY, .default_text = initial }
#define FINGER                                                                                                     \
    {                                                                                                              \
        "finger", N_("Finger"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1,                      \
                                                       .maximum = RN_KEY_LIMIT - RN_KEY_TOUCH, .default_number = 1 \
    }

static const RnParameter one_action[] = {RN_PARAMETER_ACTION("action", N_("Action"), "jump"), {0}};
static const RnParameter one_key[] = {KEY("key", N_("Key Name"), "Space"), {0}};
static const RnParameter one_button[] = {BUTTON, {0}};
static const RnParameter button_and_point[] = {BUTTON, RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
static const RnParameter point[] = {RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
static const RnParameter one_finger[] = {FINGER, {0}};
static const RnParameter finger_and_point[] = {FINGER, RN_PARAMETERS_XY(RN_UNIT_PIXELS), {0}};
static const RnParameter notches[] = {RN_PARAMETERS_XY(RN_UNIT_NONE), {0}};
static const RnParameter size[] = {{"width", N_("Width"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                                   {"height", N_("Height"), NULL, &rn_type_number, RN_UNIT_PIXELS},
                                   {0}};
static const RnParameter one_count[] = {{"count", N_("Count"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER}, {0}};

static const RnField fields[] = {
    {{"pointer", N_("Pointer"), N_("Where the pointer is in the world."), &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_pointer},
    {{"stagePointer", N_("Pointer on Stage"), N_("Where the pointer is on the stage, whatever the view shows."),
      &rn_type_vec2, RN_UNIT_PIXELS},
     .output = true,
     .get = get_stage_pointer},
    {{"windowSize", N_("Window Size"), N_("The size of the window that the game is shown in."), &rn_type_vec2,
      RN_UNIT_PIXELS},
     .output = true,
     .get = get_window_size},
    {{0}},
};

static const RnMember members[] = {
    {"isDown", N_("Action Is Held"), N_("Whether any key of the action is down."), "key button pressed holding",
     RN_MEMBER_CONDITION, .parameters = one_action, .call = is_down},
    {"wasPressed", N_("Action Was Just Pressed"), N_("Whether the action went down in this tick."), "key tap",
     RN_MEMBER_CONDITION, .parameters = one_action, .call = was_pressed},
    {"wasReleased", N_("Action Was Just Released"), N_("Whether the action came up in this tick."), "key up",
     RN_MEMBER_CONDITION, .parameters = one_action, .call = was_released},
    {"axis", N_("Input Axis"),
     N_("−1 while the first action is held, 1 for the second, and 0 for both or neither. A stick gives what is "
        "between."),
     "steer horizontal vertical", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(RN_PARAMETER_ACTION("negative", N_("Negative"), "move_left"),
                                 RN_PARAMETER_ACTION("positive", N_("Positive"), "move_right")),
     .results = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number}), .call = axis},
    {"vector", N_("Input Direction"),
     N_("The way that four actions point, with length 1, or less from a stick; or zero."), "steer move arrows wasd",
     RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(
         RN_PARAMETER_ACTION("left", N_("Left"), "move_left"), RN_PARAMETER_ACTION("right", N_("Right"), "move_right"),
         RN_PARAMETER_ACTION("up", N_("Up"), "move_up"), RN_PARAMETER_ACTION("down", N_("Down"), "move_down")),
     .results = RN_PARAMETERS({"value", N_("Direction"), NULL, &rn_type_vec2}), .call = vector},
    {"amount", N_("Action Amount"), N_("How far an action is pushed, from 0 to 1. A key is always 0 or 1."),
     "analog stick trigger strength", RN_MEMBER_VALUE, .parameters = one_action,
     .results = RN_PARAMETERS({"value", N_("Amount"), NULL, &rn_type_number}), .call = amount},
    {"isKeyDown", N_("Key Is Held"), N_("Whether a key is down. An action is better, since it can have several keys."),
     "keyboard", RN_MEMBER_CONDITION, .parameters = one_key, .call = is_key_down},
    {"wasKeyPressed", N_("Key Was Just Pressed"), N_("Whether a key went down in this tick."), "keyboard",
     RN_MEMBER_CONDITION, .parameters = one_key, .call = was_key_pressed},
    {"wasKeyReleased", N_("Key Was Just Released"), N_("Whether a key came up in this tick."), "keyboard",
     RN_MEMBER_CONDITION, .parameters = one_key, .call = was_key_released},
    {"wasButtonPressed", N_("Pointer Button Was Just Pressed"),
     N_("Whether a button of the pointer went down in this tick."), "mouse click", RN_MEMBER_CONDITION,
     .parameters = one_button, .call = was_button_pressed},
    {"wasButtonReleased", N_("Pointer Button Was Just Released"),
     N_("Whether a button of the pointer came up in this tick."), "mouse click", RN_MEMBER_CONDITION,
     .parameters = one_button, .call = was_button_released},
    {"wheel", N_("Wheel Movement"), N_("The notches that the wheel turned in this tick. +y is towards the player."),
     "mouse scroll", RN_MEMBER_VALUE, .results = RN_PARAMETERS({"value", N_("Notches"), NULL, &rn_type_vec2}),
     .call = wheel},
    {"isButtonDown", N_("Pointer Button Is Held"), N_("Whether a button of the pointer is down."), "mouse click",
     RN_MEMBER_CONDITION, .parameters = one_button, .call = is_button_down},
    {"isTouching", N_("Finger Is Down"),
     N_("Whether a finger is on the screen. Each new one takes the lowest free number, and the first is also the "
        "pointer."),
     "touch", RN_MEMBER_CONDITION, .parameters = one_finger, .call = is_touching},
    {"touchPoint", N_("Finger Position"), N_("Where a finger is in the world, or last was."), "touch", RN_MEMBER_VALUE,
     .parameters = one_finger, .results = RN_PARAMETERS({"value", N_("Position"), NULL, &rn_type_vec2, RN_UNIT_PIXELS}),
     .call = touch_point},
    {"padCount", N_("Gamepad Count"), N_("How many gamepads are plugged in."), "gamepad controller joystick",
     RN_MEMBER_VALUE, .results = one_count, .call = count_pads},
    {"rumble", N_("Rumble"), N_("Shakes every gamepad that can, in place of any earlier rumble."),
     "gamepad controller vibrate haptic", .parameters = RN_PARAMETERS(RN_PARAMETERS_RUMBLE), .call = rumble},
    {"press", N_("Simulate Action Press"), N_("Holds an action down from the next tick, as a player would."),
     "playtest", .parameters = one_action, .call = press},
    {"release", N_("Simulate Action Release"), N_("Lets go of an action at the next tick."), "playtest",
     .parameters = one_action, .call = release},
    {"pressKey", N_("Simulate Key Press"), N_("Holds a key down from the next tick."), "playtest",
     .parameters = one_key, .call = press_key},
    {"releaseKey", N_("Simulate Key Release"), N_("Lets go of a key at the next tick."), "playtest",
     .parameters = one_key, .call = release_key},
    {"pressButton", N_("Simulate Button Press"), N_("Holds a pointer button down from the next tick."), "playtest",
     .parameters = one_button, .call = press_button},
    {"releaseButton", N_("Simulate Button Release"), N_("Lets go of a pointer button at the next tick."), "playtest",
     .parameters = one_button, .call = release_button},
    {"movePointer", N_("Simulate Pointer Move"), N_("Moves the pointer to a point of the stage at the next tick."),
     "playtest", .parameters = point, .call = move_pointer},
    {"scroll", N_("Simulate Scroll"), N_("Turns the wheel by some notches at the next tick."), "playtest",
     .parameters = notches, .call = scroll},
    {"typeText", N_("Simulate Typing"), N_("Types into the text input that has the focus, at the next tick."),
     "playtest", .parameters = RN_PARAMETERS({"text", N_("Text"), NULL, &rn_type_text}), .call = type_text},
    {"typeLetter", N_("Simulate Letter"), N_("Types the character with a Unicode number, at the next tick."),
     "playtest", .parameters = RN_PARAMETERS({"code", N_("Code"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER}),
     .call = type_letter},
    {"resizeWindow", N_("Simulate Window Size"), N_("Tells the game at the next tick that its window has this size."),
     "playtest", .parameters = size, .call = resize_window},
    {"pushPad", N_("Simulate Gamepad Push"), N_("Pushes a gamepad’s button or stick from the next tick. 0 lets it go."),
     "playtest",
     .parameters =
         RN_PARAMETERS(KEY("control", N_("Control"), "PadSouth"), RN_PARAMETER_FRACTION("amount", N_("Amount"), 1),
                       {"pad", N_("Gamepad"), NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1,
                        .maximum = RN_MAX_PADS, .default_number = 1}),
     .call = push_pad},
    {"setPadCount", N_("Simulate Gamepad Count"), N_("Plugs gamepads in or out at the next tick."), "playtest",
     .parameters = one_count, .call = set_pad_count},
    {"touch", N_("Simulate Touch"),
     N_("Puts a finger on a point of the stage at the next tick. Releasing its key lifts it."), "playtest",
     .parameters = RN_PARAMETERS(KEY("finger", N_("Finger"), "Touch1"), RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     .call = touch},
    {0},
};

static const RnEvent events[] = {
    [RN_INPUT_EVENT_PRESSED] = {"pressed", N_("Action Pressed"), N_("The first key of an action went down."),
                                "key button input", one_action, 1},
    [RN_INPUT_EVENT_RELEASED] = {"released", N_("Action Released"), N_("The last key of an action came up."),
                                 "key button input", one_action, 1},
    [RN_INPUT_EVENT_KEY_PRESSED] = {"keyPressed", N_("Key Pressed"), N_("A key went down."), "keyboard", one_key, 1},
    [RN_INPUT_EVENT_KEY_RELEASED] = {"keyReleased", N_("Key Released"), N_("A key came up."), "keyboard", one_key, 1},
    [RN_INPUT_EVENT_POINTER_PRESSED] = {"pointerPressed", N_("Pointer Pressed"),
                                        N_("A pointer button went down, at a point of the world."), "mouse click tap",
                                        button_and_point, 1},
    [RN_INPUT_EVENT_POINTER_RELEASED] = {"pointerReleased", N_("Pointer Released"),
                                         N_("A pointer button came up, at a point of the world."), "mouse click",
                                         button_and_point, 1},
    [RN_INPUT_EVENT_POINTER_MOVED] = {"pointerMoved", N_("Pointer Moved"),
                                      N_("The pointer moved to a point of the world."), "mouse hover", point},
    [RN_INPUT_EVENT_SCROLLED] = {"scrolled", N_("Scrolled"), N_("The wheel turned by some notches."), "mouse wheel",
                                 notches},
    [RN_INPUT_EVENT_RESIZED] = {"resized", N_("Window Resized"), N_("The window has a new size."), NULL, size},
    [RN_INPUT_EVENT_TOUCH_STARTED] = {"touchStarted", N_("Touch Started"),
                                      N_("A finger came down, at a point of the world."), "tap", finger_and_point, 1},
    [RN_INPUT_EVENT_TOUCH_MOVED] = {"touchMoved", N_("Touch Moved"), N_("A finger moved to a point of the world."),
                                    "swipe drag", finger_and_point, 1},
    [RN_INPUT_EVENT_TOUCH_ENDED] = {"touchEnded", N_("Touch Ended"),
                                    N_("A finger was lifted, at a point of the world."), "tap", finger_and_point, 1},
    [RN_INPUT_EVENT_PAD_CONNECTED] = {"padConnected", N_("Gamepad Connected"),
                                      N_("A gamepad was plugged in, or was there at the start."), "gamepad controller",
                                      one_count},
    [RN_INPUT_EVENT_PAD_DISCONNECTED] = {"padDisconnected", N_("Gamepad Disconnected"), N_("A gamepad was unplugged."),
                                         "gamepad controller", one_count},
    {0},
};

const RnDescriptor rn_input_service = {
    .id = "Input",
    .label = N_("Input"),
    .help = N_("Named actions, keys, the pointer, gamepads and touches. In a pause, their events reach only global "
               "graphs and objects that run while paused, apart from the action “pause”, which reaches all."),
    .category = N_("Input"),
    .icon = "input-keyboard-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
};
