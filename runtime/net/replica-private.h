/* What the replica's two files share. replica.c keeps time, and replica-objects.c carries records out. */
#pragma once

#include "runtime/net/motion.h"
#include "runtime/net/replica.h"
#include "runtime/world/state.h"

/* An object of the host's. It may be known to move before it has been made. */
typedef struct {
    guint64 id;
    RnHandle handle;
    RnTrack track;
    RnLink moving;
} RnTwin;

struct RnReplica {
    RnWorld *world;
    GQueue updates; /* Of GBytes. */
    size_t update_bytes;
    GBytes *entering; /* The update that fills `next_scene`. */
    const RnSceneTemplate *next_scene;
    GHashTable *twins, *twins_by_handle;
    RnLink moving;
    guint64 last_id; /* Of those that have been made. */
    gint64 latest_tick;
    double playhead, drift;
    GArray *unborn; /* See replica-objects.c. */
};

/* NULL if there is none; and even if it `makes` one, once there are too many. */
RnTwin *rn_replica_twin(RnReplica *self, guint64 id, bool makes);
/* Frees the twin, and leaves its object be. */
void rn_replica_forget(RnReplica *self, RnTwin *twin);
/* Has its track played until that runs out. */
void rn_replica_note_motion(RnReplica *self, RnTwin *twin);

/* Reads to the end, or fails the reader. */
void rn_replica_apply(RnReplica *self, RnReader *reader, gint64 tick);
