/* What other components need of Joint 2D. */
#pragma once

#include "runtime/world/component.h"

extern const RnDescriptor rn_joint2d_component;

/* Replaces a joint's own motor for the coming step. The numbers are as its Motor Speed and Motor Strength. Returns
 * false if it is of a type that has no motor to turn. */
bool rn_joint_take_motor(RnComponent *joint, double speed, double strength);

extern const RnGizmo rn_joint_gizmos[];
