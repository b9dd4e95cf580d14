/* Times a frame of a 1,000 x 1,000 tile map beside one of a map that just covers the screen. Both show the same
 * autotiled ground, and a frame is making the display list and painting it. */
#include "tests/tiles/frames.h"

enum {
    CELL = 32,
    HUGE_SIDE = 1000,
};

/* "As fast" allows for the noise of timing. */
static const double most_ratio = 1.1;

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
    return (Subject){play};
}

int main(int argc, char **argv) {
    g_autofree char *atlas = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &atlas, NULL, NULL)) {
        g_printerr("Usage: bench-tiles ATLAS.svg\n");
        return 2;
    }
    Subject subjects[] = {open_map(atlas, WIDTH / CELL, (HEIGHT + CELL - 1) / CELL, 0),
                          open_map(atlas, HUGE_SIDE, HUGE_SIDE, HUGE_SIDE / 2)};
    time_frames(subjects);
    g_assert_true(subjects[0].items == 1 && subjects[1].items == 1);

    double ratio = subjects[1].best / subjects[0].best;
    g_print("  40 x 23 cells, a frame        %6.2f ms\n", subjects[0].best);
    g_print("  1,000 x 1,000 cells, a frame  %6.2f ms, %.2f times that (at most %.2f)\n", subjects[1].best, ratio,
            most_ratio);
    return ratio > most_ratio;
}
