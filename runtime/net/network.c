#include "runtime/net/network.h"

#include "runtime/net/relay.h"
#include "runtime/net/room.h"
#include "runtime/world/identity.h"
#include "runtime/world/state.h"

#include <gio/gio.h>

enum {
    RELIABLE,
    UNRELIABLE,
    CHANNELS,
    /* Those who have yet to give the code take places too. */
    PEER_PLACES = 64,
    PLACES_PER_ADDRESS = 32,
    CODE_LETTERS = 6,
    GREETING_MS = 10000,
    /* ENet doubles its wait at each resend, so a bad line can be silent for long. */
    LEAST_TIMEOUT_MS = 10000,
    MOST_TIMEOUT_MS = 20000,
    /* A guest's input and requests come to 120 packets a second at most, and bunch up after a delay. */
    MOST_PACKETS_A_SECOND = 1000,
    MOST_GUESSES_A_SECOND = 5,
    MOST_EVENTS_A_SERVING = 4096,
    /* What may pile up for a world that is not being stepped. */
    MOST_UNREAD_BYTES = 4 * RN_MAX_HOST_PACKET,
    BYTES_PER_NOTICE = 128,
};

/* Looking a name up can take seconds, so a thread does it, which may outlive the network. */
typedef struct {
    char *name;
    ENetAddress address;
    int outcome; /* Atomic: 0 until it is done, and then 1 or -1. */
} Lookup;

typedef struct {
    unsigned player; /* 0 until it has been admitted. */
    gint64 arrived;
    unsigned packets; /* In this second. */
} Visitor;

struct RnNetwork {
    RnWorld *world;
    RnNetworkOptions options;
    RnNetworkState state;
    ENetHost *host;
    Lookup *lookup;
    RnRelay *relay;
    char *code;
    bool is_hosting, is_welcome;
    ENetPeer *peers[RN_MAX_MEMBERS + 1];
    Visitor visitors[PEER_PLACES];
    gint64 second;
    unsigned guesses;
    guint64 fed_tick;
    size_t unread_bytes;
    char *digest;
    RnPackage *digested;
};

const char *rn_parting_describe(RnParting parting) {
    static const char *const sentences[] = {
#define X(name, id, sentence) sentence,
        RN_PARTINGS(X)
#undef X
    };
    return rn_translate(sentences[parting]);
}

/* Packets name types, fields and members by index, so the catalog has to agree as well as the game. */
char *rn_network_build_digest(const RnWorld *world) {
    g_autoptr(GVariant) identity = rn_identity_new(world->package);
    g_autoptr(GString) all = g_string_new_len(g_variant_get_data(identity), (gssize)g_variant_get_size(identity));
    for (const RnDescriptor *const *each = world->catalog->descriptors; *each; each++) {
        g_string_append(all, (*each)->id);
        for (const RnField *field = (*each)->fields; field && field->about.id; field++)
            g_string_append(all, field->about.id);
        for (const RnMember *member = (*each)->members; member && member->id; member++)
            g_string_append_printf(all, "%s%u", member->id, rn_parameters_count(member->parameters));
    }
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)all->str, all->len);
}

static const char *digest_of(RnNetwork *network) {
    if (network->digested != network->world->package) {
        g_clear_pointer(&network->digested, rn_package_unref);
        g_free(network->digest);
        network->digested = rn_package_ref(network->world->package);
        network->digest = rn_network_build_digest(network->world);
    }
    return network->digest;
}

/* People read codes out and type them, so case, blanks and dashes do not count. */
static char *tidy_code(const char *code) {
    GString *tidy = g_string_new(NULL);
    for (; code && *code && tidy->len + 4 <= RN_MAX_CODE_BYTES; code = g_utf8_next_char(code))
        if (!g_unichar_isspace(g_utf8_get_char(code)) && *code != '-')
            g_string_append_unichar(tidy, g_unichar_toupper(g_utf8_get_char(code)));
    return g_string_free(tidy, FALSE);
}

static char *make_code(void) {
    static const char letters[] = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
    g_autoptr(GRand) dice = g_rand_new();
    char *code = g_malloc0(CODE_LETTERS + 1);
    for (int i = 0; i < CODE_LETTERS; i++)
        code[i] = letters[g_rand_int_range(dice, 0, sizeof letters - 1)];
    return code;
}

static void notify(RnNetwork *network, RnNotice notice, unsigned number, const void *data, size_t size) {
    g_autoptr(GBytes) bytes = data ? g_bytes_new(data, size) : NULL;
    network->unread_bytes += size + BYTES_PER_NOTICE;
    rn_world_notify(network->world, notice, number, bytes);
}

/* Opening and closing */

static void clear_lookup(void *lookup) {
    g_free(((Lookup *)lookup)->name);
}

static void release_lookup(Lookup *lookup) {
    g_atomic_rc_box_release_full(lookup, clear_lookup);
}

static void count_traffic(RnNetwork *network) {
    network->state.sent_bytes += network->host->totalSentData;
    network->state.sent_datagrams += network->host->totalSentPackets;
    network->host->totalSentData = network->host->totalSentPackets = 0;
}

static void hang_up(RnNetwork *network) {
    if (network->host) {
        enet_host_flush(network->host);
        for (size_t i = 0; i < network->host->peerCount; i++)
            enet_peer_disconnect_now(&network->host->peers[i], RN_PARTING_HOST_LEFT);
        g_clear_pointer(&network->host, enet_host_destroy);
    }
    g_clear_pointer(&network->lookup, release_lookup);
    g_clear_pointer(&network->relay, rn_relay_free);
    g_clear_pointer(&network->code, g_free);
    memset(network->peers, 0, sizeof network->peers);
    network->is_hosting = network->is_welcome = false;
    network->state.port = 0;
}

static void fail(RnNetwork *network, RnParting parting) {
    hang_up(network);
    network->state.has_parted = true;
    network->state.parting = parting;
    notify(network, RN_NOTICE_CLOSED, parting, NULL, 0);
}

static enet_uint32 loopback(void) {
    return ENET_HOST_TO_NET_32(INADDR_LOOPBACK);
}

void rn_network_host(RnNetwork *network, unsigned port, const char *code) {
    hang_up(network);
    network->state.has_parted = false;
    ENetAddress address = {network->options.is_loopback ? loopback() : ENET_HOST_ANY, port};
    network->host = enet_host_create(&address, PEER_PLACES, CHANNELS, 0, 0);
    if (!network->host) {
        fail(network, RN_PARTING_CANNOT_HOST);
        return;
    }
    network->host->duplicatePeers = PLACES_PER_ADDRESS;
    network->host->maximumWaitingData = 64 * (size_t)RN_MAX_GUEST_PACKET;
    network->is_hosting = true;
    network->code = tidy_code(code);
    if (!*network->code) {
        g_free(network->code);
        network->code = make_code();
    }
    network->state.port = network->host->address.port;
    notify(network, RN_NOTICE_HOSTING, network->state.port, network->code, strlen(network->code));
}

static void *look_up(void *data) {
    Lookup *lookup = data;
    g_atomic_int_set(&lookup->outcome, enet_address_set_host(&lookup->address, lookup->name) == 0 ? 1 : -1);
    release_lookup(lookup);
    return NULL;
}

void rn_network_join(RnNetwork *network, const char *address, const char *code) {
    hang_up(network);
    network->state.has_parted = false;
    g_autofree char *bare = g_strstrip(g_strdup(address));
    g_autoptr(GSocketConnectable) parsed = *bare ? g_network_address_parse(bare, RN_DEFAULT_PORT, NULL) : NULL;
    if (!parsed) {
        fail(network, RN_PARTING_UNREACHABLE);
        return;
    }
    const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed));
    Lookup *lookup = network->lookup = g_atomic_rc_box_new0(Lookup);
    lookup->name = g_strdup(g_str_equal(name, "localhost") ? "127.0.0.1" : name);
    lookup->address.port = g_network_address_get_port(G_NETWORK_ADDRESS(parsed));
    network->code = tidy_code(code);
    if (enet_address_set_host_ip(&lookup->address, lookup->name) == 0)
        lookup->outcome = !network->options.is_loopback || lookup->address.host == loopback() ? 1 : -1;
    else if (network->options.is_loopback)
        lookup->outcome = -1;
    else
        g_thread_unref(g_thread_new("runnel-lookup", look_up, g_atomic_rc_box_acquire(lookup)));
}

/* ENet would drop motion whenever the line's delay wavers, though there is room for it. */
static void tune(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, LEAST_TIMEOUT_MS, MOST_TIMEOUT_MS);
    peer->packetThrottleDeceleration = 0;
}

static void dial(RnNetwork *network) {
    ENetAddress address = network->lookup->address;
    bool is_found = network->lookup->outcome > 0,
         is_relayed = network->options.delay_ms > 0 || network->options.loss > 0;
    g_clear_pointer(&network->lookup, release_lookup);
    if (is_found && is_relayed)
        network->relay = rn_relay_new(&address, network->options.delay_ms, network->options.loss);
    if (is_found && (network->relay || !is_relayed))
        network->host =
            enet_host_create(address.host == loopback() ? &(ENetAddress){loopback()} : NULL, 1, CHANNELS, 0, 0);
    ENetPeer *peer = network->host ? enet_host_connect(network->host, &address, CHANNELS, 0) : NULL;
    if (peer)
        enet_peer_timeout(peer, 0, GREETING_MS, GREETING_MS);
    else
        fail(network, RN_PARTING_UNREACHABLE);
}

/* Sending */

static void send_to(RnNetwork *network, RnPlayerSet players, const void *data, size_t size, bool is_reliable) {
    ENetPacket *packet = enet_packet_create(data, size, is_reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    /* ENet has one limit for both ways. */
    network->host->maximumPacketSize = RN_MAX_HOST_PACKET;
    for (unsigned player = 1; packet && player <= RN_MAX_MEMBERS; player++)
        if (players & rn_player_bit(player) && network->peers[player])
            enet_peer_send(network->peers[player], is_reliable ? RELIABLE : UNRELIABLE, packet);
    if (packet && packet->referenceCount == 0)
        enet_packet_destroy(packet);
}

static Visitor *visitor_of(RnNetwork *network, const ENetPeer *peer) {
    return &network->visitors[peer - network->host->peers];
}

static void lose(RnNetwork *network, const ENetPeer *peer) {
    Visitor *visitor = visitor_of(network, peer);
    if (visitor->player) {
        network->peers[visitor->player] = NULL;
        notify(network, RN_NOTICE_LEFT, visitor->player, NULL, 0);
    }
    *visitor = (Visitor){0};
}

static void send_away(RnNetwork *network, ENetPeer *peer, RnParting parting) {
    lose(network, peer);
    enet_peer_disconnect(peer, parting);
}

static void carry_out(RnNetwork *network, const RnOrder *order) {
    if (order->kind == RN_ORDER_HOST) {
        rn_network_host(network, order->port, order->code);
    } else if (order->kind == RN_ORDER_JOIN) {
        rn_network_join(network, order->address, order->code);
    } else if (order->kind == RN_ORDER_CLOSE) {
        hang_up(network);
        network->state.has_parted = order->parting != RN_PARTING_UNREACHABLE;
        network->state.parting = order->parting;
    } else if (order->kind == RN_ORDER_SEND && network->host) {
        send_to(network, order->players, g_bytes_get_data(order->packet, NULL), g_bytes_get_size(order->packet),
                order->is_reliable);
    }
    for (unsigned player = 1; order->kind == RN_ORDER_REMOVE && network->is_hosting && player <= RN_MAX_MEMBERS;
         player++)
        if (order->players & rn_player_bit(player) && network->peers[player])
            send_away(network, network->peers[player], order->parting);
}

/* Receiving */

static void admit(RnNetwork *network, ENetPeer *peer, const ENetPacket *packet) {
    RnReader reader = {packet->data, packet->data + packet->dataLength};
    rn_get_count(&reader, RN_PACKET_HELLO);
    guint64 version = rn_get_count(&reader, G_MAXUINT64);
    g_autofree char *digest = rn_get_string(&reader, RN_MAX_GUEST_PACKET),
                    *code = rn_get_string(&reader, RN_MAX_CODE_BYTES);
    unsigned player = RN_HOST_PLAYER + 1;
    while (player <= RN_MAX_MEMBERS && network->peers[player])
        player++;
    if (reader.has_failed && version == RN_PROTOCOL_VERSION) {
        send_away(network, peer, RN_PARTING_DAMAGED);
    } else if (player > RN_MAX_MEMBERS || network->guesses >= MOST_GUESSES_A_SECOND) {
        send_away(network, peer, RN_PARTING_FULL);
    } else if (version == RN_PROTOCOL_VERSION && strcmp(code, network->code) != 0) {
        network->guesses++;
        send_away(network, peer, RN_PARTING_WRONG_CODE);
    } else if (version != RN_PROTOCOL_VERSION || strcmp(digest, digest_of(network)) != 0) {
        send_away(network, peer, RN_PARTING_OTHER_BUILD);
    } else {
        visitor_of(network, peer)->player = player;
        network->peers[player] = peer;
        send_to(network, rn_player_bit(player), (const guint8[]){RN_PACKET_WELCOME, player}, 2, true);
        notify(network, RN_NOTICE_JOINED, player, NULL, 0);
    }
}

static void hear_as_host(RnNetwork *network, const ENetEvent *event) {
    Visitor *visitor = visitor_of(network, event->peer);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        *visitor = (Visitor){.arrived = g_get_monotonic_time()};
        tune(event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        lose(network, event->peer);
    } else if (!visitor->player) {
        admit(network, event->peer, event->packet);
    } else if (++visitor->packets > MOST_PACKETS_A_SECOND || network->unread_bytes > MOST_UNREAD_BYTES) {
        send_away(network, event->peer, RN_PARTING_DAMAGED);
    } else {
        notify(network, RN_NOTICE_PACKET, visitor->player, event->packet->data, event->packet->dataLength);
    }
}

static void hear_as_guest(RnNetwork *network, const ENetEvent *event) {
    const ENetPacket *packet = event->packet;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        g_autoptr(GByteArray) hello = g_byte_array_new();
        rn_put_count(hello, RN_PACKET_HELLO);
        rn_put_count(hello, RN_PROTOCOL_VERSION);
        rn_put_string(hello, digest_of(network));
        rn_put_string(hello, network->code);
        tune(network->peers[RN_HOST_PLAYER] = event->peer);
        send_to(network, rn_player_bit(RN_HOST_PLAYER), hello->data, hello->len, true);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        fail(network, event->data < RN_PARTING_COUNT ? (RnParting)event->data : RN_PARTING_DAMAGED);
    } else if (network->is_welcome && network->unread_bytes <= MOST_UNREAD_BYTES) {
        notify(network, RN_NOTICE_PACKET, RN_HOST_PLAYER, packet->data, packet->dataLength);
    } else if (!network->is_welcome && packet->dataLength == 2 && packet->data[0] == RN_PACKET_WELCOME &&
               packet->data[1] != RN_HOST_PLAYER && rn_player_bit(packet->data[1])) {
        network->is_welcome = true;
        notify(network, RN_NOTICE_CONNECTED, packet->data[1], NULL, 0);
    } else if (event->channelID == RELIABLE) {
        fail(network, RN_PARTING_DAMAGED);
    }
}

static void begin_second(RnNetwork *network, gint64 now) {
    network->second = now / G_TIME_SPAN_SECOND;
    network->guesses = 0;
    for (size_t i = 0; network->is_hosting && i < PEER_PLACES; i++) {
        Visitor *visitor = &network->visitors[i];
        visitor->packets = 0;
        if (network->host->peers[i].state == ENET_PEER_STATE_CONNECTED && !visitor->player &&
            now - visitor->arrived > GREETING_MS * G_TIME_SPAN_MILLISECOND)
            send_away(network, &network->host->peers[i], RN_PARTING_UNREACHABLE);
    }
}

static void listen_in(RnNetwork *network) {
    for (unsigned count = 0; network->host && count < MOST_EVENTS_A_SERVING; count++) {
        ENetEvent event;
        network->host->maximumPacketSize = network->is_hosting ? RN_MAX_GUEST_PACKET : RN_MAX_HOST_PACKET;
        /* Each service also sends, so it is called only when the last one's events have run out. */
        if (enet_host_check_events(network->host, &event) <= 0 && enet_host_service(network->host, &event, 0) <= 0)
            break;
        (network->is_hosting ? hear_as_host : hear_as_guest)(network, &event);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
}

void rn_network_serve(RnNetwork *network) {
    for (RnOrder *order; (order = rn_world_take_order(network->world)); rn_order_free(order))
        carry_out(network, order);
    if (network->lookup && g_atomic_int_get(&network->lookup->outcome) != 0)
        dial(network);
    if (!network->host)
        return;
    gint64 now = g_get_monotonic_time();
    if (now / G_TIME_SPAN_SECOND != network->second)
        begin_second(network, now);
    if (network->fed_tick != rn_world_real_tick(network->world))
        network->unread_bytes = 0;
    network->fed_tick = rn_world_real_tick(network->world);
    if (network->relay)
        rn_relay_serve(network->relay);
    listen_in(network);
    if (network->relay)
        rn_relay_serve(network->relay);
    if (network->host)
        count_traffic(network);
}

RnNetworkState rn_network_state(const RnNetwork *network) {
    RnNetworkState state = network->state;
    state.is_open = network->host || network->lookup;
    state.code = network->code ? network->code : "";
    for (unsigned player = RN_HOST_PLAYER + 1; player <= RN_MAX_MEMBERS; player++)
        state.guest_count += network->peers[player] != NULL;
    return state;
}

RnNetwork *rn_network_new(RnWorld *world, const RnNetworkOptions *options) {
    RnNetwork *network = g_new(RnNetwork, 1);
    *network = (RnNetwork){world, options ? *options : (RnNetworkOptions){0}};
    enet_initialize();
    /* Taking an order has the world keep them from now on. */
    rn_network_serve(network);
    if (rn_world_status(world) != RN_STATUS_ALONE && rn_world_real_tick(world) > 0)
        notify(network, RN_NOTICE_CLOSED, RN_PARTING_UNREACHABLE, NULL, 0);
    return network;
}

void rn_network_free(RnNetwork *network) {
    hang_up(network);
    g_clear_pointer(&network->digested, rn_package_unref);
    g_free(network->digest);
    g_free(network);
    enet_deinitialize();
}
