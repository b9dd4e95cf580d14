/* Display lists, and the pixels that they are painted as. */
#include "runtime/render/items.h"
#include "runtime/schema/disk.h"
#include "tests/runtime/pictures.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>

#define MIDDLE "'id': 'a', 'x': 50, 'y': 50, 'width': 80, 'height': 80"

/* It is as wide as it says, however its object is turned and stretched. */
static void test_ropes(void) {
    g_autoptr(Picture) picture = paint(
        STAGE("{'id': 'a', 'x': 10, 'y': 50, 'rotation': 30, 'scaleX': 5, 'scaleY': -0.2, 'components': {'rope': "
              "{'targetAnchorX': 90, 'targetAnchorY': 50, 'gravityScale': 0, 'width': 10, 'color': '#ff0000'}}}"));
    assert_pixel(picture, 12, 45, RED);
    assert_pixel(picture, 88, 54, RED);
    assert_pixel(picture, 50, 44, BLACK);
    assert_pixel(picture, 50, 55, BLACK);
    assert_pixel(picture, 91, 50, BLACK);
}

static void test_shapes(void) {
    g_autoptr(Picture) box = paint(STAGE("{" MIDDLE ", 'components': {'shape2d': {}}}"));
    assert_pixel(box, 10, 10, 0x718096);
    assert_pixel(box, 9, 10, BLACK);
    g_autoptr(Picture) ramp =
        paint(STAGE("{" MIDDLE ", 'components': {'shape2d': {'shape': 'ramp', 'fillColor': '#00ff00'}}}"));
    assert_pixel(ramp, 85, 20, GREEN);
    assert_pixel(ramp, 15, 80, BLACK);
    g_autoptr(Picture) disc =
        paint(STAGE("{" MIDDLE ", 'components': {'shape2d': {'shape': 'ellipse', 'fillColor': '#ffffff80'}}}"));
    assert_pixel(disc, 23, 23, 0x808080);
    assert_pixel(disc, 20, 20, BLACK);
    g_autoptr(Picture) spike = paint(
        STAGE("{" MIDDLE ", 'rotation': 90, 'components': {'shape2d': {'shape': 'polygon', 'fillColor': '#ff0000'}}}"));
    assert_pixel(spike, 12, 15, RED);
    assert_pixel(spike, 85, 50, RED);
    assert_pixel(spike, 85, 40, BLACK);
    g_autoptr(Picture) horizon =
        paint(STAGE("{'id': 'a', 'y': 1000000050, 'width': 1e12, 'height': 2e9, 'components': {'shape2d': {}}}"));
    assert_pixel(horizon, 99, 50, 0x718096);
    assert_pixel(horizon, 0, 49, BLACK);
}

static void test_order_and_hiding(void) {
    g_autoptr(Picture) picture = paint(STAGE(
        "{'id': 'top', 'components': {'shape2d': {'fillColor': '#ff0000', 'renderOrder': 1}}},"
        "{'id': 'old', 'x': 10, 'components': {'shape2d': {'fillColor': '#00ff00'}}},"
        "{'id': 'new', 'x': 36, 'components': {'shape2d': {'fillColor': '#0000ff'}}},"
        "{'id': 'hidden', 'visible': false, 'children': [{'id': 'child', 'y': 50, 'components': {'shape2d': {}}}]},"
        "{'id': 'off', 'x': 50, 'y': 50, 'enabled': false, 'components': {'shape2d': {}}},"
        "{'id': 'part', 'x': 90, 'y': 50, 'components': {'shape2d': {'enabled': false}}}"));
    assert_pixel(picture, 10, 0, RED);
    assert_pixel(picture, 18, 0, GREEN);
    assert_pixel(picture, 22, 0, BLUE);
    g_assert_cmpint(ink_of(picture).height, ==, 16);
}

#define SPRITE(fields)                                                                                             \
    STAGE("{" MIDDLE ", 'components': {'spriteRenderer': {'assetLibraryId': 'flag.png', 'smoothing': false" fields \
          "}}}")

static void test_sprites(void) {
    g_autoptr(Picture) plain = paint(SPRITE(""));
    assert_pixel(plain, 35, 10, RED);
    assert_pixel(plain, 50, 50, BLACK);
    assert_pixel(plain, 89, 89, BLUE);
    g_autoptr(Picture) faded = paint(SPRITE(", 'flipX': true, 'opacity': 0.5"));
    assert_pixel(faded, 20, 50, 0x000080);
    g_autoptr(Picture) tinted = paint(SPRITE(", 'tint': '#00ff00', 'tintAmount': 0.25"));
    assert_pixel(tinted, 20, 50, 0xbf4000);
    assert_pixel(tinted, 50, 50, BLACK);
    g_autoptr(Picture) hung = paint(SPRITE(", 'pivotX': 0, 'pivotY': 1, 'flipY': true"));
    assert_pixel(hung, 50, 50, RED);
    assert_pixel(hung, 50, 49, BLACK);
    assert_pixel(hung, 49, 50, BLACK);
    g_autoptr(Picture) off = paint(SPRITE(", 'enabled': false"));
    assert_pixel(off, 20, 50, BLACK);
    g_autoptr(Picture) raised =
        paint(STAGE("{" MIDDLE ", 'components': {'spriteRenderer': {'assetLibraryId': 'flag.png', 'renderOrder': 1}}},"
                    "{'id': 'b', 'x': 20, 'y': 50, 'components': {'shape2d': {'fillColor': '#00ff00'}}}"));
    assert_pixel(raised, 15, 50, RED);
    g_autoptr(Picture) broken =
        paint(STAGE("{" MIDDLE ", 'components': {'spriteRenderer': {'assetLibraryId': 'broken.png'}}}"));
    assert_pixel(broken, 20, 20, 0xc061cb);
}

/* Sampled without its halved copies, fine stripes would come out as blotches of black and white. */
static void test_shrinking_and_reloading(void) {
    const char *scene = STAGE(
        "{" MIDDLE ", 'scaleX': 0.3, 'scaleY': 0.3, 'components': {'spriteRenderer': {'assetLibraryId': 'flag.png'}}}");
    RnPackage *package = package_of_scene(scene);
    add_flag(package, (guint32[]){0xffffffff, 0xff000000}, 2, 512);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    g_autoptr(Picture) before = present(renderer, play, 1, SIDE);
    for (int x = 40; x < 60; x++)
        assert_pixel(before, x, 50, 0x808080);
    g_autoptr(RnPackage) edited = package_of_scene(scene);
    add_flag(edited, (guint32[]){0xff00ff00}, 1, 4);
    rn_renderer_set_package(renderer, edited);
    g_autoptr(Picture) after = present(renderer, play, 1, SIDE);
    assert_pixel(after, 50, 50, GREEN);
}

static cairo_rectangle_int_t ink_of_text(const char *fields) {
    g_autofree char *scene = g_strdup_printf(STAGE("{" MIDDLE ", 'components': {'text': {%s}}}"), fields);
    g_autoptr(Picture) picture = paint(scene);
    return ink_of(picture);
}

static void test_text(void) {
    cairo_rectangle_int_t left = ink_of_text("'content': 'HH'"),
                          right = ink_of_text("'content': 'HH', 'align': 'right'");
    cairo_rectangle_int_t large = ink_of_text("'content': 'HH', 'align': 'center', 'fontSize': 48");
    g_assert_cmpint(abs(left.x - 11), <=, 2);
    g_assert_cmpint(abs(right.x + right.width - 89), <=, 2);
    g_assert_cmpint(abs(large.x + large.width / 2 - 50), <=, 1);
    g_assert_cmpint(abs(large.y + large.height / 2 - 50), <=, 4);
    g_assert_cmpint(abs(large.height - 3 * left.height), <=, 5);
    g_assert_cmpint(ink_of_text("'content': 'HH HH', 'maxWidth': 40").height, >, 2 * left.height);
    g_assert_cmpint(ink_of_text("'content': '<b>HH</b>'").width, >, 2 * left.width);
    g_assert_cmpint(ink_of_text("'content': 'iiii', 'fontFamily': 'Monospace'").width, >,
                    ink_of_text("'content': 'iiii'").width);
    g_assert_cmpint(ink_of_text("'content': 'iiii', 'bold': true").width, >, ink_of_text("'content': 'iiii'").width);
    g_assert_cmpint(ink_of_text("'content': 'HH', 'enabled': false").width, <=, 0);
    g_autoptr(Picture) huge = paint(STAGE("{'id': 'a', 'x': 50, 'y': 50, 'components': {'text': {'content': 'I', "
                                          "'align': 'center', 'fontSize': 1000, 'color': '#0000ff'}}}"));
    assert_pixel(huge, 50, 50, BLUE);
}

static void test_font_file(void) {
    g_autoptr(PangoFontDescription) wanted = pango_font_description_from_string("Monospace 12");
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    g_autoptr(PangoFont) font = pango_context_load_font(context, wanted);
    g_object_unref(context);
    FcChar8 *file = NULL;
    FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_FILE, 0, &file);
    g_autoptr(GBytes) bytes = rn_read_file((char *)file, NULL);
    RnPackage *package =
        package_of_scene(STAGE("{" MIDDLE ", 'components': {'text': {'content': 'iiii', 'font': 'own.ttf'}}}"));
    rn_package_set(package, "own.ttf", bytes);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ink_of(picture).width, ==, ink_of_text("'content': 'iiii', 'fontFamily': 'Monospace'").width);
}

static void test_placements(void) {
    RnPackage *package =
        package_of_scene(STAGE("{'id': 'arm', 'x': 50, 'rotation': 90, 'scaleX': 2, 'children': [{'id': 'hand', 'x': "
                               "10, 'width': 10, 'height': 4, 'components': {'shape2d': {}}}]},"
                               "{'id': 'marker', 'x': 50, 'y': 40}"));
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    Play *play = play_open(package, (RnWorldOptions){0});
    rn_world_draw(play->world, 0, list);
    play_free(play);
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(list, &count);
    g_assert_cmpuint(count, ==, 3);
    g_assert_cmpstr(placements[1].id, ==, "hand");
    g_assert_true(placements[1].drawn && !placements[0].drawn);
    cairo_rectangle_t bounds = rn_placement_bounds(&placements[1]);
    g_assert_true(bounds.x == 48 && bounds.y == 10 && bounds.width == 4 && bounds.height == 20);
    const RnVec2 window = {100, 100};
    g_assert_cmpstr(rn_display_list_pick_in_window(list, window, (RnVec2){50, 28})->id, ==, "hand");
    g_assert_cmpstr(rn_display_list_pick_in_window(list, window, (RnVec2){55, 28})->id, ==, "marker");
    g_assert_cmpstr(rn_display_list_pick_in_window(list, window, (RnVec2){55, 0})->id, ==, "arm");
    g_assert_null(rn_display_list_pick_in_window(list, window, (RnVec2){0, 0}));
}

static void test_vast_text(void) {
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH(""), "sign.prefab.json",
                       "{\"object\": {\"id\": \"sign\", \"components\": {\"text\": {}}}}", "main.flow",
                       "on start {\n let words = \"€\"; for i from 1 to 14 { words = \"{words}{words}\" }\n"
                       " for i from 1 to 17000 { spawn(\"sign.prefab.json\", 0, 0).text.content = words }\n}"));
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    play_step(play, 1);
    rn_world_draw(play->world, 1, list);
    g_assert_cmpuint(strlen(rn_display_list_item(list, 0).text), ==, 16383);
    g_assert_true(g_utf8_validate(rn_display_list_item(list, 0).text, -1, NULL));
    g_assert_cmpstr(rn_display_list_item(list, 16999).text, ==, "");
}

static double drawn_x(Play *play, double blend) {
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    unsigned count;
    rn_world_draw(play->world, blend, list);
    return rn_display_list_placements(list, &count)->transform.x0;
}

static void test_interpolation(void) {
    g_autoptr(Play) play = play_new(FILES(
        SCENE_WITH(""), "main.flow",
        "on tick { self.x += 8; if Time.tick == 2 { Time.scale = 0.5 }; if Time.tick == 4 { Time.paused = true } }"));
    play_step(play, 1);
    g_assert_cmpfloat(drawn_x(play, 0.25), ==, 0);
    play_step(play, 1);
    g_assert_cmpfloat(drawn_x(play, 0.25), ==, 2);
    g_assert_cmpfloat(drawn_x(play, 1), ==, 8);
    /* At half speed the way from 16 to 24 is spread over two steps. */
    play_step(play, 3);
    g_assert_cmpfloat(drawn_x(play, 0.5), ==, 18);
    play_step(play, 1);
    g_assert_cmpfloat(drawn_x(play, 0.5), ==, 22);
    play_step(play, 5);
    g_assert_cmpfloat(drawn_x(play, 0.5), ==, 32);
}

static void test_view_and_window(void) {
    g_autoptr(Play) play = play_new(
        FILES("main.scene.json",
              "{\"width\": 200, \"height\": 200, \"objects\": [{\"id\": \"a\", \"x\": 900, \"components\": "
              "{\"shape2d\": {\"fillColor\": \"#ff0000\"}, \"main\": {}}}]}",
              "main.flow", "on start { View.center = vec2(916, 0); View.zoom = 2; Scene.background = #0000ff }"));
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    play_step(play, 1);
    g_autoptr(Picture) picture = present(renderer, play, 1, 300);
    const guint32 colors[] = {BLACK, BLUE, BLUE, RED, RED, BLUE, BLUE, BLACK};
    const int columns[] = {99, 100, 117, 118, 149, 150, 199, 200};
    for (unsigned i = 0; i < G_N_ELEMENTS(columns); i++)
        assert_pixel(picture, columns[i], 50, colors[i]);
    RnVec2 point = rn_stage_from_window((RnVec2){200, 200}, (RnVec2){300, 100}, (RnVec2){150, 25});
    g_assert_true(point.x == 100 && point.y == 50);
}

static void test_animation(void) {
    RnPackage *package = package_build(FILES("main.scene.json",
                                             "{\"width\": 100, \"height\": 100, \"background\": \"#000000\", "
                                             "\"objects\": [{\"id\": \"a\", \"x\": 50, \"y\": 50, \"width\": 80,"
                                             " \"height\": 80, \"components\": {\"spriteRenderer\": "
                                             "{\"assetLibraryId\": \"flag.png\"}, \"main\": {}}}]}",
                                             "flag.png", "", "main.flow",
                                             "on start { await self.spriteRenderer.appear(\"fade\", 1000); "
                                             "self.spriteRenderer.vanish(\"shrink\", 1000, hide: false) }"),
                                       NULL);
    add_flag(package, (guint32[]){0xffffffff}, 1, 2);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    /* Half-way through either, three quarters of it is there. */
    play_step(play, 31);
    g_autoptr(Picture) appearing = picture_of(play);
    assert_pixel(appearing, 10, 10, 0xbfbfbf);
    play_step(play, 60);
    g_autoptr(Picture) vanishing = picture_of(play);
    g_assert_cmpint(ink_of(vanishing).width, ==, 60);
    play_step(play, 60);
    g_autoptr(Picture) gone = picture_of(play);
    assert_pixel(gone, 50, 50, BLACK);
}

int main(int argc, char **argv) {
    /* Fonts are unpacked into the cache. G_TEST_OPTION_ISOLATE_DIRS would keep them out of the real one, but leaks. */
    g_test_init(&argc, &argv, NULL);
    g_autofree char *cache = g_test_build_filename(G_TEST_BUILT, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_test_add_func("/render/shapes", test_shapes);
    g_test_add_func("/render/order-and-hiding", test_order_and_hiding);
    g_test_add_func("/render/sprites", test_sprites);
    g_test_add_func("/render/shrinking-and-reloading", test_shrinking_and_reloading);
    g_test_add_func("/render/text", test_text);
    g_test_add_func("/render/font-file", test_font_file);
    g_test_add_func("/render/vast-text", test_vast_text);
    g_test_add_func("/render/placements", test_placements);
    g_test_add_func("/render/interpolation", test_interpolation);
    g_test_add_func("/render/view-and-window", test_view_and_window);
    g_test_add_func("/render/ropes", test_ropes);
    g_test_add_func("/render/animation", test_animation);
    return g_test_run();
}
