/* What mixing costs, beside GStreamer's own mixer, and how soon a sound starts, beside decoding it first. */
#include "runtime/audio/decode.h"
#include "runtime/audio/device.h"
#include "runtime/audio/mixer.h"
#include "tests/runtime/play.h"
#include "tests/sound/tones.h"
#include "tests/support/clocks.h"

#include <gst/gst.h>
#include <math.h>

enum {
    ROUNDS = 7,
    SECONDS = 3,
    FILE_RATE = 44100,
    MOST_PERCENT = 5,
    MOST_START_MS = 40,
    STARTS = 8, /* In a round, so that they fall on every part of the device's cycle. */
};

static double percent_since(double start) {
    return (process_ms() - start) / (SECONDS * 10);
}

/* Each voice has its own pitch and place. */
static double time_mixing(RnSound *sound, bool has_effects) {
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    RnBuses buses;
    rn_buses_read(&buses, NULL);
    for (RnEffectKind kind = 0; has_effects && kind < RN_EFFECT_KINDS; kind++)
        rn_bus_add_effect(&buses.items[RN_BUS_SFX], kind);
    rn_audio_set_buses(audio, &buses);
    for (unsigned i = 0; i < RN_MAX_VOICES; i++)
        rn_audio_play(audio, RN_VOICE_MUSIC + 1 + i, sound,
                      (RnVoiceSettings){0.05, 0.7 + i / 100.0, .loop = true, .positional = true,
                                        .position = {10.0 * i - 320, 0}, .max_distance = 800});
    float samples[2 * RN_TICK_FRAMES];
    double start = process_ms();
    for (unsigned tick = 0; tick < SECONDS * RN_TICKS_PER_SECOND; tick++)
        rn_audio_mix(audio, samples, RN_TICK_FRAMES);
    return percent_since(start);
}

/* Its sources are silent, and so cost little. It resamples and pans each, in buffers of 10 ms. */
static double time_gstreamer(void) {
    g_autoptr(GString) description =
        g_string_new("audiomixer name=mix ! audio/x-raw,format=F32LE,rate=48000,channels=2 ! fakesink");
    for (unsigned i = 0; i < RN_MAX_VOICES; i++)
        g_string_append_printf(description,
                               " audiotestsrc wave=ticks samplesperbuffer=441 num-buffers=%d ! "
                               "audio/x-raw,format=F32LE,rate=%d,channels=2 ! audioresample quality=0 ! audiopanorama "
                               "panorama=0.5 ! mix.",
                               SECONDS * 100, FILE_RATE);
    g_autoptr(GstElement) pipeline = gst_object_ref_sink(gst_parse_launch(description->str, NULL));
    gst_element_set_state(pipeline, GST_STATE_PAUSED);
    gst_element_get_state(pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
    double start = process_ms();
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    g_autoptr(GstMessage) end =
        gst_bus_timed_pop_filtered(GST_ELEMENT_BUS(pipeline), GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
    double percent = percent_since(start);
    gst_element_set_state(pipeline, GST_STATE_NULL);
    g_assert_cmpint(GST_MESSAGE_TYPE(end), ==, GST_MESSAGE_EOS);
    return percent;
}

typedef struct {
    double tick, delay;
} Start;

static void wait_for(RnAudio *audio, const char *bus, bool is_sounding) {
    while ((rn_audio_take_peak(audio, bus).left > 0) != is_sounding)
        g_usleep(is_sounding ? 100 : 4000 * RN_DEVICE_CHUNK_MS);
}

/* A game plays a sound in each tick that has not been played before. The slowest counts. Master is muted. */
static Start time_starts(GBytes *file, const char *action, const char *bus) {
    g_autofree char *graph =
        g_strdup_printf("on start { Audio.play(\"0.ogg\") }\non tick { Audio.stopSounds(); Audio.stopMusic()\n"
                        "if Time.tick %% 2 == 0 { Audio.%s(\"{Time.tick / 2}.ogg\") } }",
                        action);
    RnPackage *package = package_build(FILES(SCENE_WITH(""), "main.flow", graph, "0.ogg", "", "project.json",
                                             "{\"buses\": [{\"name\": \"Master\", \"mute\": true}]}"),
                                       NULL);
    for (unsigned i = 0; i <= STARTS; i++) {
        g_autofree char *name = g_strdup_printf("%u.ogg", i);
        rn_package_set(package, name, file);
    }
    g_autoptr(RnAudio) audio = rn_audio_new_device();
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    rn_world_set_audio(play->world, audio);
    play_step(play, 1);
    wait_for(audio, "SFX", true);
    Start slowest = {0};
    for (unsigned i = 0; i < STARTS; i++) {
        play_step(play, 1);
        g_usleep(40000 + 1000 * i * RN_DEVICE_CHUNK_MS / STARTS);
        wait_for(audio, bus, false);
        double wall = wall_ms(), work = thread_ms();
        play_step(play, 1);
        slowest.tick = fmax(slowest.tick, thread_ms() - work);
        wait_for(audio, bus, true);
        slowest.delay = fmax(slowest.delay, wall_ms() - wall);
    }
    return slowest;
}

static double time_decoding(GBytes *file) {
    RnSoundLength length;
    g_assert_true(rn_sound_measure(file, &length, NULL));
    double start = process_ms();
    g_bytes_unref(rn_decode_whole(file, length));
    return process_ms() - start;
}

static bool show_starts(unsigned seconds, const char *action, const char *bus) {
    g_autoptr(GBytes) wav = tone_wav(FILE_RATE, seconds * FILE_RATE, 440, 0.25);
    g_autoptr(GBytes) file = tone_encode(wav, "vorbisenc ! oggmux");
    Start best = {INFINITY, INFINITY};
    double decoding = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        Start start = time_starts(file, action, bus);
        best = (Start){fmin(best.tick, start.tick), fmin(best.delay, start.delay)};
        decoding = fmin(decoding, time_decoding(file));
    }
    /* Once it is mixed, it waits behind one chunk and the device's buffer. */
    double heard = best.delay + RN_DEVICE_CHUNK_MS + RN_DEVICE_BUFFER_MS;
    printf("%s of %u s: mixed after %.1f ms, so heard within %.1f ms (at most %d)\n"
           "  its tick takes %.2f ms, and decoding it whole would take %.1f ms\n",
           action, seconds, best.delay, heard, MOST_START_MS, best.tick, decoding);
    return heard <= MOST_START_MS;
}

int main(void) {
    gst_init(NULL, NULL);
    g_autoptr(GBytes) wav = tone_wav(FILE_RATE, FILE_RATE, 440, 0.25);
    g_autoptr(RnSound) sound = rn_sound_new(wav, NULL);
    rn_sound_load(sound);
    double plain = INFINITY, effects = INFINITY, peer = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        plain = fmin(plain, time_mixing(sound, false));
        effects = fmin(effects, time_mixing(sound, true));
        peer = fmin(peer, time_gstreamer());
    }
    printf("%d voices: %.1f%% of a core, and %.1f%% through every effect (under %d%%); GStreamer's audiomixer %.1f%%\n",
           RN_MAX_VOICES, plain, effects, MOST_PERCENT, peer);
    bool passes = show_starts(1, "play", "SFX");
    passes &= show_starts(60, "playMusic", "Music");
    return passes && effects < MOST_PERCENT ? EXIT_SUCCESS : EXIT_FAILURE;
}
