#include "runtime/audio/music.h"

#include "runtime/audio/sounds.h"
#include "runtime/world/component.h"

static RnMusic *music_of(const RnWorld *world) {
    return &rn_world_sounds(world)->music;
}

static void adjust(RnWorld *world) {
    const RnMusic *music = music_of(world);
    rn_audio_adjust(
        rn_world_audio(world), RN_VOICE_MUSIC,
        (RnVoiceSettings){music->volume, 1, .loop = music->loop, .paused = music->paused, .bus = music->bus});
}

void rn_music_clear(RnMusic *music) {
    g_clear_pointer(&music->sound, rn_sound_unref);
    g_free(music->path);
    g_free(music->bus);
    *music = (RnMusic){0};
}

void rn_music_stop(RnWorld *world, double fade_seconds) {
    rn_audio_stop(rn_world_audio(world), RN_VOICE_MUSIC, fade_seconds);
    rn_music_clear(music_of(world));
}

void rn_music_play(RnWorld *world, const char *path, RnVoiceSettings settings) {
    RnMusic *music = music_of(world);
    RnSound *sound = rn_world_need_sound(world, path, settings.bus);
    if (sound && sound == music->sound && music->loop && settings.loop) {
        g_free(music->bus);
        music->bus = g_strdup(settings.bus);
        music->paused = false;
        rn_music_fade(world, settings.volume, settings.fade);
        return;
    }
    rn_music_stop(world, settings.fade);
    if (!sound)
        return;
    *music = (RnMusic){rn_sound_ref(sound), g_strdup(path), g_strdup(settings.bus), settings.loop,
                       .volume = settings.volume};
    rn_audio_play(rn_world_audio(world), RN_VOICE_MUSIC, sound, settings);
}

void rn_music_set_paused(RnWorld *world, bool paused) {
    music_of(world)->paused = paused && music_of(world)->sound;
    adjust(world);
}

void rn_music_fade(RnWorld *world, double volume, double seconds) {
    RnMusic *music = music_of(world);
    if (!music->sound)
        return;
    music->final_volume = volume;
    music->fade_ticks = rn_ticks_from_seconds(seconds);
    if (music->fade_ticks == 0)
        music->volume = volume;
    adjust(world);
}

double rn_music_position(const RnMusic *music) {
    if (!music->sound)
        return 0;
    RnSoundLength length = music->sound->length;
    return (double)(music->ticks * length.rate / RN_TICKS_PER_SECOND % length.frames) / length.rate;
}

bool rn_music_tick(RnWorld *world) {
    RnMusic *music = music_of(world);
    if (!music->sound || music->paused)
        return false;
    if (music->fade_ticks > 0) {
        music->volume += (music->final_volume - music->volume) / (double)music->fade_ticks--;
        adjust(world);
    }
    return ++music->ticks >= rn_ticks_from_seconds(rn_sound_seconds(music->sound)) && !music->loop;
}
