/* The image with its frames, which are clicked into clips and dragged into shape. */
#include "ui/sprites/editor-private.h"

enum {
    HANDLE = 5,     /* Half the side of a frame's handle. */
    LEAST_DRAG = 4, /* A shorter one is a click. */
    LEAST_LABELLED = 22,
    NAVIGATED_SIDE = 512, /* A smaller image is magnified, so that its pixels can be zoomed in on. */
};

static RnRect box_of(const RnSpriteFrame *frame) {
    return (RnRect){frame->corner.x, frame->corner.y, frame->size.x, frame->size.y};
}

static double magnification(RnSheetEditor *self) {
    return fmax(NAVIGATED_SIDE / fmax(self->sheet->image_size.x, self->sheet->image_size.y), 2);
}

/* From the image's pixels to the widget's. */
static RnLens lens_of(RnSheetEditor *self) {
    const double times = magnification(self), margin = 24;
    const RnVec2 size = rn_widget_size(self->view), image = self->sheet->image_size;
    RnLens *lens = &self->navigator.lens;
    if (!self->navigator.was_moved) {
        lens->zoom = fmax(fmin((size.x - 2 * margin) / image.x, (size.y - 2 * margin) / image.y), 0.01) / times;
        lens->origin =
            (RnVec2){(image.x * times - size.x / lens->zoom) / 2, (image.y * times - size.y / lens->zoom) / 2};
    }
    return (RnLens){{lens->origin.x / times, lens->origin.y / times}, lens->zoom * times};
}

/* Painting */

void rn_paint_chequers(cairo_t *cr, RnRect box) {
    const double side = 8;
    cairo_surface_t *tile = cairo_image_surface_create(CAIRO_FORMAT_A8, 2, 2);
    guint8 *pixels = cairo_image_surface_get_data(tile);
    pixels[0] = pixels[cairo_image_surface_get_stride(tile) + 1] = 0xff;
    cairo_surface_mark_dirty(tile);
    cairo_pattern_t *squares = cairo_pattern_create_for_surface(tile);
    cairo_pattern_set_extend(squares, CAIRO_EXTEND_REPEAT);
    cairo_pattern_set_filter(squares, CAIRO_FILTER_NEAREST);
    cairo_pattern_set_matrix(squares, &(cairo_matrix_t){.xx = 1 / side, .yy = 1 / side});
    cairo_save(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_clip(cr);
    rn_set_source(cr, rn_current_theme()->card);
    cairo_paint(cr);
    rn_set_source(cr, rn_color_fade(rn_current_theme()->text, 0.08));
    cairo_mask(cr, squares);
    cairo_restore(cr);
    cairo_pattern_destroy(squares);
    cairo_surface_destroy(tile);
}

void rn_sheet_editor_paint(RnSheetEditor *self, cairo_t *cr, RnRect box) {
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    cairo_save(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_scale(cr, self->sheet->image_size.x / cairo_image_surface_get_width(self->picture),
                self->sheet->image_size.y / cairo_image_surface_get_height(self->picture));
    cairo_set_source_surface(cr, self->picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), matrix.xx >= 2 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void trace(cairo_t *cr, RnRect box) {
    cairo_rectangle(cr, round(box.x) + 0.5, round(box.y) + 0.5, round(box.x + box.width) - round(box.x),
                    round(box.y + box.height) - round(box.y));
}

static void paint_label(cairo_t *cr, PangoLayout *layout, RnRect box, const char *text, bool is_marked) {
    const RnTheme *theme = rn_current_theme();
    int width, height;
    pango_layout_set_width(layout, (int)((box.width - 6) * PANGO_SCALE));
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_rectangle(cr, round(box.x) + 1, round(box.y) + 1, width + 5, height);
    rn_set_source(cr, is_marked ? theme->accent : rn_color_fade(theme->canvas, 0.8));
    cairo_fill(cr);
    cairo_move_to(cr, round(box.x) + 3, round(box.y) + 1);
    rn_set_source(cr, is_marked ? theme->card : theme->text);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void paint_frames(RnSheetEditor *self, cairo_t *cr, RnLens lens, RnRect area) {
    const RnSpriteSheet *sheet = self->sheet;
    const RnSpriteClip *clip = rn_sheet_editor_clip(self);
    const RnTheme *theme = rn_current_theme();
    g_autofree bool *marks = g_new0(bool, sheet->frame_count + 1);
    for (unsigned i = 0; clip && i < clip->step_count; i++)
        marks[clip->steps[i]] = true;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->view), NULL);
    g_autoptr(PangoAttrList) small = pango_attr_list_new();
    pango_attr_list_insert(small, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_layout_set_attributes(layout, small);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    for (unsigned i = 0; i < sheet->frame_count; i++) {
        const RnRect box = rn_lens_rect_to_screen(lens, box_of(&sheet->frames[i]));
        const bool is_marked = marks[i] || &sheet->frames[i] == rn_sheet_editor_frame(self);
        if (!rn_rect_overlaps(box, area))
            continue;
        trace(cr, box);
        if (is_marked) {
            rn_set_source(cr, rn_color_fade(theme->accent, 0.18));
            cairo_fill_preserve(cr);
        }
        rn_set_source(cr, is_marked               ? theme->accent
                          : i < sheet->cell_count ? rn_color_fade(theme->text, 0.35)
                                                  : theme->warning);
        cairo_stroke(cr);
        if (fmin(box.width, box.height) >= LEAST_LABELLED)
            paint_label(cr, layout, box, sheet->frames[i].name, is_marked);
    }
}

static RnRect handle_of(RnLens lens, RnRect box) {
    RnVec2 corner = rn_lens_to_screen(lens, (RnVec2){box.x + box.width, box.y + box.height});
    return rn_rect_grow((RnRect){corner.x, corner.y}, HANDLE);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    RnSheetEditor *self = data;
    const RnLens lens = lens_of(self);
    const RnRect whole = {0, 0, self->sheet->image_size.x, self->sheet->image_size.y};
    const RnSpriteFrame *frame = rn_sheet_editor_frame(self);
    rn_set_source(cr, rn_current_theme()->canvas);
    cairo_paint(cr);
    rn_paint_chequers(cr, rn_lens_rect_to_screen(lens, whole));
    cairo_save(cr);
    rn_lens_apply(lens, cr);
    rn_sheet_editor_paint(self, cr, whole);
    cairo_restore(cr);
    cairo_set_line_width(cr, 1);
    paint_frames(self, cr, lens, (RnRect){0, 0, width, height});
    rn_set_source(cr, rn_current_theme()->accent);
    if (self->dragged.width > 0) {
        cairo_set_line_width(cr, 2);
        trace(cr, rn_lens_rect_to_screen(lens, self->dragged));
        cairo_stroke(cr);
    } else if (frame) {
        trace(cr, handle_of(lens, box_of(frame)));
        cairo_fill(cr);
    }
}

/* The pointer */

/* A clip wants the smallest thing under the pointer, as does choosing. Those that are listed win over cells. */
static const RnSpriteFrame *frame_at(RnSheetEditor *self, RnVec2 point) {
    const RnSpriteFrame *best = NULL;
    for (unsigned i = self->sheet->frame_count; i-- > 0 && !(best && i < self->sheet->cell_count);) {
        const RnSpriteFrame *frame = &self->sheet->frames[i];
        if (rn_rect_contains(box_of(frame), point) &&
            (!best || frame->size.x * frame->size.y < best->size.x * best->size.y))
            best = frame;
    }
    return best;
}

static void click(RnSheetEditor *self, RnVec2 point) {
    const RnSpriteFrame *frame = frame_at(self, point);
    const unsigned index = frame ? (unsigned)(frame - self->sheet->frames) : 0;
    if (frame && rn_sheet_editor_clip(self) && !self->is_imported)
        rn_sheet_editor_extend_clip(self, frame);
    else
        rn_sheet_editor_choose(self, frame && index >= self->sheet->cell_count ? RN_KEY_FRAMES : NULL,
                               index - self->sheet->cell_count);
}

static void on_drag_begin(RnSheetEditor *self, double x, double y) {
    rn_value_editor_flush_focused(self);
    const RnSpriteFrame *frame = rn_sheet_editor_frame(self);
    const RnLens lens = lens_of(self);
    self->grip_start = (RnVec2){x, y};
    self->grip = frame && rn_rect_contains(rn_rect_grow(handle_of(lens, box_of(frame)), 2), self->grip_start)
                     ? RN_SHEET_GRIP_RESIZE
                 : frame && rn_rect_contains(box_of(frame), rn_lens_to_diagram(lens, self->grip_start))
                     ? RN_SHEET_GRIP_MOVE
                     : RN_SHEET_GRIP_NEW;
}

/* The corner of a pixel that is nearest to a point of the widget. */
static RnVec2 corner_near(RnSheetEditor *self, RnVec2 point) {
    point = rn_lens_to_diagram(lens_of(self), point);
    return (RnVec2){CLAMP(round(point.x), 0, self->sheet->image_size.x),
                    CLAMP(round(point.y), 0, self->sheet->image_size.y)};
}

static void on_drag_update(RnSheetEditor *self, double x, double y) {
    const RnSpriteFrame *frame = rn_sheet_editor_frame(self);
    const RnVec2 image = self->sheet->image_size,
                 end = corner_near(self, (RnVec2){self->grip_start.x + x, self->grip_start.y + y});
    const double zoom = lens_of(self).zoom;
    if (self->is_imported || (self->dragged.width == 0 && hypot(x, y) < LEAST_DRAG))
        return;
    if (frame && self->grip == RN_SHEET_GRIP_MOVE)
        self->dragged = (RnRect){CLAMP(frame->corner.x + round(x / zoom), 0, image.x - frame->size.x),
                                 CLAMP(frame->corner.y + round(y / zoom), 0, image.y - frame->size.y), frame->size.x,
                                 frame->size.y};
    else
        self->dragged = rn_rect_between(
            frame && self->grip == RN_SHEET_GRIP_RESIZE ? frame->corner : corner_near(self, self->grip_start), end);
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
}

static void on_drag_end(RnSheetEditor *self, double x, double y) {
    const RnRect box = self->dragged;
    self->dragged = (RnRect){0};
    gtk_widget_queue_draw(GTK_WIDGET(self->view));
    if (box.width > 0 && box.height > 0 && self->grip != RN_SHEET_GRIP_NEW && rn_sheet_editor_frame(self))
        rn_sheet_editor_place_frame(self, box);
    else if (box.width > 0 && box.height > 0)
        rn_sheet_editor_add_frame(self, box);
    else if (hypot(x, y) < LEAST_DRAG)
        click(self, rn_lens_to_diagram(lens_of(self), self->grip_start));
}

void rn_sheet_editor_init_view(RnSheetEditor *self) {
    gtk_drawing_area_set_draw_func(self->view, draw, self, NULL);
    rn_navigator_init(&self->navigator, GTK_WIDGET(self->view));
    rn_widget_follow_theme(self->view);
    void *drag = rn_widget_listen(self->view, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
}
