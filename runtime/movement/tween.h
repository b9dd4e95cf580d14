/* Changing a value over time: tweens, which take a set time; springs; and smoothing. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/library/library.h"
#include "runtime/world/component.h"

/* The timing of a change, on its component's clock. It is an activity, so the action that starts it can be awaited. */
typedef struct {
    RnActivity activity;
    gint64 began, length;
    unsigned easing; /* Among rn_easings. */
} RnTween;

/* Interrupts what it was doing. One that takes no time is due at once. */
void rn_tween_start(RnComponent *component, RnTween *tween, double milliseconds, unsigned easing);
/* From 0 to 1, eased; so it may overshoot on the way. */
double rn_tween_progress(const RnTween *tween);
/* Whether it is running and its time is up. Its owner then stores the last value, and finishes it. */
bool rn_tween_is_due(const RnTween *tween);
void rn_tween_finish(RnTween *tween);
void rn_tween_cancel(RnTween *tween);
guint64 rn_tween_hash(const RnTween *tween, guint64 hash);

static inline bool rn_tween_is_running(const RnTween *tween) {
    return tween->activity.running;
}

/* Exactly `to` at 1, and finite for finite ends. */
double rn_tween_number(double from, double to, double progress);
RnVec2 rn_tween_point(RnVec2 from, RnVec2 to, double progress);
/* For a number, a vec2 or a colour. */
RnValue rn_tween_value(const RnType *type, RnValue from, RnValue to, double progress);

/* One tick of a spring. It gains `stiffness` of the way that is left as speed, and keeps `damping` of its speed, which
 * is in pixels a tick. Returns whether it has come to rest, in which case it is exactly at the target. */
bool rn_spring_step(RnVec2 *position, RnVec2 *velocity, RnVec2 target, double stiffness, double damping);

/* How much of what is left a smoothed value covers in a tick, at a rate per second. A rate of 0 covers it all. */
double rn_smoothing_share(double rate);

#define RN_PARAMETER_DURATION(id, milliseconds)                                                             \
    {                                                                                                       \
        (id), N_("Duration"), NULL, &rn_type_number, RN_UNIT_MILLISECONDS, .maximum = 1e12,                 \
                                                                           .default_number = (milliseconds) \
    }
#define RN_PARAMETER_EASING(name) \
    { "easing", N_("Easing"), NULL, &rn_type_text, .choices = rn_easings, .default_text = (name) }
