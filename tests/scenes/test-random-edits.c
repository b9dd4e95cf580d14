/* Seeded runs of every scene command. After each, the files must read back, objects that were only rearranged must not
 * have moved, and the stage's kept picture must equal a new one. Then all is undone and redone, to the byte. */
#include "tests/scenes/scene-fixture.h"

#include "graph/edit/scene/rules.h"
#include "graph/scene/grips.h"
#include "runtime/catalog.h"
#include "ui/stage/scenery.h"

enum {
    SEEDS = 12,
    STEPS = 70,
    MOST_OBJECTS = 60,
    SIDE = 160,
};

typedef struct {
    Scene *scene;
    GRand *random;
    GPtrArray *presets;
    GPtrArray *objects; /* Chosen for this step. */
    RnSceneObject *one, *other;
} Player;

static int roll(const Player *player, unsigned count) {
    return g_rand_int_range(player->random, 0, (int)count);
}

static RnVec2 some_point(const Player *player) {
    return (RnVec2){roll(player, 200), roll(player, 200)};
}

static const char *some_component(const Player *player) {
    return RN_CHOICES("timer", "pickup", "main", "shape2d", "collider2d", "text")[roll(player, 6)];
}

/* NULL if there is none of that kind. */
static const RnDocument *some_document(const Player *player, RnFileKind kind) {
    const GPtrArray *documents = rn_project_documents(player->scene->fixture->project);
    for (unsigned i = 0, start = roll(player, documents->len); i < documents->len; i++)
        if (((RnDocument *)documents->pdata[(start + i) % documents->len])->kind == kind)
            return documents->pdata[(start + i) % documents->len];
    return NULL;
}

static GPtrArray *add_something(Player *player, RnEdit edit) {
    Scene *scene = player->scene;
    RnProject *project = scene->fixture->project;
    g_autofree char *text = player->one ? rn_objects_to_text(player->objects) : NULL;
    g_autoptr(JsonArray) entries = text ? rn_objects_from_text(text) : NULL;
    switch (roll(player, entries ? 4 : 2)) {
    case 0:
        return rn_edit_add_preset(edit, project, scene->tree,
                                  player->presets->pdata[roll(player, player->presets->len)], some_point(player),
                                  &scene->error);
    case 1:
        return rn_edit_add_instance(edit, scene->tree, some_document(player, RN_FILE_PREFAB)->path, some_point(player),
                                    &scene->error);
    case 2:
        return rn_edit_insert_objects(edit, scene->tree, NULL, entries, some_point(player), &scene->error);
    default:
        return rn_edit_duplicate_objects(edit, player->objects, some_point(player), &scene->error);
    }
}

static GPtrArray *rearrange(Player *player, RnEdit edit) {
    GError **error = &player->scene->error;
    RnProject *project = player->scene->fixture->project;
    g_autofree char *path = rn_project_spare_path(project, "made <&>.prefab.json");
    switch (roll(player, 8)) {
    case 0:
        return rn_edit_group_objects(edit, player->objects, "Group", error);
    case 1:
        return rn_edit_ungroup_object(edit, player->one, error);
    case 2:
        return rn_edit_make_prefab(edit, project, player->objects, path, error);
    case 3:
        rn_edit_restack_objects(edit, player->objects, roll(player, 2), error);
        return NULL;
    case 4:
        rn_edit_unlink_instances(edit, player->objects);
        return NULL;
    case 5:
        rn_edit_move_objects(edit, player->objects, player->other->parent, player->other, error);
        return NULL;
    default:
        rn_edit_move_objects(edit, player->objects, player->other, NULL, error);
        return NULL;
    }
}

static void drag(Player *player, RnEdit edit) {
    g_autoptr(RnGrips) grips = rn_grips_new(player->objects, 1);
    if (grips->grips->len == 0)
        return;
    RnStageGrip grip = g_array_index(grips->grips, RnStageGrip, roll(player, grips->grips->len));
    /* Scales stay even, since a pose could not keep an object's place under a sheared parent. */
    RnGripDrag motion = {roll(player, 3) ? grip : (RnStageGrip){RN_GRIP_BODY},
                         grip.at,
                         {grip.at.x + roll(player, 21) - 5, grip.at.y + roll(player, 21) - 5},
                         .is_constrained = true};
    g_autoptr(GArray) changes = rn_drag_changes(grips, &motion);
    rn_edit_set_fields(edit, changes);
}

static void change_values(Player *player, RnEdit edit) {
    Fixture *fixture = player->scene->fixture;
    RnSceneObject *one = player->one;
    g_autoptr(JsonNode) number = roll(player, 3) ? rn_json_new_number(roll(player, 4)) : NULL;
    g_autoptr(JsonNode) id = rn_json_new_string(player->other->id), flag = rn_json_new_bool(roll(player, 2));
    g_autoptr(GArray) overrides = rn_instance_list_overrides(one->instance ? one->instance : one);
    switch (roll(player, overrides->len > 0 ? 14 : 10)) {
    case 0:
    case 1:
        rn_edit_add_component(edit, one, rn_scope_find_component(fixture->scope, some_component(player)));
        break;
    case 2:
        rn_edit_remove_component(edit, one, some_component(player));
        break;
    case 3:
        rn_edit_label_component(edit, one, "timer", "fuse", &player->scene->error);
        break;
    case 4:
        rn_edit_set_field(edit, one, "shape2d", "renderOrder", number);
        rn_edit_set_field(edit, one, "main", "target", id);
        break;
    case 5:
        rn_edit_set_field(edit, one, NULL, roll(player, 2) ? RN_KEY_HIDDEN : "visible", flag);
        break;
    case 6:
        rn_edit_connect_event(edit, fixture->project, one, "object.start", player->other, "object.moveBy",
                              &player->scene->error);
        break;
    case 10:
        rn_edit_apply_instance(edit, one->instance);
        break;
    case 11:
        rn_edit_revert_instance(edit, one->instance);
        break;
    case 12:
    case 13:
        (roll(player, 2) ? rn_edit_apply_override : rn_edit_revert_override)(
            edit, g_array_index(overrides, RnOverride, roll(player, overrides->len)));
        break;
    default:
        drag(player, edit);
    }
}

static bool is_laid_out(const RnSceneObject *object) {
    return object && (object->anchoring.component || is_laid_out(object->parent));
}

/* The centres of all that has components, whose order and ids a rearrangement may change, added up. The interface is
 * left out, since order and parent are what place it. */
static RnVec2 sum_places(const RnSceneTree *tree, unsigned *count) {
    RnVec2 sum = {0};
    *count = 0;
    for (unsigned i = 0; i < tree->objects->len; i++) {
        JsonObject *components = rn_object_components(rn_scene_object_values(rn_scene_tree_at(tree, i)));
        cairo_matrix_t matrix = rn_scene_object_matrix(rn_scene_tree_at(tree, i));
        RnVec2 corner = rn_matrix_apply(&matrix, (RnVec2){3, 7});
        if (components && json_object_get_size(components) > 0 && !is_laid_out(rn_scene_tree_at(tree, i))) {
            sum = (RnVec2){sum.x + corner.x, sum.y + corner.y};
            ++*count;
        }
    }
    return sum;
}

static void take_step(Player *player) {
    Scene *scene = player->scene;
    const GPtrArray *all = scene->tree->objects;
    g_ptr_array_set_size(player->objects, 0);
    for (int count = 1 + roll(player, 4) / 2; all->len > 0 && count > 0; count--)
        g_ptr_array_add(player->objects, all->pdata[roll(player, all->len)]);
    player->one = all->len > 0 ? player->objects->pdata[0] : NULL;
    player->other = all->len > 0 ? all->pdata[roll(player, all->len)] : NULL;

    unsigned count_before, count_after;
    RnVec2 places = sum_places(scene->tree, &count_before);
    RnEdit edit = scene_begin(scene);
    int kind = !player->one ? 0 : all->len > MOST_OBJECTS ? 2 + roll(player, 2) : roll(player, 10);
    GPtrArray *ids = kind < 2 ? add_something(player, edit) : kind > 6 ? rearrange(player, edit) : NULL;
    if (kind == 2)
        rn_edit_remove_objects(edit, player->objects, &scene->error);
    else if (kind > 2 && kind <= 6)
        change_values(player, edit);
    if (scene->error)
        scene_refuses(scene, "");
    else
        scene_end(scene, ids);
    RnVec2 now = sum_places(scene->tree, &count_after);
    if (kind > 6 && count_after == count_before)
        g_assert_cmpfloat(hypot(now.x - places.x, now.y - places.y), <, 1);
}

static void check_files(Scene *scene) {
    const GPtrArray *documents = rn_project_documents(scene->fixture->project);
    for (unsigned i = 0; i < documents->len; i++) {
        const RnDocument *document = documents->pdata[i];
        g_autofree char *text = document->json ? rn_document_to_text(document) : NULL;
        g_autoptr(RnDocument) again = text ? rn_document_parse(document->path, text) : NULL;
        if (again)
            assert_text(rn_document_to_text(again), text);
    }
    for (unsigned i = 0; i < scene->tree->objects->len; i++)
        g_assert_cmpuint(scene_get(scene, rn_scene_tree_at(scene->tree, i)->id)->index, ==, i);
    g_assert_cmpint(scene->tree->fault, ==, RN_PREFAB_FINE);
}

static cairo_surface_t *paint(RnScenery *scenery, RnSceneTree *tree, RnLens lens) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    rn_scenery_follow(scenery, tree);
    g_assert_true(
        rn_scenery_paint(scenery, image, &(RnSceneryLook){lens, {0, 0, 200, 200}, 0x102030ff, 0xeeeeeeff, true}, true));
    cairo_surface_flush(image);
    return image;
}

static void check_picture(Scene *scene, RnScenery *kept, RnLens lens) {
    g_autoptr(RnScenery) fresh = rn_scenery_new(scene->fixture->project);
    cairo_surface_t *images[] = {paint(kept, scene->tree, lens), paint(fresh, scene->tree, lens)};
    const guchar *a = cairo_image_surface_get_data(images[0]), *b = cairo_image_surface_get_data(images[1]);
    /* Edges that are cut at another place are smoothed a little differently. */
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        g_assert_cmpint(abs(a[i] - b[i]), <, 64);
    cairo_surface_destroy(images[0]);
    cairo_surface_destroy(images[1]);
}

static void test_seed(const void *seed) {
    g_autoptr(Scene) scene =
        scene_new("{'id': 'a', 'x': 50, 'y': 50, 'components': {'shape2d': {}}}, {'id': 'b', 'prefab': "
                  "'pair.prefab.json', 'x': 120, 'y': 90}",
                  "main.flow", "property target: object", "pair.prefab.json",
                  "{'object': {'id': 'pair', 'rotation': 30, 'components': {'shape2d': {}, 'timer': {}}, 'children': "
                  "[{'id': 'half', 'x': 40,"
                  " 'components': {'shape2d': {'fillColor': '#ff0000'}, 'main': {'target': 'pair'}}}]}}",
                  NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(GPtrArray) presets = rn_presets_load(), objects = g_ptr_array_new(),
                         states = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RnScenery) scenery = rn_scenery_new(scene->fixture->project);
    Player player = {scene, random, presets, objects};
    RnHistory *history = scene->fixture->history;
    RnLens lens = {{-40, -40}, 0.5};
    g_ptr_array_add(states, fixture_bytes(scene->fixture));
    for (int step = 0; step < STEPS; step++) {
        if (roll(&player, 8) == 0)
            scene_open(scene, some_document(&player, roll(&player, 3) ? RN_FILE_SCENE : RN_FILE_PREFAB)->path);
        const RnStep *last = rn_history_peek_undo(history);
        take_step(&player);
        if (rn_history_peek_undo(history) != last)
            g_ptr_array_add(states, fixture_bytes(scene->fixture));
        else
            assert_text(fixture_bytes(scene->fixture), states->pdata[states->len - 1]);
        check_files(scene);
        lens.origin.x += roll(&player, 4) == 0 ? roll(&player, 21) - 10 : 0;
        check_picture(scene, scenery, lens);
    }
    g_assert_cmpuint(states->len, >, STEPS / 3);
    for (unsigned i = states->len - 1; i > 0; i--) {
        g_assert_nonnull(rn_history_undo(history));
        assert_text(fixture_bytes(scene->fixture), states->pdata[i - 1]);
    }
    for (unsigned i = 1; i < states->len; i++) {
        g_assert_nonnull(rn_history_redo(history));
        assert_text(fixture_bytes(scene->fixture), states->pdata[i]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        g_autofree char *path = g_strdup_printf("/random-edits/seed-%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_seed);
    }
    return g_test_run();
}
