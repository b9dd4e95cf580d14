/* The part of the kernels that works out what a lamp gives to points of the device. */
#pragma once

#include "runtime/raster/lanes.h"

/* `base` goes from 0 to 1. Polynomials for the logarithm and the power of 2 are within about a thousandth. */
INLINE Floats power(Floats base, float exponent) {
    if (exponent == 1 || exponent == 2)
        return exponent == 1 ? base : base * base;
    Floats m = (Floats)(((Ints)base & 0x7fffff) | 0x3f800000) - 1;
    Floats logarithm = to_floats(((Ints)base >> 23) - 127) + m * (1.42286f + m * (-0.58208f + m * 0.15922f));
    Floats raised = most(logarithm * exponent, splat(-60)) + 127, part = raised - to_floats(to_ints(raised));
    return (Floats)(to_ints(raised) << 23) * (1 + part * (0.69584f + part * (0.22507f + part * 0.07909f)));
}

/* It looks twice, a little to each side, which smooths a shadow's edge. */
INLINE Floats unshadowed(const RnLamp *lamp, Floats x, Floats y) {
    const float half = (float)lamp->shadow_bins / 2, blur = lamp->shadow_blur;
    Ints is_level = magnitude(x) >= magnitude(y);
    Floats along = choose(is_level, x, y), aside = choose(is_level, y, x), far = most(magnitude(along), splat(1e-3f));
    Ints side = (~is_level & 2 * lamp->shadow_bins) + ((along < 0) & lamp->shadow_bins);
    Floats spread = half / far, sum = {0};
    for (int look = -1; look <= 1; look += 2) {
        Ints bin = to_ints(clamp((aside + (float)look * blur / 3) * spread + half, 0, 2 * half - 1));
        sum += clamp(((Floats)gather(lamp->shadow, side + bin) - far) * (1 / blur) + 0.5f, 0, 1);
    }
    return sum * 0.5f;
}

/* `x` and `y` are from the lamp. Multiply the result by the dot product of a normal and (−x, −y, height). */
INLINE Floats shine(const RnLamp *lamp, Floats x, Floats y) {
    Floats square = x * x + y * y, distance = root(square);
    Floats strength = power(most(1 - distance * (1 / lamp->range), splat(0)), lamp->falloff) /
                      root(square + lamp->height * lamp->height);
    if (lamp->cone_sharpness != 0) {
        Floats cosine = (x * lamp->aim_x + y * lamp->aim_y) / most(distance, splat(1e-3f));
        strength *= clamp((cosine - lamp->cone_edge) * lamp->cone_sharpness, 0, 1);
    }
    return lamp->shadow ? strength * unshadowed(lamp, x, y) : strength;
}
