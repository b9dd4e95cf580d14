#include "runtime/components/control/player.h"

#include "runtime/net/owners.h"
#include "runtime/net/room.h"
#include "runtime/world/fields.h"
#include "runtime/world/state.h"

static unsigned player_of(double played_by) {
    return played_by >= 1 && played_by <= RN_MAX_PLAYERS ? (unsigned)played_by : 0;
}

void rn_seat_take(const RnComponent *component, const RnSeat *seat) {
    rn_players_admit(component->object->world, player_of(seat->played_by));
}

/* NULL unless a player at another machine owns the component's object. */
static const RnControls *find_remote(const RnComponent *component) {
    const RnObject *object = component->object;
    return rn_object_is_anothers(object) ? &object->world->room->memberships[rn_object_owner(object)].controls : NULL;
}

RnButton rn_seat_read(const RnComponent *component, const RnSeat *seat, const RnText *binding, RnKey except) {
    rn_seat_take(component, seat);
    const RnInput *input = component->object->world->input;
    const RnControls *remote = find_remote(component);
    if (remote && seat->controllable)
        return rn_controls_binding(remote, input, binding);
    return seat->controllable ? rn_player_binding(input, player_of(seat->played_by), binding, except) : (RnButton){0};
}

RnButton rn_seat_read_key(const RnComponent *component, const RnSeat *seat, RnKey key) {
    const RnInput *input = component->object->world->input;
    const RnControls *remote = find_remote(component);
    if (remote && seat->controllable)
        return rn_controls_key(remote, key);
    return seat->controllable ? rn_player_key(input, player_of(seat->played_by), key) : (RnButton){0};
}

/* Fields are found by their ids, so that a designer's graph can take part. */
static const RnField *find_field(const RnComponentType *type, const char *id, RnTypeKind kind) {
    const RnField *field = rn_descriptor_find_field(type->descriptor, id);
    return field && field->about.type->kind == kind && rn_field_is_writable(field) ? field : NULL;
}

static unsigned player_of_component(RnComponent *component) {
    const RnField *field = find_field(component->type, "playedBy", RN_TYPE_NUMBER);
    return field ? player_of(rn_field_read(component->type, field, component).number) : 0;
}

static unsigned player_of_object(const RnObject *object) {
    unsigned player = 0;
    for (; object && player == 0; object = object->parent)
        for (RnComponent *component = object->components; component && player == 0; component = component->next)
            player = player_of_component(component);
    return player;
}

bool rn_object_is_played_by(const RnObject *object, unsigned player) {
    unsigned owner = player_of_object(object);
    if (owner != 0 && owner != player)
        return false;
    for (RnComponent *component = object->components; component; component = component->next) {
        const RnField *field = component->active ? find_field(component->type, "controllable", RN_TYPE_BOOL) : NULL;
        if (field && rn_field_read(component->type, field, component).number != 0)
            return true;
    }
    return false;
}

void rn_object_focus(RnObject *object) {
    RnWorld *world = object->world;
    unsigned player = player_of_object(object);
    for (unsigned i = 0; i < world->components.types->len; i++) {
        const RnComponentType *type = world->components.types->pdata[i];
        const RnField *field = type->instances->len > 0 ? find_field(type, "controllable", RN_TYPE_BOOL) : NULL;
        rn_heap_charge(&world->heap, 16 + (field ? 64 * (size_t)type->instances->len : 0));
        for (unsigned j = 0; field && j < type->instances->len; j++) {
            RnComponent *component = type->instances->pdata[j];
            bool has_it = rn_object_is_within(component->object, object);
            unsigned rival = has_it || player == 0 ? 0 : player_of_object(component->object);
            if (rival == 0 || rival == player)
                rn_field_write(&world->heap, type, field, component, RN_BOOL(has_it));
        }
    }
}

void rn_component_act_focus(void *component, RnCall *call) {
    rn_object_focus(((RnComponent *)component)->object);
}
