#include "runtime/physics/limbs.h"

#define LINEAR_DAMPING 0.1
#define ANGULAR_DAMPING 1.0

void rn_limb_init(RnLimb *limb, RnObject *object, RnBodyState state, const RnOutline *outline, RnSurface surface,
                  RnLimbListener listener) {
    RnPhysics *physics = rn_world_physics(object->world);
    RnSimBody *sim = rn_sim_body_new(physics->simulation, &limb->body, state.position, state.rotation);
    *limb =
        (RnLimb){{.object = object, .sim = sim, .type = RN_BODY_DYNAMIC, .enabled = true, .is_limb = true}, listener};
    rn_link_append(&physics->limbs, &limb->body.link);
    rn_sim_body_set_family(sim, object->serial + 1, true);
    rn_sim_body_set_motion(sim, &(RnMotion){RN_BODY_DYNAMIC, 1, LINEAR_DAMPING, ANGULAR_DAMPING, .density = 1});
    rn_sim_body_set_outline(sim, outline, surface);
    rn_sim_body_set_enabled(sim, true);
    rn_sim_body_set_velocity(sim, state.velocity);
}

void rn_limb_clear(RnLimb *limb) {
    g_clear_pointer(&limb->body.sim, rn_sim_body_free);
    rn_link_remove(&limb->body.link);
}

static void join_family(const RnObject *object, guint64 family) {
    if (object->body && object->body->sim)
        rn_sim_body_set_family(object->body->sim, family, false);
    RN_FOR_EACH (link, &object->children)
        join_family(RN_CONTAINER(link, RnObject, sibling), family);
}

void rn_limbs_spare_family(const RnObject *object) {
    join_family(object, object->serial + 1);
}

/* Sliding from one piece of the ground to the next is no new blow. */
static void tell(RnBody *body, RnBody *other, bool begins) {
    RnLimb *limb = (RnLimb *)body;
    if (!body->is_limb || other->sensor)
        return;
    if (!begins) {
        limb->touch_count -= limb->touch_count > 0;
        return;
    }
    if (limb->touch_count++ == 0 || limb->touched.bits != other->object->handle.bits)
        limb->listener(limb, other->object, other->is_limb ? (RnLimb *)other : NULL);
    limb->touched = other->object->handle;
}

bool rn_limbs_take_contact(const RnSimContact *contact) {
    RnBody *first = contact->first, *second = contact->second;
    tell(first, second, contact->begins);
    tell(second, first, contact->begins);
    return first->is_limb || second->is_limb;
}
