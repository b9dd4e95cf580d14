#include "runtime/movement/tween.h"

/* In pixels, and pixels a tick. */
#define SPRING_REST 0.01

void rn_tween_start(RnComponent *component, RnTween *tween, double milliseconds, unsigned easing) {
    rn_tween_cancel(tween);
    tween->began = rn_component_now(component);
    tween->length = rn_ticks_from_seconds(milliseconds / 1000);
    tween->easing = easing;
    rn_activity_begin(component, &tween->activity);
}

static gint64 elapsed(const RnTween *tween) {
    return rn_component_now(tween->activity.component) - tween->began;
}

double rn_tween_progress(const RnTween *tween) {
    if (!rn_tween_is_running(tween) || elapsed(tween) >= tween->length)
        return 1;
    return rn_ease(tween->easing, (double)elapsed(tween) / (double)tween->length);
}

bool rn_tween_is_due(const RnTween *tween) {
    return rn_tween_is_running(tween) && elapsed(tween) >= tween->length;
}

void rn_tween_finish(RnTween *tween) {
    if (rn_tween_is_running(tween))
        rn_activity_end(tween->activity.component, &tween->activity, true);
}

void rn_tween_cancel(RnTween *tween) {
    if (rn_tween_is_running(tween))
        rn_activity_end(tween->activity.component, &tween->activity, false);
}

guint64 rn_tween_hash(const RnTween *tween, guint64 hash) {
    if (!rn_tween_is_running(tween))
        return rn_hash_mix(hash, 0);
    return rn_hash_mix(rn_hash_mix(rn_hash_mix(hash, tween->began), tween->length), tween->easing + 1);
}

double rn_tween_number(double from, double to, double progress) {
    double value = from + (to - from) * progress;
    return progress == 1 || !isfinite(value) ? to : value;
}

RnVec2 rn_tween_point(RnVec2 from, RnVec2 to, double progress) {
    return (RnVec2){rn_tween_number(from.x, to.x, progress), rn_tween_number(from.y, to.y, progress)};
}

RnValue rn_tween_value(const RnType *type, RnValue from, RnValue to, double progress) {
    if (type->kind == RN_TYPE_VEC2)
        return RN_VEC2(rn_tween_point(from.vec2, to.vec2, progress));
    if (type->kind == RN_TYPE_COLOR)
        return RN_NUMBER(rn_color_mix(rn_color_from_number(from.number), rn_color_from_number(to.number), progress));
    return RN_NUMBER(rn_tween_number(from.number, to.number, progress));
}

bool rn_spring_step(RnVec2 *position, RnVec2 *velocity, RnVec2 target, double stiffness, double damping) {
    RnVec2 pull = rn_vec2_scale(rn_vec2_subtract(target, *position), stiffness);
    *velocity = rn_vec2_scale(rn_vec2_add(*velocity, pull), damping);
    *position = rn_vec2_add(*position, *velocity);
    double unrest = MAX(rn_vec2_distance(*position, target), rn_vec2_length(*velocity));
    if (unrest >= SPRING_REST && isfinite(unrest))
        return false;
    *position = target;
    *velocity = (RnVec2){0};
    return true;
}

double rn_smoothing_share(double rate) {
    return rate > 0 ? -expm1(-rate / RN_TICKS_PER_SECOND) : 1;
}
