/* What a value could be, as rows whose `item` is the value. */
#pragma once

#include "ui/values/value-editor.h"

/* For a choice, enum, object or asset, which are always one of a list; else NULL. The row for none has no item. */
GPtrArray *rn_list_choices(RnWorkspace *workspace, const RnParameter *about);
/* A row for each object of the current scene, in their order. */
void rn_add_object_rows(GPtrArray *rows, RnWorkspace *workspace);
void rn_add_builtin_effect_rows(GPtrArray *rows);
/* The literal that such a row stands for. */
JsonNode *rn_choice_literal(const RnParameter *about, const char *item);

/* What suggests values for a text with this hint, or NULL. */
RnSuggester rn_suggester_for_hint(RnHint hint);
GPtrArray *rn_suggest_types(RnWorkspace *workspace);
/* For an item of a list of layers. */
GPtrArray *rn_suggest_layer_filters(RnWorkspace *workspace);
GPtrArray *rn_suggest_graphs(RnWorkspace *workspace);
