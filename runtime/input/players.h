/* Shares the keyboard and the gamepads out among the people at one machine. Players count from 1, and player 0 is
 * anyone. */
#pragma once

#include "runtime/input/devices.h"

/* What a player plays with. Choices are kept in save data as sums of these, so the numbers must not change. */
typedef enum {
    RN_DEVICE_LEFT_KEYS = 1 << 0,
    RN_DEVICE_RIGHT_KEYS = 1 << 1,
    RN_DEVICE_POINTER = 1 << 2,
    RN_DEVICE_KEYBOARD = RN_DEVICE_LEFT_KEYS | RN_DEVICE_RIGHT_KEYS | RN_DEVICE_POINTER,
    RN_DEVICE_PAD = 1 << 3, /* The first. The others have the next bits. */
    RN_DEVICE_EVERY = (RN_DEVICE_PAD << RN_MAX_PADS) - 1,
} RnDevices;

/* The events of rn_players_service, in its order. */
enum {
    RN_PLAYERS_EVENT_PRESSED,
    RN_PLAYERS_EVENT_RELEASED,
};

extern const RnDescriptor rn_players_service;

/* How many play in this scene. It is at least 1, and the devices are shared out anew if it changes. */
void rn_players_set_count(RnWorld *world, unsigned count);
/* Makes sure that the count includes this player. */
void rn_players_admit(RnWorld *world, unsigned player);
/* Gives a player some devices, in this play and later ones; or with none, leaves it to the sharing again. */
void rn_players_choose(RnWorld *world, unsigned player, RnDevices devices);
/* Works out anew who has what, after the gamepads or the choices have changed. */
void rn_players_share(RnWorld *world);
/* Brings each player's view of an action up to date, and queues its events. */
void rn_players_update_action(RnWorld *world, RnAction *action);

/* A key as one player has it. Another player's key is never down. */
RnButton rn_player_key(const RnInput *input, unsigned player, RnKey key);
/* An action, or else a key, of that name as one player has it. An action's amount does not count the key `except`. */
RnButton rn_player_binding(const RnInput *input, unsigned player, const RnText *binding, RnKey except);
/* Such as "Keyboard, Gamepad 1". It is not translated, since the language must not change play. */
char *rn_devices_describe(RnDevices devices);
