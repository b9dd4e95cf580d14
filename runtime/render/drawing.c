/* Draws a world into a display list: places each object between its last two poses, and asks its components. */
#include "runtime/physics/bodies.h"
#include "runtime/render/list-private.h"
#include "runtime/render/physics-overlay.h"
#include "runtime/world/state.h"

#include <math.h>

static double mix(double from, double to, double blend) {
    return blend >= 1 ? to : from + (to - from) * blend;
}

/* A flip is a jump, not a squeeze. */
static double mix_scale(double from, double to, double blend) {
    return from * to < 0 ? to : mix(from, to, blend);
}

static cairo_matrix_t blended_pose(const RnObject *object, double blend) {
    const RnPose *from = &object->previous_pose, *to = &object->own.pose;
    if (!object->has_previous_pose || blend >= 1)
        return rn_pose_matrix(to);
    return rn_pose_matrix(&(RnPose){
        .x = mix(from->x, to->x, blend),
        .y = mix(from->y, to->y, blend),
        .rotation = to->rotation - remainder(to->rotation - from->rotation, 360) * (1 - blend),
        .scale_x = mix_scale(from->scale_x, to->scale_x, blend),
        .scale_y = mix_scale(from->scale_y, to->scale_y, blend),
    });
}

static cairo_matrix_t blended_matrix(const RnObject *object, double blend) {
    blend = rn_clock_blend(object->world, object->clock, blend);
    cairo_matrix_t matrix = blended_pose(object, blend);
    for (const RnComponent *component = object->components; component; component = component->next)
        if (component->type->hooks->altitude && component->active)
            matrix.y0 -= component->type->hooks->altitude(component, blend);
    return matrix;
}

RnPlacement rn_object_placement(const RnObject *object, double blend) {
    RnPlacement placement = {
        .object = object->handle,
        .transform = blended_matrix(object, blend),
        .size = {object->own.width, object->own.height},
        .on_screen = rn_object_is_on_screen(object),
        .visible = object->own.visible && object->active,
    };
    const RnObject *parent = object->parent;
    RnVec2 outermost = {placement.transform.x0, placement.transform.y0};
    for (; parent && (placement.on_screen || !rn_object_holds_hud(parent)); parent = parent->parent) {
        cairo_matrix_t above = blended_matrix(parent, blend);
        cairo_matrix_multiply(&placement.transform, &placement.transform, &above);
        placement.visible &= parent->own.visible;
        outermost = (RnVec2){above.x0, above.y0};
    }
    if (parent) {
        placement.camera = parent->handle;
        placement.pin = outermost;
    }
    for (; parent; parent = parent->parent)
        placement.visible &= parent->own.visible;
    if (placement.on_screen)
        placement.clip = rn_object_clip(object);
    return placement;
}

static void begin_object(RnDisplayList *list, const RnObject *object, const RnPlacement *placement) {
    rn_display_list_place(list, placement, object->id);
    list->has_groups |= object->sorts_as_one;
    for (; object && !list->lifts; object = object->parent)
        list->lifts = object->is_lifted;
}

void rn_display_list_begin_alone(RnDisplayList *list, const RnView *view, const RnObject *object,
                                 const RnPlacement *placement) {
    list->view = *view;
    rn_display_list_empty(list);
    begin_object(list, object, placement);
}

static void draw_object(const RnObject *object, double blend, RnDisplayList *list) {
    RnPlacement placement = rn_object_placement(object, blend);
    begin_object(list, object, &placement);
    for (const RnComponent *component = object->components; component && placement.visible;
         component = component->next) {
        list->glows = false;
        if (component->type->hooks->draw && component->active)
            component->type->hooks->draw(component, list, rn_clock_blend(object->world, component->clock, blend));
    }
    list->glows = true;
    if (list->shows_physics || rn_physics_shows_overlay(object->world))
        rn_overlay_draw(object, list);
}

void rn_world_draw(RnWorld *world, double blend, RnDisplayList *list) {
    blend = blend > 0 ? MIN(blend, 1) : 0;
    rn_world_view(world, world->is_drawn ? blend : 1, &list->view);
    world->is_drawn = true;
    rn_display_list_empty(list);

    const GPtrArray *all = world->objects.all;
    for (unsigned i = world->objects.global_count; i < all->len; i++)
        if (rn_object_exists(all->pdata[i]))
            draw_object(all->pdata[i], blend, list);
    rn_services_draw(world, list, blend);
    rn_display_list_finish(list, world, blend);
}
