#include "runtime/world/inspect.h"

#include "runtime/world/state.h"

enum {
    PRINTING_BUDGET = 10000
};

const RnModule *rn_world_module(const RnWorld *world) {
    return world->program.module;
}

void rn_world_observe(RnWorld *world, RnObserver observer) {
    world->observer = observer;
}

void rn_world_trace_brains(RnWorld *world, bool traces) {
    world->traces_brains = traces;
}

const char *rn_world_name_object(void *world, RnHandle handle) {
    const RnObject *object = rn_objects_get(&((RnWorld *)world)->objects, handle);
    return object ? rn_object_name(object) : NULL;
}

RnPlace rn_world_running_place(const RnWorld *world) {
    return rn_script_place(world->current.script, rn_vm_instruction(world->vm));
}

bool rn_world_set_probe(RnWorld *world, uint32_t instruction, bool set) {
    return world->vm && instruction < world->program.module->code_length &&
           rn_vm_set_probe(world->vm, instruction, set);
}

static void measure_runs(const RnScript *script, RnWorldUsage *usage) {
    RN_FOR_EACH (link, &script->runs) {
        const RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        size_t frame_bytes = 0, fiber_bytes = run->fiber ? rn_fiber_size(run->fiber, &frame_bytes) : 0;
        usage->frame_bytes += frame_bytes;
        usage->wait_bytes += fiber_bytes - frame_bytes + sizeof *run + rn_run_watch_size(run);
    }
}

RnWorldUsage rn_world_usage(const RnWorld *world) {
    const GPtrArray *all = world->objects.all;
    RnWorldUsage usage = {
        .object_count = all->len - world->objects.global_count,
        .waiting_runs = world->waits.run_count,
        .heap_bytes = world->heap.used,
    };
    for (unsigned i = 0; i < all->len; i++)
        for (const RnScript *script = ((RnObject *)all->pdata[i])->scripts; script; script = script->next)
            measure_runs(script, &usage);
    return usage;
}

char *rn_world_print_value(RnWorld *world, const RnType *type, RnValue value) {
    /* A vast value is cut short by a budget of its own, which leaves the game's as it was. */
    gint64 budget = world->heap.budget;
    bool exhausted = world->heap.exhausted;
    world->heap.budget = PRINTING_BUDGET;
    RnPrinter printer;
    rn_printer_init(&printer, &world->heap, rn_world_name_object, world);
    rn_printer_add_value(&printer, type, value);
    RnText *text = rn_printer_finish(&printer);
    char *printed = g_strdup(text || world->heap.budget >= 0 ? rn_text_string(text) : "…");
    rn_release(&world->heap, text);
    world->heap.budget = budget;
    world->heap.exhausted = exhausted;
    return printed;
}
