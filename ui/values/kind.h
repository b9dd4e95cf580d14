/* The kinds of value editor; for ui/values alone. A new kind is one RnValueKind and one line in value-editor.c. */
#pragma once

#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "ui/values/value-editor.h"
#include "ui/widgets/widgets.h"

typedef struct {
    bool (*fits)(const RnValueSpec *spec);
    GtkWidget *(*build)(RnValueEditor *editor);
    /* Brings the widgets in line with `literal`. What they then signal is ignored. */
    void (*show)(RnValueEditor *editor);
    /* For a kind that is typed into: reads the text and calls rn_value_editor_change(). */
    void (*commit)(RnValueEditor *editor);
    bool is_wide;
    bool shows_mixed; /* Itself, so it needs no hint to say so. */
} RnValueKind;

extern const RnValueKind rn_switch_kind, rn_pick_kind, rn_named_kind, rn_key_kind, rn_binding_kind, rn_color_kind,
    rn_number_kind, rn_vector_kind, rn_text_kind, rn_paragraph_kind, rn_formula_kind, rn_curve_kind, rn_gradient_kind,
    rn_collection_kind;

struct _RnValueEditor {
    GtkBox parent;
    RnWorkspace *workspace;
    RnValueSpec spec;
    GPtrArray *copies; /* The memory of the spec. */
    unsigned depth;    /* Inside other editors. */
    char *node, *pin;
    JsonNode *literal; /* Clean, and never NULL. */
    char *formula;
    bool is_set, is_showing, is_dirty, is_mixed, has_base;

    const RnValueKind *kind;
    GtkWidget *line, *content, *formula_button, *hint;
    /* These are the kind's. */
    GtkWidget *entry, *extra;
    GPtrArray *parts; /* Borrowed widgets. */
    int active;
    RnVec2 grip;
};

/* Takes the literal, which may be NULL. */
void rn_value_editor_change(RnValueEditor *self, JsonNode *literal, bool is_live);
/* Makes a literal of a formula that is no more than one. */
void rn_value_editor_change_formula(RnValueEditor *self, const char *formula);
/* Shows a line under the editor, or with NULL hides it. */
void rn_value_editor_set_hint(RnValueEditor *self, const char *text, bool is_error);
const char *rn_value_editor_label(RnValueEditor *self);

/* Makes `entry`, which commits at Enter or when the focus leaves, and goes back at Escape. */
GtkWidget *rn_value_editor_add_entry(RnValueEditor *self);
void rn_value_editor_watch_typing(RnValueEditor *self, GtkWidget *widget, void *text);
void rn_value_editor_set_text(RnValueEditor *self, const char *text);
/* Gives `entry` completion and live checking. */
void rn_value_editor_help_with_formulas(RnValueEditor *self);

/* Makes a button whose label is `extra`. The handler gets the editor. */
GtkWidget *rn_value_editor_add_button(RnValueEditor *editor, const char *icon, GCallback on_clicked);
GtkWidget *rn_value_editor_button(RnValueEditor *editor);
void rn_value_editor_set_button_text(RnValueEditor *editor, const char *text);
/* An editor for a part of the value, which is added to `parts`. Its handler gets this editor first. */
GtkWidget *rn_value_editor_add_part(RnValueEditor *self, const RnParameter *about, RnSuggester suggest,
                                    GCallback on_changed);

/* A popover's worth of colour controls. */
GtkWidget *rn_color_chooser_new(RnColor color);
RnColor rn_color_chooser_get(GtkWidget *chooser);
