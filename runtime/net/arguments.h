/* The command-line options for playing over a network, which runnel-cli and the player share. */
#pragma once

#include "runtime/net/network.h"

typedef struct {
    int port; /* -1 unless it is to host. */
    char *address, *code;
    gboolean is_loopback;
    int delay_ms;
    double loss_percent;
} RnNetworkArguments;

enum {
    RN_NETWORK_ENTRY_COUNT = 6
};

/* Empties the arguments, and writes the entries that fill them. */
void rn_network_arguments_init(RnNetworkArguments *arguments, GOptionEntry entries[RN_NETWORK_ENTRY_COUNT]);
void rn_network_arguments_clear(RnNetworkArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RnNetworkArguments, rn_network_arguments_clear)

/* What is wrong with them, translated; or NULL. */
const char *rn_network_arguments_check(const RnNetworkArguments *arguments);
RnNetworkOptions rn_network_arguments_options(const RnNetworkArguments *arguments);
/* Hosts or joins if they say so, before the world's first step. A host prints its port and code. */
void rn_network_arguments_apply(const RnNetworkArguments *arguments, RnNetwork *network, RnWorld *world);
/* Why what they asked for failed or ended, translated; or NULL. The host's leaving is no failure. */
const char *rn_network_arguments_failure(const RnNetworkArguments *arguments, const RnNetwork *network);
