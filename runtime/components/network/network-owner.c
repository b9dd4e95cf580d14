#include "runtime/net/owners.h"

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"ownerOnly", N_("Owner Only"), N_("The host runs its network actions only for the player who owns it."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(RnNetworkOwner, is_owner_only)},
    {{"ownerId", N_("Owning Player"), N_("The player that Set Owning Player gave it to, or 0."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .maximum = RN_MAX_MEMBERS},
     .offset = offsetof(RnNetworkOwner, player),
     .output = true,
     .hidden = true},
    {{0}},
};

const RnDescriptor rn_network_owner_component = {
    .id = "networkOwner",
    .label = N_("Network Owner"),
    .help = N_("Lets one player own it and its children. That player’s input steers it, and their camera follows it."),
    .category = N_("Network"),
    .icon = "avatar-default-symbolic",
    .fields = fields,
    .size = sizeof(RnNetworkOwner),
};
