/* Graphics: finishes a display list, once its objects are in it: each camera's light and effects, and the shadows of
 * solids. */
#include "runtime/components/camera/camera.h"
#include "runtime/components/light/lighting.h"
#include "runtime/interface/settings.h"
#include "runtime/render/items.h"
#include "runtime/world/state.h"

typedef struct {
    RnQuality quality;
} Graphics;

extern const RnDescriptor rn_graphics_service;

static const struct {
    const RnDescriptor *descriptor;
    bool (*apply)(const RnComponent *component, RnShotLook *look);
} finishes[] = {
    {&rn_scene_render_component, rn_scene_render_apply},
    {&rn_scene_bloom_component, rn_scene_bloom_apply},
    {&rn_post_effects_component, rn_post_effects_apply},
};

/* A camera's own component comes first. One on an object that is no camera serves all the others. */
static bool finish(const RnWorld *world, const RnCamera *camera, size_t index, RnShotLook *look) {
    const RnComponent *own = camera ? rn_object_get_active(camera->base.object, finishes[index].descriptor) : NULL;
    if (own)
        return finishes[index].apply(own, look);
    const GPtrArray *others = rn_world_instances(world, finishes[index].descriptor);
    for (unsigned i = 0; i < others->len; i++) {
        const RnComponent *other = others->pdata[i];
        if (other->active && !rn_object_get(other->object, &rn_scene_camera_component) &&
            finishes[index].apply(other, look))
            return true;
    }
    return false;
}

static bool light(const RnCamera *camera, RnShotLook *look) {
    for (int c = 0; c < 3; c++)
        look->darkness[c] = 1 - camera->ambient_light * (camera->ambient_color >> (24 - 8 * c) & 0xff) / 255;
    look->is_pixel_art = camera->is_pixel_art;
    return look->is_pixel_art || look->darkness[0] != 0 || look->darkness[1] != 0 || look->darkness[2] != 0;
}

static void draw(const RnWorld *world, const void *state, RnDisplayList *list, double blend) {
    const RnView *view = rn_display_list_view(list);
    for (unsigned shot = 0; shot < view->shot_count; shot++) {
        const RnCamera *camera = rn_world_camera_of(world, &view->shots[shot]);
        RnShotLook look = {0};
        bool has_look = camera && light(camera, &look);
        for (size_t i = 0; i < G_N_ELEMENTS(finishes); i++)
            has_look |= finish(world, camera, i, &look);
        if (has_look)
            *rn_display_list_edit_look(list, shot) = look;
    }
    rn_solids_block_light(world, list);
    rn_display_list_set_quality(list, ((const Graphics *)state)->quality);
}

static RnValue get_quality(void *world) {
    return RN_NUMBER(((Graphics *)rn_world_service(world, &rn_graphics_service))->quality);
}

static void set_quality(void *world, RnValue quality) {
    if (get_quality(world).number != quality.number)
        rn_setting_keep(world, rn_graphics_service.id, &rn_graphics_service.fields->about, quality.number);
    ((Graphics *)rn_world_service(world, &rn_graphics_service))->quality = (RnQuality)quality.number;
}

static void init(RnWorld *world, void *state) {
    ((Graphics *)state)->quality =
        (RnQuality)rn_setting_recall(world, rn_graphics_service.id, &rn_graphics_service.fields->about);
}

const RnDescriptor rn_graphics_service = {
    .id = "Graphics",
    .label = N_("Graphics"),
    .help = N_("How finely the game is drawn. The setting is kept for the next play."),
    .category = N_("Lighting"),
    .icon = "video-display-symbolic",
    .kind = RN_DESCRIPTOR_SERVICE,
    .fields = (const RnField[]){{{"quality", N_("Picture Quality"),
                                  N_("Lower is coarser and quicker. Auto steps down while the machine cannot keep up."),
                                  &rn_type_text, .choices = RN_QUALITY_CHOICES},
                                 .set = set_quality,
                                 .get = get_quality},
                                {{0}}},
    .size = sizeof(Graphics),
    .service_hooks = &(const RnServiceHooks){.init = init, .draw = draw},
};
