#include "runtime/components/combat/provenance.h"

#include "runtime/components/combat/team.h"
#include "runtime/world/state.h"

static RnMunition *as_munition(RnComponent *component) {
    const RnDescriptor *descriptor = component->type->descriptor;
    return descriptor == &rn_ballistic_component || descriptor == &rn_area_damage_component ? (RnMunition *)component
                                                                                            : NULL;
}

const RnObject *rn_object_wielder(const RnObject *object) {
    for (const RnObject *above = object; above; above = above->parent)
        if (rn_object_team(above))
            return above;
    return object;
}

RnProvenance rn_object_provenance(const RnObject *object) {
    for (RnComponent *component = object->components; component; component = component->next) {
        const RnMunition *munition = as_munition(component);
        if (munition && munition->provenance.owner.bits != 0)
            return munition->provenance;
    }
    object = rn_object_wielder(object);
    return (RnProvenance){object->handle, rn_object_team(object)};
}

static void inherit(RnMunition *munition, RnProvenance provenance) {
    munition->provenance.owner = provenance.owner;
    rn_component_set_text(&munition->base, &munition->provenance.team, provenance.team);
}

void rn_object_set_provenance(RnObject *object, RnProvenance provenance) {
    object->world->heap.budget--;
    for (RnComponent *component = object->components; component; component = component->next)
        if (as_munition(component))
            inherit(as_munition(component), provenance);
    RN_FOR_EACH (link, &object->children)
        rn_object_set_provenance(RN_CONTAINER(link, RnObject, sibling), provenance);
}

void rn_munition_attach(RnComponent *component) {
    const RnScript *script = component->object->world->current.script;
    if (script && !component->object->started && !script->base.object->global &&
        script->base.object != component->object)
        inherit((RnMunition *)component, rn_object_provenance(script->base.object));
}

RnHandle rn_munition_source(const RnMunition *munition) {
    return munition->provenance.owner.bits != 0 ? munition->provenance.owner : munition->base.object->handle;
}

bool rn_munition_is_friend(const RnMunition *munition, const RnObject *object) {
    const RnText *team = munition->provenance.team;
    if (!team)
        team = rn_object_team(rn_object_wielder(munition->base.object));
    object = rn_object_wielder(object);
    return object->handle.bits == munition->provenance.owner.bits ||
           (team && rn_text_equal(team, rn_object_team(object)));
}

void rn_munition_act_set_owner(void *munition, RnCall *call) {
    RnObject *object = ((RnComponent *)munition)->object;
    const RnObject *owner = rn_world_find_object(object->world, call->args[0].object);
    rn_object_set_provenance(object, owner ? rn_object_provenance(owner) : (RnProvenance){0});
}
