/* How one box looks. rn_box_measure() is beside this, so that sizes and strokes agree. */
#pragma once

#include "graph/draw/diagram.h"

enum {
    RN_BOX_RADIUS = 10,
    RN_BOX_OVERHANG = 13, /* How far ports and the shadow reach beyond the box. */
};

/* Paints any box but a frame, with its corner at the origin. The result depends only on its `look`. */
void rn_box_paint(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering);
/* These paint in the diagram's coordinates. */
void rn_box_paint_frame(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering);
/* Its priority, whether it is the initial state, and its status in play. */
void rn_box_paint_badges(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering);
void rn_box_paint_comment(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering);
void rn_box_paint_mark(cairo_t *cr, const RnBox *box, const RnTheme *theme, RnLettering *lettering);
/* A few lines on a tinted card, whose top left corner is `at`. */
void rn_paint_note(cairo_t *cr, const char *text, RnVec2 at, RnColor color, const RnTheme *theme,
                   RnLettering *lettering);

RnColor rn_box_header_color(const RnBox *box, const RnTheme *theme);
RnColor rn_status_color(RnBoxStatus status, const RnTheme *theme);
RnColor rn_mark_color(RnBoxMark mark, const RnTheme *theme);
