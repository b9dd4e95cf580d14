/* One-shots and emitters. */
#include "tests/sound/studio.h"

#define EMITTER "'audioEmitter': {'sound': 'hum.wav'},"

static const char events_graph[] =
    "on audioEmitter.started { print(\"started {Time.tick} {self.audioEmitter.playing}\") }\n"
    "on audioEmitter.stopped { print(\"stopped {Time.tick}\") }\n"
    "on audioEmitter.finished { print(\"finished {Time.tick} {self.audioEmitter.isPlaying()}\") }\n"
    "on start {\n"
    "  await self.audioEmitter.play()\n"
    "  self.audioEmitter.pitch = 2; await self.audioEmitter.play()\n"
    "  self.audioEmitter.play(); waitTicks(5); self.audioEmitter.pause(); print(self.audioEmitter.playing)\n"
    "  waitTicks(50); self.audioEmitter.resume(); waitTicks(20)\n"
    "  self.audioEmitter.loop = true; self.audioEmitter.play(); waitTicks(40)\n"
    "  self.audioEmitter.play(); waitTicks(1); self.audioEmitter.enabled = false\n"
    "  self.addComponent(\"audioEmitter#b\"); self.audioEmitter#b.sound = \"hum.wav\"; self.audioEmitter#b.autoPlay = "
    "true\n"
    "  waitTicks(1); print(self.audioEmitter#b.playing); self.audioEmitter#b.stop(); "
    "print(self.audioEmitter#b.playing)\n"
    "}";

/* With no output, with one that is never mixed, and with the device, which need not exist. */
static void test_events_follow_game_time(void) {
    RnAudio *outputs[] = {NULL, rn_audio_new_headless(), rn_audio_new_device()};
    guint64 hash = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(outputs); i++) {
        Play *play = play_open(studio_build("", EMITTER, events_graph), (RnWorldOptions){0});
        rn_world_set_audio(play->world, outputs[i]);
        /* Whoever runs the tests should not have to hear them. */
        if (outputs[i])
            rn_audio_set_paused(outputs[i], true);
        play_step(play, 200);
        play_expect(play,
                    "started 0 true\nfinished 30 false\nstarted 30 true\nfinished 45 false\nstarted 45 true\nfalse\n"
                    "finished 110 false\nstarted 120 true\nstopped 160\nstarted 160 true\nstopped 161\ntrue\nfalse\n");
        g_assert_cmpuint(play->problems->len, ==, 0);
        g_assert_true(i == 0 || rn_world_hash(play->world) == hash);
        hash = rn_world_hash(play->world);
        play_free(play);
        rn_audio_free(outputs[i]);
    }
}

static void test_emitter(void) {
    g_autoptr(Studio) studio =
        studio_new("", EMITTER,
                   "on start {\n"
                   "  self.audioEmitter.loop = true; self.audioEmitter.play()\n"
                   "  waitTicks(50); self.audioEmitter.volume = 2; self.audioEmitter.pan = 0.5\n"
                   "  waitTicks(1); self.audioEmitter.pause(); waitTicks(1); self.audioEmitter.resume()\n"
                   "  waitTicks(2); Time.paused = true\n"
                   "}");
    EXPECT_LEVELS(studio, 50, 0.25, 0.25);
    EXPECT_LEVELS(studio, 1, 0.25, 0.5);
    /* The change is a ramp, and not a step. */
    g_assert_cmpfloat_with_epsilon(studio_sample(studio, 79, 1), 0.375, 1e-4);
    EXPECT_LEVELS(studio, 1, 0, 0);
    rn_audio_set_paused(studio->audio, true);
    EXPECT_LEVELS(studio, 1, 0, 0);
    rn_audio_set_paused(studio->audio, false);
    EXPECT_LEVELS(studio, 1, 0.25, 0.5);
    EXPECT_LEVELS(studio, 1, 0, 0);
}

static void test_a_silent_output(void) {
    g_autoptr(Studio) studio = studio_new("", EMITTER, "on start { self.audioEmitter.play() }");
    EXPECT_LEVELS(studio, 5, 0.25, 0.25);
    rn_audio_set_silent(studio->audio, true);
    EXPECT_LEVELS(studio, 5, 0, 0);
    rn_audio_set_silent(studio->audio, false);
    EXPECT_LEVELS(studio, 5, 0.25, 0.25);
}

static void test_one_shots(void) {
    g_autoptr(Studio) studio =
        studio_new("", EMITTER,
                   "on start {\n"
                   "  Audio.play(\"hum.wav\", pan: -1); Audio.play(\"hum.wav\", volume: 0.5, pitch: 2); waitTicks(40)\n"
                   "  for i from 1 to 100 { Audio.play(\"hum.wav\", 0.5) }; waitTicks(1)\n"
                   "  for i from 1 to 100 { Audio.play(\"hum.wav\", 2) }; waitTicks(1)\n"
                   "  Audio.stopSounds(); waitTicks(1)\n"
                   "  self.audioEmitter.play(); Audio.play(\"hum.wav\"); waitTicks(1); destroy(self)\n"
                   "}");
    EXPECT_LEVELS(studio, 15, 0.375, 0.125);
    EXPECT_LEVELS(studio, 15, 0.25, 0);
    EXPECT_LEVELS(studio, 10, 0, 0);
    /* Four of one sound play at once, and what is too loud is clipped. */
    EXPECT_LEVELS(studio, 1, 0.5, 0.5);
    EXPECT_LEVELS(studio, 1, 1, 1);
    EXPECT_LEVELS(studio, 1, 0, 0);
    EXPECT_LEVELS(studio, 1, 0.5, 0.5);
    /* The one-shot outlives the object, but not the world. */
    EXPECT_LEVELS(studio, 1, 0.25, 0.25);
    float frame[2];
    g_clear_pointer(&studio->play, play_free);
    rn_audio_mix(studio->audio, frame, 1);
    g_assert_cmpfloat(frame[0], ==, 0);
}

static void test_pitch(void) {
    g_autoptr(Studio) studio = studio_new("", "", "on start { Audio.play(\"tone.wav\", pitch: 1.37) }");
    studio_listen(studio, 50);
    for (size_t frame = 2; frame < 35030; frame++)
        g_assert_cmpfloat_with_epsilon(studio_sample(studio, frame, 0),
                                       LEVEL * cos(2 * G_PI * 1370 * (double)frame / RN_AUDIO_RATE), 1e-4);
    g_assert_cmpfloat(studio_amplitude(studio, 35040, 1000), ==, 0);
}

static void test_position(void) {
    g_autoptr(Studio) studio = studio_new(
        "", "'audioEmitter': {'sound': 'hum.wav', 'positional': true, 'minDistance': 200, 'maxDistance': 600},",
        "on start {\n"
        "  self.position = View.center; self.audioEmitter.play(); waitTicks(1)\n"
        "  self.y += 400; waitTicks(1)\n"
        "  self.position = View.center - vec2(300, 0); waitTicks(1)\n"
        "  self.x -= 300; waitTicks(1)\n"
        "  Audio.listener = self; waitTicks(1)\n"
        "  self.audioEmitter.stop(); Audio.playAt(\"hum.wav\", self.position + vec2(450, 0)); waitTicks(1)\n"
        "  self.x += 450\n"
        "}");
    EXPECT_LEVELS(studio, 1, 0.25, 0.25);
    EXPECT_LEVELS(studio, 1, 0.125, 0.125);
    EXPECT_LEVELS(studio, 1, 0.1875, 0.09375);
    EXPECT_LEVELS(studio, 1, 0, 0);
    EXPECT_LEVELS(studio, 1, 0.25, 0.25);
    EXPECT_LEVELS(studio, 1, 0.125 * (1 - 450.0 / 800), 0.125);
    EXPECT_LEVELS(studio, 1, 0.25, 0.25);
}

/* The music and a loop are on the left, and 100 one-shots on the right. */
static void test_stealing(void) {
    g_autoptr(Studio) studio = studio_new(
        "'buses': [{'name': 'Music', 'pan': -1}], 'sounds': [{'file': 'hum.wav', 'voices': 64}]",
        "'audioEmitter': {'sound': 'hum.wav', 'autoPlay': true, 'loop': true, 'pan': -1, 'volume': 0.01},",
        "on start {\n"
        "  Audio.playMusic(\"hum.wav\", 0.004); waitTicks(1)\n"
        "  for i from 1 to 100 { Audio.play(\"hum.wav\", 0.01, pan: 1) }; waitTicks(1)\n"
        "  for i from 1 to 100 { Audio.play(\"hum.wav\", 0.05, pan: 1) }; Audio.play(\"hum.wav\", 0.001, pan: -1)\n"
        "}");
    EXPECT_LEVELS(studio, 1, 0.0035, 0);
    EXPECT_LEVELS(studio, 1, 0.0035, 62 * 0.0025);
    EXPECT_LEVELS(studio, 1, 0.001, 63 * 0.0125);
    /* The loop comes back. */
    EXPECT_LEVELS(studio, 35, 0.0035, 0);
}

/* Half a second of sound, though the key is held against the wall for longer. */
static void test_bump_sound(void) {
    g_autoptr(Studio) studio = studio_new("", "'gridController': {'bumpSound': 'hum.wav'}, 'tileMap2d': {},",
                                          "on start { wait(0.1); Input.press(\"move_left\") }");
    EXPECT_LEVELS(studio, 5, 0, 0);
    EXPECT_LEVELS(studio, 25, 0.25, 0.25);
    EXPECT_LEVELS(studio, 15, 0, 0);
}

void add_voice_tests(void) {
    g_test_add_func("/voices/events-follow-game-time", test_events_follow_game_time);
    g_test_add_func("/voices/emitter", test_emitter);
    g_test_add_func("/voices/silent", test_a_silent_output);
    g_test_add_func("/voices/one-shots", test_one_shots);
    g_test_add_func("/voices/pitch", test_pitch);
    g_test_add_func("/voices/position", test_position);
    g_test_add_func("/voices/stealing", test_stealing);
    g_test_add_func("/voices/bump-sound", test_bump_sound);
}
