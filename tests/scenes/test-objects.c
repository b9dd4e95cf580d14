/* The commands for objects, their fields and their components. */
#include "tests/scenes/scene-fixture.h"

#include "runtime/catalog.h"

#define FOLLOWER "main.flow", "property target: object\nproperty others: list<object>"

static void test_fields(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'x': 5, 'components': {'health': {}}}", NULL);
    scene_set(scene, "a", NULL, "rotation", "45");
    scene_set(scene, "a", "health", "maxHp", "7");
    assert_text(scene_own(scene, "a"), "x: 5, rotation: 45, components: { 'health': { 'maxHp': 7 } }");
    scene_set(scene, "a", NULL, "x", "0");
    scene_set(scene, "a", "health", "maxHp", NULL);
    scene_set(scene, "a", "timer", "duration", "2");
    scene_set(scene, "a", NULL, RN_KEY_LOCKED, "false");
    assert_text(scene_own(scene, "a"), "rotation: 45, components: { 'health': {} }");
}

static void add_component(Scene *scene, const char *id) {
    rn_edit_add_component(scene_begin(scene), scene_get(scene, "a"), rn_catalog_find(rn_builtin_catalog(), id));
    scene_end(scene, NULL);
}

static void test_components(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a'}", NULL);
    for (const char *const *id = RN_CHOICES("pickup", "pickup", "timer", "timer"); *id; id++)
        add_component(scene, *id);
    assert_text(scene_own(scene, "a"),
                "components: { 'pickup': {}, 'collider2d': { 'sensor': true }, 'timer': {}, 'timer#timer2': {} }");
    rn_edit_label_component(scene_begin(scene), scene_get(scene, "a"), "timer", "two words", &scene->error);
    scene_refuses(scene, "cannot be a label");
    rn_edit_label_component(scene_begin(scene), scene_get(scene, "a"), "timer", "timer2", &scene->error);
    scene_refuses(scene, "same label");
    RnEdit edit = scene_begin(scene);
    rn_edit_label_component(edit, scene_get(scene, "a"), "timer", "fuse", &scene->error);
    for (const char *const *key = RN_CHOICES("pickup", "collider2d", "timer#timer2"); *key; key++)
        rn_edit_remove_component(edit, scene_get(scene, "a"), *key);
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "a"), "components: { 'timer#fuse': {} }");
    rn_edit_remove_component(scene_begin(scene), scene_get(scene, "a"), "timer#fuse");
    scene_end(scene, NULL);
    assert_text(scene_own(scene, "a"), "");
}

static void test_duplicate(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'door'}, {'id': 'key1', 'name': 'Key 1', 'children': [{'id': 'tag'}],"
                                       " 'components': {'main': {'target': 'door', 'others': ['tag', 'key1']}}}",
                                       FOLLOWER, NULL);
    scene_end(scene, rn_edit_duplicate_objects(scene_begin(scene), scene_choose(scene, "tag key1"), (RnVec2){16, 8},
                                               &scene->error));
    assert_text(scene_outline(scene), "door key1(tag) key2(tag2)");
    assert_text(scene_own(scene, "key2"),
                "name: 'Key 2', x: 16, y: 8, components: { 'main': { 'target': 'door', 'others': ['tag2', 'key2'] } }");
    rn_edit_remove_objects(scene_begin(scene), scene_choose(scene, "tag key2 door"), &scene->error);
    scene_end(scene, NULL);
    assert_text(scene_outline(scene), "key1");
    g_assert_false(json_object_has_member(scene_get(scene, "key1")->entry, "children"));
}

static void move(Scene *scene, const char *ids, const char *parent, const char *before) {
    rn_edit_move_objects(scene_begin(scene), scene_choose(scene, ids), rn_scene_tree_find(scene->tree, parent),
                         rn_scene_tree_find(scene->tree, before), &scene->error);
    if (!scene->error)
        scene_end(scene, NULL);
}

static void test_reparent(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'arm', 'x': 100, 'y': 50, 'rotation': 90, 'scaleX': 2, 'scaleY': 2},"
                                       "{'id': 'hand', 'x': 100, 'y': 90}, {'id': 'flat', 'scaleX': 0},"
                                       "{'id': 'mirror', 'scaleX': -1}",
                                       NULL);
    move(scene, "hand", "arm", NULL);
    assert_text(scene_own(scene, "hand"), "x: 20, rotation: -90, scaleX: 0.5, scaleY: 0.5");
    move(scene, "arm", "hand", NULL);
    scene_refuses(scene, "inside itself");
    move(scene, "hand", "flat", NULL);
    scene_refuses(scene, "scaled to nothing");
    move(scene, "hand", "mirror", NULL);
    assert_text(scene_own(scene, "hand"), "x: -100, rotation: 180, scaleY: -1, y: 90");
    move(scene, "hand", NULL, "arm");
    assert_text(scene_own(scene, "hand"), "x: 100, y: 90");
    assert_text(scene_outline(scene), "hand arm flat mirror");
}

static void test_order(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, {'id': 'd', 'children': [{'id': 'e'}, {'id': 'f'}]}", NULL);
    move(scene, "c a", NULL, "c");
    assert_text(scene_outline(scene), "b a c d(e f)");
    rn_edit_restack_objects(scene_begin(scene), scene_choose(scene, "f c"), false, &scene->error);
    scene_end(scene, NULL);
    assert_text(scene_outline(scene), "c b a d(f e)");
    rn_edit_restack_objects(scene_begin(scene), scene_choose(scene, "c b"), true, &scene->error);
    scene_end(scene, NULL);
    assert_text(scene_outline(scene), "a d(f e) c b");

    const RnStep *last = rn_history_peek_undo(scene->fixture->history);
    move(scene, "b", NULL, NULL);
    g_assert_true(rn_history_peek_undo(scene->fixture->history) == last);
}

static void test_depth_limit(void) {
    g_autoptr(GString) chain = g_string_new("{'id': 'last'}");
    for (int i = 1; i < RN_MAX_OBJECT_DEPTH; i++) {
        g_autofree char *head = g_strdup_printf("{'id': 'o%d', 'children': [", i);
        g_string_append(g_string_prepend(chain, head), "]}");
    }
    g_autoptr(Scene) scene = scene_new(g_string_append(chain, ", {'id': 'extra'}")->str, NULL);
    move(scene, "extra", "last", NULL);
    scene_refuses(scene, "limit of 90");
    move(scene, "extra", "o1", NULL);
    assert_text(scene_problems(scene), "");
}

static void test_group(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'x': 10, 'y': 10}, {'id': 'b'}, {'id': 'c', 'x': 110, 'y': 30}, {'id': 'd'}", NULL);
    scene_end(scene,
              rn_edit_group_objects(scene_begin(scene), scene_choose(scene, "c a"), "Größe <&> \"x\"", &scene->error));
    assert_text(scene_outline(scene), "b größe-x(a c) d");
    assert_text(scene_own(scene, "größe-x"), "name: 'Größe <&> \\'x\\'', x: 60, y: 20");
    assert_text(scene_own(scene, "a"), "x: -50, y: -10");
    scene_set(scene, "größe-x", NULL, "x", "70");
    scene_end(scene, rn_edit_ungroup_object(scene_begin(scene), scene_get(scene, "größe-x"), &scene->error));
    assert_text(scene_outline(scene), "b a c d");
    assert_text(scene_own(scene, "c"), "x: 120, y: 30");
}

static void test_clipboard(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'ship', 'x': 100, 'rotation': 90, 'children': ["
                  "{'id': 'gun', 'x': 10, 'components': {'main': {'target': 'aim'}}}, {'id': 'aim', 'x': 30}]}",
                  FOLLOWER, NULL);
    g_autofree char *text = rn_objects_to_text(scene_choose(scene, "gun aim"));
    g_autoptr(JsonArray) entries = rn_objects_from_text(text);
    g_assert_cmpfloat(rn_entries_center(entries).y, ==, 20);
    scene_end(scene,
              rn_edit_insert_objects(scene_begin(scene), scene->tree, NULL, entries, (RnVec2){0, 5}, &scene->error));
    assert_text(scene_outline(scene), "ship(gun aim) gun2 aim2");
    assert_text(scene_own(scene, "gun2"), "x: 100, y: 15, rotation: 90, components: { 'main': { 'target': 'aim2' } }");
    for (const char *const *junk = RN_CHOICES("", "hello", "[]", "{}", "{\"objects\": [{}]}", "{\"objects\": 3}");
         *junk; junk++)
        g_assert_null(rn_objects_from_text(*junk));
}

static void apply(Scene *scene, GArray *changes) {
    rn_edit_set_fields(scene_begin(scene), changes);
    g_array_unref(changes);
    scene_end(scene, NULL);
}

static void test_align(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'x': 20, 'width': 40}, {'id': 'b', 'x': 70, 'y': 50, 'width': 20},"
                  "{'id': 'p', 'x': 100, 'scaleX': 2, 'children': [{'id': 'c', 'x': 45, 'y': 90, 'width': 10}]}",
                  NULL);
    /* They span 0 to 200 and are 80 wide together, which leaves two gaps of 60. */
    GArray *changes = rn_field_changes_new();
    rn_changes_distribute(changes, scene_choose(scene, "a c b"), false);
    apply(scene, changes);
    assert_text(scene_own(scene, "b"), "x: 110, y: 50, width: 20");
    rn_changes_align(changes = rn_field_changes_new(), scene_choose(scene, "a b c"), false, 0, (RnRect){0});
    apply(scene, changes);
    assert_text(scene_own(scene, "b"), "x: 10, y: 50, width: 20");
    assert_text(scene_own(scene, "c"), "x: -45, y: 90, width: 10");
    rn_changes_align(changes = rn_field_changes_new(), scene_choose(scene, "a"), true, 1, (RnRect){0, 0, 800, 600});
    apply(scene, changes);
    assert_text(scene_own(scene, "a"), "x: 20, width: 40, y: 584");
}

static void test_editor_marks_do_not_ship(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'a', 'locked': true, 'hiddenInEditor': true, 'components': {'main': {}}, 'children': [{'id': 'b'}]}",
        "main.flow", "on start { print(self.visible) }", NULL);
    g_assert_true(rn_scene_object_is_marked(scene_get(scene, "b"), RN_KEY_LOCKED));
    assert_text(scene_problems(scene), "");
    assert_plays(scene->fixture, "true\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/objects/fields", test_fields);
    g_test_add_func("/objects/components", test_components);
    g_test_add_func("/objects/duplicate", test_duplicate);
    g_test_add_func("/objects/reparent", test_reparent);
    g_test_add_func("/objects/order", test_order);
    g_test_add_func("/objects/depth-limit", test_depth_limit);
    g_test_add_func("/objects/group", test_group);
    g_test_add_func("/objects/clipboard", test_clipboard);
    g_test_add_func("/objects/align", test_align);
    g_test_add_func("/objects/editor-marks-do-not-ship", test_editor_marks_do_not_ship);
    return g_test_run();
}
