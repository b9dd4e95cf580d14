/* What waiting runs cost, and that steady play allocates nothing and leaks nothing. */
#include "tests/runtime/play.h"

#include <stdlib.h>

static unsigned allocations;

#ifdef __SANITIZE_ADDRESS__
/* The sanitizer has its own allocator, and the heap pools nothing under it. */
#define COUNTS_ALLOCATIONS false
#else
#define COUNTS_ALLOCATIONS true

extern void *__libc_malloc(size_t size);
extern void *__libc_calloc(size_t count, size_t size);
extern void *__libc_realloc(void *block, size_t size);
extern void *__libc_memalign(size_t alignment, size_t size);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    allocations++;
    *block = __libc_memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

static void test_steady_tick(void) {
    g_autoptr(Play) play = play_new(FILES(
        "main.scene.json",
        "{\"objects\": [{\"id\": \"floor\", \"y\": 99, \"width\": 999, \"components\": {\"shape2d\": {}, "
        "\"collider2d\": {}, \"hazard\": {\"continuous\": true}}},"
        " {\"id\": \"ball\", \"groups\": [\"balls\"], \"components\": {\"rigidBody2d\": {}, \"collider2d\": {}, "
        "\"text\": {}, \"health\": {},"
        " \"timer\": {\"duration\": 0.1, \"loop\": true}, \"spriteRenderer\": {}, \"main\": {}}}]}",
        "spark.prefab.json",
        "{\"object\": {\"id\": \"spark\", \"groups\": [\"sparks\"], \"components\": {\"text\": {}, \"spark\": {}}}}",
        "spark.flow", "on start { waitTicks(3); destroy(self) }", "main.flow",
        "message ping(word: text)\n"
        "var pings: number = 0\n"
        "on tick { self.text.setText(\"{Time.tick} {findAll(\"balls\")} {findNear(self.position, 99)}\"); send "
        "ping(\"a\") to self }\n"
        "on tick { spawn(\"spark.prefab.json\", self.x, self.y); if Input.wasPressed(\"jump\") { "
        "Input.release(\"jump\") } else { Input.press(\"jump\") } }\n"
        "on message ping(word) restart { pings += word.length; wait(0.05) }\n"
        "on timer.completed { await self.spriteRenderer.appear(durationMs: 50); waitForEvent(timer.looped, timeout: 1) "
        "}\n"
        "on health.damaged { self.health.refill(); self.rigidBody2d.setVelocity(0, -200) }\n"));
    play_step(play, 300);
    g_assert_cmpuint(allocations, >, 0);
    allocations = 0;
    play_step(play, 300);
    g_assert_cmpuint(allocations, ==, 0);
    g_assert_cmpuint(play->problems->len, ==, 0);
}

static void test_steady_liquid(void) {
    g_autoptr(Play) play =
        play_of_scene("{'objects': [{'id': 'water', 'components': {'fluid2d': {}, 'fluidEmitter2d': {'domain': "
                      "'water'}, 'fluidProbe2d': {'domain': 'water'}}}, {'id': 'shelf', 'y': 60, 'components': "
                      "{'collider2d': {}}}, {'id': 'drain', 'y': 150, 'width': 999, 'components': {'fluidDrain2d': "
                      "{'domain': 'water'}}}]}",
                      200);
    allocations = 0;
    play_step(play, 200);
    g_assert_cmpuint(allocations, ==, 0);
}

static void test_tweens_pools_and_drags(void) {
    g_autoptr(Play) play = play_new(
        FILES(SCENE_WITH("\"shape2d\": {}, \"draggable\": {}, \"selectable\": {}, \"selectionBox\": {},"),
              "mark.prefab.json", "{\"object\": {\"id\": \"mark\", \"components\": {\"dropZone\": {}}}}", "main.flow",
              "on start { Pool.setMaximum(\"mark.prefab.json\", 20); Input.pressButton(\"left\") }\n"
              "on tick { Input.movePointer(Time.tick % 50, 0); self.selectable.toggleSelected() }\n"
              "on tick { await Tween.to(Pool.take(\"mark.prefab.json\", 0, 0), \"x\", 99, Time.tick % 2 + 0.1) }\n"
              "on selectionBox.selectionChanged { Tween.toColor(self, \"shape2d.fillColor\", #ff0000) }\n"
              "on draggable.dragMoved { if Time.tick == 599 { print(\"still held\") } }"));
    play_step(play, 300);
    allocations = 0;
    play_step(play, 298);
    g_assert_cmpuint(allocations, ==, 0);
    play_step(play, 2);
    play_expect(play, "still held\n");
}

static void test_steady_fight(void) {
    g_autoptr(Play) play = play_new(FILES(
        "main.scene.json",
        "{\"objects\": [{\"id\": \"a\", \"components\": {\"team\": {\"name\": \"a\"}, \"rangedWeapon\": {}, "
        "\"rangedWeapon#b\": {\"fireMode\": \"projectile\", \"projectilePrefab\": \"shot.prefab.json\"}, "
        "\"spawner\": {\"prefab\": \"shot.prefab.json\", \"interval\": 0.1}}},"
        " {\"id\": \"b\", \"x\": 200, \"components\": {\"team\": {}, \"collider2d\": {}, \"healthBar\": {}, "
        "\"valueBar\": {\"sourceComponent\": \"health\", \"sourceField\": \"hp\"}, \"main\": {}}}]}",
        "shot.prefab.json",
        "{\"object\": {\"id\": \"shot\", \"components\": {\"ballistic\": {}, \"areaDamage\": {}, "
        "\"visibilityNotifier\": {}}}}",
        "main.flow", "on health.damaged { self.health.refill(); if Time.tick > 590 { once { print(\"hit\") } } }"));
    play_step(play, 300);
    allocations = 0;
    play_step(play, 290);
    g_assert_cmpuint(allocations, ==, 0);
    play_step(play, 10);
    play_expect(play, "hit\n");
}

static unsigned allocations_in_a_burst(const char *preparation) {
    g_autofree char *graph = g_strdup_printf(
        "on start { %s; waitTicks(1); repeat 2000 { Pool.take(\"mark.prefab.json\", 0, 0) } }", preparation);
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH(""), "main.flow", graph, "mark.prefab.json",
                       "{\"object\": {\"id\": \"mark\", \"components\": {\"text\": {}, \"health\": {}}}}"));
    play_step(play, 1);
    allocations = 0;
    play_step(play, 1);
    g_assert_cmpuint(rn_world_usage(play->world).object_count, ==, 2001);
    return allocations;
}

static void test_prewarming(void) {
    unsigned cold = allocations_in_a_burst("Pool.prewarm(\"mark.prefab.json\", 0)");
    unsigned warm = allocations_in_a_burst("Pool.prewarm(\"mark.prefab.json\", 2000)");
    g_test_message("%u allocations, and %u once prewarmed", cold, warm);
    g_assert_cmpuint(2 * warm, <, cold);
}

static void test_waiting_run(const void *statement) {
    g_autofree char *graph = g_strdup_printf("message go()\nmessage never()\non message go { %s; print(1) }\n"
                                             "on start { for i from 1 to 1000 { send go() to self } }",
                                             (const char *)statement);
    g_autoptr(Play) play = play_new(FILES(SCENE_WITH("\"timer\": {},"), "main.flow", graph));
    play_step(play, 2);
    RnWorldUsage usage = rn_world_usage(play->world);
    g_assert_cmpuint(usage.waiting_runs, ==, 1000);
    g_assert_cmpuint(usage.wait_bytes / usage.waiting_runs, <=, 128);
    g_assert_cmpuint(usage.wait_bytes / usage.waiting_runs, >, 16);
}

static void test_reloading_gives_all_back(void) {
    g_autoptr(Play) play =
        play_new(FILES(SCENE_WITH("\"text\": {},"), "main.flow",
                       "message job(word: text)\nvar words: list<text> = []\n"
                       "on message job(word) queue { words.add(word); self.addGroup(word); wait(9) }\n"
                       "on change self.name { words.add(self.name) }\n"
                       "on start { for i from 1 to 9 { send job(\"{random(1, 2)}\".slice(0, 6)) to self }; self.name = "
                       "\"b{Time.tick % 2}\"; waitTicks(2); Scene.reload() }"));
    play_step(play, 10);
    RnWorldUsage before = rn_world_usage(play->world);
    play_step(play, 200);
    RnWorldUsage after = rn_world_usage(play->world);
    g_assert_cmpuint(after.heap_bytes, ==, before.heap_bytes);
    g_assert_cmpuint(after.waiting_runs, ==, 2);
    g_assert_cmpuint(after.object_count, ==, 1);
}

static void run_counting(const void *test) {
    if (COUNTS_ALLOCATIONS)
        ((GTestFunc)test)();
    else
        g_test_skip("Allocations cannot be counted under the address sanitizer.");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/memory/steady-tick", test_steady_tick, run_counting);
    g_test_add_data_func("/memory/tweens-pools-and-drags", test_tweens_pools_and_drags, run_counting);
    g_test_add_data_func("/memory/steady-fight", test_steady_fight, run_counting);
    g_test_add_data_func("/memory/steady-liquid", test_steady_liquid, run_counting);
    g_test_add_data_func("/memory/prewarming", test_prewarming, run_counting);
    g_test_add_data_func("/memory/waiting-run/time", "wait(9)", test_waiting_run);
    g_test_add_data_func("/memory/waiting-run/action", "await self.timer.start()", test_waiting_run);
    g_test_add_data_func("/memory/waiting-run/event", "waitForEvent(message never, timeout: 9)", test_waiting_run);
    g_test_add_func("/memory/reloading-gives-all-back", test_reloading_gives_all_back);
    return g_test_run();
}
