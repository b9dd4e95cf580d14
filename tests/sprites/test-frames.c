/* Frames of a sheet, as they are drawn and tapped. */
#include "tests/sprites/sprites.h"

#define GRID ", 'grid': 'count', 'columns': 2, 'rows': 2"

/* Even smoothed and magnified, a cell takes nothing from its red, blue and white neighbours. */
static void test_no_bleeding(void) {
    g_autoptr(Picture) picture = stage_paint(
        STAGE(THING("a", 50.3, 50.6, 77, 77, "'spriteRenderer': {'assetLibraryId': 'quads.svg', 'frame': '1'}")), GRID);
    assert_pixel(picture, 50, 50, GREEN);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmphex(pixel(picture, i % SIDE, i / SIDE) & ~GREEN, ==, 0);
}

#define TRIMMED(more)                                                                                               \
    ", 'frames': [{'name': 'f', 'y': 10, 'width': 10, 'height': 10, 'offsetX': 5, 'offsetY': 10, 'fullWidth': 20, " \
    "'fullHeight': 20" more "}]"

/* The box, from 30 to 70, is the untrimmed picture at twice its size. */
static void test_trim_and_pivot(void) {
    g_autoptr(Picture) plain =
        stage_paint(STAGE(THING("a", 50, 50, 40, 40, SPRITE("quads.svg", ", 'frame': 'f'"))), TRIMMED(""));
    assert_ink(plain, 40, 50, 20, 20);
    assert_pixel(plain, 50, 60, BLUE);
    g_autoptr(Picture) flipped = stage_paint(
        STAGE(THING("a", 50, 50, 40, 40, SPRITE("quads.svg", ", 'frame': 'f', 'flipY': true"))), TRIMMED(""));
    assert_ink(flipped, 40, 30, 20, 20);
    g_autoptr(Picture) pivoted =
        stage_paint(STAGE(THING("a", 50, 50, 40, 40, SPRITE("quads.svg", ", 'frame': 'f', 'pivotX': 0"))),
                    TRIMMED(", 'pivotY': 1"));
    assert_ink(pivoted, 60, 30, 20, 20);
}

/* The frame is the disc's top left quarter, so of its box only the top left corner is clear. */
static void test_tap(void) {
    g_autoptr(Play) play = play_new(FILES(
        "project.json",
        "{\"sheets\": [{\"image\": \"d.svg\", \"grid\": \"size\", \"cellWidth\": 10, \"cellHeight\": 10}]}", "d.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'><circle cx='10' cy='10' r='10'/></svg>",
        "main.scene.json",
        "{\"width\": 100, \"height\": 100, \"objects\": [{\"id\": \"a\", \"x\": 50, \"y\": 50, \"width\": 80, "
        "\"height\": 80, \"components\": "
        "{\"spriteRenderer\": {\"assetLibraryId\": \"d.svg\", \"frame\": \"0\"}, \"interactable\": {}, \"main\": "
        "{}}}]}",
        "main.flow",
        "on interactable.tapped { print(\"tap\") }\non start { self.spriteRenderer.setSprite(\"d.svg\", false); "
        "print(self.width); self.width = 80; self.height = 80 }"));
    play_step(play, 1);
    play_expect(play, "10\n");
    stage_tap(play, 15, 15);
    play_expect(play, "");
    stage_tap(play, 85, 85);
    play_expect(play, "tap\n");
}

/* Over #804020, by each mode's formula, with a source of #4080c0. */
static void test_blend_modes(void) {
    static const struct {
        const char *mode;
        guint32 expected;
    } modes[] = {{"normal", 0x4080c0},
                 {"additive", 0xc0c0e0},
                 {"multiply", 0x202018},
                 {"screen", 0xa0a0c8},
                 {"subtract", 0x400000}};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autofree char *scene =
            g_strdup_printf("{'width': 100, 'height': 100, 'background': '#804020', 'objects': [" THING(
                                "a", 50, 50, 40, 40,
                                SPRITE("disc.svg", ", 'tint': '#4080c0', 'tintAmount': 1, 'blendMode': '%s'")) "]}",
                            modes[i].mode);
        g_autoptr(Picture) picture = stage_paint(scene, NULL);
        assert_pixel(picture, 50, 50, modes[i].expected);
        assert_pixel(picture, 31, 31, 0x804020);
    }
}

void add_frame_tests(void) {
    g_test_add_func("/frames/no-bleeding", test_no_bleeding);
    g_test_add_func("/frames/trim-and-pivot", test_trim_and_pivot);
    g_test_add_func("/frames/tap", test_tap);
    g_test_add_func("/frames/blend-modes", test_blend_modes);
}
