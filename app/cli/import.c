#include "graph/import/import.h"

#include "app/cli/cli.h"
#include "runtime/schema/i18n.h"

#include <stdio.h>

RnExit rn_cli_import(RnInvocation *invocation) {
    if (!rn_cli_parse(invocation, NULL))
        return RN_EXIT_USAGE;
    const char *file = invocation->operands[0];
    g_autoptr(GError) error = NULL;
    g_autoptr(RnProject) project = rn_project_open(invocation->operands[1], &error);
    if (!project)
        return rn_cli_fail(error);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autofree char *top = NULL;
    g_autofree char *path = rn_import_file(file, rn_project_root(project), "", &top, NULL, problems, &error);
    if (!path) {
        g_prefix_error(&error, "%s: ", file);
        return rn_cli_fail(error);
    }
    for (unsigned i = 0; i < problems->len; i++) {
        /* Its own place is a path from the root of the disk. */
        RnDiagnostic problem = *(RnDiagnostic *)problems->pdata[i];
        problem.place.file = file;
        rn_cli_print_problem(&problem);
    }
    puts(path);
    return RN_EXIT_FINE;
}
