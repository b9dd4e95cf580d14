/* Collapsing and expanding must never change what the game prints. */
#include "tests/editor/fixture.h"

#include "graph/edit/collapse.h"
#include "graph/edit/declarations.h"
#include "graph/edit/nodes.h"

static Fixture *fixture_of(const char *text) {
    Fixture *fixture = fixture_new("main.flow", text, NULL);
    fixture_make_formulas(fixture);
    return fixture;
}

static const char *print_node(Fixture *fixture, unsigned nth) {
    return fixture_node(fixture, "call", "Debug.print", nth);
}

static void expand(Fixture *fixture, const char *call, const char *expected) {
    g_autoptr(GError) error = NULL;
    assert_plays(fixture, expected);
    g_hash_table_unref(rn_edit_expand(fixture_begin(fixture), fixture->analysis, call, &error));
    g_assert_no_error(error);
    fixture_end(fixture);
    g_assert_null(rn_graph_find_node(fixture->graph, call));
    assert_plays(fixture, expected);
}

static char *list_names(const GPtrArray *members) {
    GString *names = g_string_new(NULL);
    for (unsigned i = 0; i < members->len; i++) {
        const RnDeclaration *member = members->pdata[i];
        g_string_append_printf(names, "%s%s: %s", i > 0 ? ", " : "", member->name, member->type);
    }
    return g_string_free(names, FALSE);
}

static unsigned count_runs(Fixture *fixture, const char *start) {
    g_autoptr(GHashTable) seen = rn_id_set_of(start);
    for (unsigned pass = 0; pass < fixture->graph->nodes->len; pass++) {
        for (unsigned i = 0; i < fixture->graph->wires->len; i++) {
            const RnWire *wire = fixture->graph->wires->pdata[i];
            if (rn_pin_is_run(wire->from_pin) && g_hash_table_contains(seen, wire->from))
                g_hash_table_add(seen, g_strdup(wire->to));
        }
    }
    return g_hash_table_size(seen);
}

/* Takes the set. Expanding must leave no more steps than there were. */
static void collapse_and_expand(Fixture *fixture, GHashTable *nodes, const char *parameters, const char *results,
                                const char *expected) {
    g_autoptr(GError) error = NULL;
    assert_plays(fixture, expected);
    unsigned steps = count_runs(fixture, fixture_node(fixture, "on", NULL, 0));
    g_autofree char *call =
        g_strdup(rn_edit_collapse(fixture_begin(fixture), fixture->analysis, nodes, "part", 0, &error));
    g_assert_no_error(error);
    fixture_end(fixture);
    g_hash_table_unref(nodes);
    g_autofree char *taken = list_names(rn_graph_find_declaration(fixture->graph, "part")->members);
    g_autofree char *given = list_names(rn_graph_find_declaration(fixture->graph, "part")->results);
    g_assert_cmpstr(taken, ==, parameters);
    g_assert_cmpstr(given, ==, results);
    expand(fixture, call, expected);
    g_assert_cmpuint(count_runs(fixture, fixture_node(fixture, "on", NULL, 0)), ==, steps);
}

static void test_actions(void) {
    g_autoptr(Fixture) fixture = fixture_of("on start { let a = 3; print(a); let b = a * a; print(b + a) }");
    collapse_and_expand(fixture,
                        set_of(print_node(fixture, 0), fixture_node(fixture, "multiply", NULL, 0),
                               fixture_node(fixture, "let", NULL, 1), NULL),
                        "a: number", "b: number", "3\n12\n");
}

static void test_values(void) {
    g_autoptr(Fixture) fixture = fixture_of("on start { let a = 3; let b = 4; print(a * b - 2) }");
    collapse_and_expand(
        fixture, set_of(fixture_node(fixture, "multiply", NULL, 0), fixture_node(fixture, "subtract", NULL, 0), NULL),
        "a: number, b: number", "text: number", "10\n");
}

static void test_two_ways(void) {
    g_autoptr(Fixture) fixture =
        fixture_of("on start { for i from 1 to 2 { if i == 1 { let a = i * 7; print(a) } else { print(\"no\") } } }");
    collapse_and_expand(fixture,
                        set_of(fixture_node(fixture, "branch", NULL, 0), fixture_node(fixture, "let", NULL, 0), NULL),
                        "condition: bool, value: number", "a: number, outcome: bool", "7\nno\n");
}

static void test_a_result_on_both_ways(void) {
    g_autoptr(Fixture) fixture = fixture_of("var n: number\non start { let a = n + 3; if a > 2 { print(a) } }");
    collapse_and_expand(fixture,
                        set_of(fixture_node(fixture, "let", NULL, 0), fixture_node(fixture, "branch", NULL, 0), NULL),
                        "value: number", "a: number, outcome: bool", "3\n");
}

static void test_three_ways(void) {
    g_autoptr(Fixture) fixture =
        fixture_of("on start { for i from 1 to 3 { if i == 1 { print(\"a\") } else if i == 3 { print(\"c\") } } }");
    collapse_and_expand(fixture,
                        set_of(fixture_node(fixture, "branch", NULL, 0), fixture_node(fixture, "branch", NULL, 1),
                               fixture_node(fixture, "equal", NULL, 0), fixture_node(fixture, "equal", NULL, 1), NULL),
                        "i: number", "outcome: number", "a\nc\n");
}

static void test_names_that_cross(void) {
    g_autoptr(Fixture) fixture =
        fixture_of("on start { let a = 3; print(\"=a + 1\"); let b = \"=a * a\"; print(\"=b + a\") }");
    collapse_and_expand(fixture, set_of(print_node(fixture, 0), fixture_node(fixture, "let", NULL, 1), NULL),
                        "a: number", "b: number", "4\n12\n");
}

static void test_expanding_by_hand(void) {
    static const char *const cases[][2] = {
        {"var n: number = 1\nfunction f(x: number) { n = 5; print(x); print(\"=x + n\") }\n"
         "on start { let n = 0; f(this.n) }",
         "1\n6\n"},
        {"function f(x: number): text { print(x); if x > 1 { return \"big\" }; x += 1; return \"{x}\" }\n"
         "on start { for i from 1 to 2 { let word = f(i); print(\"=word\"); print(i) } }",
         "1\n2\n1\n2\nbig\n2\n"},
        {"function f(x: number) { if x > 1 { print(x) } }\non start { for i from 1 to 2 { f(i); print(0) } }",
         "0\n2\n0\n"},
        {"enum E { p, q }\nvar n: number = 2\n"
         "function f(x: number): text { return \"=\\\"\\{[x, x * x][1]\\} \\{E.q\\}\\\"\" }\n"
         "on start { print(f(n + 1)) }",
         "9 q\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Fixture) fixture = fixture_of(cases[i][0]);
        expand(fixture, fixture_node(fixture, "call", "f", 0), cases[i][1]);
    }
}

static void test_refusals(void) {
    g_autoptr(Fixture) fixture =
        fixture_of("function f(): number { for i from 1 to 3 { print(i); return i }; return 0 }\n"
                   "on start { let a = 1; a += f(); for i from 1 to 3 { print(i); break } }");
    const char *const refused[] = {fixture_node(fixture, "on", NULL, 0), fixture_node(fixture, "set", NULL, 0),
                                   fixture_node(fixture, "for", NULL, 1), fixture_node(fixture, "break", NULL, 0)};
    for (size_t i = 0; i <= G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GHashTable) nodes = i < G_N_ELEMENTS(refused) ? rn_id_set_of(refused[i]) : NULL;
        RnEdit edit = fixture_begin(fixture);
        if (nodes)
            g_assert_null(rn_edit_collapse(edit, fixture->analysis, nodes, "part", 0, &error));
        else
            g_assert_null(rn_edit_expand(edit, fixture->analysis, fixture_node(fixture, "call", "f", 0), &error));
        g_assert_error(error, RN_EDIT_ERROR, 0);
        g_assert_null(rn_history_end(fixture->history));
    }
}

static void test_finish_stays_in_its_task(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.brain", "tree { task { print(1); return false } }", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) nodes = set_of(print_node(fixture, 0), fixture_node(fixture, "finish", NULL, 0), NULL);
    g_assert_null(rn_edit_collapse(fixture_begin(fixture), fixture->analysis, nodes, "part", 0, &error));
    g_assert_error(error, RN_EDIT_ERROR, 0);
    g_assert_null(rn_history_end(fixture->history));
}

/* A node, and some of what it is wired to. */
static GHashTable *select_at_random(Fixture *fixture, GRand *random) {
    const GPtrArray *nodes = fixture->graph->nodes, *wires = fixture->graph->wires;
    GHashTable *chosen = rn_id_set_of(((RnNode *)nodes->pdata[g_rand_int_range(random, 0, (int)nodes->len)])->id);
    for (int tries = g_rand_int_range(random, 0, 150); tries > 0; tries--) {
        const RnWire *wire = wires->pdata[g_rand_int_range(random, 0, (int)wires->len)];
        bool is_run = rn_pin_is_run(wire->from_pin);
        if (g_hash_table_contains(chosen, is_run ? wire->from : wire->to))
            g_hash_table_add(chosen, g_strdup(is_run ? wire->to : wire->from));
    }
    return chosen;
}

static void test_random_selections(void) {
    g_autoptr(Fixture) fixture = fixture_of(
        "var n: number = 1\nvar xs: list<number> = [0, 0]\n"
        "on start { for i from 0 to 3 { let a = n + i; n += 2; print(n * a); xs[i % 2] += a\n"
        "  if a > 4 { let b = \"=a * n\"; print(xs); if i == 3 { continue }; print(\"=b + i\") } else { n = n * 2 }\n"
        "  let c = n; while c > 5 { c -= 4; print(c + n) }; print(\"=a + c\") }; print(n) }");
    g_autofree char *expected = fixture_play(fixture);
    unsigned collapsed = 0;
    for (unsigned seed = 1; seed <= 150; seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GHashTable) nodes = select_at_random(fixture, random);
        g_autofree char *call =
            g_strdup(rn_edit_collapse(fixture_begin(fixture), fixture->analysis, nodes, "part", 0, NULL));
        fixture_end(fixture);
        if (call)
            expand(fixture, call, expected);
        collapsed += call != NULL;
        while (rn_graph_find_declaration(fixture->graph, "part"))
            rn_history_undo(fixture->history);
        fixture_check(fixture);
    }
    g_assert_cmpuint(collapsed, >, 75);
}

/* A pass over the wires for each step would take minutes. */
static void test_a_long_body_wired_from_its_end(void) {
    const unsigned length = 50000;
    g_autoptr(RnGraph) graph = rn_graph_new("long.flow.json");
    for (unsigned i = length + 1; i-- > 0;) {
        g_autofree char *id = g_strdup_printf("%u", i), *next = g_strdup_printf("%u", i + 1);
        rn_graph_insert_node(graph, -1, rn_node_new(id, i == 1 ? "function" : "rerouteRun", "long"));
        rn_graph_add_wire(graph, id, RN_PIN_THEN, next, RN_PIN_RUN);
    }
    g_autoptr(GHashTable) body = rn_id_set_new();
    rn_graph_add_body(graph, rn_graph_find_entry(graph, "long"), body);
    g_assert_cmpuint(g_hash_table_size(body), ==, length);
    g_assert_false(g_hash_table_contains(body, "0"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collapse/actions", test_actions);
    g_test_add_func("/collapse/values", test_values);
    g_test_add_func("/collapse/two-ways", test_two_ways);
    g_test_add_func("/collapse/a-result-on-both-ways", test_a_result_on_both_ways);
    g_test_add_func("/collapse/three-ways", test_three_ways);
    g_test_add_func("/collapse/names-that-cross", test_names_that_cross);
    g_test_add_func("/collapse/expanding-by-hand", test_expanding_by_hand);
    g_test_add_func("/collapse/refusals", test_refusals);
    g_test_add_func("/collapse/finish-stays-in-its-task", test_finish_stays_in_its_task);
    g_test_add_func("/collapse/random-selections", test_random_selections);
    g_test_add_func("/collapse/long-body-wired-from-its-end", test_a_long_body_wired_from_its_end);
    return g_test_run();
}
