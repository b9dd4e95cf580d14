/* A world's way to other machines, over ENet. It carries out the world's orders, admits guests, and feeds the world
 * what arrives. It has no socket until the game or its driver hosts or joins. Nothing is encrypted. */
#pragma once

#include "runtime/net/protocol.h"
#include "runtime/world/world.h"

typedef struct RnNetwork RnNetwork;

typedef struct {
    bool is_loopback; /* It hosts for this machine alone, and joins no other. */
    /* What a guest adds to its line, each way. */
    unsigned delay_ms;
    double loss;
} RnNetworkOptions;

/* It borrows the world, and may outlive it. `options` may be NULL. A world that believes it is in a room, as one does
 * that has been rewound, is told that it is not. */
RnNetwork *rn_network_new(RnWorld *world, const RnNetworkOptions *options);
void rn_network_free(RnNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnNetwork, rn_network_free)

/* As the nodes do. Port 0 is any that is free, and an empty code a new one. `address` is NAME or NAME:PORT. */
void rn_network_host(RnNetwork *network, unsigned port, const char *code);
void rn_network_join(RnNetwork *network, const char *address, const char *code);

/* Call it after each step, and now and then while there are none. It never waits. */
void rn_network_serve(RnNetwork *network);

typedef struct {
    bool is_open;     /* It is hosting, joining or joined, and so must be stepped in real time. */
    unsigned port;    /* 0 unless it is hosting. */
    const char *code; /* Borrowed. */
    unsigned guest_count;
    bool has_parted; /* The last connection ended without the game's asking, for the next reason. */
    RnParting parting;
    guint64 sent_bytes, sent_datagrams;
} RnNetworkState;

RnNetworkState rn_network_state(const RnNetwork *network);
/* Translated. */
const char *rn_parting_describe(RnParting parting);
/* What two machines must agree on, to g_free(). */
char *rn_network_build_digest(const RnWorld *world);
