/* The emitter keeps its own count of how far the sound has played, in its clock's ticks, so that its events do not
 * depend on any device. */
#include "runtime/components/audio/playing.h"
#include "runtime/interface/locale.h"
#include "runtime/services/subtitles.h"

#include <math.h>

enum {
    DIRTY_SETTINGS = 1
};

typedef struct {
    RnComponent base;
    RnText *sound, *diagnostic, *caption, *bus;
    bool auto_play, loop, paused, positional;
    double volume, pitch, pan, min_distance, max_distance;
    RnActivity playback;
    RnSound *playing; /* What it last played, which `sound` may no longer name. */
    guint64 voice;
    double subtitle;
    double position, length; /* In frames. */
    gint64 counted_to;       /* The tick that `position` is for. */
} Emitter;

enum {
    STARTED,
    STOPPED,
    FINISHED,
};

static RnSounds *sounds_of(const Emitter *self) {
    return rn_world_sounds(self->base.object->world);
}

static RnVoiceSettings settings_of(const Emitter *self) {
    return (RnVoiceSettings){
        self->volume,
        self->pitch,
        self->pan,
        self->loop,
        .paused = self->paused || !rn_component_is_running(&self->base),
        .bus = rn_text_string(self->bus),
        .positional = self->positional,
        .position = rn_object_world_position(self->base.object),
        .min_distance = self->min_distance,
        .max_distance = self->max_distance,
    };
}

/* A loop that has made way for other sounds comes back once there is room, as a torch must when the hero returns. */
static void adjust(Emitter *self) {
    RnAudio *output = sounds_of(self)->output;
    if (output && self->playback.running && !rn_audio_adjust(output, self->voice, settings_of(self)) && self->loop)
        rn_audio_play(output, self->voice, self->playing, settings_of(self));
    self->base.dirty = 0;
}

static void catch_up(Emitter *self) {
    gint64 now = rn_component_now(&self->base);
    if (!self->paused)
        self->position += (double)(now - self->counted_to) * RN_TICK_FRAMES * self->pitch;
    self->counted_to = now;
}

static void stop(void *holder, RnCall *call) {
    Emitter *self = holder;
    /* The device runs a little behind, so even a sound that has finished may still be heard. */
    if (self->voice)
        rn_audio_stop(sounds_of(self)->output, self->voice, 0);
    if (self->playback.running) {
        rn_subtitles_hide(self->base.object->world, self->subtitle);
        rn_component_emit(&self->base, STOPPED, NULL);
    }
    rn_activity_end(&self->base, &self->playback, false);
    self->paused = false;
}

static void cancel(RnComponent *component) {
    stop(component, NULL);
}

static void set_diagnostic(Emitter *self, bool has_failed) {
    RnHeap *heap = rn_component_heap(&self->base);
    rn_release(heap, self->diagnostic);
    /* State has to be the same in every language, so the cause goes only into the warning. */
    self->diagnostic =
        has_failed ? rn_text_from_string(heap, rn_component_asset(&self->base, self->sound) ? "unreadable" : "missing")
                   : NULL;
}

/* That of a short sound stays for long enough to be read. */
static void show_caption(Emitter *self) {
    const char *words = rn_locale_lookup(self->base.object->world, rn_text_string(self->caption));
    double seconds = fmax(self->length / RN_AUDIO_RATE / self->pitch, rn_reading_seconds(g_utf8_strlen(words, -1)));
    self->subtitle =
        rn_subtitles_show(&self->base, (RnSubtitle){NULL, words, 0xffffffff, self->loop ? INFINITY : seconds, true});
}

static void play(void *holder, RnCall *call) {
    Emitter *self = holder;
    if (!self->base.active)
        return;
    stop(self, call);
    rn_component_heap(&self->base)->budget -= RN_PLAY_COST + rn_text_byte_count(self->sound);
    RnSound *sound = rn_component_need_sound(&self->base, rn_text_string(self->sound));
    set_diagnostic(self, !sound);
    if (!sound)
        return;
    if (rn_length(self->bus) > 0)
        rn_world_need_bus(self->base.object->world, rn_text_string(self->bus));
    g_clear_pointer(&self->playing, rn_sound_unref);
    self->playing = rn_sound_ref(sound);
    self->voice = rn_sounds_new_owner(sounds_of(self));
    self->position = 0;
    self->length = rn_sound_seconds(sound) * RN_AUDIO_RATE;
    self->counted_to = rn_component_now(&self->base);
    rn_activity_begin(&self->base, &self->playback);
    rn_sounds_flush(self->base.object->world);
    rn_audio_play(sounds_of(self)->output, self->voice, sound, settings_of(self));
    if (rn_length(self->caption) > 0)
        show_caption(self);
    rn_component_emit(&self->base, STARTED, NULL);
}

static void set_paused(Emitter *self, bool paused) {
    catch_up(self);
    self->paused = paused && self->playback.running;
    adjust(self);
}

static void hold(void *self, RnCall *call) {
    set_paused(self, true);
}

static void resume(void *self, RnCall *call) {
    set_paused(self, false);
}

static void start(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (self->auto_play && !self->playback.running)
        play(self, NULL);
}

static void changed(RnComponent *component) {
    if (component->active)
        adjust((Emitter *)component);
    else
        stop(component, NULL);
}

static void tick(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (!self->playback.running)
        return;
    catch_up(self);
    if (self->loop) {
        self->position = fmod(self->position, self->length);
    } else if (!self->paused && self->length - self->position < RN_TICK_FRAMES * self->pitch / 2) {
        rn_component_emit(component, FINISHED, NULL);
        rn_activity_end(component, &self->playback, true);
    }
}

static void late_tick(RnComponent *component) {
    Emitter *self = (Emitter *)component;
    if (component->dirty || self->positional || self->loop)
        adjust(self);
}

static void free_emitter(RnComponent *component) {
    g_clear_pointer(&((Emitter *)component)->playing, rn_sound_unref);
}

static guint64 hash_state(const RnComponent *component, guint64 hash) {
    const Emitter *self = (const Emitter *)component;
    return rn_hash_mix(rn_hash_mix(hash, self->paused), self->playback.running ? (guint64)self->position : 0);
}

static RnValue get_playing(void *self) {
    return RN_BOOL(((Emitter *)self)->playback.running && !((Emitter *)self)->paused);
}

static void is_playing(void *self, RnCall *call) {
    call->results[0] = get_playing(self);
}

#define WHEN_POSITIONAL "{\"positional\": true}"
#define SETTING(member) .offset = offsetof(Emitter, member), .dirty_mask = DIRTY_SETTINGS

static const RnField fields[] = {
    RN_FIELD_ENABLED,
    {RN_PARAMETER_SOUND, .offset = offsetof(Emitter, sound)},
    {{"autoPlay", N_("Play on Start"), N_("It plays when its object starts."), &rn_type_bool},
     .offset = offsetof(Emitter, auto_play)},
    {{"loop", N_("Loop"), N_("It plays over and over."), &rn_type_bool}, SETTING(loop)},
    {RN_PARAMETER_VOLUME, SETTING(volume)},
    {RN_PARAMETER_PITCH, SETTING(pitch)},
    {RN_PARAMETER_PAN, SETTING(pan)},
    {RN_PARAMETER_BUS, SETTING(bus)},
    {{"positional", N_("Positional"), N_("It is quieter far from the listener, and comes from its own side."),
      &rn_type_bool},
     SETTING(positional)},
    {RN_PARAMETER_MIN_DISTANCE, SETTING(min_distance)},
    {RN_PARAMETER_MAX_DISTANCE, SETTING(max_distance)},
    {{"caption", N_("Caption"),
      N_("Words for the sound, or a key of the language tables, for players who have captions on."), &rn_type_text},
     .offset = offsetof(Emitter, caption)},
    {{"playing", N_("Playing"), N_("Whether its sound is playing."), &rn_type_bool},
     .output = true,
     .get = get_playing},
    {{"diagnostic", N_("Status"), N_("Why the last Play failed, “missing” or “unreadable”; or else empty."),
      &rn_type_text},
     .offset = offsetof(Emitter, diagnostic),
     .output = true},
    {{0}},
};

static const RnMember members[] = {
    {"play", N_("Play"), N_("Plays its sound from the beginning, in place of what it was playing."), "sound audio",
     .flags = RN_MEMBER_TIMED, .act = play},
    {"stop", N_("Stop"), N_("Ends its sound."), "sound audio silence", .act = stop},
    {"pause", N_("Pause"), N_("Holds its sound where it is."), "sound audio", .act = hold},
    {"resume", N_("Resume"), N_("Plays on from where it was paused."), "sound audio", .act = resume},
    {"isPlaying", N_("Is Playing"), N_("Whether its sound is playing."), NULL, RN_MEMBER_CONDITION, .act = is_playing},
    {0},
};

static const RnEvent events[] = {
    [STARTED] = {"started", N_("Sound Started"), N_("Its sound began.")},
    [STOPPED] = {"stopped", N_("Sound Stopped"), N_("Its sound was stopped, replaced or switched off.")},
    [FINISHED] = {"finished", N_("Sound Finished"), N_("Its sound played to the end.")},
    {0},
};

const RnDescriptor rn_audio_emitter_component = {
    .id = "audioEmitter",
    .label = N_("Audio Emitter"),
    .help = N_("Plays one sound, which pauses and ends with its object."),
    .category = N_("Audio"),
    .icon = "audio-volume-high-symbolic",
    .reach = RN_REACH_ALL,
    .several = true,
    .fields = fields,
    .members = members,
    .events = events,
    .gizmos = RN_GIZMOS({"minDistance", .kind = RN_GIZMO_CIRCLE, .space = RN_SPACE_UPRIGHT, .when = WHEN_POSITIONAL},
                        {"maxDistance", .kind = RN_GIZMO_CIRCLE, .space = RN_SPACE_UPRIGHT, .when = WHEN_POSITIONAL}),
    .size = sizeof(Emitter),
    .hooks = &(const RnComponentHooks){.start = start,
                                       .changed = changed,
                                       .tick = tick,
                                       .late_tick = late_tick,
                                       .cancel = cancel,
                                       .hash = hash_state,
                                       .free = free_emitter},
};
