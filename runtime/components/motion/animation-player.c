/* Animation Player: plays keyframe timelines on its object and what is inside that. */
#include "runtime/components/audio/playing.h"
#include "runtime/schema/json.h"
#include "runtime/timeline/poser.h"
#include "runtime/timeline/service.h"
#include "runtime/world/hash.h"

typedef struct {
    RnComponent base;
    RnText *default_animation, *current;
    bool auto_play;
    double fps, speed;

    RnActivity playback;
    RnAnimation *const *source; /* The world's, which a live edit replaces. */
    RnPoser poser;
    /* The frames played, times the ticks in a second: whole frame rates then add up exactly. */
    double progress;
    gint64 fade_length, faded; /* In ticks. */
    gint64 posed_at;           /* An animation that begins in a tick does not move on in it too. */
    bool is_paused;
} Player;

enum {
    FINISHED,
    EVENT,
};

static double played(const Player *self) {
    return self->progress / RN_TICKS_PER_SECOND;
}

static double frame_rate(const Player *self) {
    return self->fps > 0 ? self->fps : self->poser.animation->fps;
}

static void pose(Player *self) {
    self->posed_at = rn_component_now(&self->base);
    rn_poser_pose(&self->poser, &self->base, rn_animation_frame_at(self->poser.animation, played(self)),
                  self->faded < self->fade_length ? (double)self->faded / (double)self->fade_length : 1);
}

static void on_key(void *context, const RnKeyTrack *track, const RnKeyframe *key) {
    Player *self = context;
    RnHeap *heap = rn_component_heap(&self->base);
    const char *value = rn_json_as_string(key->literal);
    heap->budget -= track->kind == RN_TRACK_SOUNDS ? RN_PLAY_COST : 1;
    if (track->kind == RN_TRACK_EVENTS) {
        RnText *name = rn_text_from_string(heap, value);
        rn_component_emit(&self->base, EVENT, RN_VALUES(RN_TEXT(name), RN_NUMBER(key->frame), RN_TEXT(self->current)));
        rn_release(heap, name);
    } else {
        rn_component_play_sound(&self->base, value);
    }
}

static void pass_keys(Player *self, double from) {
    const RnAnimation *animation = self->poser.animation;
    for (const RnKeyTrack *track = animation->tracks; track < animation->tracks + animation->track_count; track++)
        if (track->kind != RN_TRACK_FIELD)
            rn_animation_pass(animation, track, from, played(self), on_key, self);
}

static void stop(void *holder, RnCall *call) {
    Player *self = holder;
    self->is_paused = false;
    rn_activity_end(&self->base, &self->playback, false);
}

static void begin(Player *self, RnText *path, double blend) {
    RnAnimation *const *source = rn_world_animation(self->base.object->world, rn_text_string(path));
    if (!source) {
        rn_component_warn(&self->base, _("The game has no animation “%.200s”."), rn_text_string(path));
        return;
    }
    if (source == self->source && self->playback.running) {
        self->is_paused = false;
        rn_activity_begin(&self->base, &self->playback);
        return;
    }
    if (!rn_poser_tie(&self->poser, &self->base, *source))
        return;
    stop(self, NULL);
    self->source = source;
    self->progress = 0;
    self->faded = 0;
    self->fade_length = rn_ticks_from_seconds(blend);
    rn_component_set_text(&self->base, &self->current, path);
    rn_activity_begin(&self->base, &self->playback);
    pose(self);
    pass_keys(self, -1);
}

static void play(void *holder, RnCall *call) {
    Player *self = holder;
    RnText *path = call->args[0].text;
    rn_heap_charge(call->heap, rn_text_byte_count(path));
    if (self->base.active)
        begin(self,
              rn_length(path) > 0 ? path
              : self->source      ? self->current
                                  : self->default_animation,
              call->args[1].number);
}

static void hold(void *holder, RnCall *call) {
    Player *self = holder;
    self->is_paused = self->playback.running;
}

static void resume(void *holder, RnCall *call) {
    ((Player *)holder)->is_paused = false;
}

static void go_to(Player *self, double seconds) {
    if (!self->poser.animation || !self->base.active)
        return;
    rn_component_heap(&self->base)->budget -= 8 * (gint64)self->poser.animation->track_count;
    self->progress = seconds * frame_rate(self) * RN_TICKS_PER_SECOND;
    self->fade_length = 0;
    rn_poser_rewind(&self->poser);
    pose(self);
}

static void reset(void *holder, RnCall *call) {
    Player *self = holder;
    go_to(self, 0);
    if (self->playback.running && !self->is_paused && self->base.active)
        pass_keys(self, -1);
}

static void seek(void *self, RnCall *call) {
    go_to(self, call->args[0].number);
}

static void cancel(RnComponent *component) {
    stop(component, NULL);
}

static void start(RnComponent *component) {
    Player *self = (Player *)component;
    if (self->auto_play && !self->source && rn_length(self->default_animation) > 0)
        begin(self, self->default_animation, 0);
}

static void tick(RnComponent *component) {
    Player *self = (Player *)component;
    if (!self->playback.running || self->is_paused || self->posed_at == rn_component_now(component))
        return;
    if (*self->source != self->poser.animation)
        rn_poser_tie(&self->poser, component, *self->source);
    const double before = played(self);
    self->progress += frame_rate(self) * self->speed;
    self->faded++;
    pose(self);
    pass_keys(self, before);
    const RnAnimation *animation = self->poser.animation;
    /* A crossfade that is longer than the animation still comes to its end. */
    if (animation->looping == RN_LOOP_ONCE && played(self) >= animation->frames && self->faded >= self->fade_length) {
        rn_component_emit(component, FINISHED, RN_VALUES(RN_TEXT(self->current)));
        rn_activity_end(component, &self->playback, true);
    }
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Player *self = (const Player *)component;
    hash = rn_hash_mix(rn_hash_number(hash, self->progress), 2 * self->playback.running + self->is_paused);
    return rn_poser_hash(&self->poser, rn_hash_mix(rn_hash_mix(hash, self->faded), self->fade_length));
}

static void free_state(RnComponent *component) {
    rn_poser_clear(&((Player *)component)->poser, rn_component_heap(component));
}

static RnValue get_frame(void *holder) {
    const Player *self = holder;
    return RN_NUMBER(self->poser.animation ? rn_animation_frame_at(self->poser.animation, played(self)) : 0);
}

static void is_playing(void *holder, RnCall *call) {
    const Player *self = holder;
    call->results[0] = RN_BOOL(self->playback.running && !self->is_paused);
}

#define AT(member) .offset = offsetof(Player, member)
#define WHICH RN_PARAMETER_ANIMATION("animation", N_("Animation"), NULL)

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {RN_PARAMETER_ANIMATION("defaultAnimation", N_("Animation"), N_("The timeline that it plays first.")),
     AT(default_animation)},
    {{"autoPlay", N_("Play on Start"), N_("It plays when its object starts."), &rn_type_bool, .default_number = true},
     AT(auto_play)},
    {{"speed", N_("Speed"), N_("How fast it plays."), &rn_type_number, RN_UNIT_TIMES, .maximum = 100,
      .default_number = 1},
     AT(speed)},
    {{"fps", N_("Frame Rate"), N_("Frames a second. With 0, the animation says."), &rn_type_number,
      .maximum = RN_MAX_FPS},
     AT(fps)},
    {RN_PARAMETER_ANIMATION("current", N_("Current Animation"), N_("The one that it played last.")), AT(current),
     .output = true},
    {{"frame", N_("Frame"), N_("How far into that it is."), &rn_type_number}, .output = true, .get = get_frame},
    {{0}},
};

static const RnMember members[] = {
    {"play", N_("Play"), N_("Plays an animation from its beginning. One that is playing already just goes on."),
     "timeline keyframe crossfade", .flags = RN_MEMBER_TIMED,
     .parameters = RN_PARAMETERS(RN_PARAMETER_ANIMATION("animation", N_("Animation"),
                                                        N_("With none, the one that it played last, or its own.")),
                                 {"blend", N_("Crossfade"), N_("How long it takes to leave the present pose."),
                                  &rn_type_number, RN_UNIT_SECONDS, .maximum = 3600}),
     .act = play},
    {"stop", N_("Stop"), N_("Ends the animation, and leaves the pose as it is."), "timeline", .act = stop},
    {"pause", N_("Pause"), N_("Holds the animation where it is."), "timeline", .act = hold},
    {"resume", N_("Resume"), N_("Plays on from where it was paused."), "timeline", .act = resume},
    {"reset", N_("Reset"), N_("Goes back to the first frame, playing or not."), "timeline rewind", .act = reset},
    {"seek", N_("Go to Time"), N_("Jumps there, past any events and sounds."), "timeline scrub seek",
     .parameters = RN_PARAMETERS({"seconds", N_("Time"), NULL, &rn_type_number, RN_UNIT_SECONDS, .maximum = 1e6}),
     .act = seek},
    {"isPlaying", N_("Is Playing"), N_("Whether an animation is playing, and is not paused."), NULL,
     RN_MEMBER_CONDITION, .act = is_playing},
    {0},
};

static const RnEvent events[] = {
    [FINISHED] = {"animationFinished", N_("Animation Finished"), N_("An animation that plays once came to its end."),
                  .payload = RN_PARAMETERS(WHICH), .filter_count = 1},
    [EVENT] = {"animationEvent", N_("Animation Event"), N_("It passed a key of an event track."),
               .payload = RN_PARAMETERS({"name", N_("Name"), NULL, &rn_type_text},
                                        {"frame", N_("Frame"), NULL, &rn_type_number}, WHICH),
               .filter_count = 1},
    {0},
};

const RnDescriptor rn_animation_player_component = {
    .id = "animationPlayer",
    .label = N_("Animation Player"),
    .help = N_("Plays keyframe timelines, which change any fields and raise events and sounds."),
    .category = N_("Motion"),
    .icon = "camera-video-symbolic",
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .size = sizeof(Player),
    .hooks = &(
        const RnComponentHooks){.start = start, .tick = tick, .cancel = cancel, .hash = hash_state, .free = free_state},
};
