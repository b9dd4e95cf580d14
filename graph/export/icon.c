#include "graph/export/icon.h"

#include "graph/assets/png.h"

/* Both draw in a square of side 1. */

static void draw_image(cairo_t *cr, cairo_surface_t *image, int side) {
    double width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
    double longer = MAX(width, height);
    cairo_scale(cr, 1 / longer, 1 / longer);
    cairo_rectangle(cr, (longer - width) / 2, (longer - height) / 2, width, height);
    cairo_set_source_surface(cr, image, (longer - width) / 2, (longer - height) / 2);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    /* An image this small is pixel art, which smoothing would blur. */
    cairo_pattern_set_filter(cairo_get_source(cr), side >= 2 * longer ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_fill(cr);
}

static void draw_tile(cairo_t *cr, const char *id) {
    static const double colors[][3] = {{0.21, 0.52, 0.89}, {0.15, 0.64, 0.41}, {0.90, 0.38, 0.00},
                                       {0.75, 0.11, 0.16}, {0.57, 0.25, 0.67}, {0.13, 0.56, 0.64}};
    const double *color = colors[g_str_hash(id) % G_N_ELEMENTS(colors)];
    /* A wide stroke with round joins gives each shape its round corners. */
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cr, 0.25);
    cairo_set_source_rgb(cr, color[0], color[1], color[2]);
    cairo_rectangle(cr, 0.22, 0.22, 0.56, 0.56);
    cairo_fill_preserve(cr);
    cairo_stroke(cr);

    cairo_set_line_width(cr, 0.06);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_move_to(cr, 0.40, 0.34);
    cairo_line_to(cr, 0.40, 0.66);
    cairo_line_to(cr, 0.67, 0.50);
    cairo_close_path(cr);
    cairo_fill_preserve(cr);
    cairo_stroke(cr);
}

GBytes *rn_icon_draw(cairo_surface_t *image, const char *id, int side) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, side, side);
    if (image)
        draw_image(cr, image, side);
    else
        draw_tile(cr, id);
    cairo_destroy(cr);
    return rn_png_encode(surface, NULL);
}
