/* Buses and their effects. */
#include "runtime/debug/edit.h"
#include "tests/sound/studio.h"

/* Music has 0.01, SFX 0.02 of its own and 0.04 from Cave, and Speech, which plays into Master, has 0.08. */
#define FOUR_SOUNDS                                                       \
    "Audio.playMusic(\"hum.wav\", 0.04); Audio.play(\"hum.wav\", 0.08)\n" \
    "Audio.play(\"hum.wav\", 0.16, bus: \"cave\"); Audio.play(\"hum.wav\", 0.32, bus: \"Speech\"); waitTicks(1)\n"
#define OWN_BUSES "'buses': [{'name': 'Cave', 'setting': 'caves'}, {'name': 'Speech', 'output': 'Master'}]"

static void test_solo_and_mute(void) {
    g_autoptr(Studio) studio =
        studio_new(OWN_BUSES, "",
                   "on start {\n" FOUR_SOUNDS
                   "  Mixer.setMuted(\"SFX\"); print(\"{Mixer.isMuted(\"SFX\")} {Mixer.buses()}\"); waitTicks(1)\n"
                   "  Mixer.setMuted(\"SFX\", false); Mixer.setSolo(\"Cave\"); waitTicks(1)\n"
                   "  Mixer.setSolo(\"Music\"); waitTicks(1)\n"
                   "  Mixer.setSolo(\"Cave\", false); Mixer.setSolo(\"SFX\"); waitTicks(1)\n"
                   "  Mixer.setMuted(\"Music\"); Mixer.setSolo(\"Nowhere\")\n"
                   "}");
    EXPECT_LEVELS(studio, 1, 0.15, 0.15);
    g_assert_cmpfloat_with_epsilon(rn_audio_take_peak(studio->audio, "SFX").right, 0.06, 1e-4);
    g_assert_cmpfloat(rn_audio_take_peak(studio->audio, "SFX").right, ==, 0);
    EXPECT_LEVELS(studio, 1, 0.09, 0.09);
    EXPECT_LEVELS(studio, 1, 0.04, 0.04);
    EXPECT_LEVELS(studio, 1, 0.05, 0.05);
    EXPECT_LEVELS(studio, 1, 0.07, 0.07);
    EXPECT_LEVELS(studio, 1, 0.06, 0.06);
    play_expect(studio->play, "true [Master, Music, SFX, Cave, Speech]\n");
    g_assert_cmpuint(studio->play->problems->len, ==, 1);
}

static void test_volumes(void) {
    g_autoptr(Studio) studio =
        studio_new(OWN_BUSES, "",
                   "on start {\n" FOUR_SOUNDS "  Audio.effectsVolume = 0.5; Audio.musicVolume = 0; waitTicks(1)\n"
                   "  Mixer.setVolume(\"SFX\", 2); print(Mixer.volume(\"SFX\")); waitTicks(1)\n"
                   "  Save.set(\"caves\", 0.25); waitTicks(1)\n"
                   "  Mixer.setPan(\"Speech\", -0.5); Audio.volume = 0.5\n"
                   "}");
    EXPECT_LEVELS(studio, 2, 0.11, 0.11);
    EXPECT_LEVELS(studio, 1, 0.14, 0.14);
    EXPECT_LEVELS(studio, 1, 0.11, 0.11);
    EXPECT_LEVELS(studio, 1, 0.055, 0.035);
    play_expect(studio->play, "2\n");
}

static void edit(Studio *studio, const char *settings, const char *components, const char *graph) {
    g_autoptr(RnPackage) package = studio_build(settings, components, graph);
    g_assert_true(rn_world_edit(studio->play->world, package, RN_NONE, NULL));
}

/* 6.0206 dB is a factor of 2. */
static void test_settings_of_sounds_and_live_edits(void) {
    const char *emitter = "'audioEmitter': {'sound': 'hum.wav', 'autoPlay': true, 'bus': 'Music'},";
    const char *graph = "on start { Audio.play(\"hum.wav\"); Mixer.setPan(\"Music\", 1) }";
    g_autoptr(Studio) studio = studio_new(
        "'buses': [{'name': 'Left', 'pan': -1}], 'sounds': [{'file': 'hum.wav', 'bus': 'Left', 'gain': -6.0206}]",
        emitter, graph);
    EXPECT_LEVELS(studio, 1, 0.125, 0.125);
    /* What the graph did to Music stays until the designer changes that bus. */
    edit(studio, "'buses': [{'name': 'L', 'pan': -1, 'volume': 2}], 'sounds': [{'file': 'hum.wav', 'bus': 'L'}]",
         emitter, graph);
    EXPECT_LEVELS(studio, 1, 0.5, 0.25);
    edit(studio, "'buses': [{'name': 'Music', 'volume': 0.5}]", emitter, graph);
    EXPECT_LEVELS(studio, 1, 0.375, 0.375);
}

/* Effects */

static Studio *play_through(const char *effects, const char *arguments) {
    g_autofree char *settings = g_strdup_printf("'buses': [{'name': 'SFX', 'effects': {%s}}]", effects);
    g_autofree char *graph = g_strdup_printf("on start { Audio.play(%s) }", arguments);
    return studio_new(settings, "", graph);
}

/* What a tone gains, in decibels, once the effects have settled. */
static double response(const char *effects, double hertz) {
    g_autofree char *arguments = g_strdup_printf("\"tone.wav\", pitch: %d / 1000", (int)hertz);
    g_autoptr(Studio) studio = play_through(effects, arguments);
    studio_listen(studio, 12);
    return 20 * log10(studio_amplitude(studio, 4800, 4800) / LEVEL);
}

#define EXPECT_RESPONSE(effects, hertz, decibels) \
    g_assert_cmpfloat_with_epsilon(response(effects, hertz), decibels, 0.1)

/* A second-order Butterworth filter has 1 / (1 + (f / cutoff)^4) of the power. */
static void test_filters(void) {
    EXPECT_RESPONSE("'lowPass': {'cutoff': 400}", 100, -0.02);
    EXPECT_RESPONSE("'lowPass': {'cutoff': 400}", 400, -3.01);
    EXPECT_RESPONSE("'lowPass': {'cutoff': 400}", 1600, -24.1);
    EXPECT_RESPONSE("'lowPass': {'cutoff': 400, 'resonance': 2}", 400, 6.02);
    EXPECT_RESPONSE("'lowPass': {'cutoff': 400, 'enabled': false}", 1600, 0);
    EXPECT_RESPONSE("'highPass': {}", 100, -24.1);
    EXPECT_RESPONSE("'highPass': {}", 400, -3.01);
    EXPECT_RESPONSE("'highPass': {}", 1600, -0.02);
}

/* A shelf has half of its gain at its edge. */
static void test_equalizer(void) {
    EXPECT_RESPONSE("'equalizer': {'low': 6}", 30, 6);
    EXPECT_RESPONSE("'equalizer': {'low': 6}", 250, 3);
    EXPECT_RESPONSE("'equalizer': {'low': 6}", 4000, 0);
    EXPECT_RESPONSE("'equalizer': {'middle': -12}", 1000, -12);
    EXPECT_RESPONSE("'equalizer': {'middle': -12}", 30, 0);
    EXPECT_RESPONSE("'equalizer': {'high': -12}", 4000, -6);
    EXPECT_RESPONSE("'equalizer': {'high': -12}", 250, 0);
}

static void expect_steady_level(const char *effects, double level) {
    g_autoptr(Studio) studio = play_through(effects, "\"hum.wav\"");
    EXPECT_LEVELS(studio, 20, level, level);
}

/* The sound is at -12.04 dB. */
static void test_dynamics(void) {
    expect_steady_level("'compressor': {'threshold': -24.0824, 'ratio': 2}", 0.125);
    expect_steady_level("'compressor': {'threshold': -6, 'gain': 6.0206}", 0.5);
    expect_steady_level("'limiter': {}", 0.25);
    expect_steady_level("'distortion': {'drive': 20, 'mix': 0.5}", (0.98661 + 0.25) / 2);
    /* Effects work in their order. */
    expect_steady_level("'limiter': {'ceiling': -20}, 'distortion': {'drive': 20}", 0.76159);
    expect_steady_level("'distortion': {'drive': 20}, 'limiter': {'ceiling': -20}", 0.1);

    g_autoptr(Studio) attack =
        play_through("'compressor': {'threshold': -24.0824, 'ratio': 2, 'attack': 50}", "\"hum.wav\"");
    EXPECT_LEVELS(attack, 3, 0.125 + 0.125 / G_E, 0.125 + 0.125 / G_E);
    g_autoptr(Studio) limited = play_through("'limiter': {'ceiling': -20}", "\"tone.wav\", 2");
    studio_listen(limited, 5);
    for (size_t frame = 0; frame < limited->samples->len / 2; frame++)
        g_assert_cmpfloat(fabs(studio_sample(limited, frame, 0)), <, 0.10001);
    g_assert_cmpfloat_with_epsilon(studio_amplitude(limited, 0, 2400), 0.1, 0.001);
}

static void test_delay(void) {
    g_autoptr(Studio) studio = play_through("'delay': {'time': 0.1, 'feedback': 0.5, 'mix': 0.8}", "\"click.wav\"");
    const double echoes[] = {0.25, 0.2, 0.1, 0.05};
    studio_listen(studio, 24);
    for (size_t frame = 0; frame < studio->samples->len / 2; frame++)
        g_assert_cmpfloat_with_epsilon(studio_sample(studio, frame, 1), frame % 4800 ? 0 : echoes[frame / 4800], 1e-6);
}

/* It falls by 60 dB in its decay time. */
static void test_reverb(void) {
    g_autoptr(Studio) studio = play_through("'reverb': {'mix': 0.5, 'decay': 1, 'damping': 0}", "\"click.wav\"");
    g_autoptr(Studio) damped = play_through("'reverb': {'mix': 0.5, 'decay': 1, 'damping': 0.8}", "\"click.wav\"");
    studio_listen(studio, 60);
    studio_listen(damped, 60);
    double early = studio_amplitude(studio, 12000, 9600), late = studio_amplitude(studio, 36000, 9600);
    g_assert_cmpfloat_with_epsilon(studio_sample(studio, 0, 0), LEVEL / 2, 1e-6);
    g_assert_cmpfloat_with_epsilon(20 * log10(late / early), -30, 1);
    g_assert_cmpfloat(studio_amplitude(damped, 36000, 9600), <, late / 2);
}

static void test_effects_from_flow(void) {
    g_autoptr(Studio) studio = studio_new(
        "", "",
        "on start {\n"
        "  Audio.play(\"hum.wav\"); Mixer.setEffect(\"Master\", \"limiter\", \"ceiling\", -20); waitTicks(1)\n"
        "  Mixer.setEffectEnabled(\"Master\", \"limiter\", false); waitTicks(1)\n"
        "  Mixer.setEffect(\"Master\", \"limiter\", \"cutoff\", 1); Mixer.setEffectEnabled(\"SFX\", \"highPass\")\n"
        "}");
    EXPECT_LEVELS(studio, 1, 0.1, 0.1);
    EXPECT_LEVELS(studio, 1, 0.25, 0.25);
    EXPECT_LEVELS(studio, 1, 0, 0);
    g_assert_cmpuint(studio->play->problems->len, ==, 1);
    g_assert_nonnull(strstr(((RnDiagnostic *)studio->play->problems->pdata[0])->message, "ceiling, release"));
}

void add_bus_tests(void) {
    g_test_add_func("/buses/solo-and-mute", test_solo_and_mute);
    g_test_add_func("/buses/volumes", test_volumes);
    g_test_add_func("/buses/settings-of-sounds-and-live-edits", test_settings_of_sounds_and_live_edits);
    g_test_add_func("/effects/filters", test_filters);
    g_test_add_func("/effects/equalizer", test_equalizer);
    g_test_add_func("/effects/dynamics", test_dynamics);
    g_test_add_func("/effects/delay", test_delay);
    g_test_add_func("/effects/reverb", test_reverb);
    g_test_add_func("/effects/from-flow", test_effects_from_flow);
}
