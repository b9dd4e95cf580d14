/* Topics, and the audiences that hear them. */
#include "runtime/world/state.h"

static void add_to_payload(RnTopic *topic, const RnType *type) {
    if (rn_type_is_ref(type))
        topic->ref_slots |= UINT64_C(1) << topic->width;
    topic->payload[topic->payload_count++] = type;
    topic->width += rn_type_width(type);
}

/* Ties a topic to the event of a descriptor that it names, if there is one. */
static bool describe_event(RnWorld *world, RnTopic *topic) {
    const char *dot = strrchr(topic->name, '.');
    RnComponentType *type = dot ? rn_components_parse(world, topic->name, dot - topic->name, &topic->label) : NULL;
    topic->event = type ? rn_descriptor_find_event(type->descriptor, dot + 1) : NULL;
    if (!topic->event)
        return false;
    for (const RnParameter *entry = topic->event->payload; entry && entry->id; entry++)
        add_to_payload(topic, entry->type);
    topic->has_source = type->descriptor->kind != RN_DESCRIPTOR_SERVICE;
    topic->is_broadcast = !topic->has_source;
    RnTopic **first = &type->topics[topic->event - type->descriptor->events];
    topic->next_label = *first;
    *first = topic;
    return true;
}

RnTopic *rn_topic_get(RnWorld *world, const char *name) {
    RnProgram *program = &world->program;
    RnTopic *topic = g_hash_table_lookup(program->topics_by_name, name);
    if (topic)
        return topic;
    topic = g_new(RnTopic, 1);
    *topic = (RnTopic){.name = g_strdup(name), .index = program->topics->len, .has_source = true};
    if (!g_str_has_prefix(name, "message:") && !g_str_has_prefix(name, RN_REQUEST_PREFIX) &&
        !describe_event(world, topic)) {
        rn_topic_free(world, topic);
        return NULL;
    }
    g_ptr_array_add(program->topics, topic);
    g_hash_table_insert(program->topics_by_name, topic->name, topic);
    return topic;
}

void rn_topic_free(RnWorld *world, RnTopic *topic) {
    rn_release(&world->heap, topic->label);
    g_free(topic->audience.items);
    g_free(topic->onlookers.items);
    g_free(topic->name);
    g_free(topic);
}

bool rn_topic_agree(RnTopic *topic, RnTypeList types, uint32_t first) {
    for (uint32_t i = first; i < types.count; i++) {
        if (i - first == topic->payload_count && !topic->event)
            add_to_payload(topic, types.types[i]);
        if (i - first == topic->payload_count || !rn_type_equal(topic->payload[i - first], types.types[i]))
            return false;
    }
    return true;
}

void rn_payload_retain(const RnTopic *topic, const RnSlot *payload) {
    for (guint64 slots = topic->ref_slots; slots; slots &= slots - 1)
        rn_retain(payload[__builtin_ctzll(slots)].ref);
}

void rn_payload_release(RnHeap *heap, const RnTopic *topic, const RnSlot *payload) {
    for (guint64 slots = topic->ref_slots; slots; slots &= slots - 1)
        rn_release(heap, payload[__builtin_ctzll(slots)].ref);
}

int rn_listener_compare(const void *a, const void *b) {
    const RnListener *first = a, *second = b;
    if (first->script == second->script)
        return (first->handler > second->handler) - (first->handler < second->handler);
    if (first->script->base.object == second->script->base.object)
        return first->script->serial < second->script->serial ? -1 : 1;
    return first->script->base.object->serial < second->script->base.object->serial ? -1 : 1;
}

void rn_audience_reserve(RnAudience *audience, unsigned count) {
    if (count <= audience->capacity)
        return;
    audience->capacity = MAX(count, 2 * audience->capacity);
    audience->items = g_renew(RnListener, audience->items, audience->capacity);
}

void rn_audience_add(RnAudience *audience, RnListener listener) {
    rn_audience_reserve(audience, audience->count + 1);
    if (audience->count > 0 && rn_listener_compare(&audience->items[audience->count - 1], &listener) > 0)
        audience->unsorted = true;
    audience->items[audience->count++] = listener;
}

void rn_audience_sort(RnAudience *audience) {
    if (audience->unsorted)
        qsort(audience->items, audience->count, sizeof(RnListener), rn_listener_compare);
    audience->unsorted = false;
}

void rn_audience_sweep(RnAudience *audience) {
    if (!audience->needs_sweep)
        return;
    unsigned kept = 0;
    for (unsigned i = 0; i < audience->count; i++)
        if (!audience->items[i].script->base.removed)
            audience->items[kept++] = audience->items[i];
    audience->count = kept;
    audience->needs_sweep = false;
}
