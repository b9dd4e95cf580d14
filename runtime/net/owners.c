#include "runtime/net/owners.h"

#include "runtime/net/room.h"
#include "runtime/world/state.h"

static const RnNetworkOwner *find_nearest(const RnObject *object) {
    const RnNetworkOwner *self = NULL;
    for (; object && !self; object = object->parent)
        self = rn_object_get(object, &rn_network_owner_component);
    return self && self->base.enabled ? self : NULL;
}

unsigned rn_object_owner(const RnObject *object) {
    const RnNetworkOwner *self = find_nearest(object);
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
        rn_object_add_component(object, rn_world_type(world, &rn_network_owner_component), NULL);
    RnNetworkOwner *self = rn_object_get(object, &rn_network_owner_component);
    if (self)
        self->player = player;
}

bool rn_object_takes_requests_of(const RnObject *object, unsigned player) {
    const RnNetworkOwner *self = find_nearest(object);
    return !self || !self->is_owner_only || self->player == player;
}

RnList *rn_world_list_owned(RnWorld *world, unsigned player, bool releases) {
    const GPtrArray *all = rn_world_instances(world, &rn_network_owner_component);
    RnList *owned = NULL;
    rn_heap_charge(&world->heap, 8 * (size_t)all->len);
    for (unsigned i = 0; i < all->len; i++) {
        RnNetworkOwner *self = all->pdata[i];
        if (self->player != player || self->base.removed || !rn_object_exists(self->base.object))
            continue;
        rn_list_append(&world->heap, &owned, &rn_type_object, RN_OBJECT(self->base.object->handle));
        self->player = releases ? 0 : player;
    }
    return owned;
}
