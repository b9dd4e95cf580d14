/* Breakpoints, strides, the stack and formulas. */
#include "tests/debug/lab.h"

#define CALLS                                  \
    "var total: number = 0\n"                  \
    "function add(amount: number): number {\n" \
    "  total += amount\n"                      \
    "  return total\n"                         \
    "}\n"                                      \
    "on start {\n"                             \
    "  let names = [\"a\", \"b\"]\n"           \
    "  for i from 1 to 3 {\n"                  \
    "    let sum = add(i * 10)\n"              \
    "    print(sum)\n"                         \
    "  }\n"                                    \
    "  wait(0.05)\n"                           \
    "  print(\"late\")\n"                      \
    "}\n"                                      \
    "on tick { print(\"tick\") }\n"

static void add_breakpoint(Lab *lab, const char *file, unsigned line, const char *title, const char *condition) {
    rn_debugger_add_breakpoint(lab->debugger, file, lab_node(lab, file, line, title), condition);
}

/* Each entry as its line and its locals. */
static char *describe_stack(Lab *lab) {
    g_autoptr(GPtrArray) stack = rn_debugger_stack(lab->debugger);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < stack->len; i++) {
        const RnStackEntry *entry = stack->pdata[i];
        g_string_append_printf(text, "%s%u", i > 0 ? " < " : "", entry->origin->line);
        for (unsigned k = 0; k < entry->locals->len; k++) {
            const RnSeenValue *local = entry->locals->pdata[k];
            g_string_append_printf(text, " %s=%s", local->id, local->text);
        }
    }
    return g_string_free(text, FALSE);
}

/* Plays on until it stops, which has to be within a second. */
#define expect_stop(lab, stride, pattern)                                     \
    do {                                                                      \
        rn_debugger_set_stride((lab)->debugger, RN_STRIDE_##stride);          \
        RnHalt halt = RN_HALT_NONE;                                           \
        for (unsigned ticks = 0; ticks < 60 && halt == RN_HALT_NONE; ticks++) \
            halt = rn_debugger_step((lab)->debugger);                         \
        g_assert_cmpint(halt, ==, RN_HALT_STOPPED);                           \
        g_autofree char *stack = describe_stack(lab);                         \
        assert_matches(stack, pattern);                                       \
    } while (false)

static void test_breakpoint(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", CALLS));
    add_breakpoint(lab, "main.flow", 3, "*total*", NULL);
    expect_stop(lab, NONE, "3 amount=10 < 9 i=1 names=[a, b]");
    lab_expect_value(lab, "total + amount", "10");
    expect_stop(lab, NONE, "3 amount=20 < 9 i=2 names=[a, b]");
    lab_expect(lab, "10\n");
    g_autofree char *outer = rn_debugger_evaluate(lab->debugger, "names[i - 1]", 1, NULL);
    g_assert_cmpstr(outer, ==, "b");
    rn_debugger_clear_breakpoints(lab->debugger);
    lab_step(lab, 2);
    lab_expect(lab, "30\n60\ntick\n");
    g_assert_false(rn_debugger_is_stopped(lab->debugger));
}

static void test_conditions(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", CALLS));
    add_breakpoint(lab, "main.flow", 10, "Print", "i == 3 and total > 0");
    add_breakpoint(lab, "main.flow", 13, "Print", "totl > 1");
    add_breakpoint(lab, "main.flow", 15, "Print", "Time.tick == 5 or 1 / (4 - Time.tick) > 9");
    expect_stop(lab, NONE, "10 sum=60 i=3 *");
    g_assert_null(rn_debugger_stop_problem(lab->debugger));
    expect_stop(lab, NONE, "13 *");
    assert_matches(rn_debugger_stop_problem(lab->debugger), "*totl*");
    expect_stop(lab, NONE, "15 *");
    assert_matches(rn_debugger_stop_problem(lab->debugger), "This is a division by zero*");
    expect_stop(lab, NONE, "15 *");
    g_assert_null(rn_debugger_stop_problem(lab->debugger));
    lab_expect_value(lab, "Time.tick", "5");
    lab_expect(lab, "10\n30\n60\ntick\ntick\nlate\ntick\ntick\n");
}

static void test_slow_conditions_give_way(void) {
    g_autoptr(Lab) lab =
        lab_new(FILES(SCENE_WITH(""), "main.flow", "on start {\nfor i from 1 to 1e7 {\nself.x = i\n} }"));
    add_breakpoint(lab, "main.flow", 3, "Set*", "i < 0");
    g_assert_cmpint(rn_debugger_step(lab->debugger), ==, RN_HALT_UNFINISHED);
    g_assert_false(rn_debugger_is_stopped(lab->debugger));
    rn_debugger_clear_breakpoints(lab->debugger);
    lab_step(lab, 1);
    lab_expect_value(lab, "self.x", "10000000");
}

static void test_strides(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", CALLS));
    add_breakpoint(lab, "main.flow", 6, "On Start", NULL);
    expect_stop(lab, NONE, "6");
    expect_stop(lab, OVER, "7");
    expect_stop(lab, OVER, "8 names=[a, b]");
    expect_stop(lab, OVER, "9 i=1 *");
    expect_stop(lab, INTO, "2 amount=10 < 9 *");
    expect_stop(lab, INTO, "3 amount=10 < 9 *");
    expect_stop(lab, OUT, "10 sum=10 i=1 *");
    expect_stop(lab, OVER, "9 i=2 *");
    expect_stop(lab, OVER, "10 sum=30 i=2 *");
    expect_stop(lab, OVER, "9 i=3 *");
    expect_stop(lab, OVER, "10 *");
    expect_stop(lab, OVER, "12 names=[a, b]");
    lab_expect(lab, "10\n30\n60\n");
    /* Other runs come and go while this one waits. */
    expect_stop(lab, INTO, "13 names=[a, b]");
    lab_expect(lab, "tick\ntick\n");
    rn_debugger_set_stride(lab->debugger, RN_STRIDE_OVER);
    g_assert_cmpint(rn_debugger_step(lab->debugger), ==, RN_HALT_RUN_ENDED);
    lab_expect(lab, "late\ntick\n");
    lab_step(lab, 1);
}

static void test_value_node(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", "on start {\nprint(\nfind(\"a\")) }"));
    add_breakpoint(lab, "main.flow", 3, "Find*", NULL);
    expect_stop(lab, NONE, "3");
    lab_expect(lab, "");
    lab_step(lab, 1);
    lab_expect(lab, "a\n");
}

#define GUARD                                   \
    "var laps: number = 0\n"                    \
    "machine {\n"                               \
    "  state Idle {\n"                          \
    "    to Busy after 0.05\n"                  \
    "  }\n"                                     \
    "  state Busy {\n"                          \
    "    tick { laps += 1 }\n"                  \
    "    tree {\n"                              \
    "      sequence {\n"                        \
    "        check laps >= 0\n"                 \
    "        task {\n"                          \
    "          print(\"work\"); waitTicks(2)\n" \
    "          print(\"done\")\n"               \
    "        }\n"                               \
    "        check laps < 0\n"                  \
    "} } } }\n"
#define THINKER \
    "main.scene.json", "{\"objects\": [{\"id\": \"a\", \"components\": {\"aiBrain\": {\"behavior\": \"g.brain\"}}}]}"

static void test_brains(void) {
    g_autoptr(Lab) lab = lab_new(FILES(THINKER, "g.brain", GUARD));
    add_breakpoint(lab, "g.brain", 4, "*", NULL);
    expect_stop(lab, NONE, "4");
    lab_expect_value(lab, "Time.tick", "4");
    expect_stop(lab, OVER, "6*");
    lab_expect_value(lab, "self.aiBrain.currentState", "Busy");
    expect_stop(lab, OVER, "8");
    expect_stop(lab, OVER, "9");
    expect_stop(lab, OVER, "10");
    expect_stop(lab, OVER, "11");
    expect_stop(lab, INTO, "12 < 11");
    expect_stop(lab, OVER, "12 < 11");
    expect_stop(lab, OVER, "13 < 11");
    lab_expect_value(lab, "laps", "2");
    expect_stop(lab, OUT, "15");
    lab_expect(lab, "work\ndone\n");

    /* A state stops as it is entered, and not at each of its ticks. */
    g_autoptr(Lab) other = lab_new(FILES(THINKER, "g.brain", GUARD));
    add_breakpoint(other, "g.brain", 6, "*", NULL);
    expect_stop(other, NONE, "6*");
    lab_step(other, 20);
}

static void test_formulas(void) {
    g_autoptr(Lab) lab = lab_new(FILES(
        "project.json", "{\"globals\": {\"Game\": \"game\"}}", "game.flow", "var score: number = 7", "main.scene.json",
        "{\"objects\": [{\"id\": \"a\", \"x\": 5, \"components\": {\"main\": {}}}, {\"id\": \"b\", \"x\": 9, "
        "\"components\": {\"main\": {\"speed\": 3}}}]}",
        "main.flow",
        "property speed: number = 1\nfunction twice(): number { return speed * 2 }\n"
        "function slow(): number { let n = 0; while true { n += 1 }; return n }"));
    lab_step(lab, 1);
    guint64 hash = lab_hash(lab);
    rn_debugger_watch(lab->debugger, "main.flow", lab_object(lab, "b"));
    lab_expect_value(lab, "twice() + self.x + Game.score", "22");
    lab_expect_value(lab, "find(\"a\").main.twice()", "2");
    lab_expect_value(lab, "\"<b>{speed}</b>\"", "<b>3</b>");
    lab_expect_value(lab, "sped", "! *sped*speed*");
    lab_expect_value(lab, "random(0, 1)", "! *");
    lab_expect_value(lab, "[1][2]", "! The index 2 is out of range*");
    lab_expect_value(lab, "find(\"c\").x", "! There is no object here*");
    lab_expect_value(lab, "slow()", "! This takes too long*");
    lab_expect_value(lab, "1 +", "! *");
    rn_debugger_watch(lab->debugger, "main.flow", RN_NONE);
    lab_expect_value(lab, "speed", "1");
    g_assert_cmphex(lab_hash(lab), ==, hash);
    g_assert_cmpuint(rn_world_error_count(rn_debugger_world(lab->debugger)), ==, 0);
    lab_expect(lab, "");
}

static void test_actions(void) {
    g_autoptr(Lab) lab = lab_new(FILES(SCENE_WITH(""), "main.flow", CALLS));
    g_autoptr(GError) error = NULL;
    add_breakpoint(lab, "main.flow", 15, "Print", "Time.tick == 1");
    expect_stop(lab, NONE, "15 *");
    g_assert_true(rn_debugger_act(lab->debugger, "total = 1; waitTicks(1); print(add(4))", 0, NULL));
    rn_debugger_settle(lab->debugger);
    lab_expect_value(lab, "total", "60");
    lab_step(lab, 1);
    lab_expect_value(lab, "total", "1");
    lab_step(lab, 2);
    lab_expect(lab, "10\n30\n60\ntick\n5\ntick\nlate\ntick\n");
    g_assert_false(rn_debugger_act(lab->debugger, "total = \"x\"", 0, &error));
    assert_matches(error->message, "*number*");

    guint64 hash = lab_hash(lab);
    lab_rewind(lab, 3);
    g_assert_cmphex(lab_hash(lab), ==, hash);
}

static void test_no_graph(void) {
    g_autoptr(Lab) lab = lab_new(FILES("main.scene.json", "{\"objects\": [{\"id\": \"a\"}]}"));
    lab_step(lab, 2);
    lab_expect_value(lab, "1", "! This needs an object with a graph*");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stops/breakpoint", test_breakpoint);
    g_test_add_func("/stops/conditions", test_conditions);
    g_test_add_func("/stops/slow-conditions-give-way", test_slow_conditions_give_way);
    g_test_add_func("/stops/strides", test_strides);
    g_test_add_func("/stops/value-node", test_value_node);
    g_test_add_func("/stops/brains", test_brains);
    g_test_add_func("/stops/formulas", test_formulas);
    g_test_add_func("/stops/actions", test_actions);
    g_test_add_func("/stops/no-graph", test_no_graph);
    return g_test_run();
}
