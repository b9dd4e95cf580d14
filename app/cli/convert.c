#include "app/cli/cli.h"
#include "graph/check/analysis.h"
#include "graph/json/graph-json.h"
#include "graph/layout/whole.h"
#include "graph/model/brain.h"
#include "graph/pages/picture.h"
#include "graph/review/project-scope.h"
#include "graph/text/text.h"
#include "runtime/catalog.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static void tidy(RnScope *scope, RnGraph *graph) {
    /* Each page of a brain arranges the nodes that have no place. */
    for (unsigned i = 0; rn_graph_is_brain(graph) && i < graph->nodes->len; i++)
        ((RnNode *)graph->nodes->pdata[i])->placed = false;
    if (rn_graph_is_brain(graph))
        return;
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, diagnostics);
    rn_layout_whole_graph(graph, analysis, diagnostics);
}

static RnExit write_graph(RnScope *scope, const RnGraph *graph, const char *path) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autofree char *text =
        rn_file_kind(path) == RN_FILE_GRAPH ? rn_graph_to_json(graph) : rn_text_print(scope, graph, diagnostics);
    if (!text) {
        rn_cli_print_problems(diagnostics, RN_SEVERITY_ERROR);
        return RN_EXIT_ERRORS;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GError) error = NULL;
    bool is_written = rn_document_can_replace(folder, name, &error) && rn_write_file(path, text, strlen(text), &error);
    return is_written ? RN_EXIT_FINE : rn_cli_fail(error);
}

RnExit rn_cli_convert(RnInvocation *invocation) {
    gboolean arrange = FALSE, dark = FALSE;
    const GOptionEntry options[] = {
        {"tidy", 0, 0, G_OPTION_ARG_NONE, &arrange, N_("Arrange the nodes afresh"), NULL},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_("Draw a picture in the dark style"), NULL},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    const char *output = invocation->operands[1];
    bool is_picture = g_str_has_suffix(output, ".png") || g_str_has_suffix(output, ".svg");
    if (!is_picture && !rn_file_is_graph(rn_file_kind(output)))
        return rn_cli_misuse(invocation, _("The name to write must end in .flow.json, .flow, .png or .svg."));

    g_autoptr(GError) error = NULL;
    RnDocument *document;
    g_autoptr(RnProject) project = rn_project_open_around(invocation->operands[0], &document, &error);
    if (!project)
        return rn_cli_fail(error);
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    g_autoptr(RnScope) scope = rn_project_new_scope(project, rn_builtin_catalog(), diagnostics);
    /* The project's other problems matter only if they keep this graph from being read. */
    if (!rn_document_is_whole(document)) {
        rn_cli_print_problems(diagnostics, RN_SEVERITY_ERROR);
        return RN_EXIT_ERRORS;
    }
    if (arrange)
        tidy(scope, document->graph);
    if (!is_picture)
        return write_graph(scope, document->graph, output);
    return rn_picture_write(scope, document->graph, output, dark, &error) ? RN_EXIT_FINE : rn_cli_fail(error);
}
