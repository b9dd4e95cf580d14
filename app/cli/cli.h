/* What the commands of runnel-cli share. Output is always UTF-8, so that it does not depend on the locale. */
#pragma once

#include "graph/build/build.h"

typedef enum {
    RN_EXIT_FINE,
    RN_EXIT_ERRORS,
    RN_EXIT_USAGE,
} RnExit;

typedef struct RnInvocation RnInvocation;

typedef struct {
    const char *name;
    const char *operands, *summary; /* For rn_translate(). */
    int operand_count;
    RnExit (*run)(RnInvocation *invocation);
} RnSubcommand;

struct RnInvocation {
    const RnSubcommand *command;
    int argc;
    char **argv; /* The command's name, then its arguments. */
    char **operands;
};

/* Reads the options, which may be NULL, and sets `operands`. Gives false after saying what is wrong. */
bool rn_cli_parse(RnInvocation *invocation, const GOptionEntry *options);
RnExit rn_cli_misuse(const RnInvocation *invocation, const char *message);
RnExit rn_cli_fail(const GError *error);

void rn_cli_print_problem(const RnDiagnostic *diagnostic);
/* Prints those that are at least as severe as `least`. */
void rn_cli_print_problems(const RnDiagnostics *diagnostics, RnSeverity least);

/* Opens a built game, or builds any other target. Gives NULL after printing why not. */
RnPackage *rn_cli_load(const char *target, RnSeverity least);
/* Loads a package into a world, which finds what only the runtime can, and prints its problems. */
bool rn_cli_can_play(const char *target, RnPackage *package);

RnExit rn_cli_new(RnInvocation *invocation);
RnExit rn_cli_import(RnInvocation *invocation);
RnExit rn_cli_check(RnInvocation *invocation);
RnExit rn_cli_run(RnInvocation *invocation);
RnExit rn_cli_test(RnInvocation *invocation);
RnExit rn_cli_render(RnInvocation *invocation);
RnExit rn_cli_build(RnInvocation *invocation);
RnExit rn_cli_export(RnInvocation *invocation);
RnExit rn_cli_disasm(RnInvocation *invocation);
RnExit rn_cli_convert(RnInvocation *invocation);
RnExit rn_cli_diff(RnInvocation *invocation);
RnExit rn_cli_merge(RnInvocation *invocation);
RnExit rn_cli_catalog(RnInvocation *invocation);

/* The catalog, with the language's own nodes, as an array of RnOffer. */
char *rn_catalog_to_json(const RnCatalog *catalog, const GArray *nodes);
char *rn_catalog_to_markdown(const RnCatalog *catalog, const GArray *nodes);
