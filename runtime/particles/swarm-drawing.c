/* Putting a swarm's particles in a display list. */
#include "runtime/particles/swarm-private.h"

#include "runtime/schema/colors.h"
#include "runtime/schema/maxima.h"

/* `behind` is the part of a tick by which the picture is older than the particles. */
static void list_particles(const RnFlock *flock, const RnVfxEmitter *emitter, RnColor tint, float behind,
                           RnParticle *particles) {
    const float stretch = (float)(emitter->options.stretch * RN_TICKS_PER_SECOND);
    for (unsigned i = 0; i < flock->count; i++) {
        const RnMote *mote = &flock->motes[i];
        const float back = mote->age > 0 ? behind : 0;
        const float along = ((float)mote->age - back) * RN_VFX_STEPS / (float)mote->life;
        const int step = (int)along;
        const float *sizes = emitter->sizes + step;
        const float size = (sizes[0] + (sizes[1] - sizes[0]) * (along - (float)step)) * mote->scale;
        const RnColor color = emitter->colors[(int)(along + 0.5f)];
        particles[i] = (RnParticle){mote->x - mote->vx * back,
                                    mote->y - mote->vy * back,
                                    size,
                                    size,
                                    mote->radians - mote->spin * back,
                                    tint == 0xffffffff ? color : rn_color_multiply(color, tint)};
        if (stretch > 0) {
            particles[i].width += stretch * sqrtf(mote->vx * mote->vx + mote->vy * mote->vy);
            particles[i].radians = atan2f(mote->vy, mote->vx);
        }
    }
}

/* NULL if there are none, or the list is full. */
static RnParticle *draw_flock(const RnSwarm *swarm, unsigned index, const RnSwarmSettings *settings, RnBounds box,
                              RnDisplayList *list, double blend) {
    const RnFlock *flock = &swarm->flocks[index];
    const RnVfxEmitter *emitter = &swarm->effect->emitters[index];
    const RnVfxOptions *options = &emitter->options;
    const RnItem item = {RN_ITEM_PARTICLES,
                         settings->order,
                         .corner = box.low,
                         .size = rn_bounds_size(box),
                         .text = options->image,
                         .particles = {NULL, flock->count, (RnParticleShape)options->shape},
                         .blend = (RnBlend)options->blend,
                         .glows = options->glows,
                         .is_detached = !rn_swarm_follows(swarm, options)};
    RnParticle *particles =
        flock->count > 0 ? rn_display_list_add_with(list, &item, flock->count * sizeof *particles) : NULL;
    if (particles)
        list_particles(flock, emitter, settings->tint, (float)(1 - blend), particles);
    return particles;
}

void rn_swarm_draw(const RnSwarm *swarm, RnDisplayList *list, double blend) {
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++)
        draw_flock(swarm, i, &swarm->settings, (RnBounds){0}, list, blend);
}

/* The stage repaints only the box that an item gives. */
static RnBounds bounds_of(const RnSwarm *swarm, unsigned index) {
    const RnFlock *flock = &swarm->flocks[index];
    const RnVfxEmitter *emitter = &swarm->effect->emitters[index];
    double largest = 0;
    for (int i = 0; i <= RN_VFX_STEPS; i++)
        largest = MAX(largest, emitter->sizes[i]);
    RnBounds box = {0};
    for (unsigned i = 0; i < flock->count; i++) {
        const RnMote *mote = &flock->motes[i];
        double reach = largest * mote->scale + emitter->options.stretch / RN_STEP_SECONDS * hypotf(mote->vx, mote->vy);
        box = rn_bounds_join(box, rn_bounds_around((RnVec2){mote->x, mote->y}, (RnVec2){reach, reach}));
    }
    return box;
}

void rn_swarm_draw_still(const RnSwarm *swarm, RnDisplayList *list, const RnSwarmSettings *settings) {
    const float scale = (float)settings->to_object.xx;
    for (unsigned i = 0; i < rn_swarm_emitter_count(swarm); i++) {
        RnParticle *particles =
            draw_flock(swarm, i, settings, rn_bounds_transform(bounds_of(swarm, i), &settings->to_object), list, 1);
        for (RnParticle *each = particles; each && each < particles + swarm->flocks[i].count; each++) {
            each->x = each->x * scale + (float)settings->to_object.x0;
            each->y = each->y * scale + (float)settings->to_object.y0;
            each->width *= scale;
            each->height *= scale;
        }
    }
}
