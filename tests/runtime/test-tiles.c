/* The pixels that tile maps are painted as. */
#include "runtime/render/items.h"
#include "runtime/render/tiles.h"
#include "tests/runtime/pictures.h"

#define MAP(pose, fields, rows)                                                                          \
    STAGE("{'id': 'a', " pose                                                                            \
          " 'components': {'tileMap2d': {'tileWidth': 20, 'tileHeight': 20, 'tileset': 'a.svg', " fields \
          " 'layers': [{'rows': [" rows "]}]}}}")

#define BOX(x, y, width, height, color) \
    "<rect x='" #x "' y='" #y "' width='" #width "' height='" #height "' fill='" color "'/>"

static Picture *paint_with(const char *scene, int width, int height, const char *shapes) {
    RnPackage *package = package_of_scene(scene);
    g_autofree char *svg = g_strdup_printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>%s</svg>",
                                           width, height, shapes);
    package_set_text(package, "a.svg", svg);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    return picture_of(play);
}

static void test_atlas(void) {
    const char *atlas =
        BOX(0, 0, 50, 50, "white") BOX(3, 3, 20, 20, "red") BOX(27, 3, 20, 20, "lime") BOX(3, 27, 20, 20, "blue");
    g_autoptr(Picture) cut = paint_with(MAP("", "'margin': 3, 'spacing': 4,", "'2 . 1', '0'"), 50, 50, atlas);
    for (int corner = 0; corner < 20; corner += 19) {
        assert_pixel(cut, corner, corner, BLUE);
        assert_pixel(cut, 20 + corner, corner, BLACK);
        assert_pixel(cut, 40 + corner, corner, GREEN);
        assert_pixel(cut, corner, 20 + corner, RED);
    }
    g_autoptr(Picture) faded = paint_with(MAP("", "'opacity': 0.5,", "'0'"), 50, 50, atlas);
    assert_pixel(faded, 10, 10, 0x800000);
    g_autoptr(Picture) off = paint_with(MAP("", "'enabled': false,", "'0'"), 50, 50, atlas);
    assert_pixel(off, 10, 10, BLACK);
}

/* The tile has one red quarter, at its top right. */
static void test_flips(void) {
    static const int quarters[][2] = {{1, 0}, {0, 0}, {1, 1}, {0, 1}, {1, 1}};
    g_autoptr(Picture) picture = paint_with(MAP("", "", "'0 0h 0v 0d 0dh'"), 20, 20, BOX(10, 0, 10, 10, "red"));
    for (int cell = 0; cell < 5; cell++)
        for (int x = 0; x < 2; x++)
            for (int y = 0; y < 2; y++)
                assert_pixel(picture, 20 * cell + 10 * x + 5, 10 * y + 5,
                             x == quarters[cell][0] && y == quarters[cell][1] ? RED : BLACK);
}

/* The image is 80 by 40: red, with a green stripe 24 wide down its middle. */
static void test_fitted_images(void) {
#define FIT(fit) MAP("", "'tilesetSource': 'image', 'imageFit': '" fit "',", "'5'")
    const char *image = BOX(0, 0, 80, 40, "red") BOX(28, 0, 24, 40, "lime");
    g_autoptr(Picture) contained = paint_with(FIT("contain"), 80, 40, image);
    assert_pixel(contained, 10, 3, BLACK);
    assert_pixel(contained, 5, 7, RED);
    g_autoptr(Picture) stretched = paint_with(FIT("stretch"), 80, 40, image);
    assert_pixel(stretched, 5, 1, RED);
    assert_pixel(stretched, 10, 1, GREEN);
    g_autoptr(Picture) covering = paint_with(FIT("cover"), 80, 40, image);
    assert_pixel(covering, 2, 1, RED);
    assert_pixel(covering, 5, 1, GREEN);
    g_autoptr(Picture) cropped = paint_with(FIT("crop"), 80, 40, image);
    assert_pixel(cropped, 1, 1, GREEN);
    assert_pixel(cropped, 21, 1, BLACK);
}

static void test_overhang_and_layers(void) {
    g_autoptr(Picture) tall = paint_with(MAP("", "'overhang': 10,", "'', '0 0', '1'"), 40, 30,
                                         BOX(0, 0, 20, 30, "red") BOX(20, 0, 20, 30, "blue"));
    assert_pixel(tall, 5, 9, BLACK);
    assert_pixel(tall, 5, 10, RED);
    assert_pixel(tall, 5, 30, BLUE);
    assert_pixel(tall, 25, 39, RED);
    g_autoptr(Picture) layered = paint_with(
        STAGE("{'id': 'a', 'components': {'tileMap2d': {'tileWidth': 20, 'tileHeight': 20, 'tileset': 'a.svg', "
              "'layers': [{'rows': ['0*4']}, {'rows': ['1']}, {'hidden': true, 'rows': ['. 1']},"
              "{'order': 1, 'rows': ['. . . 1']}]}}},"
              "{'id': 'b', 'x': 60, 'components': {'shape2d': {'fillColor': '#00ff00'}}}"),
        40, 20, BOX(0, 0, 20, 20, "red") BOX(20, 0, 20, 20, "blue"));
    const guint32 colors[] = {BLUE, RED, GREEN, BLUE};
    for (int cell = 0; cell < 4; cell++)
        assert_pixel(layered, 20 * cell + 10, 10, colors[cell]);
}

static void test_other_grids(void) {
    const guint32 plain = 0x3584e4;
    g_autoptr(Picture) diamond = paint(STAGE("{'id': 'a', 'components': {'tileMap2d': {'grid': 'isometric', "
                                             "'tileWidth': 40, 'tileHeight': 20, 'mapHeight': 2, "
                                             "'layers': [{'rows': ['. 1']}]}}}"));
    assert_pixel(diamond, 60, 20, plain);
    assert_pixel(diamond, 45, 20, plain);
    assert_pixel(diamond, 45, 12, BLACK);
    g_autoptr(Picture) hexagon = paint(STAGE("{'id': 'a', 'components': {'tileMap2d': {'grid': 'hex', "
                                             "'tileWidth': 40, 'tileHeight': 40, 'layers': [{'rows': ['', '1']}]}}}"));
    assert_pixel(hexagon, 40, 33, plain);
    assert_pixel(hexagon, 21, 58, plain);
    assert_pixel(hexagon, 21, 33, BLACK);
    assert_pixel(hexagon, 18, 50, BLACK);
}

/* Frame n of the set has the blue 5 n + 5. The frames are the neighbour masks in rising order, with a bit for each
 * neighbour clockwise from the one above: 28 is the 11th, 124 the 32nd, 112 the 27th, 31 the 13th and 255 the last. */
static void test_autotile(void) {
    g_autoptr(GString) atlas = g_string_new(NULL);
    for (int frame = 0; frame < RN_AUTOTILE_COUNT; frame++)
        g_string_append_printf(atlas, "<rect x='%d' width='20' height='20' fill='#0000%02x'/>", 20 * frame,
                               5 * frame + 5);
    g_autoptr(Picture) picture =
        paint_with(MAP("'x': -20, 'y': -20,", "'autotile': [0],", "'', '. 0 0 0 . 0', '. 0 0 0', '. 0 0 0', '', '. 9'"),
                   20 * RN_AUTOTILE_COUNT, 20, atlas->str);
    static const int cells[][3] = {{0, 0, 10}, {1, 0, 31}, {2, 0, 26}, {4, 0, 0}, {0, 1, 12}, {1, 1, 46}, {0, 4, 9}};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        assert_pixel(picture, 20 * cells[i][0] + 10, 20 * cells[i][1] + 10, 5 * cells[i][2] + 5);
}

static void test_no_seams(void) {
    const char *const scenes[] = {
        MAP("'x': -0.3, 'y': -0.6, 'scaleX': 1.37, 'scaleY': 1.37,", "", "'0*9', '0*9', '0*9', '0*9'"),
        MAP("'x': 50, 'y': -70, 'rotation': 45, 'scaleX': 2.1, 'scaleY': 2.1,", "", "'0*9', '0*9', '0*9', '0*9'"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(Picture) picture = paint_with(scenes[i], 20, 20, BOX(0, 0, 20, 20, "red"));
        for (int at = 0; at < SIDE * SIDE; at++)
            assert_pixel(picture, at % SIDE, at / SIDE, RED);
    }
}

static void test_culling(void) {
    g_autoptr(Play) play =
        play_of_scene(MAP("'x': -10010, 'y': -10,", "'mapWidth': 1000, 'mapHeight': 1000,", "'0*1000'"), 0);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    rn_world_draw(play->world, 1, list);
    g_assert_cmpuint(rn_display_list_length(list), ==, 1);
    RnSpan span = rn_display_list_item(list, 0).tiles->span;
    g_assert_true(span.left <= 500 && span.right >= 505 && span.bottom >= 5);
    g_assert_cmpint((span.right - span.left + 1) * (span.bottom - span.top + 1), <, 200);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiles/atlas", test_atlas);
    g_test_add_func("/tiles/flips", test_flips);
    g_test_add_func("/tiles/fitted-images", test_fitted_images);
    g_test_add_func("/tiles/overhang-and-layers", test_overhang_and_layers);
    g_test_add_func("/tiles/other-grids", test_other_grids);
    g_test_add_func("/tiles/autotile", test_autotile);
    g_test_add_func("/tiles/no-seams", test_no_seams);
    g_test_add_func("/tiles/culling", test_culling);
    return g_test_run();
}
