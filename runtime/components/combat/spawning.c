#include "runtime/components/combat/spawning.h"

#include "runtime/components/combat/provenance.h"
#include "runtime/world/state.h"

const char *const rn_spawn_refusals[] = {"unavailable", "noRoom", "limit", "disabled", NULL};

static const RnSceneTemplate *find_prefab(const RnComponent *component, const RnText *path) {
    RnWorld *world = component->object->world;
    g_autoptr(GError) error = NULL;
    rn_heap_charge(&world->heap, rn_text_byte_count(path));
    const RnSceneTemplate *prefab = path ? rn_template_get(world, rn_text_string(path), true, &error) : NULL;
    if (!prefab) {
        /* Wording a warning costs about this much, which a loop must pay. */
        world->heap.budget -= 200;
        rn_component_warn(component, "%s", error ? error->message : _("It has no prefab to spawn. Choose one."));
    }
    return prefab;
}

RnObject *rn_component_spawn(const RnComponent *component, const RnText *prefab, RnVec2 position,
                             RnSpawnRefusal *refusal) {
    const RnSceneTemplate *template = find_prefab(component, prefab);
    bool is_somewhere = isfinite(position.x) && isfinite(position.y);
    RnObject *object = template && is_somewhere ? rn_world_spawn(component->object->world, template, position) : NULL;
    if (object)
        rn_object_set_provenance(object, rn_object_provenance(component->object));
    else if (refusal)
        *refusal = template ? RN_SPAWN_NO_ROOM : RN_SPAWN_UNAVAILABLE;
    return object;
}
