/* Prints trees and machines. */
#include "graph/model/brain.h"
#include "graph/text/printer.h"

static void print_values_ahead(RnTextPrinter *printer, const RnBranch *branch) {
    rn_print_values_ahead(printer, branch->vertex);
    for (unsigned i = 0; i < branch->children->len; i++)
        print_values_ahead(printer, branch->children->pdata[i]);
}

static void print_transition(RnTextPrinter *printer, const RnBranch *branch) {
    const RnVertex *vertex = branch->vertex;
    const char *to = rn_settings_get_string(vertex->node->settings, RN_SETTING_TO, "");
    const RnVertex *target = g_hash_table_lookup(printer->analysis->by_id, to);
    bool is_any = branch->parent && branch->parent->vertex->form->kind == RN_NODE_MACHINE;
    rn_print_title(printer, is_any ? "any to " : "to ", target && target->form->name ? target->form->name : to);
    for (unsigned i = 0; i < vertex->form->input_count; i++) {
        if (vertex->inputs[i].is_set) {
            RN_PRINT(printer, " %s ", vertex->form->inputs[i].id);
            rn_print_input(printer, &vertex->inputs[i], RN_BINDS_OR);
        }
    }
}

static void print_leaf(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    /* Text awaits a timed action that is a leaf, so one that is only started goes in a task. */
    bool is_started = form->kind == RN_NODE_CALL && (form->member->flags & RN_MEMBER_TIMED);
    printer->failed |= !rn_node_kind_is_flow_leaf(form->kind);
    RN_PUT(printer, form->is_condition ? "check " : is_started ? "task { " : "do ");
    if (!printer->failed)
        rn_print_head(printer, vertex, false);
    RN_PUT(printer, is_started ? " }" : "");
}

static void print_head(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    RN_PUT(printer, rn_part_keyword(form->kind));
    if (form->kind == RN_NODE_STATE || form->kind == RN_NODE_SUBTREE)
        rn_print_title(printer, " ", vertex->node->subject ? vertex->node->subject : "");
    size_t length = printer->out->len;
    if (form->kind == RN_NODE_CHECK) {
        RN_PUT(printer, " ");
        rn_print_input(printer, vertex->inputs, RN_BINDS_OR);
    } else {
        RN_PUT(printer, "(");
        rn_print_arguments(printer, vertex, 0, form->input_count > 1 || form->subtree);
        RN_PUT(printer, ")");
        g_string_truncate(printer->out, printer->out->len > length + 2 ? printer->out->len : length);
    }
    const char *name = form->signature.settings->id ? rn_settings_get_string(vertex->node->settings, "name", "") : "";
    if (*name)
        rn_print_title(printer, " as ", name);
}

static void print_bodies(RnTextPrinter *printer, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    for (unsigned exit = 0; exit < form->exit_count; exit++) {
        bool is_run = form->kind == RN_NODE_TASK && exit == RN_TASK_RUN;
        if (!is_run && !vertex->exits[exit])
            continue;
        rn_begin_printing_entry(printer, NULL);
        if (!is_run) {
            rn_print_indent(printer);
            RN_PUT(printer, form->exits[exit].id + 1);
        }
        if (form->output_count > 0 && vertex->outputs[0].readers > 0)
            RN_PRINT(printer, "(%s)", rn_declare_output(printer, vertex, 0, true));
        rn_print_body(printer, vertex, exit);
    }
}

static void print_branch(RnTextPrinter *printer, const RnBranch *branch) {
    const RnVertex *vertex = branch->vertex;
    RnNodeKind kind = vertex->form->kind;
    bool has_block = rn_node_kind_is_part_of_brain(kind) && kind < RN_NODE_CHECK && kind != RN_NODE_TRANSITION;
    printer->failed |= !has_block && branch->children->len > 0;
    rn_print_comment(printer, "///", rn_settings_get_string(vertex->node->settings, "comment", NULL));
    rn_print_indent(printer);
    RN_PUT(printer, branch->parent || branch == printer->analysis->root ? "" : "unused ");
    if (kind == RN_NODE_TRANSITION)
        print_transition(printer, branch);
    else if (rn_node_kind_is_part_of_brain(kind))
        print_head(printer, vertex);
    else
        print_leaf(printer, vertex);
    if (kind != RN_NODE_TASK)
        RN_PUT(printer, has_block ? " {\n" : "\n");
    printer->indent += has_block;
    if (rn_node_kind_is_part_of_brain(kind))
        print_bodies(printer, vertex);
    for (unsigned i = 0; i < branch->children->len; i++)
        print_branch(printer, branch->children->pdata[i]);
    printer->indent -= has_block;
    if (has_block) {
        rn_print_indent(printer);
        RN_PUT(printer, "}\n");
    }
}

static void print_top(RnTextPrinter *printer, const RnBranch *branch) {
    rn_begin_printing_entry(printer, NULL);
    RN_PUT(printer, printer->out->len > 0 ? "\n" : "");
    print_values_ahead(printer, branch);
    print_branch(printer, branch);
}

void rn_print_brain(RnTextPrinter *printer) {
    const RnAnalysis *analysis = printer->analysis;
    if (analysis->root)
        print_top(printer, analysis->root);
    for (unsigned i = 0; i < analysis->vertices->len; i++) {
        const RnBranch *branch = ((RnVertex *)analysis->vertices->pdata[i])->branch;
        if (!branch || branch->parent || branch == analysis->root)
            continue;
        printer->failed |= !rn_graph_is_brain(analysis->graph->graph);
        print_top(printer, branch);
    }
}
