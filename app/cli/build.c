/* The commands that make a target's package and keep or show it. */
#include "app/cli/cli.h"
#include "graph/export/strip.h"
#include "runtime/catalog.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#define GAME_SUFFIX ".runnel"
#define CODE_SUFFIX ".rnb"

static bool is_file_with_suffix(const char *path, const char *suffix) {
    return g_str_has_suffix(path, suffix) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

RnPackage *rn_cli_load(const char *target, RnSeverity least) {
    g_autoptr(GError) error = NULL;
    g_autoptr(RnProject) project = NULL;
    RnPackage *package = NULL;
    if (is_file_with_suffix(target, GAME_SUFFIX))
        package = rn_package_open(target, &error);
    else
        project = rn_project_open(target, &error);
    if (error)
        rn_cli_fail(error);
    if (!project)
        return package;
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    package = rn_build(project, rn_builtin_catalog(), NULL, diagnostics);
    rn_cli_print_problems(diagnostics, least);
    return package;
}

/* `code` may be NULL. Gives NULL after printing why not. */
static RnModule *read_module(const char *target, GBytes *code) {
    size_t size = 0;
    const void *data = code ? g_bytes_get_data(code, &size) : NULL;
    RnModuleError error;
    RnModule *module = rn_module_read(data ? data : "", size, &error);
    if (!module)
        fprintf(stderr, _("%s: The bytecode cannot be used: %s\n"), target, error.message);
    return module;
}

RnExit rn_cli_build(RnInvocation *invocation) {
    g_autofree char *output = NULL;
    gboolean strip = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("GAME.runnel, or CODE.rnb for the bytecode alone"),
         N_("FILE")},
        {"strip", 0, 0, G_OPTION_ARG_NONE, &strip, N_("Leave out which node each instruction came from"), NULL},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    /* Insisting on the ending keeps a slip from overwriting a source. */
    if (!output || !(g_str_has_suffix(output, GAME_SUFFIX) || g_str_has_suffix(output, CODE_SUFFIX)))
        return rn_cli_misuse(invocation, _("Give -o and the name of a file that ends in .runnel or .rnb."));

    const char *target = invocation->operands[0];
    g_autoptr(RnPackage) package = rn_cli_load(target, RN_SEVERITY_WARNING);
    if (!package || !rn_cli_can_play(target, package))
        return RN_EXIT_ERRORS;
    g_autoptr(GError) error = NULL;
    if (strip && !rn_strip_code(package, &error))
        return rn_cli_fail(error);
    g_autoptr(GBytes) bytes = g_str_has_suffix(output, CODE_SUFFIX)
                                  ? g_bytes_ref(rn_package_get(package, RN_PACKAGE_CODE))
                                  : rn_package_write(package);
    return rn_write_bytes(output, bytes, &error) ? RN_EXIT_FINE : rn_cli_fail(error);
}

static RnModule *load_module(const char *target) {
    if (!is_file_with_suffix(target, CODE_SUFFIX)) {
        g_autoptr(RnPackage) package = rn_cli_load(target, RN_SEVERITY_ERROR);
        return package ? read_module(target, rn_package_get(package, RN_PACKAGE_CODE)) : NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) code = rn_read_file(target, &error);
    if (!code)
        fprintf(stderr, "%s: %s\n", target, error->message);
    return code ? read_module(target, code) : NULL;
}

RnExit rn_cli_disasm(RnInvocation *invocation) {
    if (!rn_cli_parse(invocation, NULL))
        return RN_EXIT_USAGE;
    RnModule *module = load_module(invocation->operands[0]);
    if (!module)
        return RN_EXIT_ERRORS;
    rn_module_disassemble(module, stdout);
    rn_module_free(module);
    return RN_EXIT_FINE;
}
