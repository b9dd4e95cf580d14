/* Times whole ticks of battles of two sizes, beside the same armies unarmed and with shots that are bodies, and watches
 * memory through an hour of the Shooter template. Times are CPU time, the best of several interleaved rounds. */
#include "graph/build/playtest.h"
#include "graph/project/template.h"
#include "runtime/catalog.h"
#include "runtime/render/display-list.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"
#include "tests/support/clocks.h"

#include <malloc.h>

#define MOST_MS 4.0
/* Ten times the battle may take this many times as long. */
#define MOST_GROWTH 13.0
/* From the first ten minutes to the last. Pools may yet meet a fiercer moment than any before. */
#define MOST_MEMORY_GROWTH 1.02

enum {
    UNITS = 500,
    SHOTS_PER_UNIT = 4,
    RANK = 50, /* Units in a column. */
    ROUNDS = 5,
    WARM_UP_TICKS = 120,
    TICKS = 120,
    TEN_MINUTES = 600 * RN_TICKS_PER_SECOND,
};

static const char swept_shot[] = "{\"object\": {\"id\": \"shot\", \"width\": 8, \"height\": 8, \"components\": "
                                 "{\"ballistic\": {\"damage\": 1, \"hitOwnTeam\": false, \"lifetime\": 1.3}}}}";
static const char bodily_shot[] = "{\"object\": {\"id\": \"shot\", \"width\": 8, \"height\": 8, \"components\": "
                                  "{\"rigidBody2d\": {}, \"hazard\": {\"destroySelf\": true}, \"shot\": {}}}}";

typedef struct {
    const char *name;
    unsigned units;
    bool has_bodies;
    const char *shot; /* NULL if they are unarmed. */
    RnPackage *package;
    double ms, shots;
} Battle;

static void add_unit(GString *scene, const Battle *battle, unsigned index) {
    unsigned column = index / RANK, x = 280 * column, y = 64 * (index % RANK);
    g_string_append_printf(scene, "{'id': 'u%u', 'x': %u, 'y': %u, 'width': 24, 'height': 24, 'components': {", index,
                           x, y);
    if (battle->has_bodies)
        g_string_append_printf(scene,
                               "'collider2d': {}, 'topDownController': {'controlledBy': 'ai', 'maxSpeed': 30}, "
                               "'aiMover': {'patrolAxis': 'vertical', 'patrolDistance': %u}, ",
                               8 + index % 11);
    else
        g_string_append(scene, "'pacer': {}, ");
    if (battle->shot)
        g_string_append(scene,
                        "'rangedWeapon': {'range': 400, 'cooldown': 0.23, 'aimFacing': 'rotate', 'muzzleX': 24, "
                        "'fireMode': 'projectile', 'projectilePrefab': 'shot.prefab.json', 'projectileSpeed': 240}, ");
    g_string_append_printf(scene, "'team': {'name': '%s'}, 'healthBar': {}, 'unit': {}}},",
                           column % 2 ? "red" : "blue");
    if (index % 10 == 0)
        g_string_append_printf(scene, "{'id': 'r%u', 'x': %u, 'y': %u, 'components': {'collider2d': {}}},", index,
                               x + 140, y);
}

/* Columns of the two teams alternate. Every unit paces, picks its own target, and runs a graph when it is hit. Rocks
 * stop some shots and spoil some lines of sight. */
static RnPackage *build_battle(const Battle *battle) {
    g_autoptr(GString) scene = g_string_new("{'gravity': [0, 0], 'objects': [");
    for (unsigned i = 0; i < battle->units; i++)
        add_unit(scene, battle, i);
    g_string_append(g_string_truncate(scene, scene->len - 1), "]}");
    return package_build(FILES("main.scene.json", g_strdelimit(scene->str, "'", '"'), "shot.prefab.json",
                               battle->shot ? battle->shot : swept_shot, "unit.flow",
                               "on health.damaged(remainingHp) { if remainingHp < 9 { self.health.refill() } }",
                               "pacer.flow", "on tick { self.y += sin(3 * Time.tick + self.x) / 2 }", "shot.flow",
                               "on start { wait(1.3); destroy(self) }"),
                         NULL);
}

static void fight(Battle *battle) {
    g_autoptr(Play) play = play_open(rn_package_ref(battle->package), (RnWorldOptions){0});
    double standing = (double)rn_world_usage(play->world).object_count, shots = 0;
    play_step(play, WARM_UP_TICKS);
    double start = process_ms();
    for (unsigned tick = 0; tick < TICKS; tick++) {
        play_step(play, 1);
        shots += play->world->objects.all->len - standing;
    }
    battle->ms = fmin(battle->ms, (process_ms() - start) / TICKS);
    battle->shots = shots / TICKS;
    g_assert_cmpuint(play->problems->len, ==, 0);
}

static bool meets_targets(const Battle *small, const Battle *large) {
    return small->shots >= SHOTS_PER_UNIT * small->units && large->shots >= SHOTS_PER_UNIT * large->units &&
           small->ms < MOST_MS && large->ms < MOST_GROWTH * small->ms;
}

static bool bench_battles(void) {
    Battle battles[] = {
        {"battle", UNITS, false, swept_shot},
        {"battle", 10 * UNITS, false, swept_shot},
        {"with colliders", UNITS, true, swept_shot},
        {"with colliders", 10 * UNITS, true, swept_shot},
        {"those, unarmed", UNITS, true},
        {"those, unarmed", 10 * UNITS, true},
        {"shots as bodies", UNITS, true, bodily_shot},
    };
    Battle *end = battles + G_N_ELEMENTS(battles);
    for (Battle *battle = battles; battle < end; battle++) {
        battle->package = build_battle(battle);
        battle->ms = INFINITY;
    }
    for (unsigned i = 0; i < ROUNDS * G_N_ELEMENTS(battles); i++)
        fight(&battles[i % G_N_ELEMENTS(battles)]);
    for (const Battle *battle = battles; battle < end; battle++) {
        printf("%-16s %5u units %6.0f shots %7.3f ms a tick", battle->name, battle->units, battle->shots, battle->ms);
        if (battle->units > UNITS)
            printf(", %.1fx the smaller", battle->ms / battle[-1].ms);
        putchar('\n');
        rn_package_unref(battle->package);
    }
    printf("targets: %g ms for 500 units, and %gx for the larger battle\n", MOST_MS, MOST_GROWTH);
    return meets_targets(&battles[0], &battles[1]) && battles[2].ms < MOST_MS;
}

/* Memory */

static RnPackage *build_endless_shooter(void) {
    g_autoptr(RnProject) project = rn_template_open(rn_template_find("shooter"));
    g_autoptr(RnDocument) text = rn_document_parse(
        "tests/endless.flow", "on start { while true { play(); print(Game.score); wait(2); playAgain() } }");
    RnDocument *playtest = rn_project_add(project, "tests/endless.flow.json", NULL);
    rn_document_swap_content(playtest, text);
    RnPackage *package = rn_build_playtest(project, rn_builtin_catalog(), playtest, NULL, NULL);
    g_assert_nonnull(package);
    return package;
}

static size_t bytes_in_use(void) {
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

static bool bench_hour(void) {
    g_autoptr(Play) play = play_open(build_endless_shooter(), (RnWorldOptions){0});
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    size_t peaks[6] = {0};
    double start = process_ms();
    printf("an hour of Shooter, KiB at most in each ten minutes:");
    for (size_t *peak = peaks; peak < peaks + G_N_ELEMENTS(peaks); peak++) {
        for (unsigned tick = 0; tick < TEN_MINUTES; tick++) {
            play_step(play, 1);
            rn_world_draw(play->world, 0.5, list);
            if (tick % RN_TICKS_PER_SECOND == 0)
                *peak = MAX(*peak, bytes_in_use());
        }
        printf(" %zu", *peak >> 10);
    }
    unsigned games = 0;
    for (const char *letter = play->printed->str; *letter; letter++)
        games += *letter == '\n';
    printf("\n%u games, %" G_GUINT64_FORMAT " objects made, %.3f ms a tick with its display list\n", games,
           play->world->objects.next_serial, (process_ms() - start) / (6 * TEN_MINUTES));
    return play->problems->len == 0 && games >= 20 && (double)peaks[5] <= MOST_MEMORY_GROWTH * (double)peaks[0];
}

int main(void) {
    bool is_flat = bench_hour();
    return !(bench_battles() && is_flat);
}
