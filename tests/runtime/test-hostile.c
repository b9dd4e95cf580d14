/* No value that a designer can type may bring a play down. The graph here is made from the catalog, so that every
 * field and action is in it: each tick, each object sets some of them to awkward values, and is then simulated and
 * painted. */
#include "runtime/catalog.h"
#include "runtime/render/renderer.h"
#include "runtime/world/state.h"
#include "tests/runtime/awkward.h"
#include "tests/runtime/play.h"
#include "tests/support/rounds.h"

static const char preamble[] =
    "var big: number = 1e308\n"
    "function n(): number {\n"
    "  if Random.chance(0.5) { return random(-100, 100) }\n"
    "  return Random.item([0, 1, 1e-300, 1e-7, 0.25, 0.5, 0.51, 3, 90, 1e4, 1e6, 1e7, 3e9, 1e19, 4e38, 1e154, big,\n"
    "                      big * 10, big * 10 - big * 10]) * Random.item([1, 1, -1])\n"
    "}\n"
    "function thing(): object { return Random.item([none, self, Random.item(findAll(\"\"))]) }\n";

static void append_handlers(GString *graph, const RnDescriptor *descriptor) {
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func(g_free);
    awkward_add_writes(statements, descriptor);
    awkward_add_calls(statements, descriptor);
    for (unsigned i = 0; i < statements->len; i++)
        g_string_append_printf(graph, "on message shake { if Random.chance(0.06) { %s } }\n",
                               (char *)statements->pdata[i]);
}

static RnPackage *build_game(void) {
    g_autoptr(GString) graph = g_string_append(g_string_new(preamble), awkward_functions);
    g_autoptr(GString) prefab =
        g_string_new("{\"object\": {\"id\": \"thing\", \"groups\": [\"things\"], \"components\": {");
    for (const RnDescriptor *const *descriptor = rn_builtin_catalog()->descriptors; *descriptor; descriptor++) {
        if ((*descriptor)->kind != RN_DESCRIPTOR_SERVICE ||
            g_strv_contains(RN_CHOICES("Objects", "Input", "Audio", "Mixer", "Save"), (*descriptor)->id))
            append_handlers(graph, *descriptor);
        if ((*descriptor)->kind == RN_DESCRIPTOR_COMPONENT && strcmp((*descriptor)->id, "pickup") != 0)
            g_string_append_printf(prefab, "\"%s\": {%s}, ", (*descriptor)->id, awkward_starting_fields(*descriptor));
    }
    g_string_append(prefab, "\"thing\": {}}}}");
    return package_build(
        FILES(SCENE_WITH("\"shape2d\": {},"), "thing.flow", graph->str, "thing.prefab.json", prefab->str, "dot.svg",
              awkward_image, "a.tmx", awkward_level, "a.json", awkward_rig, "a.timeline.json", awkward_timeline,
              "main.flow",
              "message shake()\n"
              "on tick {\n"
              "  let thing = spawn(\"thing.prefab.json\", random(-40, 40), random(-40, 40))\n"
              "  broadcast shake()\n"
              "  wait(0.4)\n"
              "  if exists(thing) and not self.isInside(thing) { destroy(thing) }\n"
              "}\n"
              "on every 1 { Scene.gravity = vec2(0, Random.item([980, -1e308])); View.center = vec2(0, 0) }\n"
              "on destroy { Scene.reload() }"),
        NULL);
}

/* `-m thorough` tries many more seeds. */
static void test_awkward_values(void) {
    g_autoptr(RnPackage) package = build_game();
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 128, 90);
    cairo_t *cr = cairo_create(surface);
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 300 : ROUNDS(4)); seed++) {
        g_autoptr(Play) play = play_open(rn_package_ref(package), (RnWorldOptions){.seed = seed});
        g_test_message("seed %" G_GUINT64_FORMAT, seed);
        for (unsigned tick = 0; tick < 300; tick++) {
            play_step(play, 1);
            assert_world_is_sane(play->world);
            rn_world_draw(play->world, 0.5, list);
            if (tick % 8 == 0)
                rn_renderer_present(renderer, list, cr, (RnVec2){128, 90});
            g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
        }
        g_assert_false(rn_world_is_over(play->world));
        g_assert_cmpuint(rn_world_error_count(play->world), >, 10);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

/* Runs wait in every way while objects, graphs, clocks and scenes change under them, on a budget that runs out. */
static const char churning_graph[] =
    "message poke(word: text)\n"
    "var notes: list<text> = []\n"
    "function other(): object { let all = findWith(\"imp\"); all.add(self); return Random.item(all) }\n"
    "function act(depth: number) {\n"
    "  let o = other(); let roll = randomInt(0, 24)\n"
    "  if roll == 0 { destroy(o) } else if roll == 1 { o.removeComponent(\"imp\") }\n"
    "  else if roll == 2 { o.removeComponent(\"imp\"); o.addComponent(\"imp\") }\n"
    "  else if roll == 3 { o.enabled = Random.chance(0.5) } else if roll == 4 { o.imp.enabled = Random.chance(0.5) }\n"
    "  else if roll == 5 { o.paused = Random.chance(0.3); o.runWhilePaused = Random.chance(0.5) }\n"
    "  else if roll == 6 { o.setParent(other()) } else if roll == 7 { stopRuns(Random.item([\"\", \"lane\"])) }\n"
    "  else if roll == 8 { await o.timer.restart() } else if roll == 9 { o.removeComponent(\"timer\"); "
    "o.addComponent(\"timer\") }\n"
    "  else if roll == 10 { let (heard, word) = waitForEvent(message poke, o, timeout: 0.1); notes = [word] }\n"
    "  else if roll == 11 { waitForAny(destroy, [o, other(), o]) } else if roll == 12 { waitForAll(timer.completed, "
    "[o, other(), o]) }\n"
    "  else if roll == 13 { waitForEvent(tick, o) } else if roll == 14 { Game.rest(o) }\n"
    "  else if roll == 15 { notes = [\"{findNear(o.position, 99)}\"]; o.name = notes[0].slice(0, 9); "
    "o.addGroup(o.name) }\n"
    "  else if roll == 16 { if Random.chance(0.1) { broadcast poke(\"all {depth}\") } }\n"
    "  else if roll < 20 { send poke(\"one {depth}\") to o } else { waitTicks(randomInt(1, 3)) }\n"
    "  if depth < 3 and Random.chance(0.5) { o.imp.act(depth + 1) }\n"
    "}\n"
    "on start { act(0); act(0) }\n"
    "on destroy { act(0) }\n"
    "on tick ignore { if Random.chance(0.3) { act(0) } }\n"
    "on message poke(word) queue as lane { notes = [word]; if Random.chance(0.3) { act(2) } }\n"
    "on timer.completed restart { act(1) }\n"
    "on collider2d.collisionEnd of any(source) { if source == self { act(2) } }\n"
    "on change self.name { act(3) }\n";

static const char churning_global[] =
    "function rest(o: object) { waitTicks(2); o.imp.act(2) }\n"
    "on start { self.runWhilePaused = true }\n"
    "on tick { if Objects.count(\"\") < 25 { rest(spawn(\"imp.prefab.json\", random(0, 200), 0)) } }\n"
    "on tick queue { if Random.chance(0.2) { rest(find(\"imp\")) } }\n"
    "on every 0.2 { Time.paused = Random.chance(0.2); Time.scale = Random.item([0.5, 1, 2]) }\n"
    "on every 1.3 { Scene.reload() }\n";

/* The sanitizers watch for what is used after it has gone, and a world that is freed checks that it leaked nothing. */
static void test_churn(void) {
    g_autoptr(RnPackage) package =
        package_build(FILES("project.json", "{\"globals\": {\"Game\": \"game\"}}", "main.scene.json", "{}", "game.flow",
                            churning_global, "imp.flow", churning_graph, "imp.prefab.json",
                            "{\"object\": {\"id\": \"imp\", \"components\": {\"timer\": {\"duration\": 0.1}, "
                            "\"collider2d\": {}, \"rigidBody2d\": {}, \"imp\": {}}}}"),
                      NULL);
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 600 : ROUNDS(12)); seed++) {
        RnWorldOptions options = {.seed = seed, .budget = seed % 2 ? 0 : 3000};
        g_autoptr(Play) play = play_open(rn_package_ref(package), options);
        g_autoptr(Play) twin = play_open(rn_package_ref(package), options);
        g_test_message("seed %" G_GUINT64_FORMAT, seed);
        play_step(play, 300);
        play_step(twin, 300);
        g_assert_cmphex(rn_world_hash(play->world), ==, rn_world_hash(twin->world));
        g_assert_cmpuint(play->world->objects.next_serial, >, 5);
        g_assert_true(options.budget > 0 || rn_world_real_tick(play->world) == 299);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hostile/awkward-values", test_awkward_values);
    g_test_add_func("/hostile/churn", test_churn);
    return g_test_run();
}
