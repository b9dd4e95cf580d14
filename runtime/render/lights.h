/* What a display list holds besides its items: lights, what blocks them, and how each shot is finished. Places are in
 * the world. */
#pragma once

#include "runtime/raster/ops.h"
#include "runtime/render/display-list.h"

/* A set of lighting layers, which means something only within one list. */
typedef guint64 RnLightLayers;

#define RN_DEFAULT_LIGHT_LAYER ((RnLightLayers)1)

typedef struct {
    RnHandle owner;
    RnVec2 at, aim;
    double range, height, falloff, intensity;
    double cone; /* Its whole opening in degrees. */
    RnLightLayers layers;
    RnColor color;
    guint32 meets_solids;
} RnLight;

typedef enum {
    RN_BLOCKER_OCCLUDER, /* It is lit itself, and puts out a light that is inside it. */
    RN_BLOCKER_COLLIDER, /* It is lit itself, and does not block a light that is inside it. */
    RN_BLOCKER_TILES,    /* Each side stands alone. Light goes `depth` into a wall, but never out of it again. */
} RnBlockerKind;

/* A side of a clockwise polygon that casts a shadow. Those of one polygon follow one another. */
typedef struct {
    RnVec2 from, to;
    RnHandle owner;
    RnLightLayers layers;
    float depth;
    guint16 light; /* The one that tiles are for. */
    guint8 kind;
    bool is_last;
} RnBlocker;

enum {
    RN_MAX_LIGHTS = 256,
    RN_MAX_BLOCKER_SIDES = 100000,
    RN_MAX_POST_EFFECTS = 8,
};

typedef enum {
    RN_POST_BLOOM,
    RN_POST_CRT,
    RN_POST_VIGNETTE,
    RN_POST_CHROMATIC,
    RN_POST_PIXELATE,
    RN_POST_COLOR_GRADE,
} RnPostEffect;

/* Lengths are in stage pixels. */
typedef struct {
    double intensity, threshold, radius, downsample;
} RnGlow;

typedef struct {
    RnGlow bloom;
    double scan_lines, curvature, vignette, vignette_size, fringe, pixel_size;
    double brightness, contrast, saturation;
    RnColor tint;
} RnPostSettings;

/* All zero changes nothing. */
typedef struct {
    double darkness[3]; /* How far the ambient light falls short of white. */
    bool is_pixel_art, is_hdr;
    RnToneMap tone_map;
    double exposure;
    RnGlow bloom;
    guint8 effects[RN_MAX_POST_EFFECTS];
    unsigned effect_count;
    RnPostSettings post;
} RnShotLook;

typedef enum {
    RN_SCOPE_AUTO,
    RN_SCOPE_LAYER,
    RN_SCOPE_SPRITE,
} RnLightScope;

/* How the images of one object take light. */
typedef struct {
    RnLightLayers layers;
    double ambient, emission, normal_strength, most_lights;
    double exposure, contrast, saturation, vignette;
    RnColor emission_color;
    int scope;    /* RnLightScope. */
    int tone_map; /* RnToneMap. */
    bool is_smooth;
} RnMaterial;

/* Takes names with commas between them, in any letter case. A star stands for all. */
RnLightLayers rn_display_list_light_layers(RnDisplayList *list, const char *names);
/* These leave out what is over the limits, and lights that no shot can see. */
void rn_display_list_add_light(RnDisplayList *list, const RnLight *light);
/* `side` has all but its ends. The polygon may go either way round. */
void rn_display_list_add_blocker(RnDisplayList *list, RnBlocker side, const cairo_matrix_t *matrix,
                                 const RnVec2 *points, unsigned count);
/* Returns whether there was room. */
bool rn_display_list_add_side(RnDisplayList *list, const RnBlocker *side);
/* For the object that is being drawn. */
void rn_display_list_set_material(RnDisplayList *list, const RnMaterial *material, const char *normal_map);
/* For a service to fill in. */
RnShotLook *rn_display_list_edit_look(RnDisplayList *list, unsigned shot);

const RnLight *rn_display_list_lights(const RnDisplayList *list, unsigned *count);
const RnBlocker *rn_display_list_blockers(const RnDisplayList *list, unsigned *count);
const RnShotLook *rn_display_list_look(const RnDisplayList *list, unsigned shot);
/* NULL if it has none. */
const RnMaterial *rn_display_list_material(const RnDisplayList *list, const RnPlacement *placement,
                                           const char **normal_map);
/* Whether a shot has to be lit at all. */
bool rn_display_list_is_lit(const RnDisplayList *list, unsigned shot);
/* Changes when the light on what has not itself changed may have. */
guint rn_display_list_hash_lighting(const RnDisplayList *list);
