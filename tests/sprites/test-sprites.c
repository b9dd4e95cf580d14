/* Sprite sheets, and what the components that draw sprites, lines and panels look like. */
#include "runtime/input/input.h"
#include "tests/library/desk.h"
#include "tests/sprites/sprites.h"

#define SVG(side, shapes) \
    "<svg xmlns='http://www.w3.org/2000/svg' width='" #side "' height='" #side "'>" shapes "</svg>"

Play *stage_new(const char *scene, const char *sheet, const char *graph) {
    g_autofree char *settings = g_strdup_printf("{'sheets': [{'image': 'quads.svg'%s}]}", sheet ?: "");
    g_autofree char *quoted = with_quotes(scene);
    Play *play = play_new(
        FILES("project.json", g_strdelimit(settings, "'", '"'), "main.scene.json", quoted, "main.flow", graph ?: "",
              "quads.svg",
              SVG(20, "<path d='M0 0h10v10H0z' fill='#f00'/><path d='M10 0h10v10H10z' fill='#0f0'/>"
                      "<path d='M0 10h10v10H0z' fill='#00f'/><path d='M10 10h10v10H10z' fill='#fff'/>"),
              "disc.svg", SVG(20, "<circle cx='10' cy='10' r='10' fill='#f00'/>"), "white.svg",
              SVG(4, "<path d='M0 0h4v4H0z' fill='#fff'/>"), "panel.svg",
              SVG(12, "<path d='M0 0h12v12H0z' fill='#00f'/><path d='M4 0h4v4h4v4H8v4H4V8H0V4h4z' fill='#f00'/>"
                      "<path d='M4 4h4v4H4z' fill='#0f0'/>")));
    play_step(play, 1);
    return play;
}

Picture *stage_paint(const char *scene, const char *sheet) {
    g_autoptr(Play) play = stage_new(scene, sheet, NULL);
    g_assert_cmpuint(play->problems->len, ==, 0);
    return picture_of(play);
}

void stage_tap(Play *play, double x, double y) {
    rn_world_feed(play->world, (RnInputEvent){RN_INPUT_POINTER, .point = {x, y}});
    rn_world_feed(play->world, (RnInputEvent){RN_INPUT_PRESS, RN_KEY_MOUSE_LEFT});
    play_step(play, 1);
    rn_world_feed(play->world, (RnInputEvent){RN_INPUT_RELEASE, RN_KEY_MOUSE_LEFT});
    play_step(play, 1);
}

int main(int argc, char **argv) {
    desk_init(&argc, &argv);
    add_controller_tests();
    add_frame_tests();
    add_look_tests();
    add_order_tests();
    add_sheet_tests();
    return g_test_run();
}
