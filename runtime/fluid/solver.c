/* A step of the liquid. In each microstep the drops coast, and then pressures are found that shift them back to the
 * density of rest. That is linear once the gradients are fixed, so Chebyshev's iteration applies: its n passes carry
 * pressure as far as about n² plain ones. */
#include "runtime/fluid/liquid-private.h"

/* In px/s². More would only crush it. */
#define MOST_GRAVITY 20000.0
/* In spacings. It is less than the range of a solid, so no shift takes a drop through one that it has not met. */
#define LONGEST_SHIFT 0.8f
#define PARTING 0.05f
/* Deep liquid boils if gradients are taken where drops have coasted to, and so they are taken this share of a microstep
 * back. The rest of the way damps its trembling, as does holding back some of the iteration's momentum. */
#define LAG 0.8f
#define MOMENTUM 0.8f
/* The mean pressures between which the number of microsteps is left alone. Far above them, liquid trembles. */
#define LOW_PRESSURE 0.07
#define HIGH_PRESSURE 0.16

enum {
    FEWEST_MICROSTEPS = 3,
    MOST_MICROSTEPS = 8,
    LULL_TICKS = 120,
    EASY_TICKS = 10,
    BLOCKS_A_JOB = 32,
    /* Fewer drops than this are done before another thread has woken. */
    FEW_DROPS = 2500,
};

typedef struct {
    RnLiquid *liquid;
    const RnLiquidSettings *settings;
    unsigned block_count;
    float seconds; /* Of a microstep. */
    float smoothing;
} Step;

/* The liquid's stiffness goes with the square of their number, so a change makes it bounce. It comes down only after a
 * lull, or changes would keep time with the bouncing and feed it. */
static int choose_microsteps(RnLiquid *liquid, double gravity) {
    const double usual_fall = 980.0 / 8;
    const double wanted = round(FEWEST_MICROSTEPS * sqrt(gravity / liquid->spacing / usual_fall));
    const int before = MAX(liquid->microsteps, 1);
    double pressure = 0;
    for (unsigned i = 0; i < liquid->count; i++)
        pressure += liquid->arrays.drops[i].pressure;
    pressure /= liquid->count;
    liquid->lull = pressure < LOW_PRESSURE ? liquid->lull % LULL_TICKS + 1 : 0;
    const int count = before + (pressure > HIGH_PRESSURE) - (liquid->lull == LULL_TICKS);
    liquid->microsteps = (int)fmin(fmax(count, fmax(wanted, FEWEST_MICROSTEPS)), MOST_MICROSTEPS);
    const float share = (float)(before * before) / (float)(liquid->microsteps * liquid->microsteps);
    for (unsigned i = 0; share != 1 && i < liquid->count; i++)
        liquid->arrays.drops[i].pressure *= share;
    return liquid->microsteps;
}

/* Returns the longest way that any went. */
static float coast(const Step *step, RnPair gravity) {
    const RnLiquid *liquid = step->liquid;
    const float top_speed = (float)(RN_LIQUID_TOP_SPEED / liquid->spacing), seconds = step->seconds;
    float fastest = 0;
    for (RnDrop *drop = liquid->arrays.drops; drop < liquid->arrays.drops + liquid->count; drop++) {
        const RnPair velocity = drop->velocity = rn_pair_limit(
            (RnPair){drop->velocity.x + gravity.x * seconds, drop->velocity.y + gravity.y * seconds}, top_speed);
        drop->at = (RnPair){drop->at.x + velocity.x * seconds, drop->at.y + velocity.y * seconds};
        fastest = MAX(fastest, velocity.x * velocity.x + velocity.y * velocity.y);
    }
    return sqrtf(fastest) * seconds;
}

static void meet_neighbours(void *context, int job, int worker) {
    const Step *step = context;
    const unsigned first = job * BLOCKS_A_JOB, end = MIN(first + BLOCKS_A_JOB, step->block_count);
    rn_drops_find_neighbours(step->liquid, first, end);
    step->liquid->sweeps.weigh_drops(&step->liquid->arrays, first, end, LAG * step->seconds);
}

static bool is_within(const Step *step, double tolerance) {
    const float allowed = (float)tolerance * (float)step->liquid->count;
    float sum = 0;
    for (unsigned i = 0; i < step->liquid->count && sum <= allowed; i++)
        sum += MAX(step->liquid->arrays.blocks[i / RN_BLOCK].errors[i % RN_BLOCK], 0);
    return sum <= allowed;
}

/* The weights are those of the polynomials of the fourth kind, which damp every mode whenever they are cut short.
 * Returns how many passes it made. */
static int find_shifts(const Step *step) {
    RnLiquid *liquid = step->liquid;
    int done = 0;
    for (; done < step->settings->passes; done++) {
        const float n = (float)done;
        const RnPass pass = {MOMENTUM * (2 * n - 1) / (2 * n + 3), (8 * n + 4) / (2 * n + 3), done == 0};
        liquid->sweeps.press_drops(&liquid->arrays, 0, step->block_count, pass);
        if (is_within(step, done >= step->settings->passes - liquid->spared_passes ? step->settings->tolerance : 0))
            break;
        liquid->sweeps.shift_drops(&liquid->arrays, 0, step->block_count);
        rn_shores_yield(liquid);
    }
    if (done == 0)
        memset(liquid->arrays.shifts, 0, liquid->count * sizeof(RnPair));
    return done;
}

/* If the tolerance could cut any microstep short, compression would build up unopposed and then be undone at a blow,
 * which makes liquid boil. So passes are spared one at a time, after it has been met for a while. */
static void review_passes(RnLiquid *liquid, const RnLiquidSettings *settings, double compression) {
    const bool is_met = compression <= settings->tolerance;
    liquid->easy_ticks = is_met ? liquid->easy_ticks % EASY_TICKS + 1 : 0;
    const int spared = liquid->spared_passes + (liquid->easy_ticks == EASY_TICKS) - !is_met;
    liquid->spared_passes = CLAMP(spared, 0, settings->passes - 1);
}

/* Returns the energy that smoothing took. */
static double apply_shifts(const Step *step) {
    const RnDropArrays *arrays = &step->liquid->arrays;
    const float rate = 1 / step->seconds, memory = 0.1f;
    double lost = 0;
    for (unsigned i = 0; i < step->liquid->count; i++) {
        const RnDropBlock *block = &arrays->blocks[i / RN_BLOCK];
        const unsigned lane = i % RN_BLOCK;
        RnDrop *drop = &arrays->drops[i];
        const RnPair shift = rn_pair_limit((RnPair){arrays->shifts[i].x + PARTING * block->part_x[lane],
                                                    arrays->shifts[i].y + PARTING * block->part_y[lane]},
                                           LONGEST_SHIFT);
        const RnPair ease = {step->smoothing * block->drift_x[lane], step->smoothing * block->drift_y[lane]};
        lost -= ease.x * (drop->velocity.x + ease.x / 2) + ease.y * (drop->velocity.y + ease.y / 2);
        drop->at = (RnPair){drop->at.x + shift.x, drop->at.y + shift.y};
        drop->velocity.x += shift.x * rate + ease.x;
        drop->velocity.y += shift.y * rate + ease.y;
        /* The small addend keeps a fading pressure out of the slow denormals. */
        drop->pressure += memory * (arrays->pressures[i] + 1e-12f - drop->pressure);
    }
    return lost;
}

/* Speeds up the eddies, by as much as gives them `energy`. The curl of a flow is the divergence of that flow turned a
 * quarter, so the sweeps for pressure serve, and what they give conserves momentum. */
static void restore_swirl(const Step *step, double energy) {
    const RnLiquid *liquid = step->liquid;
    const RnDropArrays *arrays = &liquid->arrays;
    double along = 0, square = 0;
    for (unsigned i = 0; i < liquid->count; i++) {
        arrays->shifts[i] = (RnPair){arrays->drops[i].velocity.y, -arrays->drops[i].velocity.x};
        arrays->blocks[i / RN_BLOCK].density[i % RN_BLOCK] = 1;
    }
    liquid->sweeps.press_drops(arrays, 0, step->block_count, (RnPass){0});
    for (unsigned i = 0; i < liquid->count; i++) {
        const RnDropBlock *block = &arrays->blocks[i / RN_BLOCK];
        arrays->pressures[i] = block->solids.density[i % RN_BLOCK] > 0 ? 0 : block->errors[i % RN_BLOCK];
        along += arrays->pressures[i] * arrays->pressures[i];
    }
    liquid->sweeps.shift_drops(arrays, 0, step->block_count);
    for (unsigned i = 0; i < liquid->count; i++)
        square += arrays->shifts[i].x * arrays->shifts[i].x + arrays->shifts[i].y * arrays->shifts[i].y;
    if (!(square > 1e-9))
        return;
    const float gain = (float)MIN((sqrt(along * along + 2 * square * energy) - along) / square, step->smoothing);
    for (unsigned i = 0; i < liquid->count; i++) {
        arrays->drops[i].velocity.x += gain * arrays->shifts[i].y;
        arrays->drops[i].velocity.y -= gain * arrays->shifts[i].x;
    }
}

static int microstep(Step *step, RnPair gravity) {
    RnLiquid *liquid = step->liquid;
    const float longest_way = coast(step, gravity);
    rn_drops_sort(liquid);
    rn_shores_advance(liquid, longest_way);
    rn_shores_weigh(liquid);
    for (unsigned i = 0; i < liquid->count; i++) {
        liquid->arrays.xs[i] = liquid->arrays.drops[i].at.x;
        liquid->arrays.ys[i] = liquid->arrays.drops[i].at.y;
    }
    rn_crew_run(liquid->crew, (int)(step->block_count + BLOCKS_A_JOB - 1) / BLOCKS_A_JOB, liquid->count < FEW_DROPS,
                meet_neighbours, step);
    const int passes = find_shifts(step);
    const double lost = apply_shifts(step);
    if (step->settings->swirl > 0 && lost > 0)
        restore_swirl(step, 0.9 * step->settings->swirl * lost);
    rn_shores_rub(liquid, step->smoothing);
    rn_shores_hold(liquid);
    return passes;
}

/* Foam comes where liquid is both stirred and open to the air. */
static float foam_of(const RnLiquid *liquid, const RnDrop *drop, float stir) {
    const float calm = 25, rough = 110, fading = 0.012f;
    const float speed = sqrtf(stir / MAX(drop->crowding - RN_DROP_PEAK, 0.1f)) * (float)liquid->spacing;
    const float made = CLAMP((speed - calm) / (rough - calm), 0, 1) * drop->exposure;
    return MAX(made, drop->foam - fading - 2 * fading * drop->foam);
}

/* Weighs the drops where they have ended up, and forgets those that have gone out of reach. */
static void take_stock(const Step *step, RnLiquidReport *report) {
    RnLiquid *liquid = step->liquid;
    const unsigned count = liquid->count;
    rn_shores_weigh(liquid);
    liquid->sweeps.weigh_drops(&liquid->arrays, 0, step->block_count, 0);
    liquid->count = 0;
    for (unsigned i = 0; i < count; i++) {
        const RnDropBlock *block = &liquid->arrays.blocks[i / RN_BLOCK];
        const float density = block->density[i % RN_BLOCK], compression = MAX(density - 1, 0);
        RnDrop drop = liquid->arrays.drops[i];
        report->mean_compression += (double)compression / count;
        report->most_compression = MAX(report->most_compression, compression);
        drop.crowding = density - block->solids.density[i % RN_BLOCK];
        drop.exposure = CLAMP((0.97f - density) * 8, 0, 1);
        drop.foam = foam_of(liquid, &drop, block->stir[i % RN_BLOCK]);
        if (fabsf(drop.at.x) < RN_LIQUID_REACH && fabsf(drop.at.y) < RN_LIQUID_REACH)
            liquid->arrays.drops[liquid->count++] = drop;
    }
    liquid->is_indexed = false;
}

RnLiquidReport rn_liquid_step(RnLiquid *liquid, const RnLiquidSettings *settings, RnObstacleSet *solids) {
    RnLiquidReport report = {0};
    if (liquid->count == 0)
        return report;
    const RnPair gravity = rn_pair_limit(
        (RnPair){(float)(settings->gravity.x / liquid->spacing), (float)(settings->gravity.y / liquid->spacing)},
        (float)(MOST_GRAVITY / liquid->spacing));
    const int microsteps = choose_microsteps(liquid, rn_vec2_length(settings->gravity));
    /* The setting is a share for each 1/720 s. */
    Step step = {liquid, settings, (liquid->count + RN_BLOCK - 1) / RN_BLOCK,
                 1.0f / (float)(RN_TICKS_PER_SECOND * microsteps),
                 (float)(1 - pow(1 - settings->smoothing, 12.0 / microsteps))};
    for (unsigned i = 0; i < liquid->count; i++)
        liquid->arrays.drops[i].before = liquid->arrays.drops[i].at;
    rn_shores_begin(liquid, settings, solids, microsteps);
    for (int i = 0; i < microsteps; i++)
        report.passes = microstep(&step, gravity);
    take_stock(&step, &report);
    rn_shores_end(liquid);
    review_passes(liquid, settings, report.mean_compression);
    return report;
}
