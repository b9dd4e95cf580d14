/* What the parts of the printer share. */
#pragma once

#include "graph/check/checked.h"
#include "graph/text/syntax.h"

typedef struct {
    const char *name;
    unsigned entry; /* The number of the entry that declared it, or 0 so far. */
    bool is_ahead;
} RnPrintedName;

typedef struct {
    RnAnalysis *analysis;
    RnScope *scope;
    RnArena *arena;
    GString *out, *aheads;
    unsigned indent;
    bool failed;

    /* Names are new for each entry, unless a first try showed that entries share them. */
    bool shares_names, should_share_names;
    unsigned entry;
    GHashTable *names; /* By RnOutput, or by the RnVertexInput of a literal. */
    GHashTable *taken; /* Each name, and the last number that was put after it. */
    const RnUserFunction *function;
    struct RnBlocks *blocks;
} RnTextPrinter;

#define RN_PUT(printer, text) g_string_append((printer)->out, (text))
#define RN_PRINT(printer, ...) g_string_append_printf((printer)->out, __VA_ARGS__)

void rn_print_indent(RnTextPrinter *printer);
/* Each line of the text, if there is one, after the mark. */
void rn_print_comment(RnTextPrinter *printer, const char *mark, const char *text);
void rn_print_string(RnTextPrinter *printer, const char *string);
/* A clean literal, or the empty value for NULL. */
void rn_print_literal(RnTextPrinter *printer, const RnType *type, JsonNode *literal, bool in_declaration);
void rn_print_declarations(RnTextPrinter *printer);
void rn_print_function_head(RnTextPrinter *printer, const RnUserFunction *function);

/* Whether a variable or parameter has this name, so that anything else of that name needs an @. */
bool rn_printer_is_shadowed(const RnTextPrinter *printer, const char *name);
/* Declares an output's name here, and gives it. It is "_" if nothing needs it. */
const char *rn_declare_output(RnTextPrinter *printer, const RnVertex *vertex, unsigned output, bool is_needed);
void rn_declare_parameters(RnTextPrinter *printer, const RnVertex *function);
/* Prints the `value` statements that a node's inputs need before it: for what is shared, too deep or has no type. */
void rn_print_shared_values(RnTextPrinter *printer, const RnVertex *vertex);
bool rn_has_shared_values(RnTextPrinter *printer, const RnVertex *vertex);
/* Whether it is, or starts with, an empty list or map. */
bool rn_literal_needs_type(const RnType *type, JsonNode *literal);

void rn_print_input(RnTextPrinter *printer, const RnVertexInput *input, RnBinding loosest);
/* The inputs from `first` on that are set. */
void rn_print_arguments(RnTextPrinter *printer, const RnVertex *vertex, unsigned first, bool by_name);
void rn_print_call(RnTextPrinter *printer, const RnVertex *vertex, bool is_statement);
void rn_print_access(RnTextPrinter *printer, const RnVertex *vertex);
/* One of the language's own calls, such as select. */
void rn_print_built_in(RnTextPrinter *printer, const char *name);
/* A name, in quotes if it needs them. */
void rn_print_title(RnTextPrinter *printer, const char *before, const char *title);
/* The line of a node that has no blocks, or the head of one that has, without its indent. */
void rn_print_head(RnTextPrinter *printer, const RnVertex *vertex, bool forks);
/* Starts something in which earlier names are out of view. `function` may be NULL. */
void rn_begin_printing_entry(RnTextPrinter *printer, const RnUserFunction *function);
/* Prints, as an `unused` block, the shared values of a node that no statement can come before. */
void rn_print_values_ahead(RnTextPrinter *printer, const RnVertex *vertex);
/* The block, in braces, that runs from an exit of an entry, task or state. */
void rn_print_body(RnTextPrinter *printer, const RnVertex *vertex, unsigned exit);
/* Trees and machines, and the parts of them that are joined to none. */
void rn_print_brain(RnTextPrinter *printer);
