/* Paints liquid. Its blobs are sorted into patches of the device, so that the work goes by the area that is wet. */
#include "runtime/render/painting.h"

/* In device pixels. Smaller blobs would twinkle, so they are drawn this large and fainter. */
#define LEAST_RADIUS 2.0
#define MOST_RADIUS 1e6
/* Some hundred screens. Only a heap of blobs under a lens comes to this, and the rest of that would add nothing. */
#define MOST_PIXELS 2e8

typedef struct {
    const RnKernels *kernels;
    RnBlobPatch *patches;
    RnBlobLook look;
} Melting;

static void melt_patch(void *context, int job, int worker) {
    const Melting *melting = context;
    melting->kernels->melt(&melting->patches[job], &melting->look);
}

/* The patches that a blob reaches, counted from the device's corner so that a picture can be painted in parts. */
static RnPixelBox patches_of(const RnEasel *easel, const RnBlob *blob, double radius) {
    const RnPixelBox box =
        rn_easel_cover(easel, rn_bounds_around((RnVec2){blob->x, blob->y}, (RnVec2){radius + 1, radius + 1}));
    if (rn_pixel_box_is_empty(box))
        return (RnPixelBox){0};
    return (RnPixelBox){box.left / RN_PATCH_WIDTH, box.top / RN_PATCH_HEIGHT, (box.right - 1) / RN_PATCH_WIDTH + 1,
                        (box.bottom - 1) / RN_PATCH_HEIGHT + 1};
}

/* Gives the patches that have blobs, and returns how many; or 0 if the picture has no room for them. */
static int sort_into_patches(const RnEasel *easel, const RnBlob *blobs, unsigned count, double radius,
                             RnBlobPatch **found) {
    const int columns = easel->clip.right / RN_PATCH_WIDTH + 1;
    const size_t total = (size_t)columns * (easel->clip.bottom / RN_PATCH_HEIGHT + 1);
    RnBlobPatch *patches = *found = rn_raster_alloc(easel->raster, total * sizeof *patches);
    RnPixelBox *boxes = rn_raster_alloc(easel->raster, count * sizeof *boxes);
    if (!patches || !boxes)
        return 0;
    memset(patches, 0, total * sizeof *patches);
    for (unsigned i = 0; i < count; i++) {
        boxes[i] = patches_of(easel, &blobs[i], radius);
        for (int y = boxes[i].top; y < boxes[i].bottom; y++)
            for (int x = boxes[i].left; x < boxes[i].right; x++)
                patches[y * columns + x].count++;
    }
    for (RnBlobPatch *patch = patches; patch < patches + total; patch++) {
        const size_t area = (size_t)RN_PATCH_WIDTH * RN_PATCH_HEIGHT;
        const int place = (int)(patch - patches);
        if (patch->count == 0)
            continue;
        guint32 *pixels = rn_raster_alloc(easel->raster, (area + patch->count) * sizeof *pixels);
        if (!pixels)
            return 0;
        *patch = (RnBlobPatch){
            place % columns * RN_PATCH_WIDTH, place / columns * RN_PATCH_HEIGHT, blobs, pixels + area, 0, pixels};
    }
    for (unsigned i = 0; i < count; i++)
        for (int y = boxes[i].top; y < boxes[i].bottom; y++)
            for (int x = boxes[i].left; x < boxes[i].right; x++)
                patches[y * columns + x].indices[patches[y * columns + x].count++] = i;
    int wet = 0;
    for (size_t i = 0; i < total; i++)
        if (patches[i].count > 0)
            patches[wet++] = patches[i];
    return wet;
}

static void paint_surface(const RnPainting *painting, const RnItem *item, const RnBlob *blobs, unsigned count,
                          double radius) {
    const int few_patches = 16;
    const RnEasel *easel = &painting->easel;
    Melting melting = {rn_raster_kernels(easel->raster),
                       NULL,
                       {(float)radius, .opacity = (float)(item->color & 255) / 255, item->liquid.highlight}};
    for (int c = 0; c < 3; c++)
        melting.look.color[c] = (float)(item->color >> (24 - 8 * c) & 255) / 255;
    const int wet = sort_into_patches(easel, blobs, count, radius, &melting.patches);
    rn_crew_run(rn_raster_crew(easel->raster), wet, wet < few_patches, melt_patch, &melting);
    for (int i = 0; i < wet; i++) {
        const RnBlobPatch *patch = &melting.patches[i];
        rn_easel_copy(easel, (RnBitmap){patch->pixels, RN_PATCH_WIDTH, RN_PATCH_HEIGHT, RN_PATCH_WIDTH}, patch->left,
                      patch->top, &(RnBrush){0xffffffff, item->blend, item->glows});
    }
}

static void paint_discs(const RnEasel *easel, const RnItem *item, const RnBlob *blobs, unsigned count, double radius) {
    RnBrush brush = rn_item_brush(item);
    for (unsigned i = 0; i < count; i++) {
        RnColor color = item->color;
        for (int shift = 8; shift < 32; shift += 8)
            color += (RnColor)((float)(~item->color >> shift & 255) * blobs[i].foam) << shift;
        brush.color = rn_pixel_from_color(color, 1);
        rn_easel_put_dot(easel, (RnVec2){blobs[i].x, blobs[i].y}, radius, false, &brush);
    }
}

void rn_paint_liquid(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    const gint64 start = g_get_monotonic_time();
    const RnEasel *easel = &painting->easel;
    const double size = item->liquid.radius * rn_matrix_scale(matrix);
    const double radius = fmax(size, LEAST_RADIUS), faintness = size * size / (radius * radius);
    RnBlob *blobs = rn_raster_alloc(easel->raster, item->liquid.count * sizeof *blobs);
    unsigned count = 0;
    double pixels = 0;
    for (unsigned i = 0; blobs && size < MOST_RADIUS && i < item->liquid.count && pixels < MOST_PIXELS; i++) {
        const RnBlob *blob = &item->liquid.blobs[i];
        const RnVec2 at = rn_vec2_transform((RnVec2){blob->x, blob->y}, matrix);
        const RnPixelBox box = rn_easel_cover(easel, rn_bounds_around(at, (RnVec2){radius + 1, radius + 1}));
        if (rn_pixel_box_is_empty(box))
            continue;
        pixels += (double)(box.right - box.left) * (box.bottom - box.top);
        blobs[count++] = (RnBlob){(float)at.x, (float)at.y, (float)(blob->weight * faintness), blob->foam, blob->gleam};
    }
    if (item->liquid.is_apart)
        paint_discs(easel, item, blobs, count, size);
    else if (count > 0)
        paint_surface(painting, item, blobs, count, radius);
    int *stopwatch = rn_display_list_stopwatch(painting->list, item->liquid.stopwatch);
    if (stopwatch)
        g_atomic_int_set(stopwatch, (int)MIN(g_get_monotonic_time() - start, G_MAXINT));
}
