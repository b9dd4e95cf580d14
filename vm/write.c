#include "vm/encoding.h"
#include "vm/module.h"
#include "vm/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const RnModule *module;
    uint8_t *bytes; /* NULL while the size is being measured. */
    size_t size;
} Writer;

static void write_byte(Writer *writer, uint8_t byte) {
    if (writer->bytes)
        writer->bytes[writer->size] = byte;
    writer->size++;
}

static void write_count(Writer *writer, uint32_t count) {
    for (; count >= 0x80; count >>= 7)
        write_byte(writer, (uint8_t)(count | 0x80));
    write_byte(writer, (uint8_t)count);
}

static void write_string(Writer *writer, const char *string) {
    write_count(writer, (uint32_t)strlen(string));
    for (; *string; string++)
        write_byte(writer, (uint8_t)*string);
}

static void write_number(Writer *writer, double number) {
    if (!signbit(number) && number <= INT32_MAX && number == floor(number)) {
        write_count(writer, (uint32_t)number * 2);
        return;
    }
    write_count(writer, RN_NUMBER_TAG_BITS);
    for (unsigned shift = 0; shift < 64; shift += 8)
        write_byte(writer, (uint8_t)((RnSlot){.number = number}.bits >> shift));
}

static void write_type(Writer *writer, const RnType *type) {
    write_count(writer, (uint32_t)(type - writer->module->types));
}

static void write_types(Writer *writer, RnTypeList list) {
    write_count(writer, list.count);
    for (uint32_t i = 0; i < list.count; i++)
        write_type(writer, list.types[i]);
}

static void write_type_definition(Writer *writer, const RnType *type) {
    write_count(writer, type->kind);
    if (type->item)
        write_type(writer, type->item);
    if (type->kind != RN_TYPE_RECORD && type->kind != RN_TYPE_ENUM)
        return;
    write_string(writer, type->name);
    write_count(writer, type->member_count);
    for (uint32_t i = 0; i < type->member_count; i++) {
        write_string(writer, type->members[i].name);
        if (type->kind == RN_TYPE_RECORD)
            write_type(writer, type->members[i].type);
    }
}

static void write_arguments(Writer *writer, const RnArgument *arguments) {
    uint32_t count = 0;
    while (arguments[count].kind != RN_ARGUMENT_END)
        count++;
    write_count(writer, count);
    for (uint32_t i = 0; i < count; i++)
        write_count(writer, arguments[i].index << RN_ARGUMENT_KIND_BITS | arguments[i].kind);
}

static void write_instruction(Writer *writer, const RnInstruction *instruction, uint32_t at) {
    write_count(writer, instruction->opcode);
    const uint32_t *operand = instruction->operands;
    for (const char *letter = rn_opcodes[instruction->opcode].signature; *letter; letter++, operand++) {
        if (*letter == 'l' || *letter == 'o')
            write_arguments(writer, &writer->module->arguments[*operand]);
        else if (*letter == 'j')
            write_count(writer, *operand - at);
        else if (*letter == 'b')
            write_count(writer, at - *operand);
        else
            write_count(writer, *operand + (*letter == 'x'));
    }
}

static void write_function(Writer *writer, const RnFunction *function) {
    write_count(writer, function->shape + 1);
    write_types(writer, function->parameters);
    write_types(writer, function->results);
    write_count(writer, function->scalar_count);
    write_types(writer, function->refs);
    write_count(writer, function->length);
    for (uint32_t at = 0; at < function->length; at++)
        write_instruction(writer, &writer->module->code[function->first + at], at);
}

static void write_origins(Writer *writer) {
    const RnModule *module = writer->module;
    for (uint32_t i = 0; i < module->origin_count; i++) {
        const RnOrigin *origin = &module->origins[i];
        write_string(writer, i > 0 && strcmp(origin->file, origin[-1].file) == 0 ? "" : origin->file);
        write_string(writer, origin->node);
        write_string(writer, origin->title);
        write_count(writer, origin->line);
    }
    for (uint32_t i = 0; module->origin_count > 0 && i < module->code_length; i++)
        write_count(writer, module->code_origins[i]);
}

static void write_module(Writer *writer, bool strip) {
    const RnModule *module = writer->module;
    for (size_t i = 0; i < RN_MODULE_MAGIC_SIZE; i++)
        write_byte(writer, RN_MODULE_MAGIC[i]);
    write_count(writer, RN_BYTECODE_VERSION);
    write_count(writer, module->type_count);
    for (uint32_t i = 0; i < module->type_count; i++)
        write_type_definition(writer, &module->types[i]);
    write_count(writer, module->number_count);
    for (uint32_t i = 0; i < module->number_count; i++)
        write_number(writer, module->numbers[i]);
    write_count(writer, module->text_count);
    for (uint32_t i = 0; i < module->text_count; i++)
        write_string(writer, module->texts[i]);
    write_count(writer, module->shape_count);
    for (uint32_t i = 0; i < module->shape_count; i++) {
        write_string(writer, module->shapes[i].name);
        write_types(writer, module->shapes[i].variables);
    }
    write_count(writer, module->import_count);
    for (uint32_t i = 0; i < module->import_count; i++) {
        write_string(writer, module->imports[i].id);
        write_types(writer, module->imports[i].parameters);
        write_types(writer, module->imports[i].results);
    }
    write_count(writer, module->field_count);
    for (uint32_t i = 0; i < module->field_count; i++) {
        write_string(writer, module->fields[i].id);
        write_type(writer, module->fields[i].type);
    }
    write_count(writer, module->code_length);
    write_count(writer, module->function_count);
    for (uint32_t i = 0; i < module->function_count; i++)
        write_function(writer, &module->functions[i]);
    write_count(writer, strip ? 0 : module->origin_count);
    if (!strip)
        write_origins(writer);
}

void *rn_module_write(const RnModule *module, bool strip, size_t *size) {
    Writer writer = {.module = module};
    write_module(&writer, strip);
    *size = writer.size;
    writer = (Writer){.module = module, .bytes = malloc(*size)};
    if (writer.bytes)
        write_module(&writer, strip);
    return writer.bytes;
}
