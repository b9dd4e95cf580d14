/* Times a frame of a 1,000 x 1,000 tile map beside one of a map that just covers the screen. Both show the same
 * autotiled ground, and a frame is making the display list and painting it. */
#include "runtime/render/items.h"
#include "runtime/render/renderer.h"
#include "tests/runtime/play.h"

#include <math.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CELL = 32,
    HUGE_SIDE = 1000,
    ROUNDS = 15,
    FRAMES = 40,
};

/* "As fast" allows for the noise of timing. */
static const double most_ratio = 1.1;

typedef struct {
    Play *play;
    RnRenderer *renderer;
    RnDisplayList *list;
    double best;
} Subject;

/* Processor time, so that waiting behind other programs does not count. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* The screen's top left corner is at the cell (`first`, `first`). */
static Subject open_map(const char *atlas, int columns, int rows, int first) {
    g_autoptr(GString) scene = g_string_new(NULL);
    g_string_printf(scene,
                    "{'width': %d, 'height': %d, 'objects': [{'id': 'map', 'x': %d, 'y': %d, 'components': "
                    "{'tileMap2d': {'mapWidth': %d, 'mapHeight': %d, 'tileset': 'a.svg', 'autotile': [0], "
                    "'tiles': [{'tile': 0, 'shape': 'solid'}], 'layers': [{'rows': [",
                    WIDTH, HEIGHT, -first * CELL, -first * CELL, columns, rows);
    for (int row = 0; row < rows; row++) {
        g_string_append(scene, row > 0 ? ", '" : "'");
        for (int column = 0; column < columns; column++)
            g_string_append(scene, (7 * (column - first) + 3 * (row - first)) % 11 == 0 ? "57 " : "0 ");
        g_string_append_c(scene, '\'');
    }
    RnPackage *package = package_of_scene(g_string_append(scene, "]}]}}}]}")->str);
    package_set_text(package, "a.svg", atlas);
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 2);
    return (Subject){play, rn_renderer_new(package), rn_display_list_new(), INFINITY};
}

static void measure(Subject *subject, cairo_t *cr) {
    double start = now();
    for (int frame = 0; frame < FRAMES; frame++) {
        rn_world_draw(subject->play->world, 1, subject->list);
        rn_renderer_present(subject->renderer, subject->list, cr, (RnVec2){WIDTH, HEIGHT});
    }
    subject->best = fmin(subject->best, (now() - start) / FRAMES);
    g_assert_cmpuint(rn_display_list_length(subject->list), ==, 1);
}

int main(int argc, char **argv) {
    g_autofree char *atlas = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &atlas, NULL, NULL)) {
        g_printerr("Usage: bench-tiles ATLAS.svg\n");
        return 2;
    }
    Subject subjects[] = {open_map(atlas, WIDTH / CELL, (HEIGHT + CELL - 1) / CELL, 0),
                          open_map(atlas, HUGE_SIDE, HUGE_SIDE, HUGE_SIDE / 2)};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    for (int round = 0; round < 2 * ROUNDS; round++)
        measure(&subjects[round % 2], cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);

    double ratio = subjects[1].best / subjects[0].best;
    g_print("  40 x 23 cells, a frame        %6.2f ms\n", subjects[0].best);
    g_print("  1,000 x 1,000 cells, a frame  %6.2f ms, %.2f times that (at most %.2f)\n", subjects[1].best, ratio,
            most_ratio);
    for (size_t i = 0; i < G_N_ELEMENTS(subjects); i++) {
        rn_display_list_free(subjects[i].list);
        rn_renderer_free(subjects[i].renderer);
        play_free(subjects[i].play);
    }
    return ratio > most_ratio;
}
