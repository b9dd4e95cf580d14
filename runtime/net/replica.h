/* A guest's side of replication. It plays the host's updates a little late, so that it can glide between poses. */
#pragma once

#include "runtime/net/room.h"

RnReplica *rn_replica_new(RnWorld *world);
void rn_replica_free(RnReplica *self);

/* Each returns false if the host has sent what no host would. */
bool rn_replica_receive(RnReplica *self, GBytes *packet);
/* At the start of a real tick. With `is_last`, it plays all that it has. */
bool rn_replica_tick(RnReplica *self, bool is_last);
/* Fills the scene that has just been entered. */
bool rn_replica_populate(RnReplica *self);
/* The scene that the host has gone to, if the world has yet to; else NULL. */
const RnSceneTemplate *rn_replica_next_scene(const RnReplica *self);

/* These two take a NULL replica too. */
guint64 rn_replica_id_of(const RnReplica *self, const RnObject *object);
RnObject *rn_replica_find(const RnReplica *self, guint64 id);
