/* The kernels that work on whole rows: fields of light, bloom, and effects over a picture. */
#include "runtime/raster/kernels.h"
#include "runtime/raster/lamps.h"
#include "runtime/raster/sampling.h"

void RN_KERNEL(lift)(const RnBand *band) {
    const RnPlanes lit = band->lit, field = band->fields[0];
    for (int y = 0; y < lit.height; y++) {
        const guint32 *from = band->target.pixels + (band->box.top + y) * band->target.stride + band->box.left;
        for (int x = 0; x < lit.width; x += RN_LANES) {
            Colors colors = unpack(load_pixels(from + x, lit.width - x));
            FOR_EACH_CHANNEL(c)
            store(rn_planes_row(&lit, y, c) + x,
                  field.values ? colors.channels[c] * load(rn_planes_row(&field, y, c) + x) : colors.channels[c]);
        }
    }
}

void RN_KERNEL(add_lamp)(const RnLamp *shared, const RnPlanes *field, int row, float x, float y, float cell) {
    const RnLamp lamp = *shared;
    const float down = y + ((float)row + 0.5f) * cell - lamp.y, left = x + cell / 2 - lamp.x;
    if (!(fabsf(down) < lamp.range))
        return;
    /* It gives nothing outside its circle, so a vector may run over that. */
    const float reach = sqrtf(lamp.range * lamp.range - down * down), width = (float)field->width;
    const int first = (int)CLAMP((-reach - left) / cell, 0, width),
              end = (int)CLAMP((reach - left) / cell + 1, 0, width);
    float *to = rn_planes_row(field, row, 0);
    for (int i = first; i < end; i += RN_LANES) {
        Floats strength = shine(&lamp, left + count_from(i) * cell, splat(down)) * lamp.height;
        strength = (Floats)((Ints)strength & (lane_numbers() < end - i));
        FOR_EACH_CHANNEL(c)
        store(to + c * field->stride + i, load(to + c * field->stride + i) + strength * lamp.color[c]);
    }
}

/* The place among `count` cells of the middles of some pixels. */
INLINE Floats cell_at(Floats pixels, int cell, int count) {
    return clamp((pixels + 0.5f) * (1 / (float)cell) - 0.5f, 0, (float)count - 1);
}

static void widen(const RnPlanes *from, int row, int cell, const RnPlanes *to, int to_row) {
    const float *source = rn_planes_row(from, MIN(row, from->height - 1), 0);
    float *target = rn_planes_row(to, to_row, 0);
    for (int x = 0; x < to->width; x += RN_LANES) {
        Floats at = cell_at(count_from(x), cell, from->width), share = at - to_floats(to_ints(at));
        int first = to_ints(at)[0];
        Ints left = to_ints(at) - first;
        FOR_EACH_CHANNEL(c) {
            const float *near = source + c * from->stride + first;
            /* After the last cell comes the row's slack, which may hold anything. */
            Floats a = gather_near(near, left), b = choose(share > 0, gather_near(near + 1, left), a);
            store(target + c * to->stride + x, a + (b - a) * share);
        }
    }
}

void RN_KERNEL(enlarge)(const RnPlanes *from, int cell, int top, const RnPlanes *to, const RnPlanes *spare) {
    int next = 0; /* The first row that has not been widened. A row is kept in the spare row of its parity. */
    for (int y = 0; y < to->height; y++) {
        float at = cell_at(splat((float)(top + y)), cell, from->height)[0];
        int above = (int)at;
        float share = at - (float)above;
        for (next = MAX(next, above); next <= above + 1; next++)
            widen(from, next, cell, spare, next % 2);
        for (int c = 0; c < 3; c++) {
            const float *a = rn_planes_row(spare, above % 2, c), *b = rn_planes_row(spare, (above + 1) % 2, c);
            float *target = rn_planes_row(to, y, c);
            for (int x = 0, width = to->width; x < width; x += RN_LANES)
                store(target + x, load(a + x) + (load(b + x) - load(a + x)) * share);
        }
    }
}

void RN_KERNEL(extract)(const RnPlanes *from, int top, int cell, float threshold, float ceiling, const RnPlanes *to,
                        int row, float *spare) {
    const RnPlanes source = *from, sums = {spare, source.width, 1, source.stride};
    const int bottom = MIN(top + cell, source.height);
    for (int x = 0; x < source.width; x += RN_LANES) {
        Floats sum[3] = {splat(0), splat(0), splat(0)};
        for (int y = top; y < bottom; y++) {
            Floats color[3];
            FOR_EACH_CHANNEL(c)
            color[c] = least(load(rn_planes_row(&source, y, c) + x), splat(ceiling));
            Floats brightest = most(most(most(color[0], color[1]), color[2]), splat(1e-3f));
            Floats kept = most(1 - threshold / brightest, splat(0));
            FOR_EACH_CHANNEL(c)
            sum[c] += color[c] * kept;
        }
        FOR_EACH_CHANNEL(c)
        store(rn_planes_row(&sums, 0, c) + x, sum[c]);
    }
    const float share = 1 / (float)(cell * (bottom - top));
    for (int x = 0; x < to->width; x += RN_LANES) {
        FOR_EACH_CHANNEL(c) {
            Floats sum = splat(0);
            for (int k = 0; k < cell; k++) {
                Ints at = to_ints(least(count_from(x) * (float)cell + (float)k, splat((float)source.width - 1)));
                sum += (Floats)gather(rn_planes_row(&sums, 0, c), at);
            }
            store(rn_planes_row(to, row, c) + x, sum * share);
        }
    }
}

void RN_KERNEL(weigh)(const float *const *from, const float *weights, int weight_count, float *to, int count) {
    for (int i = 0; i < count; i += RN_LANES) {
        Floats sum = splat(0);
        for (int k = 0; k < weight_count; k++)
            sum += load(from[k] + i) * weights[k];
        store(to + i, sum);
    }
}

void RN_KERNEL(develop)(const RnPlanes *planes, const RnPlanes *glow, float gain, RnToneMap map, const RnBitmap *to) {
    const RnPlanes lit = *planes, halo = *glow;
    for (int y = 0; y < lit.height; y++) {
        guint32 *row = to->pixels + y * to->stride;
        for (int x = 0; x < lit.width; x += RN_LANES) {
            Colors colors;
            FOR_EACH_CHANNEL(c) {
                Floats value = load(rn_planes_row(&lit, y, c) + x);
                if (halo.values)
                    value += load(rn_planes_row(&halo, y, c) + x);
                colors.channels[c] = map_tone(least(value * gain, splat(1e6f)), map);
            }
            store_pixels(row + x, pack(&colors), lit.width - x);
        }
    }
}

void RN_KERNEL(warp)(const RnBitmap *shared, const RnBitmap *to, int top, int bottom, RnWarp warp) {
    const RnBitmap from = *shared;
    const float half_width = (float)from.width / 2, half_height = (float)from.height / 2;
    for (int y = top; y < bottom; y++) {
        guint32 *row = to->pixels + y * to->stride;
        const Floats down = splat(((float)y + 0.5f) / half_height - 1);
        for (int x = 0; x < from.width; x += RN_LANES) {
            Floats across = (count_from(x) + 0.5f) / half_width - 1;
            Floats out_x = across * (1 + warp.bulge * down * down) * half_width;
            Floats out_y = down * (1 + warp.bulge * across * across) * half_height;
            Floats u = half_width + out_x, v = half_height + out_y;
            Pixels pixels = warp.bulge != 0 ? fetch_smooth(&from, u, v) : fetch_nearest(&from, u, v);
            if (warp.fringe != 0)
                pixels = (pixels & 0xff00) |
                         (fetch_nearest(&from, u - out_x * warp.fringe, v - out_y * warp.fringe) & 0xff0000) |
                         (fetch_nearest(&from, u + out_x * warp.fringe, v + out_y * warp.fringe) & 0xff);
            pixels = fade(pixels, to_shares(cover(u, from.width, 1) * cover(v, from.height, 1)));
            store_pixels(row + x, pixels | 0xff000000, from.width - x);
        }
    }
}

void RN_KERNEL(recolor)(const RnBitmap *bitmap, int top, int bottom, const RnColorMatrix *shared) {
    const RnColorMatrix matrix = *shared;
    for (int y = top; y < bottom; y++) {
        guint32 *row = bitmap->pixels + y * bitmap->stride;
        for (int x = 0, width = bitmap->width; x < width; x += RN_LANES) {
            Colors old = unpack(load_pixels(row + x, width - x)), colors;
            FOR_EACH_CHANNEL(c)
            colors.channels[c] = old.channels[0] * matrix.rows[c][0] + old.channels[1] * matrix.rows[c][1] +
                                 old.channels[2] * matrix.rows[c][2] + matrix.rows[c][3];
            store_pixels(row + x, pack(&colors), width - x);
        }
    }
}

void RN_KERNEL(shade)(const RnBitmap *bitmap, int top, int bottom, const RnShade *shared) {
    const RnShade shade = *shared;
    for (int y = top; y < bottom; y++) {
        guint32 *row = bitmap->pixels + y * bitmap->stride;
        const float down = ((float)y + 0.5f) * 2 / (float)bitmap->height - 1;
        const float line = 1 - shade.lines * (0.5f - 0.5f * cosf((float)y * shade.line_rate));
        for (int x = 0, width = bitmap->width; x < width; x += RN_LANES) {
            Floats across = (count_from(x) + 0.5f) * (2 / (float)width) - 1;
            Floats out = clamp((root((across * across + down * down) / 2) - shade.clear) / (1 - shade.clear), 0, 1);
            Floats kept = (1 - shade.vignette * out * out * (3 - 2 * out)) * line;
            store_pixels(row + x, fade(load_pixels(row + x, width - x), to_shares(kept)) | 0xff000000, width - x);
        }
    }
}
