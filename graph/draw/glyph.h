/* The shapes and colours that tell types apart. Either is enough by itself. */
#pragma once

#include "graph/draw/diagram.h"

/* NULL is the type of a run pin. A list or map takes the hue of its items. */
RnGlyph rn_glyph_of_type(const RnType *type);
RnHue rn_hue_of_type(const RnType *type);

/* Adds an outline, about 11 units across, to the path. */
void rn_glyph_trace(cairo_t *cr, RnGlyph glyph, RnVec2 center);
