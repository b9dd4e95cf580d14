/* What the files of the sheet editor share. */
#pragma once

#include "graph/edit/files/sprite-sheets.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/sprite-sheet.h"
#include "ui/sprites/sprites.h"
#include "ui/values/sheet.h"
#include "ui/widgets/navigator.h"
#include "ui/widgets/widgets.h"

#define RN_TYPE_SHEET_EDITOR (rn_sheet_editor_get_type())
G_DECLARE_FINAL_TYPE(RnSheetEditor, rn_sheet_editor, RN, SHEET_EDITOR, AdwWindow)

typedef enum {
    RN_SHEET_GRIP_NEW,
    RN_SHEET_GRIP_MOVE,
    RN_SHEET_GRIP_RESIZE,
} RnSheetGrip;

struct _RnSheetEditor {
    AdwWindow parent;
    RnWorkspace *workspace;
    char *image;
    GBytes *file;
    cairo_surface_t *picture; /* It may be smaller than the image. */
    JsonObject *entry;        /* Or NULL. */
    bool is_imported;         /* Another tool's file has the sheet, so it is only shown. */
    RnSpriteSheet *sheet;
    RnSheetPart chosen; /* It has no list while nothing is. */
    RnSheet *form;
    bool is_refreshing;

    RnNavigator navigator;
    RnSheetGrip grip;
    RnVec2 grip_start; /* In the widget. */
    RnRect dragged;    /* In the image. */

    unsigned step;
    gint64 step_began;

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkListBox *clips, *frames;
    GtkDrawingArea *view, *preview;
    GtkLabel *advice, *caption;
    GtkBox *fields;
};

/* editor.c */
JsonObject *rn_sheet_editor_entry(RnSheetEditor *self, RnSheetPart part);
/* These give NULL unless one of their kind is chosen. */
const RnSpriteClip *rn_sheet_editor_clip(RnSheetEditor *self);
const RnSpriteFrame *rn_sheet_editor_frame(RnSheetEditor *self);
void rn_sheet_editor_choose(RnSheetEditor *self, const char *list, unsigned index);
/* These are each a step of undo. */
void rn_sheet_editor_add_frame(RnSheetEditor *self, RnRect box);
void rn_sheet_editor_place_frame(RnSheetEditor *self, RnRect box);
void rn_sheet_editor_extend_clip(RnSheetEditor *self, const RnSpriteFrame *frame);

/* form.c */
void rn_sheet_editor_describe(RnSheetEditor *self);

/* sheet-view.c */
void rn_sheet_editor_init_view(RnSheetEditor *self);
/* Paints a box of the image, with the user space's origin at the image's and a pixel of that as its unit. */
void rn_sheet_editor_paint(RnSheetEditor *self, cairo_t *cr, RnRect box);
/* What shows through clear pixels. */
void rn_paint_chequers(cairo_t *cr, RnRect box);

/* preview.c */
void rn_sheet_editor_init_preview(RnSheetEditor *self);
