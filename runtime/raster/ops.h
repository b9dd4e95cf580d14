/* Ops: what a picture is painted from. Each covers a box of device pixels, and any rows of it can be painted alone, so
 * that threads share a picture in bands. Pixels are Cairo's: premultiplied ARGB in a 32-bit word. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    guint32 *pixels;
    int width, height;
    ptrdiff_t stride; /* In pixels. */
} RnBitmap;

/* The right and bottom edges are outside it. */
typedef struct {
    int left, top, right, bottom;
} RnPixelBox;

static inline RnPixelBox rn_pixel_box_intersect(RnPixelBox a, RnPixelBox b) {
    return (RnPixelBox){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right), MIN(a.bottom, b.bottom)};
}

static inline bool rn_pixel_box_is_empty(RnPixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

/* `box` must be inside it. */
static inline RnBitmap rn_bitmap_part(RnBitmap bitmap, RnPixelBox box) {
    return (RnBitmap){bitmap.pixels + box.top * bitmap.stride + box.left, box.right - box.left, box.bottom - box.top,
                      bitmap.stride};
}

typedef enum {
    RN_BLEND_NORMAL,
    RN_BLEND_ADD,
    RN_BLEND_MULTIPLY,
    RN_BLEND_SCREEN,
    RN_BLEND_SUBTRACT,
} RnBlend;

#define RN_BLEND_CHOICES RN_CHOICES("normal", "additive", "multiply", "screen", "subtract")

typedef enum {
    RN_TONE_NONE,
    RN_TONE_REINHARD,
    RN_TONE_ACES,
} RnToneMap;

#define RN_TONE_CHOICES RN_CHOICES("none", "reinhard", "aces")

/* A light, in device pixels. */
typedef struct {
    float x, y, range, height, falloff;
    float color[3];
    float aim_x, aim_y;
    float cone_edge, cone_sharpness; /* A cosine, and what a cosine's excess over that is multiplied by; or 0 and 0. */
    /* For each way out, how far light goes along the greater of x and y; or NULL. The ways are the four sides of a
     * square round the light (+x, −x, +y, −y), each cut into `shadow_bins`. */
    const float *shadow;
    int shadow_bins;
    float shadow_blur;
} RnLamp;

enum {
    RN_MAX_OWN_LAMPS = 4,
    RN_MAX_FIELDS = 4,
};

/* How an image takes light, in place of being multiplied by the first field. */
typedef struct {
    float ambient, emission[3];
    int field; /* Added to the ambient light; or −1 for its own lamps. */
    const RnLamp *lamps[RN_MAX_OWN_LAMPS];
    RnBitmap normals; /* Stretched as the image is. It may have no pixels. */
    float turn[4];    /* From the normal map's x and y to the device's, with the strength. */
    bool is_graded;
    float gain, contrast, saturation, vignette;
    RnToneMap tone_map;
} RnShading;

/* What few images have done to them. */
typedef struct {
    guint32 tint; /* Premultiplied. It is laid over what is opaque. */
    guint8 gray;
    float dissolve; /* The share of grains that are gone. */
    guint32 seed;
    float grain_u, grain_v;       /* Grains for each texel. */
    float wave, wave_rate, phase; /* Rows slide by up to so many pixels, at so many radians a row. */
    const RnShading *shading;
} RnFinish;

typedef enum {
    RN_OP_FILL,
    RN_OP_COPY,
    RN_OP_NEAREST,
    RN_OP_SMOOTH,
    RN_OP_DOT,
    RN_OP_BAR,
    RN_OP_STAR, /* Its four points are at the middles of a bar's sides. */
    RN_OP_SHAPE,
} RnOpKind;

/* In device pixels, from the top corner down. It has the pixels whose middles are inside it, or on its top or left. */
typedef struct {
    double x[3], y[3];
} RnTriangle;

/* From device pixels to an image's, for the middle of the top left pixel of an op's box. */
typedef struct {
    RnBitmap image;
    float u, v, u_by_x, v_by_x, u_by_y, v_by_y;
    float u_sharpness, v_sharpness; /* Device pixels across a texel, which make its edges smooth. */
    const RnTriangle *triangle;     /* All that is painted of it, or NULL. */
} RnSampling;

/* A side of a shape. The sides' weights add up to the share of a pixel that is covered, whichever way round they go. */
typedef struct {
    float x0, y0, x1, y1, weight;
} RnSide;

typedef struct {
    RnPixelBox box;
    guint8 kind, blend;
    bool glows;    /* Light leaves it as it is. */
    guint32 color; /* What is painted, or what an image is multiplied by. */
    const RnFinish *finish;
    union {
        RnBitmap copy; /* Its top left pixel goes to that of the box. */
        RnSampling sampling;
        struct {
            float x, y, radius;
            bool is_soft;
        } dot;
        struct {
            float x, y, half_length, half_width;
            float cosine, sine; /* Of the way that its length lies. */
        } bar;
        struct {
            const RnSide *sides; /* Inside the box. */
            unsigned count;
        } shape;
    };
} RnRasterOp;

enum {
    /* Rows of floats, and scratch rows, have this many spare places at their ends for a whole vector to fit. */
    RN_ROW_SLACK = 16
};

/* Red, green and blue floats, in which white is 1. Each row has the three in turn. */
typedef struct {
    float *values;
    int width, height;
    ptrdiff_t stride; /* Of one channel's row. */
} RnPlanes;

static inline float *rn_planes_row(const RnPlanes *planes, int y, int channel) {
    return planes->values + ((ptrdiff_t)y * 3 + channel) * planes->stride;
}

/* Some rows of a picture, and one thread's room to paint them. */
typedef struct {
    RnPixelBox box;
    RnBitmap target;
    /* In a lit picture ops go to these in place of the target. They start at the box's corner. */
    RnPlanes lit, fields[RN_MAX_FIELDS];
    guint32 *row, *other_row;
    float *cells; /* All zero between ops. See scan.h. */
} RnBand;
