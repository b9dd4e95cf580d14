/* What cases cannot show of particles and timelines: pixels, sounds and live edits. */
#include "runtime/audio/audio.h"
#include "runtime/debug/edit.h"
#include "runtime/raster/raster.h"
#include "runtime/render/items.h"
#include "runtime/schema/vfx.h"
#include "tests/particles/editing.h"
#include "tests/runtime/pictures.h"
#include "tests/sound/tones.h"

#include <math.h>

/* One red particle, 10 px wide, that lasts a second. */
#define DOT "'rate': 0, 'burst': 1, 'spread': 0, 'startColor': '#ff0000', 'endColor': '#ff0000', 'startSize': 10"
#define STILL DOT ", 'endSize': 10, 'speed': 0"
#define EMITTER(object, fields) \
    "{'id': 'a', " object ", 'components': {'particleEmitter': {'effect': 'a.effect.json'" fields "}}}"
#define IN_THE_MIDDLE EMITTER("'x': 50, 'y': 50", "")

static void set_file(RnPackage *package, const char *name, const char *json) {
    g_autofree char *text = with_quotes(json);
    package_set_text(package, name, text);
}

static RnPackage *package_with(const char *scene, const char *options) {
    RnPackage *package = package_of_scene(scene);
    g_autofree char *effect = g_strdup_printf("{'emitters': [{%s}]}", options);
    set_file(package, "a.effect.json", effect);
    return package;
}

static Play *play_for(unsigned ticks, const char *scene, const char *options) {
    Play *play = play_open(package_with(scene, options), (RnWorldOptions){0});
    play_step(play, 1 + ticks);
    return play;
}

static Picture *picture_after(unsigned ticks, const char *scene, const char *options) {
    g_autoptr(Play) play = play_for(ticks, scene, options);
    return picture_of(play);
}

/* Takes the picture. Edges are smooth, so each may be a pixel off. */
static void assert_ink_around(Picture *picture, double x, double y, double width, double height) {
    const cairo_rectangle_int_t ink = ink_of(picture);
    g_assert_cmpfloat_with_epsilon(ink.x + ink.width / 2.0, x, 1.01);
    g_assert_cmpfloat_with_epsilon(ink.y + ink.height / 2.0, y, 1.01);
    g_assert_cmpfloat_with_epsilon(ink.width, width, 2.01);
    g_assert_cmpfloat_with_epsilon(ink.height, height, 2.01);
    cairo_surface_destroy(picture);
}

static void test_motion(void) {
    /* Half a second at 60 px/s, downwards. */
    assert_ink_around(picture_after(30, STAGE(IN_THE_MIDDLE), DOT ", 'endSize': 10, 'speed': 60, 'direction': 90"), 50,
                      80, 10, 10);
    /* ½gt² is 25 px. */
    assert_ink_around(picture_after(30, STAGE(IN_THE_MIDDLE), STILL ", 'gravity': [-200, 0]"), 25, 50, 10, 10);
    /* v/k × (1 − e^−kt) is 25.9 px. */
    assert_ink_around(picture_after(30, STAGE(IN_THE_MIDDLE), DOT ", 'endSize': 10, 'speed': 120, 'drag': 4"), 75.5, 50,
                      10, 10);
    /* Its object turns the offset and the direction, and scales the size and speed. */
    assert_ink_around(
        picture_after(30,
                      STAGE(EMITTER("'x': 50, 'y': 10, 'rotation': 90, 'scaleX': 2, 'scaleY': 2", ", 'offsetX': 5")),
                      DOT ", 'endSize': 10, 'speed': 40"),
        50, 60, 20, 20);
    /* Between ticks it is drawn between its places: 10 px a tick. */
    g_autoptr(Play) play = play_for(2, STAGE(IN_THE_MIDDLE), DOT ", 'endSize': 10, 'speed': 600");
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    assert_ink_around(present(renderer, play, 0.5, SIDE), 65, 50, 10, 10);
}

static void test_starting_places(void) {
#define MANY "'rate': 0, 'burst': 2000, 'maxParticles': 2000, 'speed': 0, 'startSize': 2, 'spread': 180"
    assert_ink_around(picture_after(0, STAGE(IN_THE_MIDDLE), MANY ", 'area': [60, 20]"), 50, 50, 62, 22);
    g_autoptr(Picture) ring = picture_after(0, STAGE(IN_THE_MIDDLE), MANY ", 'radius': 30, 'radiusVariation': 3");
    assert_pixel(ring, 50, 50, BLACK);
    assert_pixel(ring, 70, 50, BLACK);
    g_assert_cmpuint(pixel(ring, 79, 50), !=, BLACK);
    g_autoptr(Picture) disc = picture_after(0, STAGE(IN_THE_MIDDLE), MANY ", 'area': [40, 40], 'areaShape': 'ellipse'");
    assert_pixel(disc, 67, 67, BLACK);
    g_assert_cmpuint(pixel(disc, 50, 50), !=, BLACK);
    /* 45° to either side of up, 40 px out, spans 2 × 28.3 px. */
    assert_ink_around(
        picture_after(
            30, STAGE(IN_THE_MIDDLE),
            "'rate': 0, 'burst': 256, 'direction': -90, 'spread': 45, 'speed': 80, 'startSize': 2, 'endSize': 2"),
        50, 15.9, 58.6, 13.7);
}

static void test_looks(void) {
    /* Half way through its life, from 40 px to 0 and times a curve's 1.5; and from red to blue. */
    g_autoptr(Picture) half =
        picture_after(30, STAGE(IN_THE_MIDDLE),
                      "'rate': 0, 'burst': 1, 'speed': 0, 'startSize': 40, 'sizeCurve': [[0, 1], [1, 2]], "
                      "'startColor': '#c80000', 'endColor': '#0000c8'");
    assert_pixel(half, 50, 50, 0x640064);
    assert_ink_around(cairo_surface_reference(half), 50, 50, 30, 30);
    /* Gradient and tint both multiply. */
    g_autoptr(Picture) tinted = picture_after(0, STAGE(EMITTER("'x': 50, 'y': 50", ", 'tint': '#ffff00'")),
                                              "'rate': 0, 'burst': 1, 'gradient': [{'at': 0, 'color': '#00ffff'}]");
    assert_pixel(tinted, 50, 50, GREEN);
    /* Three that add give three times the light, and three that cover give one. */
#define THREE "'rate': 0, 'burst': 3, 'startColor': '#400000'"
    g_autoptr(Picture) added = picture_after(0, STAGE(IN_THE_MIDDLE), THREE ", 'blendMode': 'additive'");
    g_autoptr(Picture) covered = picture_after(0, STAGE(IN_THE_MIDDLE), THREE);
    assert_pixel(added, 50, 50, 0xc00000);
    assert_pixel(covered, 50, 50, 0x400000);
}

static void test_shapes(void) {
#define BIG "'rate': 0, 'burst': 1, 'startSize': 40, 'endSize': 40, 'spread': 0"
    /* A corner is in a square alone, and half way along a diagonal is in a circle but not in a star. */
    static const struct {
        const char *options;
        guint32 corner, diagonal;
    } shapes[] = {{BIG ", 'shape': 'square'", WHITE, WHITE},
                  {BIG ", 'shape': 'circle'", BLACK, WHITE},
                  {BIG ", 'shape': 'star'", BLACK, BLACK}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Picture) picture = picture_after(0, STAGE(IN_THE_MIDDLE), shapes[i].options);
        assert_pixel(picture, 50, 50, WHITE);
        assert_pixel(picture, 67, 67, shapes[i].corner);
        assert_pixel(picture, 60, 60, shapes[i].diagonal);
    }
    g_autoptr(Picture) soft = picture_after(0, STAGE(IN_THE_MIDDLE), BIG ", 'shape': 'soft'");
    g_assert_cmpuint(pixel(soft, 50, 50), >, pixel(soft, 60, 50));
    g_assert_cmpuint(pixel(soft, 60, 50), >, pixel(soft, 66, 50));
    /* A spin of 90°/s has turned a square onto its corner after half a second. */
    assert_ink_around(picture_after(30, STAGE(IN_THE_MIDDLE), BIG ", 'shape': 'square', 'speed': 0, 'spin': 90"), 50,
                      50, 40 * G_SQRT2, 40 * G_SQRT2);
    /* It points the way it goes, and is longer by 0.2 s at 100 px/s. */
    assert_ink_around(
        picture_after(0, STAGE(IN_THE_MIDDLE), DOT ", 'shape': 'square', 'direction': 90, 'stretch': 0.2"), 50, 50, 10,
        30);
}

static void test_image(void) {
    RnPackage *package = package_with(STAGE(IN_THE_MIDDLE), STILL ", 'image': 'wide.svg'");
    set_file(package, "wide.svg",
             "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='8'><rect width='20' height='8' "
             "fill='#fff'/></svg>");
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    play_step(play, 1);
    /* It keeps its proportions, and takes the particle's colour. */
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 50, 50, RED);
    assert_ink_around(cairo_surface_reference(picture), 50, 50, 10, 4);
}

static void test_glowing(void) {
#define IN_THE_DARK     \
    STAGE(IN_THE_MIDDLE \
          ", {'id': 'eye', 'x': 50, 'y': 50, 'components': {'scene_camera': {'ambientLight': '#000000'}}}")
    g_autoptr(Picture) glowing = picture_after(0, IN_THE_DARK, STILL ", 'glows': true");
    g_autoptr(Picture) dull = picture_after(0, IN_THE_DARK, STILL);
    assert_pixel(glowing, 50, 50, RED);
    assert_pixel(dull, 50, 50, BLACK);
}

static void test_following(void) {
    const char *scene =
        STAGE("{'id': 'a', 'x': 20, 'y': 50, 'components': {'particleEmitter': {'effect': 'a.effect.json'}, "
              "'animationPlayer': {'defaultAnimation': 'a.timeline.json'}}}");
    for (int follows = 0; follows <= 1; follows++) {
        RnPackage *package = package_with(scene, follows ? STILL ", 'follows': true" : STILL);
        set_file(package, "a.timeline.json",
                 "{'tracks': [{'field': 'x', 'keys': [{'value': 20}, {'frame': 5, 'value': 80}]}]}");
        g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
        play_step(play, 20);
        assert_ink_around(picture_of(play), follows ? 80 : 20, 50, 10, 10);
    }
}

static void test_seeds(void) {
    const char *spray = "'rate': 100, 'spread': 180, 'speedVariation': 50, 'turbulence': 100";
    g_autoptr(Picture) first = picture_after(20, STAGE(IN_THE_MIDDLE), spray);
    g_autoptr(Picture) other = picture_after(20, STAGE(EMITTER("'x': 50, 'y': 50", ", 'seed': 2")), spray);
    g_assert_false(are_alike(first, other));
    /* Neither the world's seed, another emitter nor drawing disturbs it. */
    g_autoptr(Play) play = play_open(
        package_with(
            STAGE("{'id': 'b', 'x': 900, 'components': {'particleEmitter': {'effect': 'fire'}}}, " IN_THE_MIDDLE),
            spray),
        (RnWorldOptions){.seed = 99});
    play_step(play, 10);
    cairo_surface_destroy(picture_of(play));
    play_step(play, 11);
    g_autoptr(Picture) again = picture_of(play);
    g_assert_true(are_alike(first, again));
}

static void test_kernels_agree(void) {
    g_autoptr(Play) play = play_for(
        20, STAGE(IN_THE_MIDDLE),
        "'rate': 200, 'spread': 180, 'speed': 200, 'shape': 'square', 'spinVariation': 400, 'endColor': '#2080ff40'}, "
        "{'rate': 100, 'spread': 180, 'speed': 200, 'shape': 'star', 'spin': 90, 'blendMode': 'screen', 'startSize': "
        "30}, "
        "{'rate': 200, 'spread': 180, 'speed': 200, 'shape': 'soft', 'blendMode': 'additive', 'startSize': 21");
    g_autoptr(Picture) usual = picture_of(play);
    for (const RnKernels *const *kernels = rn_kernels_available(); *kernels; kernels++) {
        g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
        rn_raster_configure(rn_renderer_raster(renderer), *kernels, 1);
        g_autoptr(Picture) picture = present(renderer, play, 1, SIDE);
        g_assert_true(are_alike(usual, picture));
    }
}

static void test_builtins(void) {
    for (const RnBuiltinVfx *effect = rn_builtin_vfx; effect->name; effect++) {
        g_autofree char *scene = g_strdup_printf(
            STAGE("{'id': 'a', 'x': 50, 'y': 50, 'components': {'particleEmitter': {'effect': '%s'}}}"), effect->name);
        /* A world that has not started is the editor's stage. */
        for (unsigned steps = 0; steps <= 12; steps += 12) {
            g_autoptr(Play) play = play_of_scene(scene, steps);
            g_autoptr(Picture) picture = picture_of(play);
            g_assert_cmpint(ink_of(picture).width, >, 0);
        }
    }
}

/* A package is not checked, so anything can be in one. */
static void test_hostile_effects(void) {
    static const char *const values[] = {"0",    "-1e308", "1e308",           "1e-300",
                                         "null", "'x'",    "[1e308, -1e308]", "[[0, 1e308]]"};
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 40; round++) {
        g_autoptr(GString) options = g_string_new("'maxParticles': 20");
        for (const RnField *option = rn_vfx_options; option->about.id; option++)
            if (!strstr(options->str, option->about.id) && g_rand_boolean(random))
                g_string_append_printf(options, ", '%s': %s", option->about.id,
                                       values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))]);
        g_autoptr(Play) play = play_for(30, STAGE(IN_THE_MIDDLE), options->str);
        g_autoptr(RnDisplayList) list = rn_display_list_new();
        cairo_surface_destroy(picture_of(play));
        rn_world_draw(play->world, 0.5, list);
        for (unsigned i = 0; i < rn_display_list_length(list); i++) {
            const RnItem item = rn_display_list_item(list, i);
            for (const RnParticle *each = item.particles.all; each < item.particles.all + item.particles.count; each++)
                g_assert_true(isfinite(each->x + each->y + each->width + each->radians));
        }
    }
}

/* 20,000 that each cover the picture would be 200 million pixels. The first 60 million are painted: 6,000 of them. */
static void test_overdraw(void) {
    g_autoptr(Picture) picture = picture_after(0, STAGE(IN_THE_MIDDLE),
                                               "'rate': 0, 'burst': 20000, 'maxParticles': 20000, 'shape': 'square', "
                                               "'startSize': 4000, 'startColor': '#00000000'}, "
                                               "{" STILL);
    assert_pixel(picture, 50, 50, BLACK);
}

static RnPackage *build_with(const char *effect, const char *timeline) {
    return package_build(
        FILES("main.scene.json",
              "{\"width\": 100, \"height\": 100, \"background\": \"#000000\", \"objects\": [{\"id\": \"a\", "
              "\"x\": 50, \"y\": 50, \"components\": {\"particleEmitter\": {\"effect\": \"a.effect.json\"}, "
              "\"animationPlayer\": {\"defaultAnimation\": \"a.timeline.json\"}, \"main\": {}}}]}",
              "main.flow", "on tick { print(self.rotation) }", "a.effect.json", effect, "a.timeline.json", timeline,
              "click.wav", ""),
        &(RnCompileOptions){.watchable = true});
}

#define EFFECT_IN(color)                                                                                              \
    "{\"emitters\": [{\"burst\": 1, \"speed\": 0, \"rate\": 0, \"startColor\": \"" color "\", \"endColor\": \"" color \
    "\"}]}"
#define TURNED_BY(degrees) \
    "{\"tracks\": [{\"field\": \"rotation\", \"relative\": true, \"keys\": [{\"value\": " degrees "}]}]}"

static void test_live_edits(void) {
    g_autoptr(Play) play = play_open(build_with(EFFECT_IN("#ff0000"), TURNED_BY("10")), (RnWorldOptions){0});
    play_step(play, 2);
    play_expect(play, "10\n");
    g_autoptr(RnPackage) edited = build_with(EFFECT_IN("#00ff00"), TURNED_BY("25"));
    g_assert_true(rn_world_edit(play->world, edited, RN_NONE, NULL));
    play_step(play, 3);
    /* Tick handlers come before the player, and the new offset replaces the old. */
    play_expect(play, "10\n25\n");
    /* The particle that was in flight has changed. */
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 50, 50, GREEN);
}

static void test_sound_track(void) {
    RnPackage *package = build_with(
        "{}", "{\"tracks\": [{\"kind\": \"sounds\", \"keys\": [{\"frame\": 3, \"value\": \"click.wav\"}]}]}");
    g_autoptr(GBytes) wav = tone_wav(RN_AUDIO_RATE, RN_AUDIO_RATE, 0, 0.5);
    rn_package_set(package, "click.wav", wav);
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    rn_world_set_audio(play->world, audio);
    /* Frame 3 of 30 a second is tick 6. */
    for (int tick = 0; tick <= 7; tick++) {
        float samples[2 * RN_TICK_FRAMES];
        play_step(play, 1);
        rn_audio_mix(audio, samples, RN_TICK_FRAMES);
        g_assert_cmpint(samples[2 * RN_TICK_FRAMES - 1] > 0.1, ==, tick >= 6);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/particles/motion", test_motion);
    g_test_add_func("/particles/starting-places", test_starting_places);
    g_test_add_func("/particles/looks", test_looks);
    g_test_add_func("/particles/shapes", test_shapes);
    g_test_add_func("/particles/image", test_image);
    g_test_add_func("/particles/glowing", test_glowing);
    g_test_add_func("/particles/following", test_following);
    g_test_add_func("/particles/seeds", test_seeds);
    g_test_add_func("/particles/kernels-agree", test_kernels_agree);
    g_test_add_func("/particles/builtins", test_builtins);
    g_test_add_func("/particles/hostile-effects", test_hostile_effects);
    g_test_add_func("/particles/overdraw", test_overdraw);
    g_test_add_func("/particles/live-edits", test_live_edits);
    g_test_add_func("/timeline/sound-track", test_sound_track);
    add_editing_tests();
    return g_test_run();
}
