/* What one camera shows. */
#include "runtime/components/camera/camera.h"
#include "runtime/input/devices.h"
#include "runtime/world/state.h"

RnFraming rn_camera_framing(const RnCamera *camera) {
    RnVec2 center = rn_object_world_position(camera->base.object);
    return (RnFraming){isfinite(center.x) && isfinite(center.y) ? center : (RnVec2){0}, camera->zoom};
}

RnBounds rn_object_extent(const RnWorld *world, RnHandle handle) {
    const RnObject *object = rn_world_find_object(world, handle);
    if (!object)
        return rn_bounds_everywhere();
    RnBounds own = rn_object_own_box(object);
    RnVec2 center = rn_bounds_center(own), half = rn_vec2_scale(rn_bounds_size(own), 0.5);
    cairo_matrix_t matrix = rn_object_matrix(object);
    cairo_matrix_transform_point(&matrix, &center.x, &center.y);
    half = (RnVec2){fabs(matrix.xx * half.x) + fabs(matrix.xy * half.y),
                    fabs(matrix.yx * half.x) + fabs(matrix.yy * half.y)};
    bool is_finite = isfinite(fabs(center.x) + half.x) && isfinite(fabs(center.y) + half.y);
    return is_finite ? rn_bounds_around(center, half) : rn_bounds_everywhere();
}

static RnBounds limits_of(const RnCamera *camera) {
    const RnWorld *world = camera->base.object->world;
    RnBounds limits = rn_bounds_everywhere();
    if (camera->limits_mode == RN_LIMITS_STAGE)
        limits = (RnBounds){.high = world->scene.size};
    else if (camera->limits_mode == RN_LIMITS_CUSTOM)
        limits = (RnBounds){camera->limits_corner, rn_vec2_add(camera->limits_corner, camera->limits_size)};
    return rn_bounds_intersect(limits, rn_object_extent(world, camera->stays_inside));
}

/* Two waves that never repeat together, from -1 to 1. It takes nothing from the game's random numbers. */
static double jitter(double ticks, double slow, double fast) {
    return 0.6 * rn_sin_degrees(ticks * slow) + 0.4 * rn_sin_degrees(ticks * fast + 40);
}

RnVec2 rn_camera_shake_offset(const RnCamera *camera) {
    double reach = camera->shake_reach * (1 - rn_tween_progress(&camera->shake)) +
                   camera->trauma_reach * camera->trauma * camera->trauma;
    double ticks = (double)rn_component_now(&camera->base);
    return reach > 0 ? (RnVec2){reach * jitter(ticks, 61.7, 137.3), reach * jitter(ticks, 79.1, 113.9)} : (RnVec2){0};
}

static RnShot own_shot(const RnCamera *camera) {
    RnVec2 end = rn_vec2_add(camera->output_corner, camera->output_size);
    return (RnShot){
        .framing = rn_camera_framing(camera),
        .output = {camera->output_corner, {MIN(end.x, 1), MIN(end.y, 1)}},
        .limits = limits_of(camera),
        .hud_zoom = camera->hud_zoom,
        .camera = camera->base.object->handle,
        .background = camera->background,
        .border = camera->border,
        .fit = camera->fit,
        .shows_world = true,
        .is_inset = camera->output_mode == RN_OUTPUT_VIEWPORT,
        .sorts_by_y = camera->sorts_by_y,
        .takes_pointer = camera->takes_pointer,
    };
}

static RnProjection project(const RnCamera *camera, const RnShot *shot) {
    const RnWorld *world = camera->base.object->world;
    return rn_shot_project(shot, world->scene.size, world->input->window_size);
}

/* A blend moves the view's edges evenly, so one between two views of a level never shows what is outside it. */
RnShot rn_camera_shot(const RnCamera *camera) {
    RnShot shot = own_shot(camera);
    double progress = rn_tween_progress(&camera->blend);
    shot.shake = rn_camera_shake_offset(camera);
    if (progress != 1) {
        double span = rn_tween_number(1 / camera->blend_from.zoom, 1 / camera->zoom, progress);
        shot.framing = (RnFraming){rn_tween_point(camera->blend_from.center, project(camera, &shot).center, progress),
                                   1 / MAX(span, 0.01)};
        shot.limits = rn_bounds_everywhere();
    }
    return shot;
}

RnProjection rn_camera_project(const RnCamera *camera) {
    RnShot shot = rn_camera_shot(camera);
    return project(camera, &shot);
}

RnVec2 rn_camera_visible_size(const RnCamera *camera, double zoom) {
    RnShot shot = own_shot(camera);
    shot.framing.zoom = zoom;
    RnProjection projection = project(camera, &shot);
    return rn_vec2_scale(rn_bounds_size(projection.area), 1 / projection.scale);
}

void rn_camera_frame(RnCamera *camera, RnFraming framing) {
    camera->zoom = fmin(fmax(framing.zoom, RN_LEAST_ZOOM), RN_MOST_ZOOM);
    rn_object_set_world_position(
        camera->base.object,
        rn_center_within(framing.center, rn_camera_visible_size(camera, camera->zoom), limits_of(camera)));
}

void rn_camera_cut(RnCamera *camera) {
    camera->has_previous = false;
}
