/* runnel-cli: everything that can be done to a project without a window. */
#include "app/cli/cli.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/installation.h"

#include <errno.h>
#include <string.h>

static const RnSubcommand commands[] = {
    {"new", N_("FOLDER"), N_("Start a project from a template"), 1, rn_cli_new},
    {"import", N_("FILE PROJECT"), N_("Copy in a level, sheet or skeleton, with what it uses"), 2, rn_cli_import},
    {"check", N_("TARGET"), N_("List every problem"), 1, rn_cli_check},
    {"run", N_("TARGET"), N_("Play without a window, as fast as possible"), 1, rn_cli_run},
    {"test", N_("PROJECT"), N_("Run its playtests"), 1, rn_cli_test},
    {"render", N_("TARGET -o FILE.webm"), N_("Make a video of the replay that --replay names"), 1, rn_cli_render},
    {"build", N_("TARGET -o GAME.runnel"), N_("Make a game for runnel-player"), 1, rn_cli_build},
    {"export", N_("PROJECT -o PATH"), N_("Make a Flatpak, a folder or a file to give to players"), 1, rn_cli_export},
    {"convert", N_("IN OUT"), N_("Turn a graph into .flow.json, .flow, .png or .svg"), 2, rn_cli_convert},
    {"diff", N_("BEFORE AFTER"), N_("List how two .flow.json files differ, node by node"), 2, rn_cli_diff},
    {"merge", N_("BASE OURS THEIRS"), N_("Merge .flow.json files into OURS, as a git merge driver"), 3, rn_cli_merge},
    {"disasm", N_("TARGET"), N_("Show the bytecode"), 1, rn_cli_disasm},
    {"catalog", "--json|--markdown", N_("List every component and node"), 0, rn_cli_catalog},
};

static void print_usage(FILE *out) {
    fprintf(out, "%s\n\n", _("Usage: runnel-cli COMMAND [OPTION…]"));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-8s %-22s %s\n", commands[i].name, _(commands[i].operands), _(commands[i].summary));
    fprintf(out, "\n%s\n",
            _("TARGET is a project folder, a scene file, a built game, or one graph file.\n"
              "runnel-cli COMMAND --help lists a command’s options."));
}

RnExit rn_cli_misuse(const RnInvocation *invocation, const char *message) {
    const RnSubcommand *command = invocation->command;
    fprintf(stderr, "%s\n%s runnel-cli %s %s\n", message, _("Usage:"), command->name, _(command->operands));
    return RN_EXIT_USAGE;
}

bool rn_cli_parse(RnInvocation *invocation, const GOptionEntry *options) {
    const RnSubcommand *command = invocation->command;
    g_autofree char *name = g_strconcat("runnel-cli ", command->name, NULL);
    g_set_prgname(name);
    const GOptionEntry operands[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL, command->operands},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_add_main_entries(context, operands, GETTEXT_PACKAGE);
    if (options)
        g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    bool is_parsed = g_option_context_parse(context, &invocation->argc, &invocation->argv, &error);
    int surplus = (invocation->operands ? (int)g_strv_length(invocation->operands) : 0) - command->operand_count;
    if (!is_parsed)
        rn_cli_misuse(invocation, error->message);
    else if (surplus != 0)
        rn_cli_misuse(invocation, surplus > 0 ? _("There are too many arguments.") : _("An argument is missing."));
    return is_parsed && surplus == 0;
}

RnExit rn_cli_fail(const GError *error) {
    fprintf(stderr, "%s\n", error->message);
    return RN_EXIT_ERRORS;
}

void rn_cli_print_problem(const RnDiagnostic *diagnostic) {
    g_autofree char *line = rn_diagnostic_to_string(diagnostic);
    /* Keeps the problem in its place among what a game prints, when both go to one file. */
    fflush(stdout);
    fprintf(stderr, "%s\n", line);
}

void rn_cli_print_problems(const RnDiagnostics *diagnostics, RnSeverity least) {
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (((const RnDiagnostic *)diagnostics->pdata[i])->severity >= least)
            rn_cli_print_problem(diagnostics->pdata[i]);
}

static RnExit dispatch(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "";
    if (strcmp(word, "--version") == 0) {
        puts("runnel-cli " RN_VERSION);
        return RN_EXIT_FINE;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_usage(stdout);
        return RN_EXIT_FINE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            RnInvocation invocation = {&commands[i], argc - 1, argv + 1};
            RnExit status = commands[i].run(&invocation);
            g_strfreev(invocation.operands);
            return status;
        }
    }
    if (*word)
        fprintf(stderr, _("There is no command “%s”.\n"), word);
    print_usage(stderr);
    return RN_EXIT_USAGE;
}

int main(int argc, char **argv) {
    rn_i18n_start();
    RnExit status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, _("The output could not be written: %s.\n"), g_strerror(errno));
    return RN_EXIT_ERRORS;
}
