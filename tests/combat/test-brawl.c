/* Whole fights. A weapon does nothing without a rival and a prefab, so the catalog's own checks barely reach it. */
#include "runtime/catalog.h"
#include "runtime/render/renderer.h"
#include "runtime/services/combat.h"
#include "runtime/world/state.h"
#include "tests/runtime/awkward.h"
#include "tests/runtime/play.h"

static const char preamble[] =
    "var big: number = 1e308\n"
    "function n(): number {\n"
    "  if Random.chance(0.7) { return random(-100, 100) }\n"
    "  return Random.item([0, 1, 1e-300, 0.5, 360, 1e6, 3e9, 1e19, 1e154, big]) * Random.item([1, 1, -1])\n"
    "}\n"
    "function thing(): object { return Random.item([none, self, nearest(self.position, \"things\")]) }\n"
    "on start { self.team.name = Random.item([\"a\", \"b\"]); wait(0.5); destroy(self) }\n"
    "on health.damaged { if Random.chance(0.1) { destroy(thing()) } }\n"
    "on tick { if Random.chance(0.02) { self.x = n(); self.scaleY = n(); self.rotation = n(); self.width = n() } }\n";

static RnPackage *build_brawl(void) {
    static const char *const subjects[] = {"rangedWeapon", "ballistic", "areaDamage",
                                           "spawner",      "healthBar", "turnQueue"};
    g_autoptr(GString) graph = g_string_append(g_string_new(preamble), awkward_functions);
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        awkward_add_writes(statements, rn_catalog_find(rn_builtin_catalog(), subjects[i]));
        awkward_add_calls(statements, rn_catalog_find(rn_builtin_catalog(), subjects[i]));
    }
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(graph, "on tick { if Random.chance(0.02) { %s } }\n", (char *)statements->pdata[i]);
    g_autofree char *fighter = with_quotes(
        "{'object': {'id': 'fighter', 'groups': ['things'], 'components': {'team': {}, 'healthBar': {}, 'collider2d': "
        "{},"
        "'rangedWeapon': {'cooldown': 0.05, 'projectilePrefab': 'shot.prefab.json'}, 'turnQueue': {'group': 'things'},"
        "'ballistic': {'speed': 9, 'destroySelf': false}, 'areaDamage': {'destroySelf': false},"
        "'spawner': {'prefab': 'shot.prefab.json', 'interval': 0.2}, 'fighter': {}}}}");
    g_autofree char *shot =
        with_quotes("{'object': {'id': 'shot', 'components': {'areaDamage': {'blockedByCover': true},"
                    "'ballistic': {'damage': 1, 'lifetime': 0.2}}}}");
    return package_build(FILES(SCENE_WITH(""), "fighter.flow", graph->str, "fighter.prefab.json", fighter,
                               "shot.prefab.json", shot, "main.flow",
                               "on every 0.04 { spawn(\"fighter.prefab.json\", random(0, 300), random(0, 300)) }"),
                         NULL);
}

/* Each is played twice, and only one of those is drawn. `-m thorough` tries many more seeds. */
static void test_awkward_brawls(void) {
    g_autoptr(RnPackage) package = build_brawl();
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 128, 90);
    cairo_t *cr = cairo_create(surface);
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 200 : 2); seed++) {
        g_autoptr(Play) seen = play_open(rn_package_ref(package), (RnWorldOptions){.seed = seed});
        g_autoptr(Play) unseen = play_open(rn_package_ref(package), (RnWorldOptions){.seed = seed});
        g_test_message("seed %" G_GUINT64_FORMAT, seed);
        for (unsigned tick = 0; tick < 300; tick++) {
            play_step(seen, 1);
            assert_world_is_sane(seen->world);
            rn_world_draw(seen->world, 0.5, list);
            if (tick % 20 == 0)
                rn_renderer_present(renderer, list, cr, (RnVec2){128, 90});
        }
        play_step(unseen, 300);
        g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
        g_assert_cmpuint(rn_world_usage(seen->world).object_count, >, 3);
        g_assert_cmphex(rn_world_hash(seen->world), ==, rn_world_hash(unseen->world));
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static bool anyone(const RnObject *object, const void *data) {
    return true;
}

static bool is_rare(const RnObject *object, const void *data) {
    return object->health && object->serial % 7 == 0;
}

static void test_the_grid_misses_nothing(void) {
    g_autoptr(Play) play = play_new(
        FILES(SCENE_WITH(""), "body.prefab.json", "{\"object\": {\"id\": \"body\", \"components\": {\"health\": {}}}}",
              "main.flow",
              "on start { for i from 1 to 200 {\n"
              "  let body = spawn(\"body.prefab.json\", random(-2000, 2000), random(-2000, 2000))\n"
              "  body.width = Random.item([0, 9, 40, 150, 700]); body.rotation = Random.item([0, random(0, 360)])\n"
              "} }"));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    RnTargetGrid *grid = rn_combat_targets(rn_world_combat(play->world));
    unsigned hits = 0;
    play_step(play, 2);
    for (unsigned i = 0; i < 2000; i++) {
        RnShotPath path = {{g_rand_double_range(random, -2000, 2000), g_rand_double_range(random, -2000, 2000)},
                           {g_rand_double_range(random, -200, 200), g_rand_double_range(random, -200, 200)},
                           g_rand_double_range(random, 0, 40),
                           anyone};
        RnShotEnd quick = rn_shot_trace(play->world, grid, &path);
        RnShotEnd slow = rn_shot_trace(play->world, NULL, &path);
        g_assert_true(quick.target == slow.target);
        g_assert_cmpfloat(quick.fraction, ==, slow.fraction);
        double radius = i % 9 == 0 ? INFINITY : path.radius * 20;
        g_assert_true(rn_target_find_nearest(play->world, grid, path.from, radius, is_rare, NULL) ==
                      rn_target_find_nearest(play->world, NULL, path.from, radius, is_rare, NULL));
        hits += slow.target != NULL;
    }
    g_assert_cmpuint(hits, >, 300);
    g_assert_cmpuint(hits, <, 1700);
}

typedef struct {
    const char *components, *subject, *event, *words;
} Silence;

static void test_silences(void) {
    static const Silence silences[] = {
        {"'rangedWeapon': {}", "rangedWeapon", "fired", "Add Team"},
        {"'team': {}, 'rangedWeapon': {'range': 9}", "rangedWeapon", "fired", "no target"},
        {"'team': {}, 'rangedWeapon': {}", "rangedWeapon", "fired", "Scenery"},
        {"'team': {}, 'rangedWeapon': {'requireLineOfSight': false}", "rangedWeapon", "fired", "cooling"},
        {"'team': {}, 'rangedWeapon': {'targetMode': 'object', 'target': 'foe', 'range': 9}", "rangedWeapon", "hit",
         "out of range"},
        {"'team': {}, 'rangedWeapon': {'targetMode': 'forward', 'fireKey': 'jump'}", "rangedWeapon", "fired", "“jump”"},
        {"'ballistic': {'speed': 60}", "ballistic", "impact", "gone 2 px"},
        {"'areaDamage': {'detonateOnStart': false}", "areaDamage", "detonated", "nothing has used Detonate"},
        {"'spawner': {}", "spawner", "finished", "no Limit"},
        {"'spawner': {}", "spawner", "spawned", "1.47 s"},
        {"'abilityCooldown': {'autoStart': true}", "abilityCooldown", "ready", "1.47 s"},
        {"'healthBar': {'showWhenFull': false}", "healthBar", "barShown", "full HP"},
        {"'sequenceQueue': {'items': ['foe'], 'repeat': true}", "sequenceQueue", "empty", "Repeat"},
        {"'visibilityNotifier': {}", "visibilityNotifier", "screenExited", "has not left"},
    };
    for (const Silence *silence = silences; silence < silences + G_N_ELEMENTS(silences); silence++) {
        g_autofree char *scene = g_strdup_printf(
            "{'objects': [{'id': 'a', 'components': {%s}}, {'id': 'wall', 'x': 50, 'components': {'collider2d': {}}},"
            "{'id': 'foe', 'x': 99, 'components': {'health': {}, 'team': {'name': 'b'}}}]}",
            silence->components);
        g_autoptr(Play) play = play_of_scene(scene, 3);
        const RnDescriptor *subject = rn_catalog_find(rn_builtin_catalog(), silence->subject);
        g_autofree char *sentence =
            subject->hooks->explain_silence(rn_object_get(play->world->objects.all->pdata[0], subject),
                                            rn_descriptor_find_event(subject, silence->event) - subject->events);
        g_test_message("%s", sentence);
        g_assert_nonnull(strstr(sentence, silence->words));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/brawl/awkward-brawls", test_awkward_brawls);
    g_test_add_func("/brawl/the-grid-misses-nothing", test_the_grid_misses_nothing);
    g_test_add_func("/brawl/silences", test_silences);
    return g_test_run();
}
