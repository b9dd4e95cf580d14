/* The sounds of a controller. */
#include "runtime/audio/audio.h"
#include "tests/sound/tones.h"
#include "tests/sprites/sprites.h"

/* The sound lasts half a tick, so the ticks that are not silent must be those that the graph prints. */
static void assert_heard(const char *components, const char *graph, unsigned expected) {
    g_autofree char *scene = g_strdelimit(
        g_strdup_printf("{'objects': [{'id': 'a', 'components': {%s, 'main': {}}}]}", components), "'", '"');
    RnPackage *package = package_build(FILES("main.scene.json", scene, "a.wav", "", "main.flow", graph), NULL);
    g_autoptr(GBytes) wav = tone_wav(RN_AUDIO_RATE, RN_TICK_FRAMES / 2, 0, 0.25);
    rn_package_set(package, "a.wav", wav);
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    g_autoptr(GString) heard = g_string_new(NULL);
    unsigned count = 0;
    rn_world_set_audio(play->world, audio);
    for (unsigned tick = 0; tick < 150; tick++) {
        float samples[2 * RN_TICK_FRAMES];
        play_step(play, 1);
        rn_audio_mix(audio, samples, RN_TICK_FRAMES);
        if (samples[RN_TICK_FRAMES / 2] > 0.1f) {
            g_string_append_printf(heard, "%u\n", tick);
            count++;
        }
    }
    g_assert_cmpuint(count, ==, expected);
    play_expect(play, heard->str);
}

/* Settling at the start is silent. */
static void test_sounds(void) {
    assert_heard(
        "'platformerController': {'floorY': 16, 'useStageFloor': false, 'dash': true, 'jumpSound': 'a.wav', "
        "'landSound': 'a.wav', 'dashSound': 'a.wav'}",
        "on start { waitTicks(9); self.platformerController.jump(); wait(2); self.platformerController.startDash() }\n"
        "on platformerController.jumped { print(Time.tick) }\non platformerController.dashed { print(Time.tick) }\n"
        "on platformerController.landed { if Time.tick > 9 { print(Time.tick) } }",
        3);
    assert_heard("'topDownController': {'dash': true, 'dashSound': 'a.wav', 'dustEffect': 'dust'}",
                 "on start { waitTicks(9); self.topDownController.startDash(); waitTicks(3); if Particles.count > 0 { "
                 "print(9) } }",
                 1);
}

void add_controller_tests(void) {
    g_test_add_func("/controllers/sounds", test_sounds);
}
