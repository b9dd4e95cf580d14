/* The instruction set. This one list gives the enum, the encoding, the verifier's checks, the interpreter's dispatch
 * table, the disassembler and the table in docs/bytecode.md. Numbers are forever: add, never renumber.
 *
 * A function has a bank of scalar registers and a bank of reference registers, each with one fixed type. A vec2 is
 * two scalars. Each letter of an instruction's signature is an operand:
 *
 *   d  scalar register, written      s  scalar register, read       u  scalar register, read and written
 *   D  reference register, written   r  reference register, read    U  reference register, read and written
 *   x  target object: a scalar register, or RN_SELF
 *   k  number constant               t  text constant               m  member of a record
 *   v  slot of the running instance's variables
 *   f  field of the host             h  function of the host        F  function of the module
 *   j  later instruction             b  this or an earlier instruction; going there is charged to the budget
 *   l  list of arguments: registers and constants, one for each slot
 *   o  list of registers that receive results, one for each slot
 *
 * The AT instructions walk a cursor, the place, into nested values. They come in an unbroken chain, so nothing can move
 * what the place points at. One that ends with a FETCH only looks, and any other copies shared values on its way. */
#pragma once

#include <stdbool.h>

// clang-format off
#define RN_OPCODES(X) \
    X( 0, MOVE,                   "ds",   "a = b") \
    X( 1, LOAD,                   "dk",   "a = b") \
    X( 2, SELF,                   "d",    "a = the object that runs this code") \
    X( 3, ADD,                    "dss",  "a = b + c") \
    X( 4, SUBTRACT,               "dss",  "a = b - c") \
    X( 5, MULTIPLY,               "dss",  "a = b * c") \
    X( 6, DIVIDE,                 "dss",  "a = b / c; faults if c is 0") \
    X( 7, REMAINDER,              "dss",  "a = b % c, with the sign of c; faults if c is 0") \
    X( 8, ADD_K,                  "dsk",  "a = b + c") \
    X( 9, SUBTRACT_FROM_K,        "dsk",  "a = c - b") \
    X(10, MULTIPLY_K,             "dsk",  "a = b * c") \
    X(11, DIVIDE_K,               "dsk",  "a = b / c, where c is not 0") \
    X(12, REMAINDER_K,            "dsk",  "a = b % c, where c is not 0") \
    X(13, ADD_PRODUCT,            "dsss", "a = b + c * d, rounded twice") \
    X(14, ADD_PRODUCT_K,          "dssk", "a = b + c * d, rounded twice") \
    X(15, ABS,                    "ds",   "a = the size of b") \
    X(16, FLOOR,                  "ds",   "a = b rounded down") \
    X(17, SQRT,                   "ds",   "a = the square root of b") \
    X(18, MIN,                    "dss",  "a = b if b < c, else c") \
    X(19, MAX,                    "dss",  "a = b if b > c, else c") \
    X(20, JUMP,                   "j",    "go to a") \
    X(21, IF_EQUAL,               "ssj",  "go to c if a == b") \
    X(22, UNLESS_EQUAL,           "ssj",  "go to c unless a == b") \
    X(23, IF_LESS,                "ssj",  "go to c if a < b") \
    X(24, UNLESS_LESS,            "ssj",  "go to c unless a < b") \
    X(25, IF_AT_MOST,             "ssj",  "go to c if a <= b") \
    X(26, UNLESS_AT_MOST,         "ssj",  "go to c unless a <= b") \
    X(27, IF_EQUAL_K,             "skj",  "go to c if a == b") \
    X(28, UNLESS_EQUAL_K,         "skj",  "go to c unless a == b") \
    X(29, IF_LESS_K,              "skj",  "go to c if a < b") \
    X(30, UNLESS_LESS_K,          "skj",  "go to c unless a < b") \
    X(31, IF_AT_MOST_K,           "skj",  "go to c if a <= b") \
    X(32, UNLESS_AT_MOST_K,       "skj",  "go to c unless a <= b") \
    X(33, IF_GREATER_K,           "skj",  "go to c if a > b") \
    X(34, UNLESS_GREATER_K,       "skj",  "go to c unless a > b") \
    X(35, IF_AT_LEAST_K,          "skj",  "go to c if a >= b") \
    X(36, UNLESS_AT_LEAST_K,      "skj",  "go to c unless a >= b") \
    X(37, IF_SAME,                "rrj",  "go to c if a and b have equal contents") \
    X(38, UNLESS_SAME,            "rrj",  "go to c unless a and b have equal contents") \
    X(39, LOOP,                   "b",    "go back to a") \
    X(40, FOR_ENTER,              "sssj", "go to d if a is past b in the direction of c; faults if c is 0") \
    X(41, FOR_NEXT,               "ussb", "a += c; go back to d unless a is past b in the direction of c") \
    X(42, FOR_UP,                 "uskb", "a += c; go back to d if a <= b") \
    X(43, MOVE_REF,               "Dr",   "a = b") \
    X(44, LOAD_TEXT,              "Dt",   "a = b") \
    X(45, DROP,                   "D",    "a = the empty value") \
    X(46, FORMAT,                 "Dl",   "a = the values of b printed and joined; a type in b describes the next") \
    X(47, MAKE_LIST,              "Dl",   "a = a list of the values of b") \
    X(48, MAKE_RECORD,            "Dl",   "a = a record of the values of b") \
    X(49, LENGTH,                 "dr",   "a = the length of text, list or map b") \
    X(50, GET_ITEM,               "drs",  "a = b[c], in a list of scalars") \
    X(51, SET_ITEM,               "Uss",  "a[b] = c, in a list of scalars") \
    X(52, ADD_ITEM,               "Us",   "append b to a, a list of scalars") \
    X(53, READ_ITEM,              "ors",  "a = b[c], in any list") \
    X(54, READ_ENTRY,             "orr",  "a = b[c], in a map; faults if the key is missing") \
    X(55, READ_MEMBER,            "orm",  "a = member c of record b") \
    X(56, GET_VARIABLE,           "dv",   "a = b") \
    X(57, SET_VARIABLE,           "vs",   "a = b") \
    X(58, ADD_TO_VARIABLE,        "vs",   "a += b") \
    X(59, ADD_TO_VARIABLE_K,      "vk",   "a += b") \
    X(60, GET_VARIABLE_REF,       "Dv",   "a = b") \
    X(61, SET_VARIABLE_REF,       "vr",   "a = b") \
    X(62, GET_VARIABLE_ITEM,      "dvs",  "a = b[c], in a list of scalars") \
    X(63, SET_VARIABLE_ITEM,      "vss",  "a[b] = c, in a list of scalars") \
    X(64, READ_FIELD,             "oxf",  "a = field c of object b, or the empty value if b lacks it") \
    X(65, WRITE_FIELD,            "xfl",  "field b of object a = c") \
    X(66, AT_REGISTER,            "U",    "place = a") \
    X(67, AT_VARIABLE,            "v",    "place = a") \
    X(68, AT_FIELD,               "xf",   "place = field b of object a") \
    X(69, AT_ITEM,                "s",    "place = item a of the list at place") \
    X(70, AT_ENTRY,               "r",    "place = entry a of the map at place; faults if the key is missing") \
    X(71, AT_NEW_ENTRY,           "r",    "place = entry a of the map at place, added if missing") \
    X(72, AT_MEMBER,              "m",    "place = member a of the record at place") \
    X(73, STORE,                  "l",    "the value at place = a") \
    X(74, APPEND,                 "l",    "append a to the list at place") \
    X(75, UPDATE,                 "ohl",  "a = b(place, c); b may change the value at place") \
    X(76, HOST,                   "oxhl", "a = c(d) on object b; c may suspend the run") \
    X(77, CALL,                   "oFl",  "a = b(c) on the running instance") \
    X(78, CALL_ON,                "oxFl", "a = c(d) on object b's instance, or empty values if it has none") \
    X(79, RETURN,                 "l",    "leave the function with results a") \
    X(80, FETCH,                  "o",    "a = the value at place") \
    X(81, FETCH_LENGTH,           "d",    "a = the length of the text, list or map at place") \
    X(82, FETCH_HAS,              "dr",   "a = whether the map at place has the key b") \
    X(83, ADD_TO_PLACE,           "s",    "the number at place += a") \
    X(84, MARK,                   "tl",   "nothing; a probe here reads the label a and the values b, as in FORMAT")
// clang-format on

typedef enum {
#define X(number, name, signature, meaning) RN_OP_##name = (number),
    RN_OPCODES(X)
#undef X
    RN_OPCODE_COUNT
} RnOpcode;

typedef struct {
    const char *name, *signature, *meaning;
} RnOpcodeInfo;

extern const RnOpcodeInfo rn_opcodes[RN_OPCODE_COUNT];

/* Whether the instruction leaves a place for the next one. */
static inline bool rn_opcode_gives_place(RnOpcode opcode) {
    return opcode >= RN_OP_AT_REGISTER && opcode <= RN_OP_AT_MEMBER;
}

static inline bool rn_opcode_fetches(RnOpcode opcode) {
    return opcode >= RN_OP_FETCH && opcode <= RN_OP_FETCH_HAS;
}

static inline bool rn_opcode_takes_place(RnOpcode opcode) {
    return (opcode >= RN_OP_AT_ITEM && opcode <= RN_OP_UPDATE) || rn_opcode_fetches(opcode) ||
           opcode == RN_OP_ADD_TO_PLACE;
}

/* Whether the next instruction is never reached from this one. */
static inline bool rn_opcode_leaves(RnOpcode opcode) {
    return opcode == RN_OP_JUMP || opcode == RN_OP_LOOP || opcode == RN_OP_RETURN;
}
