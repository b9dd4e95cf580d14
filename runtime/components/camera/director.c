/* Which cameras show, and the view that they make together. */
#include "runtime/components/camera/camera.h"
#include "runtime/components/camera/guides.h"
#include "runtime/input/devices.h"
#include "runtime/net/owners.h"
#include "runtime/world/state.h"

/* Leaves room for the primary, and for the default camera's HUD. */
enum {
    MOST_VIEWPORTS = RN_MAX_SHOTS - 2
};

static RnCamera *find_camera(const RnWorld *world, RnHandle handle) {
    const RnObject *object = rn_world_find_object(world, handle);
    return object ? rn_object_get_active(object, &rn_scene_camera_component) : NULL;
}

RnCamera *rn_world_primary_camera(const RnWorld *world) {
    return find_camera(world, world->scene.cameras.primary);
}

bool rn_object_holds_hud(const RnObject *object) {
    return object->world->scene.cameras.shown_count > 0 && rn_object_get(object, &rn_scene_camera_component);
}

bool rn_camera_is_shown(const RnCamera *camera) {
    const RnWorld *world = camera->base.object->world;
    return camera->output_mode == RN_OUTPUT_VIEWPORT || rn_world_primary_camera(world) == camera;
}

/* Choosing */

static bool outranks(const RnCamera *camera, const RnCamera *other) {
    if (!other || camera->priority != other->priority)
        return !other || camera->priority > other->priority;
    return camera->is_default && !other->is_default;
}

const RnCamera *rn_world_camera_of(const RnWorld *world, const RnShot *shot) {
    const GPtrArray *all =
        world->scene.cameras.shown_count == 0 ? rn_world_instances(world, &rn_scene_camera_component) : NULL;
    const RnCamera *found = find_camera(world, shot->camera);
    for (unsigned i = 0; all && i < all->len; i++) {
        const RnCamera *camera = all->pdata[i];
        if (camera->base.active && camera->output_mode == RN_OUTPUT_PRIMARY && outranks(camera, found))
            found = camera;
    }
    return found;
}

/* NULL is the primary of a scene that has none. */
static bool is_behind(const RnCamera *camera, const RnCamera *other) {
    double order = camera ? camera->output_order : 0, other_order = other ? other->output_order : 0;
    if (order != other_order)
        return order < other_order;
    return (!camera || camera->output_mode == RN_OUTPUT_PRIMARY) && other && other->output_mode != RN_OUTPUT_PRIMARY;
}

typedef struct {
    RnCamera *cameras[RN_MAX_SHOTS];
    unsigned count;
} Stack;

static void stack_up(Stack *stack, RnCamera *camera) {
    unsigned place = stack->count++;
    for (; place > 0 && is_behind(camera, stack->cameras[place - 1]); place--)
        stack->cameras[place] = stack->cameras[place - 1];
    stack->cameras[place] = camera;
}

static void hand_over(RnWorld *world, RnCamera *next) {
    RnScene *scene = &world->scene;
    const RnObject *last_object = rn_world_find_object(world, scene->cameras.primary);
    RnCamera *last = last_object ? rn_object_get(last_object, &rn_scene_camera_component) : NULL;
    scene->cameras.primary = next ? next->base.object->handle : RN_NONE;
    if (last == next)
        return;
    if (last) {
        rn_tween_cancel(&last->blend);
        rn_component_emit(&last->base, RN_CAMERA_BECAME_INACTIVE, NULL);
    }
    if (next && scene->cameras.shown_count > 0) {
        next->blend_from = (RnFraming){scene->camera, scene->zoom};
        rn_tween_start(&next->base, &next->blend, next->blend_milliseconds, next->blend_easing);
    }
    if (next) {
        rn_camera_cut(next);
        rn_component_emit(&next->base, RN_CAMERA_BECAME_ACTIVE, NULL);
    }
}

static void note_latest(RnCamera *camera) {
    if (rn_tween_is_due(&camera->blend))
        rn_tween_finish(&camera->blend);
    RnShot shot = rn_camera_shot(camera);
    camera->latest = (RnFraming){rn_camera_project(camera).center, shot.framing.zoom};
    camera->latest_shake = shot.shake;
}

void rn_cameras_direct(RnWorld *world) {
    const GPtrArray *all = rn_world_instances(world, &rn_scene_camera_component);
    RnScene *scene = &world->scene;
    RnCamera *primary = NULL, *standing = NULL;
    Stack stack = {.count = 0};
    for (unsigned i = 0; i < all->len; i++) {
        RnCamera *camera = all->pdata[i];
        if (!camera->base.active || !camera->base.started || !rn_object_exists(camera->base.object) ||
            rn_object_is_anothers(camera->base.object))
            continue;
        if (camera->output_mode == RN_OUTPUT_PRIMARY) {
            primary = outranks(camera, primary) ? camera : primary;
            standing = !standing && camera->is_default ? camera : standing;
        } else if (camera->output_mode == RN_OUTPUT_VIEWPORT && stack.count < MOST_VIEWPORTS) {
            stack_up(&stack, camera);
        } else if (camera->output_mode == RN_OUTPUT_VIEWPORT && !camera->was_refused) {
            rn_component_warn(&camera->base, _("Only %d viewports can show at once."), MOST_VIEWPORTS);
            camera->was_refused = true;
        }
    }
    if (standing && standing != primary)
        stack_up(&stack, standing);
    stack_up(&stack, primary);
    hand_over(world, primary);
    scene->cameras.shown_count = stack.count;
    for (unsigned i = 0; i < stack.count; i++) {
        scene->cameras.shown[i] = stack.cameras[i] ? stack.cameras[i]->base.object->handle : RN_NONE;
        if (stack.cameras[i])
            note_latest(stack.cameras[i]);
    }
    /* The next blend starts from here, and the view stays here if the last camera goes. */
    if (primary) {
        scene->camera = primary->latest.center;
        scene->zoom = primary->latest.zoom;
    }
}

/* Showing */

void rn_cameras_remember(RnWorld *world) {
    const RnCameras *cameras = &world->scene.cameras;
    for (unsigned i = 0; i < cameras->shown_count; i++) {
        RnCamera *camera = find_camera(world, cameras->shown[i]);
        if (camera && rn_clock_begins_glide(world, camera->base.clock)) {
            camera->previous = camera->latest;
            camera->previous_shake = camera->latest_shake;
            camera->has_previous = true;
        }
    }
}

static RnShot stage_shot(const RnWorld *world, double blend) {
    const RnScene *scene = &world->scene;
    blend = rn_clock_blend(world, RN_CLOCK_GAME, blend);
    return (RnShot){.framing = {rn_tween_point(scene->previous_camera, scene->camera, blend),
                                rn_tween_number(scene->previous_zoom, scene->zoom, blend)},
                    .output = {.high = {1, 1}},
                    .limits = rn_bounds_everywhere(),
                    .hud_zoom = 1,
                    .fit = RN_SHOT_CONTAIN,
                    .shows_world = true,
                    .takes_pointer = true};
}

static RnShot blended_shot(const RnCamera *camera, double blend) {
    RnShot shot = rn_camera_shot(camera);
    blend = camera->has_previous ? rn_clock_blend(camera->base.object->world, camera->base.clock, blend) : 1;
    shot.framing = (RnFraming){rn_tween_point(camera->previous.center, shot.framing.center, blend),
                               rn_tween_number(camera->previous.zoom, shot.framing.zoom, blend)};
    shot.shake = rn_tween_point(camera->previous_shake, shot.shake, blend);
    return shot;
}

void rn_world_view(const RnWorld *world, double blend, RnView *view) {
    const RnCameras *cameras = &world->scene.cameras;
    *view = (RnView){world->scene.size, world->scene.background};
    for (unsigned i = 0; i < MAX(cameras->shown_count, 1); i++) {
        const RnCamera *camera = find_camera(world, cameras->shown[i]);
        bool is_primary = cameras->shown[i].bits == cameras->primary.bits;
        if (!camera && !is_primary)
            continue;
        view->primary = is_primary ? view->shot_count : view->primary;
        RnShot *shot = &view->shots[view->shot_count++];
        *shot = camera ? blended_shot(camera, blend) : stage_shot(world, blend);
        shot->shows_world = is_primary || shot->is_inset;
    }
}

RnProjection rn_world_primary_projection(const RnWorld *world) {
    const RnCamera *camera = rn_world_primary_camera(world);
    RnShot shot = camera ? rn_camera_shot(camera) : stage_shot(world, 1);
    return rn_shot_project(&shot, world->scene.size, world->input->window_size);
}

RnVec2 rn_world_point_at(const RnWorld *world, RnVec2 point, RnHandle *camera) {
    RnView view;
    rn_world_view(world, 1, &view);
    const RnShot *shot = &view.shots[rn_view_shot_at(&view, world->input->window_size, point)];
    RnProjection projection = rn_shot_project(shot, view.stage_size, world->input->window_size);
    if (camera)
        *camera = shot->camera;
    return rn_projection_to_world(&projection, point);
}

GArray *rn_world_camera_guides(const RnWorld *world, RnVec2 stage_size) {
    GArray *guides = g_array_new(FALSE, FALSE, sizeof(RnCameraGuide));
    const GPtrArray *all = rn_world_instances(world, &rn_scene_camera_component);
    for (unsigned i = 0; i < all->len; i++) {
        const RnCamera *camera = all->pdata[i];
        if (!camera->base.active || !camera->shows_frame)
            continue;
        RnShot shot = rn_camera_shot(camera);
        shot.limits = rn_bounds_everywhere();
        RnProjection projection = rn_shot_project(&shot, stage_size, stage_size);
        RnCameraGuide guide = {rn_projection_visible(&projection)};
        RnVec2 size = rn_bounds_size(guide.frame), share = camera->following.dead_zone;
        guide.dead_zone = rn_bounds_around(projection.center, (RnVec2){size.x * share.x / 2, size.y * share.y / 2});
        g_array_append_val(guides, guide);
    }
    return guides;
}
