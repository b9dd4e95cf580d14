/* Nine-slices, parallax, lines, trails and sprite effects. */
#include "tests/sprites/sprites.h"

#define HALF_RED 0x800000
#define MARGINS "'marginLeft': 4, 'marginTop': 4, 'marginRight': 4, 'marginBottom': 4"

/* Nine-slices */

static void test_borders(void) {
    g_autoptr(Picture) wide = stage_paint(
        STAGE(THING(
            "a", 50, 50, 80, 40,
            "'nineSlice': {'sprite': 'panel.svg', 'borderScale': 2, 'smoothing': false, 'renderOrder': 1, " MARGINS
            "}")),
        NULL);
    g_assert_cmpuint(count_pixels(wide, BLUE), ==, 256);   /* Four corners of 8 × 8. */
    g_assert_cmpuint(count_pixels(wide, GREEN), ==, 1536); /* 64 × 24. */
    /* Borders that do not fit share what there is. */
    g_autoptr(Picture) narrow =
        stage_paint(STAGE(THING("a", 50, 50, 4, 40, "'nineSlice': {'sprite': 'panel.svg', " MARGINS "}")), NULL);
    g_assert_cmpuint(count_pixels(narrow, BLUE), ==, 32);
    g_assert_cmpuint(count_pixels(narrow, GREEN), ==, 0);
    /* With no margins the whole image repeats, four times by two. */
    g_autoptr(Picture) tiled =
        stage_paint(STAGE(THING("a", 50, 50, 80, 40,
                                "'nineSlice': {'sprite': 'quads.svg', 'repeat': true, 'marginLeft': 0, 'marginTop': 0, "
                                "'marginRight': 0, 'marginBottom': 0}")),
                    NULL);
    assert_pixel(tiled, 75, 55, RED);
    assert_pixel(tiled, 85, 65, WHITE);
}

/* A gap between parts would be darker than half of white, and an overlap lighter. */
static void test_no_seams(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int round = 0; round < 8; round++) {
        g_autofree char *scene =
            g_strdup_printf(STAGE("{'id': 'a', 'x': 50.%d, 'y': 49.%d, 'width': 61.3, 'height': 63.7, 'rotation': %d, "
                                  "'scaleX': 1.%d, 'components': "
                                  "{'nineSlice': {'sprite': 'white.svg', 'opacity': 0.5, 'borderScale': 25.3, "
                                  "'marginLeft': 1, 'marginTop': 1, 'marginRight': 1, 'marginBottom': 1}}}"),
                            g_rand_int_range(random, 0, 99), g_rand_int_range(random, 0, 99),
                            round % 2 * g_rand_int_range(random, 0, 360), g_rand_int_range(random, 10, 30));
        g_autoptr(Picture) picture = stage_paint(scene, NULL);
        for (int i = 0; i < 36 * 36; i++)
            assert_pixel(picture, 32 + i % 36, 32 + i / 36, 0x808080);
    }
}

/* Parallax */

#define HALF(id, x, left)                                                                    \
    "{'id': '" id "', 'x': " #x                                                              \
    ", 'y': 70, 'components': {'scene_camera': {'outputMode': 'viewport', 'outputX': " #left \
    ", 'outputWidth': 0.5, 'zoom': 2}}}"

/* The first camera is 20 right of the stage's middle and the second 20 left, and both are 20 below. The mark keeps up
 * with three quarters of that across and all of it down. */
static void test_each_camera(void) {
    g_autoptr(Play) play = stage_new(
        STAGE(THING(
            "a", 50, 50, 4, 4,
            SPRITE("white.svg",
                   "") ", 'parallax': {'factorX': 0.25, 'factorY': 0, 'repeatX': false}") "," HALF("first", 70,
                                                                                                   0) "," HALF("second",
                                                                                                               30,
                                                                                                               0.5)),
        NULL, NULL);
    g_autoptr(Picture) picture = picture_of(play);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_world_draw(play->world, 1, list);
    const RnView *view = rn_display_list_view(list);
    const int scale =
        (int)rn_shot_project(&view->shots[view->shot_count - 1], view->stage_size, view->stage_size).scale;
    assert_pixel(picture, 25 - 5 * scale, 50, WHITE);
    assert_pixel(picture, 75 + 5 * scale, 50, WHITE);
    g_assert_cmpuint(count_pixels(picture, WHITE), ==, 32u * scale * scale);
}

static void test_repeats(void) {
    g_autoptr(Picture) picture =
        stage_paint(STAGE(THING("a", 3.3, 7.7, 13.37, 9.21,
                                "'spriteRenderer': {'assetLibraryId': 'white.svg', 'opacity': 0.5}, 'parallax': "
                                "{'repeatY': true}") ","
                                                     "{'id': 'camera', 'x': 123456.7, 'y': -4321.9, 'components': "
                                                     "{'scene_camera': {'zoom': 1.37}}}"),
                    NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_pixel(picture, i % SIDE, i / SIDE, 0x808080);
}

static void test_drift(void) {
    g_autoptr(Play) play =
        stage_new(STAGE(THING("a", 20, 20, 4, 4,
                              SPRITE("white.svg",
                                     "") ", 'parallax': {'repeatX': false, 'scrollSpeedX': 60, 'scrollSpeedY': 120}")),
                  NULL, NULL);
    play_step(play, 30);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ink_of(picture).x, ==, 48);
    g_assert_cmpint(ink_of(picture).y, ==, 78);
}

/* Lines and trails */

#define LINE(fields)                                                                                              \
    STAGE(THING("a", 50, 50, 1, 1,                                                                                \
                "'lineRenderer': {'points': [[-30, -30], [30, -30], [30, 30], [-30, 30]], 'width': 10, 'color': " \
                "'#ff0000'" fields "}"))

static void test_lines(void) {
    g_autoptr(Picture) open = stage_paint(LINE(", 'opacity': 0.5, 'renderOrder': 2"), NULL);
    assert_pixel(open, 50, 24, HALF_RED);
    assert_pixel(open, 50, 25, BLACK);
    assert_pixel(open, 79, 21, HALF_RED); /* Two stretches and a joint overlap there. */
    assert_pixel(open, 84, 15, BLACK);
    assert_pixel(open, 16, 20, HALF_RED);
    assert_pixel(open, 20, 50, BLACK);
    g_autoptr(Picture) closed = stage_paint(LINE(", 'closed': true, 'rounded': false, 'blendMode': 'screen'"), NULL);
    g_assert_cmpuint(count_pixels(closed, RED), ==, 2400); /* 70² − 50². */
    /* A hairpin keeps its width up to the turn. */
    g_autoptr(Picture) hairpin = stage_paint(
        STAGE(THING("a", 50, 50, 1, 1,
                    "'lineRenderer': {'points': [[-40, 0], [30, 0], [-40, 10]], 'width': 10, 'rounded': false}")),
        NULL);
    assert_pixel(hairpin, 78, 45, WHITE);
}

/* At 1 px a tick for a second, it is 60 px long. */
static void test_trail(void) {
    g_autoptr(Play) play =
        stage_new(STAGE(THING("a", 0, 50, 1, 1,
                              "'trail': {'width': 20, 'color': '#ff0000', 'lifetime': 1, 'renderOrder': 1, "
                              "'blendMode': 'additive'}, 'main': {}")),
                  NULL, "on tick { self.x = min(self.x + 1, 90); if Time.tick == 95 { self.trail.clear() } }");
    play_step(play, 90);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ABS((int)(pixel(picture, 60, 50) >> 16) - 128), <, 6);
    g_assert_cmphex(pixel(picture, 88, 50), >, 0xf00000);
    g_assert_cmphex(pixel(picture, 60, 53), >, 0x700000);
    assert_pixel(picture, 60, 56, BLACK);
    assert_pixel(picture, 28, 50, BLACK);
    assert_pixel(picture, 91, 50, BLACK);
    play_step(play, 5);
    g_autoptr(Picture) cleared = picture_of(play);
    g_assert_cmpuint(count_pixels(cleared, BLACK), ==, 10000);
}

/* Effects */

#define EFFECTS(image, sprite, fields) \
    STAGE(THING("a", 50, 50, 60, 60, SPRITE(image, sprite) ", 'spriteEffects': {" fields "}"))

/* It follows the disc and not its box, and does not show through the sprite. */
static void test_outline(void) {
    g_autoptr(Picture) picture = stage_paint(
        EFFECTS("disc.svg", ", 'opacity': 0.5", "'outlineEnabled': true, 'outlineWidth': 6, 'outlineColor': '#00ff00'"),
        NULL);
    assert_pixel(picture, 50, 50, HALF_RED);
    assert_pixel(picture, 50, 14, 0x008000);
    assert_pixel(picture, 85, 50, 0x008000);
    assert_pixel(picture, 26, 26, 0x008000);
    assert_pixel(picture, 50, 13, BLACK);
    assert_pixel(picture, 21, 21, BLACK);
}

static void test_colours(void) {
    g_autoptr(Picture) gray = stage_paint(EFFECTS("quads.svg", "", "'grayscale': 1"), NULL);
    assert_pixel(gray, 30, 30, 0x363636); /* Rec. 709 has red at 0.2126, and green at 0.7152. */
    assert_pixel(gray, 70, 30, 0xb6b6b6);
    g_autoptr(Picture) flash =
        stage_paint(EFFECTS("disc.svg", "", "'flashStrength': 0.5, 'flashColor': '#0000ff'"), NULL);
    assert_pixel(flash, 50, 50, 0x800080);
    assert_pixel(flash, 21, 21, BLACK);
}

static void test_dissolve(void) {
    g_autoptr(Picture) some = stage_paint(EFFECTS("white.svg", "", "'dissolveAmount': 0.3"), NULL);
    g_autoptr(Picture) most = stage_paint(EFFECTS("white.svg", "", "'dissolveAmount': 0.7"), NULL);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmphex(pixel(most, i % SIDE, i / SIDE), <=, pixel(some, i % SIDE, i / SIDE));
    g_autoptr(Picture) half = stage_paint(EFFECTS("quads.svg", "", "'dissolveAmount': 0.5"), NULL);
    g_autoptr(Picture) other = stage_paint(EFFECTS("quads.svg", "", "'dissolveAmount': 0.5, 'dissolveSeed': 1"), NULL);
    g_assert_cmpfloat_with_epsilon(count_pixels(half, BLACK), 10000 - 1800, 300);
    g_assert_cmpuint(count_pixels(half, RED), !=, count_pixels(other, RED));
    g_autoptr(Picture) gone = stage_paint(EFFECTS("disc.svg", "", "'dissolveAmount': 1, 'outlineEnabled': true"), NULL);
    g_assert_cmpuint(count_pixels(gone, BLACK), ==, 10000);
}

/* The stage repaints in parts, which must meet. */
static void test_wave(void) {
    g_autoptr(Play) play = stage_new(EFFECTS("quads.svg", "", "'wave': 6, 'waveLength': 20"), NULL, NULL);
    g_autoptr(Picture) whole = picture_of(play);
    g_assert_cmpint(ink_of(whole).width, ==, 72);
    for (int x = 0; x < SIDE; x++)
        assert_pixel(whole, x, 23, pixel(whole, x, 43));
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autoptr(Picture) part = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    cairo_t *cr = cairo_create(part);
    cairo_rectangle(cr, 0, 37, SIDE, SIDE);
    cairo_clip(cr);
    rn_world_draw(play->world, 1, list);
    rn_renderer_paint(renderer, list, cr);
    cairo_destroy(cr);
    for (int i = 37 * SIDE; i < SIDE * SIDE; i++)
        assert_pixel(part, i % SIDE, i / SIDE, pixel(whole, i % SIDE, i / SIDE));
}

/* Any of them would change the picture, which is a red square and nothing else. */
static void test_disabled(void) {
#define FIRST_OFF                                                                                              \
    ", 'main': {}, 'spriteAnimator': {'enabled': false}, 'spriteEffects': {'enabled': false, 'grayscale': 1}," \
    " 'parallax': {'enabled': false}, 'trail': {'enabled': false, 'lifetime': 9}"
#define SECOND_OFF                                              \
    ", 'nineSlice': {'enabled': false, 'sprite': 'panel.svg'}," \
    " 'lineRenderer': {'enabled': false, 'points': [[0, 0], [9, 9]]}"
#define FIRST THING("a", 20, 50, 20, 20, SPRITE("quads.svg", ", 'frame': '0'") FIRST_OFF)
#define SECOND THING("b", 20, 20, 20, 20, SPRITE("white.svg", ", 'enabled': false") SECOND_OFF)
    g_autoptr(Play) play =
        stage_new(STAGE(FIRST "," SECOND),
                  ", 'grid': 'count', 'columns': 2, 'rows': 2, 'clips': [{'name': 'idle', 'frames': '1'}]",
                  "on tick { self.x += 5 }");
    play_step(play, 10);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpuint(count_pixels(picture, RED), ==, 400);
    g_assert_cmpuint(count_pixels(picture, BLACK), ==, 9600);
}

void add_look_tests(void) {
    g_test_add_func("/looks/disabled", test_disabled);
    g_test_add_func("/nine-slice/borders", test_borders);
    g_test_add_func("/nine-slice/no-seams", test_no_seams);
    g_test_add_func("/parallax/each-camera", test_each_camera);
    g_test_add_func("/parallax/repeats", test_repeats);
    g_test_add_func("/parallax/drift", test_drift);
    g_test_add_func("/lines/line", test_lines);
    g_test_add_func("/lines/trail", test_trail);
    g_test_add_func("/effects/outline", test_outline);
    g_test_add_func("/effects/colours", test_colours);
    g_test_add_func("/effects/dissolve", test_dissolve);
    g_test_add_func("/effects/wave", test_wave);
}
