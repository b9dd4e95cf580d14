#include "runtime/physics/ties.h"

#include "runtime/physics/contacts.h"

#define FARTHEST 1e7

void rn_tie_join(RnTie *tie, RnWorld *world, void (*before_step)(RnTie *), void (*after_step)(RnTie *)) {
    if (tie->has_joined)
        return;
    *tie = (RnTie){.has_joined = true, .before_step = before_step, .after_step = after_step};
    rn_link_append(&rn_world_physics(world)->ties, &tie->link);
}

void rn_tie_leave(RnTie *tie) {
    if (tie->has_joined)
        rn_link_remove(&tie->link);
    tie->has_joined = false;
}

RnSimulation *rn_world_simulation(RnWorld *world) {
    return rn_world_physics(world)->simulation;
}

RnVec2 rn_anchor_position(const RnObject *object, RnVec2 anchor) {
    cairo_matrix_t matrix = rn_object_matrix(object);
    cairo_matrix_transform_point(&matrix, &anchor.x, &anchor.y);
    return (RnVec2){rn_physics_clamp(anchor.x, FARTHEST), rn_physics_clamp(anchor.y, FARTHEST)};
}

RnHold rn_anchor_hold(const RnObject *object, RnVec2 anchor) {
    const RnBody *body = object ? object->body : NULL;
    if (!body || !body->sim || !body->enabled)
        return (RnHold){0};
    return (RnHold){body->sim,
                    {rn_physics_clamp(anchor.x * body->x_axis.x + anchor.y * body->y_axis.x, FARTHEST),
                     rn_physics_clamp(anchor.x * body->x_axis.y + anchor.y * body->y_axis.y, FARTHEST)}};
}

RnHold rn_mount_carry(RnMount *mount, RnWorld *world, RnVec2 position, double rotation) {
    if (!mount->stand_in) {
        mount->stand_in = rn_sim_body_new(rn_world_simulation(world), NULL, position, rotation);
        rn_sim_body_set_motion(mount->stand_in, &(RnMotion){RN_BODY_KINEMATIC_POSITION});
    } else if (position.x != mount->position.x || position.y != mount->position.y || rotation != mount->rotation) {
        rn_sim_body_glide(mount->stand_in, position, rotation, RN_STEP_SECONDS);
    } else {
        rn_sim_body_set_velocity(mount->stand_in, (RnVec2){0});
        rn_sim_body_set_angular_velocity(mount->stand_in, 0);
    }
    mount->position = position;
    mount->rotation = rotation;
    return (RnHold){mount->stand_in};
}

void rn_mount_clear(RnMount *mount) {
    g_clear_pointer(&mount->stand_in, rn_sim_body_free);
}
