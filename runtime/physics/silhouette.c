#include "runtime/physics/silhouette.h"

#include "runtime/geometry/vectors.h"

#include <glib.h>

enum {
    MOST_POINTS = 12,
    SOLID_ALPHA = 128,
};

/* A corner that makes less than this share of the part's area is not worth a point. */
#define LEAST_SHARE 0.005

typedef struct {
    int width, height;
    int *parts; /* For each pixel: 0 if it is clear, -1 if it is solid, and then the number of its part. */
} Mask;

static int part_at(const Mask *mask, int x, int y) {
    return x >= 0 && y >= 0 && x < mask->width && y < mask->height ? mask->parts[y * mask->width + x] : 0;
}

static Mask read_mask(cairo_surface_t *image) {
    Mask mask = {cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)};
    bool is_opaque = cairo_image_surface_get_format(image) != CAIRO_FORMAT_ARGB32;
    mask.parts = g_new0(int, (size_t)mask.width *mask.height);
    cairo_surface_flush(image);
    for (int y = 0; y < mask.height; y++) {
        const void *row = cairo_image_surface_get_data(image) + (size_t)y * cairo_image_surface_get_stride(image);
        for (int x = 0; x < mask.width; x++)
            mask.parts[y * mask.width + x] = -(is_opaque || ((const uint32_t *)row)[x] >> 24 >= SOLID_ALPHA);
    }
    return mask;
}

static const struct { int x, y; } steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* Numbers the part that a pixel is in by that pixel, and gives its area. */
static unsigned flood(Mask *mask, int first) {
    g_autoptr(GArray) queue = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(int)), first);
    mask->parts[first] = first + 1;
    for (unsigned i = 0; i < queue->len; i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(steps); k++) {
            int pixel = g_array_index(queue, int, i), x = pixel % mask->width + steps[k].x;
            int y = pixel / mask->width + steps[k].y, next = y * mask->width + x;
            if (part_at(mask, x, y) < 0) {
                mask->parts[next] = first + 1;
                g_array_append_val(queue, next);
            }
        }
    }
    return queue->len;
}

/* Walks between pixels from the top left of a part's first, with the part on its right. */
static GArray *walk_round(const Mask *mask, int first) {
    /* From a corner, the pixel that is ahead and to the right, for each heading. */
    static const int right_x[] = {0, -1, -1, 0}, right_y[] = {0, 0, -1, -1};
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(RnVec2));
    int x = first % mask->width, y = first / mask->width, heading = 0;
    do {
        x += steps[heading].x;
        y += steps[heading].y;
        int left = (heading + 3) % 4;
        bool has_right = part_at(mask, x + right_x[heading], y + right_y[heading]) == first + 1;
        if (has_right && part_at(mask, x + right_x[left], y + right_y[left]) != first + 1)
            continue;
        heading = has_right ? left : (heading + 1) % 4;
        g_array_append_vals(corners, &(RnVec2){x, y}, 1);
    } while (x != first % mask->width || y != first / mask->width);
    return corners;
}

static RnVec2 corner_at(const GArray *corners, unsigned index) {
    return g_array_index(corners, RnVec2, index % corners->len);
}

static double turn(RnVec2 a, RnVec2 b, RnVec2 c) {
    return rn_vec2_cross(rn_vec2_subtract(b, a), rn_vec2_subtract(c, b));
}

/* Whether cutting off the corner after `index` would make two sides cross. */
static bool would_cross(const GArray *corners, unsigned index) {
    RnVec2 a = corner_at(corners, index), b = corner_at(corners, index + 1), c = corner_at(corners, index + 2);
    double sense = turn(a, b, c);
    for (unsigned i = 3; i < corners->len; i++) {
        RnVec2 point = corner_at(corners, index + i);
        if (sense * turn(a, b, point) > 0 && sense * turn(b, c, point) > 0 && sense * turn(c, a, point) >= 0)
            return true;
    }
    return false;
}

/* Visvalingam's method: the corner that makes the least area goes first. `grain` pixels of its height do not count. */
static void simplify(GArray *corners, double least_area, double grain) {
    while (corners->len > 3) {
        unsigned best = 0;
        double smallest = INFINITY;
        for (unsigned i = 0; i < corners->len; i++) {
            RnVec2 before = corner_at(corners, i), after = corner_at(corners, i + 2);
            double area =
                (fabs(turn(before, corner_at(corners, i + 1), after)) - grain * rn_vec2_distance(before, after)) / 2;
            if (area < smallest && !would_cross(corners, i)) {
                smallest = area;
                best = i;
            }
        }
        if (corners->len <= MOST_POINTS && smallest >= least_area)
            return;
        g_array_remove_index(corners, (best + 1) % corners->len);
    }
}

bool rn_outline_trace(RnOutline *outline, cairo_surface_t *image) {
    Mask mask = read_mask(image);
    g_autofree int *parts = mask.parts;
    unsigned largest = 0;
    int first = 0;
    for (int pixel = 0; pixel < mask.width * mask.height; pixel++) {
        unsigned area = parts[pixel] < 0 ? flood(&mask, pixel) : 0;
        first = area > largest ? pixel : first;
        largest = MAX(largest, area);
    }
    if (largest == 0)
        return false;
    g_autoptr(GArray) corners = walk_round(&mask, first);
    simplify(corners, LEAST_SHARE * largest, 0);
    /* The last stair of a long slope makes a sliver that has area, but is no corner of the picture. */
    simplify(corners, LEAST_SHARE * largest, G_SQRT2);
    *outline = (RnOutline){corners->len};
    memcpy(outline->points, corners->data, corners->len * sizeof(RnVec2));
    rn_outline_repair(outline);
    return true;
}
