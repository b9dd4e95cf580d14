/* Rich text: [color=#f80], [size=40], [b], [i], [wave] and [shake], each ended by its name after a slash, and [[ for
 * a bracket. Anything else in brackets is ordinary text, so no text is wrong. */
#pragma once

#include "vm/value.h"

#include <glib.h>

enum {
    RN_MARKUP_DEPTH = 8 /* Of colours, and of sizes, inside one another. Deeper ones change nothing. */
};

typedef struct {
    bool has_color, bold, italic, waves, shakes;
    RnColor color;
    double size; /* In pixels, or 0 for the text's own. */
} RnTextStyle;

typedef struct {
    const char *at;
    bool is_rich; /* Without it, brackets mean nothing. */
    /* Private. */
    unsigned open[6];
    RnColor colors[RN_MARKUP_DEPTH];
    double sizes[RN_MARKUP_DEPTH];
} RnMarkupReader;

/* Gives the next letter, or 0 at the end. */
gunichar rn_markup_next(RnMarkupReader *reader);
/* That of the letter last read. */
RnTextStyle rn_markup_style(const RnMarkupReader *reader);

unsigned rn_markup_count_letters(const char *text, bool is_rich);
/* Appends the letters alone. */
void rn_markup_strip(GString *out, const char *text, bool is_rich);
/* Appends rich text that shows `text` just as it is. */
void rn_markup_escape(GString *out, const char *text);
