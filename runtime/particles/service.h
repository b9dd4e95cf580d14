/* What emitters need of the Particles service, which keeps a world's effects and swarms. */
#pragma once

#include "runtime/particles/swarm.h"
#include "runtime/world/component.h"

#define RN_PARAMETER_EFFECT(name)                                                                  \
    {                                                                                              \
        "effect", N_("Effect"), N_("A built-in effect, or one from the Library."), &rn_type_asset, \
            .hint = RN_HINT_EFFECT, .default_text = (name)                                         \
    }
#define RN_PARAMETER_VFX_SCALE                                                                                   \
    {                                                                                                            \
        "scale", N_("Scale"), N_("Multiplies the particles’ sizes and speeds."), &rn_type_number, RN_UNIT_TIMES, \
            .maximum = 100, .default_number = 1                                                                  \
    }
#define RN_PARAMETER_VFX_TINT \
    { "tint", N_("Tint"), N_("Multiplies the particles’ colours."), &rn_type_color, .default_text = "#ffffff" }

extern const RnDescriptor rn_particle_emitter_component;

/* NULL if there is none. It lasts as long as the world, and follows live edits. */
const RnVfx *rn_world_vfx(const RnWorld *world, const char *name);
/* A swarm that is caught in mid play, for the stage; or NULL. */
const RnSwarm *rn_world_vfx_still(const RnWorld *world, const char *name);

/* An empty swarm; or NULL after reporting that there are too many. */
RnSwarm *rn_world_take_swarm(RnWorld *world);
void rn_world_return_swarm(RnWorld *world, RnSwarm *swarm);
/* Returns it once its particles have lived out their time. */
void rn_world_adopt_swarm(RnWorld *world, RnSwarm *swarm);
