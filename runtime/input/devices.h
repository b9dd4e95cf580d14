/* What the world knows of the keyboard, pointer, gamepads and touch screen, and the named actions that keys stand for.
 */
#pragma once

#include "runtime/input/input.h"
#include "runtime/schema/maxima.h"
#include "runtime/world/object.h"

typedef struct {
    bool down;
    /* A bit for each clock that has yet to finish a tick since it happened, so that slow motion misses nothing. */
    uint8_t pressed, released;
    double amount; /* How far it is pushed. Only a stick or a trigger is ever between 0 and 1. */
} RnButton;

typedef struct {
    RnButton buttons[RN_MAX_PLAYERS + 1]; /* Anyone's, then each player's. */
    RnText *name;
    GArray *keys;       /* Of RnKey. */
    unsigned injected;  /* A bit for each player for whom a graph holds it down. */
    RnButton on_screen; /* It is the first player's. */
} RnAction;

/* A control as it really is, of which the world may be kept in the dark: see cues.h. */
typedef struct {
    bool down, is_taken;
} RnRawControl;

typedef struct RnInput {
    RnRawControl raw[RN_MAX_PADS][RN_KEY_LIMIT]; /* What is on no gamepad is in the first row. */
    RnButton keys[RN_KEY_LIMIT];                 /* A gamepad's control is as far as it is pushed on any. */
    RnButton pads[RN_MAX_PADS][RN_KEY_TOUCH - RN_KEY_PAD];
    GPtrArray *actions;
    RnVec2 pointer, window_size;  /* The size is zero until the window tells it. */
    unsigned seen;                /* The clocks that ticked last. */
    double wheel;                 /* The notches that it has been turned towards the player, all told. */
    RnVec2 turns[RN_CLOCK_COUNT]; /* The same, since each clock last ticked. */
    RnVec2 touches[RN_KEY_LIMIT - RN_KEY_TOUCH];
    unsigned pad_count, player_count;
    unsigned devices[RN_MAX_PLAYERS + 1]; /* RnDevices, by player. */
    RnRumble rumbles[RN_MAX_PADS + 1];    /* By their `pad`. */
    unsigned has_rumble;                  /* A bit for each. */
    GArray *fed, *taken, *injected;
} RnInput;

/* The events of rn_input_service, in its order. */
typedef enum {
    RN_INPUT_EVENT_PRESSED,
    RN_INPUT_EVENT_RELEASED,
    RN_INPUT_EVENT_KEY_PRESSED,
    RN_INPUT_EVENT_KEY_RELEASED,
    RN_INPUT_EVENT_POINTER_PRESSED,
    RN_INPUT_EVENT_POINTER_RELEASED,
    RN_INPUT_EVENT_POINTER_MOVED,
    RN_INPUT_EVENT_SCROLLED,
    RN_INPUT_EVENT_RESIZED,
    RN_INPUT_EVENT_TOUCH_STARTED,
    RN_INPUT_EVENT_TOUCH_MOVED,
    RN_INPUT_EVENT_TOUCH_ENDED,
    RN_INPUT_EVENT_PAD_CONNECTED,
    RN_INPUT_EVENT_PAD_DISCONNECTED,
} RnInputServiceEvent;

extern const RnDescriptor rn_input_service;

/* Takes the actions from the manifest. */
RnInput *rn_input_new(RnWorld *world);
void rn_input_free(RnWorld *world);
/* After a live edit, takes the actions anew. What is held stays so. */
void rn_input_reload(RnWorld *world);
/* The input phase: applies what has arrived, and queues its events. */
void rn_input_begin_tick(RnWorld *world);
guint64 rn_input_hash(const RnInput *input, guint64 hash);

/* NULL if there is no such action. */
RnAction *rn_input_find_action(const RnInput *input, const RnText *name);
/* Returns whether that is a change. */
bool rn_button_set(RnButton *button, bool down);
/* Whether a button's `pressed` or `released` happened since the component last ticked. */
bool rn_edge_is_news(const RnComponent *component, unsigned edge);
/* Queues a service's event. What is paused hears no input, or the hero would jump behind the pause menu. */
void rn_input_emit(RnWorld *world, const RnDescriptor *service, unsigned event, bool reaches_paused,
                   const RnValue *payload);
/* For an on-screen control: pushes an action by an amount from 0 to 1, at once and with no cue. */
void rn_input_push_action(RnWorld *world, RnAction *action, double amount);
void rn_input_rumble(RnInput *input, RnRumble rumble);
/* Where a point of the stage is in the world, as the camera sees it. */
RnVec2 rn_input_world_point(const RnWorld *world, RnVec2 point);
RnVec2 rn_input_pointer(const RnWorld *world);
/* Input that a graph makes up arrives at the next tick, but is not recorded, since a replay makes it up again. These
 * may fail the run. */
void rn_input_inject(RnWorld *world, RnInputEvent event);
void rn_input_inject_action(RnWorld *world, RnInputKind kind, RnAction *action, unsigned player);
