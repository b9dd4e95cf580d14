#include "vm/typing.h"

#include <stdlib.h>

bool rn_shape_slots_init(RnShapeSlots *shapes, const RnModule *module) {
    size_t count = 0;
    for (uint32_t i = 0; i < module->shape_count; i++)
        count += rn_type_list_width(module->shapes[i].variables);
    shapes->slots = calloc(count + 1, sizeof(const RnType *));
    shapes->firsts = calloc((size_t)module->shape_count + 1, sizeof *shapes->firsts);
    if (!shapes->slots || !shapes->firsts)
        return false;
    uint32_t slot = 0;
    for (uint32_t i = 0; i < module->shape_count; i++) {
        RnTypeList variables = module->shapes[i].variables;
        for (uint32_t j = 0; j < variables.count; j++)
            for (uint32_t part = 0; part < rn_type_width(variables.types[j]); part++)
                shapes->slots[slot++] = variables.types[j];
        shapes->firsts[i + 1] = slot;
    }
    return true;
}

void rn_shape_slots_clear(RnShapeSlots *shapes) {
    free(shapes->slots);
    free(shapes->firsts);
}

const RnType *rn_shape_slot_type(const RnShapeSlots *shapes, uint32_t shape, uint32_t slot) {
    if (shape == RN_NO_SHAPE || slot >= shapes->firsts[shape + 1] - shapes->firsts[shape])
        return NULL;
    return shapes->slots[shapes->firsts[shape] + slot];
}

static const RnType *if_ref(const RnType *type) {
    return rn_type_is_ref(type) ? type : NULL;
}

const RnType *rn_place_type(const RnModule *module, const RnShapeSlots *shapes, const RnFunction *function,
                            const RnInstruction *instruction, const RnType *place) {
    uint32_t a = instruction->operands[0];
    switch (instruction->opcode) {
    case RN_OP_AT_REGISTER:
        return function->refs.types[a];
    case RN_OP_AT_VARIABLE:
        return if_ref(rn_shape_slot_type(shapes, function->shape, a));
    case RN_OP_AT_FIELD:
        return if_ref(module->fields[instruction->operands[1]].type);
    case RN_OP_AT_ITEM:
        return place->kind == RN_TYPE_LIST ? place->item : NULL;
    case RN_OP_AT_ENTRY:
    case RN_OP_AT_NEW_ENTRY:
        return place->kind == RN_TYPE_MAP && function->refs.types[a]->kind == RN_TYPE_TEXT ? place->item : NULL;
    case RN_OP_AT_MEMBER:
        return place->kind == RN_TYPE_RECORD && a < place->member_count ? place->members[a].type : NULL;
    default:
        return NULL;
    }
}
