/* A property sheet: headings, values and buttons in a column. A page describes all of it afresh on each change, and the
 * sheet keeps the widgets that can stay, with their focus. Each change that the designer makes becomes one step of
 * undo. */
#pragma once

#include "ui/values/value-editor.h"

/* What a row changes. The strings are copied, and mean what its handler takes them to. */
typedef struct RnTarget RnTarget;
/* Runs commands inside an open step. A button's `change` is empty. Sets the error to refuse. */
typedef void (*RnSheetHandler)(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                               GError **error);
struct RnTarget {
    RnSheetHandler handle;
    RnDocument *document;
    const char *item; /* An object, node or declaration. */
    const char *part; /* A component or member of that. */
    const char *key;  /* A field, pin or setting of that. */
    bool flag;
    GPtrArray *objects; /* The ids of all the objects that it is for, or NULL. It is kept, and must not change. */
};

typedef struct {
    RnValueSpec spec;
    JsonNode *literal; /* NULL while it has its default. */
    const char *formula;
    bool has_no_default;      /* It cannot be reset. */
    bool is_mixed;            /* It stands for several values that differ. */
    bool has_base;            /* Without a value it would have a prefab's, so “None” must be spelled out. */
    bool is_override;         /* It takes the place of a prefab's. */
    const char *drag_subject; /* What dragging its label onto the canvas gives. */
    RnTarget target;
} RnSheetValue;

/* Runs a target's handler, or else the named action with `parameter`, which may be NULL. */
typedef struct {
    const char *label, *icon;
    RnTarget target;
    const char *action, *parameter; /* With a parameter, the action must be enabled while the button shows. */
} RnSheetButton;

/* Words to read, perhaps with icon buttons. Anything but the title may be NULL. */
typedef struct {
    const char *title, *value, *help;
    const RnSheetButton *buttons;
    const char *icon;
    bool is_live; /* The value is the game's. */
} RnSheetLine;

typedef struct RnSheet RnSheet;

/* Fills `box`, which owns the sheet. */
RnSheet *rn_sheet_new(GtkBox *box, RnWorkspace *workspace);
RnWorkspace *rn_sheet_workspace(RnSheet *sheet);

void rn_sheet_begin(RnSheet *sheet);
/* Starts a section. `icon` may be NULL, and the buttons, which may be too, end with one that has no label. */
void rn_sheet_heading(RnSheet *sheet, const char *title, const char *icon, const RnSheetButton *buttons);
/* Gives the last heading a tooltip. */
void rn_sheet_explain(RnSheet *sheet, const char *help);
void rn_sheet_line(RnSheet *sheet, const RnSheetLine *line);
/* `css_class` is "dim-label", "warning", "error" or "sheet-group". Empty text adds nothing. */
void rn_sheet_text(RnSheet *sheet, const char *text, const char *css_class);
void rn_sheet_value(RnSheet *sheet, const RnSheetValue *value);
/* Two numbers with short labels, side by side. */
void rn_sheet_pair(RnSheet *sheet, const RnSheetValue *first, const RnSheetValue *second);
/* A small heading that folds. Returns whether it is open, and so whether to describe what is under it. */
bool rn_sheet_group(RnSheet *sheet, const char *title, bool starts_open);
/* The same for one whose title changes. */
bool rn_sheet_named_group(RnSheet *sheet, const char *name, const char *title, bool starts_open);
/* As rn_sheet_value(), for a value that is a string, or NULL. */
void rn_sheet_string(RnSheet *sheet, RnSheetValue value, const char *string);
void rn_sheet_button(RnSheet *sheet, const RnSheetButton *button);
/* Side by side. */
void rn_sheet_buttons(RnSheet *sheet, const RnSheetButton *buttons);
void rn_sheet_end(RnSheet *sheet);

#define RN_BUTTONS(...) ((const RnSheetButton[]){__VA_ARGS__, {0}})
/* The text of a change, or NULL if it has none or that is empty. */
const char *rn_change_text(const RnValueChange *change);
