/* Compiles a scope's graphs into one module, and describes them for the manifest. */
#include "graph/compile/compile.h"

#include "graph/check/tables.h"
#include "graph/compile/brain.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

enum {
    /* Values that many actions share are compiled once for each, so code can outgrow its graph. */
    LEAST_ROOM = 500000,
    ROOM_PER_NODE = 20,
};

RnGraphCopy *rn_graph_copy_new(RnArena *arena, const RnAnalysis *analysis) {
    return RN_MAKE(arena, RnGraphCopy, analysis, RN_NEW(arena, RnVertexNote, analysis->vertices->len));
}

uint32_t rn_add_named_variable(RnEmitter *emitter, const RnScopeGraph *graph, unsigned index, const char *name) {
    const RnDeclaration *declaration = graph->variables[index];
    const RnParameter *about = &graph->descriptor.fields[graph->first_variable + index].about;
    JsonObject *variable = json_object_new();
    json_object_set_string_member(variable, "name", name);
    if (declaration->id && name == declaration->name)
        json_object_set_string_member(variable, "id", declaration->id);
    if (declaration->initial)
        json_object_set_member(variable, "default", rn_literal_default(about));
    if (rn_declaration_is_shared(declaration))
        json_object_set_boolean_member(variable, RN_SETTING_SHARED, true);
    json_array_add_object_element(emitter->named, variable);
    return rn_add_slot(emitter, about->type);
}

static void prepare(RnEmitter *emitter) {
    RnArena *arena = emitter->arena;
    const RnScopeGraph *graph = emitter->copy->analysis->graph;
    emitter->worked_out = rn_arena_new_array(arena);
    emitter->hoisted = rn_arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(RnIr)), (GDestroyNotify)g_array_unref);
    emitter->variables = rn_arena_new_array(arena);
    emitter->named = rn_arena_keep(arena, json_array_new(), (GDestroyNotify)json_array_unref);
    emitter->states = rn_arena_keep(arena, json_object_new(), (GDestroyNotify)json_object_unref);
    emitter->handlers = rn_arena_keep(arena, json_array_new(), (GDestroyNotify)json_array_unref);
    for (unsigned i = 0; i < graph->variable_count; i++)
        rn_add_named_variable(emitter, graph, i, graph->variables[i]->name);
}

/* `brain` may be NULL. */
static JsonObject *compile_component(RnEmitter *emitter, RnBrainPlan *brain, bool strip) {
    const RnGraph *graph = emitter->copy->analysis->graph->graph;
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "name", graph->name);
    json_object_set_string_member(entry, "file", graph->file);
    if (graph->is_local)
        json_object_set_boolean_member(entry, "local", true);
    if (brain)
        rn_compile_brain(brain, entry, strip);
    else
        rn_compile_events(emitter);
    RnTypeList variables = {emitter->variables->len, (const RnType **)emitter->variables->pdata};
    json_object_set_int_member(entry, "shape", rn_assembler_add_shape(emitter->assembler, graph->name, variables));
    json_object_set_array_member(entry, "variables", json_array_ref(emitter->named));
    if (emitter->marks && !brain)
        json_object_set_object_member(entry, "nodeStates", json_object_ref(emitter->states));
    json_object_set_array_member(entry, "handlers", json_array_ref(emitter->handlers));
    return entry;
}

static void note_asset(const RnScope *scope, const char *text, GHashTable *assets) {
    char *path;
    if (text && g_hash_table_lookup_extended(scope->files, text, (void **)&path, NULL))
        g_hash_table_add(assets, path);
}

static void note_assets_in(const RnScope *scope, JsonNode *node, GHashTable *assets) {
    note_asset(scope, rn_json_as_string(node), assets);
    JsonArray *array = rn_json_as_array(node);
    for (unsigned i = 0; array && i < json_array_get_length(array); i++)
        note_assets_in(scope, json_array_get_element(array, i), assets);
    for (RnJsonMember member = rn_json_members(rn_json_as_object(node)); rn_json_next(&member);)
        note_assets_in(scope, member.value, assets);
}

/* What a scene that has the graph should preload. */
static void add_graph_assets(const RnAnalysis *analysis, RnArena *arena, JsonObject *tables, JsonObject *entry) {
    g_autoptr(GHashTable) assets = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < analysis->vertices->len; i++) {
        const RnVertex *vertex = analysis->vertices->pdata[i];
        if (vertex->is_live && vertex->form->kind == RN_NODE_TABLE)
            note_assets_in(analysis->scope, json_object_get_member(tables, rn_vertex_table_key(arena, vertex)), assets);
        else
            for (unsigned k = 0; vertex->is_live && k < vertex->form->input_count; k++)
                note_assets_in(analysis->scope, vertex->inputs[k].literal, assets);
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(JsonArray) list = json_array_new();
    rn_table_list_keys(assets, paths);
    for (unsigned i = 0; i < paths->len; i++)
        json_array_add_string_element(list, paths->pdata[i]);
    if (paths->len > 0)
        json_object_set_array_member(entry, "assets", g_steal_pointer(&list));
}

static GPtrArray *list_assets(const RnScope *scope, const GPtrArray *texts, JsonArray *graphs, JsonObject *tables) {
    g_autoptr(GHashTable) assets = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < texts->len; i++)
        note_asset(scope, texts->pdata[i], assets);
    for (unsigned i = 0; i < json_array_get_length(graphs); i++)
        note_assets_in(scope, json_object_get_member(json_array_get_object_element(graphs, i), "variables"), assets);
    for (RnJsonMember table = rn_json_members(tables); rn_json_next(&table);)
        note_assets_in(scope, table.value, assets);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    rn_table_list_keys(assets, paths);
    for (unsigned i = 0; i < paths->len; i++)
        paths->pdata[i] = g_strdup(paths->pdata[i]);
    return paths;
}

RnCompiled *rn_compile(RnScope *scope, const RnCompileOptions *options, RnDiagnostics *diagnostics) {
    g_return_val_if_fail(!options->strip || !options->watchable, NULL);
    g_autoptr(RnArena) arena = rn_arena_new();
    RnAssembler *assembler = rn_assembler_new(arena);
    unsigned count = scope->graphs->len, node_count = 0, shape_count = 0;
    RnEmitter *emitters = RN_NEW(arena, RnEmitter, count);
    const RnAnalysis **analyses = RN_NEW(arena, const RnAnalysis *, count);
    size_t room = LEAST_ROOM;
    for (unsigned i = 0; i < count; i++) {
        const RnGraph *graph = scope->graphs->pdata[i];
        analyses[i] =
            rn_arena_keep(arena, rn_analysis_new(scope, graph, diagnostics), (GDestroyNotify)rn_analysis_free);
        emitters[i] = (RnEmitter){arena,
                                  assembler,
                                  diagnostics,
                                  rn_graph_copy_new(arena, analyses[i]),
                                  options->watchable,
                                  graph->is_library ? RN_NO_SHAPE : shape_count++,
                                  .room = &room};
        node_count += analyses[i]->vertices->len;
    }
    if (!scope->is_sound || rn_diagnostics_count(diagnostics, RN_SEVERITY_ERROR) > 0)
        return NULL;
    room += (size_t)ROOM_PER_NODE * node_count;

    /* The designers' functions come first, at the indexes that the scope gave them. */
    RnBrainPlan **brains = RN_NEW(arena, RnBrainPlan *, count);
    for (unsigned i = 0; i < count; i++) {
        prepare(&emitters[i]);
        brains[i] = analyses[i]->root ? rn_plan_brain(&emitters[i], analyses) : NULL;
        rn_compile_functions(&emitters[i]);
    }
    g_autoptr(JsonArray) graphs = json_array_new();
    g_autoptr(JsonObject) tables = rn_scope_list_tables(scope);
    for (unsigned i = 0; i < count; i++) {
        if (emitters[i].shape == RN_NO_SHAPE)
            continue;
        JsonObject *entry = compile_component(&emitters[i], brains[i], options->strip);
        add_graph_assets(analyses[i], arena, tables, entry);
        json_array_add_object_element(graphs, entry);
    }
    if (rn_diagnostics_count(diagnostics, RN_SEVERITY_ERROR) > 0)
        return NULL;
    RnCompiled *compiled = g_new(RnCompiled, 1);
    *compiled = (RnCompiled){rn_assembler_finish(assembler, options->strip), rn_json_new_array(json_array_ref(graphs)),
                             list_assets(scope, rn_assembler_texts(assembler), graphs, tables), json_object_ref(tables),
                             node_count};
    return compiled;
}

void rn_compiled_free(RnCompiled *compiled) {
    g_bytes_unref(compiled->code);
    json_node_unref(compiled->graphs);
    g_ptr_array_unref(compiled->assets);
    json_object_unref(compiled->tables);
    g_free(compiled);
}
