/* A lit picture is painted in floats, so that it can be brighter than white until bloom and tone mapping have seen it.
 *
 * Fields of light and the bloom are smooth, and are worked out for cells of a few pixels and then enlarged. A band's
 * floats fit the cache. Only bloom, which spreads across bands, needs them kept for the whole picture. */
#include "runtime/raster/raster-private.h"

#include <math.h>
#include <string.h>

enum {
    BAND_HEIGHT = 12,
    ROWS_A_JOB = 8,
    MOST_BLUR_REACH = 48,
    FEW_PIXELS = 20000,
};

typedef struct {
    RnRaster *raster;
    const RnLighting *lighting;
    RnPlanes fields[RN_MAX_FIELDS], frame, glow, blurred;
    float weights[2 * MOST_BLUR_REACH + 1];
    int reach;
} Picture;

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

static RnPlanes reserve_planes(RnStore *store, int width, int height) {
    ptrdiff_t stride = (ptrdiff_t)divide_up(width, RN_ROW_SLACK) * RN_ROW_SLACK + RN_ROW_SLACK;
    return (RnPlanes){rn_store_reserve(store, 3 * height * stride * sizeof(float)), width, height, stride};
}

static void run_rows(Picture *picture, int height, RnCrewJob job) {
    rn_crew_run(picture->raster->crew, divide_up(height, ROWS_A_JOB), picture->raster->is_small, job, picture);
}

/* Light */

static bool is_white(const RnLightField *field) {
    return field->lamp_count == 0 && field->ambient[0] == 1 && field->ambient[1] == 1 && field->ambient[2] == 1;
}

static void light_rows(void *context, int job, int worker) {
    const Picture *picture = context;
    const RnRaster *raster = picture->raster;
    for (unsigned i = 0; i < picture->lighting->field_count; i++) {
        const RnLightField *field = &picture->lighting->fields[i];
        const RnPlanes *planes = &picture->fields[i];
        const int top = job * ROWS_A_JOB, bottom = MIN(top + ROWS_A_JOB, planes->height);
        for (int row = 3 * top; row < 3 * bottom; row++) {
            float *values = planes->values + row * planes->stride, ambient = field->ambient[row % 3];
            for (ptrdiff_t x = 0; x < planes->stride; x++)
                values[x] = ambient;
        }
        for (unsigned k = 0; k < field->lamp_count; k++)
            for (int row = top; row < bottom; row++)
                raster->kernels->add_lamp(field->lamps[k], planes, row, (float)raster->box.left, (float)raster->box.top,
                                          (float)picture->lighting->cell);
    }
}

/* Bands */

static RnPlanes enlarge(const Picture *picture, const RnPlanes *cells, int cell, const RnBand *band, int worker,
                        unsigned slot) {
    RnBench *bench = &picture->raster->benches[worker];
    RnPlanes planes = reserve_planes(&bench->fields[slot], band->lit.width, band->lit.height);
    RnPlanes spare = reserve_planes(&bench->spare, band->lit.width, 2);
    picture->raster->kernels->enlarge(cells, cell, band->box.top - picture->raster->box.top, &planes, &spare);
    return planes;
}

static RnBand take_band(const Picture *picture, int index, int worker) {
    RnBand band = rn_raster_band(picture->raster, index, worker);
    int width = band.box.right - band.box.left, height = band.box.bottom - band.box.top;
    if (picture->frame.values)
        band.lit = (RnPlanes){rn_planes_row(&picture->frame, band.box.top - picture->raster->box.top, 0), width, height,
                              picture->frame.stride};
    else
        band.lit = reserve_planes(&picture->raster->benches[worker].lit, width, height);
    return band;
}

static void develop(const Picture *picture, const RnBand *band, const RnPlanes *glow) {
    RnBitmap to = rn_bitmap_part(band->target, band->box);
    picture->raster->kernels->develop(&band->lit, glow, picture->lighting->gain, picture->lighting->tone_map, &to);
}

static void paint_band(void *context, int index, int worker) {
    const Picture *picture = context;
    const RnLighting *lighting = picture->lighting;
    RnRaster *raster = picture->raster;
    RnBand band = take_band(picture, index, worker);
    for (unsigned i = 0; i < lighting->field_count; i++)
        if (picture->fields[i].values)
            band.fields[i] = enlarge(picture, &picture->fields[i], lighting->cell, &band, worker, i);
    raster->kernels->lift(&band);
    rn_raster_paint_band(raster, index, &band);
    if (!picture->frame.values) {
        develop(picture, &band, &(RnPlanes){0});
        return;
    }
    const int cell = lighting->bloom.cell, top = band.box.top - raster->box.top;
    float *spare = reserve_planes(&raster->benches[worker].spare, band.lit.width, 2).values;
    for (int y = 0; y < band.lit.height; y += cell)
        raster->kernels->extract(&band.lit, y, cell, lighting->bloom.threshold, lighting->clips ? 1 : G_MAXFLOAT,
                                 &picture->glow, (top + y) / cell, spare);
}

/* Bloom */

/* A narrow bell for the bright core, and a wide one for the halo. */
static void choose_weights(Picture *picture) {
    const float narrow = MAX(picture->lighting->bloom.radius, 0.01f), wide = 3 * narrow;
    float sum = 0;
    picture->reach = (int)MIN(ceilf(2.5f * wide), MOST_BLUR_REACH);
    for (int i = -picture->reach; i <= picture->reach; i++)
        sum += picture->weights[i + picture->reach] =
            expf((float)(-i * i) / (2 * narrow * narrow)) / narrow + expf((float)(-i * i) / (2 * wide * wide)) / wide;
    /* Both passes use them. */
    for (int i = 0; i <= 2 * picture->reach; i++)
        picture->weights[i] *= sqrtf(picture->lighting->bloom.intensity) / sum;
}

static void blur_rows(void *context, int job, int worker) {
    const Picture *picture = context;
    const RnPlanes *glow = &picture->glow;
    const RnKernels *kernels = picture->raster->kernels;
    const int reach = picture->reach, count = 2 * reach + 1;
    float *padded = reserve_planes(&picture->raster->benches[worker].spare, glow->width + 2 * reach, 1).values;
    const float *from[G_N_ELEMENTS(picture->weights)];
    for (int y = job * ROWS_A_JOB; y < MIN((job + 1) * ROWS_A_JOB, glow->height); y++) {
        for (int c = 0; c < 3; c++) {
            for (int k = 0; k < count; k++)
                from[k] = rn_planes_row(glow, CLAMP(y + k - reach, 0, glow->height - 1), c);
            kernels->weigh(from, picture->weights, count, padded + reach, glow->width);
            for (int k = 0; k < reach; k++) {
                padded[k] = padded[reach];
                padded[reach + glow->width + k] = padded[reach + glow->width - 1];
            }
            for (int k = 0; k < count; k++)
                from[k] = padded + k;
            kernels->weigh(from, picture->weights, count, rn_planes_row(&picture->blurred, y, c), glow->width);
        }
    }
}

static void develop_band(void *context, int index, int worker) {
    const Picture *picture = context;
    RnBand band = take_band(picture, index, worker);
    RnPlanes glow = enlarge(picture, &picture->blurred, picture->lighting->bloom.cell, &band, worker, 0);
    develop(picture, &band, &glow);
}

void rn_raster_paint_lit(RnRaster *raster, RnBitmap target, RnPixelBox box, const RnLighting *lighting) {
    const int width = box.right - box.left, height = box.bottom - box.top;
    const int cell = lighting->bloom.intensity > 0 ? lighting->bloom.cell : 1;
    Picture picture = {raster, lighting};
    rn_raster_begin(raster, target, box, divide_up(BAND_HEIGHT, cell) * cell);
    raster->is_small = width * height < FEW_PIXELS;
    for (unsigned i = 0; i < lighting->field_count; i++)
        if (i > 0 || !is_white(&lighting->fields[0]))
            picture.fields[i] =
                reserve_planes(&raster->fields[i], divide_up(width, lighting->cell), divide_up(height, lighting->cell));
    run_rows(&picture, divide_up(height, lighting->cell), light_rows);
    if (lighting->bloom.intensity > 0) {
        picture.frame = reserve_planes(&raster->frame, width, height);
        picture.glow = reserve_planes(&raster->glow, divide_up(width, cell), divide_up(height, cell));
        picture.blurred = reserve_planes(&raster->blurred, picture.glow.width, picture.glow.height);
    }
    rn_crew_run(raster->crew, raster->band_count, raster->is_small, paint_band, &picture);
    if (picture.frame.values) {
        choose_weights(&picture);
        run_rows(&picture, picture.glow.height, blur_rows);
        rn_crew_run(raster->crew, raster->band_count, raster->is_small, develop_band, &picture);
    }
    rn_raster_end(raster);
}
