/* The inside of Platformer Controller. platformer-controller.c describes it, platformer.c runs and jumps, climbing.c
 * climbs, and foot-probes.c feels for ledges. */
#pragma once

#include "runtime/components/control/dash.h"

typedef enum {
    RN_PROBE_LEADING,
    RN_PROBE_EITHER,
    RN_PROBE_BOTH,
} RnProbeMode;

typedef struct {
    bool is_shown;
    int mode; /* RnProbeMode. */
    double spread, inset, left_x, right_x, depth, lift, y_offset, speed;
    /* Of the left and the right, as of the last tick. */
    RnVec2 starts[2];
    bool finds[2];
} RnFootProbes;

typedef struct {
    union {
        RnDasher dasher;
        RnController core;
    };
    double air_acceleration, air_friction, gravity, terminal_velocity, fall_multiplier;
    double jump_speed, max_jumps, shortest_jump, coyote_time, buffer_time;
    double floor_y, steepest, step_height, wall_slide_speed, wall_jump_speed, climb_speed;
    bool varies_jump, uses_stage_floor, slides_on_walls, jumps_off_walls, stops_at_ledges, flips_sprite;
    RnText *jump_binding, *jump_sound, *land_sound;
    RnFootProbes probes;

    RnFooting footing;
    bool is_jumping, is_falling, is_wall_sliding, is_climbing, is_on_rope, is_at_ledge;
    bool can_cut_jump, has_dashed, is_dropping;
    unsigned jumps_used;
    /* A jump that waits for its chance. One from a graph has a speed. */
    gint64 jump_deadline;
    double asked_speed;
    /* Each is the first tick after something that lasts a moment. */
    gint64 coyote_end, wall_grace_end, steering_return, grip_return;
    double wall_side;  /* −1 or 1, away from the last wall. */
    double drop_depth; /* That it has to reach before one-way platforms hold it again. */
    RnVec2 launch_direction;
    double launch_speed;
    RnVec2 hands; /* From its middle to where it holds a rope. */
} RnPlatformer;

enum {
    RN_PLATFORMER_JUMPED = RN_CONTROLLER_DASHED + 1,
    RN_PLATFORMER_LANDED,
    RN_PLATFORMER_LEFT_GROUND,
};

void rn_platformer_tick(RnComponent *component);
void rn_platformer_launch(RnComponent *component, RnVec2 direction, double speed);
/* A speed of 0 is the player's own jump, which letting go of the key cuts short. */
void rn_platformer_queue_jump(RnPlatformer *platformer, double speed);
bool rn_platformer_can_jump(const RnPlatformer *platformer);

/* Takes hold of a ladder or a rope if `way` asks for that. Returns whether it is on one, and if so has moved it. */
bool rn_platformer_climb(RnPlatformer *platformer, RnSweeper *sweeper, const RnGait *gait, RnVec2 way);
/* It cannot take hold again for a moment. */
void rn_platformer_let_go(RnPlatformer *platformer);

/* Returns whether the feet that count are over a drop. `across` is its speed to the right. */
bool rn_foot_probes_feel(RnFootProbes *probes, const RnSweeper *sweeper, double across, RnVec2 floor_normal);
void rn_foot_probes_draw(const RnFootProbes *probes, const RnObject *object, RnDisplayList *list);
