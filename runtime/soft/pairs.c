/* Soft bodies against each other. A particle meets a jelly's rim, which has no gaps and an inside, so that two jellies
 * neither tangle nor mesh like gears. Cloth may be folded any way, so there it meets the nearest particle. */
#include "runtime/soft/solver.h"

typedef struct {
    RnSoftContact base;
    const RnSoftMember *other;
    int side; /* Of a jelly's rim; or a particle of cloth. */
    /* It is between these two of the other's particles, by their shares. */
    RnSoftParticle *ends[2];
    double shares[2];
} Contact;

static RnSoftParticle *on_rim(RnSoftMesh *mesh, int index) {
    index += index < 0 ? mesh->rim_count : index >= mesh->rim_count ? -mesh->rim_count : 0;
    return &mesh->particles[mesh->rim[index]];
}

/* Gives the gap to the rim, having slid on to the next side if the particle has passed the end of its own. */
static double meet_rim(Contact *contact, RnVec2 *normal) {
    RnSoftMesh *mesh = contact->other->mesh;
    const RnVec2 at = contact->base.particle->at;
    double share = rn_segment_share(on_rim(mesh, contact->side)->at, on_rim(mesh, contact->side + 1)->at, at);
    if (share == 0 || share == 1) {
        contact->side = (contact->side + (share == 0 ? mesh->rim_count - 1 : 1)) % mesh->rim_count;
        share = rn_segment_share(on_rim(mesh, contact->side)->at, on_rim(mesh, contact->side + 1)->at, at);
    }
    contact->ends[0] = on_rim(mesh, contact->side);
    contact->ends[1] = on_rim(mesh, contact->side + 1);
    contact->shares[0] = 1 - share;
    contact->shares[1] = share;
    /* At a corner, the line between its neighbours tells outside from inside. */
    const RnVec2 chord = rn_vec2_subtract(on_rim(mesh, contact->side + 1 + (share == 1))->at,
                                          on_rim(mesh, contact->side - (share == 0))->at);
    const RnVec2 away = rn_vec2_subtract(at, rn_vec2_mix(contact->ends[0]->at, contact->ends[1]->at, share));
    const double distance = copysign(rn_vec2_length(away), rn_vec2_cross(away, chord) * mesh->sense);
    *normal = fabs(distance) > 1e-6 ? rn_vec2_scale(away, 1 / distance)
                                    : rn_vec2_direction((RnVec2){chord.y * mesh->sense, -chord.x * mesh->sense});
    return distance;
}

static double meet_particle(Contact *contact, RnVec2 *normal) {
    const RnSoftParticle *own = contact->base.particle;
    contact->ends[0] = contact->ends[1] = &contact->other->mesh->particles[contact->side];
    contact->shares[0] = 1;
    *normal = rn_vec2_direction(rn_vec2_subtract(own->before, contact->ends[0]->before));
    return rn_vec2_is_zero(*normal) ? 0 : rn_vec2_dot(*normal, rn_vec2_subtract(own->at, contact->ends[0]->at));
}

static double radii_of(const Contact *contact) {
    return contact->base.member->mesh->radius + contact->other->mesh->radius;
}

/* Finds the other's side or particle that is nearest. Gives the distance, which is below 0 inside a jelly. */
static double find_nearest(Contact *contact) {
    RnSoftMesh *mesh = contact->other->mesh;
    const RnVec2 at = contact->base.particle->at;
    double least = INFINITY;
    int winding = 0;
    for (int i = 0; i < (mesh->is_cloth ? mesh->count : mesh->rim_count); i++) {
        RnVec2 near = mesh->particles[i].at;
        if (!mesh->is_cloth) {
            const RnVec2 from = on_rim(mesh, i)->at, to = on_rim(mesh, i + 1)->at;
            near = rn_vec2_mix(from, to, rn_segment_share(from, to, at));
            if ((from.y <= at.y) != (to.y <= at.y) &&
                (rn_vec2_cross(rn_vec2_subtract(to, from), rn_vec2_subtract(at, from)) > 0) == (to.y > from.y))
                winding += to.y > from.y ? 1 : -1;
        }
        const RnVec2 away = rn_vec2_subtract(at, near);
        if (rn_vec2_dot(away, away) < least) {
            least = rn_vec2_dot(away, away);
            contact->side = i;
        }
    }
    if (mesh->is_cloth)
        return sqrt(least);
    /* Where a rim is twisted, its sides face the wrong way. */
    const double distance = meet_rim(contact, &contact->base.normal);
    return (distance < 0) == (winding * mesh->sense > 0) ? distance : INFINITY;
}

static void find_contacts(RnSoftSolver *solver, RnSoftMember *member, const RnSoftMember *other) {
    const RnSoftMaterial *own = &member->body->material, *others = &other->body->material;
    RnSoftMesh *mesh = member->mesh;
    const double reach = 1.25 * (mesh->radius + other->mesh->radius) + RN_SOFT_TOUCH +
                         (own->continuous || others->continuous ? member->travel + other->travel : 0);
    const RnBounds range = rn_bounds_grow(other->bounds, reach);
    if (!rn_bounds_meet(range, member->bounds) || (other->mesh->is_cloth && !mesh->is_cloth))
        return;
    for (int i = 0; i < (mesh->is_cloth ? mesh->count : mesh->rim_count) && member->room > 0; i++) {
        RnSoftParticle *particle = mesh->is_cloth ? &mesh->particles[i] : on_rim(mesh, i);
        if (!rn_bounds_hold(range, particle->at))
            continue;
        Contact contact = {
            {member, particle, sqrt(own->friction * others->friction), MAX(own->restitution, others->restitution)},
            other};
        const double distance = find_nearest(&contact);
        contact.base.overlap = MAX(radii_of(&contact) - distance, 0);
        member->room--;
        if (!other->mesh->is_cloth)
            rn_soft_member_press(
                member, distance - radii_of(&contact),
                (RnSoftPress){contact.base.normal, contact.ends[0]->velocity, MAX(others->mass, other->body->bracing)});
        if (distance < reach)
            g_array_append_val(solver->pair_contacts, contact);
    }
}

void rn_soft_pairs_find(RnSoftSolver *solver, RnSoftMember **island, unsigned count) {
    if (!solver->pair_contacts)
        solver->pair_contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    g_array_set_size(solver->pair_contacts, 0);
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < count; j++)
            if (i != j)
                find_contacts(solver, island[i], island[j]);
}

/* `place` is the offset of a vector in a particle. Gives the particle's, less that of the point that it meets. */
static RnVec2 compare(const Contact *contact, size_t place) {
    RnVec2 difference = G_STRUCT_MEMBER(RnVec2, contact->base.particle, place);
    for (int i = 0; i < 2; i++)
        rn_vec2_move(&difference, G_STRUCT_MEMBER(RnVec2, contact->ends[i], place), -contact->shares[i]);
    return difference;
}

/* Changes that difference, sharing the change out by mass. */
static void part(const Contact *contact, size_t place, RnVec2 change) {
    const double own = contact->base.particle->freedom * contact->base.member->yield;
    double yields[2], all = own;
    for (int i = 0; i < 2; i++) {
        yields[i] = contact->ends[i]->freedom * contact->other->yield * contact->shares[i];
        all += yields[i] * contact->shares[i];
    }
    /* Next to a pin, the far end of a side would be flung away as by a lever. */
    all = MAX(all, (yields[0] + yields[1]) / 2);
    if (all == 0)
        return;
    rn_vec2_move(&G_STRUCT_MEMBER(RnVec2, contact->base.particle, place), change, own / all);
    for (int i = 0; i < 2; i++)
        rn_vec2_move(&G_STRUCT_MEMBER(RnVec2, contact->ends[i], place), change, -yields[i] / all);
}

#define AT offsetof(RnSoftParticle, at)
#define BEFORE offsetof(RnSoftParticle, before)

static void bounce(const Contact *contact) {
    const RnSoftMember *own = contact->base.member, *other = contact->other;
    const double lack = rn_soft_contact_rebound(&contact->base, other->mesh->velocity);
    if (lack == 0)
        return;
    const double yield = own->yield / own->mesh->free_count,
                 share = yield / (yield + other->yield / other->mesh->free_count);
    rn_soft_mesh_kick(own->mesh, contact->base.normal, lack * share);
    rn_soft_mesh_kick(other->mesh, contact->base.normal, lack * (share - 1));
}

void rn_soft_pairs_solve(RnSoftSolver *solver) {
    for (unsigned i = 0; i < solver->pair_contacts->len; i++) {
        Contact *contact = &g_array_index(solver->pair_contacts, Contact, i);
        RnVec2 normal;
        const double distance =
            contact->other->mesh->is_cloth ? meet_particle(contact, &normal) : meet_rim(contact, &normal);
        const double excess = rn_soft_contact_measure(&contact->base, distance - radii_of(contact), normal);
        const RnVec2 way = rn_vec2_subtract(compare(contact, AT), compare(contact, BEFORE));
        /* A rim can fold round a particle. Only what the two have just closed is undone with force. */
        const double depth = MIN(excess, MAX(-rn_vec2_dot(way, normal), 0));
        contact->base.overlap += excess - depth;
        if (depth > 0) {
            const double grip = contact->base.friction * depth;
            const double slide = rn_vec2_cross(normal, way);
            part(contact, AT, rn_vec2_turn((RnVec2){depth, CLAMP(-slide, -grip, grip)}, normal));
            bounce(contact);
        }
        if (contact->base.overlap > 0) {
            const RnVec2 eased = rn_vec2_scale(normal, rn_soft_contact_ease(&contact->base));
            part(contact, AT, eased);
            part(contact, BEFORE, eased);
        }
    }
}

void rn_soft_pairs_finish(RnSoftSolver *solver) {
    for (unsigned i = 0; i < solver->pair_contacts->len; i++) {
        const Contact *contact = &g_array_index(solver->pair_contacts, Contact, i);
        rn_soft_contact_report(&contact->base, contact->other->body->object);
    }
}
