/* The verifier. Registers have fixed types and references start empty, so each instruction can be checked alone, in
 * one pass. Scalars need no types, since any bits are a safe scalar. Types are compared by address, which takes
 * constant time however large they are; a module therefore lists each type once. */
#include "vm/typing.h"

#include <stdlib.h>

typedef struct {
    const RnModule *module;
    RnShapeSlots shapes;
    const RnFunction *function;
    uint32_t at;
    const RnType *place; /* NULL outside a chain. */
    bool chain_adds_entry;
} Verifier;

/* Each check gives the reason for refusing, or NULL. */
typedef const char *Objection;

static const char wrong_type[] = "an operand has the wrong type";

static bool is_among(const RnModule *module, const RnType *type, uint32_t count) {
    return type && (uintptr_t)type - (uintptr_t)module->types < count * sizeof *type;
}

static bool types_exist(const RnModule *module, RnTypeList list, uint32_t most) {
    for (uint32_t i = 0; i < list.count; i++)
        if (!is_among(module, list.types[i], module->type_count))
            return false;
    return list.count <= most;
}

typedef struct {
    uint32_t depth, size;
} Extent;

static Objection check_type(const RnModule *module, uint32_t index, Extent *extents) {
    const RnType *type = &module->types[index];
    bool has_item = type->kind == RN_TYPE_LIST || type->kind == RN_TYPE_MAP;
    uint32_t part_count = type->kind == RN_TYPE_RECORD ? type->member_count : has_item;
    if (type->kind >= RN_TYPE_ANY || has_item != (type->item != NULL) || part_count > RN_MAX_RECORD_MEMBERS)
        return "a type is malformed";
    Extent *extent = &extents[index];
    for (uint32_t i = 0; i < part_count; i++) {
        const RnType *part = has_item ? type->item : type->members[i].type;
        if (!is_among(module, part, index))
            return "a type contains a later one";
        Extent inner = extents[part - module->types];
        extent->depth = inner.depth >= extent->depth ? inner.depth + 1 : extent->depth;
        extent->size += inner.size + 1;
    }
    return extent->depth > RN_MAX_TYPE_DEPTH || extent->size > RN_MAX_TYPE_SIZE ? "a type is too large" : NULL;
}

static Objection check_tables(const RnModule *module) {
    Extent *extents = calloc((size_t)module->type_count + 1, sizeof *extents);
    Objection objection = extents ? NULL : "out of memory";
    for (uint32_t i = 0; !objection && i < module->type_count; i++)
        objection = check_type(module, i, extents);
    free(extents);
    if (objection)
        return objection;
    for (uint32_t i = 0; i < module->shape_count; i++)
        if (!types_exist(module, module->shapes[i].variables, UINT32_MAX))
            return "a shape is malformed";
    for (uint32_t i = 0; i < module->import_count; i++)
        if (!types_exist(module, module->imports[i].parameters, RN_MAX_PARAMETERS) ||
            !types_exist(module, module->imports[i].results, RN_MAX_PARAMETERS))
            return "an import is malformed";
    for (uint32_t i = 0; i < module->field_count; i++)
        if (!is_among(module, module->fields[i].type, module->type_count))
            return "a field is malformed";
    for (uint32_t i = 0; module->origin_count > 0 && i < module->code_length; i++)
        if (module->code_origins[i] >= module->origin_count)
            return "an origin does not exist";
    return NULL;
}

static Objection check_frame(const RnModule *module, const RnFunction *function) {
    if (!types_exist(module, function->parameters, RN_MAX_PARAMETERS) ||
        !types_exist(module, function->results, RN_MAX_PARAMETERS) ||
        !types_exist(module, function->refs, RN_MAX_REGISTERS) ||
        function->scalar_count > RN_MAX_REGISTERS - function->refs.count)
        return "a function has too many registers, parameters or results";
    if (function->shape != RN_NO_SHAPE && function->shape >= module->shape_count)
        return "a function's shape does not exist";
    for (uint32_t i = 0; i < function->refs.count; i++)
        if (!rn_type_is_ref(function->refs.types[i]))
            return "a reference register has a scalar type";
    uint32_t scalars = 0, refs = 0;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const RnType *type = function->parameters.types[i];
        if (!rn_type_is_ref(type))
            scalars += rn_type_width(type);
        else if (refs == function->refs.count || function->refs.types[refs++] != type)
            return "a parameter does not fit its register";
    }
    return scalars > function->scalar_count ? "a parameter has no register" : NULL;
}

static Objection check_functions(const RnModule *module) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        const RnFunction *function = &module->functions[i];
        if (function->first != first || function->length == 0 || function->length > module->code_length - first)
            return "the functions do not fill the code";
        first += function->length;
        if (!rn_opcode_leaves(module->code[first - 1].opcode))
            return "a function runs off its end";
        Objection objection = check_frame(module, function);
        if (objection)
            return objection;
    }
    return first == module->code_length ? NULL : "the functions do not fill the code";
}

static bool list_is_in_range(const Verifier *verifier, uint32_t first, bool is_written) {
    const RnModule *module = verifier->module;
    const uint32_t counts[RN_ARGUMENT_END] = {
        [RN_ARGUMENT_SCALAR] = verifier->function->scalar_count,
        [RN_ARGUMENT_REF] = verifier->function->refs.count,
        [RN_ARGUMENT_NUMBER] = is_written ? 0 : module->number_count,
        [RN_ARGUMENT_TEXT] = is_written ? 0 : module->text_count,
        [RN_ARGUMENT_TYPE] = is_written ? 0 : module->type_count,
    };
    for (uint32_t i = first; i < module->argument_count; i++) {
        RnArgument argument = module->arguments[i];
        if (argument.kind >= RN_ARGUMENT_END)
            return argument.kind == RN_ARGUMENT_END;
        if (argument.index >= counts[argument.kind])
            return false;
    }
    return false;
}

static bool can_jump_to(const Verifier *verifier, uint32_t target) {
    const RnFunction *function = verifier->function;
    return target < function->length && !rn_opcode_takes_place(verifier->module->code[function->first + target].opcode);
}

static bool operand_is_in_range(const Verifier *verifier, char letter, uint32_t operand) {
    const RnModule *module = verifier->module;
    const RnFunction *function = verifier->function;
    switch (letter) {
    case 'd':
    case 's':
    case 'u':
        return operand < function->scalar_count;
    case 'D':
    case 'r':
    case 'U':
        return operand < function->refs.count;
    case 'x':
        return operand == RN_SELF || operand < function->scalar_count;
    case 'k':
        return operand < module->number_count;
    case 't':
        return operand < module->text_count;
    case 'm':
        return operand < RN_MAX_RECORD_MEMBERS;
    case 'v':
        return rn_shape_slot_type(&verifier->shapes, function->shape, operand) != NULL;
    case 'f':
        return operand < module->field_count;
    case 'h':
        return operand < module->import_count;
    case 'F':
        return operand < module->function_count;
    case 'j':
        return operand > verifier->at && can_jump_to(verifier, operand);
    case 'b':
        return operand <= verifier->at && can_jump_to(verifier, operand);
    default:
        return list_is_in_range(verifier, operand, letter == 'o');
    }
}

/* Steps past the arguments that make one value, if they have its type. */
static bool take_value(const Verifier *verifier, const RnArgument **cursor, const RnType *type) {
    for (uint32_t part = 0; part < rn_type_width(type); part++, ++*cursor) {
        RnArgument argument = **cursor;
        bool fits = false;
        if (argument.kind == RN_ARGUMENT_SCALAR || argument.kind == RN_ARGUMENT_NUMBER)
            fits = !rn_type_is_ref(type);
        else if (argument.kind == RN_ARGUMENT_REF)
            fits = verifier->function->refs.types[argument.index] == type;
        else if (argument.kind == RN_ARGUMENT_TEXT)
            fits = type->kind == RN_TYPE_TEXT;
        if (!fits)
            return false;
    }
    return true;
}

static bool list_has(const Verifier *verifier, uint32_t list, RnTypeList types) {
    const RnArgument *cursor = &verifier->module->arguments[list];
    for (uint32_t i = 0; i < types.count; i++)
        if (!take_value(verifier, &cursor, types.types[i]))
            return false;
    return cursor->kind == RN_ARGUMENT_END;
}

static bool list_is(const Verifier *verifier, uint32_t list, const RnType *type) {
    return list_has(verifier, list, (RnTypeList){1, &type});
}

static bool can_format(const Verifier *verifier, const RnArgument *cursor) {
    while (cursor->kind != RN_ARGUMENT_END) {
        const RnArgument *argument = cursor++;
        if (argument->kind != RN_ARGUMENT_TYPE)
            continue;
        const RnType *type = &verifier->module->types[argument->index];
        if (rn_type_is_ref(type) || !take_value(verifier, &cursor, type))
            return false;
    }
    return true;
}

static bool can_make(const Verifier *verifier, const RnType *type, const RnArgument *cursor) {
    for (uint32_t i = 0; type->item ? cursor->kind != RN_ARGUMENT_END : i < type->member_count; i++)
        if (!take_value(verifier, &cursor, type->item ? type->item : type->members[i].type))
            return false;
    return cursor->kind == RN_ARGUMENT_END;
}

static bool is_list_of_scalars(const RnType *type) {
    return type->kind == RN_TYPE_LIST && !rn_type_is_ref(type->item) && rn_type_width(type->item) == 1;
}

static bool has_length(const RnType *type) {
    return rn_type_is_ref(type) && type->kind != RN_TYPE_RECORD;
}

static bool call_fits(const Verifier *verifier, const RnInstruction *instruction) {
    const RnModule *module = verifier->module;
    const uint32_t *operands = instruction->operands;
    bool has_target = instruction->opcode == RN_OP_HOST || instruction->opcode == RN_OP_CALL_ON;
    uint32_t callee = operands[1 + has_target], arguments = operands[2 + has_target];
    if (instruction->opcode == RN_OP_CALL || instruction->opcode == RN_OP_CALL_ON) {
        const RnFunction *function = &module->functions[callee];
        bool shape_fits = has_target ? function->shape != RN_NO_SHAPE
                                     : function->shape == RN_NO_SHAPE || function->shape == verifier->function->shape;
        return shape_fits && list_has(verifier, arguments, function->parameters) &&
               list_has(verifier, operands[0], function->results);
    }
    RnTypeList parameters = module->imports[callee].parameters;
    if (instruction->opcode == RN_OP_UPDATE) {
        if (parameters.count == 0 || parameters.types[0] != verifier->place)
            return false;
        parameters = (RnTypeList){parameters.count - 1, parameters.types + 1};
    }
    return list_has(verifier, arguments, parameters) &&
           list_has(verifier, operands[0], module->imports[callee].results);
}

static bool types_fit(const Verifier *verifier, const RnInstruction *instruction) {
    const RnModule *module = verifier->module;
    const RnType *const *refs = verifier->function->refs.types;
    const RnType *place = verifier->place;
    uint32_t a = instruction->operands[0], b = instruction->operands[1], c = instruction->operands[2];
#define VARIABLE(slot) rn_shape_slot_type(&verifier->shapes, verifier->function->shape, (slot))
    switch (instruction->opcode) {
    case RN_OP_DIVIDE_K:
    case RN_OP_REMAINDER_K:
        return module->numbers[c] != 0;
    case RN_OP_IF_SAME:
    case RN_OP_UNLESS_SAME:
    case RN_OP_MOVE_REF:
        return refs[a] == refs[b];
    case RN_OP_LOAD_TEXT:
        return refs[a]->kind == RN_TYPE_TEXT;
    case RN_OP_FORMAT:
        return refs[a]->kind == RN_TYPE_TEXT && can_format(verifier, &module->arguments[b]);
    case RN_OP_MARK:
        return can_format(verifier, &module->arguments[b]);
    case RN_OP_MAKE_LIST:
        return refs[a]->kind == RN_TYPE_LIST && can_make(verifier, refs[a], &module->arguments[b]);
    case RN_OP_MAKE_RECORD:
        return refs[a]->kind == RN_TYPE_RECORD && can_make(verifier, refs[a], &module->arguments[b]);
    case RN_OP_LENGTH:
        return has_length(refs[b]);
    case RN_OP_GET_ITEM:
        return is_list_of_scalars(refs[b]);
    case RN_OP_SET_ITEM:
    case RN_OP_ADD_ITEM:
        return is_list_of_scalars(refs[a]);
    case RN_OP_READ_ITEM:
        return refs[b]->kind == RN_TYPE_LIST && list_is(verifier, a, refs[b]->item);
    case RN_OP_READ_ENTRY:
        return refs[b]->kind == RN_TYPE_MAP && refs[c]->kind == RN_TYPE_TEXT && list_is(verifier, a, refs[b]->item);
    case RN_OP_READ_MEMBER:
        return refs[b]->kind == RN_TYPE_RECORD && c < refs[b]->member_count &&
               list_is(verifier, a, refs[b]->members[c].type);
    case RN_OP_GET_VARIABLE:
        return !rn_type_is_ref(VARIABLE(b));
    case RN_OP_SET_VARIABLE:
    case RN_OP_ADD_TO_VARIABLE:
    case RN_OP_ADD_TO_VARIABLE_K:
        return !rn_type_is_ref(VARIABLE(a));
    case RN_OP_GET_VARIABLE_REF:
        return refs[a] == VARIABLE(b);
    case RN_OP_SET_VARIABLE_REF:
        return VARIABLE(a) == refs[b];
    case RN_OP_GET_VARIABLE_ITEM:
        return is_list_of_scalars(VARIABLE(b));
    case RN_OP_SET_VARIABLE_ITEM:
        return is_list_of_scalars(VARIABLE(a));
    case RN_OP_READ_FIELD:
        return list_is(verifier, a, module->fields[c].type);
    case RN_OP_WRITE_FIELD:
        return list_is(verifier, c, module->fields[b].type);
    case RN_OP_STORE:
    case RN_OP_FETCH:
        return list_is(verifier, a, place);
    case RN_OP_APPEND:
        return place->kind == RN_TYPE_LIST && list_is(verifier, a, place->item);
    case RN_OP_FETCH_LENGTH:
        return has_length(place);
    case RN_OP_FETCH_HAS:
        return place->kind == RN_TYPE_MAP && refs[b]->kind == RN_TYPE_TEXT;
    case RN_OP_ADD_TO_PLACE:
        return !rn_type_is_ref(place);
    case RN_OP_UPDATE:
    case RN_OP_HOST:
    case RN_OP_CALL:
    case RN_OP_CALL_ON:
        return call_fits(verifier, instruction);
    case RN_OP_RETURN:
        return list_has(verifier, a, verifier->function->results);
    default:
        return true;
    }
#undef VARIABLE
}

static Objection check_instruction(Verifier *verifier, const RnInstruction *instruction) {
    RnOpcode opcode = instruction->opcode;
    if (opcode >= RN_OPCODE_COUNT)
        return "the instruction is unknown";
    for (size_t i = 0; rn_opcodes[opcode].signature[i]; i++)
        if (!operand_is_in_range(verifier, rn_opcodes[opcode].signature[i], instruction->operands[i]))
            return "an operand is out of range";
    if (rn_opcode_takes_place(opcode) != (verifier->place != NULL))
        return "a chain of places is broken";
    if (rn_opcode_fetches(opcode) && verifier->chain_adds_entry)
        return "a chain that only looks adds an entry";
    if (!types_fit(verifier, instruction))
        return wrong_type;
    verifier->chain_adds_entry = verifier->place && (verifier->chain_adds_entry || opcode == RN_OP_AT_NEW_ENTRY);
    verifier->place =
        rn_place_type(verifier->module, &verifier->shapes, verifier->function, instruction, verifier->place);
    return rn_opcode_gives_place(opcode) && !verifier->place ? wrong_type : NULL;
}

static bool check_code(Verifier *verifier, RnModuleError *error) {
    const RnModule *module = verifier->module;
    for (uint32_t i = 0; i < module->function_count; i++) {
        verifier->function = &module->functions[i];
        for (verifier->at = 0; verifier->at < verifier->function->length; verifier->at++) {
            Objection objection = check_instruction(verifier, &module->code[verifier->function->first + verifier->at]);
            if (objection) {
                snprintf(error->message, sizeof error->message, "function %u, instruction %u: %s", i, verifier->at,
                         objection);
                return false;
            }
        }
    }
    return true;
}

bool rn_module_verify(const RnModule *module, RnModuleError *error) {
    Verifier verifier = {.module = module};
    Objection objection = check_tables(module);
    if (!objection)
        objection = check_functions(module);
    if (!objection && !rn_shape_slots_init(&verifier.shapes, module))
        objection = "out of memory";
    if (objection)
        snprintf(error->message, sizeof error->message, "%s", objection);
    bool is_sound = !objection && check_code(&verifier, error);
    rn_shape_slots_clear(&verifier.shapes);
    return is_sound;
}
