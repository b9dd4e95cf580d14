/* What both play and the editor do to colours. */
#pragma once

#include "vm/value.h"

/* A colour with its alpha multiplied by a share from 0 to 1. */
static inline RnColor rn_color_fade(RnColor color, double share) {
    return (color & ~0xffu) | (RnColor)((color & 0xff) * (share > 1 ? 1 : share > 0 ? share : 0) + 0.5);
}

/* One colour as tinted by another. */
static inline RnColor rn_color_multiply(RnColor a, RnColor b) {
    RnColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
    return product;
}
