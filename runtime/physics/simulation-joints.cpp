#include "runtime/physics/simulation-joints.h"

#include "runtime/physics/simulation-private.h"

#include <tuple>

using namespace rn_sim;

namespace {

/* In px. A longer lever on a moving body is more than the solver's floats can take. */
constexpr double longest_lever = 1e5;
constexpr double strongest = 1e18;

/* Box2D keeps the anchors of a rope a little apart, which would balance a body on its own hook. */
struct SlackJoint : b2DistanceJoint {
    static constexpr float b2DistanceJoint::*least_length = &SlackJoint::m_minLength;
};

b2Joint *inner_of(const RnSimJoint *joint) {
    return static_cast<b2Joint *>(joint->inner);
}

b2Vec2 local_anchor(RnHold hold) {
    return to_metres(hold.anchor, rn_hold_is_dynamic(hold) ? longest_lever : reach);
}

b2Vec2 world_anchor(RnHold hold) {
    return hold.body ? hold.body->body->GetWorldPoint(local_anchor(hold)) : local_anchor(hold);
}

float metres(double pixels, double least = -reach) {
    return float(within(pixels, least, reach) / pixels_per_metre);
}

float mass_of(RnHold hold) {
    return rn_hold_is_dynamic(hold) ? hold.body->body->GetMass() : 0;
}

/* Of two things that may each move or not. */
float combine(float a, float b) {
    return a > 0 && b > 0 ? float(double(a) * b / (double(a) + b)) : a + b;
}

float inertia_of(RnHold hold) {
    if (!rn_hold_is_dynamic(hold))
        return 0;
    b2Vec2 lever = local_anchor(hold) - hold.body->body->GetLocalCenter();
    return mass_of(hold) *
           float(hold.body->geometry.gyration / (pixels_per_metre * pixels_per_metre) + lever.LengthSquared());
}

template <typename Definition> void set_spring(Definition &definition, const RnJointPlan &plan, float mass) {
    float stiffness = within(plan.stiffness, 0, 1e6);
    definition.stiffness = mass * stiffness;
    definition.damping = 2 * mass * within(plan.damping, 0, 100) * std::sqrt(stiffness);
}

template <typename Definition> Definition define(RnSimulation *simulation, RnSimJoint *joint) {
    const RnJointPlan &plan = joint->plan;
    Definition definition;
    definition.bodyA = plan.base.body ? plan.base.body->body : simulation->ground;
    definition.bodyB = plan.own.body->body;
    definition.collideConnected = plan.collide;
    definition.userData.pointer = reinterpret_cast<uintptr_t>(joint);
    if constexpr (!std::is_same_v<Definition, b2MotorJointDef>) {
        definition.localAnchorA = local_anchor(plan.base);
        definition.localAnchorB = local_anchor(plan.own);
    }
    return definition;
}

template <typename Definition> void set_travel(Definition &definition, const RnJointPlan &plan) {
    definition.localAxisA = b2Rot(to_radians(plan.axis_angle)).GetXAxis();
    definition.enableLimit = plan.is_limited;
    definition.lowerTranslation = metres(plan.low);
    definition.upperTranslation = std::max(definition.lowerTranslation, metres(plan.high));
}

/* The bodies may have whole turns between them, which the joint must not unwind. */
float reference_angle(const b2JointDef &definition, const RnJointPlan &plan) {
    double apart = double(definition.bodyB->GetAngle()) - definition.bodyA->GetAngle();
    return float(apart - std::remainder(apart - to_radians(plan.rest_angle), 2 * M_PI));
}

b2Joint *create_revolute(RnSimulation *simulation, RnSimJoint *joint) {
    const RnJointPlan &plan = joint->plan;
    auto hinge = define<b2RevoluteJointDef>(simulation, joint);
    hinge.referenceAngle = reference_angle(hinge, plan);
    hinge.enableLimit = plan.is_limited;
    hinge.lowerAngle = to_radians(plan.low);
    hinge.upperAngle = std::max(hinge.lowerAngle, to_radians(plan.high));
    return simulation->world.CreateJoint(&hinge);
}

b2Joint *create_fixed(RnSimulation *simulation, RnSimJoint *joint) {
    auto weld = define<b2WeldJointDef>(simulation, joint);
    weld.referenceAngle = reference_angle(weld, joint->plan);
    set_spring(weld, joint->plan, combine(inertia_of(joint->plan.base), inertia_of(joint->plan.own)));
    return simulation->world.CreateJoint(&weld);
}

b2Joint *create_distance(RnSimulation *simulation, RnSimJoint *joint) {
    auto line = define<b2DistanceJointDef>(simulation, joint);
    line.length = metres(joint->plan.length, 0);
    line.maxLength = joint->plan.stiffness > 0 ? metres(reach) : line.length;
    set_spring(line, joint->plan, combine(mass_of(joint->plan.base), mass_of(joint->plan.own)));
    auto *made = static_cast<b2DistanceJoint *>(simulation->world.CreateJoint(&line));
    made->*SlackJoint::least_length = metres(-reach);
    return made;
}

b2Joint *create_prismatic(RnSimulation *simulation, RnSimJoint *joint) {
    auto slider = define<b2PrismaticJointDef>(simulation, joint);
    slider.referenceAngle = reference_angle(slider, joint->plan);
    set_travel(slider, joint->plan);
    return simulation->world.CreateJoint(&slider);
}

/* It is the chassis that a wheel's spring carries. */
b2Joint *create_wheel(RnSimulation *simulation, RnSimJoint *joint) {
    const RnJointPlan &plan = joint->plan;
    auto wheel = define<b2WheelJointDef>(simulation, joint);
    set_travel(wheel, plan);
    set_spring(wheel, plan, mass_of(rn_hold_is_dynamic(plan.base) ? plan.base : plan.own));
    return simulation->world.CreateJoint(&wheel);
}

b2Joint *create_motor(RnSimulation *simulation, RnSimJoint *joint) {
    const RnJointPlan &plan = joint->plan;
    auto motor = define<b2MotorJointDef>(simulation, joint);
    motor.angularOffset = reference_angle(motor, plan);
    motor.linearOffset = local_anchor(plan.base) - b2Mul(b2Rot(motor.angularOffset), local_anchor(plan.own));
    motor.maxForce = motor.maxTorque = 0;
    return simulation->world.CreateJoint(&motor);
}

b2Joint *create_pulley(RnSimulation *simulation, RnSimJoint *joint) {
    auto pulley = define<b2PulleyJointDef>(simulation, joint);
    pulley.groundAnchorA = to_metres(joint->plan.over[0]);
    pulley.groundAnchorB = to_metres(joint->plan.over[1]);
    pulley.lengthA = metres(joint->plan.length, 0);
    return simulation->world.CreateJoint(&pulley);
}

/* All of a plan but its length. */
auto essence(const RnJointPlan &plan) {
    return std::tie(plan.type, plan.base.body, plan.base.anchor.x, plan.base.anchor.y, plan.own.body, plan.own.anchor.x,
                    plan.own.anchor.y, plan.rest_angle, plan.axis_angle, plan.stiffness, plan.damping, plan.is_limited,
                    plan.low, plan.high, plan.over[0].x, plan.over[0].y, plan.over[1].x, plan.over[1].y, plan.collide);
}

void wake(b2Joint *joint) {
    joint->GetBodyA()->SetAwake(true);
    joint->GetBodyB()->SetAwake(true);
}

template <typename Joint> void turn(b2Joint *joint, double speed, double strength) {
    auto *motor = static_cast<Joint *>(joint);
    motor->EnableMotor(strength > 0);
    motor->SetMotorSpeed(to_radians(rn_physics_clamp(speed, top_spin)));
    motor->SetMaxMotorTorque(within(strength / (pixels_per_metre * pixels_per_metre), 0, strongest));
}

} // namespace

void RnSimulation::SayGoodbye(b2Joint *joint) {
    wake(joint);
    if (auto *owner = reinterpret_cast<RnSimJoint *>(joint->GetUserData().pointer))
        owner->inner = nullptr;
}

void rn_sim_joint_follow(RnSimulation *simulation, RnSimJoint *joint, const RnJointPlan *plan) {
    static constexpr b2Joint *(*creators[])(RnSimulation *, RnSimJoint *) = {
        create_revolute, create_fixed, create_distance, create_prismatic, create_wheel, create_motor, create_pulley};
    bool is_same = joint->inner && essence(joint->plan) == essence(*plan) && joint->masses[0] == mass_of(plan->base) &&
                   joint->masses[1] == mass_of(plan->own);
    if (is_same && plan->length == joint->plan.length)
        return;
    if (is_same && plan->type == RN_JOINT_DISTANCE && !(plan->stiffness > 0)) {
        /* A winch keeps what the solver has learnt of its load. */
        static_cast<b2DistanceJoint *>(inner_of(joint))->SetMaxLength(metres(plan->length, 0));
        joint->plan.length = plan->length;
    } else {
        rn_sim_joint_clear(joint);
        *joint = {nullptr, *plan, {mass_of(plan->base), mass_of(plan->own)}};
        joint->inner = creators[plan->type](simulation, joint);
    }
    wake(inner_of(joint));
}

void rn_sim_joint_clear(RnSimJoint *joint) {
    b2Joint *inner = inner_of(joint);
    if (!inner)
        return;
    /* Box2D would not look at the pair again until one of them had moved some way. */
    for (b2Fixture *fixture = inner->GetBodyB()->GetFixtureList(); fixture && !joint->plan.collide;
         fixture = fixture->GetNext())
        fixture->Refilter();
    inner->GetBodyB()->GetWorld()->DestroyJoint(inner);
    joint->inner = nullptr;
}

void rn_sim_joint_drive(RnSimJoint *joint, double speed, double strength) {
    b2Joint *inner = inner_of(joint);
    if (!inner)
        return;
    float force = within(strength / pixels_per_metre, 0, strongest);
    if (joint->plan.type == RN_JOINT_REVOLUTE) {
        turn<b2RevoluteJoint>(inner, speed, strength);
    } else if (joint->plan.type == RN_JOINT_WHEEL) {
        turn<b2WheelJoint>(inner, speed, strength);
    } else if (joint->plan.type == RN_JOINT_PRISMATIC) {
        auto *slider = static_cast<b2PrismaticJoint *>(inner);
        slider->EnableMotor(force > 0);
        slider->SetMotorSpeed(metres(rn_physics_clamp(speed, top_speed)));
        slider->SetMaxMotorForce(force);
    } else if (joint->plan.type == RN_JOINT_MOTOR && static_cast<b2MotorJoint *>(inner)->GetMaxForce() != force) {
        static_cast<b2MotorJoint *>(inner)->SetMaxForce(force);
        static_cast<b2MotorJoint *>(inner)->SetMaxTorque(force);
        wake(inner);
    }
    /* A motor that is stalled must go on as soon as it can. */
    if (speed != 0 && strength > 0)
        wake(inner);
}

RnJointState rn_sim_joint_state(const RnSimJoint *joint, double seconds) {
    const RnJointPlan &plan = joint->plan;
    b2Joint *inner = inner_of(joint);
    if (!inner)
        return {};
    b2Vec2 gap = world_anchor(plan.own) - world_anchor(plan.base), force = inner->GetReactionForce(float(1 / seconds));
    b2Vec2 axis = inner->GetBodyA()->GetWorldVector(b2Rot(to_radians(plan.axis_angle)).GetXAxis());
    double apart = gap.Length() * pixels_per_metre, load = force.Length(), separation = apart;
    double travel = b2Dot(gap, axis) * pixels_per_metre;
    if (plan.type == RN_JOINT_PRISMATIC || plan.type == RN_JOINT_WHEEL) {
        separation = std::abs(b2Cross(gap, axis)) * pixels_per_metre;
    } else if (plan.type == RN_JOINT_DISTANCE) {
        separation = plan.stiffness > 0 ? std::abs(apart - plan.length) : std::max(0.0, apart - plan.length);
        travel = apart;
    } else if (plan.type == RN_JOINT_PULLEY) {
        load = std::copysign(load, b2Dot(force, world_anchor(plan.own) - to_metres(plan.over[1])));
    }
    double turned = (double(inner->GetBodyB()->GetAngle()) - inner->GetBodyA()->GetAngle()) / radians_per_degree;
    double mass = combine(mass_of(plan.base), mass_of(plan.own));
    load = mass > 0 ? rn_physics_clamp(load * pixels_per_metre, strongest) : 0;
    return {rn_physics_clamp(std::remainder(turned - plan.rest_angle, 360), 180), rn_physics_clamp(travel, reach),
            rn_physics_clamp(separation, reach), load, mass > 0 ? std::abs(load) / mass * seconds * seconds : 0};
}

void rn_sim_body_set_family(RnSimBody *body, uint64_t family, bool shuns) {
    body->family = family;
    body->shuns_family = shuns;
}

RnVec2 rn_hold_position(RnHold hold) {
    return to_pixels(world_anchor(hold));
}

RnVec2 rn_hold_velocity(RnHold hold) {
    return hold.body ? to_pixels(hold.body->body->GetLinearVelocityFromLocalPoint(local_anchor(hold))) : RnVec2{0, 0};
}

bool rn_hold_is_dynamic(RnHold hold) {
    return hold.body && hold.body->motion.type == RN_BODY_DYNAMIC;
}

double rn_hold_lightness(RnHold hold, RnVec2 direction) {
    if (!rn_hold_is_dynamic(hold))
        return 0;
    RnVec2 lever = to_pixels(world_anchor(hold) - hold.body->body->GetWorldCenter());
    double arm = hold.body->motion.lock_rotation ? 0 : lever.x * direction.y - lever.y * direction.x;
    return (1 + arm * arm / hold.body->geometry.gyration) / mass_of(hold);
}

void rn_hold_tug(RnHold hold, RnVec2 impulse) {
    if (rn_hold_is_dynamic(hold))
        hold.body->body->ApplyLinearImpulse(to_metres(impulse, top_speed * mass_of(hold)), world_anchor(hold), false);
}
