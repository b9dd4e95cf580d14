/* Commands for what a graph declares: variables, properties, functions, messages, records and enums. */
#pragma once

#include "graph/edit/history.h"

/* What tells a declaration from those of its graph that have its name: "hit", "message:hit" or "type:hit". Where a key
 * is asked for, a bare name will also do for a message or type that has no namesake. */
char *rn_declaration_key(RnDeclarationKind kind, const char *name);
/* NULL if there is none. */
RnDeclaration *rn_graph_find_by_key(const RnGraph *graph, const char *key);

/* Names a declaration, or one of its members or results. */
typedef struct {
    const char *key;
    const char *member; /* NULL for the declaration itself. */
    bool is_result;
} RnDeclarationPath;

/* NULL if there is none. */
RnDeclaration *rn_graph_follow(const RnGraph *graph, RnDeclarationPath path);
/* The node at which a function's body starts, or NULL. */
RnNode *rn_graph_find_entry(const RnGraph *graph, const char *function);
/* Adds to a set the ids of that node and of all that it is wired to, directly or not. */
void rn_graph_add_body(const RnGraph *graph, const RnNode *entry, GHashTable *ids);

/* `stem`, with a number if one of the declarations has that name already. */
char *rn_unused_name(const GPtrArray *declarations, const char *stem);

/* Adds a declaration that is sound as it stands. A function's first node goes at `at`. */
void rn_edit_add_declaration(RnEdit edit, RnDeclarationKind kind, const char *name, RnVec2 at);
/* Adds a parameter, member or result, as `path` says. A function's first result gives it a Return node. */
void rn_edit_add_member(RnEdit edit, RnDeclarationPath path);
/* Removes a function's first node and its Return nodes too. Other uses stay, as problems that show where they are. */
void rn_edit_remove_declaration(RnEdit edit, const char *key);

/* A new type clears an initial value, which would no longer fit. Literals are borrowed, and NULL clears. */
void rn_edit_set_type(RnEdit edit, RnDeclarationPath path, const char *type);
void rn_edit_set_initial(RnEdit edit, RnDeclarationPath path, JsonNode *literal);
void rn_edit_set_help(RnEdit edit, RnDeclarationPath path, const char *help);
void rn_edit_set_option(RnEdit edit, RnDeclarationPath path, const char *key, JsonNode *literal);
/* Makes a variable a property, or the reverse. */
void rn_edit_set_shown(RnEdit edit, const char *key, bool is_property);

void rn_edit_describe_graph(RnEdit edit, RnGraphAbout about);
