/* The images that a level's file needs something done to. */
#pragma once

#include "graph/import/levels/writer.h"

/* Zero if it is no PNG, or is NULL. */
RnVec2 rn_level_measure_png(GBytes *bytes);
/* A new PNG in which one colour is clear. One that is damaged comes back as it is, for play to report. */
GBytes *rn_level_key_out(GBytes *png, RnVec2 size, RnColor key);
