/* Measures and draws the words on a graph. Text takes the same room at every zoom, and each string is shaped once. */
#pragma once

#include "vm/value.h"

#include <cairo.h>
#include <glib.h>

/* Each has a greatest width, beyond which notes wrap and the others end in an ellipsis. */
typedef enum {
    RN_FONT_TITLE,
    RN_FONT_SUBTITLE,
    RN_FONT_LABEL,
    RN_FONT_FORMULA,
    RN_FONT_NOTE,
    RN_FONT_HEADING,
    RN_FONT_ARROW,
    RN_FONT_BADGE,
    RN_FONT_VALUE,
    RN_FONT_COUNT,
} RnFont;

typedef struct RnLettering RnLettering;

RnLettering *rn_lettering_new(void);
void rn_lettering_free(RnLettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnLettering, rn_lettering_free)

RnVec2 rn_lettering_measure(RnLettering *lettering, RnFont font, const char *text);
/* Draws in the current source, starting at `left` and centred on `middle`. */
void rn_lettering_draw(RnLettering *lettering, cairo_t *cr, RnFont font, const char *text, double left, double middle);
