#include "runtime/world/state.h"

/* Messages without a node can differ without end, as when they name spawned objects. */
enum {
    MOST_MESSAGES = 200
};

void rn_faults_clear(RnFaults *faults) {
    g_clear_pointer(&faults->reported, g_free);
    g_clear_pointer(&faults->messages, g_hash_table_unref);
}

static void deliver(RnWorld *world, RnProblem problem, RnPlace place, const char *message) {
    g_autoptr(RnDiagnostics) diagnostics = rn_diagnostics_new();
    /* Messages that were cut to fit may end in half a character. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    rn_report(diagnostics, problem, place, "%s", valid);
    const RnDiagnostic *diagnostic = diagnostics->pdata[0];
    world->faults.error_count += diagnostic->severity == RN_SEVERITY_ERROR;
    if (world->options.report)
        world->options.report(world->options.context, diagnostic);
}

/* RnFaults.reported has a bit for each problem of play. */
enum {
#define X(name, id, severity) BIT_OF_##name,
#include "runtime/schema/problems-play.def"
#undef X
    BIT_COUNT
};
G_STATIC_ASSERT(BIT_COUNT <= CHAR_BIT * sizeof *(RnFaults){0}.reported);

static bool is_first_at(RnWorld *world, RnProblem problem, uint32_t instruction) {
    const RnModule *module = world->program.module;
    if (!world->faults.reported)
        world->faults.reported = g_new0(guint8, MAX(module->origin_count, module->code_length));
    guint8 *seen = &world->faults.reported[module->origin_count ? module->code_origins[instruction] : instruction];
    guint8 bit = 1u << (problem - RN_PROBLEM_MISSING_TARGET);
    bool is_first = !(*seen & bit);
    *seen |= bit;
    return is_first;
}

RnPlace rn_script_place(const RnScript *script, uint32_t instruction) {
    const RnObject *object = script->base.object;
    const RnOrigin *origin = rn_module_origin(object->world->program.module, instruction);
    const char *id = object->global ? NULL : object->id;
    return origin ? (RnPlace){.file = origin->file, .line = origin->line, .node = origin->node, .object = id}
                  : (RnPlace){.file = script->graph->file, .object = id};
}

G_GNUC_PRINTF(5, 0)
static void report_at(RnWorld *world, RnProblem problem, const RnScript *script, uint32_t instruction,
                      const char *format, va_list args) {
    if (!is_first_at(world, problem, instruction))
        return;
    const RnOrigin *origin = rn_module_origin(world->program.module, instruction);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%.100s › %s", rn_object_name(script->base.object), script->graph->descriptor.id);
    if (origin && origin->title && *origin->title)
        g_string_append_printf(message, " › %s", origin->title);
    g_string_append(message, ": ");
    g_string_append_vprintf(message, format, args);
    deliver(world, problem, rn_script_place(script, instruction), message->str);
}

void rn_world_report_at(RnWorld *world, RnProblem problem, const RnScript *script, uint32_t instruction,
                        const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_at(world, problem, script, instruction, format, args);
    va_end(args);
}

/* Takes the message. */
static void report_once(RnWorld *world, RnProblem problem, RnPlace place, char *message) {
    RnFaults *faults = &world->faults;
    if (!faults->messages)
        faults->messages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_wanted = problem != RN_PROBLEM_SET_UP || g_hash_table_size(faults->messages) < MOST_MESSAGES;
    if (!is_wanted || g_hash_table_contains(faults->messages, message)) {
        g_free(message);
        return;
    }
    g_hash_table_add(faults->messages, message);
    deliver(world, problem, place, message);
}

void rn_world_report(RnWorld *world, RnProblem problem, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (world->current.script)
        report_at(world, problem, world->current.script, rn_vm_instruction(world->vm), format, args);
    else
        report_once(world, problem, (RnPlace){0}, g_strdup_vprintf(format, args));
    va_end(args);
}

void rn_world_report_place(RnWorld *world, RnProblem problem, RnPlace place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    deliver(world, problem, place, message);
}

void rn_component_warn(const RnComponent *component, const char *format, ...) {
    const RnObject *object = component->object;
    if (rn_component_is_dormant(component))
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    report_once(object->world, RN_PROBLEM_SET_UP, (RnPlace){.file = object->world->scene.path, .object = object->id},
                g_strdup_printf("%.100s › %s: %s", rn_object_name(object),
                                rn_translate(component->type->descriptor->label), cause));
}

void rn_world_fail(RnWorld *world, const char *format, ...) {
    char message[sizeof(RnFault){0}.detail];
    va_list args;
    va_start(args, format);
    g_vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (world->current.script)
        rn_vm_fail(world->vm, "%s", message);
    else
        rn_world_report(world, RN_PROBLEM_FAULT, "%s", message);
}

void rn_world_fail_not_finite(RnWorld *world, const char *what) {
    rn_world_fail(world, _("%s was given a number that is not finite. Check the calculation that leads here."), what);
}

bool rn_call_check_finite(RnCall *call) {
    RnTypeList parameters = call->import->parameters;
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (!rn_value_is_finite(call->heap, parameters.types[i], call->args[i])) {
            rn_world_fail_not_finite(call->context, _("This node"));
            return false;
        }
    }
    return true;
}

static char *describe_memory_limit(void) {
    return g_strdup_printf(_("The game’s values have reached the memory limit of %d MiB. Keep fewer or smaller ones."),
                           RN_MAX_VALUE_BYTES >> 20);
}

void rn_world_check_memory(RnWorld *world) {
    if (!world->heap.exhausted || world->current.script)
        return;
    world->heap.exhausted = false;
    report_once(world, RN_PROBLEM_FAULT, (RnPlace){0}, describe_memory_limit());
}

static char *describe(const RnFault *fault) {
    switch (fault->kind) {
    case RN_FAULT_INDEX:
        return g_strdup_printf(_("The index %s is out of range: the length is %u, and counting starts from 0."),
                               fault->detail, fault->length);
    case RN_FAULT_KEY:
        return g_strdup_printf(_("The map has no key “%s”. Check with Has first."), fault->detail);
    case RN_FAULT_DIVISION:
        return g_strdup(_("This is a division by zero. Check the divisor first."));
    case RN_FAULT_STEP:
        return g_strdup(_("The loop’s step is zero, so it would never end."));
    case RN_FAULT_DEPTH:
        return g_strdup_printf(_("Calls are too deep: the limit on call depth is %d. Give the recursion a way to end."),
                               RN_MAX_CALL_DEPTH);
    case RN_FAULT_MEMORY:
        return describe_memory_limit();
    default:
        return g_strdup(fault->detail);
    }
}

void rn_world_report_fault(RnWorld *world) {
    const RnFault *fault = rn_vm_fault(world->vm);
    /* The budget's review reports it, against the event node that spent most. */
    if (fault->kind == RN_FAULT_BUDGET)
        return;
    g_autofree char *message = describe(fault);
    rn_world_report_at(world, RN_PROBLEM_FAULT, world->current.script, fault->instruction, "%s", message);
}
