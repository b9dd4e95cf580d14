/* Edits one literal of any type, with the widget that suits its type and hint. On a node's pin it takes formulas too.
 *
 * Signals: changed (const RnValueChange *); done (), when Enter has finished the typing. */
#pragma once

#include "ui/workspace/workspace.h"

#include <adwaita.h>

/* Gives rows, each with a value as its `item`. */
typedef GPtrArray *(*RnSuggester)(RnWorkspace *workspace);

/* Gives a new string, or NULL if the value has no name. */
typedef char *(*RnValueNamer)(RnWorkspace *workspace, const char *value);

typedef struct {
    const RnParameter *about;
    bool takes_formula;
    /* What no value at all means, such as "Any"; or NULL if it means the default. */
    const char *unset_text;
    RnSuggester suggest; /* For a text, in place of what its hint suggests. May be NULL. */
    RnValueNamer name;   /* Makes such a text one to pick, which shows by its name. May be NULL. */
    bool is_expanded;    /* It has a popover to itself, and so opens none of its own if it can help it. */
} RnValueSpec;

/* With neither a literal nor a formula, the value is cleared. */
typedef struct {
    JsonNode *literal;
    const char *formula;
    bool is_live; /* One of the many moves of a drag. */
} RnValueChange;

#define RN_TYPE_VALUE_EDITOR (rn_value_editor_get_type())
G_DECLARE_FINAL_TYPE(RnValueEditor, rn_value_editor, RN, VALUE_EDITOR, GtkBox)

/* Copies the spec, with its parameter and that one's type, so it may outlive their scope. */
RnValueEditor *rn_value_editor_new(RnWorkspace *workspace, const RnValueSpec *spec);
/* Either or both may be NULL. What is being typed stays, unless the value is another than before. */
void rn_value_editor_show(RnValueEditor *self, JsonNode *literal, const char *formula);
/* Before showing a value: whether it stands for several that differ, and whether clearing it would bring back another
 * than the default. */
void rn_value_editor_set_context(RnValueEditor *self, bool is_mixed, bool has_base);
/* The input, in the current graph, that formulas are checked on as they are typed. */
void rn_value_editor_set_pin(RnValueEditor *self, const char *node, const char *pin);
/* Whether it needs a line to itself. */
bool rn_value_editor_is_wide(RnValueEditor *self);
void rn_value_editor_focus(RnValueEditor *self);
/* Does what its ƒ button does. */
void rn_value_editor_start_formula(RnValueEditor *self);

/* Commits whatever is half typed in the editor that has the focus, in the window that `widget` is in. */
void rn_value_editor_flush_focused(void *widget);
void rn_value_editor_flush(RnValueEditor *self);
/* Drops whatever is half typed. */
void rn_value_editor_revert(RnValueEditor *self);

/* Where a number lands after a drag of `pixels`, in steps that suit its range. */
double rn_number_scrub(const RnParameter *about, double start, double pixels);
