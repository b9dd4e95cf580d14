#include "runtime/render/painting.h"
#include "runtime/render/texts.h"

RnRenderer *rn_renderer_new(RnPackage *package) {
    RnRenderer *renderer = g_new(RnRenderer, 1);
    *renderer = (RnRenderer){
        .raster = rn_raster_new(),
        .images = rn_images_new(package),
        .texts = rn_texts_new(package),
        .stamps = rn_stamp_cache_new(),
        .sides = g_array_new(FALSE, FALSE, sizeof(RnSide)),
        .depths = g_array_new(FALSE, FALSE, sizeof(RnDepth)),
        .key = g_string_new(NULL),
        .spare = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    return renderer;
}

void rn_renderer_free(RnRenderer *renderer) {
    if (!renderer)
        return;
    rn_raster_free(renderer->raster);
    rn_images_free(renderer->images);
    rn_texts_free(renderer->texts);
    rn_stamp_cache_free(renderer->stamps);
    g_array_unref(renderer->sides);
    g_array_unref(renderer->depths);
    g_string_free(renderer->key, TRUE);
    g_array_unref(renderer->spare);
    g_free(renderer);
}

void rn_renderer_set_package(RnRenderer *renderer, RnPackage *package) {
    rn_images_set_package(renderer->images, package);
    rn_texts_set_package(renderer->texts, package);
    rn_stamp_cache_clear(renderer->stamps);
}

void rn_renderer_set_calm(RnRenderer *renderer, bool is_calm) {
    renderer->is_calm = is_calm;
}

void rn_renderer_hide_light(RnRenderer *renderer, bool hides) {
    renderer->hides_light = hides;
}

void rn_renderer_want_quality(RnRenderer *renderer, RnQuality quality) {
    renderer->governor.wanted = quality;
    renderer->governor.adapts = true;
}

RnImages *rn_renderer_images(RnRenderer *renderer) {
    return renderer->images;
}

RnRaster *rn_renderer_raster(RnRenderer *renderer) {
    return renderer->raster;
}

RnBitmap rn_renderer_spare(RnRenderer *renderer, int width, int height) {
    return (RnBitmap){(guint32 *)g_array_set_size(renderer->spare, (guint)width * height)->data, width, height, width};
}

/* Items */

RnPainting rn_painting_begin(RnRenderer *renderer, const RnDisplayList *list, RnPixelBox box) {
    return (RnPainting){renderer, list, {renderer->raster, box, renderer->sides}};
}

static void paint_ellipse(const RnEasel *easel, const cairo_matrix_t *matrix, const RnItem *item) {
    const RnBrush brush = rn_item_brush(item);
    const RnVec2 scales = rn_matrix_scales(matrix), size = {item->size.x * scales.x, item->size.y * scales.y};
    const double hair = 1e-6, shear = matrix->xx * matrix->xy + matrix->yx * matrix->yy;
    if (fabs(size.x - size.y) < hair && fabs(shear) < hair) {
        rn_easel_put_dot(easel, rn_vec2_transform(rn_vec2_add(item->corner, rn_vec2_scale(item->size, 0.5)), matrix),
                         fabs(size.x) / 2, false, &brush);
    } else {
        rn_easel_add_ellipse(easel, matrix, item->corner, item->size);
        rn_easel_fill(easel, &brush);
    }
}

static void paint_polygon(const RnEasel *easel, const cairo_matrix_t *matrix, const RnItem *item) {
    const RnBrush brush = rn_item_brush(item);
    rn_easel_add_polygon(easel, matrix, item->polygon.points, item->polygon.count, 1);
    rn_easel_fill(easel, &brush);
}

void rn_paint_item(const RnPainting *painting, const cairo_matrix_t *outer, const RnItem *item) {
    unsigned count;
    cairo_matrix_t matrix = *outer;
    if (!item->is_detached)
        cairo_matrix_multiply(&matrix, &rn_display_list_placements(painting->list, &count)[item->placement].transform,
                              outer);
    switch (item->kind) {
    case RN_ITEM_TEXT:
        rn_texts_paint(painting->renderer->texts, painting, &matrix, item);
        break;
    case RN_ITEM_IMAGE:
        rn_paint_image(painting, &matrix, item);
        break;
    case RN_ITEM_PARTICLES:
        rn_paint_particles(painting, &matrix, item);
        break;
    case RN_ITEM_LIQUID:
        rn_paint_liquid(painting, &matrix, item);
        break;
    case RN_ITEM_MESH:
        rn_paint_mesh(painting, &matrix, item);
        break;
    case RN_ITEM_RIBBON:
        rn_paint_ribbon(painting, &matrix, item);
        break;
    case RN_ITEM_TILES:
        rn_paint_tiles(painting, &matrix, item);
        break;
    case RN_ITEM_MOSAIC:
        rn_paint_mosaic(painting, &matrix, item);
        break;
    case RN_ITEM_LINE:
        rn_paint_line(painting, &matrix, item);
        break;
    case RN_ITEM_ELLIPSE:
        if (rn_easel_shows(&painting->easel, &matrix, item->corner, item->size))
            paint_ellipse(&painting->easel, &matrix, item);
        break;
    case RN_ITEM_POLYGON:
        if (rn_easel_shows(&painting->easel, &matrix, item->corner, item->size))
            paint_polygon(&painting->easel, &matrix, item);
        break;
    }
}

/* Passes */

static void sort_by_y(GArray *depths, const RnDisplayList *list, const RnPlacement *placements) {
    g_array_set_size(depths, rn_display_list_length(list));
    for (unsigned i = 0; i < depths->len; i++) {
        RnItem item = rn_display_list_item(list, i);
        g_array_index(depths, RnDepth, i) = rn_item_depth(&item, &placements[item.placement], true);
        g_array_index(depths, RnDepth, i).index = i;
    }
    g_array_sort(depths, rn_depth_compare);
}

void rn_paint_world(RnPainting *painting, RnBitmap target, const cairo_matrix_t *matrix, unsigned shot,
                    const RnShotLook *look, double density) {
    const RnDisplayList *list = painting->list;
    RnRenderer *renderer = painting->renderer;
    bool sorts_by_y = rn_display_list_view(list)->shots[shot].sorts_by_y;
    unsigned placement_count;
    const RnPlacement *placements = rn_display_list_placements(list, &placement_count);
    if (sorts_by_y)
        sort_by_y(renderer->depths, list, placements);
    if (rn_display_list_is_lit(list, shot) && !renderer->hides_light) {
        /* The background is lit as it is taken up. */
        rn_raster_paint(renderer->raster, target, painting->easel.clip);
        painting->lit = rn_lit_new(painting, matrix, look, density);
    }
    for (unsigned i = 0, length = rn_display_list_length(list); i < length; i++) {
        RnItem item = rn_display_list_item(list, sorts_by_y ? g_array_index(renderer->depths, RnDepth, i).index : i);
        if (rn_placement_is_in_world(&placements[item.placement]) && (item.shot == 0 || item.shot == shot + 1))
            rn_paint_item(painting, matrix, &item);
    }
    if (painting->lit)
        rn_raster_paint_lit(renderer->raster, target, painting->easel.clip, rn_lit_lighting(painting->lit));
    else
        rn_raster_paint(renderer->raster, target, painting->easel.clip);
    painting->lit = NULL;
}

void rn_paint_screen(const RnPainting *painting, const cairo_matrix_t *matrix) {
    const double nearly_half = 0.49;
    unsigned placement_count;
    const RnPlacement *placements = rn_display_list_placements(painting->list, &placement_count);
    for (unsigned i = 0;
         rn_display_list_view(painting->list)->has_overlays && i < rn_display_list_length(painting->list); i++) {
        RnItem item = rn_display_list_item(painting->list, i);
        const RnPlacement *placement = &placements[item.placement];
        RnPainting part = *painting;
        if (!placement->on_screen)
            continue;
        if (placement->clip.low.x != -INFINITY)
            part.easel.clip =
                rn_easel_cover(&part.easel, rn_bounds_grow(rn_bounds_transform(placement->clip, matrix), -nearly_half));
        if (!rn_pixel_box_is_empty(part.easel.clip))
            rn_paint_item(&part, matrix, &item);
    }
}

/* Pictures */

RnPixelBox rn_renderer_begin(RnRenderer *renderer, const RnView *view, cairo_t *cr, RnBitmap *target,
                             cairo_matrix_t *matrix) {
    cairo_surface_t *image = cairo_get_group_target(cr);
    cairo_matrix_t device = {0};
    RnBounds clip;
    cairo_surface_flush(image);
    cairo_surface_get_device_scale(image, &device.xx, &device.yy);
    cairo_surface_get_device_offset(image, &device.x0, &device.y0);
    cairo_get_matrix(cr, matrix);
    cairo_matrix_multiply(matrix, matrix, &device);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_clip_extents(cr, &clip.low.x, &clip.low.y, &clip.high.x, &clip.high.y);
    cairo_restore(cr);
    *target = rn_bitmap_of_surface(image);
    rn_texts_set_calm(renderer->texts, renderer->is_calm || view->is_calm);
    rn_governor_begin(&renderer->governor, view->quality);
    renderer->particle_pixels = 0;
    const RnEasel whole = {.clip = {0, 0, target->pixels ? target->width : 0, target->height}};
    return rn_easel_cover(&whole, rn_bounds_grow(rn_bounds_transform(clip, &device), -1e-3));
}

void rn_renderer_end(RnRenderer *renderer, cairo_t *cr) {
    cairo_surface_mark_dirty(cairo_get_group_target(cr));
    rn_texts_end_picture(renderer->texts);
    rn_stamp_cache_end_picture(renderer->stamps);
}

void rn_renderer_paint(RnRenderer *renderer, const RnDisplayList *list, cairo_t *cr) {
    const RnView *view = rn_display_list_view(list);
    RnShotLook look = *rn_display_list_look(list, view->primary);
    RnBitmap target;
    cairo_matrix_t matrix;
    RnPainting painting = rn_painting_begin(renderer, list, rn_renderer_begin(renderer, view, cr, &target, &matrix));
    if (rn_pixel_box_is_empty(painting.easel.clip))
        return;
    /* Bloom spreads, so the parts of a picture that are painted apart would not meet. */
    look.bloom.intensity = 0;
    rn_paint_world(&painting, target, &matrix, view->primary, &look, 1);
    rn_paint_screen(&painting, &matrix);
    rn_raster_paint(renderer->raster, target, painting.easel.clip);
    rn_renderer_end(renderer, cr);
}
