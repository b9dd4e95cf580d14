/* The types that an instruction works on. The verifier checks against them, and the linker builds on them. */
#pragma once

#include "vm/module.h"

/* The type in each slot of each shape. */
typedef struct {
    const RnType **slots;
    uint32_t *firsts; /* One more than there are shapes. */
} RnShapeSlots;

bool rn_shape_slots_init(RnShapeSlots *shapes, const RnModule *module);
void rn_shape_slots_clear(RnShapeSlots *shapes);
/* NULL if the shape has no such slot. */
const RnType *rn_shape_slot_type(const RnShapeSlots *shapes, uint32_t shape, uint32_t slot);

/* The type at the place after an AT instruction with operands in range, given the type before; NULL if it cannot
 * apply. */
const RnType *rn_place_type(const RnModule *module, const RnShapeSlots *shapes, const RnFunction *function,
                            const RnInstruction *instruction, const RnType *place);
