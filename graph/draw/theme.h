/* The colours of drawn graphs. They follow GNOME's palette, so that the canvas sits well in the window. */
#pragma once

#include "runtime/schema/colors.h"
#include "vm/value.h"

#include <cairo.h>

/* X(name, on a light canvas, on a dark one) */
#define RN_HUES(X)                    \
    X(GREY, 0x77767bff, 0x9a9996ff)   \
    X(INK, 0x4a4852ff, 0xdedddaff)    \
    X(RED, 0xd5293aff, 0xf66f66ff)    \
    X(ORANGE, 0xdb6400ff, 0xffa348ff) \
    X(YELLOW, 0xc08a00ff, 0xf5cf4bff) \
    X(GREEN, 0x21945fff, 0x57d68fff)  \
    X(TEAL, 0x148c9cff, 0x4fd2dcff)   \
    X(BLUE, 0x2573d6ff, 0x6aa7f0ff)   \
    X(PURPLE, 0x9141acff, 0xc88af0ff) \
    X(PINK, 0xcb3d8dff, 0xf58cc4ff)   \
    X(BROWN, 0x986a44ff, 0xcdab8fff)

typedef enum {
#define X(name, light, dark) RN_HUE_##name,
    RN_HUES(X)
#undef X
    RN_HUE_COUNT
} RnHue;

typedef struct {
    RnColor canvas, grid, card, border, shadow, text, dim_text, chip, accent, error, warning;
    double header_tint; /* How much of its hue a box's header takes. */
    RnColor hues[RN_HUE_COUNT];
} RnTheme;

const RnTheme *rn_theme_get(bool dark);

/* `amount` goes from 0, all `from`, to 1, all `to`. */
RnColor rn_color_blend(RnColor from, RnColor to, double amount);
void rn_set_source(cairo_t *cr, RnColor color);
