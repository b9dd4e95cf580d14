/* What the components that collide have in common. */
#pragma once

#include "runtime/physics/bodies.h"
#include "runtime/schema/layers.h"

/* Collision Start and Collision End, and the `touch` hook that raises them. */
extern const RnEvent rn_collision_events[];
/* The same two, to start a longer list with. */
extern const RnParameter rn_collision_payload[];
// clang-format off
#define RN_COLLISION_EVENTS \
    {"collisionStart", N_("Collision Start"), N_("It began to touch another object."), \
     "hit overlap enter trigger contact", rn_collision_payload}, \
    {"collisionEnd", N_("Collision End"), N_("It no longer touches another object."), \
     "leave exit overlap trigger contact", rn_collision_payload}
// clang-format on
void rn_collision_raise(RnComponent *component, const RnTouch *touch);

/* What keeps an object from touching others, as a sentence, or NULL. With `group`, only its members count. */
char *rn_collision_explain_absence(RnObject *object, const RnText *group);
/* An `explain_silence` hook for those two events. */
char *rn_collision_explain_silence(const RnComponent *component, unsigned event);

/* For components that need to know what overlaps their object. */
extern const RnRequirement rn_requires_sensor[];

/* These make a polygon of a list of points, and then a proper one of that. They tell `component` what they had to
 * change, unless it is NULL. */
void rn_outline_from_points(RnOutline *outline, const RnList *points, const RnComponent *component);
void rn_outline_mend(RnOutline *outline, const RnComponent *component);

// clang-format off
#define RN_PARAMETER_LAYER(id) \
    {id, N_("Layer"), N_("The collision layer that it is on. Project Settings names them."), &rn_type_text, \
     .hint = RN_HINT_LAYER, .default_text = RN_DEFAULT_LAYER}
#define RN_PARAMETER_COLLIDES_WITH \
    {"collidesWith", N_("Collides With"), \
     N_("The layers that it touches, or * for all. The other side must accept its layer too."), \
     RN_LIST_OF(&rn_type_text), .hint = RN_HINT_LAYER, .default_text = "[\"" RN_EVERY_LAYER "\"]"}
// clang-format on
#define RN_FIELD_FRICTION(type)                                                        \
    {                                                                                  \
        {"friction",      N_("Friction"), N_("How much its surface grips. 0 is ice."), \
         &rn_type_number, .maximum = 100, .default_number = 0.7},                      \
            N_("Surface"), offsetof(type, friction), .dirty_mask = RN_DIRTY_OUTLINE    \
    }
#define RN_FIELD_RESTITUTION(type)                                                                                \
    {                                                                                                             \
        {"restitution",   N_("Bounce"),           N_("How much of its speed a thing keeps when it bounces off."), \
         &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1},                                                  \
            N_("Surface"), offsetof(type, restitution), .dirty_mask = RN_DIRTY_OUTLINE                            \
    }
