/* Turns a verified module into the form that runs: binds it to the host, resolves each operand, and picks the quickest
 * handler that is right for each instruction. */
#include "vm/machine.h"
#include "vm/typing.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A pass or call costs one unit of the budget, and another for each stretch of this many instructions or slots. */
    WORK_PER_UNIT = 64
};

typedef struct {
    RnVm *vm;
    const RnModule *module;
    RnShapeSlots shapes;
    const RnFunction *function;
    const RnType *place;
    RnSite *next_site;
    RnOperand *next_operand;
} Linker;

static bool refuse(RnModuleError *error, const char *cause, const char *id) {
    snprintf(error->message, sizeof error->message, "%s%s", cause, id);
    return false;
}

static bool needs_site(RnOpcode opcode) {
    return strpbrk(rn_opcodes[opcode].signature, "lof") != NULL;
}

static size_t count_arguments(const RnModule *module, const RnInstruction *instruction) {
    size_t count = 0;
    const char *signature = rn_opcodes[instruction->opcode].signature;
    for (size_t i = 0; signature[i]; i++)
        for (uint32_t at = instruction->operands[i];
             (signature[i] == 'l' || signature[i] == 'o') && module->arguments[at].kind != RN_ARGUMENT_END; at++)
            count++;
    return count;
}

static bool allocate(RnVm *vm) {
    const RnModule *module = vm->module;
    size_t site_count = 0, operand_count = 0, largest_frame = 0;
    for (uint32_t i = 0; i < module->code_length; i++) {
        site_count += needs_site(module->code[i].opcode);
        operand_count += count_arguments(module, &module->code[i]);
    }
    for (uint32_t i = 0; i < module->function_count; i++) {
        size_t size = (size_t)module->functions[i].scalar_count + module->functions[i].refs.count;
        largest_frame = size > largest_frame ? size : largest_frame;
    }
    /* The deepest run fits, so calls need not check for room. Pages that are never reached cost nothing. */
    vm->stack = calloc(RN_FIRST_FRAME + (largest_frame + RN_HEADER_SLOTS) * (RN_MAX_CALL_DEPTH + 1), sizeof(RnSlot));
    vm->routines = calloc((size_t)module->function_count + 1, sizeof *vm->routines);
    vm->code = calloc((size_t)module->code_length + 1, sizeof *vm->code);
    vm->notes = calloc((size_t)module->code_length + 1, sizeof *vm->notes);
    vm->texts = calloc((size_t)module->text_count + 1, sizeof(RnText *));
    vm->functions = calloc((size_t)module->import_count + 1, sizeof *vm->functions);
    vm->fields = calloc((size_t)module->field_count + 1, sizeof *vm->fields);
    vm->sites = calloc(site_count + 1, sizeof *vm->sites);
    vm->operands = calloc(operand_count + 1, sizeof *vm->operands);
    if (!vm->stack || !vm->routines || !vm->code || !vm->notes || !vm->texts || !vm->functions || !vm->fields ||
        !vm->sites || !vm->operands)
        return false;
    for (uint32_t i = 0; i < module->text_count; i++)
        vm->texts[i] = rn_text_from_string(vm->heap, module->texts[i]);
    return !vm->heap->exhausted;
}

static bool bind(RnVm *vm, RnModuleError *error) {
    const RnModule *module = vm->module;
    const RnHost *host = &vm->host;
    for (uint32_t i = 0; i < module->import_count; i++)
        if (!host->bind_function(host->context, &module->imports[i], &vm->functions[i]))
            return refuse(error, "the host has no function that fits ", module->imports[i].id);
    bool has_fields = host->bind_field && host->find_holder && host->read_field && host->write_field;
    for (uint32_t i = 0; i < module->field_count; i++)
        if (!has_fields || !host->bind_field(host->context, &module->fields[i], &vm->fields[i]))
            return refuse(error, "the host has no field that fits ", module->fields[i].id);
    for (uint32_t i = 0; i < module->code_length; i++) {
        RnOpcode opcode = module->code[i].opcode;
        if (opcode == RN_OP_CALL_ON && !host->find_instance)
            return refuse(error, "the host cannot find instances", "");
        uint32_t import = module->code[i].operands[opcode == RN_OP_HOST ? 2 : 1];
        if ((opcode == RN_OP_HOST || opcode == RN_OP_UPDATE) &&
            vm->functions[import].updates != (opcode == RN_OP_UPDATE))
            return refuse(error, "the wrong instruction calls ", module->imports[import].id);
    }
    return true;
}

static RnRoutine make_routine(const RnVm *vm, const RnFunction *function) {
    return (RnRoutine){
        .code = &vm->code[function->first],
        .first_ref = (uint16_t)function->scalar_count,
        .size = (uint16_t)(function->scalar_count + function->refs.count),
        .parameter_count = (uint16_t)rn_type_list_width(function->parameters),
        .cost = 1 + (function->length + function->refs.count) / WORK_PER_UNIT,
        .shape = function->shape,
    };
}

static uint16_t ref_slot(const Linker *linker, uint32_t index) {
    return (uint16_t)(linker->function->scalar_count + index);
}

static RnOperand *link_list(Linker *linker, uint32_t first, uint32_t *count) {
    RnOperand *operands = linker->next_operand;
    const RnType *described = NULL;
    for (const RnArgument *argument = &linker->module->arguments[first]; argument->kind != RN_ARGUMENT_END;
         argument++) {
        uint32_t index = argument->index;
        RnOperand operand = {.type = described ? described : &rn_type_number, .slot = (uint16_t)index};
        described = argument->kind == RN_ARGUMENT_TYPE ? &linker->module->types[index] : NULL;
        if (described)
            continue;
        if (argument->kind == RN_ARGUMENT_REF)
            operand = (RnOperand){.type = linker->function->refs.types[index], .slot = ref_slot(linker, index)};
        else if (argument->kind == RN_ARGUMENT_TEXT)
            operand = (RnOperand){{.text = linker->vm->texts[index]}, &rn_type_text, .is_constant = true};
        else if (argument->kind == RN_ARGUMENT_NUMBER)
            operand = (RnOperand){{.number = linker->module->numbers[index]}, operand.type, .is_constant = true};
        operand.is_ref = rn_type_is_ref(operand.type);
        operand.to = (*count)++;
        *linker->next_operand++ = operand;
    }
    return operands;
}

/* Sends scalars and references to their own banks, each in order. */
static void spread_over_banks(RnSite *site, uint32_t first_scalar, uint32_t first_ref) {
    for (uint32_t i = 0; i < site->input_count; i++)
        site->inputs[i].to = site->inputs[i].is_ref ? first_ref++ : first_scalar++;
}

/* Gives each value an RnValue of its own, starting with the one at `first`. */
static void spread_over_values(RnOperand *operands, RnTypeList types, uint32_t first) {
    for (uint32_t i = first; i < types.count; i++)
        for (uint32_t part = 0; part < rn_type_width(types.types[i]); part++)
            (operands++)->to = 2 * i + part;
}

static void link_operand(Linker *linker, RnOp *op, RnSite *site, char letter, size_t position, uint32_t operand) {
    RnVm *vm = linker->vm;
    switch (letter) {
    case 'D':
    case 'r':
    case 'U':
        op->registers[position] = ref_slot(linker, operand);
        break;
    case 'k':
        op->constant.number = linker->module->numbers[operand];
        break;
    case 't':
        op->constant.text = vm->texts[operand];
        break;
    case 'v':
        op->offset = operand;
        break;
    case 'j':
    case 'b':
        op->target = &vm->code[linker->function->first + operand];
        if (letter == 'b') {
            ptrdiff_t cost = 1 + (op - op->target) / WORK_PER_UNIT;
            op->d = cost < UINT16_MAX ? (uint16_t)cost : UINT16_MAX;
        }
        break;
    case 'f':
        site->field = &vm->fields[operand];
        site->type = linker->module->fields[operand].type;
        op->offset = site->field->offset;
        break;
    case 'h':
        site->import = &linker->module->imports[operand];
        site->function = vm->functions[operand];
        break;
    case 'F':
        site->routine = &vm->routines[operand];
        op->target = site->routine->code;
        break;
    case 'l':
        site->inputs = link_list(linker, operand, &site->input_count);
        op->registers[position] = site->input_count > 0 ? site->inputs->slot : 0;
        break;
    case 'o':
        site->outputs = link_list(linker, operand, &site->output_count);
        op->registers[position] = site->output_count > 0 ? site->outputs->slot : 0;
        break;
    default:
        op->registers[position] = operand == RN_SELF ? RN_SELF_SLOT : (uint16_t)operand;
        break;
    }
}

static bool is_one_scalar(const RnOperand *operands, uint32_t count) {
    return count == 1 && !operands->is_ref;
}

/* Puts the second half of a vector in `b`, if both halves are registers. */
static bool link_vector(RnOp *op, const RnOperand *operands, uint32_t count) {
    if (count != 2 || operands[0].is_constant || operands[1].is_constant)
        return false;
    op->b = operands[1].slot;
    return true;
}

static RnHandlerKind link_call(const Linker *linker, RnOp *op, RnSite *site, RnOpcode opcode) {
    const RnRoutine *callee = site->routine;
    op->d = (uint16_t)(linker->function->scalar_count + linker->function->refs.count + RN_HEADER_SLOTS);
    spread_over_banks(site, 0, callee->first_ref);
    if (opcode != RN_OP_CALL || callee->first_ref != callee->size || callee->cost > 1 || site->input_count > 2)
        return (RnHandlerKind)opcode;
    for (uint32_t i = 0; i < site->input_count; i++)
        if (site->inputs[i].is_constant)
            return RN_DO_CALL;
    op->b = site->input_count > 0 ? site->inputs[0].slot : 0;
    op->c = site->input_count > 1 ? site->inputs[1].slot : op->b;
    return RN_DO_CALL_SCALARS;
}

static RnHandlerKind link_return(const Linker *linker, RnOp *op, RnSite *site) {
    site->routine = &linker->vm->routines[linker->function - linker->module->functions];
    if (linker->function->refs.count > 0)
        return RN_DO_RETURN;
    if (!is_one_scalar(site->inputs, site->input_count))
        return site->input_count == 0 ? RN_DO_RETURN_NOTHING : RN_DO_RETURN;
    op->constant = site->inputs->constant;
    return site->inputs->is_constant ? RN_DO_RETURN_CONSTANT : RN_DO_RETURN_SCALAR;
}

static RnHandlerKind link_field(RnOp *op, const RnSite *site, RnOpcode opcode) {
    const RnFieldBinding *field = site->field;
    if (opcode == RN_OP_WRITE_FIELD) {
        bool is_plain = field->write_directly && site->type->kind == RN_TYPE_NUMBER && !site->inputs->is_constant;
        return is_plain && field->on_owner && op->a == RN_SELF_SLOT ? RN_DO_WRITE_OWN_NUMBER : RN_DO_WRITE_FIELD;
    }
    if (!field->read_directly || !is_one_scalar(site->outputs, site->output_count))
        return RN_DO_READ_FIELD;
    op->field = field;
    return field->on_owner && op->b == RN_SELF_SLOT ? RN_DO_READ_OWN_FIELD : RN_DO_READ_DIRECT_FIELD;
}

/* Points the chain that ends at `end` there, and spares it the copying if it only looks. */
static void link_chain(const Linker *linker, uint32_t end) {
    const RnInstruction *code = linker->module->code;
    RnVm *vm = linker->vm;
    uint32_t at = end - 1;
    for (; rn_opcode_takes_place(code[at].opcode); at--) {
        if (rn_opcode_fetches(code[end].opcode))
            vm->notes[at].kind = code[at].opcode == RN_OP_AT_ITEM    ? RN_DO_LOOK_AT_ITEM
                                 : code[at].opcode == RN_OP_AT_ENTRY ? RN_DO_LOOK_AT_ENTRY
                                                                     : RN_DO_LOOK_AT_MEMBER;
    }
    if (code[at].opcode == RN_OP_AT_FIELD)
        vm->code[at].target = &vm->code[end];
}

/* Adds what the signature alone does not say, and picks the handler. */
static RnHandlerKind specialise(const Linker *linker, RnOp *op, RnSite *site, const RnInstruction *instruction) {
    const RnType *const *refs = linker->function->refs.types;
    const uint32_t *operands = instruction->operands;
    RnOpcode opcode = instruction->opcode;
    switch (opcode) {
    case RN_OP_IF_SAME:
    case RN_OP_UNLESS_SAME:
        op->type = refs[operands[0]];
        break;
    case RN_OP_MAKE_LIST:
        site->type = refs[operands[0]];
        break;
    case RN_OP_MAKE_RECORD: {
        uint32_t ref_count = 0;
        for (uint32_t i = 0; i < site->input_count; i++)
            ref_count += site->inputs[i].is_ref;
        site->type = refs[operands[0]];
        spread_over_banks(site, ref_count, 0);
        break;
    }
    case RN_OP_READ_MEMBER:
        op->offset = rn_record_slot(refs[operands[1]], operands[2]);
        return is_one_scalar(site->outputs, site->output_count) ? RN_DO_READ_SCALAR_MEMBER : RN_DO_READ_MEMBER;
    case RN_OP_READ_FIELD:
    case RN_OP_WRITE_FIELD:
        return link_field(op, site, opcode);
    case RN_OP_AT_MEMBER:
        op->offset = rn_record_slot(linker->place, operands[0]);
        op->type = linker->place;
        break;
    case RN_OP_AT_ENTRY:
    case RN_OP_AT_NEW_ENTRY:
        op->type = linker->place;
        break;
    case RN_OP_READ_ITEM:
        return site->outputs->is_ref ? RN_DO_READ_REF_ITEM : RN_DO_READ_ITEM;
    case RN_OP_READ_ENTRY:
        return is_one_scalar(site->outputs, site->output_count) ? RN_DO_READ_SCALAR_ENTRY : RN_DO_READ_ENTRY;
    case RN_OP_STORE:
        if (is_one_scalar(site->inputs, site->input_count))
            return site->inputs->is_constant ? RN_DO_STORE_CONSTANT : RN_DO_STORE_SCALAR;
        return link_vector(op, site->inputs, site->input_count) ? RN_DO_STORE_VECTOR : RN_DO_STORE;
    case RN_OP_FETCH:
        if (is_one_scalar(site->outputs, site->output_count))
            return RN_DO_FETCH_SCALAR;
        return link_vector(op, site->outputs, site->output_count) ? RN_DO_FETCH_VECTOR : RN_DO_FETCH;
    case RN_OP_APPEND:
        site->type = linker->place;
        break;
    case RN_OP_HOST:
    case RN_OP_UPDATE:
        spread_over_values(site->inputs, site->import->parameters, opcode == RN_OP_UPDATE);
        spread_over_values(site->outputs, site->import->results, 0);
        break;
    case RN_OP_CALL:
    case RN_OP_CALL_ON:
        return link_call(linker, op, site, opcode);
    case RN_OP_RETURN:
        return link_return(linker, op, site);
    default:
        break;
    }
    return (RnHandlerKind)opcode;
}

static void link_function(Linker *linker, uint32_t index) {
    RnVm *vm = linker->vm;
    const RnFunction *function = linker->function = &linker->module->functions[index];
    for (uint32_t at = function->first; at < function->first + function->length; at++) {
        const RnInstruction *instruction = &linker->module->code[at];
        RnOp *op = &vm->code[at];
        RnSite *site = linker->next_site;
        if (needs_site(instruction->opcode))
            op->site = linker->next_site++;
        const char *signature = rn_opcodes[instruction->opcode].signature;
        /* A mark's label is for hosts to read from the module, and would take the place of its site. */
        for (size_t i = instruction->opcode == RN_OP_MARK; signature[i]; i++)
            link_operand(linker, op, site, signature[i], i, instruction->operands[i]);
        vm->notes[at] = (RnOpNote){index, (uint8_t)specialise(linker, op, site, instruction)};
        if (linker->place && !rn_opcode_gives_place(instruction->opcode))
            link_chain(linker, at);
        linker->place = rn_place_type(linker->module, &linker->shapes, function, instruction, linker->place);
    }
}

/* Sets the handler of an instruction from its note and the next one's. */
static void choose_handler(RnVm *vm, uint32_t instruction) {
    const RnOpNote *note = &vm->notes[instruction], *next = note + 1;
    const void *const *pairs = vm->handlers->pairs[note->kind];
    const void *handler = pairs && !next->probed ? pairs[next->kind] : NULL;
    if (!handler || note->probed)
        handler = vm->handlers->single[note->probed ? RN_DO_PROBE : note->kind];
    vm->code[instruction].handler = handler;
}

static bool link_code(RnVm *vm) {
    const RnModule *module = vm->module;
    Linker linker = {vm, module, .next_site = vm->sites, .next_operand = vm->operands};
    bool has_memory = rn_shape_slots_init(&linker.shapes, module);
    for (uint32_t i = 0; i < module->function_count; i++)
        vm->routines[i] = make_routine(vm, &module->functions[i]);
    for (uint32_t i = 0; has_memory && i < module->function_count; i++)
        link_function(&linker, i);
    rn_shape_slots_clear(&linker.shapes);

    rn_interpret(vm, NULL, NULL, NULL, 0, NULL);
    for (uint32_t i = 0; i < module->code_length; i++)
        choose_handler(vm, i);
    vm->entry[0].d = RN_FIRST_FRAME;
    vm->entry[1].handler = vm->handlers->single[RN_DO_HALT];
    rn_frame_header(vm->stack + RN_FIRST_FRAME)->call = vm->entry;
    return has_memory;
}

bool rn_vm_set_probe(RnVm *vm, uint32_t instruction, bool set) {
    if (!vm->host.probe || instruction >= vm->module->code_length ||
        rn_opcode_takes_place(vm->module->code[instruction].opcode))
        return false;
    vm->notes[instruction].probed = set;
    choose_handler(vm, instruction);
    if (instruction > 0)
        choose_handler(vm, instruction - 1);
    return true;
}

RnVm *rn_vm_new(const RnModule *module, RnHeap *heap, const RnHost *host, RnModuleError *error) {
    RnVm *vm = calloc(1, sizeof *vm);
    refuse(error, "out of memory", "");
    if (!vm)
        return NULL;
    vm->module = module;
    vm->heap = heap;
    vm->host = *host;
    vm->call = (RnCall){.vm = vm, .heap = heap, .context = host->context};
    if (allocate(vm) && bind(vm, error) && link_code(vm))
        return vm;
    rn_vm_free(vm);
    return NULL;
}

void rn_vm_free(RnVm *vm) {
    if (!vm)
        return;
    if (vm->held)
        rn_release_results(vm);
    for (uint32_t i = 0; vm->texts && i < vm->module->text_count; i++)
        rn_release(vm->heap, vm->texts[i]);
    free(vm->stack);
    free(vm->routines);
    free(vm->code);
    free(vm->notes);
    free(vm->texts);
    free(vm->functions);
    free(vm->fields);
    free(vm->sites);
    free(vm->operands);
    free(vm);
}
