/* How liquid is drawn. The stage is 100 px square, and a pool fills its lower 48. */
#include "runtime/raster/raster.h"
#include "runtime/render/items.h"
#include "tests/fluid/tank.h"

#define WALL(id, place) "{'id': '" id "', " place ", 'components': {'collider2d': {}}}, "

static Play *open_pool(const char *fields, const char *more, unsigned ticks) {
    g_autofree char *scene = g_strdup_printf(
        STAGE(WALL("floor", "'x': 50, 'y': 116, 'width': 200") WALL("left", "'x': -14, 'height': 400") WALL(
            "right", "'x': 114, 'height': 400") "{'id': 'water', 'x': 50, 'y': 76, 'width': 96, 'height': 48, "
                                                "'components': {'fluid2d': {'color': '#0000ff', %s}}}%s"),
        fields, more);
    return play_of_scene(scene, ticks);
}

static Picture *paint_pool(const char *fields, const char *more, unsigned ticks) {
    g_autoptr(Play) play = open_pool(fields, more, ticks);
    return picture_of(play);
}

/* How many pixels' worth of white there is in some rows. Blue liquid has no red. */
static double white_in(Picture *picture, int top, int bottom) {
    double sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < SIDE; x++)
            sum += (pixel(picture, x, y) >> 16 & 255) / 255.0;
    return sum;
}

#define PLAIN "'highlightIntensity': 0, 'surfaceOpacity': 1"

static void test_surface(void) {
    /* The editor's stage shows the fill, and play begins with the same. */
    for (unsigned ticks = 0; ticks <= 60; ticks += 60) {
        g_autoptr(Picture) picture = paint_pool(PLAIN, "", ticks);
        g_assert_cmpfloat_with_epsilon(ink_of(picture).y, 52, 3.5);
        for (int y = 55; y < 94; y++)
            for (int x = 8; x < 92; x++)
                assert_pixel(picture, x, y, BLUE);
    }
    g_autoptr(Picture) faint = paint_pool("'surfaceOpacity': 0.4", "", 30);
    assert_pixel(faint, 50, 80, 0x000066);
    g_autoptr(Picture) empty = paint_pool("'initialFill': false", "", 0);
    g_assert_cmpint(ink_of(empty).width, <=, 0);
}

static void test_highlight_and_foam(void) {
    g_autoptr(Picture) still = paint_pool("'highlightIntensity': 1, 'foamIntensity': 1", "", 60);
    g_assert_cmpfloat(white_in(still, 45, 60), >, 96);
    g_assert_cmpfloat(white_in(still, 62, 100), ==, 0);
    const char *jet = ", {'id': 'jet', 'x': 50, 'y': -30, 'width': 16, 'components': {'fluidEmitter2d': {'domain': "
                      "'water', 'velocityY': 400}}}";
    g_autoptr(Picture) churned = paint_pool(PLAIN ", 'foamIntensity': 1", jet, 20);
    g_autoptr(Picture) clear = paint_pool(PLAIN ", 'foamIntensity': 0", jet, 20);
    g_assert_cmpfloat(white_in(churned, 45, 100), >, 100);
    g_assert_cmpfloat(white_in(clear, 0, 100), ==, 0);
    /* The jet itself flows evenly. */
    assert_pixel(churned, 50, 8, BLUE);
}

static void test_particles_and_overlays(void) {
    g_autoptr(Picture) discs = paint_pool("'renderMode': 'particles'", "", 1);
    assert_pixel(discs, 46, 72, BLUE);
    assert_pixel(discs, 50, 76, BLACK);
    g_autoptr(Picture) marked = paint_pool(PLAIN ", 'showParticles': true", "", 1);
    g_assert_cmpfloat_with_epsilon(white_in(marked, 0, 100) / (72 * 0.75 * G_PI * 1.28 * 1.28), 1, 0.2);
    const char *jet = ", {'id': 'jet', 'x': 50, 'components': {'fluidEmitter2d': {'domain': 'water'}}}";
    g_autoptr(Picture) arrows = paint_pool(PLAIN ", 'foamIntensity': 0, 'showVelocity': true", jet, 12);
    g_assert_cmpfloat(white_in(arrows, 0, 45), >, 15);
    g_assert_cmpfloat(white_in(arrows, 75, 100), <, 5);
    const char *lid = ", {'id': 'lid', 'x': 50, 'y': 80, 'components': {'shape2d': {'fillColor': '#ff0000', "
                      "'collisionEnabled': false}}}";
    g_autoptr(Picture) behind = paint_pool(PLAIN, lid, 5);
    g_autoptr(Picture) before = paint_pool(PLAIN ", 'renderOrder': 1", lid, 5);
    assert_pixel(behind, 50, 80, RED);
    assert_pixel(before, 50, 80, BLUE);
}

static void test_markers(void) {
    for (const char *const *id = RN_CHOICES("fluidEmitter2d", "fluidDrain2d", "fluidProbe2d"); *id; id++) {
        g_autofree char *object = g_strdup_printf(", {'id': 'a', 'x': 50, 'y': 25, 'components': {'%s': {}}}", *id);
        g_autoptr(Picture) stage = paint_pool("'initialFill': false", object, 0);
        g_autoptr(Picture) game = paint_pool("'initialFill': false", object, 2);
        g_assert_cmpfloat_with_epsilon(ink_of(stage).x + ink_of(stage).width / 2.0, 50, 1);
        g_assert_cmpint(ink_of(game).width, <=, 0);
    }
}

static void test_every_kernel_paints_alike(void) {
    g_autoptr(Play) play = open_pool("'foamIntensity': 1", BODY("stone", "'x': 40, 'y': -60", "", "'density': 3"), 36);
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    g_autoptr(Picture) first = present(renderer, play, 0.3, SIDE);
    g_assert_cmpint(g_atomic_int_get(water_in(play->world)->stopwatch), >, 0);
    for (const RnKernels *const *kernels = rn_kernels_available(); *kernels; kernels++) {
        rn_raster_configure(rn_renderer_raster(renderer), *kernels, 1);
        g_autoptr(Picture) picture = present(renderer, play, 0.3, SIDE);
        const size_t size = sizeof(guint32) * SIDE * SIDE;
        g_assert_cmpmem(cairo_image_surface_get_data(picture), size, cairo_image_surface_get_data(first), size);
    }
}

void add_look_tests(void) {
    g_test_add_func("/fluid/look/surface", test_surface);
    g_test_add_func("/fluid/look/highlight-and-foam", test_highlight_and_foam);
    g_test_add_func("/fluid/look/particles-and-overlays", test_particles_and_overlays);
    g_test_add_func("/fluid/look/markers", test_markers);
    g_test_add_func("/fluid/look/every-kernel-paints-alike", test_every_kernel_paints_alike);
}
