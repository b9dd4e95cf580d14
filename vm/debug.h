/* What a debugger needs of the VM: looking into runs, and moving them to edited code. */
#pragma once

#include "vm/vm.h"

/* A suspended run's innermost frame. */
RnCallFrame rn_fiber_frame(const RnVm *vm, const RnFiber *fiber);
/* Goes to the frame's caller, at the instruction that made the call. Returns false if there is none. */
bool rn_frame_leave(const RnVm *vm, RnCallFrame *frame);

typedef struct {
    const RnType *type;
    RnValue value;
} RnTypedValue;

/* Borrows up to `room` values of a MARK in the frame's function, and gives their count. Anything else has none. */
uint32_t rn_frame_read_mark(const RnVm *vm, const RnCallFrame *frame, uint32_t mark, RnTypedValue *values,
                            uint32_t room);

/* Has the probe of a MARK let all but two objects pass untold, which costs them next to nothing. That lasts until it is
 * set again. */
void rn_vm_narrow_probe(RnVm *vm, uint32_t mark, RnHandle one, RnHandle other);

/* A move from one VM to another that shares its heap. */
typedef struct RnMove RnMove;

typedef struct {
    void *context;
    /* Where a slot of an old shape has gone, or UINT32_MAX. */
    uint32_t (*move_slot)(void *context, uint32_t shape, uint32_t slot);
    /* What replaces an instance, or NULL. Unless `shape` is RN_NO_SHAPE, it must have that new shape. */
    RnInstance *(*move_instance)(void *context, RnInstance *instance, uint32_t shape);
} RnMoveHost;

/* Gives NULL if memory runs out. */
RnMove *rn_move_new(const RnVm *from, const RnVm *to, const RnMoveHost *host);
void rn_move_free(RnMove *move);

/* Whether two functions do the same in the same way, leaving aside what the functions that they call do. */
bool rn_move_is_same(RnMove *move, uint32_t old_function, uint32_t new_function);
/* Makes a fiber one of the new VM, as if it had started in `function`. It fails, and changes nothing, unless that and
 * each function that the fiber is inside is the same. */
bool rn_move_fiber(RnMove *move, RnFiber *fiber, uint32_t function);
