#include "ui/panels/problem-row.h"

char *rn_describe_place(RnWorkspace *workspace, RnPlace place) {
    RnDocument *document = place.file ? rn_project_find(rn_workspace_project(workspace), place.file) : NULL;
    const RnSignature *signature = document && document->graph && place.node
                                       ? rn_analysis_signature(rn_workspace_analysis(workspace, document), place.node)
                                       : NULL;
    if (signature)
        return g_strdup_printf("%s › %s", document->graph->name, signature->title);
    if (place.file && place.line)
        return g_strdup_printf("%s:%u", place.file, place.line);
    return g_strjoin(" › ", place.file, place.object, NULL);
}

RnRow *rn_problem_row_new(RnWorkspace *workspace, const RnDiagnostic *problem, const char *button, int number) {
    bool is_error = problem->severity == RN_SEVERITY_ERROR;
    g_autofree char *place = rn_describe_place(workspace, problem->place), *whole = rn_diagnostic_to_string(problem);
    return rn_row_new(&(RnRowData){
        .title = problem->message,
        .detail = place,
        .help = whole,
        .button = button,
        .number = number,
        .icon = is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic",
        .icon_class = is_error ? "error" : "warning",
        .owner = problem->place.file,
        .item = problem->place.node ? problem->place.node : problem->place.object,
    });
}
