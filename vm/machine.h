/* The inside of the VM: code as it is linked, and the stack.
 *
 * The stack is a row of frames. Each is a header, then the scalar registers, then the references. It holds no pointer
 * into itself, so a run is suspended by copying its frames out, and every run can use the same stack. */
#pragma once

#include "vm/handlers.h"
#include "vm/vm.h"

typedef struct RnOp RnOp;

/* One slot that an instruction takes or gives. */
typedef struct {
    RnSlot constant;
    const RnType *type; /* In FORMAT and MARK, on the first slot of each value. */
    uint32_t to;        /* Its place among the slots that receive the list, or that the list is filled from. */
    uint16_t slot;      /* In the frame, unless it is a constant. */
    bool is_constant, is_ref;
} RnOperand;

typedef struct {
    const RnOp *code;
    uint16_t first_ref, size; /* Slots of its frame. */
    uint16_t parameter_count; /* Slots. */
    uint32_t cost;            /* Of a call. */
    uint32_t shape;
} RnRoutine;

/* What does not fit in an RnOp. */
typedef struct {
    uint32_t input_count, output_count;
    RnOperand *inputs, *outputs;
    const RnType *type;       /* Of what is made, or of the place that is acted on. */
    const RnRoutine *routine; /* That is called, or left. */
    const RnFieldBinding *field;
    const RnImport *import;
    RnFunctionBinding function;
} RnSite;

/* An instruction as it runs. Registers are slots of the frame, at their operands' positions. A call keeps its first
 * result in `a` and the distance to the new frame in `d`; a backward jump keeps its cost in `d`. */
struct RnOp {
    const void *handler;
    union {
        struct {
            uint16_t a, b, c, d;
        };
        uint16_t registers[RN_MAX_OPERANDS];
        RnHandle one_probed; /* The objects that a narrowed probe is for. */
    };
    union {
        const RnOp *target;
        size_t offset;
        RnHandle other_probed;
    };
    union {
        RnSlot constant;
        const RnSite *site;
        const RnFieldBinding *field;
        const RnType *type;
    };
};

/* A host that has no dirty bits may point them at any part of its holder. */
typedef uint32_t __attribute__((may_alias)) RnDirtyBits;

typedef struct __attribute__((may_alias)) {
    const RnOp *call;
    RnInstance *caller;
} RnFrameHeader;

enum {
    RN_SELF_SLOT = UINT16_MAX,
    RN_HEADER_SLOTS = sizeof(RnFrameHeader) / sizeof(RnSlot),
    /* The stack starts with a frame that only receives a run's results. */
    RN_FIRST_FRAME = 2 * RN_MAX_PARAMETERS + RN_HEADER_SLOTS,
};

/* What is seldom needed of an instruction. */
typedef struct {
    uint32_t function;
    uint8_t kind; /* RnHandlerKind, as if it were not paired or probed. */
    bool probed;
} RnOpNote;

struct RnVm {
    RnHeap *heap;
    RnSlot *stack;
    RnRoutine *routines;
    RnOp *code;
    RnOpNote *notes;
    const RnOp *op;     /* That made the current host callback. */
    RnFiber **fiber;    /* Where the current run goes if it is suspended. */
    const RnSite *held; /* The RETURN whose references are among the results, or NULL. */
    RnOp entry[2];      /* The call that the first frame returns to, and the halt after it. */
    RnHost host;
    RnFault fault;
    RnCall call;
    const RnModule *module;
    const RnHandlers *handlers;
    RnText **texts;
    RnFunctionBinding *functions;
    RnFieldBinding *fields;
    RnSite *sites;
    RnOperand *operands;
};

struct RnFiber {
    uint32_t instruction;
    uint32_t slot_count : 28;
    bool is_stopped : 1; /* Before its instruction, rather than waiting inside it. */
    bool is_nested : 1;  /* It has more than one frame. */
    bool is_visiting : 1;
    bool is_answered : 1; /* The call that it waits in has its results already. */
    RnInstance *self;     /* Of the innermost frame. */
    RnSlot slots[];       /* The stack from its first frame on. */
};

/* Runs from `op`, entering it through `handler`. With a NULL `op` it only sets the VM's `handlers`. */
RnRunStatus rn_interpret(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, unsigned depth,
                         const void *handler);

/* These two take the run's frames off the stack, and return its status. */
RnRunStatus rn_suspend(RnVm *vm, const RnOp *op, RnSlot *frame, RnInstance *self, RnRunStatus status);
RnRunStatus rn_abandon(RnVm *vm, const RnOp *op, RnSlot *frame, RnRunStatus status);

void rn_release_results(RnVm *vm);

static inline RnFrameHeader *rn_frame_header(const RnSlot *frame) {
    return (RnFrameHeader *)(frame - RN_HEADER_SLOTS);
}

static inline const RnRoutine *rn_routine_at(const RnVm *vm, const RnOp *op) {
    return &vm->routines[vm->notes[op - vm->code].function];
}

/* Where a fiber's innermost frame is, if its first is at `first`. */
static inline RnSlot *rn_innermost_frame(const RnVm *vm, const RnFiber *fiber, const RnSlot *first) {
    if (!fiber->is_nested)
        return (RnSlot *)first;
    return (RnSlot *)first + fiber->slot_count - rn_routine_at(vm, &vm->code[fiber->instruction])->size;
}

static inline RnSlot rn_operand_read(const RnOperand *operand, const RnSlot *frame) {
    return *(operand->is_constant ? &operand->constant : &frame[operand->slot]);
}

/* Takes over `value`. */
static inline void rn_operand_write(RnHeap *heap, const RnOperand *operand, RnSlot *frame, RnSlot value) {
    RnSlot old = frame[operand->slot];
    frame[operand->slot] = value;
    if (operand->is_ref)
        rn_release(heap, old.ref);
}

/* Copies the slots of one value, or empty ones if `value` is NULL, to the site's outputs. */
static inline void rn_site_give(RnHeap *heap, const RnSite *site, RnSlot *frame, const RnSlot *value) {
    for (uint32_t i = 0; i < site->output_count; i++) {
        const RnOperand *output = &site->outputs[i];
        RnSlot slot = value ? value[output->to] : (RnSlot){0};
        if (output->is_ref)
            rn_retain(slot.ref);
        rn_operand_write(heap, output, frame, slot);
    }
}

static inline void rn_release_frame(RnHeap *heap, const RnRoutine *routine, RnSlot *frame) {
    for (unsigned slot = routine->first_ref; slot < routine->size; slot++)
        rn_release(heap, frame[slot].ref);
}

/* Whether the run may go on after something that could fail, allocate or spend. */
static inline bool rn_is_healthy(const RnVm *vm) {
    return vm->fault.kind == RN_FAULT_NONE && !vm->heap->exhausted && vm->heap->budget >= 0;
}
