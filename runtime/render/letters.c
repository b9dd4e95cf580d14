#include "runtime/render/letters.h"

#include "runtime/render/easel.h"
#include "runtime/render/markup.h"

#include <pango/pangocairo.h>

/* Heights are in parts of a letter's size. */
#define WAVE_HEIGHT 0.14
#define WAVE_SPEED 7.0   /* Radians a second. */
#define WAVE_SPREAD 0.65 /* Radians a letter. */
#define SHAKE_HEIGHT 0.07
#define SHAKES_A_SECOND 24
#define LARGEST_STYLE 4000.0 /* In the layout's pixels. */

typedef struct {
    RnTextStyle style;
    unsigned index;
} Letter;

struct RnLetters {
    PangoLayout *layout;
    GArray *by_byte; /* Of Letter. */
    double scale;
    bool moves;
    double largest_size;
};

static bool looks_alike(const RnTextStyle *a, const RnTextStyle *b) {
    return a->has_color == b->has_color && a->color == b->color && a->size == b->size && a->bold == b->bold &&
           a->italic == b->italic;
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, unsigned start, unsigned end) {
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_insert(list, attribute);
}

static PangoAttrList *make_attributes(const RnLetters *letters) {
    PangoAttrList *list = pango_attr_list_new();
    const Letter *all = (const Letter *)letters->by_byte->data;
    for (unsigned start = 0, end = 0; start < letters->by_byte->len; start = end) {
        const RnTextStyle *style = &all[start].style;
        while (end < letters->by_byte->len && looks_alike(style, &all[end].style))
            end++;
        int size = pango_units_from_double(fmin(style->size * letters->scale, LARGEST_STYLE));
        if (size > 0)
            add_attribute(list, pango_attr_size_new_absolute(size), start, end);
        if (style->bold)
            add_attribute(list, pango_attr_weight_new(PANGO_WEIGHT_BOLD), start, end);
        if (style->italic)
            add_attribute(list, pango_attr_style_new(PANGO_STYLE_ITALIC), start, end);
    }
    /* A ligature would be two letters that can only appear and move together. */
    add_attribute(list, pango_attr_font_features_new("liga=0"), 0, G_MAXUINT);
    return list;
}

RnLetters *rn_letters_new(PangoLayout *layout, const RnItem *item, double scale) {
    RnLetters *letters = g_new(RnLetters, 1);
    *letters = (RnLetters){layout, g_array_new(FALSE, FALSE, sizeof(Letter)), scale};
    g_autoptr(GString) plain = g_string_new(NULL);
    RnMarkupReader reader = {item->text, item->font.is_rich};
    gunichar next;
    for (unsigned index = 0; (next = rn_markup_next(&reader)); index++) {
        g_string_append_unichar(plain, next);
        Letter letter = {rn_markup_style(&reader), index};
        letters->moves |= letter.style.waves || letter.style.shakes;
        letters->largest_size = MAX(letters->largest_size, letter.style.size);
        while (letters->by_byte->len < plain->len)
            g_array_append_val(letters->by_byte, letter);
    }
    g_autoptr(PangoAttrList) attributes = make_attributes(letters);
    pango_layout_set_text(layout, plain->str, -1);
    pango_layout_set_attributes(layout, attributes);
    return letters;
}

void rn_letters_free(RnLetters *letters) {
    g_array_unref(letters->by_byte);
    g_free(letters);
}

bool rn_letters_move(const RnLetters *letters) {
    return letters->moves;
}

double rn_letters_reach(const RnLetters *letters, const RnItem *item) {
    return letters->moves * (WAVE_HEIGHT + SHAKE_HEIGHT) * MAX(letters->largest_size, item->font.size) * letters->scale;
}

/* From −1 to 1. */
static double jitter(unsigned letter, double seconds, unsigned axis) {
    guint64 bits = rn_hash_mix(rn_hash_mix(2 * letter + axis, (guint64)fmod(fabs(seconds) * SHAKES_A_SECOND, 1e6)), 0);
    return (double)(bits >> 48) / 0x8000 - 1;
}

static RnVec2 sway(const Letter *letter, double seconds, bool is_calm) {
    RnVec2 by = {0};
    if (letter->style.waves)
        by.y = WAVE_HEIGHT * sin(seconds * WAVE_SPEED - letter->index * WAVE_SPREAD);
    if (letter->style.shakes && !is_calm)
        by = rn_vec2_add(by, (RnVec2){SHAKE_HEIGHT * jitter(letter->index, seconds, 0),
                                      SHAKE_HEIGHT * jitter(letter->index, seconds, 1)});
    return by;
}

static void paint_run(const RnLetters *letters, const PangoGlyphItem *run, RnVec2 pen, cairo_t *cr, const RnItem *item,
                      bool is_calm, bool as_outlines) {
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const Letter *letter =
            &g_array_index(letters->by_byte, Letter, run->item->offset + run->glyphs->log_clusters[i]);
        PangoGlyphString one = {1, &run->glyphs->glyphs[i], &run->glyphs->log_clusters[i]};
        double size = (letter->style.size > 0 ? letter->style.size : item->font.size) * letters->scale;
        RnVec2 at = rn_vec2_add(pen, rn_vec2_scale(sway(letter, item->font.seconds, is_calm), size));
        pen.x += pango_units_to_double(one.glyphs->geometry.width);
        if (item->font.is_typing && letter->index >= item->font.typed)
            continue;
        /* The text's own opacity fades its coloured parts too. */
        rn_cairo_set_color(cr, letter->style.has_color ? letter->style.color : item->color | 0xff,
                           (item->color & 0xff) / 255.0);
        cairo_new_path(cr);
        cairo_move_to(cr, at.x, at.y);
        if (as_outlines || size > RN_LARGEST_GLYPH_IMAGE) {
            pango_cairo_glyph_string_path(cr, run->item->analysis.font, &one);
            cairo_fill(cr);
        } else {
            pango_cairo_show_glyph_string(cr, run->item->analysis.font, &one);
        }
    }
}

void rn_letters_paint(const RnLetters *letters, cairo_t *cr, const RnItem *item, bool is_calm, bool as_outlines) {
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(letters->layout);
    do {
        const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
        PangoRectangle box;
        pango_layout_iter_get_run_extents(iter, NULL, &box);
        RnVec2 pen = {pango_units_to_double(box.x), pango_units_to_double(pango_layout_iter_get_baseline(iter))};
        if (run)
            paint_run(letters, run, pen, cr, item, is_calm, as_outlines);
    } while (pango_layout_iter_next_run(iter));
}
