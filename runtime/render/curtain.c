#include "runtime/render/curtain.h"

#include "runtime/schema/colors.h"

#include <math.h>

/* In stage pixels. Shapes reach this far, since a picture may be shown in another window than the play's. */
#define FAR 1e7

enum {
    CIRCLE_SIDES = 96,
    CORNERS = 4,
};

static void add_polygon(RnDisplayList *list, RnColor color, const RnVec2 *points, unsigned count) {
    rn_display_list_add(
        list,
        &(RnItem){
            RN_ITEM_POLYGON, RN_ORDER_TRANSITION, color, {-FAR, -FAR}, {2 * FAR, 2 * FAR}, .polygon = {points, count}});
}

static void add_box(RnDisplayList *list, RnColor color, RnBounds box) {
    add_polygon(list, color, (RnVec2[]){box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, CORNERS);
}

static void add_wipe(RnDisplayList *list, RnCurtain curtain, RnBounds screen, RnBounds box) {
    bool is_across = curtain.style == RN_CURTAIN_WIPE_LEFT || curtain.style == RN_CURTAIN_WIPE_RIGHT;
    bool goes_up_the_axis = curtain.style == RN_CURTAIN_WIPE_RIGHT || curtain.style == RN_CURTAIN_WIPE_DOWN;
    bool covers_low_side = goes_up_the_axis != curtain.is_opening;
    double share = covers_low_side ? curtain.cover : 1 - curtain.cover;
    RnVec2 edge = rn_vec2_add(screen.low, rn_vec2_scale(rn_bounds_size(screen), share));
    RnVec2 *corner = covers_low_side ? &box.high : &box.low;
    *corner = is_across ? (RnVec2){edge.x, corner->y} : (RnVec2){corner->x, edge.y};
    add_box(list, curtain.color, box);
}

/* One outline goes round the hole, out along a slit, and the other way round the far box. */
static void add_circle(RnDisplayList *list, RnCurtain curtain, RnBounds screen) {
    RnVec2 size = rn_bounds_size(screen), center = rn_vec2_add(screen.low, rn_vec2_scale(size, 0.5));
    double radius = (1 - curtain.cover) * hypot(size.x, size.y) / 2;
    RnVec2 points[CIRCLE_SIDES + 1 + CORNERS + 2] = {
        {FAR, center.y}, {FAR, -FAR}, {-FAR, -FAR}, {-FAR, FAR}, {FAR, FAR}, {FAR, center.y},
    };
    for (unsigned i = 0; i <= CIRCLE_SIDES; i++) {
        double angle = 2 * G_PI * (i % CIRCLE_SIDES) / CIRCLE_SIDES;
        points[CORNERS + 2 + i] = (RnVec2){center.x + radius * cos(angle), center.y + radius * sin(angle)};
    }
    add_polygon(list, curtain.color, points, G_N_ELEMENTS(points));
}

void rn_curtain_draw(RnCurtain curtain, RnVec2 stage_size, RnVec2 window_size, RnDisplayList *list) {
    const RnBounds everywhere = {{-FAR, -FAR}, {FAR, FAR}};
    RnVec2 window = window_size.x >= 1 && window_size.y >= 1 ? window_size : stage_size;
    RnBounds screen = {rn_stage_from_window(stage_size, window, (RnVec2){0}),
                       rn_stage_from_window(stage_size, window, window)};
    rn_display_list_begin_layer(list, true);
    if (curtain.style == RN_CURTAIN_FADE || curtain.cover >= 1)
        add_box(list, rn_color_fade(curtain.color, curtain.cover), everywhere);
    else if (curtain.style == RN_CURTAIN_CIRCLE)
        add_circle(list, curtain, screen);
    else
        add_wipe(list, curtain, screen, everywhere);
}
