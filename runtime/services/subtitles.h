/* Subtitles and captions, along the bottom of the screen. */
#pragma once

#include "runtime/world/component.h"

typedef struct {
    const char *speaker, *text;
    RnColor color;
    double seconds; /* On its owner's clock. It may be infinite. */
    bool is_caption, is_rich;
} RnSubtitle;

/* Gives its id, which is never 0. */
double rn_subtitles_show(const RnComponent *owner, RnSubtitle subtitle);
/* Any number is safe. */
void rn_subtitles_hide(RnWorld *world, double id);

/* How long a slow reader needs. */
static inline double rn_reading_seconds(unsigned letters) {
    const double least = 1.5, letters_a_second = 15;
    return least + letters / letters_a_second;
}
