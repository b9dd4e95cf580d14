/* Looking into runs. */
#include "vm/debug.h"

#include "vm/operations.h"

#include <assert.h>

bool rn_do_probe(RnVm *vm, const RnOp *op, const RnSlot *frame, RnInstance *self) {
    vm->op = op;
    return vm->host.probe(vm->host.context,
                          &(RnCallFrame){(uint32_t)(op - vm->code), self, frame, vm->stack + RN_FIRST_FRAME});
}

void rn_vm_narrow_probe(RnVm *vm, uint32_t mark, RnHandle one, RnHandle other) {
    assert(vm->notes[mark].kind == RN_DO_MARK && vm->notes[mark].probed);
    vm->code[mark].handler = vm->handlers->single[RN_DO_NARROW_PROBE];
    vm->code[mark].one_probed = one;
    vm->code[mark].other_probed = other;
}

RnCallFrame rn_fiber_frame(const RnVm *vm, const RnFiber *fiber) {
    return (RnCallFrame){fiber->instruction, fiber->self, rn_innermost_frame(vm, fiber, fiber->slots), fiber->slots};
}

bool rn_frame_leave(const RnVm *vm, RnCallFrame *frame) {
    if (frame->slots == frame->outermost)
        return false;
    const RnFrameHeader *header = rn_frame_header(frame->slots);
    *frame = (RnCallFrame){(uint32_t)(header->call - vm->code), header->caller, frame->slots - header->call->d,
                           frame->outermost};
    return true;
}

uint32_t rn_frame_read_mark(const RnVm *vm, const RnCallFrame *frame, uint32_t mark, RnTypedValue *values,
                            uint32_t room) {
    if (vm->notes[mark].kind != RN_DO_MARK || vm->notes[mark].function != vm->notes[frame->instruction].function)
        return 0;
    const RnSite *site = vm->code[mark].site;
    uint32_t count = 0;
    for (uint32_t i = 0; i < site->input_count && count < room; count++) {
        values[count] = (RnTypedValue){site->inputs[i].type};
        for (uint32_t part = 0; part < rn_type_width(values[count].type); part++)
            values[count].value.slots[part] = rn_operand_read(&site->inputs[i++], frame->slots);
    }
    return count;
}
