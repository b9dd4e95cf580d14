#include "graph/draw/theme.h"

#include <math.h>

static const RnTheme light_theme = {
    .canvas = 0xf2f1f3ff,
    .grid = 0xcfced3ff,
    .card = 0xffffffff,
    .border = 0x00000026,
    .shadow = 0x0000000b,
    .text = 0x26242bff,
    .dim_text = 0x62606aff,
    .chip = 0x00000011,
    .accent = 0x3584e4ff,
    .error = 0xc01c28ff,
    .warning = 0xb87800ff,
    .header_tint = 0.2,
#define X(name, light, dark) light,
    .hues = {RN_HUES(X)},
#undef X
};

static const RnTheme dark_theme = {
    .canvas = 0x1c1c1fff,
    .grid = 0x3a3a40ff,
    .card = 0x323237ff,
    .border = 0xffffff1f,
    .shadow = 0x00000020,
    .text = 0xf6f5f4ff,
    .dim_text = 0xc0bfc4ff,
    .chip = 0xffffff18,
    .accent = 0x78aeedff,
    .error = 0xff7b63ff,
    .warning = 0xf5c211ff,
    .header_tint = 0.5,
#define X(name, light, dark) dark,
    .hues = {RN_HUES(X)},
#undef X
};

const RnTheme *rn_theme_get(bool dark) {
    return dark ? &dark_theme : &light_theme;
}

RnColor rn_color_blend(RnColor from, RnColor to, double amount) {
    RnColor blend = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        double a = (from >> shift) & 0xff, b = (to >> shift) & 0xff;
        blend |= (RnColor)lround(a + (b - a) * amount) << shift;
    }
    return blend;
}

void rn_set_source(cairo_t *cr, RnColor color) {
    cairo_set_source_rgba(cr, (color >> 24) / 255.0, ((color >> 16) & 0xff) / 255.0, ((color >> 8) & 0xff) / 255.0,
                          (color & 0xff) / 255.0);
}
