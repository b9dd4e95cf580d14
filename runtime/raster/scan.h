/* Turns a shape's sides into rows of pixels. Each side adds to a row's cells how much more of the row is covered from
 * there on, so a running sum of the cells is the exact area. Cairo would do this too, but its cost for each shape in
 * each band is several times that of a small shape's pixels. */
#pragma once

#include "runtime/raster/ops.h"

/* How many cells a band needs for each of its rows. */
static inline ptrdiff_t rn_scan_stride(int width) {
    return width + 4;
}

/* The op's box must not be wider than the band's. */
void rn_scan_begin(const RnRasterOp *op, const RnBand *band);
/* Puts the pixels of a row into the band's `row`, and clears its cells. Gives their columns, from the op's box. */
void rn_scan_row(const RnRasterOp *op, const RnBand *band, int y, int *first, int *end);
