/* A guest's input, on its way to the objects that it owns on the host. */
#pragma once

#include "runtime/input/devices.h"
#include "runtime/net/wire.h"

enum {
    RN_MAX_CONTROLS = 48
};

/* An action or a key that has been used. */
typedef struct {
    guint16 id;      /* A key; or RN_KEY_LIMIT more than an action's index. */
    guint8 level;    /* Twice how far it is pushed, from 0 to 127, plus one if it is down. */
    guint8 presses;  /* Counting them keeps a quick tap whose packets were lost. */
    RnButton button; /* On the host. */
} RnControl;

typedef struct {
    RnControl all[RN_MAX_CONTROLS];
    unsigned count;
    unsigned quiet_ticks;
} RnControls;

/* On a guest, after a tick's input: gives a packet if one is due, or NULL. */
GByteArray *rn_controls_report(RnControls *controls, const RnWorld *world);

/* On the host. The first reads such a packet, after its kind. */
void rn_controls_take(RnControls *controls, RnReader *reader);
/* Sets an action, as a packet would. */
void rn_controls_push(RnControls *controls, const RnInput *input, const RnAction *action, bool is_down);
void rn_controls_forget_edges(RnControls *controls, unsigned clocks);
/* An action, or else a key, of that name. */
RnButton rn_controls_binding(const RnControls *controls, const RnInput *input, const RnText *binding);
RnButton rn_controls_key(const RnControls *controls, RnKey key);
guint64 rn_controls_hash(const RnControls *controls, guint64 hash);
