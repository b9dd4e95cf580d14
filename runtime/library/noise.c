/* Noise is worked out from a hash of the lattice points around a position, so it needs no tables or state. Games
 * build their levels from it: what a position and seed give must never change. */
#include "runtime/library/family.h"

enum {
    MOST_OCTAVES = 16,
    SAMPLE_COST = 8, /* In items. */
};

/* SplitMix64's finaliser. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Hashing the bits, not a cast to an integer, is defined for every number. */
static uint64_t mix(uint64_t hash, double number) {
    RnSlot slot = {.number = isnan(number) || number == 0 ? 0 : number};
    return scramble((hash + UINT64_C(0x9e3779b97f4a7c15)) ^ slot.bits);
}

/* From 0 up to 1. */
static double to_fraction(uint64_t hash) {
    return (double)(hash >> 11) * 0x1p-53;
}

static double fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* Gradient noise over the remaining axes. Each lattice point has a slope from -1 to 1 along each axis; `offsets` are
 * the distances from the point along the axes that have been settled. */
static double blend_corners(const double *position, double *offsets, unsigned axis, unsigned axis_count,
                            uint64_t hash) {
    if (axis == axis_count) {
        double height = 0;
        for (unsigned i = 0; i < axis_count; i++, hash >>= 21)
            height += ((double)(hash & 0x1fffff) * 0x1p-20 - 1) * offsets[i];
        return height;
    }
    double cell = floor(position[axis]), within = position[axis] - cell, sides[2];
    for (unsigned side = 0; side < 2; side++) {
        offsets[axis] = within - side;
        sides[side] = blend_corners(position, offsets, axis + 1, axis_count, mix(hash, cell + side));
    }
    return rn_blend(sides[0], sides[1], fade(within));
}

static double smooth_noise(const double *position, unsigned axis_count, uint64_t seed) {
    /* Such noise is 0 at every lattice point, so the lattice is moved away from the whole numbers that designers try.
     * The gain fills the range; the rare peak beyond it is cut. */
    static const double shifts[] = {0.3819, 0.2928, 0.6339}, gain = 1.8;
    double shifted[3], offsets[3];
    for (unsigned i = 0; i < axis_count; i++)
        shifted[i] = isfinite(position[i]) ? position[i] + shifts[i] : 0;
    return rn_hold_between(gain * blend_corners(shifted, offsets, 0, axis_count, seed), -1, 1);
}

/* The arguments are the position's parts, then the seed. */
static void give_smooth_noise(RnCall *call, unsigned axis_count) {
    double position[3];
    for (unsigned i = 0; i < axis_count; i++)
        position[i] = call->args[i].number;
    rn_spend(call, SAMPLE_COST);
    call->results[0].number = smooth_noise(position, axis_count, mix(0, call->args[axis_count].number));
}

static void noise_1d(RnCall *call) {
    give_smooth_noise(call, 1);
}

static void noise_2d(RnCall *call) {
    give_smooth_noise(call, 2);
}

static void noise_3d(RnCall *call) {
    give_smooth_noise(call, 3);
}

static void noise_fractal(RnCall *call) {
    const RnValue *args = call->args;
    size_t octaves = MAX(rn_count(args[2].number, MOST_OCTAVES), 1);
    double position[] = {args[0].number, args[1].number}, sum = 0, weight = 1, total_weight = 0;
    uint64_t seed = mix(0, args[4].number);
    rn_spend(call, octaves * SAMPLE_COST);
    for (size_t i = 0; i < octaves; i++, seed = mix(seed, 0)) {
        sum += weight * smooth_noise(position, 2, seed);
        total_weight += weight;
        weight *= rn_hold_between(args[3].number, 0, 1);
        position[0] *= 2;
        position[1] *= 2;
    }
    call->results[0].number = sum / total_weight;
}

static uint64_t hash_cell(double x, double y, double seed) {
    return mix(mix(mix(0, seed), x), y);
}

/* Each cell holds one spot. A spot two cells away is further than 1, which is the most that this gives. */
static void noise_cells(RnCall *call) {
    double x = call->args[0].number, y = call->args[1].number, nearest = 1;
    rn_spend(call, 2 * SAMPLE_COST);
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            double left = floor(x) + column, top = floor(y) + row;
            uint64_t hash = hash_cell(left, top, call->args[2].number);
            nearest = fmin(nearest, hypot(left + to_fraction(hash) - x, top + to_fraction(scramble(hash)) - y));
        }
    }
    call->results[0].number = nearest;
}

FORMULA_3(noise_hash, to_fraction(hash_cell(a, b, c)))

#define X NUMBER("x", N_("X"))
#define Y NUMBER("y", N_("Y"))
#define SEED NUMBER("seed", N_("Seed"), .help = N_("Each seed gives another pattern."))
#define GIVES_NUMBER GIVES(&rn_type_number)

static const RnMember members[] = {
    VALUE("line", noise_1d, QUALIFIED, N_("Noise 1D"),
          N_("Wanders smoothly between -1 and 1, with about one bump for each step of 1."), TAKES(X, SEED),
          GIVES_NUMBER, .keywords = "perlin wobble shake flicker"),
    VALUE("plane", noise_2d, QUALIFIED, N_("Noise 2D"), N_("Smooth hills and valleys between -1 and 1."),
          TAKES(X, Y, SEED), GIVES_NUMBER, .keywords = "perlin terrain"),
    VALUE("space", noise_3d, QUALIFIED, N_("Noise 3D"),
          N_("Smooth hills and valleys between -1 and 1 that change with Z, which can be time."),
          TAKES(X, Y, NUMBER("z", N_("Z")), SEED), GIVES_NUMBER, .keywords = "perlin"),
    VALUE("fractal", noise_fractal, QUALIFIED, N_("Fractal Noise"),
          N_("Layers of 2D noise, each twice as fine as the last, between -1 and 1."),
          TAKES(X, Y, WHOLE("octaves", N_("Layers"), .minimum = 1, .maximum = MOST_OCTAVES, .default_number = 4),
                FRACTION("roughness", N_("Roughness"), .default_number = 0.5), SEED),
          GIVES_NUMBER, .keywords = "fbm terrain clouds"),
    VALUE("cells", noise_cells, QUALIFIED, N_("Cell Noise"),
          N_("The distance, up to 1, to the nearest of spots scattered one to a square."), TAKES(X, Y, SEED),
          GIVES_NUMBER, .keywords = "worley voronoi"),
    VALUE("hash", noise_hash, QUALIFIED, N_("Fixed Random"),
          N_("A number from 0 up to 1 that looks random, but is always the same for the same inputs."),
          TAKES(X, Y, SEED), GIVES_NUMBER, .keywords = "white"),
    {0},
};

const RnDescriptor rn_noise_library = {
    .id = "Noise",
    .label = N_("Noise"),
    .help = N_("Natural-looking patterns. The same position and seed always give the same number."),
    .category = N_("Maths"),
    .kind = RN_DESCRIPTOR_SERVICE,
    .members = members,
};
