/* After any rename the game must print the same, and the old name must be gone from where it meant the declaration. */
#include "tests/editor/fixture.h"

#include "graph/edit/assist.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/rename.h"

static unsigned count_in_project(Fixture *fixture, const char *word) {
    g_autofree char *bytes = fixture_bytes(fixture);
    unsigned count = 0;
    for (const char *at = bytes; (at = strstr(at, word)); at++)
        count++;
    return count;
}

static void rename_to(Fixture *fixture, RnDeclarationPath path, const char *name, const char *expected) {
    g_autoptr(GError) error = NULL;
    assert_plays(fixture, expected);
    rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope, path, name, &error);
    g_assert_no_error(error);
    fixture_end(fixture);
    assert_plays(fixture, expected);
}

static void test_variable(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.flow",
        "property speed: number = 1\non start { speed += 1; print(\"=speed * 2\"); let speed = 100; print(\"=speed\") "
        "}\n"
        "on start { print(\"=\\\"speed \\{speed\\}\\\"\") }",
        "other.flow",
        "var speed: number = 9\non start { print(self.main.speed); print(\"=self.main.speed + speed + G.speed\") }",
        "project.json", "{\"globals\": {\"G\": \"main\"}}", RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {\"speed\": 5}, \"other\": {}}}]}", NULL);
    fixture_make_formulas(fixture);
    g_autoptr(GArray) uses = rn_find_uses(fixture->project, fixture->scope, fixture->document, "speed");
    g_assert_cmpuint(uses->len, ==, 6);
    rename_to(fixture, (RnDeclarationPath){"speed"}, "pace", "4\n100\nspeed 2\n12\n100\nspeed 6\n6\n17\n");
    /* The local and its use, the word in the text, and the other graph's own variable and its use. */
    g_assert_cmpuint(count_in_project(fixture, "speed"), ==, 5);
}

static void test_function(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "function mix(left: number, right: number): number { print(\"=left\"); return left * 10 + right }\n"
                    "function half(whole: number): number { return whole / 2 }\n"
                    "on start { print(mix(1, 2)); print(\"=half(whole: 8)\") }",
                    "other.flow", "on start { let n = 3; print(self.main.mix(n, 4)) }", RN_DEFAULT_SCENE,
                    "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, \"other\": {}}}]}", NULL);
    fixture_make_formulas(fixture);
    const char *expected = "1\n12\n4\n3\n34\n";
    g_autofree char *result =
        g_strdup(((RnDeclaration *)rn_graph_find_declaration(fixture->graph, "mix")->results->pdata[0])->name);
    rename_to(fixture, (RnDeclarationPath){"mix", "left"}, "tens", expected);
    rename_to(fixture, (RnDeclarationPath){"mix", result, true}, "sum", expected);
    rename_to(fixture, (RnDeclarationPath){"mix"}, "combine", expected);
    rename_to(fixture, (RnDeclarationPath){"half", "whole"}, "all", expected);
    rename_to(fixture, (RnDeclarationPath){"half"}, "halve", expected);
    g_assert_cmpuint(count_in_project(fixture, "mix") + count_in_project(fixture, "half") +
                         count_in_project(fixture, "whole"),
                     ==, 0);

    /* The wires and values of the other parameter stay. */
    rn_edit_remove_member(fixture_begin(fixture), fixture->project, fixture->scope,
                          (RnDeclarationPath){"combine", "right"});
    fixture_end(fixture);
    assert_plays(fixture, "1\n10\n4\n3\n30\n");
}

static void test_network_action(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.flow", "network function poke() { print(1) }\non start { self.networkInput.request() }", "other.flow",
        "network function poke() { print(2) }\non start { self.networkInput.request() }", RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {}, "
        "\"networkInput\": {\"component\": \"main\", \"action\": \"poke\"}}}, "
        "{\"id\": \"b\", \"components\": {\"other\": {}, "
        "\"networkInput\": {\"component\": \"other\", \"action\": \"poke\"}}}]}",
        NULL);
    rename_to(fixture, (RnDeclarationPath){"poke"}, "nudge", "1\n2\n");
}

static void test_types_and_messages(void) {
    g_autoptr(Fixture) fixture = fixture_new(
        "main.flow",
        "enum Mood { calm, angry }\nrecord Item { weight: number, mood: Mood }\nmessage hit(power: number)\n"
        "property bag: list<Item>\nvar mood: Mood = Mood.angry\n"
        "on start { print(bag[0].weight); print(\"=bag[0].weight + Item(weight: 1).weight\")\n"
        "  print(\"=bag[0].mood == Mood.angry\"); print(mood == Mood.angry); broadcast hit(6) }",
        "other.flow", "message hit(power: number)\non message hit(power) { print(power); print(\"=power + 1\") }",
        RN_DEFAULT_SCENE,
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"main\": {\"bag\": [{\"weight\": 3, \"mood\": \"angry\"}]}, "
        "\"other\": {}}}]}",
        NULL);
    fixture_make_formulas(fixture);
    const char *expected = "3\n4\ntrue\ntrue\n6\n7\n";
    rename_to(fixture, (RnDeclarationPath){"Item", "weight"}, "mass", expected);
    rename_to(fixture, (RnDeclarationPath){"Mood", "angry"}, "cross", expected);
    rename_to(fixture, (RnDeclarationPath){"Item"}, "Thing", expected);
    rename_to(fixture, (RnDeclarationPath){"Mood"}, "Temper", expected);
    rename_to(fixture, (RnDeclarationPath){"hit", "power"}, "force", expected);
    rename_to(fixture, (RnDeclarationPath){"hit"}, "struck", expected);
    for (const char *const *gone = RN_CHOICES("weight", "angry", "Item", "Mood", "hit"); *gone; gone++)
        g_assert_cmpuint(count_in_project(fixture, *gone), ==, 0);
}

static void test_members_that_share_a_name(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "record Pet { name: text }\nrecord Owner { name: text, pet: Pet }\n"
                    "var all: list<Owner> = [Owner(name: \"o\", pet: Pet(name: \"p\"))]\n"
                    "function both(): (name: text, pet: Pet) { return \"f\", Pet(name: \"q\") }\n"
                    "on start { let one = all[0]; print(\"=one.name + one.pet.name + all[all.length - 1].pet.name\")\n"
                    "  print(\"=self.name + both().name + both().pet.name + (one.pet).name\")\n"
                    "  let one = one.pet; print(\"=not (one.name == \\\"\\{this.all[0].name\\}\\\")\") }",
                    NULL);
    fixture_make_formulas(fixture);
    const char *expected = "opp\nherofqp\ntrue\n";
    rename_to(fixture, (RnDeclarationPath){"Pet", "name"}, "nick", expected);
    /* Its declaration, a literal, a Make Record and five uses in formulas. */
    g_assert_cmpuint(count_in_project(fixture, "nick"), ==, 8);
    rename_to(fixture, (RnDeclarationPath){"Owner", "name"}, "title", expected);
    rename_to(fixture, (RnDeclarationPath){"both", "name", true}, "word", expected);
    rename_to(fixture, (RnDeclarationPath){"all"}, "owners", expected);
}

static void test_record_of_a_table(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "record Item { cost: number }\n"
                    "on start { print(table(Item, \"a.csv\")[0].cost); print(\"=table(Item, \\\"a.csv\\\").length\") }",
                    "a.csv", "cost\n7\n", NULL);
    fixture_make_formulas(fixture);
    rename_to(fixture, (RnDeclarationPath){"Item"}, "Thing", "7\n1\n");
    g_assert_cmpuint(count_in_project(fixture, "Item"), ==, 0);
}

static void test_local(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow", "on start { let a = 1; print(\"=a\") }\non start { let a = 2; print(\"=a\") }", NULL);
    fixture_make_formulas(fixture);
    g_assert_true(
        rn_edit_rename_output(fixture_begin(fixture), fixture_node(fixture, "let", NULL, 0), "value", "first", NULL));
    fixture_end(fixture);
    assert_plays(fixture, "1\n2\n");
    g_assert_cmpuint(count_in_project(fixture, "first"), ==, 2);
}

static void test_refusals(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow", "var a: number\nvar b: number\non start { let c = 1; print(\"=a + c\") }", NULL);
    fixture_make_formulas(fixture);
    for (const char *const *name = RN_CHOICES("b", "c", "two words", "", "if"); *name; name++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope,
                                      (RnDeclarationPath){"a"}, *name, &error));
        g_assert_error(error, RN_EDIT_ERROR, 0);
        g_assert_null(rn_history_end(fixture->history));
    }
}

static void test_a_parameter_takes_no_name_that_a_formula_means(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "var a = 1\nvar b = 2\n"
                    "function f(p: number) { let c = 4; print(\"=a + p\") }\non start { f(10); print(\"=b\") }",
                    NULL);
    fixture_make_formulas(fixture);
    for (const char *const *name = RN_CHOICES("a", "c"); *name; name++) {
        g_assert_false(rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope,
                                      (RnDeclarationPath){"f", "p"}, *name, NULL));
        g_assert_null(rn_history_end(fixture->history));
    }
    rename_to(fixture, (RnDeclarationPath){"f", "p"}, "b", "11\n2\n");
}

static void test_declarations_that_share_a_name(void) {
    g_autoptr(Fixture) fixture =
        fixture_new("main.flow",
                    "message open(width: number)\nfunction open(speed: number) { print(speed) }\n"
                    "var shut: number = 3\nmessage shut()\n"
                    "on start { open(1); broadcast open(2); print(shut) }\non message open(width) { print(width) }",
                    NULL);
    const char *expected = "1\n3\n2\n";
    rename_to(fixture, (RnDeclarationPath){"open", "speed"}, "pace", expected);
    rename_to(fixture, (RnDeclarationPath){"message:open", "width"}, "gap", expected);
    g_assert_cmpuint(count_in_project(fixture, "speed") + count_in_project(fixture, "\"name\": \"width\""), ==, 0);
    rename_to(fixture, (RnDeclarationPath){"open"}, "unlock", expected);
    g_assert_cmpint(rn_graph_find_declaration(fixture->graph, "unlock")->kind, ==, RN_DECLARATION_FUNCTION);
    g_assert_cmpint(rn_graph_find_declaration(fixture->graph, "open")->kind, ==, RN_DECLARATION_MESSAGE);

    rn_edit_remove_declaration(fixture_begin(fixture), "message:shut");
    fixture_end(fixture);
    g_assert_null(rn_graph_find_by_key(fixture->graph, "message:shut"));
    assert_plays(fixture, expected);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rename/variable", test_variable);
    g_test_add_func("/rename/parameter-hides-nothing", test_a_parameter_takes_no_name_that_a_formula_means);
    g_test_add_func("/rename/function", test_function);
    g_test_add_func("/rename/network-action", test_network_action);
    g_test_add_func("/rename/types-and-messages", test_types_and_messages);
    g_test_add_func("/rename/members-that-share-a-name", test_members_that_share_a_name);
    g_test_add_func("/rename/declarations-that-share-a-name", test_declarations_that_share_a_name);
    g_test_add_func("/rename/record-of-a-table", test_record_of_a_table);
    g_test_add_func("/rename/local", test_local);
    g_test_add_func("/rename/refusals", test_refusals);
    return g_test_run();
}
