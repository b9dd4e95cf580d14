#include "ui/stage/tile-tracing.h"

#include "runtime/tiles/pieces.h"
#include "ui/stage/tracing.h"

enum {
    LEAST_CELL = 7, /* In screen pixels. */
    LEAST_HEXAGON = 16,
};

typedef struct {
    cairo_t *cr;
    RnLens lens;
    const cairo_matrix_t *matrix;
    const RnTileGrid *grid;
} Tracer;

static void trace_knots(const Tracer *self, const RnKnot *knots, unsigned count, bool is_closed) {
    RnVec2 points[RN_MAX_CELL_CORNERS];
    for (unsigned i = 0; i < count; i++)
        points[i] = rn_tile_grid_place(self->grid, knots[i]);
    rn_trace_line(self->cr, self->lens, self->matrix, points, count, is_closed);
}

static RnSpan span_in_clip(const Tracer *self) {
    const cairo_matrix_t *matrix = self->matrix;
    double area = fabs(rn_matrix_area(matrix)) * self->grid->cell.x * self->grid->cell.y;
    double least = self->grid->kind == RN_GRID_HEX ? LEAST_HEXAGON : LEAST_CELL;
    cairo_matrix_t inwards = *matrix;
    if (!(sqrt(area) * self->lens.zoom >= least) || cairo_matrix_invert(&inwards) != CAIRO_STATUS_SUCCESS)
        return (RnSpan){0, 0, -1, -1};
    RnBounds clip;
    cairo_clip_extents(self->cr, &clip.low.x, &clip.low.y, &clip.high.x, &clip.high.y);
    /* A line reaches a little beyond its cell. */
    clip = rn_bounds_grow(clip, 4);
    clip = (RnBounds){rn_lens_to_diagram(self->lens, clip.low), rn_lens_to_diagram(self->lens, clip.high)};
    return rn_tile_grid_span(self->grid, rn_bounds_transform(clip, &inwards));
}

void rn_trace_tile_colliders(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileMap *map) {
    const Tracer tracer = {cr, lens, matrix, &map->grid};
    RnSpan span = span_in_clip(&tracer);
    g_autoptr(GArray) edges = rn_span_is_empty(span) ? NULL : rn_tile_map_list_edges(map, span);
    for (unsigned i = 0; edges && i < edges->len; i++) {
        const RnTileEdge *edge = &g_array_index(edges, RnTileEdge, i);
        trace_knots(&tracer, (RnKnot[]){edge->from, edge->to}, 2, false);
    }
}

void rn_trace_tile_grid(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileGrid *grid) {
    const Tracer tracer = {cr, lens, matrix, grid};
    RnSpan span = span_in_clip(&tracer);
    if (rn_span_is_empty(span))
        return;
    if (grid->kind != RN_GRID_HEX) {
        for (int x = 2 * span.left; x <= 2 * span.right + 2; x += 2)
            trace_knots(&tracer, (RnKnot[]){{x, 2 * span.top}, {x, 2 * span.bottom + 2}}, 2, false);
        for (int y = 2 * span.top; y <= 2 * span.bottom + 2; y += 2)
            trace_knots(&tracer, (RnKnot[]){{2 * span.left, y}, {2 * span.right + 2, y}}, 2, false);
        return;
    }
    RnKnot corners[RN_MAX_CELL_CORNERS];
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++)
            trace_knots(&tracer, corners, rn_tile_grid_corners(grid, (RnTileSpot){column, row}, corners), true);
}

void rn_trace_tile_span(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, const RnTileGrid *grid, RnSpan span) {
    const Tracer tracer = {cr, lens, matrix, grid};
    int left = 2 * span.left, top = 2 * span.top, right = 2 * span.right + 2, bottom = 2 * span.bottom + 2;
    RnKnot corners[RN_MAX_CELL_CORNERS] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    RnBounds box = rn_tile_grid_bounds(grid, span);
    if (grid->kind != RN_GRID_HEX)
        trace_knots(&tracer, corners, 4, true);
    else if (span.left == span.right && span.top == span.bottom)
        trace_knots(&tracer, corners, rn_tile_grid_corners(grid, (RnTileSpot){span.left, span.top}, corners), true);
    else
        rn_trace_box(cr, lens, matrix, rn_rect_between(box.low, box.high));
}
