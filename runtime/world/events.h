/* The event queue. Events never interrupt a run or a hook: they wait here, and are delivered first in, first out. */
#pragma once

#include "runtime/world/program.h"

typedef enum {
    RN_DELIVER_TO_OBJECT,  /* `target` is the object. */
    RN_DELIVER_TO_ALL,     /* A broadcast, or an event of a service. */
    RN_DELIVER_TO_RUNNING, /* The same, leaving out what is paused, apart from globals. */
    RN_DELIVER_LOCALLY,    /* A local graph's message in a room: to the local graphs of `target`, or of all. */
    RN_DELIVER_REQUEST,    /* A network action of `target`. args[0] is the player who asked. */
    /* The world's own, which no limit refuses. */
    RN_DELIVER_TO_WAITS, /* Only to the runs that wait for it. */
    RN_DELIVER_START,    /* Starts what has not started on the object `target`. */
    RN_DELIVER_STARTED,
    RN_DELIVER_DESTROY,
    RN_DELIVER_RESUME, /* args[0] is a ready run's ticket, and `target` is non-NULL if its result is true. */
    RN_DELIVER_NEXT,   /* The turn of a queued firing. `target` is the script, and args[0] the handler's index. */
    RN_DELIVER_ASK,    /* To the brain `target`; see rn_brain_ask(). */
    RN_DELIVER_FIRE,   /* Fires one handler with an empty payload. The arguments are as for RN_DELIVER_NEXT. */
} RnDeliveryKind;

typedef struct {
    RnTopic *topic;
    void *target;
    uint32_t kind;
    uint32_t size; /* In bytes, with its arguments. */
    RnSlot args[]; /* The source, and then the payload, whose references it owns. */
} RnEntry;

typedef struct {
    char *bytes;
    size_t head, tail, capacity; /* `tail` is 0 only when delivery has nothing left to do. */
    unsigned count;              /* Of the events and queued firings whose delivery has not begun. */
    bool delivering;             /* The entry at `head` is open. */
    RnAudience recipients;
    unsigned cursor;    /* In `recipients`. */
    GPtrArray *newborn; /* Objects that get object.started when the queue is next empty. */
} RnQueue;

void rn_queue_init(RnQueue *queue);
void rn_queue_clear(RnWorld *world);

static inline uint32_t rn_entry_size(const RnTopic *topic) {
    return sizeof(RnEntry) + (1 + topic->width) * sizeof(RnSlot);
}

/* Whether an event can be appended as it is, within both the queue's memory and the limit. */
static inline bool rn_queue_has_room(const RnQueue *queue, const RnTopic *topic) {
    return queue->tail + rn_entry_size(topic) <= queue->capacity && queue->count < RN_MAX_QUEUED_EVENTS;
}

/* Adds an entry that there is memory for. The caller fills its `args`. It may move when the next is added. */
static inline RnEntry *rn_queue_append(RnQueue *queue, RnDeliveryKind kind, RnTopic *topic, void *target) {
    RnEntry *entry = (RnEntry *)(queue->bytes + queue->tail);
    uint32_t size = rn_entry_size(topic);
    queue->tail += size;
    queue->count++;
    *entry = (RnEntry){topic, target, kind, size};
    return entry;
}

/* Queues an event with the first `count` values of its payload, which are borrowed. Gives NULL if the queue is full. */
RnEntry *rn_world_raise(RnWorld *world, RnDeliveryKind kind, RnTopic *topic, RnObject *source, const RnValue *payload,
                        uint32_t count);
/* Queues an event of a descriptor, if any code listens to it. */
void rn_world_emit(RnWorld *world, RnDeliveryKind kind, const RnComponentType *type, unsigned event,
                   const RnText *label, RnObject *source, const RnValue *payload);
/* Queues one of the world's own entries that has no payload. */
void rn_world_post(RnWorld *world, RnDeliveryKind kind, void *target, RnSlot argument);
/* Returns false, after reporting it, if no more events may wait. */
bool rn_world_has_room_for_event(RnWorld *world);

/* Delivers events until none is left. Returns false if the world halts, and may then be called again. */
bool rn_world_deliver(RnWorld *world);

/* Retain or release the references among a payload's slots. */
void rn_payload_retain(const RnTopic *topic, const RnSlot *payload);
void rn_payload_release(RnHeap *heap, const RnTopic *topic, const RnSlot *payload);
