/* Commands on trees and machines, judged by the text that the brain then prints as; and their pages and layout. */
#include "tests/editor/fixture.h"

#include "graph/build/build.h"
#include "graph/check/offers.h"
#include "graph/edit/branches.h"
#include "graph/edit/compare.h"
#include "graph/edit/fixes.h"
#include "graph/edit/fragment.h"
#include "graph/edit/nodes.h"
#include "graph/edit/rename.h"
#include "graph/edit/retext.h"
#include "graph/edit/starters.h"
#include "graph/edit/states.h"
#include "graph/pages/page-diagram.h"
#include "graph/text/text.h"
#include "runtime/catalog.h"
#include "runtime/world/world.h"
#include "tests/support/rounds.h"

/* On one line, without the word that marks an action as a leaf. */
static void assert_reads(Fixture *fixture, const char *expected) {
    g_autofree char *text = rn_text_print(fixture->scope, fixture->graph, fixture->problems);
    g_autoptr(GRegex) gaps = g_regex_new("\\s+(do )?", 0, 0, NULL);
    g_autofree char *line = g_regex_replace_literal(gaps, text, -1, 0, " ", 0, NULL);
    g_assert_cmpstr(g_strstrip(line), ==, expected);
}

static const char *say(Fixture *fixture, unsigned nth) {
    return fixture_node(fixture, "call", "Debug.print", nth);
}

static const char *state(Fixture *fixture, const char *name) {
    return fixture_node(fixture, "machine.state", name, 0);
}

static void test_reordering(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.brain", "tree { sequence { print(\"a\"); print(\"b\"); print(\"c\") } }", NULL);
    const char *a = say(fixture, 0), *b = say(fixture, 1), *c = say(fixture, 2),
               *sequence = fixture_node(fixture, "tree.sequence", NULL, 0);
    g_autoptr(RnGraph) before = rn_graph_copy(fixture->graph);
    g_assert_true(rn_edit_move_part(fixture_begin(fixture), c, (RnPartSeat){sequence, b}, NULL));
    fixture_end(fixture);
    assert_reads(fixture, "tree { sequence { print(\"a\") print(\"c\") print(\"b\") } }");
    g_autoptr(GPtrArray) differences = rn_graph_compare(before, fixture->graph);
    g_assert_cmpuint(differences->len, ==, 1);

    /* Each swap halves a gap, until the orders have to be spaced out. */
    RnEdit edit = fixture_begin(fixture);
    for (int i = 0; i < 101; i++)
        rn_edit_shift_part(edit, i % 2 ? c : b, -1);
    rn_edit_shift_part(edit, a, 1);
    g_assert_false(rn_edit_move_part(edit, sequence, (RnPartSeat){sequence}, NULL));
    g_assert_false(rn_edit_move_part(edit, b, (RnPartSeat){c}, NULL));
    fixture_end(fixture);
    assert_reads(fixture, "tree { sequence { print(\"b\") print(\"a\") print(\"c\") } }");
}

static void test_wrapping_and_removing(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.brain", "tree { task { print(\"a\") }; print(\"b\") }", NULL);
    g_autoptr(GHashTable) both = set_of(fixture_node(fixture, "tree.task", NULL, 0), say(fixture, 1), NULL);
    g_autoptr(GHashTable) wrapper =
        rn_id_set_of(rn_edit_wrap_parts(fixture_begin(fixture), both, "tree.utilitySelector", NULL));
    fixture_end(fixture);
    assert_reads(fixture, "tree { utilitySelector { score { task { print(\"a\") } } score { print(\"b\") } } }");
    rn_edit_remove_parts(fixture_begin(fixture), wrapper, true);
    fixture_end(fixture);
    assert_reads(fixture, "tree { score { task { print(\"a\") } } score { print(\"b\") } }");
    g_autoptr(GHashTable) first = rn_id_set_of(fixture_node(fixture, "tree.score", NULL, 0));
    rn_edit_remove_parts(fixture_begin(fixture), first, false);
    fixture_end(fixture);
    g_assert_cmpuint(fixture->graph->nodes->len, ==, 3);

    g_autoptr(GHashTable) leaf = rn_id_set_of(say(fixture, 0));
    g_autoptr(GHashTable) decorator =
        rn_id_set_of(rn_edit_wrap_parts(fixture_begin(fixture), leaf, "tree.invert", NULL));
    rn_edit_remove_parts((RnEdit){fixture->history, fixture->document}, decorator, false);
    fixture_end(fixture);
    assert_reads(fixture, "tree { score { print(\"b\") } }");
}

static void test_states(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.brain",
                    "machine { state A { to C on \"x\"; state B { enter { print(\"b\") } } } state C { to B } }", NULL);
    g_autoptr(GHashTable) a = rn_id_set_of(state(fixture, "A"));
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(fixture->graph);
    g_autoptr(GHashTable) branch = rn_list_branches(anatomy, a);
    g_autoptr(RnGraph) fragment = rn_fragment_new(fixture->graph, branch);
    RnEdit edit = fixture_begin(fixture);
    g_hash_table_unref(
        rn_edit_insert_branches(edit, fixture->scope, fragment, (RnPartSeat){anatomy->root->id}, (RnVec2){0}, NULL));
    rn_edit_remove_parts(edit, a, false);
    rn_edit_make_initial(edit, state(fixture, "A2"));
    fixture_end(fixture);
    assert_reads(fixture, "machine { state A2 { to C on \"x\" state B2 { enter { print(\"b\") } } } state C { } }");
    g_assert_cmpuint(fixture->problems->len, ==, 0);
}

static void test_pasting_text(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.brain", "var up: bool\ntree { }", NULL);
    RnPartSeat root = {fixture_node(fixture, "tree", NULL, 0)};
    for (const char *const *text = RN_CHOICES("check up", "print(\"a\")", "tree { invert { check up } }"); *text;
         text++) {
        g_autoptr(RnGraph) fragment =
            rn_branches_parse(fixture->project, rn_builtin_catalog(), fixture->document, RN_PAGE_TREE, *text, NULL);
        g_hash_table_unref(
            rn_edit_insert_branches(fixture_begin(fixture), fixture->scope, fragment, root, (RnVec2){0}, NULL));
        fixture_end(fixture);
    }
    assert_reads(fixture, "var up: bool tree { check up print(\"a\") invert { check up } }");
    g_autoptr(RnGraph) states = rn_branches_parse(fixture->project, rn_builtin_catalog(), fixture->document,
                                                  RN_PAGE_MACHINE, "state A { }", NULL);
    g_assert_null(rn_edit_insert_branches(fixture_begin(fixture), fixture->scope, states, root, (RnVec2){0}, NULL));
    g_assert_null(rn_history_end(fixture->history));
}

static void rename_variable(Fixture *fixture, RnDocument *home, const char *old_name, const char *name) {
    RnEdit edit = {fixture_begin(fixture).history, home};
    g_assert_true(rn_edit_rename(edit, fixture->project, fixture->scope, (RnDeclarationPath){old_name}, name, NULL));
    fixture_end(fixture);
    g_autofree char *bytes = fixture_bytes(fixture);
    g_assert_null(strstr(bytes, old_name));
}

static void test_extracting_and_renaming(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.brain",
        "property count: number\nfunction one(): number { return 1 }\nfunction two(): number { return one() + 1 }\n"
        "tree { sequence { count += two(); task { waitTicks(1) } }; print(count); subtree \"old.brain\"(pace: 7) }",
        "old.brain", "property pace: number\ntree { print(pace) }", "other.flow",
        "on start { print(self.aiBrain.getBehaviorNumber(\"count\")) }", RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"other\": {}, "
        "\"aiBrain\": {\"behavior\": \"main.brain\", \"overrides\": {\"count\": 10}}}}]}",
        NULL);
    const char *expected = "10\n12\n7\n14\n7\n";
    assert_plays(fixture, expected);
    g_autoptr(GHashTable) branch = rn_id_set_of(fixture_node(fixture, "tree.sequence", NULL, 0));
    g_assert_nonnull(rn_edit_extract_subtree(fixture_begin(fixture), fixture->project, fixture->scope, branch,
                                             "part.brain.json", NULL));
    fixture_end(fixture);
    assert_plays(fixture, expected);
    rename_variable(fixture, rn_project_find(fixture->project, "part.brain.json"), "count", "total");
    rename_variable(fixture, rn_project_find_graph(fixture->project, "old.brain"), "pace", "speed");
    assert_plays(fixture, expected);
}

static void test_extracting_around_a_subtree(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.brain", "var n: number = 5\ntree { succeed { subtree \"inner.brain\" }; wait(9) }",
                    "inner.brain", "var n: number\ntree { print(n) }", NULL);
    g_autoptr(GHashTable) branch = rn_id_set_of(fixture_node(fixture, "tree.succeed", NULL, 0));
    rn_edit_extract_subtree(fixture_begin(fixture), fixture->project, fixture->scope, branch, "part.brain.json", NULL);
    fixture_end(fixture);
    g_assert_cmpuint(fixture->graph->nodes->len, ==, 3);
    assert_plays(fixture, "5\n");
}

static void test_renaming_a_state(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.brain", "machine { state A { } state Old { to A when self.aiBrain.isInState(\"Old\") } }", "rival.brain",
        "machine { state B { } state Old { } }", "ours.flow",
        "on start { waitTicks(2); self.aiBrain.travel(\"Old\") }\n"
        "on aiBrain.stateExited(name: \"Old\") { print(\"left\") }",
        "theirs.flow", "on start { waitTicks(2); print(self.aiBrain.travel(\"Old\")) }", RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"ours\": {}, \"aiBrain\": {\"behavior\": \"main.brain\"}}},"
        "{\"id\": \"b\", \"components\": {\"theirs\": {}, \"aiBrain\": {\"behavior\": \"rival.brain\"}}}]}",
        NULL);
    assert_plays(fixture, "true\nleft\n");
    RnEdit edit = fixture_begin(fixture);
    g_assert_false(rn_edit_rename_state(edit, fixture->project, fixture->scope, state(fixture, "Old"), "A", NULL));
    g_assert_true(
        rn_edit_rename_state(edit, fixture->project, fixture->scope, state(fixture, "Old"), "\"{New}\" \\", NULL));
    fixture_end(fixture);
    assert_plays(fixture, "true\nleft\n");
}

static void test_text_keeps_the_machine(void) {
    const char *start = "var n: number\nmachine { state A { to B when n > 1; tick { n += 1 } } state B { to A after ";
    g_autofree char *first = g_strconcat(start, "1 } }", NULL), *second = g_strconcat(start, "2 } }", NULL);
    g_autoptr(Fixture) fixture = fixture_new("main.brain", first, NULL);
    g_autoptr(RnGraph) before = rn_graph_copy(fixture->graph);
    g_autoptr(RnGraph) wanted =
        rn_graph_from_text(fixture->project, rn_builtin_catalog(), fixture->document, second, false, NULL);
    rn_edit_become(fixture_begin(fixture), fixture->analysis, wanted);
    fixture_end(fixture);
    g_autoptr(GPtrArray) differences = rn_graph_compare(before, fixture->graph);
    g_assert_cmpuint(differences->len, ==, 1);
    g_assert_cmpstr(((RnDifference *)differences->pdata[0])->detail, ==, "after: 1 → 2");
}

static void test_the_guard(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.brain.json", "{}", "watch.flow",
        "on aiBrain.stateEntered(name) { print(name) }\n"
        "on start { waitUntil(self.x >= 96); let p = find(\"Player\"); p.x = 200; wait(2); print(round(self.x))\n"
        "  p.x = 900; waitUntil(self.aiBrain.isInState(\"Patrol\")); print(self.x < 3) }",
        RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"Player\", \"x\": 900}, {\"id\": \"guard\", \"components\": {\"watch\": {}}}]}",
        NULL);
    RnEdit edit = fixture_begin(fixture);
    rn_edit_start_brain(edit, fixture->project, rn_builtin_catalog(), RN_STARTER_GUARD);
    fixture_end(fixture);
    g_autoptr(RnSceneTree) tree =
        rn_scene_tree_new(fixture->project, fixture->scope, rn_project_find(fixture->project, RN_DEFAULT_SCENE));
    rn_edit_attach_graph(fixture_begin(fixture), fixture->scope, rn_scene_tree_at(tree, 1), fixture->graph);
    g_assert_false(rn_can_attach_graph(fixture->scope, rn_scene_tree_at(tree, 1), fixture->graph));
    g_assert_cmpuint(rn_supply_component(NULL, fixture->project, fixture->scope, "main.brain", "health"), ==, 1);
    fixture_end(fixture);
    g_assert_cmpuint(fixture->problems->len, ==, 0);

    g_autoptr(RnPackage) package = rn_build(fixture->project, rn_builtin_catalog(), NULL, fixture->problems);
    g_autoptr(GString) printed = g_string_new(NULL);
    g_autoptr(RnWorld) world =
        rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){.print = collect_line, .context = printed}, NULL);
    for (int tick = 0; tick < 600; tick++)
        rn_world_step(world);
    g_assert_cmpstr(printed->str, ==, "Patrol\nChase\n200\nReturn\nPatrol\ntrue\n");
}

static void test_pages(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.brain", "on start { print(0) }\nmachine { state A { exit { print(1) }; tree { task { print(2) } } } }",
        NULL);
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(fixture->graph);
    g_autoptr(GString) trails = g_string_new(NULL);
    for (unsigned i = 0; i < 3; i++) {
        RnPage page = rn_page_of(anatomy, rn_graph_find_node(fixture->graph, say(fixture, i)));
        for (; page.kind != RN_PAGE_MACHINE; page = rn_page_above(anatomy, page)) {
            g_autofree char *title = rn_page_title(anatomy, fixture->analysis, page);
            g_string_append_printf(trails, "%s < ", title);
        }
        g_string_append(trails, "| ");
    }
    g_assert_cmpstr(trails->str, ==, "Functions and Events < | A < | Task < Tree of A < | ");
}

/* Random edits */

static void assert_sound_layout(const RnDiagram *diagram, RnPageKind kind) {
    for (unsigned i = 0; i < diagram->boxes->len; i++) {
        const RnBox *box = diagram->boxes->pdata[i];
        if (box->parent && kind == RN_PAGE_TREE)
            g_assert_cmpfloat(box->rect.y, >, box->parent->rect.y + box->parent->rect.height);
        else if (box->parent)
            g_assert_true(rn_rect_encloses(box->parent->rect, box->rect));
        for (unsigned j = 0; box->kind != RN_BOX_LABEL && j < i; j++) {
            const RnBox *earlier = diagram->boxes->pdata[j];
            g_assert_true(rn_box_holds(earlier, box) || !rn_rect_overlaps(earlier->rect, box->rect));
            if (kind == RN_PAGE_TREE && earlier->rect.y == box->rect.y)
                g_assert_cmpfloat(earlier->rect.x, <, box->rect.x);
        }
    }
}

static void edit_at_random(Fixture *fixture, GRand *random) {
    g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(fixture->graph);
    g_autoptr(GArray) offers = rn_scope_list_tree_offers(fixture->scope, fixture->graph);
    const RnOffer *offer = &g_array_index(offers, RnOffer, g_rand_int_range(random, 0, 30));
    const RnNode *part = anatomy->parts->pdata[g_rand_int_range(random, 0, (int)anatomy->parts->len)],
                 *other = anatomy->parts->pdata[g_rand_int_range(random, 0, (int)anatomy->parts->len)];
    g_autoptr(GHashTable) chosen = rn_id_set_of(part->id);
    g_autoptr(GHashTable) branch = rn_list_branches(anatomy, chosen);
    g_autoptr(RnGraph) fragment = rn_fragment_new(fixture->graph, branch);
    g_autoptr(GHashTable) added = NULL;
    bool is_state = rn_node_kind_can_hold(rn_node_kind(part), RN_NODE_STATE);
    RnEdit edit = fixture_begin(fixture);
    int choice = g_rand_int_range(random, 0, 10);
    if (choice < 3 && is_state)
        rn_edit_add_part(edit, "machine.state", NULL, (RnPartSeat){part->id});
    else if (choice < 3 && rn_node_kind(part) != RN_NODE_TRANSITION)
        rn_edit_add_part(edit, offer->type, offer->subject, rn_seat_near(anatomy, part));
    else if (choice < 5 && is_state && rn_node_kind(other) == RN_NODE_STATE)
        rn_edit_add_transition(edit, part->id, other->id);
    else if (choice < 5)
        rn_edit_wrap_parts(edit, chosen, offer->type, NULL);
    else if (choice == 5)
        rn_edit_move_part(edit, part->id, (RnPartSeat){other->id}, NULL);
    else if (choice == 6)
        rn_edit_move_node(edit, part->id,
                          (RnVec2){g_rand_int_range(random, -90, 300), g_rand_int_range(random, -90, 300)});
    else if (choice == 7)
        rn_edit_remove_parts(edit, chosen, g_rand_boolean(random));
    else if (anatomy->parts->len < 60)
        added = rn_edit_insert_branches(edit, fixture->scope, fragment, (RnPartSeat){other->id}, (RnVec2){0}, NULL);
    fixture_end(fixture);
}

/* No command may leave a part adrift, or a transition without its state. */
static void test_random_edits(void) {
    g_autoptr(RnLettering) lettering = rn_lettering_new();
    for (unsigned seed = 1; seed <= ROUNDS(20); seed++) {
        g_test_message("seed %u", seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fixture) fixture = fixture_new(
            "main.brain",
            seed % 2 ? "tree { task { print(1) } }" : "machine { state A { tree { task { print(1) } } } }", NULL);
        g_autofree char *before = fixture_bytes(fixture);
        for (int i = 0; i < 60; i++) {
            edit_at_random(fixture, random);
            for (unsigned p = 0; p < fixture->problems->len; p++) {
                const RnDiagnostic *problem = fixture->problems->pdata[p];
                if (problem->problem == RN_PROBLEM_UNREACHABLE || problem->problem == RN_PROBLEM_UNKNOWN_NAME ||
                    problem->problem == RN_PROBLEM_MISPLACED_NODE || problem->problem == RN_PROBLEM_DUPLICATE_NAME)
                    g_assert_cmpstr(problem->message, ==, NULL);
            }
        }
        g_autoptr(RnAnatomy) anatomy = rn_anatomy_new(fixture->graph);
        RnPage page = rn_page_first(anatomy);
        g_autoptr(RnDiagram) diagram = rn_page_diagram_new(anatomy, page, fixture->analysis, NULL, lettering);
        assert_sound_layout(diagram, page.kind);
        while (rn_history_undo(fixture->history))
            continue;
        g_autofree char *after = fixture_bytes(fixture);
        g_assert_cmpstr(before, ==, after);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/brains/reordering", test_reordering);
    g_test_add_func("/brains/wrapping-and-removing", test_wrapping_and_removing);
    g_test_add_func("/brains/states", test_states);
    g_test_add_func("/brains/pasting-text", test_pasting_text);
    g_test_add_func("/brains/extracting-and-renaming", test_extracting_and_renaming);
    g_test_add_func("/brains/extracting-around-a-subtree", test_extracting_around_a_subtree);
    g_test_add_func("/brains/renaming-a-state", test_renaming_a_state);
    g_test_add_func("/brains/text-keeps-the-machine", test_text_keeps_the_machine);
    g_test_add_func("/brains/the-guard", test_the_guard);
    g_test_add_func("/brains/pages", test_pages);
    g_test_add_func("/brains/random-edits", test_random_edits);
    return g_test_run();
}
