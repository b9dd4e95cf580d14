#include "runtime/net/network.h"

#include "runtime/net/relay.h"
#include "runtime/net/room.h"
#include "runtime/playtest/identity.h"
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

static const char *digest_of(RnNetwork *self) {
    if (self->digested != self->world->package) {
        g_clear_pointer(&self->digested, rn_package_unref);
        g_free(self->digest);
        self->digested = rn_package_ref(self->world->package);
        self->digest = rn_network_build_digest(self->world);
    }
    return self->digest;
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

static void notify(RnNetwork *self, RnNotice notice, unsigned number, const void *data, size_t size) {
    g_autoptr(GBytes) bytes = data ? g_bytes_new(data, size) : NULL;
    self->unread_bytes += size + BYTES_PER_NOTICE;
    rn_world_notify(self->world, notice, number, bytes);
}

/* Opening and closing */

static void clear_lookup(void *lookup) {
    g_free(((Lookup *)lookup)->name);
}

static void release_lookup(Lookup *lookup) {
    g_atomic_rc_box_release_full(lookup, clear_lookup);
}

static void count_traffic(RnNetwork *self) {
    self->state.sent_bytes += self->host->totalSentData;
    self->state.sent_datagrams += self->host->totalSentPackets;
    self->host->totalSentData = self->host->totalSentPackets = 0;
}

static void hang_up(RnNetwork *self) {
    if (self->host) {
        enet_host_flush(self->host);
        for (size_t i = 0; i < self->host->peerCount; i++)
            enet_peer_disconnect_now(&self->host->peers[i], RN_PARTING_HOST_LEFT);
        g_clear_pointer(&self->host, enet_host_destroy);
    }
    g_clear_pointer(&self->lookup, release_lookup);
    g_clear_pointer(&self->relay, rn_relay_free);
    g_clear_pointer(&self->code, g_free);
    memset(self->peers, 0, sizeof self->peers);
    self->is_hosting = self->is_welcome = false;
    self->state.port = 0;
}

static void fail(RnNetwork *self, RnParting parting) {
    hang_up(self);
    self->state.has_parted = true;
    self->state.parting = parting;
    notify(self, RN_NOTICE_CLOSED, parting, NULL, 0);
}

static enet_uint32 loopback(void) {
    return ENET_HOST_TO_NET_32(INADDR_LOOPBACK);
}

void rn_network_host(RnNetwork *self, unsigned port, const char *code) {
    hang_up(self);
    self->state.has_parted = false;
    ENetAddress address = {self->options.is_loopback ? loopback() : ENET_HOST_ANY, port};
    self->host = enet_host_create(&address, PEER_PLACES, CHANNELS, 0, 0);
    if (!self->host) {
        fail(self, RN_PARTING_CANNOT_HOST);
        return;
    }
    self->host->duplicatePeers = PLACES_PER_ADDRESS;
    self->host->maximumWaitingData = 64 * (size_t)RN_MAX_GUEST_PACKET;
    self->is_hosting = true;
    self->code = tidy_code(code);
    if (!*self->code) {
        g_free(self->code);
        self->code = make_code();
    }
    self->state.port = self->host->address.port;
    notify(self, RN_NOTICE_HOSTING, self->state.port, self->code, strlen(self->code));
}

static void *look_up(void *data) {
    Lookup *lookup = data;
    g_atomic_int_set(&lookup->outcome, enet_address_set_host(&lookup->address, lookup->name) == 0 ? 1 : -1);
    release_lookup(lookup);
    return NULL;
}

void rn_network_join(RnNetwork *self, const char *address, const char *code) {
    hang_up(self);
    self->state.has_parted = false;
    g_autofree char *bare = g_strstrip(g_strdup(address));
    g_autoptr(GSocketConnectable) parsed = *bare ? g_network_address_parse(bare, RN_DEFAULT_PORT, NULL) : NULL;
    if (!parsed) {
        fail(self, RN_PARTING_UNREACHABLE);
        return;
    }
    const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed));
    Lookup *lookup = self->lookup = g_atomic_rc_box_new0(Lookup);
    lookup->name = g_strdup(g_str_equal(name, "localhost") ? "127.0.0.1" : name);
    lookup->address.port = g_network_address_get_port(G_NETWORK_ADDRESS(parsed));
    self->code = tidy_code(code);
    if (enet_address_set_host_ip(&lookup->address, lookup->name) == 0)
        lookup->outcome = !self->options.is_loopback || lookup->address.host == loopback() ? 1 : -1;
    else if (self->options.is_loopback)
        lookup->outcome = -1;
    else
        g_thread_unref(g_thread_new("runnel-lookup", look_up, g_atomic_rc_box_acquire(lookup)));
}

/* ENet would drop motion whenever the line's delay wavers, though there is room for it. */
static void tune(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, LEAST_TIMEOUT_MS, MOST_TIMEOUT_MS);
    peer->packetThrottleDeceleration = 0;
}

static void dial(RnNetwork *self) {
    ENetAddress address = self->lookup->address;
    bool is_found = self->lookup->outcome > 0, is_relayed = self->options.delay_ms > 0 || self->options.loss > 0;
    g_clear_pointer(&self->lookup, release_lookup);
    if (is_found && is_relayed)
        self->relay = rn_relay_new(&address, self->options.delay_ms, self->options.loss);
    if (is_found && (self->relay || !is_relayed))
        self->host =
            enet_host_create(address.host == loopback() ? &(ENetAddress){loopback()} : NULL, 1, CHANNELS, 0, 0);
    ENetPeer *peer = self->host ? enet_host_connect(self->host, &address, CHANNELS, 0) : NULL;
    if (peer)
        enet_peer_timeout(peer, 0, GREETING_MS, GREETING_MS);
    else
        fail(self, RN_PARTING_UNREACHABLE);
}

/* Sending */

static void send_to(RnNetwork *self, RnPlayerSet players, const void *data, size_t size, bool is_reliable) {
    ENetPacket *packet = enet_packet_create(data, size, is_reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
    /* ENet has one limit for both ways. */
    self->host->maximumPacketSize = RN_MAX_HOST_PACKET;
    for (unsigned player = 1; packet && player <= RN_MAX_MEMBERS; player++)
        if (players & rn_player_bit(player) && self->peers[player])
            enet_peer_send(self->peers[player], is_reliable ? RELIABLE : UNRELIABLE, packet);
    if (packet && packet->referenceCount == 0)
        enet_packet_destroy(packet);
}

static Visitor *visitor_of(RnNetwork *self, const ENetPeer *peer) {
    return &self->visitors[peer - self->host->peers];
}

static void lose(RnNetwork *self, const ENetPeer *peer) {
    Visitor *visitor = visitor_of(self, peer);
    if (visitor->player) {
        self->peers[visitor->player] = NULL;
        notify(self, RN_NOTICE_LEFT, visitor->player, NULL, 0);
    }
    *visitor = (Visitor){0};
}

static void send_away(RnNetwork *self, ENetPeer *peer, RnParting parting) {
    lose(self, peer);
    enet_peer_disconnect(peer, parting);
}

static void carry_out(RnNetwork *self, const RnOrder *order) {
    if (order->kind == RN_ORDER_HOST) {
        rn_network_host(self, order->port, order->code);
    } else if (order->kind == RN_ORDER_JOIN) {
        rn_network_join(self, order->address, order->code);
    } else if (order->kind == RN_ORDER_CLOSE) {
        hang_up(self);
        self->state.has_parted = order->parting != RN_PARTING_UNREACHABLE;
        self->state.parting = order->parting;
    } else if (order->kind == RN_ORDER_SEND && self->host) {
        send_to(self, order->players, g_bytes_get_data(order->packet, NULL), g_bytes_get_size(order->packet),
                order->is_reliable);
    }
    for (unsigned player = 1; order->kind == RN_ORDER_REMOVE && self->is_hosting && player <= RN_MAX_MEMBERS; player++)
        if (order->players & rn_player_bit(player) && self->peers[player])
            send_away(self, self->peers[player], order->parting);
}

/* Receiving */

static void admit(RnNetwork *self, ENetPeer *peer, const ENetPacket *packet) {
    RnReader reader = {packet->data, packet->data + packet->dataLength};
    rn_get_count(&reader, RN_PACKET_HELLO);
    guint64 version = rn_get_count(&reader, G_MAXUINT64);
    g_autofree char *digest = rn_get_string(&reader, RN_MAX_GUEST_PACKET),
                    *code = rn_get_string(&reader, RN_MAX_CODE_BYTES);
    unsigned player = RN_HOST_PLAYER + 1;
    while (player <= RN_MAX_MEMBERS && self->peers[player])
        player++;
    if (reader.has_failed && version == RN_PROTOCOL_VERSION) {
        send_away(self, peer, RN_PARTING_DAMAGED);
    } else if (player > RN_MAX_MEMBERS || self->guesses >= MOST_GUESSES_A_SECOND) {
        send_away(self, peer, RN_PARTING_FULL);
    } else if (version == RN_PROTOCOL_VERSION && strcmp(code, self->code) != 0) {
        self->guesses++;
        send_away(self, peer, RN_PARTING_WRONG_CODE);
    } else if (version != RN_PROTOCOL_VERSION || strcmp(digest, digest_of(self)) != 0) {
        send_away(self, peer, RN_PARTING_OTHER_BUILD);
    } else {
        visitor_of(self, peer)->player = player;
        self->peers[player] = peer;
        send_to(self, rn_player_bit(player), (const guint8[]){RN_PACKET_WELCOME, player}, 2, true);
        notify(self, RN_NOTICE_JOINED, player, NULL, 0);
    }
}

static void hear_as_host(RnNetwork *self, const ENetEvent *event) {
    Visitor *visitor = visitor_of(self, event->peer);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        *visitor = (Visitor){.arrived = g_get_monotonic_time()};
        tune(event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        lose(self, event->peer);
    } else if (!visitor->player) {
        admit(self, event->peer, event->packet);
    } else if (++visitor->packets > MOST_PACKETS_A_SECOND || self->unread_bytes > MOST_UNREAD_BYTES) {
        send_away(self, event->peer, RN_PARTING_DAMAGED);
    } else {
        notify(self, RN_NOTICE_PACKET, visitor->player, event->packet->data, event->packet->dataLength);
    }
}

static void hear_as_guest(RnNetwork *self, const ENetEvent *event) {
    const ENetPacket *packet = event->packet;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        g_autoptr(GByteArray) hello = g_byte_array_new();
        rn_put_count(hello, RN_PACKET_HELLO);
        rn_put_count(hello, RN_PROTOCOL_VERSION);
        rn_put_string(hello, digest_of(self));
        rn_put_string(hello, self->code);
        tune(self->peers[RN_HOST_PLAYER] = event->peer);
        send_to(self, rn_player_bit(RN_HOST_PLAYER), hello->data, hello->len, true);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        fail(self, event->data < RN_PARTING_COUNT ? (RnParting)event->data : RN_PARTING_DAMAGED);
    } else if (self->is_welcome && self->unread_bytes <= MOST_UNREAD_BYTES) {
        notify(self, RN_NOTICE_PACKET, RN_HOST_PLAYER, packet->data, packet->dataLength);
    } else if (!self->is_welcome && packet->dataLength == 2 && packet->data[0] == RN_PACKET_WELCOME &&
               packet->data[1] != RN_HOST_PLAYER && rn_player_bit(packet->data[1])) {
        self->is_welcome = true;
        notify(self, RN_NOTICE_CONNECTED, packet->data[1], NULL, 0);
    } else if (event->channelID == RELIABLE) {
        fail(self, RN_PARTING_DAMAGED);
    }
}

static void begin_second(RnNetwork *self, gint64 now) {
    self->second = now / G_TIME_SPAN_SECOND;
    self->guesses = 0;
    for (size_t i = 0; self->is_hosting && i < PEER_PLACES; i++) {
        Visitor *visitor = &self->visitors[i];
        visitor->packets = 0;
        if (self->host->peers[i].state == ENET_PEER_STATE_CONNECTED && !visitor->player &&
            now - visitor->arrived > GREETING_MS * G_TIME_SPAN_MILLISECOND)
            send_away(self, &self->host->peers[i], RN_PARTING_UNREACHABLE);
    }
}

static void listen_in(RnNetwork *self) {
    for (unsigned count = 0; self->host && count < MOST_EVENTS_A_SERVING; count++) {
        ENetEvent event;
        self->host->maximumPacketSize = self->is_hosting ? RN_MAX_GUEST_PACKET : RN_MAX_HOST_PACKET;
        /* Each service also sends, so it is called only when the last one's events have run out. */
        if (enet_host_check_events(self->host, &event) <= 0 && enet_host_service(self->host, &event, 0) <= 0)
            break;
        (self->is_hosting ? hear_as_host : hear_as_guest)(self, &event);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
    }
}

void rn_network_serve(RnNetwork *self) {
    for (RnOrder *order; (order = rn_world_take_order(self->world)); rn_order_free(order))
        carry_out(self, order);
    if (self->lookup && g_atomic_int_get(&self->lookup->outcome) != 0)
        dial(self);
    if (!self->host)
        return;
    gint64 now = g_get_monotonic_time();
    if (now / G_TIME_SPAN_SECOND != self->second)
        begin_second(self, now);
    if (self->fed_tick != rn_world_real_tick(self->world))
        self->unread_bytes = 0;
    self->fed_tick = rn_world_real_tick(self->world);
    if (self->relay)
        rn_relay_serve(self->relay);
    listen_in(self);
    if (self->relay)
        rn_relay_serve(self->relay);
    if (self->host)
        count_traffic(self);
}

RnNetworkState rn_network_state(const RnNetwork *self) {
    RnNetworkState state = self->state;
    state.is_open = self->host || self->lookup;
    state.code = self->code ? self->code : "";
    for (unsigned player = RN_HOST_PLAYER + 1; player <= RN_MAX_MEMBERS; player++)
        state.guest_count += self->peers[player] != NULL;
    return state;
}

RnNetwork *rn_network_new(RnWorld *world, const RnNetworkOptions *options) {
    RnNetwork *self = g_new(RnNetwork, 1);
    *self = (RnNetwork){world, options ? *options : (RnNetworkOptions){0}};
    enet_initialize();
    /* Taking an order has the world keep them from now on. */
    rn_network_serve(self);
    if (rn_world_status(world) != RN_STATUS_ALONE && rn_world_real_tick(world) > 0)
        notify(self, RN_NOTICE_CLOSED, RN_PARTING_UNREACHABLE, NULL, 0);
    return self;
}

void rn_network_free(RnNetwork *self) {
    hang_up(self);
    g_clear_pointer(&self->digested, rn_package_unref);
    g_free(self->digest);
    g_free(self);
    enet_deinitialize();
}
