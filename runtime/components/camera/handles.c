/* The stage's handles for a camera's zoom and dead zone. */
#include "runtime/components/camera/camera.h"

/* A dead zone's handles are on tabs this long, as a share of the frame's height. With no dead zone they would cover the
 * camera otherwise. */
#define TAB 0.1

enum {
    ZOOM,
    FIT,
    OUTPUT_X,
    OUTPUT_Y,
    OUTPUT_WIDTH,
    OUTPUT_HEIGHT,
    DEAD_WIDTH,
    DEAD_HEIGHT,
};

#define FIELDS \
    { "zoom", "playerFit", "outputX", "outputY", "outputWidth", "outputHeight", "deadZoneWidth", "deadZoneHeight" }

static double zoom_of(const double *values) {
    return CLAMP(values[ZOOM], RN_LEAST_ZOOM, RN_MOST_ZOOM);
}

/* The lower right one, from its centre. */
static RnVec2 frame_corner(const double *values, RnVec2 stage) {
    RnShot shot = {
        .framing.zoom = zoom_of(values),
        .output = {{values[OUTPUT_X], values[OUTPUT_Y]},
                   {MIN(values[OUTPUT_X] + values[OUTPUT_WIDTH], 1), MIN(values[OUTPUT_Y] + values[OUTPUT_HEIGHT], 1)}},
        .limits = rn_bounds_everywhere(),
        .fit = values[FIT] == RN_SHOT_CONTAIN ? RN_SHOT_CONTAIN : RN_SHOT_COVER};
    RnProjection projection = rn_shot_project(&shot, stage, stage);
    return rn_projection_visible(&projection).high;
}

/* It goes round clockwise from that corner. */
static RnVec2 frame_point(const double *values, RnVec2 stage, double share) {
    RnVec2 corner = frame_corner(values, stage);
    int side = (int)(4 * share) % 4;
    return (RnVec2){side == 1 || side == 2 ? -corner.x : corner.x, side >= 2 ? -corner.y : corner.y};
}

static double solve_zoom(const double *values, RnVec2 stage, RnVec2 to) {
    RnVec2 corner = frame_corner(values, stage);
    double along = rn_vec2_dot(to, corner);
    return along > 0 ? zoom_of(values) * rn_vec2_dot(corner, corner) / along : RN_MOST_ZOOM;
}

static RnVec2 tab_point(const double *values, RnVec2 stage, RnVec2 along) {
    RnVec2 corner = frame_corner(values, stage);
    return rn_vec2_add((RnVec2){corner.x * values[DEAD_WIDTH], corner.y * values[DEAD_HEIGHT]},
                       rn_vec2_scale(along, TAB * 2 * corner.y));
}

static RnVec2 width_point(const double *values, RnVec2 stage, double share) {
    return tab_point(values, stage, (RnVec2){0, share});
}

static RnVec2 height_point(const double *values, RnVec2 stage, double share) {
    return tab_point(values, stage, (RnVec2){share, 0});
}

static double solve_width(const double *values, RnVec2 stage, RnVec2 to) {
    return to.x / fmax(frame_corner(values, stage).x, 1);
}

static double solve_height(const double *values, RnVec2 stage, RnVec2 to) {
    return to.y / fmax(frame_corner(values, stage).y, 1);
}

const RnGizmoCurve rn_camera_frame_curve = {FIELDS, frame_point, 0, solve_zoom};
const RnGizmoCurve rn_camera_dead_width_curve = {FIELDS, width_point, 1, solve_width};
const RnGizmoCurve rn_camera_dead_height_curve = {FIELDS, height_point, 1, solve_height};
