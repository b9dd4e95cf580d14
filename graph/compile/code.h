/* Code as the compiler works on it: the VM's instructions, with labels for jumps, constants in place, and as many
 * registers as it likes. */
#pragma once

#include "graph/model/arena.h"
#include "vm/module.h"

typedef enum {
    RN_ARG_NONE, /* As a target, Self. */
    RN_ARG_REGISTER,
    RN_ARG_NUMBER,
    RN_ARG_TEXT,
    RN_ARG_TYPE,
    RN_ARG_INDEX, /* Of a label, variable, member, field, import or function. */
    RN_ARG_LIST,
} RnArgKind;

typedef struct RnArg {
    RnArgKind kind;
    uint32_t index; /* For a list, its length. */
    union {
        double number;
        const char *text;
        const RnType *type;
        struct RnArg *items;
    };
} RnArg;

/* Besides the opcodes. */
enum {
    RN_IR_LABEL = RN_OPCODE_COUNT,
    RN_IR_REMOVED,
};

typedef struct {
    unsigned opcode;
    uint32_t origin;
    RnArg args[RN_MAX_OPERANDS];
} RnIr;

typedef struct {
    GArray *instructions; /* Of RnIr. */
    GPtrArray *registers; /* The type of each, or NULL for a scalar. The parameters come first. */
    unsigned parameter_count, label_count;
} RnCode;

static inline RnArg rn_number_arg(double number) {
    return (RnArg){RN_ARG_NUMBER, .number = number};
}

static inline RnArg rn_index_arg(uint32_t index) {
    return (RnArg){RN_ARG_INDEX, index};
}

static inline RnArg rn_label_new(RnCode *code) {
    return rn_index_arg(code->label_count++);
}

static inline RnIr *rn_code_at(const RnCode *code, unsigned index) {
    return &g_array_index(code->instructions, RnIr, index);
}

static inline bool rn_ir_is_real(const RnIr *ir) {
    return ir->opcode < RN_OPCODE_COUNT;
}

/* Tests come in pairs, IF and then UNLESS. */
static inline bool rn_opcode_is_test(unsigned opcode) {
    return opcode >= RN_OP_IF_EQUAL && opcode <= RN_OP_UNLESS_SAME;
}

static inline unsigned rn_opposite_test(unsigned opcode) {
    return RN_OP_IF_EQUAL + ((opcode - RN_OP_IF_EQUAL) ^ 1);
}

/* The label that an instruction can go to, or NULL. */
RnArg *rn_ir_target(RnIr *ir);

/* Goes through the registers of an instruction: `for (RnRegisterUse use = {ir}; rn_next_use(&use);)`. */
typedef struct {
    RnIr *ir;
    RnArg *arg;
    bool reads, writes;
    unsigned position, item;
} RnRegisterUse;

bool rn_next_use(RnRegisterUse *use);

/* The position of each label, in a block to g_free(). */
unsigned *rn_code_find_labels(const RnCode *code);

/* Shortens jumps, removes what cannot run or is not needed, and fuses instructions. */
void rn_code_optimise(RnCode *code);
/* Turns the jumps that go backwards into loops, which are charged to the budget. */
void rn_code_close_loops(RnCode *code);

typedef struct {
    unsigned scalar_count;
    GPtrArray *refs; /* Their types. */
} RnBanks;

/* Replaces each register by one of the function's banks, which it returns, and empties a reference once it is dead. */
RnBanks rn_code_allocate(RnCode *code);
