/* What every component that reads the controls has: whose they are, and whether it has them now. */
#pragma once

#include "runtime/input/players.h"
#include "runtime/world/component.h"

typedef struct {
    double played_by; /* 0 for anyone. */
    bool controllable;
} RnSeat;

/* Counts its player among the scene's. The `attach` hook calls this, and reading does too. */
void rn_seat_take(const RnComponent *component, const RnSeat *seat);
/* An action or a key as its player has it, or its owner on a network; nothing while it is not controllable. An action's
 * amount does not count the key `except`. rn_edge_is_news() says whether it has just been pressed. */
RnButton rn_seat_read(const RnComponent *component, const RnSeat *seat, const RnText *binding, RnKey except);
RnButton rn_seat_read_key(const RnComponent *component, const RnSeat *seat, RnKey key);

/* Sets `controllable` on the components of an object and its descendants, and clears it on all others that the same
 * player plays. */
void rn_object_focus(RnObject *object);
/* Whether a player's input now reaches some component of an object. */
bool rn_object_is_played_by(const RnObject *object, unsigned player);
void rn_component_act_focus(void *component, RnCall *call);

// clang-format off
#define RN_SEAT_FIELDS(type, seat) \
    {{"playedBy", N_("Played By"), N_("Which of up to four players at one machine has it. With 0, anyone has."), \
      &rn_type_number, .hint = RN_HINT_INTEGER, .maximum = RN_MAX_PLAYERS}, \
     N_("Input"), offsetof(type, seat) + offsetof(RnSeat, played_by)}, \
    {{"controllable", N_("Controllable"), N_("While this is off it ignores the player, and the rest of it plays on."), \
      &rn_type_bool, .default_number = true}, \
     N_("Input"), offsetof(type, seat) + offsetof(RnSeat, controllable)}

#define RN_BINDING_FIELD(type, member, id, label, action) \
    {{id, label, N_("An input action or a key."), &rn_type_text, .hint = RN_HINT_BINDING, .default_text = (action)}, \
     N_("Input"), offsetof(type, member)}

/* `bindings` is an array of four. */
#define RN_DIRECTION_FIELDS(type, bindings) \
    RN_BINDING_FIELD(type, bindings[0], "leftKey", N_("Left"), "move_left"), \
    RN_BINDING_FIELD(type, bindings[1], "rightKey", N_("Right"), "move_right"), \
    RN_BINDING_FIELD(type, bindings[2], "upKey", N_("Up"), "move_up"), \
    RN_BINDING_FIELD(type, bindings[3], "downKey", N_("Down"), "move_down")

#define RN_MEMBER_FOCUS \
    {"focus", N_("Focus"), N_("Gives it the input, and takes that from all else that the same player plays."), \
     "control possess switch character", .act = rn_component_act_focus}
// clang-format on
