/* Input: the one way in which the outside reaches a play. Events wait until the next tick begins, so a log of them
 * and their ticks replays the play exactly. */
#pragma once

#include "runtime/schema/keys.h"
#include "runtime/world/world.h"

typedef enum {
    RN_INPUT_PRESS,       /* `key` went down. A repeat of a held key is ignored. */
    RN_INPUT_RELEASE,     /* `key` came up. */
    RN_INPUT_RELEASE_ALL, /* The window lost the focus. */
    RN_INPUT_POINTER,     /* The pointer is at `point`, in stage pixels: see rn_stage_from_window(). */
    RN_INPUT_SCROLL,      /* The wheel turned by `point` notches; +y is towards the player. */
    RN_INPUT_WINDOW,      /* The window's size is `point`. */
    RN_INPUT_PAD,         /* `key` is pushed by `point.x`, from 0 to 1, on the gamepad numbered `point.y` from 1. */
    RN_INPUT_PAD_COUNT,   /* `point.x` gamepads are plugged in. */
    RN_INPUT_TOUCH,       /* `key`, a finger, is down at `point`, in stage pixels. RN_INPUT_RELEASE lifts it. */
    RN_INPUT_LETTER,      /* The Unicode character `point.x` was typed. */
    RN_INPUT_FULLSCREEN,  /* The player's window fills the screen if `point.x` is 1; at their wish if `point.y` is. */
    RN_INPUT_NETWORK,     /* `point.x` is an RnNotice about the player `point.y`: see runtime/net/protocol.h. */
} RnInputKind;

typedef struct {
    RnInputKind kind;
    RnKey key;
    RnVec2 point;
    GBytes *bytes; /* Those of a notice, or NULL. Whoever keeps the event holds a reference. */
} RnInputEvent;

static inline RnInputEvent rn_input_event_keep(RnInputEvent event) {
    if (event.bytes)
        g_bytes_ref(event.bytes);
    return event;
}

/* A GDestroyNotify. */
void rn_input_event_clear(void *event);

/* Whether its kind is known, its key suits that, and its numbers are finite. */
bool rn_input_event_is_sound(RnInputEvent event);
/* Queues an event for the next tick, unless it is not sound. */
void rn_world_feed(RnWorld *world, RnInputEvent event);

/* Whether a text input has the focus. Only then is RN_INPUT_LETTER of any use. */
bool rn_world_wants_letters(const RnWorld *world);

/* Borrows the events that the latest tick took from rn_world_feed(), for whoever records the play. */
const RnInputEvent *rn_world_tick_input(const RnWorld *world, unsigned *count);

typedef struct {
    double heavy, light; /* The power of each of a gamepad's two motors, from 0 to 1. */
    double seconds;
    unsigned pad; /* From 1, or 0 for all. */
} RnRumble;

/* Gives the next rumble that the game has asked for, if any. Each gamepad keeps its latest. Nothing flows back. */
bool rn_world_take_rumble(RnWorld *world, RnRumble *rumble);
