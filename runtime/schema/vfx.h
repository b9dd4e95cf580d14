/* Particle effects, as files hold them. NAME.effect.json is { "emitters": [ { "rate": 30, … }, … ] }, from back to
 * front. The options' one table gives the file's checks, the runtime's reader and the editor's rows. */
#pragma once

#include "runtime/schema/descriptor.h"

#define RN_VFX_ENDING ".effect.json"
#define RN_KEY_EMITTERS "emitters"

enum {
    RN_MAX_VFX_EMITTERS = 8,
    RN_MAX_EMITTER_PARTICLES = 20000,
    RN_MAX_PARTICLE_SECONDS = 60,
    RN_VFX_STEPS = 64, /* A curve or gradient is kept as so many steps through a particle's life. */
};

typedef struct {
    char *name, *image;
    double rate, burst, burst_interval, delay, duration, max_particles, lifetime, lifetime_variation;
    RnVec2 area;
    int area_shape;
    double radius, radius_variation;
    bool follows;
    double direction, spread, speed, speed_variation, drag, turbulence;
    RnVec2 gravity;
    double rotation, rotation_variation, spin, spin_variation, spin_drag, stretch;
    double start_size, end_size, size_variation;
    double size_curve[RN_VFX_STEPS + 1];
    RnColor start_color, end_color;
    RnColor gradient[RN_VFX_STEPS + 1];
    int shape, blend;
    bool glows;
} RnVfxOptions;

enum {
    RN_VFX_AREA_BOX,
    RN_VFX_AREA_ELLIPSE,
};

/* Their offsets are into RnVfxOptions. */
extern const RnField rn_vfx_options[];

/* The effects that every game has, which go by a bare name in place of a path. The list ends with a NULL name. */
typedef struct {
    const char *name, *label;
    const char *json;
} RnBuiltinVfx;

extern const RnBuiltinVfx rn_builtin_vfx[];
/* NULL if there is none. */
const RnBuiltinVfx *rn_builtin_vfx_find(const char *name);
