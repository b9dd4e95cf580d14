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

void rn_wobble_remove(const RnWobble *wobble, RnObject *object) {
    const RnPose *plain = &wobble->plain, *shown = &wobble->shown;
    RnPose *pose = &object->own.pose;
    pose->scale_x = rn_scale_unswell(pose->scale_x, shown->scale_x, plain->scale_x);
    pose->scale_y = rn_scale_unswell(pose->scale_y, shown->scale_y, plain->scale_y);
    pose->rotation =
        pose->rotation == shown->rotation ? plain->rotation : pose->rotation - (shown->rotation - plain->rotation);
    rn_object_carried(object);
}
