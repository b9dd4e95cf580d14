/* Blobs: soft round weights that add up to a field. Where that is above a half, there is liquid. */
#pragma once

#include "runtime/raster/ops.h"

enum {
    RN_PATCH_WIDTH = 64,
    RN_PATCH_HEIGHT = 32,
};

typedef struct {
    float x, y;
    float weight;      /* At its centre. It falls to nothing at its radius, as (1 − r²)³. */
    float foam, gleam; /* From 0 to 1. */
} RnBlob;

typedef struct {
    float radius; /* In device pixels. */
    float color[3], opacity;
    float highlight;
} RnBlobLook;

/* A part of the device, and the blobs that reach it, in device pixels. */
typedef struct {
    int left, top;
    const RnBlob *blobs;
    unsigned *indices;
    unsigned count;
    guint32 *pixels; /* RN_PATCH_WIDTH × RN_PATCH_HEIGHT. */
} RnBlobPatch;
