/* Sweeps and paths among seeded random walls, against plain geometry and a plain search. */
#include "runtime/movement/paths.h"
#include "runtime/world/state.h"
#include "tests/runtime/play.h"

enum {
    SIDE = 640,
    CELL = 16,
    CELLS = SIDE / CELL,
    WALL_COUNT = 40,
};

typedef struct {
    GRand *random;
    RnBounds walls[WALL_COUNT];
    Play *play;
} Level;

static RnVec2 any_point(const Level *level) {
    return (RnVec2){g_rand_double_range(level->random, 0, SIDE), g_rand_double_range(level->random, 0, SIDE)};
}

static Level level_new(unsigned seed) {
    Level level = {g_rand_new_with_seed(seed)};
    g_autoptr(GString) scene = g_string_new("{'width': 640, 'height': 640, 'objects': [");
    for (unsigned i = 0; i < WALL_COUNT; i++) {
        int x = g_rand_int_range(level.random, 0, SIDE), y = g_rand_int_range(level.random, 0, SIDE);
        int thin = 2 * g_rand_int_range(level.random, 1, 10), wide = 2 * g_rand_int_range(level.random, 1, 90);
        int width = i % 2 ? thin : wide, height = i % 2 ? wide : thin;
        level.walls[i] = rn_bounds_around((RnVec2){x, y}, (RnVec2){width / 2.0, height / 2.0});
        g_string_append_printf(
            scene, "%s{'id': 'w%u', 'x': %d, 'y': %d, 'width': %d, 'height': %d, 'components': {'collider2d': {}}}",
            i ? ", " : "", i, x, y, width, height);
    }
    level.play = play_of_scene(g_string_append(scene, "]}")->str, 0);
    play_step(level.play, 2);
    return level;
}

static void level_clear(Level *level) {
    play_free(level->play);
    g_rand_free(level->random);
}

static bool is_in_wall(const Level *level, RnVec2 point, double radius) {
    for (unsigned i = 0; i < WALL_COUNT; i++)
        if (rn_bounds_hold(rn_bounds_grow(level->walls[i], radius - 1e-5), point))
            return true;
    return false;
}

/* In steps of a twentieth of a pixel. Gives how far the square gets. */
static double creep(const Level *level, RnVec2 from, RnVec2 to, double radius) {
    double length = rn_vec2_distance(from, to);
    RnVec2 direction = rn_vec2_direction(rn_vec2_subtract(to, from));
    for (int step = 0; step < 20 * length; step++)
        if (is_in_wall(level, rn_vec2_add(from, rn_vec2_scale(direction, step / 20.0)), radius))
            return step / 20.0;
    return length;
}

static void test_sweeps(void) {
    unsigned hit_count = 0, clear_count = 0;
    for (unsigned seed = 1; seed <= 4; seed++) {
        Level level = level_new(seed);
        RnSolids *solids = rn_world_solids(level.play->world, true);
        for (unsigned i = 0; i < 150; i++) {
            RnVec2 from = any_point(&level), to = any_point(&level), by = rn_vec2_subtract(to, from);
            double radius = i % 3 * 5.0;
            RnCorner corners[4];
            RnHull hull = radius > 0 ? rn_hull_of_box((RnVec2){radius, radius}, corners) : (RnHull){0};
            RnImpact impact;
            if (is_in_wall(&level, from, radius))
                continue;
            bool hits = rn_solids_sweep(solids, &hull, from, by, &(RnSolidFilter){0}, &impact);
            g_assert_cmpfloat_with_epsilon((hits ? impact.fraction : 1) * rn_vec2_length(by),
                                           creep(&level, from, to, radius), 0.06);
            g_assert_cmpint(rn_solids_is_clear(solids, from, to, radius, &(RnSolidFilter){0}), ==, !hits);
            hit_count += hits;
            clear_count += !hits;
        }
        level_clear(&level);
    }
    g_assert_cmpuint(hit_count, >, 100);
    g_assert_cmpuint(clear_count, >, 20);
}

static RnVec2 center_of(int cell) {
    int row = cell / CELLS;
    return (RnVec2){(cell % CELLS + 0.5) * CELL, (row + 0.5) * CELL};
}

/* Bellman and Ford's search, in eight directions and round no corner. */
static void measure_distances(const bool *is_open, int goal, double *distances) {
    for (int cell = 0; cell < CELLS * CELLS; cell++)
        distances[cell] = cell == goal ? 0 : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < 9 * CELLS * CELLS; i++) {
            int cell = i / 9, across = i % 3 - 1, down = i / 3 % 3 - 1, x = cell % CELLS + across,
                y = cell / CELLS + down;
            if (x < 0 || y < 0 || x >= CELLS || y >= CELLS || !is_open[cell] || !is_open[y * CELLS + x] ||
                !is_open[cell + across] || !is_open[cell + down * CELLS])
                continue;
            double distance = distances[y * CELLS + x] + CELL * hypot(across, down);
            has_changed |= distance < distances[cell] - 1e-9;
            distances[cell] = MIN(distances[cell], distance);
        }
    }
}

static void check_path(const Level *level, const RnList *path, RnVec2 to, double radius, double longest) {
    RnRoute route = {(RnList *)path, 1};
    /* The search takes a diagonal for 1.4 cells. */
    g_assert_cmpfloat(rn_route_length_left(&route, rn_list_get(path, 0).vec2), <=, longest * 1.011 + 1e-6);
    g_assert_cmpfloat(rn_vec2_distance(rn_list_get(path, rn_length(path) - 1).vec2, to), ==, 0);
    for (uint32_t i = 1; i < rn_length(path); i++) {
        RnVec2 a = rn_list_get(path, i - 1).vec2, b = rn_list_get(path, i).vec2;
        g_assert_cmpfloat(creep(level, a, b, radius), ==, rn_vec2_distance(a, b));
    }
}

/* Many starts share each goal, so both the single search and the whole-grid one are tried. */
static void check_paths(const Level *level, double radius, unsigned counts[2]) {
    RnWorld *world = level->play->world;
    RnGrid *grid = rn_world_grid(world, &(RnGridPlan){{.high = {SIDE, SIDE}}, CELL, radius}, true);
    bool is_open[CELLS * CELLS];
    double distances[CELLS * CELLS];
    int goal = 0;
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        is_open[cell] = !is_in_wall(level, center_of(cell), radius);
        g_assert_cmpint(rn_grid_is_open(grid, rn_grid_cell_at(grid, center_of(cell))), ==, is_open[cell]);
        goal = is_open[cell] && cell < CELLS * CELLS / 2 + CELLS / 2 ? cell : goal;
    }
    measure_distances(is_open, goal, distances);
    for (unsigned i = 0; i < 14; i++) {
        int start = g_rand_int_range(level->random, 0, CELLS * CELLS);
        RnList *path = is_open[start] ? rn_grid_find_path(world, grid, center_of(start), center_of(goal)) : NULL;
        g_assert_cmpint(path != NULL, ==, isfinite(distances[start]));
        if (path)
            check_path(level, path, center_of(goal), radius, distances[start]);
        counts[path != NULL] += is_open[start];
        rn_release(&world->heap, path);
    }
}

static void test_paths(void) {
    unsigned counts[2] = {0};
    for (unsigned seed = 1; seed <= 6; seed++) {
        Level level = level_new(seed);
        check_paths(&level, 8 + seed % 2 * 6, counts);
        /* The grid is baked again only around what has moved. */
        for (unsigned i = 0; i < 3; i++) {
            RnObject *wall = level.play->world->objects.all->pdata[i];
            wall->own.pose.x += 37;
            level.walls[i] = rn_bounds_shift(level.walls[i], (RnVec2){37, 0});
        }
        check_paths(&level, 8 + seed % 2 * 6, counts);
        level_clear(&level);
    }
    g_assert_cmpuint(counts[false], >, 5);
    g_assert_cmpuint(counts[true], >, 50);
}

static void test_unreachable_takes_no_search(void) {
    g_autoptr(Play) play = play_of_scene(
        "{'objects': [{'id': 'wall', 'x': 500, 'y': 360, 'height': 800, 'components': {'collider2d': {}}},"
        "{'id': 'goal', 'x': 900, 'y': 300}, {'id': 'npc', 'x': 100, 'y': 300, 'components': {"
        "'topDownController': {'controlledBy': 'ai'},"
        "'aiMover': {'behavior': 'follow', 'target': 'goal', 'avoidObstacles': true}}}]}",
        2);
    g_assert_cmpuint(play->world->grids->work, >, 1000);
    for (unsigned tick = 0; tick < 100; tick++) {
        play->world->grids->work = 0;
        play_step(play, 1);
        g_assert_cmpuint(play->world->grids->work, ==, 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/navigation/sweeps", test_sweeps);
    g_test_add_func("/navigation/paths", test_paths);
    g_test_add_func("/navigation/unreachable-takes-no-search", test_unreachable_takes_no_search);
    return g_test_run();
}
