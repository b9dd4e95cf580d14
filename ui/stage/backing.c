#include "ui/stage/backing.h"

#include "graph/draw/theme.h"

enum {
    MARGIN = 3, /* For strokes and smoothed edges. */
    MOST_PIECES = 8,
    STRIP_HEIGHT = 32,
    FRAME_MICROSECONDS = 7000,
};

static cairo_rectangle_int_t extents_of(cairo_surface_t *image) {
    double scale, unused;
    cairo_surface_get_device_scale(image, &scale, &unused);
    return (cairo_rectangle_int_t){0, 0, (int)(cairo_image_surface_get_width(image) / scale),
                                   (int)(cairo_image_surface_get_height(image) / scale)};
}

void rn_backing_clear(RnBacking *backing) {
    g_clear_pointer(&backing->image, cairo_surface_destroy);
    g_clear_pointer(&backing->damage, cairo_region_destroy);
}

static bool are_alike(cairo_surface_t *a, cairo_surface_t *b) {
    return a && cairo_image_surface_get_width(a) == cairo_image_surface_get_width(b) &&
           cairo_image_surface_get_height(a) == cairo_image_surface_get_height(b) &&
           extents_of(a).width == extents_of(b).width;
}

/* Draws the old picture where it belongs in the new one, and keeps as sound what has only been shifted. */
static void carry_over(RnBacking *backing, const RnBacking *old, cairo_t *cr) {
    const double farthest = 1e5;
    double factor = backing->lens.zoom / old->lens.zoom;
    RnVec2 corner = rn_lens_to_screen(backing->lens, old->lens.origin);
    if (fabs(corner.x) > farthest || fabs(corner.y) > farthest)
        return;
    cairo_translate(cr, round(corner.x), round(corner.y));
    cairo_scale(cr, factor, factor);
    cairo_set_source_surface(cr, old->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);

    cairo_rectangle_int_t all = extents_of(old->image);
    bool has_same_scale = cairo_image_surface_get_width(old->image) / all.width ==
                          cairo_image_surface_get_width(backing->image) / extents_of(backing->image).width;
    cairo_region_t *sound = cairo_region_create_rectangle(&all);
    cairo_region_subtract(sound, old->damage);
    cairo_region_translate(sound, (int)round(corner.x), (int)round(corner.y));
    if (factor == 1 && has_same_scale)
        cairo_region_subtract(backing->damage, sound);
    cairo_region_destroy(sound);
}

void rn_backing_fit(RnBacking *backing, cairo_surface_t *like, RnLens lens, RnColor blank) {
    lens.origin = (RnVec2){round(lens.origin.x * lens.zoom) / lens.zoom, round(lens.origin.y * lens.zoom) / lens.zoom};
    RnBacking old = *backing;
    if (are_alike(old.image, like) && lens.zoom == old.lens.zoom && lens.origin.x == old.lens.origin.x &&
        lens.origin.y == old.lens.origin.y)
        return;
    cairo_rectangle_int_t all = extents_of(like);
    *backing = (RnBacking){cairo_surface_create_similar(like, CAIRO_CONTENT_COLOR, all.width, all.height), lens,
                           cairo_region_create_rectangle(&all)};
    cairo_t *cr = cairo_create(backing->image);
    rn_set_source(cr, blank);
    cairo_paint(cr);
    if (old.image)
        carry_over(backing, &old, cr);
    cairo_destroy(cr);
    rn_backing_clear(&old);
}

void rn_backing_damage(RnBacking *backing, const RnRect *area) {
    if (!backing->image)
        return;
    cairo_rectangle_int_t box = extents_of(backing->image);
    if (area) {
        RnRect seen = rn_rect_grow(rn_lens_rect_to_screen(backing->lens, *area), MARGIN);
        /* These pass over what is no number, so such an area damages everything. */
        double left = fmax(floor(seen.x), 0), right = fmin(ceil(seen.x + seen.width), box.width);
        double top = fmax(floor(seen.y), 0), bottom = fmin(ceil(seen.y + seen.height), box.height);
        if (left >= right || top >= bottom)
            return;
        box = (cairo_rectangle_int_t){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    }
    cairo_region_union_rectangle(backing->damage, &box);
    /* Each piece costs a pass over all the objects. */
    if (cairo_region_num_rectangles(backing->damage) > MOST_PIECES) {
        cairo_region_get_extents(backing->damage, &box);
        cairo_region_union_rectangle(backing->damage, &box);
    }
}

bool rn_backing_repair(RnBacking *backing, bool must_finish, RnAreaPainter paint, void *context) {
    gint64 deadline = g_get_monotonic_time() + FRAME_MICROSECONDS;
    while (!cairo_region_is_empty(backing->damage) && (must_finish || g_get_monotonic_time() < deadline)) {
        cairo_rectangle_int_t piece;
        cairo_region_get_rectangle(backing->damage, 0, &piece);
        if (!must_finish)
            piece.height = MIN(piece.height, MAX(STRIP_HEIGHT, STRIP_HEIGHT * 1024 / piece.width));
        cairo_t *cr = cairo_create(backing->image);
        cairo_rectangle(cr, piece.x, piece.y, piece.width, piece.height);
        cairo_clip(cr);
        RnVec2 corner = {piece.x - MARGIN, piece.y - MARGIN};
        RnVec2 opposite = {piece.x + piece.width + MARGIN, piece.y + piece.height + MARGIN};
        paint(context, cr,
              rn_rect_between(rn_lens_to_diagram(backing->lens, corner), rn_lens_to_diagram(backing->lens, opposite)));
        cairo_destroy(cr);
        cairo_region_subtract_rectangle(backing->damage, &piece);
    }
    return cairo_region_is_empty(backing->damage);
}
