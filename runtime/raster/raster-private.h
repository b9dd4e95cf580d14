/* What raster.c and lit.c share. */
#pragma once

#include "runtime/raster/raster.h"

/* Memory that is kept from one picture to the next. */
typedef struct {
    void *bytes;
    size_t size;
} RnStore;

typedef struct {
    RnStore rows, cells;
    RnStore lit, fields[RN_MAX_FIELDS], spare;
} RnBench;

struct RnRaster {
    const RnKernels *kernels;
    RnCrew *crew;
    RnRasterOp *ops;
    size_t op_count, op_capacity;
    GPtrArray *blocks; /* Of rn_raster_alloc(). The last has `room` left. */
    size_t room, taken;
    RnBench benches[RN_MAX_WORKERS];
    RnStore bins, frame, fields[RN_MAX_FIELDS], glow, blurred;

    /* The picture that is being painted. */
    RnBitmap target;
    RnPixelBox box;
    int band_height, band_count;
    bool is_small;
};

/* Gives at least `size` bytes, which are as they were left or else zero. */
void *rn_store_reserve(RnStore *store, size_t size);

/* Cuts a box into bands, and sorts the ops into those. */
void rn_raster_begin(RnRaster *raster, RnBitmap target, RnPixelBox box, int band_height);
RnBand rn_raster_band(RnRaster *raster, int index, int worker);
void rn_raster_paint_band(const RnRaster *raster, int index, const RnBand *band);
void rn_raster_end(RnRaster *raster);
