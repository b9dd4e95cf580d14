/* Code for conditions. They become jumps, and a bool is made only where one is kept. */
#include "graph/compile/emitter.h"

static void emit_jump_on(RnEmitter *emitter, unsigned test, bool wanted, RnArg a, RnArg b, RnArg label) {
    rn_emit_ir(emitter, (RnIr){wanted ? test : rn_opposite_test(test), .args = {a, b, label}});
}

static bool compare(RnNodeKind kind, double a, double b) {
    switch (kind) {
    case RN_NODE_LESS:
        return a < b;
    case RN_NODE_AT_MOST:
        return a <= b;
    case RN_NODE_GREATER:
        return a > b;
    case RN_NODE_AT_LEAST:
        return a >= b;
    default:
        return a == b;
    }
}

static void compare_scalars(RnEmitter *emitter, RnNodeKind kind, RnArg a, RnArg b, bool wanted, RnArg label) {
    static const struct {
        RnNodeKind mirror;
        unsigned with_constant, with_register;
    } tests[] = {
        [RN_NODE_EQUAL] = {RN_NODE_EQUAL, RN_OP_IF_EQUAL_K, RN_OP_IF_EQUAL},
        [RN_NODE_LESS] = {RN_NODE_GREATER, RN_OP_IF_LESS_K, RN_OP_IF_LESS},
        [RN_NODE_AT_MOST] = {RN_NODE_AT_LEAST, RN_OP_IF_AT_MOST_K, RN_OP_IF_AT_MOST},
        [RN_NODE_GREATER] = {RN_NODE_LESS, RN_OP_IF_GREATER_K},
        [RN_NODE_AT_LEAST] = {RN_NODE_AT_MOST, RN_OP_IF_AT_LEAST_K},
    };
    if (a.kind == RN_ARG_NUMBER && b.kind == RN_ARG_NUMBER) {
        if (compare(kind, a.number, b.number) == wanted)
            RN_EMIT(emitter, JUMP, label);
    } else if (b.kind == RN_ARG_NUMBER) {
        emit_jump_on(emitter, tests[kind].with_constant, wanted, a, b, label);
    } else if (a.kind == RN_ARG_NUMBER || !tests[kind].with_register) {
        compare_scalars(emitter, tests[kind].mirror, b, a, wanted, label);
    } else {
        emit_jump_on(emitter, tests[kind].with_register, wanted, a, b, label);
    }
}

void rn_emit_comparison(RnEmitter *emitter, RnNodeKind kind, RnHeld a, RnHeld b, bool wanted, RnArg label) {
    if (kind == RN_NODE_NOT_EQUAL) {
        rn_emit_comparison(emitter, RN_NODE_EQUAL, a, b, !wanted, label);
    } else if (rn_type_is_ref(a.type)) {
        RnArg first = rn_in_register(emitter, a.parts[0]);
        emit_jump_on(emitter, RN_OP_IF_SAME, wanted, first, rn_in_register(emitter, b.parts[0]), label);
    } else if (a.type->kind == RN_TYPE_VEC2) {
        RnArg done = rn_label_new(&emitter->code);
        compare_scalars(emitter, kind, a.parts[0], b.parts[0], false, wanted ? done : label);
        compare_scalars(emitter, kind, a.parts[1], b.parts[1], wanted, label);
        rn_emit_label(emitter, done);
    } else {
        compare_scalars(emitter, kind, a.parts[0], b.parts[0], wanted, label);
    }
}

void rn_emit_truth(RnEmitter *emitter, RnArg value, bool wanted, RnArg label) {
    compare_scalars(emitter, RN_NODE_EQUAL, value, rn_number_arg(0), !wanted, label);
}

static void emit_test_node(RnEmitter *emitter, const RnVertex *vertex, bool wanted, RnArg label) {
    RnNodeKind kind = vertex->form->kind;
    const RnVertex *reader = emitter->vertex;
    emitter->vertex = vertex;
    if (kind == RN_NODE_NOT) {
        rn_emit_test(emitter, vertex->inputs, !wanted, label);
    } else if (kind == RN_NODE_AND || kind == RN_NODE_OR) {
        bool deciding = kind == RN_NODE_OR;
        RnArg done = rn_label_new(&emitter->code);
        rn_emit_test(emitter, &vertex->inputs[0], deciding, deciding == wanted ? label : done);
        unsigned mark = rn_begin_optional(emitter);
        rn_emit_test(emitter, &vertex->inputs[1], wanted, label);
        rn_end_optional(emitter, mark);
        rn_emit_label(emitter, done);
    } else {
        const RnHeld *values = rn_emit_arguments(emitter, vertex, 0);
        rn_emit_comparison(emitter, kind, values[0], values[1], wanted, label);
    }
    emitter->vertex = reader;
}

void rn_emit_test(RnEmitter *emitter, const RnVertexInput *input, bool wanted, RnArg label) {
    const RnVertex *source = input->from;
    /* A test that many nodes read is made a bool, so that it is worked out once. */
    bool is_shared =
        source && source->outputs[input->output].readers > 1 && !rn_node_kind_is_comparison(source->form->kind);
    bool is_shown = source && emitter->marks && !source->formula_pin;
    if (rn_node_kind_is_test(rn_input_kind(input)) && !is_shared && !is_shown && !rn_is_worked_out(emitter, source))
        emit_test_node(emitter, source, wanted, label);
    else
        rn_emit_truth(emitter, rn_emit_input(emitter, input).parts[0], wanted, label);
}

RnHeld rn_emit_answer(RnEmitter *emitter, const RnVertex *vertex) {
    RnHeld answer = rn_held_new(emitter, &rn_type_bool);
    RnArg done = rn_label_new(&emitter->code);
    RN_EMIT(emitter, LOAD, answer.parts[0], rn_number_arg(0));
    unsigned length = emitter->code.instructions->len;
    emit_test_node(emitter, vertex, false, done);
    RN_EMIT(emitter, LOAD, answer.parts[0], rn_number_arg(1));
    rn_emit_label(emitter, done);
    /* A constant test leaves nothing, or one jump to the end. */
    const RnIr *first = rn_code_at(&emitter->code, length);
    if (first->opcode == RN_OP_LOAD && first->args[0].index == answer.parts[0].index)
        return rn_held_number(answer.type, 1);
    return first->opcode == RN_OP_JUMP && first->args[0].index == done.index ? rn_held_number(answer.type, 0) : answer;
}
