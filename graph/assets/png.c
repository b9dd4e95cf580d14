#include "graph/assets/png.h"

#include <string.h>

#define SIGNATURE "\x89PNG\r\n\x1a\n"

/* How every file starts. Its numbers are big-endian. */
typedef struct {
    char signature[sizeof SIGNATURE - 1];
    guint32 length;
    char type[4];
    guint32 width, height;
} Start;

bool rn_is_png(GBytes *file) {
    return file && g_bytes_get_size(file) >= sizeof(Start) &&
           memcmp(g_bytes_get_data(file, NULL), SIGNATURE, strlen(SIGNATURE)) == 0;
}

bool rn_png_measure(GBytes *file, guint32 size[2]) {
    Start start;
    if (!rn_is_png(file))
        return false;
    memcpy(&start, g_bytes_get_data(file, NULL), sizeof start);
    if (memcmp(start.type, "IHDR", sizeof start.type) != 0)
        return false;
    size[0] = GUINT32_FROM_BE(start.width);
    size[1] = GUINT32_FROM_BE(start.height);
    return true;
}

bool rn_png_is_whole(GBytes *file) {
    const size_t signature = 8, framing = 12;
    size_t size, at = signature;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    for (guint32 length; at + framing <= size; at += framing + GUINT32_FROM_BE(length)) {
        if (memcmp(bytes + at + sizeof length, "IEND", 4) == 0)
            return memcmp(bytes + at, "\0\0\0", sizeof length) == 0;
        memcpy(&length, bytes + at, sizeof length);
    }
    return false;
}

typedef struct {
    const guint8 *next;
    size_t left;
} Source;

static cairo_status_t take_bytes(void *context, unsigned char *data, unsigned length) {
    Source *source = context;
    if (length > source->left)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(data, source->next, length);
    *source = (Source){source->next + length, source->left - length};
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *rn_png_decode(GBytes *file) {
    Source source = {g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
    cairo_surface_t *image =
        rn_png_is_whole(file) ? cairo_image_surface_create_from_png_stream(take_bytes, &source) : NULL;
    if (image && cairo_surface_status(image) != CAIRO_STATUS_SUCCESS)
        g_clear_pointer(&image, cairo_surface_destroy);
    return image;
}

static cairo_status_t give_bytes(void *file, const unsigned char *data, unsigned length) {
    g_byte_array_append(file, data, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *rn_png_encode(cairo_surface_t *image, cairo_status_t *status) {
    GByteArray *file = g_byte_array_new();
    const cairo_status_t result = cairo_surface_write_to_png_stream(image, give_bytes, file);
    cairo_surface_destroy(image);
    if (status)
        *status = result;
    return g_byte_array_free_to_bytes(file);
}
