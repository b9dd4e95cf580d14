#include "runtime/render/easel.h"

#include <math.h>

/* Each cut can add half as many points again to a polygon that is not convex. */
enum {
    MOST_CUT_POINTS = 6 * RN_MAX_POLYGON_POINTS
};

/* In device pixels. Beyond these, floats are too coarse. */
#define LARGEST_DOT 4000.0
#define MOST_SHRINKING 1000.0
#define MOST_MAGNIFYING 1e5

typedef struct {
    unsigned count;
    RnVec2 points[MOST_CUT_POINTS];
} Polygon;

RnVec2 rn_matrix_scales(const cairo_matrix_t *matrix) {
    return (RnVec2){sqrt(matrix->xx * matrix->xx + matrix->yx * matrix->yx),
                    sqrt(matrix->xy * matrix->xy + matrix->yy * matrix->yy)};
}

void rn_cairo_set_color(cairo_t *cr, RnColor color, double opacity) {
    cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0 * opacity);
}

guint32 rn_pixel_from_color(RnColor color, double opacity) {
    guint32 alpha = opacity > 0 ? (guint32)((color & 0xff) * MIN(opacity, 1) + 0.5) : 0, pixel = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= ((color >> (shift + 8) & 0xff) * alpha + 127) / 255 << shift;
    return pixel;
}

RnBitmap rn_bitmap_of_surface(cairo_surface_t *image) {
    return (RnBitmap){(guint32 *)cairo_image_surface_get_data(image), cairo_image_surface_get_width(image),
                      cairo_image_surface_get_height(image), cairo_image_surface_get_stride(image) / 4};
}

RnPixelBox rn_easel_cover(const RnEasel *easel, RnBounds bounds) {
    const RnPixelBox clip = easel->clip;
    if (!(bounds.high.x > clip.left && bounds.low.x < clip.right && bounds.high.y > clip.top &&
          bounds.low.y < clip.bottom))
        return (RnPixelBox){0};
    /* A clip is never below zero, so a cast rounds down. */
    RnVec2 high = {MIN(bounds.high.x, clip.right), MIN(bounds.high.y, clip.bottom)};
    return (RnPixelBox){(int)MAX(bounds.low.x, clip.left), (int)MAX(bounds.low.y, clip.top),
                        (int)high.x + (high.x > (int)high.x), (int)high.y + (high.y > (int)high.y)};
}

static RnBounds bounds_of(const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size) {
    double x = corner.x + size.x / 2, y = corner.y + size.y / 2;
    return rn_bounds_around(
        (RnVec2){matrix->xx * x + matrix->xy * y + matrix->x0, matrix->yx * x + matrix->yy * y + matrix->y0},
        (RnVec2){(fabs(matrix->xx * size.x) + fabs(matrix->xy * size.y)) / 2,
                 (fabs(matrix->yx * size.x) + fabs(matrix->yy * size.y)) / 2});
}

bool rn_easel_shows(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size) {
    RnBounds bounds = bounds_of(matrix, corner, size);
    return isfinite(bounds.high.x - bounds.low.x + bounds.high.y - bounds.low.y) &&
           !rn_pixel_box_is_empty(rn_easel_cover(easel, bounds));
}

/* NULL if it would paint nothing. */
static RnRasterOp *add_op(const RnEasel *easel, RnOpKind kind, RnPixelBox box, const RnBrush *brush) {
    if (rn_pixel_box_is_empty(box) || brush->color == 0)
        return NULL;
    RnRasterOp *op = rn_raster_add(easel->raster);
    op->box = box;
    op->kind = kind;
    op->blend = brush->blend;
    op->glows = brush->glows;
    op->color = brush->color;
    op->finish = kind == RN_OP_NEAREST || kind == RN_OP_SMOOTH ? brush->finish : NULL;
    return op;
}

/* Shapes */

/* Keeps what is on one side of an upright or level line: that where `sense` × (coordinate − edge) is not negative. */
static void cut(const Polygon *from, Polygon *to, bool is_upright, double edge, double sense) {
    to->count = 0;
    for (unsigned i = 0; i < from->count; i++) {
        RnVec2 a = from->points[i], b = from->points[(i + 1) % from->count];
        double depth_a = sense * ((is_upright ? a.x : a.y) - edge), depth_b = sense * ((is_upright ? b.x : b.y) - edge);
        if (depth_a >= 0)
            to->points[to->count++] = a;
        if ((depth_a >= 0) != (depth_b >= 0)) {
            double part = depth_a / (depth_a - depth_b);
            to->points[to->count++] =
                is_upright ? (RnVec2){edge, a.y + (b.y - a.y) * part} : (RnVec2){a.x + (b.x - a.x) * part, edge};
        }
    }
}

void rn_easel_add_polygon(const RnEasel *easel, const cairo_matrix_t *matrix, const RnVec2 *points, unsigned count,
                          double weight) {
    const double farthest = 1e100;
    const RnBounds clip = {{easel->clip.left, easel->clip.top}, {easel->clip.right, easel->clip.bottom}};
    Polygon polygon, other;
    bool is_inside = true;
    polygon.count = MIN(count, RN_MAX_POLYGON_POINTS);
    for (unsigned i = 0; i < polygon.count; i++) {
        RnVec2 point = polygon.points[i] = rn_vec2_transform(points[i], matrix);
        if (!(fabs(point.x) < farthest && fabs(point.y) < farthest))
            return;
        is_inside &= rn_bounds_hold(clip, point);
    }
    if (!is_inside) {
        cut(&polygon, &other, true, clip.low.x, 1);
        cut(&other, &polygon, true, clip.high.x, -1);
        cut(&polygon, &other, false, clip.low.y, 1);
        cut(&other, &polygon, false, clip.high.y, -1);
    }
    double area = 0;
    for (unsigned i = 0; i < polygon.count; i++) {
        RnVec2 *point = &polygon.points[i];
        *point = (RnVec2){CLAMP(point->x, clip.low.x, clip.high.x), CLAMP(point->y, clip.low.y, clip.high.y)};
        if (i > 0)
            area += rn_vec2_cross(rn_vec2_subtract(point[-1], polygon.points[0]),
                                  rn_vec2_subtract(*point, polygon.points[0]));
    }
    for (unsigned i = 0; polygon.count >= 3 && i < polygon.count; i++) {
        RnVec2 a = polygon.points[i], b = polygon.points[i + 1 < polygon.count ? i + 1 : 0];
        RnSide side = {(float)a.x, (float)a.y, (float)b.x, (float)b.y, (float)copysign(weight, area)};
        if (side.y0 != side.y1)
            g_array_append_val(easel->sides, side);
    }
}

void rn_easel_add_box(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size) {
    RnVec2 far = {corner.x + size.x, corner.y + size.y};
    rn_easel_add_polygon(easel, matrix, (RnVec2[]){corner, {far.x, corner.y}, far, {corner.x, far.y}}, 4, 1);
}

void rn_easel_add_ellipse(const RnEasel *easel, const cairo_matrix_t *matrix, RnVec2 corner, RnVec2 size) {
    /* With 7√r sides, a polygon strays a tenth of a pixel from its circle. */
    RnVec2 scales = rn_matrix_scales(matrix), points[RN_MAX_POLYGON_POINTS], way = {1, 0};
    double sides = 7 * sqrt(MAX(size.x * scales.x, size.y * scales.y) / 2);
    unsigned count = 4 * (unsigned)ceil(fmin(fmax(sides, 8), RN_MAX_POLYGON_POINTS) / 4);
    const RnVec2 turn = {cos(2 * G_PI / count), sin(2 * G_PI / count)};
    for (unsigned i = 0; i < count; i++) {
        points[i] = (RnVec2){corner.x + size.x * (1 + way.x) / 2, corner.y + size.y * (1 + way.y) / 2};
        way = (RnVec2){way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
    }
    rn_easel_add_polygon(easel, matrix, points, count, 1);
}

/* Whether the shape is the whole of its box of pixels. */
static bool is_whole_box(const GArray *sides, RnBounds bounds, RnPixelBox box) {
    const RnSide *side = (const RnSide *)sides->data;
    return sides->len == 2 && side[0].x0 == side[0].x1 && side[1].x0 == side[1].x1 && fabsf(side->weight) == 1 &&
           bounds.low.x == box.left && bounds.high.x == box.right && bounds.low.y == box.top &&
           bounds.high.y == box.bottom;
}

void rn_easel_fill(const RnEasel *easel, const RnBrush *brush) {
    const RnSide *sides = (const RnSide *)easel->sides->data;
    const unsigned count = easel->sides->len;
    RnBounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (unsigned i = 0; i < count; i++) {
        const RnSide side = sides[i];
        bounds.low = (RnVec2){MIN(bounds.low.x, MIN(side.x0, side.x1)), MIN(bounds.low.y, MIN(side.y0, side.y1))};
        bounds.high = (RnVec2){MAX(bounds.high.x, MAX(side.x0, side.x1)), MAX(bounds.high.y, MAX(side.y0, side.y1))};
    }
    const RnPixelBox box = rn_easel_cover(easel, bounds);
    const float left = (float)box.left, top = (float)box.top;
    bool is_box = is_whole_box(easel->sides, bounds, box);
    RnSide *own = is_box || count == 0 ? NULL : rn_raster_alloc(easel->raster, count * sizeof *own);
    RnRasterOp *op = is_box || own ? add_op(easel, is_box ? RN_OP_FILL : RN_OP_SHAPE, box, brush) : NULL;
    if (op && own) {
        for (unsigned i = 0; i < count; i++)
            own[i] =
                (RnSide){sides[i].x0 - left, sides[i].y0 - top, sides[i].x1 - left, sides[i].y1 - top, sides[i].weight};
        op->shape.sides = own;
        op->shape.count = count;
    }
    g_array_set_size(easel->sides, 0);
}

void rn_easel_fill_box(const RnEasel *easel, RnPixelBox box, const RnBrush *brush) {
    add_op(easel, RN_OP_FILL, rn_pixel_box_intersect(box, easel->clip), brush);
}

static guint32 weaken(guint32 pixel, double share) {
    guint32 by = (guint32)(share * 256);
    return ((pixel & 0xff00ff) * by >> 8 & 0xff00ff) | ((pixel >> 8 & 0xff00ff) * by & 0xff00ff00);
}

void rn_easel_put_dot(const RnEasel *easel, RnVec2 center, double radius, bool is_soft, const RnBrush *brush) {
    if (radius > LARGEST_DOT && !is_soft) {
        rn_easel_add_ellipse(easel, &(cairo_matrix_t){.xx = radius, .yy = radius, .x0 = center.x, .y0 = center.y},
                             (RnVec2){-1, -1}, (RnVec2){2, 2});
        rn_easel_fill(easel, brush);
        return;
    }
    /* One that is smaller than a pixel would twinkle as it moved, so it gets fainter instead. */
    const double least = is_soft ? 1.5 : 0.75, drawn = CLAMP(radius, least, LARGEST_DOT);
    const double reach = is_soft ? drawn - 0.5 : drawn;
    RnPixelBox box = rn_easel_cover(easel, rn_bounds_around(center, (RnVec2){reach, reach}));
    RnRasterOp *op = radius > 0 ? add_op(easel, RN_OP_DOT, box, brush) : NULL;
    if (!op)
        return;
    if (radius < least)
        op->color = weaken(op->color, radius * radius / (least * least));
    op->dot.x = (float)(center.x - box.left - 0.5);
    op->dot.y = (float)(center.y - box.top - 0.5);
    op->dot.radius = (float)drawn;
    op->dot.is_soft = is_soft;
}

void rn_easel_put_bar(const RnEasel *easel, RnVec2 center, RnVec2 way, RnVec2 size, bool is_star,
                      const RnBrush *brush) {
    const RnVec2 half = rn_vec2_scale(size, 0.5);
    if (!is_star && !(half.x < LARGEST_DOT && half.y < LARGEST_DOT)) {
        rn_easel_add_box(easel, &(cairo_matrix_t){way.x, way.y, -way.y, way.x, center.x, center.y},
                         rn_vec2_scale(half, -1), size);
        rn_easel_fill(easel, brush);
        return;
    }
    const RnVec2 along = {fabs(way.x) * half.x, fabs(way.y) * half.x},
                 across = {fabs(way.y) * half.y, fabs(way.x) * half.y};
    const RnVec2 reach =
        is_star ? (RnVec2){MAX(along.x, across.x), MAX(along.y, across.y)} : rn_vec2_add(along, across);
    const RnPixelBox box = rn_easel_cover(easel, rn_bounds_around(center, reach));
    const bool fits_floats = MIN(half.x, half.y) > 1 / MOST_SHRINKING && MAX(half.x, half.y) < MOST_MAGNIFYING;
    RnRasterOp *op = fits_floats ? add_op(easel, is_star ? RN_OP_STAR : RN_OP_BAR, box, brush) : NULL;
    if (!op)
        return;
    op->bar.x = (float)(center.x - box.left - 0.5);
    op->bar.y = (float)(center.y - box.top - 0.5);
    op->bar.half_length = (float)half.x;
    op->bar.half_width = (float)half.y;
    op->bar.cosine = (float)way.x;
    op->bar.sine = (float)way.y;
}

/* Images */

void rn_easel_copy(const RnEasel *easel, RnBitmap bitmap, int x, int y, const RnBrush *brush) {
    RnPixelBox box = rn_pixel_box_intersect(easel->clip, (RnPixelBox){x, y, x + bitmap.width, y + bitmap.height});
    RnRasterOp *op = bitmap.pixels ? add_op(easel, RN_OP_COPY, box, brush) : NULL;
    if (op)
        op->copy = rn_bitmap_part(bitmap, (RnPixelBox){box.left - x, box.top - y, box.right - x, box.bottom - y});
}

static bool is_whole(double number) {
    const double farthest = 1e8, hair = 1e-6;
    return fabs(number) < farthest && fabs(number - rint(number)) < hair;
}

static void put_sampled(const RnEasel *easel, RnOpKind kind, RnBitmap bitmap, const cairo_matrix_t *matrix,
                        RnBounds bounds, const RnTriangle *triangle, const RnBrush *brush) {
    const double area = rn_matrix_area(matrix);
    const RnVec2 by_u = {matrix->yy / area, -matrix->xy / area}, by_v = {-matrix->yx / area, matrix->xx / area};
    const RnVec2 sharpness = {1 / sqrt(rn_vec2_dot(by_u, by_u)), 1 / sqrt(rn_vec2_dot(by_v, by_v))};
    if (!(sharpness.x > 1 / MOST_SHRINKING && sharpness.y > 1 / MOST_SHRINKING && sharpness.x < MOST_MAGNIFYING &&
          sharpness.y < MOST_MAGNIFYING && bitmap.pixels))
        return;
    RnRasterOp *op = add_op(easel, kind, rn_easel_cover(easel, bounds), brush);
    if (!op)
        return;
    RnVec2 first = {op->box.left + 0.5 - matrix->x0, op->box.top + 0.5 - matrix->y0};
    op->sampling = (RnSampling){
        .image = bitmap,
        .u = (float)rn_vec2_dot(by_u, first),
        .v = (float)rn_vec2_dot(by_v, first),
        .u_by_x = (float)by_u.x,
        .v_by_x = (float)by_v.x,
        .u_by_y = (float)by_u.y,
        .v_by_y = (float)by_v.y,
        .u_sharpness = (float)sharpness.x,
        .v_sharpness = (float)sharpness.y,
        .triangle = triangle,
    };
}

void rn_easel_put_bitmap(const RnEasel *easel, RnBitmap bitmap, const cairo_matrix_t *matrix, const RnBrush *brush) {
    const double hair = 1e-9;
    bool is_on_pixels = fabs(matrix->xx - 1) < hair && fabs(matrix->yy - 1) < hair && matrix->xy == 0 &&
                        matrix->yx == 0 && is_whole(matrix->x0) && is_whole(matrix->y0);
    if (is_on_pixels && !brush->finish) {
        rn_easel_copy(easel, bitmap, (int)rint(matrix->x0), (int)rint(matrix->y0), brush);
        return;
    }
    RnBounds bounds = bounds_of(matrix, (RnVec2){0}, (RnVec2){bitmap.width, bitmap.height});
    const double wave = brush->finish ? brush->finish->wave : 0;
    bounds.low.x -= wave;
    bounds.high.x += wave;
    put_sampled(easel, brush->is_smooth && (!is_on_pixels || wave != 0) ? RN_OP_SMOOTH : RN_OP_NEAREST, bitmap, matrix,
                bounds, NULL, brush);
}

void rn_easel_put_triangle(const RnEasel *easel, RnBitmap bitmap, const cairo_matrix_t *matrix, const RnVec2 corners[3],
                           const RnBrush *brush) {
    const double farthest = 1e9;
    RnTriangle triangle;
    RnBounds bounds = {corners[0], corners[0]};
    for (int i = 0; i < 3; i++) {
        if (!(fabs(corners[i].x) < farthest && fabs(corners[i].y) < farthest))
            return;
        int rank = 0;
        for (int k = 0; k < 3; k++)
            rank += corners[k].y < corners[i].y || (corners[k].y == corners[i].y && k < i);
        triangle.x[rank] = corners[i].x;
        triangle.y[rank] = corners[i].y;
        bounds = rn_bounds_join(bounds, (RnBounds){corners[i], corners[i]});
    }
    RnTriangle *kept =
        rn_pixel_box_is_empty(rn_easel_cover(easel, bounds)) ? NULL : rn_raster_alloc(easel->raster, sizeof *kept);
    if (!kept)
        return;
    *kept = triangle;
    put_sampled(easel, brush->is_smooth ? RN_OP_SMOOTH : RN_OP_NEAREST, bitmap, matrix, bounds, kept, brush);
}
