/* Audio: sounds that belong to no object, and so outlast scenes and pauses. */
#include "runtime/audio/sounds.h"
#include "runtime/net/mirror.h"
#include "runtime/world/hash.h"
#include "runtime/world/state.h"

enum {
    MUSIC_FINISHED
};

static RnMusic *music_of(void *world) {
    return &rn_world_sounds(world)->music;
}

/* The path is the first argument. */
static const char *charge_for_play(RnCall *call) {
    call->heap->budget -= RN_PLAY_COST + rn_text_byte_count(call->args[0].text);
    return rn_text_string(call->args[0].text);
}

static void play_once(RnCall *call, RnVoiceSettings settings) {
    RnSound *sound = rn_world_need_sound(call->context, charge_for_play(call), settings.bus);
    /* The device may mix before the step ends, and the sound should begin as the buses and the listener now have it. */
    rn_sounds_flush(call->context);
    if (sound)
        rn_audio_play(rn_world_audio(call->context), RN_VOICE_EFFECTS, sound, settings);
}

static void play(RnCall *call) {
    const RnValue *args = call->args;
    play_once(call,
              (RnVoiceSettings){args[1].number, args[2].number, args[3].number, .bus = rn_text_string(args[4].text)});
}

static void play_at(RnCall *call) {
    const RnValue *args = call->args;
    play_once(call, (RnVoiceSettings){args[2].number, args[3].number, .positional = true, .position = args[1].vec2,
                                      .min_distance = args[4].number, .max_distance = args[5].number,
                                      .bus = rn_text_string(args[6].text)});
}

static void stop_sounds(RnCall *call) {
    rn_audio_stop(rn_world_audio(call->context), RN_VOICE_EFFECTS, 0);
}

/* Music */

static void play_music(RnCall *call) {
    const RnValue *args = call->args;
    rn_music_play(call->context, charge_for_play(call),
                  (RnVoiceSettings){args[1].number, 1, .loop = args[2].number != 0, .fade = args[3].number,
                                    .bus = rn_text_string(args[4].text)});
}

static void stop_music(RnCall *call) {
    rn_music_stop(call->context, call->args[0].number);
}

static void pause_music(RnCall *call) {
    rn_music_set_paused(call->context, true);
}

static void resume_music(RnCall *call) {
    rn_music_set_paused(call->context, false);
}

static void fade_music(RnCall *call) {
    rn_music_fade(call->context, call->args[0].number, call->args[1].number);
}

static RnValue get_music(void *holder) {
    RnWorld *world = holder;
    const char *path = music_of(world)->path;
    return RN_TEXT(path ? rn_text_from_string(&world->heap, path) : NULL);
}

static RnValue get_music_playing(void *world) {
    return RN_BOOL(music_of(world)->sound && !music_of(world)->paused);
}

static RnValue get_music_position(void *world) {
    return RN_NUMBER(rn_music_position(music_of(world)));
}

/* The player's volumes, and the listener */

static RnValue get_volume(void *world) {
    return RN_NUMBER(rn_world_sounds(world)->volumes[RN_BUS_MASTER]);
}

static void set_volume(void *world, RnValue volume) {
    rn_world_sounds(world)->volumes[RN_BUS_MASTER] = volume.number;
}

static RnValue get_music_volume(void *world) {
    return RN_NUMBER(rn_world_sounds(world)->volumes[RN_BUS_MUSIC]);
}

static void set_music_volume(void *world, RnValue volume) {
    rn_world_sounds(world)->volumes[RN_BUS_MUSIC] = volume.number;
}

static RnValue get_effects_volume(void *world) {
    return RN_NUMBER(rn_world_sounds(world)->volumes[RN_BUS_SFX]);
}

static void set_effects_volume(void *world, RnValue volume) {
    rn_world_sounds(world)->volumes[RN_BUS_SFX] = volume.number;
}

static RnValue get_listener(void *world) {
    return RN_OBJECT(rn_world_sounds(world)->listener);
}

static void set_listener(void *world, RnValue listener) {
    rn_world_sounds(world)->listener = listener.object;
}

/* Hooks */

static void init(RnWorld *world, void *state) {
    rn_sounds_read_settings(world);
}

static void tick(RnWorld *world, void *state) {
    if (!(world->time.advancing & 1u << RN_CLOCK_REAL) || !rn_music_tick(world))
        return;
    RnValue path = get_music(world);
    rn_music_clear(music_of(world));
    rn_service_emit(world, &rn_audio_service, MUSIC_FINISHED, &path);
    rn_release(&world->heap, path.text);
}

static void arrange(RnWorld *world, void *state) {
    rn_sounds_flush(world);
}

/* One who comes late gets the music from its beginning. */
static void mirror(RnWorld *world, void *state, RnMirror *mirror) {
    const RnMusic *music = music_of(world);
    if (!mirror->is_whole)
        return;
    RnText *path = rn_text_from_string(&world->heap, music->paused ? NULL : music->path);
    RnText *bus = rn_text_from_string(&world->heap, music->bus);
    RnVoiceSettings settings = {music->fade_ticks > 0 ? music->final_volume : music->volume, 1, .loop = music->loop};
    rn_mirror_value(mirror, &rn_type_text, &path);
    rn_mirror_value(mirror, &rn_type_text, &bus);
    rn_mirror_number(mirror, &settings.volume, 0, 2);
    rn_mirror_flag(mirror, &settings.loop);
    settings.bus = rn_text_string(bus);
    if (mirror->reader && path && g_strcmp0(rn_text_string(path), music->path) != 0)
        rn_music_play(world, rn_text_string(path), settings);
    rn_release(&world->heap, path);
    rn_release(&world->heap, bus);
}

static guint64 hash_state(RnWorld *world, const void *state, guint64 hash) {
    const RnMusic *music = music_of(world);
    return rn_hash_number(rn_hash_mix(rn_hash_mix(hash, music->loop), music->fade_ticks), music->volume);
}

#define PLAYER_VOLUME(id, label, help) \
    { id, label, help, &rn_type_number, RN_UNIT_TIMES, RN_HINT_SLIDER, .maximum = 1, .default_number = 1 }

static const RnField fields[] = {
    {PLAYER_VOLUME("volume", N_("Master Volume"), N_("How loud all sounds are.")), .set = set_volume,
     .get = get_volume},
    {PLAYER_VOLUME("musicVolume", N_("Music Volume"), N_("The player’s volume for the Music bus.")),
     .set = set_music_volume, .get = get_music_volume},
    {PLAYER_VOLUME("effectsVolume", N_("Effects Volume"), N_("The player’s volume for the SFX bus.")),
     .set = set_effects_volume, .get = get_effects_volume},
    {{"listener", N_("Listener"), N_("The object that hears. With none, the middle of the view does."),
      &rn_type_object},
     .set = set_listener,
     .get = get_listener},
    {{"music", N_("Current Music"), N_("The music that is playing or paused."), &rn_type_asset, .hint = RN_HINT_SOUND},
     .output = true,
     .get = get_music},
    {{"musicPlaying", N_("Music Is Playing"), N_("Whether there is music, and it is not paused."), &rn_type_bool},
     .output = true,
     .get = get_music_playing},
    {{"musicPosition", N_("Music Position"), N_("How far the music is from its beginning."), &rn_type_number,
      RN_UNIT_SECONDS},
     .output = true,
     .get = get_music_position},
    {{0}},
};

static const RnMember members[] = {
    {"play", N_("Play Sound"), N_("Plays a sound once. Several can overlap."), "effect sfx audio",
     .parameters =
         RN_PARAMETERS(RN_PARAMETER_SOUND, RN_PARAMETER_VOLUME, RN_PARAMETER_PITCH, RN_PARAMETER_PAN, RN_PARAMETER_BUS),
     .call = play},
    {"playAt", N_("Play Sound At"), N_("Plays a sound once, from a place in the world."), "effect sfx audio positional",
     .parameters = RN_PARAMETERS(RN_PARAMETER_SOUND,
                                 {"position", N_("Position"), NULL, &rn_type_vec2, RN_UNIT_PIXELS, RN_HINT_HERE},
                                 RN_PARAMETER_VOLUME, RN_PARAMETER_PITCH, RN_PARAMETER_MIN_DISTANCE,
                                 RN_PARAMETER_MAX_DISTANCE, RN_PARAMETER_BUS),
     .call = play_at},
    {"stopSounds", N_("Stop Sounds"), N_("Silences what Play Sound started."), NULL, .call = stop_sounds},
    {"playMusic", N_("Play Music"), N_("Replaces the music. A loop that is already playing goes on."),
     "song background audio crossfade",
     .parameters = RN_PARAMETERS(RN_PARAMETER_SOUND, RN_PARAMETER_VOLUME, RN_PARAMETER_MUSIC_LOOP, RN_PARAMETER_FADE(0),
                                 RN_PARAMETER_BUS),
     .call = play_music},
    {"stopMusic", N_("Stop Music"), N_("Ends the music."), "fade out",
     .parameters = RN_PARAMETERS(RN_PARAMETER_FADE(0)), .call = stop_music},
    {"pauseMusic", N_("Pause Music"), N_("Holds the music where it is."), NULL, .call = pause_music},
    {"resumeMusic", N_("Resume Music"), N_("Plays on from where it was paused."), NULL, .call = resume_music},
    {"fadeMusic", N_("Fade Music"), N_("Takes the music to another volume."), "duck",
     .parameters = RN_PARAMETERS(RN_PARAMETER_VOLUME, RN_PARAMETER_FADE(1)), .call = fade_music},
    {0},
};

static const RnEvent events[] = {
    [MUSIC_FINISHED] = {"musicFinished", N_("Music Finished"), N_("Music that does not loop played to the end."),
                        "song", RN_PARAMETERS(RN_PARAMETER_SOUND)},
    {0},
};

const RnDescriptor rn_audio_service = {
    .id = "Audio",
    .label = N_("Audio"),
    .help = N_("Sounds and music that belong to no object. They play on through pauses and changes of scene."),
    .category = N_("Audio"),
    .icon = "audio-speakers-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .reach = RN_REACH_ALL,
    .fields = fields,
    .members = members,
    .events = events,
    .service_hooks =
        &(const RnServiceHooks){.init = init, .tick = tick, .arrange = arrange, .hash = hash_state, .mirror = mirror},
};
