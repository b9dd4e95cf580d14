/* Comparing and merging graph files, node by node. */
#include "app/cli/cli.h"
#include "graph/edit/compare.h"
#include "graph/json/graph-json.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <string.h>

/* Git hands over files under made-up names, so the name is not looked at. An empty one stands for a file that does not
 * exist on that side. */
static RnGraph *read_graph(const char *path) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autofree char *text = rn_read_text(path, path, problems);
    RnGraph *graph = !text ? NULL : *text ? rn_graph_from_json(text, path, problems) : rn_graph_new(path);
    if (!graph)
        rn_cli_print_problems(problems, RN_SEVERITY_ERROR);
    return graph;
}

RnExit rn_cli_diff(RnInvocation *invocation) {
    static const char signs[] = {
        [RN_DIFFERENCE_ADDED] = '+', [RN_DIFFERENCE_REMOVED] = '-', [RN_DIFFERENCE_CHANGED] = '~'};
    if (!rn_cli_parse(invocation, NULL))
        return RN_EXIT_USAGE;
    g_autoptr(RnGraph) before = read_graph(invocation->operands[0]);
    g_autoptr(RnGraph) after = read_graph(invocation->operands[1]);
    if (!before || !after)
        return RN_EXIT_ERRORS;
    g_autoptr(GPtrArray) differences = rn_graph_compare(before, after);
    for (unsigned i = 0; i < differences->len; i++) {
        const RnDifference *difference = differences->pdata[i];
        printf("%c %s%s%s\n", signs[difference->kind], difference->node ? difference->node : "",
               difference->node ? " " : "", difference->subject);
        g_auto(GStrv) lines = g_strsplit(difference->detail ? difference->detail : "", "\n", -1);
        for (char **line = lines; *line; line++)
            printf("    %s\n", *line);
    }
    return RN_EXIT_FINE;
}

RnExit rn_cli_merge(RnInvocation *invocation) {
    if (!rn_cli_parse(invocation, NULL))
        return RN_EXIT_USAGE;
    g_autoptr(RnGraph) base = read_graph(invocation->operands[0]);
    g_autoptr(RnGraph) ours = read_graph(invocation->operands[1]);
    g_autoptr(RnGraph) theirs = read_graph(invocation->operands[2]);
    if (!base || !ours || !theirs)
        return RN_EXIT_ERRORS;
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(RnGraph) merged = rn_graph_merge(base, ours, theirs, conflicts);
    g_autofree char *text = rn_graph_to_json(merged);
    g_autoptr(GError) error = NULL;
    if (!rn_write_file(invocation->operands[1], text, strlen(text), &error))
        return rn_cli_fail(error);
    for (unsigned i = 0; i < conflicts->len; i++)
        fprintf(stderr, "%s\n", (char *)conflicts->pdata[i]);
    return conflicts->len > 0 ? RN_EXIT_ERRORS : RN_EXIT_FINE;
}
