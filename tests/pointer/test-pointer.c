/* What cases cannot show of the pointer: markers and sparkles, sounds, the window's focus, and that drawing changes
 * nothing. */
#include "runtime/audio/audio.h"
#include "runtime/input/input.h"
#include "runtime/schema/maxima.h"
#include "tests/runtime/pictures.h"

#include <math.h>

#define UNIT(fields) \
    "{'id': 'unit', 'x': 50, 'y': 50, 'width': 40, 'height': 40, 'components': {'selectable': {" fields "}, "
#define BLUE_SHAPE "'shape2d': {'fillColor': '#0000ff', 'renderOrder': 3}}}"

static Play *open_scene(const char *scene) {
    RnPackage *package = package_of_scene(scene);
    /* A red rim, two pixels wide, at the left and right of a clear middle. */
    guint32 stripes[8] = {0xffff0000, 0xffff0000, [6] = 0xffff0000, 0xffff0000};
    add_flag(package, stripes, G_N_ELEMENTS(stripes), 8);
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 1);
    return play;
}

static void point_at(Play *play, double x, double y) {
    rn_world_feed(play->world, (RnInputEvent){RN_INPUT_POINTER, .point = {x, y}});
}

static void feed_button(Play *play, RnInputKind kind) {
    rn_world_feed(play->world, (RnInputEvent){kind, RN_KEY_MOUSE_LEFT});
}

static void press_and_move(Play *play, RnVec2 from, RnVec2 to) {
    point_at(play, from.x, from.y);
    feed_button(play, RN_INPUT_PRESS);
    point_at(play, to.x, to.y);
    play_step(play, 1);
}

static void tap(Play *play, double x, double y) {
    point_at(play, x, y);
    feed_button(play, RN_INPUT_PRESS);
    feed_button(play, RN_INPUT_RELEASE);
    play_step(play, 1);
}

static void assert_shows(Play *play, int x, int y, guint32 color) {
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, x, y, color);
}

static void test_ring(void) {
    g_autoptr(Play) play =
        open_scene(STAGE(UNIT("'selected': true, 'highlightColor': '#00ff00', 'highlightScale': 1.2") BLUE_SHAPE));
    /* Its radius is 24, so the square's corners cover it. */
    assert_shows(play, 73, 50, GREEN);
    assert_shows(play, 50, 26, GREEN);
    assert_shows(play, 66, 66, BLUE);
    assert_shows(play, 77, 50, BLACK);
    g_autoptr(Play) plain = open_scene(STAGE(UNIT("'selected': true, 'showHighlight': false") BLUE_SHAPE));
    assert_shows(plain, 73, 50, BLACK);
}

static void test_outline(void) {
    g_autoptr(Play) play = open_scene(STAGE(UNIT("'selected': true, 'highlightColor': '#00ff00', 'highlightScale': 1, "
                                                 "'highlightShape': 'outline', 'markerPadding': 10") BLUE_SHAPE));
    assert_shows(play, 79, 79, GREEN);
    assert_shows(play, 20, 50, GREEN);
    assert_shows(play, 75, 50, BLACK);
}

static void test_sliced_marker(void) {
    g_autoptr(Play) play = open_scene(
        STAGE(UNIT("'selected': true, 'highlightScale': 2, 'markerImage': 'flag.png', 'markerSlice': 3") BLUE_SHAPE));
    /* Stretched evenly, its rim would be 20 pixels wide. */
    assert_shows(play, 10, 50, RED);
    assert_shows(play, 89, 50, RED);
    assert_shows(play, 15, 50, BLACK);
    assert_shows(play, 50, 50, BLUE);
}

static void test_box(void) {
    g_autoptr(Play) play = open_scene(STAGE("{'id': 'boss', 'components': {'selectionBox': {'boxColor': '#00ff00'}}}"));
    press_and_move(play, (RnVec2){80.5, 70.5}, (RnVec2){20.5, 30.5});
    assert_shows(play, 20, 50, GREEN);
    assert_shows(play, 50, 70, GREEN);
    assert_shows(play, 50, 50, 0x002a00);
    assert_shows(play, 10, 50, BLACK);
    feed_button(play, RN_INPUT_RELEASE);
    play_step(play, 1);
    assert_shows(play, 20, 50, BLACK);

    g_autoptr(Play) pictured =
        open_scene(STAGE("{'id': 'boss', 'components': {'selectionBox': {'boxImage': 'flag.png', 'boxSlice': 3}}}"));
    press_and_move(pictured, (RnVec2){20, 30}, (RnVec2){80, 70});
    assert_shows(pictured, 20, 50, RED);
    assert_shows(pictured, 25, 50, BLACK);
}

static void test_sparkle(void) {
    g_autoptr(Play) play = open_scene(STAGE("{'id': 'a', 'x': 50, 'y': 50, 'scaleX': 3, 'components': "
                                            "{'interactable': {'tapAction': 'sparkle', 'sparkleColor': '#ff0000'}}}"));
    tap(play, 40, 50);
    /* They start at the tap, fly out, and have gone within 0.8 s. */
    g_autoptr(Picture) born = picture_of(play);
    const cairo_rectangle_int_t ink = ink_of(born);
    g_assert_cmpint(abs(ink.x + ink.width / 2 - 40), <=, 4);
    /* They start 4 px out, and go at most 4 in a tick, by when a star reaches 10 px further. */
    g_assert_cmpint(ink.width, <=, 36);
    guint32 channels = 0;
    for (int x = ink.x; x < ink.x + ink.width; x++)
        channels |= pixel(born, x, 50);
    g_assert_cmphex(channels, ==, RED);
    play_step(play, 12);
    g_autoptr(Picture) flying = picture_of(play);
    g_assert_cmpint(ink_of(flying).width, >, 40);
    play_step(play, 37);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ink_of(picture).width, <=, 0);
}

#define CARD_UNDER_LID(fields)                                                                                         \
    STAGE("{'id': 'card', 'x': 20, 'y': 50, 'components': {'shape2d': {'fillColor': '#ff0000'}, 'draggable': {" fields \
          "}}}, {'id': 'lid', 'x': 80, 'y': 50, 'components': {" BLUE_SHAPE)

static void test_lifting(void) {
    g_autoptr(Play) play = open_scene(CARD_UNDER_LID(""));
    press_and_move(play, (RnVec2){20, 50}, (RnVec2){80, 50});
    assert_shows(play, 80, 50, RED);
    feed_button(play, RN_INPUT_RELEASE);
    play_step(play, 1);
    assert_shows(play, 80, 50, BLUE);
    g_autoptr(Play) low = open_scene(CARD_UNDER_LID("'bringToFront': false"));
    press_and_move(low, (RnVec2){20, 50}, (RnVec2){80, 50});
    assert_shows(low, 80, 50, BLUE);
    assert_shows(low, 20, 50, BLACK);
}

static double peak_after_tap(const char *scene, GBytes *sound) {
    float samples[2 * RN_AUDIO_RATE / RN_TICKS_PER_SECOND];
    g_autoptr(RnAudio) audio = rn_audio_new_headless();
    g_autoptr(Play) play = open_scene(scene);
    if (sound)
        rn_package_set(play->package, "own.wav", sound);
    rn_world_set_audio(play->world, audio);
    tap(play, 0, 0);
    rn_audio_mix(audio, samples, G_N_ELEMENTS(samples) / 2);
    double peak = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
        peak = fmax(peak, fabsf(samples[i]));
    return peak;
}

static void test_sound(void) {
    /* A mono WAV file of four samples at 48 kHz, each an eighth of full scale. */
    static const char wav[] = "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xbb\0\0\0\x77\1\0\2\0\x10\0data\x08\0\0\0"
                              "\0\x10\0\x10\0\x10\0\x10";
    g_autoptr(GBytes) own = g_bytes_new_static(wav, sizeof wav - 1);
    g_assert_cmpfloat(peak_after_tap(STAGE("{'id': 'a', 'components': {'interactable': {}}}"), NULL), ==, 0);
    g_assert_cmpfloat(
        peak_after_tap(STAGE("{'id': 'a', 'components': {'interactable': {'tapAction': 'sound'}}}"), NULL), >, 0.3);
    g_assert_cmpfloat_with_epsilon(
        peak_after_tap(
            STAGE("{'id': 'a', 'components': {'interactable': {'tapAction': 'sound', 'tapSound': 'own.wav'}}}"), own),
        0.125, 1e-3);
}

static Play *open_table(void) {
    Play *play = play_new(FILES(
        "main.scene.json",
        "{\"objects\": [{\"id\": \"slot\", \"x\": 300, \"y\": 100, \"components\": {\"dropZone\": {\"snap\": true}}},"
        " {\"id\": \"eye\", \"x\": 512, \"y\": 360, \"components\": {\"cameraControls\": {},"
        " \"scene_camera\": {\"boundsMode\": \"custom\", \"boundsWidth\": 1100, \"boundsHeight\": 800}}},"
        " {\"id\": \"card\", \"x\": 100, \"y\": 100, \"width\": 200, \"height\": 200, \"components\": {\"main\": {},"
        " \"spriteRenderer\": {\"assetLibraryId\": \"dot.svg\"}, \"draggable\": {}, \"selectable\": {},"
        " \"selectionBox\": {}, \"interactable\": {\"tapAction\": \"spin\"}}}]}",
        "dot.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle cx='4' cy='4' r='4'/></svg>",
        "main.flow",
        "on interactable.tapped { print(\"tapped\") }\non draggable.dropped { print(\"dropped\") }\n"
        "on draggable.dragEnded { print(\"ended at {self.x}\") }\non selectable.selected { print(\"selected\") }\n"
        "on Pointer.stageTapped { print(\"stage\") }"));
    play_step(play, 1);
    return play;
}

static void test_losing_the_focus(void) {
    const struct {
        RnVec2 from, to;
        const char *printed;
    } gestures[] = {
        {{100, 100}, {300, 100}, "ended at 100\n"}, {{100, 100}, {100, 100}, ""}, {{500, 500}, {100, 100}, ""}};
    g_autoptr(Play) play = open_table();
    for (size_t i = 0; i < G_N_ELEMENTS(gestures); i++) {
        press_and_move(play, gestures[i].from, gestures[i].to);
        rn_world_feed(play->world, (RnInputEvent){RN_INPUT_RELEASE_ALL});
        play_step(play, 1);
        play_expect(play, gestures[i].printed);
    }
    tap(play, 100, 100);
    play_expect(play, "selected\nstage\ntapped\n");
}

static void test_drawing_changes_nothing(void) {
    g_autoptr(Play) drawn = open_table(), unseen = open_table();
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    for (unsigned tick = 0; tick < 3000; tick++) {
        const RnInputKind kinds[] = {RN_INPUT_POINTER, RN_INPUT_PRESS, RN_INPUT_RELEASE};
        RnInputEvent event = {kinds[g_rand_int_range(rand, 0, 3)],
                              g_rand_int_range(rand, 0, 9) > 0 ? RN_KEY_MOUSE_LEFT : RN_KEY_MOUSE_MIDDLE,
                              {g_rand_double_range(rand, 0, 400), g_rand_double_range(rand, 0, 300)}};
        rn_world_feed(drawn->world, event);
        rn_world_feed(unseen->world, event);
        play_step(drawn, 1);
        play_step(unseen, 1);
        rn_world_draw(drawn->world, g_rand_double(rand), list);
        g_assert_cmpuint(rn_world_hash(drawn->world), ==, rn_world_hash(unseen->world));
    }
    for (const char *const *word = RN_CHOICES("tapped", "dropped", "selected"); *word; word++)
        g_assert_nonnull(strstr(drawn->printed->str, *word));
    play_expect(unseen, drawn->printed->str);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pointer/ring", test_ring);
    g_test_add_func("/pointer/outline", test_outline);
    g_test_add_func("/pointer/sliced-marker", test_sliced_marker);
    g_test_add_func("/pointer/box", test_box);
    g_test_add_func("/pointer/sparkle", test_sparkle);
    g_test_add_func("/pointer/lifting", test_lifting);
    g_test_add_func("/pointer/sound", test_sound);
    g_test_add_func("/pointer/losing-the-focus", test_losing_the_focus);
    g_test_add_func("/pointer/drawing-changes-nothing", test_drawing_changes_nothing);
    return g_test_run();
}
