/* The members and events that every kind of controller lists among its own. */
#pragma once

#include "runtime/components/control/controller.h"

void rn_controller_act_set_move_input(void *self, RnCall *call);
void rn_controller_act_move_direction(void *self, RnCall *call);
void rn_controller_act_move_toward(void *holder, RnCall *call);
void rn_controller_act_clear_target(void *self, RnCall *call);
void rn_controller_act_stop(void *holder, RnCall *call);
void rn_controller_act_set_velocity(void *holder, RnCall *call);
void rn_controller_act_set_speed(void *self, RnCall *call);
void rn_controller_act_set_facing(void *self, RnCall *call);
void rn_controller_act_face_direction(void *self, RnCall *call);
void rn_controller_act_can_move(void *self, RnCall *call);
void rn_controller_act_is_moving(void *self, RnCall *call);
void rn_controller_act_is_idle(void *self, RnCall *call);
void rn_controller_act_has_target(void *self, RnCall *call);
void rn_controller_act_facing_is(void *self, RnCall *call);

extern const RnParameter rn_controller_motion[], rn_controller_turn[];

// clang-format off
#define RN_PARAMETER_FACING {"direction", N_("Direction"), NULL, &rn_type_text, .choices = rn_facings}
#define RN_PARAMETER_VELOCITY(id, label) \
    {id, label, NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, .minimum = -1e6, .maximum = 1e6}
#define RN_PARAMETERS_MOTION \
    RN_PARAMETERS_XY(RN_UNIT_PIXELS), \
    {"vx", N_("Velocity X"), NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND}, \
    {"vy", N_("Velocity Y"), NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND}

#define RN_CONTROLLER_MEMBERS \
    {"setMoveInput", N_("Set Move Input"), N_("Keeps it going this way, as a stick would: 1 is its top speed."), \
     "joystick walk", .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), \
     .act = rn_controller_act_set_move_input}, \
    {"moveDirection", N_("Move Direction"), N_("Keeps it going this way at its top speed."), "walk run", \
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = rn_controller_act_move_direction}, \
    {"moveToward", N_("Move Toward"), N_("Goes straight to a point, and stops there."), "walk go to", \
     .flags = RN_MEMBER_TIMED, \
     RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), \
     {"stopWithin", N_("Stop Within"), N_("0 uses the Arrival Radius."), \
                                                      &rn_type_number, RN_UNIT_PIXELS, .maximum = INFINITY}), \
     .act = rn_controller_act_move_toward}, \
    {"clearMoveTarget", N_("Clear Move Target"), N_("Gives up on Move Toward."), "cancel", \
     .act = rn_controller_act_clear_target}, \
    {"stop", N_("Stop"), N_("Lets it slow down, or halts it at once."), "halt", \
     .parameters = RN_PARAMETERS({"haltVelocity", N_("At Once"), NULL, &rn_type_bool}), \
     .act = rn_controller_act_stop}, \
    {"setVelocity", N_("Set Velocity"), N_("Throws it, as a blow or a bounce would."), "knockback launch", \
     .parameters = RN_PARAMETERS(RN_PARAMETER_VELOCITY("x", N_("X")), RN_PARAMETER_VELOCITY("y", N_("Y"))), \
     .act = rn_controller_act_set_velocity}, \
    {"setSpeed", N_("Set Speed"), N_("Changes its top speed."), \
     .parameters = RN_PARAMETERS({"value", N_("Speed"), NULL, &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, \
                                  .maximum = 1e6, .default_number = 220}), \
     .act = rn_controller_act_set_speed}, \
    {"setControllerEnabled", N_("Set Controller Enabled"), N_("Switches it on or off."), \
     .parameters = RN_PARAMETERS({"enabled", N_("Enabled"), NULL, &rn_type_bool, .default_number = true}), \
     .act = rn_component_act_set_enabled}, \
    {"setFacing", N_("Set Facing"), N_("Makes it face one of eight ways."), "turn look", \
     .parameters = RN_PARAMETERS(RN_PARAMETER_FACING), \
     .act = rn_controller_act_set_facing}, \
    {"faceDirection", N_("Face Direction"), N_("Makes it face the nearest of eight ways to this one."), "turn look", \
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_NONE)), .act = rn_controller_act_face_direction}, \
    RN_MEMBER_FOCUS, \
    {"canMove", N_("Can Move"), N_("Whether it is switched on."), NULL, RN_MEMBER_CONDITION, \
     .act = rn_controller_act_can_move}, \
    {"isMoving", N_("Is Moving"), N_("Whether it is on the move."), NULL, RN_MEMBER_CONDITION, \
     .act = rn_controller_act_is_moving}, \
    {"isIdle", N_("Is Idle"), N_("Whether it is standing still."), NULL, RN_MEMBER_CONDITION, \
     .act = rn_controller_act_is_idle}, \
    {"hasMoveTarget", N_("Has Move Target"), N_("Whether Move Toward is under way."), NULL, RN_MEMBER_CONDITION, \
     .act = rn_controller_act_has_target}, \
    {"facingIs", N_("Facing Is"), N_("Whether it faces this way."), NULL, RN_MEMBER_CONDITION, \
     .parameters = RN_PARAMETERS(RN_PARAMETER_FACING), .act = rn_controller_act_facing_is}

#define RN_CONTROLLER_EVENTS \
    [RN_CONTROLLER_MOVE_STARTED] = {"moveStarted", N_("Move Started"), N_("It has begun to move."), NULL, \
     rn_controller_motion}, \
    [RN_CONTROLLER_MOVE_STOPPED] = {"moveStopped", N_("Move Stopped"), N_("It has come to rest."), NULL, \
     rn_controller_motion}, \
    [RN_CONTROLLER_DIRECTION_CHANGED] = {"directionChanged", N_("Direction Changed"), \
                                         N_("It is being driven another way."), NULL, rn_controller_turn, 1}, \
    [RN_CONTROLLER_FACING_CHANGED] = {"facingChanged", N_("Facing Changed"), N_("It faces another way."), NULL, \
     rn_controller_turn, \
                                      1}, \
    [RN_CONTROLLER_ARRIVED] = {"arrived", N_("Arrived"), N_("Move Toward has got there."), NULL, \
                               RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS))}
// clang-format on
