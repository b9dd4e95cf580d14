/* The signs that play adds to a diagram. They are painted over it, in its coordinates. */
#pragma once

#include "graph/draw/diagram.h"

typedef struct {
    cairo_t *cr;
    const RnTheme *theme;
    RnLettering *lettering;
} RnSignBrush;

/* A run has passed. `glow` fades from 1 to 0, and the beads move along the wire as `phase` grows by 1. */
void rn_paint_pulse(RnSignBrush brush, const RnPortLink *link, double glow, double phase);
void rn_paint_glow(RnSignBrush brush, const RnBox *box, double glow);
void rn_paint_wire_value(RnSignBrush brush, const RnPortLink *link, const char *text);
void rn_paint_wait(RnSignBrush brush, const RnBox *box, const char *text);
/* The node that a run is stopped at, or one that called its way there. */
void rn_paint_stop(RnSignBrush brush, const RnBox *box, bool is_innermost);
/* `is_on_right` keeps it clear of the badges of trees and machines. */
void rn_paint_breakpoint(RnSignBrush brush, const RnBox *box, bool is_on, bool has_condition, bool is_on_right);
/* `heat` goes from 0 to 1. */
void rn_paint_heat(RnSignBrush brush, const RnBox *box, double heat, const char *text);
void rn_paint_dimmed(RnSignBrush brush, const RnBox *box);
