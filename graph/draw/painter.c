#include "graph/draw/painter.h"

#include "graph/draw/arrow.h"
#include "graph/draw/box.h"
#include "graph/draw/sketch.h"

enum {
    RENDERS_PER_FRAME = 10,
    MAX_CACHE_BYTES = 64 << 20,
    MAX_BITMAP_SIDE = 2048,
    NOTE_REACH = 280, /* How far a comment or note can lie outside its box. */
};

/* Wires thinner than this many pixels look as good from a sketch as from Cairo. */
#define SKETCH_WIDTH 2.0

typedef struct {
    guint64 look;
    cairo_surface_t *surface;
    double scale;
    unsigned frame; /* When it was last used. */
} Bitmap;

struct RnPainter {
    RnLettering *lettering;
    const RnTheme *theme;
    GHashTable *bitmaps; /* By look. */
    size_t bytes;
    unsigned frame;
};

/* One call of rn_painter_paint(). */
typedef struct {
    RnPainter *painter;
    cairo_t *cr;
    const RnDiagram *diagram;
    const RnTheme *theme;
    RnLens lens, pixel_lens;
    RnRect visible;
    GPtrArray *boxes; /* Those near enough to show. */
    GHashTable *selected;
    int renders_left;
    bool is_sharp;
} Frame;

RnLens rn_lens_fitting(RnRect rect, RnVec2 size, double most) {
    double zoom = fmin(most, fmin(size.x / fmax(rect.width, 1), size.y / fmax(rect.height, 1)));
    RnVec2 center = rn_rect_center(rect);
    return (RnLens){{center.x - size.x / 2 / zoom, center.y - size.y / 2 / zoom}, zoom};
}

void rn_lens_apply(RnLens lens, cairo_t *cr) {
    cairo_scale(cr, lens.zoom, lens.zoom);
    cairo_translate(cr, -lens.origin.x, -lens.origin.y);
}

static void bitmap_free(void *data) {
    Bitmap *bitmap = data;
    cairo_surface_destroy(bitmap->surface);
    g_free(bitmap);
}

RnPainter *rn_painter_new(RnLettering *lettering) {
    RnPainter *painter = g_new0(RnPainter, 1);
    painter->lettering = lettering;
    painter->bitmaps = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, bitmap_free);
    return painter;
}

void rn_painter_free(RnPainter *painter) {
    g_hash_table_unref(painter->bitmaps);
    g_free(painter);
}

/* What the canvas and pictures share */

static double wire_width(const RnPort *port) {
    return rn_port_is_run(port) ? 2.5 : 2;
}

static RnColor link_color(const RnPortLink *link, const RnTheme *theme) {
    return link->to->is_faulty ? theme->error : theme->hues[link->from->hue];
}

void rn_paint_wire(cairo_t *cr, const RnSpline *spline, const RnPort *port, RnColor color, double extra) {
    const RnVec2 *p = spline->points;
    cairo_move_to(cr, p[0].x, p[0].y);
    cairo_curve_to(cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    rn_set_source(cr, color);
    cairo_set_line_width(cr, wire_width(port) + extra);
    cairo_stroke(cr);
}

static void paint_box_exactly(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    cairo_save(cr);
    cairo_translate(cr, box->rect.x, box->rect.y);
    rn_box_paint(cr, box, theme, lettering);
    cairo_restore(cr);
}

/* A node is often unfinished for a moment, so a mere warning speaks up only while its box is selected. */
static void paint_annotations(cairo_t *cr, const RnBox *box, bool is_selected, const RnTheme *theme,
                              RnLettering *lettering) {
    rn_box_paint_badges(cr, box, theme, lettering);
    if (box->comment)
        rn_box_paint_comment(cr, box, theme, lettering);
    if (box->mark != RN_MARK_NONE)
        rn_box_paint_mark(cr, box, theme, lettering);
    if (box->note && (is_selected || box->mark != RN_MARK_WARNING))
        rn_paint_note(cr, box->note, (RnVec2){box->rect.x, box->rect.y + box->rect.height + (box->is_fixed ? 14 : 8)},
                      rn_mark_color(box->mark, theme), theme, lettering);
}

static void paint_backdrop(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    (box->kind == RN_BOX_FRAME ? rn_box_paint_frame : paint_box_exactly)(cr, box, theme, lettering);
}

void rn_paint_diagram(cairo_t *cr, const RnDiagram *diagram, const RnTheme *theme, RnLettering *lettering) {
    RnBox **boxes = (RnBox **)diagram->boxes->pdata;
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        if (rn_box_is_backdrop(boxes[i]))
            paint_backdrop(cr, boxes[i], theme, lettering);
    rn_paint_arrows(cr, diagram, rn_diagram_bounds(diagram, NULL), theme);
    for (unsigned i = 0; i < diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(diagram->links, RnPortLink, i);
        RnSpline spline = rn_link_spline(link);
        rn_paint_wire(cr, &spline, link->from, link_color(link, theme), 0);
    }
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        if (!rn_box_is_backdrop(boxes[i]))
            paint_box_exactly(cr, boxes[i], theme, lettering);
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        paint_annotations(cr, boxes[i], false, theme, lettering);
}

/* Bitmaps */

static size_t bitmap_bytes(const Bitmap *bitmap) {
    return (size_t)cairo_image_surface_get_stride(bitmap->surface) * cairo_image_surface_get_height(bitmap->surface);
}

static gboolean drop_if_unused(void *key, void *value, void *data) {
    RnPainter *painter = data;
    Bitmap *bitmap = value;
    if (bitmap->frame == painter->frame)
        return FALSE;
    painter->bytes -= bitmap_bytes(bitmap);
    return TRUE;
}

static double overhang_pixels(double scale) {
    return ceil(RN_BOX_OVERHANG * scale);
}

static Bitmap *render_bitmap(RnPainter *painter, const RnBox *box, double scale) {
    double margin = overhang_pixels(scale);
    Bitmap *bitmap = g_new(Bitmap, 1);
    *bitmap = (Bitmap){.look = box->look, .scale = scale};
    bitmap->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(box->rect.width * scale + 2 * margin),
                                                 (int)(box->rect.height * scale + 2 * margin));
    cairo_t *cr = cairo_create(bitmap->surface);
    cairo_translate(cr, margin, margin);
    cairo_scale(cr, scale, scale);
    rn_box_paint(cr, box, painter->theme, painter->lettering);
    cairo_destroy(cr);
    painter->bytes += bitmap_bytes(bitmap);
    g_hash_table_replace(painter->bitmaps, &bitmap->look, bitmap);
    return bitmap;
}

/* NULL if there is none and no time to make one. */
static const Bitmap *find_bitmap(Frame *frame, const RnBox *box) {
    RnPainter *painter = frame->painter;
    Bitmap *bitmap = g_hash_table_lookup(painter->bitmaps, &box->look);
    if (!bitmap || bitmap->scale != frame->pixel_lens.zoom) {
        /* A box that has no bitmap at all would flash as a block, so more of those are let through. */
        if (frame->renders_left > (bitmap ? 0 : -2 * RENDERS_PER_FRAME)) {
            frame->renders_left--;
            painter->bytes -= bitmap ? bitmap_bytes(bitmap) : 0;
            bitmap = render_bitmap(painter, box, frame->pixel_lens.zoom);
        } else {
            frame->is_sharp = false;
        }
    }
    if (bitmap)
        bitmap->frame = painter->frame;
    return bitmap;
}

static void paint_box(Frame *frame, const RnBox *box) {
    cairo_t *cr = frame->cr;
    double scale = frame->pixel_lens.zoom;
    if (MAX(box->rect.width, box->rect.height) * scale > MAX_BITMAP_SIDE) {
        paint_box_exactly(cr, box, frame->theme, frame->painter->lettering);
        return;
    }
    const Bitmap *bitmap = find_bitmap(frame, box);
    if (!bitmap) {
        cairo_rectangle(cr, box->rect.x, box->rect.y, box->rect.width, box->rect.height);
        rn_set_source(cr, rn_box_header_color(box, frame->theme));
        cairo_fill(cr);
        return;
    }
    /* On whole pixels the copy is both sharp and quick. */
    RnVec2 corner = rn_lens_to_screen(frame->pixel_lens, (RnVec2){box->rect.x, box->rect.y});
    double to_user = frame->lens.zoom / scale, stretch = scale / bitmap->scale, margin = overhang_pixels(bitmap->scale);
    cairo_save(cr);
    cairo_identity_matrix(cr);
    cairo_scale(cr, to_user, to_user);
    cairo_translate(cr, round(corner.x), round(corner.y));
    cairo_scale(cr, stretch, stretch);
    cairo_set_source_surface(cr, bitmap->surface, -margin, -margin);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
}

/* The passes of a frame */

static bool is_selected(const Frame *frame, const RnBox *box) {
    return frame->selected && g_hash_table_contains(frame->selected, box->id);
}

static void paint_ground(Frame *frame) {
    RnSketch sketch = rn_sketch_begin(cairo_get_target(frame->cr));
    rn_sketch_fill(&sketch, (RnRect){0, 0, sketch.width, sketch.height}, frame->theme->canvas);
    double spacing = 3 * RN_GRID, dot = round(2 * frame->pixel_lens.zoom / frame->lens.zoom);
    while (spacing * frame->lens.zoom < 18)
        spacing *= 2;
    RnVec2 first = rn_lens_to_screen(frame->pixel_lens, (RnVec2){floor(frame->visible.x / spacing) * spacing,
                                                                 floor(frame->visible.y / spacing) * spacing});
    double step = spacing * frame->pixel_lens.zoom;
    RnColor color = rn_color_blend(frame->theme->canvas, frame->theme->grid, 0.6);
    for (int row = 0; first.y + row * step < sketch.height; row++)
        for (int column = 0; first.x + column * step < sketch.width; column++)
            rn_sketch_fill(&sketch, (RnRect){first.x + column * step - 1, first.y + row * step - 1, dot, dot}, color);
    rn_sketch_end(&sketch);
}

static void paint_links(Frame *frame) {
    RnSketch sketch = rn_sketch_begin(cairo_get_target(frame->cr));
    bool is_thin = frame->lens.zoom * 2.5 < SKETCH_WIDTH;
    RnRect nearby = rn_rect_grow(frame->visible, 4);
    for (unsigned i = 0; i < frame->diagram->links->len; i++) {
        const RnPortLink *link = &g_array_index(frame->diagram->links, RnPortLink, i);
        RnSpline spline = rn_link_spline(link);
        RnRect bounds = rn_spline_bounds(&spline);
        if (!rn_rect_overlaps(bounds, nearby))
            continue;
        /* Cairo would also flatten the whole of a long wire, of which little shows. */
        if (!is_thin && bounds.width < nearby.width && bounds.height < nearby.height) {
            rn_paint_wire(frame->cr, &spline, link->from, link_color(link, frame->theme), 0);
            continue;
        }
        for (int p = 0; p < 4; p++)
            spline.points[p] = rn_lens_to_screen(frame->pixel_lens, spline.points[p]);
        double width = MAX(wire_width(link->from) * frame->pixel_lens.zoom, 0.9);
        rn_sketch_spline(&sketch, &spline, width, link_color(link, frame->theme));
    }
    rn_sketch_end(&sketch);
}

static void paint_blocks(Frame *frame) {
    const RnTheme *theme = frame->theme;
    RnSketch sketch = rn_sketch_begin(cairo_get_target(frame->cr));
    for (unsigned i = 0; i < frame->boxes->len; i++) {
        const RnBox *box = frame->boxes->pdata[i];
        RnRect rect = rn_lens_rect_to_screen(frame->pixel_lens, box->rect);
        if (rn_box_is_backdrop(box))
            continue;
        if (is_selected(frame, box) || box->mark > RN_MARK_WARNING)
            rn_sketch_fill(&sketch, rn_rect_grow(rect, 2),
                           is_selected(frame, box) ? theme->accent : rn_mark_color(box->mark, theme));
        else if (box->status != RN_STATUS_NONE)
            rn_sketch_fill(&sketch, rn_rect_grow(rect, 2), rn_status_color(box->status, theme));
        rn_sketch_fill(&sketch, rect, rn_box_header_color(box, theme));
        rect.height = box->header_height * frame->pixel_lens.zoom;
        rn_sketch_fill(&sketch, rect, rn_color_blend(theme->card, theme->hues[box->hue], 0.75));
    }
    rn_sketch_end(&sketch);
}

static void paint_selection(Frame *frame, const RnBox *box) {
    rn_rect_trace(frame->cr, rn_rect_grow(box->rect, 3.5), RN_BOX_RADIUS + 3.5);
    rn_set_source(frame->cr, frame->theme->accent);
    cairo_set_line_width(frame->cr, 2.5);
    cairo_stroke(frame->cr);
}

static void paint_frames(Frame *frame) {
    for (unsigned i = 0; i < frame->boxes->len; i++) {
        const RnBox *box = frame->boxes->pdata[i];
        if (!rn_box_is_backdrop(box))
            continue;
        paint_backdrop(frame->cr, box, frame->theme, frame->painter->lettering);
        if (is_selected(frame, box))
            paint_selection(frame, box);
    }
}

static void paint_cards(Frame *frame) {
    RnRect nearby = rn_rect_grow(frame->visible, RN_BOX_OVERHANG);
    for (unsigned i = 0; i < frame->boxes->len; i++) {
        const RnBox *box = frame->boxes->pdata[i];
        if (rn_box_is_backdrop(box) || !rn_rect_overlaps(box->rect, nearby))
            continue;
        if (is_selected(frame, box))
            paint_selection(frame, box);
        paint_box(frame, box);
    }
    bool is_alone = frame->selected && g_hash_table_size(frame->selected) == 1;
    for (unsigned i = 0; i < frame->boxes->len; i++) {
        const RnBox *box = frame->boxes->pdata[i];
        paint_annotations(frame->cr, box, is_alone && is_selected(frame, box), frame->theme, frame->painter->lettering);
    }
}

bool rn_painter_paint(RnPainter *painter, cairo_surface_t *image, const RnDiagram *diagram, const RnTheme *theme,
                      RnLens lens, GHashTable *selected) {
    painter->frame++;
    if (painter->theme != theme)
        g_hash_table_foreach_remove(painter->bitmaps, drop_if_unused, painter);
    painter->theme = theme;

    double scale, unused;
    cairo_surface_get_device_scale(image, &scale, &unused);
    g_autoptr(GPtrArray) boxes = g_ptr_array_new();
    Frame frame = {painter,
                   cairo_create(image),
                   diagram,
                   theme,
                   lens,
                   {lens.origin, lens.zoom * scale},
                   .boxes = boxes,
                   .selected = selected,
                   .renders_left = RENDERS_PER_FRAME,
                   .is_sharp = true};
    frame.visible = (RnRect){lens.origin.x, lens.origin.y, cairo_image_surface_get_width(image) / frame.pixel_lens.zoom,
                             cairo_image_surface_get_height(image) / frame.pixel_lens.zoom};
    RnRect nearby = rn_rect_grow(frame.visible, NOTE_REACH);
    for (unsigned i = 0; i < diagram->boxes->len; i++)
        if (rn_rect_overlaps(((RnBox *)diagram->boxes->pdata[i])->rect, nearby))
            g_ptr_array_add(boxes, diagram->boxes->pdata[i]);

    rn_lens_apply(lens, frame.cr);
    paint_ground(&frame);
    paint_frames(&frame);
    paint_links(&frame);
    rn_paint_arrows(frame.cr, diagram, frame.visible, theme);
    if (lens.zoom < RN_READABLE_ZOOM)
        paint_blocks(&frame);
    else
        paint_cards(&frame);
    cairo_destroy(frame.cr);

    if (painter->bytes > MAX_CACHE_BYTES)
        g_hash_table_foreach_remove(painter->bitmaps, drop_if_unused, painter);
    return frame.is_sharp;
}
