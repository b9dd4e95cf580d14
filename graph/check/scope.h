/* A scope: everything that names in a project's graphs can mean. It borrows the catalog and the graphs, so an edit
 * calls for a new one. Add what the project has, finish it, then ask. */
#pragma once

#include "graph/model/graph.h"
#include "runtime/schema/descriptor.h"
#include "runtime/schema/diagnostics.h"

typedef struct RnScope RnScope;

RnScope *rn_scope_new(const RnCatalog *catalog);
void rn_scope_free(RnScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnScope, rn_scope_free)

void rn_scope_add_graph(RnScope *scope, RnGraph *graph);
/* A graph whose file could not be read. Its users get no errors of their own for naming it. */
void rn_scope_add_broken_graph(RnScope *scope, const char *name);
void rn_scope_add_global(RnScope *scope, const char *name, const char *graph_name);
/* A file that an asset literal may name. */
void rn_scope_add_file(RnScope *scope, const char *path);
/* How to read those files, for Table nodes. */
typedef GBytes *(*RnFileReader)(const void *context, const char *path, GError **error);
void rn_scope_set_reader(RnScope *scope, RnFileReader read, const void *context);
/* An object of a scene or prefab, with the keys of all its components, brought ones too. This lets the checker say
 * that a graph uses a component which its object lacks. The path of a brain that it runs counts as a key. */
void rn_scope_add_object(RnScope *scope, const char *name, const char *const *components);

/* Resolves declarations, and gives graphs that were read from text their nodes. */
void rn_scope_finish(RnScope *scope, RnDiagnostics *diagnostics);

const RnCatalog *rn_scope_catalog(const RnScope *scope);
/* Of RnGraph, sorted by name. */
const GPtrArray *rn_scope_graphs(const RnScope *scope);
/* A graph or else a built-in component, by a key such as "mover" or "timer#reload"; or NULL. A graph's variables are
 * its fields, hidden unless they are properties, and its functions are its members. */
const RnDescriptor *rn_scope_find_component(const RnScope *scope, const char *key);
/* The brain at a path, which may leave out ".json"; or NULL. Its variables are its fields, and its id is its name. */
const RnDescriptor *rn_scope_find_brain(const RnScope *scope, const char *path);
/* A type as Flow spells it, or NULL. */
const RnType *rn_scope_find_type(RnScope *scope, const char *spelling);

/* What a declaration's "kind" setting can be, by the RnHint that each gives. NULL where a hint has none. */
extern const char *const rn_property_kinds[RN_HINT_POINTS + 1];
