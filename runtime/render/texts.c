#include "runtime/render/texts.h"

#include "runtime/render/fonts.h"
#include "runtime/render/letters.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Sizes on the device, in pixels. */
#define SMALLEST_TEXT 0.5
#define MOST_GLYPH_STRETCH 4.0 /* Current FreeType refuses to make images of glyphs that are stretched a lot. */
#define LARGEST_TEXT 20000.0
#define FARTHEST_TEXT 4e6
#define LARGEST_STAMP 2048.0

/* Texts are laid out at one size and scaled, so that one that grows or shrinks keeps its lines and its layout. */
#define LAYOUT_SIZE 32.0
#define CARET_WIDTH 3.0
#define BACKDROP_MARGIN 10.0

typedef struct {
    PangoLayout *layout;
    RnVec2 corner, size; /* Of its lines. */
    RnLetters *letters;  /* NULL if they are all alike. */
    RnBounds ink;        /* All that it can paint, however its letters sway. */
    bool used;
} Layout;

typedef struct {
    GBytes *file;
    PangoContext *context; /* NULL if the file is no font. */
} OwnFont;

struct RnTexts {
    RnPackage *package;
    PangoContext *context; /* NULL until the first text. */
    GHashTable *own_fonts; /* By path. */
    GHashTable *layouts;
    GString *key;
    bool is_calm;
};

static void free_layout(void *layout) {
    g_clear_pointer(&((Layout *)layout)->letters, rn_letters_free);
    g_object_unref(((Layout *)layout)->layout);
    g_free(layout);
}

static void free_own_font(void *data) {
    OwnFont *font = data;
    g_bytes_unref(font->file);
    g_clear_object(&font->context);
    g_free(font);
}

RnTexts *rn_texts_new(RnPackage *package) {
    RnTexts *texts = g_new(RnTexts, 1);
    *texts = (RnTexts){.package = rn_package_ref(package),
                       .own_fonts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_own_font),
                       .layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_layout),
                       .key = g_string_new(NULL)};
    return texts;
}

void rn_texts_free(RnTexts *texts) {
    g_hash_table_unref(texts->layouts);
    g_hash_table_unref(texts->own_fonts);
    g_clear_object(&texts->context);
    g_string_free(texts->key, TRUE);
    rn_package_unref(texts->package);
    g_free(texts);
}

static gboolean is_outdated(void *path, void *font, void *package) {
    GBytes *file = rn_package_get(package, path), *known = ((OwnFont *)font)->file;
    return !file || (file != known && !g_bytes_equal(file, known));
}

void rn_texts_set_package(RnTexts *texts, RnPackage *package) {
    if (g_hash_table_foreach_remove(texts->own_fonts, is_outdated, package) > 0)
        g_hash_table_remove_all(texts->layouts);
    rn_package_ref(package);
    rn_package_unref(texts->package);
    texts->package = package;
}

void rn_texts_set_calm(RnTexts *texts, bool is_calm) {
    texts->is_calm = is_calm;
}

static gboolean is_unused(void *key, void *value, void *data) {
    Layout *layout = value;
    bool used = layout->used;
    layout->used = false;
    return !used;
}

void rn_texts_end_picture(RnTexts *texts) {
    g_hash_table_foreach_remove(texts->layouts, is_unused, NULL);
}

/* Hinting would fit glyphs to the pixels of the layout's size, which is not the size that they are drawn at. */
static PangoContext *make_context(PangoFontMap *map) {
    PangoContext *context = pango_font_map_create_context(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_destroy(options);
    return context;
}

/* NULL if the package has no such font. */
static PangoContext *find_own_font(RnTexts *texts, const char *path) {
    OwnFont *font = *path ? g_hash_table_lookup(texts->own_fonts, path) : NULL;
    GBytes *file = *path && !font ? rn_package_get(texts->package, path) : NULL;
    if (file) {
        g_autoptr(PangoFontMap) map = rn_font_map_new(file, NULL);
        font = g_memdup2(&(OwnFont){g_bytes_ref(file), map ? make_context(map) : NULL}, sizeof *font);
        g_hash_table_insert(texts->own_fonts, g_strdup(path), font);
    }
    return font ? font->context : NULL;
}

static RnBounds bounds_of(PangoRectangle box) {
    RnVec2 corner = {pango_units_to_double(box.x), pango_units_to_double(box.y)};
    return (RnBounds){
        corner, rn_vec2_add(corner, (RnVec2){pango_units_to_double(box.width), pango_units_to_double(box.height)})};
}

static bool has_tags(const RnItem *item) {
    return item->font.is_rich && strchr(item->text, '[');
}

static Layout *make_layout(RnTexts *texts, PangoContext *own_font, const RnItem *item, int wrap_width) {
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    if (!own_font && !texts->context)
        texts->context = make_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(own_font ? own_font : texts->context);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, own_font             ? RN_OWN_FONT_FAMILY
                                            : *item->font.family ? item->font.family
                                                                 : "Sans");
    pango_font_description_set_weight(font, item->font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_alignment(layout, alignments[item->font.align]);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, wrap_width);
    RnLetters *letters = NULL;
    if (has_tags(item) || item->font.is_typing)
        letters = rn_letters_new(layout, item, LAYOUT_SIZE / item->font.size);
    else
        pango_layout_set_text(layout, item->text, -1);

    PangoRectangle ink, lines;
    pango_layout_get_extents(layout, &ink, &lines);
    RnBounds all = rn_bounds_join(bounds_of(ink), bounds_of(lines));
    all.low.x -= BACKDROP_MARGIN;
    all.high.x += BACKDROP_MARGIN;
    Layout *result = g_new(Layout, 1);
    *result = (Layout){layout,
                       {pango_units_to_double(lines.x), pango_units_to_double(lines.y)},
                       {pango_units_to_double(lines.width), pango_units_to_double(lines.height)},
                       letters,
                       rn_bounds_grow(all, letters ? rn_letters_reach(letters, item) : 0)};
    return result;
}

static Layout *get_layout(RnTexts *texts, const RnItem *item) {
    double width = item->font.wrap_width * LAYOUT_SIZE / item->font.size;
    int wrap_width = width > 0 && width < 1e6 ? pango_units_from_double(width) : -1;
    PangoContext *own_font = find_own_font(texts, item->font.file);
    g_string_printf(texts->key, "%p %d %d %d %d %a %zu %s%s", (void *)own_font, wrap_width, item->font.align,
                    item->font.bold, item->font.is_typing, has_tags(item) ? item->font.size : 0,
                    strlen(item->font.family), item->font.family, item->text);
    Layout *layout = g_hash_table_lookup(texts->layouts, texts->key->str);
    if (!layout) {
        layout = make_layout(texts, own_font, item, wrap_width);
        g_hash_table_insert(texts->layouts, g_strdup(texts->key->str), layout);
    }
    layout->used = true;
    return layout;
}

static double area_of(const cairo_matrix_t *matrix) {
    return fabs(rn_matrix_area(matrix));
}

/* Whether FreeType and Cairo can cope with a layout under this matrix. */
static bool is_drawable(const cairo_matrix_t *matrix, RnVec2 size) {
    RnVec2 scales = rn_matrix_scales(matrix);
    double longest = MAX(scales.x, scales.y), area = area_of(matrix);
    return area / longest * LAYOUT_SIZE >= SMALLEST_TEXT && longest * LAYOUT_SIZE <= LARGEST_TEXT &&
           size.x * scales.x + size.y * scales.y < FARTHEST_TEXT;
}

static bool suits_glyph_images(const cairo_matrix_t *matrix) {
    RnVec2 scales = rn_matrix_scales(matrix);
    double longest = MAX(scales.x, scales.y);
    return longest * LAYOUT_SIZE <= RN_LARGEST_GLYPH_IMAGE && longest * longest <= MOST_GLYPH_STRETCH * area_of(matrix);
}

static RnBounds find_caret(const Layout *layout, const RnItem *item) {
    const char *text = pango_layout_get_text(layout->layout), *at = text;
    for (unsigned i = 0; i < item->font.typed && *at; i++)
        at = g_utf8_next_char(at);
    PangoRectangle caret;
    pango_layout_get_cursor_pos(layout->layout, (int)(at - text), &caret, NULL);
    RnVec2 top = {pango_units_to_double(caret.x), pango_units_to_double(caret.y)};
    return (RnBounds){top, {top.x + CARET_WIDTH, top.y + pango_units_to_double(caret.height)}};
}

/* From the layout's space to the item's. */
static cairo_matrix_t place(const Layout *layout, const RnItem *item) {
    static const double downs[] = {[RN_HANG_MIDDLE] = 0.5, [RN_HANG_TOP] = 0, [RN_HANG_BOTTOM] = 1};
    double scale = item->font.size / LAYOUT_SIZE, along = item->font.align / 2.0, down = downs[item->font.hang];
    if (item->font.overflow == RN_OVERFLOW_SHRINK)
        scale = fmin(scale, fmin(item->size.x / layout->size.x, item->size.y / layout->size.y));
    cairo_matrix_t matrix = {
        .xx = scale,
        .yy = scale,
        .x0 = item->corner.x + item->size.x * along - (layout->corner.x + layout->size.x * along) * scale,
        .y0 = item->corner.y + item->size.y * down - (layout->corner.y + layout->size.y * down) * scale,
    };
    if (item->font.overflow == RN_OVERFLOW_SCROLL)
        matrix.x0 = fmin(matrix.x0, item->corner.x + item->size.x - find_caret(layout, item).high.x * scale);
    return matrix;
}

static void paint_backdrop(const Layout *layout, cairo_t *cr, RnColor color) {
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout->layout);
    do {
        PangoRectangle line;
        pango_layout_iter_get_line_extents(iter, NULL, &line);
        cairo_rectangle(cr, pango_units_to_double(line.x) - BACKDROP_MARGIN, pango_units_to_double(line.y),
                        pango_units_to_double(line.width) + 2 * BACKDROP_MARGIN, pango_units_to_double(line.height));
    } while (pango_layout_iter_next_line(iter));
    rn_cairo_set_color(cr, color, 1);
    cairo_fill(cr);
}

static void paint_layout(const RnTexts *texts, const Layout *layout, cairo_t *cr, const RnItem *item,
                         bool as_outlines) {
    cairo_new_path(cr);
    if (item->font.backdrop & 0xff)
        paint_backdrop(layout, cr, item->font.backdrop);
    rn_cairo_set_color(cr, item->color, 1);
    if (layout->letters) {
        rn_letters_paint(layout->letters, cr, item, texts->is_calm, as_outlines);
    } else if (as_outlines) {
        pango_cairo_layout_path(cr, layout->layout);
        cairo_fill(cr);
    } else {
        pango_cairo_show_layout(cr, layout->layout);
    }
    if (item->font.has_caret) {
        RnBounds caret = find_caret(layout, item);
        cairo_rectangle(cr, caret.low.x, caret.low.y, CARET_WIDTH, caret.high.y - caret.low.y);
        cairo_fill(cr);
    }
}

/* `placed` leads from the layout to the stamp. */
static cairo_surface_t *make_stamp(const RnTexts *texts, const Layout *layout, const RnItem *item,
                                   const cairo_matrix_t *placed, int width, int height) {
    cairo_surface_t *stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(stamp);
    cairo_set_matrix(cr, placed);
    paint_layout(texts, layout, cr, item, !suits_glyph_images(placed));
    cairo_destroy(cr);
    return stamp;
}

/* It must follow get_layout(), whose key it adds to. */
static const GString *key_of_stamp(RnTexts *texts, const Layout *layout, const RnItem *item,
                                   const cairo_matrix_t *placed) {
    const bool moves = layout->letters && rn_letters_move(layout->letters);
    const double facts[] = {placed->xx,       placed->yx,           placed->xy,
                            placed->yy,       item->color,          item->font.backdrop,
                            item->font.typed, item->font.has_caret, moves ? item->font.seconds : 0,
                            texts->is_calm};
    return g_string_append_len(texts->key, (const char *)facts, sizeof facts);
}

/* Pango is not for threads, so a text is painted once, to a stamp. That goes on a whole pixel, as Cairo's glyphs would,
 * so a text that moves keeps its stamp. A vast one is painted anew each time, as far as it shows. */
void rn_texts_paint(RnTexts *texts, const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item) {
    const Layout *layout = get_layout(texts, item);
    RnStampCache *stamps = painting->renderer->stamps;
    RnEasel easel = painting->easel;
    cairo_matrix_t placed = place(layout, item);
    cairo_matrix_multiply(&placed, &placed, matrix);
    if (item->font.overflow == RN_OVERFLOW_SCROLL)
        easel.clip = rn_easel_cover(
            &easel, rn_bounds_transform((RnBounds){item->corner, rn_vec2_add(item->corner, item->size)}, matrix));
    if (!rn_easel_shows(&easel, &placed, layout->ink.low, rn_bounds_size(layout->ink)) ||
        !is_drawable(&placed, rn_bounds_size(layout->ink)))
        return;

    const RnVec2 origin = {round(placed.x0), round(placed.y0)};
    placed.x0 = placed.y0 = 0;
    RnBounds ink = rn_bounds_transform(layout->ink, &placed);
    ink = (RnBounds){{floor(ink.low.x) - 1, floor(ink.low.y) - 1}, {ceil(ink.high.x) + 1, ceil(ink.high.y) + 1}};
    const bool is_vast = MAX(rn_bounds_size(ink).x, rn_bounds_size(ink).y) > LARGEST_STAMP;
    ink = rn_bounds_shift(ink, origin);
    RnPixelBox box = is_vast ? rn_easel_cover(&easel, ink)
                             : (RnPixelBox){(int)ink.low.x, (int)ink.low.y, (int)ink.high.x, (int)ink.high.y};
    const GString *key = is_vast ? NULL : key_of_stamp(texts, layout, item, &placed);
    cairo_surface_t *stamp = key ? rn_stamp_cache_find(stamps, key) : NULL;
    placed.x0 = origin.x - box.left;
    placed.y0 = origin.y - box.top;
    if (!stamp && !rn_stamp_cache_is_full(stamps))
        stamp = rn_stamp_cache_keep(
            stamps, key, make_stamp(texts, layout, item, &placed, box.right - box.left, box.bottom - box.top));
    if (stamp)
        rn_easel_copy(&easel, rn_bitmap_of_surface(stamp), box.left, box.top,
                      &(RnBrush){0xffffffff, item->blend, item->glows});
}
