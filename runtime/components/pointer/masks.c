#include "runtime/components/pointer/masks.h"

#include "runtime/render/images.h"

enum {
    LONGEST_SIDE = 1024,
    LEAST_SOLID_ALPHA = 64, /* Leaves out soft shadows and glows. */
};

typedef struct {
    GBytes *file; /* A live edit may replace it. */
    int width, height;
    guint8 bits[];
} Mask;

struct RnMasks {
    GHashTable *by_path;
};

static void free_mask(void *mask) {
    g_bytes_unref(((Mask *)mask)->file);
    g_free(mask);
}

RnMasks *rn_masks_new(void) {
    RnMasks *masks = g_new(RnMasks, 1);
    masks->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_mask);
    return masks;
}

void rn_masks_free(RnMasks *masks) {
    g_hash_table_unref(masks->by_path);
    g_free(masks);
}

/* It has no size if the image has no holes to note. */
static Mask *read_mask(GBytes *file) {
    cairo_surface_t *image = rn_image_load_within(file, LONGEST_SIDE, NULL);
    bool has_alpha = image && cairo_image_surface_get_format(image) == CAIRO_FORMAT_ARGB32;
    int width = has_alpha ? cairo_image_surface_get_width(image) : 0;
    int height = has_alpha ? cairo_image_surface_get_height(image) : 0;
    Mask *mask = g_malloc0(sizeof *mask + (size_t)width * height / 8 + 1);
    *mask = (Mask){g_bytes_ref(file), width, height};
    for (int y = 0, bit = 0; y < height; y++) {
        const guint32 *row =
            (const guint32 *)(cairo_image_surface_get_data(image) + (size_t)y * cairo_image_surface_get_stride(image));
        for (int x = 0; x < width; x++, bit++)
            mask->bits[bit / 8] |= (row[x] >> 24 >= LEAST_SOLID_ALPHA) << bit % 8;
    }
    cairo_surface_destroy(image);
    return mask;
}

bool rn_masks_is_solid(RnMasks *masks, RnPackage *package, const char *path, RnVec2 point) {
    GBytes *file = rn_package_get(package, path);
    Mask *mask = g_hash_table_lookup(masks->by_path, path);
    if (!file)
        return true;
    if (!mask || mask->file != file)
        g_hash_table_insert(masks->by_path, g_strdup(path), mask = read_mask(file));
    if (mask->width == 0)
        return true;
    int x = (int)CLAMP(point.x * mask->width, 0, mask->width - 1);
    int y = (int)CLAMP(point.y * mask->height, 0, mask->height - 1);
    int bit = y * mask->width + x;
    return mask->bits[bit / 8] >> bit % 8 & 1;
}
