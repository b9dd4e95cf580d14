/* Times frames of 1280 x 720 beside a plain Cairo loop that draws the same. A frame is making the display list and
 * painting it. The time is the clock's, since both cores work on a frame, and is the best of many. */
#include "tests/runtime/pictures.h"
#include "tests/support/clocks.h"
#include "tests/support/png.h"

#include <math.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    CELL = 32,
    SPRITES = 4000,
    LIGHTS = 16,
    LIGHT_RANGE = 256,
    ROUNDS = 40,
};

typedef struct {
    int x, y, degrees;
} Pose;

typedef struct {
    cairo_t *cr;
    Picture *sprite;
    Pose poses[SPRITES];
    bool turns;
} Bench;

/* A disc that fades towards its rim. */
static Picture *make_sprite(void) {
    Picture *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, CELL, CELL);
    cairo_t *cr = cairo_create(image);
    cairo_pattern_t *fade = cairo_pattern_create_radial(16, 16, 4, 16, 16, 18);
    cairo_pattern_add_color_stop_rgba(fade, 0, 1, 0.6, 0.2, 0.9);
    cairo_pattern_add_color_stop_rgba(fade, 1, 0.2, 0.4, 1, 0.1);
    cairo_set_source(cr, fade);
    cairo_paint(cr);
    cairo_pattern_destroy(fade);
    cairo_destroy(cr);
    return image;
}

static GString *begin_scene(void) {
    GString *scene = g_string_new(NULL);
    g_string_printf(scene, "{'width': %d, 'height': %d, 'background': '#000000', 'objects': [", WIDTH, HEIGHT);
    return scene;
}

/* Takes the scene, and adds a camera with these fields and further components. */
static Play *open_scene(const Bench *bench, GString *scene, const char *camera) {
    g_string_append_printf(scene, "{'id': 'eye', 'x': %d, 'y': %d, 'components': {'scene_camera': %s}}]}", WIDTH / 2,
                           HEIGHT / 2, camera);
    RnPackage *package = package_of_scene(scene->str);
    g_autoptr(GBytes) bytes = png_of(bench->sprite);
    rn_package_set(package, "a.png", bytes);
    g_string_free(scene, TRUE);
    Play *play = play_open(package, (RnWorldOptions){0});
    play_step(play, 2);
    return play;
}

/* Gives the best times of Runnel and of `plain`, which take turns. Frees the play. */
static RnVec2 race(Bench *bench, Play *play, RnQuality quality, void (*plain)(const Bench *bench)) {
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    RnVec2 best = {INFINITY, INFINITY};
    rn_renderer_want_quality(renderer, quality);
    for (int round = 0; round < ROUNDS; round++) {
        for (int frame = 0; frame < 3; frame++) {
            double start = wall_ms();
            rn_world_draw(play->world, 1, list);
            rn_renderer_present(renderer, list, bench->cr, (RnVec2){WIDTH, HEIGHT});
            best.x = fmin(best.x, wall_ms() - start);
        }
        double start = wall_ms();
        if (round % 4 == 0) {
            plain(bench);
            best.y = fmin(best.y, wall_ms() - start);
        }
    }
    play_free(play);
    return best;
}

static bool report(const char *name, RnVec2 times, double least_ratio, double most_time) {
    const bool is_met = times.y / times.x >= least_ratio && times.x < most_time;
    g_print("  %-42s %6.2f ms, plain Cairo %6.2f ms, %5.1fx%s\n", name, times.x, times.y, times.y / times.x,
            is_met ? "" : "  MISSED");
    return is_met;
}

/* Sprites */

static void draw_sprites(const Bench *bench) {
    cairo_set_source_rgb(bench->cr, 0, 0, 0);
    cairo_paint(bench->cr);
    for (const Pose *pose = bench->poses; pose < bench->poses + SPRITES; pose++) {
        cairo_save(bench->cr);
        cairo_translate(bench->cr, pose->x, pose->y);
        if (bench->turns)
            cairo_rotate(bench->cr, pose->degrees * G_PI / 180);
        cairo_set_source_surface(bench->cr, bench->sprite, -CELL / 2.0, -CELL / 2.0);
        cairo_pattern_set_filter(cairo_get_source(bench->cr), CAIRO_FILTER_BILINEAR);
        cairo_paint(bench->cr);
        cairo_restore(bench->cr);
    }
}

static RnVec2 race_sprites(Bench *bench, bool turns) {
    GString *scene = begin_scene();
    bench->turns = turns;
    for (int i = 0; i < SPRITES; i++)
        g_string_append_printf(scene,
                               "{'id': 's%d', 'x': %d, 'y': %d, 'rotation': %d, 'width': 32, 'height': 32, "
                               "'components': {'spriteRenderer': {'assetLibraryId': 'a.png', 'smoothing': true}}},",
                               i, bench->poses[i].x, bench->poses[i].y, turns ? bench->poses[i].degrees : 0);
    return race(bench, open_scene(bench, scene, "{}"), RN_QUALITY_HIGH, draw_sprites);
}

/* Light */

static bool is_wall(int column, int row) {
    return (7 * column + 3 * row) % 11 == 0 || (row % 8 == 0 && column % 10 > 2);
}

static RnVec2 place_of_light(int index) {
    const int column = index % 4, row = index / 4;
    return (RnVec2){165 + 320 * column, 90 + 170 * row};
}

static void draw_tiles(const Bench *bench) {
    cairo_set_source_rgb(bench->cr, 0, 0, 0);
    cairo_paint(bench->cr);
    for (int y = 0; y < HEIGHT; y += CELL) {
        for (int x = 0; x < WIDTH; x += CELL) {
            cairo_set_source_surface(bench->cr, bench->sprite, x, y);
            cairo_paint(bench->cr);
        }
    }
}

/* Cairo has no blur, and this leaves out the shadows too. */
static void draw_lit_tiles(const Bench *bench) {
    cairo_t *cr = bench->cr;
    draw_tiles(bench);
    cairo_save(cr);
    cairo_push_group(cr);
    cairo_set_source_rgb(cr, 0.2, 0.2, 0.2);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_ADD);
    for (int i = 0; i < LIGHTS; i++) {
        RnVec2 at = place_of_light(i);
        cairo_pattern_t *light = cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, LIGHT_RANGE);
        cairo_pattern_add_color_stop_rgb(light, 0, 1, 1, 1);
        cairo_pattern_add_color_stop_rgb(light, 1, 0, 0, 0);
        cairo_set_source(cr, light);
        cairo_rectangle(cr, at.x - LIGHT_RANGE, at.y - LIGHT_RANGE, 2 * LIGHT_RANGE, 2 * LIGHT_RANGE);
        cairo_fill(cr);
        cairo_pattern_destroy(light);
    }
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_MULTIPLY);
    cairo_paint(cr);
    cairo_restore(cr);
}

static RnVec2 race_tiles(Bench *bench, int light_count, const char *camera, RnQuality quality) {
    GString *scene = g_string_append(begin_scene(), "{'id': 'map', 'components': {'tileMap2d': {'mapWidth': 40, "
                                                    "'mapHeight': 23, 'tileset': 'a.png', 'tilesetSource': 'image', "
                                                    "'tiles': [{'tile': 1, 'shape': 'solid'}], 'layers': [{'rows': [");
    for (int row = 0; row * CELL < HEIGHT; row++) {
        g_string_append(scene, row > 0 ? "', '" : "'");
        for (int column = 0; column * CELL < WIDTH; column++)
            g_string_append(scene, is_wall(column, row) ? "1 " : "0 ");
    }
    g_string_append(scene, "']}]}}},");
    for (int i = 0; i < light_count; i++)
        g_string_append_printf(scene,
                               "{'id': 'l%d', 'x': %.0f, 'y': %.0f, 'components': {'light2d': {'range': %d, "
                               "'intensity': 2, 'shadows': true}}},",
                               i, place_of_light(i).x, place_of_light(i).y, LIGHT_RANGE);
    return race(bench, open_scene(bench, scene, camera), quality, light_count > 0 ? draw_lit_tiles : draw_tiles);
}

int main(void) {
    static Bench bench;
    const char *glowing = "{'ambientLight': 0.2}, 'sceneRender': {}, 'sceneBloom': {}";
    g_autoptr(Picture) frame = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    bench.cr = cairo_create(frame);
    bench.sprite = make_sprite();
    for (Pose *pose = bench.poses; pose < bench.poses + SPRITES; pose++)
        *pose = (Pose){g_rand_int_range(random, 0, WIDTH), g_rand_int_range(random, 0, HEIGHT),
                       g_rand_int_range(random, 1, 360)};
    bool is_met = report("4,000 sprites on whole pixels", race_sprites(&bench, false), 2, INFINITY);
    is_met &= report("4,000 sprites turned, bilinear", race_sprites(&bench, true), 4, INFINITY);
    is_met &=
        report("a full tile map, with no light or effect", race_tiles(&bench, 0, "{}", RN_QUALITY_HIGH), 1, INFINITY);
    is_met &=
        report("16 shadowed lights, HDR and bloom: High", race_tiles(&bench, LIGHTS, glowing, RN_QUALITY_HIGH), 0, 12);
    report("  Balanced", race_tiles(&bench, LIGHTS, glowing, RN_QUALITY_BALANCED), 0, INFINITY);
    report("  Low", race_tiles(&bench, LIGHTS, glowing, RN_QUALITY_LOW), 0, INFINITY);
    cairo_destroy(bench.cr);
    cairo_surface_destroy(bench.sprite);
    return !is_met;
}
