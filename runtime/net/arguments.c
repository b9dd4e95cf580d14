#include "runtime/net/arguments.h"

#include "runtime/net/room.h"

enum {
    NO_PORT = -1,
    LONGEST_DELAY_MS = 2000,
    MOST_LOSS_PERCENT = 50,
};

void rn_network_arguments_init(RnNetworkArguments *self, GOptionEntry entries[RN_NETWORK_ENTRY_COUNT]) {
    *self = (RnNetworkArguments){NO_PORT};
    const GOptionEntry own[RN_NETWORK_ENTRY_COUNT] = {
        {"host", 0, 0, G_OPTION_ARG_INT, &self->port, N_("Let others join on this port; 0 takes any"), N_("PORT")},
        {"join", 0, 0, G_OPTION_ARG_STRING, &self->address, N_("Join the game at NAME or NAME:PORT"), N_("ADDRESS")},
        {"code", 0, 0, G_OPTION_ARG_STRING, &self->code, N_("The room’s code; a host makes one up without it"),
         N_("CODE")},
        {"loopback", 0, 0, G_OPTION_ARG_NONE, &self->is_loopback, N_("Host and join on this machine only")},
        {"delay", 0, 0, G_OPTION_ARG_INT, &self->delay_ms, N_("As a guest, delay all traffic each way"), N_("MS")},
        {"loss", 0, 0, G_OPTION_ARG_DOUBLE, &self->loss_percent, N_("As a guest, lose some traffic each way"),
         N_("PERCENT")},
    };
    memcpy(entries, own, sizeof own);
}

void rn_network_arguments_clear(RnNetworkArguments *self) {
    g_free(self->address);
    g_free(self->code);
}

const char *rn_network_arguments_check(const RnNetworkArguments *self) {
    if (self->port < NO_PORT || self->port > G_MAXUINT16)
        return _("A port is a number from 0 to 65535.");
    if (self->port != NO_PORT && self->address)
        return _("Give either --host or --join.");
    if (self->address && !self->code)
        return _("Joining needs the room’s code. Give it with --code.");
    if (self->delay_ms < 0 || self->delay_ms > LONGEST_DELAY_MS ||
        !(self->loss_percent >= 0 && self->loss_percent <= MOST_LOSS_PERCENT))
        return _("--delay is from 0 to 2000, and --loss from 0 to 50.");
    return NULL;
}

RnNetworkOptions rn_network_arguments_options(const RnNetworkArguments *self) {
    return (RnNetworkOptions){self->is_loopback, self->delay_ms, self->loss_percent / 100};
}

void rn_network_arguments_apply(const RnNetworkArguments *self, RnNetwork *network, RnWorld *world) {
    if (self->address) {
        rn_world_await_host(world);
        rn_network_join(network, self->address, self->code);
    } else if (self->port != NO_PORT) {
        rn_network_host(network, self->port, self->code);
        RnNetworkState state = rn_network_state(network);
        if (state.is_open)
            g_printerr(_("Hosting on port %u with the code %s.\n"), state.port, state.code);
    }
}

const char *rn_network_arguments_failure(const RnNetworkArguments *self, const RnNetwork *network) {
    RnNetworkState state = rn_network_state(network);
    bool is_asked = self->address || self->port != NO_PORT;
    return is_asked && state.has_parted && state.parting != RN_PARTING_HOST_LEFT ? rn_parting_describe(state.parting)
                                                                                 : NULL;
}
