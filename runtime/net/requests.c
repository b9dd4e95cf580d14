#include "runtime/net/requests.h"

#include "runtime/net/owners.h"
#include "runtime/net/room.h"
#include "runtime/schema/json.h"
#include "runtime/world/state.h"

#include <math.h>

enum {
    /* Each request takes up a tick of its player's time, which may run this far ahead. */
    BURST = 60,
    REQUEST_COST = 50,
    LONGEST_NAME = 1024,
};

/* Asking */

static GByteArray *begin_request(RnPacketKind kind, const RnObject *target) {
    GByteArray *packet = g_byte_array_new();
    rn_put_count(packet, kind);
    rn_put_count(packet, rn_object_net_id(target));
    return packet;
}

/* A guest keeps to the rate by itself, since the host removes one that floods it. */
static bool take_turn(RnWorld *world, unsigned player) {
    gint64 now = world->time.now[RN_CLOCK_REAL], *busy_until = &world->room->memberships[player].busy_until;
    if (*busy_until >= now + BURST)
        return false;
    *busy_until = MAX(*busy_until, now) + 1;
    return true;
}

static void submit(RnWorld *world, GByteArray *packet) {
    const RnRoom *room = world->room;
    world->heap.budget -= REQUEST_COST + packet->len;
    if (!world->is_guest) {
        g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(packet);
        rn_request_receive(world, room->player, bytes);
    } else if (room->status == RN_STATUS_JOINED && take_turn(world, room->player)) {
        rn_room_send(world, rn_player_bit(RN_HOST_PLAYER), packet, true);
    } else {
        g_byte_array_unref(packet);
    }
}

static bool is_within(JsonNode *limits, unsigned index, double number) {
    JsonArray *all = rn_json_as_array(limits);
    JsonArray *limit =
        all && index < json_array_get_length(all) ? rn_json_as_array(json_array_get_element(all, index)) : NULL;
    if (!limit || json_array_get_length(limit) != 3)
        return true;
    JsonNode *least = json_array_get_element(limit, 0), *most = json_array_get_element(limit, 1),
             *is_whole = json_array_get_element(limit, 2);
    return rn_json_is_number(least) && rn_json_is_number(most) && rn_json_is_bool(is_whole) &&
           number >= json_node_get_double(least) && number <= json_node_get_double(most) &&
           (!json_node_get_boolean(is_whole) || number == floor(number));
}

static bool is_allowed(RnWorld *world, const RnTopic *topic, unsigned index, RnValue value) {
    const RnType *type = topic->payload[index];
    if (type->kind == RN_TYPE_TEXT)
        return rn_text_byte_count(value.text) <= RN_MAX_REQUEST_TEXT;
    return rn_value_is_finite(&world->heap, type, value) &&
           (type->kind != RN_TYPE_NUMBER || is_within(topic->limits, index, value.number));
}

void rn_request_action(RnObject *target, const RnTopic *topic, const RnValue *arguments, unsigned count) {
    RnWorld *world = target->world;
    const char *name = topic->name + strlen(RN_REQUEST_PREFIX);
    for (unsigned i = 0; i < count; i++) {
        if (!is_allowed(world, topic, i, arguments[i])) {
            rn_world_report(world, RN_PROBLEM_SET_UP,
                            _("The host would refuse value %u of “%s”. Keep a number within its range, and a text "
                              "within %d bytes."),
                            i + 1, name, RN_MAX_REQUEST_TEXT);
            return;
        }
    }
    GByteArray *packet = begin_request(RN_PACKET_ACTION, target);
    rn_put_string(packet, name);
    rn_put_count(packet, count);
    for (unsigned i = 0; i < count; i++) {
        rn_put_count(packet, topic->payload[i]->kind);
        rn_put_value(packet, world, topic->payload[i], arguments[i]);
    }
    submit(world, packet);
}

void rn_request_hit(RnObject *target, double amount) {
    GByteArray *packet = begin_request(RN_PACKET_HIT, target);
    rn_put_number(packet, amount);
    submit(target->world, packet);
}

/* Answering */

static bool has_action(const RnObject *target, const RnTopic *topic) {
    for (const RnScript *script = target->scripts; script; script = script->next)
        if (script->base.active && script->handlers_by_topic[topic->index])
            return true;
    return false;
}

/* `values` start empty, and are the caller's to release. */
static RnRefusal read_arguments(RnReader *reader, const RnTopic *topic, RnValue *values) {
    if (rn_get_count(reader, G_MAXUINT64) != topic->payload_count)
        return RN_REFUSAL_SIGNATURE;
    for (unsigned i = 0; i < topic->payload_count; i++) {
        if (rn_get_count(reader, G_MAXUINT64) != topic->payload[i]->kind || topic->payload[i]->kind > RN_TYPE_TEXT)
            return RN_REFUSAL_SIGNATURE;
        values[i] = rn_get_value(reader, topic->payload[i]);
        if (reader->has_failed || !is_allowed(reader->world, topic, i, values[i]))
            return RN_REFUSAL_VALUES;
    }
    return reader->has_failed || rn_reader_has_more(reader) ? RN_REFUSAL_MALFORMED : RN_REFUSAL_NONE;
}

static RnRefusal run_action(RnReader *reader, unsigned player, RnObject *target) {
    RnWorld *world = reader->world;
    g_autofree char *name = rn_get_string(reader, LONGEST_NAME), *key = g_strconcat(RN_REQUEST_PREFIX, name, NULL);
    RnTopic *topic = g_hash_table_lookup(world->program.topics_by_name, key);
    if (reader->has_failed)
        return RN_REFUSAL_MALFORMED;
    if (!rn_object_takes_requests_of(target, player))
        return RN_REFUSAL_OWNER;
    if (!topic)
        return RN_REFUSAL_SIGNATURE;
    if (!has_action(target, topic))
        return RN_REFUSAL_TARGET;
    RnValue values[RN_MAX_PARAMETERS] = {0};
    RnRefusal refusal = read_arguments(reader, topic, values);
    RnEntry *entry = refusal == RN_REFUSAL_NONE
                         ? rn_world_raise(world, RN_DELIVER_REQUEST, topic, target, values, topic->payload_count)
                         : NULL;
    if (entry)
        entry->args[0].number = player;
    for (unsigned i = 0; i < topic->payload_count; i++)
        rn_value_release(&world->heap, topic->payload[i], values[i]);
    return refusal;
}

static RnRefusal answer(RnReader *reader, RnPacketKind kind, unsigned player) {
    if (!take_turn(reader->world, player))
        return RN_REFUSAL_RATE;
    RnObject *target = rn_world_net_object(reader->world, rn_get_count(reader, G_MAXUINT64));
    if (reader->has_failed || (kind != RN_PACKET_ACTION && kind != RN_PACKET_HIT))
        return RN_REFUSAL_MALFORMED;
    if (!target)
        return RN_REFUSAL_TARGET;
    if (kind == RN_PACKET_ACTION)
        return run_action(reader, player, target);
    double amount = rn_get_number(reader);
    return reader->has_failed || rn_reader_has_more(reader) ? RN_REFUSAL_MALFORMED
                                                            : reader->world->room->answer_hit(target, player, amount);
}

void rn_request_receive(RnWorld *world, unsigned player, GBytes *packet) {
    RnMembership *member = &world->room->memberships[player];
    RnReader reader = rn_reader_of(world, packet);
    RnPacketKind kind = (RnPacketKind)rn_get_count(&reader, RN_PACKET_HIT);
    if (kind == RN_PACKET_CONTROLS)
        rn_controls_take(&member->controls, &reader);
    RnRefusal refusal =
        kind == RN_PACKET_CONTROLS && !reader.has_failed ? RN_REFUSAL_NONE : answer(&reader, kind, player);
    /* A flood of requests must not become a flood of events. */
    gint64 now = world->time.now[RN_CLOCK_REAL];
    if (refusal == RN_REFUSAL_NONE || (refusal == RN_REFUSAL_RATE && now < member->next_complaint))
        return;
    if (refusal == RN_REFUSAL_RATE)
        member->next_complaint = now + RN_TICKS_PER_SECOND;
    rn_service_emit(world, &rn_network_service, RN_NETWORK_REFUSED, RN_VALUES(RN_NUMBER(player), RN_NUMBER(refusal)));
}
