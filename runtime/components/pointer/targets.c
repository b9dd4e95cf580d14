#include "runtime/components/pointer/targets.h"

#include "runtime/components/pointer/draggable.h"
#include "runtime/components/pointer/interactable.h"
#include "runtime/world/state.h"

void *rn_object_get_running(const RnObject *object, const RnDescriptor *descriptor) {
    RnComponent *component = rn_object_exists(object) ? rn_object_get_active(object, descriptor) : NULL;
    return component && rn_component_is_running(component) ? component : NULL;
}

/* One that a tap has hidden is still there for the tap that brings it back. */
static bool is_within_reach(const RnObject *object, const RnInteractable *tappable) {
    if (tappable && rn_interactable_toggles_itself(tappable))
        return !object->own.done && (!object->parent || rn_object_is_shown(object->parent));
    return rn_object_is_shown(object);
}

bool rn_aim_hits_target(RnAim *aim, RnObject *object, RnPick *pick) {
    const RnInteractable *tappable = rn_object_get_running(object, &rn_interactable_component);
    const RnInteractable *shape = rn_object_get(object, &rn_interactable_component);
    return (tappable || rn_object_get_running(object, &rn_draggable_component)) && is_within_reach(object, tappable) &&
           rn_aim_hits(aim, object, shape ? (RnHitArea)shape->hit_area : RN_HIT_PICTURE, pick);
}

static void add_hit(RnAim *aim, RnObject *object) {
    RnPick pick;
    if (rn_aim_hits_target(aim, object, &pick))
        g_array_append_val(aim->picks, pick);
}

static int front_first(const void *a, const void *b) {
    return rn_pick_is_in_front(b, a) - rn_pick_is_in_front(a, b);
}

static bool blocks(const RnObject *object) {
    const RnInteractable *shape = rn_object_get(object, &rn_interactable_component);
    return !shape || shape->blocks_behind;
}

const GArray *rn_aim_find_targets(RnAim *aim) {
    const GPtrArray *tappables = rn_world_instances(aim->world, &rn_interactable_component);
    const GPtrArray *draggables = rn_world_instances(aim->world, &rn_draggable_component);
    g_array_set_size(aim->picks, 0);
    for (unsigned i = 0; i < tappables->len; i++)
        if (!((RnComponent *)tappables->pdata[i])->removed)
            add_hit(aim, ((RnComponent *)tappables->pdata[i])->object);
    for (unsigned i = 0; i < draggables->len; i++) {
        const RnComponent *draggable = draggables->pdata[i];
        if (!draggable->removed && !rn_object_get(draggable->object, &rn_interactable_component))
            add_hit(aim, draggable->object);
    }
    g_array_sort(aim->picks, front_first);
    for (unsigned i = 0; i < aim->picks->len; i++)
        if (blocks(g_array_index(aim->picks, RnPick, i).object))
            g_array_set_size(aim->picks, i + 1);
    return aim->picks;
}
