/* Whatever points a polygon is given, its pieces are convex and cover just what it does. */
#include "runtime/geometry/vectors.h"
#include "runtime/physics/outline.h"
#include "runtime/physics/silhouette.h"

#include <glib.h>

/* By the even-odd rule, which knows nothing of pieces. */
static bool holds(const RnOutline *outline, RnVec2 point) {
    bool is_inside = false;
    for (unsigned i = 0; i < outline->point_count; i++) {
        RnVec2 a = outline->points[i], b = outline->points[(i + 1) % outline->point_count];
        is_inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return is_inside;
}

static void assert_convex(const RnOutline *outline) {
    for (unsigned i = 0; i < outline->point_count; i++) {
        RnVec2 from = outline->points[i];
        RnVec2 edge = rn_vec2_subtract(outline->points[(i + 1) % outline->point_count], from);
        for (unsigned k = 0; k < outline->point_count; k++)
            g_assert_cmpfloat(rn_vec2_cross(edge, rn_vec2_subtract(outline->points[k], from)), >, -1e-6);
    }
}

/* Stars are proper and concave. Points on a coarse grid cross, touch, repeat and line up. */
static RnOutline make_outline(GRand *random, bool is_star) {
    RnOutline outline = {g_rand_int_range(random, is_star ? 5 : 0, is_star ? RN_MAX_OUTLINE_POINTS + 1 : 9)};
    for (unsigned i = 0; i < outline.point_count; i++) {
        double angle = -2 * G_PI * i / outline.point_count, radius = g_rand_double_range(random, 20, 100);
        outline.points[i] =
            is_star ? (RnVec2){radius * cos(angle), radius * sin(angle)}
                    : (RnVec2){40.0 * g_rand_int_range(random, -2, 3), 40.0 * g_rand_int_range(random, -2, 3)};
    }
    return outline;
}

static void check_pieces(GRand *random, const RnOutline *outline, unsigned most_corners) {
    RnPieces pieces;
    RnOutline parts[G_N_ELEMENTS(pieces.items)];
    rn_outline_split(outline, most_corners, &pieces);
    double area = 0;
    for (unsigned i = 0; i < pieces.count; i++) {
        rn_outline_of_piece(outline, &pieces.items[i], &parts[i]);
        g_assert_cmpuint(parts[i].point_count, <=, most_corners);
        assert_convex(&parts[i]);
        area += rn_outline_measure(&parts[i]).area;
    }
    g_assert_cmpfloat_with_epsilon(area, rn_outline_measure(outline).area, 1e-6);
    for (unsigned probe = 0; probe < 20; probe++) {
        RnVec2 point = {g_rand_double_range(random, -100, 100), g_rand_double_range(random, -100, 100)};
        unsigned holders = 0;
        for (unsigned i = 0; i < pieces.count; i++)
            holders += holds(&parts[i], point);
        g_assert_cmpuint(holders, ==, holds(outline, point));
    }
}

static void test_pieces(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    unsigned repairs = 0;
    for (unsigned round = 0; round < 4000; round++) {
        bool is_star = round % 8 == 0;
        RnOutline outline = make_outline(random, is_star);
        RnRepair repair = rn_outline_repair(&outline);
        repairs |= 1u << repair;
        g_assert_true(!is_star || repair == RN_REPAIR_NONE);
        g_assert_cmpint(rn_outline_tidy(&outline), ==, RN_OUTLINE_FINE);
        check_pieces(random, &outline, round % 3 ? 8 : RN_MAX_OUTLINE_POINTS);
    }
    g_assert_cmphex(repairs, ==, (2u << RN_REPAIR_DOUBLED_BACK) - 1);
}

/* Its polygon is measured by another formula, and is a little larger. */
static void test_capsule_mass(void) {
    RnOutline outline;
    rn_outline_make_capsule(&outline, (RnVec2){3, 4}, (RnVec2){30, 70});
    RnOutlineMass exact = rn_outline_measure(&outline);
    outline.is_capsule = false;
    RnOutlineMass rough = rn_outline_measure(&outline);
    g_assert_cmpfloat_with_epsilon(exact.area / rough.area, 1, 0.005);
    g_assert_cmpfloat_with_epsilon(exact.gyration / rough.gyration, 1, 0.005);
    g_assert_cmpfloat(rn_vec2_distance(exact.centroid, rough.centroid), <, 1e-9);
}

static void check_tracing(const RnVec2 *corners, unsigned count) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 128, 128);
    RnOutline outline;
    g_assert_false(rn_outline_trace(&outline, image));
    cairo_t *cr = cairo_create(image);
    for (unsigned i = 0; i < count; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
    /* A speck apart from the rest. */
    cairo_rectangle(cr, 120, 0, 4, 4);
    cairo_fill(cr);
    cairo_destroy(cr);
    g_assert_true(rn_outline_trace(&outline, image));
    cairo_surface_destroy(image);
    g_assert_cmpuint(outline.point_count, ==, count);
    for (unsigned i = 0; i < count; i++) {
        double nearest = INFINITY;
        for (unsigned k = 0; k < count; k++)
            nearest = fmin(nearest, rn_vec2_distance(corners[i], outline.points[k]));
        g_assert_cmpfloat(nearest, <, 3);
    }
}

static void test_tracing(void) {
    check_tracing((RnVec2[]){{0, 0}, {128, 128}, {0, 128}}, 3);
    check_tracing((RnVec2[]){{10, 50}, {110, 50}, {110, 53}, {10, 53}}, 4);
    check_tracing((RnVec2[]){{10, 10}, {64, 70}, {110, 20}, {100, 120}, {20, 110}}, 5);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/pieces", test_pieces);
    g_test_add_func("/outline/capsule-mass", test_capsule_mass);
    g_test_add_func("/outline/tracing", test_tracing);
    return g_test_run();
}
