/* The virtual machine: links a module to a host and runs its functions. One thread uses a VM at a time, and any
 * number of VMs can share a module. Host callbacks must not run the VM that called them. */
#pragma once

#include "vm/collections.h"
#include "vm/module.h"
#include "vm/text.h"

enum {
    RN_MAX_CALL_DEPTH = 1000
};

typedef struct RnVm RnVm;

/* A suspended run: its frames and a small header, in one block of the heap. */
typedef struct RnFiber RnFiber;

/* What code runs on. The host owns it, and keeps it in place while any run or fiber is inside it. */
typedef struct {
    RnHandle object;   /* `self`. */
    void *owner;       /* The host's struct for that object, which holds the fields bound `on_owner`. */
    RnSlot *variables; /* Laid out by the code's shape. */
} RnInstance;

typedef enum {
    RN_FAULT_NONE,
    RN_FAULT_INDEX,    /* `detail` is the index and `length` the list's length. */
    RN_FAULT_KEY,      /* `detail` is the start of the missing key. */
    RN_FAULT_DIVISION, /* By zero. */
    RN_FAULT_STEP,     /* A loop's step is zero. */
    RN_FAULT_DEPTH,
    RN_FAULT_MEMORY,
    RN_FAULT_BUDGET,
    RN_FAULT_HOST, /* `detail` is the host's message. */
} RnFaultKind;

typedef struct {
    RnFaultKind kind;
    uint32_t instruction;
    uint32_t length;
    char detail[256];
} RnFault;

typedef enum {
    RN_RUN_DONE,
    RN_RUN_WAITING, /* A host function suspended it. */
    RN_RUN_STOPPED, /* A probe suspended it. */
    RN_RUN_FAULTED, /* It has ended; see rn_vm_fault(). */
    RN_RUN_ENDED,   /* A host function ended it without complaint. */
} RnRunStatus;

/* One call of a host function. */
typedef struct {
    RnVm *vm;
    RnHeap *heap;
    void *context;          /* From RnHost. */
    const void *data;       /* From the binding. */
    const RnImport *import; /* Has the actual types of a generic function. */
    RnInstance *self;
    RnHandle target;
    /* For a binding that `updates`: where its first parameter is stored. args[0] is then unused. */
    RnSlot *place;
    /* Starts as RN_RUN_DONE. Set RN_RUN_WAITING to suspend the run, leaving no results, or RN_RUN_ENDED to end it. */
    RnRunStatus status;
    RnValue args[RN_MAX_PARAMETERS];    /* Borrowed. */
    RnValue results[RN_MAX_PARAMETERS]; /* Those that the import names start empty, and the VM takes them over. */
} RnCall;

typedef void (*RnHostFunction)(RnCall *call);

/* These end the run with a fault once the host function or field setter returns. */
void rn_vm_fail(RnVm *vm, const char *format, ...) __attribute__((format(printf, 2, 3)));
void rn_vm_fail_index(RnVm *vm, double index, uint32_t length);

typedef struct {
    RnHostFunction function;
    const void *data;
    bool updates; /* It changes its first parameter in place, and never suspends. */
} RnFunctionBinding;

/* How to reach a field. The VM reads and writes memory itself where the binding allows, and asks the host otherwise. */
typedef struct {
    const void *data;
    bool on_owner;       /* For `self`, the field is in RnInstance.owner, with no need to look for it. */
    bool read_directly;  /* It is stored as slots at `offset`. */
    bool write_directly; /* So may be written; a number only if within `minimum` and `maximum`. */
    uint32_t offset;
    double minimum, maximum;
    /* A direct write of a number ORs `dirty_mask` into the uint32_t at `dirty_offset`, even when the mask is 0. */
    uint32_t dirty_offset, dirty_mask;
} RnFieldBinding;

/* One call in a run that is probed or suspended; see vm/debug.h. It lasts until the run goes on. */
typedef struct {
    uint32_t instruction;
    RnInstance *self;
    const RnSlot *slots, *outermost;
} RnCallFrame;

/* Only `bind_function` is required; a module that needs a missing callback is refused. */
typedef struct {
    void *context;
    /* These check the import's id and types, and return false if the host has nothing that fits. */
    bool (*bind_function)(void *context, const RnImport *import, RnFunctionBinding *binding);
    bool (*bind_field)(void *context, const RnFieldImport *import, RnFieldBinding *binding);
    /* Give the struct that holds a field, or the object's instance of a shape; or NULL, and the code carries on. */
    void *(*find_holder)(void *context, RnHandle object, const void *field_data, bool for_writing);
    RnInstance *(*find_instance)(void *context, RnHandle object, uint32_t shape);
    /* The first returns an owned value, and the second borrows. */
    RnValue (*read_field)(void *context, void *holder, const void *field_data);
    void (*write_field)(void *context, void *holder, const void *field_data, RnValue value);
    RnObjectNamer name_object;
    /* Called before a probed instruction runs. Returning true stops the run there. */
    bool (*probe)(void *context, const RnCallFrame *frame);
} RnHost;

/* Links a verified module. The module and the heap must outlive the VM; the host is copied. */
RnVm *rn_vm_new(const RnModule *module, RnHeap *heap, const RnHost *host, RnModuleError *error);
/* Every fiber must have ended or been freed. */
void rn_vm_free(RnVm *vm);

/* Runs a function on an instance of its shape, spending the heap's budget. `args` are borrowed, laid out as slots,
 * and have the function's parameter types. If the run is suspended, `*fiber` is set to it. */
RnRunStatus rn_vm_run(RnVm *vm, uint32_t function, RnInstance *self, const RnSlot *args, RnFiber **fiber);

/* Continues `*fiber`, which is replaced if the run is suspended again and otherwise freed and set to NULL. A waiting
 * call gets `results`, which are borrowed and have the types of its import, or empty values if that is NULL. */
RnRunStatus rn_vm_resume(RnVm *vm, RnFiber **fiber, const RnValue *results);

/* The results of the last run that was done, as slots. They are borrowed until the next run. */
const RnSlot *rn_vm_results(const RnVm *vm);
const RnFault *rn_vm_fault(const RnVm *vm);
/* During a host callback, the instruction that caused it. */
uint32_t rn_vm_instruction(const RnVm *vm);
/* Starts a printer that names objects as the VM's own printing does. */
void rn_vm_init_printer(const RnVm *vm, RnPrinter *printer);

/* Patches a probe in or out, at no cost to other instructions. Fails in the middle of a chain of AT instructions. */
bool rn_vm_set_probe(RnVm *vm, uint32_t instruction, bool set);

/* Ends a suspended run, releasing what it holds. */
void rn_fiber_free(RnVm *vm, RnFiber *fiber);
/* Gives a waiting run its results now, as rn_vm_resume() would, for it to go on with later. */
void rn_fiber_answer(RnVm *vm, RnFiber *fiber, const RnValue *results);
/* The instruction that it waits in or stopped before. */
uint32_t rn_fiber_instruction(const RnVm *vm, const RnFiber *fiber);
/* Whether any of its frames runs on an instance other than the one that it started on. */
bool rn_fiber_is_visiting(const RnFiber *fiber);
/* Whether any of its frames runs on an instance that passes `test`. */
bool rn_fiber_any_instance(const RnVm *vm, const RnFiber *fiber, bool (*test)(const RnInstance *instance));
/* Its bytes, and how many of those are frames. */
size_t rn_fiber_size(const RnFiber *fiber, size_t *frame_bytes);
