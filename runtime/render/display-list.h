/* A display list: one picture of a world as plain data. It owns what it holds and outlives the world, so it can be
 * kept, or painted on another thread.
 *
 * Any world can be drawn, even one that was never stepped or whose package has no code. To draw a scene as it was
 * authored, make a package of a manifest { "startScene": PATH }, the scene and its assets. */
#pragma once

#include "runtime/render/shot.h"
#include "runtime/world/world.h"

#include <cairo.h>

/* Where an object is. Its box is `size` wide and high around the origin of `transform`, which leads to the world. */
typedef struct {
    RnHandle object;
    const char *id; /* From its scene or prefab. */
    cairo_matrix_t transform;
    RnVec2 size;
    /* The camera whose HUD it is part of, or none. `transform` then leads to that camera's space, where `pin` is the
     * place of the camera's own child that it is or is inside. */
    RnHandle camera;
    RnVec2 pin;
    RnBounds clip;   /* On the screen, the part of that in which it shows. */
    bool on_screen;  /* It is part of the interface. `transform` then leads to the screen, and it is over all shots. */
    bool visible;    /* It and all its parents are. */
    bool drawn;      /* It put something in the picture. */
    bool is_grouped; /* It is in a Sorting Group, and the outermost one stands at `group_foot`. */
    double group_foot;
    guint32 effects, material; /* Where the list keeps them, or 0. */
} RnPlacement;

static inline bool rn_placement_is_in_world(const RnPlacement *placement) {
    return placement->camera.bits == 0 && !placement->on_screen;
}

typedef struct RnDisplayList RnDisplayList;

RnDisplayList *rn_display_list_new(void);
void rn_display_list_free(RnDisplayList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDisplayList, rn_display_list_free)

/* For a list that is painted through some other view than the world's own, so that nothing may be left out. */
void rn_display_list_keep_all(RnDisplayList *list);
/* Has the physics debug overlay drawn into it, whether or not the game asks for that. */
void rn_display_list_show_physics(RnDisplayList *list, bool shows);

/* Replaces the list's contents, reusing its memory. `blend` goes from 0, the tick before, to 1, the latest tick. */
void rn_world_draw(RnWorld *world, double blend, RnDisplayList *list);

enum {
    RN_PICTURE_PARTS = 8
};

/* A list as bytes, in parts that change little from tick to tick. Each is a multiple of 8 long. */
void rn_display_list_save(const RnDisplayList *list, GByteArray *const parts[RN_PICTURE_PARTS]);
void rn_display_list_load(RnDisplayList *list, GByteArray *const parts[RN_PICTURE_PARTS]);

const RnView *rn_display_list_view(const RnDisplayList *list);
/* Every object of the scene, drawn or not, in creation order; and then services' layers, whose `object` is none. */
const RnPlacement *rn_display_list_placements(const RnDisplayList *list, unsigned *count);
/* The object whose box holds a point of a window that the list is presented in, through the view or the HUD that shows
 * there; or NULL. The one drawn on top wins, then the newest of those that draw nothing. */
const RnPlacement *rn_display_list_pick_in_window(const RnDisplayList *list, RnVec2 window_size, RnVec2 point);
/* Gives the matrix from a placement's own space to the screen, in one of a view's shots. Returns whether it is in that.
 */
bool rn_placement_on_screen(const RnPlacement *placement, const RnView *view, unsigned shot, RnVec2 window_size,
                            cairo_matrix_t *matrix);
/* The upright box around a placement, in the world. */
cairo_rectangle_t rn_placement_bounds(const RnPlacement *placement);
