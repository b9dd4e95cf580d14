/* What transitions look like, and what preloading gets ready. */
#include "runtime/audio/sounds.h"
#include "runtime/input/input.h"
#include "runtime/services/preloads.h"
#include "tests/runtime/pictures.h"

enum {
    WIDE = 3 * SIDE,
    QUARTER = 10, /* Of a transition, in ticks. */
};

#define SCENE(color, objects) \
    "{\"width\": 100, \"height\": 100, \"background\": \"" color "\", \"objects\": [" objects "]}"
#define MAIN "{\"id\": \"a\", \"components\": {\"main\": {}}}"

/* From a green scene to a blue one behind red, in a window that is three stages wide. Gives a letter for the colour at
 * the left, middle, right, top and bottom. */
static void assert_looks(Play *play, const char *expected) {
    static const int points[][2] = {{5, 50}, {140, 45}, {295, 50}, {145, 2}, {145, 98}};
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(Picture) picture = present(renderer, play, 1, WIDE);
    char seen[G_N_ELEMENTS(points) + 1] = "";
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        guint32 color = pixel(picture, points[i][0], points[i][1]);
        seen[i] = color == RED ? 'r' : color == GREEN ? 'g' : color == BLUE ? 'b' : color == BLACK ? '-' : '~';
    }
    g_assert_cmpstr(seen, ==, expected);
}

static void test_curtains(void) {
    /* Half shut, and half open again. */
    static const char *const styles[][3] = {
        {"fade", "~~~~~", "~~~~~"},     {"wipeRight", "rr-rr", "-brbb"}, {"wipeLeft", "-grgg", "rr-rr"},
        {"wipeDown", "-r-rg", "rbrbr"}, {"wipeUp", "rgrgr", "-r-rb"},    {"circle", "rgrgg", "rbrbb"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        g_autofree char *flow =
            g_strdup_printf("on start { Scene.transition(\"b.scene.json\", \"%s\", 40 / 60, #f00) }", styles[i][0]);
        g_autoptr(Play) play = play_new(
            FILES("main.scene.json", SCENE("#00ff00", MAIN), "b.scene.json", SCENE("#0000ff", ""), "main.flow", flow));
        rn_world_feed(play->world, (RnInputEvent){RN_INPUT_WINDOW, .point = {WIDE, SIDE}});
        play_step(play, 1 + QUARTER);
        assert_looks(play, styles[i][1]);
        play_step(play, QUARTER);
        assert_looks(play, "rrrrr");
        play_step(play, QUARTER);
        assert_looks(play, styles[i][2]);
        play_step(play, QUARTER);
        assert_looks(play, "-b-bb");
    }
}

static Play *preload(RnAudio *audio) {
    Play *play = play_new(FILES(
        "main.scene.json", SCENE("#000000", MAIN), "main.flow", "on start { Scene.preload(\"b.scene.json\") }",
        "b.scene.json", SCENE("#000000", "{\"id\": \"b\", \"components\": {\"door\": {}}}"), "door.flow",
        "record Look { art: asset }\n"
        "on start { print(table(Look, \"looks.csv\")); Audio.play(\"creak.wav\"); Scene.change(\"c.scene.json\") }",
        "c.scene.json",
        SCENE("#000000", "{\"id\": \"c\", \"components\": {\"spriteRenderer\": {\"assetLibraryId\": \"c.svg\"}}}"),
        "looks.csv", "art\nb.svg\n", "b.svg", "<svg/>", "c.svg", "<svg/>", "creak.wav", ""));
    if (audio)
        rn_world_set_audio(play->world, audio);
    play_step(play, 2);
    return play;
}

static void test_preloading(void) {
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(Play) heard = preload(audio);
    g_autoptr(Play) silent = preload(NULL);
    g_assert_true(g_hash_table_contains(rn_world_sounds(heard->world)->known, "creak.wav"));
    g_assert_cmpstr(rn_world_take_preloaded_image(heard->world), ==, "b.svg");
    g_assert_null(rn_world_take_preloaded_image(heard->world));
    g_assert_cmpuint(rn_world_hash(heard->world), ==, rn_world_hash(silent->world));
    /* A table ships as values, with the files that it names. */
    g_assert_nonnull(rn_package_get(heard->package, "b.svg"));
    g_assert_null(rn_package_get(heard->package, "looks.csv"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scene-flow/curtains", test_curtains);
    g_test_add_func("/scene-flow/preloading", test_preloading);
    return g_test_run();
}
