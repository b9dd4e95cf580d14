#include "vm/module.h"

const RnOpcodeInfo rn_opcodes[RN_OPCODE_COUNT] = {
#define X(number, name, signature, meaning) [number] = {#name, signature, meaning},
    RN_OPCODES(X)
#undef X
};

const RnOrigin *rn_module_origin(const RnModule *module, uint32_t instruction) {
    if (module->origin_count == 0 || instruction >= module->code_length)
        return NULL;
    return &module->origins[module->code_origins[instruction]];
}

uint32_t rn_type_list_width(RnTypeList list) {
    uint32_t width = 0;
    for (uint32_t i = 0; i < list.count; i++)
        width += rn_type_width(list.types[i]);
    return width;
}
