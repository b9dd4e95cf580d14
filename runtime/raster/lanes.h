/* Vectors of RN_LANES pixels, for the kernels. Each kernel is written once and built for 8, 4 and 1 lanes. They use
 * only operations that round alike at every width, so all three give the same pixels. */
#pragma once

#include "runtime/raster/ops.h"

#include <math.h>
#include <string.h>

#if RN_LANES > 1
#include <immintrin.h>
#endif

#define RN_KERNEL(name) G_PASTE(G_PASTE(rn_##name, _), RN_LANES)
#define INLINE static inline __attribute__((always_inline))

typedef guint32 Pixels __attribute__((vector_size(4 * RN_LANES)));
typedef guint16 Halves __attribute__((vector_size(4 * RN_LANES))); /* Two channels of each pixel. */
typedef gint32 Ints __attribute__((vector_size(4 * RN_LANES)));
typedef float Floats __attribute__((vector_size(4 * RN_LANES)));

INLINE Ints lane_numbers(void) {
    static const gint32 numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    Ints lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

INLINE Floats splat(float value) {
    return value - (Floats){0};
}

INLINE Floats to_floats(Ints ints) {
    return __builtin_convertvector(ints, Floats);
}

/* Towards zero. */
INLINE Ints to_ints(Floats floats) {
    return __builtin_convertvector(floats, Ints);
}

/* `first`, `first` + 1, and so on. */
INLINE Floats count_from(int first) {
    return to_floats(lane_numbers() + first);
}

INLINE Floats choose(Ints mask, Floats yes, Floats no) {
    return (Floats)(((Ints)yes & mask) | ((Ints)no & ~mask));
}

INLINE Floats load(const float *from) {
    Floats floats;
    memcpy(&floats, from, sizeof floats);
    return floats;
}

INLINE void store(float *to, Floats floats) {
    memcpy(to, &floats, sizeof floats);
}

/* least() and most() give `b` if either is not a number. */
#if RN_LANES == 8
#define least (Floats) _mm256_min_ps
#define most (Floats) _mm256_max_ps
#define root (Floats) _mm256_sqrt_ps
#elif RN_LANES == 4
#define least (Floats) _mm_min_ps
#define most (Floats) _mm_max_ps
#define root (Floats) _mm_sqrt_ps
#else
INLINE Floats least(Floats a, Floats b) {
    return a[0] < b[0] ? a : b;
}

INLINE Floats most(Floats a, Floats b) {
    return a[0] > b[0] ? a : b;
}

INLINE Floats root(Floats floats) {
    return (Floats){sqrtf(floats[0])};
}
#endif

/* What is not a number becomes `low`. */
INLINE Floats clamp(Floats floats, float low, float high) {
    return least(most(floats, splat(low)), splat(high));
}

INLINE Floats magnitude(Floats floats) {
    return (Floats)((Ints)floats & G_MAXINT32);
}

/* Takes 32-bit words of any type. */
INLINE Pixels gather(const void *words, Ints indices) {
#if RN_LANES == 8
    return (Pixels)_mm256_i32gather_epi32(words, (__m256i)indices, 4);
#else
    guint32 found[RN_LANES];
    for (int i = 0; i < RN_LANES; i++)
        memcpy(&found[i], (const guint32 *)words + indices[i], sizeof *found);
#if RN_LANES == 4
    return (Pixels){found[0], found[1], found[2], found[3]};
#else
    return (Pixels){found[0]};
#endif
#endif
}

typedef struct {
    Pixels left, right;
} Pairs;

#if RN_LANES > 1
INLINE __m128 load_two_pairs(const guint32 *pixels, const guint32 *indices) {
    return _mm_loadh_pi((__m128)_mm_loadl_epi64((const void *)(pixels + indices[0])),
                        (const void *)(pixels + indices[1]));
}
#endif

/* The pixels at some indices, and those after them. A load for each pair is quicker than two gathers. */
INLINE Pairs gather_pairs(const guint32 *pixels, const guint32 indices[RN_LANES]) {
#if RN_LANES == 8
    __m256 a = _mm256_set_m128(load_two_pairs(pixels, indices + 4), load_two_pairs(pixels, indices));
    __m256 b = _mm256_set_m128(load_two_pairs(pixels, indices + 6), load_two_pairs(pixels, indices + 2));
    return (Pairs){(Pixels)_mm256_shuffle_ps(a, b, 0x88), (Pixels)_mm256_shuffle_ps(a, b, 0xdd)};
#elif RN_LANES == 4
    __m128 a = load_two_pairs(pixels, indices), b = load_two_pairs(pixels, indices + 2);
    return (Pairs){(Pixels)_mm_shuffle_ps(a, b, 0x88), (Pixels)_mm_shuffle_ps(a, b, 0xdd)};
#else
    return (Pairs){{pixels[*indices]}, {pixels[*indices + 1]}};
#endif
}

/* A gather that is quicker, for indices below RN_LANES. */
INLINE Floats gather_near(const float *floats, Ints indices) {
#if RN_LANES == 8
    return _mm256_permutevar8x32_ps(load(floats), (__m256i)indices);
#else
    return (Floats)gather(floats, indices);
#endif
}

/* These two touch only `count` pixels, if that is fewer than a vector. The rest are clear. */
INLINE Pixels load_pixels(const guint32 *from, int count) {
    Pixels pixels = {0};
    if (G_LIKELY(count >= RN_LANES)) {
        memcpy(&pixels, from, sizeof pixels);
        return pixels;
    }
#if RN_LANES == 8
    return (Pixels)_mm256_maskload_epi32((const int *)from, (__m256i)(lane_numbers() < count));
#elif RN_LANES == 4
    return (Pixels){from[0], count > 1 ? from[1] : 0, count > 2 ? from[2] : 0};
#else
    return pixels;
#endif
}

INLINE void store_pixels(guint32 *to, Pixels pixels, int count) {
    if (G_LIKELY(count >= RN_LANES)) {
        memcpy(to, &pixels, sizeof pixels);
        return;
    }
#if RN_LANES == 8
    _mm256_maskstore_epi32((int *)to, (__m256i)(lane_numbers() < count), (__m256i)pixels);
#else
    for (int i = 0; i < RN_LANES - 1; i++)
        if (i < count)
            to[i] = pixels[i];
#endif
}

/* Bytes */

INLINE Pixels splat_pixel(guint32 pixel) {
    return pixel + (Pixels){0};
}

INLINE Halves red_and_blue(Pixels pixels) {
    return (Halves)pixels & 0xff;
}

INLINE Halves alpha_and_green(Pixels pixels) {
    return (Halves)pixels >> 8;
}

INLINE Pixels join(Halves red_blue, Halves alpha_green) {
    return (Pixels)(red_blue | alpha_green << 8);
}

/* A number of each pixel, in both of its halves. */
INLINE Halves twice(Pixels numbers) {
    return (Halves)(numbers | numbers << 16);
}

/* a × b / 255, to the nearest. */
INLINE Halves product(Halves a, Halves b) {
    Halves sum = a * b + 128;
    return (sum + (sum >> 8)) >> 8;
}

/* `shares` go from 0 to 255. */
INLINE Pixels fade(Pixels pixels, Pixels shares) {
    return join(product(red_and_blue(pixels), twice(shares)), product(alpha_and_green(pixels), twice(shares)));
}

INLINE Pixels modulate(Pixels a, Pixels b) {
    return join(product(red_and_blue(a), red_and_blue(b)), product(alpha_and_green(a), alpha_and_green(b)));
}

INLINE Pixels to_shares(Floats fractions) {
    return (Pixels)to_ints(fractions * 255 + 0.5f);
}

/* Floats */

typedef struct {
    Floats channels[3], alpha;
} Colors;

#define FOR_EACH_CHANNEL(c) _Pragma("GCC unroll 3") for (int c = 0; c < 3; c++)

INLINE Colors unpack(Pixels pixels) {
    Colors colors = {.alpha = to_floats((Ints)(pixels >> 24)) * (1.0f / 255)};
    FOR_EACH_CHANNEL(c)
    colors.channels[c] = to_floats((Ints)(pixels >> (16 - 8 * c) & 0xff)) * (1.0f / 255);
    return colors;
}

/* Opaque. */
INLINE Pixels pack(const Colors *colors) {
    Pixels pixels = splat_pixel(0xff000000);
    FOR_EACH_CHANNEL(c)
    pixels |= to_shares(clamp(colors->channels[c], 0, 1)) << (16 - 8 * c);
    return pixels;
}

INLINE Floats luma(const Colors *colors) {
    return colors->channels[0] * 0.2126f + colors->channels[1] * 0.7152f + colors->channels[2] * 0.0722f;
}

/* The curves are for linear light, which is near enough the square of what is stored. The second is Narkowicz's fit. */
INLINE Floats map_tone(Floats stored, RnToneMap map) {
    Floats x = stored * stored;
    if (map == RN_TONE_NONE)
        return stored;
    if (map == RN_TONE_REINHARD)
        return root(x / (x + 1));
    x *= 0.6f;
    return root(x * (x * 2.51f + 0.03f) / (x * (x * 2.43f + 0.59f) + 0.14f));
}
