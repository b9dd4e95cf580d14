/* Each kind of unsound module is refused for its own reason, and its twin, which differs in one place, is accepted. */
#include "vm/module.h"

#include <glib.h>
#include <string.h>

/* The module that every test starts from has these types, registers, variables, lists and callees. */
// clang-format off
enum { NUMBER, VEC2, TEXT, NUMBERS, TEXTS, POINTS, TABLE, PAIR, TYPE_COUNT };
enum { R_TEXT, R_OTHER_TEXT, R_NUMBERS, R_TEXTS, R_POINTS, R_TABLE, R_PAIR, REF_COUNT };
enum { V_NUMBER, V_TEXT, V_NUMBERS, V_TEXTS, SLOT_COUNT };
enum { K_ONE, K_ZERO, NUMBER_COUNT };
enum { FIELD_NUMBER, FIELD_NUMBERS, FIELD_COUNT };
enum { HOST_NUMBER_TO_TEXT, HOST_UPDATE_NUMBERS, IMPORT_COUNT };
enum { F_MAIN, F_SAME_SHAPE, F_OTHER_SHAPE, F_NO_SHAPE, FUNCTION_COUNT };
enum { SCALAR_COUNT = 4, MAIN_LENGTH = 5, MOST_TYPES = TYPE_COUNT + RN_MAX_TYPE_DEPTH + 1 };
enum {
    NOTHING = 0, A_SCALAR = 4, TWO_SCALARS = 8, A_TEXT = 12, A_LIST = 16, A_CONSTANT = 20, A_TEXT_CONSTANT = 24,
    SCALAR_AND_TEXT = 28, TYPED_VECTOR = 32, HALF_A_VECTOR = 36, TYPED_TEXT = 40, FAR_SCALAR = 44, FAR_REF = 48,
    UNENDED = 52,
};

#define S(index) {RN_ARGUMENT_SCALAR, index}
#define R(index) {RN_ARGUMENT_REF, index}
#define END {RN_ARGUMENT_END, 0}
static const RnArgument arguments[] = {
    [NOTHING] = END,
    [A_SCALAR] = S(0), END,
    [TWO_SCALARS] = S(0), S(1), END,
    [A_TEXT] = R(R_TEXT), END,
    [A_LIST] = R(R_NUMBERS), END,
    [A_CONSTANT] = {RN_ARGUMENT_NUMBER, K_ONE}, END,
    [A_TEXT_CONSTANT] = {RN_ARGUMENT_TEXT, 0}, END,
    [SCALAR_AND_TEXT] = S(0), R(R_TEXT), END,
    [TYPED_VECTOR] = {RN_ARGUMENT_TYPE, VEC2}, S(0), S(1), END,
    [HALF_A_VECTOR] = {RN_ARGUMENT_TYPE, VEC2}, S(0), END,
    [TYPED_TEXT] = {RN_ARGUMENT_TYPE, TEXT}, R(R_TEXT), END,
    [FAR_SCALAR] = S(SCALAR_COUNT), END,
    [FAR_REF] = R(REF_COUNT), END,
    [UNENDED] = S(0),
};
// clang-format on

typedef struct {
    RnModule module;
    RnType types[MOST_TYPES];
    RnTypeMember members[2][RN_MAX_RECORD_MEMBERS + 1];
    const RnType *lists[16][RN_MAX_PARAMETERS + 1];
    unsigned list_count;
    RnShape shapes[2];
    RnImport imports[IMPORT_COUNT];
    RnFieldImport fields[FIELD_COUNT];
    RnFunction functions[FUNCTION_COUNT];
    RnInstruction code[MAIN_LENGTH + FUNCTION_COUNT - 1];
} Sample;

#define OP(name, ...)   \
    {                   \
        RN_OP_##name, { \
            __VA_ARGS__ \
        }               \
    }
#define TYPES(sample, ...) list_types(sample, (int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

static RnTypeList list_types(Sample *sample, const int *indexes, uint32_t count) {
    const RnType **list = sample->lists[sample->list_count++];
    for (uint32_t i = 0; i < count; i++)
        list[i] = &sample->types[indexes[i]];
    return (RnTypeList){count, list};
}

static void add_types(Sample *sample) {
    RnType *types = sample->types;
    types[NUMBER] = rn_type_number;
    types[VEC2] = rn_type_vec2;
    types[TEXT] = rn_type_text;
    types[NUMBERS] = *RN_LIST_OF(&types[NUMBER]);
    types[TEXTS] = *RN_LIST_OF(&types[TEXT]);
    types[POINTS] = *RN_LIST_OF(&types[VEC2]);
    types[TABLE] = *RN_MAP_OF(&types[NUMBER]);
    types[PAIR] = (RnType){RN_TYPE_RECORD, 2, "Pair", NULL, sample->members[0]};
    for (size_t i = 0; i <= RN_MAX_RECORD_MEMBERS; i++) {
        sample->members[0][i] = (RnTypeMember){"a", &types[i == 1 ? TEXT : NUMBER]};
        sample->members[1][i] = (RnTypeMember){"b", &types[PAIR]};
    }
}

static Sample *sample_new(void) {
    static const double numbers[] = {[K_ONE] = 1, [K_ZERO] = 0};
    static const char *const texts[] = {"a"};
    Sample *sample = g_new0(Sample, 1);
    add_types(sample);
    RnTypeList none = {0}, a_number = TYPES(sample, NUMBER);
    sample->shapes[0] = (RnShape){"own", TYPES(sample, NUMBER, TEXT, NUMBERS, TEXTS)};
    sample->shapes[1] = (RnShape){"other", a_number};
    sample->imports[HOST_NUMBER_TO_TEXT] = (RnImport){"spell", a_number, TYPES(sample, TEXT)};
    sample->imports[HOST_UPDATE_NUMBERS] = (RnImport){"add", TYPES(sample, NUMBERS, NUMBER), none};
    sample->fields[FIELD_NUMBER] = (RnFieldImport){"x", &sample->types[NUMBER]};
    sample->fields[FIELD_NUMBERS] = (RnFieldImport){"xs", &sample->types[NUMBERS]};
    RnTypeList refs = TYPES(sample, TEXT, TEXT, NUMBERS, TEXTS, POINTS, TABLE, PAIR);
    sample->functions[F_MAIN] = (RnFunction){0, none, none, SCALAR_COUNT, refs, 0, MAIN_LENGTH};
    for (uint32_t i = F_SAME_SHAPE; i < FUNCTION_COUNT; i++) {
        uint32_t shape = i == F_NO_SHAPE ? RN_NO_SHAPE : i == F_OTHER_SHAPE;
        sample->functions[i] = (RnFunction){shape, a_number, a_number, 1, none, MAIN_LENGTH + i - 1, 1};
        sample->code[MAIN_LENGTH + i - 1] = (RnInstruction)OP(RETURN, A_SCALAR);
    }
    sample->code[MAIN_LENGTH - 1] = (RnInstruction)OP(RETURN, NOTHING);
    sample->module = (RnModule){TYPE_COUNT,
                                NUMBER_COUNT,
                                1,
                                2,
                                IMPORT_COUNT,
                                FIELD_COUNT,
                                FUNCTION_COUNT,
                                G_N_ELEMENTS(sample->code),
                                G_N_ELEMENTS(arguments),
                                0,
                                sample->types,
                                numbers,
                                texts,
                                sample->shapes,
                                sample->imports,
                                sample->fields,
                                sample->functions,
                                sample->code,
                                arguments};
    return sample;
}

/* `reason` is NULL if the module is sound. */
static void assert_verdict(const Sample *sample, const char *what, const char *reason) {
    RnModuleError error = {""};
    bool is_accepted = rn_module_verify(&sample->module, &error);
    if (is_accepted != !reason || (reason && !strstr(error.message, reason)))
        g_test_fail_printf("%s: expected “%s”, but got “%s”", what, reason ? reason : "", error.message);
}

/* Code */

/* Sound code, which zeros pad with harmless moves, and the instruction that spoils it by taking the place `at`. */
typedef struct {
    RnInstruction sound[MAIN_LENGTH - 1];
    RnInstruction unsound;
    unsigned at;
} Twins;

// clang-format off
static const Twins out_of_range[] = {
    {{OP(MOVE, SCALAR_COUNT - 1, 0)}, OP(MOVE, SCALAR_COUNT, 0)},
    {{OP(ADD_PRODUCT, 0, 0, 0, SCALAR_COUNT - 1)}, OP(ADD_PRODUCT, 0, 0, 0, SCALAR_COUNT)},
    {{OP(DROP, REF_COUNT - 1)}, OP(DROP, REF_COUNT)},
    {{OP(LOAD, 0, NUMBER_COUNT - 1)}, OP(LOAD, 0, NUMBER_COUNT)},
    {{OP(LOAD_TEXT, R_TEXT, 0)}, OP(LOAD_TEXT, R_TEXT, 1)},
    {{OP(GET_VARIABLE_REF, R_TEXTS, SLOT_COUNT - 1)}, OP(GET_VARIABLE_REF, R_TEXTS, SLOT_COUNT)},
    {{OP(READ_FIELD, A_LIST, 0, FIELD_COUNT - 1)}, OP(READ_FIELD, A_LIST, 0, FIELD_COUNT)},
    {{OP(READ_FIELD, A_SCALAR, RN_SELF, FIELD_NUMBER)}, OP(READ_FIELD, A_SCALAR, SCALAR_COUNT, FIELD_NUMBER)},
    {{OP(HOST, A_TEXT, 0, HOST_NUMBER_TO_TEXT, A_SCALAR)}, OP(HOST, A_TEXT, 0, IMPORT_COUNT, A_SCALAR)},
    {{OP(CALL, A_SCALAR, FUNCTION_COUNT - 1, A_SCALAR)}, OP(CALL, A_SCALAR, FUNCTION_COUNT, A_SCALAR)},
    {{OP(FORMAT, R_TEXT, A_SCALAR)}, OP(FORMAT, R_TEXT, FAR_SCALAR)},
    {{OP(FORMAT, R_TEXT, A_LIST)}, OP(FORMAT, R_TEXT, FAR_REF)},
    {{OP(FORMAT, R_TEXT, A_SCALAR)}, OP(FORMAT, R_TEXT, UNENDED)},
    {{OP(CALL, A_SCALAR, F_NO_SHAPE, A_CONSTANT)}, OP(CALL, A_CONSTANT, F_NO_SHAPE, A_CONSTANT)},
    {{OP(READ_ITEM, A_TEXT, R_TEXTS, 0)}, OP(READ_ITEM, A_TEXT_CONSTANT, R_TEXTS, 0)},
};

/* Only the jumps that are charged to the budget may go back, and none may leave its function or enter a chain. */
static const Twins jumps[] = {
    {{OP(JUMP, MAIN_LENGTH - 1)}, OP(JUMP, MAIN_LENGTH)},
    {{OP(JUMP, 1)}, OP(JUMP, 0)},
    {{OP(MOVE), OP(IF_LESS, 0, 1, 2)}, OP(IF_LESS, 0, 1, 0), 1},
    {{OP(LOOP, 0)}, OP(LOOP, 1)},
    {{OP(FOR_UP, 0, 1, K_ONE, 0)}, OP(FOR_UP, 0, 1, K_ONE, UINT32_MAX)},
    {{OP(JUMP, 1), OP(AT_REGISTER, R_TEXT), OP(STORE, A_TEXT)}, OP(JUMP, 2)},
    {{OP(AT_REGISTER, R_NUMBERS), OP(AT_ITEM, 0), OP(FETCH, A_SCALAR), OP(LOOP, 0)}, OP(LOOP, 1), 3},
};

static const Twins wrong_types[] = {
    {{OP(DIVIDE_K, 0, 0, K_ONE)}, OP(DIVIDE_K, 0, 0, K_ZERO)},
    {{OP(REMAINDER_K, 0, 0, K_ONE)}, OP(REMAINDER_K, 0, 0, K_ZERO)},
    {{OP(MOVE_REF, R_TEXT, R_OTHER_TEXT)}, OP(MOVE_REF, R_NUMBERS, R_TEXTS)},
    {{OP(IF_SAME, R_TEXT, R_OTHER_TEXT, 1)}, OP(IF_SAME, R_TEXT, R_PAIR, 1)},
    {{OP(UNLESS_SAME, R_TEXT, R_OTHER_TEXT, 1)}, OP(UNLESS_SAME, R_TEXT, R_PAIR, 1)},
    {{OP(LOAD_TEXT, R_TEXT, 0)}, OP(LOAD_TEXT, R_TEXTS, 0)},
    {{OP(FORMAT, R_TEXT, NOTHING)}, OP(FORMAT, R_TABLE, NOTHING)},
    {{OP(FORMAT, R_TEXT, TYPED_VECTOR)}, OP(FORMAT, R_TEXT, HALF_A_VECTOR)},
    {{OP(FORMAT, R_TEXT, A_TEXT)}, OP(FORMAT, R_TEXT, TYPED_TEXT)},
    {{OP(MAKE_LIST, R_TEXTS, A_TEXT_CONSTANT)}, OP(MAKE_LIST, R_TEXTS, A_CONSTANT)},
    {{OP(MAKE_LIST, R_NUMBERS, A_CONSTANT)}, OP(MAKE_LIST, R_NUMBERS, A_TEXT_CONSTANT)},
    {{OP(MAKE_LIST, R_POINTS, TWO_SCALARS)}, OP(MAKE_LIST, R_POINTS, A_SCALAR)},
    {{OP(MAKE_LIST, R_NUMBERS, A_SCALAR)}, OP(MAKE_LIST, R_TABLE, A_SCALAR)},
    {{OP(MAKE_RECORD, R_PAIR, SCALAR_AND_TEXT)}, OP(MAKE_RECORD, R_PAIR, TWO_SCALARS)},
    {{OP(MAKE_RECORD, R_PAIR, SCALAR_AND_TEXT)}, OP(MAKE_RECORD, R_PAIR, A_SCALAR)},
    {{OP(MAKE_RECORD, R_PAIR, SCALAR_AND_TEXT)}, OP(MAKE_RECORD, R_TEXT, NOTHING)},
    {{OP(LENGTH, 0, R_TABLE)}, OP(LENGTH, 0, R_PAIR)},
    {{OP(GET_ITEM, 0, R_NUMBERS, 0)}, OP(GET_ITEM, 0, R_POINTS, 0)},
    {{OP(SET_ITEM, R_NUMBERS, 0, 0)}, OP(SET_ITEM, R_TEXTS, 0, 0)},
    {{OP(ADD_ITEM, R_NUMBERS, 0)}, OP(ADD_ITEM, R_TABLE, 0)},
    {{OP(READ_ITEM, A_TEXT, R_TEXTS, 0)}, OP(READ_ITEM, A_TEXT, R_NUMBERS, 0)},
    {{OP(READ_ITEM, A_SCALAR, R_NUMBERS, 0)}, OP(READ_ITEM, A_SCALAR, R_TABLE, 0)},
    {{OP(READ_ENTRY, A_SCALAR, R_TABLE, R_TEXT)}, OP(READ_ENTRY, A_SCALAR, R_TABLE, R_PAIR)},
    {{OP(READ_ENTRY, A_SCALAR, R_TABLE, R_TEXT)}, OP(READ_ENTRY, A_SCALAR, R_NUMBERS, R_TEXT)},
    {{OP(READ_ENTRY, A_SCALAR, R_TABLE, R_TEXT)}, OP(READ_ENTRY, A_TEXT, R_TABLE, R_TEXT)},
    {{OP(READ_MEMBER, A_TEXT, R_PAIR, 1)}, OP(READ_MEMBER, A_TEXT, R_PAIR, 0)},
    {{OP(READ_MEMBER, A_SCALAR, R_PAIR, 0)}, OP(READ_MEMBER, A_SCALAR, R_PAIR, 2)},
    {{OP(GET_VARIABLE, 0, V_NUMBER)}, OP(GET_VARIABLE, 0, V_TEXT)},
    {{OP(SET_VARIABLE, V_NUMBER, 0)}, OP(SET_VARIABLE, V_TEXT, 0)},
    {{OP(ADD_TO_VARIABLE, V_NUMBER, 0)}, OP(ADD_TO_VARIABLE, V_TEXT, 0)},
    {{OP(ADD_TO_VARIABLE_K, V_NUMBER, K_ONE)}, OP(ADD_TO_VARIABLE_K, V_TEXT, K_ONE)},
    {{OP(GET_VARIABLE_REF, R_TEXT, V_TEXT)}, OP(GET_VARIABLE_REF, R_TEXT, V_NUMBER)},
    {{OP(SET_VARIABLE_REF, V_TEXTS, R_TEXTS)}, OP(SET_VARIABLE_REF, V_TEXTS, R_NUMBERS)},
    {{OP(GET_VARIABLE_ITEM, 0, V_NUMBERS, 0)}, OP(GET_VARIABLE_ITEM, 0, V_NUMBER, 0)},
    {{OP(SET_VARIABLE_ITEM, V_NUMBERS, 0, 0)}, OP(SET_VARIABLE_ITEM, V_TEXTS, 0, 0)},
    {{OP(READ_FIELD, A_LIST, 0, FIELD_NUMBERS)}, OP(READ_FIELD, A_LIST, 0, FIELD_NUMBER)},
    {{OP(WRITE_FIELD, 0, FIELD_NUMBERS, A_LIST)}, OP(WRITE_FIELD, 0, FIELD_NUMBERS, A_SCALAR)},
};

static const Twins wrong_calls[] = {
    {{OP(HOST, A_TEXT, 0, HOST_NUMBER_TO_TEXT, A_SCALAR)}, OP(HOST, A_TEXT, 0, HOST_NUMBER_TO_TEXT, A_TEXT)},
    {{OP(HOST, A_TEXT, 0, HOST_NUMBER_TO_TEXT, A_SCALAR)}, OP(HOST, A_LIST, 0, HOST_NUMBER_TO_TEXT, A_SCALAR)},
    {{OP(CALL, A_SCALAR, F_SAME_SHAPE, A_SCALAR)}, OP(CALL, A_SCALAR, F_SAME_SHAPE, NOTHING)},
    {{OP(CALL, A_SCALAR, F_SAME_SHAPE, A_SCALAR)}, OP(CALL, A_SCALAR, F_SAME_SHAPE, TWO_SCALARS)},
    {{OP(CALL, A_SCALAR, F_SAME_SHAPE, A_SCALAR)}, OP(CALL, A_TEXT, F_SAME_SHAPE, A_SCALAR)},
    {{OP(CALL, A_SCALAR, F_NO_SHAPE, A_SCALAR)}, OP(CALL, A_SCALAR, F_OTHER_SHAPE, A_SCALAR)},
    {{OP(CALL_ON, A_SCALAR, 0, F_OTHER_SHAPE, A_SCALAR)}, OP(CALL_ON, A_SCALAR, 0, F_NO_SHAPE, A_SCALAR)},
    {{OP(RETURN, NOTHING)}, OP(RETURN, A_SCALAR)},
};

static const Twins wrong_places[] = {
    {{OP(AT_VARIABLE, V_TEXT), OP(FETCH_LENGTH, 0)}, OP(AT_VARIABLE, V_NUMBER)},
    {{OP(AT_FIELD, 0, FIELD_NUMBERS), OP(FETCH_LENGTH, 0)}, OP(AT_FIELD, 0, FIELD_NUMBER)},
    {{OP(AT_REGISTER, R_TEXT), OP(FETCH_LENGTH, 0)}, OP(AT_REGISTER, R_PAIR)},
    {{OP(AT_REGISTER, R_NUMBERS), OP(AT_ITEM, 0), OP(STORE, A_SCALAR)}, OP(AT_REGISTER, R_TABLE)},
    {{OP(AT_REGISTER, R_NUMBERS), OP(AT_ITEM, 0), OP(STORE, A_SCALAR)}, OP(AT_REGISTER, R_TEXTS)},
    {{OP(AT_REGISTER, R_TEXTS), OP(AT_ITEM, 0), OP(FETCH, A_TEXT)}, OP(AT_REGISTER, R_NUMBERS)},
    {{OP(AT_REGISTER, R_TABLE), OP(AT_ENTRY, R_TEXT), OP(STORE, A_SCALAR)}, OP(AT_REGISTER, R_NUMBERS)},
    {{OP(AT_REGISTER, R_TABLE), OP(AT_NEW_ENTRY, R_TEXT), OP(STORE, A_SCALAR)}, OP(AT_NEW_ENTRY, R_PAIR), 1},
    {{OP(AT_REGISTER, R_PAIR), OP(AT_MEMBER, 0), OP(STORE, A_SCALAR)}, OP(AT_MEMBER, 2), 1},
    {{OP(AT_REGISTER, R_NUMBERS), OP(APPEND, A_SCALAR)}, OP(AT_REGISTER, R_TABLE)},
    {{OP(AT_REGISTER, R_NUMBERS), OP(APPEND, A_SCALAR)}, OP(APPEND, A_TEXT), 1},
    {{OP(AT_REGISTER, R_NUMBERS), OP(UPDATE, NOTHING, HOST_UPDATE_NUMBERS, A_SCALAR)}, OP(AT_REGISTER, R_TEXTS)},
};

static const Twins broken_chains[] = {
    {{OP(AT_REGISTER, R_TEXT), OP(STORE, A_TEXT)}, OP(MOVE)},
    {{OP(AT_REGISTER, R_TEXT), OP(STORE, A_TEXT)}, OP(RETURN, NOTHING), 1},
    {{OP(AT_REGISTER, R_TEXTS), OP(AT_ITEM, 0), OP(STORE, A_TEXT)}, OP(DROP, R_TEXTS), 1},
    {{OP(AT_REGISTER, R_TEXTS), OP(AT_ITEM, 0), OP(STORE, A_TEXT)}, OP(AT_REGISTER, R_TEXT), 1},
    {{OP(AT_REGISTER, R_TEXT), OP(STORE, A_TEXT)}, OP(STORE, A_TEXT), 2},
    {{OP(AT_REGISTER, R_TABLE), OP(AT_ENTRY, R_TEXT), OP(FETCH, A_SCALAR)}, OP(AT_NEW_ENTRY, R_TEXT), 1},
};
// clang-format on

static void try_twins(const char *table, const Twins *twins, size_t count, const char *reason) {
    for (size_t i = 0; i < count; i++) {
        g_autofree char *what = g_strdup_printf("%s[%zu]", table, i);
        g_autofree Sample *sample = sample_new();
        memcpy(sample->code, twins[i].sound, sizeof twins[i].sound);
        assert_verdict(sample, what, NULL);
        sample->code[twins[i].at] = twins[i].unsound;
        assert_verdict(sample, what, reason);
    }
}

#define TRY_TWINS(table, reason) try_twins(#table, table, G_N_ELEMENTS(table), reason)

static void test_code(void) {
    TRY_TWINS(out_of_range, "out of range");
    TRY_TWINS(jumps, "out of range");
    TRY_TWINS(wrong_types, "wrong type");
    TRY_TWINS(wrong_calls, "wrong type");
    TRY_TWINS(wrong_places, "wrong type");
    TRY_TWINS(broken_chains, "chain");
}

/* Frames and tables */

/* Gives a part of the sample the sound value, the unsound one, and the sound one again. */
#define TRY(part, sound, unsound, reason)                     \
    G_STMT_START {                                            \
        (part) = (sound);                                     \
        assert_verdict(sample, #part " = " #sound, NULL);     \
        __typeof__(part) kept = (part);                       \
        (part) = (unsound);                                   \
        assert_verdict(sample, #part " = " #unsound, reason); \
        (part) = kept;                                        \
    }                                                         \
    G_STMT_END

static void test_frames(void) {
    g_autofree Sample *sample = sample_new();
    RnFunction *first = &sample->functions[F_MAIN], *last = &sample->functions[F_NO_SHAPE];
    TRY(sample->code[0].opcode, RN_OP_MOVE, RN_OPCODE_COUNT, "unknown");
    TRY(sample->code[MAIN_LENGTH - 1].opcode, RN_OP_LOOP, RN_OP_MOVE, "runs off");
    TRY(last->length, 1, 0, "do not fill");
    TRY(last->length, 1, 2, "do not fill");
    TRY(last->first, last->first, last->first - 1, "do not fill");
    TRY(sample->module.function_count, FUNCTION_COUNT, FUNCTION_COUNT - 1, "do not fill");
    TRY(last->shape, 1, 2, "shape does not exist");
    TRY(last->scalar_count, 1, 0, "has no register");
    TRY(last->refs, TYPES(sample, TEXT), TYPES(sample, VEC2), "scalar type");
    TRY(first->parameters, TYPES(sample, TEXT, TEXT), TYPES(sample, TEXT, NUMBERS), "does not fit");
    TRY(first->parameters, TYPES(sample, VEC2, VEC2), TYPES(sample, VEC2, VEC2, NUMBER), "has no register");
    TRY(first->scalar_count, RN_MAX_REGISTERS - REF_COUNT, RN_MAX_REGISTERS - REF_COUNT + 1, "too many");
    first->parameters = list_types(sample, (int[RN_MAX_PARAMETERS + 1]){NUMBER}, RN_MAX_PARAMETERS + 1);
    TRY(first->parameters.count, RN_MAX_PARAMETERS, RN_MAX_PARAMETERS + 1, "too many");
    sample->code[0] = (RnInstruction)OP(GET_VARIABLE, 0, V_NUMBER);
    TRY(first->shape, 0, RN_NO_SHAPE, "out of range");
}

static void test_tables(void) {
    g_autofree Sample *sample = sample_new();
    RnType *types = sample->types;
    TRY(types[NUMBER].kind, RN_TYPE_NUMBER, RN_TYPE_ANY, "malformed");
    TRY(types[TEXTS].item, &types[TEXT], NULL, "malformed");
    TRY(types[TEXTS].item, &types[TEXT], &types[TEXTS], "later one");
    TRY(sample->members[0][1].type, &types[TABLE], &types[PAIR], "later one");
    TRY(types[PAIR].member_count, RN_MAX_RECORD_MEMBERS, RN_MAX_RECORD_MEMBERS + 1, "malformed");
    TRY(sample->fields[0].type, &types[PAIR], &types[TYPE_COUNT], "field is malformed");
    TRY(sample->shapes[1].variables, TYPES(sample, PAIR), TYPES(sample, TYPE_COUNT), "shape is malformed");
    TRY(sample->imports[0].results, TYPES(sample, PAIR), TYPES(sample, TYPE_COUNT), "import is malformed");

    uint32_t code_origins[G_N_ELEMENTS(sample->code)] = {0};
    sample->module.origin_count = 1;
    sample->module.origins = &(RnOrigin){"file", "node", "title"};
    sample->module.code_origins = code_origins;
    TRY(code_origins[G_N_ELEMENTS(code_origins) - 1], 0, 1, "origin");
}

static void test_large_types(void) {
    g_autofree Sample *sample = sample_new();
    RnType *types = sample->types;
    for (size_t i = TYPE_COUNT; i < MOST_TYPES; i++)
        types[i] = *RN_LIST_OF(&types[i == TYPE_COUNT ? NUMBER : i - 1]);
    TRY(sample->module.type_count, TYPE_COUNT + RN_MAX_TYPE_DEPTH, MOST_TYPES, "too large");

    /* Each member counts once for itself, and 99 times for its own. */
    sample->module.type_count = TYPE_COUNT + 1;
    types[PAIR].member_count = 99;
    types[TYPE_COUNT] = (RnType){RN_TYPE_RECORD, 0, "Many", NULL, sample->members[1]};
    sample->members[1][RN_MAX_TYPE_SIZE / 100].type = &types[NUMBER];
    TRY(types[TYPE_COUNT].member_count, RN_MAX_TYPE_SIZE / 100, RN_MAX_TYPE_SIZE / 100 + 1, "too large");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verifier/code", test_code);
    g_test_add_func("/verifier/frames", test_frames);
    g_test_add_func("/verifier/tables", test_tables);
    g_test_add_func("/verifier/large-types", test_large_types);
    return g_test_run();
}
