#include "runtime/net/relay.h"

#include <glib.h>
#include <stdbool.h>

enum {
    NEAR,
    FAR,
    MOST_HELD = 10000,
};

typedef struct {
    gint64 due;
    int side; /* That it leaves by. */
    size_t size;
    char bytes[];
} Datagram;

struct RnRelay {
    ENetSocket sockets[2];
    ENetAddress ends[2]; /* The guest and the host. */
    gint64 delay;
    double loss;
    GRand *dice;
    GQueue held;
};

static ENetSocket open_socket(enet_uint32 host) {
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL)
        return socket;
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, ENET_HOST_RECEIVE_BUFFER_SIZE);
    if (enet_socket_bind(socket, &(ENetAddress){host}) == 0)
        return socket;
    enet_socket_destroy(socket);
    return ENET_SOCKET_NULL;
}

RnRelay *rn_relay_new(ENetAddress *address, unsigned delay_ms, double loss) {
    const enet_uint32 loopback = ENET_HOST_TO_NET_32(INADDR_LOOPBACK);
    RnRelay *relay = g_new(RnRelay, 1);
    *relay = (RnRelay){{open_socket(loopback), open_socket(address->host == loopback ? loopback : ENET_HOST_ANY)},
                       .ends[FAR] = *address,
                       delay_ms * G_TIME_SPAN_MILLISECOND,
                       loss,
                       g_rand_new()};
    if (relay->sockets[FAR] != ENET_SOCKET_NULL && enet_socket_get_address(relay->sockets[NEAR], address) == 0)
        return relay;
    rn_relay_free(relay);
    return NULL;
}

static void take_in(RnRelay *relay, int side, gint64 now) {
    char bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    ENetAddress from;
    for (int size, count = 0;
         count < MOST_HELD && (size = enet_socket_receive(relay->sockets[side], &from, &buffer, 1)) > 0; count++) {
        if (relay->ends[side].port == 0)
            relay->ends[side] = from;
        bool is_ours = from.host == relay->ends[side].host && from.port == relay->ends[side].port;
        if (!is_ours || relay->held.length >= MOST_HELD || g_rand_double(relay->dice) < relay->loss)
            continue;
        Datagram *datagram = g_malloc(sizeof *datagram + size);
        *datagram = (Datagram){now + relay->delay, side == NEAR ? FAR : NEAR, size};
        memcpy(datagram->bytes, bytes, size);
        g_queue_push_tail(&relay->held, datagram);
    }
}

static void pass_on(RnRelay *relay, gint64 until) {
    while (relay->held.length > 0 && ((Datagram *)g_queue_peek_head(&relay->held))->due <= until) {
        g_autofree Datagram *datagram = g_queue_pop_head(&relay->held);
        ENetBuffer buffer = {.data = datagram->bytes, .dataLength = datagram->size};
        enet_socket_send(relay->sockets[datagram->side], &relay->ends[datagram->side], &buffer, 1);
    }
}

void rn_relay_serve(RnRelay *relay) {
    gint64 now = g_get_monotonic_time();
    take_in(relay, NEAR, now);
    take_in(relay, FAR, now);
    pass_on(relay, now);
}

void rn_relay_free(RnRelay *relay) {
    relay->loss = 0;
    take_in(relay, NEAR, 0);
    pass_on(relay, G_MAXINT64);
    enet_socket_destroy(relay->sockets[NEAR]);
    enet_socket_destroy(relay->sockets[FAR]);
    g_rand_free(relay->dice);
    g_free(relay);
}
