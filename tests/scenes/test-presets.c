/* Presets, dropped files, and the graphs that are written from events. */
#include "tests/scenes/scene-fixture.h"

#include "graph/build/build.h"
#include "graph/edit/files/files.h"
#include "graph/edit/files/homes.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "graph/edit/scene/rules.h"
#include "runtime/catalog.h"
#include "tests/scenes/print-field.h"

static void add(Scene *scene, const char *id, double x, double y) {
    g_autoptr(GPtrArray) presets = rn_presets_load();
    scene_end(scene, rn_edit_add_preset(scene_begin(scene), scene->fixture->project, scene->tree,
                                        rn_presets_find(presets, id), (RnVec2){x, y}, &scene->error));
    g_assert_true(rn_step_update_disk(rn_history_peek_undo(scene->fixture->history), NULL));
}

static RnWorld *play(Scene *scene, int ticks) {
    assert_text(scene_problems(scene), "");
    g_autoptr(RnPackage) package = rn_build(scene->fixture->project, rn_builtin_catalog(), NULL, NULL);
    RnWorld *world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
    for (int tick = 0; tick <= ticks; tick++)
        rn_world_step(world);
    g_assert_cmpuint(rn_world_error_count(world), ==, 0);
    return world;
}

static double number_in(RnWorld *world, const char *id, const char *component, const char *field) {
    g_autofree char *printed = print_field(world, id, component, field);
    g_assert_nonnull(printed);
    return g_ascii_strtod(printed, NULL);
}

static void test_each_plays_alone_and_twice(void) {
    g_autoptr(GPtrArray) presets = rn_presets_load();
    g_assert_cmpuint(presets->len, >=, 14);
    for (unsigned i = 0; i < presets->len; i++) {
        g_autoptr(Scene) scene = scene_new("", NULL);
        g_autofree char *before = fixture_bytes(scene->fixture);
        add(scene, ((RnPreset *)presets->pdata[i])->id, 100, 100);
        add(scene, ((RnPreset *)presets->pdata[i])->id, 400, 100);
        rn_world_free(play(scene, 30));
        rn_history_undo(scene->fixture->history);
        rn_history_undo(scene->fixture->history);
        assert_text(fixture_bytes(scene->fixture), before);
    }
}

/* The inspector's presets leave nothing of one another behind, and are what the Add menu's of the same names have. */
static void test_presets_of_a_component(void) {
    const RnDescriptor *soft = rn_catalog_find(rn_builtin_catalog(), "softBody2d");
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'components': {'softBody2d': {'showMesh': true}}}", NULL);
    for (const RnFieldPreset *preset = soft->presets; preset->label; preset++) {
        g_autofree char *id = g_ascii_strdown(preset->label, -1);
        add(scene, id, 0, 0);
        g_autofree char *before = scene_own(scene, "a");
        for (int round = 0; round < 2; round++) {
            if (round > 0) {
                rn_history_undo(scene->fixture->history);
                scene_open(scene, RN_DEFAULT_SCENE);
                assert_text(scene_own(scene, "a"), before);
            }
            rn_edit_apply_preset(scene_begin(scene), scene_get(scene, "a"), soft->id, preset->label);
            scene_end(scene, NULL);
        }
        for (const RnField *field = soft->fields; field->about.id; field++) {
            g_autoptr(JsonNode) applied = rn_scene_object_read(scene_get(scene, "a"), soft->id, &field->about);
            g_autoptr(JsonNode) added = rn_scene_object_read(scene_get(scene, id), soft->id, &field->about);
            g_assert_cmpint(rn_literal_equal(applied, added), ==,
                            !g_strv_contains(RN_CHOICES("color", "showMesh"), field->about.id));
        }
    }
}

static void test_a_platformer(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'pilot', 'components': {'main': {}}}", "main.flow",
        "var top: number = 1000\non tick { top = min(top, find('Player').y) }\n"
        "on start { wait(0.5); Input.press('jump'); wait(0.5); Input.release('jump'); wait(0.1); Input.press('jump');"
        " wait(0.8); Input.press('move_right'); wait(0.4); Input.release('move_right') }",
        NULL);
    add(scene, "platform", 200, 500);
    add(scene, "platformer-player", 100, 450);
    add(scene, "coin", 150, 460);
    add(scene, "spike", 220, 468);
    g_autoptr(RnWorld) world = play(scene, 145);
    /* One jump, and none in the air: 720² / (2 × 1800) is 144 px. */
    g_assert_cmpfloat_with_epsilon(number_in(world, "pilot", "main", "top"), 460 - 144, 1);
    g_assert_cmpfloat_with_epsilon(number_in(world, "player", NULL, "x"), 100 + 0.4 * 280, 6);
    g_assert_cmpfloat_with_epsilon(number_in(world, "player", NULL, "y"), 460, 1);
    g_assert_cmpfloat(number_in(world, "player", "health", "hp"), ==, 2);
    assert_text(print_field(world, "coin", "pickup", "collected"), "true");
}

#define PILOT(flow) scene_new("{'id': 'pilot', 'components': {'main': {}}}", "main.flow", flow, NULL)

static void test_a_switch_opens_its_door(void) {
    g_autoptr(Scene) scene = PILOT("var stopped = 0\non start { Input.press('interact'); Input.press('move_right');"
                                   " wait(1.5); Input.release('interact'); Input.release('move_right');"
                                   " stopped = find('Player').x; find('Player').x = 200; wait(0.5);"
                                   " Input.press('interact') }");
    add(scene, "platform", 220, 500);
    add(scene, "platformer-player", 100, 460);
    add(scene, "switch", 200, 464);
    g_autoptr(RnWorld) world = play(scene, 180);
    g_assert_cmpfloat_with_epsilon(number_in(world, "pilot", "main", "stopped"), 360 - 12 - 16, 0.1);
    g_assert_cmpfloat(number_in(world, "door", NULL, "y"), ==, 436 - 96);
}

static void test_a_firefight(void) {
    g_autoptr(Scene) scene =
        PILOT("var left = -1\non start { Input.movePointer(300, 100); Input.pressButton('left'); wait(3);"
              " left = Combat.countAlive('enemy') }");
    add(scene, "gunner", 100, 100);
    add(scene, "explosive-barrel", 300, 100);
    add(scene, "turret", 300, 121);
    add(scene, "mortar", 100, 450);
    add(scene, "enemy-spawner", 900, 700);
    g_autoptr(RnWorld) world = play(scene, 180);
    /* The barrel takes the turret with it after one bullet, and one grenade lands. The mortar and two raiders remain.
     */
    g_assert_null(print_field(world, "turret", NULL, "x"));
    g_assert_cmpfloat_with_epsilon(number_in(world, "gunner", "health", "hp"), 10 - 1 - 2, 1e-6);
    g_assert_cmpfloat(number_in(world, "pilot", "main", "left"), ==, 3);
}

static void test_pieces_on_a_grid(void) {
    g_autoptr(Scene) scene = PILOT("var left = -1\non start { Input.press('move_right'); wait(0.3);"
                                   " Input.release('move_right'); wait(0.2); left = find('Goal').gridGoal.remaining;"
                                   " Input.press('undo') }");
    add(scene, "grid-player", 60, 100);
    add(scene, "grid-crate", 100, 90);
    add(scene, "grid-walker", 96, 192);
    g_autoptr(RnWorld) world = play(scene, 70);
    g_assert_cmpfloat(number_in(world, "pilot", "main", "left"), ==, 0);
    g_assert_cmpfloat(number_in(world, "crate", NULL, "x"), ==, 128);
    g_assert_cmpfloat(number_in(world, "gridWalker", NULL, "x"), ==, 96 + 128);
}

static void test_a_crate_holds_a_plate_down(void) {
    g_autoptr(Scene) scene = PILOT("var open = 0\non start { wait(1); open = find('Door').y; destroy(find('Crate')) }");
    add(scene, "platform", 220, 500);
    add(scene, "crate", 100, 450);
    add(scene, "pressure-plate", 100, 480);
    g_autoptr(RnWorld) world = play(scene, 120);
    g_assert_cmpfloat(number_in(world, "pilot", "main", "open"), ==, 436 - 96);
    g_assert_cmpfloat(number_in(world, "door", NULL, "y"), ==, 436);
}

static void test_a_fall_ends_at_the_checkpoint(void) {
    g_autoptr(Scene) scene = PILOT("on start { Input.press('move_right'); wait(1.3); Input.release('move_right') }");
    add(scene, "platform", 220, 500);
    add(scene, "platformer-player", 100, 460);
    add(scene, "checkpoint", 250, 452);
    g_autoptr(RnWorld) world = play(scene, 150);
    g_assert_cmpfloat(number_in(world, "player", NULL, "x"), ==, 250);
    g_assert_cmpfloat(number_in(world, "player", "health", "hp"), ==, 2);
}

static void test_an_exit_starts_the_scene_again(void) {
    g_autoptr(Scene) scene = PILOT("var start = 0\non start { start = Time.tick; Input.press('move_right') }");
    add(scene, "platform", 220, 500);
    add(scene, "platformer-player", 100, 460);
    add(scene, "level-exit", 300, 448);
    g_autoptr(RnWorld) world = play(scene, 60);
    g_assert_cmpfloat(number_in(world, "pilot", "main", "start"), >, 30);
}

static void test_machines(void) {
    g_autoptr(Scene) scene = PILOT("on start { Input.press('move_right') }");
    add(scene, "windmill", 1000, 100);
    add(scene, "seesaw", 2000, 100);
    add(scene, "crate", 2050, 68);
    add(scene, "spring-platform", 3000, 100);
    add(scene, "crate", 3000, 68);
    add(scene, "platform", 200, 500);
    add(scene, "cart", 150, 442);
    g_autoptr(RnWorld) world = play(scene, 180);
    g_assert_cmpfloat_with_epsilon(number_in(world, "windmill", NULL, "rotation"), 3 * 2 * 180 / G_PI, 1);
    g_assert_cmpfloat_with_epsilon(number_in(world, "seesaw", NULL, "rotation"), 20, 2.5);
    /* Its own weight sinks it by 10 px, and the crate's in proportion. */
    g_assert_cmpfloat_with_epsilon(number_in(world, "sprung-platform", NULL, "y"), 110 + 10.0 * 48 * 48 / (128 * 16),
                                   1);
    g_assert_cmpfloat(number_in(world, "cart", NULL, "x"), >, 250);
}

static void test_ropes(void) {
    g_autoptr(Scene) scene = PILOT("var low = 0; var end = 0; var right = 0\n"
                                   "on tick { right = max(right, find('Wrecking Ball').x)\n"
                                   " low = find('Post').rope.pointAt(0.5).y; end = find('Rope').rope.pointAt(1).y }");
    add(scene, "rope", -1000, 0);
    add(scene, "slack-rope", -2000, 0);
    add(scene, "wrecking-ball", 0, 0);
    g_autoptr(RnWorld) world = play(scene, 120);
    g_assert_cmpfloat_with_epsilon(number_in(world, "pilot", "main", "end"), 192, 2);
    /* The sag of a catenary of 290 px between points 256 px apart. */
    g_assert_cmpfloat_with_epsilon(number_in(world, "pilot", "main", "low"), 59.7, 4);
    g_assert_cmpfloat_with_epsilon(number_in(world, "pilot", "main", "right"), 160, 10);
}

static void test_a_beam_breaks_under_a_blow(void) {
    for (int fall = 0; fall <= 300; fall += 300) {
        g_autoptr(Scene) scene = scene_new("", NULL);
        add(scene, "breakable-beam", 100, 500);
        add(scene, "crate", 140, 468 - fall);
        g_autoptr(RnWorld) world = play(scene, 120);
        g_assert_cmpint(number_in(world, "beam", NULL, "y") > 520, ==, fall > 0);
    }
}

static void test_an_arrow_sticks_and_trips_a_wire(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'wall', 'x': 330, 'height': 2000, 'components': {'collider2d': {}}}", NULL);
    add(scene, "arrow", 100, 300);
    add(scene, "tripwire", 295, 250);
    g_autoptr(RnWorld) world = play(scene, 60);
    assert_text(print_field(world, "arrow", "projectile", "stuck"), "true");
    g_assert_cmpfloat(number_in(world, "door", NULL, "y"), ==, 250 - 96);
}

static void test_top_down(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'pilot', 'components': {'main': {}}}", "main.flow",
                                       "on start { Input.press('move_up') }", NULL);
    add(scene, "top-down-player", 100, 500);
    add(scene, "coin", 100, 440);
    add(scene, "platform", 100, 350);
    g_autoptr(RnWorld) world = play(scene, 90);
    g_assert_cmpfloat_with_epsilon(number_in(world, "player", NULL, "y"), 350 + 16 + 20, 1);
    assert_text(print_field(world, "coin", "pickup", "collected"), "true");
}

static void drop(Scene *scene, RnStageDrop file) {
    GPtrArray *ids = rn_edit_drop_file(scene_begin(scene), scene->fixture->project, scene->tree, file, &scene->error);
    if (ids)
        scene_end(scene, ids);
}

static void test_drops(void) {
    g_autoptr(Scene) scene =
        scene_new("", "Héro <1>.png", "", "hit.wav", "", "notes.txt", "", "a.prefab.json", "{'object': {'id': 'a'}}",
                  "idle.brain", "tree { sequence { check true } }", NULL);
    drop(scene, (RnStageDrop){"Héro <1>.png", {10, 20}, .size = {48, 96}});
    assert_text(scene_own(scene, "héro-1"), "name: 'Héro <1>', width: 48, height: 96, x: 10, y: 20, components: { "
                                            "'spriteRenderer': { 'assetLibraryId': 'Héro <1>.png' } }");
    drop(scene, (RnStageDrop){"hit.wav"});
    drop(scene, (RnStageDrop){"a.prefab.json", {5, 0}});
    drop(scene, (RnStageDrop){"main.flow.json"});
    drop(scene, (RnStageDrop){"main.flow.json", .onto = scene_get(scene, "a")});
    drop(scene, (RnStageDrop){"idle.brain.json", .onto = scene_get(scene, "a")});
    assert_text(scene_own(scene, "a"),
                "prefab: 'a.prefab.json', x: 5, components: { 'main': {}, 'aiBrain': { 'behavior': 'idle.brain' } }");
    drop(scene, (RnStageDrop){"notes.txt"});
    scene_refuses(scene, "notes.txt");
    assert_text(scene_outline(scene), "héro-1 hit a main");
    assert_text(scene_problems(scene), "");
}

/* Rules */

static void test_an_event_gets_a_graph(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'a', 'name': 'Old <gold> & \\'coin\\'', 'components': {'pickup': {}, 'timer#fuse': {}}}", NULL);
    RnProject *project = scene->fixture->project;
    g_assert_null(rn_find_rule(scene_get(scene, "a"), "pickup.collected").graph);
    RnRule first =
        rn_edit_add_rule(scene_begin(scene), project, scene_get(scene, "a"), "pickup.collected", &scene->error);
    scene_end(scene, NULL);
    RnRule second =
        rn_edit_add_rule(scene_begin(scene), project, scene_get(scene, "a"), "timer#fuse.completed", &scene->error);
    scene_end(scene, NULL);
    g_assert_cmpstr(first.graph->path, ==, "oldGoldCoinRules.flow.json");
    g_assert_true(second.graph == first.graph);
    g_assert_cmpstr(rn_find_rule(scene_get(scene, "a"), "pickup.collected").node, ==, first.node);
    assert_text(scene_problems(scene), "");
}

static void test_a_new_graph_stays_out_of_the_playtests(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a'}", "tests/x.flow", "", "tests/y.flow", "", "tests/dummy.prefab.json",
                                       "{\"object\": {\"id\": \"dummy\"}}", NULL);
    RnProject *project = scene->fixture->project;
    assert_text(rn_project_home_for(project, RN_HINT_COMPONENT), "");
    assert_text(rn_project_path_for(project, "Big/Door.", ".prefab.json"), "prefabs/Big Door.prefab.json");
    RnRule rule = rn_edit_add_rule(scene_begin(scene), project, scene_get(scene, "a"), "object.start", &scene->error);
    scene_end(scene, NULL);
    g_assert_cmpstr(rule.graph->path, ==, "aRules.flow.json");
}

static RnRule connect_to(Scene *scene, const char *id, const char *target, const char *action) {
    g_autoptr(GArray) actions = rn_list_actions(scene_get(scene, target));
    bool is_offered = false;
    for (unsigned i = 0; i < actions->len; i++)
        is_offered |= g_str_equal(g_array_index(actions, RnRuleAction, i).subject, action);
    g_assert_true(is_offered);
    RnRule rule = rn_edit_connect_event(scene_begin(scene), scene->fixture->project, scene_get(scene, id),
                                        "object.start", scene_get(scene, target), action, &scene->error);
    scene_end(scene, NULL);
    return rule;
}

static void test_connect(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'key', 'components': {'main': {}}}, {'id': 'twin', 'components': {'main': {}}},"
                  "{'id': 'door', 'name': 'Health', 'components': {'health': {}}}, {'id': 'wall', 'name': '12'}",
                  NULL);
    /* Its twin has the graph "main" too, and must not get the rule. */
    RnRule rule = connect_to(scene, "key", "door", "health.kill");
    g_assert_cmpstr(rule.graph->path, ==, "keyRules.flow.json");
    g_assert_true(connect_to(scene, "key", "wall", "Objects.destroy").graph == rule.graph);
    connect_to(scene, "key", "door", "object.moveBy");
    connect_to(scene, "twin", "twin", "Objects.destroy");
    assert_text(scene_own(scene, "key"),
                "components: { 'main': {}, 'keyRules': { 'healthObject': 'door', 'target': 'wall' } }");
    g_autoptr(RnWorld) world = play(scene, 2);
    g_assert_cmpfloat(number_in(world, "door", "health", "hp"), ==, 0);
    g_assert_null(print_field(world, "wall", NULL, "x"));
    g_assert_null(print_field(world, "twin", NULL, "x"));
    g_assert_cmpfloat(number_in(world, "key", NULL, "x"), ==, 0);
}

static void test_a_patroller(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'thief', 'x': 100, 'y': 900, 'components': {'main': {}}}", "main.flow",
                                       "on start { wait(4); self.y = 180; wait(0.5); self.y = 900 }", NULL);
    add(scene, "patroller", 100, 100);
    scene_set(scene, "patroller", "patrol", "target", "'thief'");
    /* 160 px take 2 s, and it rests for 1 s. Halfway back it sees the thief, and later goes home again. */
    g_autoptr(RnWorld) resting = play(scene, 150), chasing = NULL, home = NULL;
    g_assert_cmpfloat(number_in(resting, "patroller", NULL, "x"), ==, 260);
    chasing = play(scene, 270);
    g_assert_cmpfloat(number_in(chasing, "patroller", NULL, "y"), >, 110);
    home = play(scene, 350);
    g_assert_cmpfloat(number_in(home, "patroller", NULL, "x"), ==, 100);
    g_assert_cmpfloat(number_in(home, "patroller", NULL, "y"), ==, 100);
}

static void test_spouts_and_drains_share_the_water(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'pond', 'components': {'fluid2d': {'initialFill': false}}}", NULL);
    add(scene, "spout", 200, 100);
    add(scene, "drain", 200, 300);
    g_assert_null(rn_scene_tree_find(scene->tree, "water"));
    g_autoptr(RnWorld) world = play(scene, 120);
    /* It holds only what is on its way down, which takes half a second. */
    g_assert_cmpfloat_with_epsilon(number_in(world, "pond", "fluid2d", "particleCount"), 0.5 * 60, 8);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/presets/each-plays-alone-and-twice", test_each_plays_alone_and_twice);
    g_test_add_func("/presets/of-a-component", test_presets_of_a_component);
    g_test_add_func("/presets/a-platformer", test_a_platformer);
    g_test_add_func("/presets/a-patroller", test_a_patroller);
    g_test_add_func("/presets/a-switch-opens-its-door", test_a_switch_opens_its_door);
    g_test_add_func("/presets/a-crate-holds-a-plate-down", test_a_crate_holds_a_plate_down);
    g_test_add_func("/presets/a-firefight", test_a_firefight);
    g_test_add_func("/presets/pieces-on-a-grid", test_pieces_on_a_grid);
    g_test_add_func("/presets/a-fall-ends-at-the-checkpoint", test_a_fall_ends_at_the_checkpoint);
    g_test_add_func("/presets/an-exit-starts-the-scene-again", test_an_exit_starts_the_scene_again);
    g_test_add_func("/presets/machines", test_machines);
    g_test_add_func("/presets/spouts-and-drains-share-the-water", test_spouts_and_drains_share_the_water);
    g_test_add_func("/presets/ropes", test_ropes);
    g_test_add_func("/presets/a-beam-breaks-under-a-blow", test_a_beam_breaks_under_a_blow);
    g_test_add_func("/presets/an-arrow-sticks-and-trips-a-wire", test_an_arrow_sticks_and_trips_a_wire);
    g_test_add_func("/presets/top-down", test_top_down);
    g_test_add_func("/presets/drops", test_drops);
    g_test_add_func("/rules/an-event-gets-a-graph", test_an_event_gets_a_graph);
    g_test_add_func("/rules/a-new-graph-stays-out-of-the-playtests", test_a_new_graph_stays_out_of_the_playtests);
    g_test_add_func("/rules/connect", test_connect);
    return g_test_run();
}
