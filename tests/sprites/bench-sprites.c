/* Times a tick and a frame of a crowd, at 1280 × 720, with each thing that can be done to its sprites beside the plain
 * crowd. Times are the best of several interleaved rounds. */
#include "graph/scene/presets.h"
#include "runtime/render/renderer.h"
#include "tests/runtime/play.h"
#include "tests/support/clocks.h"

#include <math.h>

enum {
    SPRITES = 2000,
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 7,
    FRAMES = 24,
};

#define ANIMATED ", \"spriteAnimator\": {\"activeState\": \"run\"}"

static const struct {
    const char *name, *layer, *each;
} crowds[] = {
    {"still", "", ""},
    {"animated", "", ANIMATED},
    {"animated, sorted by y", "\"sortingGroup\": {\"ySort\": true}", ANIMATED},
    {"animated, outlined", "", ANIMATED ", \"spriteEffects\": {\"outlineEnabled\": true}"},
};

static Play *crowd_new(size_t index) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) scene = g_string_new(NULL);
    g_string_printf(
        scene,
        "{\"width\": %d, \"height\": %d, \"objects\": [{\"id\": \"layer\", \"components\": {%s}, \"children\": [",
        WIDTH, HEIGHT, crowds[index].layer);
    for (int i = 0; i < SPRITES; i++) {
        const int x = g_rand_int_range(random, 0, WIDTH), y = g_rand_int_range(random, 0, HEIGHT);
        g_string_append_printf(scene,
                               "{\"id\": \"s%d\", \"x\": %d, \"y\": %d, \"width\": 28, \"height\": 44, \"components\": "
                               "{\"spriteRenderer\": {\"assetLibraryId\": \"runner.svg\", \"frame\": \"2\"}%s}},",
                               i, x, y, crowds[index].each);
    }
    g_autoptr(GBytes) art = rn_preset_read_file("runner.svg");
    return play_new(FILES(
        "main.scene.json", g_string_append(scene, "]}]}")->str, "runner.svg", g_bytes_get_data(art, NULL),
        "project.json",
        "{\"sheets\": [{\"image\": \"runner.svg\", \"grid\": \"count\", \"columns\": 8, \"rows\": 2, \"spacing\": 4, "
        "\"clips\": [{\"name\": \"run\", \"frames\": \"2-7\"}]}]}"));
}

static double time_crowd(size_t index, cairo_t *cr) {
    g_autoptr(Play) play = crowd_new(index);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    double start = 0;
    /* The first frame decodes the image. */
    for (int frame = 0; frame <= FRAMES; frame++) {
        play_step(play, 1);
        rn_world_draw(play->world, 1, list);
        rn_renderer_present(renderer, list, cr, (RnVec2){WIDTH, HEIGHT});
        start = frame == 0 ? wall_ms() : start;
    }
    return (wall_ms() - start) / FRAMES;
}

int main(void) {
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(picture);
    double best[G_N_ELEMENTS(crowds)] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < G_N_ELEMENTS(crowds); i++)
            best[i] = fmin(time_crowd(i, cr), round == 0 ? INFINITY : best[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(crowds); i++)
        g_print("%d sprites, %-22s %5.2f ms  %4.2fx still\n", SPRITES, crowds[i].name, best[i], best[i] / best[0]);
    cairo_destroy(cr);
    cairo_surface_destroy(picture);
    return 0;
}
