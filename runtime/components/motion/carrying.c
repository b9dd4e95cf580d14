#include "runtime/components/motion/motion.h"
#include "runtime/movement/solids.h"
#include "runtime/physics/bodies.h"
#include "runtime/world/state.h"

void rn_object_carried(RnObject *object) {
    rn_object_moved(object);
    if (object->body && object->world->solids)
        rn_solids_follow(object->world->solids, object);
}

void rn_object_jumped(RnObject *object) {
    rn_object_carried(object);
    object->has_previous_pose = false;
    RnSimBody *body = rn_body_prepare(object);
    if (body)
        rn_sim_body_place(body, rn_object_world_position(object), rn_object_world_rotation(object));
}
