#include "runtime/net/replica-private.h"

#include <math.h>

/* How far the playhead stays behind the host's latest word. One motion packet can be lost without a stutter. */
#define DELAY_TICKS (2.0 * RN_PUBLISH_TICKS + 2)
/* A smaller error in that is made up by at most so much a tick. */
#define LARGEST_DRIFT 30.0
#define FASTEST_CORRECTION 0.1

enum {
    MOST_WAITING_UPDATES = 200,
    LONGEST_PATH = 2048,
};

/* GLib's hash of a 64-bit key sees only its low half, which suits both ids and handles. */
RnReplica *rn_replica_new(RnWorld *world) {
    RnReplica *self = g_new(RnReplica, 1);
    *self = (RnReplica){world, .twins = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free),
                        .twins_by_handle = g_hash_table_new(g_int64_hash, g_int64_equal), .latest_tick = -1};
    rn_link_init(&self->moving);
    return self;
}

void rn_replica_free(RnReplica *self) {
    g_queue_clear_full(&self->updates, (GDestroyNotify)g_bytes_unref);
    g_clear_pointer(&self->entering, g_bytes_unref);
    g_clear_pointer(&self->unborn, g_array_unref);
    g_hash_table_unref(self->twins_by_handle);
    g_hash_table_unref(self->twins);
    g_free(self);
}

/* Twins */

RnTwin *rn_replica_twin(RnReplica *self, guint64 id, bool makes) {
    RnTwin *twin = g_hash_table_lookup(self->twins, &id);
    if (twin || !makes || g_hash_table_size(self->twins) >= 2 * RN_MAX_OBJECTS)
        return twin;
    twin = g_memdup2(&(RnTwin){id}, sizeof *twin);
    rn_link_init(&twin->moving);
    g_hash_table_insert(self->twins, &twin->id, twin);
    return twin;
}

void rn_replica_forget(RnReplica *self, RnTwin *twin) {
    rn_link_remove(&twin->moving);
    g_hash_table_remove(self->twins_by_handle, &twin->handle);
    g_hash_table_remove(self->twins, &twin->id);
}

void rn_replica_note_motion(RnReplica *self, RnTwin *twin) {
    if (rn_link_is_alone(&twin->moving))
        rn_link_append(&self->moving, &twin->moving);
}

guint64 rn_replica_id_of(const RnReplica *self, const RnObject *object) {
    const RnTwin *twin = self ? g_hash_table_lookup(self->twins_by_handle, &object->handle) : NULL;
    return twin ? twin->id : 0;
}

RnObject *rn_replica_find(const RnReplica *self, guint64 id) {
    const RnTwin *twin = self ? g_hash_table_lookup(self->twins, &id) : NULL;
    return twin ? rn_world_find_object(self->world, twin->handle) : NULL;
}

/* Receiving */

static gint64 read_head(RnReader *reader, RnPacketKind *kind) {
    *kind = (RnPacketKind)rn_get_count(reader, RN_PACKET_MOTION);
    rn_reader_check(reader, *kind >= RN_PACKET_SCENE);
    return (gint64)rn_get_count(reader, G_MAXINT64 >> 16);
}

static void follow_clock(RnReplica *self, gint64 tick) {
    if (tick <= self->latest_tick)
        return;
    self->drift = (double)tick - DELAY_TICKS - self->playhead;
    if (self->latest_tick < 0 || fabs(self->drift) > LARGEST_DRIFT) {
        self->playhead += self->drift;
        self->drift = 0;
    }
    self->latest_tick = tick;
}

static void read_motion(RnReplica *self, RnReader *reader, gint64 tick) {
    for (guint64 id = 0; rn_reader_has_more(reader);) {
        RnSample sample = rn_get_motion(reader, &id);
        RnTwin *twin = rn_replica_twin(self, id, id > self->last_id);
        sample.tick = tick;
        if (twin && !reader->has_failed) {
            rn_track_add(&twin->track, sample);
            rn_replica_note_motion(self, twin);
        }
    }
}

bool rn_replica_receive(RnReplica *self, GBytes *packet) {
    RnReader reader = rn_reader_of(self->world, packet);
    RnPacketKind kind;
    gint64 tick = read_head(&reader, &kind);
    if (reader.has_failed)
        return false;
    follow_clock(self, tick);
    if (kind == RN_PACKET_MOTION) {
        read_motion(self, &reader, tick);
        return !reader.has_failed;
    }
    g_queue_push_tail(&self->updates, g_bytes_ref(packet));
    self->update_bytes += g_bytes_get_size(packet);
    return self->update_bytes <= 4 * (size_t)RN_MAX_HOST_PACKET;
}

/* Playing */

/* The work that one update may ask for is bounded like a tick's, but is not the graphs' doing. */
static bool apply(RnReplica *self, RnReader *reader, gint64 tick) {
    RnHeap *heap = &self->world->heap;
    gint64 budget = heap->budget;
    heap->budget = RN_DEFAULT_BUDGET;
    rn_replica_apply(self, reader, tick);
    heap->budget = budget;
    return !reader->has_failed;
}

static bool play_updates(RnReplica *self, bool is_last) {
    while (self->updates.length > 0 && !self->entering) {
        RnReader reader = rn_reader_of(self->world, g_queue_peek_head(&self->updates));
        RnPacketKind kind;
        gint64 tick = read_head(&reader, &kind);
        if ((double)tick > self->playhead && self->updates.length < MOST_WAITING_UPDATES && !is_last)
            break;
        g_autoptr(GBytes) packet = g_queue_pop_head(&self->updates);
        self->update_bytes -= g_bytes_get_size(packet);
        if (kind == RN_PACKET_UPDATE && !apply(self, &reader, tick))
            return false;
        if (kind == RN_PACKET_SCENE) {
            g_autofree char *path = rn_get_string(&reader, LONGEST_PATH);
            self->next_scene = rn_template_get(self->world, path, false, NULL);
            if (!self->next_scene)
                return false;
            self->entering = g_steal_pointer(&packet);
        }
    }
    return true;
}

static void play_motion(RnReplica *self) {
    for (RnLink *link = self->moving.next, *next; link != &self->moving; link = next) {
        RnTwin *twin = RN_CONTAINER(link, RnTwin, moving);
        RnObject *object = rn_world_find_object(self->world, twin->handle);
        next = link->next;
        bool is_jump;
        RnPose pose = rn_track_play(&twin->track, self->playhead, &is_jump);
        if (object) {
            object->own.pose = pose;
            object->has_previous_pose &= !is_jump;
            rn_object_moved(object);
        }
        if (twin->track.ahead_count == 0 && twin->handle.bits == 0)
            rn_replica_forget(self, twin);
        else if (twin->track.ahead_count == 0)
            rn_link_remove(link);
    }
}

bool rn_replica_tick(RnReplica *self, bool is_last) {
    double correction = CLAMP(self->drift / LARGEST_DRIFT, -FASTEST_CORRECTION, FASTEST_CORRECTION);
    self->drift -= correction;
    self->playhead = is_last ? (double)self->latest_tick : self->playhead + 1 + correction;
    bool is_sound = play_updates(self, is_last);
    play_motion(self);
    return is_sound;
}

const RnSceneTemplate *rn_replica_next_scene(const RnReplica *self) {
    return self->next_scene;
}

bool rn_replica_populate(RnReplica *self) {
    g_autoptr(GBytes) packet = g_steal_pointer(&self->entering);
    g_autoptr(GList) twins = g_hash_table_get_values(self->twins_by_handle);
    for (GList *each = twins; each; each = each->next)
        rn_replica_forget(self, each->data);
    self->next_scene = NULL;
    self->last_id = self->world->objects.global_count;
    RnReader reader = rn_reader_of(self->world, packet);
    RnPacketKind kind;
    gint64 tick = read_head(&reader, &kind);
    g_free(rn_get_string(&reader, LONGEST_PATH));
    return apply(self, &reader, tick);
}
