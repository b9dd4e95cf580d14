/* Emitting and moving particles. */
#include "runtime/particles/swarm-private.h"

#include "runtime/library/library.h"
#include "runtime/world/component.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_PLACES = 16,
    /* A flock with more than this gives its places back whenever it is empty. */
    MOST_IDLE_PLACES = 1024,
    LONGEST_WARMING = 5 * RN_TICKS_PER_SECOND,
    MOST_WARMING_WORK = 10000000,
    BIRTH_WORK = 16, /* Moving a particle is 1. */
};

#define RADIANS (G_PI / 180)
/* An emitter that is farther off or larger than this would overflow floats, and emits nothing. */
#define FARTHEST 1e9
/* How fast turbulence changes its way, in radians a tick. */
#define SWIRL 0.09f

/* From −1 to 1. */
static double roll(RnFlock *flock) {
    flock->random = flock->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(gint32)(flock->random >> 32) * 0x1p-31;
}

static double vary(RnFlock *flock, double middle, double variation) {
    return middle + variation * roll(flock);
}

static const cairo_matrix_t *matrix_of(const RnSwarm *swarm, const RnVfxOptions *options) {
    return rn_swarm_follows(swarm, options) ? &swarm->settings.to_object : &swarm->settings.to_world;
}

static bool is_within_reach(const cairo_matrix_t *m) {
    return fabs(m->xx) + fabs(m->xy) + fabs(m->yx) + fabs(m->yy) + fabs(m->x0) + fabs(m->y0) < FARTHEST;
}

/* Places */

static void resize(RnSwarm *swarm, RnFlock *flock, unsigned capacity) {
    swarm->room->taken += capacity - flock->capacity;
    flock->motes = g_renew(RnMote, flock->motes, capacity);
    flock->capacity = capacity;
    flock->count = MIN(flock->count, capacity);
}

/* Gives how many of `count` new particles there are places for, once the oldest have gone. */
static unsigned make_room(RnSwarm *swarm, RnFlock *flock, unsigned count, unsigned most) {
    unsigned wanted = MIN(flock->count + count, most), left = RN_MAX_PARTICLES - swarm->room->taken;
    if (wanted > flock->capacity) {
        unsigned ample = MIN(MAX(MAX(wanted, 2 * flock->capacity), FEWEST_PLACES), most);
        resize(swarm, flock, MIN(ample, flock->capacity + left));
        swarm->room->has_run_out |= wanted > flock->capacity;
    }
    most = MIN(most, flock->capacity);
    count = MIN(count, most);
    unsigned kept = MIN(flock->count, most - count);
    if (kept < flock->count)
        memmove(flock->motes, flock->motes + flock->count - kept, kept * sizeof(RnMote));
    flock->count = kept;
    return count;
}

/* Emitting */

static RnVec2 roll_place(RnFlock *flock, const RnVfxOptions *options) {
    RnVec2 unit;
    do {
        unit.x = roll(flock);
        unit.y = roll(flock);
    } while (options->area_shape == RN_VFX_AREA_ELLIPSE && rn_vec2_dot(unit, unit) > 1);
    return (RnVec2){unit.x * options->area.x / 2, unit.y * options->area.y / 2};
}

static unsigned emit(RnSwarm *swarm, unsigned index, double wanted) {
    const RnVfxOptions *options = &swarm->effect->emitters[index].options;
    const RnSwarmSettings *settings = &swarm->settings;
    const cairo_matrix_t *matrix = matrix_of(swarm, options);
    if (wanted < 1 || !is_within_reach(matrix))
        return 0;
    RnFlock *flock = &swarm->flocks[index];
    const unsigned most = (unsigned)(settings->max_particles > 0 ? settings->max_particles : options->max_particles);
    const unsigned count = make_room(swarm, flock, (unsigned)fmin(wanted, most), most);
    /* Taken from the y axis, so that an object which is flipped to face left does not stand them on their heads. */
    const double turn = atan2(-matrix->xy, matrix->yy), scale = rn_matrix_scale(matrix);
    const double lifetime = settings->lifetime > 0 ? settings->lifetime : options->lifetime;
    for (unsigned i = 0; i < count; i++) {
        RnMote *mote = &flock->motes[flock->count++];
        const float angle = (float)(vary(flock, options->direction, options->spread) * RADIANS);
        const RnVec2 way = {cosf(angle), sinf(angle)};
        RnVec2 at = rn_vec2_scale(way, vary(flock, options->radius, options->radius_variation));
        at = rn_vec2_transform(rn_vec2_add(at, roll_place(flock, options)), matrix);
        const double speed = vary(flock, options->speed, options->speed_variation) * RN_STEP_SECONDS;
        *mote = (RnMote){(float)at.x, (float)at.y, (float)((matrix->xx * way.x + matrix->xy * way.y) * speed),
                         (float)((matrix->yx * way.x + matrix->yy * way.y) * speed)};
        mote->radians = (float)(turn + vary(flock, options->rotation, options->rotation_variation) * RADIANS);
        mote->spin = (float)(vary(flock, options->spin, options->spin_variation) * RADIANS * RN_STEP_SECONDS);
        mote->scale = (float)(scale * vary(flock, 1, options->size_variation));
        mote->gust_x = (float)roll(flock);
        mote->gust_y = (float)roll(flock);
        const gint64 life = rn_ticks_from_seconds(vary(flock, lifetime, options->lifetime_variation));
        mote->life = (guint16)MAX(life, 1);
    }
    /* A full flock has moved all its particles up. */
    return count * BIRTH_WORK + (flock->count == flock->capacity ? flock->count : 0);
}

/* Emits what is due at the swarm's age. */
static unsigned emit_due(RnSwarm *swarm) {
    unsigned work = 0;
    bool has_more = swarm->settings.loops;
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++) {
        const RnVfxOptions *options = &swarm->effect->emitters[i].options;
        const gint64 age = swarm->age - rn_ticks_from_seconds(options->delay);
        const gint64 duration = rn_ticks_from_seconds(options->duration);
        const gint64 interval =
            options->burst_interval > 0 ? MAX(rn_ticks_from_seconds(options->burst_interval), 1) : 0;
        has_more |= age < duration;
        if (age < 0 || (age > duration && !swarm->settings.loops))
            continue;
        RnFlock *flock = &swarm->flocks[i];
        /* The hair keeps six tenths and four tenths from falling short of a particle. */
        flock->owed += age > 0 ? options->rate * swarm->settings.amount * RN_STEP_SECONDS : 1e-6;
        double count = floor(flock->owed);
        flock->owed -= count;
        if (age == 0 || (interval > 0 && age % interval == 0))
            count += round(options->burst * swarm->settings.amount);
        work += emit(swarm, i, count);
    }
    swarm->is_emitting = has_more;
    return work;
}

void rn_swarm_seed(RnSwarm *swarm, const RnVfx *effect, guint64 seed) {
    if (swarm->effect != effect)
        rn_swarm_empty(swarm);
    swarm->effect = effect;
    swarm->age = 0;
    for (unsigned i = 0; i < RN_MAX_VFX_EMITTERS; i++) {
        swarm->flocks[i].random = rn_hash_mix(rn_hash_mix(i + 1, seed), seed);
        swarm->flocks[i].owed = 0;
    }
}

unsigned rn_swarm_start(RnSwarm *swarm, const RnVfx *effect, guint64 seed) {
    rn_swarm_seed(swarm, effect, seed);
    return emit_due(swarm);
}

unsigned rn_swarm_burst(RnSwarm *swarm, unsigned count) {
    unsigned work = 0;
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++) {
        const RnVfxOptions *options = &swarm->effect->emitters[i].options;
        double own = options->burst > 0 ? options->burst : options->rate;
        work += emit(swarm, i, count > 0 ? count : round(own * swarm->settings.amount));
    }
    return work;
}

/* Moving */

static void move(const RnSwarm *swarm, RnFlock *flock, const RnVfxOptions *options) {
    const cairo_matrix_t *matrix = matrix_of(swarm, options);
    const double pull = is_within_reach(matrix) ? rn_matrix_scale(matrix) * RN_STEP_SECONDS * RN_STEP_SECONDS : 0;
    const float gravity_x = (float)(options->gravity.x * pull), gravity_y = (float)(options->gravity.y * pull);
    const float gust = (float)(options->turbulence * pull);
    const float kept = (float)exp(-options->drag * RN_STEP_SECONDS),
                spin_kept = (float)exp(-options->spin_drag * RN_STEP_SECONDS);
    /* Drag would take speeds down to denormal numbers, which are many times slower to work with. */
    const float hair = 1e-15f;
    RnMote *last = flock->motes;
    for (unsigned i = 0; i < flock->count; i++) {
        RnMote mote = flock->motes[i];
        if (++mote.age >= mote.life)
            continue;
        mote.gust_x -= SWIRL * mote.gust_y;
        mote.gust_y += SWIRL * mote.gust_x;
        mote.x += mote.vx = (mote.vx + gravity_x + gust * mote.gust_x) * kept + hair;
        mote.y += mote.vy = (mote.vy + gravity_y + gust * mote.gust_y) * kept + hair;
        mote.radians += mote.spin = mote.spin * spin_kept + hair;
        *last++ = mote;
    }
    flock->count = (unsigned)(last - flock->motes);
}

unsigned rn_swarm_step(RnSwarm *swarm) {
    unsigned work = rn_swarm_count(swarm);
    for (unsigned i = 0; i < RN_MAX_VFX_EMITTERS; i++) {
        RnFlock *flock = &swarm->flocks[i];
        if (i >= rn_swarm_emitter_count(swarm))
            flock->count = 0;
        else if (flock->count > 0)
            move(swarm, flock, &swarm->effect->emitters[i].options);
        if (flock->count == 0 && flock->capacity > MOST_IDLE_PLACES)
            resize(swarm, flock, 0);
    }
    swarm->age++;
    return swarm->is_emitting ? work + emit_due(swarm) : work;
}

unsigned rn_swarm_warm(RnSwarm *swarm) {
    unsigned work = 0;
    for (gint64 left = MIN(rn_ticks_from_seconds(rn_vfx_length(swarm->effect)), LONGEST_WARMING);
         left > 0 && work < MOST_WARMING_WORK; left--)
        work += 1 + rn_swarm_step(swarm);
    return work;
}

void rn_swarm_empty(RnSwarm *swarm) {
    for (unsigned i = 0; i < RN_MAX_VFX_EMITTERS; i++) {
        swarm->flocks[i].count = 0;
        if (swarm->flocks[i].capacity > MOST_IDLE_PLACES)
            resize(swarm, &swarm->flocks[i], 0);
    }
}

void rn_swarm_clear(RnSwarm *swarm) {
    for (unsigned i = 0; i < RN_MAX_VFX_EMITTERS; i++)
        resize(swarm, &swarm->flocks[i], 0);
}

void rn_swarm_let_go(RnSwarm *swarm) {
    swarm->is_emitting = false;
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++)
        if (rn_swarm_follows(swarm, &swarm->effect->emitters[i].options))
            swarm->flocks[i].count = 0;
}

/* Looking */

unsigned rn_swarm_count(const RnSwarm *swarm) {
    unsigned count = 0;
    for (unsigned i = 0; i < RN_MAX_VFX_EMITTERS; i++)
        count += swarm->flocks[i].count;
    return count;
}

bool rn_swarm_is_live(const RnSwarm *swarm) {
    return swarm->is_emitting || rn_swarm_count(swarm) > 0;
}

bool rn_swarm_is_spent(const RnSwarm *swarm) {
    for (unsigned i = 0; swarm->is_emitting && i < rn_swarm_emitter_count(swarm); i++) {
        const RnVfxOptions *options = &swarm->effect->emitters[i].options;
        if (options->rate > 0 || options->burst_interval > 0 || swarm->age < rn_ticks_from_seconds(options->delay))
            return false;
    }
    return rn_swarm_count(swarm) == 0;
}

/* Play cannot see where particles are, so only what decides their numbers counts. */
guint64 rn_swarm_hash(const RnSwarm *swarm, guint64 hash) {
    hash = rn_hash_mix(hash, 2 * swarm->age + swarm->is_emitting);
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++)
        hash = rn_hash_mix(rn_hash_mix(hash, swarm->flocks[i].random), swarm->flocks[i].count);
    return hash;
}
