#include "ui/view/picture.h"

#include "runtime/catalog.h"
#include "runtime/render/fonts.h"
#include "runtime/render/images.h"
#include "runtime/render/renderer.h"

#include <pango/pangocairo.h>

/* With less, such as a few labels at the edges of the stage, a small picture looks blank. */
#define LEAST_COVERAGE 0.04

GdkTexture *rn_picture_from_surface(cairo_surface_t *surface) {
    if (!surface)
        return NULL;
    cairo_surface_flush(surface);
    int height = cairo_image_surface_get_height(surface), stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels = g_bytes_new_with_free_func(
        cairo_image_surface_get_data(surface), (size_t)height * stride, (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static cairo_t *begin(RnVec2 size) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, MAX(1, (int)size.x), MAX(1, (int)size.y));
    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cr;
}

static GdkTexture *end(cairo_t *cr) {
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));
    cairo_destroy(cr);
    return rn_picture_from_surface(surface);
}

GdkTexture *rn_picture_of_image(GBytes *file, int side) {
    return rn_picture_from_surface(rn_image_load_within(file, side, NULL));
}

GdkTexture *rn_picture_of_font(GBytes *file, int side) {
    g_autoptr(PangoFontMap) map = rn_font_map_new(file, NULL);
    if (!map)
        return NULL;
    PangoContext *context = pango_font_map_create_context(map);
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(RN_OWN_FONT_FAMILY);
    pango_font_description_set_absolute_size(font, side * 0.6 * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, "Ag", -1);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    cairo_t *cr = begin((RnVec2){side, side});
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0, 0, 0);
    cairo_move_to(cr, (side - ink.width) / 2.0 - ink.x, (side - ink.height) / 2.0 - ink.y);
    pango_cairo_show_layout(cr, layout);
    return end(cr);
}

static RnDisplayList *draw_start(RnPackage *package, bool runs_start) {
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &(RnWorldOptions){0}, NULL);
    if (!world)
        return NULL;
    if (runs_start)
        rn_world_step(world);
    RnDisplayList *list = rn_display_list_new();
    if (!runs_start)
        rn_display_list_keep_all(list);
    rn_world_draw(world, 1, list);
    return list;
}

GdkTexture *rn_picture_of_game(RnPackage *package, int side) {
    g_autoptr(RnDisplayList) list = draw_start(package, true);
    if (!list)
        return NULL;
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    RnVec2 stage = rn_display_list_view(list)->stage_size;
    double scale = side / MAX(stage.x, stage.y);
    RnVec2 size = {stage.x * scale, stage.y * scale};
    cairo_t *cr = begin(size);
    rn_renderer_present(renderer, list, cr, size);
    return end(cr);
}

/* The share of the picture that has ink, from 0 to 1. */
static double coverage(cairo_surface_t *surface) {
    cairo_surface_flush(surface);
    int width = cairo_image_surface_get_width(surface), height = cairo_image_surface_get_height(surface);
    const guint32 *pixels = (const void *)cairo_image_surface_get_data(surface);
    double ink = 0;
    for (int i = 0; i < width * height; i++)
        ink += pixels[i] >> 24;
    return ink / 255 / width / height;
}

GdkTexture *rn_picture_of_objects(RnPackage *package, int side) {
    g_autoptr(RnDisplayList) list = draw_start(package, false);
    unsigned count = 0;
    const RnPlacement *placements = list ? rn_display_list_placements(list, &count) : NULL;
    RnVec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (const RnPlacement *each = placements; each && each < placements + count; each++) {
        cairo_rectangle_t box = rn_placement_bounds(each);
        if (each->drawn) {
            low = (RnVec2){MIN(low.x, box.x), MIN(low.y, box.y)};
            high = (RnVec2){MAX(high.x, box.x + box.width), MAX(high.y, box.y + box.height)};
        }
    }
    double scale = side / MAX(high.x - low.x, high.y - low.y);
    if (!(scale > 0 && isfinite(scale)))
        return NULL;
    g_autoptr(RnRenderer) renderer = rn_renderer_new(package);
    cairo_t *cr = begin((RnVec2){(high.x - low.x) * scale, (high.y - low.y) * scale});
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -low.x, -low.y);
    rn_renderer_hide_light(renderer, true);
    rn_renderer_paint(renderer, list, cr);
    if (coverage(cairo_get_target(cr)) < LEAST_COVERAGE) {
        cairo_destroy(cr);
        return NULL;
    }
    return end(cr);
}
