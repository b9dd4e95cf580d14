/* The inside of the simulation, for the C++ files that wrap Box2D.
 *
 * Box2D aborts on values that it does not like, so every number is clamped on its way in, and shapes and masses are
 * filled in directly rather than through the functions that assert. */
#pragma once

#include "runtime/physics/outline.h"

#include <algorithm>
#include <box2d/box2d.h>
#include <cmath>
#include <vector>

struct RnSimBody {
    RnSimulation *simulation;
    void *owner;
    long serial;
    b2Body *body = nullptr;
    RnLayerFilter layers = {};
    uint64_t family = 0;
    bool shuns_family = false;
    bool is_choosy = false;           /* It has one-way fixtures or a rim, and so turns some contacts down. */
    float load = 0;                   /* The impulse with which others have pressed on it in this step. */
    float ball_radius = 0;            /* In metres, if it is a circle. */
    b2FrictionJoint *brake = nullptr; /* Resists its rolling. */
    size_t brake_index = 0;           /* In the simulation's `braked`. */
    b2Joint *lock = nullptr;          /* Holds it on an axis, or in place. */
    RnMotion motion = {RN_BODY_FIXED};
    RnOutlineMass geometry = {1, {0, 0}, 1};
    /* The first solid that it met in the latest step in which it met any, and its own pose from there at that moment.
     */
    long struck_step = -1, struck_serial = -1;
    b2Transform struck_pose = {};
    std::vector<b2Vec2> rim = {}; /* Its whole outline, if that is in several pieces. */
    /* Its pose at the latest look, the step since which it has been still, and its place in a pile. */
    b2Vec2 looked_position = {0, 0};
    float looked_angle = 0;
    long still_since = 0, gathered_step = -1;
    RnSimBody *next_in_pile = nullptr;
};

struct RnSimulation final : b2ContactListener, b2ContactFilter, b2DestructionListener {
    b2World world{b2Vec2(0, 0)};
    b2Body *ground = nullptr;
    RnContactListener listener = nullptr;
    void *context = nullptr;
    long next_serial = 0, steps = 0;
    /* Since the last step: the neighbours that were looked at, and those that the solver may make contacts of. */
    long visits = 0, new_pairs = 0;
    std::vector<RnSimBody *> braked;
    std::vector<RnSimBody *> drowsy; /* They begin the next step asleep, if something holds them up. */
    struct Departure {
        b2Body *body;
        b2Vec2 position;
        float angle;
    };
    std::vector<Departure> departures; /* Of this step. It is kept for its memory. */

    bool ShouldCollide(b2Fixture *first, b2Fixture *second) override;
    void BeginContact(b2Contact *contact) override;
    void EndContact(b2Contact *contact) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override;
    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override;
    void SayGoodbye(b2Joint *joint) override;
    void SayGoodbye(b2Fixture *) override {
    }
};

namespace rn_sim {

constexpr double pixels_per_metre = 50;
constexpr double radians_per_degree = M_PI / 180;
constexpr double reach = 1e7;      /* In px. Farther out, floats are too coarse to simulate with. */
constexpr double top_speed = 6000; /* In px/s: the two metres a step that the solver allows. */
constexpr double top_spin = 5400;  /* In °/s: its quarter turn a step. */

inline b2Vec2 to_metres(RnVec2 pixels, double limit = reach) {
    return {float(rn_physics_clamp(pixels.x, limit) / pixels_per_metre),
            float(rn_physics_clamp(pixels.y, limit) / pixels_per_metre)};
}

inline RnVec2 to_pixels(b2Vec2 metres) {
    return {metres.x * pixels_per_metre, metres.y * pixels_per_metre};
}

/* Whole turns are dropped from an angle that is too large for a float to hold well. */
inline float to_radians(double degrees) {
    degrees = rn_physics_clamp(degrees, 1e15);
    return float((std::abs(degrees) > 1e5 ? std::fmod(degrees, 360) : degrees) * radians_per_degree);
}

inline float within(double number, double low, double high) {
    return float(std::max(low, rn_physics_clamp(number, high)));
}

inline RnSimBody *body_of(b2Fixture *fixture) {
    return reinterpret_cast<RnSimBody *>(fixture->GetBody()->GetUserData().pointer);
}

inline bool is_one_way(b2Fixture *fixture) {
    return fixture->GetUserData().pointer != 0;
}

inline bool can_meet(b2Fixture *first, b2Fixture *second) {
    const RnSimBody *a = body_of(first), *b = body_of(second);
    return rn_layers_meet(a->layers, b->layers) && !((a->shuns_family || b->shuns_family) && a->family == b->family);
}

/* Calls a function for each fixture of another body whose box and layer meet one of this body's, give or take a margin
 * in metres. */
template <typename Visit> void visit_neighbours(RnSimBody *self, Visit visit, float margin = 0) {
    b2Body *body = self->body;
    struct Query : b2QueryCallback {
        RnSimulation *simulation = nullptr;
        Visit *visit = nullptr;
        b2Fixture *own = nullptr;
        bool ReportFixture(b2Fixture *other) override {
            if (other->GetBody() != own->GetBody() && can_meet(own, other))
                (*visit)(own, other);
            simulation->visits++;
            return !rn_simulation_is_overcrowded(simulation);
        }
    } query;
    query.simulation = self->simulation;
    query.visit = &visit;
    for (query.own = body->GetFixtureList(); query.own && body->IsEnabled(); query.own = query.own->GetNext()) {
        b2AABB box;
        query.own->GetShape()->ComputeAABB(&box, body->GetTransform(), 0);
        box.lowerBound -= b2Vec2(margin, margin);
        box.upperBound += b2Vec2(margin, margin);
        body->GetWorld()->QueryAABB(&query, box);
    }
}

/* Whether two fixtures would overlap if the first were moved by so many metres. */
bool overlaps(b2Fixture *first, b2Fixture *second, b2Vec2 shift);
/* The solver looks at no contact of a sleeping body with a fixed one, so it would not notice that come or go. */
void wake_around(RnSimBody *self);
/* For a body that has come somewhere other than by the solver's doing. */
void arrive(RnSimBody *self);

/* It leaves the body's layers and mass alone. */
b2Fixture *add_fixture(b2Body *body, const b2Shape &shape, RnSurface surface);
/* A convex polygon of 3 to 8 points in pixels, wound as a tidy outline is. */
b2PolygonShape make_polygon(const RnVec2 *points, int count);

/* Gives a body the brake that its motion and outline call for, or takes that away. */
void fit_brake(RnSimBody *self);
void remove_brake(RnSimBody *self);
/* After a step, sets each brake by how hard its ball was pressed. */
void adjust_brakes(RnSimulation *simulation, double seconds);
void put_drowsy_to_sleep(RnSimulation *simulation);
/* After a step. */
void put_piles_to_sleep(RnSimulation *simulation);

/* Steps the world. A body that the solver loses hold of is put back where it was, at rest. */
void step_with_rescue(RnSimulation *simulation, float seconds, int velocity_iterations, int position_iterations);

} // namespace rn_sim
