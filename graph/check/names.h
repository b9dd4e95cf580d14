/* The inside of a scope: what each declaration came to mean. For the checker, the text form and the compiler. */
#pragma once

#include "graph/check/node-types.h"
#include "graph/check/scope.h"
#include "graph/model/arena.h"

/* Hidden members of services that compiled code relies on. */
#define RN_IMPORT_OBJECT_BY_ID "Objects.byId"
#define RN_IMPORT_WAIT_TICKS "Flow.waitTicks"
#define RN_IMPORT_CLOCK "Flow.clock"
#define RN_IMPORT_DEADLINE "Flow.deadline"

/* A graph as a component. */
typedef struct {
    RnGraph *graph;
    RnDescriptor descriptor;
    unsigned index; /* Among the scope's graphs. */
    /* Its variables are its fields from `first_variable` on. Each has its slot as its offset. */
    unsigned first_variable, variable_count, slot_count;
    const RnDeclaration **variables;
    GHashTable *fields, *functions; /* By name: RnField and RnUserFunction. */
    GPtrArray *function_list;
    GHashTable *forms;
    bool is_partial;    /* Some of its text could not be lowered, so there are gaps between its nodes. */
    GArray *is_whole;   /* If so, for each node, whether its own event or function has no gaps. */
    GPtrArray *objects; /* Of RnScopeObject: those that have it. */
} RnScopeGraph;

typedef struct {
    RnMember *member;
    RnScopeGraph *owner;
    const RnDeclaration *declaration;
    unsigned index; /* Among all the scope's functions. */
    bool has_effect, waits;
    bool changes_shared; /* It is, or calls, a function with an effect in a graph that only the host runs. */
} RnUserFunction;

/* network.c. Checks what a graph marks as local, shared or a network action. */
void rn_scope_check_network(RnScope *scope, const RnScopeGraph *self);

/* Whether a graph's call of the function only asks the host to run it. */
static inline bool rn_call_is_request(const RnScopeGraph *caller, const RnUserFunction *function) {
    return caller->graph->is_local && rn_declaration_is_network_action(function->declaration);
}

/* A message, or a record with its members' defaults. */
typedef struct {
    RnEvent event;
    const RnType *type; /* Of a record or enum, once it is resolved. */
    const RnDeclaration *declaration;
    const RnGraph *graph;
    bool is_resolving, is_resolved;
} RnShared;

typedef struct {
    const char *name;
    const char *const *components;
} RnScopeObject;

/* What stands before the dot in "health.hp" or "Game.score". */
typedef struct {
    const RnDescriptor *descriptor;
    RnScopeGraph *graph; /* If it is one. */
    const char *key;     /* As imports name it. */
    const char *global;  /* The name that gives its object, if it is a global graph. */
} RnOwner;

struct RnScope {
    RnArena *arena;
    const RnCatalog *catalog;
    GPtrArray *graphs, *scope_graphs, *objects;
    GHashTable *graphs_by_name, *broken, *globals, *files, *descriptors;
    GHashTable *types, *messages, *library; /* By name: RnShared, RnShared and RnUserFunction. */
    GHashTable *brains;                     /* By name: RnScopeGraph. They are not in `graphs_by_name`. */
    GHashTable *lists, *maps;               /* By item type. */
    GHashTable *built_in_types, *shorthands;
    RnFileReader read_file;
    const void *reader_context;
    GHashTable *tables; /* Those that have been read, by key: see tables.h. NULL until one is. */
    unsigned function_count;
    unsigned resolving_depth;
    size_t default_bytes;       /* Of members' defaults that have been written into declarations. */
    bool is_sound;              /* It has no broken graph, and finishing it found no error. */
    RnDiagnostics *diagnostics; /* While it is being finished. */
};

/* A service's member that text can spell without its owner. */
typedef struct RnShorthand {
    const RnDescriptor *descriptor;
    const RnMember *member;
    struct RnShorthand *next; /* Of the same name. */
} RnShorthand;

const RnShorthand *rn_scope_find_shorthands(RnScope *scope, const char *name);
/* The first with one of the flags that takes `first`, or with NULL, the first that has one of the flags. */
const RnShorthand *rn_scope_match_shorthand(RnScope *scope, const char *name, unsigned flags, const RnType *first);

RnScopeGraph *rn_scope_find_graph(const RnScope *scope, const char *name);
RnScopeGraph *rn_scope_find_brain_graph(const RnScope *scope, const char *path);
/* A graph that is not the scope's is taken to declare what the one of its name does, or else nothing. */
RnScopeGraph *rn_scope_graph_of(RnScope *scope, const RnGraph *graph);
/* Finds the owner that has a field, member or event called `part`: the designer's own first, unless `built_in`. If
 * none has it, or it is NULL, this gives the first owner of that key. */
bool rn_scope_find_owner(RnScope *scope, const char *key, const char *part, bool built_in, RnOwner *owner);
const RnField *rn_owner_find_field(const RnOwner *owner, const char *id);
const RnMember *rn_owner_find_member(const RnOwner *owner, const char *id);
/* Whether the key names a graph that could not be read. */
bool rn_scope_is_broken(const RnScope *scope, const char *key);
/* One of the graph's own, or else of a library. */
RnUserFunction *rn_scope_find_function(const RnScope *scope, const RnScopeGraph *graph, const char *name);

/* A file can have a mistake on every line and as many names, so only the first problems get suggestions. */
static inline bool rn_wants_suggestion(const RnDiagnostics *diagnostics) {
    return diagnostics && diagnostics->len <= 100;
}

/* Names to suggest, borrowed. */
void rn_scope_list_owners(const RnScope *scope, GPtrArray *names);
/* Those of its parts that a node of this kind can name. */
void rn_descriptor_list_parts(const RnDescriptor *descriptor, RnNodeKind kind, GPtrArray *names);
void rn_parameters_list_ids(const RnParameter *parameters, GPtrArray *names);
/* Adds a table's keys in sorted order, so that suggestions do not depend on hashing. */
void rn_table_list_keys(GHashTable *table, GPtrArray *names);

/* The list or map of an item, or NULL if that is NULL or would be nested too deep. */
const RnType *rn_scope_collection(RnScope *scope, RnTypeKind kind, const RnType *item);
/* Whether it mentions no T. */
bool rn_type_is_settled(const RnType *type);
/* As Flow spells it, however long. It lasts as long as the scope. */
const char *rn_scope_spell_type(RnScope *scope, const RnType *type);
/* Says why rn_scope_find_type() found nothing, unless the type's own declaration has a problem that says so. */
void rn_scope_report_type(RnScope *scope, const char *spelling, RnPlace place, RnDiagnostics *diagnostics);
/* A type of the language itself, such as "number", or NULL. */
const RnType *rn_plain_type(const char *name);
/* Those, and the catalog's records, by name. */
GHashTable *rn_scope_built_in_types(RnScope *scope);

/* What RN_MAX_TYPE_DEPTH and RN_MAX_TYPE_SIZE bound. */
typedef struct {
    unsigned depth, size;
} RnTypeExtent;

RnTypeExtent rn_type_extent(const RnType *type);

RnScopeGraph *rn_scope_graph_new(RnScope *scope, RnGraph *graph);

/* The steps of finishing a scope. */
void rn_scope_declare(RnScope *scope);
/* Marks the functions that have effects, and those that wait, by their nodes. */
void rn_scope_find_effects(RnScope *scope);
/* Resolves a record or enum, and those that it holds. */
const RnType *rn_scope_resolve_shared(RnScope *scope, RnShared *shared);

/* Reports the assets in a clean literal that the project lacks. */
void rn_scope_check_assets(const RnScope *scope, const RnType *type, JsonNode *literal, RnPlace place,
                           RnDiagnostics *diagnostics);
