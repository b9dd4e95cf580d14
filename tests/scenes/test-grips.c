/* Dragging objects by their grips, and the figures that descriptors give. */
#include "tests/scenes/scene-fixture.h"

#include "graph/scene/grips.h"
#include "runtime/catalog.h"
#include "ui/stage/scenery.h"

/* Takes hold of the grip at `from`, or else of the objects. */
static void drag(Scene *scene, const char *ids, RnGripDrag motion) {
    g_autoptr(RnGrips) grips = rn_grips_new(scene_choose(scene, ids), 1);
    const RnStageGrip *grip = rn_grips_find(grips, motion.from, 0.01);
    motion.grip = grip ? *grip : (RnStageGrip){RN_GRIP_BODY};
    g_autoptr(GArray) changes = rn_drag_changes(grips, &motion);
    g_autofree char *before = rn_document_to_text(scene->tree->document);
    rn_scene_tree_try(scene->tree, changes);
    assert_text(rn_document_to_text(scene->tree->document), before);
    rn_scene_tree_try(scene->tree, NULL);
    rn_edit_set_fields(scene_begin(scene), changes);
    rn_history_end(scene->fixture->history);
    const RnScope *scope = scene->tree->scope;
    RnDocument *document = scene->tree->document;
    rn_scene_tree_free(scene->tree);
    scene->tree = rn_scene_tree_new(scene->fixture->project, scope, document);
}

#define DRAG(ids, x0, y0, x1, y1, ...) drag(scene, ids, (RnGripDrag){.from = {x0, y0}, .to = {x1, y1}, __VA_ARGS__})
#define BOX "{'id': 'a', 'x': 100, 'y': 100, 'width': 80, 'height': 40}"

static void lay_out(Scene *scene) {
    g_autoptr(RnScenery) scenery = rn_scenery_new(scene->fixture->project);
    rn_scenery_set_stage_size(scenery, (RnVec2){800, 600});
    rn_scenery_follow(scenery, scene->tree);
}

static void assert_offset(Scene *scene, const char *id, double x, double y) {
    g_assert_cmpfloat(rn_scene_object_number(scene_get(scene, id), "uiElement", "offsetX", 0), ==, x);
    g_assert_cmpfloat(rn_scene_object_number(scene_get(scene, id), "uiElement", "offsetY", 0), ==, y);
    g_assert_null(rn_scene_object_get(scene_get(scene, id), NULL, "x"));
}

static void test_interface(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'a', 'width': 80, 'height': 40, 'components': {'uiElement': {'anchor': 'bottom-right', 'keepInside': "
        "true}}}, {'id': 'menu', 'components': {'uiLayout': {'padding': 4}}, 'children': [{'id': 'item', 'width': 100, "
        "'components': {'uiButton': {}}}]}",
        NULL);
    lay_out(scene);
    DRAG("a", 760, 580, 750, 560);
    assert_offset(scene, "a", -10, -20);
    /* Its anchored corner stays, so only its size changes; and then that corner moves, and the offsets with it. */
    lay_out(scene);
    DRAG("a", 710, 540, 690, 530);
    assert_offset(scene, "a", -10, -20);
    lay_out(scene);
    DRAG("a", 790, 580, 794, 586);
    assert_offset(scene, "a", -6, -14);
    lay_out(scene);
    g_assert_cmpfloat(rn_frame_bounds(rn_frame_of_object(scene_get(scene, "a"))).x, ==, 690);
    g_assert_cmpfloat(rn_frame_of_object(scene_get(scene, "menu")).box.width, ==, 108);
    DRAG("item", 54, 20, 100, 100);
    assert_offset(scene, "item", 0, 0);
}

/* A level is as large as its cells, which may lie left of its origin, and its grips scale it. */
static void test_level(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'a', 'x': 100, 'components': {'level': {'source': 'a.tmx'}}},"
        "{'id': 'lost', 'components': {'level': {'source': 'a.tmx', 'levelId': 'other'}}}",
        "a.tmx",
        "<map orientation='orthogonal' infinite='1' tilewidth='200' tileheight='100'><layer><data encoding='csv'>"
        "<chunk x='-2' y='1' width='5' height='2'>1,0,0,0,0,0,0,0,0,1</chunk></data></layer></map>",
        NULL);
    const RnRect frame = rn_frame_bounds(rn_frame_of_object(scene_get(scene, "a")));
    g_assert_true(frame.x == -300 && frame.y == 100 && frame.width == 1000 && frame.height == 200);
    g_assert_cmpfloat(rn_frame_of_object(scene_get(scene, "lost")).box.width, ==, 32);
    DRAG("a", 700, 300, 1700, 500);
    g_assert_cmpfloat(rn_scene_object_number(scene_get(scene, "a"), NULL, "scaleX", 1), ==, 2);
    g_assert_null(rn_scene_object_get(scene_get(scene, "a"), NULL, "width"));
}

static void test_move(void) {
    g_autoptr(Scene) scene =
        scene_new(BOX ", {'id': 'p', 'rotation': 90, 'scaleX': 2, 'scaleY': 2, 'children': [{'id': 'b'}]},"
                      "{'id': 'pinned', 'locked': true}",
                  NULL);
    DRAG("a b pinned", 100, 100, 110.4, 130);
    assert_text(scene_own(scene, "a"), "x: 110, y: 130, width: 80, height: 40");
    assert_text(scene_own(scene, "b"), "x: 15, y: -5");
    assert_text(scene_own(scene, "pinned"), "locked: true");
    /* The corner is at (70, 110), and lands on (96, 128). */
    DRAG("a", 100, 130, 120, 140, .grid = 32);
    assert_text(scene_own(scene, "a"), "x: 136, y: 148, width: 80, height: 40");
    DRAG("a", 136, 148, 141, 198, .is_constrained = true);
    assert_text(scene_own(scene, "a"), "x: 136, y: 198, width: 80, height: 40");
}

static void test_resize(void) {
    g_autoptr(Scene) scene = scene_new(BOX, NULL);
    DRAG("a", 140, 120, 160, 130);
    assert_text(scene_own(scene, "a"), "x: 110, y: 105, width: 100, height: 50");
    DRAG("a", 60, 105, -40, 0, .is_constrained = true);
    assert_text(scene_own(scene, "a"), "x: 60, y: 105, width: 200, height: 100");
    DRAG("a", 60, 155, 60, 255, .scales = true);
    assert_text(scene_own(scene, "a"), "x: 60, y: 155, width: 200, height: 100, scaleY: 2");
    DRAG("a", 160, 155, -500, 155);
    assert_text(scene_own(scene, "a"), "x: -39.5, y: 155, width: 1, height: 100, scaleY: 2");
}

static void test_turn_and_scale_several(void) {
    g_autoptr(Scene) scene = scene_new(BOX ", {'id': 'b', 'x': 300, 'y': 100, 'width': 80, 'height': 40}", NULL);
    DRAG("a b", 200, 60, 260, 102, .is_constrained = true);
    assert_text(scene_own(scene, "a"), "x: 200, width: 80, height: 40, rotation: 90");
    assert_text(scene_own(scene, "b"), "x: 200, y: 200, width: 80, height: 40, rotation: 90");
    DRAG("a b", 220, 240, 221, 520);
    assert_text(scene_own(scene, "b"), "x: 220, y: 440, width: 80, height: 40, rotation: 90, scaleX: 2, scaleY: 2");
    /* Turned by a right angle, its right edge is at the bottom. */
    DRAG("b", 220, 520, 220, 560);
    assert_text(scene_own(scene, "b"), "x: 220, y: 460, width: 100, height: 40, rotation: 90, scaleX: 2, scaleY: 2");
}

static void test_polygons(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'x': 100, 'y': 100, 'width': 200, 'height': 200, 'scaleX': 2, "
                                       "'components': {'collider2d': {'shape': 'polygon', 'offsetY': 50}}},"
                                       "{'id': 'b', 'width': 100, 'height': 100, 'components': {'shape2d': {'shape': "
                                       "'polygon'}}, 'children': [{'id': 'c', 'y': 1}]}",
                                       NULL);
    DRAG("a", 132, 166, 152, 170);
    DRAG("a", 84, 150, 64, 140);
    g_autofree char *points = rn_json_to_line(rn_scene_object_get(scene_get(scene, "a"), "collider2d", "points"));
    g_assert_cmpstr(points, ==, "[[0, -16], [26, 20], [-16, 16], [-18, -10]]");

    DRAG("b", 0, -50, 0, -150);
    assert_text(scene_own(scene, "b"), "width: 100, height: 200, y: -50, components: { 'shape2d': { 'shape': "
                                       "'polygon', 'points': [[0, -100], [50, 100], [-50, 100]] } }");
    assert_text(scene_own(scene, "c"), "y: 51");

    for (int is_triangle = 0; is_triangle <= 1; is_triangle++) {
        g_autoptr(GArray) figures = rn_figures_of(scene_get(scene, is_triangle ? "b" : "a")),
                          changes = rn_field_changes_new();
        rn_figure_remove_point(&g_array_index(figures, RnFigure, 0), 1, changes);
        g_assert_cmpuint(changes->len, ==, !is_triangle);
        if (!is_triangle)
            assert_text(rn_json_to_line(g_array_index(changes, RnFieldChange, 0).literal),
                        "[[0, -16], [-16, 16], [-18, -10]]");
    }
}

static void test_a_graph_gets_a_path(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'x': 100, 'components': {'main': {}}}", "main.flow",
                                       "property route: list<vec2> { kind: 'points' }", NULL);
    DRAG("a", 148, 0, 200, 10);
    DRAG("a", 248, 10, 300, 50);
    assert_text(scene_own(scene, "a"), "x: 100, components: { 'main': { 'route': [[200, 10], [300, 50]] } }");
}

#define NUMBER(id, value)                                                                             \
    {                                                                                                 \
        { id, id, NULL, &rn_type_number, .minimum = -400, .maximum = 400, .default_number = (value) } \
    }

static void test_every_kind_of_gizmo(void) {
    const RnDescriptor probe = {
        "probe",
        .fields = (const RnField[]){NUMBER("range", 100),
                                    NUMBER("angle", 90),
                                    NUMBER("facing", 90),
                                    NUMBER("beam", 200),
                                    NUMBER("patrol", 300),
                                    NUMBER("w", 500),
                                    NUMBER("h", 600),
                                    NUMBER("px", 70),
                                    NUMBER("py", 70),
                                    {{"home", "home", NULL, &rn_type_vec2, .default_text = "[-80, -80]"}},
                                    {{0}}},
        .gizmos =
            RN_GIZMOS({"range", "angle", RN_GIZMO_CONE, RN_SPACE_FACING, .direction = "facing"},
                      {"beam", NULL, RN_GIZMO_RAY, RN_SPACE_UPRIGHT, .turn = 90},
                      {"patrol", NULL, RN_GIZMO_SPAN, RN_SPACE_UPRIGHT}, {"w", "h", RN_GIZMO_BOX, RN_SPACE_UPRIGHT},
                      {"px", "py", RN_GIZMO_POINT, RN_SPACE_PARENT}, {"home", NULL, RN_GIZMO_POINT, RN_SPACE_WORLD},
                      {"range", NULL, RN_GIZMO_CIRCLE, .when = "{\"angle\": 360}"}),
    };
    const RnCatalog catalog = {
        (const RnDescriptor *[]){rn_catalog_find(rn_builtin_catalog(), RN_OBJECT_ID), &probe, NULL}};
    g_autoptr(RnScope) scope = rn_scope_new(&catalog);
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'x': 1000, 'rotation': 90, 'scaleX': 3, 'components': {'probe': {}}}", NULL);
    rn_scope_finish(scope, NULL);
    scene->tree->scope = scope;
    /* The cone faces left: a right angle from the object, and another from its field. */
    DRAG("a", 900, 0, 850, 0);
    DRAG("a", 1000 - 150 * G_SQRT2 / 2, -150 * G_SQRT2 / 2, 1000, -100);
    DRAG("a", 1000, 200, 1030, 220);
    DRAG("a", 700, 0, 100, 0);
    DRAG("a", 1000, 300, 1000, 40);
    DRAG("a", 70, 70, 75, 60);
    DRAG("a", -80, -80, -1, -2);
    assert_text(scene_own(scene, "a"),
                "x: 1000, rotation: 90, scaleX: 3, components: { 'probe': { 'range': 150, 'angle': 180, "
                "'beam': 220, 'patrol': 400, 'h': 80, 'px': 75, 'py': 60, 'home': [-1, -2] } }");
}

static void check_when(const RnDescriptor *descriptor, const char *when) {
    g_autoptr(JsonNode) wanted = rn_json_parse(when ? when : "{}", descriptor->id, NULL, NULL);
    g_assert_nonnull(rn_json_as_object(wanted));
    for (RnJsonMember member = rn_json_members(json_node_get_object(wanted)); rn_json_next(&member);)
        g_assert_nonnull(rn_descriptor_find_field(descriptor, member.key));
}

static void check_gizmo(const RnDescriptor *descriptor, const RnGizmo *gizmo) {
    const char *numbers[] = {gizmo->second, gizmo->x, gizmo->y, gizmo->direction};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_assert_true(!numbers[i] || rn_descriptor_find_field(descriptor, numbers[i])->about.type == &rn_type_number);
    RnTypeKind wanted = gizmo->kind == RN_GIZMO_PATH || gizmo->kind == RN_GIZMO_POLYGON ? RN_TYPE_LIST
                        : gizmo->kind == RN_GIZMO_POINT && !gizmo->second               ? RN_TYPE_VEC2
                                                                                        : RN_TYPE_NUMBER;
    g_assert_cmpint(rn_descriptor_find_field(descriptor, gizmo->field)->about.type->kind, ==, wanted);
    g_assert_true(gizmo->second || (gizmo->kind != RN_GIZMO_CONE && gizmo->kind != RN_GIZMO_BOX));
    for (size_t i = 0; gizmo->curve && i < RN_MAX_CURVE_FIELDS && gizmo->curve->fields[i]; i++) {
        const RnParameter *about = &rn_descriptor_find_field(descriptor, gizmo->curve->fields[i])->about;
        g_assert_true(about->type == &rn_type_number || about->choices);
    }
    check_when(descriptor, gizmo->when);
}

/* Half a window that is covered shows 512 × 720 px, and one that contains the stage all its 1024 × 720. */
static void test_a_cameras_frame(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'components': {'scene_camera': {'outputX': 0.5, 'followInPlay': true}}},"
                  "{'id': 'b', 'components': {'scene_camera': {'outputX': 0.5, 'playerFit': 'contain'}}}",
                  NULL);
    DRAG("a", 256, 360, 204.8, 288);
    DRAG("a", 0, 57.6, 51.2, 90);
    DRAG("a", 108.8, 0, 130, 144);
    assert_text(scene_own(scene, "a"), "components: { 'scene_camera': { 'outputX': 0.5, 'followInPlay': true, "
                                       "'zoom': 1.25, 'deadZoneWidth': 0.25, 'deadZoneHeight': 0.5 } }");
    DRAG("b", 512, 360, -9, -9);
    assert_text(scene_own(scene, "b"),
                "components: { 'scene_camera': { 'outputX': 0.5, 'playerFit': 'contain', 'zoom': 4 } }");
}

/* A jump rises 600² / (2 × 1800) = 100 px from the feet in a third of a second, and falls in half that time. */
static void test_the_jump_arc(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'a', 'components': {'platformerController': "
                                       "{'jumpSpeed': 600, 'maxSpeed': 300, 'fallMultiplier': 4}}}",
                                       NULL);
    g_autoptr(GArray) figures = rn_figures_of(scene_get(scene, "a"));
    g_autoptr(GArray) line = rn_figure_outline(&g_array_index(figures, RnFigure, 0));
    g_assert_cmpfloat_with_epsilon(g_array_index(line, RnVec2, 0).x, -150, 1e-6);
    g_assert_cmpfloat_with_epsilon(g_array_index(line, RnVec2, 0).y, 16, 1e-6);
    DRAG("a", 100, -84, 100, -209);
    assert_text(scene_own(scene, "a"),
                "components: { 'platformerController': { 'jumpSpeed': 900, 'maxSpeed': 300, 'fallMultiplier': 4 } }");
}

static void test_the_catalog_names_real_fields(void) {
    for (const RnDescriptor *const *each = rn_builtin_catalog()->descriptors; *each; each++) {
        for (const RnGizmo *gizmo = (*each)->gizmos; gizmo && gizmo->field; gizmo++)
            check_gizmo(*each, gizmo);
        for (const RnCaution *caution = (*each)->cautions; caution && caution->text; caution++) {
            check_when(*each, caution->when);
            for (const char *const *id = caution->without; id && *id; id++)
                g_assert_nonnull(rn_catalog_find(rn_builtin_catalog(), *id));
            for (const char *const *id = caution->with; id && *id; id++)
                g_assert_nonnull(rn_catalog_find(rn_builtin_catalog(), *id));
            g_assert_true(!caution->on || rn_descriptor_find_field(*each, caution->on)->about.type == &rn_type_object);
        }
        for (const RnFieldPreset *preset = (*each)->presets; preset && preset->label; preset++)
            check_when(*each, preset->fields);
    }
}

static unsigned count_cautions(Scene *scene, const char *id, const char *component) {
    unsigned count = 0;
    for (const RnCaution *caution = rn_catalog_find(rn_builtin_catalog(), component)->cautions; caution->text;
         caution++)
        count += rn_caution_applies(caution, scene_get(scene, id), component);
    return count;
}

static void test_warnings_of_company(void) {
    g_autoptr(Scene) scene = scene_new(
        "{'id': 'a', 'components': {'softBody2d': {}, 'topDownController': {'enabled': false}, 'collider2d': {}}},"
        "{'id': 'b', 'components': {'softBody2d': {}, 'topDownController': {}, 'tileMap2d': {}, 'joint2d#hinge': {}}},"
        "{'id': 'c', 'components': {'joint2d': {'target': 'a'}}}, {'id': 'd', 'components': {'joint2d': {'target': "
        "'c'}}}",
        NULL);
    g_assert_cmpuint(count_cautions(scene, "a", "softBody2d"), ==, 0);
    g_assert_cmpuint(count_cautions(scene, "b", "softBody2d"), ==, 3);
    g_assert_cmpuint(count_cautions(scene, "c", "joint2d"), ==, 1);
    g_assert_cmpuint(count_cautions(scene, "d", "joint2d"), ==, 0);
}

static void test_set_up_warnings(void) {
    g_autoptr(Scene) scene = scene_new("{'id': 'bare', 'components': {'rigidBody2d': {}}}, {'id': 'coin', "
                                       "'components': {'rigidBody2d': {}, 'pickup': {}}},"
                                       "{'id': 'dart', 'components': {'collider2d': {'shape': 'polygon', 'points': "
                                       "[[0, 40], [0, -40], [40, 20], [-40, 20]]}}}",
                                       NULL);
    const RnCaution *caution = rn_catalog_find(rn_builtin_catalog(), "rigidBody2d")->cautions;
    g_assert_true(rn_caution_applies(caution, scene_get(scene, "bare"), "rigidBody2d"));
    g_assert_false(rn_caution_applies(caution, scene_get(scene, "coin"), "rigidBody2d"));
    g_autoptr(RnDiagnostics) none = rn_scenery_try_object(scene_get(scene, "coin")),
                             some = rn_scenery_try_object(scene_get(scene, "dart"));
    g_assert_cmpuint(none->len, ==, 0);
    g_assert_cmpuint(some->len, ==, 1);
    g_assert_nonnull(strstr(((RnDiagnostic *)some->pdata[0])->message, "sides cross"));
}

static void test_joints_and_ropes(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'hinge', 'components': {'joint2d': {'limitMin': -90, 'limitMax': 0}}},"
                  "{'id': 'slider', 'components': {'joint2d': {'type': 'prismatic', 'axisAngle': 90}}},"
                  "{'id': 'line', 'components': {'rope': {'targetAnchorX': 160, 'length': 200}}}",
                  NULL);
    DRAG("hinge", 56, 0, 70, 70);
    assert_text(scene_own(scene, "hinge"), "components: { 'joint2d': { 'limitMin': -90, 'limitMax': 45 } }");
    DRAG("slider", 0, 100, 30, 150);
    assert_text(scene_own(scene, "slider"),
                "components: { 'joint2d': { 'type': 'prismatic', 'axisAngle': 90, 'travelMax': 150 } }");
    /* Its halves are the long sides of triangles of 60, 80 and 100, and then of 150, 80 and 170. */
    DRAG("line", 80, 60, 80, 150);
    assert_text(scene_own(scene, "line"), "components: { 'rope': { 'targetAnchorX': 160, 'length': 340 } }");
}

static void test_picking(void) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'top', 'components': {'shape2d': {'renderOrder': 1}}}, {'id': 'back', 'width': 900, "
                  "'height': 900, 'components': {'shape2d': {}}},"
                  "{'id': 'zone', 'x': 100}, {'id': 'group', 'locked': true, 'children': [{'id': 'held', 'x': 200, "
                  "'components': {'shape2d': {}}}]},"
                  "{'id': 'unseen', 'x': 300, 'hiddenInEditor': true, 'components': {'shape2d': {}}}",
                  NULL);
    g_autoptr(RnScenery) scenery = rn_scenery_new(scene->fixture->project);
    rn_scenery_follow(scenery, scene->tree);
    const char *expected[] = {"top", "zone", "back", "back"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(rn_scenery_pick(scenery, scene->tree, (RnVec2){100.0 * (double)i, 5}, 1)->id, ==, expected[i]);
    g_assert_null(rn_scenery_pick(scenery, scene->tree, (RnVec2){0, 500}, 1));
    g_autoptr(GPtrArray) inside = rn_scenery_list_inside(scenery, scene->tree, (RnRect){-50, -50, 400, 100});
    g_assert_cmpmem(inside->pdata, inside->len * sizeof(void *), scene_choose(scene, "top zone")->pdata,
                    2 * sizeof(void *));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/grips/move", test_move);
    g_test_add_func("/grips/interface", test_interface);
    g_test_add_func("/grips/level", test_level);
    g_test_add_func("/grips/resize", test_resize);
    g_test_add_func("/grips/turn-and-scale-several", test_turn_and_scale_several);
    g_test_add_func("/grips/polygons", test_polygons);
    g_test_add_func("/grips/a-graph-gets-a-path", test_a_graph_gets_a_path);
    g_test_add_func("/grips/every-kind-of-gizmo", test_every_kind_of_gizmo);
    g_test_add_func("/grips/a-cameras-frame", test_a_cameras_frame);
    g_test_add_func("/grips/the-jump-arc", test_the_jump_arc);
    g_test_add_func("/grips/the-catalog-names-real-fields", test_the_catalog_names_real_fields);
    g_test_add_func("/grips/set-up-warnings", test_set_up_warnings);
    g_test_add_func("/grips/warnings-of-company", test_warnings_of_company);
    g_test_add_func("/grips/joints-and-ropes", test_joints_and_ropes);
    g_test_add_func("/grips/picking", test_picking);
    return g_test_run();
}
