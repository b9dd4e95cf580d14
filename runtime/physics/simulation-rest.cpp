/* Coming to rest: rolling resistance, and starting asleep. */
#include "runtime/physics/simulation-private.h"

#include <new>

namespace rn_sim {

/* In px/s². It presses a ball that is seen from above on to the ground, whatever the scene's gravity is. */
constexpr double standard_gravity = 980;

namespace {

/* A friction joint to the ground that resists only turning. Box2D's own also solves for sliding, however little it is
 * allowed to resist that, which took an eighth of the step of a heap of balls. */
struct TurningBrake final : b2FrictionJoint {
    explicit TurningBrake(const b2FrictionJoint &joint) : b2FrictionJoint(joint) {
    }

    void SolveVelocityConstraints(const b2SolverData &data) override {
        float &spin = data.velocities[m_indexB].w;
        float before = m_angularImpulse, most = data.step.dt * m_maxTorque;
        m_angularImpulse = b2Clamp(before - m_angularMass * spin, -most, most);
        spin += m_invIB * (m_angularImpulse - before);
    }
};

/* Box2D makes only its own kinds of joint, so this takes the place of one, with its links. */
b2FrictionJoint *resist_only_turning(b2FrictionJoint *joint) {
    static_assert(sizeof(TurningBrake) == sizeof(b2FrictionJoint), "Box2D frees it by that size.");
    const TurningBrake copy(*joint);
    joint->~b2FrictionJoint();
    return new (joint) TurningBrake(copy);
}

} // namespace

void remove_brake(RnSimBody *self) {
    if (!self->brake)
        return;
    std::vector<RnSimBody *> &braked = self->simulation->braked;
    braked[self->brake_index] = braked.back();
    braked.back()->brake_index = self->brake_index;
    braked.pop_back();
    self->simulation->world.DestroyJoint(self->brake);
    self->brake = nullptr;
}

/* Box2D has no rolling resistance. As a joint it is solved with the contacts, and so can hold a ball on a slope. */
void fit_brake(RnSimBody *self) {
    const RnMotion &motion = self->motion;
    remove_brake(self);
    if (motion.type != RN_BODY_DYNAMIC || self->ball_radius == 0 || !(motion.rolling_resistance > 0))
        return;
    b2FrictionJointDef brake;
    brake.bodyA = self->simulation->ground;
    brake.bodyB = self->body;
    brake.localAnchorB = self->body->GetLocalCenter();
    brake.collideConnected = true;
    if (motion.seen_from_above) {
        /* A third of the resistance goes into slowing the roll of a disc, as it does in a side view. */
        double weight = self->body->GetMass() * standard_gravity / pixels_per_metre;
        brake.maxForce = float(within(motion.rolling_resistance, 0, 10) * weight * 2 / 3);
        brake.maxTorque = brake.maxForce * self->ball_radius / 2;
    }
    self->brake = static_cast<b2FrictionJoint *>(self->simulation->world.CreateJoint(&brake));
    if (!motion.seen_from_above)
        self->brake = resist_only_turning(self->brake);
    self->brake_index = self->simulation->braked.size();
    self->simulation->braked.push_back(self);
    self->load = 0;
}

void adjust_brakes(RnSimulation *simulation, double seconds) {
    for (RnSimBody *self : simulation->braked) {
        /* A sleeper keeps its setting, so that a pile does not sag as it wakes. */
        if (self->body->IsAwake() && !self->motion.seen_from_above)
            self->brake->SetMaxTorque(
                within(self->motion.rolling_resistance * self->ball_radius * self->load / seconds, 0, 1e20));
        self->load = 0;
    }
}

static bool is_held_up(RnSimBody *self) {
    const float probe = 2 / pixels_per_metre;
    b2Vec2 down = self->body->GetGravityScale() * self->simulation->world.GetGravity();
    bool is_held = down.Normalize() == 0 || self->motion.lock_y;
    for (b2JointEdge *edge = self->body->GetJointList(); edge; edge = edge->next)
        is_held |= edge->joint != self->brake && edge->joint != self->lock;
    /* What stands beside it overlaps it just as much higher up. */
    auto look = [&](b2Fixture *own, b2Fixture *other) {
        const b2Body *body = other->GetBody();
        is_held |= !own->IsSensor() && !other->IsSensor() && (body->GetType() != b2_dynamicBody || !body->IsAwake()) &&
                   overlaps(own, other, probe * down) && !overlaps(own, other, -2 * probe * down);
    };
    visit_neighbours(self, look, probe);
    return is_held;
}

/* The lowest go first, so that a pile sleeps only as far as it stands on something. */
void put_drowsy_to_sleep(RnSimulation *simulation) {
    auto rank = [gravity = simulation->world.GetGravity()](const RnSimBody *self) {
        return std::pair(-b2Dot(gravity, self->body->GetWorldCenter()), self->serial);
    };
    std::sort(simulation->drowsy.begin(), simulation->drowsy.end(),
              [&](const RnSimBody *a, const RnSimBody *b) { return rank(a) < rank(b); });
    for (RnSimBody *self : simulation->drowsy) {
        b2Body *body = self->body;
        if (body->GetLinearVelocity() == b2Vec2(0, 0) && body->GetAngularVelocity() == 0 && is_held_up(self))
            body->SetAwake(false);
    }
    simulation->drowsy.clear();
}

} // namespace rn_sim

void rn_sim_body_start_asleep(RnSimBody *body) {
    body->simulation->drowsy.push_back(body);
}
