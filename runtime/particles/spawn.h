/* Playing an effect once, apart from any object, so that it outlives its cause. */
#pragma once

#include "runtime/world/object.h"

/* Over what is at the usual orders. */
#define RN_VFX_ORDER 100

typedef struct {
    double rotation, scale, order;
    RnColor tint;
    bool on_screen; /* The point is then in stage pixels on the screen. */
    bool runs_while_paused;
    const RnObject *cause; /* If it is given, and shared, a host's guests play the effect too. */
} RnVfxManner;

#define RN_VFX_MANNER ((RnVfxManner){.scale = 1, .order = RN_VFX_ORDER, .tint = 0xffffffff})

/* `name` is that of a built-in effect, such as "dust", or the path of one; "" plays nothing. A NULL manner is
 * RN_VFX_MANNER. An effect that is missing is reported. It draws nothing from the world's random stream. */
void rn_vfx_spawn(RnWorld *world, const char *name, RnVec2 point, const RnVfxManner *manner);
