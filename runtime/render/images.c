#include "runtime/render/images.h"

#include "runtime/render/easel.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

enum {
    MOST_LEVELS = 15,
    CHUNK_BYTES = 4096,
    /* Vector images are drawn up to this much larger than they ask for, to stay sharp in a large window. */
    MOST_VECTOR_SCALE = 4,
    LARGEST_VECTOR_SIDE = 2048,
};

typedef struct {
    GBytes *file;
    cairo_surface_t *levels[MOST_LEVELS]; /* Each half the size of the one before, and made on first use. */
    RnBitmap bitmaps[MOST_LEVELS];
    char path[];
} Image;

struct RnImages {
    RnPackage *package;
    GHashTable *by_path;
    Image *latest; /* Sprites come in runs of the same one. */
};

static void free_image(void *data) {
    Image *image = data;
    for (unsigned i = 0; i < MOST_LEVELS; i++)
        g_clear_pointer(&image->levels[i], cairo_surface_destroy);
    g_bytes_unref(image->file);
    g_free(image);
}

RnImages *rn_images_new(RnPackage *package) {
    RnImages *images = g_new(RnImages, 1);
    *images = (RnImages){rn_package_ref(package), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_image)};
    return images;
}

void rn_images_free(RnImages *images) {
    g_hash_table_unref(images->by_path);
    rn_package_unref(images->package);
    g_free(images);
}

static gboolean is_outdated(void *path, void *image, void *package) {
    GBytes *file = rn_package_get(package, path), *known = ((Image *)image)->file;
    return !file || (file != known && !g_bytes_equal(file, known));
}

void rn_images_set_package(RnImages *images, RnPackage *package) {
    images->latest = NULL;
    g_hash_table_foreach_remove(images->by_path, is_outdated, package);
    rn_package_ref(package);
    rn_package_unref(images->package);
    images->package = package;
}

typedef struct {
    bool only_measures;
    RnVec2 size; /* Zero until it is known. */
    bool is_wanted;
} Loading;

static void choose_size(GdkPixbufLoader *loader, int width, int height, void *data) {
    Loading *loading = data;
    int side = MAX(width, height);
    GdkPixbufFormat *format = gdk_pixbuf_loader_get_format(loader);
    loading->size = (RnVec2){width, height};
    loading->is_wanted = !loading->only_measures && width > 0 && height > 0 && side <= RN_MAX_IMAGE_SIDE;
    /* A size of zero tells the loader to give up before it allocates anything. */
    if (!loading->is_wanted) {
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    } else if (format && gdk_pixbuf_format_is_scalable(format)) {
        int scale = CLAMP(LARGEST_VECTOR_SIDE / side, 1, MOST_VECTOR_SCALE);
        gdk_pixbuf_loader_set_size(loader, width * scale, height * scale);
    }
}

static bool is_png(GBytes *file) {
    return g_bytes_get_size(file) >= 4 && memcmp(g_bytes_get_data(file, NULL), "\x89PNG", 4) == 0;
}

/* The PNG loader does not mind a missing end, and leaves the rest of the picture blank. */
static bool is_cut_short(GBytes *file) {
    size_t end;
    const char *bytes = g_bytes_get_data(file, &end);
    if (!is_png(file))
        return false;
    while (end >= 4 && memcmp(bytes + end - 4, "IEND", 4) != 0)
        end--;
    return end < 4;
}

/* Left to itself, the loader needs the system's database of file types, and misses an SVG file that starts with a long
 * comment. */
static GdkPixbufLoader *choose_loader(GBytes *file) {
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    const char *type = size < 4                                    ? NULL
                       : is_png(file)                              ? "png"
                       : memcmp(bytes, "\xff\xd8", 2) == 0         ? "jpeg"
                       : g_strstr_len(bytes, (gssize)size, "<svg") ? "svg"
                                                                   : NULL;
    GdkPixbufLoader *loader = type ? gdk_pixbuf_loader_new_with_type(type, NULL) : NULL;
    return loader ? loader : gdk_pixbuf_loader_new();
}

static GdkPixbuf *load(GBytes *file, Loading *loading) {
    if (is_cut_short(file))
        return NULL;
    g_autoptr(GdkPixbufLoader) loader = choose_loader(file);
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), loading);
    size_t size;
    const guchar *bytes = g_bytes_get_data(file, &size);
    bool is_sound = true;
    for (size_t at = 0; is_sound && at < size && (loading->size.x == 0 || loading->is_wanted); at += CHUNK_BYTES)
        is_sound = gdk_pixbuf_loader_write(loader, bytes + at, MIN(size - at, CHUNK_BYTES), NULL);
    is_sound &= gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *pixbuf = is_sound && loading->is_wanted ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    return pixbuf ? g_object_ref(pixbuf) : NULL;
}

RnVec2 rn_image_measure(GBytes *file) {
    Loading loading = {.only_measures = true};
    load(file, &loading);
    return loading.size;
}

static cairo_surface_t *new_surface(int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    if (cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS)
        g_clear_pointer(&surface, cairo_surface_destroy);
    return surface;
}

static guint32 *row_of(cairo_surface_t *surface, int y) {
    return (guint32 *)(cairo_image_surface_get_data(surface) + (size_t)y * cairo_image_surface_get_stride(surface));
}

static guint32 premultiply(const guchar *pixel, guint32 alpha) {
    guint32 result = alpha;
    for (int i = 0; i < 3; i++)
        result = result << 8 | (pixel[i] * alpha + 127) / 255;
    return result;
}

static cairo_surface_t *decode(GBytes *file) {
    g_autoptr(GdkPixbuf) pixbuf = load(file, &(Loading){0});
    if (!pixbuf)
        return NULL;
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    cairo_surface_t *surface = new_surface(width, height);
    if (!surface)
        return NULL;
    for (int y = 0; y < height; y++) {
        const guchar *pixel = gdk_pixbuf_read_pixels(pixbuf) + (size_t)y * gdk_pixbuf_get_rowstride(pixbuf);
        guint32 *row = row_of(surface, y);
        for (int x = 0; x < width; x++, pixel += channels)
            row[x] = premultiply(pixel, channels == 4 ? pixel[3] : 255);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static cairo_surface_t *shrink(cairo_surface_t *source, int new_width, int new_height, cairo_filter_t filter) {
    int width = cairo_image_surface_get_width(source), height = cairo_image_surface_get_height(source);
    cairo_surface_t *small = new_surface(new_width, new_height);
    if (!small)
        return NULL;
    cairo_t *cr = cairo_create(small);
    cairo_scale(cr, (double)cairo_image_surface_get_width(small) / width,
                (double)cairo_image_surface_get_height(small) / height);
    cairo_set_source_surface(cr, source, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), filter);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cr);
    cairo_destroy(cr);
    return small;
}

/* At half size, the bilinear filter is the mean of four pixels. */
static cairo_surface_t *halve(cairo_surface_t *source) {
    return shrink(source, (cairo_image_surface_get_width(source) + 1) / 2,
                  (cairo_image_surface_get_height(source) + 1) / 2, CAIRO_FILTER_BILINEAR);
}

cairo_surface_t *rn_image_load_within(GBytes *file, int side, GError **error) {
    cairo_surface_t *whole = decode(file), *small = NULL;
    if (whole) {
        int width = cairo_image_surface_get_width(whole), height = cairo_image_surface_get_height(whole);
        double scale = MIN(1, (double)side / MAX(width, height));
        small = shrink(whole, MAX(1, (int)(width * scale)), MAX(1, (int)(height * scale)), CAIRO_FILTER_GOOD);
        cairo_surface_destroy(whole);
    }
    RnVec2 size = small ? (RnVec2){0} : rn_image_measure(file);
    if (MAX(size.x, size.y) > RN_MAX_IMAGE_SIDE)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("It is over the limit of %d pixels a side."),
                    RN_MAX_IMAGE_SIDE);
    else if (!small)
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("It is damaged, or is not a PNG, JPEG or SVG file."));
    return small;
}

static void set_level(Image *image, unsigned level, cairo_surface_t *surface) {
    image->levels[level] = surface;
    if (surface) {
        cairo_surface_flush(surface);
        image->bitmaps[level] = rn_bitmap_of_surface(surface);
    }
}

static Image *find_image(RnImages *images, const char *path) {
    if (images->latest && strcmp(images->latest->path, path) == 0)
        return images->latest;
    Image *image = g_hash_table_lookup(images->by_path, path);
    GBytes *file = image ? NULL : rn_package_get(images->package, path);
    if (file) {
        image = g_malloc0(sizeof *image + strlen(path) + 1);
        image->file = g_bytes_ref(file);
        set_level(image, 0, decode(file));
        g_hash_table_insert(images->by_path, memcpy(image->path, path, strlen(path) + 1), image);
    }
    return images->latest = image;
}

static bool can_halve(const RnBitmap *bitmap, RnVec2 size) {
    /* What is a hair over a level's size must not be shrunk from the one above. */
    const double nearly_two = 2 - 1e-9;
    return bitmap->pixels && bitmap->width >= nearly_two * size.x && bitmap->height >= nearly_two * size.y;
}

static unsigned choose_level(Image *image, RnVec2 size) {
    unsigned level = 0;
    for (; level + 1 < MOST_LEVELS && can_halve(&image->bitmaps[level], size); level++) {
        if (!image->levels[level + 1])
            set_level(image, level + 1, halve(image->levels[level]));
        if (!image->levels[level + 1])
            break;
    }
    return level;
}

cairo_surface_t *rn_images_get(RnImages *images, const char *path, RnVec2 size) {
    Image *image = find_image(images, path);
    return image ? image->levels[choose_level(image, size)] : NULL;
}

RnBitmap rn_images_get_bitmap(RnImages *images, const char *path, RnVec2 size) {
    Image *image = find_image(images, path);
    return image ? image->bitmaps[choose_level(image, size)] : (RnBitmap){0};
}
