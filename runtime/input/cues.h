/* Cues: input as services hear it, before the world does.
 *
 * A press, a turn of the wheel or a typed letter is offered to each service in catalog order, until one takes it. The
 * world then never learns of it, and a key that was taken stays up until it is pressed anew. All hear the rest. */
#pragma once

#include "runtime/input/devices.h"

typedef enum {
    RN_CUE_PRESS,
    RN_CUE_SCROLL, /* By `point`, in notches. */
    RN_CUE_LETTER, /* `letter` was typed. */
    RN_CUE_RELEASE,
    RN_CUE_MOVE,   /* Of the pointer, whose `key` is none, or of a finger. */
    RN_CUE_CANCEL, /* The window lost the focus. The releases follow, and are not the player's doing. */
} RnCueKind;

typedef struct RnCue {
    RnCueKind kind;
    RnKey key;              /* None if a graph simulates `action`. */
    const RnAction *action; /* NULL for a key. */
    RnVec2 point;           /* Where the finger or else the pointer is, in stage pixels. */
    gunichar letter;
} RnCue;

/* How far a press can slip on the screen, in stage pixels, and still be in one place. */
#define RN_TAP_SLOP 10.0

/* Returns whether a service took it. */
bool rn_cue_offer(RnWorld *world, const RnCue *cue);
/* Whether it is of the action of that name, or of one of that action's keys, or of the key of that name. */
bool rn_cue_is(const RnWorld *world, const RnCue *cue, const char *binding);

/* A window has the first finger press the left button too. Whether the cue is that button's. */
bool rn_cue_is_echo(const RnWorld *world, const RnCue *cue);
