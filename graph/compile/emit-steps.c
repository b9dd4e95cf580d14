/* Code for the steps of a flow. Each has a label, numbered as it is, and ends by going to another; the optimiser then
 * removes the jumps that lead nowhere far. */
#include "graph/compile/emitter.h"

#define STEP_TOLERANCE 1e-9

/* A loop's own registers. */
enum {
    INDEX,
    LAST,
    STRIDE,
    ITEMS
};

/* What a Gate remembers. It starts as its Starts Open pin says, and toggling takes the state from their sum. */
enum {
    GATE_AS_STARTED,
    GATE_OPEN,
    GATE_CLOSED,
    GATE_NOT_AS_STARTED
};

static RnArg label_of(const RnFlowStep *step) {
    return rn_index_arg(step->index);
}

static RnHeld scalar(RnArg arg) {
    return (RnHeld){&rn_type_number, {arg}};
}

static void emit_again(RnEmitter *emitter, const RnFlowStep *step) {
    const RnArg *loop = rn_note(emitter, step->vertex)->loop;
    rn_emit_ir(emitter, (RnIr){loop[STRIDE].kind == RN_ARG_NUMBER ? RN_OP_FOR_UP : RN_OP_FOR_NEXT,
                               .args = {loop[INDEX], loop[LAST], loop[STRIDE], label_of(step->next[0])}});
    RN_EMIT(emitter, JUMP, label_of(step->next[1]));
}

static void go_to(RnEmitter *emitter, const RnFlowStep *from, const RnFlowStep *to) {
    /* A copy of the loop's last instruction costs less than a jump to it. */
    if (!emitter->marks && to->phase == RN_PHASE_AGAIN && to->index != from->index + 1) {
        emitter->vertex = to->vertex;
        emit_again(emitter, to);
    } else {
        RN_EMIT(emitter, JUMP, label_of(to));
    }
}

/* For a step with two exits: the one to jump to, so that the other can follow on. */
static unsigned far_exit(const RnFlowStep *step) {
    return step->next[1] && step->next[1]->index != step->index + 1;
}

static void emit_fork(RnEmitter *emitter, const RnFlowStep *step, const RnVertexInput *condition, RnArg answer) {
    unsigned far = far_exit(step);
    if (condition)
        rn_emit_test(emitter, condition, far == 0, label_of(step->next[far]));
    else
        rn_emit_truth(emitter, answer, far == 0, label_of(step->next[far]));
    if (step->next[!far])
        go_to(emitter, step, step->next[!far]);
}

/* Loops */

static void keep(RnEmitter *emitter, RnArg *own, RnHeld value) {
    if (own->kind != RN_ARG_REGISTER)
        *own = rn_held_new(emitter, value.type).parts[0];
    rn_emit_move(emitter, (RnHeld){value.type, {*own}}, value);
}

static void emit_loop_start(RnEmitter *emitter, const RnFlowStep *step) {
    const RnVertex *vertex = step->vertex;
    const RnHeld *values = rn_emit_arguments(emitter, vertex, 0), *outputs = rn_stored_outputs(emitter, vertex);
    RnArg *loop = rn_note(emitter, vertex)->loop;
    RnHeld first = rn_held_plain(0), last = values[0], stride = rn_held_plain(1);
    if (vertex->form->kind == RN_NODE_FOR_EACH) {
        keep(emitter, &loop[ITEMS], values[0]);
        last = scalar(rn_scalar_new(emitter));
        RN_EMIT(emitter, LENGTH, last.parts[0], loop[ITEMS]);
    }
    if (vertex->form->kind == RN_NODE_FOR) {
        first = values[0];
        stride = values[2];
        /* Steps such as 0.1 add up with a small error, which must not cost the loop its last pass. */
        last = rn_emit_arithmetic(emitter, RN_NODE_ADD, values[1],
                                  rn_emit_arithmetic(emitter, RN_NODE_MULTIPLY, stride, rn_held_plain(STEP_TOLERANCE)));
    } else {
        last = rn_emit_arithmetic(emitter, RN_NODE_SUBTRACT, last, rn_held_plain(1));
    }
    unsigned index = vertex->form->output_count - 1;
    if (!vertex->outputs[index].is_assigned)
        loop[INDEX] = outputs[index].parts[0];
    bool counts_up = stride.parts[0].kind == RN_ARG_NUMBER && stride.parts[0].number > 0;
    if (counts_up)
        loop[STRIDE] = stride.parts[0];
    else
        keep(emitter, &loop[STRIDE], stride);
    keep(emitter, &loop[LAST], last);
    keep(emitter, &loop[INDEX], first);
    if (counts_up)
        rn_emit_comparison(emitter, RN_NODE_AT_MOST, rn_held_is_constant(first) ? first : scalar(loop[INDEX]),
                           rn_held_is_constant(last) ? last : scalar(loop[LAST]), false, label_of(step->next[1]));
    else
        RN_EMIT(emitter, FOR_ENTER, loop[INDEX], loop[LAST], loop[STRIDE], label_of(step->next[1]));
}

static void emit_pass(RnEmitter *emitter, const RnVertex *vertex) {
    const RnHeld *outputs = rn_stored_outputs(emitter, vertex);
    const RnArg *loop = rn_note(emitter, vertex)->loop;
    rn_emit_move(emitter, outputs[vertex->form->output_count - 1], scalar(loop[INDEX]));
    bool needs_item = vertex->form->kind == RN_NODE_FOR_EACH && (vertex->outputs[0].readers > 0 || emitter->marks);
    if (needs_item && outputs->type->kind < RN_TYPE_VEC2)
        RN_EMIT(emitter, GET_ITEM, outputs->parts[0], loop[ITEMS], loop[INDEX]);
    else if (needs_item)
        RN_EMIT(emitter, READ_ITEM, rn_list_arg(emitter, outputs, 1), loop[ITEMS], loop[INDEX]);
    rn_mark_outputs(emitter, outputs);
}

/* Do Once and its kin */

static uint32_t latch_slot(RnEmitter *emitter, const RnVertex *vertex) {
    const char *name = vertex->form->name;
    return rn_state_slot(emitter, name ? g_hash_table_lookup(emitter->copy->analysis->latches, name) : vertex,
                         &rn_type_number, false);
}

static void emit_gate(RnEmitter *emitter, const RnFlowStep *step, RnHeld state) {
    RnHeld starts_open = rn_emit_input(emitter, step->vertex->inputs);
    RnArg yes = label_of(step->next[0]), no = label_of(step->next[1]);
    rn_emit_comparison(emitter, RN_NODE_EQUAL, state, rn_held_plain(GATE_OPEN), true, yes);
    RnHeld other_open_state =
        rn_emit_arithmetic(emitter, RN_NODE_SUBTRACT, rn_held_plain(GATE_NOT_AS_STARTED),
                           rn_emit_arithmetic(emitter, RN_NODE_MULTIPLY, scalar(starts_open.parts[0]),
                                              rn_held_plain(GATE_NOT_AS_STARTED)));
    rn_emit_comparison(emitter, RN_NODE_EQUAL, state, other_open_state, false, no);
}

/* Goes on if the way is Yes. */
static void emit_latch(RnEmitter *emitter, const RnFlowStep *step) {
    const RnVertex *vertex = step->vertex;
    RnNodeKind kind = vertex->form->kind;
    uint32_t slot = latch_slot(emitter, vertex);
    RnHeld state = rn_emit_get_variable(emitter, slot, &rn_type_number);
    RnArg no = label_of(step->next[1]);
    if (kind == RN_NODE_GATE) {
        emit_gate(emitter, step, state);
    } else if (kind == RN_NODE_FLIP_FLOP) {
        rn_emit_set_variable(emitter, slot, rn_emit_arithmetic(emitter, RN_NODE_SUBTRACT, rn_held_plain(1), state));
        rn_emit_truth(emitter, state.parts[0], true, no);
    } else if (kind == RN_NODE_THROTTLE) {
        RnHeld seconds = rn_emit_input(emitter, vertex->inputs);
        rn_emit_comparison(emitter, RN_NODE_LESS, rn_emit_service(emitter, RN_IMPORT_CLOCK, NULL, &rn_type_number),
                           state, true, no);
        rn_emit_set_variable(emitter, slot, rn_emit_service(emitter, RN_IMPORT_DEADLINE, &seconds, &rn_type_number));
    } else {
        rn_emit_comparison(emitter, RN_NODE_LESS, state,
                           kind == RN_NODE_ONCE ? rn_held_plain(1) : rn_emit_input(emitter, vertex->inputs), false, no);
        RN_EMIT(emitter, ADD_TO_VARIABLE_K, rn_index_arg(slot), rn_number_arg(1));
    }
}

static void emit_latch_setter(RnEmitter *emitter, const RnVertex *vertex) {
    RnNodeKind kind = vertex->form->kind;
    uint32_t slot = latch_slot(emitter, vertex);
    RnHeld state = rn_held_plain(kind == RN_NODE_OPEN_GATE ? GATE_OPEN : kind == RN_NODE_CLOSE_GATE ? GATE_CLOSED : 0);
    if (kind == RN_NODE_TOGGLE_GATE)
        state = rn_emit_arithmetic(emitter, RN_NODE_SUBTRACT, rn_held_plain(GATE_OPEN + GATE_CLOSED),
                                   rn_emit_get_variable(emitter, slot, &rn_type_number));
    rn_emit_set_variable(emitter, slot, state);
}

/* Other nodes */

static void emit_let(RnEmitter *emitter, const RnVertex *vertex) {
    RnHeld value = rn_emit_input(emitter, vertex->inputs), *stored = rn_stored_outputs(emitter, vertex);
    if (rn_held_is_constant(value) && !vertex->outputs[0].is_assigned)
        *stored = value;
    else
        rn_emit_move(emitter, *stored, value);
    rn_mark_outputs(emitter, stored);
}

static void emit_switch(RnEmitter *emitter, const RnFlowStep *step) {
    const RnVertex *vertex = step->vertex;
    RnHeld value = rn_emit_input(emitter, vertex->inputs);
    for (unsigned i = 1; i < vertex->form->input_count; i++)
        rn_emit_comparison(emitter, RN_NODE_EQUAL, value, rn_emit_input(emitter, &vertex->inputs[i]), true,
                           label_of(step->next[i - 1]));
    go_to(emitter, step, step->next[step->next_count - 1]);
}

static void emit_wait_until(RnEmitter *emitter, const RnFlowStep *step) {
    RnHeld one_tick = rn_held_plain(1);
    rn_emit_test(emitter, step->vertex->inputs, true, label_of(step->next[0]));
    rn_emit_host(emitter, RN_IMPORT_WAIT_TICKS, (RnArg){0}, &one_tick, 1, NULL, 0);
    RN_EMIT(emitter, JUMP, label_of(step));
}

static void emit_return(RnEmitter *emitter, const RnVertex *vertex) {
    unsigned count = vertex->form->input_count;
    const RnHeld *values = count > 0 ? rn_emit_arguments(emitter, vertex, 0) : emitter->ending;
    rn_mark_exit(emitter, NULL);
    rn_emit_return(emitter, values, count > 0 ? count : values != NULL);
}

/* Returns whether it has gone to the next step itself; otherwise that is by the first exit. */
static bool emit_node(RnEmitter *emitter, const RnFlowStep *step) {
    const RnVertex *vertex = step->vertex;
    const RnForm *form = vertex->form;
    if ((form->kind >= RN_NODE_CALL && form->kind <= RN_NODE_BROADCAST) || rn_node_kind_waits_for_event(form->kind)) {
        RnHeld answer = {0}, *results = form->is_condition ? &answer : rn_stored_outputs(emitter, vertex);
        rn_emit_call(emitter, vertex, results);
        rn_mark_outputs(emitter, results);
        if (step->next_count == 2)
            emit_fork(emitter, step, NULL, results->parts[0]);
        return step->next_count == 2;
    }
    switch (form->kind) {
    case RN_NODE_WHILE:
    case RN_NODE_BRANCH:
        emit_fork(emitter, step, vertex->inputs, (RnArg){0});
        return true;
    case RN_NODE_SWITCH:
        emit_switch(emitter, step);
        return true;
    case RN_NODE_WAIT_UNTIL:
        emit_wait_until(emitter, step);
        return true;
    case RN_NODE_RETURN:
    case RN_NODE_FINISH:
        emit_return(emitter, vertex);
        return true;
    case RN_NODE_SET:
        rn_emit_set(emitter, vertex);
        return false;
    case RN_NODE_LET:
        emit_let(emitter, vertex);
        return false;
    default:
        if (rn_node_kind_is_loop(form->kind))
            emit_loop_start(emitter, step);
        else if (rn_node_kind_is_latch(form->kind))
            emit_latch(emitter, step);
        else if (rn_node_kind_sets_latch(form->kind))
            emit_latch_setter(emitter, vertex);
        return false;
    }
}

static void mark_arrival(RnEmitter *emitter, const RnFlowStep *step, const RnMarkedLocal *locals_after) {
    const RnVertex *vertex = step->vertex;
    RnNodeKind kind = vertex->form->kind;
    bool is_event = rn_node_kind_is_entry(kind) && kind != RN_NODE_FUNCTION;
    if (rn_node_kind_is_entry(kind) || kind == RN_NODE_STATE) {
        emitter->locals = locals_after;
        rn_mark_outputs(emitter, rn_stored_outputs(emitter, vertex));
    }
    /* A brain's decision marks its own nodes. Nobody wants to stop at a reroute, or again at each step of a Sequence.
     */
    if (!vertex->branch && kind != RN_NODE_REROUTE_RUN && step->sequence_step == 0)
        rn_emit_mark(emitter, is_event ? RN_MARK_EVENT : RN_MARK_NODE);
}

static void emit_step(RnEmitter *emitter, const RnFlowStep *step) {
    if (step->phase == RN_PHASE_PASS)
        emit_pass(emitter, step->vertex);
    if (step->phase == RN_PHASE_END)
        rn_emit_return(emitter, emitter->ending, emitter->ending != NULL);
    else if (step->phase == RN_PHASE_AGAIN)
        emit_again(emitter, step);
    else if (step->phase == RN_PHASE_PASS || !emit_node(emitter, step))
        go_to(emitter, step, step->next[0]);
}

void rn_emit_flow(RnEmitter *emitter, const RnFlow *flow) {
    g_autofree const RnMarkedLocal **locals_after =
        emitter->marks ? g_new(const RnMarkedLocal *, flow->step_count) : NULL;
    for (unsigned i = 0; i < flow->step_count; i++) {
        const RnFlowStep *step = flow->steps[i];
        emitter->vertex = step->vertex;
        emitter->is_in_loop = step->is_in_loop;
        rn_begin_action(emitter);
        rn_emit_label(emitter, label_of(step));
        unsigned first = emitter->code.instructions->len;
        if (locals_after) {
            emitter->locals = i > 0 ? locals_after[step->dominator->index] : NULL;
            locals_after[i] = rn_locals_after(emitter, step, emitter->locals);
        }
        if (locals_after && step->phase == RN_PHASE_NODE)
            mark_arrival(emitter, step, locals_after[i]);
        emit_step(emitter, step);
        rn_mark_exits(emitter, step, first);
    }
}
