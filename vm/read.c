/* Decodes the stored form. After the first problem every read gives zero, so that callers need check only once. */
#include "vm/encoding.h"
#include "vm/module.h"
#include "vm/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct Block {
    struct Block *next;
    max_align_t contents[];
} Block;

typedef struct {
    RnModule module;
    Block *blocks;
    RnArgument *arguments;
} OwnedModule;

typedef struct {
    OwnedModule *owned;
    RnModule *module;
    const uint8_t *start, *at, *end;
    uint32_t argument_capacity;
    RnModuleError *error;
    bool failed;
} Reader;

static void fail(Reader *reader, const char *cause) {
    if (!reader->failed)
        snprintf(reader->error->message, sizeof reader->error->message, "byte %td: %s", reader->at - reader->start,
                 cause);
    reader->failed = true;
    reader->at = reader->end;
}

static uint8_t read_byte(Reader *reader) {
    if (reader->at < reader->end)
        return *reader->at++;
    fail(reader, "the code ends too soon");
    return 0;
}

static uint32_t read_count(Reader *reader) {
    uint64_t count = 0;
    for (unsigned shift = 0; shift <= 28; shift += 7) {
        uint8_t byte = read_byte(reader);
        count |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80 && count <= UINT32_MAX)
            return (uint32_t)count;
    }
    fail(reader, "a count is too large");
    return 0;
}

/* Every element takes a byte at least, which keeps what is allocated in proportion to what was given. */
static uint32_t read_length(Reader *reader) {
    uint32_t length = read_count(reader);
    if (length <= (size_t)(reader->end - reader->at))
        return length;
    fail(reader, "the code ends too soon");
    return 0;
}

/* Gives zeroed room for `*count` elements and one more, or sets the count to 0. */
static void *allocate(Reader *reader, uint32_t *count, size_t size) {
    Block *block = calloc(1, sizeof(Block) + ((size_t)*count + 1) * size);
    if (!block) {
        fail(reader, "out of memory");
        *count = 0;
        return NULL;
    }
    block->next = reader->owned->blocks;
    reader->owned->blocks = block;
    return block->contents;
}

static void *start_array(Reader *reader, uint32_t *count, size_t size) {
    *count = read_length(reader);
    return *count > 0 ? allocate(reader, count, size) : NULL;
}

static const char *read_string(Reader *reader) {
    uint32_t length;
    char *string = start_array(reader, &length, 1);
    if (!string)
        return "";
    memcpy(string, reader->at, length);
    reader->at += length;
    if (!rn_utf8_is_valid(string, length))
        fail(reader, "a text is not UTF-8");
    return string;
}

static double read_number(Reader *reader) {
    uint32_t tag = read_count(reader);
    if (tag % 2 == 0)
        return tag / 2.0;
    if (tag != RN_NUMBER_TAG_BITS)
        fail(reader, "a number has an unknown form");
    RnSlot slot = {.bits = 0};
    for (unsigned shift = 0; shift < 64; shift += 8)
        slot.bits |= (uint64_t)read_byte(reader) << shift;
    return slot.number;
}

static const RnType *read_type(Reader *reader) {
    uint32_t index = read_count(reader);
    if (index < reader->module->type_count)
        return &reader->module->types[index];
    fail(reader, "a type does not exist");
    return NULL;
}

static RnTypeList read_types(Reader *reader) {
    uint32_t count;
    const RnType **types = start_array(reader, &count, sizeof(const RnType *));
    for (uint32_t i = 0; i < count; i++)
        types[i] = read_type(reader);
    return (RnTypeList){count, types};
}

static RnType read_type_definition(Reader *reader) {
    static const RnType *const plain[] = {&rn_type_bool,   &rn_type_number, &rn_type_color,
                                          &rn_type_object, &rn_type_vec2,   &rn_type_text};
    uint32_t kind = read_count(reader);
    for (size_t i = 0; i < sizeof plain / sizeof plain[0]; i++)
        if (plain[i]->kind == kind)
            return *plain[i];
    if (kind == RN_TYPE_LIST || kind == RN_TYPE_MAP)
        return (RnType){.kind = kind, .item = read_type(reader)};
    if (kind != RN_TYPE_RECORD && kind != RN_TYPE_ENUM) {
        fail(reader, "a type is of an unknown kind");
        return rn_type_bool;
    }
    RnType type = {.kind = kind, .name = read_string(reader)};
    RnTypeMember *members = start_array(reader, &type.member_count, sizeof *members);
    for (uint32_t i = 0; i < type.member_count; i++) {
        members[i].name = read_string(reader);
        members[i].type = kind == RN_TYPE_RECORD ? read_type(reader) : NULL;
    }
    type.members = members;
    return type;
}

static void add_argument(Reader *reader, RnArgument argument) {
    OwnedModule *owned = reader->owned;
    if (reader->module->argument_count == reader->argument_capacity) {
        uint32_t capacity = 2 * reader->argument_capacity + 64;
        RnArgument *arguments = realloc(owned->arguments, capacity * sizeof *arguments);
        if (!arguments) {
            fail(reader, "out of memory");
            return;
        }
        reader->argument_capacity = capacity;
        reader->module->arguments = owned->arguments = arguments;
    }
    owned->arguments[reader->module->argument_count++] = argument;
}

static uint32_t read_arguments(Reader *reader) {
    uint32_t first = reader->module->argument_count;
    for (uint32_t left = read_length(reader); left > 0; left--) {
        uint32_t word = read_count(reader), kind = word & ((1U << RN_ARGUMENT_KIND_BITS) - 1);
        if (kind >= RN_ARGUMENT_END)
            fail(reader, "an argument is of an unknown kind");
        else
            add_argument(reader, (RnArgument){kind, word >> RN_ARGUMENT_KIND_BITS});
    }
    add_argument(reader, (RnArgument){RN_ARGUMENT_END, 0});
    return first;
}

static void read_instruction(Reader *reader, RnInstruction *instruction, uint32_t at) {
    uint32_t opcode = read_count(reader);
    if (opcode >= RN_OPCODE_COUNT) {
        fail(reader, "an instruction is unknown");
        return;
    }
    instruction->opcode = opcode;
    uint32_t *operand = instruction->operands;
    for (const char *letter = rn_opcodes[opcode].signature; *letter; letter++, operand++) {
        if (*letter == 'l' || *letter == 'o')
            *operand = read_arguments(reader);
        else if (*letter == 'j')
            *operand = at + read_count(reader);
        else if (*letter == 'b')
            *operand = at - read_count(reader);
        else
            *operand = read_count(reader) - (*letter == 'x');
    }
}

static void read_functions(Reader *reader) {
    RnModule *module = reader->module;
    RnInstruction *code = start_array(reader, &module->code_length, sizeof *code);
    RnFunction *functions = start_array(reader, &module->function_count, sizeof *functions);
    module->code = code;
    module->functions = functions;
    uint32_t first = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        RnFunction *function = &functions[i];
        function->shape = read_count(reader) - 1;
        function->parameters = read_types(reader);
        function->results = read_types(reader);
        function->scalar_count = read_count(reader);
        function->refs = read_types(reader);
        function->first = first;
        function->length = read_count(reader);
        if (function->length > module->code_length - first) {
            fail(reader, "a function is longer than the code");
            return;
        }
        for (uint32_t at = 0; at < function->length; at++)
            read_instruction(reader, &code[first++], at);
    }
}

static void read_origins(Reader *reader) {
    RnModule *module = reader->module;
    RnOrigin *origins = start_array(reader, &module->origin_count, sizeof *origins);
    module->origins = origins;
    for (uint32_t i = 0; i < module->origin_count; i++) {
        origins[i].file = read_string(reader);
        if (i > 0 && !*origins[i].file)
            origins[i].file = origins[i - 1].file;
        origins[i].node = read_string(reader);
        origins[i].title = read_string(reader);
        origins[i].line = read_count(reader);
    }
    uint32_t count = module->origin_count > 0 ? module->code_length : 0;
    uint32_t *code_origins = allocate(reader, &count, sizeof *code_origins);
    for (uint32_t i = 0; i < count; i++)
        code_origins[i] = read_count(reader);
    module->code_origins = code_origins;
}

static void read_tables(Reader *reader) {
    RnModule *module = reader->module;
    uint32_t type_count;
    RnType *types = start_array(reader, &type_count, sizeof *types);
    module->types = types;
    /* The count grows with the types, so that each can name only earlier ones. */
    for (; module->type_count < type_count; module->type_count++)
        types[module->type_count] = read_type_definition(reader);

    double *numbers = start_array(reader, &module->number_count, sizeof *numbers);
    for (uint32_t i = 0; i < module->number_count; i++)
        numbers[i] = read_number(reader);
    module->numbers = numbers;

    const char **texts = start_array(reader, &module->text_count, sizeof(const char *));
    for (uint32_t i = 0; i < module->text_count; i++)
        texts[i] = read_string(reader);
    module->texts = texts;

    RnShape *shapes = start_array(reader, &module->shape_count, sizeof *shapes);
    for (uint32_t i = 0; i < module->shape_count; i++) {
        shapes[i].name = read_string(reader);
        shapes[i].variables = read_types(reader);
    }
    module->shapes = shapes;

    RnImport *imports = start_array(reader, &module->import_count, sizeof *imports);
    for (uint32_t i = 0; i < module->import_count; i++) {
        imports[i].id = read_string(reader);
        imports[i].parameters = read_types(reader);
        imports[i].results = read_types(reader);
    }
    module->imports = imports;

    RnFieldImport *fields = start_array(reader, &module->field_count, sizeof *fields);
    for (uint32_t i = 0; i < module->field_count; i++) {
        fields[i].id = read_string(reader);
        fields[i].type = read_type(reader);
    }
    module->fields = fields;
}

RnModule *rn_module_read(const void *bytes, size_t size, RnModuleError *error) {
    if (size < RN_MODULE_MAGIC_SIZE || size > INT32_MAX / 4 ||
        memcmp(bytes, RN_MODULE_MAGIC, RN_MODULE_MAGIC_SIZE) != 0) {
        snprintf(error->message, sizeof error->message, "this is not Runnel bytecode");
        return NULL;
    }
    OwnedModule *owned = calloc(1, sizeof *owned);
    if (!owned) {
        snprintf(error->message, sizeof error->message, "out of memory");
        return NULL;
    }
    const uint8_t *start = bytes;
    Reader reader = {owned, &owned->module, start, start + RN_MODULE_MAGIC_SIZE, start + size, .error = error};
    uint32_t version = read_count(&reader);
    if (version == 0 || version > RN_BYTECODE_VERSION)
        fail(&reader, "the bytecode is of a newer version");
    read_tables(&reader);
    read_functions(&reader);
    read_origins(&reader);
    if (reader.at != reader.end)
        fail(&reader, "there are bytes after the end");
    if (reader.failed || !rn_module_verify(&owned->module, error)) {
        rn_module_free(&owned->module);
        return NULL;
    }
    return &owned->module;
}

void rn_module_free(RnModule *module) {
    OwnedModule *owned = (OwnedModule *)module;
    if (!owned)
        return;
    for (Block *block = owned->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(owned->arguments);
    free(owned);
}
