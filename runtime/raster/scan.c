#include "runtime/raster/scan.h"

#include <math.h>

/* A row's cells come after the range of those that are in use. Zero is the empty range. */
enum {
    BEFORE_FIRST, /* Counted back from the right, so that it grows as the other does. */
    END,
    CELLS,
};

static float *row_of(const RnBand *band, int y) {
    return band->cells + (y - band->box.top) * rn_scan_stride(band->box.right - band->box.left);
}

/* The part of a side that is in one row, and goes down by `height`. */
static void add_piece(float *row, int width, float from, float to, float height) {
    float left = MIN(from, to), right = MAX(from, to), *cells = row + CELLS;
    int first = (int)left, last = (int)right;
    float rate = first == last ? 0 : height / (right - left);
    for (int x = first; x <= last; x++) {
        float enters = MAX(left, (float)x), leaves = MIN(right, (float)(x + 1));
        float part = first == last ? height : (leaves - enters) * rate,
              beyond = part * ((enters + leaves) / 2 - (float)x);
        cells[x] += part - beyond;
        cells[x + 1] += beyond;
    }
    row[BEFORE_FIRST] = MAX(row[BEFORE_FIRST], (float)(width + 1 - first));
    row[END] = MAX(row[END], (float)(last + 2));
}

void rn_scan_begin(const RnRasterOp *op, const RnBand *band) {
    const int width = op->box.right - op->box.left;
    const float top = (float)(MAX(band->box.top, op->box.top) - op->box.top);
    const float bottom = (float)(MIN(band->box.bottom, op->box.bottom) - op->box.top);
    for (const RnSide *side = op->shape.sides; side < op->shape.sides + op->shape.count; side++) {
        float from = MAX(MIN(side->y0, side->y1), top), to = MIN(MAX(side->y0, side->y1), bottom);
        if (from >= to)
            continue;
        float slope = (side->x1 - side->x0) / (side->y1 - side->y0);
        float weight = side->y1 > side->y0 ? side->weight : -side->weight;
        for (int y = (int)from; (float)y < to; y++) {
            float enters = MAX(from, (float)y), leaves = MIN(to, (float)(y + 1));
            float a = side->x0 + (enters - side->y0) * slope, b = side->x0 + (leaves - side->y0) * slope;
            add_piece(row_of(band, op->box.top + y), width, CLAMP(a, 0, (float)width), CLAMP(b, 0, (float)width),
                      (leaves - enters) * weight);
        }
    }
}

static guint32 fade(guint32 pixel, guint32 share) {
    guint32 red_blue = (pixel & 0xff00ff) * share + 0x800080, alpha_green = (pixel >> 8 & 0xff00ff) * share + 0x800080;
    return ((red_blue + (red_blue >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((alpha_green + (alpha_green >> 8 & 0xff00ff)) & 0xff00ff00);
}

void rn_scan_row(const RnRasterOp *op, const RnBand *band, int y, int *first, int *end) {
    const int width = op->box.right - op->box.left;
    float *row = row_of(band, y), *cells = row + CELLS, covered = 0;
    const int stop = (int)row[END], start = MIN(width + 1 - (int)row[BEFORE_FIRST], stop);
    guint32 pixel = 0, *to = band->row;
    for (int x = start; x < stop; x++) {
        if (cells[x] != 0) {
            covered += cells[x];
            cells[x] = 0;
            pixel = fade(op->color, (guint32)(MIN(fabsf(covered), 1) * 255 + 0.5f));
        }
        *to++ = pixel;
    }
    row[BEFORE_FIRST] = row[END] = 0;
    *first = MIN(start, width);
    *end = MIN(stop, width);
}
