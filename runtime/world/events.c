#include "runtime/net/room.h"
#include "runtime/world/state.h"

void rn_queue_init(RnQueue *queue) {
    *queue = (RnQueue){.newborn = g_ptr_array_new()};
}

static RnEntry *first_entry(const RnQueue *queue) {
    return (RnEntry *)(queue->bytes + queue->head);
}

static inline void drop_first(RnWorld *world) {
    RnQueue *queue = &world->queue;
    const RnEntry *entry = first_entry(queue);
    if (G_UNLIKELY(entry->topic->ref_slots))
        rn_payload_release(&world->heap, entry->topic, entry->args + 1);
    queue->head += entry->size;
}

void rn_queue_clear(RnWorld *world) {
    RnQueue *queue = &world->queue;
    while (queue->head != queue->tail)
        drop_first(world);
    g_free(queue->bytes);
    g_free(queue->recipients.items);
    g_ptr_array_unref(queue->newborn);
}

static RnEntry *push(RnQueue *queue, RnDeliveryKind kind, RnTopic *topic, void *target) {
    size_t size = rn_entry_size(topic);
    /* Sliding the entries down only when that frees half of the room keeps the cost of each constant. */
    if (queue->tail + size > queue->capacity && queue->head > queue->capacity / 2) {
        memmove(queue->bytes, queue->bytes + queue->head, queue->tail - queue->head);
        queue->tail -= queue->head;
        queue->head = 0;
    }
    if (queue->tail + size > queue->capacity) {
        queue->capacity = MAX(4096, 2 * queue->capacity);
        queue->bytes = g_realloc(queue->bytes, queue->capacity);
    }
    return rn_queue_append(queue, kind, topic, target);
}

bool rn_world_has_room_for_event(RnWorld *world) {
    if (G_LIKELY(world->queue.count < RN_MAX_QUEUED_EVENTS))
        return true;
    rn_world_fail(world, _("The limit of %d queued events has been reached. Send fewer at once."),
                  RN_MAX_QUEUED_EVENTS);
    return false;
}

RnEntry *rn_world_raise(RnWorld *world, RnDeliveryKind kind, RnTopic *topic, RnObject *source, const RnValue *payload,
                        uint32_t count) {
    if (!rn_world_has_room_for_event(world))
        return NULL;
    RnEntry *entry = push(&world->queue, kind, topic, source);
    RnSlot *slot = entry->args;
    (slot++)->object = rn_object_handle(source);
    for (uint32_t i = 0; i < topic->payload_count; i++)
        for (uint32_t k = 0; k < rn_type_width(topic->payload[i]); k++)
            *slot++ = i < count ? payload[i].slots[k] : (RnSlot){0};
    rn_payload_retain(topic, entry->args + 1);
    return entry;
}

void rn_world_emit(RnWorld *world, RnDeliveryKind kind, const RnComponentType *type, unsigned event,
                   const RnText *label, RnObject *source, const RnValue *payload) {
    RnTopic *topic = type->topics[event];
    while (topic && !rn_text_equal(topic->label, label))
        topic = topic->next_label;
    if (!topic)
        return;
    const RnParameter *entries = topic->event->payload;
    RnValue values[RN_MAX_PARAMETERS];
    for (uint32_t i = 0; i < topic->payload_count; i++)
        values[i] = rn_parameter_publish(&world->heap, &entries[i], payload[i]);
    rn_world_raise(world, kind, topic, source, values, topic->payload_count);
    /* Guests raise the events of all that they run themselves. */
    if (G_UNLIKELY(topic->is_told) && source && !source->is_local && type != world->object_type &&
        type->descriptor->reach == RN_REACH_USUAL)
        rn_room_tell_event(world, topic, source, values, topic->payload_count);
    for (uint32_t i = 0; i < topic->payload_count; i++)
        if (entries[i].choices)
            rn_release(&world->heap, values[i].text);
}

void rn_world_post(RnWorld *world, RnDeliveryKind kind, void *target, RnSlot argument) {
    const RnProgram *program = &world->program;
    RnTopic *topic = kind == RN_DELIVER_DESTROY   ? program->destroy
                     : kind == RN_DELIVER_STARTED ? program->started
                                                  : program->start;
    push(&world->queue, kind, topic, target)->args[0] = argument;
}

/* The recipients of an event are listed before any of them runs, so handlers are free to change who listens. */

static inline void gather_script(RnAudience *recipients, const RnTopic *topic, RnScript *script) {
    for (RnHandler *handler = script->handlers_by_topic[topic->index]; handler; handler = handler->next) {
        if (G_UNLIKELY(recipients->count == recipients->capacity))
            rn_audience_reserve(recipients, recipients->count + 1);
        recipients->items[recipients->count++] = (RnListener){script, handler};
    }
}

/* Merges the handlers of any object in among the object's own. */
static void gather_onlookers(RnWorld *world, RnTopic *topic) {
    RnAudience *recipients = &world->queue.recipients, *onlookers = &topic->onlookers;
    unsigned own = recipients->count, others = onlookers->count;
    rn_audience_sort(onlookers);
    rn_audience_reserve(recipients, own + others);
    recipients->count = own + others;
    rn_heap_charge(&world->heap, others);
    RnListener *items = recipients->items;
    while (others > 0) {
        RnListener *last = &items[own + others - 1];
        if (own > 0 && rn_listener_compare(&items[own - 1], &onlookers->items[others - 1]) > 0)
            *last = items[--own];
        else
            *last = onlookers->items[--others];
    }
}

/* Adds those who attend to an event of an object from outside. */
static inline void gather_outsiders(RnWorld *world, RnTopic *topic, RnObject *object) {
    if (G_UNLIKELY(topic->onlookers.count))
        gather_onlookers(world, topic);
    if (G_UNLIKELY(topic->wait_count))
        rn_watches_wake(world, topic, object, false);
}

static inline void gather_object(RnWorld *world, RnTopic *topic, RnObject *object) {
    for (RnScript *script = object->scripts; script; script = script->next)
        gather_script(&world->queue.recipients, topic, script);
    gather_outsiders(world, topic, object);
}

static void gather_everyone(RnWorld *world, RnTopic *topic, bool only_running) {
    RnAudience *recipients = &world->queue.recipients;
    rn_audience_sort(&topic->audience);
    rn_audience_reserve(recipients, topic->audience.count);
    for (unsigned i = 0; i < topic->audience.count; i++) {
        const RnComponent *script = &topic->audience.items[i].script->base;
        if (!only_running || script->object->global || rn_component_is_running(script))
            recipients->items[recipients->count++] = topic->audience.items[i];
    }
    if (topic->wait_count)
        rn_watches_wake(world, topic, NULL, only_running);
}

static void gather_local(RnWorld *world, RnTopic *topic, RnObject *object) {
    RnAudience *recipients = &world->queue.recipients;
    world->waits.wakes_only_local = true;
    if (object)
        gather_object(world, topic, object);
    else
        gather_everyone(world, topic, false);
    world->waits.wakes_only_local = false;
    unsigned kept = 0;
    for (unsigned i = 0; i < recipients->count; i++)
        if (recipients->items[i].script->graph->is_local)
            recipients->items[kept++] = recipients->items[i];
    recipients->count = kept;
}

static void start_object(RnWorld *world, RnTopic *topic, RnObject *object) {
    bool has_new_script = false;
    for (RnComponent *component = object->components; component; component = component->next) {
        if (rn_component_start(component) && component->type->graph) {
            gather_script(&world->queue.recipients, topic, (RnScript *)component);
            has_new_script = true;
        }
    }
    if (has_new_script)
        g_ptr_array_add(world->queue.newborn, object);
    if (object->active && !object->started && object->life != RN_LIFE_GONE) {
        object->started = true;
        if (!object->global)
            gather_outsiders(world, topic, object);
    }
}

static void gather_unsettled(RnWorld *world, RnTopic *topic, RnObject *object) {
    for (RnScript *script = object->scripts; script; script = script->next) {
        if (script->hears && !script->settled) {
            script->settled = true;
            gather_script(&world->queue.recipients, topic, script);
        }
    }
}

/* Hooks may raise events, which moves the queue, so this takes the entry's parts and not the entry. */
static void open_entry(RnWorld *world, RnDeliveryKind kind, RnTopic *topic, void *target, RnSlot argument) {
    switch (kind) {
    case RN_DELIVER_TO_OBJECT:
    case RN_DELIVER_DESTROY:
        gather_object(world, topic, target);
        break;
    case RN_DELIVER_TO_ALL:
    case RN_DELIVER_TO_RUNNING:
        gather_everyone(world, topic, kind == RN_DELIVER_TO_RUNNING);
        break;
    case RN_DELIVER_LOCALLY:
        gather_local(world, topic, target);
        break;
    case RN_DELIVER_REQUEST:
        world->room->sender = (unsigned)argument.number;
        gather_object(world, topic, target);
        break;
    case RN_DELIVER_TO_WAITS:
        rn_watches_wake(world, topic, NULL, true);
        break;
    case RN_DELIVER_START:
        start_object(world, topic, target);
        rn_world_check_memory(world);
        break;
    case RN_DELIVER_STARTED:
        gather_unsettled(world, topic, target);
        break;
    case RN_DELIVER_RESUME:
        /* Only waits that give nothing but a bool can come out true here. */
        rn_watches_resume_ready(world, (uint32_t)argument.bits, target ? RN_VALUES(RN_BOOL(true)) : NULL);
        break;
    case RN_DELIVER_ASK:
        rn_brain_deliver_ask(target, argument.bits);
        break;
    case RN_DELIVER_NEXT:
        rn_lane_advance(world, target, &world->program.handlers[argument.bits]);
        break;
    case RN_DELIVER_FIRE:
        if (!((RnScript *)target)->base.removed)
            rn_fire_with_care(world, target, &world->program.handlers[argument.bits],
                              (const RnSlot[1 + 2 * RN_MAX_PARAMETERS]){0});
        break;
    }
}

static void open_first(RnWorld *world) {
    RnQueue *queue = &world->queue;
    queue->count--;
    queue->delivering = true;
    queue->recipients.count = queue->cursor = 0;
    const RnEntry *entry = first_entry(queue);
    open_entry(world, entry->kind, entry->topic, entry->target, entry->args[0]);
}

/* Returns false if the world halts. */
static inline bool serve_first(RnWorld *world) {
    RnQueue *queue = &world->queue;
    while (queue->cursor < queue->recipients.count && !world->halted) {
        RnListener listener = queue->recipients.items[queue->cursor++];
        if (G_LIKELY(listener.script->hears))
            rn_fire(world, listener.script, listener.handler, first_entry(queue)->args);
    }
    while (G_UNLIKELY(!rn_link_is_alone(&world->waits.woken)) && !world->halted)
        rn_watches_resume_woken(world, first_entry(queue)->topic, first_entry(queue)->args);
    return !world->halted;
}

static inline void close_first(RnWorld *world) {
    if (G_UNLIKELY(first_entry(&world->queue)->kind == RN_DELIVER_DESTROY))
        rn_object_retire(first_entry(&world->queue)->target);
    drop_first(world);
    world->queue.delivering = false;
}

/* Returns whether it queued anything. */
static bool announce_newborn(RnWorld *world) {
    GPtrArray *newborn = world->queue.newborn;
    if (G_LIKELY(newborn->len == 0))
        return false;
    for (unsigned i = 0; i < newborn->len; i++) {
        RnObject *object = newborn->pdata[i];
        rn_world_post(world, RN_DELIVER_STARTED, object, (RnSlot){.object = object->handle});
    }
    g_ptr_array_set_size(newborn, 0);
    return true;
}

/* Most events are for one handler of one object, and hold no references. Such an entry can leave the queue before
 * its handler runs, so nothing has to be listed or remembered. Returns false if the first entry is not one of them. */
static inline bool deliver_simply(RnWorld *world) {
    RnQueue *queue = &world->queue;
    const RnEntry *entry = first_entry(queue);
    const RnTopic *topic = entry->topic;
    if (entry->kind != RN_DELIVER_TO_OBJECT || topic->ref_slots | topic->onlookers.count | topic->wait_count)
        return false;
    RnListener sole = {0};
    for (RnScript *script = ((RnObject *)entry->target)->scripts; script; script = script->next) {
        RnHandler *handler = script->handlers_by_topic[topic->index];
        if (handler && (sole.handler || handler->next))
            return false;
        if (handler)
            sole = (RnListener){script, handler};
    }
    queue->head += entry->size;
    queue->count--;
    if (sole.handler && sole.script->hears)
        rn_fire(world, sole.script, sole.handler, entry->args);
    return true;
}

/* Returns false if the world halts. */
static G_GNUC_NO_INLINE bool deliver_fully(RnWorld *world) {
    if (!world->queue.delivering)
        open_first(world);
    if (!serve_first(world))
        return false;
    close_first(world);
    return true;
}

bool rn_world_deliver(RnWorld *world) {
    RnQueue *queue = &world->queue;
    if (queue->delivering && !deliver_fully(world))
        return false;
    do {
        while (queue->head != queue->tail)
            if (deliver_simply(world) ? world->halted : !deliver_fully(world))
                return false;
        queue->head = queue->tail = 0;
    } while (announce_newborn(world));
    return true;
}
