/* What cameras put on the screen, and on the editor's stage. */
#include "runtime/components/camera/guides.h"
#include "tests/runtime/pictures.h"

#define BOX(id, place, color) "{'id': '" id "', " place ", 'components': {'shape2d': {'fillColor': '" color "'}}}"
#define CAMERA(id, place, fields) "{'id': '" id "', " place ", 'components': {'scene_camera': {" fields "}}}"

static Picture *shoot(const char *scene, int width) {
    g_autoptr(Play) play = play_of_scene(scene, 0);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    play_step(play, 1);
    return present(renderer, play, 1, width);
}

#define FITTED(fit)                                                   \
    STAGE(BOX("a", "'x': 500", "#ff0000") "," CAMERA("c", "'x': 500", \
                                                     "'backgroundColor': '#0000ff', 'playerFit': " fit))

static void test_fit(void) {
    g_autoptr(Picture) cover = shoot(FITTED("'cover'"), 200);
    assert_pixel(cover, 0, 0, BLUE);
    assert_pixel(cover, 67, 50, BLUE);
    assert_pixel(cover, 68, 18, RED);
    g_autoptr(Picture) contain = shoot(FITTED("'contain'"), 200);
    assert_pixel(contain, 49, 50, BLACK);
    assert_pixel(contain, 50, 50, BLUE);
    assert_pixel(contain, 83, 50, BLUE);
    assert_pixel(contain, 84, 34, RED);
}

static void test_split_screen_and_inset(void) {
    g_autoptr(Picture) picture =
        shoot(STAGE(BOX("a", "'x': 500", "#ff0000") ","                                         //
                    BOX("b", "'x': 900", "#00ff00") ","                                         //
                    CAMERA("left", "'x': 500", "'outputWidth': 0.5, 'border': '#0000ff'") ","   //
                    CAMERA("right", "'x': 900", "'outputMode': 'viewport', 'outputX': 0.5") "," //
                    CAMERA("inset", "'x': 500",
                           "'outputMode': 'viewport', 'outputX': 0.75, 'outputHeight': 0.25, 'outputOrder': 1, "
                           "'backgroundColor': '#ffffff'")),
              SIDE);
    assert_pixel(picture, 9, 50, RED);
    assert_pixel(picture, 8, 50, BLACK);
    assert_pixel(picture, 47, 50, BLUE);
    assert_pixel(picture, 50, 50, BLACK);
    assert_pixel(picture, 59, 50, GREEN);
    assert_pixel(picture, 87, 12, RED);
    assert_pixel(picture, 80, 12, WHITE);
    assert_pixel(picture, 80, 25, BLACK);
}

/* The tree's middle is above the hero's, and its foot below. */
#define WOOD(sorts)                            \
    STAGE(BOX("tree", "'y': -5, 'height': 60", \
              "#00ff00") "," BOX("hero", "'y': 0", "#ff0000") "," CAMERA("c", "'x': 0", "'sortByY': " sorts))

static void test_sorting_by_y(void) {
    g_autoptr(Picture) plain = shoot(WOOD("false"), SIDE);
    assert_pixel(plain, 50, 50, RED);
    g_autoptr(Picture) sorted = shoot(WOOD("true"), SIDE);
    assert_pixel(sorted, 50, 50, GREEN);
}

static void test_hud_keeps_its_size(void) {
    g_autoptr(Play) play = play_new(
        FILES("main.scene.json",
              "{\"width\": 100, \"height\": 100, \"background\": \"#000000\", \"objects\": [{\"id\": \"c\", "
              "\"components\": {\"scene_camera\": {}, \"main\": {}}, \"children\": [{\"id\": \"heart\", \"x\": -30, "
              "\"components\": {\"shape2d\": {}}}]}]}",
              "main.flow", "on tick { self.x = 700; self.scene_camera.zoom = 3; self.scene_camera.trauma = 1 }"));
    play_step(play, 5);
    g_autoptr(Picture) picture = picture_of(play);
    cairo_rectangle_int_t ink = ink_of(picture);
    g_assert_true(ink.x == 4 && ink.y == 34 && ink.width == 32 && ink.height == 32);
}

static void test_frames(void) {
    g_autoptr(Play) play = play_of_scene(STAGE(CAMERA("a", "'x': 9", "'previewFrame': false") "," //
                                               CAMERA("b", "'x': 200", "'zoom': 2, 'deadZoneWidth': 0.2")),
                                         0);
    g_autoptr(GArray) guides = rn_world_camera_guides(play->world, (RnVec2){100, 100});
    g_assert_cmpuint(guides->len, ==, 1);
    RnCameraGuide guide = g_array_index(guides, RnCameraGuide, 0);
    g_assert_true(guide.frame.low.x == 175 && guide.frame.high.y == 25);
    g_assert_true(guide.dead_zone.low.x == 195 && guide.dead_zone.high.y == 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cameras/fit", test_fit);
    g_test_add_func("/cameras/split-screen-and-inset", test_split_screen_and_inset);
    g_test_add_func("/cameras/sorting-by-y", test_sorting_by_y);
    g_test_add_func("/cameras/hud-keeps-its-size", test_hud_keeps_its_size);
    g_test_add_func("/cameras/frames", test_frames);
    return g_test_run();
}
