#include "runtime/net/room.h"

#include "runtime/net/owners.h"
#include "runtime/net/publisher.h"
#include "runtime/net/replica.h"
#include "runtime/net/requests.h"
#include "runtime/world/state.h"

enum {
    /* A graph that hosts and leaves in a loop must not fill the memory. */
    MOST_ORDERS = 100000
};

void rn_room_init(RnWorld *world, RnRoom *room, RnHitAnswer answer_hit) {
    *room = (RnRoom){.player = RN_HOST_PLAYER, .members = rn_player_bit(RN_HOST_PLAYER), .answer_hit = answer_hit};
    world->room = room;
}

static void clear_order(RnOrder *order) {
    g_clear_pointer(&order->packet, g_bytes_unref);
    g_free(order->address);
    g_free(order->code);
}

void rn_order_free(RnOrder *order) {
    clear_order(order);
    g_free(order);
}

static void close_up(RnRoom *room) {
    g_clear_pointer(&room->publisher, rn_publisher_free);
    g_clear_pointer(&room->replica, rn_replica_free);
    g_clear_pointer(&room->code, g_free);
    room->port = 0;
}

void rn_room_clear(RnRoom *room) {
    close_up(room);
    g_queue_clear_full(&room->orders, (GDestroyNotify)rn_order_free);
}

/* Orders and notices */

void rn_room_order(RnWorld *world, RnOrder order) {
    RnRoom *room = world->room;
    if (room->is_driven && room->orders.length < MOST_ORDERS)
        g_queue_push_tail(&room->orders, g_memdup2(&order, sizeof order));
    else
        clear_order(&order);
}

void rn_room_send(RnWorld *world, RnPlayerSet players, GByteArray *packet, bool is_reliable) {
    rn_room_order(world, (RnOrder){RN_ORDER_SEND, players, g_byte_array_free_to_bytes(packet), is_reliable});
}

RnOrder *rn_world_take_order(RnWorld *world) {
    world->room->is_driven = true;
    return g_queue_pop_head(&world->room->orders);
}

void rn_world_notify(RnWorld *world, RnNotice notice, unsigned number, GBytes *bytes) {
    rn_world_feed(world, (RnInputEvent){RN_INPUT_NETWORK, .point = {notice, number}, bytes});
}

RnStatus rn_world_status(const RnWorld *world) {
    return world->room->status;
}

static void emit(RnWorld *world, unsigned event, const RnValue *payload) {
    rn_service_emit(world, &rn_network_service, event, payload);
}

/* Members */

void rn_room_set_members(RnWorld *world, RnPlayerSet members) {
    RnRoom *room = world->room;
    /* Those who were there before a guest did not join it. */
    RnPlayerSet changed = room->status == RN_STATUS_JOINING && world->is_guest ? 0 : room->members ^ members;
    room->members = members;
    if (room->publisher)
        room->publisher->audience &= members;
    for (unsigned player = 1; player <= RN_MAX_MEMBERS; player++) {
        if (!(changed & rn_player_bit(player)))
            continue;
        if (members & rn_player_bit(player)) {
            room->memberships[player] = (RnMembership){0};
            emit(world, RN_NETWORK_PLAYER_JOINED, RN_VALUES(RN_NUMBER(player)));
            continue;
        }
        RnList *released = rn_world_list_owned(world, player, !world->is_guest);
        emit(world, RN_NETWORK_PLAYER_LEFT, RN_VALUES(RN_NUMBER(player), {.list = released}));
        rn_release(&world->heap, released);
    }
    if (room->status == RN_STATUS_JOINING && world->is_guest) {
        room->status = RN_STATUS_JOINED;
        emit(world, RN_NETWORK_CONNECTED, NULL);
    }
}

/* Roles */

static void become_guest(RnWorld *world) {
    RnRoom *room = world->room;
    room->home = world->is_guest ? room->home : world->scene.path;
    room->status = RN_STATUS_JOINING;
    world->is_in_room = true;
    rn_world_set_guest(world, true);
}

void rn_world_await_host(RnWorld *world) {
    rn_scene_leave(world, false);
    rn_world_sweep(world);
    become_guest(world);
}

bool rn_world_is_joining(const RnWorld *world) {
    return world->room->status == RN_STATUS_JOINING;
}

bool rn_world_is_joined(const RnWorld *world) {
    return world->room->status == RN_STATUS_JOINED;
}

static void be_alone(RnWorld *world) {
    RnRoom *room = world->room;
    close_up(room);
    room->status = RN_STATUS_ALONE;
    room->player = RN_HOST_PLAYER;
    world->is_in_room = false;
    if (!world->is_guest) {
        rn_room_set_members(world, rn_player_bit(RN_HOST_PLAYER));
        return;
    }
    room->members = rn_player_bit(RN_HOST_PLAYER);
    rn_world_set_guest(world, false);
    world->time.paused = false;
    world->time.scale = RN_TICK_PARTS;
    world->scene.next = rn_template_get(world, room->home, false, NULL);
}

void rn_room_leave(RnWorld *world) {
    if (world->room->status == RN_STATUS_ALONE)
        return;
    rn_room_order(world, (RnOrder){RN_ORDER_CLOSE});
    be_alone(world);
}

/* A guest that has seen the host's scene stays in it, and stands still. */
static void part(RnWorld *world, RnParting parting) {
    RnRoom *room = world->room;
    RnStatus before = room->status;
    if (before == RN_STATUS_ALONE || before == RN_STATUS_FROZEN)
        return;
    if (before == RN_STATUS_JOINED) {
        if (parting != RN_PARTING_DAMAGED && room->replica)
            rn_replica_tick(room->replica, true);
        g_clear_pointer(&room->replica, rn_replica_free);
        room->status = RN_STATUS_FROZEN;
    } else {
        be_alone(world);
    }
    emit(world, before == RN_STATUS_JOINED ? RN_NETWORK_HOST_LEFT : RN_NETWORK_CONNECTION_FAILED,
         RN_VALUES(RN_NUMBER(parting)));
}

static void distrust_host(RnWorld *world) {
    rn_room_order(world, (RnOrder){RN_ORDER_CLOSE, .parting = RN_PARTING_DAMAGED});
    part(world, RN_PARTING_DAMAGED);
}

static void begin_hosting(RnWorld *world, unsigned port, GBytes *code) {
    RnRoom *room = world->room;
    size_t size = 0;
    const char *letters = code ? g_bytes_get_data(code, &size) : NULL;
    rn_room_set_members(world, rn_player_bit(RN_HOST_PLAYER));
    room->status = RN_STATUS_HOSTING;
    room->port = port;
    room->code = g_utf8_make_valid(letters ? letters : "", (gssize)size);
    room->publisher = rn_publisher_new();
    world->is_in_room = true;
    RnText *text = rn_text_from_string(&world->heap, room->code);
    emit(world, RN_NETWORK_HOSTED, RN_VALUES(RN_TEXT(text), RN_NUMBER(port)));
    rn_release(&world->heap, text);
}

static void hear_as_host(RnWorld *world, RnNotice notice, unsigned player, GBytes *bytes) {
    RnRoom *room = world->room;
    RnPlayerSet bit = player == RN_HOST_PLAYER ? 0 : rn_player_bit(player);
    if (notice == RN_NOTICE_JOINED)
        rn_room_set_members(world, room->members | bit);
    else if (notice == RN_NOTICE_LEFT)
        rn_room_set_members(world, room->members & ~bit);
    else if (notice == RN_NOTICE_PACKET && room->members & bit)
        rn_request_receive(world, player, bytes);
}

void rn_room_hear(RnWorld *world, RnInputEvent event) {
    RnRoom *room = world->room;
    if (!room || event.point.x < 0 || event.point.x > RN_NOTICE_CLOSED || event.point.y < 0 ||
        event.point.y > G_MAXUINT16)
        return;
    RnNotice notice = (RnNotice)event.point.x;
    unsigned number = (unsigned)event.point.y;
    bool is_free = !room->publisher && !room->replica && room->status != RN_STATUS_FROZEN;
    if (notice == RN_NOTICE_CLOSED) {
        part(world, MIN(number, RN_PARTING_COUNT - 1));
    } else if (notice == RN_NOTICE_HOSTING && is_free && !world->is_guest) {
        begin_hosting(world, number, event.bytes);
    } else if (notice == RN_NOTICE_CONNECTED && is_free && rn_player_bit(number) && number != RN_HOST_PLAYER) {
        become_guest(world);
        room->player = number;
        room->memberships[number] = (RnMembership){0};
        room->replica = rn_replica_new(world);
    } else if (room->publisher) {
        hear_as_host(world, notice, number, event.bytes);
    } else if (room->replica && notice == RN_NOTICE_PACKET && !rn_replica_receive(room->replica, event.bytes)) {
        distrust_host(world);
    }
}

/* Ticks */

void rn_room_forget_edges(RnWorld *world, unsigned clocks) {
    for (unsigned player = 2; world->room && !world->is_guest && world->room->members >> player; player++)
        rn_controls_forget_edges(&world->room->memberships[player].controls, clocks);
}

void rn_room_begin_tick(RnWorld *world) {
    RnRoom *room = world->room;
    if (!room || !room->replica)
        return;
    if (!rn_replica_tick(room->replica, false)) {
        distrust_host(world);
        return;
    }
    GByteArray *packet = rn_controls_report(&room->memberships[room->player].controls, world);
    if (packet)
        rn_room_send(world, rn_player_bit(RN_HOST_PLAYER), packet, false);
}

void rn_room_enter_scene(RnWorld *world) {
    if (!rn_replica_populate(world->room->replica))
        distrust_host(world);
}

void rn_room_end_tick(RnWorld *world) {
    const RnRoom *room = world->room;
    if (room->publisher && world->queue.tail == 0)
        rn_publisher_tick(world);
    /* Only the host's word changes a guest's scene. */
    if (world->is_guest)
        world->scene.next = room->replica ? rn_replica_next_scene(room->replica) : NULL;
}

void rn_room_prepare_edit(RnWorld *world) {
    RnRoom *room = world->room;
    if (room && room->publisher) {
        rn_publisher_restart(world);
        rn_room_order(world, (RnOrder){RN_ORDER_REMOVE, RN_EVERY_PLAYER, .parting = RN_PARTING_OTHER_BUILD});
        room->publisher->audience = 0;
    } else if (room && room->replica) {
        rn_room_order(world, (RnOrder){RN_ORDER_CLOSE, .parting = RN_PARTING_OTHER_BUILD});
        rn_world_notify(world, RN_NOTICE_CLOSED, RN_PARTING_OTHER_BUILD, NULL);
        g_clear_pointer(&room->replica, rn_replica_free);
    }
}
