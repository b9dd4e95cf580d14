/* Times a frame of a level of 1,000 x 1,000 tiles beside one of a tile map that shows the same and just covers the
 * screen. A frame is making the display list and painting it. */
#include "tests/support/clocks.h"
#include "tests/tiles/frames.h"

enum {
    HUGE_SIDE = 1000,
};

static const double most_ratio = 1.5;

static Subject open_scene(const char *atlas, const char *object, const char *map) {
    g_autofree char *scene =
        g_strdup_printf("{\"width\": %d, \"height\": %d, \"objects\": [%s]}", WIDTH, HEIGHT, object);
    Play *play = play_new(FILES("main.scene.json", scene, "a.svg", atlas, "a.tmx", map));
    play_step(play, 2);
    return (Subject){play};
}

static Subject open_level(const char *atlas) {
    g_autoptr(GString) map = g_string_new(
        "<map orientation='orthogonal' width='1000' height='1000' tilewidth='32' tileheight='32'>"
        "<tileset firstgid='1' tilewidth='32' tileheight='32' columns='8'><image source='a.svg'/></tileset>"
        "<layer name='Walls' width='1000' height='1000'><data encoding='csv'>");
    for (int i = 0; i < HUGE_SIDE * HUGE_SIDE; i++)
        g_string_append(map, i % 2 ? "2," : "1,");
    return open_scene(
        atlas, "{\"id\": \"a\", \"x\": -16000, \"y\": -16000, \"components\": {\"level\": {\"source\": \"a.tmx\"}}}",
        g_string_append(map, "</data></layer></map>")->str);
}

static Subject open_tile_map(const char *atlas) {
    g_autoptr(GString) object = g_string_new("{\"id\": \"a\", \"components\": {\"tileMap2d\": {\"mapWidth\": 40, "
                                             "\"mapHeight\": 23, \"tileset\": \"a.svg\", \"layers\": [{\"rows\": [");
    for (int i = 0; i < 40 * 23; i++)
        g_string_append_printf(object, "%s%d%s", i % 40 == 0 ? "\"" : "", i % 2, i % 40 == 39 ? "\"," : " ");
    return open_scene(atlas, g_string_append(object, "]}]}}}")->str, "");
}

int main(int argc, char **argv) {
    g_autofree char *atlas = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &atlas, NULL, NULL)) {
        g_printerr("Usage: bench-levels ATLAS.svg\n");
        return 2;
    }
    const double start = process_ms();
    Subject subjects[] = {open_level(atlas), open_tile_map(atlas)};
    g_print("  converting and loading           %6.0f ms\n", process_ms() - start);
    time_frames(subjects);

    double ratio = subjects[0].best / subjects[1].best;
    g_print("  a tile map of 40 x 23, a frame   %6.2f ms\n", subjects[1].best);
    g_print("  a level of 1,000 x 1,000         %6.2f ms, %.2f times that (at most %.2f)\n", subjects[0].best, ratio,
            most_ratio);
    return ratio > most_ratio;
}
