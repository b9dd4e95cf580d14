/* The painter's palette: the atlas's tiles as they lie in it, of which a block is chosen to paint with. */
#include "runtime/tiles/pieces.h"
#include "ui/stage/painter-private.h"

#define SHAPE_COLOR 0x57e389ff
#define PLAIN_EXTENT ((RnTileSpot){8, 1})

enum {
    LEAST_SIDE = 20,
    MOST_SIDE = 64,
    WIDTH = 224,
    BADGE = 9,
};

RnTileSpot rn_palette_extent(const RnTileView *target) {
    RnTileset tileset = target->tileset;
    RnTileSpot extent = rn_tileset_extent(&tileset);
    if (extent.column == 0 || extent.row == 0)
        return PLAIN_EXTENT;
    return (RnTileSpot){extent.column, MIN(extent.row, RN_MAX_TILES / extent.column)};
}

static RnVec2 size_of_tile(const RnTileView *target) {
    RnVec2 own = target->tileset.tile_size;
    double width = CLAMP(floor((double)WIDTH / rn_palette_extent(target).column), LEAST_SIDE, MOST_SIDE);
    return (RnVec2){width, CLAMP(round(width * own.y / own.x), LEAST_SIDE / 2.0, 2 * MOST_SIDE)};
}

/* What is chosen */

static int tile_at(const RnTileView *target, RnTileSpot spot) {
    return spot.row * rn_palette_extent(target).column + spot.column;
}

/* Choosing one tile of an autotile set chooses the set. Gives its first tile, or -1. */
static int chosen_set(RnTilePainter *self, const RnTileView *target) {
    return rn_spot_equal(self->anchor, self->corner)
               ? rn_tile_map_autotile_of(target->map, tile_at(target, self->anchor))
               : -1;
}

int rn_palette_first(RnTilePainter *self, const RnTileView *target) {
    RnSpan block = rn_span_between(self->anchor, self->corner);
    return chosen_set(self, target) >= 0 ? chosen_set(self, target)
                                         : tile_at(target, (RnTileSpot){block.left, block.top});
}

GArray *rn_palette_list_chosen(RnTilePainter *self, const RnTileView *target) {
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(int));
    int set = chosen_set(self, target);
    RnSpan block = rn_span_between(self->anchor, self->corner);
    for (int i = 0; set >= 0 && i < RN_AUTOTILE_COUNT; i++)
        g_array_append_vals(tiles, &(int){set + i}, 1);
    for (int row = block.top; set < 0 && row <= block.bottom; row++)
        for (int column = block.left; column <= block.right; column++)
            g_array_append_vals(tiles, &(int){tile_at(target, (RnTileSpot){column, row})}, 1);
    return tiles;
}

static RnTileSpot swapped_if(bool swaps, RnTileSpot spot) {
    return swaps ? (RnTileSpot){spot.row, spot.column} : spot;
}

RnTileSpot rn_palette_brush_size(RnTilePainter *self, const RnTileView *target) {
    RnSpan block = rn_span_between(self->anchor, self->corner);
    return swapped_if(self->flips & RN_CELL_FLIP_DIAGONAL,
                      (RnTileSpot){block.right - block.left + 1, block.bottom - block.top + 1});
}

static int wrap(int index, int count, bool is_flipped) {
    index = (index % count + count) % count;
    return is_flipped ? count - 1 - index : index;
}

RnCell rn_palette_brush_cell(RnTilePainter *self, const RnTileView *target, RnTileSpot offset) {
    if (chosen_set(self, target) >= 0)
        return rn_cell_of(chosen_set(self, target), 0);
    RnTileSpot size = rn_palette_brush_size(self, target);
    RnSpan block = rn_span_between(self->anchor, self->corner);
    offset = swapped_if(self->flips & RN_CELL_FLIP_DIAGONAL,
                        (RnTileSpot){wrap(offset.column, size.column, self->flips & RN_CELL_FLIP_X),
                                     wrap(offset.row, size.row, self->flips & RN_CELL_FLIP_Y)});
    return rn_cell_of(tile_at(target, (RnTileSpot){block.left + offset.column, block.top + offset.row}), self->flips);
}

static RnTileSpot within(const RnTileView *target, RnTileSpot spot) {
    RnTileSpot extent = rn_palette_extent(target);
    return (RnTileSpot){CLAMP(spot.column, 0, extent.column - 1), CLAMP(spot.row, 0, extent.row - 1)};
}

static GtkAdjustment *scrolling(RnTilePainter *self, bool is_down) {
    return (is_down ? gtk_scrolled_window_get_vadjustment
                    : gtk_scrolled_window_get_hadjustment)(GTK_SCROLLED_WINDOW(self->scroller));
}

static void choose(RnTilePainter *self, const RnTileView *target, RnTileSpot spot, bool extends) {
    RnVec2 size = size_of_tile(target);
    self->corner = spot = within(target, spot);
    self->anchor = extends ? self->anchor : spot;
    gtk_adjustment_clamp_page(scrolling(self, false), spot.column * size.x, (spot.column + 1) * size.x);
    gtk_adjustment_clamp_page(scrolling(self, true), spot.row * size.y, (spot.row + 1) * size.y);
    if (self->tool == RN_TOOL_PICK || self->tool == RN_TOOL_ERASE)
        rn_tile_painter_set_tool(self, RN_TOOL_BRUSH);
    rn_tile_painter_refresh(self);
}

void rn_palette_choose(RnTilePainter *self, const RnTileView *target, int tile) {
    int columns = rn_palette_extent(target).column;
    choose(self, target, (RnTileSpot){tile % columns, tile / columns}, false);
}

void rn_palette_refresh(RnTilePainter *self, const RnTileView *target) {
    RnTileSpot extent = rn_palette_extent(target);
    RnVec2 size = size_of_tile(target);
    self->anchor = within(target, self->anchor);
    self->corner = within(target, self->corner);
    gtk_widget_set_size_request(self->palette, extent.column * (int)size.x, extent.row * (int)size.y);
    int first = rn_palette_first(self, target);
    g_autofree char *words =
        g_strdup_printf(_("Tile %d: %s"), first, rn_tile_shape_label(rn_tile_map_shape(target->map, first)));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->palette), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
    gtk_widget_queue_draw(self->palette);
}

/* Drawing */

/* A small picture of what it collides as, in the corner. */
static void paint_badge(cairo_t *cr, RnRect box, RnTileShape shape) {
    RnTilePiece piece = rn_tile_piece_of(&(RnTileGrid){RN_GRID_SQUARE}, (RnTileSpot){0}, shape, 0);
    RnVec2 corner = {box.x + box.width - BADGE - 2, box.y + box.height - BADGE - 2};
    rn_rect_trace(cr, (RnRect){corner.x - 1, corner.y - 1, BADGE + 2, BADGE + 2}, 2);
    rn_set_source(cr, 0x000000b0);
    cairo_fill(cr);
    for (unsigned i = 0; i < piece.count; i++)
        cairo_line_to(cr, corner.x + 1 + piece.corners[i].x * (BADGE - 2) / 2.0,
                      corner.y + 1 + piece.corners[i].y * (piece.is_one_way ? 1 : (BADGE - 2) / 2.0));
    rn_set_source(cr, SHAPE_COLOR);
    cairo_fill(cr);
}

static void paint_tile(RnTilePainter *self, cairo_t *cr, const RnTileView *target, int tile, RnRect box) {
    int scale = gtk_widget_get_scale_factor(self->palette);
    RnTileset tileset = target->tileset;
    tileset.opacity = 1;
    tileset.smooth |= box.width * scale < tileset.tile_size.x;
    cairo_surface_t *stamp =
        rn_tileset_stamp(&tileset, rn_scenery_images(self->stage->scenery), target->image, target->map->grid.kind,
                         rn_cell_of(tile, 0), ((int)box.width - 2) * scale, ((int)box.height - 2) * scale);
    cairo_surface_set_device_scale(stamp, scale, scale);
    cairo_rectangle(cr, box.x + 1, box.y + 1, box.width - 2, box.height - 2);
    rn_set_source(cr, 0x80808050);
    cairo_fill_preserve(cr);
    cairo_set_source_surface(cr, stamp, box.x + 1, box.y + 1);
    cairo_fill(cr);
    cairo_surface_destroy(stamp);
    int set = rn_tile_map_autotile_of(target->map, tile);
    if (rn_tile_map_shape(target->map, tile) != RN_SHAPE_NONE && (set < 0 || set == tile))
        paint_badge(cr, box, rn_tile_map_shape(target->map, tile));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *painter) {
    RnTilePainter *self = painter;
    const RnTileView *target = rn_tile_painter_target(self);
    if (!target)
        return;
    RnVec2 size = size_of_tile(target);
    RnVec2 low = {gtk_adjustment_get_value(scrolling(self, false)), gtk_adjustment_get_value(scrolling(self, true))};
    const RnTileGrid grid = {RN_GRID_SQUARE, rn_palette_extent(target).column, rn_palette_extent(target).row, size};
    RnSpan shown = rn_tile_grid_span(&grid, (RnBounds){low, rn_vec2_add(low, rn_widget_size(self->scroller))});
    int set = chosen_set(self, target);
    for (int row = shown.top; row <= shown.bottom; row++) {
        for (int column = shown.left; column <= shown.right; column++) {
            RnRect box = {column * size.x, row * size.y, size.x, size.y};
            int tile = tile_at(target, (RnTileSpot){column, row});
            if (set >= 0 && tile >= set && tile < set + RN_AUTOTILE_COUNT) {
                cairo_rectangle(cr, box.x, box.y, box.width, box.height);
                rn_set_source(cr, RN_STAGE_ACCENT);
                cairo_fill(cr);
            }
            paint_tile(self, cr, target, tile, box);
        }
    }
    RnBounds block = rn_tile_grid_bounds(&grid, rn_span_between(self->anchor, self->corner));
    for (int i = 0; i < 2; i++) {
        rn_rect_trace(cr, rn_rect_grow(rn_rect_between(block.low, block.high), i == 0 ? -2.5 : -1), 2);
        cairo_set_line_width(cr, i == 0 ? 1 : 2);
        rn_set_source(cr, i == 0 ? 0xffffffff : RN_STAGE_ACCENT);
        cairo_stroke(cr);
    }
}

/* Input */

static RnTileSpot spot_at(const RnTileView *target, double x, double y) {
    return rn_spot_from_numbers(x / size_of_tile(target).x, y / size_of_tile(target).y);
}

static void on_press(RnTilePainter *self, double x, double y) {
    const RnTileView *target = rn_tile_painter_target(self);
    gtk_widget_grab_focus(self->stage->surface);
    self->flips = 0;
    if (target)
        choose(self, target, spot_at(target, x, y), false);
}

static void on_drag(RnTilePainter *self, double x, double y, GtkGestureDrag *gesture) {
    const RnTileView *target = rn_tile_painter_target(self);
    RnVec2 start;
    if (target && gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y))
        choose(self, target, spot_at(target, start.x + x, start.y + y), true);
}

static gboolean on_key(RnTilePainter *self, unsigned key, unsigned code, GdkModifierType state) {
    const RnTileView *target = rn_tile_painter_target(self);
    RnTileSpot spot = {self->corner.column + (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                       self->corner.row + (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (key == GDK_KEY_Return || key == GDK_KEY_Escape)
        return gtk_widget_grab_focus(self->stage->surface);
    if (!target || rn_spot_equal(spot, self->corner))
        return FALSE;
    choose(self, target, spot, state & GDK_SHIFT_MASK);
    return TRUE;
}

static gboolean on_tooltip(RnTilePainter *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip) {
    const RnTileView *target = rn_tile_painter_target(self);
    RnTileSpot spot = target && !is_keyboard ? spot_at(target, x, y) : self->corner;
    if (!target || !rn_spot_equal(spot, within(target, spot)))
        return FALSE;
    int tile = tile_at(target, spot);
    g_autofree char *words =
        g_strdup_printf(_("Tile %d: %s"), tile, rn_tile_shape_label(rn_tile_map_shape(target->map, tile)));
    gtk_tooltip_set_text(tooltip, words);
    return TRUE;
}

void rn_palette_set_up(RnTilePainter *self) {
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->palette), draw, self, NULL);
    gtk_scrolled_window_set_min_content_width(GTK_SCROLLED_WINDOW(self->scroller), WIDTH);
    void *drag = rn_widget_listen(self->palette, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
    rn_widget_listen(self->palette, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_set_has_tooltip(self->palette, TRUE);
    g_signal_connect_swapped(self->palette, "query-tooltip", G_CALLBACK(on_tooltip), self);
    /* Only the tiles in view are drawn. */
    for (int is_down = 0; is_down < 2; is_down++)
        for (const char *const *signal = RN_CHOICES("changed", "value-changed"); *signal; signal++)
            g_signal_connect_object(scrolling(self, is_down), *signal, G_CALLBACK(gtk_widget_queue_draw), self->palette,
                                    G_CONNECT_SWAPPED);
}
