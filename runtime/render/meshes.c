/* Paints meshes. Each triangle is an image that is stretched its own way, and cut to its sides. */
#include "runtime/render/painting.h"

#define PLACEHOLDER_COLOR 0xc061cbff
#define PLACEHOLDER_OPACITY 0.4

/* Gives the matrix from shares of the part to the device, and the corners there. Returns false if it has no area. */
static bool place_triangle(const RnMeshCorner *from, const cairo_matrix_t *matrix, RnVec2 to[3],
                           cairo_matrix_t *placed) {
    for (int i = 0; i < 3; i++)
        to[i] = rn_vec2_transform((RnVec2){from[i].x, from[i].y}, matrix);
    const RnVec2 a = rn_vec2_subtract(to[1], to[0]), b = rn_vec2_subtract(to[2], to[0]);
    cairo_matrix_init(placed, (double)from[1].u - from[0].u, (double)from[1].v - from[0].v,
                      (double)from[2].u - from[0].u, (double)from[2].v - from[0].v, from[0].u, from[0].v);
    if (cairo_matrix_invert(placed) != CAIRO_STATUS_SUCCESS)
        return false;
    cairo_matrix_multiply(placed, placed, &(cairo_matrix_t){a.x, a.y, b.x, b.y, to[0].x, to[0].y});
    return true;
}

/* How large the part comes out, going by the largest triangle. One size serves all, or they would differ in blur. */
static RnVec2 measure_part(const RnItem *item, const cairo_matrix_t *matrix) {
    RnVec2 size = {1, 1}, to[3];
    double largest = 0;
    for (unsigned i = 0; i + 3 <= item->mesh.count; i += 3) {
        cairo_matrix_t placed;
        if (!place_triangle(item->mesh.corners + i, matrix, to, &placed))
            continue;
        const double area = fabs(rn_vec2_cross(rn_vec2_subtract(to[1], to[0]), rn_vec2_subtract(to[2], to[0])));
        size = area > largest ? rn_matrix_scales(&placed) : size;
        largest = fmax(largest, area);
    }
    return size;
}

/* The shape alone. Where an image is missing, the figure can still be made out by it. */
static void paint_shape(const RnEasel *easel, const cairo_matrix_t *matrix, const RnItem *item, RnBrush brush) {
    for (const RnMeshCorner *at = item->mesh.corners; at + 3 <= item->mesh.corners + item->mesh.count; at += 3)
        rn_easel_add_polygon(easel, matrix,
                             (const RnVec2[]){{at[0].x, at[0].y}, {at[1].x, at[1].y}, {at[2].x, at[2].y}}, 3, 1);
    rn_easel_fill(easel, &brush);
}

/* A normal map turns with each triangle. */
static const RnFinish *keep_finish(const RnPainting *painting, const RnItem *item, const cairo_matrix_t *placed,
                                   RnFinish finish, bool is_shaded) {
    RnFinish *kept = rn_raster_alloc(painting->easel.raster, sizeof *kept);
    if (kept && is_shaded)
        finish.shading = rn_lit_shade(
            painting, &(RnItem){RN_ITEM_IMAGE, .image.part = item->mesh.part, .placement = item->placement}, placed);
    if (kept)
        *kept = finish;
    return kept;
}

void rn_paint_mesh(const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    if (!rn_easel_shows(&painting->easel, matrix, item->corner, item->size))
        return;
    if (!*item->text) {
        paint_shape(&painting->easel, matrix, item, rn_item_brush(item));
        return;
    }
    unsigned count;
    const char *normal_map;
    const RnPlacement *placement = &rn_display_list_placements(painting->list, &count)[item->placement];
    const RnImageEffects *effects = rn_display_list_effects(painting->list, placement);
    const RnMaterial *material =
        painting->lit ? rn_display_list_material(painting->list, placement, &normal_map) : NULL;
    RnBrush brush = rn_item_brush(item);
    brush.is_smooth = item->mesh.smooth && !painting->is_crisp && (!material || material->is_smooth);
    const RnBitmap image =
        rn_painting_find_image(painting, item->text, item->mesh.part,
                               brush.is_smooth ? measure_part(item, matrix) : (RnVec2){INFINITY, INFINITY});
    if (!image.pixels) {
        paint_shape(
            &painting->easel, matrix, item,
            (RnBrush){rn_pixel_from_color(PLACEHOLDER_COLOR, PLACEHOLDER_OPACITY * (item->color & 0xff) / 255)});
        return;
    }
    RnFinish finish = {item->mesh.tint};
    if (effects)
        rn_finish_add_colors(&finish, effects, measure_part(item, &(cairo_matrix_t){.xx = 1, .yy = 1}), image);
    for (unsigned i = 0; i + 3 <= item->mesh.count && !(item->mesh.is_flat && i > 0); i += 3) {
        RnVec2 corners[3];
        cairo_matrix_t placed;
        if (!place_triangle(item->mesh.corners + i, matrix, corners, &placed))
            continue;
        if (material || ((effects || finish.tint) && !brush.finish))
            brush.finish = keep_finish(painting, item, &placed, finish, material);
        cairo_matrix_scale(&placed, 1.0 / image.width, 1.0 / image.height);
        if (item->mesh.is_flat)
            rn_easel_put_bitmap(&painting->easel, image, &placed, &brush);
        else
            rn_easel_put_triangle(&painting->easel, image, &placed, corners, &brush);
    }
}
