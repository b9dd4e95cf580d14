/* Where the game's interface has put an object, in place of its x and y. The editor's handles go by this. */
#pragma once

#include "vm/value.h"

typedef struct {
    const char *component;           /* The one that has placed it, or NULL if none has. */
    const char *offset_x, *offset_y; /* Its fields that move the object; NULL inside a layout. */
    RnVec2 position, size, offset;   /* As they were when it was placed. */
    RnVec2 inwards;                  /* How far its centre moves for each pixel that it grows. */
} RnAnchoring;
