/* A world's room: who shares its game, and in what role. It knows no sockets. Notices come in as input, and orders go
 * out for whoever drives the world to carry out, so that a play with others is as repeatable as any. */
#pragma once

#include "runtime/net/controls.h"
#include "runtime/net/guest.h"
#include "runtime/net/protocol.h"
#include "runtime/net/requests.h"
#include "runtime/world/scene.h"

typedef struct RnPublisher RnPublisher;
typedef struct RnReplica RnReplica;
typedef struct RnRoom RnRoom;

/* A bit for each player. They count from 1. */
typedef guint32 RnPlayerSet;
#define RN_EVERY_PLAYER (((RnPlayerSet)1 << (RN_MAX_MEMBERS + 1)) - 2)

static inline RnPlayerSet rn_player_bit(unsigned player) {
    return player >= 1 && player <= RN_MAX_MEMBERS ? (RnPlayerSet)1 << player : 0;
}

typedef enum {
    RN_STATUS_ALONE,
    RN_STATUS_OPENING,
    RN_STATUS_HOSTING,
    RN_STATUS_JOINING,
    RN_STATUS_JOINED,
    RN_STATUS_FROZEN, /* It was a guest, and has lost the host. */
} RnStatus;

/* What the host keeps for each player. */
typedef struct {
    RnControls controls;
    gint64 busy_until; /* See requests.c. */
    gint64 next_complaint;
} RnMembership;

struct RnRoom {
    RnStatus status;
    unsigned player, sender, port;
    RnPlayerSet members;
    char *code;
    const char *home; /* The scene that a guest goes back to. */
    RnMembership memberships[RN_MAX_MEMBERS + 1];
    RnPublisher *publisher; /* While it hosts. */
    RnReplica *replica;     /* While it is a guest. */
    RnHitAnswer answer_hit;
    bool is_driven;
    GQueue orders;
};

/* The events of rn_network_service, in its order. */
enum {
    RN_NETWORK_HOSTED,
    RN_NETWORK_CONNECTED,
    RN_NETWORK_PLAYER_JOINED,
    RN_NETWORK_PLAYER_LEFT,
    RN_NETWORK_CONNECTION_FAILED,
    RN_NETWORK_HOST_LEFT,
    RN_NETWORK_REFUSED,
};

extern const RnDescriptor rn_network_service;

/* For a driver */

typedef enum {
    RN_ORDER_HOST,
    RN_ORDER_JOIN,
    RN_ORDER_CLOSE,
    RN_ORDER_REMOVE,
    RN_ORDER_SEND,
} RnOrderKind;

typedef struct {
    RnOrderKind kind;
    RnPlayerSet players;
    GBytes *packet;
    bool is_reliable;
    RnParting parting; /* For closing, 0 means that the game has asked to. */
    unsigned port;
    char *address, *code;
} RnOrder;

void rn_order_free(RnOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnOrder, rn_order_free)

/* Orders are kept only once this has been called. It gives the oldest, or NULL. */
RnOrder *rn_world_take_order(RnWorld *world);
/* Queues a notice for the next tick. `bytes` is borrowed, and may be NULL. */
void rn_world_notify(RnWorld *world, RnNotice notice, unsigned number, GBytes *bytes);
RnStatus rn_world_status(const RnWorld *world);

/* For the service */

void rn_room_init(RnWorld *world, RnRoom *room, RnHitAnswer answer_hit);
void rn_room_clear(RnRoom *room);
/* These take what they are given. */
void rn_room_order(RnWorld *world, RnOrder order);
void rn_room_send(RnWorld *world, RnPlayerSet players, GByteArray *packet, bool is_reliable);
/* Raises the events for those who come or go, and releases the objects of the latter. */
void rn_room_set_members(RnWorld *world, RnPlayerSet members);
void rn_room_leave(RnWorld *world);
void rn_room_end_tick(RnWorld *world);

/* For the world, which need not have a room. */

void rn_room_hear(RnWorld *world, RnInputEvent event);
/* These come before and after the input of a tick. */
void rn_room_forget_edges(RnWorld *world, unsigned clocks);
void rn_room_begin_tick(RnWorld *world);
/* On a guest, in place of making the scene's objects. */
void rn_room_enter_scene(RnWorld *world);
/* A live edit makes it another build, so guests are sent away, or it leaves its host. */
void rn_room_prepare_edit(RnWorld *world);
/* publisher.c. These do nothing unless it is a host with guests. The first comes before the call. */
void rn_room_tell_call(RnWorld *world, const RnComponentType *type, const RnMember *member, void *holder,
                       const RnValue *arguments);
void rn_room_tell_event(RnWorld *world, const RnTopic *topic, RnObject *source, const RnValue *payload, unsigned count);
