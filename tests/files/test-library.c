/* Calls every member of the library with awkward values. What the members give is tested in tests/cases/library. */
#include "runtime/library/library.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    CALLS_PER_MEMBER = 400,
    BUDGET = 20000,
    MEMORY = 1 << 18,
};

static const RnDescriptor *const families[] = {RN_LIBRARY_DESCRIPTORS};

static const RnTypeMember pair_members[] = {{"a", &rn_type_text}, {"at", &rn_type_vec2}};
static const RnType pair = {.kind = RN_TYPE_RECORD, .name = "Pair", .members = pair_members, .member_count = 2};
static const RnType *const any_types[] = {
    &rn_type_number, &rn_type_vec2, &rn_type_text, &rn_type_object, &pair, RN_LIST_OF(&rn_type_text), RN_MAP_OF(&pair),
};

typedef struct {
    GRand *random;
    RnHeap heap;
    RnVm *vm;
    GPtrArray *types;
} Fixture;

#define PICK(fixture, array) (array)[g_rand_int_range((fixture)->random, 0, G_N_ELEMENTS(array))]

static const RnType *settle(Fixture *fixture, const RnType *type, const RnType *any) {
    if (type->kind == RN_TYPE_ANY)
        return any;
    if (!type->item)
        return type;
    RnType *copy = g_memdup2(type, sizeof *type);
    g_ptr_array_add(fixture->types, copy);
    copy->item = settle(fixture, type->item, any);
    return copy;
}

static double make_number(Fixture *fixture) {
    static const double awkward[] = {-0.0,     -1,        0.5, -0.5,    1e-320,   1e5,  0x1p31, 0x1p32,
                                     INFINITY, -INFINITY, NAN, DBL_MAX, -DBL_MAX, 1e19, 0xd800, 0x10ffff};
    return g_rand_boolean(fixture->random) ? PICK(fixture, awkward) : g_rand_int_range(fixture->random, 0, 4);
}

static RnValue make_value(Fixture *fixture, const RnType *type);

static void fill(Fixture *fixture, const RnType *type, RnSlot *slots) {
    RnValue value = make_value(fixture, type);
    rn_value_store(&fixture->heap, type, slots, value);
    rn_value_release(&fixture->heap, type, value);
}

static RnValue make_value(Fixture *fixture, const RnType *type) {
    static const char *const texts[] = {"",    "a", "aaaa", "at", " é 😀\n", "é", "%", "%1%%%0%2%99999999999999999999",
                                        "-1e5"};
    RnHeap *heap = &fixture->heap;
    RnValue value = {0};
    if (type->kind == RN_TYPE_TEXT)
        value.text = rn_text_from_string(heap, PICK(fixture, texts));
    for (uint32_t i = 0; !rn_type_is_ref(type) && i < rn_type_width(type); i++)
        value.slots[i].number = make_number(fixture);
    for (int count = type->kind > RN_TYPE_TEXT ? g_rand_int_range(fixture->random, 0, 5) : 0; count > 0; count--) {
        if (type->kind == RN_TYPE_LIST) {
            fill(fixture, type->item, rn_list_insert(heap, &value.list, type->item, 0, 1));
        } else if (type->kind == RN_TYPE_MAP) {
            RnText *key = make_value(fixture, &rn_type_text).text;
            fill(fixture, type->item, rn_map_entry(heap, &value.map, type->item, key));
            rn_release(heap, key);
        } else {
            uint32_t member = (uint32_t)count % type->member_count;
            fill(fixture, type->members[member].type,
                 rn_record_own(heap, &value.record, type) + rn_record_slot(type, member));
        }
    }
    return value;
}

static void assert_sound(const RnType *type, RnValue value) {
    if (type->kind == RN_TYPE_TEXT) {
        g_assert_cmpuint(strlen(rn_text_string(value.text)), ==, rn_text_byte_count(value.text));
        g_assert_true(rn_utf8_is_valid(rn_text_string(value.text), rn_text_byte_count(value.text)));
    } else if (type->kind == RN_TYPE_LIST && value.list) {
        g_assert_cmpuint(value.ref->width, ==, rn_type_width(type->item));
        g_assert_cmpint(value.ref->holds_refs, ==, rn_type_is_ref(type->item));
        for (size_t i = 0; i < MIN(rn_length(value.list), 8); i++)
            assert_sound(type->item, rn_list_get(value.list, i));
    }
}

static uint64_t hash_all(Fixture *fixture, RnTypeList types, const RnValue *values) {
    uint64_t hash = 0;
    fixture->heap.budget = G_MAXINT64;
    for (uint32_t i = 0; i < types.count; i++)
        hash = rn_value_hash(&fixture->heap, types.types[i], values[i], hash);
    return hash;
}

static void release_all(Fixture *fixture, RnTypeList types, const RnValue *values) {
    for (uint32_t i = 0; i < types.count; i++) {
        assert_sound(types.types[i], values[i]);
        rn_value_release(&fixture->heap, types.types[i], values[i]);
    }
}

static void call_once(Fixture *fixture, const RnMember *member) {
    const RnType *any = PICK(fixture, any_types), *parameters[RN_MAX_PARAMETERS], *results[RN_MAX_PARAMETERS];
    RnImport import = {member->id,
                       {rn_parameters_count(member->parameters), parameters},
                       {rn_parameters_count(rn_member_results(member)), results}};
    RnCall call = {.vm = fixture->vm, .heap = &fixture->heap, .import = &import};
    RnValue args[RN_MAX_PARAMETERS] = {0};
    fixture->heap.limit = MEMORY;
    for (uint32_t i = 0; i < import.parameters.count; i++) {
        parameters[i] = settle(fixture, member->parameters[i].type, any);
        call.args[i] = args[i] = make_value(fixture, member->parameters[i].choices ? &rn_type_number : parameters[i]);
        parameters[i] = member->parameters[i].choices ? &rn_type_number : parameters[i];
    }
    for (uint32_t i = 0; i < import.results.count; i++)
        results[i] = settle(fixture, rn_member_results(member)[i].type, any);
    /* The place shares its value with the argument, so an update that forgets to copy shows in the hash. */
    RnValue place = {0};
    if (member->flags & RN_MEMBER_UPDATES) {
        place.ref = rn_retain(args[0].ref);
        call.place = place.slots;
        call.args[0] = (RnValue){0};
    }

    uint64_t before = hash_all(fixture, import.parameters, args);
    bool is_starved = g_rand_int_range(fixture->random, 0, 4) == 0;
    fixture->heap.budget = is_starved ? g_rand_int_range(fixture->random, 0, 20) : BUDGET;
    if (g_rand_int_range(fixture->random, 0, 4) == 0)
        fixture->heap.limit = fixture->heap.used + (size_t)g_rand_int_range(fixture->random, 0, 200);
    member->call(&call);
    fixture->heap.exhausted = false;
    g_assert_cmpuint(hash_all(fixture, import.parameters, args), ==, before);

    release_all(fixture, (RnTypeList){call.place != NULL, parameters}, &place);
    release_all(fixture, import.parameters, args);
    release_all(fixture, import.results, call.results);
}

static bool bind_nothing(void *context, const RnImport *import, RnFunctionBinding *binding) {
    return false;
}

static void test_awkward_values(const void *data) {
    const RnDescriptor *family = data;
    RnModule module = {0};
    RnModuleError error;
    Fixture fixture = {g_rand_new_with_seed(7), .types = g_ptr_array_new_with_free_func(g_free)};
    rn_heap_init(&fixture.heap, MEMORY);
    fixture.vm = rn_vm_new(&module, &fixture.heap, &(RnHost){.bind_function = bind_nothing}, &error);
    size_t used = fixture.heap.used;
    for (const RnMember *member = family->members; member->id; member++) {
        for (int i = 0; i < CALLS_PER_MEMBER; i++)
            call_once(&fixture, member);
        if (fixture.heap.used != used)
            g_error("%s.%s leaks", family->id, member->id);
    }
    rn_vm_free(fixture.vm);
    rn_heap_clear(&fixture.heap);
    g_ptr_array_unref(fixture.types);
    g_rand_free(fixture.random);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        g_autofree char *path = g_strconcat("/library/awkward-values/", families[i]->id, NULL);
        g_test_add_data_func(path, families[i], test_awkward_values);
    }
    return g_test_run();
}
