/* Text whose letters differ from one another: in style, in whether they have been typed yet, or in how they move. */
#pragma once

#include "runtime/render/items.h"

#include <pango/pango.h>

/* Above this size in pixels, glyphs are filled as outlines rather than cached as images. */
#define RN_LARGEST_GLYPH_IMAGE 256.0

typedef struct RnLetters RnLetters;

/* Gives a layout an item's text and styles. `scale` is the layout's pixels for each of the item's. */
RnLetters *rn_letters_new(PangoLayout *layout, const RnItem *item, double scale);
void rn_letters_free(RnLetters *letters);
/* Whether any wave or shake, and how far they may go in the layout's pixels. */
bool rn_letters_move(const RnLetters *letters);
double rn_letters_reach(const RnLetters *letters, const RnItem *item);

/* `cr` is in the layout's space. What is `calm` does not shake. */
void rn_letters_paint(const RnLetters *letters, cairo_t *cr, const RnItem *item, bool is_calm, bool as_outlines);
