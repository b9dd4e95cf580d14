/* One camera, for the files that make it up and for what drives it. Its centre is its object's place in the world. */
#pragma once

#include "runtime/movement/tween.h"
#include "runtime/world/cameras.h"

#define RN_LEAST_ZOOM 0.35
#define RN_MOST_ZOOM 4.0

enum {
    RN_MAX_CAMERA_TARGETS = 64
};

typedef enum {
    RN_OUTPUT_PRIMARY,
    RN_OUTPUT_VIEWPORT,
    RN_OUTPUT_DISABLED,
} RnOutputMode;

typedef enum {
    RN_LIMITS_NONE,
    RN_LIMITS_STAGE,
    RN_LIMITS_CUSTOM,
} RnLimitsMode;

typedef enum {
    RN_CAMERA_MOVE_COMPLETED,
    RN_CAMERA_MOVE_CANCELLED,
    RN_CAMERA_SHAKE_COMPLETED,
    RN_CAMERA_BECAME_ACTIVE,
    RN_CAMERA_BECAME_INACTIVE,
} RnCameraEvent;

typedef struct {
    RnHandle object;
    double weight;
} RnTargetWeight;

typedef struct {
    bool is_on;
    RnHandle target;
    RnList *others;
    RnText *group;
    double group_member, smoothing, look_ahead, zoom_least, zoom_most, zoom_margin;
    RnVec2 offset, dead_zone;
    bool looks_up_and_down, zooms;

    GArray *weights; /* Of RnTargetWeight, for those that Add Target gave one; or NULL. */
    RnVec2 last_aim, lead;
    unsigned last_count; /* Of the targets a tick ago. */
} RnFollowing;

typedef struct {
    RnTween tween;
    RnFraming from, to;
    RnHandle target; /* What `to` keeps up with, if anything. */
    bool pans;       /* Otherwise it only zooms. */
} RnCameraMove;

struct RnCamera {
    RnComponent base;
    double zoom, priority, blend_milliseconds, output_order;
    int fit, blend_easing, limits_mode, output_mode;
    bool is_default, shows_frame, takes_pointer, sorts_by_y, is_pixel_art;
    RnVec2 limits_corner, limits_size, output_corner, output_size;
    RnHandle stays_inside;
    RnColor background, border, ambient_color;
    double ambient_light;
    RnFollowing following;
    double trauma, trauma_decay, trauma_reach;

    RnFraming home;
    double hud_zoom;
    bool was_refused; /* There was no room for its viewport, and the designer has been told. */
    RnCameraMove move;
    RnTween shake, blend;
    double shake_reach;
    RnFraming blend_from;

    /* For drawing between ticks. */
    bool has_previous;
    RnFraming previous, latest;
    RnVec2 previous_shake, latest_shake;
};

/* framing.c */

/* Where it is, whatever its limits and blend. */
RnFraming rn_camera_framing(const RnCamera *camera);
/* Moves it as near to a framing as its limits and the range of zooms allow. */
void rn_camera_frame(RnCamera *camera, RnFraming framing);
/* Has what is drawn next not glide from what was drawn last. */
void rn_camera_cut(RnCamera *camera);
/* The upright box in the world around a tile map, a collider or else the object. Everywhere, if there is no such
 * object. */
RnBounds rn_object_extent(const RnWorld *world, RnHandle handle);
/* What it shows now, in the middle of a blend too. */
RnShot rn_camera_shot(const RnCamera *camera);
RnProjection rn_camera_project(const RnCamera *camera);
/* How much of the world it would show at a zoom. */
RnVec2 rn_camera_visible_size(const RnCamera *camera, double zoom);
/* In stage pixels. */
RnVec2 rn_camera_shake_offset(const RnCamera *camera);

/* director.c */

bool rn_camera_is_shown(const RnCamera *camera);

/* following.c */

/* One tick of following. With `snaps` it goes the whole way, even if following is off. */
void rn_camera_follow(RnCamera *camera, bool snaps);
bool rn_camera_has_target(const RnCamera *camera);
/* Returns false if there are too many. */
bool rn_camera_add_target(RnCamera *camera, RnHandle target, double weight);
void rn_camera_remove_target(RnCamera *camera, RnHandle target);
void rn_camera_clear_targets(RnCamera *camera);
guint64 rn_following_hash(const RnFollowing *following, guint64 hash);

/* handles.c */

extern const RnGizmoCurve rn_camera_frame_curve, rn_camera_dead_width_curve, rn_camera_dead_height_curve;

/* camera-actions.c */

extern const RnMember rn_camera_members[];
extern const RnEvent rn_camera_events[];

/* One tick of its move and its shake. */
void rn_camera_step_move(RnCamera *camera);
void rn_camera_step_shake(RnCamera *camera);
/* The object that an action of a component was given; or NULL, with a warning. */
const RnObject *rn_camera_need_target(const void *component, RnHandle handle);
/* Stops its move and its following, so that something else can steer it. */
void rn_camera_take_over(RnCamera *camera);
void rn_camera_cancel(RnComponent *component);
/* Changes its zoom at once, which ends a move. */
void rn_camera_set_zoom(void *camera, RnValue zoom);

#define RN_PARAMETER_ZOOM_OR_KEEP \
    { "zoom", N_("Zoom"), N_("0 keeps the zoom."), &rn_type_number, RN_UNIT_TIMES, .maximum = RN_MOST_ZOOM }
#define RN_CAMERA_ZOOM_RANGE(initial) \
    &rn_type_number, RN_UNIT_TIMES, .minimum = RN_LEAST_ZOOM, .maximum = RN_MOST_ZOOM, .default_number = (initial)
