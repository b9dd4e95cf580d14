/* The pixels of lights, shadows, materials and post effects, against what their formulas give. */
#include "runtime/render/lights.h"
#include "tests/runtime/pictures.h"

#include <math.h>

#define SCENE(background, objects) \
    "{'width': 100, 'height': 100, 'background': '" background "', 'objects': [" objects "]}"
#define THING(id, x, y, more) "{'id': '" id "', 'x': " #x ", 'y': " #y ", " more "},"
#define SQUARE(side, components) "'width': " #side ", 'height': " #side ", 'components': {" components "}"
#define CAMERA(fields, more) "{'id': 'eye', 'x': 50, 'y': 50, 'components': {'scene_camera': {" fields "}" more "}}"
#define NIGHT CAMERA("'ambientLight': 0", "")
/* So high and far-reaching that it lights the stage all but evenly. */
#define LAMP(x, y, fields) \
    THING("lamp", x, y, "'components': {'light2d': {'height': 100000, 'range': 100000, 'falloff': 0.25, " fields "}}")
#define SHADOWS "'shadows': true"

static int channel(Picture *picture, int x, int y, int shift) {
    return (int)(pixel(picture, x, y) >> shift & 0xff);
}

#define red(picture, x, y) channel(picture, x, y, 16)
#define blue(picture, x, y) channel(picture, x, y, 0)

static guint32 gray(double share) {
    return (guint32)lround(255 * share) * 0x010101;
}

static void expect(const char *scene, int x, int y, guint32 color) {
    g_autoptr(Play) play = play_of_scene(scene, 1);
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, x, y, color);
}

/* Light */

static void test_ambient(void) {
    expect(SCENE("#ffffff", CAMERA("'ambientLight': 0.5, 'ambientColor': '#ff8000'", "")), 50, 50, 0x804000);
#define MARKED(fields) THING("a", 50, 50, SQUARE(20, "'shape2d': {'fillColor': '#00ff00'" fields "}"))
    expect(SCENE("#ffffff", MARKED("") NIGHT), 50, 50, BLACK);
    expect(SCENE("#ffffff", MARKED(", 'unlit': true") NIGHT), 50, 50, GREEN);
    g_autoptr(Picture) text = paint(
        SCENE("#ffffff",
              THING("a", 50, 50, "'components': {'text': {'content': 'M', 'color': '#ffffff', 'unlit': true}}") NIGHT));
    g_assert_cmpint(ink_of(text).width, >, 0);
}

/* It fades as (1 − distance / range) ^ falloff, times the cosine of the angle at which it falls. */
static void test_falloff(void) {
    g_autoptr(Picture) picture = paint(
        SCENE("#ffffff",
              THING("lamp", 10, 50,
                    "'components': {'light2d': {'range': 80, 'height': 40, 'falloff': 1.5, 'intensity': 0.9}}") NIGHT));
    for (int x = 15; x < SIDE; x += 7) {
        double distance = hypot(x + 0.5 - 10, 0.5);
        assert_pixel(picture, x, 50, gray(0.9 * pow(fmax(1 - distance / 80, 0), 1.5) * 40 / hypot(distance, 40)));
    }
}

static void test_colors_add_up(void) {
    expect(SCENE("#ffffff", LAMP(50, 50, "'color': '#ff0000', 'intensity': 0.5") CAMERA("'ambientLight': 0.25", "")),
           20, 20, 0xbf4040);
    expect(SCENE("#ffffff", LAMP(50, 50, "'enabled': false") NIGHT), 20, 20, BLACK);
    expect(SCENE("#ffffff", LAMP(50, 50, "'layer': 'magic'") NIGHT), 20, 20, BLACK);
    expect(SCENE("#ffffff", LAMP(50, 50, "'layer': 'magic, Default'") NIGHT), 20, 20, WHITE);
}

static void test_spot(void) {
    g_autoptr(Picture) picture = paint(
        SCENE("#ffffff",
              THING("lamp", 50, 10,
                    "'rotation': 90, 'components': {'light2d': {'coneAngle': 60, 'height': 100000, 'range': 100000}}")
                  NIGHT));
    /* 60 below it, the cone is 35 to each side. */
    assert_pixel(picture, 50, 70, WHITE);
    assert_pixel(picture, 70, 70, WHITE);
    assert_pixel(picture, 89, 70, BLACK);
    assert_pixel(picture, 50, 4, BLACK);
}

static void test_flicker(void) {
    g_autoptr(Play) play = play_of_scene(SCENE("#ffffff", LAMP(50, 50, "'flicker': 0.5") NIGHT), 0);
    int least = 255, most = 0;
    for (int i = 0; i < 20; i++) {
        play_step(play, 4);
        g_autoptr(Picture) picture = picture_of(play);
        least = MIN(least, red(picture, 50, 50));
        most = MAX(most, red(picture, 50, 50));
    }
    g_assert_cmpint(least, >=, 126);
    g_assert_cmpint(most - least, >, 40);
}

/* Shadows. The lamp is at (10, 50), and what is in its way is from 40 to 60 each way. */

static void expect_shadow(const char *scene, bool is_cast) {
    g_autoptr(Picture) picture = paint(scene);
    /* At x = 85 the shadow is 25 to each side. */
    for (int y = 32; y <= 68; y += 18)
        assert_pixel(picture, 85, y, is_cast ? BLACK : WHITE);
    assert_pixel(picture, 85, 18, WHITE);
    assert_pixel(picture, 85, 82, WHITE);
    assert_pixel(picture, 30, 50, WHITE);
}

#define BEHIND(lamp, thing) SCENE("#ffffff", LAMP(10, 50, lamp) thing NIGHT)
#define BLOCK(components) THING("a", 50, 50, SQUARE(20, components))

static void test_occluders(void) {
    expect_shadow(BEHIND("'shadows': false", BLOCK("'lightOccluder2d': {}")), true);
    expect_shadow(BEHIND(SHADOWS, BLOCK("'lightOccluder2d': {'enabled': false}")), false);
    expect_shadow(BEHIND(SHADOWS, BLOCK("'lightOccluder2d': {'layer': 'magic'}")), false);
    expect_shadow(BEHIND(SHADOWS, BLOCK("'lightOccluder2d': {'layer': '*'}")), true);
    expect_shadow(BEHIND(SHADOWS, THING("a", 50, 50, "'visible': false, " SQUARE(20, "'lightOccluder2d': {}"))), false);
    expect_shadow(BEHIND(SHADOWS, THING("a", 50, 50, "'scaleX': -1, " SQUARE(20, "'lightOccluder2d': {}"))), true);
    /* Another's box puts a light out, and its own does not. Another lamp still reaches a shadow. */
    expect(SCENE("#ffffff", LAMP(50, 50, SHADOWS) BLOCK("'lightOccluder2d': {}") NIGHT), 50, 50, BLACK);
    expect(SCENE("#ffffff", BLOCK("'lightOccluder2d': {}, 'light2d': {'range': 100000, 'height': 100000}") NIGHT), 85,
           50, WHITE);
    expect(BEHIND(SHADOWS, BLOCK("'lightOccluder2d': {}") THING(
                               "b", 90, 50,
                               "'components': {'light2d': {'range': 100000, 'height': 100000, 'color': '#0000ff'}}")),
           85, 50, BLUE);
}

static void test_colliders(void) {
    expect_shadow(BEHIND(SHADOWS, BLOCK("'collider2d': {}")), true);
    expect_shadow(BEHIND("'shadows': false", BLOCK("'collider2d': {}")), false);
    expect_shadow(BEHIND(SHADOWS, BLOCK("'collider2d': {'sensor': true}")), false);
    expect_shadow(BEHIND(SHADOWS, THING("a", 50, 50, SQUARE(22, "'shape2d': {'shape': 'ellipse'}"))), true);
    /* Whoever carries a lamp does not put it out. */
    expect(SCENE("#ffffff", LAMP(50, 50, SHADOWS) BLOCK("'collider2d': {}") NIGHT), 85, 50, WHITE);
}

static void test_tiles(void) {
#define WALL(pose)                                                                                          \
    "{'id': 'map', " pose " 'components': {'tileMap2d': {'tileWidth': 20, 'tileHeight': 20, 'opacity': 0, " \
    "'tiles': [{'tile': 0, 'shape': 'solid'}], 'layers': [{'rows': ['', '', '. . 0']}]}}},"
    expect_shadow(BEHIND(SHADOWS, WALL("")), true);
    expect_shadow(BEHIND(SHADOWS, WALL("'x': 100, 'scaleX': -1,")), true);
    expect_shadow(BEHIND("'shadows': false", WALL("")), false);
    /* A wall's face is lit, and a torch in a wall shines out. */
    expect(BEHIND(SHADOWS, WALL("")), 45, 50, WHITE);
    expect(SCENE("#ffffff", LAMP(50, 50, SHADOWS) WALL("") NIGHT), 85, 50, WHITE);
}

/* Materials */

/* "flag.png" is of one colour, and "gray.svg" is #808080. */
static Picture *paint_material(const char *scene, guint32 flag) {
    RnPackage *package = package_of_scene(scene);
    add_flag(package, &flag, 1, 4);
    package_set_text(package, "gray.svg",
                     "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><rect width='4' height='4' "
                     "fill='#808080'/></svg>");
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    return picture_of(play);
}

#define SPRITE(pose, image, material) \
    THING("a", 50, 50,                \
          pose SQUARE(40, "'spriteRenderer': {'assetLibraryId': '" image "'}, 'spriteMaterial2d': {" material "}"))

static void expect_material(const char *scene, guint32 color) {
    g_autoptr(Picture) picture = paint_material(scene, 0xff804020);
    assert_pixel(picture, 50, 50, color);
}

#define FLAG(material, lamps) SCENE("#000000", SPRITE("", "flag.png", material) lamps NIGHT)

static void test_material_light(void) {
    expect_material(FLAG("'ambient': 0.5", ""), 0x402010);
    expect_material(FLAG("'ambient': 0.5, 'enabled': false", ""), BLACK);
    expect_material(FLAG("'ambient': 0.5", LAMP(0, 0, "'layer': 'magic'")), 0x402010);
    expect_material(FLAG("'ambient': 0.5, 'layer': 'MAGIC'", LAMP(0, 0, "'layer': 'magic'")), 0xc06030);
    expect_material(FLAG("'ambient': 0, 'emissionColor': '#00ff00', 'emissionIntensity': 0.5", ""), 0x008000);
#define TWO_LAMPS \
    LAMP(0, 0, "'intensity': 0.5") THING("b", 0, 0, "'components': {'light2d': {'range': 100000, 'height': 100000}}")
    expect_material(FLAG("'ambient': 0, 'maxLights': 1, 'lightingScope': 'sprite'", TWO_LAMPS), 0x804020);
    expect_material(FLAG("'ambient': 0, 'maxLights': 1, 'lightingScope': 'layer'", TWO_LAMPS), 0xc06030);
}

static void test_material_grading(void) {
    /* Pixels hold about the square root of light, so two stops double them. The luma of #804020 is 0x4b. */
    expect_material(FLAG("'ambient': 1, 'exposure': 2", ""), 0xff8040);
    expect_material(FLAG("'ambient': 1, 'saturation': 0", ""), 0x4b4b4b);
    expect_material(FLAG("'ambient': 1, 'contrast': 0.5", ""), 0x806050);
    expect_material(FLAG("'ambient': 2, 'toneMapping': 'reinhard'", ""), 0xb5723e);
    g_autoptr(Picture) picture = paint_material(FLAG("'ambient': 1, 'vignette': 1", ""), 0xff804020);
    assert_pixel(picture, 50, 50, 0x804020);
    assert_pixel(picture, 31, 31, BLACK);
}

static void test_material_smoothing(void) {
#define STRIPES(smoothing) FLAG("'ambient': 1, 'smoothing': " smoothing, "")
    g_autoptr(Picture) hard = paint(STRIPES("false"));
    g_autoptr(Picture) soft = paint(STRIPES("true"));
    assert_pixel(hard, 42, 50, RED);
    g_assert_cmpint(red(soft, 42, 50), <, 200);
}

static int relief(const char *scene) {
    /* It faces halfway between the player and the image's right. */
    g_autoptr(Picture) picture = paint_material(scene, 0xffda80da);
    return red(picture, 50, 50);
}

static void test_normal_maps(void) {
#define LOW_LAMP(x, y) \
    THING("lamp", x, y, "'components': {'light2d': {'range': 100000, 'height': 1000, 'falloff': 0.25}}")
#define RELIEF(pose, fields, x, y) \
    relief(SCENE("#000000",        \
                 SPRITE(pose, "gray.svg", "'ambient': 0, 'normalMap': 'flag.png'" fields) LOW_LAMP(x, y) NIGHT))
    /* A lamp at 45° falls squarely on it from the right, and grazes it from the left. */
    g_assert_cmpint(abs(RELIEF("", "", 1050, 50) - 128), <=, 2);
    g_assert_cmpint(RELIEF("", "", -950, 50), <=, 2);
    g_assert_cmpint(abs(RELIEF("'rotation': 90, ", "", 50, 1050) - 128), <=, 2);
    g_assert_cmpint(abs(RELIEF("'scaleX': -1, ", "", -950, 50) - 128), <=, 2);
    g_assert_cmpint(abs(RELIEF("", ", 'normalStrength': 0", -950, 50) - (int)(128 * G_SQRT2 / 2)), <=, 2);
}

/* The picture */

static void test_hdr(void) {
#define BRIGHT(render) \
    SCENE("#ffffff", LAMP(50, 50, "'intensity': 2") CAMERA("'ambientLight': 0", ", 'sceneRender': {" render "}"))
    /* A stored 2 is a light of 4. Reinhard's curve is x / (x + 1), and ACES gives 0.934 there. */
    expect(BRIGHT("'toneMapping': 'reinhard'"), 50, 50, gray(sqrt(0.8)));
    expect(BRIGHT(""), 50, 50, gray(sqrt(0.934)));
    expect(BRIGHT("'toneMapping': 'none', 'exposure': -4"), 50, 50, gray(0.5));
    expect(BRIGHT("'hdr': false, 'exposure': -4"), 50, 50, WHITE);
    expect(BRIGHT("'enabled': false, 'exposure': -4"), 50, 50, WHITE);
}

#define SPOT(color) THING("a", 50, 50, SQUARE(24, "'shape2d': {'fillColor': '" color "'}"))
#define WITH(component, fields) CAMERA("", ", '" component "': {" fields "}")

static int halo(const char *scene, int x) {
    g_autoptr(Picture) picture = paint(scene);
    return red(picture, x, 50);
}

static void test_bloom(void) {
#define HALO(color, fields, x) halo(STAGE(SPOT(color) WITH("sceneBloom", fields)), x)
    const int usual = HALO("#ffffff", "", 64);
    g_assert_cmpint(usual, >, 5);
    g_assert_cmpint(HALO("#ffffff", "", 35), ==, usual);
    g_assert_cmpint(HALO("#ffffff", "", 75), <, usual);
    g_assert_cmpint(abs(HALO("#ffffff", "'intensity': 1.3", 64) - 2 * usual), <=, 1);
    g_assert_cmpint(HALO("#ffffff", "'enabled': false", 64), ==, 0);
    g_assert_cmpint(HALO("#a0a0a0", "", 64), ==, 0);
    g_assert_cmpint(HALO("#a0a0a0", "'threshold': 0.3", 64), >, 5);
    g_assert_cmpint(HALO("#ffffff", "'radius': 0.2", 72), ==, 0);
    g_assert_cmpint(HALO("#ffffff", "'downsample': 1", 75), ==, 0);
    /* It need not be on the camera, but that of another camera does not count. */
    g_assert_cmpint(halo(STAGE(SPOT("#ffffff") "{'id': 'b', 'components': {'sceneBloom': {}}}"), 64), ==, usual);
    g_assert_cmpint(
        halo(STAGE(SPOT("#ffffff") THING(
                 "b", 0, 0, "'components': {'scene_camera': {'priority': -1}, 'sceneBloom': {}}") CAMERA("", "")),
             64),
        ==, 0);
}

#define POST(background, things, effects, fields) \
    SCENE(background, things WITH("postEffects", "'effects': [" effects "]" fields))

static void test_post_effects(void) {
    g_assert_cmpint(halo(POST("#000000", SPOT("#a0a0a0"), "'bloom'",
                              ", 'bloomThreshold': 0.3, 'bloomIntensity': 1, 'bloomRadius': 1"),
                         64),
                    >, 10);
    expect(POST("#804020", "", "'colorGrade'", ", 'brightness': 2, 'contrast': 1, 'saturation': 0, 'tint': '#ff0080'"),
           9, 9, 0x96004b);
    expect(POST("#804020", "", "'colorGrade'", ", 'enabled': false"), 9, 9, 0x804020);

    g_autoptr(Picture) vignette = paint(POST("#ffffff", "", "'vignette'", ", 'vignette': 1, 'vignetteSize': 0.5"));
    assert_pixel(vignette, 70, 70, WHITE);
    g_assert_cmpint(red(vignette, 0, 0), <, 16);

    /* The spot is from 38 to 62, so it covers the middles of the blocks from 40 to 60. */
    g_autoptr(Picture) blocks = paint(POST("#000000", SPOT("#ffffff"), "'pixelate'", ", 'pixelSize': 10"));
    cairo_rectangle_int_t ink = ink_of(blocks);
    g_assert_true(ink.x == 40 && ink.y == 40 && ink.width == 20 && ink.height == 20);

    g_autoptr(Picture) fringed = paint(POST("#000000", SPOT("#ffffff"), "'chromatic'", ", 'fringe': 12"));
    assert_pixel(fringed, 63, 50, RED);
    g_assert_cmpint(blue(fringed, 61, 50), <, 16);

    g_autoptr(Picture) flat = paint(POST("#ffffff", "", "'crt'", ", 'scanLines': 1, 'curvature': 0"));
    g_autoptr(Picture) curved = paint(POST("#ffffff", "", "'crt'", ", 'scanLines': 0, 'curvature': 1"));
    g_assert_cmpint(MAX(abs(red(flat, 50, 49) - red(flat, 50, 50)), abs(red(flat, 50, 50) - red(flat, 50, 51))), >,
                    100);
    g_assert_cmpint(red(flat, 50, 50), ==, red(flat, 50, 53));
    assert_pixel(curved, 2, 2, BLACK);
    assert_pixel(curved, 50, 50, WHITE);
}

static void test_order_and_interface(void) {
#define GRADED(effects) POST("#ffffff", "", effects, ", 'vignette': 1, 'contrast': 0")
    expect(GRADED("'vignette', 'colorGrade'"), 0, 0, 0x808080);
    g_assert_cmpint(halo(GRADED("'colorGrade', 'vignette'"), 0), <, 110);
    expect(SCENE("#ffffff",
                 THING("a", 0, 0, SQUARE(20, "'uiElement': {'anchor': 'center'}, 'shape2d': {'fillColor': '#ff0000'}"))
                     CAMERA("'ambientLight': 0", ", 'postEffects': {'effects': ['colorGrade'], 'saturation': 0}")),
           50, 50, RED);
}

static void test_each_camera_has_its_own(void) {
    g_autoptr(Play) play = play_of_scene(
        SCENE(
            "#ffffff",
            THING("b", 0, 0,
                  "'components': {'scene_camera': {'outputMode': 'viewport', 'outputWidth': 0.5, 'ambientLight': 0.5}}")
                CAMERA("", "")),
        2);
    g_autoptr(Picture) picture = picture_of(play);
    assert_pixel(picture, 25, 50, gray(0.5));
    assert_pixel(picture, 75, 50, WHITE);
}

/* At a zoom of 4, a turned square is made of blocks of 4 by 4. */
static void test_pixel_art(void) {
    g_autoptr(Play) play = play_of_scene(STAGE(THING("a", 50, 50, "'rotation': 30, " SQUARE(12, "'shape2d': {}"))
                                                   CAMERA("'zoom': 4, 'pixelArt': true", "")),
                                         2);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ink_of(picture).width, >, 48);
    for (int y = 2; y < SIDE; y++)
        for (int x = 2; x < SIDE; x++)
            g_assert_cmphex(pixel(picture, x, y), ==, pixel(picture, x - (x - 2) % 4, y - (y - 2) % 4));
}

/* Quality */

static void test_quality(void) {
    g_autoptr(Play) play =
        play_new(FILES("main.scene.json",
                       "{\"width\": 100, \"height\": 100, \"background\": \"#000000\", \"objects\": [{\"id\": \"a\", "
                       "\"x\": 50, \"y\": 50, \"width\": 20, \"height\": 20, \"components\": {\"shape2d\": "
                       "{\"fillColor\": \"#ffffff\"}, \"main\": {}}}]}",
                       "main.flow", "on start { Graphics.quality = \"low\" }"));
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    play_step(play, 1);
    g_autoptr(Picture) low = present(renderer, play, 1, SIDE);
    rn_renderer_want_quality(renderer, RN_QUALITY_HIGH);
    g_autoptr(Picture) high = present(renderer, play, 1, SIDE);
    g_assert_cmpint(ink_of(high).width, ==, 20);
    g_assert_cmpint(ink_of(low).width, ==, 22);
    assert_pixel(low, 50, 50, WHITE);
}

static RnQuality govern(RnGovernor *governor, RnQuality of_game, int count, double milliseconds) {
    for (int i = 0; i < count; i++) {
        rn_governor_begin(governor, of_game);
        rn_governor_end(governor, of_game, milliseconds);
    }
    rn_governor_begin(governor, of_game);
    return governor->level;
}

static void test_auto(void) {
    RnGovernor governor = {.adapts = true}, offline = {0};
    g_assert_cmpint(govern(&offline, RN_QUALITY_AUTO, 1000, 50), ==, RN_QUALITY_HIGH);
    g_assert_cmpint(govern(&governor, RN_QUALITY_HIGH, 1000, 50), ==, RN_QUALITY_HIGH);
    for (int hitch = 0; hitch < 20; hitch++) {
        govern(&governor, RN_QUALITY_AUTO, 10, 50);
        g_assert_cmpint(govern(&governor, RN_QUALITY_AUTO, 10, 8), ==, RN_QUALITY_HIGH);
    }
    g_assert_cmpint(govern(&governor, RN_QUALITY_AUTO, 40, 50), ==, RN_QUALITY_BALANCED);
    g_assert_cmpint(govern(&governor, RN_QUALITY_AUTO, 1000, 8), ==, RN_QUALITY_BALANCED);
    g_assert_cmpint(govern(&governor, RN_QUALITY_AUTO, 1000, 50), ==, RN_QUALITY_LOW);
    g_assert_cmpint(govern(&governor, RN_QUALITY_AUTO, 1000, 2), ==, RN_QUALITY_HIGH);
}

static void test_unused_light_is_skipped(void) {
    g_autoptr(Play) play =
        play_of_scene(STAGE(SPOT("#ffffff") THING("far", 9000, 0, "'components': {'light2d': {'shadows': true}}")
                                WITH("sceneBloom", "'intensity': 0")),
                      0);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    unsigned blocker_count;
    rn_world_draw(play->world, 1, list);
    rn_display_list_blockers(list, &blocker_count);
    g_assert_false(rn_display_list_is_lit(list, 0));
    g_assert_cmpuint(blocker_count, ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/light/ambient", test_ambient);
    g_test_add_func("/light/falloff", test_falloff);
    g_test_add_func("/light/colors-add-up", test_colors_add_up);
    g_test_add_func("/light/spot", test_spot);
    g_test_add_func("/light/flicker", test_flicker);
    g_test_add_func("/light/occluders", test_occluders);
    g_test_add_func("/light/colliders", test_colliders);
    g_test_add_func("/light/tiles", test_tiles);
    g_test_add_func("/light/material-light", test_material_light);
    g_test_add_func("/light/material-grading", test_material_grading);
    g_test_add_func("/light/material-smoothing", test_material_smoothing);
    g_test_add_func("/light/normal-maps", test_normal_maps);
    g_test_add_func("/light/hdr", test_hdr);
    g_test_add_func("/light/bloom", test_bloom);
    g_test_add_func("/light/post-effects", test_post_effects);
    g_test_add_func("/light/order-and-interface", test_order_and_interface);
    g_test_add_func("/light/each-camera-has-its-own", test_each_camera_has_its_own);
    g_test_add_func("/light/pixel-art", test_pixel_art);
    g_test_add_func("/light/quality", test_quality);
    g_test_add_func("/light/auto", test_auto);
    g_test_add_func("/light/unused-light-is-skipped", test_unused_light_is_skipped);
    return g_test_run();
}
