/* Trying one object in a scenery of its own. */
#include "ui/stage/scenery-private.h"

#include "runtime/physics/silhouette.h"
#include "runtime/render/images.h"

static JsonObject *read_lone_object(void *clean, unsigned index) {
    return clean;
}

static RnScenery *new_alone(RnSceneObject *object) {
    RnScenery *alone = rn_scenery_new(object->tree->project);
    rn_preview_update(alone->preview, &(RnPreviewEntry){.parent = -1}, 1, read_lone_object,
                      rn_scenery_take_in(alone, object));
    return alone;
}

/* The part of its image that an item shows, made small; or NULL. */
static cairo_surface_t *load_small(const RnScenery *self, const RnItem *item) {
    const double traced_side = 128;
    const RnBounds part = item->image.part.high.x > 0 ? item->image.part : (RnBounds){.high = {1, 1}};
    const RnVec2 share = rn_bounds_size(part);
    GBytes *file = rn_package_get(self->package, item->text);
    if (!file)
        return NULL;
    const RnVec2 whole = rn_image_measure(file);
    const double side = traced_side * fmax(whole.x, whole.y) / fmax(fmax(whole.x * share.x, whole.y * share.y), 1);
    cairo_surface_t *all = rn_image_load_within(file, (int)side, NULL);
    if (!all)
        return NULL;
    const RnVec2 size = {cairo_image_surface_get_width(all), cairo_image_surface_get_height(all)};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(round(size.x * share.x), 1),
                                                        (int)fmax(round(size.y * share.y), 1));
    cairo_t *cr = cairo_create(image);
    cairo_set_source_surface(cr, all, -round(size.x * part.low.x), -round(size.y * part.low.y));
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(all);
    cairo_surface_flush(image);
    return image;
}

static bool trace_item(const RnScenery *self, const RnItem *item, RnOutline *outline) {
    cairo_surface_t *image = load_small(self, item);
    bool is_traced = image && rn_outline_trace(outline, image);
    for (RnVec2 *point = outline->points; is_traced && point < outline->points + outline->point_count; point++)
        *point = (RnVec2){item->corner.x + point->x * item->size.x / cairo_image_surface_get_width(image),
                          item->corner.y + point->y * item->size.y / cairo_image_surface_get_height(image)};
    cairo_surface_destroy(image);
    return is_traced;
}

bool rn_scenery_trace_object(RnSceneObject *object, RnOutline *outline) {
    g_autoptr(RnScenery) alone = new_alone(object);
    rn_world_draw(rn_preview_world(alone->preview), 1, alone->list);
    for (unsigned i = 0; i < rn_display_list_length(alone->list); i++) {
        RnItem item = rn_display_list_item(alone->list, i);
        if (item.kind == RN_ITEM_IMAGE)
            return trace_item(alone, &item, outline);
    }
    return false;
}

RnDiagnostics *rn_scenery_try_object(RnSceneObject *object) {
    g_autoptr(RnScenery) alone = new_alone(object);
    return g_ptr_array_ref((RnDiagnostics *)rn_preview_try_bodies(alone->preview));
}
