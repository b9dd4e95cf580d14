/* The pixels of bars, shots and blasts. */
#include "tests/runtime/pictures.h"

#define MIDDLE "'id': 'a', 'x': 50, 'y': 50"

/* The scene is JSON with ' for ". Some object of it has the graph "main". */
static Play *open_stage(const char *scene, const char *graph) {
    g_autofree char *json = with_quotes(scene);
    Play *play = play_new(FILES("main.scene.json", json, "main.flow", graph));
    play_step(play, 1);
    return play;
}

static guint32 pixel_after(Play *play, unsigned ticks, int x, int y) {
    play_step(play, ticks);
    g_autoptr(Picture) picture = picture_of(play);
    return pixel(picture, x, y);
}

#define HEALTH_BAR(fields)                                                                                    \
    "'health': {'maxHp': 10}, 'healthBar': {'width': 62, 'height': 7, 'offsetY': 4, 'fillColor': '#00ff00', " \
    "'bgColor': '#0000ff', 'lowColor': '#ff0000', 'lowThreshold': 0.2" fields "}, 'main': {}"

static void test_health_bar_stays_level(void) {
    g_autoptr(Play) play = open_stage(
        STAGE("{" MIDDLE
              ", 'width': 20, 'height': 2, 'rotation': 90, 'scaleX': -2, 'components': {" HEALTH_BAR("") "}}"),
        "");
    g_autoptr(Picture) picture = picture_of(play);
    assert_ink(picture, 19, 19, 62, 7);
}

static void test_health_bar_shows_damage(void) {
    g_autoptr(Play) play = open_stage(STAGE("{" MIDDLE ", 'components': {" HEALTH_BAR("") "}}"),
                                      "on start { waitTicks(1); self.health.damage(5); waitTicks(99); "
                                      "self.healthBar.flashOnHit = false; self.health.damage(3); waitTicks(9); "
                                      "self.healthBar.flash(); waitTicks(20); self.health.kill() }");
    g_assert_cmphex(pixel_after(play, 0, 75, 26), ==, GREEN);
    g_assert_cmphex(pixel_after(play, 1, 45, 26), ==, WHITE);
    g_assert_cmphex(pixel_after(play, 12, 45, 26), ==, GREEN);
    g_assert_cmphex(pixel_after(play, 0, 55, 26), ==, 0xbfffbf);
    g_assert_cmphex(pixel_after(play, 86, 55, 26), ==, BLUE);
    g_assert_cmphex(pixel_after(play, 1, 26, 26), ==, RED);
    g_assert_cmphex(pixel_after(play, 9, 26, 26), ==, WHITE);
    g_assert_cmphex(pixel_after(play, 20, 26, 26), ==, BLACK);
}

#define LID "{'id': 'lid', 'x': 50, 'y': 30, 'components': {'shape2d': {'fillColor': '#ffffff'}}}"

static void test_health_bar_order(void) {
    g_autoptr(Play) over = open_stage(STAGE("{" MIDDLE ", 'components': {" HEALTH_BAR("") "}}," LID), "");
    g_autoptr(Play) under =
        open_stage(STAGE("{" MIDDLE ", 'components': {" HEALTH_BAR(", 'renderOrder': -1") "}}," LID), "");
    g_assert_cmphex(pixel_after(over, 0, 50, 26), ==, GREEN);
    g_assert_cmphex(pixel_after(under, 0, 50, 26), ==, WHITE);
}

#define VALUE_BAR(fields) "'valueBar': {'value': 25, 'fillColor': '#00ff00', 'bgColor': '#0000ff', " fields "}"

static void test_value_bar_follows_its_object(void) {
    g_autoptr(Picture) turned = paint(STAGE("{" MIDDLE ", 'rotation': 90, 'scaleX': 2, 'components': {" VALUE_BAR(
        "'width': 30, 'height': 6, 'offsetX': 5, 'offsetY': -20") "}}"));
    assert_ink(turned, 67, 30, 6, 60);
    assert_pixel(turned, 70, 40, GREEN);
    assert_pixel(turned, 70, 50, BLUE);
    g_autoptr(Picture) upright = paint(STAGE("{" MIDDLE ", 'width': 20, 'height': 80, 'components': {" VALUE_BAR(
        "'width': 0, 'height': 0, 'offsetY': 0, 'direction': 'vertical', 'renderOrder': 1") "}}," LID));
    assert_pixel(upright, 52, 72, GREEN);
    assert_pixel(upright, 52, 66, BLUE);
    assert_pixel(upright, 52, 30, BLUE);
    assert_pixel(upright, 52, 91, BLACK);
}

static void test_value_bar_hides(void) {
    g_autoptr(Play) play = open_stage(
        STAGE("{" MIDDLE ", 'components': {" VALUE_BAR("'showWhenFull': false") ", 'main': {}}}"),
        "on start { waitTicks(1); self.valueBar.hide(); waitTicks(1); self.valueBar.show(); waitTicks(1)\n"
        "self.valueBar.value = 100; waitTicks(1); self.valueBar.value = 50; waitTicks(1)\n"
        "self.valueBar.sourceComponent = \"health\"; waitTicks(1); self.valueBar.sourceComponent = \"\"; waitTicks(1)\n"
        "self.valueBar.visible = false; waitTicks(1); self.valueBar.visible = true; waitTicks(1)\n"
        "self.valueBar.enabled = false }");
    for (unsigned tick = 0; tick < 10; tick++)
        g_assert_cmphex(pixel_after(play, tick > 0, 20, 27), ==, tick % 2 == 0 ? GREEN : BLACK);
}

static void test_a_lob_is_drawn_aloft(void) {
    g_autoptr(Play) play = open_stage(
        STAGE("{'id': 'a', 'x': 20, 'y': 80, 'width': 10, 'height': 10, 'components': {'main': {}, 'ballistic': "
              "{'flightMode': 'lobbed', 'speed': 60, 'maxRange': 60, 'arcHeight': 50, 'trailLength': 0}}, 'children': "
              "[{'id': 'b', 'width': 10, 'height': 10, 'components': {'shape2d': {'fillColor': '#ff0000'}}}]},"
              "{'id': 'ground', 'x': 50, 'y': 80, 'components': {'shape2d': {'fillColor': '#ffffff', 'renderOrder': "
              "-1}}}"),
        "");
    g_assert_cmphex(pixel_after(play, 30, 50, 26), ==, RED);
    g_assert_cmphex(pixel_after(play, 0, 50, 24), ==, BLACK);
    g_assert_cmphex(pixel_after(play, 0, 50, 80), ==, 0xafafaf);
}

static void test_a_trail_starts_at_the_muzzle(void) {
    g_autoptr(Play) play = open_stage(STAGE("{'id': 'a', 'x': 20, 'y': 50, 'components': {'main': {}, 'ballistic': "
                                            "{'speed': 60, 'spin': 99, 'trailLength': 40, 'trailColor': '#ff0000'}}}"),
                                      "");
    g_assert_cmphex(pixel_after(play, 10, 18, 50), ==, BLACK);
    g_assert_cmphex(pixel_after(play, 0, 28, 50), >, 0xc00000);
    g_assert_cmphex(pixel_after(play, 50, 38, 50), ==, BLACK);
    g_assert_cmphex(pixel_after(play, 0, 50, 50) & 0xffff, ==, 0);
    g_assert_cmphex(pixel_after(play, 0, 50, 50), >, 0x400000);
}

static void test_flashes_outlast_their_makers(void) {
    g_autoptr(Play) play = open_stage(
        STAGE(
            "{'id': 'a', 'y': 90, 'components': {'team': {}, 'rangedWeapon': {'tracerColor': '#ff0000'}, 'main': {}}},"
            "{'id': 'b', 'x': 30, 'y': 30, 'components': {'areaDamage': {'radius': 20, 'flashColor': '#0000ff'}}},"
            "{'id': 'c', 'x': 70, 'y': 30, 'components': {'areaDamage': {'radius': 20, 'flashColor': '#00000000'}}}"),
        "on start { self.rangedWeapon.range = 99; self.rangedWeapon.fireAt(9, 90); destroy(self); "
        "Combat.flash(80, 60, 15, #00ff00) }");
    g_assert_cmphex(pixel_after(play, 0, 80, 90), ==, RED);
    g_assert_cmphex(pixel_after(play, 10, 80, 90), ==, BLACK);
    g_assert_cmphex(pixel_after(play, 0, 30, 30) & 0xff, >, 0xc0);
    g_assert_cmphex(pixel_after(play, 0, 80, 60) >> 8 & 0xff, >, 0xc0);
    g_assert_cmphex(pixel_after(play, 0, 70, 30), ==, BLACK);
    play_step(play, 20);
    g_autoptr(Picture) picture = picture_of(play);
    g_assert_cmpint(ink_of(picture).width, <=, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/looks/health-bar/stays-level", test_health_bar_stays_level);
    g_test_add_func("/looks/health-bar/shows-damage", test_health_bar_shows_damage);
    g_test_add_func("/looks/health-bar/order", test_health_bar_order);
    g_test_add_func("/looks/value-bar/follows-its-object", test_value_bar_follows_its_object);
    g_test_add_func("/looks/value-bar/hides", test_value_bar_hides);
    g_test_add_func("/looks/a-lob-is-drawn-aloft", test_a_lob_is_drawn_aloft);
    g_test_add_func("/looks/a-trail-starts-at-the-muzzle", test_a_trail_starts_at_the_muzzle);
    g_test_add_func("/looks/flashes-outlast-their-makers", test_flashes_outlast_their_makers);
    return g_test_run();
}
