/* What passes between a world and whoever runs it: problems, input and save data. */
#include "runtime/input/input.h"
#include "runtime/schema/json.h"
#include "tests/runtime/play.h"

#include <math.h>

static void test_once_per_node(void) {
    g_autoptr(Play) play =
        play_new(FILES("main.scene.json",
                       "{\"objects\": [{\"id\": \"h1\", \"name\": \"Hero\", \"components\": {\"mover\": {}}},"
                       " {\"id\": \"h2\", \"components\": {\"mover\": {}}}, {\"id\": \"c\", \"name\": \"Coin <%s>\"}]}",
                       "mover.flow",
                       "var zero: number = 0\non tick {\n find(\"Coin <%s>\").health.damage(1)\n find(\"Coin "
                       "<%s>\").health.damage(2)\n print(1 / zero)\n}"));
    play_step(play, 10);
    g_assert_cmpuint(play->problems->len, ==, 3);
    g_assert_cmpuint(rn_world_error_count(play->world), ==, 1);
    for (unsigned i = 0; i < 3; i++) {
        const RnDiagnostic *problem = play->problems->pdata[i];
        g_assert_cmpint(problem->problem, ==, i < 2 ? RN_PROBLEM_MISSING_TARGET : RN_PROBLEM_FAULT);
        g_assert_cmpstr(problem->place.file, ==, "mover.flow");
        g_assert_cmpuint(problem->place.line, ==, 3 + i);
        g_assert_cmpstr(problem->place.object, ==, "h1");
        g_assert_nonnull(problem->place.node);
    }
    g_assert_cmpstr(((RnDiagnostic *)play->problems->pdata[0])->message, ==,
                    "Hero › mover › Damage: Coin <%s> has no Health. Add Health to Coin <%s>.");
}

static void test_stripped_fault(void) {
    const char *const *files = FILES(SCENE_WITH(""), "main.flow", "var zero: number = 0\non tick { print(1 / zero) }");
    g_autoptr(Play) play = play_open(package_build(files, &(RnCompileOptions){.strip = true}), (RnWorldOptions){0});
    play_step(play, 10);
    g_assert_cmpuint(play->problems->len, ==, 1);
    g_assert_true(
        g_str_has_prefix(((RnDiagnostic *)play->problems->pdata[0])->message, "a › main: This is a division"));
}

static void test_key_names(void) {
    g_assert_cmpstr(rn_key_name(rn_key_from_keycode(65)), ==, "Space");
    g_assert_cmpstr(rn_key_name(rn_key_from_keycode(38)), ==, "A");
    g_assert_cmpstr(rn_key_name(rn_key_from_keycode(113)), ==, "Left");
    g_assert_cmpstr(rn_key_name(rn_key_from_name("digit7")), ==, "7");
    g_assert_cmpint(rn_key_from_keycode(0), ==, RN_KEY_NONE);
    g_assert_cmpint(rn_key_from_keycode(RN_KEY_MOUSE_LEFT + 8), ==, RN_KEY_NONE);
    g_assert_cmpint(rn_key_from_name(""), ==, RN_KEY_NONE);
    for (RnKey key = 0; key < RN_KEY_LIMIT; key++)
        if (rn_key_name(key))
            g_assert_cmpint(rn_key_from_name(rn_key_name(key)), ==, key);
}

static void test_feed(void) {
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH(""), "main.flow",
                       "on Input.pressed(action) { print(\"{action} down at {Time.tick}\") }\n"
                       "on Input.released(action) { print(\"{action} up\") }\n"
                       "on Input.scrolled(x, y) { print(\"wheel {x} {y}\") }\n"
                       "on Input.pointerMoved(x) { print(\"pointer {x}\") }\n"
                       "on Input.resized(width, height) { print(\"{width} by {height} {Input.windowSize.y}\") }"));
    const RnInputEvent events[] = {
        {RN_INPUT_PRESS, rn_key_from_name("E")}, {RN_INPUT_PRESS, rn_key_from_name("E")},
        {RN_INPUT_PRESS, RN_KEY_MOUSE_LEFT},     {RN_INPUT_PRESS, (RnKey)99999},
        {RN_INPUT_POINTER, .point = {NAN, 0}},   {RN_INPUT_SCROLL, .point = {0, -2}},
        {RN_INPUT_WINDOW, .point = {800, 600}},  {RN_INPUT_WINDOW, .point = {800, 600}},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(events); i++)
        rn_world_feed(play->world, events[i]);
    play_step(play, 1);
    play_expect(play, "");
    play_step(play, 2);
    play_expect(play, "interact down at 1\nfire down at 1\nselect down at 1\nwheel 0 -2\n800 by 600 600\n");
    rn_world_feed(play->world, (RnInputEvent){RN_INPUT_RELEASE_ALL});
    play_step(play, 1);
    play_expect(play, "interact up\nfire up\nselect up\n");
}

static void test_saves(void) {
    const char *const *files =
        FILES(SCENE_WITH(""), "main.flow",
              "on start { print(\"{Save.keys()} {Save.getNumber(\"best\", 0)}\"); Save.setNumber(\"best\", 3)\n"
              " waitTicks(1); Save.setBool(\"all\", true); Save.setText(\"name\", \"b\") }");
    g_autoptr(JsonNode) before = rn_json_parse("{\"name\": \"a\", \"best\": 3, \"odd\": [1]}", NULL, NULL, NULL);
    g_autoptr(Play) play =
        play_open(package_build(files, NULL), (RnWorldOptions){.saves = json_node_get_object(before)});
    play_step(play, 1);
    play_expect(play, "[best, name, odd] 3\n");
    g_assert_null(rn_world_take_saves(play->world));
    play_step(play, 1);
    g_autoptr(JsonNode) after = rn_json_new_object(rn_world_take_saves(play->world));
    g_autoptr(JsonNode) expected =
        rn_json_parse("{\"all\": true, \"best\": 3, \"name\": \"b\", \"odd\": [1]}", NULL, NULL, NULL);
    g_autofree char *line = rn_json_to_line(after), *expected_line = rn_json_to_line(expected);
    g_assert_cmpstr(line, ==, expected_line);
    g_assert_null(rn_world_take_saves(play->world));
    g_assert_cmpstr(json_object_get_string_member(json_node_get_object(before), "name"), ==, "a");
}

static void test_rumble(void) {
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH(""), "main.flow", "on start { Input.rumble(9); Input.rumble(2, 0.25, 7) }"));
    RnRumble rumble;
    play_step(play, 1);
    g_assert_true(rn_world_take_rumble(play->world, &rumble));
    g_assert_true(rumble.seconds == 2 && rumble.heavy == 0.25 && rumble.light == 1 && rumble.pad == 0);
    g_assert_false(rn_world_take_rumble(play->world, &rumble));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/host/problems-once-per-node", test_once_per_node);
    g_test_add_func("/host/stripped-fault", test_stripped_fault);
    g_test_add_func("/host/key-names", test_key_names);
    g_test_add_func("/host/feed", test_feed);
    g_test_add_func("/host/saves", test_saves);
    g_test_add_func("/host/rumble", test_rumble);
    return g_test_run();
}
