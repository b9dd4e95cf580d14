#include "graph/json/graph-json.h"
#include "runtime/schema/maxima.h"

static const char clean[] =
    "{\n"
    "  \"format\": 1,\n"
    "  \"help\": \"Says \\\"hi\\\".\",\n"
    "  \"library\": true,\n"
    "  \"future\": { \"b\": [0.1], \"a\": null },\n"
    "  \"declarations\": [\n"
    "    { \"property\": \"speed\", \"id\": \"k3\", \"type\": \"number\", \"default\": 2.5, \"min\": 0, \"help\": "
    "\"Fast\" },\n"
    "    { \"function\": \"twice\", \"parameters\": [{ \"name\": \"x\", \"type\": \"number\", \"later\": 1 }], "
    "\"results\": [{ \"name\": \"y\", \"type\": \"number\" }] },\n"
    "    { \"enum\": \"Mood\", \"members\": [{ \"name\": \"calm\" }, { \"name\": \"angry\" }] }\n"
    "  ],\n"
    "  \"nodes\": [\n"
    "    { \"id\": \"b\", \"type\": \"call\", \"subject\": \"Debug.print\", \"x\": -8, \"y\": 0, "
    "\"values\": { \"z\": \"é\", \"a\": [1, 2] }, \"formulas\": { \"c\": \"speed * 2\" }, \"comment\": \"Hm\" },\n"
    "    { \"id\": \"7\", \"type\": \"teleportation\", \"power\": 9 }\n"
    "  ],\n"
    "  \"wires\": [\n"
    "    [\"7\", \">then\", \"gone\", \">\"]\n"
    "  ]\n"
    "}\n";

static void test_model(void) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnGraph) graph = rn_graph_from_json(clean, "rules/mover.flow.json", diagnostics);
    g_assert_cmpuint(diagnostics->len, ==, 1);
    g_assert_cmpint(((RnDiagnostic *)diagnostics->pdata[0])->problem, ==, RN_PROBLEM_UNKNOWN_KEY);
    g_assert_cmpstr(graph->name, ==, "mover");
    g_assert_true(graph->is_library);
    const RnDeclaration *twice = rn_graph_find_declaration(graph, "twice");
    g_assert_cmpint(twice->kind, ==, RN_DECLARATION_FUNCTION);
    g_assert_cmpuint(twice->line, ==, 8);
    g_assert_cmpstr(((RnDeclaration *)twice->results->pdata[0])->name, ==, "y");
    const RnNode *node = rn_graph_find_node(graph, "b");
    g_assert_true(node->placed && node->x == -8);
    g_assert_cmpstr(rn_node_get_value(node, "c")->formula, ==, "speed * 2");
    g_assert_false(rn_graph_find_node(graph, "7")->placed);
    g_assert_cmpstr(((RnWire *)graph->wires->pdata[0])->to, ==, "gone");
}

static void assert_saves_as_clean(const char *typed) {
    g_autoptr(RnGraph) graph = rn_graph_from_json(typed, "a.flow.json", NULL);
    g_autofree char *text = rn_graph_to_json(graph);
    g_assert_cmpstr(text, ==, clean);
}

static void test_round_trip(void) {
    assert_saves_as_clean(clean);
    g_autoptr(GString) typed = g_string_new(clean);
    g_assert_cmpuint(g_string_replace(typed, "\"format\": 1,", "// No format.", 0), ==, 1);
    g_assert_cmpuint(g_string_replace(typed, "\"x\": -8, \"y\": 0", "\"x\": \"-8.0\"", 0), ==, 1);
    g_assert_cmpuint(g_string_replace(typed, "{ \"name\": \"calm\" }", "\"calm\"", 0), ==, 1);
    g_assert_cmpuint(g_string_replace(typed, "\"id\": \"7\"", "\"subject\": null, \"id\": 7", 0), ==, 1);
    g_assert_cmpuint(g_string_replace(typed, "true", "\"True\"", 0), ==, 1);
    assert_saves_as_clean(typed->str);
}

static void assert_refused(const char *text, RnProblem problem, unsigned line) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_assert_null(rn_graph_from_json(text, "a.flow.json", diagnostics));
    g_assert_cmpuint(diagnostics->len, ==, 1);
    g_assert_cmpstr(rn_problem_id(((RnDiagnostic *)diagnostics->pdata[0])->problem), ==, rn_problem_id(problem));
    g_assert_cmpuint(((RnDiagnostic *)diagnostics->pdata[0])->place.line, ==, line);
}

/* Each of these holds something that the model has no place for, and that a save would therefore lose. */
static void test_refused(void) {
    static const char *const texts[] = {
        "\n[]",
        "{\n\"format\": \"one\"}",
        "{\n\"nodes\": {}}",
        "{\"nodes\": [\n7]}",
        "{\"nodes\": [\n{\"id\": \"a\"}]}",
        "{\"nodes\": [{\"id\": \"a\", \"type\": \"self\"},\n{\"id\": \"a\", \"type\": \"self\"}]}",
        "{\"nodes\": [{\"id\": \"a\", \"type\": \"self\",\n\"x\": \"left\"}]}",
        "{\"nodes\": [{\"id\": \"a\", \"type\": \"not\", \"values\": {\"a\": 1},\n\"formulas\": {\"a\": \"b\"}}]}",
        "{\"wires\": [\n[\"a\", \">then\", \"b\"]]}",
        "{\"declarations\": [\n{\"constant\": \"a\"}]}",
        "{\"declarations\": [{\"record\": \"A\", \"members\": [\n{\"type\": \"text\"}]}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_refused(texts[i], RN_PROBLEM_BAD_VALUE, 2);
    assert_refused("{\"nodes\": 5,\n\"format\": 2}", RN_PROBLEM_NEWER_FORMAT, 2);
}

static void test_node_limit(void) {
    g_autoptr(GString) text = g_string_new("{\"nodes\": [");
    for (int i = 0; i < RN_MAX_NODES; i++)
        g_string_append_printf(text, "{\"id\": \"n%d\", \"type\": \"self\"},", i);
    g_autofree char *inside = g_strconcat(text->str, "]}", NULL);
    g_autoptr(RnGraph) graph = rn_graph_from_json(inside, "a.flow.json", NULL);
    g_assert_cmpuint(graph->nodes->len, ==, 100000);
    assert_refused(g_string_append(text, "{\"id\": \"last\", \"type\": \"self\"}]}")->str, RN_PROBLEM_LIMIT, 0);
}

static void test_pin_value_limit(void) {
    g_autoptr(GString) text = g_string_new("{\"nodes\": [{\"id\": \"a\", \"type\": \"list\", \"values\": {");
    for (int i = 1; i <= 10000; i++)
        g_string_append_printf(text, "\"%d\": 0,", i);
    g_autofree char *inside = g_strconcat(text->str, "}}]}", NULL);
    g_autoptr(RnGraph) graph = rn_graph_from_json(inside, "a.flow.json", NULL);
    g_assert_cmpuint(rn_graph_find_node(graph, "a")->values->len, ==, 10000);
    assert_refused(g_string_append(text, "\"last\": 0}}]}")->str, RN_PROBLEM_LIMIT, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/graph-json/model", test_model);
    g_test_add_func("/graph-json/round-trip", test_round_trip);
    g_test_add_func("/graph-json/refused", test_refused);
    g_test_add_func("/graph-json/node-limit", test_node_limit);
    g_test_add_func("/graph-json/pin-value-limit", test_pin_value_limit);
    return g_test_run();
}
