#include "tests/runtime/pictures.h"

#include "tests/support/png.h"

void add_flag(RnPackage *package, const guint32 *colors, unsigned count, int width) {
    g_autoptr(Picture) image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, width);
    for (int i = 0; i < width * width; i++)
        ((guint32 *)cairo_image_surface_get_data(image))[i] = colors[i % width % count];
    cairo_surface_mark_dirty(image);
    g_autoptr(GBytes) bytes = png_of(image);
    rn_package_set(package, "flag.png", bytes);
}

Picture *present(RnRenderer *renderer, Play *play, double blend, int width) {
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    Picture *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, SIDE);
    cairo_t *cr = cairo_create(picture);
    rn_world_draw(play->world, blend, list);
    rn_renderer_present(renderer, list, cr, (RnVec2){width, SIDE});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}

Picture *picture_of(Play *play) {
    g_autoptr(RnRenderer) renderer = rn_renderer_new(play->package);
    return present(renderer, play, 1, SIDE);
}

Picture *paint(const char *scene) {
    RnPackage *package = package_of_scene(scene);
    add_flag(package, (guint32[]){0xffff0000, 0, 0xff0000ff}, 3, 3);
    package_set_text(package, "broken.png", "\x89PNG\r\n\x1a\n and no more");
    g_autoptr(Play) play = play_open(package, (RnWorldOptions){0});
    return picture_of(play);
}

guint32 pixel(Picture *picture, int x, int y) {
    return ((guint32 *)(cairo_image_surface_get_data(picture) + y * cairo_image_surface_get_stride(picture)))[x] &
           WHITE;
}

void assert_pixel(Picture *picture, int x, int y, guint32 expected) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(pixel(picture, x, y) >> shift & 255) - (int)(expected >> shift & 255)) > 2)
            g_error("(%d, %d) is %06x, not %06x", x, y, pixel(picture, x, y), expected);
}

cairo_rectangle_int_t ink_of(Picture *picture) {
    int left = SIDE, top = SIDE, right = 0, bottom = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (pixel(picture, x, y) != BLACK) {
                left = MIN(left, x), right = MAX(right, x + 1);
                top = MIN(top, y), bottom = MAX(bottom, y + 1);
            }
        }
    }
    return (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

void assert_ink(Picture *picture, int x, int y, int width, int height) {
    const cairo_rectangle_int_t ink = ink_of(picture);
    g_assert_cmpint(ink.x, ==, x);
    g_assert_cmpint(ink.y, ==, y);
    g_assert_cmpint(ink.width, ==, width);
    g_assert_cmpint(ink.height, ==, height);
}

unsigned count_pixels(Picture *picture, guint32 color) {
    unsigned count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += pixel(picture, i % SIDE, i / SIDE) == color;
    return count;
}

bool are_alike(Picture *a, Picture *b) {
    return memcmp(cairo_image_surface_get_data(a), cairo_image_surface_get_data(b),
                  (size_t)cairo_image_surface_get_stride(a) * SIDE) == 0;
}
