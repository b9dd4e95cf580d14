/* Times frames of two plays in turn. A frame is making the display list and painting it. */
#pragma once

#include "runtime/render/renderer.h"
#include "tests/runtime/play.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
};

typedef struct {
    Play *play;
    double best;    /* Milliseconds of processor time a frame, in its best round. */
    unsigned items; /* In its display list. */
} Subject;

/* Frees the plays. */
void time_frames(Subject subjects[static 2]);
