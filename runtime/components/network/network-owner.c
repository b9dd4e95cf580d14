#include "runtime/components/network/network-owner.h"

#include "runtime/components/pointer/targets.h"
#include "runtime/net/room.h"
#include "runtime/world/state.h"

typedef struct {
    RnComponent base;
    bool is_owner_only;
    double player;
} Owner;

static const Owner *find_nearest(const RnObject *object) {
    const Owner *self = NULL;
    for (; object && !self; object = object->parent)
        self = rn_object_get(object, &rn_network_owner_component);
    return self && self->base.enabled ? self : NULL;
}

unsigned rn_object_owner(const RnObject *object) {
    const Owner *self = find_nearest(object);
    return self ? (unsigned)self->player : 0;
}

bool rn_object_is_anothers(const RnObject *object) {
    const RnRoom *room = object->world->room;
    if (!room || room->members == rn_player_bit(room->player))
        return false;
    unsigned owner = rn_object_owner(object);
    return owner != 0 && owner != room->player;
}

void rn_object_set_owner(RnObject *object, unsigned player) {
    RnWorld *world = object->world;
    if (!rn_object_get(object, &rn_network_owner_component))
        rn_object_add_component(
            object, g_hash_table_lookup(world->components.by_descriptor, &rn_network_owner_component), NULL);
    Owner *self = rn_object_get(object, &rn_network_owner_component);
    if (self)
        self->player = player;
}

bool rn_object_takes_requests_of(const RnObject *object, unsigned player) {
    const Owner *self = find_nearest(object);
    return !self || !self->is_owner_only || self->player == player;
}

RnList *rn_world_list_owned(RnWorld *world, unsigned player, bool releases) {
    const GPtrArray *all = rn_world_instances(world, &rn_network_owner_component);
    RnList *owned = NULL;
    rn_heap_charge(&world->heap, 8 * (size_t)all->len);
    for (unsigned i = 0; i < all->len; i++) {
        Owner *self = all->pdata[i];
        if (self->player != player || self->base.removed || !rn_object_exists(self->base.object))
            continue;
        rn_list_append(&world->heap, &owned, &rn_type_object, RN_OBJECT(self->base.object->handle));
        self->player = releases ? 0 : player;
    }
    return owned;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"ownerOnly", N_("Owner Only"), N_("The host runs its network actions only for the player who owns it."),
      &rn_type_bool, .default_number = true},
     .offset = offsetof(Owner, is_owner_only)},
    {{"ownerId", N_("Owning Player"), N_("The player that Set Owning Player gave it to, or 0."), &rn_type_number,
      .hint = RN_HINT_INTEGER, .maximum = RN_MAX_MEMBERS},
     .offset = offsetof(Owner, player),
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
    .size = sizeof(Owner),
};
