/* Starting, suspending, resuming and ending runs. */
#include "vm/operations.h"

#include <stdarg.h>
#include <string.h>

static size_t fiber_size(size_t slot_count) {
    return sizeof(RnFiber) + slot_count * sizeof(RnSlot);
}

static void free_block(RnVm *vm, RnFiber **fiber) {
    if (*fiber)
        rn_heap_free(vm->heap, *fiber, fiber_size((*fiber)->slot_count));
    *fiber = NULL;
}

/* Frames are nearly always a few slots, for which a call to memcpy() would cost more than the copy. */
static void copy_slots(RnSlot *restrict to, const RnSlot *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
        __asm__("");
    }
}

static void release_frames(RnVm *vm, const RnOp *op, RnSlot *frame, const RnSlot *first) {
    for (;; op = rn_frame_header(frame)->call, frame -= op->d) {
        rn_release_frame(vm->heap, rn_routine_at(vm, op), frame);
        if (frame == first)
            return;
    }
}

RnRunStatus rn_abandon(RnVm *vm, const RnOp *op, RnSlot *frame, RnRunStatus status) {
    if (status == RN_RUN_FAULTED) {
        vm->fault.instruction = (uint32_t)(op - vm->code);
        if (vm->heap->exhausted)
            vm->fault.kind = RN_FAULT_MEMORY;
        else if (vm->fault.kind == RN_FAULT_NONE)
            vm->fault.kind = RN_FAULT_BUDGET;
        if (vm->fault.kind != RN_FAULT_INDEX && vm->fault.kind != RN_FAULT_KEY && vm->fault.kind != RN_FAULT_HOST)
            vm->fault.detail[0] = '\0';
        vm->heap->exhausted = false;
    }
    release_frames(vm, op, frame, vm->stack + RN_FIRST_FRAME);
    return status;
}

RnRunStatus rn_suspend(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, RnRunStatus status) {
    const RnSlot *first = vm->stack + RN_FIRST_FRAME;
    size_t slot_count = (size_t)(frame - first) + rn_routine_at(vm, op)->size;
    RnFiber *fiber = *vm->fiber;
    if (!fiber || fiber->slot_count != slot_count) {
        free_block(vm, vm->fiber);
        *vm->fiber = fiber = rn_heap_alloc(vm->heap, fiber_size(slot_count));
        if (!fiber)
            return rn_abandon(vm, op, frame, RN_RUN_FAULTED);
    }
    bool is_visiting = false;
    for (const RnSlot *inner = frame; inner != first; inner -= rn_frame_header(inner)->call->d)
        is_visiting |= rn_frame_header(inner)->caller != self;
    *fiber = (RnFiber){(uint32_t)(op - vm->code),
                       (uint32_t)slot_count,
                       status == RN_RUN_STOPPED,
                       frame != first,
                       is_visiting,
                       false,
                       self};
    copy_slots(fiber->slots, first, slot_count);
    rn_heap_charge(vm->heap, slot_count / 4);
    return status;
}

void rn_release_results(RnVm *vm) {
    for (uint32_t i = 0; i < vm->held->input_count; i++)
        if (vm->held->inputs[i].is_ref)
            rn_release(vm->heap, vm->stack[i].ref);
    vm->held = NULL;
}

static void begin(RnVm *vm, RnFiber **fiber) {
    if (vm->held)
        rn_release_results(vm);
    vm->fiber = fiber;
    vm->fault.kind = RN_FAULT_NONE;
    vm->heap->exhausted = false;
}

static __attribute__((noinline)) void pass_mixed_arguments(const RnVm *vm, uint32_t function, const RnSlot *args,
                                                           RnSlot *frame) {
    const RnRoutine *routine = &vm->routines[function];
    RnTypeList parameters = vm->module->functions[function].parameters;
    RnSlot *scalar = frame, *ref = frame + routine->first_ref;
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (rn_type_is_ref(parameters.types[i]))
            (ref++)->ref = rn_retain((args++)->ref);
        for (uint32_t part = 0; !rn_type_is_ref(parameters.types[i]) && part < rn_type_width(parameters.types[i]);
             part++)
            *scalar++ = *args++;
    }
    while (ref < frame + routine->size)
        (ref++)->ref = NULL;
}

RnRunStatus rn_vm_run(RnVm *vm, uint32_t function, RnInstance *self, const RnSlot *args, RnFiber **fiber) {
    const RnRoutine *routine = &vm->routines[function];
    RnSlot *frame = vm->stack + RN_FIRST_FRAME;
    if (routine->first_ref == routine->size)
        copy_slots(frame, args, routine->parameter_count);
    else
        pass_mixed_arguments(vm, function, args, frame);
    *fiber = NULL;
    begin(vm, fiber);
    /* The host charges for the event. This is the part of the cost that grows with the function. */
    vm->heap->budget -= routine->cost - 1;
    return rn_interpret(vm, routine->code, frame, self, 0, routine->code->handler);
}

RnRunStatus rn_vm_resume(RnVm *vm, RnFiber **fiber, const RnValue *results) {
    const RnFiber *saved = *fiber;
    const RnOp *op = &vm->code[saved->instruction];
    RnSlot *first = vm->stack + RN_FIRST_FRAME, *frame = rn_innermost_frame(vm, saved, first);
    copy_slots(first, saved->slots, saved->slot_count);
    unsigned depth = 0;
    for (const RnSlot *inner = frame; inner != first; inner -= rn_frame_header(inner)->call->d)
        depth++;
    const void *handler;
    if (saved->is_stopped) {
        handler = vm->handlers->single[vm->notes[saved->instruction].kind];
    } else {
        if (!saved->is_answered)
            rn_site_give(vm->heap, op->site, frame, (const RnSlot *)results);
        handler = (++op)->handler;
    }
    begin(vm, fiber);
    RnRunStatus status = rn_interpret(vm, op, frame, saved->self, depth, handler);
    if (status != RN_RUN_WAITING && status != RN_RUN_STOPPED)
        free_block(vm, fiber);
    return status;
}

const RnSlot *rn_vm_results(const RnVm *vm) {
    return vm->stack;
}

uint32_t rn_vm_instruction(const RnVm *vm) {
    return (uint32_t)(vm->op - vm->code);
}

void rn_vm_init_printer(const RnVm *vm, RnPrinter *printer) {
    rn_printer_init(printer, vm->heap, vm->host.name_object, vm->host.context);
}

/* Faults */

const RnFault *rn_vm_fault(const RnVm *vm) {
    return &vm->fault;
}

static void set_fault(RnVm *vm, RnFaultKind kind, const char *detail) {
    size_t length = strnlen(detail, sizeof vm->fault.detail - 1);
    while (length > 0 && (detail[length] & 0xc0) == 0x80)
        length--;
    if (vm->fault.kind != RN_FAULT_NONE)
        return;
    vm->fault.kind = kind;
    memcpy(vm->fault.detail, detail, length);
    vm->fault.detail[length] = '\0';
}

void rn_vm_fail(RnVm *vm, const char *format, ...) {
    /* Longer than the detail, so that it can be cut between characters. */
    char message[sizeof vm->fault.detail + 8];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    set_fault(vm, RN_FAULT_HOST, message);
}

void rn_vm_fail_index(RnVm *vm, double index, uint32_t length) {
    char number[RN_NUMBER_TEXT_SIZE];
    rn_number_print(index, number);
    vm->fault.length = length;
    set_fault(vm, RN_FAULT_INDEX, number);
}

void rn_fail_key(RnVm *vm, const RnText *key) {
    set_fault(vm, RN_FAULT_KEY, rn_text_string(key));
}

/* Fibers */

void rn_fiber_free(RnVm *vm, RnFiber *fiber) {
    if (fiber)
        release_frames(vm, &vm->code[fiber->instruction], rn_innermost_frame(vm, fiber, fiber->slots), fiber->slots);
    free_block(vm, &fiber);
}

void rn_fiber_answer(RnVm *vm, RnFiber *fiber, const RnValue *results) {
    rn_site_give(vm->heap, vm->code[fiber->instruction].site, rn_innermost_frame(vm, fiber, fiber->slots),
                 (const RnSlot *)results);
    fiber->is_answered = true;
}

uint32_t rn_fiber_instruction(const RnVm *vm, const RnFiber *fiber) {
    return fiber->instruction;
}

bool rn_fiber_is_visiting(const RnFiber *fiber) {
    return fiber->is_visiting;
}

bool rn_fiber_any_instance(const RnVm *vm, const RnFiber *fiber, bool (*test)(const RnInstance *instance)) {
    const RnSlot *frame = rn_innermost_frame(vm, fiber, fiber->slots);
    for (; frame != fiber->slots; frame -= rn_frame_header(frame)->call->d)
        if (test(rn_frame_header(frame)->caller))
            return true;
    return test(fiber->self);
}

size_t rn_fiber_size(const RnFiber *fiber, size_t *frame_bytes) {
    if (frame_bytes)
        *frame_bytes = fiber->slot_count * sizeof(RnSlot);
    return fiber_size(fiber->slot_count);
}
