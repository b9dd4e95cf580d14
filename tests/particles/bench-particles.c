/* Times 20,000 particles at 1280 x 720, beside a plain Cairo loop that draws the same frame. A frame is a tick, making
 * the display list and painting it. The time is the clock's, since both cores paint, and is the best of many. */
#include "runtime/render/items.h"
#include "tests/runtime/pictures.h"
#include "tests/support/clocks.h"

#include <math.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    COUNT = 20000,
    ROUNDS = 150,
    CAIRO_ROUNDS = 3,
};

#define TARGET_MILLISECONDS 8

typedef struct {
    const char *name, *options;
    bool has_target;
} Workload;

/* Sizes go from 14 px to 2, so 8 is the mean; and for the large ones, from 28 to 4. */
static const Workload workloads[] = {
    {"circles", "'shape': 'circle', 'startSize': 14, 'endSize': 2", true},
    {"soft, additive", "'shape': 'soft', 'blendMode': 'additive', 'startSize': 14, 'endSize': 2", true},
    {"spinning squares", "'shape': 'square', 'spinVariation': 300, 'startSize': 14, 'endSize': 2", true},
    {"spinning stars", "'shape': 'star', 'spinVariation': 300, 'startSize': 14, 'endSize': 2", true},
    {"soft, additive, twice the size", "'shape': 'soft', 'blendMode': 'additive', 'startSize': 28, 'endSize': 4"},
};

static void set_source(cairo_t *cr, const RnParticle *particle, bool is_soft) {
    const double red = (particle->color >> 24) / 255.0, green = (particle->color >> 16 & 255) / 255.0,
                 blue = (particle->color >> 8 & 255) / 255.0, alpha = (particle->color & 255) / 255.0;
    if (!is_soft) {
        cairo_set_source_rgba(cr, red, green, blue, alpha);
        return;
    }
    cairo_pattern_t *fade = cairo_pattern_create_radial(0, 0, 0, 0, 0, particle->width / 2);
    cairo_pattern_add_color_stop_rgba(fade, 0, red, green, blue, alpha);
    cairo_pattern_add_color_stop_rgba(fade, 1, red, green, blue, 0);
    cairo_set_source(cr, fade);
    cairo_pattern_destroy(fade);
}

static void trace_star(cairo_t *cr, double radius) {
    for (int i = 0; i < 8; i++) {
        const double reach = i % 2 ? 0.45 * radius : radius;
        cairo_line_to(cr, reach * cos(i * G_PI / 4), reach * sin(i * G_PI / 4));
    }
}

static void draw_plainly(cairo_t *cr, const RnItem *item) {
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_paint(cr);
    for (const RnParticle *each = item->particles.all; each < item->particles.all + item->particles.count; each++) {
        cairo_save(cr);
        cairo_set_operator(cr, item->blend == RN_BLEND_ADD ? CAIRO_OPERATOR_ADD : CAIRO_OPERATOR_OVER);
        cairo_translate(cr, each->x, each->y);
        cairo_rotate(cr, each->radians);
        set_source(cr, each, item->particles.shape == RN_PARTICLE_SOFT);
        if (item->particles.shape == RN_PARTICLE_SQUARE)
            cairo_rectangle(cr, -each->width / 2, -each->height / 2, each->width, each->height);
        else if (item->particles.shape == RN_PARTICLE_STAR)
            trace_star(cr, each->width / 2);
        else
            cairo_arc(cr, 0, 0, each->width / 2, 0, 2 * G_PI);
        cairo_fill(cr);
        cairo_restore(cr);
    }
}

/* The particles stay in view, and as many are born in each tick as die. */
static Play *open_workload(const Workload *workload) {
    RnPackage *package = package_of_scene(
        "{'width': 1280, 'height': 720, 'background': '#000000', 'objects': [{'id': 'a', 'x': 640, 'y': 360, "
        "'components': {'particleEmitter': {'effect': 'a.effect.json', 'prewarm': true}}}]}");
    g_autofree char *effect = g_strdup_printf(
        "{'emitters': [{'rate': 10020, 'lifetime': 2, 'maxParticles': %d, 'area': [1180, 620], 'spread': 180, 'speed': "
        "20, "
        "'gravity': [0, 5], 'drag': 0.2, 'turbulence': 20, 'startColor': '#ffc040e0', 'endColor': '#4060ff60', %s}]}",
        COUNT, workload->options);
    package_set_text(package, "a.effect.json", g_strdelimit(effect, "'", '"'));
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 2);
    return play;
}

static bool run(const Workload *workload, cairo_t *cr) {
    g_autoptr(Play) play = open_workload(workload);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    double best = INFINITY, stepping = INFINITY, plain = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = wall_ms();
        play_step(play, 1);
        stepping = fmin(stepping, wall_ms() - start);
        rn_world_draw(play->world, 0.5, list);
        rn_renderer_present(renderer, list, cr, (RnVec2){WIDTH, HEIGHT});
        const double end = wall_ms();
        best = fmin(best, end - start);
        const RnItem item = rn_display_list_item(list, 0);
        g_assert(item.particles.count == COUNT);
        if (round % (ROUNDS / CAIRO_ROUNDS) == 0) {
            draw_plainly(cr, &item);
            plain = fmin(plain, wall_ms() - end);
        }
    }
    const bool is_met = !workload->has_target || best < TARGET_MILLISECONDS;
    g_print("  %-32s %6.2f ms (tick %.2f), plain Cairo %6.1f ms, %5.1fx%s\n", workload->name, best, stepping, plain,
            plain / best, is_met ? "" : "  MISSED");
    return is_met;
}

int main(void) {
    g_autoptr(Picture) picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(picture);
    bool are_met = true;
    g_print("%d particles, target %d ms\n", COUNT, TARGET_MILLISECONDS);
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++)
        are_met &= run(&workloads[i], cr);
    cairo_destroy(cr);
    return !are_met;
}
