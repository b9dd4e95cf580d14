/* The bytes of a module: they read back exactly, and no damage to them makes loading or running unsafe. */
#include "vm/vm.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    DAMAGED_COPIES = 40000,
    BUDGET = 2000,
    MEMORY_LIMIT = 1 << 20,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnModule, rn_module_free)

typedef struct {
    const RnModule *module;
    RnInstance *instances; /* One for each shape, and a last one with no variables. */
    GString *printed;
    unsigned runs_done;
} Host;

static GBytes *load_sample(void) {
    char *contents = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(g_getenv("RUNNEL_SAMPLE"), &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

static RnModule *read_bytes(GBytes *bytes) {
    RnModuleError error = {""};
    RnModule *module = rn_module_read(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error);
    g_assert_true(module || *error.message);
    return module;
}

static GBytes *write_bytes(const RnModule *module, bool strip) {
    size_t size;
    void *block = rn_module_write(module, strip, &size);
    g_assert_nonnull(block);
    return g_bytes_new_with_free_func(block, size, free, block);
}

/* The host has whatever is asked for. Printing each argument reads all of it, by the type that the module claims. */

static void call_anything(RnCall *call) {
    Host *host = call->context;
    for (uint32_t i = call->data != NULL; i < call->import->parameters.count; i++) {
        RnPrinter printer;
        rn_vm_init_printer(call->vm, &printer);
        rn_printer_add_value(&printer, call->import->parameters.types[i], call->args[i]);
        RnText *text = rn_printer_finish(&printer);
        g_string_append_printf(host->printed, "%s %s\n", call->import->id, rn_text_string(text));
        rn_release(call->heap, text);
    }
    if (strstr(call->import->id, ".wait") && !call->data)
        call->status = RN_RUN_WAITING;
}

static bool bind_function(void *context, const RnImport *import, RnFunctionBinding *binding) {
    bool updates = g_str_has_suffix(import->id, ".removeAt");
    *binding = (RnFunctionBinding){call_anything, updates ? import : NULL, updates};
    return true;
}

static bool bind_field(void *context, const RnFieldImport *import, RnFieldBinding *binding) {
    *binding = (RnFieldBinding){.data = import};
    return true;
}

static void *find_holder(void *context, RnHandle object, const void *field_data, bool for_writing) {
    return object.bits != 0 ? context : NULL;
}

static RnInstance *find_instance(void *context, RnHandle object, uint32_t shape) {
    return object.bits != 0 ? &((Host *)context)->instances[shape] : NULL;
}

static RnValue read_field(void *context, void *holder, const void *field_data) {
    return (RnValue){0};
}

static void write_field(void *context, void *holder, const void *field_data, RnValue value) {
    g_string_append_printf(((Host *)context)->printed, "%s set\n", ((const RnFieldImport *)field_data)->id);
}

static void run_function(Host *host, RnVm *vm, uint32_t index) {
    const RnFunction *function = &host->module->functions[index];
    RnSlot args[2 * RN_MAX_PARAMETERS] = {0};
    if (function->parameters.count > 0 && function->parameters.types[0]->kind == RN_TYPE_OBJECT)
        args[0].object = rn_handle_new(1);
    RnFiber *fiber;
    RnRunStatus status =
        rn_vm_run(vm, index, &host->instances[MIN(function->shape, host->module->shape_count)], args, &fiber);
    if (status == RN_RUN_WAITING)
        status = rn_vm_resume(vm, &fiber, NULL);
    if (status == RN_RUN_WAITING)
        rn_fiber_free(vm, fiber);
    host->runs_done += status == RN_RUN_DONE;
}

static void free_variables(RnHeap *heap, RnTypeList types, RnSlot *variables) {
    for (uint32_t i = 0, slot = 0; i < types.count; slot += rn_type_width(types.types[i++]))
        if (rn_type_is_ref(types.types[i]))
            rn_release(heap, variables[slot].ref);
    g_free(variables);
}

/* Runs each function once, and gives how many came to their ends. Nothing may be left on the heap. */
static unsigned run_all(const RnModule *module, GString *printed) {
    Host host = {module, g_new0(RnInstance, module->shape_count + 1), printed};
    for (uint32_t i = 0; i < module->shape_count; i++)
        host.instances[i] =
            (RnInstance){rn_handle_new(1), NULL, g_new0(RnSlot, rn_type_list_width(module->shapes[i].variables))};
    RnHeap heap;
    rn_heap_init(&heap, MEMORY_LIMIT);
    RnHost callbacks = {&host, bind_function, bind_field, find_holder, find_instance, read_field, write_field};
    RnVm *vm = rn_vm_new(module, &heap, &callbacks, &(RnModuleError){""});
    for (uint32_t i = 0; vm && i < module->function_count; i++) {
        heap.budget = BUDGET;
        run_function(&host, vm, i);
    }
    for (uint32_t i = 0; i < module->shape_count; i++)
        free_variables(&heap, module->shapes[i].variables, host.instances[i].variables);
    g_free(host.instances);
    rn_vm_free(vm);
    g_assert_cmpuint(heap.used, ==, 0);
    rn_heap_clear(&heap);
    return host.runs_done;
}

static void test_round_trip(void) {
    g_autoptr(GBytes) bytes = load_sample();
    g_autoptr(RnModule) module = read_bytes(bytes);
    g_assert_nonnull(module);
    g_autoptr(GBytes) again = write_bytes(module, false);
    g_assert_true(g_bytes_equal(bytes, again));
    g_assert_cmpstr(rn_module_origin(module, module->code_length - 1)->file, ==, "sample.flow");

    g_autoptr(GBytes) stripped_bytes = write_bytes(module, true);
    g_autoptr(RnModule) stripped = read_bytes(stripped_bytes);
    g_assert_null(rn_module_origin(stripped, 0));
    g_autoptr(GString) printed = g_string_new(NULL);
    g_autoptr(GString) printed_stripped = g_string_new(NULL);
    g_assert_cmpuint(run_all(module, printed), ==, 4);
    g_assert_cmpuint(run_all(stripped, printed_stripped), ==, 4);
    g_assert_cmpstr(printed->str, ==, printed_stripped->str);
    g_assert_nonnull(strstr(printed->str,
                            "Debug.print least 1.5 {key: Item(name: key, at: (0, 4), tags: [n0], mood: calm), "
                            "map: Item(name: map, at: (0, 0), tags: [n1], mood: angry)} false 1 true #ff8800\n"));
}

static void test_wrong_lengths(void) {
    g_autoptr(GBytes) bytes = load_sample();
    gsize size;
    const void *whole = g_bytes_get_data(bytes, &size);
    for (gsize length = 0; length < size; length++) {
        /* A copy, so that the address sanitizer sees a read past its end. */
        g_autoptr(GBytes) part = g_bytes_new(whole, length);
        g_assert_null(read_bytes(part));
    }
    g_autoptr(GBytes) longer = g_bytes_new_take(memcpy(g_malloc0(size + 1), whole, size), size + 1);
    g_assert_null(read_bytes(longer));
}

static GBytes *damage(GBytes *bytes, GRand *dice) {
    gsize size = g_bytes_get_size(bytes);
    uint8_t *copy = g_memdup2(g_bytes_get_data(bytes, NULL), size);
    for (int left = g_rand_int_range(dice, 1, 4); left > 0; left--) {
        uint8_t *byte = &copy[g_rand_int_range(dice, 0, (int)size)];
        /* Most operands are small, so a small change is the likeliest to get past the verifier. */
        *byte += g_rand_int_range(dice, 0, 4) > 0 ? g_rand_int_range(dice, -4, 5) : g_rand_int_range(dice, 0, 256);
    }
    return g_bytes_new_take(copy, size);
}

static void test_damage(void) {
    g_autoptr(GBytes) sample = load_sample();
    g_autoptr(RnModule) original = read_bytes(sample);
    g_autoptr(GBytes) stripped = write_bytes(original, true);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    unsigned accepted = 0, runs_done = 0;
    for (unsigned i = 0; i < DAMAGED_COPIES; i++) {
        g_autoptr(GBytes) bytes = damage(i % 10 == 0 ? sample : stripped, dice);
        g_autoptr(RnModule) module = read_bytes(bytes);
        g_autoptr(GString) printed = g_string_new(NULL);
        accepted += module != NULL;
        runs_done += module ? run_all(module, printed) : 0;
    }
    /* The test shows little unless many copies are refused and many others really run. */
    g_test_message("%u of %d were accepted, and %u runs ended", accepted, DAMAGED_COPIES, runs_done);
    g_assert_cmpuint(accepted, >, DAMAGED_COPIES / 10);
    g_assert_cmpuint(accepted, <, DAMAGED_COPIES / 2);
    g_assert_cmpuint(runs_done, >, accepted);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stored-form/round-trip", test_round_trip);
    g_test_add_func("/stored-form/wrong-lengths", test_wrong_lengths);
    g_test_add_func("/stored-form/damage", test_damage);
    return g_test_run();
}
