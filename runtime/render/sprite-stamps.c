/* Images that are made from others, and kept as stamps. Each is painted in one piece, so it has no seams or overlaps
 * however it is turned, zoomed or faded. */
#include "runtime/render/painting.h"

#define MOST_PIXELS (4096.0 * 2048)
#define MOST_SIDE 16384.0

typedef struct {
    char kind;
    const guint32 *source; /* Images last as long as stamps do. */
    int width, height;
    double numbers[10];
} Recipe;

/* Gives the stamp, and whether it is new and has to be painted. It has no pixels if there is no room. */
static RnBitmap find_stamp(const RnPainting *painting, const Recipe *recipe, int width, int height, bool *is_new) {
    RnStampCache *stamps = painting->renderer->stamps;
    GString *key = g_string_append_c(g_string_truncate(painting->renderer->key, 0), recipe->kind);
    g_string_append_len(key, (const char *)&recipe->source, sizeof *recipe - offsetof(Recipe, source));
    cairo_surface_t *image = rn_stamp_cache_find(stamps, key);
    *is_new = !image && !rn_stamp_cache_is_full(stamps);
    if (*is_new)
        image = rn_stamp_cache_keep(stamps, key, cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height));
    RnBitmap stamp = image ? rn_bitmap_of_surface(image) : (RnBitmap){0};
    *is_new &= stamp.pixels != NULL;
    return stamp;
}

/* What a size has to be multiplied by to fit a stamp; or 0 if it is not finite. */
static double shrinking_for(double width, double height) {
    if (!isfinite(width + height))
        return 0;
    return fmin(fmin(sqrt(MOST_PIXELS / (width * height)), MOST_SIDE / fmax(width, height)), 1);
}

/* Sampling */

/* Two neighbours along one axis of an image, and the second's share out of 256. */
typedef struct {
    int first, second;
    guint32 share;
} Tap;

/* It stays within the pixels from `low` up to `high`. */
static Tap tap_at(double at, int low, int high, bool is_smooth) {
    at = CLAMP(is_smooth ? at - 0.5 : floor(at), low, high - 1);
    return (Tap){(int)at, MIN((int)at + 1, high - 1), (guint32)((at - floor(at)) * 256)};
}

static guint32 mix_pixels(guint32 a, guint32 b, guint32 share) {
    const guint32 lanes = 0x00ff00ff;
    return (((a & lanes) * (256 - share) + (b & lanes) * share) >> 8 & lanes) |
           (((a >> 8 & lanes) * (256 - share) + (b >> 8 & lanes) * share) & ~lanes);
}

static guint32 sample(RnBitmap image, Tap x, Tap y) {
    const guint32 *above = image.pixels + y.first * image.stride, *below = image.pixels + y.second * image.stride;
    return mix_pixels(mix_pixels(above[x.first], above[x.second], x.share),
                      mix_pixels(below[x.first], below[x.second], x.share), y.share);
}

/* Nine slices */

/* One axis. `length` is the panel's, in the image's pixels. Borders that do not fit shrink alike. */
static Tap *slice(int count, double length, int source, int before, int after, const RnItem *item) {
    before = MIN(before, source - 1);
    after = MIN(after, source - 1 - before);
    const double squeeze = fmin(length / MAX(before + after, 1), 1), middle = source - before - after;
    const double start = before * squeeze, end = length - after * squeeze;
    const bool is_smooth = item->image.smooth;
    Tap *taps = g_new(Tap, count);
    for (int i = 0; i < count; i++) {
        double at = (i + 0.5) * length / count;
        if (at < start)
            taps[i] = tap_at(at / squeeze, 0, before, is_smooth);
        else if (at >= end)
            taps[i] = tap_at(source - (length - at) / squeeze, source - after, source, is_smooth);
        else
            taps[i] = tap_at(before + (item->image.borders.repeats ? fmod(at - start, middle)
                                                                   : (at - start) / (end - start) * middle),
                             before, source - after, is_smooth);
    }
    return taps;
}

RnBitmap rn_stamp_nine_slice(const RnPainting *painting, RnBitmap image, const RnItem *item) {
    const RnBorders borders = item->image.borders;
    const RnVec2 density = {(double)image.width / borders.width, (double)image.height / borders.height};
    const RnVec2 length = {fmax(round(fabs(item->size.x) / borders.scale * density.x), 1),
                           fmax(round(fabs(item->size.y) / borders.scale * density.y), 1)};
    const double shrinking = shrinking_for(length.x, length.y);
    if (!(shrinking > 0))
        return (RnBitmap){0};
    const Recipe recipe = {'9',
                           image.pixels,
                           image.width,
                           image.height,
                           {length.x, length.y, borders.left, borders.top, borders.right, borders.bottom,
                            borders.repeats, item->image.smooth}};
    bool is_new;
    RnBitmap stamp =
        find_stamp(painting, &recipe, (int)ceil(length.x * shrinking), (int)ceil(length.y * shrinking), &is_new);
    if (!is_new)
        return stamp;
    g_autofree Tap *across = slice(stamp.width, length.x, image.width, (int)lround(borders.left * density.x),
                                   (int)lround(borders.right * density.x), item);
    g_autofree Tap *down = slice(stamp.height, length.y, image.height, (int)lround(borders.top * density.y),
                                 (int)lround(borders.bottom * density.y), item);
    for (int y = 0; y < stamp.height; y++)
        for (int x = 0; x < stamp.width; x++)
            stamp.pixels[y * stamp.stride + x] = sample(image, across[x], down[y]);
    return stamp;
}

/* Outlines */

/* From a pixel to the nearest solid one. */
typedef struct {
    float x, y;
} Reach;

static void take_nearer(Reach *own, Reach other, int x, int y) {
    other = (Reach){other.x + (float)x, other.y + (float)y};
    if (other.x * other.x + other.y * other.y < own->x * own->x + own->y * own->y)
        *own = other;
}

/* One half of a distance transform: down the rows with a `way` of 1, or up them with −1. */
static void spread(Reach *reaches, int width, int height, int way) {
    for (int y = way > 0 ? 1 : height - 2; y >= 0 && y < height; y += way) {
        Reach *row = reaches + (ptrdiff_t)y * width, *last = row - (ptrdiff_t)way * width;
        for (int x = 0; x < width; x++) {
            for (int side = x > 0 ? -1 : 0; side <= 1 && x + side < width; side++)
                take_nearer(&row[x], last[x + side], side, -way);
            if (x > 0)
                take_nearer(&row[x], row[x - 1], -1, 0);
        }
        for (int x = width - 2; x >= 0; x--)
            take_nearer(&row[x], row[x + 1], 1, 0);
    }
}

RnBitmap rn_stamp_outline(const RnPainting *painting, RnBitmap image, RnVec2 size, double width, bool is_smooth,
                          int *margin) {
    const float far = 1e6f;
    const double shrinking = shrinking_for(2 * (size.x + 2 * width), 2 * (size.y + 2 * width));
    if (!(shrinking > 0))
        return (RnBitmap){0};
    const int columns = (int)fmax(round(size.x * shrinking), 1), rows = (int)fmax(round(size.y * shrinking), 1);
    width *= shrinking;
    *margin = (int)ceil(width) + 1;
    const Recipe recipe = {'o', image.pixels, image.width, image.height, {columns, rows, width, is_smooth}};
    bool is_new;
    RnBitmap stamp = find_stamp(painting, &recipe, columns + 2 * *margin, rows + 2 * *margin, &is_new);
    if (!is_new)
        return stamp;
    g_autofree Reach *reaches = g_new0(Reach, (size_t)stamp.width * stamp.height);
    for (int y = -*margin, i = 0; y < rows + *margin; y++) {
        const Tap down = tap_at((y + 0.5) * image.height / rows, 0, image.height, is_smooth);
        for (int x = -*margin; x < columns + *margin; x++, i++) {
            const Tap across = tap_at((x + 0.5) * image.width / columns, 0, image.width, is_smooth);
            bool is_solid = x >= 0 && x < columns && y >= 0 && y < rows && sample(image, across, down) >> 31;
            reaches[i] = is_solid ? (Reach){0} : (Reach){far, far};
        }
    }
    spread(reaches, stamp.width, stamp.height, 1);
    spread(reaches, stamp.width, stamp.height, -1);
    for (int y = 0, i = 0; y < stamp.height; y++) {
        for (int x = 0; x < stamp.width; x++, i++) {
            const double distance = hypotf(reaches[i].x, reaches[i].y);
            /* A smooth image's edge is see-through, so the line goes on a pixel under it. */
            const bool is_under = distance == 0 && is_smooth &&
                                  (reaches[i - 1].x != 0 || reaches[i + 1].x != 0 || reaches[i - stamp.width].y != 0 ||
                                   reaches[i + stamp.width].y != 0);
            const double covered = distance == 0 ? is_under
                                   : is_smooth   ? CLAMP(width + 1 - distance, 0, 1)
                                                 : distance <= fmax(width, 1);
            stamp.pixels[y * stamp.stride + x] = (guint32)lround(covered * 255) * 0x01010101;
        }
    }
    return stamp;
}
