/* Soft bodies against what mechanics says of them. */
#include "runtime/physics/bodies.h"
#include "runtime/render/display-list.h"
#include "tests/soft/scenes.h"
#include "tests/support/rounds.h"

#define GRAVITY 980.0
#define SCENE(objects) "{'objects': [" objects "]}"
#define IN_SPACE(objects) "{'gravity': [0, 0], 'objects': [" objects "]}"
#define THING(id, x, y, width, height, components)                                       \
    "{'id': '" id "', 'x': " #x ", 'y': " #y ", 'width': " #width ", 'height': " #height \
    ", 'components': {" components "}}"
#define SOFT(id, x, y, width, height, fields) THING(id, x, y, width, height, "'softBody2d': {" fields "}")
#define CRATE(x, y, side, fields) THING("crate", x, y, side, side, "'collider2d': {}, 'rigidBody2d': {" fields "}")
/* Its top is at 600. */
#define FLOOR THING("floor", 0, 620, 8000, 40, "'collider2d': {}") ", "
#define VACUUM "'linearDamping': 0, "

static RnVec2 place_of(const Play *play, const char *id) {
    return rn_object_world_position(play_find(play, id));
}

static double speed_of(const Play *play, const char *id) {
    return rn_vec2_length(rn_soft_mesh_velocity(mesh_of(play, id)));
}

/* Takes the play. */
static RnVec2 place_after(unsigned ticks, const char *id, Play *play) {
    play_step(play, ticks);
    const RnVec2 place = place_of(play, id);
    play_free(play);
    return place;
}

static void test_flight(void) {
    /* ½gt², and v/k × (1 − e^−kt). */
    RnVec2 place = place_after(
        60, "a", open_scene(SCENE(SOFT("a", 0, 0, 90, 60, VACUUM "'gravityScale': -0.5, 'initialVx': 70"))));
    g_assert_cmpfloat_with_epsilon(place.x, 70, 1e-6);
    g_assert_cmpfloat_with_epsilon(place.y, -GRAVITY / 4, 1);
    place = place_after(60, "a", open_scene(IN_SPACE(SOFT("a", 0, 0, 90, 60, "'linearDamping': 2, 'initialVy': 200"))));
    g_assert_cmpfloat_with_epsilon(place.y, 100 * (1 - exp(-2)), 0.5);
}

static void test_every_mesh_rests(void) {
    for (int columns = RN_SOFT_LEAST_SIDE; columns <= RN_SOFT_MOST_SIDE; columns++) {
        for (int rows = RN_SOFT_LEAST_SIDE; rows <= RN_SOFT_MOST_SIDE; rows++) {
            g_autoptr(Play) play = open_scene(
                IN_SPACE(SOFT("a", 0, 0, 150, 70, "'shape': 'ellipse', 'columns': %d, 'rows': %d")), columns, rows);
            play_step(play, 3);
            const RnSoftMesh *mesh = mesh_of(play, "a");
            g_assert_cmpint(mesh->count, ==, columns * rows);
            g_assert_cmpfloat(rn_soft_mesh_strain(mesh), <, 1e-9);
            for (int i = 0; i < mesh->rim_count; i++) {
                const RnVec2 at = mesh->particles[mesh->rim[i]].at;
                g_assert_cmpfloat_with_epsilon(hypot(at.x / (75 - mesh->radius), at.y / (35 - mesh->radius)), 1, 1e-6);
            }
        }
    }
}

/* The most that its area is ever off by, in a fall of 300 px on to a corner and after. */
static double area_error(const char *fields, const char *pose) {
    g_autoptr(Play) play = open_scene(
        SCENE(FLOOR "{'id': 'a', 'y': 240, 'width': 120, 'height': 120, %s, 'components': {'softBody2d': {%s}}}"), pose,
        fields);
    double most = 0;
    for (int tick = 0; tick < 120; tick++) {
        play_step(play, 1);
        most = fmax(most, fabs(area_share(mesh_of(play, "a")) - 1));
    }
    g_assert_cmpfloat(place_of(play, "a").y, >, 450);
    return most;
}

static void test_area(void) {
    g_assert_cmpfloat(area_error("", "'rotation': 0"), <, 0.1);
    g_assert_cmpfloat(area_error("", "'rotation': 30, 'scaleX': -1"), <, 0.1);
    g_assert_cmpfloat(area_error("'shape': 'ellipse'", "'scaleY': 0.5"), <, 0.1);
    g_assert_cmpfloat(area_error("'stiffness': 0.2, 'areaStiffness': 1", "'rotation': 0"), <, 0.1);
    g_assert_cmpfloat(area_error("'stiffness': 0.2, 'areaStiffness': 0", "'rotation': 0"), >, 0.4);
    g_assert_cmpfloat(area_error("'mode': 'cloth'", "'rotation': 0"), >, 0.5);
}

static double energy_of(const RnSoftMesh *mesh, double mass) {
    double sum = 0;
    for (int i = 0; i < mesh->count; i++)
        sum += rn_vec2_dot(mesh->particles[i].velocity, mesh->particles[i].velocity);
    return mass * sum / mesh->count / 2;
}

static void test_momentum(void) {
    const double masses[][2] = {{1, 1}, {1000, 0.5}, {0.01, 2304}, {400, 900}};
    for (size_t i = 0; i < G_N_ELEMENTS(masses); i++) {
        const double own = masses[i][0], other = masses[i][1], softer = fmin(other, 1000);
        g_autoptr(Play) play = open_scene(
            IN_SPACE(SOFT("a", 0, 0, 96, 96, VACUUM "'mass': %g, 'initialVx': 300") ", " CRATE(
                100, 10, 48,
                "'mass': %g, 'linearDamping': 0") ", " SOFT("b", 0, 900, 96, 96,
                                                            VACUUM
                                                            "'mass': %g, 'initialVx': 300") ", " SOFT("c", 120, 915, 80,
                                                                                                      80,
                                                                                                      VACUUM
                                                                                                      "'mass': %g, "
                                                                                                      "'shape': "
                                                                                                      "'ellipse'")),
            own, other, own, softer);
        play_step(play, 40);
        const RnVec2 a = rn_soft_mesh_velocity(mesh_of(play, "a")),
                     crate = rn_body_state(play_find(play, "crate")).velocity;
        const RnVec2 b = rn_soft_mesh_velocity(mesh_of(play, "b")), c = rn_soft_mesh_velocity(mesh_of(play, "c"));
        g_assert_cmpfloat_with_epsilon(a.x + crate.x * other / own, 300, 0.3);
        g_assert_cmpfloat_with_epsilon(a.y + crate.y * other / own, 0, 0.3);
        g_assert_cmpfloat_with_epsilon(b.x + c.x * softer / own, 300, 1e-3);
        g_assert_cmpfloat_with_epsilon(b.y + c.y * softer / own, 0, 1e-3);
        /* They did hit, and gained no energy by it. */
        g_assert_cmpfloat(crate.x, >, a.x - 30);
        g_assert_cmpfloat(c.x, >, b.x - 30);
        g_assert_cmpfloat(energy_of(mesh_of(play, "a"), own) + other * rn_vec2_dot(crate, crate) / 2, <, own * 45000);
        g_assert_cmpfloat(energy_of(mesh_of(play, "b"), own) + energy_of(mesh_of(play, "c"), softer), <, own * 45000);
    }
}

static void test_pins(void) {
    const char *const kinds[][2] = {
        {"topCorners", "x.x......"}, {"topEdge", "xxx......"}, {"leftEdge", "x..x..x.."}, {"corners", "x.x...x.x"}};
    for (size_t kind = 0; kind < 2 * G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(Play) play = open_scene(
            SCENE(SOFT("a", 100, 200, 90, 90,
                       "'columns': 3, 'rows': 3, 'initialVx': 400, 'mode': '%s', 'pinning': '%s'") ", " CRATE(110, 60,
                                                                                                              40, "")),
            kind % 2 ? "cloth" : "jelly", kinds[kind / 2][0]);
        play_step(play, 45);
        const RnSoftMesh *mesh = mesh_of(play, "a");
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                const double off =
                    rn_vec2_distance(mesh->particles[3 * row + column].at, (RnVec2){70 + 30 * column, 170 + 30 * row});
                g_assert_cmpint(off < 1e-9, ==, kinds[kind / 2][1][3 * row + column] == 'x');
            }
        }
    }
}

/* How far a crate, dropped from a little above, sinks into a jelly whose top is at 540. */
static double dent_of(double mass, double load, const char *fields) {
    g_autoptr(Play) play = open_scene(
        SCENE(FLOOR SOFT("a", 0, 570, 180, 60, "'columns': 9, 'rows': 4, 'damping': 1.5, 'mass': %g %s") ", " CRATE(
            0, 490, 60, "'mass': %g")),
        mass, fields, load);
    play_step(play, 180);
    g_assert_cmpfloat(rn_vec2_length(rn_body_state(play_find(play, "crate")).velocity), <, 3);
    g_assert_cmpfloat_with_epsilon(area_share(mesh_of(play, "a")), 1, 0.1);
    const double dent = place_of(play, "crate").y + 30 - 540;
    rn_object_destroy(play_find(play, "crate"));
    play_step(play, 40);
    g_assert_cmpfloat(rn_soft_mesh_strain(mesh_of(play, "a")), <, 0.03);
    return dent;
}

static void test_a_crate_dents_a_cushion(void) {
    const double light = dent_of(1000, 1, ""), usual = dent_of(1000, 2304, "");
    g_assert_cmpfloat_with_epsilon(light, 0.5, 1);
    g_assert_cmpfloat_with_epsilon(usual, 6, 4);
    g_assert_cmpfloat(dent_of(1000, 2304, ", 'stiffness': 1"), <, usual / 2);
    g_assert_cmpfloat_with_epsilon(dent_of(1, 2304, ""), 7, 5);
    g_assert_cmpfloat_with_epsilon(dent_of(0.01, 1e9, ""), 7, 5);
}

static void test_it_rests_on_things(void) {
    const char *const grounds[] = {
        FLOOR THING("b", 0, 576, 200, 48, "'collider2d': {}, 'rigidBody2d': {'mass': 100}"),
        FLOOR SOFT("b", 0, 576, 200, 48, "'mass': 0.01, 'stiffness': 1"),
        THING("b", 0, 554, 200, 4, "'collider2d': {'oneWay': true}"),
        THING("b", -128, 552, 32, 32,
              "'tileMap2d': {'mapWidth': 8, 'mapHeight': 1, 'tiles': [{'tile': 0, 'shape': 'solid'}], 'layers': "
              "[{'rows': ['0*8']}]}"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(grounds); i++) {
        g_autoptr(Play) play = open_scene(SCENE("%s, " SOFT("a", 0, 400, 80, 80, "'mass': 1000")), grounds[i]);
        play_step(play, 300);
        g_assert_cmpfloat_with_epsilon(place_of(play, "a").y, 552 - 40, 3);
        g_assert_cmpfloat(speed_of(play, "a"), <, 3);
        g_assert_cmpuint(rn_body_touch_count(play_find(play, "a")), ==, 1);
    }
    /* From below, a one-way surface lets all of it through, and then holds it. */
    g_assert_cmpfloat_with_epsilon(
        place_after(200, "a", open_scene(SCENE("%s, " SOFT("a", 0, 650, 80, 80, "'initialVy': -750")), grounds[2])).y,
        552 - 40, 3);
}

static void test_friction(void) {
    /* It slides v² / 2μg, where μ is the root of the two frictions' product. */
    const double frictions[] = {0.05, 0.2};
    for (size_t i = 0; i < G_N_ELEMENTS(frictions); i++) {
        const double far = 200 * 200 / (2 * sqrt(0.7 * frictions[i]) * GRAVITY);
        const RnVec2 place =
            place_after(90, "a",
                        open_scene(SCENE(FLOOR SOFT("a", 0, 580, 120, 40, VACUUM "'initialVx': 200, 'friction': %g")),
                                   frictions[i]));
        g_assert_cmpfloat_with_epsilon(place.x, far, far / 20);
    }
    /* A platform that moves takes it along. */
    g_autoptr(Play) play = open_scene(SCENE(
        THING("b", 0, 620, 400, 40, "'collider2d': {}, 'rigidBody2d': {'bodyType': 'kinematicVelocity'}") ", " SOFT(
            "a", 0, 580, 120, 40, "")));
    rn_sim_body_set_velocity(rn_body_prepare(play_find(play, "b")), (RnVec2){60, -30});
    play_step(play, 120);
    g_assert_cmpfloat_with_epsilon(speed_of(play, "a"), hypot(60, 30), 2);
}

static double rebound_of(const char *fields) {
    g_autoptr(Play) play =
        open_scene(IN_SPACE(FLOOR SOFT("a", 0, 540, 90, 60, VACUUM "'initialVy': 300, 'rows': 3, %s")), fields);
    play_step(play, 40);
    return -rn_soft_mesh_velocity(mesh_of(play, "a")).y / 300;
}

static void test_bounce(void) {
    g_assert_cmpfloat(rebound_of("'restitution': 0, 'damping': 2"), <, 0.1);
    g_assert_cmpfloat(rebound_of("'restitution': 0, 'damping': 0"), >, 0.2);
    g_assert_cmpfloat_with_epsilon(rebound_of("'restitution': 0.5"), 0.5, 0.05);
    g_assert_cmpfloat_with_epsilon(rebound_of("'restitution': 1, 'damping': 0"), 1, 0.05);
    g_assert_cmpfloat_with_epsilon(rebound_of("'restitution': 1, 'damping': 2"), 1, 0.05);
}

/* Its top is flicked sideways. Gives the most that it moves at in the second second. */
static double wobble_of(double damping) {
    g_autoptr(Play) play =
        open_scene(SCENE(FLOOR SOFT("a", 0, 550, 100, 100, "'friction': 4, 'initialVx': 80, 'damping': %g")), damping);
    double most = 0;
    play_step(play, 60);
    for (int tick = 0; tick < 60; tick++) {
        play_step(play, 1);
        most = fmax(most, speed_of(play, "a"));
    }
    return most;
}

static void test_damping(void) {
    g_assert_cmpfloat(wobble_of(0), >, 20);
    g_assert_cmpfloat(wobble_of(1), <, 80 * 0.05);
}

static void test_bending(void) {
#define BEAM                                                                                                         \
    SCENE(SOFT("a", 0, 0, 200, 50,                                                                                   \
               "'pinning': 'leftEdge', 'columns': 12, 'rows': 3, 'linearDamping': 6, 'damping': 0.2, 'mode': '%s', " \
               "'bendStiffness': %d"))
    const char *const modes[] = {"jelly", "cloth"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        g_assert_cmpfloat(place_after(120, "a", open_scene(BEAM, modes[i], 1)).y, <,
                          0.7 * place_after(120, "a", open_scene(BEAM, modes[i], 0)).y);
}

static void test_speed(void) {
#define AT_A_WALL                                                                           \
    IN_SPACE(THING("wall", 350, 0, 2, 900, "'collider2d': {}") ", " SOFT("a", 0, 0, 30, 30, \
                                                                         VACUUM "'initialVx': 6000, 'ccd': %s"))
    g_assert_cmpfloat(place_after(20, "a", open_scene(AT_A_WALL, "true")).x, <, 350);
    g_assert_cmpfloat(place_after(20, "a", open_scene(AT_A_WALL, "false")).x, >, 1000);
    /* A fast plank is caught too. */
    g_autoptr(Play) play = open_scene(IN_SPACE(
        THING("crate", 0, 0, 4, 200, "'collider2d': {}, 'rigidBody2d': {}") ", " SOFT("a", 330, 0, 40, 40, "")));
    rn_sim_body_set_velocity(rn_body_prepare(play_find(play, "crate")), (RnVec2){5000, 0});
    play_step(play, 10);
    g_assert_cmpfloat(place_of(play, "a").x, >, place_of(play, "crate").x);
}

static void test_radius(void) {
#define PEBBLE                        \
    SCENE(SOFT("a", 0, 100, 160, 120, \
               "'columns': 4, 'rows': 3, 'pinning': 'topEdge', 'particleRadius': %d") ", " CRATE(0, 0, 16, ""))
    g_assert_cmpfloat(place_after(60, "crate", open_scene(PEBBLE, 0)).y, <, 60);
    g_assert_cmpfloat(place_after(60, "crate", open_scene(PEBBLE, 999)).y, <, 60);
    g_assert_cmpfloat(place_after(60, "crate", open_scene(PEBBLE, 4)).y, >, 300);
}

#define ROOM                                                                                   \
    FLOOR THING("top", 0, -20, 800, 40, "'collider2d': {}") ", " THING(                        \
        "left", -220, 300, 40, 700, "'collider2d': {}") ", " THING("right", 220, 300, 40, 700, \
                                                                   "'collider2d': {}") ", "

static void append_corner(GString *scene, GRand *random, const char *id, int y) {
    static const char *const ends[][3] = {{"mode", "'jelly'", "'cloth'"},
                                          {"shape", "'box'", "'ellipse'"},
                                          {"pinning", "'none'", "'topCorners'"},
                                          {"columns", "3", "12"},
                                          {"rows", "3", "12"},
                                          {"stiffness", "0", "1"},
                                          {"areaStiffness", "0", "1"},
                                          {"bendStiffness", "0", "1"},
                                          {"damping", "0", "2"},
                                          {"linearDamping", "0", "20"},
                                          {"mass", "0.01", "1000"},
                                          {"gravityScale", "-10", "10"},
                                          {"particleRadius", "0", "0.01"},
                                          {"friction", "0", "4"},
                                          {"restitution", "0", "1"},
                                          {"initialVx", "0", "900"}};
    g_string_append_printf(
        scene, ", {'id': '%s', 'y': %d, 'width': 100, 'height': 80, 'rotation': %d, 'components': {'softBody2d': {", id,
        y, g_rand_int_range(random, 0, 90));
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        g_string_append_printf(scene, "%s'%s': %s", i > 0 ? ", " : "", ends[i][0], ends[i][1 + g_rand_boolean(random)]);
    g_string_append(scene, "}}}");
}

/* Two bodies and a crate are shut in a room. Falling its whole height at ten times gravity gives 3,400 px/s. */
static void test_no_corner_explodes(void) {
    const unsigned rounds = g_test_thorough() ? 1000 : ROUNDS(39);
    for (unsigned seed = 0; seed < rounds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) scene = g_string_new(ROOM CRATE(10, 60, 48, ""));
        append_corner(scene, random, "a", 200);
        append_corner(scene, random, "b", 400);
        g_autoptr(Play) play = open_scene(SCENE("%s"), scene->str);
        play_step(play, 120);
        for (int body = 0; body < 2; body++) {
            const RnSoftMesh *mesh = mesh_of(play, body ? "b" : "a");
            const double speed = sqrt(2 * energy_of(mesh, 1));
            bool is_inside = true;
            for (int i = 0; i < mesh->count; i++)
                is_inside &= rn_bounds_hold((RnBounds){{-201, -1}, {201, 601}}, mesh->particles[i].at);
            if (!is_inside || !(speed < 3500))
                g_test_fail_printf("Seed %u: %s, at %g px/s, in %s", seed, is_inside ? "inside" : "outside", speed,
                                   scene->str);
        }
    }
}

static guint64 hash_after(bool is_drawn, double speed) {
    g_autoptr(Play) play =
        open_scene(SCENE(ROOM CRATE(10, 300, 48, "") ", " SOFT("a", 0, 400, 90, 70, "'initialVx': %.12f") ", " SOFT(
                       "b", 20, 520, 90, 70, "'mode': 'cloth'")),
                   speed);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    for (int tick = 0; tick < 90; tick++) {
        play_step(play, 1);
        if (is_drawn)
            rn_world_draw(play->world, 0.3, list);
    }
    return rn_world_hash(play->world);
}

static void test_replay(void) {
    g_assert_cmpuint(hash_after(false, 50), ==, hash_after(true, 50));
    g_assert_cmpuint(hash_after(false, 50), !=, hash_after(false, 50 + 1e-9));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/soft/flight", test_flight);
    g_test_add_func("/soft/every-mesh-rests", test_every_mesh_rests);
    g_test_add_func("/soft/area", test_area);
    g_test_add_func("/soft/momentum", test_momentum);
    g_test_add_func("/soft/pins", test_pins);
    g_test_add_func("/soft/a-crate-dents-a-cushion", test_a_crate_dents_a_cushion);
    g_test_add_func("/soft/it-rests-on-things", test_it_rests_on_things);
    g_test_add_func("/soft/friction", test_friction);
    g_test_add_func("/soft/bounce", test_bounce);
    g_test_add_func("/soft/damping", test_damping);
    g_test_add_func("/soft/bending", test_bending);
    g_test_add_func("/soft/speed", test_speed);
    g_test_add_func("/soft/radius", test_radius);
    g_test_add_func("/soft/no-corner-explodes", test_no_corner_explodes);
    g_test_add_func("/soft/replay", test_replay);
    add_skin_tests();
    return g_test_run();
}
