#include "vm/module.h"
#include "vm/text.h"

/* Names come from the module, so control characters must not reach a terminal. */
static void print_escaped(const char *string, FILE *out) {
    for (; *string; string++) {
        if ((unsigned char)*string < ' ' || *string == '\x7f' || *string == '"' || *string == '\\')
            fprintf(out, "\\x%02x", (unsigned)*string);
        else
            fputc(*string, out);
    }
}

static void print_types(RnTypeList list, FILE *out) {
    fputc('(', out);
    for (uint32_t i = 0; i < list.count; i++) {
        fputs(i > 0 ? ", " : "", out);
        print_escaped(RN_TYPE_NAME(list.types[i]), out);
    }
    fputc(')', out);
}

static void print_argument(const RnModule *module, RnArgument argument, FILE *out) {
    char number[RN_NUMBER_TEXT_SIZE];
    if (argument.kind == RN_ARGUMENT_NUMBER) {
        rn_number_print(module->numbers[argument.index], number);
        fputs(number, out);
    } else if (argument.kind == RN_ARGUMENT_TEXT) {
        fputc('"', out);
        print_escaped(module->texts[argument.index], out);
        fputc('"', out);
    } else if (argument.kind == RN_ARGUMENT_TYPE) {
        print_escaped(RN_TYPE_NAME(&module->types[argument.index]), out);
    } else {
        fprintf(out, "%c%u", argument.kind == RN_ARGUMENT_REF ? 'r' : 's', argument.index);
    }
}

static void print_operand(const RnModule *module, char letter, uint32_t operand, FILE *out) {
    switch (letter) {
    case 'l':
    case 'o':
        fputc('(', out);
        for (uint32_t i = operand; module->arguments[i].kind != RN_ARGUMENT_END; i++) {
            fputs(i > operand ? " " : "", out);
            print_argument(module, module->arguments[i], out);
        }
        fputc(')', out);
        break;
    case 'k':
    case 't':
        print_argument(module, (RnArgument){letter == 'k' ? RN_ARGUMENT_NUMBER : RN_ARGUMENT_TEXT, operand}, out);
        break;
    case 'f':
    case 'h':
        print_escaped(letter == 'f' ? module->fields[operand].id : module->imports[operand].id, out);
        break;
    case 'j':
    case 'b':
        fprintf(out, "@%u", operand);
        break;
    case 'F':
    case 'm':
    case 'v':
        fprintf(out, "%c%u", letter, operand);
        break;
    case 'D':
    case 'r':
    case 'U':
        print_argument(module, (RnArgument){RN_ARGUMENT_REF, operand}, out);
        break;
    default:
        if (operand == RN_SELF)
            fputs("self", out);
        else
            print_argument(module, (RnArgument){RN_ARGUMENT_SCALAR, operand}, out);
        break;
    }
}

static void print_origin(const RnOrigin *origin, FILE *out) {
    fputs("  ; ", out);
    print_escaped(origin->file, out);
    fputc(':', out);
    if (origin->line > 0)
        fprintf(out, "%u", origin->line);
    else
        print_escaped(origin->node, out);
    fputc(' ', out);
    print_escaped(origin->title, out);
}

static void print_function(const RnModule *module, uint32_t index, FILE *out) {
    const RnFunction *function = &module->functions[index];
    fprintf(out, "\nfunction F%u", index);
    print_types(function->parameters, out);
    fputs(" -> ", out);
    print_types(function->results, out);
    if (function->shape != RN_NO_SHAPE) {
        fputs(" of ", out);
        print_escaped(module->shapes[function->shape].name, out);
    }
    fprintf(out, ", %u scalars, references ", function->scalar_count);
    print_types(function->refs, out);
    fputc('\n', out);
    const RnOrigin *previous = NULL;
    for (uint32_t at = 0; at < function->length; at++) {
        const RnInstruction *instruction = &module->code[function->first + at];
        const RnOpcodeInfo *info = &rn_opcodes[instruction->opcode];
        fprintf(out, "%5u  %-18s", at, info->name);
        for (size_t i = 0; info->signature[i]; i++) {
            fputc(' ', out);
            print_operand(module, info->signature[i], instruction->operands[i], out);
        }
        const RnOrigin *origin = rn_module_origin(module, function->first + at);
        if (origin != previous)
            print_origin(origin, out);
        previous = origin;
        fputc('\n', out);
    }
}

void rn_module_disassemble(const RnModule *module, FILE *out) {
    for (uint32_t i = 0; i < module->shape_count; i++) {
        fputs("shape ", out);
        print_escaped(module->shapes[i].name, out);
        print_types(module->shapes[i].variables, out);
        fputc('\n', out);
    }
    for (uint32_t i = 0; i < module->function_count; i++)
        print_function(module, i, out);
}
