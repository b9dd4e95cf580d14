/* The loops that touch every pixel. There is a set of them for each width of vector: see lanes.h. */
#pragma once

#include "runtime/raster/blobs.h"

/* A colour from a colour: three rows of the weights of red, green and blue, and what is added. */
typedef struct {
    float rows[3][4];
} RnColorMatrix;

/* What darkens a picture by place. `vignette` is how much its corners lose, beyond `clear` of the way out to them. */
typedef struct {
    float vignette, clear;
    float lines, line_rate; /* How much the dark scan lines lose, and their radians a row. */
} RnShade;

/* Both are in parts of the way from a picture's middle to its edges. */
typedef struct {
    float bulge;  /* How much further out the corners are taken from. What is beyond the picture is black. */
    float fringe; /* How far red is moved out at the edges, and blue in. */
} RnWarp;

/* X(name, parameters) */
// clang-format off
#define RN_KERNEL_LIST(X) \
    /* Paints the part of an op that is in a band. */ \
    X(paint, (const RnRasterOp *op, const RnBand *band)) \
    /* The same into the band's planes, under its fields. */ \
    X(paint_lit, (const RnRasterOp *op, const RnBand *band)) \
    /* Starts a band's planes as its target under its first field, if it has that. */ \
    X(lift, (const RnBand *band)) \
    /* Adds a lamp to a row of a field whose cells are `cell` pixels wide, and start at `x` and `y`. */ \
    X(add_lamp, (const RnLamp *lamp, const RnPlanes *field, int row, float x, float y, float cell)) \
    /* Fills `to` with `from` enlarged `cell` times, from the enlarged row `top` on. `spare` has two rows. */ \
    X(enlarge, (const RnPlanes *from, int cell, int top, const RnPlanes *to, const RnPlanes *spare)) \
    /* Fills a row of `to` with what is over `threshold` in `cell` rows of `from`, from `top` on. */ \
    X(extract, (const RnPlanes *from, int top, int cell, float threshold, float ceiling, const RnPlanes *to, int row, \
                float *spare)) \
    /* to[i] is the sum of weights[k] × from[k][i]. */ \
    X(weigh, (const float *const *from, const float *weights, int weight_count, float *to, int count)) \
    /* Writes planes, plus `glow` if that has values, to a bitmap of their size. */ \
    X(develop, (const RnPlanes *planes, const RnPlanes *glow, float gain, RnToneMap map, const RnBitmap *to)) \
    /* Fills some rows of `to` from a bitmap of the same size. */ \
    X(warp, (const RnBitmap *from, const RnBitmap *to, int top, int bottom, RnWarp warp)) \
    /* Fills a patch with the surface round its blobs. */ \
    X(melt, (const RnBlobPatch *patch, const RnBlobLook *look)) \
    /* These two change some rows of an opaque bitmap. */ \
    X(recolor, (const RnBitmap *bitmap, int top, int bottom, const RnColorMatrix *matrix)) \
    X(shade, (const RnBitmap *bitmap, int top, int bottom, const RnShade *shade))
// clang-format on

typedef struct {
    const char *name;
#define X(name, parameters) void(*name) parameters;
    RN_KERNEL_LIST(X)
#undef X
} RnKernels;

#ifdef RN_LANES
#include "runtime/raster/lanes.h"
#define X(name, parameters) void RN_KERNEL(name) parameters;
RN_KERNEL_LIST(X)
#undef X
#endif

/* Those that this processor can run, the fastest first. It ends with NULL. */
const RnKernels *const *rn_kernels_available(void);
/* The first of those. A program that asks only for this is linked without the kernels that it could never use. */
const RnKernels *rn_kernels_best(void);
