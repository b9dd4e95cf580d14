#include "runtime/soft/body.h"

#include "runtime/physics/outline.h"

/* In px. */
#define LEAST_SIDE 2.0
#define MOST_SIDE 1e5

static double side_of(double length) {
    return length > LEAST_SIDE ? MIN(length, MOST_SIDE) : LEAST_SIDE;
}

static RnSoftFrame frame_of(const RnObject *object) {
    const cairo_matrix_t matrix = rn_object_matrix(object);
    const RnVec2 across = {matrix.xx, matrix.yx}, down = {matrix.xy, matrix.yy}, axis = rn_vec2_direction(across);
    return (RnSoftFrame){
        {rn_physics_clamp(matrix.x0, RN_SOFT_FARTHEST), rn_physics_clamp(matrix.y0, RN_SOFT_FARTHEST)},
        rn_vec2_is_zero(axis) ? (RnVec2){1, 0} : axis,
        {side_of(rn_vec2_length(across) * object->own.width), side_of(rn_vec2_length(down) * object->own.height)},
        rn_vec2_cross(across, down) < 0 ? -1 : 1,
    };
}

static RnVec2 to_frame(const RnSoftFrame *frame, RnVec2 point) {
    point = rn_vec2_unturn(rn_vec2_subtract(point, frame->center), frame->axis);
    return (RnVec2){point.x, point.y * frame->sense};
}

static RnVec2 to_world(const RnSoftFrame *frame, RnVec2 point) {
    return rn_vec2_add(frame->center, rn_vec2_turn((RnVec2){point.x, point.y * frame->sense}, frame->axis));
}

static void note_object(RnSoftBody *body) {
    body->frame = frame_of(body->object);
    body->pose = body->object->own.pose;
}

static void fit(RnSoftBody *body) {
    const RnObjectFields *own = &body->object->own;
    const RnVec2 size = body->frame.size;
    rn_soft_mesh_fit(body->mesh, size, MIN(size.x / own->width, size.y / own->height));
    body->mesh->sense = body->frame.sense;
}

static void build(RnSoftBody *body, RnVec2 velocity) {
    g_free(body->mesh);
    RnSoftMesh *mesh = body->mesh = rn_soft_mesh_new(&body->form);
    note_object(body);
    fit(body);
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        particle->shown = particle->last_shown = particle->rest;
        particle->at = to_world(&body->frame, particle->rest);
    }
    rn_soft_mesh_accelerate(mesh, 0, velocity);
}

/* A parent's moving does not count, so pins stay where they are in the world. */
static void follow_object(RnSoftBody *body) {
    const RnSoftFrame old = body->frame, now = frame_of(body->object);
    const RnPose *pose = &body->object->own.pose;
    const RnVec2 growth = {now.size.x / old.size.x, now.size.y / old.size.y};
    const bool is_resized = fabs(growth.x - 1) + fabs(growth.y - 1) > 1e-9 || now.sense != old.sense;
    if (!is_resized && pose->x == body->pose.x && pose->y == body->pose.y && pose->rotation == body->pose.rotation &&
        pose->scale_x == body->pose.scale_x)
        return;
    RnSoftMesh *mesh = body->mesh;
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        const RnVec2 place = to_frame(&old, particle->at);
        particle->shown = (RnVec2){place.x * growth.x, place.y * growth.y};
        particle->at = to_world(&now, particle->shown);
    }
    note_object(body);
    if (is_resized)
        fit(body);
}

static bool is_same_form(const RnSoftForm *a, const RnSoftForm *b) {
    return a->mode == b->mode && a->shape == b->shape && a->pinning == b->pinning && a->columns == b->columns &&
           a->rows == b->rows && a->radius == b->radius;
}

RnSoftMesh *rn_soft_body_prepare(RnSoftBody *body) {
    if (!body->mesh)
        build(body, rn_vec2_add(body->first_velocity, body->inherited));
    else if (!is_same_form(&body->form, &body->mesh->form))
        build(body, rn_soft_mesh_velocity(body->mesh));
    else
        follow_object(body);
    /* What is being dragged must not gather speed from gravity all the while. */
    if (body->object->is_lifted)
        rn_soft_mesh_accelerate(body->mesh, 1, rn_vec2_scale(rn_soft_mesh_velocity(body->mesh), -1));
    return body->mesh;
}

static void turn_object(RnObject *object, RnVec2 by) {
    rn_object_set_world_rotation(object, rn_object_world_rotation(object) + atan2(by.y, by.x) * 180 / G_PI);
}

void rn_soft_body_reset(RnSoftBody *body) {
    if (body->has_home) {
        turn_object(body->object, rn_vec2_unturn(body->home.axis, frame_of(body->object).axis));
        rn_object_set_world_position(body->object, body->home.center);
        body->object->has_previous_pose = false;
    }
    build(body, body->first_velocity);
}

/* A loose jelly's object also turns, by the angle that best lays the rest shape over the particles. */
void rn_soft_body_lead(RnSoftBody *body) {
    const RnSoftMesh *mesh = body->mesh;
    const RnSoftFrame frame = frame_of(body->object);
    const RnVec2 center = rn_soft_mesh_center(mesh);
    RnVec2 turn = {0};
    if (!mesh->is_cloth && mesh->free_count == mesh->count) {
        for (const RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++)
            turn = rn_vec2_add(turn, rn_vec2_unturn(rn_vec2_subtract(particle->at, center),
                                                    (RnVec2){particle->rest.x, particle->rest.y * mesh->sense}));
        turn_object(body->object, rn_vec2_unturn(turn, frame.axis));
    }
    rn_object_set_world_position(body->object, center);
}

void rn_soft_body_show(RnSoftBody *body) {
    RnSoftMesh *mesh = body->mesh;
    note_object(body);
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        particle->last_shown = particle->shown;
        particle->shown = to_frame(&body->frame, particle->at);
    }
}

void rn_soft_body_clear(RnSoftBody *body) {
    g_clear_pointer(&body->mesh, g_free);
    body->has_home = false;
    body->bracing = 0;
}
