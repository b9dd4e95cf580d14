/* A bad line, for trying a game on one machine. A guest connects to the relay, which passes datagrams on to the host
 * and back, late, and loses some. */
#pragma once

#include <enet/enet.h>

typedef struct RnRelay RnRelay;

/* `*address` is the host's, and becomes the relay's. `loss` is from 0 to 1, and both hold each way. It may give NULL.
 */
RnRelay *rn_relay_new(ENetAddress *address, unsigned delay_ms, double loss);
/* Passes on at once what it still has for the host. */
void rn_relay_free(RnRelay *relay);
void rn_relay_serve(RnRelay *relay);
