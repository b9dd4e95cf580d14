/* Checks what a graph marks for play over a network. */
#include "graph/check/names.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#define COMPLAIN(line, ...) \
    rn_report(scope->diagnostics, RN_PROBLEM_BAD_DECLARATION, (RnPlace){graph->file, line}, __VA_ARGS__)

static bool is_plain_graph(const RnGraph *graph) {
    return !graph->is_library && !rn_graph_is_brain(graph);
}

static void check_action(RnScope *scope, const RnGraph *graph, const RnUserFunction *function) {
    const RnDeclaration *declaration = function->declaration;
    if (graph->is_local || !is_plain_graph(graph))
        COMPLAIN(
            declaration->line,
            _("The host runs the network action “%s”, so it cannot be in a local graph, a library or a brain. Move "
              "it to another graph."),
            declaration->name);
    if (declaration->results->len > 0)
        COMPLAIN(declaration->line, _("The network action “%s” cannot have results. Set a shared variable instead."),
                 declaration->name);
    if (declaration->members->len > RN_MAX_REQUEST_VALUES)
        COMPLAIN(declaration->line, _("The network action “%s” is past the limit of %d parameters."), declaration->name,
                 RN_MAX_REQUEST_VALUES);
    for (const RnParameter *parameter = function->member->parameters; parameter->id; parameter++)
        if (parameter->type->kind > RN_TYPE_TEXT && parameter->type != &rn_type_any)
            COMPLAIN(declaration->line,
                     _("The network action “%s” cannot take a list, a map or a record. Give “%s” a simpler type."),
                     declaration->name, parameter->id);
}

void rn_scope_check_network(RnScope *scope, const RnScopeGraph *self) {
    const RnGraph *graph = self->graph;
    if (graph->is_local && !is_plain_graph(graph))
        COMPLAIN(0, _("A library or a brain cannot be local."));
    for (unsigned i = 0; i < self->variable_count; i++)
        if (rn_declaration_is_shared(self->variables[i]) && (graph->is_local || !is_plain_graph(graph)))
            COMPLAIN(self->variables[i]->line,
                     _("“%s” cannot be shared from a local graph or a brain. Move it to another graph."),
                     self->variables[i]->name);
    for (unsigned i = 0; i < self->function_list->len; i++) {
        const RnUserFunction *function = self->function_list->pdata[i];
        if (rn_declaration_is_network_action(function->declaration))
            check_action(scope, graph, function);
    }
}
