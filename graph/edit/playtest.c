#include "graph/edit/playtest.h"

#include "graph/edit/files/files.h"
#include "graph/edit/fragment.h"
#include "graph/layout/whole.h"
#include "graph/project/file-types.h"
#include "graph/project/listing.h"
#include "graph/review/project-scope.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/playtest.h"

static char *path_of(const char *name) {
    return g_strconcat(RN_TESTS_FOLDER "/", name, ".flow.json", NULL);
}

bool rn_playtest_check_name(const RnProject *project, const char *name, GError **error) {
    if (!rn_is_identifier(name))
        return rn_edit_refuse(error, _("The name must be one word of letters, digits and _, such as “bossFight”."));
    g_autofree char *path = path_of(name);
    return rn_project_check_new_path(project, path, NULL, error);
}

char *rn_playtest_spare_name(const RnProject *project, const char *stem) {
    g_autofree char *wanted = path_of(stem), *path = rn_project_spare_path(project, wanted);
    return rn_path_title(path);
}

static char *spell_starter(void) {
    return g_strdup_printf("/// %s\nproperty " RN_PLAYTEST_SCENE ": asset = \"\" { kind: \"scene\" }\n"
                           "/// %s\nproperty " RN_PLAYTEST_SEED ": number = 0 { kind: \"integer\" }\n"
                           "/// %s\nproperty " RN_PLAYTEST_TIME_LIMIT ": number = %d { unit: \"s\" }\n"
                           "/// %s\non start { Input.press(\"move_right\"); wait(1); Input.release(\"move_right\")\n"
                           "/// %s\nexpect() }",
                           _("Where it starts. Empty means where the game does."), _("Chooses the random numbers."),
                           _("It fails if it has not ended by then."), RN_PLAYTEST_DEFAULT_SECONDS,
                           _("The playtest passes when this run ends."), _("Wire in what should be true by now."));
}

static void fill_in(RnGraph *graph, char **formulas) {
    for (unsigned i = 0; formulas && *formulas && i < graph->nodes->len; i++) {
        RnNode *node = graph->nodes->pdata[i];
        if (g_strcmp0(node->subject, "Debug.expect") == 0) {
            rn_node_set_formula(node, "condition", *formulas++);
            rn_node_set_formula(node, "message", *formulas++);
        }
    }
}

static void arrange(RnProject *project, const RnCatalog *catalog, RnGraph *graph) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnScope) scope = rn_project_new_scope(project, catalog, problems);
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, problems);
    rn_layout_whole_graph(graph, analysis, NULL);
}

RnDocument *rn_edit_add_playtest(RnHistory *history, RnProject *project, const RnCatalog *catalog, const char *name,
                                 const char *text, char **formulas, GError **error) {
    g_autofree char *path = path_of(name), *starter = text ? NULL : spell_starter();
    RnDocument *document =
        rn_playtest_check_name(project, name, error) ? rn_edit_add_document(history, project, path, error) : NULL;
    RnGraph *graph = document ? rn_graph_from_text(project, catalog, document, text ?: starter, false, error) : NULL;
    if (!graph)
        return NULL;
    /* The step has only just made the document, so undoing it takes all of this away too. */
    rn_graph_free(document->graph);
    document->graph = graph;
    document->is_touched = true;
    fill_in(graph, formulas);
    arrange(project, catalog, graph);
    return document;
}
