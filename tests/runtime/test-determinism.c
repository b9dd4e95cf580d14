/* The same build, seed and input give the same state, however the play is watched or interrupted. */
#include "runtime/input/input.h"
#include "runtime/render/display-list.h"
#include "tests/runtime/play.h"

enum {
    TICKS = 150
};

/* A game that goes through every phase and every kind of wait. */
static const char *const *const busy_game = FILES(
    "project.json", "{\"globals\": {\"Game\": \"game\"}}", "main.scene.json",
    "{\"objects\": [{\"id\": \"floor\", \"y\": 100, \"width\": 900, \"components\": {\"shape2d\": {}, \"hazard\": {}, "
    "\"collider2d\": {}}},"
    " {\"id\": \"boss\", \"components\": {\"timer\": {\"duration\": 0.1, \"loop\": true}, \"boss\": {}}}]}",
    "imp.prefab.json",
    "{\"object\": {\"id\": \"imp\", \"groups\": [\"imps\"], \"components\": {\"rigidBody2d\": {}, \"collider2d\": {},"
    " \"health\": {\"maxHp\": 1}, \"spriteRenderer\": {}, \"imp\": {}}}}",
    "game.flow",
    "message note(word: text)\n"
    "var notes: list<text> = []\n"
    "function rest(ticks: number): number { waitTicks(ticks); return notes.length }\n"
    "on message note(word) queue { notes.add(word); waitTicks(2); print(\"{word} {Time.tick}\") }\n"
    "on Input.pressed(\"jump\") { Time.scale = 3 - Time.scale; broadcast note(\"jump\") }\n"
    "on start { waitTicks(100); Scene.reload() }\n",
    "boss.flow",
    "on timer.completed { spawn(\"imp.prefab.json\", random(-50, 50), 0).rotation = random(0, 90) }\n"
    "on tick restart { if Time.tick % 7 == 0 { print(nearest(vec2(0, 90), \"imps\")) }; waitTicks(2) }\n"
    "when Objects.count(\"imps\") > 2 ignore { print(waitForAll(health.died, findAll(\"imps\"), timeout: 0.4)) }\n",
    "imp.flow",
    "on start { print(Game.rest(3)) }\n"
    "on health.died { print(await self.spriteRenderer.vanish()); destroy(self) }\n"
    "on destroy { broadcast note(\"imp at {round(self.x)}\") }\n");

static Play *open_busy_game(guint64 seed, RnCompileOptions options) {
    return play_open(package_build(busy_game, &options), (RnWorldOptions){.seed = seed});
}

static void feed(Play *play, unsigned tick) {
    if (tick % 40 == 20 || tick % 40 == 25)
        rn_world_feed(play->world,
                      (RnInputEvent){tick % 40 == 20 ? RN_INPUT_PRESS : RN_INPUT_RELEASE, rn_key_from_name("Space")});
}

static guint64 final_hash(Play *play) {
    for (unsigned tick = 0; tick <= TICKS; tick++) {
        feed(play, tick);
        play_step(play, 1);
    }
    g_assert_cmpuint(play->problems->len, ==, 0);
    return rn_world_hash(play->world);
}

static void test_builds_agree(void) {
    g_autoptr(Play) plain = open_busy_game(1, (RnCompileOptions){0});
    g_autoptr(Play) stripped = open_busy_game(1, (RnCompileOptions){.strip = true});
    g_autoptr(Play) watchable = open_busy_game(1, (RnCompileOptions){.watchable = true});
    g_autoptr(Play) reseeded = open_busy_game(2, (RnCompileOptions){0});
    guint64 hash = final_hash(plain);
    g_assert_cmphex(final_hash(stripped), ==, hash);
    g_assert_cmphex(final_hash(watchable), ==, hash);
    g_assert_cmphex(final_hash(reseeded), !=, hash);
    g_assert_nonnull(strstr(plain->printed->str, "imp at"));
}

/* The replay shares the process, and is drawn and hashed at every tick, none of which may matter. */
static void test_replay(void) {
    g_autoptr(Play) played = open_busy_game(1, (RnCompileOptions){0});
    g_autoptr(Play) replayed = open_busy_game(1, (RnCompileOptions){0});
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    unsigned recorded = 0;
    for (unsigned tick = 0; tick <= TICKS; tick++) {
        unsigned count;
        feed(played, tick);
        play_step(played, 1);
        const RnInputEvent *events = rn_world_tick_input(played->world, &count);
        for (unsigned i = 0; i < count; i++, recorded++)
            rn_world_feed(replayed->world, events[i]);
        play_step(replayed, 1);
        rn_world_draw(replayed->world, 0.5, list);
        rn_world_hash(replayed->world);
    }
    g_assert_cmpuint(recorded, ==, 8);
    g_assert_cmphex(rn_world_hash(replayed->world), ==, rn_world_hash(played->world));
    play_expect(replayed, played->printed->str);
}

static bool stop_always(void *count, const RnCallFrame *frame) {
    ++*(unsigned *)count;
    return true;
}

static void probe_everything(Play *play, unsigned *count) {
    rn_world_observe(play->world, (RnObserver){stop_always, .context = count});
    for (uint32_t i = 0; i < rn_world_module(play->world)->code_length; i++)
        rn_world_set_probe(play->world, i, true);
}

static void test_stopping_changes_nothing(void) {
    g_autoptr(Play) straight = open_busy_game(1, (RnCompileOptions){0});
    g_autoptr(Play) probed = open_busy_game(1, (RnCompileOptions){0});
    unsigned probes = 0, stops = 0;
    probe_everything(probed, &probes);
    for (unsigned tick = 0; tick <= TICKS; tick++) {
        feed(straight, tick);
        feed(probed, tick);
        play_step(straight, 1);
        while (rn_world_step(probed->world) == RN_STEP_STOPPED)
            stops++;
        g_assert_cmpuint(rn_world_real_tick(probed->world), ==, tick);
        g_assert_cmphex(rn_world_hash(probed->world), ==, rn_world_hash(straight->world));
    }
    g_assert_cmpuint(stops, ==, probes);
    g_assert_cmpuint(stops, >, 10 * TICKS);
    play_expect(probed, straight->printed->str);
}

static void test_stop_inside_a_tick(void) {
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH(""), "main.flow", "on tick {\n print(1)\n print(2)\n}\non tick { print(3) }"));
    const RnModule *module = rn_world_module(play->world);
    uint32_t instruction = 0;
    unsigned count = 0;
    while (rn_module_origin(module, instruction)->line != 3)
        instruction++;
    rn_world_observe(play->world, (RnObserver){stop_always, .context = &count});
    g_assert_true(rn_world_set_probe(play->world, instruction, true));
    play_step(play, 1);
    g_assert_cmpint(rn_world_step(play->world), ==, RN_STEP_STOPPED);
    play_expect(play, "1\n");
    rn_world_set_probe(play->world, instruction, false);
    play_step(play, 2);
    play_expect(play, "2\n3\n1\n2\n3\n");
    g_assert_cmpuint(rn_world_real_tick(play->world), ==, 2);
}

/* A world warns, which is fatal here, if it is freed with any value still held. */
static void test_free_while_stopped(void) {
    g_autoptr(RnPackage) package = package_build(busy_game, NULL);
    for (unsigned steps = 1; steps < 3000; steps += 37) {
        g_autoptr(Play) play = play_open(rn_package_ref(package), (RnWorldOptions){0});
        unsigned count = 0;
        probe_everything(play, &count);
        while (count < steps)
            rn_world_step(play->world);
        g_assert_false(rn_world_is_over(play->world));
    }
}

static guint64 hash_after(const char *statements) {
    g_autofree char *graph =
        g_strdup_printf("var n: number = 0\nvar words: list<text> = []\non start { %s }", statements);
    g_autoptr(Play) play = play_new(FILES(SCENE_WITH("\"health\": {}, \"timer\": {},"), "main.flow", graph));
    play_step(play, 2);
    return rn_world_hash(play->world);
}

static void test_hash_sees_all_state(void) {
    const char *const changes[] = {
        "",
        "n = 1",
        "words.add(\"a\")",
        "words.add(\"b\")",
        "self.x = 1",
        "self.visible = false",
        "self.name = \"b\"",
        "self.addGroup(\"g\")",
        "self.health.damage(1)",
        "self.timer.stop()",
        "self.addComponent(\"team\")",
        "wait(1)",
        "wait(2)",
        "random(0, 1)",
        "Save.setNumber(\"k\", 1)",
        "Save.setNumber(\"k\", 2)",
        "Input.pressKey(\"Q\")",
        "Time.scale = 0.5",
        "View.zoom = 2",
        "Objects.create(\"b\", 0, 0)",
    };
    guint64 hashes[G_N_ELEMENTS(changes)];
    for (unsigned i = 0; i < G_N_ELEMENTS(changes); i++) {
        hashes[i] = hash_after(changes[i]);
        for (unsigned k = 0; k < i; k++)
            g_assert_cmphex(hashes[i], !=, hashes[k]);
    }
    g_assert_cmphex(hash_after("let scratch = [1, 2]; n = scratch[0]; n -= 1"), ==, hashes[0]);
}

/* This uses neither physics nor the C library's maths, so it holds on any machine. If it has to change, replays that
 * were recorded before will no longer match. */
static void test_pinned_hash(void) {
    g_autoptr(Play) play = play_new(
        FILES(SCENE_WITH("\"health\": {}, \"timer\": {\"duration\": 0.2, \"loop\": true},"), "main.flow",
              "var rolls: map<number> = {}\n"
              "on tick(dt) { self.x = self.x * 0.9 + random(0, 100) * dt }\n"
              "on timer.completed { self.health.damage(randomInt(1, 3)); rolls[\"{Time.tick}\"] = self.x; wait(1) }\n"
              "on health.damaged(amount) { Objects.create(\"mark\", amount, self.x).addGroup(\"marks\") }"));
    play_step(play, 101);
    g_assert_cmphex(rn_world_hash(play->world), ==, UINT64_C(0xc29b78483d16ae44));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/determinism/builds-agree", test_builds_agree);
    g_test_add_func("/determinism/replay", test_replay);
    g_test_add_func("/determinism/stopping-changes-nothing", test_stopping_changes_nothing);
    g_test_add_func("/determinism/stop-inside-a-tick", test_stop_inside_a_tick);
    g_test_add_func("/determinism/free-while-stopped", test_free_while_stopped);
    g_test_add_func("/determinism/hash-sees-all-state", test_hash_sees_all_state);
    g_test_add_func("/determinism/pinned-hash", test_pinned_hash);
    return g_test_run();
}
