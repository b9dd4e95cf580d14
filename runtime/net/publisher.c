#include "runtime/net/publisher.h"

#include "runtime/net/parts.h"
#include "runtime/net/plans.h"
#include "runtime/world/state.h"

enum {
    TELLING_COST = 100,
    /* Beyond this many bytes in one update, sounds, effects and events are left out. */
    MOST_TOLD_BYTES = RN_MAX_HOST_PACKET / 2,
};

RnPublisher *rn_publisher_new(void) {
    return g_memdup2(&(RnPublisher){.records = g_byte_array_new()}, sizeof(RnPublisher));
}

void rn_publisher_free(RnPublisher *self) {
    g_clear_pointer(&self->shadows, rn_shadows_free);
    g_byte_array_unref(self->records);
    g_free(self);
}

static void send_records(RnWorld *world, RnPlayerSet players, GByteArray *records, bool is_scene) {
    if (records->len > RN_MAX_HOST_PACKET - RN_MAX_GUEST_PACKET) {
        rn_world_report(
            world, RN_PROBLEM_FAULT,
            _("What the guests need is past the limit of %d MiB at once, so they have been sent away. Share "
              "fewer or smaller values."),
            RN_MAX_HOST_PACKET >> 20);
        rn_room_order(world, (RnOrder){RN_ORDER_REMOVE, players, .parting = RN_PARTING_DAMAGED});
    } else if (is_scene || records->len > 0) {
        GByteArray *packet = g_byte_array_sized_new(records->len + 16);
        rn_put_count(packet, is_scene ? RN_PACKET_SCENE : RN_PACKET_UPDATE);
        rn_put_count(packet, rn_world_real_tick(world));
        if (is_scene)
            rn_put_string(packet, world->scene.path);
        rn_room_send(world, players, g_byte_array_append(packet, records->data, records->len), true);
    }
    g_byte_array_set_size(records, 0);
}

static void flush(RnWorld *world, RnPublisher *self) {
    send_records(world, self->audience, self->records, self->is_new_scene);
    self->is_new_scene = false;
}

static void put_members(GByteArray *out, RnPlayerSet members) {
    rn_put_count(out, RN_RECORD_MEMBERS);
    rn_put_count(out, members);
}

static RnShadows *shadows_of(RnWorld *world, RnPublisher *self) {
    if (!self->shadows) {
        self->shadows = rn_shadows_new(world, self->records);
        self->is_new_scene = true;
    }
    return self->shadows;
}

static void publish(RnWorld *world, RnPublisher *self, bool is_thorough) {
    g_autoptr(GPtrArray) motion = g_ptr_array_new();
    rn_shadows_update(shadows_of(world, self), is_thorough, motion);
    if (self->told_members != world->room->members)
        put_members(self->records, self->told_members = world->room->members);
    flush(world, self);
    for (unsigned i = 0; i < motion->len; i++)
        rn_room_send(world, self->audience, motion->pdata[i], false);
}

/* The others have just been told everything, so from here on the same updates suit all. */
static void welcome(RnWorld *world, RnPlayerSet newcomers) {
    g_autoptr(GByteArray) records = g_byte_array_new();
    RnShadows *shadows = rn_shadows_new(world, records);
    rn_shadows_catch_up(shadows, NULL);
    rn_shadows_free(shadows);
    put_members(records, world->room->members);
    send_records(world, newcomers, records, true);
}

void rn_publisher_tick(RnWorld *world) {
    RnPublisher *self = world->room->publisher;
    RnPlayerSet guests = world->room->members & ~rn_player_bit(RN_HOST_PLAYER), newcomers = guests & ~self->audience;
    if (rn_world_real_tick(world) < self->next_tick)
        return;
    self->next_tick = rn_world_real_tick(world) + RN_PUBLISH_TICKS;
    if (!self->audience) {
        g_clear_pointer(&self->shadows, rn_shadows_free);
        g_byte_array_set_size(self->records, 0);
        self->audience = guests;
        self->told_members = newcomers = 0;
    }
    /* Looking must not change how the game plays. */
    gint64 budget = world->heap.budget;
    world->heap.budget = RN_DEFAULT_BUDGET;
    if (self->audience)
        publish(world, self, newcomers != 0);
    if (newcomers)
        welcome(world, newcomers);
    self->audience = guests;
    world->heap.budget = budget;
}

void rn_publisher_restart(RnWorld *world) {
    RnPublisher *self = world->room->publisher;
    flush(world, self);
    g_clear_pointer(&self->shadows, rn_shadows_free);
}

/* Gives the records to add to, with what the guests must know first; or NULL if nobody is to be told. */
static GByteArray *begin_telling(RnWorld *world, RnObject *object, RnRecordKind kind) {
    RnPublisher *self = world->room ? world->room->publisher : NULL;
    if (!self || !self->audience || (object && !rn_object_net_id(object)) || self->records->len > MOST_TOLD_BYTES)
        return NULL;
    gint64 budget = world->heap.budget;
    rn_shadows_catch_up(shadows_of(world, self), object);
    world->heap.budget = budget - TELLING_COST;
    rn_put_count(self->records, kind);
    return self->records;
}

void rn_room_tell_call(RnWorld *world, const RnComponentType *type, const RnMember *member, void *holder,
                       const RnValue *arguments) {
    if (!rn_member_is_repeated(type, member) || rn_world_acts_locally(world))
        return;
    for (const RnParameter *parameter = member->parameters; parameter && parameter->id; parameter++)
        if (!rn_value_is_finite(&world->heap, rn_parameter_type(parameter), arguments[parameter - member->parameters]))
            return;
    const RnComponent *component = type->descriptor->kind == RN_DESCRIPTOR_COMPONENT ? holder : NULL;
    RnObject *object = component ? component->object : NULL;
    GByteArray *out = begin_telling(world, object, RN_RECORD_CALL);
    if (!out)
        return;
    rn_put_holder(out, rn_object_net_id(object), type, component ? component->label : NULL);
    rn_put_count(out, member - type->descriptor->members);
    for (const RnParameter *parameter = member->parameters; parameter && parameter->id; parameter++)
        rn_put_value(out, world, rn_parameter_type(parameter), *arguments++);
}

void rn_room_tell_event(RnWorld *world, const RnTopic *topic, RnObject *source, const RnValue *payload,
                        unsigned count) {
    GByteArray *out = begin_telling(world, source, RN_RECORD_EVENT);
    if (!out)
        return;
    rn_put_count(out, rn_object_net_id(source));
    rn_put_string(out, topic->name);
    rn_put_count(out, count);
    for (unsigned i = 0; i < count; i++)
        rn_put_value(out, world, topic->payload[i], payload[i]);
}
