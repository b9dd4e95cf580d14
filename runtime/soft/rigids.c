/* Particles against rigid bodies. The copy of each body moves through the substeps with the particles, and each push is
 * shared out by mass, so any two masses are stable together. The pieces stay as they were gathered, and particles are
 * taken back to them. */
#include "runtime/soft/solver.h"

#include "runtime/world/state.h"

/* What held a body up in one step is taken to be good for this many times the load in the next. */
#define SUPPORT_MARGIN 2.0

typedef struct {
    RnObstacleBody *body;
    RnVec2 origin, turn; /* Where its centre began, and the unit vector of how far it has turned. */
    RnVec2 fall;         /* Gravity, as it feels that. */
    /* How it was moving as the step began, and how far it has since strayed from that course. */
    RnVec2 velocity, strayed;
    double spin, strayed_angle;
    RnSupport support;
} Mover;

typedef struct {
    RnSoftContact base;
    const RnObstaclePiece *piece;
    Mover *mover;
    bool has_pushed;
} Contact;

static void move(Mover *mover, RnVec2 by, double radians) {
    mover->body->center = rn_vec2_add(mover->body->center, by);
    mover->strayed = rn_vec2_add(mover->strayed, by);
    mover->strayed_angle += radians;
    if (radians != 0)
        mover->turn = rn_vec2_direction(rn_vec2_turn(mover->turn, (RnVec2){1, CLAMP(radians, -1, 1)}));
}

static Mover make_mover(const RnSoftSolver *solver, RnObstacleBody *body) {
    const RnSupport support = ((RnBody *)body->owner)->support;
    const RnVec2 weight = rn_vec2_scale(solver->gravity, body->gravity_scale);
    return (Mover){body,
                   body->center,
                   {1, 0},
                   {body->inverse_mass.x > 0 ? weight.x : 0, body->inverse_mass.y > 0 ? weight.y : 0},
                   body->velocity,
                   .spin = body->spin,
                   .support = support.step >= solver->steps - 1 ? support : (RnSupport){0}};
}

/* The copy knows nothing of the floor that its body stands on, or of its joints. Whatever pushed the body in the last
 * step stands in for those: it keeps the copy on its course as far as its strength goes, and never drives it. */
static void advance(Mover *mover) {
    RnObstacleBody *body = mover->body;
    const double step = RN_SOFT_SUBSTEP, share = SUPPORT_MARGIN / RN_SOFT_SUBSTEPS;
    if (body->type == RN_BODY_DYNAMIC) {
        const RnVec2 gained = mover->support.gained_velocity, way = rn_vec2_direction(gained);
        const double twist = mover->support.gained_spin * share;
        rn_vec2_move(&body->velocity, mover->fall, step);
        rn_vec2_move(&mover->strayed, mover->velocity, -step);
        mover->strayed_angle -= mover->spin * step;
        const double lack = -rn_vec2_dot(mover->strayed, way) / step - rn_vec2_dot(body->velocity, way);
        const double spin_lack = -mover->strayed_angle / step - body->spin;
        rn_vec2_move(&body->velocity, way, CLAMP(lack, 0, rn_vec2_length(gained) * share));
        body->spin += CLAMP(spin_lack, MIN(twist, 0), MAX(twist, 0));
    }
    move(mover, rn_vec2_scale(body->velocity, step), body->spin * step);
}

/* A tile map's edge has solid behind it. */
static double distance_to(const RnObstaclePiece *piece, RnVec2 point, RnVec2 *normal) {
    const double distance = rn_obstacle_piece_distance(piece, point, normal);
    if (piece->count != 2 || rn_vec2_dot(*normal, piece->normals[0]) > -0.999)
        return distance;
    *normal = piece->normals[0];
    return -distance;
}

static double travel_of(const RnObstacleBody *body, const RnObstaclePiece *piece) {
    const double arm = rn_vec2_distance(piece->low, body->center) + rn_vec2_distance(piece->high, piece->low);
    return (rn_vec2_length(body->velocity) + fabs(body->spin) * arm) * RN_STEP_SECONDS;
}

/* Whether a member looks at a piece at all. What it carries would push it along for ever. */
static bool may_meet(const RnSoftMember *member, const RnObstacleBody *body, const RnObstaclePiece *piece,
                     double reach) {
    return rn_bounds_meet(rn_bounds_grow(member->bounds, reach), (RnBounds){piece->low, piece->high}) &&
           rn_layers_meet((RnLayerFilter){0}, body->layers) && !rn_object_is_within(body->object, member->body->object);
}

static void find_contacts(RnSoftSolver *solver, RnSoftMember *member, const RnObstaclePiece *piece, double reach) {
    const RnSoftMaterial *material = &member->body->material;
    const RnBounds range = rn_bounds_grow((RnBounds){piece->low, piece->high}, reach);
    const unsigned first = solver->rigid_contacts->len;
    RnSoftMesh *mesh = member->mesh;
    for (RnSoftParticle *particle = mesh->particles; particle < mesh->particles + mesh->count; particle++) {
        RnVec2 normal;
        if (!rn_bounds_hold(range, particle->at))
            continue;
        const double distance = distance_to(piece, particle->at, &normal);
        /* A body that is part of the way through a one-way surface goes on through it. */
        if (piece->one_way && !piece->sensor && distance < 2 * mesh->radius && (distance < 0 || normal.y > 0.7)) {
            g_array_set_size(solver->rigid_contacts, first);
            return;
        }
        const bool is_behind = piece->count == 2 && rn_vec2_dot(rn_vec2_subtract(particle->at, piece->points[0]),
                                                                piece->normals[0]) < -mesh->radius;
        if (distance > reach || is_behind || (piece->one_way && normal.y > -0.1) || member->room <= 0)
            continue;
        const Contact contact = {{member, particle, sqrt(material->friction * piece->friction),
                                  MAX(material->restitution, piece->restitution), MAX(mesh->radius - distance, 0)},
                                 piece,
                                 &g_array_index(solver->movers, Mover, piece->body)};
        g_array_append_val(solver->rigid_contacts, contact);
        member->room--;
        const RnObstacleBody *body = contact.mover->body;
        const RnVec2 velocity = rn_obstacle_body_velocity_at(body, particle->at);
        if (!piece->sensor)
            rn_soft_member_press(member, distance - mesh->radius,
                                 (RnSoftPress){normal, velocity, 1 / MAX(body->inverse_mass.x, body->inverse_mass.y)});
    }
}

void rn_soft_rigids_find(RnSoftSolver *solver, RnSoftMember **island, unsigned count, RnBounds bounds) {
    RnObstacleSet *set = &solver->obstacles;
    if (!solver->movers) {
        solver->movers = g_array_new(FALSE, FALSE, sizeof(Mover));
        solver->rigid_contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    }
    rn_obstacle_set_gather(set, solver->world, rn_bounds_grow(bounds, RN_SOFT_TOP_SPEED * RN_STEP_SECONDS));
    g_array_set_size(solver->rigid_contacts, 0);
    g_array_set_size(solver->movers, set->body_count);
    for (unsigned i = 0; i < set->body_count; i++)
        g_array_index(solver->movers, Mover, i) = make_mover(solver, &set->bodies[i]);
    for (RnSoftMember **each = island; each < island + count && !(*each)->body->object->own.done; each++) {
        RnSoftMember *member = *each;
        const RnObstaclePiece *end = set->pieces + set->piece_count;
        double reach = rn_soft_member_reach(member), blow = 0;
        /* Whatever strikes it may drive it as far into something else. */
        for (const RnObstaclePiece *piece = set->pieces; piece < end && member->body->material.continuous; piece++) {
            const double travel = travel_of(&set->bodies[piece->body], piece);
            if (travel > blow && may_meet(member, &set->bodies[piece->body], piece, reach + travel))
                blow = travel;
        }
        for (unsigned i = 0; i < count && member->body->material.continuous; i++)
            if (island[i] != member &&
                rn_bounds_meet(rn_bounds_grow(island[i]->bounds, reach + island[i]->travel), member->bounds))
                blow = MAX(blow, island[i]->travel);
        reach += MIN(blow, RN_SOFT_TOP_SPEED * RN_STEP_SECONDS);
        for (const RnObstaclePiece *piece = set->pieces; piece < end && member->room > 0; piece++)
            if (may_meet(member, &set->bodies[piece->body], piece, reach))
                find_contacts(solver, member, piece, reach);
    }
}

/* Gives how far a particle must be pushed out. One that has gone far in this substep is held behind the plane that it
 * faced at the start, so that it cannot come out on the other side. */
static double measure(Contact *contact) {
    const Mover *mover = contact->mover;
    const RnSoftParticle *particle = contact->base.particle;
    const double radius = contact->base.member->mesh->radius;
    RnVec2 way = rn_vec2_subtract(particle->at, particle->before), normal;
    rn_vec2_move(&way, rn_obstacle_body_velocity_at(mover->body, particle->at), -RN_SOFT_SUBSTEP);
    if (4 * rn_vec2_dot(way, way) < radius * radius || !contact->base.member->body->material.continuous ||
        contact->piece->sensor)
        way = (RnVec2){0};
    const RnVec2 arm = rn_vec2_subtract(rn_vec2_subtract(particle->at, way), mover->body->center);
    const double distance =
        distance_to(contact->piece, rn_vec2_add(mover->origin, rn_vec2_unturn(arm, mover->turn)), &normal);
    normal = rn_vec2_turn(normal, mover->turn);
    const double gap = distance + rn_vec2_dot(way, normal) - radius;
    /* A sensor has to be overlapped. */
    return rn_soft_contact_measure(&contact->base, gap + contact->piece->sensor * RN_SOFT_TOUCH, normal);
}

static RnVec2 point_of(const Contact *contact) {
    RnVec2 point = contact->base.particle->at;
    rn_vec2_move(&point, contact->base.normal, -contact->base.member->mesh->radius);
    return point;
}

/* The body takes an impulse, and is put where that would have brought it had it come at the substep's start. */
static void shove(Mover *mover, RnVec2 point, RnVec2 impulse) {
    RnObstacleBody *body = mover->body;
    const RnVec2 velocity = body->velocity;
    const double spin = body->spin;
    rn_obstacle_body_push(body, point, impulse);
    move(mover, rn_vec2_scale(rn_vec2_subtract(body->velocity, velocity), RN_SOFT_SUBSTEP),
         (body->spin - spin) * RN_SOFT_SUBSTEP);
}

/* Parts the two by `depth`, and holds back their sliding as far as friction can. The particle has this `yield`. */
static void push_apart(const Contact *contact, double depth, double yield) {
    RnSoftParticle *particle = contact->base.particle;
    const RnObstacleBody *body = contact->mover->body;
    const RnVec2 point = point_of(contact), normal = contact->base.normal, along = {-normal.y, normal.x};
    const double both = yield + rn_obstacle_body_yield(body, point, normal);
    const double both_along = yield + rn_obstacle_body_yield(body, point, along);
    if (both < 1e-12)
        return;
    const double push = depth / both, grip = contact->base.friction * push;
    const double slide = (yield > 0) * rn_vec2_dot(rn_vec2_subtract(particle->at, particle->before), along) -
                         rn_vec2_dot(rn_obstacle_body_velocity_at(body, point), along) * RN_SOFT_SUBSTEP;
    const double hold = both_along < 1e-12 ? 0 : CLAMP(-slide / both_along, -grip, grip);
    const RnVec2 shift = rn_vec2_turn((RnVec2){push, hold}, normal);
    rn_vec2_move(&particle->at, shift, yield);
    if (body->type == RN_BODY_DYNAMIC)
        shove(contact->mover, point, rn_vec2_scale(shift, -1 / RN_SOFT_SUBSTEP));
}

static void bounce(const Contact *contact) {
    const RnSoftMember *member = contact->base.member;
    const RnVec2 normal = contact->base.normal, point = point_of(contact);
    const double lack =
        rn_soft_contact_rebound(&contact->base, rn_obstacle_body_velocity_at(contact->mover->body, point));
    if (lack == 0)
        return;
    const double yield = member->yield / member->mesh->free_count;
    const double impulse = lack / (yield + rn_obstacle_body_yield(contact->mover->body, point, normal));
    rn_soft_mesh_kick(member->mesh, normal, impulse * yield);
    shove(contact->mover, point, rn_vec2_scale(normal, -impulse));
}

static void solve(Contact *contact) {
    RnSoftParticle *particle = contact->base.particle;
    const double depth = measure(contact);
    if (contact->piece->sensor)
        return;
    contact->has_pushed = depth > 0;
    if (contact->has_pushed) {
        push_apart(contact, depth, particle->freedom * contact->base.member->yield);
        if (contact->mover->body->type != RN_BODY_DYNAMIC)
            particle->stop = contact->base.normal;
        if (particle->freedom > 0)
            bounce(contact);
    }
    if (contact->base.overlap > 0 && particle->freedom > 0) {
        const double eased = rn_soft_contact_ease(&contact->base);
        rn_vec2_move(&particle->at, contact->base.normal, eased);
        rn_vec2_move(&particle->before, contact->base.normal, eased);
    }
}

/* A particle that is caught between a heavy body and a wall cannot give way, and would be passed through. It stops the
 * body as the wall would, but never throws it back. */
static void prop_up(Contact *contact) {
    if (!contact->has_pushed || rn_vec2_dot(contact->base.particle->stop, contact->base.normal) > -0.7)
        return;
    const double depth = measure(contact),
                 approach = RN_SOFT_SUBSTEP *
                            rn_vec2_dot(rn_obstacle_body_velocity_at(contact->mover->body, point_of(contact)),
                                        contact->base.normal);
    if (depth > 0 && approach > 0)
        push_apart(contact, MIN(depth, approach), 0);
}

void rn_soft_rigids_solve(RnSoftSolver *solver) {
    Contact *contacts = (Contact *)solver->rigid_contacts->data;
    const unsigned count = solver->rigid_contacts->len;
    for (unsigned i = 0; i < solver->movers->len && count > 0; i++)
        advance(&g_array_index(solver->movers, Mover, i));
    /* What gives way least goes last. */
    for (int pass = 0; pass < 4; pass++) {
        for (unsigned i = 0; i < count; i++) {
            const RnBodyType type = contacts[i].mover->body->type;
            const int turn = type == RN_BODY_DYNAMIC ? 0 : type == RN_BODY_FIXED ? 2 : 1;
            if (turn == pass)
                solve(&contacts[i]);
            else if (turn == 0 && pass == 3)
                prop_up(&contacts[i]);
        }
    }
}

void rn_soft_rigids_finish(RnSoftSolver *solver) {
    for (unsigned i = 0; i < solver->rigid_contacts->len; i++) {
        const Contact *contact = &g_array_index(solver->rigid_contacts, Contact, i);
        const RnObstacleBody *body = contact->mover->body;
        rn_soft_contact_report(&contact->base, body->object);
        /* If it slept, it would stay in the air when the soft body went. */
        if (contact->base.has_touched && !contact->piece->sensor && body->type == RN_BODY_DYNAMIC)
            rn_sim_body_set_awake(body->sim, true);
    }
    rn_obstacle_set_hand_back(&solver->obstacles, 0);
    for (unsigned i = 0; i < solver->movers->len; i++) {
        const Mover *mover = &g_array_index(solver->movers, Mover, i);
        const RnBodyState state = rn_sim_body_state(mover->body->sim);
        RnSupport *support = &((RnBody *)mover->body->owner)->support;
        *support = mover->support;
        support->step = solver->steps;
        support->velocity = rn_vec2_add(state.velocity, rn_vec2_scale(mover->fall, RN_STEP_SECONDS));
        support->spin = state.angular_velocity * G_PI / 180;
    }
}

void rn_soft_rigids_note_support(const RnSoftSolver *solver, RnLink *bodies) {
    RN_FOR_EACH (link, bodies) {
        RnBody *body = RN_CONTAINER(link, RnBody, link);
        if (body->support.step != solver->steps)
            continue;
        const RnBodyState state = rn_sim_body_state(body->sim);
        body->support.gained_velocity = rn_vec2_subtract(state.velocity, body->support.velocity);
        body->support.gained_spin = state.angular_velocity * G_PI / 180 - body->support.spin;
    }
}
