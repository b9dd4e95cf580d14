/* Music: loops, fades and scenes. */
#include "runtime/audio/sounds.h"
#include "tests/sound/studio.h"

/* The file has a whole number of waves, at another rate than the mix, so one frame too many or too few would show. */
static void expect_no_seam(unsigned seconds, const char *encoder, double tolerance) {
    RnPackage *package = studio_build("", "", "on start { Audio.playMusic(\"tone.wav\") }");
    g_autoptr(GBytes) wav = tone_wav(22050, seconds * 22050, 440, LEVEL);
    g_autoptr(GBytes) file = encoder ? tone_encode(wav, encoder) : g_bytes_ref(wav);
    rn_package_set(package, "tone.wav", file);
    g_autoptr(Studio) studio = studio_open(package);
    studio_listen(studio, (2 * seconds + 1) * RN_TICKS_PER_SECOND);
    for (size_t frame = 3; frame < studio->samples->len / 2; frame++)
        g_assert_cmpfloat_with_epsilon(studio_sample(studio, frame, 0),
                                       LEVEL * cos(2 * G_PI * 440 * (double)frame / RN_AUDIO_RATE), tolerance);
    bool is_whole = rn_world_sounds(studio->play->world)->music.sound->samples != NULL;
    g_assert_true(is_whole == (seconds <= 5));
}

static void test_loop_seam(void) {
    expect_no_seam(1, NULL, 1e-4);
    expect_no_seam(6, NULL, 1e-4);
    expect_no_seam(6, "flacenc", 1e-4);
    /* A slip of one frame would be 0.03. */
    expect_no_seam(6, "vorbisenc quality=0.9 ! oggmux", 0.015);
}

/* The old music is on the left, at half its volume. */
static void test_crossfade_between_scenes(void) {
    g_autoptr(Studio) studio = studio_new(
        "'buses': [{'name': 'Left', 'pan': -1}]",
        "'soundtrack': {'sound': 'hum.wav', 'fade': 0, 'bus': 'Left', 'volume': 2},",
        "on start { waitTicks(5); self.soundtrack.volume = 0.5; waitTicks(5); Scene.change(\"b.scene.json\") }");
    EXPECT_LEVELS(studio, 5, 0.5, 0);
    EXPECT_LEVELS(studio, 5, 0.125, 0);
    EXPECT_LEVELS(studio, 20, 0.125 * sqrt(0.75) + 0.125, 0.125);
    EXPECT_LEVELS(studio, 10, (0.125 + 0.25) * sqrt(0.5), 0.25 * sqrt(0.5));
    EXPECT_LEVELS(studio, 30, 0.25, 0.25);
}

static void test_controls(void) {
    g_autoptr(Studio) studio = studio_new(
        "", "'soundtrack': {'enabled': false, 'loop': false, 'fade': 0},",
        "on Audio.musicFinished(sound) { print(\"{sound} {Time.tick} {Audio.musicPlaying}\") }\n"
        "on start {\n"
        "  Audio.playMusic(\"drone.wav\"); waitTicks(30)\n"
        "  Audio.playMusic(\"drone.wav\", 2); waitTicks(1)\n"
        "  Audio.pauseMusic(); waitTicks(10); print(\"{Audio.music} {Audio.musicPlaying} {Audio.musicPosition}\")\n"
        "  Audio.resumeMusic(); Audio.fadeMusic(1, 1); waitTicks(60)\n"
        "  Audio.stopMusic(0.5); waitTicks(30)\n"
        "  self.soundtrack.enabled = true; waitTicks(1); self.soundtrack.sound = \"hum.wav\"; self.soundtrack.play()\n"
        "}");
    EXPECT_LEVELS(studio, 30, 0.25, 0.25);
    EXPECT_LEVELS(studio, 1, 0.5, 0.5);
    EXPECT_LEVELS(studio, 10, 0, 0);
    EXPECT_LEVELS(studio, 30, 0.375, 0.375);
    play_expect(studio->play, "drone.wav false 0.5\n");
    EXPECT_LEVELS(studio, 30, 0.25, 0.25);
    EXPECT_LEVELS(studio, 20, 0.125, 0.125);
    EXPECT_LEVELS(studio, 11, 0, 0);
    EXPECT_LEVELS(studio, 30, 0.25, 0.25);
    EXPECT_LEVELS(studio, 2, 0, 0);
    play_expect(studio->play, "hum.wav 161 false\n");
}

/* It waits for the device's thread, which runs even with no sound card. The master bus is muted. */
static void test_live_stream(void) {
    g_autoptr(RnAudio) audio = rn_audio_new_device();
    g_autoptr(Play) play =
        play_open(studio_build("'buses': [{'name': 'Master', 'mute': true}]", "",
                               "on start { Audio.playMusic(\"drone.wav\"); Audio.play(\"hum.wav\") }"),
                  (RnWorldOptions){0});
    rn_world_set_audio(play->world, audio);
    play_step(play, 1);
    for (const char *const *bus = FILES("SFX", "Music"); *bus; bus++)
        while (rn_audio_take_peak(audio, *bus).left < 0.2)
            g_usleep(1000);
    g_assert_cmpfloat(rn_audio_take_peak(audio, "Master").left, ==, 0);
}

void add_music_tests(void) {
    g_test_add_func("/music/loop-seam", test_loop_seam);
    g_test_add_func("/music/crossfade-between-scenes", test_crossfade_between_scenes);
    g_test_add_func("/music/controls", test_controls);
    g_test_add_func("/music/live-stream", test_live_stream);
}
