/* Paints diagrams: exactly, for pictures, and quickly, for the canvas. */
#pragma once

#include "graph/draw/diagram.h"

/* The part of a diagram that shows. */
typedef struct {
    RnVec2 origin; /* The point of the diagram in the top left corner. */
    double zoom;
} RnLens;

static inline RnVec2 rn_lens_to_diagram(RnLens lens, RnVec2 point) {
    return (RnVec2){lens.origin.x + point.x / lens.zoom, lens.origin.y + point.y / lens.zoom};
}

static inline RnVec2 rn_lens_to_screen(RnLens lens, RnVec2 point) {
    return (RnVec2){(point.x - lens.origin.x) * lens.zoom, (point.y - lens.origin.y) * lens.zoom};
}

static inline RnRect rn_lens_rect_to_screen(RnLens lens, RnRect rect) {
    RnVec2 corner = rn_lens_to_screen(lens, (RnVec2){rect.x, rect.y});
    return (RnRect){corner.x, corner.y, rect.width * lens.zoom, rect.height * lens.zoom};
}

/* The lens that centres `rect` in a window, as large as fits but no larger than `most`. */
RnLens rn_lens_fitting(RnRect rect, RnVec2 size, double most);
/* Makes `cr`'s user space the diagram's. */
void rn_lens_apply(RnLens lens, cairo_t *cr);

/* Below this zoom words cannot be read, and boxes are plain blocks. */
#define RN_READABLE_ZOOM 0.3

/* Holds the bitmaps of recently seen boxes. It can serve any number of diagrams. */
typedef struct RnPainter RnPainter;

/* Borrows the lettering. */
RnPainter *rn_painter_new(RnLettering *lettering);
void rn_painter_free(RnPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPainter, rn_painter_free)

/* Fills a 32-bit image, minding its device scale. `selected` is a set of ids, or NULL.
 * To keep each frame short it renders only so many boxes afresh, and stretches older bitmaps for the rest. It then
 * returns false, and painting again sharpens more of them. */
bool rn_painter_paint(RnPainter *painter, cairo_surface_t *image, const RnDiagram *diagram, const RnTheme *theme,
                      RnLens lens, GHashTable *selected);

/* Paints everything as vectors, on any surface, taking `cr`'s user space for the diagram's. */
void rn_paint_diagram(cairo_t *cr, const RnDiagram *diagram, const RnTheme *theme, RnLettering *lettering);
/* Strokes a wire as it would look on `port`, and `extra` units wider. */
void rn_paint_wire(cairo_t *cr, const RnSpline *spline, const RnPort *port, RnColor color, double extra);
