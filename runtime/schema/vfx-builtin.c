/* The built-in effects, each as its file would be. */
#include "runtime/schema/vfx.h"

#include "runtime/schema/i18n.h"

#include <string.h>

#define EMITTERS(...) "{\"" RN_KEY_EMITTERS "\": [" #__VA_ARGS__ "]}"

// clang-format off
const RnBuiltinVfx rn_builtin_vfx[] = {
    {"sparkle", N_("Sparkle"), EMITTERS(
        {"name": "Glints", "rate": 10, "burst": 10, "duration": 0, "lifetime": 0.6, "lifetimeVariation": 0.2,
         "shape": "soft", "startSize": 7, "endSize": 2, "blendMode": "additive", "glows": true, "spread": 180,
         "speed": 110, "speedVariation": 70, "drag": 4, "radius": 4},
        {"name": "Stars", "rate": 5, "burst": 9, "duration": 0, "lifetime": 0.55, "lifetimeVariation": 0.15,
         "shape": "star", "endColor": "#fff0b0", "startSize": 24, "sizeVariation": 0.35,
         "sizeCurve": [[0, 0.4], [0.15, 1], [1, 1]], "glows": true, "spread": 180, "speed": 170, "speedVariation": 70,
         "drag": 5, "radius": 4, "spinVariation": 120})},
    {"smoke", N_("Smoke"), EMITTERS(
        {"name": "Smoke", "rate": 14, "burst": 2, "lifetime": 2.2, "lifetimeVariation": 0.5, "shape": "soft",
         "startColor": "#8a8a90", "endColor": "#b4b4bc",
         "gradient": [{"at": 0, "color": "#ffffff00"}, {"at": 0.12, "color": "#ffffff90"},
                      {"at": 1, "color": "#ffffff00"}],
         "startSize": 20, "endSize": 72, "sizeVariation": 0.3, "direction": -90, "spread": 14, "speed": 42,
         "speedVariation": 10, "gravity": [4, -8], "drag": 0.3, "turbulence": 30, "area": [10, 4]})},
    {"fire", N_("Fire"), EMITTERS(
        {"name": "Flames", "rate": 70, "lifetime": 0.6, "lifetimeVariation": 0.2, "shape": "soft",
         "gradient": [{"at": 0, "color": "#ffc86000"}, {"at": 0.1, "color": "#ff9830a0"},
                      {"at": 0.45, "color": "#ff5210a0"}, {"at": 1, "color": "#a0140000"}],
         "startSize": 28, "endSize": 12, "sizeVariation": 0.25, "blendMode": "additive", "glows": true,
         "direction": -90, "spread": 12, "speed": 52, "speedVariation": 16, "gravity": [0, -110], "turbulence": 80,
         "area": [14, 6], "areaShape": "ellipse"},
        {"name": "Embers", "rate": 4, "lifetime": 1.1, "lifetimeVariation": 0.4, "startColor": "#ffd878",
         "endColor": "#ff4810", "startSize": 2.5, "endSize": 0.5, "blendMode": "additive", "glows": true,
         "direction": -90, "spread": 25, "speed": 60, "speedVariation": 20, "gravity": [0, -20], "turbulence": 220,
         "area": [12, 6]})},
    {"explosion", N_("Explosion"), EMITTERS(
        {"name": "Smoke", "rate": 0, "burst": 18, "burstInterval": 2, "delay": 0.05, "duration": 0, "lifetime": 1.2,
         "lifetimeVariation": 0.3, "shape": "soft",
         "gradient": [{"at": 0, "color": "#50484400"}, {"at": 0.25, "color": "#585250b0"},
                      {"at": 1, "color": "#78787c00"}],
         "startSize": 44, "endSize": 90, "sizeVariation": 0.3, "spread": 180, "speed": 130, "speedVariation": 90,
         "gravity": [0, -70], "drag": 3.5},
        {"name": "Fireball", "rate": 0, "burst": 34, "burstInterval": 2, "duration": 0, "lifetime": 0.5,
         "lifetimeVariation": 0.15, "shape": "soft",
         "gradient": [{"at": 0, "color": "#ffd070c0"}, {"at": 0.3, "color": "#ff7c1cb0"},
                      {"at": 0.7, "color": "#d0380c80"}, {"at": 1, "color": "#60100000"}],
         "startSize": 40, "endSize": 60, "sizeVariation": 0.35, "blendMode": "additive", "glows": true,
         "spread": 180, "speed": 190, "speedVariation": 170, "drag": 6},
        {"name": "Sparks", "rate": 0, "burst": 26, "burstInterval": 2, "duration": 0, "lifetime": 0.6,
         "lifetimeVariation": 0.25, "startColor": "#fff4c0", "endColor": "#ff6018", "startSize": 3,
         "blendMode": "additive", "glows": true, "spread": 180, "speed": 420, "speedVariation": 200,
         "gravity": [0, 300], "drag": 3, "stretch": 0.04},
        {"name": "Flash", "rate": 0, "burst": 1, "burstInterval": 2, "duration": 0, "lifetime": 0.15, "shape": "soft",
         "startColor": "#fff8e0", "endColor": "#ffb04000", "startSize": 120, "endSize": 220,
         "blendMode": "additive", "glows": true, "speed": 0})},
    {"dust", N_("Dust"), EMITTERS(
        {"name": "Dust", "rate": 12, "burst": 8, "duration": 0, "lifetime": 0.45, "lifetimeVariation": 0.15,
         "shape": "soft", "startColor": "#dcd2bec8", "endColor": "#dcd2be00", "startSize": 12, "endSize": 26,
         "sizeVariation": 0.3, "direction": -90, "spread": 90, "speed": 75, "speedVariation": 40,
         "gravity": [0, -10], "drag": 4, "area": [16, 2]})},
    {"rain", N_("Rain"), EMITTERS(
        {"name": "Rain", "rate": 320, "duration": 3, "lifetime": 1.2, "maxParticles": 600, "shape": "square",
         "startColor": "#b4d2ff98", "endColor": "#b4d2ff60", "startSize": 1.3, "endSize": 1.3, "sizeVariation": 0.3,
         "direction": 100, "spread": 1, "speed": 800, "speedVariation": 140, "area": [1500, 20], "stretch": 0.022})},
    {0},
};
// clang-format on

const RnBuiltinVfx *rn_builtin_vfx_find(const char *name) {
    for (const RnBuiltinVfx *each = rn_builtin_vfx; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}
