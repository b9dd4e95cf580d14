/* Fields that a designer names in a text, such as "health.hp": which there are, and what is wrong with one. Play finds
 * them with runtime/world/field-path.h. */
#pragma once

#include "graph/check/scope.h"

typedef struct {
    char *text;
    const RnDescriptor *owner;
    const char *key; /* What stands before the dot, or NULL for one of the object's own. */
    const RnField *field;
    bool is_global;
} RnFieldPath;

/* Of RnFieldPath: those that suit a hint, among the object's own, the globals', those of the components that the
 * project uses, and the services'. */
GArray *rn_scope_list_field_paths(const RnScope *scope, RnHint hint);

/* NULL if there is none. */
const RnField *rn_scope_find_field_path(const RnScope *scope, const char *path);
/* A sentence on why a path does not suit the hint, or NULL if it does. `component` is given the key of the component
 * that its object has to have, or NULL. */
char *rn_scope_check_field_path(const RnScope *scope, const char *path, RnHint hint, char **component);
/* Offers the nearest path that suits, in the diagnostic that was added last. */
void rn_scope_suggest_field_path(const RnScope *scope, const char *path, RnHint hint, RnDiagnostics *diagnostics);

/* Whether a path names a variable of a graph, by way of the graph's name or a global's. */
bool rn_field_path_names(const RnScope *scope, const char *path, const RnGraph *graph, const char *variable);
