#include "tests/support/png.h"

static cairo_status_t append_bytes(void *array, const unsigned char *bytes, unsigned size) {
    g_byte_array_append(array, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *png_of(cairo_surface_t *image) {
    GByteArray *png = g_byte_array_new();
    g_assert_cmpint(cairo_surface_write_to_png_stream(image, append_bytes, png), ==, CAIRO_STATUS_SUCCESS);
    return g_byte_array_free_to_bytes(png);
}
