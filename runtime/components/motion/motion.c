#include "runtime/components/motion/motion.h"

#include "runtime/movement/tween.h"
#include "runtime/world/hash.h"

enum {
    BOUNCE_MILLISECONDS = 400,
    SHAKES_PER_SECOND = 12,
};

/* At an intensity of 1. */
#define SHAKE_DEGREES 8.0
#define SHAKE_SWELL 0.05
/* A smoothed scale or rotation that is this near has arrived. */
#define NEAR_ENOUGH 1e-3

/* In the order of the channels' events. */
typedef enum {
    POSITION,
    SCALE,
    ROTATION,
    CHANNEL_COUNT,
} ChannelIndex;

enum {
    SHAKE_COMPLETE = CHANNEL_COUNT
};

/* One part of the pose on its way somewhere. A rotation uses x alone. */
typedef struct {
    RnTween tween;
    RnVec2 from, to;
    bool is_free; /* A spring or smoothing takes it there, in its own time. */
} Channel;

typedef struct {
    RnComponent base;
    double spring_stiffness, spring_damping, drag_stiffness, drag_damping, scale_smoothing, rotation_smoothing;
    bool dragging;
    Channel channels[CHANNEL_COUNT];
    RnVec2 velocity;
    RnPose home;
    bool has_home;

    RnTween bounce, shake;
    double bounce_amount, shake_intensity, shake_milliseconds;
    RnWobble wobble; /* Bounces and shakes lie over the pose. */
    bool is_wobbling;
} Motion;

extern const RnDescriptor rn_motion_component;

static RnPose *pose_of(const Motion *self) {
    return &self->base.object->own.pose;
}

static RnVec2 read_channel(const RnPose *pose, ChannelIndex index) {
    if (index == POSITION)
        return (RnVec2){pose->x, pose->y};
    return index == SCALE ? (RnVec2){fabs(pose->scale_x), fabs(pose->scale_y)} : (RnVec2){pose->rotation};
}

/* A flipped object stays flipped. */
static void write_channel(RnPose *pose, ChannelIndex index, RnVec2 value) {
    if (index == POSITION) {
        pose->x = value.x;
        pose->y = value.y;
    } else if (index == SCALE) {
        pose->scale_x = copysign(MAX(value.x, 0), pose->scale_x);
        pose->scale_y = copysign(MAX(value.y, 0), pose->scale_y);
    } else {
        pose->rotation = value.x;
    }
}

/* Wobbles */

static void remove_wobble(Motion *self) {
    if (self->is_wobbling)
        rn_wobble_remove(&self->wobble, self->base.object);
    self->is_wobbling = false;
}

static void add_wobble(Motion *self) {
    if (!rn_tween_is_running(&self->bounce) && !rn_tween_is_running(&self->shake))
        return;
    double bounced = rn_tween_progress(&self->bounce), shaken = rn_tween_progress(&self->shake);
    double phase = 360 * SHAKES_PER_SECOND * shaken * (double)self->shake.length / RN_TICKS_PER_SECOND;
    double strength = self->shake_intensity * (1 - shaken);
    /* One swell and one smaller dip. The first peak of the curve is 0.77 high. */
    double swell = 1 + self->bounce_amount / 0.77 * rn_sin_degrees(360 * bounced) * (1 - bounced) +
                   SHAKE_SWELL * strength * rn_sin_degrees(phase / 2);
    RnPose *pose = pose_of(self);
    self->wobble.plain = *pose;
    if (isfinite(swell * pose->scale_x) && isfinite(swell * pose->scale_y))
        write_channel(pose, SCALE, rn_vec2_scale(read_channel(pose, SCALE), swell));
    pose->rotation += SHAKE_DEGREES * strength * rn_sin_degrees(phase);
    self->wobble.shown = *pose;
    self->is_wobbling = true;
    rn_object_carried(self->base.object);
}

static void end_due_wobbles(Motion *self) {
    if (rn_tween_is_due(&self->bounce))
        rn_tween_finish(&self->bounce);
    if (rn_tween_is_due(&self->shake)) {
        rn_component_emit(&self->base, SHAKE_COMPLETE,
                          RN_VALUES(RN_NUMBER(self->shake_milliseconds), RN_NUMBER(self->shake_intensity)));
        rn_tween_finish(&self->shake);
    }
}

/* Channels */

/* These two return whether it has arrived. */
static bool step_spring(Motion *self, RnVec2 *value) {
    return rn_spring_step(value, &self->velocity, self->channels[POSITION].to,
                          self->dragging ? self->drag_stiffness : self->spring_stiffness,
                          self->dragging ? self->drag_damping : self->spring_damping);
}

static bool step_smoothly(RnVec2 *value, RnVec2 to, double rate) {
    *value = rn_tween_point(*value, to, rn_smoothing_share(rate));
    return rn_vec2_distance(*value, to) < NEAR_ENOUGH;
}

static void step_channel(Motion *self, ChannelIndex index) {
    Channel *channel = &self->channels[index];
    RnVec2 value = read_channel(pose_of(self), index);
    bool has_arrived = rn_tween_is_due(&channel->tween);
    if (!channel->is_free)
        value = rn_tween_point(channel->from, channel->to, rn_tween_progress(&channel->tween));
    else if (index == POSITION)
        has_arrived = step_spring(self, &value);
    else
        has_arrived =
            step_smoothly(&value, channel->to, index == SCALE ? self->scale_smoothing : self->rotation_smoothing);
    write_channel(pose_of(self), index, has_arrived ? channel->to : value);
    rn_object_carried(self->base.object);
    if (has_arrived) {
        rn_component_emit(&self->base, index, RN_VALUES(RN_NUMBER(channel->to.x), RN_NUMBER(channel->to.y)));
        rn_tween_finish(&channel->tween);
    }
}

static void tick(RnComponent *component) {
    Motion *self = (Motion *)component;
    remove_wobble(self);
    if (self->dragging && !self->channels[POSITION].is_free)
        rn_tween_cancel(&self->channels[POSITION].tween);
    for (ChannelIndex index = 0; index < CHANNEL_COUNT; index++)
        if (rn_tween_is_running(&self->channels[index].tween))
            step_channel(self, index);
    end_due_wobbles(self);
    add_wobble(self);
}

/* Actions may come before its start. */
static void note_home(RnComponent *component) {
    Motion *self = (Motion *)component;
    if (!self->has_home)
        self->home = *pose_of(self);
    self->has_home = true;
}

/* `timing` is a duration and an easing, or NULL to leave it to the spring or the smoothing. */
static void head_for(Motion *self, ChannelIndex index, RnVec2 to, const RnValue *timing) {
    Channel *channel = &self->channels[index];
    if (!self->base.active)
        return;
    note_home(&self->base);
    remove_wobble(self);
    if (index == POSITION && !(channel->is_free && rn_tween_is_running(&channel->tween)))
        self->velocity = (RnVec2){0};
    channel->from = read_channel(pose_of(self), index);
    channel->to = to;
    channel->is_free = !timing;
    rn_tween_start(&self->base, &channel->tween, timing ? timing[0].number : 0,
                   timing ? (unsigned)timing[1].number : 0);
    if (timing && rn_tween_is_due(&channel->tween))
        step_channel(self, index);
    add_wobble(self);
}

/* Actions */

static RnVec2 point_of(const RnCall *call) {
    return (RnVec2){call->args[0].number, call->args[1].number};
}

static void move_to(void *self, RnCall *call) {
    head_for(self, POSITION, point_of(call), call->args + 2);
}

static void move_by(void *holder, RnCall *call) {
    Motion *self = holder;
    RnVec2 to = rn_vec2_add(read_channel(pose_of(self), POSITION), point_of(call));
    if (isfinite(to.x) && isfinite(to.y))
        head_for(self, POSITION, to, call->args + 2);
}

static void spring_to(void *self, RnCall *call) {
    head_for(self, POSITION, point_of(call), NULL);
}

static void snap_to(void *holder, RnCall *call) {
    Motion *self = holder;
    if (!self->base.active)
        return;
    note_home(&self->base);
    rn_tween_cancel(&self->channels[POSITION].tween);
    write_channel(pose_of(self), POSITION, point_of(call));
    rn_object_jumped(self->base.object);
}

static void scale_to(void *self, RnCall *call) {
    head_for(self, SCALE, (RnVec2){call->args[0].number, call->args[0].number}, call->args + 1);
}

static void smooth_scale_to(void *self, RnCall *call) {
    head_for(self, SCALE, (RnVec2){call->args[0].number, call->args[0].number}, NULL);
}

static void rotate_to(void *self, RnCall *call) {
    head_for(self, ROTATION, (RnVec2){call->args[0].number}, call->args + 1);
}

static void smooth_rotate_to(void *self, RnCall *call) {
    head_for(self, ROTATION, (RnVec2){call->args[0].number}, NULL);
}

static void cancel(RnComponent *component) {
    Motion *self = (Motion *)component;
    remove_wobble(self);
    for (ChannelIndex index = 0; index < CHANNEL_COUNT; index++)
        rn_tween_cancel(&self->channels[index].tween);
    rn_tween_cancel(&self->bounce);
    rn_tween_cancel(&self->shake);
}

static void cancel_tweens(void *self, RnCall *call) {
    cancel(self);
}

/* The position is last, so that it is what an awaiting run waits for. */
static void reset_home(void *holder, RnCall *call) {
    Motion *self = holder;
    note_home(&self->base);
    for (ChannelIndex index = CHANNEL_COUNT; index-- > 0;)
        head_for(self, index, read_channel(&self->home, index), NULL);
}

static void set_home(void *holder, RnCall *call) {
    Motion *self = holder;
    remove_wobble(self);
    self->has_home = false;
    note_home(&self->base);
    add_wobble(self);
}

static void bounce(void *holder, RnCall *call) {
    Motion *self = holder;
    self->bounce_amount = call->args[0].number;
    if (self->base.active)
        rn_tween_start(&self->base, &self->bounce, BOUNCE_MILLISECONDS, 0);
}

static void shake(void *holder, RnCall *call) {
    Motion *self = holder;
    self->shake_milliseconds = call->args[0].number;
    self->shake_intensity = call->args[1].number;
    if (self->base.active)
        rn_tween_start(&self->base, &self->shake, self->shake_milliseconds, 0);
    if (rn_tween_is_due(&self->shake))
        end_due_wobbles(self);
}

static unsigned busy_channels(const Motion *self) {
    static const unsigned masks[] = {RN_CHANNEL_POSITION, RN_CHANNEL_SCALE, RN_CHANNEL_ROTATION};
    unsigned channels = (rn_tween_is_running(&self->bounce) ? RN_CHANNEL_SCALE : 0) |
                        (rn_tween_is_running(&self->shake) ? RN_CHANNEL_SCALE | RN_CHANNEL_ROTATION : 0);
    for (ChannelIndex index = 0; index < CHANNEL_COUNT; index++)
        channels |= rn_tween_is_running(&self->channels[index].tween) ? masks[index] : 0;
    return channels;
}

unsigned rn_motion_channels(const RnObject *object) {
    const Motion *self = rn_object_get_active(object, &rn_motion_component);
    return self ? busy_channels(self) : 0;
}

void rn_motion_set_dragging(RnObject *object, bool dragging) {
    Motion *self = rn_object_get(object, &rn_motion_component);
    if (!self)
        return;
    self->dragging = dragging;
    remove_wobble(self);
    rn_tween_cancel(&self->channels[POSITION].tween);
    rn_tween_cancel(&self->bounce);
    rn_tween_cancel(&self->shake);
}

bool rn_motion_lift_wobble(RnObject *object) {
    Motion *self = rn_object_get(object, &rn_motion_component);
    if (!self || !self->is_wobbling)
        return false;
    remove_wobble(self);
    return true;
}

void rn_motion_restore_wobble(RnObject *object) {
    add_wobble(rn_object_get(object, &rn_motion_component));
}

bool rn_motion_spring_to(RnObject *object, RnVec2 position) {
    Motion *self = rn_object_get_active(object, &rn_motion_component);
    if (self)
        head_for(self, POSITION, position, NULL);
    return self;
}

static void is_moving(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(busy_channels(self) & RN_CHANNEL_POSITION);
}

static void is_animating(void *self, RnCall *call) {
    call->results[0] = RN_BOOL(busy_channels(self));
}

/* A tween waits while the component is off, but the object should not be left askew. */
static void changed(RnComponent *component) {
    if (!component->active && rn_object_exists(component->object))
        remove_wobble((Motion *)component);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Motion *self = (const Motion *)component;
    for (ChannelIndex index = 0; index < CHANNEL_COUNT; index++) {
        const Channel *channel = &self->channels[index];
        hash = rn_hash_point(rn_hash_point(rn_tween_hash(&channel->tween, hash), channel->from), channel->to);
        hash = rn_hash_point(rn_hash_mix(hash, channel->is_free), read_channel(&self->home, index));
    }
    hash = rn_hash_point(rn_hash_point(hash, self->velocity), (RnVec2){self->bounce_amount, self->shake_intensity});
    return rn_tween_hash(&self->shake, rn_tween_hash(&self->bounce, hash));
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Motion *self = (const Motion *)component;
    if (rn_tween_is_running(event == SHAKE_COMPLETE ? &self->shake : &self->channels[event].tween))
        return g_strdup(_("It is still under way."));
    return g_strdup(_("No such movement is under way. One that is cancelled or replaced does not complete."));
}

#define SHARE(value) &rn_type_number, .hint = RN_HINT_SLIDER, .maximum = 1, .default_number = (value)
#define TIMING RN_PARAMETER_DURATION("durationMs", 300), RN_PARAMETER_EASING("easeOutQuad")
#define SCALE_VALUE \
    { "value", N_("Scale"), NULL, &rn_type_number, RN_UNIT_TIMES, .maximum = 1e6, .default_number = 1 }
#define ROTATION_VALUE \
    { "value", N_("Rotation"), NULL, &rn_type_number, RN_UNIT_DEGREES }
#define SHAKE_PARAMETERS                                    \
    RN_PARAMETERS(RN_PARAMETER_DURATION("durationMs", 300), \
                  {"intensity", N_("Intensity"), NULL, &rn_type_number, .maximum = 10, .default_number = 1})

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"springStiffness", N_("Stiffness"), N_("How hard the spring pulls it to its target."), SHARE(0.18)},
     N_("Spring"),
     offsetof(Motion, spring_stiffness)},
    {{"springDamping", N_("Damping"),
      N_("How much of its speed it keeps from tick to tick. Near 1 it swings for long."), SHARE(0.68)},
     N_("Spring"),
     offsetof(Motion, spring_damping)},
    {{"dragStiffness", N_("Drag Stiffness"), N_("The stiffness while it is being dragged."), SHARE(0.52)},
     N_("Spring"),
     offsetof(Motion, drag_stiffness)},
    {{"dragDamping", N_("Drag Damping"), N_("The damping while it is being dragged."), SHARE(0.58)},
     N_("Spring"),
     offsetof(Motion, drag_damping)},
    {{"dragging", N_("Being Dragged"), N_("While this is on, timed moves are cancelled and the spring is the drag’s."),
      &rn_type_bool},
     N_("Spring"),
     offsetof(Motion, dragging)},
    {{"scaleSmoothing", N_("Scale Smoothing"), N_("How quickly Smooth Scale To closes in, per second. 0 is at once."),
      &rn_type_number, .maximum = 1000, .default_number = 10},
     N_("Smoothing"),
     offsetof(Motion, scale_smoothing)},
    {{"rotationSmoothing", N_("Rotation Smoothing"),
      N_("How quickly Smooth Rotate To closes in, per second. 0 is at once."), &rn_type_number, .maximum = 1000,
      .default_number = 8},
     N_("Smoothing"),
     offsetof(Motion, rotation_smoothing)},
    {{0}},
};

static const RnMember members[] = {
    {"moveTo", N_("Move To"), N_("Glides to a position in a set time."), "tween slide", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), TIMING), .act = move_to},
    {"moveBy", N_("Move By"), N_("Glides a distance from where it is, in a set time."), "tween slide",
     .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS), TIMING), .act = move_by},
    {"springTo", N_("Spring To"), N_("Is pulled to a position by its spring. The target may change in every tick."),
     "follow drag", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)),
     .act = spring_to},
    {"snapTo", N_("Snap To"), N_("Jumps to a position, and cancels the move."), "teleport place",
     .parameters = RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS)), .act = snap_to},
    {"scaleTo", N_("Scale To"), N_("Grows or shrinks in a set time. A flipped object stays flipped."), "tween size",
     .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(SCALE_VALUE, TIMING), .act = scale_to},
    {"smoothScaleTo", N_("Smooth Scale To"), N_("Closes in on a scale at the rate of its Scale Smoothing."), "size",
     .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(SCALE_VALUE), .act = smooth_scale_to},
    {"rotateTo", N_("Rotate To"), N_("Turns to a rotation in a set time. From 0, 720 is two whole turns."),
     "tween spin", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(ROTATION_VALUE, TIMING), .act = rotate_to},
    {"smoothRotateTo", N_("Smooth Rotate To"), N_("Closes in on a rotation at the rate of its Rotation Smoothing."),
     "turn", .flags = RN_MEMBER_TIMED, .parameters = RN_PARAMETERS(ROTATION_VALUE), .act = smooth_rotate_to},
    {"cancelTweens", N_("Cancel Tweens"), N_("Stops every movement where it is."), "stop", .act = cancel_tweens},
    {"resetHome", N_("Return Home"), N_("Springs back to the position, scale and rotation that it started with."),
     "reset", .flags = RN_MEMBER_TIMED, .act = reset_home},
    {"setHome", N_("Set Home"), N_("Makes its present position, scale and rotation the ones that it returns to."), NULL,
     .act = set_home},
    {"bounce", N_("Bounce Size"), N_("Swells by a share of its size and settles again, in 0.4 s."), "pop punch juice",
     .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(
         {"amount", N_("Amount"), NULL, &rn_type_number, .minimum = -1, .maximum = 10, .default_number = 0.2}),
     .act = bounce},
    {"shake", N_("Shake"), N_("Wobbles in rotation and scale, less and less."), "wiggle", .flags = RN_MEMBER_TIMED,
     .parameters = SHAKE_PARAMETERS, .act = shake},
    {"isMoving", N_("Is Moving"), N_("Whether it is gliding or springing to a position."), NULL, RN_MEMBER_CONDITION,
     .act = is_moving},
    {"isAnimating", N_("Is Animating"), N_("Whether any of its movements is under way."), NULL, RN_MEMBER_CONDITION,
     .act = is_animating},
    {0},
};

static const RnEvent events[] = {
    [POSITION] = {"moveComplete", N_("Move Complete"), N_("It has reached its position."), "arrived",
                  RN_PARAMETERS(RN_PARAMETERS_XY(RN_UNIT_PIXELS))},
    [SCALE] = {"scaleComplete", N_("Scale Complete"), N_("It has reached its scale."), NULL,
               RN_PARAMETERS(SCALE_VALUE)},
    [ROTATION] = {"rotationComplete", N_("Rotation Complete"), N_("It has reached its rotation."), NULL,
                  RN_PARAMETERS(ROTATION_VALUE)},
    [SHAKE_COMPLETE] = {"shakeComplete", N_("Shake Complete"), N_("It has stopped shaking."), NULL, SHAKE_PARAMETERS},
    {0},
};

const RnDescriptor rn_motion_component = {
    .id = "motion",
    .label = N_("Motion"),
    .help = N_("Glides, springs, scales, turns, bounces and shakes its object."),
    .category = N_("Motion"),
    .icon = "media-seek-forward-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Motion),
    .hooks = &(const RnComponentHooks){.start = note_home,
                                       .changed = changed,
                                       .tick = tick,
                                       .cancel = cancel,
                                       .hash = hash_state,
                                       .explain_silence = explain_silence},
};
