#include "graph/build/console.h"

#include "graph/edit/fragment.h"
#include "graph/review/project-scope.h"
#include "runtime/schema/i18n.h"

#include <string.h>

/* No id of a designer's node has a space. */
#define ID_PREFIX "console "

/* The handler as a graph of its own. */
static RnGraph *make_handler(RnProject *project, const RnCatalog *catalog, RnDocument *document,
                             const RnConsoleRequest *request, GError **error) {
    g_autoptr(GString) text = g_string_new("message " RN_CONSOLE_MESSAGE "(");
    g_string_append(text, request->parameters ? request->parameters : "");
    g_string_append(text, "); on message " RN_CONSOLE_MESSAGE " { ");
    g_string_append_printf(text, "%s\n}", request->parameters ? "print(\"\")" : request->text);
    RnGraph *handler = rn_graph_from_text(project, catalog, document, text->str, true, error);
    for (unsigned i = 0; handler && request->parameters && i < handler->nodes->len; i++) {
        RnNode *node = handler->nodes->pdata[i];
        /* As a pin's formula, it can have no effects. */
        if (g_str_equal(node->type, "call"))
            rn_node_set_formula(node, "text", request->text);
    }
    return handler;
}

static void add_handler(RnGraph *graph, const RnGraph *handler) {
    for (unsigned i = 0; i < handler->declarations->len; i++)
        g_ptr_array_add(graph->declarations, rn_declaration_copy(handler->declarations->pdata[i]));
    for (unsigned i = 0; i < handler->nodes->len; i++) {
        RnNode *node = rn_node_copy(handler->nodes->pdata[i]);
        g_autofree char *id = node->id;
        node->id = g_strconcat(ID_PREFIX, id, NULL);
        rn_graph_insert_node(graph, -1, node);
    }
    for (unsigned i = 0; i < handler->wires->len; i++) {
        const RnWire *wire = handler->wires->pdata[i];
        g_autofree char *from = g_strconcat(ID_PREFIX, wire->from, NULL), *to = g_strconcat(ID_PREFIX, wire->to, NULL);
        rn_graph_add_wire(graph, from, wire->from_pin, to, wire->to_pin);
    }
}

static void explain(const RnDiagnostics *problems, GError **error) {
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (problem->severity == RN_SEVERITY_ERROR && problem->place.node &&
            g_str_has_prefix(problem->place.node, ID_PREFIX)) {
            rn_edit_refuse(error, "%s", problem->message);
            return;
        }
    }
    rn_edit_refuse(error, _("The project has errors. Mend them first."));
}

/* The text has one line as far as the designer knows. */
static void drop_line_number(GError **error) {
    char *cause = error && *error ? strstr((*error)->message, ": ") : NULL;
    if (cause)
        memmove((*error)->message, cause + 2, strlen(cause + 2) + 1);
}

RnPackage *rn_build_for_console(RnProject *project, const RnCatalog *catalog, RnBuildCache *cache,
                                const RnConsoleRequest *request, GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnDocument *document = rn_project_find(project, request->file);
    /* A graph that was read from text has no nodes until then. */
    if (document && document->graph && document->graph->syntax)
        rn_scope_free(rn_project_new_scope(project, catalog, problems));
    if (!document || !document->graph || document->graph->syntax) {
        explain(problems, error);
        return NULL;
    }
    g_autoptr(RnGraph) handler = make_handler(project, catalog, document, request, error);
    if (!handler) {
        drop_line_number(error);
        return NULL;
    }
    RnGraph *original = document->graph;
    g_autoptr(RnGraph) extended = rn_graph_copy(original);
    add_handler(extended, handler);
    document->graph = extended;
    RnPackage *package = rn_build_cached(project, catalog, &(RnCompileOptions){.watchable = true}, cache, problems);
    document->graph = original;
    if (!package)
        explain(problems, error);
    return package;
}
