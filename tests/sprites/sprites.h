/* What the tests of sprites share. */
#pragma once

#include "tests/runtime/pictures.h"

/* An object whose box is `width` by `height` round (x, y). */
#define THING(id, x, y, width, height, components)                                       \
    "{'id': '" id "', 'x': " #x ", 'y': " #y ", 'width': " #width ", 'height': " #height \
    ", 'components': {" components "}}"
#define SPRITE(image, fields) "'spriteRenderer': {'assetLibraryId': '" image "', 'smoothing': false" fields "}"

/* These have a scene's play begin. JSON has ' for ", and the sheet and graph may be NULL. The images are
 *   quads.svg   20 × 20: red and green over blue and white. The sheet is this one's.
 *   disc.svg    20 × 20: a red disc that touches its sides.
 *   white.svg   4 × 4.
 *   panel.svg   12 × 12: green, with a red border 4 wide that has blue corners. */
Play *stage_new(const char *scene, const char *sheet, const char *graph);
Picture *stage_paint(const char *scene, const char *sheet);
/* Clicks a point of the stage, and lets the game answer. */
void stage_tap(Play *play, double x, double y);

void add_controller_tests(void);
void add_frame_tests(void);
void add_look_tests(void);
void add_order_tests(void);
void add_sheet_tests(void);
