/* Brings a list's lights and materials to the device, for one shot. */
#include "runtime/render/painting.h"

/* In device pixels. */
#define LEAST_RANGE 0.5
#define MOST_RANGE 1e7
/* A spot light fades over this share of its opening. */
#define CONE_SOFTNESS 0.25
/* Pixels hold about the square root of light, so it takes two stops to double one. */
#define STOPS_A_DOUBLING 2

typedef struct {
    RnLamp lamp;
    unsigned index; /* In the list. */
    RnLightLayers layers;
    float *depths;
    bool is_out;
} Lamp;

struct RnLit {
    const RnDisplayList *list;
    double scale;
    Lamp lamps[RN_MAX_LIGHTS];
    unsigned lamp_count;
    const RnLamp *chosen[RN_MAX_FIELDS][RN_MAX_LIGHTS];
    RnLightLayers layers[RN_MAX_FIELDS];
    RnLighting lighting;
};

static const struct {
    int cell, shadow_bins;
    double bloom_coarseness;
} qualities[] = {
    [RN_QUALITY_HIGH] = {2, 512, 1},
    [RN_QUALITY_BALANCED] = {4, 256, 1.5},
    /* Its whole picture has half as many pixels each way too. */
    [RN_QUALITY_LOW] = {3, 128, 2},
};

static void spread(RnColor color, double intensity, float channels[3]) {
    for (int c = 0; c < 3; c++)
        channels[c] = (float)((color >> (24 - 8 * c) & 0xff) / 255.0 * intensity);
}

static void add_lamp(RnLit *lit, const RnPainting *painting, const cairo_matrix_t *matrix, const RnLight *light,
                     unsigned index) {
    const RnVec2 at = rn_vec2_transform(light->at, matrix);
    const double range = light->range * lit->scale, half = light->cone / 2 * G_PI / 180;
    if (!(range >= LEAST_RANGE && range <= MOST_RANGE) ||
        rn_pixel_box_is_empty(rn_easel_cover(&painting->easel, rn_bounds_around(at, (RnVec2){range, range}))))
        return;
    Lamp *lamp = &lit->lamps[lit->lamp_count++];
    *lamp =
        (Lamp){{(float)at.x, (float)at.y, (float)range, (float)fmin(fmax(light->height * lit->scale, 0.01), MOST_RANGE),
                (float)light->falloff, .aim_x = (float)light->aim.x, .aim_y = (float)light->aim.y},
               index,
               light->layers};
    spread(light->color, light->intensity, lamp->lamp.color);
    if (light->cone < 360) {
        lamp->lamp.cone_edge = (float)cos(half);
        lamp->lamp.cone_sharpness = (float)(1 / fmax(cos(half * (1 - CONE_SOFTNESS)) - cos(half), 1e-6));
    }
}

static void cast_shadows(void *context, int job, int worker) {
    RnLit *lit = context;
    Lamp *lamp = &lit->lamps[job];
    bool has_any = false;
    lamp->is_out = lamp->depths &&
                   !rn_shadows_cast(lit->list, lamp->index, lit->scale, lamp->depths, lamp->lamp.shadow_bins, &has_any);
    lamp->lamp.shadow = has_any ? lamp->depths : NULL;
}

static int add_field(RnLit *lit, RnLightLayers layers) {
    const unsigned index = lit->lighting.field_count++;
    RnLightField *field = &lit->lighting.fields[index];
    *field = (RnLightField){.lamps = lit->chosen[index]};
    lit->layers[index] = layers;
    for (const Lamp *lamp = lit->lamps; lamp < lit->lamps + lit->lamp_count; lamp++)
        if (lamp->layers & layers && !lamp->is_out)
            lit->chosen[index][field->lamp_count++] = &lamp->lamp;
    return (int)index;
}

RnBloom rn_bloom_on_device(const RnRenderer *renderer, RnGlow glow, double density) {
    const double most_cell = 32, wanted = glow.downsample * density;
    const double cell = fmin(fmax(round(wanted * qualities[renderer->governor.level].bloom_coarseness), 1), most_cell);
    return (RnBloom){(float)glow.intensity, (float)glow.threshold, (float)fmin(glow.radius * wanted / cell, 100),
                     (int)cell};
}

RnLit *rn_lit_new(const RnPainting *painting, const cairo_matrix_t *matrix, const RnShotLook *look, double density) {
    const unsigned few_sides = 200, most_cell = 16;
    RnRaster *raster = painting->easel.raster;
    const RnQuality quality = painting->renderer->governor.level;
    const int finest = painting->is_crisp ? 2 : qualities[quality].cell, bins = qualities[quality].shadow_bins;
    const int cell = (int)fmin(fmax(round(qualities[quality].cell * density), finest), most_cell);
    RnLit *lit = rn_raster_alloc(raster, sizeof *lit);
    unsigned light_count, blocker_count;
    const RnLight *lights = rn_display_list_lights(painting->list, &light_count);
    rn_display_list_blockers(painting->list, &blocker_count);
    lit->list = painting->list;
    lit->scale = matrix->xx;
    lit->lamp_count = 0;
    lit->lighting = (RnLighting){
        .cell = cell,
        .bloom = rn_bloom_on_device(painting->renderer, look->bloom, density),
        .gain = look->is_hdr ? (float)exp2(look->exposure / STOPS_A_DOUBLING) : 1,
        .tone_map = look->is_hdr ? look->tone_map : RN_TONE_NONE,
        .clips = !look->is_hdr,
    };
    for (unsigned i = 0; i < light_count; i++)
        add_lamp(lit, painting, matrix, &lights[i], i);
    for (unsigned i = 0; blocker_count > 0 && i < lit->lamp_count; i++) {
        lit->lamps[i].depths = rn_raster_alloc(raster, 4 * sizeof(float) * bins);
        lit->lamps[i].lamp.shadow_bins = bins;
        lit->lamps[i].lamp.shadow_blur = (float)cell;
    }
    rn_crew_run(rn_raster_crew(raster), (int)lit->lamp_count, blocker_count * lit->lamp_count < few_sides, cast_shadows,
                lit);
    add_field(lit, RN_DEFAULT_LIGHT_LAYER);
    for (int c = 0; c < 3; c++)
        lit->lighting.fields[0].ambient[c] = (float)(1 - look->darkness[c]);
    return lit;
}

const RnLighting *rn_lit_lighting(const RnLit *lit) {
    return &lit->lighting;
}

/* Materials */

/* The first field has the camera's ambient light in it, so a material never shares that. Gives −1 if all are taken. */
static int find_field(RnLit *lit, RnLightLayers layers) {
    for (unsigned i = 1; i < lit->lighting.field_count; i++)
        if (lit->layers[i] == layers)
            return (int)i;
    return lit->lighting.field_count < RN_MAX_FIELDS ? add_field(lit, layers) : -1;
}

/* How much a lamp gives to the nearest point of some bounds. */
static double impact_on(const RnLamp *lamp, RnBounds bounds) {
    RnVec2 nearest = {fmin(fmax(lamp->x, bounds.low.x), bounds.high.x),
                      fmin(fmax(lamp->y, bounds.low.y), bounds.high.y)};
    double inside = 1 - rn_vec2_distance(nearest, (RnVec2){lamp->x, lamp->y}) / lamp->range;
    return inside > 0 ? pow(inside, lamp->falloff) * (lamp->color[0] + lamp->color[1] + lamp->color[2]) : 0;
}

static void choose_lamps(const RnLit *lit, const RnMaterial *material, RnBounds bounds, RnShading *shading) {
    double impacts[RN_MAX_OWN_LAMPS] = {0};
    const int count = (int)CLAMP(material->most_lights, 1, RN_MAX_OWN_LAMPS);
    for (const Lamp *lamp = lit->lamps; lamp < lit->lamps + lit->lamp_count; lamp++) {
        double impact = lamp->layers & material->layers && !lamp->is_out ? impact_on(&lamp->lamp, bounds) : 0;
        for (int i = count - 1; i >= 0 && impact > impacts[i]; i--) {
            if (i + 1 < count) {
                impacts[i + 1] = impacts[i];
                shading->lamps[i + 1] = shading->lamps[i];
            }
            impacts[i] = impact;
            shading->lamps[i] = &lamp->lamp;
        }
    }
}

const RnShading *rn_lit_shade(const RnPainting *painting, const RnItem *item, const cairo_matrix_t *matrix) {
    unsigned count;
    const char *normal_map;
    const RnMaterial *material = rn_display_list_material(
        painting->list, &rn_display_list_placements(painting->list, &count)[item->placement], &normal_map);
    RnShading *shading = material ? rn_raster_alloc(painting->easel.raster, sizeof *shading) : NULL;
    if (!shading)
        return NULL;
    const RnVec2 size = rn_matrix_scales(matrix);
    const RnVec2 strength = {material->normal_strength / size.x, material->normal_strength / size.y};
    const bool is_shared = material->scope == RN_SCOPE_LAYER || (material->scope == RN_SCOPE_AUTO && !*normal_map);
    *shading = (RnShading){
        .ambient = (float)material->ambient,
        .field = is_shared ? find_field(painting->lit, material->layers) : -1,
        /* A map's green points up, and an image's y down. */
        .turn = {(float)(matrix->xx * strength.x), (float)(-matrix->xy * strength.y), (float)(matrix->yx * strength.x),
                 (float)(-matrix->yy * strength.y)},
        .is_graded = material->exposure != 0 || material->contrast != 1 || material->saturation != 1 ||
                     material->vignette != 0 || material->tone_map != RN_TONE_NONE,
        .gain = (float)exp2(material->exposure / STOPS_A_DOUBLING),
        .contrast = (float)material->contrast,
        .saturation = (float)material->saturation,
        .vignette = (float)material->vignette,
        .tone_map = material->tone_map,
    };
    spread(material->emission_color, material->emission, shading->emission);
    if (shading->field < 0)
        choose_lamps(painting->lit, material, rn_bounds_transform((RnBounds){.high = {1, 1}}, matrix), shading);
    if (!is_shared && *normal_map)
        shading->normals = rn_painting_find_image(painting, normal_map, item->image.part, size);
    return shading;
}
