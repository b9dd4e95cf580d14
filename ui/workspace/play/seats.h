/* The players' views of one game, side by side. The first is the child that a template gives it, and is the host's.
 * While there are several, each has a title, and only the one that last had the focus is heard. */
#pragma once

#include "ui/view/viewport.h"

#define RN_TYPE_SEATS (rn_seats_get_type())
G_DECLARE_FINAL_TYPE(RnSeats, rn_seats, RN, SEATS, GtkWidget)

/* The viewport of a seat. They count from 0. */
RnViewport *rn_seats_get(RnSeats *self, unsigned seat);
/* Leaves the first, and gives it new company. `stage_size` is the shape to arrange them for. */
void rn_seats_reset(RnSeats *self, unsigned count, RnVec2 stage_size);
void rn_seats_set_title(RnSeats *self, unsigned seat, const char *title);
/* Gives the focus back to the one that last had it. */
void rn_seats_focus(RnSeats *self);
