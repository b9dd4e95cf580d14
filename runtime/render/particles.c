/* Paints particles. Shapes are worked out for each pixel, unless they are round and stretched, and so small images. */
#include "runtime/render/painting.h"

enum {
    SMALLEST_SIDE = 8,
    LARGEST_SIDE = 256,
    SIDE_COUNT = 6,
};

/* Some sixty screens. A picture leaves out the particles past this, or a heap of huge ones could take minutes. */
#define MOST_PIXELS 6e7

/* `x` and `y` go from −1 to 1, and `edge` is how many pixels 1 is. */
static double cover_of(RnParticleShape shape, double x, double y, double edge) {
    const double inside = MAX(1 - x * x - y * y, 0);
    return shape == RN_PARTICLE_SOFT ? inside * inside : (1 - sqrt(x * x + y * y)) * edge;
}

static RnBitmap find_shape(RnRenderer *renderer, RnParticleShape shape, int side) {
    g_string_printf(renderer->key, "particle %d %d", shape, side);
    cairo_surface_t *stamp = rn_stamp_cache_find(renderer->stamps, renderer->key);
    if (stamp)
        return rn_bitmap_of_surface(stamp);
    stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    RnBitmap bitmap = rn_bitmap_of_surface(rn_stamp_cache_keep(renderer->stamps, renderer->key, stamp));
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            bitmap.pixels[y * bitmap.stride + x] = rn_pixel_from_color(
                0xffffffff, cover_of(shape, (2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1, side / 2.0));
    return bitmap;
}

/* A shape is drawn from a copy of about its size, so that small ones do not shimmer and large ones do not blur. */
static RnBitmap choose_shape(RnRenderer *renderer, RnParticleShape shape, double size, RnBitmap copies[SIDE_COUNT]) {
    int index = 0;
    while (SMALLEST_SIDE << index < MIN(size, LARGEST_SIDE))
        index++;
    if (!copies[index].pixels)
        copies[index] = find_shape(renderer, shape, SMALLEST_SIDE << index);
    return copies[index];
}

/* It has no pixels if the item names none. */
static RnBitmap find_image(const RnPainting *painting, const RnItem *item, double scale) {
    if (!*item->text)
        return (RnBitmap){0};
    double largest = 0;
    for (unsigned i = 0; i < item->particles.count; i++)
        largest = MAX(largest, item->particles.all[i].width * scale);
    return rn_painting_find_image(painting, item->text, (RnBounds){0}, (RnVec2){largest, largest});
}

/* An image keeps its proportions, and its longer side is the particle's size. */
static void put_image(const RnPainting *painting, const cairo_matrix_t *matrix, const RnParticle *particle, RnVec2 at,
                      RnBitmap image, const RnBrush *brush) {
    const double cosine = cosf(particle->radians), sine = sinf(particle->radians);
    const double side = MAX(image.width, image.height), width = particle->width / side,
                 height = particle->height / side;
    cairo_matrix_t placed = {cosine * width, sine * width, -sine * height, cosine * height};
    cairo_matrix_multiply(&placed, &placed, matrix);
    placed.x0 = at.x - (placed.xx * image.width + placed.xy * image.height) / 2;
    placed.y0 = at.y - (placed.yx * image.width + placed.yy * image.height) / 2;
    rn_easel_put_bitmap(&painting->easel, image, &placed, brush);
}

static RnVec2 way_of(const RnParticle *particle, const cairo_matrix_t *matrix) {
    const double cosine = cosf(particle->radians), sine = sinf(particle->radians);
    const RnVec2 way = {matrix->xx * cosine + matrix->xy * sine, matrix->yx * cosine + matrix->yy * sine};
    return rn_vec2_scale(way, 1 / sqrt(rn_vec2_dot(way, way)));
}

void rn_paint_particles(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    RnRenderer *renderer = painting->renderer;
    const RnParticle *particles = item->particles.all;
    const RnParticleShape shape = item->particles.shape;
    const double scale = rn_matrix_scale(matrix);
    const RnBitmap image = find_image(painting, item, scale);
    const bool is_round = !image.pixels && (shape == RN_PARTICLE_SOFT || shape == RN_PARTICLE_CIRCLE);
    const RnPixelBox clip = painting->easel.clip;
    RnBitmap copies[SIDE_COUNT] = {0};
    RnBrush brush = {.blend = item->blend, .glows = item->glows, .is_smooth = !painting->is_crisp};
    for (const RnParticle *each = particles; each < particles + item->particles.count; each++) {
        const RnVec2 at = rn_vec2_transform((RnVec2){each->x, each->y}, matrix);
        const double size = each->width * scale;
        if (!(at.x + size > clip.left && at.x - size < clip.right && at.y + size > clip.top &&
              at.y - size < clip.bottom))
            continue;
        renderer->particle_pixels += MIN(size, clip.right - clip.left) * MIN(size, clip.bottom - clip.top);
        if (renderer->particle_pixels > MOST_PIXELS)
            return;
        brush.color = rn_pixel_from_color(each->color, 1);
        if (is_round && each->width == each->height)
            rn_easel_put_dot(&painting->easel, at, size / 2, shape == RN_PARTICLE_SOFT, &brush);
        else if (!is_round && !image.pixels)
            rn_easel_put_bar(&painting->easel, at, way_of(each, matrix), (RnVec2){size, each->height * scale},
                             shape == RN_PARTICLE_STAR, &brush);
        else
            put_image(painting, matrix, each, at,
                      image.pixels ? image : choose_shape(renderer, shape, each->height * scale, copies), &brush);
    }
}
