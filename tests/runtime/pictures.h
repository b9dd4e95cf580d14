/* Pictures of small plays, and their pixels. */
#pragma once

#include "runtime/render/renderer.h"
#include "tests/runtime/play.h"

enum {
    SIDE = 100,
    BLACK = 0x000000,
    WHITE = 0xffffff,
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
};

#define STAGE(objects) "{'width': 100, 'height': 100, 'background': '#000000', 'objects': [" objects "]}"

typedef cairo_surface_t Picture;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, cairo_surface_destroy)

/* Adds "flag.png": stripes one pixel wide, each of the next colour, with alpha in the top byte. */
void add_flag(RnPackage *package, const guint32 *colors, unsigned count, int width);
/* In a window that is SIDE high. */
Picture *present(RnRenderer *renderer, Play *play, double blend, int width);
Picture *picture_of(Play *play);
/* The scene may use a flag that is red, clear and blue from left to right. */
Picture *paint(const char *scene);

guint32 pixel(Picture *picture, int x, int y);
void assert_pixel(Picture *picture, int x, int y, guint32 expected);
/* The box around all that is not black. */
cairo_rectangle_int_t ink_of(Picture *picture);
void assert_ink(Picture *picture, int x, int y, int width, int height);
unsigned count_pixels(Picture *picture, guint32 color);
bool are_alike(Picture *a, Picture *b);
