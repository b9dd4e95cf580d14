#include "graph/import/levels/pictures.h"

#include "graph/assets/png.h"

RnVec2 rn_level_measure_png(GBytes *bytes) {
    guint32 sides[2] = {0, 0};
    rn_png_measure(bytes, sides);
    return (RnVec2){MIN(sides[0], RN_MAX_LEVEL_REACH), MIN(sides[1], RN_MAX_LEVEL_REACH)};
}

GBytes *rn_level_key_out(GBytes *png, RnVec2 size, RnColor key) {
    cairo_surface_t *read = rn_png_decode(png);
    if (!read)
        return g_bytes_ref(png);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)size.x, (int)size.y);
    cairo_t *cr = cairo_create(image);
    cairo_set_source_surface(cr, read, 0, 0);
    cairo_paint(cr);
    const bool is_read = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    cairo_surface_flush(image);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    for (size_t i = 0; is_read && i < (size_t)(size.x * size.y); i++)
        pixels[i] = pixels[i] == (key >> 8 | 0xff000000) ? 0 : pixels[i];
    cairo_surface_mark_dirty(image);
    cairo_surface_destroy(read);
    if (is_read)
        return rn_png_encode(image, NULL);
    cairo_surface_destroy(image);
    return g_bytes_ref(png);
}
