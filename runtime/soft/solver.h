/* The inside of the solver. Soft bodies that may meet in a step form an island, which is solved by itself against a
 * copy of the rigid bodies around it. Contacts are found once a step, and solved in each substep. */
#pragma once

#include "runtime/physics/contacts.h"
#include "runtime/physics/obstacles.h"
#include "runtime/physics/ties.h"
#include "runtime/soft/body.h"

/* In px. What comes this near is touching, so that a resting body does not keep letting go. */
#define RN_SOFT_TOUCH 1.0
/* In px a substep. An overlap that a step begins with is undone at this pace, and gives no speed. */
#define RN_SOFT_PARTING 0.5

enum {
    RN_SOFT_MOST_PRESSES = 12
};

/* Something that touches a body. */
typedef struct {
    RnVec2 normal, velocity;
    double mass; /* Infinite if it cannot be moved. */
} RnSoftPress;

/* A body in one step. */
typedef struct {
    RnSoftBody *body;
    RnSoftMesh *mesh;
    RnBounds bounds; /* Of its particles' centres, as the step begins. */
    double travel;   /* How far they are expected to go. */
    double yield;    /* 1 over the mass of a free one. */
    unsigned island;
    int room; /* For more contacts. It bounds the work where very much is piled in one place. */
    RnSoftPress presses[RN_SOFT_MOST_PRESSES];
    int press_count;
} RnSoftMember;

/* What the two kinds of contact share. Normals point at the particle. */
typedef struct {
    const RnSoftMember *member;
    RnSoftParticle *particle;
    double friction, restitution;
    double overlap; /* What is left of the one that it began with. */
    RnVec2 normal;
    bool has_touched;
    RnVec2 first_point, first_normal;
} RnSoftContact;

/* Arrays keep their memory from step to step. */
struct RnSoftSolver {
    RnTie tie;
    RnWorld *world;
    GPtrArray *bodies;
    gint64 steps;
    RnVec2 gravity;
    RnSoftMember members[RN_MAX_SOFT_BODIES];
    RnObstacleSet obstacles;
    GArray *movers, *rigid_contacts, *pair_contacts;
};

/* Notes it, if it is so near or so fast that it will touch in this step. */
void rn_soft_member_press(RnSoftMember *member, double gap, RnSoftPress press);

/* Notes that a contact's surfaces are `gap` apart. Returns how far they have to be pushed, if that is above 0. */
double rn_soft_contact_measure(RnSoftContact *contact, double gap, RnVec2 normal);
/* For one that pushes. Returns by how much faster the two whole bodies must now part, in order to bounce. */
double rn_soft_contact_rebound(const RnSoftContact *contact, RnVec2 others_velocity);
/* Takes this substep's part off its overlap, and returns that. */
double rn_soft_contact_ease(RnSoftContact *contact);
/* Has it announced, if it has touched. */
void rn_soft_contact_report(const RnSoftContact *contact, RnObject *other);

/* rigids.c and pairs.c, for an island of `count` members. Each is called in this order, the second in each substep. */
void rn_soft_rigids_find(RnSoftSolver *solver, RnSoftMember **island, unsigned count, RnBounds bounds);
void rn_soft_rigids_solve(RnSoftSolver *solver);
void rn_soft_rigids_finish(RnSoftSolver *solver);
/* After the rigid bodies' step, for a list of them. */
void rn_soft_rigids_note_support(const RnSoftSolver *solver, RnLink *bodies);

void rn_soft_pairs_find(RnSoftSolver *solver, RnSoftMember **island, unsigned count);
void rn_soft_pairs_solve(RnSoftSolver *solver);
void rn_soft_pairs_finish(RnSoftSolver *solver);

/* How far from its particles' centres a member looks for what it may meet in the step. */
static inline double rn_soft_member_reach(const RnSoftMember *member) {
    return 2 * member->mesh->radius + RN_SOFT_TOUCH + (member->body->material.continuous ? member->travel : 0);
}
