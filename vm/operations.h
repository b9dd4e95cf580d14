/* The work of instructions that is too long to sit in the interpreter's loop. What returns a bool gives false, and
 * what returns a place gives NULL, when the run must end with a fault. */
#pragma once

#include "vm/arithmetic.h"
#include "vm/machine.h"

void rn_fail_key(RnVm *vm, const RnText *key);

bool rn_do_format(RnVm *vm, const RnOp *op, RnSlot *frame);
bool rn_do_make_list(RnVm *vm, const RnOp *op, RnSlot *frame);
bool rn_do_make_record(RnVm *vm, const RnOp *op, RnSlot *frame);
bool rn_do_append(RnVm *vm, const RnSite *site, const RnSlot *frame, RnSlot *place);
bool rn_do_update(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, RnSlot *place);
void rn_do_return(RnVm *vm, const RnSite *site, RnSlot *frame);
/* Returns whether the run is to stop. */
bool rn_do_probe(RnVm *vm, const RnOp *op, const RnSlot *frame, RnInstance *self);

bool rn_do_read_field(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self);
bool rn_do_write_field(RnVm *vm, const RnOp *op, const RnSlot *frame, RnInstance *self);
/* Runs the whole chain that starts with this AT_FIELD, since the field may have to be written back. */
bool rn_do_field_chain(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self);

bool rn_has_entry(RnVm *vm, const RnMap *map, RnText *key);
RnSlot *rn_entry_to_read(RnVm *vm, const RnMap *map, RnText *key);
RnSlot *rn_entry_to_write(RnVm *vm, RnSlot *place, const RnType *type, RnText *key, bool may_add);

static inline RnHandle rn_target(uint16_t slot, const RnSlot *frame, const RnInstance *self) {
    return slot == RN_SELF_SLOT ? self->object : frame[slot].object;
}

/* The quick test. It passes no wrong index, and the two functions after it deal with all that it does not pass. */
static inline bool rn_has_index(const RnList *list, double index) {
    return __builtin_expect(list && rn_fits_32_bits(index) && (uint32_t)index < list->ref.length, true);
}

RnSlot *rn_item_to_read(RnVm *vm, RnList *list, double index);
RnSlot *rn_item_to_write(RnVm *vm, RnSlot *place, double index);

static inline RnSlot *rn_member_to_read(RnRecord *record, size_t slot) {
    static const RnSlot empty[2];
    return record ? &record->slots[slot] : (RnSlot *)empty;
}

static inline __attribute__((always_inline)) RnSlot *rn_member_to_write(RnVm *vm, const RnOp *op, RnSlot *place) {
    if ((!place->ref || place->ref->holders > 1) && !rn_record_own(vm->heap, &place->record, op->type))
        return NULL;
    return &place->record->slots[op->offset];
}

static inline void rn_do_store(RnHeap *heap, const RnSite *site, const RnSlot *frame, RnSlot *place) {
    RnSlot first = rn_operand_read(site->inputs, frame);
    if (site->inputs->is_ref) {
        rn_retain(first.ref);
        rn_release(heap, place->ref);
    }
    place[0] = first;
    if (site->input_count == 2)
        place[1] = rn_operand_read(site->inputs + 1, frame);
}

/* Fills a new frame with a call's arguments and empty references. */
static inline void rn_pass_arguments(const RnSite *site, const RnSlot *frame, RnSlot *callee) {
    for (unsigned slot = site->routine->first_ref; slot < site->routine->size; slot++)
        callee[slot].ref = NULL;
    for (const RnOperand *input = site->inputs, *end = input + site->input_count; input < end; input++) {
        callee[input->to] = rn_operand_read(input, frame);
        if (input->is_ref)
            rn_retain(callee[input->to].ref);
    }
}

/* Calls a host function, and hands its results to the frame. RnCall.status says whether the run goes on. */
static inline __attribute__((always_inline)) bool rn_do_host(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self,
                                                             RnHandle target) {
    const RnSite *site = op->site;
    RnCall *call = &vm->call;
    RnSlot *args = (RnSlot *)call->args, *results = (RnSlot *)call->results;
    vm->op = op;
    call->data = site->function.data;
    call->import = site->import;
    call->self = self;
    call->target = target;
    call->status = RN_RUN_DONE;
    for (const RnOperand *input = site->inputs, *end = input + site->input_count; input < end; input++)
        args[input->to] = rn_operand_read(input, frame);
    for (uint32_t i = 0; i < site->output_count; i++)
        results[site->outputs[i].to].bits = 0;
    site->function.function(call);
    for (const RnOperand *output = site->outputs, *end = output + site->output_count; output < end; output++)
        rn_operand_write(vm->heap, output, frame, results[output->to]);
    vm->heap->budget--;
    return rn_is_healthy(vm);
}
