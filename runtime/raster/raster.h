/* Collects ops, and paints them in bands on every core. The pixels do not depend on the kernels or the threads. */
#pragma once

#include "runtime/raster/crew.h"
#include "runtime/raster/kernels.h"

typedef struct RnRaster RnRaster;

RnRaster *rn_raster_new(void);
void rn_raster_free(RnRaster *raster);
/* For tests and benchmarks. It has the fastest kernels and every core otherwise. */
void rn_raster_configure(RnRaster *raster, const RnKernels *kernels, int worker_count);
const RnKernels *rn_raster_kernels(const RnRaster *raster);
RnCrew *rn_raster_crew(const RnRaster *raster);

/* Room for an op, which the caller fills in. Its box must not be empty, and must be inside the one that is painted. */
RnRasterOp *rn_raster_add(RnRaster *raster);
/* Memory that lasts until the ops have been painted. It is not zeroed. NULL once a picture has taken too much. */
void *rn_raster_alloc(RnRaster *raster, size_t size);

/* The light on some things: the ambient light, plus these lamps. */
typedef struct {
    float ambient[3];
    const RnLamp *const *lamps;
    unsigned lamp_count;
} RnLightField;

typedef struct {
    float intensity; /* 0 for none. */
    float threshold, radius;
    int cell; /* It is worked out for squares of so many pixels, and `radius` is in those. */
} RnBloom;

typedef struct {
    RnLightField fields[RN_MAX_FIELDS]; /* The first is for all that has no shading. It is left out if it is white. */
    unsigned field_count;
    int cell; /* Of the fields, in pixels. It is at least 2. */
    RnBloom bloom;
    float gain;
    RnToneMap tone_map;
    bool clips; /* Nothing is brighter than white when it comes to bloom. */
} RnLighting;

/* Both paint the ops over what a box of the target holds, and forget them. The second lights that too, and leaves it
 * opaque. */
void rn_raster_paint(RnRaster *raster, RnBitmap target, RnPixelBox box);
void rn_raster_paint_lit(RnRaster *raster, RnBitmap target, RnPixelBox box, const RnLighting *lighting);
