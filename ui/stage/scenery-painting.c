/* Painting the scenery, and the outlines and frames that only the editor shows. */
#include "ui/stage/scenery-private.h"

#include "runtime/components/camera/guides.h"
#include "runtime/render/lights.h"
#include "ui/stage/tile-tracing.h"

#define UNDRAWN_COLOR 0x9a9996a0
#define FRAME_COLOR 0xc061cbff
#define SOLID_COLOR 0x57e389ff
#define SENSOR_COLOR 0xf8e45cff

/* The convex pieces of a concave outline, faintly. */
static void paint_pieces(cairo_t *cr, RnLens lens, const cairo_matrix_t *matrix, RnOutline outline) {
    RnPieces pieces;
    if (rn_outline_tidy(&outline) != RN_OUTLINE_FINE)
        return;
    rn_outline_split(&outline, RN_MAX_OUTLINE_POINTS, &pieces);
    for (unsigned i = 0; pieces.count > 1 && i < pieces.count; i++) {
        RnOutline piece;
        rn_outline_of_piece(&outline, &pieces.items[i], &piece);
        rn_trace_line(cr, lens, matrix, piece.points, piece.point_count, true);
    }
    cairo_set_line_width(cr, 0.4);
    cairo_stroke(cr);
}

void rn_scenery_paint_collider(RnScenery *self, unsigned index, cairo_t *cr, RnLens lens) {
    enum {
        CIRCLE_POINTS = 40
    };
    const RnTileMap *tiles = rn_preview_colliding_tiles(self->preview, index);
    if (tiles) {
        rn_trace_tile_colliders(cr, lens, &rn_scenery_placement_at(self, index)->transform, tiles);
        cairo_set_line_width(cr, 1.25);
        rn_set_source(cr, SOLID_COLOR);
        cairo_stroke(cr);
    }
    RnOutline outline;
    bool is_sensor;
    if (!rn_preview_collider(self->preview, index, &outline, &is_sensor))
        return;
    for (unsigned i = 0; outline.point_count == 0 && i < CIRCLE_POINTS; i++)
        outline.points[i] = (RnVec2){outline.center.x + outline.radius * cos(2 * G_PI * i / CIRCLE_POINTS),
                                     outline.center.y + outline.radius * sin(2 * G_PI * i / CIRCLE_POINTS)};
    rn_trace_line(cr, lens, &rn_scenery_placement_at(self, index)->transform, outline.points,
                  outline.point_count > 0 ? outline.point_count : CIRCLE_POINTS, true);
    cairo_set_line_width(cr, 1.25);
    rn_set_source(cr, is_sensor ? SENSOR_COLOR : SOLID_COLOR);
    cairo_stroke(cr);
    if (outline.point_count > 3)
        paint_pieces(cr, lens, &rn_scenery_placement_at(self, index)->transform, outline);
}

static void stroke_guide(cairo_t *cr, RnLens lens, RnBounds box, double width) {
    rn_trace_box(cr, lens, NULL, rn_rect_between(box.low, box.high));
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void rn_scenery_paint_frames(RnScenery *self, cairo_t *cr, RnLens lens, RnVec2 stage_size) {
    g_autoptr(GArray) guides = rn_world_camera_guides(rn_preview_world(self->preview), stage_size);
    rn_set_source(cr, FRAME_COLOR);
    for (unsigned i = 0; i < guides->len; i++) {
        const RnCameraGuide *guide = &g_array_index(guides, RnCameraGuide, i);
        stroke_guide(cr, lens, guide->frame, 2);
        if (rn_vec2_distance(guide->dead_zone.low, guide->dead_zone.high) > 0)
            stroke_guide(cr, lens, guide->dead_zone, 0.75);
    }
}

/* An object that draws nothing gets an outline, unless it is hidden or only holds others. */
static void paint_outlines(RnScenery *self, cairo_t *cr, RnRect area) {
    for (unsigned i = 0; i < self->records->len; i++) {
        const RnSceneryRecord *record = &g_array_index(self->records, RnSceneryRecord, i);
        if (!record->is_visible || record->is_group || !rn_rect_overlaps(record->bounds, area))
            continue;
        const RnPlacement *placement = rn_scenery_placement_at(self, i);
        if (!placement->drawn) {
            rn_trace_box(cr, self->backing.lens, &placement->transform, rn_box_of_size(placement->size));
            cairo_set_line_width(cr, 1);
            rn_set_source(cr, UNDRAWN_COLOR);
            cairo_stroke(cr);
        }
        if (self->look.shows_colliders)
            rn_scenery_paint_collider(self, i, cr, self->backing.lens);
    }
}

static void paint_area(void *context, cairo_t *cr, RnRect area) {
    RnScenery *self = context;
    rn_set_source(cr, self->look.surround);
    cairo_paint(cr);
    cairo_save(cr);
    rn_lens_apply(self->backing.lens, cr);
    RnRect stage = self->look.stage;
    if (rn_rect_overlaps(stage, area)) {
        cairo_rectangle(cr, stage.x, stage.y, stage.width, stage.height);
        rn_set_source(cr, self->look.background);
        cairo_fill(cr);
    }
    rn_renderer_paint(self->renderer, self->list, cr);
    cairo_restore(cr);
    paint_outlines(self, cr, area);
}

bool rn_scenery_paint(RnScenery *self, cairo_surface_t *image, const RnSceneryLook *look, bool must_finish) {
    const RnSceneryLook *old = &self->look;
    if (old->stage.width != look->stage.width || old->stage.height != look->stage.height ||
        old->background != look->background || old->surround != look->surround ||
        old->shows_colliders != look->shows_colliders || old->hides_light != look->hides_light)
        rn_backing_damage(&self->backing, NULL);
    self->look = *look;
    rn_renderer_hide_light(self->renderer, look->hides_light);
    if (self->is_retouched)
        rn_world_draw(rn_preview_world(self->preview), 1, self->list);
    const guint lighting = look->hides_light ? 0 : rn_display_list_hash_lighting(self->list);
    if (lighting != self->lighting)
        rn_backing_damage(&self->backing, NULL);
    self->lighting = lighting;
    self->is_retouched = false;
    rn_backing_fit(&self->backing, image, look->lens, look->surround);
    bool is_done = rn_backing_repair(&self->backing, must_finish, paint_area, self);
    cairo_t *cr = cairo_create(image);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, self->backing.image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return is_done;
}
