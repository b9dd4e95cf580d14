/* Players: the input of each of several people at one machine. */
#include "runtime/input/players.h"
#include "runtime/components/control/player.h"
#include "runtime/services/input.h"
#include "runtime/world/state.h"

static RnWorld *world_of(const RnCall *call) {
    return call->context;
}

static unsigned player_of(RnCall *call, unsigned argument) {
    unsigned player = call->args[argument].number > 1 ? (unsigned)call->args[argument].number : 1;
    return MIN(player, RN_MAX_PLAYERS);
}

static RnButton button_of(RnCall *call, unsigned argument) {
    const RnAction *action = rn_call_action(call, argument);
    return action ? action->buttons[player_of(call, 0)] : (RnButton){0};
}

static void is_down(RnCall *call) {
    call->results[0] = RN_BOOL(button_of(call, 1).down);
}

static void was_pressed(RnCall *call) {
    call->results[0] = RN_BOOL(rn_edge_is_news(&world_of(call)->current.script->base, button_of(call, 1).pressed));
}

static void axis(RnCall *call) {
    call->results[0] = RN_NUMBER(button_of(call, 2).amount - button_of(call, 1).amount);
}

static RnDevices present_devices(RnCall *call, unsigned argument) {
    const RnInput *input = world_of(call)->input;
    return input->devices[player_of(call, argument)] & ((RN_DEVICE_PAD << MIN(input->pad_count, RN_MAX_PADS)) - 1);
}

static void describe(RnCall *call) {
    g_autofree char *words = rn_devices_describe(present_devices(call, 0));
    call->results[0] = RN_TEXT(rn_text_from_string(call->heap, words));
}

static void charge_sharing(RnCall *call) {
    rn_heap_charge(call->heap, 64 * (size_t)world_of(call)->input->actions->len);
}

static void choose(RnCall *call) {
    static const RnDevices by_choice[] = {
        0,
        RN_DEVICE_KEYBOARD,
        RN_DEVICE_LEFT_KEYS,
        RN_DEVICE_RIGHT_KEYS,
        RN_DEVICE_PAD,
        RN_DEVICE_PAD << 1,
        RN_DEVICE_PAD << 2,
        RN_DEVICE_PAD << 3,
    };
    charge_sharing(call);
    rn_players_choose(world_of(call), player_of(call, 0), by_choice[(int)call->args[1].number]);
}

static void swap(RnCall *call) {
    RnDevices first = present_devices(call, 0), second = present_devices(call, 1);
    charge_sharing(call);
    rn_players_choose(world_of(call), player_of(call, 0), second);
    rn_players_choose(world_of(call), player_of(call, 1), first);
}

static void rumble(RnCall *call) {
    if (!rn_call_check_finite(call))
        return;
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++)
        if (present_devices(call, 0) & RN_DEVICE_PAD << pad)
            rn_input_rumble(world_of(call)->input,
                            (RnRumble){call->args[2].number, call->args[3].number, call->args[1].number, pad + 1});
}

static void focus(RnCall *call) {
    RnObject *object = rn_world_find_object(world_of(call), call->args[0].object);
    if (object)
        rn_object_focus(object);
    else
        rn_world_report(world_of(call), RN_PROBLEM_MISSING_TARGET, _("There is no object to give the input to."));
}

static void plays(RnCall *call) {
    const RnObject *object = rn_world_find_object(world_of(call), call->args[1].object);
    rn_heap_charge(call->heap, 256);
    call->results[0] = RN_BOOL(object && rn_object_is_played_by(object, player_of(call, 0)));
}

static void inject(RnCall *call, RnInputKind kind) {
    RnAction *action = rn_call_action(call, 1);
    if (action)
        rn_input_inject_action(world_of(call), kind, action, player_of(call, 0));
}

static void press(RnCall *call) {
    inject(call, RN_INPUT_PRESS);
}

static void release(RnCall *call) {
    inject(call, RN_INPUT_RELEASE);
}

static RnValue get_count(void *world) {
    return RN_NUMBER(((RnWorld *)world)->input->player_count);
}

static void set_count(void *holder, RnValue count) {
    RnWorld *world = holder;
    rn_heap_charge(&world->heap, 64 * (size_t)world->input->actions->len);
    rn_players_set_count(world, count.number > 1 ? (unsigned)count.number : 1);
}

#define PLAYER(id, label, initial)                                                                          \
    {                                                                                                       \
        id, label, NULL, &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = RN_MAX_PLAYERS, \
                                          .default_number = initial                                         \
    }
#define ONE_PLAYER PLAYER("player", N_("Player"), 1)

static const RnParameter player_and_action[] = {ONE_PLAYER, RN_PARAMETER_ACTION("action", N_("Action"), "jump"), {0}};
static const RnParameter action_and_player[] = {RN_PARAMETER_ACTION("action", N_("Action"), "jump"), ONE_PLAYER, {0}};

static const RnField fields[] = {
    {{"count", N_("Player Count"),
      N_("How many the keys and gamepads are shared among. It rises to the highest Played By in the scene."),
      &rn_type_number, .hint = RN_HINT_INTEGER, .minimum = 1, .maximum = RN_MAX_PLAYERS, .default_number = 1},
     .set = set_count,
     .get = get_count},
    {{0}},
};

static const RnMember members[] = {
    {"isDown", N_("Player Holds Action"), N_("Whether one player has a key of the action down."), "key button",
     RN_MEMBER_CONDITION, .parameters = player_and_action, .call = is_down},
    {"wasPressed", N_("Player Just Pressed Action"), N_("Whether one player pressed the action in this tick."),
     "key tap", RN_MEMBER_CONDITION, .parameters = player_and_action, .call = was_pressed},
    {"axis", N_("Player Axis"), N_("From −1 for the first action to 1 for the second, as one player holds them."),
     "steer horizontal vertical", RN_MEMBER_VALUE,
     .parameters = RN_PARAMETERS(ONE_PLAYER, RN_PARAMETER_ACTION("negative", N_("Negative"), "move_left"),
                                 RN_PARAMETER_ACTION("positive", N_("Positive"), "move_right")),
     .results = RN_PARAMETERS({"value", N_("Value"), NULL, &rn_type_number}), .call = axis},
    {"describe", N_("Player’s Controls"), N_("What a player plays with, such as “Left keys” or “Gamepad 2”."),
     "device gamepad keyboard", RN_MEMBER_VALUE, .parameters = RN_PARAMETERS(ONE_PLAYER),
     .results = RN_PARAMETERS({"value", N_("Text"), NULL, &rn_type_text}), .call = describe},
    {"choose", N_("Choose Controls"), N_("Gives a player a device. The choice is kept in the save data."),
     "device gamepad keyboard assign",
     .parameters = RN_PARAMETERS(ONE_PLAYER, {"device", N_("Device"), NULL, &rn_type_text,
                                              .choices = RN_CHOICES("automatic", "keyboard", "leftKeys", "rightKeys",
                                                                    "gamepad1", "gamepad2", "gamepad3", "gamepad4")}),
     .call = choose},
    {"swap", N_("Swap Controls"), N_("Gives each of two players what the other has, and keeps that in the save data."),
     "device gamepad exchange",
     .parameters = RN_PARAMETERS(PLAYER("first", N_("First"), 1), PLAYER("second", N_("Second"), 2)), .call = swap},
    {"rumble", N_("Rumble Player"), N_("Shakes one player’s gamepad."), "gamepad controller vibrate haptic",
     .parameters = RN_PARAMETERS(ONE_PLAYER, RN_PARAMETERS_RUMBLE), .call = rumble},
    {"focus", N_("Give Input To"),
     N_("Makes an object and all inside it controllable, and nothing else that the same player plays. A graph takes "
        "part if it has a yes-or-no variable called “controllable”."),
     "focus cutscene possess",
     .parameters = RN_PARAMETERS({"object", N_("Object"), NULL, &rn_type_object, .default_text = "self"}),
     .call = focus},
    {"plays", N_("Player Controls Object"), N_("Whether an object is controllable, and is this player’s or anyone’s."),
     "focus owner", RN_MEMBER_CONDITION,
     .parameters = RN_PARAMETERS(ONE_PLAYER, {"object", N_("Object"), NULL, &rn_type_object, .default_text = "self"}),
     .call = plays},
    {"press", N_("Simulate Player Press"), N_("Holds an action down for one player from the next tick."), "playtest",
     .parameters = player_and_action, .call = press},
    {"release", N_("Simulate Player Release"), N_("Lets go of an action for one player at the next tick."), "playtest",
     .parameters = player_and_action, .call = release},
    {0},
};

static const RnEvent events[] = {
    [RN_PLAYERS_EVENT_PRESSED] = {"pressed", N_("Player Pressed Action"), N_("One player’s action went down."),
                                  "key button input", action_and_player, 2},
    [RN_PLAYERS_EVENT_RELEASED] = {"released", N_("Player Released Action"), N_("One player’s action came up."),
                                   "key button input", action_and_player, 2},
    {0},
};

const RnDescriptor rn_players_service = {
    .id = "Players",
    .label = N_("Players"),
    .help = N_("The input of each of up to four people at one machine. Input’s own nodes answer to all of them."),
    .category = N_("Input"),
    .icon = "system-users-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = fields,
    .members = members,
    .events = events,
};
