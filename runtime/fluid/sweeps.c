#include "runtime/fluid/sweeps.h"

#include "runtime/raster/lanes.h"

/* Drops that are nearer than this push each other apart, which pressure alone does not do at the surface. */
#define PERSONAL_SPACE 0.8f
/* No more compression than this is undone in a microstep, so that drops that are forced together do not explode. */
#define MOST_EXCESS 0.25f
/* The stiffest mode of a lattice is about this many times its diagonal, and Chebyshev's iteration must not pass it. */
#define STIFFEST 3.0f
#define STEEPNESS (20 * RN_DROP_PEAK / (RN_DROP_RANGE * RN_DROP_RANGE))

typedef struct {
    Floats x, y;
} Points;

INLINE Points gather_points(const RnPair *first, size_t stride, const guint16 *indices) {
    guint32 words[RN_LANES];
#pragma GCC unroll 8
    for (int i = 0; i < RN_LANES; i++)
        words[i] = indices[i] * (guint32)(stride / sizeof(guint32));
    const Pairs pairs = gather_pairs((const guint32 *)first, words);
    return (Points){(Floats)pairs.left, (Floats)pairs.right};
}

INLINE Floats gather_floats(const float *floats, const guint16 *at) {
#if RN_LANES == 8
    return (Floats){floats[at[0]], floats[at[1]], floats[at[2]], floats[at[3]],
                    floats[at[4]], floats[at[5]], floats[at[6]], floats[at[7]]};
#elif RN_LANES == 4
    return (Floats){floats[at[0]], floats[at[1]], floats[at[2]], floats[at[3]]};
#else
    return (Floats){floats[*at]};
#endif
}

/* A bit for each lane. */
INLINE unsigned bits_of(Ints mask) {
#if RN_LANES == 8
    return _mm256_movemask_ps((__m256)mask);
#elif RN_LANES == 4
    return _mm_movemask_ps((__m128)mask);
#else
    return mask[0] & 1;
#endif
}

int RN_KERNEL(list_neighbours)(const RnDropArrays *arrays, unsigned drop, const RnDropRun *runs, unsigned count) {
    /* Only so many of a run are looked at, which bounds the work however hard the liquid is crushed. */
    const unsigned longest_run = 4 * RN_RUN_SLACK;
    const float *xs = arrays->xs, *ys = arrays->ys, own_x = xs[drop], own_y = ys[drop];
    RnNeighbours *neighbours = arrays->blocks[drop / RN_BLOCK].neighbours;
    int found = 0;
    for (const RnDropRun *run = runs; run < runs + count; run++) {
        for (unsigned k = run->first, end = MIN(run->end, k + longest_run); k < end; k += RN_RUN_SLACK) {
            const unsigned length = MIN(end - k, RN_RUN_SLACK);
            unsigned near = 0;
#pragma GCC unroll 6
            for (unsigned i = 0; i < (RN_LANES > 1 ? RN_RUN_SLACK : length); i += RN_LANES) {
                const Floats x = load(xs + k + i) - own_x, y = load(ys + k + i) - own_y;
                near |= bits_of(x * x + y * y < RN_DROP_RANGE * RN_DROP_RANGE) << i;
            }
            near &= ((1u << length) - 1) & ~(drop - k < length ? 1u << (drop - k) : 0);
            for (; near && found < RN_MAX_DROP_NEIGHBOURS; near &= near - 1)
                neighbours[found++].index[drop % RN_BLOCK] = k + __builtin_ctz(near);
        }
    }
    return found;
}

static const guint16 in_order[RN_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};

void RN_KERNEL(weigh_drops)(const RnDropArrays *arrays, unsigned first, unsigned end, float lag) {
    const RnDrop *drops = arrays->drops;
    for (unsigned i = first * RN_BLOCK; i < end * RN_BLOCK; i += RN_LANES) {
        RnDropBlock *block = &arrays->blocks[i / RN_BLOCK];
        const unsigned lane = i % RN_BLOCK;
        const Points at = gather_points(&drops[i].at, sizeof *drops, in_order);
        const Points velocity = gather_points(&drops[i].velocity, sizeof *drops, in_order);
        Points slope = {load(block->solids.x + lane), load(block->solids.y + lane)}, drift = {0}, part = {0};
        Floats density = RN_DROP_PEAK + load(block->solids.density + lane), squares = {0}, stir = {0};
        for (RnNeighbours *each = block->neighbours, *last = each + block->neighbour_count; each < last; each++) {
            const Points there = gather_points(&drops->at, sizeof *drops, each->index + lane);
            const Points flow = gather_points(&drops->velocity, sizeof *drops, each->index + lane);
            const Floats x = there.x - at.x, y = there.y - at.y, distance = root(x * x + y * y);
            const Floats q = least(distance * (1 / RN_DROP_RANGE), splat(1)), rest = 1 - q;
            const Floats weight = RN_DROP_WEIGHT(q, rest);
            const Floats vx = flow.x - velocity.x, vy = flow.y - velocity.y;
            const Floats old_x = x - lag * vx, old_y = y - lag * vy;
            const Floats old_rest = most(1 - root(old_x * old_x + old_y * old_y) * (1 / RN_DROP_RANGE), splat(0));
            const Floats steepness = STEEPNESS * old_rest * old_rest * old_rest;
            const Floats gx = steepness * old_x, gy = steepness * old_y;
            const Floats overlap = most(PERSONAL_SPACE - distance, splat(0));
            store(each->x + lane, gx);
            store(each->y + lane, gy);
            density += weight;
            squares += gx * gx + gy * gy;
            stir += weight * (vx * vx + vy * vy);
            slope = (Points){slope.x + gx, slope.y + gy};
            drift = (Points){drift.x + weight * vx, drift.y + weight * vy};
            part = (Points){part.x - overlap * x, part.y - overlap * y};
        }
        const Floats stiffness = STIFFEST * (squares + slope.x * slope.x + slope.y * slope.y);
        store(block->rates + lane, 1 / (most(stiffness, splat(1)) + load(block->solids.give + lane)));
        store(block->density + lane, density);
        store(block->x + lane, slope.x);
        store(block->y + lane, slope.y);
        store(block->drift_x + lane, drift.x);
        store(block->drift_y + lane, drift.y);
        store(block->stir + lane, stir);
        store(block->part_x + lane, part.x);
        store(block->part_y + lane, part.y);
    }
}

void RN_KERNEL(press_drops)(const RnDropArrays *arrays, unsigned first, unsigned end, RnPass pass) {
    const RnPair *shifts = arrays->shifts;
    for (unsigned i = first * RN_BLOCK; i < end * RN_BLOCK; i += RN_LANES) {
        RnDropBlock *block = &arrays->blocks[i / RN_BLOCK];
        const unsigned lane = i % RN_BLOCK;
        Floats error = least(load(block->density + lane) - 1, splat(MOST_EXCESS)) + load(block->solids.closing + lane);
        Floats pressure = {0}, stride = {0};
        if (!pass.is_first) {
            const Points own = gather_points(shifts + i, sizeof *shifts, in_order);
            error += own.x * load(block->x + lane) + own.y * load(block->y + lane);
            for (const RnNeighbours *each = block->neighbours, *last = each + block->neighbour_count; each < last;
                 each++) {
                const Points shift = gather_points(shifts, sizeof *shifts, each->index + lane);
                error -= shift.x * load(each->x + lane) + shift.y * load(each->y + lane);
            }
            pressure = load(arrays->pressures + i);
            stride = load(block->strides + lane);
        }
        /* Liquid does not pull, so a pressure stops at 0. */
        stride = most(pass.momentum * stride + pass.gain * load(block->rates + lane) * error, -pressure);
        store(block->errors + lane, error);
        store(block->strides + lane, stride);
        store(arrays->pressures + i, pressure + stride);
    }
}

void RN_KERNEL(shift_drops)(const RnDropArrays *arrays, unsigned first, unsigned end) {
    const float *pressures = arrays->pressures;
    for (unsigned i = first * RN_BLOCK; i < end * RN_BLOCK; i += RN_LANES) {
        const RnDropBlock *block = &arrays->blocks[i / RN_BLOCK];
        const unsigned lane = i % RN_BLOCK;
        Floats x = -load(pressures + i) * load(block->x + lane), y = -load(pressures + i) * load(block->y + lane);
        for (const RnNeighbours *each = block->neighbours, *last = each + block->neighbour_count; each < last; each++) {
            const Floats pressure = gather_floats(pressures, each->index + lane);
            x -= pressure * load(each->x + lane);
            y -= pressure * load(each->y + lane);
        }
#pragma GCC unroll 8
        for (int k = 0; k < RN_LANES; k++)
            arrays->shifts[i + k] = (RnPair){x[k], y[k]};
    }
}
