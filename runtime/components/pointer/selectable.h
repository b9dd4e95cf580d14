/* Selectable, for Selection Box. It alone knows whether it is selected, so nothing has to forget one that has gone. */
#pragma once

#include "runtime/geometry/vectors.h"
#include "runtime/world/component.h"

typedef struct {
    RnComponent base;
    bool is_selected, is_in_box, is_clickable, shows_highlight;
    RnText *kind;
    RnVec2 size, offset;
    int highlight_shape;
    RnColor highlight_color;
    double highlight_scale, marker_slice, marker_padding;
    RnText *marker_image;

    RnBounds area; /* As it was last worked out, for drawing. */
    RnVec2 marker_size;
} RnSelectable;

extern const RnDescriptor rn_selectable_component;

/* Whether it is switched on and can be seen. One that is not drops out of the selection. */
bool rn_selectable_is_present(const RnSelectable *self);
/* Raises its event if that is a change. */
void rn_selectable_set(RnSelectable *self, bool selected);
/* What a click or a box has to touch, in its object's own space. */
RnBounds rn_selectable_area(const RnSelectable *self);
bool rn_selectable_is_same_kind(const RnSelectable *self, const RnSelectable *other);

/* markers.c */

/* In the order of the choices. */
enum {
    RN_HIGHLIGHT_RING,
    RN_HIGHLIGHT_OUTLINE,
};

void rn_selectable_draw(const RnComponent *component, RnDisplayList *list, double blend);
/* An image stretched over a box, but for a rim of `slice` of its pixels, whose corners keep their size. */
void rn_draw_sliced(RnDisplayList *list, const RnText *image, RnVec2 image_size, double slice, RnBounds box,
                    double order);
/* A box's edge. */
void rn_draw_frame(RnDisplayList *list, RnBounds box, RnVec2 scale, double width, RnColor color, double order);
