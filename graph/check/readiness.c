/* Checks a flow: that each result is read only where its action has run, and that a function gives its results. */
#include "graph/check/checked.h"
#include "runtime/schema/i18n.h"

/* For a node that has several steps, none of which dominates the reader: whether each way there passes one. */
static bool is_on_every_path(RnAnalysis *analysis, const RnVertex *source, const RnFlowStep *reader) {
    const RnFlowStep *mark = RN_NEW(analysis->arena, RnFlowStep, 1);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (RnFlowStep *)reader);
    while (pending->len > 0 && rn_analysis_spend(analysis, source, 1)) {
        const RnFlowStep *step = g_ptr_array_steal_index(pending, pending->len - 1);
        if (step->index == 0)
            return false;
        for (const RnEdge *edge = step->predecessors; edge; edge = edge->next) {
            if (edge->from->visitor != mark && !(edge->from->vertex == source && rn_step_sets_outputs(edge->from)))
                g_ptr_array_add(pending, edge->from);
            edge->from->visitor = mark;
        }
    }
    return true;
}

static bool is_ready(RnAnalysis *analysis, const RnVertex *source, const RnFlowStep *reader) {
    unsigned count = 0;
    for (const RnFlowStep *step = source->definitions; step && step->routine == reader->routine;
         step = step->other_definition) {
        if ((step != reader && rn_step_dominates(step, reader)) || !rn_analysis_spend(analysis, source, 1))
            return true;
        count++;
    }
    return count > 1 && is_on_every_path(analysis, source, reader);
}

static void report_unready(RnAnalysis *analysis, const RnFlowStep *step, RnVertex *reader, unsigned input) {
    const RnVertexInput *wire = &reader->inputs[input];
    const RnPin *output = &wire->from->form->outputs[wire->output];
    const char *name = rn_node_get_output_name(wire->from->node, output->id), *pin = reader->form->inputs[input].id;
    bool is_foreign = !wire->from->definitions || wire->from->definitions->routine != step->routine;
    if (reader->is_flagged)
        return;
    if (is_foreign)
        rn_vertex_report(analysis, reader, pin, RN_PROBLEM_RESULT_NOT_READY,
                         _("“%s” gets its value outside this event or function. Keep it in a variable to use it here."),
                         name             ? name
                         : *output->label ? output->label
                                          : wire->from->form->signature.title);
    else if (name)
        rn_vertex_report(analysis, reader, pin, RN_PROBLEM_RESULT_NOT_READY,
                         _("“%s” may have no value yet, since some way here does not give it one. Use a variable, or "
                           "give it one on every way here."),
                         name);
    else
        rn_vertex_report(analysis, reader, pin, RN_PROBLEM_RESULT_NOT_READY,
                         _("This reads a result of “%s”, but can be reached without that having run. Use a variable, "
                           "or run it on every way here."),
                         wire->from->form->signature.title);
    reader->is_flagged = true;
}

static void check_reads(RnAnalysis *analysis, const RnFlowStep *step, RnVertex *vertex) {
    vertex->is_live = true;
    for (unsigned i = 0; i < vertex->form->input_count && rn_analysis_spend(analysis, vertex, 1); i++) {
        RnVertex *source = vertex->inputs[i].from;
        if (!source)
            continue;
        if (rn_form_stores_outputs(source->form)) {
            if (source->form->kind != RN_NODE_UNKNOWN && !rn_vertex_is_near_gap(analysis, vertex) &&
                !is_ready(analysis, source, step))
                report_unready(analysis, step, vertex, i);
        } else if (source->visitor != step) {
            source->visitor = step;
            check_reads(analysis, step, source);
        }
    }
}

static void check_ending(RnAnalysis *analysis, const RnFlow *flow, const RnFlowStep *step) {
    const RnForm *entry = flow->entry->form, *form = step->vertex->form;
    bool gives_results = entry->kind == RN_NODE_FUNCTION && entry->member->results->id;
    if (step->phase == RN_PHASE_END && gives_results && !rn_vertex_is_near_gap(analysis, flow->entry))
        rn_vertex_report(analysis, flow->entry, NULL, RN_PROBLEM_MISSING_RETURN,
                         _("“%s” can end without giving its results. End every way through it with Return."),
                         entry->member->id);
    if (form->kind == RN_NODE_FINISH && !flow->entry->branch && entry->kind != RN_NODE_UNKNOWN)
        rn_vertex_report(analysis, step->vertex, NULL, RN_PROBLEM_MISPLACED_NODE,
                         _("Only a task or a state can finish with success or failure, and this is reached from “%s”."),
                         entry->signature.title);
    bool fits = form->function == entry->function || (!gives_results && form->input_count == 0);
    if (form->kind == RN_NODE_RETURN && !fits && entry->kind != RN_NODE_UNKNOWN)
        rn_vertex_report(analysis, step->vertex, NULL, RN_PROBLEM_MISPLACED_NODE,
                         _("This Return is reached from “%s”, and does not give what that should."),
                         entry->signature.title);
}

static const RnFlowStep *next_in_tree(const RnFlowStep *step) {
    if (step->first_dominated)
        return step->first_dominated;
    while (step && !step->next_dominated)
        step = step->dominator;
    return step ? step->next_dominated : NULL;
}

void rn_flow_check(RnAnalysis *analysis, const RnFlow *flow) {
    for (unsigned i = 0; i < flow->step_count; i++) {
        RnFlowStep *step = flow->steps[i];
        if (rn_step_sets_outputs(step)) {
            step->other_definition = step->vertex->definitions;
            step->vertex->definitions = step;
        }
    }
    for (const RnFlowStep *step = flow->steps[0]; step; step = next_in_tree(step)) {
        analysis->current = step;
        rn_vertex_settle(analysis, step->vertex);
        if (step->phase == RN_PHASE_NODE)
            check_reads(analysis, step, step->vertex);
        if (rn_step_sets_outputs(step))
            rn_step_declare_results(analysis, step);
        check_ending(analysis, flow, step);
    }
    analysis->current = NULL;
}
