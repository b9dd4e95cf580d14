/* The interpreter's handlers: one for each opcode, and quicker ones that the linker picks. Only opcodes are stored, so
 * these lists can change freely. */
#pragma once

#include "vm/opcodes.h"
#include "vm/sanitizer.h"

// clang-format off

/* Special cases of opcodes. */
#define RN_QUICK_HANDLERS(X) \
    X(HALT) X(PROBE) X(NARROW_PROBE) \
    X(CALL_SCALARS) X(RETURN_NOTHING) X(RETURN_SCALAR) X(RETURN_CONSTANT) \
    X(READ_OWN_FIELD) X(WRITE_OWN_NUMBER) X(READ_DIRECT_FIELD) \
    X(READ_REF_ITEM) X(READ_SCALAR_ENTRY) X(READ_SCALAR_MEMBER) \
    X(LOOK_AT_ITEM) X(LOOK_AT_ENTRY) X(LOOK_AT_MEMBER) \
    X(FETCH_SCALAR) X(FETCH_VECTOR) X(STORE_SCALAR) X(STORE_VECTOR) X(STORE_CONSTANT)

/* Superinstructions. A leader and any of its followers after it run as one handler, which saves a dispatch. The
 * follower stays in place, so jumps to it need no care. */
#if RN_IS_SANITIZED
/* With every pair instrumented, the interpreter would take minutes to compile. Pairs have no code of their own. */
#define RN_LEADERS(X) X(ADD, ANY) X(SET_ITEM, ENDING) X(AT_VARIABLE, CHAIN)
#else
#define RN_LEADERS(X) \
    X(MOVE, ANY) X(LOAD, ANY) X(ADD, ANY) X(SUBTRACT, ANY) X(MULTIPLY, ANY) X(ADD_K, ANY) X(MULTIPLY_K, ANY) \
    X(ADD_PRODUCT, ANY) X(ADD_PRODUCT_K, ANY) X(UNLESS_LESS, ANY) X(UNLESS_EQUAL_K, ANY) X(IF_EQUAL_K, ANY) \
    X(UNLESS_LESS_K, ANY) X(IF_LESS_K, ANY) X(UNLESS_GREATER_K, ANY) X(GET_ITEM, ANY) X(GET_VARIABLE, ANY) \
    X(READ_OWN_FIELD, ANY) \
    X(SET_ITEM, ENDING) X(ADD_ITEM, ENDING) X(SET_VARIABLE, ENDING) X(ADD_TO_VARIABLE, ENDING) \
    X(ADD_TO_VARIABLE_K, ENDING) X(SET_VARIABLE_ITEM, ENDING) X(WRITE_OWN_NUMBER, ENDING) X(STORE_SCALAR, ENDING) \
    X(AT_REGISTER, CHAIN) X(AT_VARIABLE, CHAIN) X(AT_ITEM, CHAIN) X(AT_MEMBER, CHAIN) X(LOOK_AT_ITEM, CHAIN) \
    X(LOOK_AT_MEMBER, CHAIN)
#endif

#define RN_ENDING_FOLLOWERS(X, leader) X(leader, FOR_UP) X(leader, FOR_NEXT) X(leader, LOOP) X(leader, RETURN_NOTHING)
#define RN_ANY_FOLLOWERS(X, leader) \
    X(leader, ADD) X(leader, SUBTRACT) X(leader, MULTIPLY) X(leader, ADD_K) X(leader, ADD_PRODUCT) \
    X(leader, ADD_PRODUCT_K) X(leader, UNLESS_LESS) X(leader, IF_EQUAL_K) X(leader, UNLESS_LESS_K) \
    X(leader, UNLESS_GREATER_K) X(leader, FOR_UP) X(leader, LOOP) X(leader, GET_VARIABLE) X(leader, GET_ITEM) \
    X(leader, CALL_SCALARS) X(leader, RETURN_SCALAR)
#define RN_CHAIN_FOLLOWERS(X, leader) \
    X(leader, AT_ITEM) X(leader, AT_MEMBER) X(leader, LOOK_AT_ITEM) X(leader, LOOK_AT_MEMBER) X(leader, FETCH_SCALAR) \
    X(leader, FETCH_VECTOR) X(leader, FETCH_LENGTH) X(leader, STORE_SCALAR) X(leader, STORE_VECTOR) \
    X(leader, STORE_CONSTANT) X(leader, ADD_TO_PLACE)

/* The kind of an opcode's own handler is that opcode. */
typedef enum {
#define X(number, name, signature, meaning) RN_DO_##name = (number),
    RN_OPCODES(X)
#undef X
#define X(name) RN_DO_##name,
    RN_QUICK_HANDLERS(X)
#undef X
    RN_HANDLER_COUNT
} RnHandlerKind;

// clang-format on

typedef struct {
    const void *single[RN_HANDLER_COUNT];
    /* For a leader, its pairs by follower; NULL where there is none. */
    const void *const *pairs[RN_HANDLER_COUNT];
} RnHandlers;
