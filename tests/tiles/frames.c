#include "tests/tiles/frames.h"

#include "runtime/render/items.h"
#include "tests/support/clocks.h"

#include <math.h>

enum {
    ROUNDS = 15,
    FRAMES = 40,
};

static double time_round(const Play *play, RnRenderer *renderer, RnDisplayList *list, cairo_t *cr) {
    double start = process_ms();
    for (int frame = 0; frame < FRAMES; frame++) {
        rn_world_draw(play->world, 1, list);
        rn_renderer_present(renderer, list, cr, (RnVec2){WIDTH, HEIGHT});
    }
    return (process_ms() - start) / FRAMES;
}

void time_frames(Subject subjects[static 2]) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);
    RnRenderer *renderers[2];
    RnDisplayList *lists[2];
    for (int i = 0; i < 2; i++) {
        renderers[i] = rn_renderer_new(subjects[i].play->package);
        lists[i] = rn_display_list_new();
        subjects[i].best = INFINITY;
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < 2; i++)
            subjects[i].best = fmin(subjects[i].best, time_round(subjects[i].play, renderers[i], lists[i], cr));
    for (int i = 0; i < 2; i++) {
        subjects[i].items = rn_display_list_length(lists[i]);
        rn_display_list_free(lists[i]);
        rn_renderer_free(renderers[i]);
        g_clear_pointer(&subjects[i].play, play_free);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
}
