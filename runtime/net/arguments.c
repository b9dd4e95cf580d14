#include "runtime/net/arguments.h"

#include "runtime/net/room.h"

enum {
    NO_PORT = -1,
    LONGEST_DELAY_MS = 2000,
    MOST_LOSS_PERCENT = 50,
};

void rn_network_arguments_init(RnNetworkArguments *arguments, GOptionEntry entries[RN_NETWORK_ENTRY_COUNT]) {
    *arguments = (RnNetworkArguments){NO_PORT};
    const GOptionEntry own[RN_NETWORK_ENTRY_COUNT] = {
        {"host", 0, 0, G_OPTION_ARG_INT, &arguments->port, N_("Let others join on this port; 0 takes any"), N_("PORT")},
        {"join", 0, 0, G_OPTION_ARG_STRING, &arguments->address, N_("Join the game at NAME or NAME:PORT"),
         N_("ADDRESS")},
        {"code", 0, 0, G_OPTION_ARG_STRING, &arguments->code, N_("The room’s code; a host makes one up without it"),
         N_("CODE")},
        {"loopback", 0, 0, G_OPTION_ARG_NONE, &arguments->is_loopback, N_("Host and join on this machine only")},
        {"delay", 0, 0, G_OPTION_ARG_INT, &arguments->delay_ms, N_("As a guest, delay all traffic each way"), N_("MS")},
        {"loss", 0, 0, G_OPTION_ARG_DOUBLE, &arguments->loss_percent, N_("As a guest, lose some traffic each way"),
         N_("PERCENT")},
    };
    memcpy(entries, own, sizeof own);
}

void rn_network_arguments_clear(RnNetworkArguments *arguments) {
    g_free(arguments->address);
    g_free(arguments->code);
}

const char *rn_network_arguments_check(const RnNetworkArguments *arguments) {
    if (arguments->port < NO_PORT || arguments->port > G_MAXUINT16)
        return _("A port is a number from 0 to 65535.");
    if (arguments->port != NO_PORT && arguments->address)
        return _("Give either --host or --join.");
    if (arguments->address && !arguments->code)
        return _("Joining needs the room’s code. Give it with --code.");
    if (arguments->delay_ms < 0 || arguments->delay_ms > LONGEST_DELAY_MS ||
        !(arguments->loss_percent >= 0 && arguments->loss_percent <= MOST_LOSS_PERCENT))
        return _("--delay is from 0 to 2000, and --loss from 0 to 50.");
    return NULL;
}

RnNetworkOptions rn_network_arguments_options(const RnNetworkArguments *arguments) {
    return (RnNetworkOptions){arguments->is_loopback, arguments->delay_ms, arguments->loss_percent / 100};
}

void rn_network_arguments_apply(const RnNetworkArguments *arguments, RnNetwork *network, RnWorld *world) {
    if (arguments->address) {
        rn_world_await_host(world);
        rn_network_join(network, arguments->address, arguments->code);
    } else if (arguments->port != NO_PORT) {
        rn_network_host(network, arguments->port, arguments->code);
        RnNetworkState state = rn_network_state(network);
        if (state.is_open)
            g_printerr(_("Hosting on port %u with the code %s.\n"), state.port, state.code);
    }
}

const char *rn_network_arguments_failure(const RnNetworkArguments *arguments, const RnNetwork *network) {
    RnNetworkState state = rn_network_state(network);
    bool is_asked = arguments->address || arguments->port != NO_PORT;
    return is_asked && state.has_parted && state.parting != RN_PARTING_HOST_LEFT ? rn_parting_describe(state.parting)
                                                                                 : NULL;
}
