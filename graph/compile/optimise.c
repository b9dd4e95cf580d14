/* Improves a function's code. Each pass takes time in proportion to its length. */
#include "graph/compile/code.h"

enum {
    /* How far a pass follows jumps, or looks back for the instruction that made a value. */
    REACH = 8
};

typedef struct {
    unsigned reads, writes;
} Count;

static void compact(RnCode *code) {
    unsigned length = 0;
    for (unsigned i = 0; i < code->instructions->len; i++)
        if (rn_code_at(code, i)->opcode != RN_IR_REMOVED)
            *rn_code_at(code, length++) = *rn_code_at(code, i);
    g_array_set_size(code->instructions, length);
}

/* Jumps */

/* For each position, that of the first real instruction from there on. */
static unsigned *find_next_real(const RnCode *code) {
    unsigned length = code->instructions->len, *next = g_new(unsigned, length + 1);
    next[length] = length;
    for (unsigned i = length; i-- > 0;)
        next[i] = rn_ir_is_real(rn_code_at(code, i)) ? i : next[i + 1];
    return next;
}

static void thread_jumps(RnCode *code) {
    g_autofree unsigned *labels = rn_code_find_labels(code);
    g_autofree unsigned *next = find_next_real(code);
    for (unsigned i = 0; i < code->instructions->len; i++) {
        RnIr *ir = rn_code_at(code, i);
        RnArg *target = ir->opcode == RN_OP_JUMP || rn_opcode_is_test(ir->opcode) ? rn_ir_target(ir) : NULL;
        for (unsigned hops = 0; target && hops < REACH; hops++) {
            const RnIr *there = rn_code_at(code, next[labels[target->index]]);
            if (ir->opcode == RN_OP_JUMP && there->opcode == RN_OP_RETURN && there->args[0].index == 0) {
                *ir = *there;
                break;
            }
            /* A test that went backwards would need a loop instruction of its own. */
            if (there->opcode != RN_OP_JUMP || (ir->opcode != RN_OP_JUMP && labels[there->args[0].index] < i))
                break;
            *target = there->args[0];
        }
    }
}

static void remove_unreachable(RnCode *code) {
    unsigned length = code->instructions->len;
    g_autofree unsigned *labels = rn_code_find_labels(code);
    g_autofree bool *is_reached = g_new0(bool, length + 1);
    is_reached[0] = true;
    for (unsigned i = 0; i < length; i++) {
        RnIr *ir = rn_code_at(code, i);
        const RnArg *target = is_reached[i] ? rn_ir_target(ir) : NULL;
        /* The allocator relies on every loop having a way in from above, so a dead way in has to stay. */
        if (target && labels[target->index] < i && !is_reached[labels[target->index]])
            return;
        if (target)
            is_reached[labels[target->index]] = true;
        is_reached[i + 1] |= is_reached[i] && !rn_opcode_leaves(ir->opcode);
    }
    for (unsigned i = 0; i < length; i++)
        if (!is_reached[i])
            rn_code_at(code, i)->opcode = RN_IR_REMOVED;
}

static void remove_unused_labels(RnCode *code) {
    g_autofree bool *is_used = g_new0(bool, code->label_count + 1);
    for (unsigned i = 0; i < code->instructions->len; i++)
        if (rn_ir_target(rn_code_at(code, i)))
            is_used[rn_ir_target(rn_code_at(code, i))->index] = true;
    for (unsigned i = 0; i < code->instructions->len; i++)
        if (rn_code_at(code, i)->opcode == RN_IR_LABEL && !is_used[rn_code_at(code, i)->args[0].index])
            rn_code_at(code, i)->opcode = RN_IR_REMOVED;
    compact(code);
}

static void remove_short_jumps(RnCode *code) {
    g_autofree unsigned *labels = rn_code_find_labels(code);
    g_autofree unsigned *next = find_next_real(code);
    for (unsigned i = 0; i + 1 < code->instructions->len; i++) {
        RnIr *ir = rn_code_at(code, i), *after = ir + 1;
        if (ir->opcode == RN_OP_JUMP && next[labels[ir->args[0].index]] == next[i + 1]) {
            ir->opcode = RN_IR_REMOVED;
        } else if (rn_opcode_is_test(ir->opcode) && after->opcode == RN_OP_JUMP && labels[after->args[0].index] > i &&
                   next[labels[rn_ir_target(ir)->index]] == next[i + 2]) {
            ir->opcode = rn_opposite_test(ir->opcode);
            *rn_ir_target(ir) = after->args[0];
            after->opcode = RN_IR_REMOVED;
        }
    }
}

/* Values */

static Count *count_uses(const RnCode *code) {
    Count *counts = g_new0(Count, code->registers->len + 1);
    for (unsigned i = 0; i < code->parameter_count; i++)
        counts[i].writes = 1;
    for (unsigned i = 0; i < code->instructions->len; i++) {
        for (RnRegisterUse use = {rn_code_at(code, i)}; rn_next_use(&use);) {
            counts[use.arg->index].reads += use.reads;
            counts[use.arg->index].writes += use.writes;
        }
    }
    return counts;
}

/* Whether all that the instruction does is write its first operand, with no fault and no warning. */
static bool is_harmless(unsigned opcode) {
    if (opcode <= RN_OP_MAX)
        return opcode != RN_OP_DIVIDE && opcode != RN_OP_REMAINDER;
    return (opcode >= RN_OP_MOVE_REF && opcode <= RN_OP_LENGTH) || opcode == RN_OP_GET_VARIABLE ||
           opcode == RN_OP_GET_VARIABLE_REF;
}

static void remove_ir(RnIr *ir, Count *counts) {
    for (RnRegisterUse use = {ir}; rn_next_use(&use);) {
        counts[use.arg->index].reads -= use.reads;
        counts[use.arg->index].writes -= use.writes;
    }
    ir->opcode = RN_IR_REMOVED;
}

static void remove_unread(RnCode *code, Count *counts) {
    for (unsigned i = code->instructions->len; i-- > 0;) {
        RnIr *ir = rn_code_at(code, i);
        if (is_harmless(ir->opcode) && counts[ir->args[0].index].reads == 0)
            remove_ir(ir, counts);
    }
    compact(code);
}

static bool is_passed_once(const Count *counts, RnArg arg) {
    return counts[arg.index].reads == 1 && counts[arg.index].writes == 1;
}

/* Makes the instruction that worked a value out write it where the move at `at` would put it. */
static void absorb_move(RnCode *code, Count *counts, unsigned at) {
    RnIr *move = rn_code_at(code, at);
    RnArg to = move->args[0], from = move->args[1];
    for (unsigned i = at; i-- > 0 && at - i <= REACH && is_passed_once(counts, from);) {
        RnIr *ir = rn_code_at(code, i);
        RnArg *result = NULL;
        bool reads_target = false, writes_target = false;
        for (RnRegisterUse use = {ir}; rn_next_use(&use);) {
            result = use.arg->index == from.index ? use.arg : result;
            reads_target |= use.arg->index == to.index && use.reads;
            writes_target |= use.arg->index == to.index && use.writes;
        }
        if (result && !writes_target) {
            *result = to;
            move->opcode = RN_IR_REMOVED;
        }
        if (result || reads_target || writes_target || ir->opcode == RN_IR_LABEL || rn_ir_target(ir))
            return;
    }
}

static void fuse_product(RnIr *product, RnIr *sum, const Count *counts) {
    bool by_constant = product->opcode == RN_OP_MULTIPLY_K, subtracts = sum->opcode == RN_OP_SUBTRACT;
    if ((product->opcode != RN_OP_MULTIPLY && !by_constant) ||
        !(sum->opcode == RN_OP_ADD || (subtracts && by_constant)) || !is_passed_once(counts, product->args[0]))
        return;
    bool is_second = sum->args[2].index == product->args[0].index;
    if (!is_second && (subtracts || sum->args[1].index != product->args[0].index))
        return;
    RnArg factor = subtracts ? rn_number_arg(-product->args[2].number) : product->args[2];
    *sum = (RnIr){by_constant ? RN_OP_ADD_PRODUCT_K : RN_OP_ADD_PRODUCT,
                  sum->origin,
                  {sum->args[0], sum->args[is_second ? 1 : 2], product->args[1], factor}};
    product->opcode = RN_IR_REMOVED;
}

void rn_code_optimise(RnCode *code) {
    thread_jumps(code);
    /* Removing one jump can leave another short, or a label unused. */
    for (unsigned round = 0; round < 2; round++) {
        remove_unreachable(code);
        remove_unused_labels(code);
        remove_short_jumps(code);
    }
    remove_unused_labels(code);
    g_autofree Count *counts = count_uses(code);
    remove_unread(code, counts);
    for (unsigned i = 1; i < code->instructions->len; i++) {
        RnIr *ir = rn_code_at(code, i);
        if (ir->opcode == RN_OP_MOVE || ir->opcode == RN_OP_MOVE_REF)
            absorb_move(code, counts, i);
        else
            fuse_product(ir - 1, ir, counts);
    }
}
