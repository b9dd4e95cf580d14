/* What the live view and the profiler show. */
#include "tests/debug/lab.h"

#define TWO                                                                                                         \
    "main.scene.json", "{\"objects\": [{\"id\": \"a\", \"x\": 1, \"components\": {\"main\": {}}}, {\"id\": \"b\", " \
                       "\"x\": 9, \"components\": {\"main\": {}, \"health\": {\"maxHp\": 4}, \"timer#reload\": {}}}]}"

static const char *only_value(const RnSeenNode *node) {
    g_autoptr(GList) values = g_hash_table_get_values(node->values);
    g_assert_cmpuint(g_list_length(values), ==, 1);
    return ((RnSeenValue *)values->data)->text;
}

static unsigned exit_age(const RnSeenNode *node, const char *exit) {
    void *age;
    return g_hash_table_lookup_extended(node->exits, exit, NULL, &age) ? GPOINTER_TO_UINT(age) : RN_NEVER;
}

#define NODE(line, title) ((const RnSeenNode *)g_hash_table_lookup(nodes, lab_node(lab, "main.flow", (line), (title))))

static void test_wires(void) {
    g_autoptr(Lab) lab = lab_new(FILES(TWO, "main.flow",
                                       "var seen: list<number>\n"
                                       "on tick {\n"
                                       "  let odd = (Time.tick + self.x) % 2\n"
                                       "  if odd == 1 and self.x > 5 {\n"
                                       "    seen.add(self.x)\n"
                                       "  } else { self.y = 1 }\n"
                                       "}\n"
                                       "on start {\n"
                                       "  for word in [\"p\", \"q\"] { self.y = 2 }\n"
                                       "  wait(1)\n"
                                       "  print(0) }\n"
                                       "on start { waitUntil(self.y == 9) }"));
    RnHandle b = lab_object(lab, "b");
    rn_debugger_watch(lab->debugger, "main.flow", b);
    lab_step(lab, 4);
    g_autoptr(RnMoment) moment = rn_debugger_look(lab->debugger, RN_NONE);
    g_autoptr(GHashTable) nodes = rn_moment_nodes(moment, b, "main.flow");
    g_assert_cmpuint(NODE(2, "On Tick")->age, ==, 0);
    g_assert_cmpuint(exit_age(NODE(2, "On Tick"), RN_PIN_THEN), ==, 0);
    g_assert_cmpstr(only_value(NODE(3, "Remember*")), ==, "0");
    g_assert_cmpuint(exit_age(NODE(4, "Branch"), ">yes"), ==, 1);
    g_assert_cmpuint(exit_age(NODE(4, "Branch"), ">no"), ==, 0);
    g_assert_cmpuint(NODE(5, "Add*")->age, ==, 1);
    g_assert_cmpuint(NODE(9, "For Each")->age, ==, 3);
    g_assert_cmpuint(g_hash_table_size(NODE(9, "For Each")->exits), ==, 2);
    g_assert_cmpstr(((RnSeenValue *)g_hash_table_lookup(NODE(9, "For Each")->values, "item"))->text, ==, "q");
    g_assert_cmpuint(NODE(10, "Wait")->wait_count, ==, 1);
    g_assert_cmpfloat_with_epsilon(NODE(10, "Wait")->seconds_left, 57.0 / 60, 1e-9);
    g_assert_cmpuint(exit_age(NODE(10, "Wait"), RN_PIN_THEN), ==, RN_NEVER);
    g_assert_null(NODE(11, "Print"));
    g_assert_cmpuint(NODE(12, "Wait Until")->wait_count, ==, 1);
    g_assert_cmpfloat(NODE(12, "Wait Until")->seconds_left, <, 0);

    unsigned total;
    g_autoptr(GArray) waits = rn_moment_waits(moment, &total);
    g_autoptr(GPtrArray) users = rn_moment_users(moment, "main.flow");
    g_assert_cmpuint(total, ==, 4);
    g_assert_cmpuint(waits->len, ==, 4);
    g_assert_cmpuint(users->len, ==, 2);
}

static void expect_last_pass(Lab *lab, const char *object, const char *value) {
    g_autoptr(RnMoment) moment = rn_debugger_look(lab->debugger, RN_NONE);
    g_autoptr(GHashTable) nodes = rn_moment_nodes(moment, lab_object(lab, object), "main.flow");
    g_assert_cmpuint(NODE(3, "Remember*")->age, ==, 0);
    g_assert_cmpstr(only_value(NODE(3, "Remember*")), ==, value);
}

/* Of many objects, the watched one is traced in full wherever it comes, and so is the first, which may be next. */
static void test_crowd(void) {
    g_autoptr(Lab) lab = lab_new(FILES("main.scene.json",
                                       "{\"objects\": [{\"id\": \"a\", \"x\": 100, \"components\": {\"main\": {}}}, "
                                       "{\"id\": \"b\", \"x\": 200, \"components\": {\"main\": {}}}, "
                                       "{\"id\": \"c\", \"x\": 300, \"components\": {\"main\": {}}}]}",
                                       "main.flow",
                                       "on tick {\n"
                                       "  for i from 1 to 3 {\n"
                                       "    let sum = self.x + 10 * Time.tick + i\n"
                                       "    self.y = sum } }"));
    rn_debugger_watch(lab->debugger, "main.flow", lab_object(lab, "c"));
    lab_step(lab, 3);
    expect_last_pass(lab, "c", "323");
    expect_last_pass(lab, "a", "123");
    rn_debugger_watch(lab->debugger, "main.flow", lab_object(lab, "b"));
    lab_step(lab, 1);
    expect_last_pass(lab, "b", "233");

    rn_debugger_add_breakpoint(lab->debugger, "main.flow", lab_node(lab, "main.flow", 4, "Set*"), "self.x == 300");
    while (rn_debugger_step(lab->debugger) == RN_HALT_UNFINISHED)
        continue;
    expect_last_pass(lab, "c", "341");
}

static void test_fields(void) {
    g_autoptr(Lab) lab =
        lab_new(FILES(TWO, "main.flow",
                      "enum Mood { calm, angry }\nrecord Item { name: text, at: vec2 }\n"
                      "var mood: Mood\nvar item: Item\nvar many: list<number>\nvar long: text\n"
                      "var pal: object\nvar tint: color = \"#ff000080\"\n"
                      "on start { mood = Mood.angry; item = Item(name: \"é\", at: vec2(1, 2)); pal = find(\"a\")\n"
                      "  for i from 1 to 5000 { many.add(i); long += \"é\" } }"));
    lab_step(lab, 1);
    RnHandle b = lab_object(lab, "b");
    g_autoptr(RnMoment) present = rn_debugger_look(lab->debugger, b), past = lab_past(lab, 0);
    static const char *const expected[][3] = {
        {RN_OBJECT_ID, "x", "9"},
        {"health", "hp", "4"},
        {"timer#reload", "running", "true"},
        {"main", "mood", "angry"},
        {"main", "pal", "a"},
        {"main", "item", "Item(name: é, at: (1, 2))"},
        {"main", "tint", "#ff000080"},
        {"main", "many", "[1, 2, 3, *, 32…"},
        {"main", "long", "éé*é…"},
        {"main", "enabled", "true"},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(expected); i++) {
        g_autofree char *text = moment_value(i % 2 ? past : present, b, expected[i / 2][0], expected[i / 2][1]);
        assert_matches(text, expected[i / 2][2]);
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
}

static const RnSeenVerdict *verdict_of(const GPtrArray *brains, const char *id) {
    g_assert_cmpuint(brains->len, ==, 1);
    return g_hash_table_lookup(((const RnSeenBrain *)brains->pdata[0])->nodes, id);
}

static void test_brains(void) {
    g_autoptr(Lab) lab =
        lab_new(FILES(SCENE_WITH("\"aiBrain\": {\"behavior\": \"a.brain\"},"), "main.flow", "var x: number", "a.brain",
                      "var hp: number = 3\n"
                      "machine {\n"
                      "  state Busy(minTime: 0.5) {\n"
                      "    to Done on \"go\"; to Done after 0.25; to Done when hp == 0; to Done\n" /* n3 to n6 */
                      "    tree { reactiveSelector { check Time.tick == 4; wait(9) } }\n"          /* n7 to n10 */
                      "  }\n"
                      "  state Done { }\n"
                      "}"));
    lab_step(lab, 45);
    RnHandle object = lab_object(lab, "a");
    g_autoptr(RnMoment) past = lab_past(lab, 4), present = rn_debugger_look(lab->debugger, object);
    g_autoptr(GPtrArray) early = rn_moment_brains(past, object, "a.brain");
    g_assert_cmpint(verdict_of(early, "Busy")->age, ==, 3);
    g_assert_null(verdict_of(early, "Done"));
    g_assert_cmpint(verdict_of(early, "n3")->verdict, ==, RN_VERDICT_NO_EVENT);
    g_assert_cmpstr(verdict_of(early, "n4")->excuse, ==, "Its time has not come. So far: 0.05 s.");
    g_assert_cmpint(verdict_of(early, "n5")->verdict, ==, RN_VERDICT_CONDITION_FAILS);
    g_assert_cmpstr(verdict_of(early, "n6")->excuse, ==, "Busy has not had its minimum time. So far: 0.05 s.");
    g_assert_cmpint(verdict_of(early, "n9")->verdict, ==, RN_VERDICT_SUCCEEDED);
    g_assert_cmpint(verdict_of(early, "n10")->verdict, ==, RN_VERDICT_ABORTED);
    g_autofree char *hp = moment_value(past, object, ((RnSeenBrain *)early->pdata[0])->key, "hp");
    g_assert_cmpstr(hp, ==, "3");

    g_autoptr(GPtrArray) late = rn_moment_brains(present, object, "a.brain");
    g_assert_cmpint(verdict_of(late, "Done")->verdict, ==, RN_VERDICT_RUNNING);
    const RnSeenChange *change = &g_array_index(((RnSeenBrain *)late->pdata[0])->history, RnSeenChange, 1);
    g_assert_cmpstr(change->node, ==, "n4");
    g_assert_cmpfloat(change->seconds, ==, 31.0 / 60);
}

static RnCost find_cost(const GArray *costs, RnCostKind kind, const char *name) {
    for (unsigned i = 0; i < costs->len; i++) {
        RnCost cost = g_array_index(costs, RnCost, i);
        if (cost.kind == kind && g_str_equal(kind == RN_COST_NODE ? cost.node : cost.title, name))
            return cost;
    }
    g_error("No cost of %s", name);
}

/* Times are left to the benchmarks, but how they add up is not. */
static void test_profile(void) {
    g_autoptr(Lab) lab = lab_new(FILES(TWO, "main.flow", "on tick {\nfor i from 1 to 30 {\nself.y = i } }"));
    lab_step(lab, 1);
    rn_debugger_set_profiling(lab->debugger, true);
    lab_step(lab, 10);
    g_autoptr(GArray) costs = rn_profile_list(rn_debugger_profile(lab->debugger));
    g_assert_cmpfloat(find_cost(costs, RN_COST_NODE, lab_node(lab, "main.flow", 3, "Set*")).runs, ==, 60);
    g_assert_cmpfloat(find_cost(costs, RN_COST_NODE, lab_node(lab, "main.flow", 2, "For")).runs, ==, 2);
    g_assert_cmpfloat(find_cost(costs, RN_COST_TURN, "Timer").runs, ==, 1);
    RnCost graph = find_cost(costs, RN_COST_GRAPH, "main.flow");
    double seconds = 0;
    for (unsigned i = 0; i < costs->len; i++)
        seconds += g_array_index(costs, RnCost, i).kind == RN_COST_NODE ? g_array_index(costs, RnCost, i).seconds : 0;
    g_assert_cmpfloat(graph.runs, ==, 2);
    g_assert_cmpfloat(seconds, >, 0);
    g_assert_cmpfloat_with_epsilon(graph.seconds, seconds, 1e-12);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/watching/wires", test_wires);
    g_test_add_func("/watching/crowd", test_crowd);
    g_test_add_func("/watching/fields", test_fields);
    g_test_add_func("/watching/brains", test_brains);
    g_test_add_func("/watching/profile", test_profile);
    return g_test_run();
}
