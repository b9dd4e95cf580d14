/* Keeping drops, and asking after them. */
#include "runtime/fluid/liquid-private.h"

/* In spacings: how near to another a drop may be born, and how far off its mark, so that none balances on another. */
#define BIRTH_ROOM 0.88f
#define BIRTH_SCATTER 0.006f

RnLiquid *rn_liquid_new(RnVec2 origin, double spacing) {
    RnLiquid *liquid = g_new(RnLiquid, 1);
    *liquid = (RnLiquid){origin, spacing, .shores = rn_shores_new()};
    rn_liquid_configure(liquid, RN_BLOCK, 0);
    return liquid;
}

void rn_liquid_configure(RnLiquid *liquid, int lanes, int worker_count) {
#define PORTABLE(result, name, parameters) rn_##name##_1,
#define SSE2(result, name, parameters) rn_##name##_4,
#define AVX2(result, name, parameters) rn_##name##_8,
    liquid->sweeps = (RnSweeps){RN_SWEEP_LIST(PORTABLE)};
#ifdef __x86_64__
    if (lanes >= 8 && __builtin_cpu_supports("avx2"))
        liquid->sweeps = (RnSweeps){RN_SWEEP_LIST(AVX2)};
    else if (lanes >= 4)
        liquid->sweeps = (RnSweeps){RN_SWEEP_LIST(SSE2)};
#endif
    g_clear_pointer(&liquid->crew, rn_crew_free);
    liquid->crew = rn_crew_new(worker_count);
}

static void free_workings(RnLiquid *liquid) {
    void *const arrays[] = {liquid->spare,         liquid->arrays.blocks, liquid->arrays.pressures,
                            liquid->arrays.shifts, liquid->grid.starts,   liquid->grid.order,
                            liquid->grid.places,   liquid->arrays.xs,     liquid->arrays.ys};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
}

void rn_liquid_free(RnLiquid *liquid) {
    free_workings(liquid);
    g_free(liquid->arrays.drops);
    rn_shores_free(liquid->shores);
    rn_crew_free(liquid->crew);
    g_free(liquid);
}

static void grow(RnLiquid *liquid) {
    const unsigned capacity = liquid->capacity = MAX(2 * liquid->capacity, 64);
    free_workings(liquid);
    liquid->arrays = (RnDropArrays){g_renew(RnDrop, liquid->arrays.drops, capacity + 1),
                                    g_new(RnDropBlock, capacity / RN_BLOCK),
                                    g_new0(float, capacity + 1),
                                    g_new0(RnPair, capacity + 1),
                                    g_new0(float, capacity + RN_RUN_SLACK),
                                    g_new0(float, capacity + RN_RUN_SLACK)};
    liquid->spare = g_new(RnDrop, capacity + 1);
    liquid->spare[capacity] = liquid->arrays.drops[capacity] = (RnDrop){{1e9f, 1e9f}};
    liquid->grid = (RnDropGrid){.starts = g_new(guint16, 2 * capacity + 1),
                                .order = g_new(guint16, capacity),
                                .places = g_new(guint16, capacity)};
    liquid->is_indexed = false;
}

RnPair rn_liquid_from_world(const RnLiquid *liquid, RnVec2 point) {
    const double beyond = RN_LIQUID_REACH + 100;
    return (RnPair){(float)rn_physics_clamp((point.x - liquid->origin.x) / liquid->spacing, beyond),
                    (float)rn_physics_clamp((point.y - liquid->origin.y) / liquid->spacing, beyond)};
}

unsigned rn_liquid_count(const RnLiquid *liquid) {
    return liquid->count;
}

RnDropView rn_liquid_drop(const RnLiquid *liquid, unsigned index, double blend) {
    const RnDrop *drop = &liquid->arrays.drops[index];
    return (RnDropView){
        rn_vec2_mix(rn_liquid_to_world(liquid, drop->at), rn_liquid_to_world(liquid, drop->before), 1 - blend),
        {drop->velocity.x * liquid->spacing, drop->velocity.y * liquid->spacing},
        drop->foam,
        drop->crowding,
        drop->exposure};
}

guint64 rn_liquid_hash(const RnLiquid *liquid, guint64 hash) {
    for (unsigned i = 0; i < liquid->count; i++) {
        guint64 words[2];
        memcpy(words, &liquid->arrays.drops[i], sizeof words);
        hash = rn_hash_mix(rn_hash_mix(hash, words[0]), words[1]);
    }
    return rn_hash_mix(rn_hash_mix(hash, liquid->births), liquid->microsteps);
}

typedef struct {
    float weight, nearest;
    RnPair flow;
} Survey;

static void survey_drop(Survey *survey, const RnDrop *drop, RnPair at) {
    const float x = drop->at.x - at.x, y = drop->at.y - at.y;
    if (x * x + y * y >= RN_DROP_RANGE * RN_DROP_RANGE)
        return;
    const float distance = sqrtf(x * x + y * y), q = distance / RN_DROP_RANGE, weight = RN_DROP_WEIGHT(q, 1 - q);
    *survey = (Survey){survey->weight + weight,
                       MIN(survey->nearest, distance),
                       {survey->flow.x + weight * drop->velocity.x, survey->flow.y + weight * drop->velocity.y}};
}

static Survey survey_around(RnLiquid *liquid, RnPair at) {
    const unsigned most_unindexed = 128;
    const RnDropGrid *grid = &liquid->grid;
    Survey survey = {.nearest = RN_DROP_RANGE};
    RnDropRun runs[RN_MAX_RUNS];
    if (liquid->count == 0)
        return survey;
    if (!liquid->is_indexed || liquid->count - grid->count > most_unindexed)
        rn_drops_index(liquid);
    for (unsigned r = 0, count = rn_drop_grid_around(grid, at, runs); r < count; r++)
        for (unsigned k = runs[r].first; k < runs[r].end; k++)
            survey_drop(&survey, &liquid->arrays.drops[grid->order[k]], at);
    for (unsigned i = grid->count; i < liquid->count; i++)
        survey_drop(&survey, &liquid->arrays.drops[i], at);
    return survey;
}

RnLiquidSample rn_liquid_sample(RnLiquid *liquid, RnVec2 point) {
    const Survey survey = survey_around(liquid, rn_liquid_from_world(liquid, point));
    const double scale = survey.weight > 0 ? liquid->spacing / survey.weight : 0;
    return (RnLiquidSample){MIN(survey.weight, 1), {survey.flow.x * scale, survey.flow.y * scale}};
}

bool rn_liquid_has_room(RnLiquid *liquid, RnVec2 point) {
    const RnPair at = rn_liquid_from_world(liquid, point);
    return fabsf(at.x) < RN_LIQUID_REACH && fabsf(at.y) < RN_LIQUID_REACH &&
           survey_around(liquid, at).nearest >= BIRTH_ROOM;
}

void rn_liquid_add(RnLiquid *liquid, RnVec2 point, RnVec2 velocity) {
    g_assert(liquid->count < RN_MAX_DROPS);
    if (liquid->count == liquid->capacity)
        grow(liquid);
    const guint64 noise = rn_hash_mix(rn_hash_mix(1, liquid->births++), 0);
    RnPair at = rn_liquid_from_world(liquid, point);
    at.x += BIRTH_SCATTER * ((float)(noise >> 56) / 127.5f - 1);
    at.y += BIRTH_SCATTER * ((float)(noise >> 48 & 255) / 127.5f - 1);
    liquid->arrays.drops[liquid->count++] =
        (RnDrop){at,
                 {(float)(velocity.x / liquid->spacing), (float)(velocity.y / liquid->spacing)},
                 at,
                 .crowding = 1,
                 .exposure = 1};
}

unsigned rn_liquid_drain(RnLiquid *liquid, const cairo_matrix_t *inwards) {
    const unsigned count = liquid->count;
    RnDrop *drops = liquid->arrays.drops;
    liquid->count = 0;
    for (unsigned i = 0; i < count; i++) {
        /* Its whole way counts, so that a fast drop cannot jump a thin drain. */
        const RnVec2 from = rn_vec2_transform(rn_liquid_to_world(liquid, drops[i].before), inwards);
        const RnVec2 to = rn_vec2_transform(rn_liquid_to_world(liquid, drops[i].at), inwards);
        const RnVec2 middle = rn_vec2_mix(from, to, 0.5), half = rn_vec2_subtract(to, middle);
        if (!(fabs(middle.x) <= 0.5 + fabs(half.x) && fabs(middle.y) <= 0.5 + fabs(half.y) &&
              fabs(rn_vec2_cross(middle, half)) <= 0.5 * (fabs(half.x) + fabs(half.y))))
            drops[liquid->count++] = drops[i];
    }
    liquid->is_indexed &= liquid->count == count;
    return count - liquid->count;
}

static int compare_depths(const void *first, const void *second) {
    const RnDrop *a = first, *b = second;
    const int order = (a->at.y < b->at.y) - (a->at.y > b->at.y);
    return order != 0 ? order : (a->at.x < b->at.x) - (a->at.x > b->at.x);
}

void rn_liquid_trim(RnLiquid *liquid, unsigned count) {
    if (liquid->count <= count)
        return;
    qsort(liquid->arrays.drops, liquid->count, sizeof(RnDrop), compare_depths);
    liquid->count = count;
    liquid->is_indexed = false;
}

static double gap_between(RnBounds box, RnVec2 point) {
    return MAX(MAX(box.low.x - point.x, point.x - box.high.x), MAX(box.low.y - point.y, point.y - box.high.y));
}

/* One box round a pool and the drops that have spilled from it would take in a whole level. */
unsigned rn_liquid_list_regions(const RnLiquid *liquid, RnBounds regions[RN_MAX_LIQUID_REGIONS]) {
    const double margin = RN_LIQUID_TOP_SPEED / RN_TICKS_PER_SECOND + 2 * liquid->spacing;
    unsigned count = 0, latest = 0;
    for (unsigned i = 0; i < liquid->count; i++) {
        const RnVec2 at = rn_liquid_to_world(liquid, liquid->arrays.drops[i].at);
        double gap = count > 0 ? gap_between(regions[latest], at) : INFINITY;
        for (unsigned k = 0; k < count && gap > 2 * margin; k++) {
            latest = gap_between(regions[k], at) < gap ? k : latest;
            gap = gap_between(regions[latest], at);
        }
        if (gap > 2 * margin && count < RN_MAX_LIQUID_REGIONS)
            regions[latest = count++] = (RnBounds){at, at};
        else if (gap > 0)
            regions[latest] = rn_bounds_join(regions[latest], (RnBounds){at, at});
    }
    for (unsigned k = 0; k < count; k++)
        regions[k] = rn_bounds_grow(regions[k], margin);
    return count;
}
