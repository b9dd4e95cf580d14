/* Commands on nodes, judged by what the game then prints. */
#include "tests/editor/fixture.h"

#include "graph/edit/assist.h"
#include "graph/edit/compare.h"
#include "graph/edit/fragment.h"
#include "graph/edit/match.h"
#include "graph/edit/nodes.h"
#include "graph/edit/ranking.h"
#include "graph/edit/retext.h"
#include "graph/json/graph-json.h"
#include "graph/text/text.h"
#include "runtime/catalog.h"

static const char *print_node(Fixture *fixture, unsigned nth) {
    g_autofree char *subject = rn_find_library_subject(fixture->scope, "print");
    return fixture_node(fixture, "call", subject, nth);
}

static const char *printed_pin(Fixture *fixture) {
    return rn_analysis_signature(fixture->analysis, print_node(fixture, 0))->inputs[1].id;
}

static void test_deleting_heals(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "on start { print(1); print(2); print(3); print(4) }", NULL);
    g_autoptr(GHashTable) middle = set_of(print_node(fixture, 1), print_node(fixture, 2), NULL);
    rn_edit_remove_nodes(fixture_begin(fixture), middle, true);
    fixture_end(fixture);
    assert_plays(fixture, "1\n4\n");
    rn_history_undo(fixture->history);
    rn_edit_remove_nodes(fixture_begin(fixture), middle, false);
    fixture_end(fixture);
    assert_plays(fixture, "1\n");
}

static void test_conversions(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "var t: text = \"41\"\nvar n: number\nvar b: bool\nvar c: color\n"
                    "on start { n = 0; b = false; print(t); print(n + 1); print(b); print(c) }",
                    NULL);
    RnWire to_number =
        rn_wire_of(fixture_node(fixture, "get", "t", 0), "value", fixture_node(fixture, "set", "n", 0), "value");
    RnWire to_bool =
        rn_wire_of(fixture_node(fixture, "get", "n", 0), "value", fixture_node(fixture, "set", "b", 0), "value");
    RnWire refused = rn_wire_of(fixture_node(fixture, "get", "c", 0), "value", to_bool.to, "value");
    g_autofree char *reason = NULL;
    g_assert_cmpint(rn_wire_fit(fixture->scope, fixture->analysis, &refused, &reason), ==, RN_FIT_NONE);
    g_assert_nonnull(reason);
    RnEdit edit = fixture_begin(fixture);
    rn_edit_connect_fitting(edit, fixture->scope, fixture->analysis, &to_number, (RnVec2){0});
    rn_edit_connect_fitting(edit, fixture->scope, fixture->analysis, &to_bool, (RnVec2){0});
    fixture_end(fixture);
    g_autofree char *played = fixture_play(fixture);
    g_assert_true(g_str_has_prefix(played, "41\n42\ntrue\n"));
}

static void paste(Fixture *fixture, const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnGraph) fragment =
        rn_fragment_parse(fixture->project, rn_builtin_catalog(), fixture->document, text, &error);
    g_assert_no_error(error);
    g_hash_table_unref(rn_edit_insert_fragment(fixture_begin(fixture), fixture->scope, fragment, (RnVec2){0}));
    fixture_end(fixture);
}

static void test_copies_are_independent(void) {
    g_autoptr(Fixture) source =
        fixture_new("main.flow", "var n: number = 5\non start { let a = n * 2; print(\"\") }", NULL);
    rn_edit_set_formula(fixture_begin(source), print_node(source, 0), printed_pin(source), "a + n");
    fixture_end(source);
    g_autoptr(RnGraph) fragment = rn_fragment_new(source->graph, source->graph->nodes_by_id);
    g_autofree char *clipboard = rn_graph_to_json(fragment);

    g_autoptr(Fixture) fixture = fixture_new("main.flow", "", NULL);
    paste(fixture, clipboard);
    paste(fixture, clipboard);
    assert_plays(fixture, "15\n15\n");
    g_autoptr(JsonNode) three = rn_json_new_number(3);
    rn_edit_set_literal(fixture_begin(fixture), fixture_node(fixture, "multiply", NULL, 1), "b", three);
    fixture_end(fixture);
    assert_plays(fixture, "15\n20\n");
}

static void test_pasting_text(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "var n: number = 7\non start { }", NULL);
    paste(fixture, "print(n + 1)");
    RnWire wire = rn_wire_of(fixture_node(fixture, "on", NULL, 0), RN_PIN_THEN, print_node(fixture, 0), RN_PIN_RUN);
    rn_edit_connect(fixture_begin(fixture), &wire);
    fixture_end(fixture);
    paste(fixture, "var m: number = 2\non start { print(n * m) }");
    assert_plays(fixture, "8\n14\n");

    for (const char *const *junk = RN_CHOICES("Dear reader,", "{ \"nodes\": 3 }", "print(nobody)"); *junk; junk++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rn_fragment_parse(fixture->project, rn_builtin_catalog(), fixture->document, *junk, &error));
        g_assert_true(g_str_has_prefix(error->message, "Line 1: "));
    }
}

static void test_text_keeps_places(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "on start { print(\"a\"); print(\"b\") }", NULL);
    const char *b = print_node(fixture, 1);
    rn_edit_move_node(fixture_begin(fixture), b, (RnVec2){77, 88});
    fixture_end(fixture);
    g_autoptr(RnGraph) wanted =
        rn_graph_from_text(fixture->project, rn_builtin_catalog(), fixture->document,
                           "on start { print(\"new\"); print(\"a\"); print(\"b\") }", false, NULL);
    rn_edit_become(fixture_begin(fixture), fixture->analysis, wanted);
    fixture_end(fixture);
    assert_plays(fixture, "new\na\nb\n");
    g_assert_cmpstr(print_node(fixture, 2), ==, b);
    g_assert_cmpfloat(rn_graph_find_node(fixture->graph, b)->x, ==, 77);
    rn_history_undo(fixture->history);
    assert_plays(fixture, "a\nb\n");
}

static void bend(Fixture *fixture, const char *node, const char *pin) {
    RnEdit edit = fixture_begin(fixture);
    bool is_run = rn_pin_is_run(pin);
    rn_edit_splice(edit, rn_graph_find_wire(fixture->graph, node, pin, false),
                   rn_edit_add_node(edit, is_run ? "rerouteRun" : "reroute", NULL, (RnVec2){5, 6}),
                   is_run ? RN_PIN_RUN : "value", is_run ? RN_PIN_THEN : "value");
    fixture_end(fixture);
}

static void retype(Fixture *fixture, const char *old_words, const char *new_words) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *printed = rn_text_print(fixture->scope, fixture->graph, fixture->problems);
    g_assert_cmpuint(g_string_replace(g_string_append(text, printed), old_words, new_words, 0), ==, 1);
    g_autoptr(RnGraph) wanted =
        rn_graph_from_text(fixture->project, rn_builtin_catalog(), fixture->document, text->str, false, NULL);
    rn_edit_become(fixture_begin(fixture), fixture->analysis, wanted);
    fixture_end(fixture);
}

static void test_text_keeps_reroutes_and_formulas(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.flow",
        "var n: number = 4\non start { let a = 2; print(n); print(\"=max(a, 1) + n * 10\"); print(\"end\") }", NULL);
    fixture_make_formulas(fixture);
    bend(fixture, print_node(fixture, 0), printed_pin(fixture));
    bend(fixture, print_node(fixture, 0), printed_pin(fixture));
    bend(fixture, print_node(fixture, 1), RN_PIN_RUN);
    g_autoptr(RnGraph) before = rn_graph_copy(fixture->graph);
    retype(fixture, "end", "fin");
    assert_plays(fixture, "4\n42\nfin\n");
    g_autoptr(GPtrArray) differences = rn_graph_compare(before, fixture->graph);
    g_assert_cmpuint(differences->len, ==, 1);
    g_assert_cmpfloat(rn_graph_find_node(fixture->graph, fixture_node(fixture, "rerouteRun", NULL, 0))->x, ==, 5);

    retype(fixture, "print(n)", "print(a)");
    retype(fixture, "10", "100");
    assert_plays(fixture, "2\n402\nfin\n");
    g_assert_cmpuint(fixture->problems->len, ==, 0);
}

static const char *first_offer(Fixture *fixture, const char *query) {
    g_autoptr(GArray) offers = rn_scope_list_offers(fixture->scope, fixture->graph);
    g_autoptr(GHashTable) own = rn_list_own_components(fixture->scope, fixture->graph);
    g_auto(GStrv) words = rn_match_words(query);
    const char *best = NULL;
    for (int i = 0, most = 0; i < (int)offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        RnMatchable matchable = rn_matchable_new(offer->signature->title, offer->keywords, offer->category);
        int match = rn_match_score(&matchable, words), score = match + rn_offer_rank(offer, fixture->graph, own);
        best = match > 0 && score > most ? offer->signature->title : best;
        most = match > 0 ? MAX(most, score) : most;
        rn_matchable_clear(&matchable);
    }
    return best;
}

static void test_ranking(void) {
    g_autoptr(Fixture) bare = fixture_new("main.flow", "", NULL);
    g_assert_cmpstr(first_offer(bare, "flip"), ==, "Flip-Flop");
    g_assert_cmpstr(first_offer(bare, "fli"), ==, "Flip-Flop");
    g_assert_cmpstr(first_offer(bare, "flop"), ==, "Flip-Flop");
    g_assert_cmpstr(first_offer(bare, "flip x"), ==, "Flip X");
    g_assert_cmpstr(first_offer(bare, "-"), ==, "Subtract");
    g_assert_cmpstr(first_offer(bare, "damage"), ==, "Damage");
    g_autoptr(Fixture) drawn =
        fixture_new("main.flow", "", RN_DEFAULT_SCENE,
                    "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, \"spriteRenderer\": {}}}]}", NULL);
    g_assert_cmpstr(first_offer(drawn, "flip"), ==, "Flip X");
}

static void test_fixes(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow", "var score: number = 4\non start { print(self.health.hp); print(\"\") }", NULL);
    fixture_fix(fixture, "Add Health");
    rn_edit_set_formula(fixture_begin(fixture), print_node(fixture, 1), printed_pin(fixture), "scroe + 1");
    fixture_end(fixture);
    fixture_fix(fixture, "Use “score”");
    assert_plays(fixture, "30\n5\n");
}

static void assert_completes(Fixture *fixture, const char *formula, const char *expected, size_t expected_typed) {
    size_t typed;
    g_autoptr(GPtrArray) names = rn_complete_formula(fixture->scope, fixture->graph, formula, &typed);
    g_assert_cmpstr(names->len > 0 ? names->pdata[0] : NULL, ==, expected);
    g_assert_cmpuint(typed, ==, expected_typed);
}

static void test_formula_help(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", "var score: number\non start { print(\"\") }", NULL);
    assert_completes(fixture, "1 + sco", "score", 3);
    assert_completes(fixture, "self.health.maxH", "maxHp", 4);
    assert_completes(fixture, "score", NULL, 5);
    g_autofree char *before = fixture_bytes(fixture);
    g_assert_null(
        rn_check_formula(fixture->scope, fixture->document, print_node(fixture, 0), printed_pin(fixture), "score * 2"));
    g_autofree char *problem =
        rn_check_formula(fixture->scope, fixture->document, print_node(fixture, 0), printed_pin(fixture), "lives * 2");
    g_assert_nonnull(strstr(problem, "lives"));
    g_autofree char *after = fixture_bytes(fixture);
    g_assert_cmpstr(before, ==, after);
}

static void test_starting_here(void) {
    g_autofree char *scene = with_quotes("{'objects': [{'id': 'parent', 'x': 100, 'y': 200, 'children': ["
                                         "{'id': 'child', 'x': 10, 'y': 20, 'components': {'main': {}}}]}]}");
    g_autoptr(Fixture) fixture = fixture_new(
        "main.flow", "on start { let made = Objects.create(\"a\"); print(made.position); Audio.playAt(\"\") }",
        "main.scene.json", scene, NULL);
    assert_plays(fixture, "(0, 0)\n");
    for (const char *const *subject = FILES("Objects.create", "Audio.playAt"); *subject; subject++) {
        const char *node = fixture_node(fixture, "call", *subject, 0);
        rn_edit_start_here(fixture_begin(fixture), node, rn_analysis_signature(fixture->analysis, node));
        fixture_end(fixture);
    }
    assert_plays(fixture, "(110, 220)\n");
    assert_has(fixture_bytes(fixture), "\"position\": \"self.worldPosition\"");
}

static int score(const char *query, const char *title, const char *aliases) {
    RnMatchable matchable = rn_matchable_new(title, aliases, "Health");
    g_auto(GStrv) words = rn_match_words(query);
    int result = rn_match_score(&matchable, words);
    rn_matchable_clear(&matchable);
    return result;
}

static void test_matching(void) {
    g_assert_cmpint(score("if", "Branch", "if else"), >, score("if", "Shift", NULL));
    g_assert_cmpint(score("damage", "Damage", NULL), >, score("damage", "On Damaged", NULL));
    g_assert_cmpint(score("+", "Add", "+ plus"), >, 0);
    g_assert_cmpint(score("dmg", "Damage", NULL), >, 0);
    g_assert_cmpint(score("  health  ÉTÉ ", "Ete", NULL), >, 0);
    g_assert_cmpint(score("damage zebra", "Damage", NULL), ==, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/commands/deleting-heals", test_deleting_heals);
    g_test_add_func("/commands/conversions", test_conversions);
    g_test_add_func("/commands/copies-are-independent", test_copies_are_independent);
    g_test_add_func("/commands/pasting-text", test_pasting_text);
    g_test_add_func("/commands/text-keeps-reroutes-and-formulas", test_text_keeps_reroutes_and_formulas);
    g_test_add_func("/commands/ranking", test_ranking);
    g_test_add_func("/commands/text-keeps-places", test_text_keeps_places);
    g_test_add_func("/commands/fixes", test_fixes);
    g_test_add_func("/commands/formula-help", test_formula_help);
    g_test_add_func("/commands/starting-here", test_starting_here);
    g_test_add_func("/commands/matching", test_matching);
    return g_test_run();
}
