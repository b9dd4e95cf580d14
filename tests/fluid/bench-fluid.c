/* Times a dam that breaks under three crates, at 1280 x 720. A tick is the whole world's. Each figure is the mean over
 * two seconds of the wave, on the wall clock, with each tick's best of several identical plays. The baselines are the
 * same solver with one lane on one thread, and a plain Cairo circle for each particle. */
#include "runtime/render/items.h"
#include "tests/fluid/tank.h"
#include "tests/support/clocks.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    TICKS = 120,
    PLAYS = 5,
    TICKS_A_PICTURE = 6,
};

typedef enum {
    TICK,
    ONE_THREAD,
    SCALAR,
    DRAW,
    CAIRO,
    FIGURE_COUNT,
} Figure;

typedef struct {
    unsigned count;
    double width;
    RnVec2 fill;
    double tick_target, draw_target;
} Workload;

static void draw_plainly(cairo_t *cr, const RnLiquid *liquid) {
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_paint(cr);
    cairo_set_source_rgba(cr, 0.26, 0.55, 0.91, 0.94);
    for (unsigned i = 0; i < rn_liquid_count(liquid); i++) {
        const RnVec2 at = rn_liquid_drop(liquid, i, 0.5).position;
        cairo_arc(cr, at.x, at.y, 6, 0, 2 * G_PI);
        cairo_fill(cr);
    }
}

#define CRATE(x) BODY("crate" x, "'x': " x ", 'y': 20, 'width': 64, 'height': 48", "", "'density': 0.5")

static void play_once(const Workload *workload, Figure figure, cairo_t *cr, double best[FIGURE_COUNT][TICKS]) {
    g_autoptr(Play) play = tank_open(
        (Tank){workload->width, workload->fill, "'maxParticles': 8000", CRATE("200") CRATE("400") CRATE("600")});
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    RnLiquid *liquid = water_in(play->world)->liquid;
    rn_liquid_configure(liquid, figure == SCALAR ? 1 : 8, figure == TICK ? 0 : 1);
    for (int tick = 0; tick < TICKS; tick++) {
        const double start = wall_ms();
        play_step(play, 1);
        const double stepped = wall_ms();
        best[figure][tick] = fmin(best[figure][tick], stepped - start);
        if (figure != TICK || tick % TICKS_A_PICTURE != 0)
            continue;
        rn_world_draw(play->world, 0.5, list);
        rn_renderer_present(renderer, list, cr, (RnVec2){WIDTH, HEIGHT});
        const double drawn = wall_ms();
        draw_plainly(cr, liquid);
        best[DRAW][tick] = fmin(best[DRAW][tick], drawn - stepped);
        best[CAIRO][tick] = fmin(best[CAIRO][tick], wall_ms() - drawn);
    }
    g_assert(rn_liquid_count(liquid) == workload->count);
}

static bool run(const Workload *workload, cairo_t *cr) {
    double best[FIGURE_COUNT][TICKS], means[FIGURE_COUNT] = {0};
    for (int i = 0; i < FIGURE_COUNT * TICKS; i++)
        best[i / TICKS][i % TICKS] = INFINITY;
    for (int i = 0; i < PLAYS * (SCALAR + 1); i++)
        play_once(workload, i % (SCALAR + 1), cr, best);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        const int stride = figure >= DRAW ? TICKS_A_PICTURE : 1;
        for (int tick = 0; tick < TICKS; tick += stride)
            means[figure] += best[figure][tick] * stride / TICKS;
    }
    const bool is_quick = means[TICK] < workload->tick_target, draws_quickly = means[DRAW] < workload->draw_target;
    g_print("%u particles\n  tick %6.2f ms (target %g), one thread %.2f, and one lane %.2f, %.1fx%s\n", workload->count,
            means[TICK], workload->tick_target, means[ONE_THREAD], means[SCALAR], means[SCALAR] / means[TICK],
            is_quick ? "" : "  MISSED");
    g_print("  draw %6.2f ms, plain Cairo circles %.1f, %.1fx%s\n", means[DRAW], means[CAIRO],
            means[CAIRO] / means[DRAW], draws_quickly ? "" : "  MISSED");
    return is_quick && draws_quickly;
}

int main(void) {
    g_autoptr(Picture) picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(picture);
    bool are_met = run(&(Workload){2000, 640, {400, 320}, 3, 4}, cr);
    are_met &= run(&(Workload){8000, 1120, {800, 640}, 14, INFINITY}, cr);
    cairo_destroy(cr);
    return !are_met;
}
