#include "runtime/debug/formula.h"

#include "runtime/schema/excerpts.h"
#include "runtime/schema/json.h"
#include "runtime/schema/marks.h"
#include "runtime/world/state.h"

enum {
    /* It may run at every frame, or at every pass of a loop. */
    BUDGET = 1000000,
    MOST_CHARACTERS = 2000,
};

struct RnFormula {
    RnWorld *world;
    RnModule *module;
    RnVm *vm;
    GPtrArray *bindings, *field_bindings;
    uint32_t function;
    char *printed, *problem;
};

/* Linking */

static void refuse(RnCall *call) {
    rn_vm_fail(call->vm, _("A formula cannot change the game."));
}

/* Binding messages and waits would give the world topics that its own code knows nothing of. */
static bool bind_function(void *world, const RnImport *import, RnFunctionBinding *binding) {
    if (!strchr(import->id, ':') || g_str_has_prefix(import->id, "global:"))
        return rn_bind_function(world, import, binding);
    *binding = (RnFunctionBinding){refuse};
    return true;
}

static bool shapes_fit(const RnModule *module, const RnModule *running) {
    for (uint32_t i = 0; i < module->shape_count; i++) {
        const RnShape *shape = &module->shapes[i], *other = i < running->shape_count ? &running->shapes[i] : NULL;
        if (!other || strcmp(shape->name, other->name) != 0 || shape->variables.count > other->variables.count)
            return false;
        for (uint32_t k = 0; k < shape->variables.count; k++)
            if (!rn_type_equal(shape->variables.types[k], other->variables.types[k]))
                return false;
    }
    return true;
}

static JsonArray *array_of(JsonNode *node, const char *key) {
    return rn_json_as_object(node) ? rn_json_as_array(json_object_get_member(rn_json_as_object(node), key)) : NULL;
}

static bool find_handler(RnFormula *self, JsonArray *handlers) {
    for (unsigned i = 0; handlers && i < json_array_get_length(handlers); i++) {
        JsonObject *handler = rn_json_as_object(json_array_get_element(handlers, i));
        const char *event = handler ? rn_json_as_string(json_object_get_member(handler, "event")) : NULL;
        if (g_strcmp0(event, "message:" RN_CONSOLE_MESSAGE) == 0)
            return rn_program_read_index(json_object_get_member(handler, "body"), self->module->function_count,
                                         &self->function);
    }
    return false;
}

static bool find_function(RnFormula *self, RnPackage *package) {
    g_autoptr(JsonNode) manifest = rn_package_parse(package, RN_PACKAGE_MANIFEST, NULL);
    JsonArray *graphs = array_of(manifest, "graphs");
    for (unsigned i = 0; graphs && i < json_array_get_length(graphs); i++)
        if (find_handler(self, array_of(json_array_get_element(graphs, i), "handlers")))
            return true;
    return false;
}

static bool link_code(RnFormula *self) {
    RnProgram *program = &self->world->program, own = *program;
    RnHost host = rn_program_host(self->world);
    host.bind_function = bind_function;
    program->bindings = self->bindings;
    program->field_bindings = self->field_bindings;
    self->vm = rn_vm_new(self->module, &self->world->heap, &host, &(RnModuleError){""});
    *program = own;
    return self->vm != NULL;
}

RnFormula *rn_formula_new(RnWorld *world, RnPackage *package, GError **error) {
    GBytes *code = rn_package_get(package, RN_PACKAGE_CODE);
    RnFormula *self = g_new(RnFormula, 1);
    *self =
        (RnFormula){world, rn_module_read(g_bytes_get_data(code, NULL), g_bytes_get_size(code), &(RnModuleError){""}),
                    NULL, g_ptr_array_new(), g_ptr_array_new()};
    RnHeap before = world->heap;
    bool is_ready = self->module && shapes_fit(self->module, world->program.module) && find_function(self, package) &&
                    link_code(self);
    world->heap.budget = before.budget;
    world->heap.exhausted = before.exhausted;
    if (is_ready)
        return self;
    rn_formula_free(self);
    rn_package_damaged(error, _("The game has yet to take up the latest changes. Step to the end of this tick first."));
    return NULL;
}

void rn_formula_free(RnFormula *self) {
    rn_vm_free(self->vm);
    for (unsigned i = 0; i < self->bindings->len; i++)
        rn_binding_free(self->world, self->bindings->pdata[i]);
    for (unsigned i = 0; i < self->field_bindings->len; i++)
        rn_field_binding_free(self->world, self->field_bindings->pdata[i]);
    g_ptr_array_unref(self->bindings);
    g_ptr_array_unref(self->field_bindings);
    g_clear_pointer(&self->module, rn_module_free);
    g_free(self);
}

/* Running */

static void on_print(void *context, const char *text) {
    RnFormula *self = context;
    g_free(self->printed);
    bool is_long = g_utf8_strlen(text, -1) > MOST_CHARACTERS;
    g_autofree char *start = is_long ? rn_string_start(text, MOST_CHARACTERS) : NULL;
    self->printed = is_long ? g_strconcat(start, "…", NULL) : g_strdup(text);
}

static void on_report(void *context, const RnDiagnostic *problem) {
    RnFormula *self = context;
    /* The place that a message starts with is that of nodes which the designer never sees. */
    const char *cause = strstr(problem->message, ": ");
    if (!self->problem)
        self->problem = g_strdup(cause ? cause + 2 : problem->message);
}

/* Lays the arguments out as slots, if they are what the function takes. */
static bool pass_arguments(const RnFunction *function, const RnTypedValue *args, uint32_t count, RnSlot *slots) {
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        if (i >= count || !rn_type_equal(function->parameters.types[i], args[i].type))
            return false;
        for (uint32_t part = 0; part < rn_type_width(args[i].type); part++)
            *slots++ = args[i].value.slots[part];
    }
    return true;
}

/* Host functions find the running code and its listeners through the world, so for a moment those are the formula's. */
static void run(RnFormula *self, RnScript *script, const RnSlot *args) {
    RnWorld *world = self->world;
    RnVm *vm = world->vm;
    RnModule *module = world->program.module;
    const RnCurrent current = world->current;
    const RnFaults faults = world->faults;
    const RnWorldOptions options = world->options;
    const RnHeap heap = world->heap;

    world->vm = self->vm;
    world->program.module = self->module;
    world->current = (RnCurrent){script, &(RnHandler){.graph = script->graph}, .cannot_wait = true};
    world->faults = (RnFaults){0};
    world->options = (RnWorldOptions){.print = on_print, .report = on_report, .context = self};
    world->heap.budget = BUDGET;
    if (rn_vm_run(self->vm, self->function, &script->instance, args, &world->current.fiber) == RN_RUN_FAULTED)
        rn_world_report_fault(world);
    rn_faults_clear(&world->faults);

    world->vm = vm;
    world->program.module = module;
    world->current = current;
    world->faults = faults;
    world->options = options;
    world->heap.budget = heap.budget;
    world->heap.exhausted = heap.exhausted;
}

char *rn_formula_evaluate(RnFormula *self, RnScript *script, const RnTypedValue *args, uint32_t count, GError **error) {
    const RnFunction *function = &self->module->functions[self->function];
    RnSlot slots[2 * RN_MAX_PARAMETERS];
    if (function->shape != script->graph->shape || !pass_arguments(function, args, count, slots)) {
        rn_package_damaged(error,
                           _("The game has yet to take up the latest changes. Step to the end of this tick first."));
        return NULL;
    }
    run(self, script, slots);
    g_autofree char *printed = g_steal_pointer(&self->printed), *problem = g_steal_pointer(&self->problem);
    if (printed && !problem)
        return g_steal_pointer(&printed);
    rn_package_damaged(error, "%s", problem ? problem : _("This takes too long to work out."));
    return NULL;
}
