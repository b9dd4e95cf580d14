/* Joints between the simulation's bodies. Forces are in mass × px/s², and torques in mass × px²/s². */
#pragma once

#include "runtime/physics/simulation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RN_JOINT_REVOLUTE,
    RN_JOINT_FIXED,
    RN_JOINT_DISTANCE, /* No longer than its length or, with a stiffness, a spring. */
    RN_JOINT_PRISMATIC,
    RN_JOINT_WHEEL,
    RN_JOINT_MOTOR,
    RN_JOINT_PULLEY, /* The ways from its two anchors to its two `over` points add up to just its length. */
} RnJointType;

/* A point of a body, in px along the body's own axes. With no body it is a point of the world. */
typedef struct {
    RnSimBody *body;
    RnVec2 anchor;
} RnHold;

typedef struct {
    RnJointType type;
    RnHold base, own;  /* Angles and travel are those of `own`, as `base` sees them. */
    double rest_angle; /* Where angles count from. */
    double axis_angle; /* Which way it travels. */
    double length;
    double stiffness, damping; /* In px/s² for each px of stretch; and as a share of what would stop it bouncing. */
    bool is_limited;
    double low, high; /* Of the angle or the travel. */
    RnVec2 over[2];
    bool collide;
} RnJointPlan;

/* It starts as zeros, and must stay at one address until it is cleared. It clears itself if one of its bodies goes. */
typedef struct {
    void *inner;
    RnJointPlan plan;
    double masses[2];
} RnSimJoint;

typedef struct {
    double angle, travel;
    double separation; /* How much further apart the anchors are than it allows. */
    double load;       /* The force that it bore in the last step. A pulley that pushed bore less than none. */
    double jolt;       /* How far that force kept the anchors from parting in the step. */
} RnJointState;

/* Makes the joint match a plan, which costs little if it already does. The two bodies must differ. */
void rn_sim_joint_follow(RnSimulation *simulation, RnSimJoint *joint, const RnJointPlan *plan);
void rn_sim_joint_clear(RnSimJoint *joint);
/* The speed is in °/s, or px/s for a prismatic joint. A motor joint takes the strength as its force. */
void rn_sim_joint_drive(RnSimJoint *joint, double speed, double strength);
RnJointState rn_sim_joint_state(const RnSimJoint *joint, double seconds);

/* A body that shuns its family passes through all others that have the same one, which must not be 0. It holds for
 * those that it has yet to come near. */
void rn_sim_body_set_family(RnSimBody *body, uint64_t family, bool shuns);

RnVec2 rn_hold_position(RnHold hold);
RnVec2 rn_hold_velocity(RnHold hold);
bool rn_hold_is_dynamic(RnHold hold);
/* How much its velocity along a unit vector changes for each unit of impulse. */
double rn_hold_lightness(RnHold hold, RnVec2 direction);
/* Gives it an impulse that does not keep it awake. */
void rn_hold_tug(RnHold hold, RnVec2 impulse);

#ifdef __cplusplus
}
#endif
