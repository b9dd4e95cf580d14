/* The graph model: what a designer authored, whether or not it makes sense. It holds names, not meanings, so that
 * unknown nodes and dangling wires survive a save. docs/graph-files.md lists the node types and their pins.
 *
 * The structs are open to read. The editor changes them only through graph/edit. All strings are owned. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* A node has at most one run input. Its plain run exit is RN_PIN_THEN. Inputs and outputs have separate ids, and the
 * ids of run pins start with a character that no designer's name can. */
#define RN_PIN_RUN ">"
#define RN_PIN_THEN ">then"
/* The object that a component's node acts on. It is Self unless set. */
#define RN_PIN_TARGET "@target"

static inline bool rn_pin_is_run(const char *pin) {
    return pin[0] == '>';
}

/* What is typed into an input pin. Exactly one of the two is set, and a wire overrides both. */
typedef struct {
    char *pin;
    JsonNode *literal; /* See runtime/schema/literal.h. */
    char *formula;     /* Flow text. */
} RnPinValue;

typedef struct {
    char *id;
    char *type;    /* "on", "call", "get", "branch"… */
    char *subject; /* What it is about, or NULL: "health.damage", "score". */
    double x, y;   /* The top left corner, if `placed`. */
    bool placed;
    unsigned line;  /* In a text file; else 0. */
    GArray *values; /* Of RnPinValue; may be NULL. */
    /* Every other key: the settings of its type, "comment", "names", and keys that we do not know. May be NULL. */
    JsonObject *settings;
} RnNode;

/* From an output to an input. A run exit and a value input take one wire each; the other ends take any number. */
typedef struct {
    char *from, *from_pin;
    char *to, *to_pin;
} RnWire;

typedef enum {
    RN_DECLARATION_VARIABLE,
    RN_DECLARATION_PROPERTY, /* A variable that shows in the inspector. */
    RN_DECLARATION_FUNCTION, /* Its body starts at the "function" node whose subject is its name. */
    RN_DECLARATION_MESSAGE,
    RN_DECLARATION_RECORD,
    RN_DECLARATION_ENUM,
    RN_DECLARATION_MEMBER, /* A parameter, result, record member or enum member. */
} RnDeclarationKind;

/* Each has names apart from the others', so a graph can have a function, a message and a record all called "hit". */
typedef enum {
    RN_NAMESPACE_GRAPH, /* Variables, properties and functions. */
    RN_NAMESPACE_MESSAGES,
    RN_NAMESPACE_TYPES,
} RnNamespace;

static inline RnNamespace rn_namespace_of(RnDeclarationKind kind) {
    if (kind == RN_DECLARATION_RECORD || kind == RN_DECLARATION_ENUM)
        return RN_NAMESPACE_TYPES;
    return kind == RN_DECLARATION_MESSAGE ? RN_NAMESPACE_MESSAGES : RN_NAMESPACE_GRAPH;
}

typedef struct {
    RnDeclarationKind kind;
    char *name;
    char *id;          /* Lets a variable keep its value in play across a rename. NULL means the name. */
    char *help;        /* May be NULL. */
    char *type;        /* As Flow spells it; NULL unless it is a variable, property or typed member. */
    JsonNode *initial; /* A literal, or NULL for the empty value. */
    unsigned line;
    GPtrArray *members, *results; /* Of RnDeclaration. A function's members are its parameters. */
    JsonObject *settings;         /* "min", "max", "unit", "group", "label", "kind", and others. May be NULL. */
} RnDeclaration;

/* Settings that mark a variable which guests get from the host, and a function which they may ask it to run. */
#define RN_SETTING_SHARED "shared"
#define RN_SETTING_NETWORK "network"

typedef struct RnSyntax RnSyntax;

typedef struct RnGraph {
    char *name;      /* See rn_graph_name_of(). */
    char *file;      /* From the project's root. */
    char *help;      /* May be NULL. */
    bool is_library; /* It has only functions, which every graph can call. */
    bool is_local;   /* Over a network it runs on every machine, and not on the host alone. */
    GPtrArray *declarations, *nodes, *wires;
    JsonObject *settings; /* Unknown keys. May be NULL. */
    /* A graph read from text has declarations at once, but gets its nodes from this when its scope is finished. */
    RnSyntax *syntax;
    GDestroyNotify free_syntax;
    /* While text is read for adding to another graph: that one, which has the bodies of the functions that it calls. */
    const struct RnGraph *host;
    GHashTable *nodes_by_id;
} RnGraph;

/* What the graph in a file is called: the base name up to its first dot. A brain is no component, and so is called by
 * its whole path, without any ".json". */
char *rn_graph_name_of(const char *file);
RnGraph *rn_graph_new(const char *file);
RnGraph *rn_graph_copy(const RnGraph *graph);
void rn_graph_free(RnGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnGraph, rn_graph_free)

RnNode *rn_graph_find_node(const RnGraph *graph, const char *id);
/* The first of these looks in the namespace of `kind`. The second looks in all, and in the graph's own first. */
RnDeclaration *rn_graph_find_of_kind(const RnGraph *graph, RnDeclarationKind kind, const char *name);
RnDeclaration *rn_graph_find_declaration(const RnGraph *graph, const char *name);
/* A short random id that no node has, so that branches which add nodes merge. */
char *rn_graph_new_node_id(const RnGraph *graph);
/* Takes a node whose id is new to the graph. An index of -1 appends. */
void rn_graph_insert_node(RnGraph *graph, int index, RnNode *node);
/* Gives a node back to the caller, and leaves its wires. */
RnNode *rn_graph_steal_node(RnGraph *graph, unsigned index);
RnWire *rn_graph_add_wire(RnGraph *graph, const char *from, const char *from_pin, const char *to, const char *to_pin);

RnNode *rn_node_new(const char *id, const char *type, const char *subject);
RnNode *rn_node_copy(const RnNode *node);
void rn_node_free(RnNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnNode, rn_node_free)

const RnPinValue *rn_node_get_value(const RnNode *node, const char *pin);
/* These replace the pin's value; NULL clears it. The literal is taken. */
void rn_node_set_literal(RnNode *node, const char *pin, JsonNode *literal);
void rn_node_set_formula(RnNode *node, const char *pin, const char *formula);

/* From pins to the names below; may be NULL. */
JsonObject *rn_node_output_names(const RnNode *node);
/* The name by which formulas know an output, from the "names" setting; or NULL. */
const char *rn_node_get_output_name(const RnNode *node, const char *pin);
void rn_node_set_output_name(RnNode *node, const char *pin, const char *name);

RnWire *rn_wire_new(const char *from, const char *from_pin, const char *to, const char *to_pin);
void rn_wire_free(RnWire *wire);

/* A table that finds a graph's wires quickly, and borrows them. Each goes by the one pin that can have no other: the
 * run exit that it leaves, or the value input that it enters. */
GHashTable *rn_wire_index_new(const RnGraph *graph);
const RnWire *rn_wire_index_find(GHashTable *index, const char *node, const char *pin);

RnDeclaration *rn_declaration_new(RnDeclarationKind kind, const char *name, const char *type);
RnDeclaration *rn_declaration_copy(const RnDeclaration *declaration);
void rn_declaration_free(RnDeclaration *declaration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnDeclaration, rn_declaration_free)

/* Either may be NULL. A whole number equals the same number written as a fraction. */
bool rn_literal_equal(JsonNode *a, JsonNode *b);

/* Settings, which may be NULL. One that is missing or of another type gives the fallback. */
const char *rn_settings_get_string(JsonObject *settings, const char *key, const char *fallback);
double rn_settings_get_number(JsonObject *settings, const char *key, double fallback);
bool rn_settings_get_bool(JsonObject *settings, const char *key, bool fallback);
/* Takes `value`, making the settings if need be. NULL removes the key. */
void rn_settings_set(JsonObject **settings, const char *key, JsonNode *value);

static inline bool rn_declaration_is_network_action(const RnDeclaration *declaration) {
    return declaration->kind == RN_DECLARATION_FUNCTION &&
           rn_settings_get_bool(declaration->settings, RN_SETTING_NETWORK, false);
}

static inline bool rn_declaration_is_shared(const RnDeclaration *declaration) {
    return rn_settings_get_bool(declaration->settings, RN_SETTING_SHARED, false);
}

/* What a graph says of itself as a whole. */
typedef struct {
    const char *help;
    bool is_library, is_local;
} RnGraphAbout;

static inline RnGraphAbout rn_graph_about(const RnGraph *graph) {
    return (RnGraphAbout){graph->help, graph->is_library, graph->is_local};
}

static inline bool rn_graph_about_equal(RnGraphAbout a, RnGraphAbout b) {
    return g_strcmp0(a.help, b.help) == 0 && a.is_library == b.is_library && a.is_local == b.is_local;
}

/* Whether a name can be given to a graph, variable or function: letters, digits and _, and no reserved word. */
bool rn_is_identifier(const char *name);
/* For finding a name that is free. Frees `*name`, which may be NULL, and makes it such as "speed2". */
void rn_number_name(char **name, const char *stem, unsigned number);
