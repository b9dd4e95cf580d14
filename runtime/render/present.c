/* Puts a list's shots together in a window. */
#include "runtime/render/painting.h"

/* In stage pixels. */
#define BORDER_WIDTH 3.0

typedef struct {
    RnRenderer *renderer;
    const RnDisplayList *list;
    const RnView *view;
    RnVec2 window_size;
    RnBitmap target;
    RnPixelBox window;
    cairo_matrix_t to_device; /* From the screen. */
} Showing;

/* On whole pixels, so that two halves of a split screen meet with no seam. */
static RnPixelBox box_of(const Showing *showing, RnBounds area) {
    const double farthest = 1e7;
    area = rn_bounds_intersect(rn_bounds_transform(area, &showing->to_device),
                               (RnBounds){{-farthest, -farthest}, {farthest, farthest}});
    if (!(area.low.x < area.high.x && area.low.y < area.high.y))
        return (RnPixelBox){0};
    return (RnPixelBox){(int)round(area.low.x), (int)round(area.low.y), (int)round(area.high.x),
                        (int)round(area.high.y)};
}

static RnProjection project(const Showing *showing, unsigned shot) {
    return rn_shot_project(&showing->view->shots[shot], showing->view->stage_size, showing->window_size);
}

static void fill(const RnEasel *easel, RnPixelBox box, RnColor color) {
    rn_easel_fill_box(easel, box, &(RnBrush){rn_pixel_from_color(color, 1)});
}

static void paint_scene(const Showing *showing, unsigned index, RnBitmap target, RnPixelBox box,
                        const cairo_matrix_t *matrix, double density) {
    const RnShotLook *look = rn_display_list_look(showing->list, index);
    const RnColor own = showing->view->shots[index].background, scene = showing->view->background;
    RnPainting painting = rn_painting_begin(showing->renderer, showing->list, box);
    painting.is_crisp = look->is_pixel_art;
    if ((own & 0xff) < 0xff && (scene & 0xff) < 0xff)
        fill(&painting.easel, box, 0x000000ff);
    if ((own & 0xff) < 0xff)
        fill(&painting.easel, box, scene);
    fill(&painting.easel, box, own);
    rn_paint_world(&painting, target, matrix, index, look, density);
}

/* Paints the scene with pixels that are `grain` times as large, and enlarges that. The small picture keeps to the
 * world's own pixels, and the rest of the camera's move is made in the enlarging, so that it glides and nothing
 * shimmers. */
static void paint_coarsely(const Showing *showing, unsigned index, RnPixelBox box, const cairo_matrix_t *matrix,
                           double grain, bool is_smooth) {
    RnVec2 origin = {ceil((matrix->x0 - box.left) / grain), ceil((matrix->y0 - box.top) / grain)};
    RnPixelBox all = {0, 0, (int)((box.right - box.left) / grain) + 3, (int)((box.bottom - box.top) / grain) + 3};
    RnBitmap small = rn_renderer_spare(showing->renderer, all.right, all.bottom);
    paint_scene(showing, index, small, all,
                &(cairo_matrix_t){.xx = matrix->xx / grain, .yy = matrix->yy / grain, .x0 = origin.x, .y0 = origin.y},
                showing->to_device.xx / grain);
    RnPainting painting = rn_painting_begin(showing->renderer, showing->list, box);
    rn_easel_put_bitmap(&painting.easel, small,
                        &(cairo_matrix_t){.xx = grain,
                                          .yy = grain,
                                          .x0 = floor(matrix->x0 - origin.x * grain),
                                          .y0 = floor(matrix->y0 - origin.y * grain)},
                        &(RnBrush){0xffffffff, .is_smooth = is_smooth});
    rn_raster_paint(showing->renderer->raster, showing->target, box);
}

static void paint_world(const Showing *showing, unsigned index, RnPixelBox box) {
    const double most_grain = 1e4;
    const RnShotLook *look = rn_display_list_look(showing->list, index);
    RnProjection projection = project(showing, index);
    if (!showing->renderer->is_calm)
        projection.center =
            rn_vec2_add(projection.center, rn_vec2_scale(showing->view->shots[index].shake, 1 / projection.scale));
    RnVec2 origin = rn_projection_to_screen(&projection, (RnVec2){0});
    cairo_matrix_t matrix = {.xx = projection.scale, .yy = projection.scale, .x0 = origin.x, .y0 = origin.y};
    cairo_matrix_multiply(&matrix, &matrix, &showing->to_device);
    if (look->is_pixel_art && matrix.xx > 1 && matrix.xx < most_grain)
        paint_coarsely(showing, index, box, &matrix, matrix.xx, false);
    else if (showing->renderer->governor.level == RN_QUALITY_LOW && !look->is_pixel_art)
        paint_coarsely(showing, index, box, &matrix, 2, true);
    else
        paint_scene(showing, index, showing->target, box, &matrix, showing->to_device.xx);
    rn_post_apply(showing->renderer, rn_bitmap_part(showing->target, box), look, showing->to_device.xx);
}

static void paint_hud(const Showing *showing, unsigned shot, RnPixelBox box) {
    const RnShot *taken = &showing->view->shots[shot];
    const RnPainting painting = rn_painting_begin(showing->renderer, showing->list, box);
    unsigned count;
    const RnPlacement *placements = rn_display_list_placements(showing->list, &count);
    for (unsigned i = 0;
         taken->camera.bits != 0 && showing->view->has_overlays && i < rn_display_list_length(showing->list); i++) {
        RnItem item = rn_display_list_item(showing->list, i);
        const RnPlacement *placement = &placements[item.placement];
        if (placement->camera.bits != taken->camera.bits)
            continue;
        cairo_matrix_t matrix =
            rn_shot_hud_matrix(taken, showing->view->stage_size, showing->window_size, placement->pin);
        cairo_matrix_multiply(&matrix, &matrix, &showing->to_device);
        rn_paint_item(&painting, &matrix, &item);
    }
}

/* Fills what of `outer` is not in `inner`. */
static void fill_around(const RnEasel *easel, RnPixelBox outer, RnPixelBox inner, RnColor color) {
    inner = rn_pixel_box_intersect(inner, outer);
    if (rn_pixel_box_is_empty(inner))
        inner = (RnPixelBox){outer.left, outer.top, outer.left, outer.top};
    fill(easel, (RnPixelBox){outer.left, outer.top, outer.right, inner.top}, color);
    fill(easel, (RnPixelBox){outer.left, inner.bottom, outer.right, outer.bottom}, color);
    fill(easel, (RnPixelBox){outer.left, inner.top, inner.left, inner.bottom}, color);
    fill(easel, (RnPixelBox){inner.right, inner.top, outer.right, inner.bottom}, color);
}

static void paint_shot(const Showing *showing, unsigned index) {
    const RnShot *shot = &showing->view->shots[index];
    const RnPixelBox whole = box_of(showing, project(showing, index).area);
    const RnPixelBox box = rn_pixel_box_intersect(whole, showing->window);
    const int border = (int)fmax(round(BORDER_WIDTH * showing->to_device.xx), 1);
    if (rn_pixel_box_is_empty(box))
        return;
    paint_world(showing, index, box);
    if (shot->is_inset)
        paint_hud(showing, index, box);
    fill_around(&(RnEasel){showing->renderer->raster, box}, whole,
                (RnPixelBox){whole.left + border, whole.top + border, whole.right - border, whole.bottom - border},
                shot->border);
    rn_raster_paint(showing->renderer->raster, showing->target, box);
}

static void paint_bars(const Showing *showing) {
    unsigned first = 0;
    while (first < showing->view->shot_count && !showing->view->shots[first].shows_world)
        first++;
    RnPixelBox covered =
        first < showing->view->shot_count ? box_of(showing, project(showing, first).area) : (RnPixelBox){0};
    fill_around(&(RnEasel){showing->renderer->raster, showing->window}, showing->window, covered, 0x000000ff);
    rn_raster_paint(showing->renderer->raster, showing->target, showing->window);
}

void rn_renderer_present(RnRenderer *renderer, const RnDisplayList *list, cairo_t *cr, RnVec2 window_size) {
    const gint64 start = g_get_monotonic_time();
    const RnView *view = rn_display_list_view(list);
    if (!(window_size.x >= 1 && window_size.y >= 1))
        return;
    Showing showing = {renderer, list, view, window_size};
    const cairo_matrix_t to_window = rn_window_from_stage(view->stage_size, window_size);
    const RnPixelBox clip = rn_renderer_begin(renderer, view, cr, &showing.target, &showing.to_device);
    showing.window = rn_pixel_box_intersect(box_of(&showing, (RnBounds){.high = window_size}), clip);
    cairo_matrix_multiply(&showing.to_device, &to_window, &showing.to_device);
    if (rn_pixel_box_is_empty(showing.window))
        return;
    paint_bars(&showing);
    for (unsigned i = 0; i < view->shot_count; i++)
        if (view->shots[i].shows_world)
            paint_shot(&showing, i);
    for (unsigned i = 0; i < view->shot_count; i++)
        if (!view->shots[i].is_inset)
            paint_hud(&showing, i, showing.window);
    const RnPainting painting = rn_painting_begin(renderer, list, showing.window);
    rn_paint_screen(&painting, &showing.to_device);
    rn_raster_paint(renderer->raster, showing.target, showing.window);
    rn_post_filter(renderer, rn_bitmap_part(showing.target, showing.window), view->filter);
    rn_renderer_end(renderer, cr);
    rn_governor_end(&renderer->governor, view->quality, (double)(g_get_monotonic_time() - start) / 1000);
}
