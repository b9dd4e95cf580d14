/* How a mesh moves by itself: position-based dynamics with compliance, once over each constraint in each of many small
 * steps. A constraint never overshoots, so no setting is unstable, and each moves its particles equally and oppositely.
 *
 * Stiffness is a frequency, so a body sags alike whatever its mass. Here it is the square of the angle that the spring
 * would swing through in one substep. */
#include "runtime/soft/mesh.h"

/* In Hz, for a body of the usual size. */
#define SLOWEST_SPRING 3.0
#define FASTEST_SPRING 45.0
#define FASTEST_AREA 70.0
#define USUAL_SIDE 120.0
#define USUAL_COUNT 49.0
/* The whole area is held this many times as firmly as a cell's. */
#define WHOLE_FIRMNESS 12.0
/* Below this share of its area a triangle is about to turn inside out, and is pushed back whatever the settings. */
#define LEAST_AREA 0.15
#define LEAST_AREA_STIFFNESS 1.0
/* A corner is moved by at most this share of its sides' length in a substep. More would feed on itself. */
#define MOST_PRESSURE 0.1
/* How fast a jelly's wobble is damped, each second, at a damping of 1. */
#define CALMING 30.0

typedef struct {
    double stiffness, damping;
} Response;

static double swing_of(const RnSoftMesh *mesh, double hertz) {
    /* This keeps the share by which it sags about the same at any size and with any number of particles. */
    const double tuning = sqrt(mesh->count / USUAL_COUNT * USUAL_SIDE / sqrt(mesh->size.x * mesh->size.y));
    return 2 * G_PI * hertz * CLAMP(tuning, 0.4, 3) * RN_SOFT_SUBSTEP;
}

static void pull_springs(RnSoftMesh *mesh, const RnSoftMaterial *material) {
    const double bend = material->bend_stiffness, starch = bend * bend / 2;
    /* By kind, when squeezed and when stretched. Cloth hardly minds being squeezed or sheared, and so folds. */
    const double shares[2][RN_SPRING_KINDS][2] = {
        [RN_SOFT_JELLY] = {{1, 1}, {0.5, 0.5}, {bend, bend}},
        [RN_SOFT_CLOTH] = {{0.02, 4}, {0.002 + starch, 0.05 + starch}, {2 * starch, 0}}};
    const double swing = swing_of(mesh, SLOWEST_SPRING * pow(FASTEST_SPRING / SLOWEST_SPRING, material->stiffness));
    Response responses[RN_SPRING_KINDS][2];
    for (int i = 0; i < 2 * RN_SPRING_KINDS; i++) {
        const double share = shares[mesh->is_cloth][i / 2][i % 2];
        responses[i / 2][i % 2] = (Response){share * swing * swing, 2 * material->damping * sqrt(share) * swing};
    }
    for (const RnSoftSpring *spring = mesh->springs; spring < mesh->springs + mesh->spring_count; spring++) {
        RnSoftParticle *a = &mesh->particles[spring->a], *b = &mesh->particles[spring->b];
        const RnVec2 way = rn_vec2_subtract(b->at, a->at);
        const double length = rn_vec2_length(way) + 1e-12, stretch = length - spring->length;
        const Response response = responses[spring->kind][stretch > 0];
        const double parting = rn_vec2_dot(way, rn_vec2_subtract(way, rn_vec2_subtract(b->before, a->before)));
        const double pull =
            (response.stiffness * stretch * length + response.damping * parting) /
            ((1 + (response.stiffness + response.damping) * (a->freedom + b->freedom)) * length * length);
        rn_vec2_move(&a->at, way, pull * a->freedom);
        rn_vec2_move(&b->at, way, -pull * b->freedom);
    }
}

/* Brings a clockwise polygon towards an area. */
static void hold_area(RnSoftMesh *mesh, const guint8 *corners, int count, double wanted, double stiffness) {
    RnSoftParticle *all = mesh->particles;
    RnVec2 growth[RN_SOFT_MOST_RIM]; /* Of the area, as each corner moves. */
    double area = 0, yield = 0;
    for (int i = 0, last = count - 1; i < count; last = i++) {
        const RnVec2 chord = rn_vec2_subtract(all[corners[i + 1 < count ? i + 1 : 0]].at, all[corners[last]].at);
        growth[i] = (RnVec2){chord.y * mesh->sense / 2, -chord.x * mesh->sense / 2};
        area += rn_vec2_dot(growth[i], rn_vec2_subtract(all[corners[i]].at, all[corners[0]].at)) / 2;
        yield += all[corners[i]].freedom * rn_vec2_dot(growth[i], growth[i]);
    }
    const double push =
        CLAMP(stiffness * (wanted - area) / (fabs(wanted) + stiffness * yield + 1e-12), -MOST_PRESSURE, MOST_PRESSURE);
    for (int i = 0; i < count; i++)
        rn_vec2_move(&all[corners[i]].at, growth[i], push * all[corners[i]].freedom);
}

static void hold_areas(RnSoftMesh *mesh, const RnSoftMaterial *material) {
    const double swing = swing_of(mesh, FASTEST_AREA * material->area_stiffness * material->area_stiffness);
    const RnSoftParticle *all = mesh->particles;
    for (const RnSoftCell *cell = mesh->cells; cell < mesh->cells + mesh->cell_count; cell++) {
        const guint8 *corners = cell->corners;
        hold_area(mesh, corners, 4, cell->areas[0] + cell->areas[1], swing * swing);
        for (int i = 0; i < 2; i++) {
            const RnVec2 origin = all[corners[0]].at;
            const double area = rn_vec2_cross(rn_vec2_subtract(all[corners[i + 1]].at, origin),
                                              rn_vec2_subtract(all[corners[i + 2]].at, origin)) *
                                mesh->sense / 2;
            if (area < LEAST_AREA * cell->areas[i] && cell->areas[i] > 0)
                hold_area(mesh, (const guint8[]){corners[0], corners[i + 1], corners[i + 2]}, 3,
                          LEAST_AREA * cell->areas[i], LEAST_AREA_STIFFNESS);
        }
    }
    hold_area(mesh, mesh->rim, mesh->rim_count, mesh->area, WHOLE_FIRMNESS * swing * swing);
}

/* Damping in the springs barely reaches a slow wobble of the whole body. This takes a share off all its motion but that
 * of a rigid body, and so leaves its momentum and its spin alone. */
static void calm(RnSoftMesh *mesh, double share) {
    const RnVec2 center = rn_soft_mesh_center(mesh);
    const bool is_loose = mesh->free_count == mesh->count;
    const RnVec2 drift = is_loose ? mesh->velocity : (RnVec2){0};
    double momentum = 0, inertia = 1e-12;
    for (const RnSoftParticle *particle = mesh->particles; is_loose && particle < mesh->particles + mesh->count;
         particle++) {
        const RnVec2 arm = rn_vec2_subtract(particle->at, center);
        momentum += rn_vec2_cross(arm, particle->velocity);
        inertia += rn_vec2_dot(arm, arm);
    }
    const double spin = momentum / inertia;
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        const RnVec2 arm = rn_vec2_subtract(particle->at, center);
        particle->velocity =
            rn_vec2_mix(particle->velocity, (RnVec2){drift.x - spin * arm.y, drift.y + spin * arm.x}, share);
    }
}

void rn_soft_mesh_advance(RnSoftMesh *mesh, const RnSoftMaterial *material, RnVec2 gravity) {
    rn_soft_mesh_accelerate(mesh, 1 / (1 + material->linear_damping * RN_SOFT_SUBSTEP),
                            rn_vec2_scale(gravity, material->gravity_scale * RN_SOFT_SUBSTEP));
    mesh->velocity = rn_soft_mesh_velocity(mesh);
    if (!mesh->is_cloth)
        calm(mesh, CALMING * material->damping * material->damping * RN_SOFT_SUBSTEP);
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        particle->at = particle->before = (RnVec2){CLAMP(particle->at.x, -RN_SOFT_FARTHEST, RN_SOFT_FARTHEST),
                                                   CLAMP(particle->at.y, -RN_SOFT_FARTHEST, RN_SOFT_FARTHEST)};
        particle->stop = (RnVec2){0};
        rn_vec2_move(&particle->at, particle->velocity, RN_SOFT_SUBSTEP);
    }
    mesh->bounce_substeps -= mesh->bounce_substeps > 0;
    pull_springs(mesh, material);
    if (!mesh->is_cloth)
        hold_areas(mesh, material);
}

void rn_soft_mesh_kick(RnSoftMesh *mesh, RnVec2 normal, double speed) {
    rn_vec2_move(&mesh->velocity, normal, speed);
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++)
        rn_vec2_move(&particle->at, normal, particle->freedom * speed * RN_SOFT_SUBSTEP);
}

void rn_soft_mesh_settle(RnSoftMesh *mesh) {
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++)
        particle->velocity = rn_vec2_scale(rn_vec2_subtract(particle->at, particle->before), 1 / RN_SOFT_SUBSTEP);
}
