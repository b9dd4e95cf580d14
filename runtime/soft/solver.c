/* The step of all the soft bodies of a world. It comes before that of the rigid bodies, which then move with the
 * impulses that they were given. It runs on one thread, in the order in which the bodies joined. */
#include "runtime/soft/solver.h"

#include "runtime/world/state.h"

enum {
    CONTACTS_A_PARTICLE = 12,
    BOUNCE_SUBSTEPS = 12 * RN_SOFT_SUBSTEPS,
};

#define MOST_GRAVITY 1e6
/* In px/s. Anything slower does not bounce, as with rigid bodies. */
#define SLOWEST_BOUNCE 50.0
/* The share of its speed at which a body counts as stopped. A well damped one never quite is. */
#define STOPPED 0.1
/* The most, in times its own mass, that a jelly is squeezed by. */
#define MOST_LOAD 3.0

double rn_soft_contact_measure(RnSoftContact *contact, double gap, RnVec2 normal) {
    contact->normal = normal;
    if (gap < RN_SOFT_TOUCH && !contact->has_touched) {
        contact->has_touched = true;
        contact->first_normal = normal;
        contact->first_point = contact->particle->at;
        rn_vec2_move(&contact->first_point, normal, -gap - contact->member->mesh->radius);
    }
    contact->overlap = CLAMP(-gap, 0, contact->overlap);
    return -gap - contact->overlap;
}

/* The particles that strike are a small part of the body, and their own bounce would be lost in its springs. So the
 * whole body bounces, once it has been squashed to a stop. */
double rn_soft_contact_rebound(const RnSoftContact *contact, RnVec2 others_velocity) {
    RnSoftMesh *mesh = contact->member->mesh;
    const double parting = rn_vec2_dot(rn_vec2_subtract(mesh->velocity, others_velocity), contact->normal);
    if (mesh->bounce_substeps == 0 && parting < -SLOWEST_BOUNCE) {
        mesh->bounce_substeps = BOUNCE_SUBSTEPS;
        mesh->bounce_normal = contact->normal;
        mesh->strike_speed = -parting;
    }
    if (mesh->bounce_substeps == 0 || parting < -STOPPED * mesh->strike_speed ||
        rn_vec2_dot(contact->normal, mesh->bounce_normal) < 0.9)
        return 0;
    mesh->bounce_substeps = 0;
    return contact->restitution > 0 ? MAX(contact->restitution * mesh->strike_speed - parting, 0) : 0;
}

double rn_soft_contact_ease(RnSoftContact *contact) {
    const double part = MIN(contact->overlap, RN_SOFT_PARTING);
    contact->overlap -= part;
    return part;
}

void rn_soft_contact_report(const RnSoftContact *contact, RnObject *other) {
    if (contact->has_touched && other->body)
        rn_contacts_press(other->world->physics, &(RnSimContact){other->body, contact->member->body->object->body, true,
                                                                 contact->first_point, contact->first_normal});
}

void rn_soft_member_press(RnSoftMember *member, double gap, RnSoftPress press) {
    if (!(gap < RN_SOFT_TOUCH + MAX(rn_vec2_dot(press.velocity, press.normal), 0) * RN_STEP_SECONDS))
        return;
    for (const RnSoftPress *old = member->presses; old < member->presses + member->press_count; old++)
        if (old->mass >= press.mass && rn_vec2_dot(old->normal, press.normal) > 0.9)
            return;
    if (press.mass > MOST_LOAD * member->body->material.mass && member->press_count < RN_SOFT_MOST_PRESSES)
        member->presses[member->press_count++] = press;
}

/* Springs are as stiff as their particles are heavy, so a light jelly would be cut in two by an ordinary crate. While
 * it is caught between two far heavier things it acts with a share of the lighter one's mass. Its motion against the
 * heavier one is slowed to match, so that the new mass brings no energy. */
static void brace(RnSoftMember *member) {
    RnSoftBody *body = member->body;
    const RnSoftPress *end = member->presses + (member->mesh->is_cloth ? 0 : member->press_count), *back = NULL;
    const double before = MAX(body->bracing, body->material.mass);
    body->bracing = 0;
    for (const RnSoftPress *a = member->presses; a < end; a++) {
        for (const RnSoftPress *b = member->presses; b < end && isfinite(a->mass); b++) {
            if (b->mass >= a->mass && a->mass / MOST_LOAD > body->bracing && rn_vec2_dot(a->normal, b->normal) < -0.5) {
                body->bracing = a->mass / MOST_LOAD;
                back = b;
            }
        }
    }
    if (!back)
        return;
    const double kept = sqrt(MIN(before / body->bracing, 1));
    rn_soft_mesh_accelerate(member->mesh, kept, rn_vec2_scale(back->velocity, 1 - kept));
    member->yield = member->mesh->free_count / body->bracing;
}

static RnSoftMember make_member(RnSoftBody *body, unsigned index, RnVec2 gravity) {
    RnSoftMesh *mesh = rn_soft_body_prepare(body);
    RnBounds bounds = {mesh->particles[0].at, mesh->particles[0].at};
    double fastest = 0;
    for (const RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        bounds = rn_bounds_join(bounds, (RnBounds){particle->at, particle->at});
        fastest = MAX(fastest, rn_vec2_dot(particle->velocity, particle->velocity));
    }
    const double speed = sqrt(fastest) + rn_vec2_length(gravity) * fabs(body->material.gravity_scale) * RN_STEP_SECONDS;
    if (!body->has_home)
        body->home = body->frame;
    body->has_home = body->object->body->has_moved = true;
    return (RnSoftMember){body,
                          mesh,
                          bounds,
                          MIN(speed, G_SQRT2 * RN_SOFT_TOP_SPEED) * RN_STEP_SECONDS,
                          mesh->free_count / body->material.mass,
                          index,
                          CONTACTS_A_PARTICLE * mesh->count};
}

static RnBounds range_of(const RnSoftMember *member) {
    return rn_bounds_grow(member->bounds, rn_soft_member_reach(member));
}

/* An island goes by the number of its first member. What is out of play has one to itself. */
static void find_islands(RnSoftMember *members, unsigned count) {
    for (RnSoftMember *a = members; a < members + count; a++) {
        for (const RnSoftMember *b = members; b < a; b++) {
            if (a->island == b->island || !rn_bounds_meet(range_of(a), range_of(b)) || a->body->object->own.done ||
                b->body->object->own.done)
                continue;
            const unsigned kept = MIN(a->island, b->island), merged = MAX(a->island, b->island);
            for (RnSoftMember *each = members; each <= a; each++)
                each->island = each->island == merged ? kept : each->island;
        }
    }
}

static void solve_island(RnSoftSolver *solver, RnSoftMember **island, unsigned count) {
    RnBounds bounds = range_of(island[0]);
    for (unsigned i = 1; i < count; i++)
        bounds = rn_bounds_join(bounds, range_of(island[i]));
    rn_soft_rigids_find(solver, island, count, bounds);
    rn_soft_pairs_find(solver, island, count);
    for (unsigned i = 0; i < count; i++)
        brace(island[i]);
    for (int substep = 0; substep < RN_SOFT_SUBSTEPS; substep++) {
        for (unsigned i = 0; i < count; i++)
            rn_soft_mesh_advance(island[i]->mesh, &island[i]->body->material, solver->gravity);
        /* Walls have the last word, so that nothing is pushed through them. */
        rn_soft_pairs_solve(solver);
        rn_soft_rigids_solve(solver);
        for (unsigned i = 0; i < count; i++)
            rn_soft_mesh_settle(island[i]->mesh);
    }
    rn_soft_rigids_finish(solver);
    rn_soft_pairs_finish(solver);
}

static void before_step(RnTie *tie) {
    RnSoftSolver *solver = RN_CONTAINER(tie, RnSoftSolver, tie);
    const RnVec2 pull = solver->world->scene.gravity;
    solver->gravity = (RnVec2){rn_physics_clamp(pull.x, MOST_GRAVITY), rn_physics_clamp(pull.y, MOST_GRAVITY)};
    const unsigned count = solver->bodies->len;
    solver->steps++;
    for (unsigned i = 0; i < count; i++) {
        RnSoftBody *body = solver->bodies->pdata[i];
        rn_contacts_release(solver->world->physics, body->object->body);
        solver->members[i] = make_member(body, i, solver->gravity);
    }
    find_islands(solver->members, count);
    for (unsigned first = 0; first < count; first++) {
        RnSoftMember *island[RN_MAX_SOFT_BODIES];
        unsigned size = 0;
        for (unsigned i = first; i < count; i++)
            if (solver->members[i].island == first)
                island[size++] = &solver->members[i];
        if (size > 0)
            solve_island(solver, island, size);
    }
}

static void after_step(RnTie *tie) {
    const RnSoftSolver *solver = RN_CONTAINER(tie, RnSoftSolver, tie);
    const GPtrArray *bodies = solver->bodies;
    rn_soft_rigids_note_support(solver, &solver->world->physics->bodies);
    rn_soft_rigids_note_support(solver, &solver->world->physics->limbs);
    for (unsigned i = 0; i < bodies->len; i++)
        rn_soft_body_lead(bodies->pdata[i]);
    for (unsigned i = 0; i < bodies->len; i++)
        rn_soft_body_show(bodies->pdata[i]);
}

static void free_solver(RnSoftSolver *solver) {
    g_ptr_array_unref(solver->bodies);
    rn_obstacle_set_clear(&solver->obstacles);
    g_clear_pointer(&solver->movers, g_array_unref);
    g_clear_pointer(&solver->rigid_contacts, g_array_unref);
    g_clear_pointer(&solver->pair_contacts, g_array_unref);
    g_free(solver);
}

bool rn_soft_body_join(RnSoftBody *body) {
    RnWorld *world = body->object->world;
    RnPhysics *physics = rn_world_physics(world);
    if (!physics->soft) {
        physics->soft = g_new0(RnSoftSolver, 1);
        physics->free_soft = free_solver;
        physics->soft->world = world;
        physics->soft->bodies = g_ptr_array_new();
        rn_tie_join(&physics->soft->tie, world, before_step, after_step);
    }
    GPtrArray *bodies = physics->soft->bodies;
    if (!body->is_joined && bodies->len < RN_MAX_SOFT_BODIES) {
        g_ptr_array_add(bodies, body);
        body->is_joined = true;
    }
    return body->is_joined;
}

void rn_soft_body_leave(RnSoftBody *body) {
    if (!body->is_joined)
        return;
    RnPhysics *physics = body->object->world->physics;
    body->is_joined = false;
    g_ptr_array_remove(physics->soft->bodies, body);
    if (body->object->body)
        rn_contacts_release(physics, body->object->body);
}
