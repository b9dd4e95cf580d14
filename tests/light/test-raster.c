/* The raster against itself on every kernel and thread count, against plain Cairo, and under awkward values. */
#include "runtime/catalog.h"
#include "runtime/raster/raster.h"
#include "runtime/schema/literal.h"
#include "tests/runtime/pictures.h"

#include <math.h>

enum {
    WIDTH = 301, /* No multiple of a vector, and large enough to be shared among threads. */
    HEIGHT = 250,
};

static const guint32 stripes[] = {0xffff8000, 0x80004080, 0, 0xff2040ff, 0xc0c0c000};

static JsonNode *random_value(GRand *random, const RnParameter *about, bool is_awkward) {
    static const double awkward[] = {0, 1e-300, 1e-9, 1e9, 1e300, -1, -1e300};
    if (about->choices)
        return rn_json_new_string(
            about->choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)about->choices))]);
    if (about->item_choices) {
        JsonArray *items = json_array_new();
        for (const char *const *choice = about->item_choices; *choice; choice++)
            if (g_rand_boolean(random))
                json_array_add_string_element(items, *choice);
        return rn_json_new_array(items);
    }
    if (about->hint == RN_HINT_IMAGE)
        return rn_json_new_string("flag.png");
    if (about->type->kind != RN_TYPE_NUMBER || !rn_parameter_has_range(about) || g_rand_boolean(random))
        return rn_literal_default(about);
    return rn_json_new_number(is_awkward ? awkward[g_rand_int_range(random, 0, G_N_ELEMENTS(awkward))]
                                         : g_rand_double_range(random, about->minimum, MIN(about->maximum, 200)));
}

/* With its fields at random. */
static void add_component(GString *scene, GRand *random, const char *id, bool is_awkward) {
    g_string_append_printf(scene, "'%s': {'enabled': true", id);
    for (const RnField *field = rn_catalog_find(rn_builtin_catalog(), id)->fields + 1; field->about.id; field++) {
        g_autoptr(JsonNode) value =
            rn_field_is_writable(field) ? random_value(random, &field->about, is_awkward) : NULL;
        g_autofree char *text = value ? rn_json_to_line(value) : NULL;
        if (text)
            g_string_append_printf(scene, ", '%s': %s", field->about.id, text);
    }
    g_string_append(scene, "}, ");
}

static Play *open_random_scene(guint32 seed, bool is_awkward) {
    static const char *const things[][2] = {
        {"spriteRenderer"}, {"spriteRenderer", "spriteMaterial2d"}, {"shape2d"}, {"light2d"}, {"lightOccluder2d"}};
    static const char *const scales[] = {"1", "1", "-1.5", "0.3", "0", "1e-200", "1e5", "1e200"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) scene = g_string_new(NULL);
    const bool is_lit = seed % 3 > 0;
    g_string_printf(scene, "{'width': %d, 'height': %d, 'objects': [", WIDTH, HEIGHT);
    for (int i = 0; i < 30; i++) {
        const char *const *thing = things[is_lit ? i % 5 : i % 2 * 2];
        g_string_append_printf(scene,
                               "{'id': 't%d', 'x': %d.25, 'y': %d, 'rotation': %d, 'scaleX': %s, 'width': 50, "
                               "'height': 35, 'components': {",
                               i, g_rand_int_range(random, 0, WIDTH), g_rand_int_range(random, 0, HEIGHT),
                               g_rand_int_range(random, 0, 3) * 55,
                               scales[g_rand_int_range(random, 0, is_awkward ? 8 : 4)]);
        for (int k = 0; k < 2 && thing[k]; k++)
            add_component(scene, random, thing[k], is_awkward);
        g_string_append(scene, "'timer': {}}},");
    }
    g_string_append(scene, "{'id': 'eye', 'x': 150, 'y': 125, 'components': {");
    for (const char *const *id = RN_CHOICES("postEffects", "sceneRender", "sceneBloom"); *id; id++)
        if (is_lit && g_rand_boolean(random))
            add_component(scene, random, *id, is_awkward);
    g_string_append_printf(scene, "'scene_camera': {'ambientLight': %s}}}]}", is_lit ? "0.4" : "1");
    RnPackage *package = package_of_scene(scene->str);
    add_flag(package, stripes, G_N_ELEMENTS(stripes), 20);
    return play_open(package, (RnWorldOptions){0});
}

static GBytes *paint_with(const Play *play, const RnDisplayList *list, const RnKernels *kernels, int worker_count) {
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(Picture) picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(picture);
    rn_raster_configure(rn_renderer_raster(renderer), kernels, worker_count);
    rn_renderer_present(renderer, list, cr, (RnVec2){WIDTH, HEIGHT});
    cairo_destroy(cr);
    return g_bytes_new(cairo_image_surface_get_data(picture), (size_t)cairo_image_surface_get_stride(picture) * HEIGHT);
}

static void test_paths_agree(void) {
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autoptr(GBytes) last = g_bytes_new(NULL, 0);
    for (guint32 seed = 0; seed < 16; seed++) {
        g_autoptr(Play) play = open_random_scene(seed, seed >= 9);
        rn_world_draw(play->world, 1, list);
        GBytes *first = paint_with(play, list, rn_kernels_available()[0], 1);
        g_assert_true(seed >= 9 || !g_bytes_equal(first, last));
        for (const RnKernels *const *kernels = rn_kernels_available(); *kernels; kernels++) {
            g_autoptr(GBytes) other = paint_with(play, list, *kernels, 3);
            if (!g_bytes_equal(first, other))
                g_error("Scene %u is not the same with the %s kernels.", seed, (*kernels)->name);
        }
        g_bytes_unref(last);
        last = first;
    }
}

/* Cairo fades an image's rim over a texel, and Runnel over a pixel, so the rim is left out. */
static void compare_with_cairo(double x, double scale, int degrees, int tolerance) {
    g_autofree char *scene =
        g_strdup_printf(STAGE("{'id': 'a', 'x': %d.%02d, 'y': 50, 'rotation': %d, 'width': %d, 'height': %d, "
                              "'components': {'spriteRenderer': {'assetLibraryId': 'flag.png', 'smoothing': true}}}"),
                        (int)x, (int)(fmod(x, 1) * 100), degrees, (int)(20 * scale), (int)(20 * scale));
    RnPackage *package = package_of_scene(scene);
    add_flag(package, stripes, G_N_ELEMENTS(stripes), 20);
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    g_autoptr(Picture) ours = picture_of(play);
    g_autoptr(Picture) theirs = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    guint32 texels[20 * 20];
    for (size_t i = 0; i < G_N_ELEMENTS(texels); i++)
        texels[i] = stripes[i % G_N_ELEMENTS(stripes)];
    g_autoptr(Picture) flag = cairo_image_surface_create_for_data((guint8 *)texels, CAIRO_FORMAT_ARGB32, 20, 20, 80);
    cairo_t *cr = cairo_create(theirs);
    cairo_translate(cr, x, 50);
    cairo_rotate(cr, degrees * G_PI / 180);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, flag, -10, -10);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_surface_flush(theirs);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        RnVec2 at = {column + 0.5, row + 0.5};
        cairo_device_to_user(cr, &at.x, &at.y);
        for (int shift = 0; shift < 24 && fabs(fmax(fabs(at.x), fabs(at.y)) - 10) >= 0.5; shift += 8)
            g_assert_cmpint(
                abs((int)(pixel(ours, column, row) >> shift & 255) - (int)(pixel(theirs, column, row) >> shift & 255)),
                <=, tolerance);
    }
    cairo_destroy(cr);
}

static void test_sprites_match_cairo(void) {
    compare_with_cairo(50, 1, 0, 1);
    /* Cairo's weights have 7 bits. */
    compare_with_cairo(50.25, 1, 0, 4);
    compare_with_cairo(50, 1, 33, 4);
    compare_with_cairo(47.5, 3, 200, 4);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/raster/paths-agree", test_paths_agree);
    g_test_add_func("/raster/sprites-match-cairo", test_sprites_match_cairo);
    return g_test_run();
}
