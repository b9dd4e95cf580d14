#include "runtime/render/renderer.h"
#include "runtime/world/state.h"

#include <gio/gio.h>

static cairo_status_t append_bytes(void *array, const unsigned char *bytes, unsigned size) {
    g_byte_array_append(array, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

bool rn_world_write_screenshot(RnWorld *world, const char *path, GError **error) {
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    g_autoptr(RnRenderer) renderer = rn_renderer_new(world->package);
    g_autoptr(GByteArray) png = g_byte_array_new();
    RnVec2 size = rn_world_stage_size(world);
    size = (RnVec2){ceil(size.x), ceil(size.y)};
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.x, (int)size.y);
    cairo_t *cr = cairo_create(surface);
    rn_world_draw(world, 1, list);
    rn_renderer_present(renderer, list, cr, size);
    cairo_destroy(cr);
    cairo_status_t status = cairo_surface_write_to_png_stream(surface, append_bytes, png);
    cairo_surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_file_set_contents(path, (const char *)png->data, png->len, error);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", path, cairo_status_to_string(status));
    return false;
}
