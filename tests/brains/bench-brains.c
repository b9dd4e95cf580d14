/* Times a behavior tree, a chasing crowd and a search through a maze. Each figure is the best of several, in CPU time.
 */
#include "runtime/movement/paths.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"
#include "tests/support/clocks.h"

enum {
    ROUNDS = 5,
    AGENTS = 1000,
    TREE_TICKS = 600,
    CHASE_TICKS = 300,
    MAZE_SIDE = 256,
};

static bool show(const char *what, double figure, const char *unit, double target, const char *beside) {
    printf("%-34s %9.2f %-5s (target %g)  %s\n", what, figure, unit, target, beside);
    return figure < target;
}

/* The tree */

#define SENSES                                                                                           \
    "var agent: number; var noise: number; var distance: number; var health: number; var done: number\n" \
    "on start { agent = self.x }\n"                                                                      \
    "on tick {\n"                                                                                        \
    "  let p = (Time.tick + 7 * agent) % 200\n"                                                          \
    "  noise = select(p >= 110 and p < 140, 1, 0); health = select(p >= 190, 10, 100)\n"                 \
    "  distance = select(p >= 170, 5, select(p >= 140, 20, 100))\n"                                      \
    "}\n"
#define ACT(ticks) "task { waitTicks(" #ticks "); done += 1 }\n"

/* The same senses with an empty tree are the baseline, so that the difference is the tree's own cost. */
static const char *const trees[] = {
    SENSES "tree { reactiveSelector {\n"
           "reactiveSequence { check health < 20\n" ACT(
               10) "}\n"
                   "reactiveSequence { check distance < 30\n"
                   "  reactiveSelector { reactiveSequence { check distance < 10\n" ACT(3) "}\n" ACT(
                       10) "} }\n"
                           "reactiveSequence { check noise > 0.5; sequence {\n" ACT(8) ACT(4) "} }\n"
                                                                                              "sequence {\n" ACT(12)
                                                                                                  ACT(5) ACT(1) "} } }",
    SENSES,
};

static Play *open_agents(const char *file, const char *source, const char *component) {
    g_autoptr(GString) scene = g_string_new("{\"objects\": [");
    for (unsigned i = 0; i < AGENTS; i++)
        g_string_append_printf(scene, "%s{\"id\": \"a%u\", \"x\": %u, \"components\": {%s}}", i ? ", " : "", i, i,
                               component);
    g_string_append(scene, "]}");
    return play_open(
        package_build(FILES("main.scene.json", scene->str, file, source), &(RnCompileOptions){.strip = true}),
        (RnWorldOptions){0});
}

static double time_ticks(Play *play, unsigned ticks) {
    double start = process_ms();
    play_step(play, ticks);
    return (process_ms() - start) / ticks;
}

static bool bench_tree(void) {
    g_autoptr(Play) thinkers = open_agents("a.brain", trees[0], "\"aiBrain\": {\"behavior\": \"a.brain\"}");
    g_autoptr(Play) sensers = open_agents("senses.flow", trees[1], "\"senses\": {}");
    double whole = INFINITY, senses = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        whole = fmin(whole, time_ticks(thinkers, TREE_TICKS));
        senses = fmin(senses, time_ticks(sensers, TREE_TICKS));
    }
    RnWorldUsage usage = rn_world_usage(thinkers->world);
    const RnComponentType *brain = g_hash_table_lookup(thinkers->world->components.by_id, "a.brain");
    const RnComponentType *plain = g_hash_table_lookup(sensers->world->components.by_id, "senses");
    size_t slots = brain->descriptor->size - plain->descriptor->size,
           run = (usage.frame_bytes + usage.wait_bytes) / usage.waiting_runs;
    g_autofree char *speed =
        g_strdup_printf("%.0f ns with its senses; BehaviorTree.CPP is stated at 3100", whole * 1e6 / AGENTS);
    g_autofree char *size =
        g_strdup_printf("%zu of variables and %zu for the waiting task; stated at 55000", slots, run);
    bool is_fast = show("20-node tree, a tick", (whole - senses) * 1e6 / AGENTS, "ns", 200, speed);
    return show("20-node tree, state", (double)(slots + run), "bytes", 256, size) && is_fast;
}

/* The crowd. The hero keeps jumping between the corners of a stage of walls, so that most of the crowd is on a route.
 */

static Play *open_chase(unsigned count, bool avoids) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) scene = g_string_new(
        "{\"width\": 2048, \"height\": 1440, \"objects\": [{\"id\": \"hero\", \"components\": {\"hero\": {}}}");
    for (unsigned i = 0; i < 88; i++)
        g_string_append_printf(scene,
                               ", {\"id\": \"w%u\", \"x\": %u, \"y\": %u, \"width\": %u, \"height\": %u, "
                               "\"components\": {\"collider2d\": {}}}",
                               i, 120 + i % 11 * 180, 100 + i / 11 * 180, i % 2 ? 32 : 160, i % 2 ? 160 : 32);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(
            scene,
            ", {\"id\": \"n%u\", \"x\": %d, \"y\": %d, \"components\": {"
            "\"topDownController\": {\"controlledBy\": \"ai\", \"collideWithWorld\": true, \"maxSpeed\": 120},"
            "\"aiMover\": {\"behavior\": \"follow\", \"target\": \"hero\", \"avoidObstacles\": %s}}}",
            i, 30 + 180 * g_rand_int_range(random, 0, 12), 10 + 180 * g_rand_int_range(random, 0, 8),
            avoids ? "true" : "false");
    g_string_append(scene, "]}");
    return play_new(
        FILES("main.scene.json", scene->str, "hero.flow",
              "on tick { self.x = 30 + (Time.tick * 3) % 1980; self.y = select(Time.tick % 600 < 300, 10, 1430) }"));
}

static double time_chase(unsigned count, bool avoids, double *pathing) {
    g_autoptr(Play) play = open_chase(count, avoids);
    double best = INFINITY;
    play_step(play, 31);
    for (unsigned round = 0; round < 3; round++)
        best = fmin(best, time_ticks(play, CHASE_TICKS));
    const RnComponentType *type = g_hash_table_lookup(play->world->components.by_id, "aiMover");
    for (unsigned i = 0; pathing && i < count; i++)
        *pathing +=
            rn_field_read(type, rn_descriptor_find_field(type->descriptor, "isPathing"), type->instances->pdata[i])
                .number /
            count;
    return best;
}

static bool bench_chase(unsigned count) {
    double pathing = 0, time = time_chase(count, true, &pathing);
    g_autofree char *what = g_strdup_printf("%u chasing NPCs, a tick", count);
    g_autofree char *beside = g_strdup_printf("%.0f%% on a route; %.2f ms with no pathfinding", 100 * pathing,
                                              time_chase(count, false, NULL));
    return show(what, time, "ms", 4.0 * count / AGENTS, beside);
}

/* The maze. It has corridors one cell wide and one way between any two cells. */

static GArray *dig_maze(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree bool *is_dug = g_new0(bool, MAZE_SIDE *MAZE_SIDE);
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(int));
    is_dug[0] = true;
    for (g_array_append_vals(trail, &(int){0}, 1); trail->len > 0;) {
        static const int steps[] = {1, MAZE_SIDE, -1, -MAZE_SIDE};
        int cell = g_array_index(trail, int, trail->len - 1), first = g_rand_int_range(random, 0, 4), next = -1;
        for (int i = 0; i < 4 && next < 0; i++) {
            int step = steps[(first + i) % 4], far = cell + 2 * step;
            bool is_inside =
                far >= 0 && far < MAZE_SIDE * MAZE_SIDE && (abs(step) > 1 || far / MAZE_SIDE == cell / MAZE_SIDE);
            next = is_inside && !is_dug[far] ? far : -1;
        }
        if (next >= 0)
            is_dug[next] = is_dug[(cell + next) / 2] = true;
        trail = next >= 0 ? g_array_append_val(trail, next) : g_array_set_size(trail, trail->len - 1);
    }
    GArray *walls = g_array_new(FALSE, FALSE, sizeof(int));
    for (int cell = 0; cell < MAZE_SIDE * MAZE_SIDE; cell++)
        if (!is_dug[cell])
            g_array_append_val(walls, cell);
    return walls;
}

/* A search that `is_whole` does not stop at the start, which is the most that any can cost. */
static double time_search(RnWorld *world, RnGrid *grid, RnVec2 from, RnVec2 to, bool is_whole) {
    double best = INFINITY;
    for (unsigned round = 0; round < ROUNDS; round++) {
        grid->guides[0] = (RnGuide){rn_grid_cell_at(grid, to), is_whole ? rn_grid_size(grid) : 0,
                                    .directions = grid->guides[0].directions};
        double start = process_ms();
        RnList *path = rn_grid_find_path(world, grid, from, to);
        best = fmin(best, process_ms() - start);
        g_assert_nonnull(path);
        rn_release(&world->heap, path);
    }
    return best;
}

static bool bench_maze(void) {
    g_autoptr(GArray) walls = dig_maze();
    g_autoptr(GString) scene = g_string_new("{'objects': [");
    for (unsigned i = 0; i < walls->len; i++) {
        int cell = g_array_index(walls, int, i);
        g_string_append_printf(scene, "%s{'id': 'w%u', 'x': %d, 'y': %d, 'components': {'collider2d': {}}}",
                               i ? ", " : "", i, cell % MAZE_SIDE * 32 + 16, cell / MAZE_SIDE * 32 + 16);
    }
    g_autoptr(Play) play = play_of_scene(g_string_append(scene, "]}")->str, 0);
    double start = process_ms();
    RnGrid *grid = rn_world_grid(play->world, &(RnGridPlan){{.high = {32 * MAZE_SIDE, 32 * MAZE_SIDE}}, 32}, true);
    double baking = process_ms() - start;
    const double near = 16, far = 32 * (MAZE_SIDE - 2) + 16;
    const RnVec2 corners[] = {{near, near}, {far, near}, {far, far}, {near, far}};
    double aimed = 0, whole = 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(corners); i++) {
        aimed = fmax(aimed, time_search(play->world, grid, corners[i], corners[(i + 2) % 4], false));
        whole = fmax(whole, time_search(play->world, grid, corners[i], corners[(i + 2) % 4], true));
    }
    g_autofree char *beside =
        g_strdup_printf("through every cell; %.2f ms from corner to corner; baking takes %.0f ms", aimed, baking);
    return show("256 x 256 maze, a search", whole, "ms", 2, beside);
}

int main(void) {
    bool results[] = {bench_tree(), bench_chase(AGENTS), bench_chase(10 * AGENTS), bench_maze()};
    return memchr(results, false, sizeof results) != NULL;
}
