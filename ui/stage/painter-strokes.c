/* The painter's tools on the stage, by pointer and by keys, and the marks that show where they will land. */
#include "graph/draw/box.h"
#include "ui/stage/painter-private.h"

#include "runtime/render/easel.h"
#include "ui/stage/tile-tracing.h"

#include <stdlib.h>

#define ERASER 0xe01b24ff

enum {
    MOST_GHOSTS = 256,
    GHOST_SIDE = 64,
};

static RnTileSpot spot_at(const RnTileView *target, RnVec2 point) {
    cairo_matrix_t inwards = target->matrix;
    return cairo_matrix_invert(&inwards) == CAIRO_STATUS_SUCCESS
               ? rn_tile_grid_spot_at(&target->map->grid, rn_matrix_apply(&inwards, point))
               : (RnTileSpot){-1, -1};
}

/* Autotiles beside a change may look different too. */
static void retouch(RnTilePainter *self, unsigned from) {
    const RnStroke *stroke = &self->stroke;
    RnSpan span = {G_MAXINT, G_MAXINT, -1, -1};
    for (unsigned i = from; i < stroke->undone->len; i++) {
        RnTileSpot spot = g_array_index(stroke->undone, RnCellChange, i).spot;
        span = (RnSpan){MIN(span.left, spot.column - 1), MIN(span.top, spot.row - 1), MAX(span.right, spot.column + 1),
                        MAX(span.bottom, spot.row + 1)};
    }
    gtk_widget_queue_draw(GTK_WIDGET(self->stage));
    if (rn_span_is_empty(span))
        return;
    cairo_matrix_t matrix = stroke->target->matrix;
    RnBounds box = rn_tile_grid_bounds(&stroke->target->map->grid, span);
    box.low.y -= stroke->target->tileset.tile_size.y - stroke->target->map->grid.cell.y;
    rn_scenery_retouch(self->stage->scenery, rn_matrix_bounds(&matrix, rn_rect_between(box.low, box.high)));
}

/* Strokes */

static void put(void *painter, RnTileSpot spot) {
    RnTilePainter *self = painter;
    RnStroke *stroke = &self->stroke;
    RnTileSpot offset = {spot.column - stroke->start.column, spot.row - stroke->start.row};
    RnCellChange old = {spot, rn_tile_map_get(stroke->target->map, stroke->layer, spot)};
    if (rn_tile_map_set(stroke->target->map, stroke->layer, spot,
                        stroke->erases ? 0 : rn_palette_brush_cell(self, stroke->target, offset)))
        g_array_append_val(stroke->undone, old);
}

static void put_span(RnTilePainter *self, RnSpan span) {
    span = rn_tile_grid_clip(&self->stroke.target->map->grid, span);
    for (int row = span.top; row <= span.bottom; row++)
        for (int column = span.left; column <= span.right; column++)
            put(self, (RnTileSpot){column, row});
}

static RnSpan span_of_brush(RnTilePainter *self, const RnTileView *target, RnTileSpot spot, bool is_single) {
    RnTileSpot size = is_single ? (RnTileSpot){1, 1} : rn_palette_brush_size(self, target);
    return (RnSpan){spot.column, spot.row, spot.column + size.column - 1, spot.row + size.row - 1};
}

/* The pointer may have jumped several cells since it was last heard of. */
static void put_line(RnTilePainter *self, RnTileSpot from, RnTileSpot to) {
    int steps = CLAMP(MAX(abs(to.column - from.column), abs(to.row - from.row)), 1, 4 * RN_MAX_MAP_SIDE);
    for (int i = 1; i <= steps; i++) {
        RnTileSpot spot = {from.column + (int)lround((double)(to.column - from.column) * i / steps),
                           from.row + (int)lround((double)(to.row - from.row) * i / steps)};
        put_span(self, span_of_brush(self, self->stroke.target, spot, self->stroke.erases));
    }
}

static void take_back(RnTilePainter *self) {
    RnStroke *stroke = &self->stroke;
    retouch(self, 0);
    for (unsigned i = stroke->undone->len; i-- > 0;) {
        const RnCellChange *old = &g_array_index(stroke->undone, RnCellChange, i);
        rn_tile_map_set(stroke->target->map, stroke->layer, old->spot, old->cell);
    }
    g_array_set_size(stroke->undone, 0);
}

void rn_tile_painter_drop_stroke(RnTilePainter *self) {
    if (!self->stroke.target)
        return;
    take_back(self);
    rn_tile_map_unref(self->stroke.view.map);
    self->stroke.target = NULL;
}

static void extend_stroke(RnTilePainter *self, RnTileSpot spot) {
    RnStroke *stroke = &self->stroke;
    if (stroke->tool == RN_TOOL_RECTANGLE)
        take_back(self);
    unsigned before = stroke->undone->len;
    if (stroke->tool == RN_TOOL_RECTANGLE)
        put_span(self, rn_span_between(stroke->start, spot));
    else if (stroke->tool != RN_TOOL_FILL)
        put_line(self, stroke->last, spot);
    stroke->last = spot;
    retouch(self, before);
}

/* It takes from the layer that is being painted, or else from the top one that shows anything there. */
static void pick(RnTilePainter *self, const RnTileView *target, RnTileSpot spot) {
    const RnTileMap *map = target->map;
    for (unsigned layer = map->layer_count; !rn_tile_map_get(map, self->layer, spot) && layer-- > 0;)
        if (!map->layers[layer].is_hidden && rn_tile_map_get(map, layer, spot))
            self->layer = layer;
    RnCell cell = rn_tile_map_get(map, self->layer, spot);
    if (!cell)
        return;
    self->flips = cell & RN_CELL_FLIPS;
    rn_palette_choose(self, target, rn_cell_tile(cell));
}

static void begin_stroke(RnTilePainter *self, RnTileView *target, RnTileTool tool, bool erases) {
    RnWorkspace *workspace = rn_panel_workspace(self->stage);
    RnStroke *stroke = &self->stroke;
    if (tool == RN_TOOL_PICK) {
        pick(self, target, self->cursor);
    } else if (self->layer < target->map->layer_count && target->map->layers[self->layer].is_hidden) {
        rn_workspace_say(workspace, _("This layer is hidden. Show it, or choose another, to paint."));
    } else {
        *stroke =
            (RnStroke){&stroke->view,  tool,   erases || tool == RN_TOOL_ERASE, self->layer, self->cursor, self->cursor,
                       stroke->undone, *target};
        rn_tile_map_ref(target->map);
        if (tool == RN_TOOL_FILL)
            rn_tile_map_flood(target->map, stroke->layer, stroke->start, put, self);
        retouch(self, 0);
        extend_stroke(self, self->cursor);
    }
}

static void end_stroke(RnTilePainter *self) {
    RnWorkspace *workspace = rn_panel_workspace(self->stage);
    RnStroke *stroke = &self->stroke;
    if (!stroke->target)
        return;
    g_autoptr(GArray) changes = g_array_copy(stroke->undone);
    for (unsigned i = 0; i < changes->len; i++) {
        RnCellChange *change = &g_array_index(changes, RnCellChange, i);
        change->cell = rn_tile_map_get(stroke->target->map, stroke->layer, change->spot);
    }
    rn_tile_painter_drop_stroke(self);
    if (changes->len == 0)
        return;
    GError *error = NULL;
    rn_edit_paint_cells(rn_stage_begin(self->stage, stroke->erases ? _("Erase Tiles") : _("Paint Tiles")),
                        rn_workspace_selected_object(workspace), stroke->layer, changes, &error);
    rn_stage_end(self->stage, NULL, error);
}

static void move_cursor(RnTilePainter *self, RnTileSpot spot) {
    bool has_moved = !self->has_cursor || !rn_spot_equal(spot, self->cursor);
    self->cursor = spot;
    self->has_cursor = true;
    if (has_moved && self->stroke.target)
        extend_stroke(self, spot);
    if (has_moved)
        gtk_widget_queue_draw(GTK_WIDGET(self->stage));
}

/* The pointer */

static void on_motion(RnTilePainter *self, double x, double y) {
    const RnTileView *target = rn_tile_painter_target(self);
    if (target)
        move_cursor(self, spot_at(target, rn_lens_to_diagram(self->stage->navigator.lens, (RnVec2){x, y})));
}

static void on_leave(RnTilePainter *self) {
    if (rn_tile_painter_is_open(self) && !self->stroke.target) {
        self->has_cursor = false;
        gtk_widget_queue_draw(GTK_WIDGET(self->stage));
    }
}

/* The secondary button erases with the same tool, and Ctrl picks. */
static void on_press(RnTilePainter *self, double x, double y, GtkGestureSingle *gesture) {
    rn_tile_painter_drop_stroke(self);
    RnTileView *target = rn_tile_painter_target(self);
    bool picks = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_CONTROL_MASK;
    if (!target)
        return;
    on_motion(self, x, y);
    begin_stroke(self, target, picks ? RN_TOOL_PICK : self->tool,
                 gtk_gesture_single_get_button(gesture) == GDK_BUTTON_SECONDARY);
}

static void on_drag(RnTilePainter *self, double x, double y, GtkGestureDrag *gesture) {
    RnVec2 start;
    if (gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y))
        on_motion(self, start.x + x, start.y + y);
}

void rn_tile_painter_listen(RnTilePainter *self) {
    static const unsigned buttons[] = {GDK_BUTTON_PRIMARY, GDK_BUTTON_SECONDARY};
    GtkWidget *surface = self->stage->surface;
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        void *drag = rn_widget_listen(surface, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), self);
        gtk_gesture_single_set_button(drag, buttons[i]);
        g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
        g_signal_connect_object(drag, "drag-end", G_CALLBACK(end_stroke), self, G_CONNECT_SWAPPED);
    }
    void *motion = rn_widget_listen(surface, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_object(motion, "leave", G_CALLBACK(on_leave), self, G_CONNECT_SWAPPED);
}

/* Keys */

static void step_cursor(RnTilePainter *self, const RnTileView *target, RnTileSpot by) {
    const RnTileGrid *grid = &target->map->grid;
    RnNavigator *navigator = &self->stage->navigator;
    move_cursor(self, (RnTileSpot){CLAMP(self->cursor.column + by.column, 0, grid->columns - 1),
                                   CLAMP(self->cursor.row + by.row, 0, grid->rows - 1)});
    RnVec2 center = rn_matrix_apply(&target->matrix, rn_tile_grid_center(grid, self->cursor)),
           at = rn_lens_to_screen(navigator->lens, center);
    RnVec2 size = rn_widget_size(self->stage);
    size.x -= rn_tile_painter_cover(self);
    if (isfinite(at.x + at.y) && !rn_rect_contains((RnRect){0, 0, size.x, size.y}, at))
        rn_navigator_pan(navigator, rn_vec2_subtract(at, rn_vec2_scale(size, 0.5)));
}

bool rn_tile_painter_take_key(RnTilePainter *self, unsigned key, GdkModifierType state) {
    RnTileView *target = rn_tile_painter_target(self);
    RnTileSpot by = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left), (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (!target || state & (GDK_ALT_MASK | GDK_CONTROL_MASK))
        return false;
    if (key == GDK_KEY_Escape && self->stroke.target) {
        rn_tile_painter_drop_stroke(self);
    } else if (key == GDK_KEY_Escape) {
        gtk_widget_activate_action(self->stage->surface, "scene.paint-tiles", NULL);
    } else if (key == GDK_KEY_space || key == GDK_KEY_Return) {
        /* A rectangle takes two presses, one at each corner. */
        bool is_first = !self->stroke.target;
        step_cursor(self, target, by);
        if (is_first)
            begin_stroke(self, target, self->tool, state & GDK_SHIFT_MASK);
        if (!is_first || self->tool != RN_TOOL_RECTANGLE)
            end_stroke(self);
    } else if (by.column != 0 || by.row != 0) {
        step_cursor(self, target, by);
    } else {
        return false;
    }
    return true;
}

/* Marks */

static void paint_ghost(RnTilePainter *self, cairo_t *cr, const RnTileView *target, RnTileSpot spot) {
    RnTileset tileset = target->tileset;
    const RnTileGrid *grid = &target->map->grid;
    RnCell cell = rn_palette_brush_cell(self, target,
                                        (RnTileSpot){spot.column - self->cursor.column, spot.row - self->cursor.row});
    RnVec2 center = rn_tile_grid_center(grid, spot);
    cairo_matrix_t matrix = target->matrix;
    cairo_matrix_translate(&matrix, center.x - grid->cell.x / 2, center.y + grid->cell.y / 2 - tileset.tile_size.y);
    cairo_matrix_scale(&matrix, tileset.tile_size.x / GHOST_SIDE, tileset.tile_size.y / GHOST_SIDE);
    RnVec2 scales = rn_vec2_scale(rn_matrix_scales(&matrix), self->stage->navigator.lens.zoom);
    if (!(MIN(scales.x, scales.y) > 0.01 && MAX(scales.x, scales.y) < 100))
        return;
    tileset.opacity = 0.7;
    cairo_surface_t *stamp = rn_tileset_stamp(&tileset, rn_scenery_images(self->stage->scenery), target->image,
                                              grid->kind, cell, GHOST_SIDE, GHOST_SIDE);
    cairo_save(cr);
    rn_lens_apply(self->stage->navigator.lens, cr);
    cairo_transform(cr, &matrix);
    cairo_set_source_surface(cr, stamp, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(stamp);
}

static void stroke_path(cairo_t *cr, RnColor color, double width) {
    cairo_set_line_width(cr, width);
    rn_set_source(cr, color);
    cairo_stroke(cr);
}

static void paint_cursor(RnTilePainter *self, cairo_t *cr, const RnTileView *target) {
    const RnStroke *stroke = &self->stroke;
    const RnTileGrid *grid = &target->map->grid;
    cairo_matrix_t matrix = target->matrix;
    bool erases = stroke->target ? stroke->erases : self->tool == RN_TOOL_ERASE;
    RnSpan span =
        rn_tile_grid_clip(grid, stroke->target && stroke->tool == RN_TOOL_RECTANGLE
                                    ? rn_span_between(stroke->start, stroke->last)
                                    : span_of_brush(self, target, self->cursor, erases || self->tool != RN_TOOL_BRUSH));
    if (rn_span_is_empty(span))
        return;
    int columns = span.right - span.left + 1, count = columns * (span.bottom - span.top + 1);
    for (int i = 0; !stroke->target && !erases && self->tool != RN_TOOL_PICK && count <= MOST_GHOSTS && i < count; i++)
        paint_ghost(self, cr, target, (RnTileSpot){span.left + i % columns, span.top + i / columns});
    rn_trace_tile_span(cr, self->stage->navigator.lens, &matrix, grid, span);
    stroke_path(cr, erases ? ERASER : RN_STAGE_ACCENT, 2);
    g_autofree char *note = g_strdup_printf(_("Column %d, row %d"), self->cursor.column, self->cursor.row);
    rn_paint_note(cr, note, (RnVec2){8, rn_widget_size(self->stage).y - 32}, rn_current_theme()->accent,
                  rn_current_theme(), rn_workspace_lettering(rn_panel_workspace(self->stage)));
}

bool rn_tile_painter_paint_marks(RnTilePainter *self, cairo_t *cr) {
    const RnTileView *target = rn_tile_painter_target(self);
    if (!target)
        return false;
    const RnTileGrid *grid = &target->map->grid;
    cairo_matrix_t matrix = target->matrix;
    RnLens lens = self->stage->navigator.lens;
    rn_trace_tile_grid(cr, lens, &matrix, grid);
    stroke_path(cr, 0x80808048, 1);
    rn_trace_tile_span(cr, lens, &matrix, grid, (RnSpan){0, 0, grid->columns - 1, grid->rows - 1});
    stroke_path(cr, RN_STAGE_ACCENT, 1.5);
    if (self->has_cursor)
        paint_cursor(self, cr, target);
    return true;
}
