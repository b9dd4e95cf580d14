/* The library: services whose members depend on nothing but their arguments.
 *
 * They use only a call's args, results, place, import, heap and vm, so they run with or without a world. A generic
 * member reads its types from the import, which must therefore name every parameter and result that mentions T. They
 * charge the heap's budget by size, and no argument can crash or hang them. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/easings.h"

extern const RnDescriptor rn_math_library, rn_angle_library, rn_vector_library, rn_color_library, rn_easing_library,
    rn_curve_library, rn_gradient_library, rn_noise_library, rn_text_library, rn_list_library, rn_map_library,
    rn_grid_library;

/* For a catalog's list. */
#define RN_LIBRARY_DESCRIPTORS                                                                                         \
    &rn_math_library, &rn_angle_library, &rn_vector_library, &rn_color_library, &rn_easing_library, &rn_curve_library, \
        &rn_gradient_library, &rn_noise_library, &rn_text_library, &rn_list_library, &rn_map_library, &rn_grid_library

/* What components share with the library. */

/* Eases `t`, which is held between 0 and 1, by an index into rn_easings. */
double rn_ease(unsigned easing, double t);

/* Exact at right angles. */
double rn_sin_degrees(double degrees);
double rn_cos_degrees(double degrees);
/* The angle of a step, which is 0 for no step. */
double rn_direction_degrees(double x, double y);
/* The shorter turn between two angles: more than -180, and at most 180. */
double rn_angle_difference(double from, double to);

/* Blends with premultiplied alpha, so that a transparent end adds none of its colour. */
RnColor rn_color_mix(RnColor from, RnColor to, double amount);

/* Points and stops may be in any order. Beyond the ends, their values go on. */
double rn_curve_sample(const RnList *curve, double time);
RnColor rn_gradient_sample(const RnList *gradient, double at);
