#include "graph/draw/lettering.h"

#include "runtime/schema/excerpts.h"

#include <pango/pangocairo.h>

enum {
    MAX_CACHED = 20000,
    MAX_CHARACTERS = 400, /* More never fit, and shaping megabytes would stall the canvas. */
};

static const struct {
    const char *description;
    int size, width, lines;
} fonts[RN_FONT_COUNT] = {
    [RN_FONT_TITLE] = {"Cantarell, Sans Bold", 14, 240, 1}, [RN_FONT_SUBTITLE] = {"Cantarell, Sans", 11, 240, 1},
    [RN_FONT_LABEL] = {"Cantarell, Sans", 13, 170, 1},      [RN_FONT_FORMULA] = {"Monospace", 11, 260, 1},
    [RN_FONT_NOTE] = {"Cantarell, Sans", 12, 260, 5},       [RN_FONT_HEADING] = {"Cantarell, Sans Bold", 17, 600, 1},
    [RN_FONT_ARROW] = {"Cantarell, Sans", 12, 156, 2},      [RN_FONT_BADGE] = {"Cantarell, Sans Bold", 11, 60, 1},
    [RN_FONT_VALUE] = {"Cantarell, Sans Bold", 11, 110, 1},
};

typedef struct {
    PangoLayout *layout;
    RnVec2 size;
} Shaped;

struct RnLettering {
    PangoContext *context;
    PangoFontDescription *descriptions[RN_FONT_COUNT];
    GHashTable *shaped[RN_FONT_COUNT];
};

static void shaped_free(void *data) {
    Shaped *shaped = data;
    g_object_unref(shaped->layout);
    g_free(shaped);
}

RnLettering *rn_lettering_new(void) {
    RnLettering *lettering = g_new0(RnLettering, 1);
    lettering->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    pango_context_set_round_glyph_positions(lettering->context, FALSE);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(lettering->context, options);
    cairo_font_options_destroy(options);
    for (int font = 0; font < RN_FONT_COUNT; font++) {
        lettering->descriptions[font] = pango_font_description_from_string(fonts[font].description);
        pango_font_description_set_absolute_size(lettering->descriptions[font], fonts[font].size * PANGO_SCALE);
        lettering->shaped[font] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, shaped_free);
    }
    return lettering;
}

void rn_lettering_free(RnLettering *lettering) {
    for (int font = 0; font < RN_FONT_COUNT; font++) {
        g_hash_table_unref(lettering->shaped[font]);
        pango_font_description_free(lettering->descriptions[font]);
    }
    g_object_unref(lettering->context);
    g_free(lettering);
}

static const Shaped *shape(RnLettering *lettering, RnFont font, const char *text) {
    Shaped *shaped = g_hash_table_lookup(lettering->shaped[font], text);
    if (shaped)
        return shaped;
    if (g_hash_table_size(lettering->shaped[font]) >= MAX_CACHED)
        g_hash_table_remove_all(lettering->shaped[font]);

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *start = rn_string_start(valid, MAX_CHARACTERS);
    PangoLayout *layout = pango_layout_new(lettering->context);
    pango_layout_set_font_description(layout, lettering->descriptions[font]);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_single_paragraph_mode(layout, fonts[font].lines == 1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, fonts[font].width * PANGO_SCALE);
    pango_layout_set_height(layout, -fonts[font].lines);
    pango_layout_set_text(layout, start, -1);

    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    shaped = g_new(Shaped, 1);
    *shaped = (Shaped){layout, {width, height}};
    g_hash_table_insert(lettering->shaped[font], g_strdup(text), shaped);
    return shaped;
}

RnVec2 rn_lettering_measure(RnLettering *lettering, RnFont font, const char *text) {
    return shape(lettering, font, text)->size;
}

void rn_lettering_draw(RnLettering *lettering, cairo_t *cr, RnFont font, const char *text, double left, double middle) {
    const Shaped *shaped = shape(lettering, font, text);
    cairo_move_to(cr, left, middle - shaped->size.y / 2);
    pango_cairo_show_layout(cr, shaped->layout);
    cairo_new_path(cr);
}
