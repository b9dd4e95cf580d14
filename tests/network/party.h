/* A host and its guests in one process. Their packets go by a made-up line that is late and loses some, so a test is
 * quick, and the same every time. */
#pragma once

#include "runtime/net/room.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"

typedef struct {
    Play *host;
    Play *guests[RN_MAX_MEMBERS + 1]; /* By player. */
    unsigned delay;                   /* In ticks, each way. */
    double loss;                      /* A reliable packet that is lost comes a round trip later. */
    GQueue lines[2][RN_MAX_MEMBERS + 1];
    GRand *dice;
    guint64 tick;
    /* Sees each packet for the host, or for a guest. */
    void (*overhear)(void *context, bool is_for_host, GBytes *packet);
    void *context;
} Party;

/* Takes the package, and has started hosting. The line starts with 150 ms of delay and 10% of loss. */
Party *party_new(RnPackage *package, guint64 seed);
void party_free(Party *party);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Party, party_free)

Play *party_join(Party *party);
void party_step(Party *party, unsigned count);
/* Stops the host's time, and steps until the guests have had time to hear of everything. */
void party_settle(Party *party);
/* Every shared object must be on both, with the same place in the hierarchy, pose, components and fields. */
void assert_in_step(const Play *host, const Play *guest);

/* A game whose objects have every component, and set their fields and call their actions with awkward values. Its graph
 * "main" has the network action take(n: number, t: text, b: bool, o: object). */
RnPackage *party_zoo(void);
/* The same with two components, which starts many times as fast. */
RnPackage *party_small_zoo(void);
