/* How the debugger's panels put things. */
#pragma once

#include "runtime/debug/moment.h"
#include "ui/workspace/workspace.h"

#define RN_WHY_ICON "rn-why-symbolic"

/* "2.5 s (tick 150)". */
char *rn_describe_tick(unsigned tick);
/* In µs, ms or s. */
char *rn_describe_duration(double seconds);
char *rn_describe_time_left(double seconds);
/* Short enough for a label: numbers are rounded, and have their field's unit. */
char *rn_describe_seen_value(const RnSeenValue *value);
/* These two lend, and give a stand-in for what has gone. */
const char *rn_name_object(RnMoment *moment, RnHandle object);
const char *rn_title_node(RnWorkspace *workspace, const char *file, const char *id);

/* An object as a row's `item` or an action's parameter. What follows it in the text is ignored. */
char *rn_handle_to_text(RnHandle object);
RnHandle rn_handle_from_text(const char *text);
/* The parameter of "win.why". */
char *rn_spell_why(RnHandle object, const char *key, const char *field);

/* Whether it is worth showing: that a graph is enabled is not. */
bool rn_is_telling(const RnSeenValue *value);
/* Adds a graph's variables under a heading. Each has a "Why?" button, and in `keywords` the parameter for that. */
void rn_add_variable_rows(GPtrArray *rows, const char *heading, RnHandle object, const RnSeenComponent *graph);
/* The component that holds the variables of the graph in `file`, among those of rn_moment_components(); or NULL. */
const RnSeenComponent *rn_find_seen_graph(const GPtrArray *components, const char *file);
/* NULL if there is none, or no component. */
const RnSeenValue *rn_find_seen_value(const RnSeenComponent *component, const char *id);
