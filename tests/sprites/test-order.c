/* Sorting groups. What is painted on top must also be what is picked and tapped. */
#include "tests/sprites/sprites.h"

/* It covers (50, 50) of its parent for any y from 31 to 69, and its id is its colour. */
#define CARD(color, y, order)                                                                        \
    THING(color, 50, y, 40, 40,                                                                      \
          "'shape2d': {'fillColor': '#" color "', 'collisionEnabled': false, 'renderOrder': " #order \
          "}, 'interactable': {}, 'main': {}")
#define GROUP(id, fields, children) \
    "{'id': '" id "', 'components': {'sortingGroup': {" fields "}}, 'children': [" children "]}"
#define CAMERA "{'id': 'camera', 'x': 50, 'y': 50, 'components': {'scene_camera': {'sortByY': true}}}"

static void assert_on_top(const char *scene, guint32 color) {
    g_autoptr(Play) play = stage_new(scene, NULL, "on interactable.tapped { print(self.name) }");
    g_autoptr(Picture) picture = picture_of(play);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autofree char *id = g_strdup_printf("%06x", color), *line = g_strconcat(id, "\n", NULL);
    assert_pixel(picture, 50, 50, color);
    rn_world_draw(play->world, 1, list);
    g_assert_cmpstr(rn_display_list_pick_in_window(list, (RnVec2){SIDE, SIDE}, (RnVec2){50, 50})->id, ==, id);
    stage_tap(play, 50, 50);
    play_expect(play, line);
}

static void test_orders(void) {
    /* An order counts only inside its group. */
    assert_on_top(STAGE(CARD("00ff00", 50, 1) "," GROUP("g", "", CARD("ff0000", 50, 99))), GREEN);
    assert_on_top(STAGE(GROUP("g", "'renderOrder': 2",
                              CARD("ff0000", 50, -5) "," CARD("0000ff", 50, -9)) "," CARD("00ff00", 50, 1)),
                  RED);
    assert_on_top(STAGE(GROUP("g", "", CARD("00ff00", 50, 1) "," GROUP("h", "", CARD("ff0000", 50, 99)))), GREEN);
    assert_on_top(STAGE(GROUP("g", "", CARD("ff0000", 50, 99)) "," GROUP("h", "", CARD("00ff00", 50, 0))), GREEN);
    assert_on_top(STAGE(CARD("00ff00", 50, 1) "," GROUP("g", "'enabled': false", CARD("ff0000", 50, 99))), RED);
}

static void test_by_y(void) {
    assert_on_top(STAGE(GROUP("g", "'ySort': true", CARD("ff0000", 60, 0) "," CARD("00ff00", 40, 0))), RED);
    assert_on_top(STAGE(GROUP("g", "'ySort': true", CARD("ff0000", 60, 0) "," CARD("00ff00", 40, 1))), GREEN);
    /* The inner group's box ends at 16, and the green card's at 60. */
    assert_on_top(STAGE(GROUP("g", "'ySort': true",
                              CARD("00ff00", 40, 0) "," GROUP("h", "'groundOffset': 43", CARD("ff0000", 60, 0)))),
                  GREEN);
    assert_on_top(STAGE(GROUP("g", "'ySort': true",
                              GROUP("h", "'groundOffset': 45", CARD("ff0000", 35, 0)) "," CARD("00ff00", 40, 0))),
                  RED);
    /* A camera sorts whole groups, and does not reach inside them. */
    assert_on_top(STAGE(CAMERA "," GROUP("g", "", CARD("ff0000", 60, 0) "," CARD("00ff00", 40, 0))), GREEN);
    assert_on_top(STAGE(CAMERA "," GROUP("g", "'groundOffset': 70", CARD("ff0000", 35, -3)) "," CARD("00ff00", 60, 0)),
                  RED);
    assert_on_top(STAGE(CAMERA "," CARD("00ff00", 40, 0) "," GROUP("g", "", CARD("ff0000", 60, 3))), GREEN);
}

void add_order_tests(void) {
    g_test_add_func("/order/groups", test_orders);
    g_test_add_func("/order/by-y", test_by_y);
}
