/* A module: compiled code as plain data, and its stored form. docs/bytecode.md describes the bytes. */
#pragma once

#include "vm/opcodes.h"
#include "vm/type.h"

#include <stdio.h>

enum {
    RN_BYTECODE_VERSION = 1,
    RN_MAX_OPERANDS = 4,
    RN_MAX_REGISTERS = 16000, /* Of one function, in both banks. */
    RN_MAX_PARAMETERS = 32,   /* Of a function or import; the same holds for results. */
};

/* The operand `x` for the object that runs the code. */
#define RN_SELF UINT32_MAX
/* The shape of a function that uses no variables, and so runs on any instance. */
#define RN_NO_SHAPE UINT32_MAX

/* Why a module was refused, in English: it is for whoever made the module, not for players. */
typedef struct {
    char message[256];
} RnModuleError;

typedef enum {
    RN_ARGUMENT_SCALAR = 0,
    RN_ARGUMENT_REF = 1,
    RN_ARGUMENT_NUMBER = 2,
    RN_ARGUMENT_TEXT = 3,
    RN_ARGUMENT_TYPE = 4, /* Only in FORMAT and MARK, before a scalar value that is not a number. */
    RN_ARGUMENT_END = 5,
} RnArgumentKind;

typedef struct {
    RnArgumentKind kind;
    uint32_t index;
} RnArgument;

/* Jumps count from the function's first instruction. A list is the index of its first entry in `arguments`. */
typedef struct {
    RnOpcode opcode;
    uint32_t operands[RN_MAX_OPERANDS];
} RnInstruction;

typedef struct {
    uint32_t count;
    const RnType *const *types;
} RnTypeList;

/* The variables that each instance of some code has. They are stored in order, a vec2 taking two slots. */
typedef struct {
    const char *name;
    RnTypeList variables;
} RnShape;

/* A host function that the code calls. It binds by id, so that code outlives changes to the host. */
typedef struct {
    const char *id;
    RnTypeList parameters, results;
} RnImport;

typedef struct {
    const char *id;
    const RnType *type;
} RnFieldImport;

/* Parameters arrive in the first registers of their banks. The other references start empty. */
typedef struct {
    uint32_t shape;
    RnTypeList parameters, results;
    uint32_t scalar_count;
    RnTypeList refs;
    uint32_t first, length; /* Its part of `code`. The functions fill `code` in order. */
} RnFunction;

/* Where instructions came from. */
typedef struct {
    const char *file, *node, *title;
    uint32_t line; /* 0 if the file is not text. */
} RnOrigin;

/* Every type that the module mentions is an element of `types`, and comes after the types that it contains. */
typedef struct {
    uint32_t type_count, number_count, text_count, shape_count, import_count, field_count, function_count;
    uint32_t code_length, argument_count, origin_count;
    const RnType *types;
    const double *numbers;
    const char *const *texts;
    const RnShape *shapes;
    const RnImport *imports;
    const RnFieldImport *fields;
    const RnFunction *functions;
    const RnInstruction *code;
    const RnArgument *arguments;
    /* Debug information: the index in `origins` of each instruction. A stripped module has no origins. */
    const RnOrigin *origins;
    const uint32_t *code_origins;
} RnModule;

/* Decodes and verifies any bytes. Returns NULL, with `error` set, unless they are safe to run. */
RnModule *rn_module_read(const void *bytes, size_t size, RnModuleError *error);
/* Frees what rn_module_read() returned. */
void rn_module_free(RnModule *module);

/* Encodes a module into a block to free(), or returns NULL if memory runs out. Equal modules give equal bytes. */
void *rn_module_write(const RnModule *module, bool strip, size_t *size);

/* Checks types, registers, jumps and calls. Reading does this already; it is for modules made in memory. */
bool rn_module_verify(const RnModule *module, RnModuleError *error);

/* NULL in a stripped module. */
const RnOrigin *rn_module_origin(const RnModule *module, uint32_t instruction);

void rn_module_disassemble(const RnModule *module, FILE *out);

/* The slots that values of these types take together. */
uint32_t rn_type_list_width(RnTypeList list);
