#include "graph/compile/code.h"

#include <string.h>

static const char *signature_of(const RnIr *ir) {
    return rn_ir_is_real(ir) ? rn_opcodes[ir->opcode].signature : "";
}

RnArg *rn_ir_target(RnIr *ir) {
    if (ir->opcode < RN_OP_JUMP || ir->opcode > RN_OP_FOR_UP)
        return NULL;
    return &ir->args[strlen(signature_of(ir)) - 1];
}

bool rn_next_use(RnRegisterUse *use) {
    const char *signature = signature_of(use->ir);
    for (char letter; (letter = signature[use->position]); use->position++, use->item = 0) {
        RnArg *operand = &use->ir->args[use->position];
        bool is_list = operand->kind == RN_ARG_LIST;
        while (use->item < (is_list ? operand->index : 1)) {
            use->arg = is_list ? &operand->items[use->item] : operand;
            use->item++;
            use->reads = letter != 'd' && letter != 'D' && letter != 'o';
            use->writes = !use->reads || letter == 'u' || letter == 'U';
            if (use->arg->kind == RN_ARG_REGISTER)
                return true;
        }
    }
    return false;
}

unsigned *rn_code_find_labels(const RnCode *code) {
    unsigned *positions = g_new0(unsigned, code->label_count + 1);
    for (unsigned i = 0; i < code->instructions->len; i++)
        if (rn_code_at(code, i)->opcode == RN_IR_LABEL)
            positions[rn_code_at(code, i)->args[0].index] = i;
    return positions;
}

void rn_code_close_loops(RnCode *code) {
    g_autofree unsigned *positions = rn_code_find_labels(code);
    g_autoptr(GArray) old = code->instructions;
    GArray *closed = code->instructions = g_array_sized_new(FALSE, FALSE, sizeof(RnIr), old->len);
    for (unsigned i = 0; i < old->len; i++) {
        RnIr ir = g_array_index(old, RnIr, i);
        RnArg *target = rn_ir_target(&ir);
        bool goes_back = target && positions[target->index] < i;
        if (goes_back && ir.opcode == RN_OP_JUMP)
            ir.opcode = RN_OP_LOOP;
        if (!goes_back || !strchr(signature_of(&ir), 'j')) {
            if (ir.opcode != RN_IR_REMOVED)
                g_array_append_val(closed, ir);
            continue;
        }
        RnArg back = *target, onward = rn_label_new(code);
        if (rn_opcode_is_test(ir.opcode)) {
            ir.opcode = rn_opposite_test(ir.opcode);
            *target = onward;
            g_array_append_val(closed, ir);
        } else {
            *target = rn_label_new(code);
            RnIr detour[] = {ir, {RN_OP_JUMP, ir.origin, {onward}}, {RN_IR_LABEL, ir.origin, {*target}}};
            g_array_append_vals(closed, detour, G_N_ELEMENTS(detour));
        }
        RnIr loop[] = {{RN_OP_LOOP, ir.origin, {back}}, {RN_IR_LABEL, ir.origin, {onward}}};
        g_array_append_vals(closed, loop, G_N_ELEMENTS(loop));
    }
}
