#include "runtime/input/players.h"

#include "runtime/saves/saves.h"
#include "runtime/world/state.h"

#include <linux/input-event-codes.h>

/* The keys that a built-in action gains on a half of the keyboard where it has none. */
static const struct {
    const char *action;
    RnKey left[2], right[2];
} spares[] = {
    {"move_left", {KEY_A}, {KEY_LEFT}},
    {"move_right", {KEY_D}, {KEY_RIGHT}},
    {"move_up", {KEY_W}, {KEY_UP}},
    {"move_down", {KEY_S}, {KEY_DOWN}},
    {"jump", {KEY_SPACE}, {KEY_RIGHTCTRL, KEY_KP0}},
    {"dash", {KEY_LEFTSHIFT}, {KEY_RIGHTSHIFT}},
    {"fire", {KEY_F}, {KEY_K, KEY_KP1}},
    {"interact", {KEY_E}, {KEY_ENTER}},
};

static const char *const choice_keys[] = {NULL, "Players.1", "Players.2", "Players.3", "Players.4"};
G_STATIC_ASSERT(G_N_ELEMENTS(choice_keys) == RN_MAX_PLAYERS + 1);

/* The halves part where a typist's hands do. Codes run along each row of the keyboard. */
static RnDevices device_of(RnKey key) {
    static const RnKey left_runs[][2] = {{KEY_ESC, KEY_5},           {KEY_TAB, KEY_T}, {KEY_LEFTCTRL, KEY_G},
                                         {KEY_GRAVE, KEY_LEFTSHIFT}, {KEY_Z, KEY_B},   {KEY_LEFTALT, KEY_F6}};
    if (key >= RN_KEY_MOUSE_LEFT)
        return rn_key_is_gamepad(key) ? RN_DEVICE_PAD : RN_DEVICE_POINTER;
    for (size_t i = 0; i < G_N_ELEMENTS(left_runs); i++)
        if (key >= left_runs[i][0] && key <= left_runs[i][1])
            return RN_DEVICE_LEFT_KEYS;
    return RN_DEVICE_RIGHT_KEYS;
}

/* Sharing */

static RnDevices usual_devices(unsigned player, unsigned players, unsigned pads) {
    if (player > players)
        return 0;
    if (pads >= players)
        return (player == 1 ? RN_DEVICE_KEYBOARD : 0) | RN_DEVICE_PAD << (player - 1);
    if (pads + 1 == players)
        return player == 1 ? RN_DEVICE_KEYBOARD : RN_DEVICE_PAD << (player - 2);
    if (player <= 2)
        return player == 1 ? RN_DEVICE_LEFT_KEYS : RN_DEVICE_RIGHT_KEYS;
    return player - 2 <= pads ? RN_DEVICE_PAD << (player - 3) : 0;
}

static RnDevices chosen_devices(const RnWorld *world, unsigned player, RnDevices present) {
    double choice = rn_saves_get_number(world->saves, choice_keys[player]);
    return choice > 0 && choice <= RN_DEVICE_EVERY ? (RnDevices)choice & present : 0;
}

static void share_among_several(const RnWorld *world, RnDevices devices[]) {
    unsigned players = world->input->player_count, pads = MIN(world->input->pad_count, RN_MAX_PADS);
    RnDevices present = (RN_DEVICE_PAD << pads) - 1, taken = 0, given_up = 0;
    for (unsigned player = 1; player <= players; player++) {
        devices[player] = chosen_devices(world, player, present) & ~taken;
        taken |= devices[player];
        given_up |= devices[player] ? usual_devices(player, players, pads) : 0;
    }
    /* One whose device has been chosen by another gets what that one would have had. */
    for (unsigned player = 1; player <= players; player++) {
        if (!devices[player])
            devices[player] = (usual_devices(player, players, pads) & ~taken) ?: given_up & ~taken;
        taken |= devices[player];
    }
}

void rn_players_share(RnWorld *world) {
    RnInput *input = world->input;
    memset(input->devices, 0, sizeof input->devices);
    input->devices[0] = RN_DEVICE_EVERY;
    if (input->player_count > 1)
        share_among_several(world, input->devices);
    else
        input->devices[1] = RN_DEVICE_EVERY;
    for (unsigned i = 0; i < input->actions->len; i++)
        rn_players_update_action(world, input->actions->pdata[i]);
}

void rn_players_set_count(RnWorld *world, unsigned count) {
    if (world->input->player_count == count)
        return;
    world->input->player_count = count;
    rn_players_share(world);
}

void rn_players_admit(RnWorld *world, unsigned player) {
    rn_players_set_count(world, MAX(world->input->player_count, player));
}

void rn_players_choose(RnWorld *world, unsigned player, RnDevices devices) {
    /* The latest choice wins. */
    for (unsigned other = 1; other <= RN_MAX_PLAYERS; other++) {
        RnDevices kept = other == player ? devices : chosen_devices(world, other, RN_DEVICE_EVERY) & ~devices;
        if (kept != chosen_devices(world, other, RN_DEVICE_EVERY))
            rn_saves_set_number(world->saves, choice_keys[other], kept);
    }
    rn_players_share(world);
}

/* Reading */

static RnButton either(RnButton a, RnButton b) {
    return (RnButton){a.down || b.down, a.pressed | b.pressed, a.released | b.released, MAX(a.amount, b.amount)};
}

RnButton rn_player_key(const RnInput *input, unsigned player, RnKey key) {
    RnDevices devices = input->devices[player];
    if (devices == RN_DEVICE_EVERY || !rn_key_is_gamepad(key))
        return devices & device_of(key) ? input->keys[key] : (RnButton){0};
    RnButton button = {0};
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++)
        if (devices & RN_DEVICE_PAD << pad)
            button = either(button, input->pads[pad][key - RN_KEY_PAD]);
    return button;
}

static RnButton read_spares(const RnInput *input, const RnAction *action, RnDevices half) {
    for (size_t i = 0; i < G_N_ELEMENTS(spares); i++) {
        const RnKey *keys = half == RN_DEVICE_LEFT_KEYS ? spares[i].left : spares[i].right;
        if (strcmp(spares[i].action, rn_text_string(action->name)) == 0)
            return either(input->keys[keys[0]], input->keys[keys[1]]);
    }
    return (RnButton){0};
}

/* Only whether it is down, and how far, mean anything. */
static RnButton read_action(const RnInput *input, unsigned player, const RnAction *action, RnKey except) {
    bool is_injected = player == 0 ? action->injected != 0 : action->injected & 1u << player;
    RnButton button = {is_injected, .amount = is_injected};
    if (player <= 1)
        button = either(button, action->on_screen);
    RnDevices half = input->devices[player] & RN_DEVICE_KEYBOARD, bound = 0;
    for (unsigned i = 0; i < action->keys->len; i++) {
        RnKey key = g_array_index(action->keys, RnKey, i);
        bound |= device_of(key);
        if (key != except)
            button = either(button, rn_player_key(input, player, key));
    }
    bool needs_spares = (half == RN_DEVICE_LEFT_KEYS || half == RN_DEVICE_RIGHT_KEYS) && !(bound & half);
    return needs_spares ? either(button, read_spares(input, action, half)) : button;
}

void rn_players_update_action(RnWorld *world, RnAction *action) {
    /* Whoever paused the game has to be able to hear the key that ends the pause. */
    bool reaches_paused = strcmp(rn_text_string(action->name), "pause") == 0;
    RnButton now[RN_MAX_PLAYERS + 1] = {0};
    for (unsigned player = 0; player <= RN_MAX_PLAYERS; player++) {
        now[player] = read_action(world->input, player, action, RN_KEY_NONE);
        now[0] = either(now[0], now[player]);
    }
    for (unsigned player = 0; player <= RN_MAX_PLAYERS; player++) {
        bool down = now[player].down;
        action->buttons[player].amount = now[player].amount;
        if (!rn_button_set(&action->buttons[player], down))
            continue;
        if (player == 0)
            rn_input_emit(world, &rn_input_service, down ? RN_INPUT_EVENT_PRESSED : RN_INPUT_EVENT_RELEASED,
                          reaches_paused, RN_VALUES(RN_TEXT(action->name)));
        else
            rn_input_emit(world, &rn_players_service, down ? RN_PLAYERS_EVENT_PRESSED : RN_PLAYERS_EVENT_RELEASED,
                          reaches_paused, RN_VALUES(RN_TEXT(action->name), RN_NUMBER(player)));
    }
}

RnButton rn_player_binding(const RnInput *input, unsigned player, const RnText *binding, RnKey except) {
    const RnAction *action = rn_input_find_action(input, binding);
    if (!action)
        return rn_player_key(input, player, rn_key_from_name(rn_text_string(binding)));
    RnButton button = action->buttons[player];
    if (button.amount > 0 && except != RN_KEY_NONE)
        button.amount = read_action(input, player, action, except).amount;
    return button;
}

char *rn_devices_describe(RnDevices devices) {
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    if (devices & RN_DEVICE_LEFT_KEYS)
        g_strv_builder_add(parts, devices & RN_DEVICE_RIGHT_KEYS ? "Keyboard" : "Left keys");
    else if (devices & RN_DEVICE_RIGHT_KEYS)
        g_strv_builder_add(parts, "Right keys");
    for (unsigned pad = 0; pad < RN_MAX_PADS; pad++) {
        g_autofree char *name = g_strdup_printf("Gamepad %u", pad + 1);
        if (devices & RN_DEVICE_PAD << pad)
            g_strv_builder_add(parts, name);
    }
    g_auto(GStrv) names = g_strv_builder_end(parts);
    return g_strjoinv(", ", names);
}
