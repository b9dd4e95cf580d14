#include "graph/draw/box.h"

#include "graph/draw/arrow.h"
#include "graph/draw/glyph.h"

#include <string.h>

enum {
    HEADER = 40,
    ROW = 24,
    FOOT = 8,
    PADDING = 14,
    GAP = 8,
    CHIP_HEIGHT = 20,
    CHIP_PADDING = 7,
    CHIP_LEAST = 30,
    DOT = 16,
    NOTE_PADDING = 7,
    LABEL_HEIGHT = 24,
    LABEL_RADIUS = 12,
    BADGE = 18,
};

/* Measuring */

static RnFont chip_font(const RnChip *chip) {
    return chip->kind == RN_CHIP_FORMULA ? RN_FONT_FORMULA : RN_FONT_LABEL;
}

static double chip_width(const RnChip *chip, RnLettering *lettering) {
    if (chip->kind == RN_CHIP_TOGGLE || chip->kind == RN_CHIP_COLOR)
        return CHIP_LEAST;
    return MAX(CHIP_LEAST, rn_lettering_measure(lettering, chip_font(chip), chip->text).x + 2 * CHIP_PADDING);
}

static bool shows_label(const RnPort *port) {
    return *port->label && !port->is_label_hidden;
}

/* Places the chip too, and gives the width from the box's edge. */
static double measure_port(RnPort *port, RnLettering *lettering) {
    double width = PADDING;
    if (shows_label(port))
        width += rn_lettering_measure(lettering, RN_FONT_LABEL, port->label).x + GAP;
    if (port->chip.kind == RN_CHIP_NONE)
        return width;
    port->chip.rect =
        (RnRect){width, port->offset.y - CHIP_HEIGHT / 2.0, chip_width(&port->chip, lettering), CHIP_HEIGHT};
    return width + port->chip.rect.width + GAP;
}

/* A side's first port sits in the header if there is nothing to write beside it. */
static bool fits_header(const RnPort *port) {
    return !shows_label(port) && (port->is_output || rn_port_is_run(port));
}

static void measure_card(RnBox *box, RnLettering *lettering) {
    g_autofree double *row_widths = g_new0(double, box->port_count + 1);
    unsigned rows[2] = {0}, seen[2] = {0};
    double width = MAX(rn_lettering_measure(lettering, RN_FONT_TITLE, box->title).x,
                       rn_lettering_measure(lettering, RN_FONT_SUBTITLE, box->subtitle).x) +
                   2 * PADDING + 2;
    for (unsigned i = 0; i < box->port_count; i++) {
        RnPort *port = &box->ports[i];
        if (seen[port->is_output]++ == 0 && fits_header(port)) {
            port->offset.y = HEADER / 2.0;
            continue;
        }
        unsigned row = rows[port->is_output]++;
        port->offset.y = HEADER + FOOT / 2.0 + (row + 0.5) * ROW;
        row_widths[row] += measure_port(port, lettering);
        width = MAX(width, row_widths[row] + PADDING - GAP);
    }
    unsigned row_count = MAX(rows[0], rows[1]) + (box->footnote != NULL);
    if (box->footnote)
        width = MAX(width, rn_lettering_measure(lettering, RN_FONT_LABEL, box->footnote).x + 2 * PADDING);
    box->header_height = HEADER;
    box->rect.width = ceil(MAX(width, 64) / RN_GRID) * RN_GRID;
    box->rect.height = HEADER + (row_count ? row_count * ROW + FOOT : 0);
}

static guint64 fold_text(guint64 hash, const char *text) {
    for (const char *at = text; at && *at; at++)
        hash = rn_hash_mix(hash, (guchar)*at);
    return rn_hash_mix(hash, 0);
}

static guint64 describe_look(const RnBox *box) {
    guint64 look = fold_text(fold_text(rn_hash_mix(box->kind, box->hue), box->title), box->subtitle);
    look = fold_text(rn_hash_mix(look, box->kind == RN_BOX_LABEL ? box->rank : 0), box->footnote);
    for (unsigned i = 0; i < box->port_count; i++) {
        const RnPort *port = &box->ports[i];
        const guint64 facts[] = {port->glyph,     port->hue,       port->is_output,  port->is_linked,
                                 port->is_faulty, port->chip.kind, port->chip.color, port->chip.is_default};
        for (size_t f = 0; f < G_N_ELEMENTS(facts); f++)
            look = rn_hash_mix(look, facts[f]);
        look = fold_text(fold_text(look, shows_label(port) ? port->label : NULL),
                         port->chip.kind == RN_CHIP_NONE ? NULL : port->chip.text);
    }
    return look;
}

void rn_box_place_ports(RnBox *box) {
    for (RnPort *port = box->ports; port < box->ports + box->port_count; port++) {
        port->offset.x = port->is_output ? box->rect.width : 0;
        if (box->kind == RN_BOX_DOT)
            port->offset.y = DOT / 2.0;
        else if (port->glyph == RN_GLYPH_PLUS)
            port->offset = (RnVec2){box->rect.width / 2, box->rect.height + 4};
        /* Arrows keep away from corners, so that is where a state has its handle. */
        else if (port->is_output && port->is_label_hidden)
            port->offset = (RnVec2){box->rect.width - 2, box->rect.height - 2};
    }
}

static double label_indent(const RnBox *box) {
    return box->rank > 0 ? BADGE + GAP : GAP + 2;
}

void rn_box_measure(RnBox *box, RnLettering *lettering) {
    if (box->kind == RN_BOX_FRAME)
        return;
    if (box->kind == RN_BOX_DOT) {
        box->rect.width = box->rect.height = DOT;
    } else if (box->kind == RN_BOX_LABEL) {
        RnVec2 words = rn_lettering_measure(lettering, RN_FONT_ARROW, box->title);
        box->rect.width = label_indent(box) + words.x + GAP + 2;
        box->rect.height = box->header_height = MAX(LABEL_HEIGHT, 2 * ceil(words.y / 2) + 6);
    } else {
        measure_card(box, lettering);
    }
    rn_box_place_ports(box);
    if (box->comment)
        box->comment_height = rn_lettering_measure(lettering, RN_FONT_NOTE, box->comment).y + GAP;
    box->look = describe_look(box);
}

/* Painting */

RnColor rn_box_header_color(const RnBox *box, const RnTheme *theme) {
    /* The dark theme's own hues are pale, and would turn muddy on a dark card. */
    return rn_color_blend(theme->card, rn_theme_get(false)->hues[box->hue], theme->header_tint);
}

RnColor rn_mark_color(RnBoxMark mark, const RnTheme *theme) {
    switch (mark) {
    case RN_MARK_WARNING:
        return theme->warning;
    case RN_MARK_ADDED:
        return theme->hues[RN_HUE_GREEN];
    case RN_MARK_CHANGED:
        return theme->hues[RN_HUE_BLUE];
    default:
        return theme->error;
    }
}

RnColor rn_status_color(RnBoxStatus status, const RnTheme *theme) {
    static const RnHue hues[] = {[RN_STATUS_RUNNING] = RN_HUE_ORANGE,
                                 [RN_STATUS_SUCCEEDED] = RN_HUE_GREEN,
                                 [RN_STATUS_FAILED] = RN_HUE_RED,
                                 [RN_STATUS_ABORTED] = RN_HUE_GREY};
    return theme->hues[hues[status]];
}

static void fill_rect(cairo_t *cr, RnRect rect, double radius, RnColor color) {
    rn_rect_trace(cr, rect, radius);
    rn_set_source(cr, color);
    cairo_fill(cr);
}

static void stroke_rect(cairo_t *cr, RnRect rect, double radius, RnColor color, double width) {
    rn_rect_trace(cr, rect, radius);
    rn_set_source(cr, color);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void paint_toggle(cairo_t *cr, const RnChip *chip, const RnTheme *theme) {
    RnRect track = {chip->rect.x, chip->rect.y + 2, chip->rect.width, chip->rect.height - 4};
    fill_rect(cr, track, track.height, chip->is_on ? theme->accent : rn_color_fade(theme->text, 0.2));
    RnRect knob = {track.x + (chip->is_on ? track.width - track.height : 0), track.y, track.height, track.height};
    fill_rect(cr, rn_rect_grow(knob, -2), track.height, 0xffffffff);
}

static void paint_chip(cairo_t *cr, const RnPort *port, const RnTheme *theme, RnLettering *lettering) {
    const RnChip *chip = &port->chip;
    RnColor formula = theme->hues[RN_HUE_PURPLE];
    if (chip->kind == RN_CHIP_TOGGLE) {
        paint_toggle(cr, chip, theme);
    } else if (chip->kind == RN_CHIP_COLOR) {
        fill_rect(cr, rn_rect_grow(chip->rect, -1), 5, chip->color);
        stroke_rect(cr, rn_rect_grow(chip->rect, -1.5), 5, theme->border, 1);
    } else {
        bool is_formula = chip->kind == RN_CHIP_FORMULA, is_link = chip->kind == RN_CHIP_LINK;
        fill_rect(cr, chip->rect, is_link ? CHIP_HEIGHT : 5,
                  is_formula || is_link ? rn_color_fade(is_link ? theme->accent : formula, 0.16) : theme->chip);
        double width = rn_lettering_measure(lettering, chip_font(chip), chip->text).x;
        rn_set_source(cr, chip->is_default ? theme->dim_text : theme->text);
        rn_lettering_draw(lettering, cr, chip_font(chip), chip->text,
                          floor(chip->rect.x + (chip->rect.width - width) / 2), port->offset.y);
    }
    if (port->is_faulty)
        stroke_rect(cr, chip->rect, 5, theme->error, 1.5);
}

static void paint_port(cairo_t *cr, const RnPort *port, const RnTheme *theme, RnLettering *lettering) {
    RnColor color = theme->hues[port->hue];
    rn_glyph_trace(cr, port->glyph, port->offset);
    rn_set_source(cr, port->is_linked ? color : theme->card);
    cairo_fill_preserve(cr);
    rn_set_source(cr, color);
    cairo_set_line_width(cr, 1.75);
    cairo_stroke(cr);

    if (shows_label(port)) {
        double width = rn_lettering_measure(lettering, RN_FONT_LABEL, port->label).x;
        rn_set_source(cr, port->is_faulty ? theme->error : rn_port_is_run(port) ? theme->text : theme->dim_text);
        rn_lettering_draw(lettering, cr, RN_FONT_LABEL, port->label,
                          port->is_output ? port->offset.x - PADDING - width : PADDING, port->offset.y);
    }
    if (port->chip.kind != RN_CHIP_NONE)
        paint_chip(cr, port, theme, lettering);
}

static void paint_card(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    RnRect rect = {0, 0, box->rect.width, box->rect.height};
    for (int spread = 3; spread > 0; spread--)
        fill_rect(cr, rn_rect_grow((RnRect){0, 1.5, rect.width, rect.height}, spread), RN_BOX_RADIUS + spread,
                  theme->shadow);
    fill_rect(cr, rect, RN_BOX_RADIUS, theme->card);
    cairo_save(cr);
    if (box->kind == RN_BOX_NEST) {
        cairo_rectangle(cr, 0, box->header_height, rect.width, rect.height);
        cairo_clip(cr);
        fill_rect(cr, rect, RN_BOX_RADIUS, rn_color_blend(theme->canvas, theme->hues[box->hue], 0.06));
        cairo_restore(cr);
        cairo_save(cr);
    }
    cairo_rectangle(cr, 0, 0, rect.width, HEADER);
    cairo_clip(cr);
    fill_rect(cr, rect, RN_BOX_RADIUS, rn_box_header_color(box, theme));
    cairo_restore(cr);
    stroke_rect(cr, rn_rect_grow(rect, -0.5), RN_BOX_RADIUS, rn_color_fade(theme->hues[box->hue], 0.55), 1);

    rn_set_source(cr, theme->text);
    rn_lettering_draw(lettering, cr, RN_FONT_TITLE, box->title, PADDING, *box->subtitle ? 14 : HEADER / 2.0);
    rn_set_source(cr, rn_color_blend(theme->hues[box->hue], theme->text, 0.62));
    rn_lettering_draw(lettering, cr, RN_FONT_SUBTITLE, box->subtitle, PADDING, 29);
    for (unsigned i = 0; i < box->port_count; i++)
        paint_port(cr, &box->ports[i], theme, lettering);
    rn_set_source(cr, theme->dim_text);
    if (box->footnote)
        rn_lettering_draw(lettering, cr, RN_FONT_LABEL, box->footnote, PADDING,
                          (box->kind == RN_BOX_NEST ? box->header_height : rect.height) - (FOOT + ROW) / 2.0);
}

static void paint_rank(cairo_t *cr, unsigned rank, RnVec2 center, const RnTheme *theme, RnLettering *lettering) {
    char digits[16];
    g_snprintf(digits, sizeof digits, "%u", rank);
    double width = rn_lettering_measure(lettering, RN_FONT_BADGE, digits).x, room = MAX(BADGE - 2, width + 4);
    fill_rect(cr, (RnRect){center.x - room / 2, center.y - BADGE / 2.0 + 1, room, BADGE - 2}, BADGE,
              rn_color_blend(theme->canvas, theme->hues[RN_HUE_INK], 0.85));
    rn_set_source(cr, theme->canvas);
    rn_lettering_draw(lettering, cr, RN_FONT_BADGE, digits, center.x - width / 2, center.y);
}

static void paint_label(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    RnRect rect = {0, 0, box->rect.width, box->rect.height};
    fill_rect(cr, rect, LABEL_RADIUS, theme->card);
    stroke_rect(cr, rn_rect_grow(rect, -0.5), LABEL_RADIUS, rn_color_fade(theme->hues[box->hue], 0.4), 1);
    if (box->rank > 0)
        paint_rank(cr, box->rank, (RnVec2){LABEL_RADIUS, rect.height / 2}, theme, lettering);
    rn_set_source(cr, theme->text);
    rn_lettering_draw(lettering, cr, RN_FONT_ARROW, box->title, label_indent(box), rect.height / 2);
}

void rn_box_paint(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (box->kind != RN_BOX_DOT) {
        (box->kind == RN_BOX_LABEL ? paint_label : paint_card)(cr, box, theme, lettering);
        return;
    }
    RnRect rect = {0, 0, DOT, DOT};
    RnColor color = theme->hues[box->port_count ? box->ports[0].hue : RN_HUE_GREY];
    fill_rect(cr, rect, DOT, rn_color_blend(theme->canvas, color, 0.35));
    fill_rect(cr, rn_rect_grow(rect, -3.5), DOT, color);
}

void rn_box_paint_frame(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    RnColor color = theme->hues[box->hue];
    RnRect rect = box->rect;
    fill_rect(cr, rect, 14, rn_color_fade(color, 0.09));
    stroke_rect(cr, rect, 14, rn_color_fade(color, 0.5), 1.5);
    for (int inset = 10; inset <= 16; inset += 6) {
        cairo_move_to(cr, rect.x + rect.width - inset, rect.y + rect.height - 5);
        cairo_line_to(cr, rect.x + rect.width - 5, rect.y + rect.height - inset);
    }
    cairo_stroke(cr);
    rn_set_source(cr, rn_color_blend(color, theme->text, 0.35));
    rn_lettering_draw(lettering, cr, RN_FONT_HEADING, box->title, rect.x + PADDING, rect.y + RN_FRAME_HEADER / 2.0);
}

/* Each status has a sign as well as a colour. */
static void paint_status(cairo_t *cr, const RnBox *box, const RnTheme *theme) {
    static const struct {
        unsigned count;
        RnVec2 points[5];
    } signs[] = {
        [RN_STATUS_RUNNING] = {4, {{-2, -3}, {3, 0}, {-2, 3}, {-2, -3}}},
        [RN_STATUS_SUCCEEDED] = {3, {{-3.5, 0.5}, {-1, 3}, {3.5, -2.5}}},
        [RN_STATUS_FAILED] = {5, {{-3, -3}, {3, 3}, {0, 0}, {3, -3}, {-3, 3}}},
        [RN_STATUS_ABORTED] = {2, {{-3.5, 0}, {3.5, 0}}},
    };
    RnColor color = rn_status_color(box->status, theme);
    RnVec2 center = {box->rect.x + 2, box->rect.y};
    stroke_rect(cr, box->rect, box->kind == RN_BOX_LABEL ? LABEL_RADIUS : RN_BOX_RADIUS, color,
                box->status == RN_STATUS_RUNNING ? 3 : 1.5);
    fill_rect(cr, rn_rect_grow((RnRect){center.x, center.y}, BADGE / 2.0), BADGE, color);
    for (unsigned i = 0; i < signs[box->status].count; i++)
        cairo_line_to(cr, center.x + signs[box->status].points[i].x, center.y + signs[box->status].points[i].y);
    rn_set_source(cr, theme->canvas);
    cairo_set_line_width(cr, 2);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

void rn_box_paint_badges(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    RnRect rect = box->rect;
    if (box->status != RN_STATUS_NONE)
        paint_status(cr, box, theme);
    if (box->rank > 0 && box->kind != RN_BOX_LABEL)
        paint_rank(cr, box->rank, (RnVec2){rect.x + rect.width / 2, rect.y - 4}, theme, lettering);
    if (!box->is_initial)
        return;
    RnVec2 dot = {rect.x + 24, rect.y - 22};
    fill_rect(cr, rn_rect_grow((RnRect){dot.x, dot.y}, 4.5), BADGE, theme->hues[RN_HUE_INK]);
    rn_paint_straight_arrow(cr, dot, (RnVec2){dot.x, rect.y});
}

void rn_box_paint_comment(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    rn_set_source(cr, theme->dim_text);
    rn_lettering_draw(lettering, cr, RN_FONT_NOTE, box->comment, box->rect.x + 4,
                      box->rect.y - box->comment_height / 2 - 1);
}

void rn_box_paint_mark(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering) {
    static const char *const signs[] = {[RN_MARK_WARNING] = "!",
                                        [RN_MARK_ERROR] = "!",
                                        [RN_MARK_ADDED] = "+",
                                        [RN_MARK_REMOVED] = "−",
                                        [RN_MARK_CHANGED] = "~"};
    RnColor color = rn_mark_color(box->mark, theme);
    if (box->mark != RN_MARK_WARNING)
        stroke_rect(cr, box->rect, RN_BOX_RADIUS, color, 2);
    RnVec2 center = {box->rect.x + box->rect.width - 10, box->rect.y - 1};
    fill_rect(cr, (RnRect){center.x - 9, center.y - 9, 18, 18}, 9, color);
    rn_set_source(cr, theme->canvas);
    double width = rn_lettering_measure(lettering, RN_FONT_TITLE, signs[box->mark]).x;
    rn_lettering_draw(lettering, cr, RN_FONT_TITLE, signs[box->mark], center.x - width / 2, center.y);
}

void rn_paint_note(cairo_t *cr, const char *text, RnVec2 at, RnColor color, const RnTheme *theme,
                   RnLettering *lettering) {
    RnVec2 size = rn_lettering_measure(lettering, RN_FONT_NOTE, text);
    RnRect rect = {at.x, at.y, size.x + 2 * NOTE_PADDING + 2, size.y + 2 * NOTE_PADDING - 4};
    fill_rect(cr, rect, 7, rn_color_blend(theme->canvas, color, 0.16));
    stroke_rect(cr, rect, 7, rn_color_fade(color, 0.5), 1);
    rn_set_source(cr, theme->text);
    rn_lettering_draw(lettering, cr, RN_FONT_NOTE, text, at.x + NOTE_PADDING + 1, at.y + rect.height / 2);
}
