/* Shots: what each camera shows, as plain data, and the geometry that follows from one. Play and painting share that,
 * so the pointer is where it looks to be.
 *
 * The screen is measured in stage pixels. The stage is as large as fits in the middle of the window, so the screen of
 * a window of another shape reaches beyond it on two sides. */
#pragma once

#include "runtime/geometry/vectors.h"

#include <cairo.h>

enum {
    RN_MAX_SHOTS = 12
};

typedef enum {
    RN_SHOT_COVER,
    RN_SHOT_CONTAIN,
} RnShotFit;

typedef struct {
    RnVec2 center; /* Of the world. */
    double zoom;
} RnFraming;

typedef struct {
    RnFraming framing;
    RnBounds output; /* In fractions of the screen. */
    RnBounds limits; /* What it keeps inside. They may be infinite. */
    RnVec2 shake;    /* Moves the picture, but not the pointer or the HUD. */
    double hud_zoom; /* The zoom of the frame that its HUD was laid out in. */
    RnHandle camera; /* None in a scene that has no camera. */
    RnColor background, border;
    RnShotFit fit;
    bool shows_world; /* Without it, only its HUD shows. */
    bool is_inset;    /* Its HUD is cut off at its edges, and is under later shots. */
    bool sorts_by_y, takes_pointer;
} RnShot;

typedef enum {
    RN_FILTER_NONE,
    RN_FILTER_PROTANOPIA,
    RN_FILTER_DEUTERANOPIA,
    RN_FILTER_TRITANOPIA,
    RN_FILTER_GRAYSCALE,
} RnColorFilter;

typedef enum {
    RN_QUALITY_AUTO,
    RN_QUALITY_HIGH,
    RN_QUALITY_BALANCED,
    RN_QUALITY_LOW,
} RnQuality;

#define RN_QUALITY_CHOICES RN_CHOICES("auto", "high", "balanced", "low")

/* All that the screen shows. */
typedef struct {
    RnVec2 stage_size;
    RnColor background;
    unsigned shot_count;
    unsigned primary;
    RnShot shots[RN_MAX_SHOTS]; /* From back to front. */
    RnColorFilter filter;
    bool is_calm; /* The player wants no shaking. */
    RnQuality quality;
    /* What a display list has, so that painting need not look for it. An overlay is on the screen or in a HUD. */
    bool has_materials, has_overlays;
} RnView;

typedef struct {
    RnBounds area; /* Of the screen. */
    RnVec2 center; /* The point of the world in the middle of that, within the limits. */
    double scale;  /* Stage pixels for each of the world's. */
} RnProjection;

static inline RnBounds rn_bounds_everywhere(void) {
    return (RnBounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

/* From the screen to a window. The stage's corner is on a whole pixel, so that art of the window's scale stays sharp.
 */
cairo_matrix_t rn_window_from_stage(RnVec2 stage_size, RnVec2 window_size);
/* The point of the screen at a point of the window. */
RnVec2 rn_stage_from_window(RnVec2 stage_size, RnVec2 window_size, RnVec2 point);

/* A window of no size counts as one of the stage's. */
RnProjection rn_shot_project(const RnShot *shot, RnVec2 stage_size, RnVec2 window_size);
RnVec2 rn_projection_to_world(const RnProjection *projection, RnVec2 point);
RnVec2 rn_projection_to_screen(const RnProjection *projection, RnVec2 point);
/* The part of the world that it shows. */
RnBounds rn_projection_visible(const RnProjection *projection);
/* All of the world that it could show, in a window of any shape and with its shake. */
RnBounds rn_shot_reach(const RnShot *shot, RnVec2 stage_size);
/* The nearest centre at which a view of that size is inside the limits. Where they are too small, it is theirs. */
RnVec2 rn_center_within(RnVec2 center, RnVec2 size, RnBounds limits);

/* To the screen from the space of a camera's child whose origin is at `pin`, measured from the camera. The pin keeps
 * its share of the way across the frame in a window of any shape, and the child keeps its proportions. */
cairo_matrix_t rn_shot_hud_matrix(const RnShot *shot, RnVec2 stage_size, RnVec2 window_size, RnVec2 pin);

/* The index of the foremost shot that takes the pointer at a point of the screen, or else the primary's. */
unsigned rn_view_shot_at(const RnView *view, RnVec2 window_size, RnVec2 point);
