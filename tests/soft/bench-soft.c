/* Times whole ticks of twenty 7 × 7 jellies, beside bare steps of the same meshes made of a Box2D body for each
 * particle and a spring joint for each edge and diagonal. Times are CPU time, the best of several interleaved rounds.
 */
#include "runtime/physics/outline.h"
#include "runtime/physics/simulation-joints.h"
#include "tests/soft/scenes.h"
#include "tests/support/clocks.h"

#define MOST_MS 3.0
#define SIDE 84.0
#define FLOOR 700.0

enum {
    ROUNDS = 5,
    TICKS = 180,
    JELLIES = 20,
    ACROSS = 7,
    PARTICLES = ACROSS * ACROSS,
};

typedef struct {
    const char *name;
    int columns;
    double pitch;
} Layout;

static RnVec2 place_of(Layout layout, int jelly) {
    const int row = jelly / layout.columns;
    return (RnVec2){160 + layout.pitch * (jelly % layout.columns) + 20 * (row % 2), FLOOR - 100 - 110 * row};
}

/* The floor and two walls, as centres and sizes. */
static RnBounds wall_of(Layout layout, int index) {
    const double width = layout.pitch * layout.columns + 30;
    return index == 0 ? (RnBounds){{100 + width / 2, FLOOR + 20}, {width + 80, 40}}
                      : (RnBounds){{index == 1 ? 80 : 120 + width, 300}, {40, 800}};
}

static Play *open_jellies(Layout layout) {
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 3; i++) {
        const RnBounds wall = wall_of(layout, i);
        g_string_append_printf(
            objects, "{'id': 'w%d', 'x': %g, 'y': %g, 'width': %g, 'height': %g, 'components': {'shape2d': {}}},", i,
            wall.low.x, wall.low.y, wall.high.x, wall.high.y);
    }
    for (int i = 0; i < JELLIES; i++)
        g_string_append_printf(
            objects, "{'id': 'j%d', 'x': %g, 'y': %g, 'width': %g, 'height': %g, 'components': {'softBody2d': {}}},", i,
            place_of(layout, i).x, place_of(layout, i).y, SIDE, SIDE);
    return open_scene("{'objects': [%s]}", g_string_truncate(objects, objects->len - 1)->str);
}

static void ignore_contact(void *context, const RnSimContact *contact) {
}

static RnSimBody *add_body(RnSimulation *simulation, RnVec2 place, const RnOutline *outline, RnBodyType type) {
    RnSimBody *body = rn_sim_body_new(simulation, NULL, place, 0);
    rn_sim_body_set_motion(body, &(RnMotion){type, 1, 0.5, .mass = 1.0 / PARTICLES, .lock_rotation = true});
    rn_sim_body_set_outline(body, outline, (RnSurface){.collides = true, .friction = 0.5});
    return body;
}

static double time_box2d(Layout layout) {
    static const int ways[][2] = {{-1, 0}, {0, -1}, {-1, -1}, {1, -1}};
    const double spacing = SIDE / ACROSS;
    RnSimulation *simulation = rn_simulation_new(ignore_contact, NULL);
    g_autoptr(GPtrArray) bodies = g_ptr_array_new();
    g_autofree RnSimJoint *joints = g_new0(RnSimJoint, G_N_ELEMENTS(ways) * JELLIES * PARTICLES);
    for (int i = 0; i < JELLIES * PARTICLES; i++) {
        const int jelly = i / PARTICLES, column = i % ACROSS, row = i % PARTICLES / ACROSS;
        const RnVec2 place =
            rn_vec2_add(place_of(layout, jelly), (RnVec2){(column - 3) * spacing, (row - 3) * spacing});
        RnSimBody *body = add_body(simulation, place, &(RnOutline){.radius = spacing / 2}, RN_BODY_DYNAMIC);
        rn_sim_body_set_family(body, jelly + 1, true);
        g_ptr_array_add(bodies, body);
        for (size_t k = 0; k < G_N_ELEMENTS(ways); k++)
            if (column + ways[k][0] >= 0 && column + ways[k][0] < ACROSS && row + ways[k][1] >= 0)
                rn_sim_joint_follow(simulation, &joints[G_N_ELEMENTS(ways) * i + k],
                                    &(RnJointPlan){RN_JOINT_DISTANCE,
                                                   {bodies->pdata[i + ways[k][0] + ACROSS * ways[k][1]]},
                                                   {body},
                                                   .length = spacing * hypot(ways[k][0], ways[k][1]),
                                                   .stiffness = 17000,
                                                   .damping = 0.65});
    }
    for (int i = 0; i < 3; i++) {
        RnOutline box;
        rn_outline_make_box(&box, (RnVec2){0}, wall_of(layout, i).high);
        g_ptr_array_add(bodies, add_body(simulation, wall_of(layout, i).low, &box, RN_BODY_FIXED));
    }
    /* Ours never sleep, so only the time for which these are awake counts. */
    const double start = process_ms();
    int ticks = 0;
    for (; ticks < TICKS && rn_sim_body_state(bodies->pdata[0]).awake; ticks++)
        rn_simulation_step(simulation, (RnVec2){0, 980}, 1.0 / RN_TICKS_PER_SECOND);
    const double time = (process_ms() - start) / ticks;
    for (unsigned i = 0; i < bodies->len; i++)
        rn_sim_body_free(bodies->pdata[i]);
    rn_simulation_free(simulation);
    return time;
}

static bool bench(Layout layout) {
    double own = INFINITY, peer = INFINITY, worst_area = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Play) play = open_jellies(layout);
        const double start = process_ms();
        play_step(play, TICKS);
        own = fmin(own, (process_ms() - start) / TICKS);
        peer = fmin(peer, time_box2d(layout));
        for (int i = 0; i < JELLIES; i++) {
            g_autofree char *id = g_strdup_printf("j%d", i);
            worst_area = fmax(worst_area, fabs(area_share(mesh_of(play, id)) - 1));
        }
    }
    printf("%-14s %5.2f ms a tick (target %g); Box2D %5.2f ms, %.1f times that; areas within %.1f%%\n", layout.name,
           own, MOST_MS, peer, peer / own, 100 * worst_area);
    return own < MOST_MS;
}

int main(void) {
    const bool is_apart_fast = bench((Layout){"side by side", JELLIES, 160});
    return bench((Layout){"in a heap", 5, 95}) && is_apart_fast ? EXIT_SUCCESS : EXIT_FAILURE;
}
