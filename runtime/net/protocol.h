/* What machines say to each other. docs/network.md has the outline, and wire.h the spelling of numbers and values.
 *
 * Both ends have the same build, so types, fields and members go by their indexes. An object goes by its id, which is
 * one more than its serial on the host; 0 is none. A *holder* is an id, twice a type's index plus one if a label
 * follows, and that label. A service has the id 0. */
#pragma once

enum {
    RN_PROTOCOL_VERSION = 1,
    RN_DEFAULT_PORT = 27640,
    RN_HOST_PLAYER = 1,
    RN_PUBLISH_TICKS = 3,          /* From one update to the next. */
    RN_MAX_CODE_BYTES = 32,        /* Of a room's code. */
    RN_MAX_GUEST_PACKET = 4 << 10, /* Bytes. */
    RN_MAX_HOST_PACKET = 32 << 20,
    RN_MAX_UNRELIABLE_PACKET = 1200, /* It fits one datagram, so that losing another does not lose it. */
};

/* A packet's first byte. */
typedef enum {
    /* From a guest. */
    RN_PACKET_HELLO,    /* The version, the build's digest and the room's code. */
    RN_PACKET_CONTROLS, /* Unreliable: see controls.c. */
    RN_PACKET_ACTION,   /* The target, the action's name, a count, and a kind of type and a value for each. */
    RN_PACKET_HIT,      /* The target and the amount. */
    /* From the host. The last three start with its real tick. */
    RN_PACKET_WELCOME, /* The guest's number as a player. */
    RN_PACKET_SCENE,   /* A scene's path, and records that fill it from nothing. */
    RN_PACKET_UPDATE,  /* Records. */
    RN_PACKET_MOTION,  /* Unreliable: see motion.c. */
} RnPacketKind;

typedef enum {
    RN_RECORD_MEMBERS, /* A bit for each player. */
    RN_RECORD_CREATE,  /* The id, its parent's, whether it is local, and an RnOriginKind. */
    RN_RECORD_DESTROY, /* The id. */
    RN_RECORD_PARENT,  /* The id, and its parent's. */
    RN_RECORD_GROUPS,  /* The id, and a list of texts. */
    RN_RECORD_REST,    /* The id, and the exact pose at which it stands. */
    RN_RECORD_ADD,     /* A holder. */
    RN_RECORD_REMOVE,  /* A holder. */
    RN_RECORD_FIELDS,  /* A holder; then one more than a field's index, and its value, until a 0. */
    RN_RECORD_MIRROR,  /* A holder, its time, whether this is whole, and what its `mirror` hook passes. */
    RN_RECORD_CALL,    /* A holder, a member's index, and its arguments. */
    RN_RECORD_EVENT,   /* The source's id, the topic's name, and its payload. */
} RnRecordKind;

typedef enum {
    RN_ORIGIN_BLANK,
    RN_ORIGIN_SCENE,  /* Its index among the scene's objects follows. */
    RN_ORIGIN_PREFAB, /* The prefab's path follows, and its index there. */
} RnOriginKind;

/* Why a connection ends or never begins. ENet carries the number. X(name, id in Flow, sentence) */
#define RN_PARTINGS(X)                                                                                             \
    X(UNREACHABLE, "unreachable", N_("The host does not answer. Check the address, and that the game is hosted.")) \
    X(HOST_LEFT, "hostLeft", N_("The host has left."))                                                             \
    X(WRONG_CODE, "wrongCode", N_("That is not the room’s code. Ask the host for it."))                            \
    X(OTHER_BUILD, "otherBuild", N_("The host has another version of the game. Both need the same one."))          \
    X(FULL, "full", N_("The room is full or busy. Try again later."))                                              \
    X(REMOVED, "removed", N_("The host has removed this player."))                                                 \
    X(DAMAGED, "damaged", N_("What came over the network made no sense, or was too much."))                        \
    X(CANNOT_HOST, "cannotHost", N_("The port cannot be used. Another program may have it, so try another."))

typedef enum {
#define X(name, id, sentence) RN_PARTING_##name,
    RN_PARTINGS(X)
#undef X
    RN_PARTING_COUNT
} RnParting;

/* What the network tells a world, as input. Replays keep the numbers. */
typedef enum {
    RN_NOTICE_HOSTING,   /* In place of a player it has the port, and its bytes are the code. */
    RN_NOTICE_CONNECTED, /* To a host, as that player. */
    RN_NOTICE_JOINED,
    RN_NOTICE_LEFT,
    RN_NOTICE_PACKET,
    RN_NOTICE_CLOSED, /* In place of a player it has an RnParting. */
} RnNotice;
