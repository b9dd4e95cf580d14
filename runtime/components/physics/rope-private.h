#pragma once

#include "runtime/components/physics/rope.h"
#include "runtime/physics/ropes/cord.h"

typedef struct RnRope {
    RnComponent base;
    RnHandle target;
    RnVec2 anchor, target_anchor;
    RnList *route;
    double length, stiffness, gravity_scale, break_force;
    bool loose_end, collide, climbable;
    double width, render_order;
    RnColor color;
    double tension;

    RnTie tie;
    RnMount mounts[2];
    RnCord *cord;           /* NULL until it starts, and while it is switched off. */
    double measured_length; /* What it found for a length of 0. */

    /* On a guest: its shape as the host has told it, or NULL. */
    RnStrand *told;
    unsigned told_first_part;
    gint64 told_at;
} RnRope;

/* What an end is tied to; or NULL for the world, or for nothing. */
RnObject *rn_rope_object_at(const RnRope *rope, bool is_far);
/* How it hangs before anything has moved it. Returns its length. */
double rn_rope_lay_out(const RnRope *rope, RnStrand *strand);
void rn_rope_draw(const RnComponent *component, RnDisplayList *list, double blend);
void rn_rope_mirror(RnComponent *component, RnMirror *mirror);
void rn_rope_forget_told(RnComponent *component);
void rn_rope_sketch(const RnComponent *component, RnPen *pen);
