/* Random edits of every kind, after which undoing gives back each earlier state to the byte, and redoing each later. */
#include "tests/editor/fixture.h"

#include "graph/edit/assist.h"
#include "graph/edit/collapse.h"
#include "graph/edit/fixes.h"
#include "graph/edit/fragment.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/rename.h"
#include "graph/edit/retext.h"
#include "graph/edit/scene/objects.h"
#include "runtime/catalog.h"
#include "tests/support/rounds.h"

enum {
    SEEDS = 40,
    EDITS = 60,
};

static const char rules[] = "property speed: number = 2\n"
                            "record Item { name: text, count: number }\n"
                            "enum Mood { calm, angry }\n"
                            "message hit(amount: number)\n"
                            "function twice(x: number): number { return x * 2 }\n"
                            "on start { let a = Item(name: \"k\", count: twice(speed))\n"
                            "  if a.count > 3 { print(Mood.angry); send hit(1) to self } else { wait(1) }\n"
                            "  for i from 1 to 3 { speed += i }; print(speed) }\n"
                            "on message hit(amount) { print(amount) }\n";
static const char scene[] =
    "{\"odd\": 1, \"objects\": [{\"y\": \"7\", \"id\": \"hero\", \"components\": {\"main\": {\"speed\": 5},"
    "\"timer\": {}}, \"children\": [{\"id\": \"hat\"}]}, {\"id\": \"coin2\"}]}";

typedef struct {
    Fixture *fixture;
    GRand *random;
    RnEdit edit, scene;
} Player;

static unsigned roll(Player *player, unsigned count) {
    return (unsigned)g_rand_int_range(player->random, 0, (int)count);
}

static void *any_of(Player *player, const GPtrArray *things) {
    return things->len > 0 ? things->pdata[roll(player, things->len)] : NULL;
}

static const char *any_node(Player *player) {
    const RnNode *node = any_of(player, player->fixture->graph->nodes);
    return node ? node->id : "missing";
}

static const char *any_pin(Player *player, const char *node, bool is_output) {
    const RnSignature *signature = rn_analysis_signature(player->fixture->analysis, node);
    unsigned count = !signature ? 0 : is_output ? signature->output_count : signature->input_count;
    return count ? (is_output ? signature->outputs : signature->inputs)[roll(player, count)].id : "missing";
}

static void edit_nodes(Player *player) {
    Fixture *fixture = player->fixture;
    const char *node = any_node(player), *other = any_node(player), *input = any_pin(player, node, false);
    RnWire wire = rn_wire_of(other, any_pin(player, other, true), node, input);
    g_autoptr(JsonNode) number = rn_json_new_number(roll(player, 5));
    g_autoptr(GArray) offers = rn_scope_list_offers(fixture->scope, fixture->graph);
    const RnOffer *offer = &g_array_index(offers, RnOffer, roll(player, offers->len));
    switch (roll(player, 9)) {
    case 0:
        rn_edit_add_node(player->edit, offer->type, offer->subject, (RnVec2){roll(player, 900), 0.5});
        break;
    case 1:
        rn_edit_move_node(player->edit, node, (RnVec2){roll(player, 900), -8});
        break;
    case 2:
        rn_edit_connect(player->edit, &wire);
        break;
    case 3:
        rn_edit_connect_fitting(player->edit, fixture->scope, fixture->analysis, &wire, (RnVec2){0});
        break;
    case 4:
        rn_edit_set_literal(player->edit, node, input, number);
        break;
    case 5:
        rn_edit_set_formula(player->edit, node, input, "speed + a.count");
        break;
    case 6:
        rn_edit_set_setting(player->edit, node, "count", number);
        rn_edit_drop_lost_pins(player->edit, fixture->scope, node);
        break;
    case 7:
        rn_edit_rename_output(player->edit, other, wire.from_pin, roll(player, 2) ? "b" : NULL, NULL);
        break;
    default:
        rn_edit_clear_pin(player->edit, node, input, false);
    }
}

static void edit_selection(Player *player) {
    Fixture *fixture = player->fixture;
    g_autoptr(GHashTable) nodes = set_of(any_node(player), any_node(player), NULL);
    g_autoptr(RnGraph) fragment = rn_fragment_new(fixture->graph, nodes);
    g_autoptr(RnGraph) retyped = NULL;
    g_autoptr(GHashTable) made = NULL;
    g_autofree char *name = rn_unused_name(fixture->graph->declarations, "part");
    const RnDiagnostic *problem = any_of(player, fixture->problems);
    switch (roll(player, 6)) {
    case 0:
        rn_edit_remove_nodes(player->edit, nodes, roll(player, 2));
        break;
    case 1:
        made = rn_edit_insert_fragment(player->edit, fixture->scope, fragment, (RnVec2){8, 8});
        break;
    case 2:
        rn_edit_collapse(player->edit, fixture->analysis, nodes, name, 500, NULL);
        break;
    case 3:
        made = rn_edit_expand(player->edit, fixture->analysis, any_node(player), NULL);
        break;
    case 4:
        if (problem)
            rn_edit_fix(player->edit, fixture->project, fixture->scope, problem);
        break;
    default:
        retyped = rn_graph_from_text(fixture->project, rn_builtin_catalog(), fixture->document, rules, false, NULL);
        if (retyped)
            rn_edit_become(player->edit, fixture->analysis, retyped);
    }
}

static void edit_declarations(Player *player) {
    Fixture *fixture = player->fixture;
    const RnDeclaration *owner = any_of(player, fixture->graph->declarations);
    const RnDeclaration *member = owner && roll(player, 2) ? any_of(player, owner->members) : NULL;
    RnDeclarationPath path = {owner ? owner->name : "missing", member ? member->name : NULL};
    g_autofree char *name = rn_unused_name(fixture->graph->declarations, "fresh");
    g_autoptr(JsonNode) number = rn_json_new_number(roll(player, 5));
    switch (roll(player, 8)) {
    case 0:
        rn_edit_add_declaration(player->edit, roll(player, RN_DECLARATION_MEMBER), name, (RnVec2){0});
        break;
    case 1:
        if (owner && !owner->type)
            rn_edit_add_member(player->edit,
                               (RnDeclarationPath){path.key, name, owner->kind == RN_DECLARATION_FUNCTION});
        break;
    case 2:
        rn_edit_remove_declaration(player->edit, path.key);
        break;
    case 3:
        rn_edit_remove_member(player->edit, fixture->project, fixture->scope, path);
        break;
    case 4:
        rn_edit_set_initial(player->edit, path, number);
        rn_edit_set_option(player->edit, path, "max", number);
        rn_edit_set_help(player->edit, path, name);
        break;
    case 5:
        rn_edit_set_shown(player->edit, path.key, roll(player, 2));
        rn_edit_describe_graph(player->edit, (RnGraphAbout){name});
        break;
    default:
        rn_edit_rename(player->edit, fixture->project, fixture->scope, path, name, NULL);
    }
}

static void edit_scene(Player *player) {
    static const char *const objects[] = {"hero", "hat", "coin2"}, *const components[] = {"timer", "pickup", "main"};
    const char *object = objects[roll(player, G_N_ELEMENTS(objects))],
               *component = components[roll(player, G_N_ELEMENTS(components))];
    g_autoptr(JsonNode) value = roll(player, 3) ? rn_json_new_number(roll(player, 5)) : NULL;
    g_autoptr(RnSceneTree) tree =
        rn_scene_tree_new(player->fixture->project, player->fixture->scope, player->scene.document);
    RnSceneObject *found = rn_scene_tree_find(tree, object);
    if (!found)
        return;
    /* tests/scenes goes through the rest of these commands. */
    if (roll(player, 2))
        rn_edit_add_component(player->scene, found, rn_scope_find_component(player->fixture->scope, component));
    else
        rn_edit_set_field(player->scene, found, roll(player, 2) ? component : NULL, "y", value);
}

static void play_seed(unsigned seed) {
    static void (*const kinds[])(Player *) = {edit_nodes, edit_nodes, edit_selection, edit_declarations, edit_scene};
    g_autoptr(Fixture) fixture = fixture_new("main.flow", rules, RN_DEFAULT_SCENE, scene, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_random_set_seed(seed);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(states, fixture_bytes(fixture));
    for (int i = 0; i < EDITS; i++) {
        Player player = {fixture,
                         random,
                         fixture_begin(fixture),
                         {fixture->history, rn_project_find(fixture->project, RN_DEFAULT_SCENE)}};
        kinds[roll(&player, G_N_ELEMENTS(kinds))](&player);
        if (roll(&player, 10) == 0)
            rn_history_cancel(fixture->history);
        else if (rn_history_end(fixture->history))
            g_ptr_array_add(states, fixture_bytes(fixture));
        assert_text(fixture_bytes(fixture), states->pdata[states->len - 1]);
        fixture_check(fixture);
    }
    g_assert_cmpuint(states->len, >, EDITS / 4);
    for (unsigned i = states->len - 1; i-- > 0;) {
        g_assert_nonnull(rn_history_undo(fixture->history));
        assert_text(fixture_bytes(fixture), states->pdata[i]);
    }
    g_assert_null(rn_history_undo(fixture->history));
    g_assert_false(rn_project_is_modified(fixture->project));
    for (unsigned i = 1; i < states->len; i++) {
        g_assert_nonnull(rn_history_redo(fixture->history));
        assert_text(fixture_bytes(fixture), states->pdata[i]);
    }
    g_assert_null(rn_history_redo(fixture->history));
}

static void test_random_edits(void) {
    for (unsigned seed = 1; seed <= ROUNDS(SEEDS); seed++) {
        g_test_message("seed %u", seed);
        play_seed(seed);
    }
}

static void move_merging(Fixture *fixture, double x) {
    rn_edit_move_node(rn_history_begin(fixture->history, fixture->document, "Move", "drag"),
                      fixture_node(fixture, "on", NULL, 0), (RnVec2){x, 0});
    rn_history_end(fixture->history);
}

static void test_a_drag_is_one_step(void) {
    g_autoptr(Fixture) fixture = fixture_new("main.flow", rules, NULL);
    const RnNode *node = rn_graph_find_node(fixture->graph, fixture_node(fixture, "on", NULL, 0));
    move_merging(fixture, 1);
    move_merging(fixture, 2);
    rn_history_seal(fixture->history);
    move_merging(fixture, 3);
    move_merging(fixture, 4);
    g_assert_true(rn_history_undo(fixture->history)->only_moves);
    g_assert_cmpfloat(node->x, ==, 2);
    rn_history_undo(fixture->history);
    g_assert_false(node->placed);

    move_merging(fixture, 9);
    g_assert_null(rn_history_peek_redo(fixture->history));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/history/random-edits", test_random_edits);
    g_test_add_func("/history/a-drag-is-one-step", test_a_drag_is_one_step);
    return g_test_run();
}
