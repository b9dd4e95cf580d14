/* Unfolds the run wires that leave an event or function into steps. */
#include "graph/check/checked.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

enum {
    WORK_PER_STEP = 20
};

typedef struct {
    RnAnalysis *analysis;
    RnVertex *entry;
    int exit;
    unsigned routine;
    RnFlowStep *end;
    GHashTable *copies; /* The steps of nodes that have more than one. */
    bool gave_up;
} Unfolder;

static guint hash_step(const void *data) {
    const RnFlowStep *step = data;
    return step->vertex->index * 31 + g_direct_hash(step->context);
}

static gboolean steps_equal(const void *first, const void *second) {
    const RnFlowStep *a = first, *b = second;
    return a->vertex == b->vertex && a->context == b->context;
}

static bool is_loop(const RnFlowStep *step) {
    return rn_node_kind_is_loop(step->vertex->form->kind);
}

static RnFlowStep *make_step(Unfolder *unfolder, RnVertex *vertex, RnPhase phase, RnFlowStep *context) {
    unfolder->gave_up |= !rn_analysis_spend(unfolder->analysis, vertex, WORK_PER_STEP + vertex->form->exit_count);
    vertex->is_live = true;
    return RN_MAKE(unfolder->analysis->arena, RnFlowStep, vertex, phase, context,
                   .is_in_loop = context && (context->is_in_loop || is_loop(context)),
                   .nesting = context ? context->nesting + 1 : 0, .routine = unfolder->routine);
}

static RnFlowStep *enter(Unfolder *unfolder, RnVertex *vertex, RnFlowStep *context) {
    /* A wire back into a loop or sequence that is under way starts it afresh. */
    if (rn_node_kind_is_loop(vertex->form->kind) || vertex->form->kind == RN_NODE_SEQUENCE)
        for (RnFlowStep *outer = context; outer; outer = outer->context)
            context = outer->vertex == vertex ? outer->context : context;
    RnFlowStep *step = (RnFlowStep *)vertex->first_step;
    if (!step || step->routine != unfolder->routine) {
        vertex->first_step = step = make_step(unfolder, vertex, RN_PHASE_NODE, context);
    } else if (step->context != context) {
        step = g_hash_table_lookup(unfolder->copies, &(RnFlowStep){vertex, .context = context});
        if (!step)
            g_hash_table_add(unfolder->copies, step = make_step(unfolder, vertex, RN_PHASE_NODE, context));
    }
    return step;
}

/* Where a dead end inside the context leads. */
static RnFlowStep *resume(Unfolder *unfolder, RnFlowStep *context) {
    if (context)
        return context->again;
    if (!unfolder->end)
        unfolder->end = make_step(unfolder, unfolder->entry, RN_PHASE_END, NULL);
    return unfolder->end;
}

static RnFlowStep *follow(Unfolder *unfolder, const RnVertex *vertex, unsigned exit, RnFlowStep *context) {
    return vertex->exits[exit] ? enter(unfolder, vertex->exits[exit], context) : resume(unfolder, context);
}

static void set_next(Unfolder *unfolder, RnFlowStep *step, unsigned count, RnFlowStep *first, RnFlowStep *second) {
    step->next = RN_NEW(unfolder->analysis->arena, RnFlowStep *, MAX(count, 2));
    step->next_count = count;
    step->next[0] = first;
    step->next[1] = second;
}

static bool never_ends(const RnVertex *loop) {
    const RnPinValue *value = rn_node_get_value(loop->node, loop->form->inputs[0].id);
    return !loop->inputs[0].from && value && rn_json_is_bool(value->literal) && json_node_get_boolean(value->literal);
}

static void expand_loop(Unfolder *unfolder, RnFlowStep *step) {
    RnVertex *vertex = step->vertex;
    bool is_while = vertex->form->kind == RN_NODE_WHILE;
    RnFlowStep *after = is_while && never_ends(vertex) ? NULL : follow(unfolder, vertex, 1, step->context);
    if (is_while) {
        step->again = step;
        step->is_in_loop = true;
        set_next(unfolder, step, 2, follow(unfolder, vertex, 0, step), after);
        return;
    }
    RnFlowStep *pass = make_step(unfolder, vertex, RN_PHASE_PASS, step);
    step->again = make_step(unfolder, vertex, RN_PHASE_AGAIN, step);
    set_next(unfolder, step, 2, pass, after);
    set_next(unfolder, step->again, 2, pass, after);
    set_next(unfolder, pass, 1, follow(unfolder, vertex, 0, step), NULL);
}

static void expand_sequence(Unfolder *unfolder, RnFlowStep *step) {
    bool is_last = step->sequence_step + 1 == step->vertex->form->exit_count;
    if (!is_last) {
        step->again = make_step(unfolder, step->vertex, RN_PHASE_NODE, step->context);
        step->again->sequence_step = step->sequence_step + 1;
    }
    set_next(unfolder, step, 1, follow(unfolder, step->vertex, step->sequence_step, is_last ? step->context : step),
             NULL);
}

static void expand_break(Unfolder *unfolder, RnFlowStep *step) {
    RnVertex *vertex = step->vertex;
    RnFlowStep *loop = step->context;
    while (loop && !is_loop(loop))
        loop = loop->context;
    if (loop) {
        set_next(unfolder, step, 1,
                 vertex->form->kind == RN_NODE_BREAK ? follow(unfolder, loop->vertex, 1, loop->context) : loop->again,
                 NULL);
    } else if (!vertex->is_flagged) {
        vertex->is_flagged = true;
        rn_vertex_report(unfolder->analysis, vertex, NULL, RN_PROBLEM_MISPLACED_NODE,
                         _("“%s” is reached outside any loop."), vertex->form->signature.title);
    }
}

static void expand(Unfolder *unfolder, RnFlowStep *step) {
    const RnForm *form = step->vertex->form;
    if (step->phase != RN_PHASE_NODE)
        return;
    if (step->nesting >= RN_MAX_NESTING && (is_loop(step) || form->kind == RN_NODE_SEQUENCE)) {
        rn_vertex_report(unfolder->analysis, step->vertex, NULL, RN_PROBLEM_LIMIT,
                         _("This is past the nesting limit of %d."), RN_MAX_NESTING);
        unfolder->gave_up = true;
    } else if (step->vertex == unfolder->entry && unfolder->exit != RN_EVERY_EXIT) {
        if (unfolder->exit != RN_NO_EXIT)
            set_next(unfolder, step, 1, follow(unfolder, step->vertex, (unsigned)unfolder->exit, NULL), NULL);
    } else if (is_loop(step)) {
        expand_loop(unfolder, step);
    } else if (form->kind == RN_NODE_SEQUENCE) {
        expand_sequence(unfolder, step);
    } else if (form->kind == RN_NODE_BREAK || form->kind == RN_NODE_CONTINUE) {
        expand_break(unfolder, step);
    } else {
        set_next(unfolder, step, form->exit_count, NULL, NULL);
        for (unsigned i = 0; i < form->exit_count; i++)
            step->next[i] = follow(unfolder, step->vertex, i, step->context);
    }
}

static bool expand_unless_tangled(void *context, RnFlowStep *step) {
    expand(context, step);
    return !((Unfolder *)context)->gave_up;
}

RnFlow *rn_flow_new(RnAnalysis *analysis, RnVertex *entry, int exit) {
    g_autoptr(GHashTable) copies = g_hash_table_new(hash_step, steps_equal);
    Unfolder unfolder = {analysis, entry, exit, analysis->routine_count++, .copies = copies};
    return rn_flow_search(analysis->arena, enter(&unfolder, entry, NULL), expand_unless_tangled, &unfolder);
}
