/* The debugger's formulas and actions. */
#include "runtime/debug/debugger-private.h"
#include "runtime/debug/formula.h"
#include "runtime/world/state.h"

enum {
    /* Each holds a copy of the game's code. */
    MOST_FORMULAS = 64
};

typedef struct {
    RnFormula *formula;
    GError *error;
} Compiled;

static void free_compiled(void *data) {
    Compiled *compiled = data;
    g_clear_pointer(&compiled->formula, rn_formula_free);
    g_clear_error(&compiled->error);
    g_free(compiled);
}

GHashTable *rn_formulas_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_compiled);
}

static gboolean has_failed(void *key, void *compiled, void *unused) {
    return ((Compiled *)compiled)->error != NULL;
}

void rn_formulas_forget_failures(GHashTable *formulas) {
    g_hash_table_foreach_remove(formulas, has_failed, NULL);
}

/* Its graph in the file if it has that, else its first if any will do. */
static RnScript *script_of(const RnObject *object, const char *file, bool any_will_do) {
    RnScript *first = rn_object_exists(object) ? object->scripts : NULL;
    for (RnScript *script = first; script; script = script->next)
        if (g_strcmp0(script->graph->file, file) == 0)
            return script;
    return any_will_do ? first : NULL;
}

static RnScript *find_watched_script(const RnDebugger *self) {
    const GPtrArray *objects = self->world->objects.all;
    RnScript *script = script_of(rn_world_find_object(self->world, self->trace->favourite), self->watched_file, true);
    for (unsigned any_will_do = false; any_will_do <= true; any_will_do++)
        for (unsigned i = 0; !script && i < objects->len; i++)
            script = script_of(objects->pdata[i], self->watched_file, any_will_do);
    return script;
}

static RnScript *find_script(RnDebugger *self, unsigned entry, RnStoppedCall *call, GError **error) {
    RnScript *script =
        rn_debugger_find_call(self, entry, call) ? rn_script_of(call->frame.self) : find_watched_script(self);
    if (!script)
        rn_package_damaged(error, _("This needs an object with a graph to run on, and the game has none."));
    return script;
}

static const Compiled *compile(RnDebugger *self, const RnConsoleRequest *request) {
    char *key = g_strjoin("\n", request->file, request->parameters, request->text, NULL);
    Compiled *compiled = g_hash_table_lookup(self->formulas, key);
    if (compiled) {
        g_free(key);
        return compiled;
    }
    if (g_hash_table_size(self->formulas) >= MOST_FORMULAS)
        g_hash_table_remove_all(self->formulas);
    compiled = g_new0(Compiled, 1);
    g_autoptr(RnPackage) package = self->options.build(self->options.world.context, request, &compiled->error);
    compiled->formula = package ? rn_formula_new(self->world, package, &compiled->error) : NULL;
    g_hash_table_insert(self->formulas, key, compiled);
    return compiled;
}

/* Keeps the locals that the formula may be naming, so that one compilation serves from node to node. */
static uint32_t choose_locals(const char *formula, char **names, RnTypedValue *locals, uint32_t count, GString *list) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        char type[4096];
        if (!strstr(formula, names[i]))
            continue;
        g_string_append_printf(list, "%s%s: %s", kept > 0 ? ", " : "", names[i],
                               rn_type_spell(locals[i].type, type, sizeof type));
        locals[kept++] = locals[i];
    }
    return kept;
}

char *rn_debugger_evaluate(RnDebugger *self, const char *formula, unsigned entry, GError **error) {
    RnStoppedCall call = {0};
    RnScript *script = find_script(self, entry, &call, error);
    if (!script)
        return NULL;
    RnTypedValue locals[RN_MAX_MARK_VALUES];
    g_autoptr(GString) parameters = g_string_new(NULL);
    uint32_t count = rn_debugger_read_locals(self, &call, locals);
    count = choose_locals(formula, call.mark ? call.mark->names : NULL, locals, count, parameters);
    const Compiled *compiled = compile(self, &(RnConsoleRequest){script->graph->file, formula, parameters->str});
    if (compiled->formula)
        return rn_formula_evaluate(compiled->formula, script, locals, count, error);
    g_propagate_error(error, g_error_copy(compiled->error));
    return NULL;
}

bool rn_debugger_act(RnDebugger *self, const char *statements, unsigned entry, GError **error) {
    const RnScript *script = find_script(self, entry, &(RnStoppedCall){0}, error);
    g_autoptr(RnPackage) package =
        script ? self->options.build(self->options.world.context, &(RnConsoleRequest){script->graph->file, statements},
                                     error)
               : NULL;
    if (package)
        rn_debugger_queue_edit(self, package, script->instance.object);
    return package != NULL;
}
