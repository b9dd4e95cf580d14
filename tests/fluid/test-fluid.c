/* The liquid's physics, against what hydrostatics and Newton say. tests/cases/simulation has its components. */
#include "runtime/catalog.h"
#include "runtime/debug/debugger.h"
#include "tests/fluid/tank.h"
#include "tests/support/rounds.h"

typedef struct {
    unsigned count;
    RnBounds bounds;
    RnVec2 center, velocity;
    double speed, fastest; /* The first is the root of the mean square. */
} Census;

static Census census_of(const Play *play) {
    const RnLiquid *liquid = water_in(play->world)->liquid;
    Census census = {rn_liquid_count(liquid), {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    for (unsigned i = 0; i < census.count; i++) {
        const RnDropView drop = rn_liquid_drop(liquid, i, 1);
        g_assert_true(isfinite(drop.position.x + drop.position.y + drop.velocity.x + drop.velocity.y + drop.foam));
        census.bounds = rn_bounds_join(census.bounds, (RnBounds){drop.position, drop.position});
        census.center = rn_vec2_add(census.center, rn_vec2_scale(drop.position, 1.0 / census.count));
        census.velocity = rn_vec2_add(census.velocity, rn_vec2_scale(drop.velocity, 1.0 / census.count));
        census.speed += rn_vec2_dot(drop.velocity, drop.velocity) / census.count;
        census.fastest = fmax(census.fastest, rn_vec2_length(drop.velocity));
    }
    census.speed = sqrt(census.speed);
    return census;
}

static void assert_held(const Play *play, double width, unsigned count) {
    const Census census = census_of(play);
    g_assert_cmpuint(census.count, ==, count);
    g_assert_cmpfloat(census.bounds.low.x, >, LEFT);
    g_assert_cmpfloat(census.bounds.high.x, <, LEFT + width);
    g_assert_cmpfloat(census.bounds.high.y, <, FLOOR);
}

static double depth_at(const Play *play, double x) {
    double depth = 8;
    while (rn_liquid_sample(water_in(play->world)->liquid, (RnVec2){x, FLOOR - depth}).coverage > 0.5)
        depth += 0.25;
    return depth;
}

static double height_of(const Play *play, const char *id) {
    return FLOOR - object_in(play->world, id)->own.pose.y;
}

static void test_it_comes_to_rest(void) {
    g_autoptr(Play) play = tank_open((Tank){192, {96, 160}});
    play_step(play, MAX(ROUNDS(3600), 1800));
    assert_held(play, 192, 12 * 20);
    for (int x = LEFT + 16; x < LEFT + 192; x += 16)
        g_assert_cmpfloat_with_epsilon(depth_at(play, x), 80, 2.5);
    /* By its volume, and not only by its own account. */
    g_assert_cmpfloat_with_epsilon(FLOOR - census_of(play).center.y, 40, 0.02 * 40);
    g_assert_cmpfloat(water_in(play->world)->most_error, <, 0.02);
    g_assert_cmpfloat(census_of(play).speed, <, 2);
}

static void test_deep_liquid_is_calm(void) {
    g_autoptr(Play) play = tank_open((Tank){48, {48, 640}});
    play_step(play, 300);
    assert_held(play, 48, 6 * 80);
    g_assert_cmpfloat_with_epsilon(FLOOR - census_of(play).center.y, 320, 0.02 * 320);
    g_assert_cmpfloat(census_of(play).speed, <, 10);
}

static void test_passes_and_tolerance(void) {
    const char *const fields[] = {"'iterations': 1", "'iterations': 12",
                                  "'iterations': 12, 'compressionTolerance': 0.01"};
    double errors[3], passes[3];
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autoptr(Play) play = tank_open((Tank){48, {48, 160}, fields[i]});
        play_step(play, 150);
        errors[i] = water_in(play->world)->mean_error;
        passes[i] = water_in(play->world)->passes;
        g_assert_cmpfloat(water_in(play->world)->most_error, >, errors[i]);
    }
    g_assert_true(passes[0] == 1 && passes[1] == 12 && passes[2] < 6);
    g_assert_cmpfloat(errors[0], >, 10 * errors[1]);
    g_assert_cmpfloat(errors[2], >, errors[1]);
}

/* A raft of 96 × 40 displaces its own weight, which raises the level by that over the tank's width. */
static void test_archimedes(void) {
    static const double densities[][2] = {{0.5, 1}, {0.2, 1}, {3, 4}, {0.01, 100}};
    for (size_t i = 0; i < G_N_ELEMENTS(densities); i++) {
        const double share = densities[i][0] / densities[i][1];
        g_autofree char *fields = g_strdup_printf("'restDensity': %g, 'viscosity': 0.06", densities[i][1]);
        g_autofree char *raft = g_strdup_printf(
            BODY("raft", "'x': 196, 'y': 610, 'width': 96, 'height': 40", "", "'density': %g"), densities[i][0]);
        g_autoptr(Play) play = tank_open((Tank){192, {192, 64}, fields, raft});
        play_step(play, 420);
        /* What weighs next to nothing rides about half a spacing high, on top of the drops. */
        const double level = 64 + share * 96 * 40 / 192;
        g_assert_cmpfloat_with_epsilon((level - (height_of(play, "raft") - 20)) / 40, share,
                                       share < 0.01 ? 0.125 : 0.06);
        g_assert_cmpfloat(rn_vec2_length(rn_body_state(object_in(play->world, "raft")).velocity), <, 10);
        assert_held(play, 192, 24 * 8);
    }
}

static void test_sinking_and_rising(void) {
    g_autoptr(Play) play =
        tank_open((Tank){256,
                         {256, 112},
                         .objects = BODY("stone", "'x': 150, 'y': 560", "", "'density': 2")
                             BODY("crate", "'x': 228, 'y': 680, 'width': 40, 'height': 40", "", "'density': 0.5")
                                 BODY("ball", "'x': 310, 'y': 684", "'shape': 'ellipse'", "'density': 0.4")});
    play_step(play, 360);
    g_assert_cmpfloat(height_of(play, "stone"), <, 16 + 10);
    /* These two began on the floor, with nothing under them. */
    g_assert_cmpfloat(height_of(play, "crate"), >, 90);
    g_assert_cmpfloat(height_of(play, "ball"), >, 90);
}

static void test_a_sleeper_floats_off(void) {
    g_autoptr(Play) play =
        tank_open((Tank){128,
                         {8, 8},
                         "'initialFill': false, 'maxParticles': 160",
                         BODY("crate", "'x': 190, 'y': 683.5", "",
                              "'density': 0.4") ", {'id': 'tap', 'x': 120, 'y': 560, 'width': 24, "
                                                "'components': {'fluidEmitter2d': {'domain': 'water', 'rate': 30}}}"});
    bool has_slept = false;
    for (int tick = 0; tick < 480; tick++) {
        play_step(play, 1);
        has_slept |= !rn_body_state(object_in(play->world, "crate")).awake;
    }
    g_assert_true(has_slept);
    g_assert_cmpfloat(height_of(play, "crate"), >, 70);
}

/* A bullet of 1,024 at 300 px/s goes into a floating blob of 100 drops of 64. */
static void test_momentum(void) {
    g_autoptr(Play) play = tank_open((Tank){1000,
                                            {8, 8},
                                            "'initialFill': false, 'vorticity': 1",
                                            BODY("shot", "'x': 400, 'y': 310", "", "'linearDamping': 0"),
                                            "'gravity': [0, 0],"});
    for (int i = 0; i < 100; i++)
        rn_liquid_add(water_in(play->world)->liquid, (RnVec2){460 + 8 * (i % 10), 260 + 8 * floor(i / 10.0)},
                      (RnVec2){0});
    rn_sim_body_set_velocity(rn_body_prepare(object_in(play->world, "shot")), (RnVec2){300, 0});
    play_step(play, 40);
    const RnVec2 shot = rn_body_state(object_in(play->world, "shot")).velocity, flow = census_of(play).velocity;
    g_assert_cmpfloat(shot.x, <, 150);
    g_assert_cmpfloat_with_epsilon(1024 * shot.x + 6400 * flow.x, 1024 * 300, 0.01 * 1024 * 300);
    g_assert_cmpfloat_with_epsilon(1024 * shot.y + 6400 * flow.y, 0, 0.01 * 1024 * 300);
}

/* The kinetic energy that is left of two streams that slide past each other. */
static double energy_after_shear(const char *fields) {
    g_autoptr(Play) play = tank_open((Tank){1000, {1, 1}, fields, .scene = "'gravity': [0, 0],"});
    play_step(play, 1);
    for (int i = 0; i < 160; i++)
        rn_liquid_add(water_in(play->world)->liquid, (RnVec2){460 + 8.2 * (i % 20), 260 + 8.2 * floor(i / 20.0)},
                      (RnVec2){i < 80 ? 30 : -30, 0});
    play_step(play, 20);
    return pow(census_of(play).speed / 30, 2);
}

static void test_smoothing_and_swirl(void) {
    const double plain = energy_after_shear("'viscosity': 0"), smoothed = energy_after_shear("'viscosity': 0.05");
    const double swirling = energy_after_shear("'viscosity': 0.05, 'vorticity': 1");
    g_assert_cmpfloat(plain, <, 1.001);
    g_assert_cmpfloat(smoothed, <, 0.8 * plain);
    g_assert_cmpfloat(swirling, >, 1.05 * smoothed);
    g_assert_cmpfloat(swirling, <, 1);
}

#define JET(place, fields) \
    ", {'id': 'jet', " place ", 'components': {'fluidEmitter2d': {'domain': 'water', " fields "}}}"

static void test_nothing_gets_through(void) {
    static const char *const spacings[] = {"'spacing': 4", "'spacing': 8", "'spacing': 32"};
    for (size_t i = 0; i < G_N_ELEMENTS(spacings); i++) {
        g_autofree char *fields = g_strconcat("'initialFill': false, 'maxParticles': 64, ", spacings[i], NULL);
        g_autoptr(Play) play = tank_open(
            (Tank){200, {8, 8}, fields, JET("'x': 200, 'y': 600, 'rotation': -45", "'rate': 2000, 'velocityY': 4000")});
        play_step(play, 70);
        assert_held(play, 200, 64);
    }
    /* Nor does a press that comes down on it force any through the floor. */
    g_autoptr(Play) play = tank_open(
        (Tank){160, {160, 48}, .objects = BODY("anvil", "'x': 180, 'y': 300, 'width': 96", "", "'density': 100")});
    play_step(play, 150);
    assert_held(play, 160, 120);
    g_assert_cmpfloat(height_of(play, "anvil"), <, 16 + 8);
}

static void test_what_it_passes(void) {
    static const struct {
        const char *collider;
        double rotation;
        bool is_stopped;
    } shelves[] = {
        {"", 180, true}, {"'oneWay': true", 0, true}, {"'oneWay': true", 180, false}, {"'sensor': true", 0, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(shelves); i++) {
        const double from = shelves[i].rotation == 0 ? 250 : 350;
        g_autofree char *objects = g_strdup_printf(
            ", {'id': 'shelf', 'x': 400, 'y': 300, 'width': 900, 'height': 8, 'components': {'collider2d': {%s}}}" JET(
                "'x': 400, 'y': %g, 'rotation': %g", "'velocityY': 300"),
            shelves[i].collider, from, shelves[i].rotation);
        g_autoptr(Play) play = tank_open((Tank){1000, {1, 1}, .objects = objects, .scene = "'gravity': [0, 0],"});
        play_step(play, 30);
        g_assert_cmpint(census_of(play).bounds.low.y > 300 || census_of(play).bounds.high.y < 300, ==,
                        shelves[i].is_stopped);
    }
}

/* A piston that halves the width of a tank doubles its depth. */
static void test_a_kinematic_piston(void) {
    g_autoptr(Play) play =
        tank_open((Tank){160,
                         {160, 40},
                         "'viscosity': 0.1",
                         BODY("piston", "'x': 276, 'y': 600, 'height': 200", "", "'bodyType': 'kinematicPosition'")});
    RnObject *piston = object_in(play->world, "piston");
    play_step(play, 1);
    for (int tick = 1; tick <= 240; tick++) {
        rn_object_set_world_position(piston, (RnVec2){276 - MIN(tick, 80), 600});
        play_step(play, 1);
    }
    assert_held(play, 80, 100);
    g_assert_cmpfloat_with_epsilon(depth_at(play, LEFT + 40), 80, 4);
}

static void test_tiles_hold_it(void) {
    g_autoptr(Play) play =
        play_of_scene("{'objects': [{'id': 'map', 'components': {'tileMap2d': {"
                      "'mapWidth': 6, 'mapHeight': 4, 'tiles': [{'shape': 'solid'}], "
                      "'layers': [{'rows': ['0 . . . . 0', '0 . . . . 0', '0 0 . . . 0', '0*6']}]}}},"
                      "{'id': 'water', 'x': 48, 'y': 64, 'width': 96, 'height': 128, 'components': {'fluid2d': {}}}]}",
                      300);
    /* The fill's box has five free cells, of 16 drops each. They cover the pit and half of the row above. */
    const Census census = census_of(play);
    g_assert_cmpuint(census.count, ==, 5 * 16);
    g_assert_true(census.bounds.low.x > 32 && census.bounds.high.x < 160 && census.bounds.high.y < 96);
    g_assert_cmpfloat_with_epsilon(census.center.y, (3 * 80 + 2 * 56) / 5.0, 2);
}

static void test_what_falls_for_ever(void) {
    g_autoptr(Play) play =
        play_of_scene("{'objects': [{'id': 'water', 'components': {'fluid2d': {'spacing': 4}}}]}", 61);
    g_assert_cmpfloat_with_epsilon(census_of(play).center.y, 980 / 2.0, 5);
    g_assert_cmpfloat(water_in(play->world)->passes, ==, 0);
    play_step(play, 600);
    g_assert_cmpuint(census_of(play).count, ==, 64);
    g_assert_cmpfloat_with_epsilon(census_of(play).fastest, 6000, 1);
    play_step(play, 240);
    g_assert_cmpuint(census_of(play).count, ==, 0);
}

/* A dam breaks over a crate. No liquid gains energy, so its mean height and its speed are bounded by how it began. */
static void test_corners_of_the_ranges(void) {
    for (int corner = 0; corner < 64; corner += 4 - ROUNDS(3)) {
        const double spacing = corner & 1 ? 32 : 4;
        g_autofree char *fields = g_strdup_printf(
            "'spacing': %g, 'restDensity': %s, 'viscosity': %s, 'iterations': %d, 'compressionTolerance': %s, "
            "'vorticity': %d, 'maxParticles': 64",
            spacing, corner & 2 ? "100" : "0.01", corner & 4 ? "0.2" : "0", corner & 8 ? 12 : 1,
            corner & 16 ? "0.05" : "0", corner >> 5);
        g_autofree char *crate =
            g_strdup_printf(BODY("crate", "'x': %g, 'y': %g, 'width': %g, 'height': %g", "", ""), LEFT + 10 * spacing,
                            FLOOR - 1.5 * spacing - 1, 3 * spacing, 3 * spacing);
        g_autoptr(Play) play = tank_open((Tank){14 * spacing, {6 * spacing, 12 * spacing}, fields, crate});
        const double energy = 980 * (FLOOR - census_of(play).center.y);
        for (int tick = 0; tick < 90; tick++) {
            play_step(play, 1);
            const Census census = census_of(play);
            g_assert_cmpfloat(census.speed * census.speed / 2 + 980 * (FLOOR - census.center.y), <, 1.05 * energy);
            g_assert_cmpfloat(height_of(play, "crate"), <, 24 * spacing);
        }
        assert_held(play, 14 * spacing, 64);
    }
}

#define BUSY                                                                                     \
    BODY("crate", "'x': 200, 'y': 420, 'rotation': 20", "", "'density': 0.5")                    \
    JET("'x': 130, 'y': 400", "'velocityX': 200")                                                \
    ", {'id': 'drain', 'x': 280, 'y': 690, 'components': {'fluidDrain2d': {'domain': 'water'}, " \
    "'fluidProbe2d': {'domain': 'water', 'offsetY': -40}}}"

static void test_lanes_and_threads(void) {
    static const int setups[][2] = {{1, 1}, {4, 3}, {8, 1}, {8, 2}};
    guint64 hashes[G_N_ELEMENTS(setups)];
    for (size_t i = 0; i < G_N_ELEMENTS(setups); i++) {
        g_autoptr(Play) play = tank_open((Tank){700, {640, 256}, "'vorticity': 0.5, 'maxParticles': 3000", BUSY});
        rn_liquid_configure(water_in(play->world)->liquid, setups[i][0], setups[i][1]);
        play_step(play, ROUNDS(24));
        hashes[i] = rn_world_hash(play->world);
        g_assert_cmphex(hashes[i], ==, hashes[0]);
        /* The hash does see where the drops are: a step of the liquid alone changes none of its fields. */
        rn_liquid_step(water_in(play->world)->liquid, &(RnLiquidSettings){.density = 1}, &(RnObstacleSet){0});
        g_assert_cmphex(rn_world_hash(play->world), !=, hashes[i]);
    }
}

static void test_rewind(void) {
    g_autofree char *scene = g_strdelimit(tank_scene((Tank){200, {96, 96}, .objects = BUSY}), "'", '"');
    g_autoptr(RnPackage) package =
        package_build(FILES("main.scene.json", scene), &(RnCompileOptions){.watchable = true});
    g_autoptr(RnDebugger) debugger = rn_debugger_new(package, rn_builtin_catalog(), &(RnDebuggerOptions){0}, NULL);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    guint64 hashes[90];
    for (unsigned tick = 0; tick < G_N_ELEMENTS(hashes); tick++) {
        rn_debugger_step(debugger);
        /* Only the first play is drawn, and so has a drawing time. */
        if (tick % 10 == 0)
            cairo_surface_destroy(present(renderer, &(Play){package, rn_debugger_world(debugger)}, 0.5, SIDE));
        hashes[tick] = rn_world_hash(rn_debugger_world(debugger));
    }
    g_assert_cmpfloat(water_in(rn_debugger_world(debugger))->runtime_ms, >, 0);
    rn_debugger_begin_rewind(debugger, 40);
    while (rn_debugger_rewind(debugger, G_USEC_PER_SEC) < 1)
        continue;
    for (unsigned tick = 40; tick < G_N_ELEMENTS(hashes); tick++) {
        g_assert_cmphex(rn_world_hash(rn_debugger_world(debugger)), ==, hashes[tick]);
        rn_debugger_step(debugger);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fluid/it-comes-to-rest", test_it_comes_to_rest);
    g_test_add_func("/fluid/deep-liquid-is-calm", test_deep_liquid_is_calm);
    g_test_add_func("/fluid/passes-and-tolerance", test_passes_and_tolerance);
    g_test_add_func("/fluid/archimedes", test_archimedes);
    g_test_add_func("/fluid/sinking-and-rising", test_sinking_and_rising);
    g_test_add_func("/fluid/a-sleeper-floats-off", test_a_sleeper_floats_off);
    g_test_add_func("/fluid/momentum", test_momentum);
    g_test_add_func("/fluid/smoothing-and-swirl", test_smoothing_and_swirl);
    g_test_add_func("/fluid/nothing-gets-through", test_nothing_gets_through);
    g_test_add_func("/fluid/what-it-passes", test_what_it_passes);
    g_test_add_func("/fluid/a-kinematic-piston", test_a_kinematic_piston);
    g_test_add_func("/fluid/tiles-hold-it", test_tiles_hold_it);
    g_test_add_func("/fluid/what-falls-for-ever", test_what_falls_for_ever);
    g_test_add_func("/fluid/corners-of-the-ranges", test_corners_of_the_ranges);
    g_test_add_func("/fluid/lanes-and-threads", test_lanes_and_threads);
    g_test_add_func("/fluid/rewind", test_rewind);
    add_look_tests();
    return g_test_run();
}
