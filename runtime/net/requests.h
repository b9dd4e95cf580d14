/* Requests: all that a player can ask of the host. Those of the host's own player, and of one who plays alone, go
 * through the same checks. */
#pragma once

#include "runtime/world/program.h"

/* Why one is not carried out, in the order of the checks. */
#define RN_REFUSAL_CHOICES RN_CHOICES("rate", "malformed", "target", "owner", "signature", "values", "cooldown")

typedef enum {
    RN_REFUSAL_RATE,
    RN_REFUSAL_MALFORMED,
    RN_REFUSAL_TARGET,
    RN_REFUSAL_OWNER,
    RN_REFUSAL_SIGNATURE,
    RN_REFUSAL_VALUES,
    RN_REFUSAL_COOLDOWN,
    RN_REFUSAL_NONE,
} RnRefusal;

/* Carries out a player's request to damage an object, or says why not. */
typedef RnRefusal (*RnHitAnswer)(RnObject *target, unsigned player, double amount);

/* These ask as the local player. The arguments are borrowed, and are of the topic's types. */
void rn_request_action(RnObject *target, const RnTopic *topic, const RnValue *arguments, unsigned count);
void rn_request_hit(RnObject *target, double amount);

/* On the host: any packet of a member's. */
void rn_request_receive(RnWorld *world, unsigned player, GBytes *packet);
