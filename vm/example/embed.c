/* Runs the first function of a compiled graph, with this program as its host:
 *
 *   runnel-cli build greet.flow -o greet.rnb
 *   cc embed.c $(pkg-config --cflags --libs runnel-vm) -o embed && ./embed <greet.rnb */
#include "vm/vm.h"

#include <stdlib.h>
#include <string.h>

static bool is_only(RnTypeList list, RnTypeKind kind) {
    return list.count == 1 && list.types[0]->kind == kind;
}

static void print(RnCall *call) {
    puts(rn_text_string(call->args[0].text));
}

/* Values carry no tags, so a host checks the types of whatever it binds or runs. */
static bool bind_function(void *context, const RnImport *import, RnFunctionBinding *binding) {
    binding->function = print;
    return strcmp(import->id, "Debug.print") == 0 && is_only(import->parameters, RN_TYPE_TEXT);
}

int main(void) {
    static char bytes[1 << 20];
    RnHeap heap;
    rn_heap_init(&heap, 16 << 20);
    heap.budget = 1000000; /* Even an endless loop ends. */
    RnModuleError error;
    RnModule *module = rn_module_read(bytes, fread(bytes, 1, sizeof bytes, stdin), &error);
    RnVm *vm = module ? rn_vm_new(module, &heap, &(RnHost){.bind_function = bind_function}, &error) : NULL;
    const RnFunction *first = vm && module->function_count > 0 ? module->functions : NULL;
    const char *problem = vm ? "the first function must take and give a number" : error.message;
    if (first && is_only(first->parameters, RN_TYPE_NUMBER) && is_only(first->results, RN_TYPE_NUMBER)) {
        /* This host keeps no variables. */
        bool is_plain = first->shape == RN_NO_SHAPE || module->shapes[first->shape].variables.count == 0;
        RnFiber *fiber;
        bool is_done = is_plain && rn_vm_run(vm, 0, &(RnInstance){0}, &(RnSlot){.number = 3}, &fiber) == RN_RUN_DONE;
        problem = is_done ? NULL : is_plain ? "the run failed" : "the graph has variables";
    }
    if (problem)
        fprintf(stderr, "%s\n", problem);
    else
        printf("It gave %g.\n", rn_vm_results(vm)[0].number);
    rn_vm_free(vm);
    rn_module_free(module);
    rn_heap_clear(&heap);
    return problem ? EXIT_FAILURE : EXIT_SUCCESS;
}
