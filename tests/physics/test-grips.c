/* Hanging on ropes, as a controller does. */
#include "runtime/components/physics/rope.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"

#define HANDS(x, y) rn_bounds_around((RnVec2){(x), (y)}, (RnVec2){8, 8})
#define CLIMBER "{'id': 'climber'}"

static RnGrip grip_of(const Play *play) {
    RnGrip grip;
    g_assert_true(rn_rope_find_grip(play_find(play, "climber"), &grip));
    return grip;
}

/* Returns whether it still holds on. */
static bool climb(Play *play, double speed, unsigned ticks) {
    for (; ticks > 0 && rn_grip_climb(grip_of(play), speed); ticks--)
        play_step(play, 1);
    return ticks == 0;
}

static void test_climbing_a_loose_rope(void) {
    g_autoptr(Play) play = play_of_scene(
        "{'objects': [{'id': 'branch', 'components': {'rope': {'looseEnd': true, 'length': 200}}}, " CLIMBER "]}", 2);
    RnObject *climber = play_find(play, "climber");
    g_assert_false(rn_rope_grab(climber, HANDS(20, 150), (RnVec2){0}, 1024));
    g_assert_true(rn_rope_grab(climber, HANDS(5, 150), (RnVec2){0}, 1024));
    g_assert_false(rn_rope_grab(climber, HANDS(0, 50), (RnVec2){0}, 1024));
    g_assert_true(climb(play, 2, 25));
    g_assert_cmpfloat_with_epsilon(rn_grip_state(grip_of(play)).position.y, 100, 1);

    /* A quarter of a swing takes π/2 × √(100 / 980) s, and reaches v × √(100 / 980), less the air's drag. */
    rn_grip_swing(grip_of(play), (RnVec2){60, 0});
    play_step(play, 30);
    g_assert_cmpfloat_with_epsilon(rn_grip_state(grip_of(play)).position.x, 18.5, 1);
    rn_grip_place(grip_of(play), (RnVec2){0, 100}, (RnVec2){0});

    g_assert_true(climb(play, 2, 100));
    g_assert_cmpfloat_with_epsilon(rn_grip_state(grip_of(play)).position.y, 16 + 8, 2.5);
    g_assert_false(climb(play, -2, 100));
    g_assert_false(rn_rope_find_grip(climber, &(RnGrip){0}));
}

/* Two halves of 125 px between posts 200 px apart make a 3-4-5 triangle. */
static void test_weighing_down_a_line(void) {
    g_autoptr(Play) play = play_of_scene("{'objects': [{'id': 'post', 'components': {'rope': {'targetAnchorX': 200, "
                                         "'length': 250}}}, " CLIMBER "]}",
                                         2);
    g_assert_true(rn_rope_grab(play_find(play, "climber"), HANDS(100, 66), (RnVec2){0}, 1024));
    play_step(play, 60);
    g_assert_cmpfloat_with_epsilon(rn_grip_state(grip_of(play)).position.y, 75, 0.5);
    rn_grip_release(grip_of(play));
    play_step(play, 300);
    g_assert_false(rn_rope_grab(play_find(play, "climber"), HANDS(100, 79), (RnVec2){0}, 1024));
    g_assert_true(rn_rope_grab(play_find(play, "climber"), HANDS(100, 66), (RnVec2){0}, 1024));
    rn_object_destroy(play_find(play, "post"));
    play_step(play, 1);
    g_assert_false(rn_rope_find_grip(play_find(play, "climber"), &(RnGrip){0}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grips/climbing-a-loose-rope", test_climbing_a_loose_rope);
    g_test_add_func("/grips/weighing-down-a-line", test_weighing_down_a_line);
    return g_test_run();
}
