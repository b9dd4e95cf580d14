#include "graph/export/export.h"
#include "app/cli/cli.h"
#include "runtime/catalog.h"
#include "runtime/render/images.h"
#include "runtime/schema/i18n.h"
#include "runtime/shipping/vet.h"

/* By its id, or without one by the ending of the output's name. Gives RN_EXPORT_FORMAT_COUNT if there is none. */
static RnExportFormat choose_format(const char *id, const char *output) {
    for (RnExportFormat format = 0; format < RN_EXPORT_FORMAT_COUNT; format++) {
        const RnExportFormatInfo *info = &rn_export_formats[format];
        if (id ? g_str_equal(id, info->id) : !info->is_folder && g_str_has_suffix(output, info->ending))
            return format;
    }
    return RN_EXPORT_FORMAT_COUNT;
}

RnExit rn_cli_export(RnInvocation *invocation) {
    g_autofree char *id = NULL, *output = NULL, *runtime = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &id, N_("flatpak, folder, runnel or store"), N_("FORMAT")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file or folder to write"), N_("PATH")},
        {"runtime", 0, 0, G_OPTION_ARG_STRING, &runtime, N_("The Flatpak runtime, instead of Runnel’s own"),
         N_("NAME//VERSION")},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    if (!output || !*output)
        return rn_cli_misuse(invocation, _("Give -o and the file or folder to write."));
    RnExport request = {choose_format(id, output), output,      runtime,
                        rn_builtin_catalog(),      rn_vet_game, rn_image_load_within};
    if (request.format == RN_EXPORT_FORMAT_COUNT)
        return rn_cli_misuse(invocation, _("Give --format and one of: flatpak, folder, runnel, store."));

    g_autoptr(GError) error = NULL;
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnProject) project = rn_project_open(invocation->operands[0], &error);
    bool is_exported = project && rn_export(project, &request, diagnostics, &error);
    rn_cli_print_problems(diagnostics, RN_SEVERITY_WARNING);
    return is_exported ? RN_EXIT_FINE : error ? rn_cli_fail(error) : RN_EXIT_ERRORS;
}
