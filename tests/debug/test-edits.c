/* Editing a game while it plays. */
#include "graph/project/template.h"
#include "runtime/catalog.h"
#include "runtime/debug/edit.h"
#include "tests/debug/lab.h"

#define SCENE(objects) "main.scene.json", "{\"objects\": [" objects "]}"

static void test_variables(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow",
                                       "var gone: text = \"x\"\nvar count: number = 0\nvar seen: list<vec2> = []\n"
                                       "var mode: number = 4\n"
                                       "on tick { count += 1; seen.add(vec2(count, 0)); mode = 5 }"));
    lab_step(lab, 3);
    lab_edit(lab, FILES("main.flow", "var fresh: list<text> = [\"new\"]\nvar seen: list<vec2> = []\n"
                                     "var mode: text = \"first\"\nvar count: number = 100\nvar me: object = \"a\"\n"
                                     "on tick { count += 10; print(\"{count} {seen} {fresh} {mode} {me}\") }"));
    lab_expect(lab, "! “mode” has another type now*\n");
    lab_step(lab, 1);
    lab_expect(lab, "12 [(1, 0), (2, 0)] [new] first a\n");
}

#define COUNTER(name)                                            \
    "{\"declarations\": [{\"id\": \"k1\", \"variable\": \"" name \
    "\", \"type\": \"number\"}], \"nodes\": [], \"wires\": []}"

static void test_renamed_variable(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow.json", COUNTER("before")));
    lab_step(lab, 1);
    g_assert_true(rn_debugger_act(lab->debugger, "before = 9", 0, NULL));
    lab_step(lab, 1);
    lab_edit(lab, FILES("main.flow.json", COUNTER("after")));
    lab_expect_value(lab, "after", "9");
}

#define WAITERS(first, word, pause)                                                        \
    first "var count: number = 0\nmessage go(n: number)\n"                                 \
          "function nap(ticks: number) { waitTicks(ticks" pause ") }\n"                    \
          "on start { let kept = [\"kept\"]; waitTicks(4); count += 1; print(kept[0]) }\n" \
          "on start { waitTicks(4); print(\"" word "\") }\n"                               \
          "on start { find(\"b\").other.rest(5); print(\"rested\") }\n"                    \
          "on start { nap(4); print(\"napped\") }\n"                                       \
          "on start { waitForEvent(health.died); print(\"died\") }\n"                      \
          "on start { send go(1) to self; send go(2) to self }\n"                          \
          "on message go(n) queue { waitTicks(3); print(n) }\n"                            \
          "on tick { if Time.tick == 7 { self.health.damage(1000) } }"
#define PAIR                                                                                                  \
    SCENE("{\"id\": \"a\", \"components\": {\"main\": {}, \"health\": {}}}, {\"id\": \"b\", \"components\": " \
          "{\"other\": {}}}")
#define OTHER "other.flow", "function rest(ticks: number) { waitTicks(ticks) }"

static void test_waiting_runs(void) {
    g_autoptr(Lab) lab = lab_new(FILES(PAIR, OTHER, "main.flow", WAITERS("", "old", "")));
    lab_step(lab, 2);
    lab_edit(lab, FILES("main.flow", WAITERS("var extra: vec2\non destroy { }\n", "new", " + 1")));
    lab_expect(lab, "! main › Wait Ticks: The run that waited here has ended*\n"
                    "! main › Wait Ticks: The run that waited here has ended*\n");
    lab_step(lab, 8);
    lab_expect(lab, "1\nkept\nrested\n2\ndied\n");
    lab_expect_value(lab, "count", "1");
    g_assert_cmpuint(rn_world_usage(rn_debugger_world(lab->debugger)).waiting_runs, ==, 0);
}

static void test_graph_removed(void) {
    g_autoptr(Lab) lab = lab_new(FILES(PAIR, OTHER, "main.flow", WAITERS("", "old", "")));
    lab_step(lab, 2);
    lab_edit(lab, FILES(SCENE("{\"id\": \"a\"}, {\"id\": \"b\"}"), "main.flow", "", "other.flow", ""));
    g_string_truncate(lab->printed, 0);
    lab_step(lab, 8);
    lab_expect(lab, "");
    g_assert_cmpuint(rn_world_usage(rn_debugger_world(lab->debugger)).waiting_runs, ==, 0);
}

#define LATCHES "var level: number = 3\non tick { once { print(\"once\") } }\nwhen level > 0 { print(\"when\") }\n"

static void test_node_state(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", LATCHES));
    lab_step(lab, 3);
    lab_expect(lab, "once\nwhen\n");
    lab_edit(lab, FILES("main.flow", "var first: text\n" LATCHES "on change level { print(\"change\") }\n"
                                     "on tick { once { print(\"other\") }; if Time.tick == 5 { level = 4 } }"));
    lab_step(lab, 2);
    lab_expect(lab, "other\n");
    lab_step(lab, 2);
    lab_expect(lab, "change\n");
}

static void test_fields(void) {
    g_autoptr(Lab) lab = lab_new(FILES(
        SCENE("{\"id\": \"a\", \"x\": 1, \"y\": 2, \"width\": 9, \"groups\": [\"old\"], \"components\": {\"main\": {},"
              " \"health\": {\"maxHp\": 5}, \"timer\": {}}}, {\"id\": \"b\", \"children\": [{\"id\": \"c\"}]}"),
        "imp.prefab.json", "{\"object\": {\"id\": \"imp\", \"height\": 3}}", "main.flow",
        "property speed: number = 1\nproperty pal: object\non start { spawn(\"imp.prefab.json\", 40, 0); self.y = 50 }",
        "new.flow", "on start { print(\"hello from {self}\") }"));
    lab_step(lab, 2);
    lab_edit(
        lab,
        FILES("main.scene.json",
              "{\"gravity\": [1, 2], \"objects\": [{\"id\": \"a\", \"name\": \"Ann\", \"x\": 7, \"y\": 2, \"groups\": "
              "[\"new\"], \"components\": {\"main\": {\"speed\": 8, \"pal\": \"d\"}, \"health\": {\"maxHp\": 20},"
              " \"new\": {}}, \"children\": [{\"id\": \"c\"}, {\"id\": \"d\", \"components\": {\"new\": {}}}]}]}",
              "imp.prefab.json", "{\"object\": {\"id\": \"imp\", \"height\": 6}}"));
    lab_expect(lab, "hello from d\nhello from Ann\n");
    rn_debugger_watch(lab->debugger, "main.flow", RN_NONE);
    lab_expect_value(lab, "[self.x, self.y, self.width, speed, self.health.maxHp]", "[7, 50, 32, 8, 20]");
    lab_expect_value(lab, "[pal, pal.parent, find(\"c\").parent, find(\"b\")]", "[d, Ann, Ann, none]");
    lab_expect_value(lab, "[findAll(\"old\"), findAll(\"new\")]", "[[], [Ann]]");
    lab_expect_value(lab, "[find(\"imp\").height, find(\"imp\").x, Scene.gravity.y]", "[6, 40, 2]");
    lab_expect_value(lab, "self.timer.duration", "! Ann has no Timer*");
}

#define GUARD(word, extra)                                                          \
    "var laps: number = 0\n" extra "machine {\nstate Idle { to Busy after 0.02 }\n" \
    "state Busy { enter { print(\"" word "\"); await self.timer.restart(); print(\"end\") } tick { laps += 1 } } }"
#define THINKER                                                                                                   \
    SCENE("{\"id\": \"a\", \"components\": {\"aiBrain\": {\"behavior\": \"g.brain\"}, \"timer\": {\"duration\": " \
          "0.1}}}")

static void test_brains(void) {
    g_autoptr(Lab) lab = lab_new(FILES(THINKER, "g.brain", GUARD("old", "")));
    lab_step(lab, 5);
    lab_expect(lab, "old\n");
    lab_edit(lab, FILES("g.brain", GUARD("old", "var more: text\non destroy { }\n")));
    g_assert_true(rn_debugger_act(lab->debugger, "laps += 100", 0, NULL));
    lab_step(lab, 1);
    lab_expect(lab, "");
    lab_expect_value(lab, "laps", "103");
    lab_step(lab, 4);
    lab_expect(lab, "end\n");

    g_autoptr(Lab) other = lab_new(FILES(THINKER, "g.brain", GUARD("old", "")));
    lab_step(other, 5);
    lab_edit(other, FILES("g.brain", GUARD("new", "")));
    lab_expect(other, "old\n! g.brain › *has ended*\nnew\n");
    lab_expect_value(other, "\"{laps} {self.aiBrain.currentState}\"", "2 Busy");
    lab_step(other, 8);
    lab_expect(other, "end\n");
}

static void test_refusal_keeps_the_old_code(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", "on tick { print(1) }"));
    lab_step(lab, 1);
    lab_edit(lab, FILES("project.json", "{\"globals\": {\"Game\": \"game\"}}", "game.flow", "on tick { print(2) }"));
    lab_step(lab, 1);
    lab_expect(lab, "! The project’s globals have changed*\n1\n");
}

static void test_waits_for_the_tick(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", "on tick {\nprint(1) }"));
    rn_debugger_add_breakpoint(lab->debugger, "main.flow", lab_node(lab, "main.flow", 2, "Print"), "Time.tick == 1");
    lab_step(lab, 1);
    g_assert_cmpint(rn_debugger_step(lab->debugger), ==, RN_HALT_STOPPED);
    lab_edit(lab, FILES("main.flow", "on tick {\nprint(2) }"));
    lab_step(lab, 2);
    lab_expect(lab, "1\n2\n");
}

static void test_input_actions(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", "on Input.pressed(\"jump\") { print(\"up\") }"));
    lab_step(lab, 1);
    lab_edit(lab, FILES("project.json", "{\"input\": {\"jump\": [\"Q\"]}}"));
    rn_world_feed(rn_debugger_world(lab->debugger), (RnInputEvent){RN_INPUT_PRESS, rn_key_from_name("Space")});
    lab_step(lab, 1);
    lab_expect(lab, "");
    rn_world_feed(rn_debugger_world(lab->debugger), (RnInputEvent){RN_INPUT_PRESS, rn_key_from_name("Q")});
    lab_step(lab, 1);
    lab_expect(lab, "up\n");
}

/* Whatever a swap fails to carry over shows in the hash, sooner or later. */
static void test_the_same_code_changes_nothing(const void *template) {
    g_autoptr(RnProject) project = rn_template_open(template);
    g_autoptr(RnPackage) package =
        rn_build(project, rn_builtin_catalog(), &(RnCompileOptions){.watchable = true}, NULL);
    g_autoptr(RnWorld) straight = rn_world_new(package, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(RnWorld) edited = rn_world_new(package, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GRand) first = g_rand_new_with_seed(3), second = g_rand_new_with_seed(3);
    for (unsigned tick = 0; tick < 900; tick++) {
        feed_at_random(straight, first);
        feed_at_random(edited, second);
        rn_world_step(straight);
        rn_world_step(edited);
        if (tick % 37 == 0) {
            g_assert_true(rn_world_edit(edited, package, RN_NONE, NULL));
            rn_world_step(edited);
            g_assert_cmphex(rn_world_hash(edited), ==, rn_world_hash(straight));
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/variables", test_variables);
    g_test_add_func("/edits/renamed-variable", test_renamed_variable);
    g_test_add_func("/edits/waiting-runs", test_waiting_runs);
    g_test_add_func("/edits/graph-removed", test_graph_removed);
    g_test_add_func("/edits/node-state", test_node_state);
    g_test_add_func("/edits/fields", test_fields);
    g_test_add_func("/edits/brains", test_brains);
    g_test_add_func("/edits/refusal-keeps-the-old-code", test_refusal_keeps_the_old_code);
    g_test_add_func("/edits/waits-for-the-tick", test_waits_for_the_tick);
    g_test_add_func("/edits/input-actions", test_input_actions);
    for (const RnTemplate *template = rn_templates(); template->id; template ++) {
        g_autofree char *path = g_strconcat("/edits/the-same-code-changes-nothing/", template->id, NULL);
        g_test_add_data_func(path, template, test_the_same_code_changes_nothing);
    }
    return g_test_run();
}
