/* Effects over a whole picture: a camera's stack of them, and the player's colour filter. */
#include "runtime/render/painting.h"

enum {
    ROWS_A_JOB = 32,
    FEW_PIXELS = 40000,
};

/* In stage pixels. */
#define SCAN_LINE_PITCH 3.0

static const double luma[] = {0.2126, 0.7152, 0.0722};

typedef struct Pass {
    const RnKernels *kernels;
    RnBitmap bitmap, copy;
    int rows_a_job;
    void (*run)(const struct Pass *pass, int top, int bottom);
    RnColorMatrix matrix;
    RnShade shade;
    RnWarp warp;
} Pass;

static void run_job(void *context, int job, int worker) {
    const Pass *pass = context;
    pass->run(pass, job * pass->rows_a_job, MIN((job + 1) * pass->rows_a_job, pass->bitmap.height));
}

static void run_pass(RnRenderer *renderer, RnBitmap bitmap, Pass pass) {
    pass.kernels = rn_raster_kernels(renderer->raster);
    pass.bitmap = bitmap;
    pass.rows_a_job = pass.rows_a_job ?: ROWS_A_JOB;
    rn_crew_run(rn_raster_crew(renderer->raster), (bitmap.height + pass.rows_a_job - 1) / pass.rows_a_job,
                bitmap.width * bitmap.height < FEW_PIXELS, run_job, &pass);
}

static void recolor(const Pass *pass, int top, int bottom) {
    pass->kernels->recolor(&pass->bitmap, top, bottom, &pass->matrix);
}

static void shade(const Pass *pass, int top, int bottom) {
    pass->kernels->shade(&pass->bitmap, top, bottom, &pass->shade);
}

static void warp(const Pass *pass, int top, int bottom) {
    pass->kernels->warp(&pass->copy, &pass->bitmap, top, bottom, pass->warp);
}

static void back_up(const Pass *pass, int top, int bottom) {
    for (int y = top; y < bottom; y++)
        memcpy(pass->copy.pixels + y * pass->copy.stride, pass->bitmap.pixels + y * pass->bitmap.stride,
               pass->bitmap.width * sizeof(guint32));
}

static void run_warp(RnRenderer *renderer, RnBitmap bitmap, RnWarp how) {
    RnBitmap copy = rn_renderer_spare(renderer, bitmap.width, bitmap.height);
    run_pass(renderer, bitmap, (Pass){.copy = copy, .run = back_up});
    run_pass(renderer, bitmap, (Pass){.copy = copy, .run = warp, .warp = how});
}

/* A job is one row of blocks. Each block takes the colour of its middle. */
static void pixelate(const Pass *pass, int top, int bottom) {
    const RnBitmap *bitmap = &pass->bitmap;
    guint32 *first = bitmap->pixels + top * bitmap->stride;
    const guint32 *middle = bitmap->pixels + (top + bottom) / 2 * bitmap->stride;
    for (int left = 0; left < bitmap->width; left += pass->rows_a_job) {
        const int right = MIN(left + pass->rows_a_job, bitmap->width);
        const guint32 color = middle[(left + right) / 2];
        for (int x = left; x < right; x++)
            first[x] = color;
    }
    for (int y = top + 1; y < bottom; y++)
        memcpy(bitmap->pixels + y * bitmap->stride, first, bitmap->width * sizeof *first);
}

/* Brightness, then saturation, then contrast about the middle grey, and then the tint. */
static RnColorMatrix grading_of(const RnPostSettings *post) {
    RnColorMatrix matrix;
    for (int row = 0; row < 3; row++) {
        double tint = (post->tint >> (24 - 8 * row) & 0xff) / 255.0;
        for (int column = 0; column < 3; column++)
            matrix.rows[row][column] = (float)(tint * post->contrast * post->brightness *
                                               (luma[column] + ((row == column) - luma[column]) * post->saturation));
        matrix.rows[row][3] = (float)(tint * (1 - post->contrast) / 2);
    }
    return matrix;
}

static void apply(RnRenderer *renderer, RnBitmap bitmap, RnPostEffect effect, const RnPostSettings *post,
                  double density) {
    switch (effect) {
    case RN_POST_BLOOM:
        rn_raster_paint_lit(
            renderer->raster, bitmap, (RnPixelBox){0, 0, bitmap.width, bitmap.height},
            &(RnLighting){.cell = 2, .bloom = rn_bloom_on_device(renderer, post->bloom, density), .gain = 1});
        break;
    case RN_POST_CRT:
        run_pass(renderer, bitmap,
                 (Pass){.run = shade,
                        .shade = {0.3f, 0.5f, (float)post->scan_lines,
                                  (float)(2 * G_PI / fmax(round(SCAN_LINE_PITCH * density), 2))}});
        if (post->curvature > 0)
            run_warp(renderer, bitmap, (RnWarp){.bulge = (float)post->curvature / 4});
        break;
    case RN_POST_VIGNETTE:
        run_pass(renderer, bitmap, (Pass){.run = shade, .shade = {(float)post->vignette, (float)post->vignette_size}});
        break;
    case RN_POST_CHROMATIC:
        run_warp(renderer, bitmap, (RnWarp){.fringe = (float)fmin(2 * post->fringe * density / bitmap.width, 1)});
        break;
    case RN_POST_PIXELATE:
        run_pass(
            renderer, bitmap,
            (Pass){.run = pixelate, .rows_a_job = (int)fmin(fmax(round(post->pixel_size * density), 1), G_MAXINT16)});
        break;
    case RN_POST_COLOR_GRADE:
        run_pass(renderer, bitmap, (Pass){.run = recolor, .matrix = grading_of(post)});
        break;
    }
}

void rn_post_apply(RnRenderer *renderer, RnBitmap bitmap, const RnShotLook *look, double density) {
    for (unsigned i = 0; i < look->effect_count; i++)
        apply(renderer, bitmap, look->effects[i], &look->post, density);
}

/* Colour blindness */

typedef double Matrix[3][3];

/* What is seen with one kind of cone missing, by Machado, Oliveira and Fernandes (2009). They are meant for linear
 * light. Using them on sRGB as it is stored is less exact, but quick. */
static const Matrix seen[] = {
    [RN_FILTER_PROTANOPIA] = {{0.152286, 1.052583, -0.204868},
                              {0.114503, 0.786281, 0.099216},
                              {-0.003882, -0.048116, 1.051998}},
    [RN_FILTER_DEUTERANOPIA] = {{0.367322, 0.860646, -0.227968},
                                {0.280085, 0.672501, 0.047413},
                                {-0.011820, 0.042940, 0.968881}},
    [RN_FILTER_TRITANOPIA] = {{1.255528, -0.076749, -0.178779},
                              {-0.078411, 0.930809, 0.147602},
                              {0.004733, 0.691367, 0.303900}},
};

/* A filter works out what of a colour the player would miss, and adds that to the channels that they do see. */
static double weight_of(RnColorFilter filter, unsigned row, unsigned column) {
    static const Matrix from_red = {{0, 0, 0}, {0.7, 1, 0}, {0.7, 0, 1}},
                        from_blue = {{1, 0, 0.7}, {0, 1, 0.7}, {0, 0, 0}};
    if (filter == RN_FILTER_GRAYSCALE)
        return luma[column];
    double weight = row == column;
    for (unsigned k = 0; k < 3; k++)
        weight +=
            (filter == RN_FILTER_TRITANOPIA ? from_blue : from_red)[row][k] * ((k == column) - seen[filter][k][column]);
    return weight;
}

void rn_post_filter(RnRenderer *renderer, RnBitmap bitmap, RnColorFilter filter) {
    Pass pass = {.run = recolor};
    if (filter == RN_FILTER_NONE)
        return;
    for (unsigned i = 0; i < 9; i++)
        pass.matrix.rows[i / 3][i % 3] = (float)weight_of(filter, i / 3, i % 3);
    run_pass(renderer, bitmap, pass);
}
