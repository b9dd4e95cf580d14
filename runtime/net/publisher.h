/* The host's side of replication. All guests get the same updates, so each is worked out once. */
#pragma once

#include "runtime/net/room.h"
#include "runtime/net/shadows.h"

struct RnPublisher {
    RnShadows *shadows;  /* NULL until the scene has been looked at. */
    GByteArray *records; /* Since the last update. */
    RnPlayerSet audience, told_members;
    bool is_new_scene; /* The records are its first. */
    guint64 next_tick;
};

RnPublisher *rn_publisher_new(void);
void rn_publisher_free(RnPublisher *self);
/* At the end of a tick: sends an update if one is due, and the whole scene to those who have just joined. */
void rn_publisher_tick(RnWorld *world);
/* Sends what it has. The next update starts the scene afresh. */
void rn_publisher_restart(RnWorld *world);
