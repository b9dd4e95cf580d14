/* The names of the easings. runtime/library/easing.c has their shapes. */
#pragma once

/* X(name, function) */
// clang-format off
#define RN_EASING_SHAPES(X) \
    X("Sine", sine) X("Quad", quad) X("Cubic", cubic) X("Quart", quart) X("Quint", quint) \
    X("Expo", expo) X("Circ", circ) X("Back", back) X("Elastic", elastic) X("Bounce", bounce)
// clang-format on

/* For a parameter's `choices`: "linear", "constant", and then each shape in, out, and in and out. */
extern const char *const rn_easings[];
