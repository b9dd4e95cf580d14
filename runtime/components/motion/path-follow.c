#include "runtime/components/motion/motion.h"
#include "runtime/components/motion/path.h"
#include "runtime/movement/tween.h"

/* Sixty steps of a sixtieth may fall this far short of the whole, in pixels. */
#define ROUNDING 1e-6

typedef enum {
    STOP,
    LOOP,
    PING_PONG,
} Ending;

enum {
    FINISHED,
    LOOPED,
};

typedef struct {
    RnComponent base;
    RnHandle path;
    double progress, speed, side_offset, end_wait;
    int ending;
    bool rotates;
    bool is_returning; /* It has turned round, and goes against its speed. */
    bool is_finished;
    gint64 waits_until;
} Follower;

extern const RnDescriptor rn_path_follow_component;

static RnPath *path_of(const Follower *self) {
    const RnObject *object = self->base.object;
    if (self->path.bits != 0)
        return rn_object_path(rn_world_find_object(object->world, self->path));
    RnPath *own = rn_object_path(object);
    return own ? own : rn_object_path(object->parent);
}

/* A path that the follower carries along would run away from it. */
static void anchor_if_carried(const Follower *self, RnPath *path) {
    if (path == rn_object_path(self->base.object))
        rn_path_anchor(path);
}

static void place(Follower *self, RnPath *path, bool jumps) {
    RnObject *object = self->base.object;
    anchor_if_carried(self, path);
    RnPathSpot spot = rn_path_spot(path, self->progress);
    RnVec2 right = {-spot.direction.y, spot.direction.x};
    rn_object_set_world_position(object, rn_vec2_add(spot.point, rn_vec2_scale(right, self->side_offset)));
    RnVec2 heading = rn_vec2_scale(spot.direction, self->is_returning != (self->speed < 0) ? -1 : 1);
    if (self->rotates)
        rn_object_set_world_rotation(object, rn_direction_degrees(heading.x, heading.y));
    if (jumps)
        rn_object_jumped(object);
    else
        rn_object_carried(object);
}

/* It has gone `beyond` past the end that it was heading for. Returns whether it jumps to the other. */
static bool pass_end(Follower *self, RnPath *path, bool is_forwards, double beyond) {
    double length = rn_path_length(path);
    self->progress = is_forwards ? length : 0;
    if (self->ending == STOP) {
        if (!self->is_finished)
            rn_component_emit(&self->base, FINISHED, NULL);
        self->is_finished = true;
        return false;
    }
    gint64 wait = rn_ticks_from_seconds(self->end_wait);
    self->waits_until = rn_component_now(&self->base) + wait;
    beyond = wait > 0 || beyond < ROUNDING ? 0 : fmod(beyond, self->ending == LOOP ? length : 2 * length);
    bool turns = self->ending == PING_PONG && beyond <= length;
    beyond -= beyond > length ? length : 0;
    self->is_returning ^= turns;
    self->progress = is_forwards == turns ? length - beyond : beyond;
    rn_component_emit(&self->base, LOOPED, NULL);
    return self->ending == LOOP && !rn_path_is_closed(path);
}

/* Returns whether it jumps. */
static bool advance(Follower *self, RnPath *path) {
    double length = rn_path_length(path), step = self->speed / RN_TICKS_PER_SECOND * (self->is_returning ? -1 : 1);
    if (length == 0 || step == 0 || rn_component_now(&self->base) <= self->waits_until)
        return false;
    self->progress = MIN(self->progress, length) + step;
    double beyond = step > 0 ? self->progress - length : -self->progress;
    if (beyond > -MIN(ROUNDING, fabs(step) / 2))
        return pass_end(self, path, step > 0, beyond);
    self->is_finished = false;
    return false;
}

static void tick(RnComponent *component) {
    Follower *self = (Follower *)component;
    RnPath *path = path_of(self);
    if (path)
        place(self, path, advance(self, path));
}

static void jump_to(Follower *self, double progress) {
    RnPath *path = path_of(self);
    self->progress = path ? MIN(progress, rn_path_length(path)) : progress;
    if (path && self->base.active && self->base.started)
        place(self, path, true);
}

static void start(RnComponent *component) {
    Follower *self = (Follower *)component;
    self->waits_until = -1;
    if (!path_of(self))
        rn_component_warn(component,
                          _("There is no path to follow. Choose one, or add a Path to this object or its parent."));
    jump_to(self, self->progress);
}

static void set_progress(void *self, RnValue progress) {
    jump_to(self, progress.number);
}

static double length_of(const Follower *self) {
    RnPath *path = path_of(self);
    return path ? rn_path_length(path) : 0;
}

static RnValue get_ratio(void *holder) {
    const Follower *self = holder;
    double length = length_of(self);
    return RN_NUMBER(length > 0 ? MIN(self->progress / length, 1) : 0);
}

static void set_ratio(void *self, RnCall *call) {
    jump_to(self, call->args[0].number * length_of(self));
}

static void restart(void *holder, RnCall *call) {
    Follower *self = holder;
    self->is_returning = self->is_finished = false;
    self->waits_until = -1;
    jump_to(self, self->speed < 0 ? length_of(self) : 0);
}

unsigned rn_path_follow_channels(const RnObject *object) {
    const Follower *self = rn_object_get_active(object, &rn_path_follow_component);
    return self && path_of(self) ? RN_CHANNEL_POSITION | (self->rotates ? RN_CHANNEL_ROTATION : 0) : 0;
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Follower *self = (const Follower *)component;
    return rn_hash_mix(rn_hash_mix(hash, self->waits_until), 2 * self->is_returning + self->is_finished);
}

static char *explain_silence(const RnComponent *component, unsigned event) {
    const Follower *self = (const Follower *)component;
    if (length_of(self) == 0)
        return g_strdup(_("It has no path, or one of no length."));
    if ((event == FINISHED) != (self->ending == STOP))
        return g_strdup(_("It finishes only if At the End is “stop”, and loops only if it is not."));
    return self->speed == 0 ? g_strdup(_("Its speed is 0.")) : NULL;
}

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {{"path", N_("Path"), N_("The object whose path it travels along. With none, it takes its own or its parent’s."),
      &rn_type_object},
     .offset = offsetof(Follower, path)},
    {{"progress", N_("Progress"), N_("How far along the path it is."), &rn_type_number, RN_UNIT_PIXELS,
      .maximum = INFINITY},
     .offset = offsetof(Follower, progress),
     .set = set_progress},
    {{"speed", N_("Speed"), N_("How fast it travels. Below 0 it goes backwards."), &rn_type_number,
      RN_UNIT_PIXELS_PER_SECOND, .minimum = -1e6, .maximum = 1e6, .default_number = 100},
     .offset = offsetof(Follower, speed)},
    {{"loop", N_("At the End"), N_("Whether it stops, starts again or turns round."), &rn_type_text,
      .choices = RN_CHOICES("stop", "loop", "pingPong"), .default_text = "loop"},
     .offset = offsetof(Follower, ending)},
    {{"endWait", N_("Wait at the End"), N_("How long it rests each time that it starts again or turns round."),
      &rn_type_number, RN_UNIT_SECONDS, .maximum = INFINITY},
     .offset = offsetof(Follower, end_wait)},
    {{"rotate", N_("Rotate"), N_("It turns to face the way that it goes."), &rn_type_bool},
     .offset = offsetof(Follower, rotates)},
    {{"sideOffset", N_("Side Offset"), N_("How far to the right of the path it keeps, seen along the path."),
      &rn_type_number, RN_UNIT_PIXELS, .minimum = -1e6, .maximum = 1e6},
     .offset = offsetof(Follower, side_offset)},
    {{"ratio", N_("Ratio"), N_("How far along it is, from 0 to 1."), &rn_type_number},
     .output = true,
     .get = get_ratio},
    {{0}},
};

static const RnMember members[] = {
    {"setRatio", N_("Set Ratio"), N_("Jumps to a share of the way, from 0 to 1."), "progress seek",
     .parameters = RN_PARAMETERS({"ratio", N_("Ratio"), NULL, &rn_type_number, .maximum = 1}), .act = set_ratio},
    {"restart", N_("Restart Path"), N_("Jumps to the end that its speed leads away from."), "reset", .act = restart},
    {0},
};

static const RnEvent events[] = {
    [FINISHED] = {"pathFinished", N_("Path Finished"), N_("It has stopped at an end."), "arrived"},
    [LOOPED] = {"pathLooped", N_("Path Looped"), N_("It has reached an end, and starts again or turns round."), "lap"},
    {0},
};

const RnDescriptor rn_path_follow_component = {
    .id = "pathFollow",
    .label = N_("Path Follower"),
    .help = N_("Carries its object along a path at a steady speed."),
    .category = N_("Motion"),
    .icon = "media-playlist-repeat-symbolic",
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Follower),
    .hooks =
        &(const RnComponentHooks){.start = start, .tick = tick, .hash = hash_state, .explain_silence = explain_silence},
};
