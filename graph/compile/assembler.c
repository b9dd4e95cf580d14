#include "graph/compile/assembler.h"

#include <stdlib.h>

struct RnAssembler {
    RnArena *arena;
    GPtrArray *types, *texts;
    GArray *numbers, *shapes, *imports, *fields, *functions, *code, *arguments, *origins, *code_origins;
    /* Each gives an index plus one. */
    GHashTable *type_indexes, *types_by_key, *number_indexes, *text_indexes, *import_indexes, *field_indexes;
};

static GArray *new_array(RnArena *arena, unsigned element_size) {
    return rn_arena_keep(arena, g_array_new(FALSE, FALSE, element_size), (GDestroyNotify)g_array_unref);
}

/* GLib's hash of a 64-bit key sees only its low half, which is zero in most doubles. */
static guint hash_bits(const void *bits) {
    return (guint)((*(const guint64 *)bits * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15)) >> 32);
}

RnAssembler *rn_assembler_new(RnArena *arena) {
    return RN_MAKE(arena, RnAssembler, arena, rn_arena_new_array(arena), rn_arena_new_array(arena),
                   new_array(arena, sizeof(double)), new_array(arena, sizeof(RnShape)),
                   new_array(arena, sizeof(RnImport)), new_array(arena, sizeof(RnFieldImport)),
                   new_array(arena, sizeof(RnFunction)), new_array(arena, sizeof(RnInstruction)),
                   new_array(arena, sizeof(RnArgument)), new_array(arena, sizeof(RnOrigin)),
                   new_array(arena, sizeof(uint32_t)), rn_arena_new_pointer_table(arena),
                   rn_arena_new_name_table(arena),
                   rn_arena_keep(arena, g_hash_table_new(hash_bits, g_int64_equal), (GDestroyNotify)g_hash_table_unref),
                   rn_arena_new_name_table(arena), rn_arena_new_name_table(arena), rn_arena_new_name_table(arena));
}

static uint32_t add(GArray *array, const void *element) {
    return g_array_append_vals(array, element, 1)->len - 1;
}

static bool find(GHashTable *indexes, const void *key, uint32_t *index) {
    *index = GPOINTER_TO_UINT(g_hash_table_lookup(indexes, key)) - 1;
    return *index != UINT32_MAX;
}

static uint32_t remember(GHashTable *indexes, const void *key, uint32_t index) {
    g_hash_table_insert(indexes, (void *)key, GUINT_TO_POINTER(index + 1));
    return index;
}

static uint32_t type_index(RnAssembler *assembler, const RnType *type) {
    uint32_t index;
    if (find(assembler->type_indexes, type, &index))
        return index;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "%d %s", type->kind, type->members ? type->name : "");
    if (type->item)
        g_string_append_printf(key, " %u", type_index(assembler, type->item));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const RnTypeMember *member = &type->members[i];
        g_string_append_printf(key, " %s:%u", member->name, member->type ? type_index(assembler, member->type) : 0);
    }
    if (!find(assembler->types_by_key, key->str, &index)) {
        index = remember(assembler->types_by_key, rn_arena_strndup(assembler->arena, key->str, key->len),
                         assembler->types->len);
        g_ptr_array_add(assembler->types, (void *)type);
    }
    return remember(assembler->type_indexes, type, index);
}

const RnType *rn_assembler_type(RnAssembler *assembler, const RnType *type) {
    uint32_t index = type_index(assembler, type);
    return assembler->types->pdata[index];
}

static RnTypeList keep_types(RnAssembler *assembler, RnTypeList list) {
    const RnType **types = RN_NEW(assembler->arena, const RnType *, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        types[i] = rn_assembler_type(assembler, list.types[i]);
    return (RnTypeList){list.count, types};
}

uint32_t rn_assembler_import(RnAssembler *assembler, const char *id, RnTypeList parameters, RnTypeList results) {
    /* A generic function is imported once for each set of types. */
    g_autoptr(GString) key = g_string_new(id);
    for (uint32_t i = 0; i < parameters.count + results.count; i++) {
        const RnType *type = i < parameters.count ? parameters.types[i] : results.types[i - parameters.count];
        g_string_append_c(key, ' ');
        for (uint32_t digits = type_index(assembler, type); digits > 0; digits /= 10)
            g_string_append_c(key, (char)('0' + digits % 10));
    }
    uint32_t index;
    if (find(assembler->import_indexes, key->str, &index))
        return index;
    RnImport import = {id, keep_types(assembler, parameters), keep_types(assembler, results)};
    return remember(assembler->import_indexes, rn_arena_strndup(assembler->arena, key->str, key->len),
                    add(assembler->imports, &import));
}

uint32_t rn_assembler_field(RnAssembler *assembler, const char *id, const RnType *type) {
    uint32_t index;
    if (find(assembler->field_indexes, id, &index))
        return index;
    return remember(assembler->field_indexes, id,
                    add(assembler->fields, &(RnFieldImport){id, rn_assembler_type(assembler, type)}));
}

uint32_t rn_assembler_add_origin(RnAssembler *assembler, RnOrigin origin) {
    return add(assembler->origins, &origin);
}

uint32_t rn_assembler_add_shape(RnAssembler *assembler, const char *name, RnTypeList variables) {
    return add(assembler->shapes, &(RnShape){name, keep_types(assembler, variables)});
}

static RnArgument encode_argument(RnAssembler *assembler, const RnArg *arg) {
    uint32_t index = arg->index;
    switch (arg->kind) {
    case RN_ARG_NUMBER:
        if (!find(assembler->number_indexes, &arg->number, &index))
            index =
                remember(assembler->number_indexes, rn_arena_copy(assembler->arena, &arg->number, sizeof arg->number),
                         add(assembler->numbers, &arg->number));
        return (RnArgument){RN_ARGUMENT_NUMBER, index};
    case RN_ARG_TEXT:
        if (!find(assembler->text_indexes, arg->text, &index)) {
            index = remember(assembler->text_indexes, arg->text, assembler->texts->len);
            g_ptr_array_add(assembler->texts, (char *)arg->text);
        }
        return (RnArgument){RN_ARGUMENT_TEXT, index};
    case RN_ARG_TYPE:
        return (RnArgument){RN_ARGUMENT_TYPE, type_index(assembler, arg->type)};
    case RN_ARG_REGISTER:
        return (RnArgument){arg->type ? RN_ARGUMENT_REF : RN_ARGUMENT_SCALAR, index};
    default:
        return (RnArgument){RN_ARGUMENT_SCALAR, arg->kind == RN_ARG_NONE ? RN_SELF : index};
    }
}

static uint32_t encode_operand(RnAssembler *assembler, const RnArg *arg) {
    if (arg->kind != RN_ARG_LIST)
        return encode_argument(assembler, arg).index;
    for (uint32_t i = 0; i < arg->index; i++) {
        RnArgument argument = encode_argument(assembler, &arg->items[i]);
        add(assembler->arguments, &argument);
    }
    return add(assembler->arguments, &(RnArgument){RN_ARGUMENT_END}) - arg->index;
}

int rn_assembler_add_function(RnAssembler *assembler, RnCode *code, uint32_t shape, RnTypeList parameters,
                              RnTypeList results) {
    rn_code_close_loops(code);
    RnBanks banks = rn_code_allocate(code);
    g_autoptr(GPtrArray) refs = banks.refs;
    if (banks.scalar_count + refs->len > RN_MAX_REGISTERS)
        return -1;
    RnFunction function = {shape,
                           keep_types(assembler, parameters),
                           keep_types(assembler, results),
                           banks.scalar_count,
                           keep_types(assembler, (RnTypeList){refs->len, (const RnType **)refs->pdata}),
                           assembler->code->len};
    g_autofree uint32_t *addresses = g_new(uint32_t, code->label_count + 1);
    for (unsigned i = 0; i < code->instructions->len; i++) {
        const RnIr *ir = rn_code_at(code, i);
        if (ir->opcode == RN_IR_LABEL)
            addresses[ir->args[0].index] = function.length;
        function.length += rn_ir_is_real(ir);
    }
    for (unsigned i = 0; i < code->instructions->len; i++) {
        RnIr *ir = rn_code_at(code, i);
        if (!rn_ir_is_real(ir))
            continue;
        RnArg *target = rn_ir_target(ir);
        if (target)
            target->index = addresses[target->index];
        RnInstruction instruction = {ir->opcode};
        for (size_t j = 0; rn_opcodes[ir->opcode].signature[j]; j++)
            instruction.operands[j] = encode_operand(assembler, &ir->args[j]);
        add(assembler->code, &instruction);
        add(assembler->code_origins, &ir->origin);
    }
    return (int)add(assembler->functions, &function);
}

unsigned rn_assembler_function_count(const RnAssembler *assembler) {
    return assembler->functions->len;
}

const GPtrArray *rn_assembler_texts(const RnAssembler *assembler) {
    return assembler->texts;
}

/* A module's types are the elements of one array, which can be made only now that they are all known. */
static RnType *lay_out_types(RnAssembler *assembler) {
    RnType *types = RN_NEW(assembler->arena, RnType, assembler->types->len);
    for (unsigned i = 0; i < assembler->types->len; i++) {
        RnType *type = &types[i];
        *type = *(const RnType *)assembler->types->pdata[i];
        RnTypeMember *members = rn_arena_copy(assembler->arena, type->members, type->member_count * sizeof *members);
        for (uint32_t j = 0; type->kind == RN_TYPE_RECORD && j < type->member_count; j++)
            members[j].type = &types[type_index(assembler, members[j].type)];
        type->members = members;
        type->item = type->item ? &types[type_index(assembler, type->item)] : NULL;
    }
    return types;
}

static void relocate(RnAssembler *assembler, const RnType *types, RnTypeList list) {
    for (uint32_t i = 0; i < list.count; i++)
        ((const RnType **)list.types)[i] = &types[type_index(assembler, list.types[i])];
}

GBytes *rn_assembler_finish(RnAssembler *assembler, bool strip) {
    RnModule module = {
        .type_count = assembler->types->len,
        .types = lay_out_types(assembler),
        .text_count = assembler->texts->len,
        .texts = (const char **)assembler->texts->pdata,
        .number_count = assembler->numbers->len,
        .numbers = (void *)assembler->numbers->data,
        .shape_count = assembler->shapes->len,
        .shapes = (void *)assembler->shapes->data,
        .import_count = assembler->imports->len,
        .imports = (void *)assembler->imports->data,
        .field_count = assembler->fields->len,
        .fields = (void *)assembler->fields->data,
        .function_count = assembler->functions->len,
        .functions = (void *)assembler->functions->data,
        .code_length = assembler->code->len,
        .code = (void *)assembler->code->data,
        .argument_count = assembler->arguments->len,
        .arguments = (void *)assembler->arguments->data,
        .origin_count = assembler->origins->len,
        .origins = (void *)assembler->origins->data,
        .code_origins = (void *)assembler->code_origins->data,
    };
    for (uint32_t i = 0; i < module.shape_count; i++)
        relocate(assembler, module.types, module.shapes[i].variables);
    for (uint32_t i = 0; i < module.import_count; i++) {
        relocate(assembler, module.types, module.imports[i].parameters);
        relocate(assembler, module.types, module.imports[i].results);
    }
    for (uint32_t i = 0; i < module.field_count; i++)
        relocate(assembler, module.types, (RnTypeList){1, &module.fields[i].type});
    for (uint32_t i = 0; i < module.function_count; i++) {
        relocate(assembler, module.types, module.functions[i].parameters);
        relocate(assembler, module.types, module.functions[i].results);
        relocate(assembler, module.types, module.functions[i].refs);
    }
    size_t size;
    void *bytes = rn_module_write(&module, strip, &size);
    if (!bytes)
        g_error("Out of memory");
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}
