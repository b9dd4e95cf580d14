/* Arithmetic that a compiler must fold exactly as the interpreter would work it out. */
#pragma once

#include "vm/value.h"

#include <math.h>

/* Whether the number is from +0 to below 2^32. Its bits tell in one comparison. */
static inline bool rn_fits_32_bits(double number) {
    return (RnSlot){.number = number}.bits < (RnSlot){.number = 0x1p32}.bits;
}

static inline double rn_any_remainder(double dividend, double divisor) {
    if (dividend >= 0 && dividend < 0x1p53 && divisor >= 1 && divisor < 0x1p53) {
        int64_t a = (int64_t)dividend, b = (int64_t)divisor;
        if ((double)a == dividend && (double)b == divisor)
            return (double)(a % b);
    }
    double remainder = fmod(dividend, divisor);
    if (remainder == 0)
        return 0;
    return (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

/* Takes the sign of the divisor, which is not 0. */
static inline double rn_remainder(double dividend, double divisor) {
    /* Whole numbers are the common case, and fmod() takes a step for each bit of the quotient. */
    if (rn_fits_32_bits(dividend) && rn_fits_32_bits(divisor)) {
        uint32_t a = (uint32_t)dividend, b = (uint32_t)divisor;
        if (a == dividend && b == divisor && b > 0)
            return a % b;
    }
    return rn_any_remainder(dividend, divisor);
}

static inline double rn_min(double a, double b) {
    return a < b ? a : b;
}

static inline double rn_max(double a, double b) {
    return a > b ? a : b;
}

/* Whether a counting loop makes a pass with this index. */
static inline bool rn_loop_continues(double index, double last, double step) {
    return step > 0 ? index <= last : index >= last;
}
