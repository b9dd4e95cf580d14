/* Paints images, with their object's effects and material. */
#include "runtime/render/painting.h"

/* Dissolving goes by grains of this many of the object's own pixels. */
#define GRAIN 2.0
#define WAVE_SPEED 6.0 /* Radians a second. */
#define MOST_WAVE 1000.0

/* A chequered box, which nobody would take for art. */
static void paint_placeholder(const RnEasel *easel, const cairo_matrix_t *matrix, const RnItem *item) {
    for (unsigned row = 0; row < 2; row++) {
        for (unsigned column = 0; column < 2; column++) {
            rn_easel_add_box(easel, matrix, (RnVec2){column / 2.0, row / 2.0}, (RnVec2){0.5, 0.5});
            rn_easel_fill(
                easel, &(RnBrush){rn_pixel_from_color(row == column ? 0xc061cbff : 0x3d3846ff, item->image.opacity)});
        }
    }
}

/* A part is put on whole pixels of the image, so that its neighbours in a sheet never bleed in. */
RnBitmap rn_painting_find_image(const RnPainting *painting, const char *path, RnBounds part, RnVec2 size) {
    const RnVec2 share = rn_bounds_size(part);
    const bool is_part = share.x > 0 && share.y > 0;
    RnBitmap image = rn_images_get_bitmap(painting->renderer->images, path,
                                          is_part ? (RnVec2){size.x / share.x, size.y / share.y} : size);
    if (!is_part || !image.pixels)
        return image;
    int left = (int)fmax(fmin(round(part.low.x * image.width), image.width - 1), 0);
    int top = (int)fmax(fmin(round(part.low.y * image.height), image.height - 1), 0);
    return rn_bitmap_part(
        image, (RnPixelBox){left, top, (int)fmax(fmin(round(part.high.x * image.width), image.width), left + 1),
                            (int)fmax(fmin(round(part.high.y * image.height), image.height), top + 1)});
}

static guint32 lay_over(guint32 top, guint32 bottom) {
    guint32 sum = top;
    for (int shift = 0; shift < 32; shift += 8)
        sum += (bottom >> shift & 0xff) * (255 - (top >> 24)) / 255 << shift;
    return sum;
}

void rn_finish_add_colors(RnFinish *finish, const RnImageEffects *effects, RnVec2 size, RnBitmap image) {
    finish->tint = lay_over(rn_pixel_from_color(effects->flash_color, effects->flash), finish->tint);
    finish->gray = (guint8)lround(effects->grayscale * 255);
    finish->dissolve = (float)effects->dissolve;
    finish->seed = (guint32)rn_hash_mix(0, effects->dissolve_seed);
    finish->grain_u = (float)fmin(fabs(size.x) / GRAIN / image.width, 1);
    finish->grain_v = (float)fmin(fabs(size.y) / GRAIN / image.height, 1);
}

/* A wave is measured from the object's origin, so that it keeps its shape as that moves. */
static void add_effects(RnFinish *finish, const RnImageEffects *effects, const RnItem *item, RnBitmap image,
                        const cairo_matrix_t *matrix) {
    const double scale = rn_matrix_scales(matrix).y;
    rn_finish_add_colors(finish, effects, item->size, image);
    finish->wave = (float)fmin(effects->wave * scale, MOST_WAVE);
    finish->wave_rate = (float)fmin(2 * G_PI / (effects->wave_length * scale), G_PI);
    finish->phase = (float)fmod(effects->seconds * WAVE_SPEED - finish->wave_rate * matrix->y0, 2 * G_PI);
}

/* `placed` leads from a square of side 1 that the bitmap fills. */
static void put(const RnPainting *painting, RnBitmap bitmap, const cairo_matrix_t *placed, RnBrush brush,
                const RnFinish *finish) {
    if (finish && (finish->tint || finish->gray || finish->dissolve > 0 || finish->wave != 0 || finish->shading)) {
        RnFinish *kept = rn_raster_alloc(painting->easel.raster, sizeof *kept);
        if (!kept)
            return;
        /* A wave counts rows from the first that is painted, which a clip must not move. */
        const double top = placed->y0 + fmin(placed->yx, 0) + fmin(placed->yy, 0);
        *kept = *finish;
        if (finish->wave != 0)
            kept->phase =
                (float)fmod(finish->phase + finish->wave_rate * floor(fmax(top, painting->easel.clip.top)), 2 * G_PI);
        brush.finish = kept;
    }
    rn_easel_put_bitmap(&painting->easel, bitmap,
                        &(cairo_matrix_t){placed->xx / bitmap.width, placed->yx / bitmap.width,
                                          placed->xy / bitmap.height, placed->yy / bitmap.height, placed->x0,
                                          placed->y0},
                        &brush);
}

/* It is made at about the device's scale, in steps, so that zooming does not make it anew at each frame. */
static void paint_outline(const RnPainting *painting, RnBitmap image, cairo_matrix_t placed, RnBrush brush,
                          RnFinish finish, const RnItem *item, const RnImageEffects *effects) {
    const double finest = 4, scale = rn_matrix_scales(&placed).y / fabs(item->size.y);
    const double density = scale > 1 ? fmin(ceil(scale - 1e-6), finest) : exp2(ceil(log2(scale) - 1e-6));
    const RnVec2 size = {fabs(item->size.x) * density, fabs(item->size.y) * density};
    int margin = 0;
    RnBitmap line = rn_stamp_outline(painting, image, size, effects->outline_width * density, brush.is_smooth, &margin);
    if (!line.pixels)
        return;
    const RnVec2 inner = {line.width - 2 * margin, line.height - 2 * margin};
    cairo_matrix_translate(&placed, -margin / inner.x, -margin / inner.y);
    cairo_matrix_scale(&placed, line.width / inner.x, line.height / inner.y);
    finish.tint = finish.gray = 0;
    finish.shading = NULL;
    finish.grain_u = (float)fmin(fabs(item->size.x) / GRAIN / inner.x, 1);
    finish.grain_v = (float)fmin(fabs(item->size.y) / GRAIN / inner.y, 1);
    brush.color = rn_pixel_from_color(effects->outline_color, item->image.opacity);
    put(painting, line, &placed, brush, &finish);
}

static void snap(cairo_matrix_t *placed, bool abuts) {
    if (abuts) {
        placed->xx = rn_nearest_pixel(placed->x0 + placed->xx) - rn_nearest_pixel(placed->x0);
        placed->yy = rn_nearest_pixel(placed->y0 + placed->yy) - rn_nearest_pixel(placed->y0);
    }
    placed->x0 = rn_nearest_pixel(placed->x0);
    placed->y0 = rn_nearest_pixel(placed->y0);
}

void rn_paint_image(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    unsigned count;
    const char *normal_map;
    const RnPlacement *placement = &rn_display_list_placements(painting->list, &count)[item->placement];
    const RnImageEffects *effects = rn_display_list_effects(painting->list, placement);
    const RnMaterial *material =
        painting->lit ? rn_display_list_material(painting->list, placement, &normal_map) : NULL;
    /* From a square of side 1. */
    cairo_matrix_t placed;
    cairo_matrix_multiply(&placed, &(cairo_matrix_t){item->size.x, 0, 0, item->size.y, item->corner.x, item->corner.y},
                          matrix);
    const double reach = effects ? effects->outline_width + effects->wave + 1 : 0;
    const RnVec2 extra = {copysign(reach, item->size.x), copysign(reach, item->size.y)};
    if (!rn_easel_shows(&painting->easel, matrix, rn_vec2_subtract(item->corner, extra),
                        rn_vec2_add(item->size, rn_vec2_scale(extra, 2))))
        return;
    const RnBorders borders = item->image.borders;
    const bool is_sliced = borders.scale > 0;
    cairo_matrix_t unsliced = *matrix;
    if (is_sliced)
        cairo_matrix_scale(&unsliced, (double)borders.width * borders.scale, (double)borders.height * borders.scale);
    RnBrush brush = {(guint32)(CLAMP(item->image.opacity, 0, 1) * 255 + 0.5) * 0x01010101, item->blend, item->glows,
                     item->image.smooth && !painting->is_crisp && (!material || material->is_smooth)};
    RnBitmap image = rn_painting_find_image(painting, item->text, item->image.part,
                                            brush.is_smooth ? rn_matrix_scales(is_sliced ? &unsliced : &placed)
                                                            : (RnVec2){INFINITY, INFINITY});
    if (!image.pixels) {
        paint_placeholder(&painting->easel, &placed, item);
        return;
    }
    image = is_sliced ? rn_stamp_nine_slice(painting, image, item) : image;
    if (!image.pixels)
        return;
    const bool abuts = item->image.abuts && placed.xy == 0 && placed.yx == 0;
    if (painting->is_crisp || abuts)
        snap(&placed, abuts);
    if (!effects && !material && item->image.tint_amount <= 0) {
        put(painting, image, &placed, brush, NULL);
        return;
    }
    RnFinish finish = {rn_pixel_from_color(item->color, item->image.tint_amount),
                       .shading = material ? rn_lit_shade(painting, item, &placed) : NULL};
    if (effects)
        add_effects(&finish, effects, item, image, matrix);
    if (effects && effects->outline_width > 0)
        paint_outline(painting, image, placed, brush, finish, item, effects);
    put(painting, image, &placed, brush, &finish);
}
