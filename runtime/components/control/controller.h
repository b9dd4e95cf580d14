/* What character controllers share: who drives one, where it wants to go, speeding up and slowing down, sliding along
 * walls, facing, and the members and events that go with those. Each kind adds its own way of moving. */
#pragma once

#include "runtime/components/control/character.h"
#include "runtime/components/control/player.h"

typedef enum {
    RN_DRIVER_PLAYER,
    RN_DRIVER_FLOW,
    RN_DRIVER_AI,
    RN_DRIVER_NETWORK,
} RnDriver;

/* The events of every controller, in order. A kind's own follow. */
enum {
    RN_CONTROLLER_MOVE_STARTED,
    RN_CONTROLLER_MOVE_STOPPED,
    RN_CONTROLLER_DIRECTION_CHANGED,
    RN_CONTROLLER_FACING_CHANGED,
    RN_CONTROLLER_ARRIVED,
    RN_CONTROLLER_EVENT_COUNT,
};

/* Where a controller wants to go in this tick. */
typedef struct {
    RnVec2 direction; /* No longer than 1. */
    double distance;  /* At which it should have stopped; infinite if it need not. */
} RnWish;

/* The start of every controller's struct. */
typedef struct {
    RnComponent base;
    RnSeat seat;
    RnVec2 velocity;
    double max_speed, acceleration, friction;
    int driver;          /* RnDriver. */
    int facing, heading; /* Among rn_facings. The heading is one more, and 0 before there is one. */
    int shown_facing;    /* That its sprite was last turned to. */
    bool collides, clamps, wasd, moving;
    bool is_blocked; /* Something stopped most of its last move. */
    bool needs_body;
    bool is_steered;
    RnWish steering;
    RnVec2 intent, target;
    double stop_within, arrival_radius;
    RnActivity trip;
    RnText *bindings[4]; /* Left, right, up and down. */
} RnController;

extern const char *const rn_facings[];
/* The nearest of them. */
int rn_facing_of(RnVec2 direction);

/* The object's first controller, or NULL. */
RnController *rn_object_controller(const RnObject *object);
/* Has it go one way for its next tick, unless it is on a trip of Move Toward. */
void rn_controller_steer(RnController *controller, RnWish wish);

/* The steps of a tick, in order. */
RnWish rn_controller_take_wish(RnController *controller);
void rn_controller_accelerate(RnController *controller, RnWish wish);
void rn_controller_move(RnController *controller);
void rn_controller_announce(RnController *controller, RnWish wish);
void rn_controller_flip_sprite(RnController *controller, RnWish wish);

/* Their parts, for a kind that moves in its own way. */

/* A binding as its player has it; nothing unless the player drives it. */
RnButton rn_controller_read(const RnController *controller, const RnText *binding);
/* How the keys are held, or else the last Set Move Input. */
RnVec2 rn_controller_peek_way(const RnController *controller);
/* For one that goes only left and right. A trip ends above or below its point. */
RnWish rn_controller_take_level_wish(RnController *controller);
/* The velocity after a tick of trying for a wish at a top `speed`. */
RnVec2 rn_velocity_approach(RnVec2 velocity, RnWish wish, double speed, double acceleration, double friction);
double rn_controller_push_speed(const RnController *controller);
void rn_controller_finish_move(RnController *controller, RnSweeper *sweeper);
void rn_controller_face(RnController *self, int facing);
RnVec2 rn_controller_facing_direction(const RnController *controller);
/* Raises an event whose payload is its position, a velocity, and perhaps one more number. */
void rn_controller_emit_motion(const RnController *controller, unsigned event, RnVec2 velocity, double last);

/* Hooks. */

void rn_controller_attach(RnComponent *component);
void rn_controller_cancel(RnComponent *component);
void rn_controller_changed(RnComponent *component);
void rn_controller_launch(RnComponent *component, RnVec2 direction, double speed);
void rn_controller_plan_body(RnComponent *component, RnBodyPlan *plan);
guint64 rn_controller_hash(const RnComponent *component, guint64 hash);

#define RN_CONTROLLER_HOOKS                                                                               \
    .attach = rn_controller_attach, .cancel = rn_controller_cancel, .plan_body = rn_controller_plan_body, \
    .launch = rn_controller_launch, .is_character = true

RnValue rn_controller_get_speed(void *controller);

// clang-format off

#define RN_CONTROLLER_FLIP_FIELD(type) \
    {{"rotateSprite", N_("Face Movement"), N_("Flips its sprite to face the way that it goes."), &rn_type_bool}, \
     .offset = offsetof(type, flips_sprite)}

#define RN_CONTROLLER_FIELDS \
    RN_FIELD_ENABLED, \
    {{"controlledBy", N_("Controlled By"), N_("Who drives it: the keys, graphs, an AI Mover, or its owner on a network."), &rn_type_text, \
      .choices = RN_CHOICES("player", "flow", "ai", "network")}, .offset = offsetof(RnController, driver)}, \
    {{"maxSpeed", N_("Top Speed"), N_("How fast it can go."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND, \
      .maximum = 1e6, .default_number = 220}, .offset = offsetof(RnController, max_speed)}, \
    {{"acceleration", N_("Acceleration"), N_("How quickly it speeds up and turns."), &rn_type_number, \
      RN_UNIT_PIXELS_PER_SECOND_SQUARED, .maximum = 1e9, .default_number = 900}, \
     .offset = offsetof(RnController, acceleration)}, \
    {{"friction", N_("Friction"), N_("How quickly it stops."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND_SQUARED, \
      .maximum = 1e9, .default_number = 1200}, .offset = offsetof(RnController, friction)}, \
    {{"collideWithWorld", N_("Collide With World"), N_("Colliders stop it, and it slides along them."), &rn_type_bool}, \
     .offset = offsetof(RnController, collides)}, \
    {{"clampToStage", N_("Keep on Stage"), N_("It cannot leave the stage."), &rn_type_bool}, \
     .offset = offsetof(RnController, clamps)}, \
    {{"arrivalRadius", N_("Arrival Radius"), N_("How near Move Toward has to get."), &rn_type_number, RN_UNIT_PIXELS, \
      .maximum = INFINITY, .default_number = 8}, .offset = offsetof(RnController, arrival_radius)}, \
    RN_DIRECTION_FIELDS(RnController, bindings), \
    {{"wasd", N_("WASD"), N_("Whether W, A, S and D move it too."), &rn_type_bool, .default_number = true}, \
     N_("Input"), offsetof(RnController, wasd)}, \
    RN_SEAT_FIELDS(RnController, seat), \
    {{"moving", N_("Moving"), N_("Whether it is on the move."), &rn_type_bool}, \
     .offset = offsetof(RnController, moving), .output = true}, \
    {{"facing", N_("Facing"), N_("Which of eight ways it last went."), &rn_type_text, .choices = rn_facings}, \
     .offset = offsetof(RnController, facing), .output = true}, \
    {{"velocity", N_("Velocity"), N_("How it is moving."), &rn_type_vec2, RN_UNIT_PIXELS_PER_SECOND}, \
     .offset = offsetof(RnController, velocity), .output = true}, \
    {{"speed", N_("Speed"), N_("How fast it is going."), &rn_type_number, RN_UNIT_PIXELS_PER_SECOND}, \
     .output = true, .get = rn_controller_get_speed}
// clang-format on
