/* Brains whose objects and code change under them. */
#include "runtime/debug/edit.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"

/* Brains restart, switch, remove and destroy each other from inside tasks, exits and aborts. */
static const char meddling[] =
    "library\n"
    "function meddle() {\n"
    "  let all = findWith(\"aiBrain\"); if all.length == 0 { return }\n"
    "  let o = Random.item(all); if self.name == \"npc\" and Random.chance(0.5) { o = self }\n"
    "  let roll = randomInt(0, 60)\n"
    "  if roll == 0 { destroy(o) } else if roll == 1 { o.aiBrain.restartBehavior() }\n"
    "  else if roll == 2 { o.removeComponent(\"aiBrain\"); o.addComponent(\"aiBrain\"); o.aiBrain.behavior = "
    "\"m.brain\" }\n"
    "  else if roll == 3 { o.aiBrain.behavior = Random.item([\"t.brain\", \"m.brain\", \"\"]) }\n"
    "  else if roll == 4 { o.aiBrain.enabled = Random.chance(0.7) } else if roll == 5 { o.paused = Random.chance(0.3) "
    "}\n"
    "  else if roll == 6 { o.removeComponent(\"timer\"); o.addComponent(\"timer\") } else if roll == 7 { stopRuns() }\n"
    "  else if roll == 8 { o.removeComponent(\"m.\" + \"brain\") } else if roll == 9 { print([1][roll]) }\n"
    "  else if roll < 14 { o.aiBrain.travel(Random.item([\"A\", \"B\", \"C\"])) }\n"
    "  else if roll < 18 { print(o.aiBrain.request(\"B\").reason) }\n"
    "  else if roll < 22 { o.aiBrain.sendBehaviorEvent(\"go {roll % 2}\") } else if roll == 22 { "
    "print(o.aiBrain.history()) }\n"
    "}\n"
    "function dawdle() { meddle(); if Random.chance(0.5) { await self.timer.restart() } else { waitTicks(2) }; "
    "meddle() }\n";

static const char tree_text[] =
    "var words: list<text> = [\"shared\"]\n"
    "tree { parallel { reactiveSelector { check Time.tick % 5 == 0; task { dawdle() } aborted { meddle() } }\n"
    "  timeLimit(0.05) { words.add(\"{self}\"); dawdle(); receive(\"go 0\") } } }";

static const char machine_text[] =
    "var words: list<text> = []\n"
    "on start { dawdle() } on destroy { meddle() } on aiBrain.stateEntered { meddle() }\n"
    "machine { state A { enter { dawdle() } exit { meddle() } to B after 0.05\n"
    "  state C { tick { meddle() } tree { subtree \"t.brain\" } } }\n"
    "  state B(canLeave: [true][Time.tick % 9 / 8]) { to A on \"go 1\"; to C after 0.1 } }";

/* Each bit of `variant` changes one file. */
static RnPackage *build_variant(const RnCompileOptions *options, unsigned variant) {
    g_autoptr(GString) tricks = g_string_new(meddling), tree = g_string_new(tree_text),
                       machine = g_string_new(machine_text);
    g_string_replace(tricks, "waitTicks(2)", variant & 1 ? "waitTicks(3)" : "waitTicks(2)", 1);
    g_string_replace(tree, "tree {", variant & 2 ? "var more: text = \"x\"\ntree {" : "tree {", 1);
    g_string_replace(machine, "state A {", variant & 4 ? "state Z { to A } state A {" : "state A {", 1);
    return package_build(
        FILES("main.scene.json", "{}", "project.json", "{\"globals\": {\"Main\": \"main\"}}", "tricks.flow",
              tricks->str, "main.flow",
              "on tick { if findWith(\"aiBrain\").length < 12 { spawn(\"npc.prefab.json\", 0, 0) }; meddle() }\n"
              "on every 1.1 { Scene.reload() }",
              "npc.prefab.json",
              "{\"object\": {\"id\": \"npc\", \"components\": {\"timer\": {\"duration\": 0.05}, "
              "\"aiBrain\": {\"behavior\": \"m.brain\", \"overrides\": {\"words\": [\"own\"]}}}}}",
              "t.brain", tree->str, "m.brain", machine->str),
        options);
}

static RnPackage *build_meddlers(const RnCompileOptions *options) {
    return build_variant(options, 0);
}

static bool always_stop(void *context, const RnCallFrame *frame) {
    return true;
}

/* One twin is stripped. The other is watchable and traced, and is stopped before every instruction that can be. */
static void test_watching_changes_nothing(void) {
    g_autoptr(RnPackage) plain = build_meddlers(&(RnCompileOptions){.strip = true});
    g_autoptr(RnPackage) debug = build_meddlers(&(RnCompileOptions){.watchable = true});
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 200 : 5); seed++) {
        g_autoptr(Play) play = play_open(rn_package_ref(plain), (RnWorldOptions){.seed = seed});
        g_autoptr(Play) twin = play_open(rn_package_ref(debug), (RnWorldOptions){.seed = seed});
        rn_world_trace_brains(twin->world, true);
        rn_world_observe(twin->world, (RnObserver){always_stop});
        for (uint32_t i = 0; i < rn_world_module(twin->world)->code_length; i++)
            rn_world_set_probe(twin->world, i, true);
        play_step(play, 150);
        for (unsigned ticks = 0; ticks < 150;)
            ticks += rn_world_step(twin->world) == RN_STEP_DONE;
        g_assert_cmpuint(play->printed->len, >, 500);
        g_assert_cmpstr(play->printed->str, ==, twin->printed->str);
        g_assert_cmphex(rn_world_hash(play->world), ==, rn_world_hash(twin->world));
        /* A world can be freed with a body stopped inside a decision. */
        for (unsigned steps = 0; steps < 100000 && !twin->world->thought.decision; steps++)
            rn_world_step(twin->world);
        g_assert_nonnull(twin->world->thought.decision);
    }
}

static void test_small_budget(void) {
    g_autoptr(RnPackage) package = build_meddlers(NULL);
    for (guint64 seed = 1; seed <= (g_test_thorough() ? 500 : 20); seed++) {
        g_autoptr(Play) play = play_open(rn_package_ref(package),
                                         (RnWorldOptions){.seed = seed, .budget = 300 + 40 * (gint64)(seed % 20)});
        play_step(play, 100);
        g_assert_null(play->world->thought.brain);
        g_assert_cmpuint(rn_world_error_count(play->world), >, 0);
    }
}

/* One twin's code is swapped for the same, which must change nothing. The other's is swapped for any variant. */
static void test_live_edits(void) {
    RnPackage *variants[8];
    for (unsigned i = 0; i < G_N_ELEMENTS(variants); i++)
        variants[i] = build_variant(&(RnCompileOptions){.watchable = true}, i);
    for (guint32 seed = 1; seed <= (g_test_thorough() ? 200 : 4); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Play) play = play_open(rn_package_ref(variants[0]), (RnWorldOptions){.seed = seed});
        g_autoptr(Play) same = play_open(rn_package_ref(variants[0]), (RnWorldOptions){.seed = seed});
        g_autoptr(Play) other = play_open(rn_package_ref(variants[0]), (RnWorldOptions){.seed = seed});
        for (unsigned i = 0; i < 30; i++) {
            unsigned ticks = g_rand_int_range(random, 1, 8);
            play_step(play, ticks);
            play_step(same, ticks);
            play_step(other, ticks);
            g_assert_true(rn_world_edit(same->world, variants[0], RN_NONE, NULL));
            g_assert_true(rn_world_edit(other->world, variants[g_rand_int_range(random, 0, 8)], RN_NONE, NULL));
            play_step(same, 1);
            play_step(other, 1);
        }
        g_assert_cmpstr(same->printed->str, ==, play->printed->str);
        g_assert_cmphex(rn_world_hash(same->world), ==, rn_world_hash(play->world));
        g_assert_cmpuint(other->printed->len, >, 300);
    }
    for (unsigned i = 0; i < G_N_ELEMENTS(variants); i++)
        rn_package_unref(variants[i]);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/thoughts/watching-changes-nothing", test_watching_changes_nothing);
    g_test_add_func("/thoughts/small-budget", test_small_budget);
    g_test_add_func("/thoughts/live-edits", test_live_edits);
    return g_test_run();
}
