/* Prefabs and their instances: in files, in checks, in play and under the commands. */
#include "tests/scenes/scene-fixture.h"

#include "graph/edit/fixes.h"
#include "graph/edit/rename.h"
#include "runtime/catalog.h"

#define REPORTER                                                         \
    "main.flow", "property target: object\nproperty power: number = 1\n" \
                 "on start { print('{self.id} {self.name} {power} {target.id} {self.worldPosition.x}') }"
#define TURRET                                                                                          \
    "turret.prefab.json",                                                                               \
        "{'object': {'id': 'base', 'name': 'Turret', 'x': 999, 'components': {'health': {'maxHp': 5}}," \
        " 'children': [{'id': 'gun', 'x': 10, 'components': {'main': {'target': 'base', 'power': 2}}}]}}"
#define FORT                                                                                                    \
    "fort.prefab.json",                                                                                         \
        "{'object': {'id': 'fort', 'children': [{'id': 'flag'}, {'id': 'left', 'prefab': 'turret.prefab.json'," \
        " 'x': 100, 'overrides': {'gun': {'components': {'main': {'target': 'flag'}}}}}]}}"
#define TWO_TURRETS "{'id': 'a', 'prefab': 'turret.prefab.json'}, {'id': 'b', 'prefab': 'turret.prefab.json', 'x': 50}"

static void test_references_are_remapped(void) {
    g_autoptr(Scene) scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    assert_text(scene_outline(scene), "a(a/gun) b(b/gun)");
    g_assert_cmpstr(rn_scene_object_title(scene_get(scene, "b")), ==, "Turret");
    assert_plays(scene->fixture, "a/gun gun 2 a 10\nb/gun gun 2 b 60\n");
}

static void test_nesting(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'f', 'prefab': 'fort.prefab.json', 'x': 1000, 'overrides': {'left/gun': {'components':"
                  " {'main': {'power': 9}}}}}, {'id': 'maker', 'components': {'maker': {}}}",
                  REPORTER, TURRET, FORT, "maker.flow", "on start { spawn('fort.prefab.json', 5, 0) }", NULL);
    assert_text(scene_outline(scene), "f(f/flag f/left(f/left/gun)) maker");
    assert_plays(scene->fixture, "f/left/gun gun 9 f/flag 1110\nleft/gun gun 2 flag 115\n");
}

static void test_variant(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'v', 'prefab': 'big.prefab.json'}", REPORTER, TURRET, "big.prefab.json",
                                       "{'object': {'id': 'big', 'prefab': 'turret.prefab.json', 'scaleX': 3}}", NULL);
    assert_plays(scene->fixture, "v/big/gun gun 2 v 30\n");
}

static void test_instances_are_live(void) {
    g_autoptr(Scene) scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    scene_set(scene, "b/gun", "main", "power", "7");
    scene_set(scene, "b", "health", "maxHp", "30");
    g_autofree char *text = rn_document_to_text(scene->tree->document);
    g_assert_cmpstr(g_strdelimit(text, "\"", '\''), ==,
                    "{\n  'format': 1,\n  'objects': [\n"
                    "    { 'id': 'a', 'prefab': 'turret.prefab.json' },\n"
                    "    { 'id': 'b', 'prefab': 'turret.prefab.json', 'x': 50, 'components': {\n"
                    "      'health': { 'maxHp': 30 }\n"
                    "    }, 'overrides': {\n"
                    "      'gun': { 'components': {\n"
                    "        'main': { 'power': 7 }\n"
                    "      } }\n"
                    "    } }\n  ]\n}\n");
    scene_open(scene, "turret.prefab.json");
    scene_set(scene, "gun", "main", "power", "3");
    scene_set(scene, "gun", NULL, "x", "20");
    assert_plays(scene->fixture, "a/gun gun 3 a 20\nb/gun gun 7 b 70\n");

    scene_open(scene, RN_DEFAULT_SCENE);
    scene_set(scene, "b/gun", "main", "power", "3");
    scene_set(scene, "b", "health", "maxHp", "5");
    assert_text(scene_own(scene, "b"), "prefab: 'turret.prefab.json', x: 50");
}

static char *list_overrides(Scene *scene, const char *id) {
    g_autoptr(GArray) overrides = rn_instance_list_overrides(scene_get(scene, id));
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < overrides->len; i++) {
        RnOverride each = g_array_index(overrides, RnOverride, i);
        g_string_append_printf(out, "%s:%s:%s ", each.object->id, each.component ? each.component : "",
                               each.field ? each.field : "");
    }
    return g_strchomp(g_string_free(out, FALSE));
}

static Scene *overridden_turrets(void) {
    Scene *scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    RnEdit edit = scene_begin(scene);
    rn_edit_remove_component(edit, scene_get(scene, "b"), "health");
    rn_edit_add_component(edit, scene_get(scene, "b/gun"), rn_catalog_find(rn_builtin_catalog(), "timer"));
    scene_end(scene, NULL);
    scene_set(scene, "b", NULL, "name", "'Bertha'");
    scene_set(scene, "b/gun", "timer", "duration", "4");
    scene_set(scene, "b/gun", "main", "target", "'b/gun'");
    scene_set(scene, "b/gun", NULL, "x", "0");
    assert_text(list_overrides(scene, "b"), "b:health: b/gun::x b/gun:timer: b/gun:main:target");
    return scene;
}

static void test_revert(void) {
    g_autoptr(Scene) scene = overridden_turrets();
    g_assert_false(rn_scene_object_has(scene_get(scene, "b"), "health"));
    rn_edit_revert_override(scene_begin(scene), (RnOverride){scene_get(scene, "b"), "health"});
    scene_end(scene, NULL);
    g_assert_cmpfloat(rn_scene_object_number(scene_get(scene, "b"), "health", "maxHp", 0), ==, 5);
    rn_edit_revert_instance(scene_begin(scene), scene_get(scene, "b"));
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "b"), "prefab: 'turret.prefab.json', x: 50, name: 'Bertha'");
}

static void test_apply(void) {
    g_autoptr(Scene) scene = overridden_turrets();
    rn_edit_apply_instance(scene_begin(scene), scene_get(scene, "b"));
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "b"), "prefab: 'turret.prefab.json', x: 50, name: 'Bertha'");
    assert_plays(scene->fixture, "a/gun gun 2 a/gun 0\nb/gun gun 2 b/gun 50\n");
    scene_open(scene, "turret.prefab.json");
    assert_text(scene_own(scene, "base"), "name: 'Turret', x: 999");
    assert_text(scene_own(scene, "gun"),
                "components: { 'main': { 'target': 'gun', 'power': 2 }, 'timer': { 'duration': 4 } }");
}

static void test_apply_goes_one_level(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'f', 'prefab': 'fort.prefab.json'}", REPORTER, TURRET, FORT, NULL);
    scene_set(scene, "f/left/gun", "main", "power", "8");
    rn_edit_apply_override(scene_begin(scene), (RnOverride){scene_get(scene, "f/left/gun"), "main", "power"});
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "f"), "prefab: 'fort.prefab.json'");
    scene_open(scene, "fort.prefab.json");
    assert_text(scene_own(scene, "left/gun"), "components: { 'main': { 'target': 'flag', 'power': 8 } }");
}

static void test_make_and_unlink(void) {
    const char *path = "L’été <&> \"2\".prefab.json";
    g_autoptr(Scene) scene =
        scene_new("{'id': 'door', 'x': 100}, {'id': 'lever', 'x': 200, 'components': {'main': {'target': 'door'}}},"
                  "{'id': 'spy', 'components': {'main': {'target': 'lever'}}}",
                  REPORTER, NULL);
    g_autofree char *before = fixture_bytes(scene->fixture);
    scene_end(scene, rn_edit_make_prefab(scene_begin(scene), scene->fixture->project, scene_choose(scene, "door lever"),
                                         path, &scene->error));
    assert_text(scene_outline(scene), "l-été-2(l-été-2/door l-été-2/lever) spy");
    scene_end(scene, rn_edit_add_instance(scene_begin(scene), scene->tree, path, (RnVec2){500, 0}, &scene->error));
    assert_plays(
        scene->fixture,
        "l-été-2/lever lever 1 l-été-2/door 200\nspy spy 1 l-été-2/lever 0\nl-été-3/lever lever 1 l-été-3/door 550\n");

    rn_edit_unlink_instances(scene_begin(scene), scene_choose(scene, "l-été-2/door"));
    scene_end(scene, NULL);
    assert_text(scene_outline(scene), "l-été-2(door lever) spy l-été-3(l-été-3/door l-été-3/lever)");
    assert_plays(scene->fixture, "lever lever 1 door 200\nspy spy 1 lever 0\nl-été-3/lever lever 1 l-été-3/door 550\n");
    while (rn_history_undo(scene->fixture->history))
        ;
    assert_text(fixture_bytes(scene->fixture), before);
}

static void test_graphs_follow_new_ids(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'house', 'children': [{'id': 'door', 'x': 7}]}, {'id': 'spy', 'components': {'spy': {}}}",
                  "spy.flow.json",
                  "{'nodes': [{'id': 's', 'type': 'on', 'subject': 'object.start'}, {'id': 'p', 'type': 'call', "
                  "'subject': 'Debug.print'},"
                  "{'id': 'q', 'type': 'call', 'subject': 'Debug.print', 'values': {'text': 'door'}},"
                  "{'id': 'g', 'type': 'get', 'subject': 'object.x', 'values': {'@target': 'door'}}],"
                  "'wires': [['s', '>then', 'p', '>'], ['p', '>then', 'q', '>'], ['g', 'value', 'p', 'text']]}",
                  NULL);
    scene_end(scene, rn_edit_make_prefab(scene_begin(scene), scene->fixture->project, scene_choose(scene, "house"),
                                         "house.prefab.json", &scene->error));
    assert_plays(scene->fixture, "7\ndoor\n");
    rn_edit_unlink_instances(scene_begin(scene), scene_choose(scene, "house"));
    scene_end(scene, NULL);
    assert_plays(scene->fixture, "7\ndoor\n");
}

static void test_duplicate_follows_parts(void) {
    g_autoptr(Scene) scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    scene_set(scene, "b/gun", "main", "target", "'b/gun'");
    scene_end(scene,
              rn_edit_duplicate_objects(scene_begin(scene), scene_choose(scene, "b"), (RnVec2){0}, &scene->error));
    assert_text(scene_own(scene, "b2/gun"), "components: { 'main': { 'target': 'b2/gun' } }");
}

static void test_parts_stay_in_place(void) {
    g_autoptr(Scene) scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    rn_edit_remove_objects(scene_begin(scene), scene_choose(scene, "a/gun"), &scene->error);
    scene_refuses(scene, "part of a prefab");
    rn_edit_move_objects(scene_begin(scene), scene_choose(scene, "b"), scene_get(scene, "a/gun"), NULL, &scene->error);
    scene_refuses(scene, "part of a prefab");
    rn_edit_move_objects(scene_begin(scene), scene_choose(scene, "b"), scene_get(scene, "a"), NULL, &scene->error);
    scene_end(scene, NULL);
    assert_text(scene_outline(scene), "a(a/gun b(b/gun))");
    scene_open(scene, "turret.prefab.json");
    rn_edit_remove_objects(scene_begin(scene), scene_choose(scene, "base"), &scene->error);
    scene_refuses(scene, "the prefab itself");
}

static void test_cycles_are_refused(void) {
    g_autoptr(Scene) scene = scene_new("", REPORTER, TURRET, FORT, NULL);
    scene_open(scene, "turret.prefab.json");
    for (const char *const *path = RN_CHOICES("turret.prefab.json", "fort.prefab.json"); *path; path++) {
        g_assert_null(rn_edit_add_instance(scene_begin(scene), scene->tree, *path, (RnVec2){0}, &scene->error));
        scene_refuses(scene, "cannot contain itself");
    }

    g_autoptr(Scene) typed = scene_new("{'id': 's', 'prefab': 'a.prefab.json'}", "a.prefab.json",
                                       "{'object': {'id': 'a', 'children': [{'id': 'x', 'prefab': 'b.prefab.json'}]}}",
                                       "b.prefab.json", "{'object': {'id': 'b', 'prefab': 'a.prefab.json'}}", NULL);
    assert_text(
        scene_problems(typed),
        "main.scene.json:1: error: s: “a.prefab.json” leads to a prefab that contains itself. Remove that instance.\n"
        "a.prefab.json:1: error: x: “b.prefab.json” leads to a prefab that contains itself. Remove that instance.\n"
        "b.prefab.json:1: error: b: “a.prefab.json” leads to a prefab that contains itself. Remove that instance.\n");
}

static char *many_of(const char *prefab) {
    GString *text = g_string_new("{'object': {'id': 'top', 'children': [{'id': 'first'}");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(text, ", {'id': 'o%d', 'prefab': '%s.prefab.json'}", i, prefab);
    return g_string_free(g_string_append(text, "]}}"), FALSE);
}

static void test_vast_expansion_is_refused(void) {
    g_autofree char *b = many_of("a"), *c = many_of("b"), *d = many_of("c");
    g_autoptr(Scene) scene =
        scene_new("{'id': 's', 'prefab': 'd.prefab.json'}", "a.prefab.json", "{'object': {'id': 'a'}}", "b.prefab.json",
                  b, "c.prefab.json", c, "d.prefab.json", d, NULL);
    g_assert_cmpint(scene_get(scene, "s")->fault, ==, RN_PREFAB_TOO_LARGE);
    assert_text(scene_outline(scene), "s");
}

static void test_problems(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'prefab': 'turet.prefab.json'},\n"
                  "{'id': 'b', 'prefab': 'turret.prefab.json', 'overrides': {'old': {'x': 1},\n"
                  "'gun': {'x': 'far', 'components': {'main': {'target': 'b/none'}}}}},\n{'id': 'b/gun'}",
                  REPORTER, TURRET, NULL);
    g_autofree char *problems = scene_problems(scene);
    for (const char *const *words = RN_CHOICES(
             ":1: error: a › prefab: The project has no file “turet.prefab.json”",
             ":2: warning: Turret: Its prefab has no part “old”",
             ":3: error: gun › x:", ":3: warning: gun › main › target: The scene has no object with the id “b/none”",
             ":4: error: b/gun: Another object has the id");
         *words; words++)
        if (!strstr(problems, *words))
            g_error("“%s” is not among\n%s", *words, problems);
}

static void test_graphs_see_inherited_components(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'prefab': 'turret.prefab.json', 'components': {'frail': {}}}",
                                       REPORTER, TURRET, "frail.flow", "on start { print(self.health.maxHp) }", NULL);
    Fixture *fixture = scene->fixture;
    assert_text(scene_problems(scene), "");
    rn_edit_remove_component(scene_begin(scene), scene_get(scene, "a"), "health");
    scene_end(scene, NULL);
    g_assert_cmpuint(
        rn_supply_component(scene_begin(scene).history, fixture->project, fixture->scope, "frail", "health"), ==, 1);
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "a"), "prefab: 'turret.prefab.json', components: { 'frail': {} }");
    g_assert_cmpuint(rn_supply_component(NULL, fixture->project, fixture->scope, "main", "timer"), ==, 1);
}

static void test_rename_follows_overrides(void) {
    g_autoptr(Scene) scene = scene_new(TWO_TURRETS, REPORTER, TURRET, NULL);
    Fixture *fixture = scene->fixture;
    scene_set(scene, "b/gun", "main", "power", "7");
    rn_edit_rename(fixture_begin(fixture), fixture->project, fixture->scope, (RnDeclarationPath){"power"}, "might",
                   &scene->error);
    scene_end(scene, NULL);
    assert_plays(fixture, "a/gun gun 2 a 10\nb/gun gun 7 b 60\n");
}

static void test_brain_variables(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'g', 'prefab': 'guard.prefab.json'}", "guard.brain",
                                       "var post: object\nvar sight: number = 1\nvar pace: number = 1\non start { "
                                       "print('{post.id} {sight} {pace}') }\ntree { sequence { check true } }",
                                       "guard.prefab.json",
                                       "{'object': {'id': 'guard', 'components': {'aiBrain#legs': {'behavior': "
                                       "'guard.brain', 'overrides': {'post': 'tower', 'sight': 2}}},"
                                       " 'children': [{'id': 'tower'}]}}",
                                       NULL);
    scene_set(scene, "g", "aiBrain#legs", "overrides.pace", "3");
    assert_text(list_overrides(scene, "g"), "g:aiBrain#legs:overrides.pace");
    assert_plays(scene->fixture, "g/tower 2 3\n");
    rn_edit_apply_instance(scene_begin(scene), scene_get(scene, "g"));
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "g"), "prefab: 'guard.prefab.json'");
    assert_plays(scene->fixture, "g/tower 2 3\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prefabs/references-are-remapped", test_references_are_remapped);
    g_test_add_func("/prefabs/nesting", test_nesting);
    g_test_add_func("/prefabs/variant", test_variant);
    g_test_add_func("/prefabs/instances-are-live", test_instances_are_live);
    g_test_add_func("/prefabs/revert", test_revert);
    g_test_add_func("/prefabs/apply", test_apply);
    g_test_add_func("/prefabs/apply-goes-one-level", test_apply_goes_one_level);
    g_test_add_func("/prefabs/make-and-unlink", test_make_and_unlink);
    g_test_add_func("/prefabs/graphs-follow-new-ids", test_graphs_follow_new_ids);
    g_test_add_func("/prefabs/duplicate-follows-parts", test_duplicate_follows_parts);
    g_test_add_func("/prefabs/parts-stay-in-place", test_parts_stay_in_place);
    g_test_add_func("/prefabs/cycles-are-refused", test_cycles_are_refused);
    g_test_add_func("/prefabs/vast-expansion-is-refused", test_vast_expansion_is_refused);
    g_test_add_func("/prefabs/problems", test_problems);
    g_test_add_func("/prefabs/graphs-see-inherited-components", test_graphs_see_inherited_components);
    g_test_add_func("/prefabs/rename-follows-overrides", test_rename_follows_overrides);
    g_test_add_func("/prefabs/brain-variables", test_brain_variables);
    return g_test_run();
}
