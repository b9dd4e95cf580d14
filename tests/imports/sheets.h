/* Making small pictures, and reading converted sheets back as play does. */
#pragma once

#include "graph/import/import.h"
#include "runtime/schema/sprite-sheet.h"
#include "tests/library/desk.h"

#include <cairo.h>

typedef struct {
    RnSpriteSheet *sheet;
    cairo_surface_t *picture;
    char *problems; /* One a line. */
} Sheet;

/* It has no sheet and no picture if the file is refused. */
Sheet sheet_of(const Desk *desk, const char *path);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

/* Premultiplied ARGB, at a point of the untrimmed frame. */
guint32 sheet_pixel(const Sheet *sheet, const RnSpriteFrame *frame, int x, int y);
/* Pictures are rows of letters with “/” between them: r, g, b, w for white, k for black and “.” for clear. */
char *sheet_draw(const Sheet *sheet, const char *name);
void put_png(const Desk *desk, const char *path, const char *picture);
/* Such as "0 1 2 1", with " once" after one that does not loop. */
char *sheet_steps(const Sheet *sheet, const char *name);

/* Has the project notice what has come and gone. */
void rescan(const Desk *desk);

void add_aseprite_tests(void);
void add_packed_tests(void);
void add_corpus_tests(void);
