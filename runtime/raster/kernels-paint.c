/* Paints ops, into bytes or into the floats of a lit picture. */
#include "runtime/raster/kernels.h"
#include "runtime/raster/lamps.h"
#include "runtime/raster/sampling.h"
#include "runtime/raster/scan.h"

/* Some pixels of an op, for one row of the device. */
typedef struct {
    const guint32 *pixels;
    int x, y, count;
    Start start; /* Of a sampled op. */
} Span;

static void tint_row(const RnRasterOp *op, Span *span, guint32 *row) {
    for (int i = 0; i < span->count; i += RN_LANES) {
        Pixels pixels = load_pixels(span->pixels + i, span->count - i);
        if (op->finish)
            pixels = apply_finish(op, pixels, span->start, span->x - op->box.left + i);
        store_pixels(row + i, modulate(pixels, splat_pixel(op->color)), RN_LANES);
    }
    span->pixels = row;
}

INLINE bool is_figure(const RnRasterOp *op) {
    return op->kind >= RN_OP_DOT && op->kind <= RN_OP_STAR;
}

/* Rows must be asked for from the top down, after begin(). */
INLINE Span make_span(const RnRasterOp *op, const RnBand *band, RnPixelBox box, int y) {
    int first = box.left - op->box.left, end = box.right - op->box.left, row = y - op->box.top;
    Span span = {band->row, .y = y};
    if (op->kind == RN_OP_COPY) {
        span.pixels = op->copy.pixels + row * op->copy.stride + first;
    } else if (op->kind == RN_OP_SHAPE) {
        rn_scan_row(op, band, y, &first, &end);
    } else if (is_figure(op)) {
        for (int i = 0; i < end - first; i += RN_LANES)
            store_pixels(band->row + i, figure_at(op, op->kind, first + i, row), RN_LANES);
    } else if (op->kind != RN_OP_FILL) {
        span.start = start_of_row(op, row);
        if (op->sampling.triangle)
            trim_to_triangle(op, row, &first, &end);
        trim_to_image(&op->sampling, span.start, &first, &end);
        if (op->kind == RN_OP_SMOOTH)
            sample_row(&op->sampling, true, span.start, first, end - first, band->row);
        else
            sample_row(&op->sampling, false, span.start, first, end - first, band->row);
    }
    span.x = op->box.left + first;
    span.count = end - first;
    if (op->kind >= RN_OP_COPY && op->kind <= RN_OP_SMOOTH && (op->finish || op->color != 0xffffffff))
        tint_row(op, &span, band->row);
    return span;
}

INLINE RnPixelBox begin(const RnRasterOp *op, const RnBand *band) {
    RnPixelBox box = rn_pixel_box_intersect(op->box, band->box);
    for (int i = 0; op->kind == RN_OP_FILL && i < box.right - box.left; i += RN_LANES)
        store_pixels(band->row + i, splat_pixel(op->color), RN_LANES);
    if (op->kind == RN_OP_SHAPE)
        rn_scan_begin(op, band);
    return box;
}

/* Bytes */

INLINE Halves add_bytes(Halves a, Halves b) {
    Halves sum = a + b;
    return (sum | -(sum >> 8)) & 0xff;
}

INLINE Pixels add_pixels(Pixels a, Pixels b) {
    return join(add_bytes(red_and_blue(a), red_and_blue(b)), add_bytes(alpha_and_green(a), alpha_and_green(b)));
}

INLINE Pixels combine(RnBlend blend, Pixels top, Pixels bottom) {
    Pixels rest = ~top >> 24;
    switch (blend) {
    case RN_BLEND_ADD:
        return add_pixels(top, bottom);
    case RN_BLEND_MULTIPLY:
        return modulate(bottom, add_pixels(top, rest * 0x01010101));
    case RN_BLEND_SCREEN:
        return top + modulate(bottom, ~top);
    case RN_BLEND_SUBTRACT:
        return ~add_pixels(top & 0xffffff, ~bottom);
    default:
        return top + fade(bottom, rest);
    }
}

INLINE void combine_row(RnBlend blend, const guint32 *from, guint32 *to, int count) {
    for (int i = 0; i < count; i += RN_LANES)
        store_pixels(to + i, combine(blend, load_pixels(from + i, count - i), load_pixels(to + i, count - i)),
                     count - i);
}

/* Particles are many and small, so these go straight to the target. The op is a copy, which no store can change. */
INLINE void paint_figure(const RnRasterOp op, RnOpKind kind, RnBlend blend, const RnBand *band) {
    const RnPixelBox box = rn_pixel_box_intersect(op.box, band->box);
    const RnBitmap target = band->target;
    for (int y = box.top; y < box.bottom; y++) {
        guint32 *row = target.pixels + y * target.stride;
        for (int x = box.left; x < box.right; x += RN_LANES) {
            const Pixels top = figure_at(&op, kind, x - op.box.left, y - op.box.top);
            const int count = box.right - x;
            store_pixels(row + x, combine(blend, top, load_pixels(row + x, count)), count);
        }
    }
}

INLINE void paint_figure_of(const RnRasterOp *op, RnOpKind kind, const RnBand *band) {
    if (op->blend == RN_BLEND_NORMAL)
        paint_figure(*op, kind, RN_BLEND_NORMAL, band);
    else
        paint_figure(*op, kind, RN_BLEND_ADD, band);
}

void RN_KERNEL(paint)(const RnRasterOp *op, const RnBand *band) {
    if (op->blend <= RN_BLEND_ADD && is_figure(op)) {
        if (op->kind == RN_OP_DOT)
            paint_figure_of(op, RN_OP_DOT, band);
        else if (op->kind == RN_OP_BAR)
            paint_figure_of(op, RN_OP_BAR, band);
        else
            paint_figure_of(op, RN_OP_STAR, band);
        return;
    }
    RnPixelBox box = begin(op, band);
    for (int y = box.top; y < box.bottom; y++) {
        Span span = make_span(op, band, box, y);
        guint32 *to = band->target.pixels + y * band->target.stride + span.x;
        /* A constant lets the compiler make a loop for each of the usual two. */
        if (op->kind == RN_OP_FILL && op->blend == RN_BLEND_NORMAL && op->color >= 0xff000000)
            memcpy(to, span.pixels, span.count * sizeof *to);
        else if (op->blend == RN_BLEND_NORMAL)
            combine_row(RN_BLEND_NORMAL, span.pixels, to, span.count);
        else if (op->blend == RN_BLEND_ADD)
            combine_row(RN_BLEND_ADD, span.pixels, to, span.count);
        else
            combine_row(op->blend, span.pixels, to, span.count);
    }
}

/* Floats */

/* Lanes past a span's end are clear, which changes nothing in any of these. */
INLINE void combine_floats(RnBlend blend, const Colors *top, float *to, ptrdiff_t stride) {
    FOR_EACH_CHANNEL(c) {
        Floats over = top->channels[c], under = load(to + c * stride);
        store(to + c * stride, blend == RN_BLEND_NORMAL     ? over + under * (1 - top->alpha)
                               : blend == RN_BLEND_ADD      ? over + under
                               : blend == RN_BLEND_MULTIPLY ? under * (over + (1 - top->alpha))
                               : blend == RN_BLEND_SCREEN   ? under + over * most(1 - under, splat(0))
                                                            : most(under - over, splat(0)));
    }
}

static void sample_normals(const RnRasterOp *op, const Span *span, guint32 *row) {
    const RnBitmap *normals = &op->finish->shading->normals;
    const float by_u = (float)normals->width / (float)op->sampling.image.width;
    const float by_v = (float)normals->height / (float)op->sampling.image.height;
    for (int i = 0; i < span->count; i += RN_LANES) {
        Floats columns = count_from(span->x - op->box.left + i);
        Floats u = (span->start.u + columns * op->sampling.u_by_x) * by_u;
        Floats v = (span->start.v + columns * op->sampling.v_by_x) * by_v;
        store_pixels(row + i, op->kind == RN_OP_SMOOTH ? fetch_smooth(normals, u, v) : fetch_nearest(normals, u, v),
                     RN_LANES);
    }
}

/* Gives a unit vector in the device's space, with z towards the player. Where the map is clear it is flat. */
INLINE Colors read_normal(const RnShading *shading, const guint32 *row) {
    if (!shading->normals.pixels)
        return (Colors){{splat(0), splat(0), splat(1)}};
    Colors map = unpack(load_pixels(row, RN_LANES));
    Floats x = 2 * map.channels[0] - map.alpha, y = 2 * map.channels[1] - map.alpha;
    Colors normal = {{x * shading->turn[0] + y * shading->turn[1], x * shading->turn[2] + y * shading->turn[3],
                      most(2 * map.channels[2] - map.alpha, splat(1e-3f))}};
    Floats *n = normal.channels, length = root(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    FOR_EACH_CHANNEL(c)
    n[c] /= length;
    return normal;
}

INLINE Colors light_by_lamps(const RnShading *shading, const Span *span, int i, const guint32 *normals) {
    Colors light = {{splat(0), splat(0), splat(0)}}, normal = read_normal(shading, normals + i);
    for (int k = 0; k < RN_MAX_OWN_LAMPS && shading->lamps[k]; k++) {
        const RnLamp *lamp = shading->lamps[k];
        Floats x = count_from(span->x + i) + (0.5f - lamp->x), y = splat((float)span->y + 0.5f - lamp->y);
        Floats facing = normal.channels[2] * lamp->height - normal.channels[0] * x - normal.channels[1] * y;
        Floats strength = shine(lamp, x, y) * most(facing, splat(0));
        FOR_EACH_CHANNEL(c)
        light.channels[c] += strength * lamp->color[c];
    }
    return light;
}

INLINE void grade(const RnRasterOp *op, const Span *span, int i, Colors *colors) {
    const RnShading *shading = op->finish->shading;
    const RnSampling *sampling = &op->sampling;
    Floats columns = count_from(span->x - op->box.left + i), alpha = colors->alpha;
    Floats x = (span->start.u + columns * sampling->u_by_x) * (2 / (float)sampling->image.width) - 1;
    Floats y = (span->start.v + columns * sampling->v_by_x) * (2 / (float)sampling->image.height) - 1;
    Floats gain = shading->gain * (1 - shading->vignette * least(x * x + y * y, splat(1))) / most(alpha, splat(1e-3f));
    FOR_EACH_CHANNEL(c)
    colors->channels[c] = (colors->channels[c] * gain - 0.5f) * shading->contrast + 0.5f;
    Floats gray = luma(colors);
    FOR_EACH_CHANNEL(c)
    colors->channels[c] =
        map_tone(most(gray + (colors->channels[c] - gray) * shading->saturation, splat(0)), shading->tone_map) * alpha;
}

static void paint_shaded_row(const RnRasterOp *op, const RnBand *band, const Span *span, ptrdiff_t offset) {
    const RnShading *shading = op->finish->shading;
    if (shading->normals.pixels)
        sample_normals(op, span, band->other_row);
    for (int i = 0; i < span->count; i += RN_LANES) {
        Colors colors = unpack(load_pixels(span->pixels + i, span->count - i)), light;
        if (shading->field < 0)
            light = light_by_lamps(shading, span, i, band->other_row);
        FOR_EACH_CHANNEL(c) {
            if (shading->field >= 0)
                light.channels[c] = load(band->fields[shading->field].values + offset + i + c * band->lit.stride);
            colors.channels[c] =
                colors.channels[c] * (light.channels[c] + shading->ambient) + colors.alpha * shading->emission[c];
        }
        if (shading->is_graded)
            grade(op, span, i, &colors);
        combine_floats(op->blend, &colors, band->lit.values + offset + i, band->lit.stride);
    }
}

/* `light` may be NULL. */
INLINE void paint_lit_row(RnBlend blend, const Span *span, const float *light, float *to, ptrdiff_t stride) {
    for (int i = 0; i < span->count; i += RN_LANES) {
        Colors colors = unpack(load_pixels(span->pixels + i, span->count - i));
        FOR_EACH_CHANNEL(c)
        if (light)
            colors.channels[c] *= load(light + i + c * stride);
        combine_floats(blend, &colors, to + i, stride);
    }
}

void RN_KERNEL(paint_lit)(const RnRasterOp *op, const RnBand *band) {
    /* What darkens the picture behind it must not be darkened itself, or the dark would count twice. */
    const bool takes_light = band->fields[0].values && !op->glows && op->blend != RN_BLEND_MULTIPLY;
    RnPixelBox box = begin(op, band);
    for (int y = box.top; y < box.bottom; y++) {
        Span span = make_span(op, band, box, y);
        ptrdiff_t offset = 3 * band->lit.stride * (y - band->box.top) + span.x - band->box.left;
        const float *light = takes_light ? band->fields[0].values + offset : NULL;
        if (op->finish && op->finish->shading)
            paint_shaded_row(op, band, &span, offset);
        else if (op->blend == RN_BLEND_NORMAL && light)
            paint_lit_row(RN_BLEND_NORMAL, &span, light, band->lit.values + offset, band->lit.stride);
        else
            paint_lit_row(op->blend, &span, light, band->lit.values + offset, band->lit.stride);
    }
}
