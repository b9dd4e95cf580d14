#include "runtime/physics/outline.h"

#include "runtime/geometry/vectors.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. The solver's slop is a quarter of one, and it cannot tell apart what is much finer. */
#define THINNEST 0.5
#define LARGEST 1e6
/* The sizes of what stands in for points that enclose nothing. */
#define SQUARE_SIDE 32.0
#define BAR_THICKNESS 3.2

enum {
    ELLIPSE_POINTS = 24
};

double rn_physics_clamp(double number, double limit) {
    return isnan(number) ? 0 : fmax(-limit, fmin(number, limit));
}

static double length(RnVec2 vector) {
    return hypot(vector.x, vector.y);
}

void rn_outline_make_box(RnOutline *outline, RnVec2 center, RnVec2 size) {
    static const RnVec2 corners[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    outline->point_count = 4;
    outline->is_capsule = false;
    for (unsigned i = 0; i < 4; i++)
        outline->points[i] = (RnVec2){center.x + corners[i].x * size.x, center.y + corners[i].y * size.y};
}

void rn_outline_make_capsule(RnOutline *outline, RnVec2 center, RnVec2 size) {
    double radius = fmin(size.x, size.y) / 2, reach = radius / cos(M_PI / ELLIPSE_POINTS);
    *outline = (RnOutline){.center = center, .radius = radius, .spine = {size.x / 2 - radius, size.y / 2 - radius}};
    outline->is_capsule = radius > 0 && length(outline->spine) >= THINNEST;
    /* The polygon has edges, and not corners, at its ends and sides, so that it is just as large as the box. */
    for (; outline->is_capsule && outline->point_count < ELLIPSE_POINTS; outline->point_count++) {
        double angle = 2 * M_PI * (outline->point_count + 0.5) / ELLIPSE_POINTS;
        outline->points[outline->point_count] =
            (RnVec2){center.x + reach * cos(angle) + copysign(outline->spine.x, cos(angle)),
                     center.y + reach * sin(angle) + copysign(outline->spine.y, sin(angle))};
    }
}

static RnVec2 apply(RnVec2 point, RnVec2 x_axis, RnVec2 y_axis) {
    return (RnVec2){point.x * x_axis.x + point.y * y_axis.x, point.x * x_axis.y + point.y * y_axis.y};
}

void rn_outline_transform(RnOutline *outline, RnVec2 x_axis, RnVec2 y_axis) {
    double scale = length(x_axis), tolerance = 1e-6 * scale;
    bool keeps_circles =
        fabs(length(y_axis) - scale) <= tolerance && fabs(rn_vec2_dot(x_axis, y_axis)) <= tolerance * scale;
    if (outline->point_count == 0 && !keeps_circles) {
        for (; outline->point_count < ELLIPSE_POINTS; outline->point_count++) {
            double angle = 2 * M_PI * outline->point_count / ELLIPSE_POINTS;
            outline->points[outline->point_count] = (RnVec2){outline->center.x + outline->radius * cos(angle),
                                                             outline->center.y + outline->radius * sin(angle)};
        }
    }
    outline->is_capsule &= keeps_circles;
    outline->center = apply(outline->center, x_axis, y_axis);
    outline->spine = apply(outline->spine, x_axis, y_axis);
    outline->radius *= scale;
    for (unsigned i = 0; i < outline->point_count; i++)
        outline->points[i] = apply(outline->points[i], x_axis, y_axis);
}

static RnVec2 bring_near(RnVec2 point) {
    return (RnVec2){rn_physics_clamp(point.x, LARGEST), rn_physics_clamp(point.y, LARGEST)};
}

static RnVec2 point_at(const RnOutline *outline, unsigned index) {
    return outline->points[index % outline->point_count];
}

/* Whether a point is all but on top of the one before, or on the line between its neighbours. */
static bool adds_nothing(const RnOutline *outline, unsigned index) {
    RnVec2 before = point_at(outline, index + outline->point_count - 1);
    RnVec2 step = rn_vec2_subtract(point_at(outline, index), before),
           chord = rn_vec2_subtract(point_at(outline, index + 1), before);
    return length(step) < THINNEST / 2 || fabs(rn_vec2_cross(step, chord)) <= 0.01 * length(chord);
}

static bool doubles_back(const RnOutline *outline, unsigned index) {
    RnVec2 in = rn_vec2_subtract(point_at(outline, index), point_at(outline, index + outline->point_count - 1));
    RnVec2 out = rn_vec2_subtract(point_at(outline, index + 1), point_at(outline, index));
    return rn_vec2_dot(in, out) < 0 && fmin(length(in), length(out)) >= THINNEST;
}

/* Returns whether any of them doubled back. */
static bool drop_needless_points(RnOutline *outline) {
    bool doubled_back = false;
    for (unsigned i = 0; i < outline->point_count && outline->point_count >= 3;) {
        if (adds_nothing(outline, i)) {
            doubled_back |= doubles_back(outline, i);
            outline->point_count--;
            memmove(&outline->points[i], &outline->points[i + 1], (outline->point_count - i) * sizeof(RnVec2));
            i = 0;
        } else {
            i++;
        }
    }
    return doubled_back;
}

static double side_of(RnVec2 from, RnVec2 to, RnVec2 point) {
    return rn_vec2_cross(rn_vec2_subtract(to, from), rn_vec2_subtract(point, from));
}

static bool is_on_edge(RnVec2 from, RnVec2 to, RnVec2 point) {
    const double near = THINNEST / 100;
    RnVec2 edge = rn_vec2_subtract(to, from), reach = rn_vec2_subtract(point, from);
    double along = rn_vec2_dot(reach, edge), square = rn_vec2_dot(edge, edge), across = rn_vec2_cross(edge, reach);
    return rn_vec2_dot(reach, reach) < near * near ||
           (along >= 0 && along <= square && across * across < near * near * square);
}

/* Touching counts. */
static bool crosses_itself(const RnOutline *outline) {
    for (unsigned i = 0; i < outline->point_count; i++) {
        RnVec2 a = outline->points[i], b = point_at(outline, i + 1);
        for (unsigned k = i + 2; k < i + outline->point_count; k++) {
            RnVec2 c = point_at(outline, k), d = point_at(outline, k + 1);
            if (is_on_edge(a, b, c) ||
                (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0))
                return true;
        }
    }
    return false;
}

static int compare_points(const void *first, const void *second) {
    const RnVec2 *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

/* Makes it the convex hull of its points, by a chain along each side. */
static void wrap(RnOutline *outline) {
    RnVec2 hull[2 * RN_MAX_OUTLINE_POINTS];
    unsigned count = 0, total = outline->point_count;
    qsort(outline->points, total, sizeof(RnVec2), compare_points);
    for (unsigned side = 0; side < 2; side++) {
        for (unsigned i = 0, first = count; i < total; i++) {
            RnVec2 point = outline->points[side ? total - 1 - i : i];
            while (count >= first + 2 && side_of(hull[count - 2], hull[count - 1], point) <= 0)
                count--;
            hull[count++] = point;
        }
        count--;
    }
    outline->point_count = count < total ? count : total;
    memcpy(outline->points, hull, outline->point_count * sizeof(RnVec2));
    drop_needless_points(outline);
}

static void wind(RnOutline *outline) {
    double area = 0;
    for (unsigned i = 1; i + 1 < outline->point_count; i++)
        area += rn_vec2_cross(rn_vec2_subtract(outline->points[i], outline->points[0]),
                              rn_vec2_subtract(outline->points[i + 1], outline->points[0]));
    for (unsigned i = 0, k = outline->point_count - 1; area < 0 && i < k; i++, k--) {
        RnVec2 point = outline->points[i];
        outline->points[i] = outline->points[k];
        outline->points[k] = point;
    }
}

/* Whether all its points are near the line of one of its edges. */
static bool is_too_thin(const RnOutline *outline) {
    for (unsigned i = 0; i < outline->point_count; i++) {
        RnVec2 from = outline->points[i], to = point_at(outline, i + 1);
        double deepest = 0;
        for (unsigned k = 0; k < outline->point_count; k++)
            deepest = fmax(deepest, fabs(side_of(from, to, outline->points[k])));
        if (deepest < THINNEST * rn_vec2_distance(from, to))
            return true;
    }
    return outline->point_count < 3;
}

static RnVec2 farthest_from(const RnOutline *outline, RnVec2 from) {
    RnVec2 farthest = from;
    for (unsigned i = 0; i < outline->point_count; i++)
        if (rn_vec2_distance(outline->points[i], from) > rn_vec2_distance(farthest, from))
            farthest = outline->points[i];
    return farthest;
}

static RnRepair make_stand_in(RnOutline *outline) {
    RnVec2 from = farthest_from(outline, outline->point_count > 0 ? outline->points[0] : (RnVec2){0});
    RnVec2 to = farthest_from(outline, from), along = rn_vec2_direction(rn_vec2_subtract(to, from));
    if (rn_vec2_distance(from, to) < THINNEST) {
        rn_outline_make_box(outline, from, (RnVec2){SQUARE_SIDE, SQUARE_SIDE});
        return RN_REPAIR_TOO_FEW;
    }
    RnVec2 side = {along.y * BAR_THICKNESS / 2, -along.x * BAR_THICKNESS / 2};
    *outline = (RnOutline){
        4, {rn_vec2_add(from, side), rn_vec2_add(to, side), rn_vec2_subtract(to, side), rn_vec2_subtract(from, side)}};
    return RN_REPAIR_IN_LINE;
}

RnRepair rn_outline_repair(RnOutline *outline) {
    for (unsigned i = 0; i < outline->point_count; i++)
        outline->points[i] = bring_near(outline->points[i]);
    RnOutline mended = *outline;
    RnRepair repair = drop_needless_points(&mended) ? RN_REPAIR_DOUBLED_BACK : RN_REPAIR_NONE;
    if (mended.point_count >= 3 && crosses_itself(&mended)) {
        mended = *outline;
        wrap(&mended);
        repair = RN_REPAIR_CROSSED;
    }
    if (is_too_thin(&mended))
        return make_stand_in(outline);
    *outline = mended;
    return repair;
}

RnOutlineVerdict rn_outline_tidy(RnOutline *outline) {
    outline->center = bring_near(outline->center);
    outline->spine = bring_near(outline->spine);
    outline->radius = rn_physics_clamp(outline->radius, LARGEST);
    outline->is_capsule &= length(outline->spine) >= THINNEST / 2;
    if (outline->point_count == 0)
        return 2 * outline->radius < THINNEST ? RN_OUTLINE_TOO_THIN : RN_OUTLINE_FINE;
    for (unsigned i = 0; i < outline->point_count; i++)
        outline->points[i] = bring_near(outline->points[i]);
    drop_needless_points(outline);
    /* Shrinking a proper outline, and dropping points, can bring its sides together. */
    if (outline->point_count > 3 && crosses_itself(outline))
        wrap(outline);
    wind(outline);
    return is_too_thin(outline) ? RN_OUTLINE_TOO_THIN : RN_OUTLINE_FINE;
}

static RnOutlineMass measure_capsule(const RnOutline *outline) {
    double radius = outline->radius, half = length(outline->spine);
    double box = 4 * radius * half, ends = M_PI * radius * radius, end_centroid = 4 * radius / (3 * M_PI);
    double inertia = box * (radius * radius + half * half) / 3 +
                     ends * (radius * radius / 2 + half * half + 2 * half * end_centroid);
    return (RnOutlineMass){box + ends, outline->center, inertia / (box + ends)};
}

RnOutlineMass rn_outline_measure(const RnOutline *outline) {
    if (outline->is_capsule)
        return measure_capsule(outline);
    if (outline->point_count == 0) {
        double square = outline->radius * outline->radius;
        return (RnOutlineMass){M_PI * square, outline->center, square / 2};
    }
    /* A fan of triangles from the first point, each weighted by its area. */
    RnVec2 origin = outline->points[0], moment = {0};
    double area = 0, inertia = 0;
    for (unsigned i = 1; i + 1 < outline->point_count; i++) {
        RnVec2 a = rn_vec2_subtract(outline->points[i], origin), b = rn_vec2_subtract(outline->points[i + 1], origin);
        double part = rn_vec2_cross(a, b) / 2;
        area += part;
        moment = (RnVec2){moment.x + part * (a.x + b.x) / 3, moment.y + part * (a.y + b.y) / 3};
        inertia += part * (rn_vec2_dot(a, a) + rn_vec2_dot(a, b) + rn_vec2_dot(b, b)) / 6;
    }
    RnVec2 center = {moment.x / area, moment.y / area};
    return (RnOutlineMass){
        area, {origin.x + center.x, origin.y + center.y}, inertia / area - rn_vec2_dot(center, center)};
}
