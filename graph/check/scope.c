#include "graph/check/names.h"
#include "graph/model/brain.h"
#include "graph/text/lower.h"
#include "runtime/schema/playtest.h"

#include <string.h>

static char *keep_string(RnScope *scope, const char *string) {
    return rn_arena_strndup(scope->arena, string, strlen(string));
}

RnScope *rn_scope_new(const RnCatalog *catalog) {
    RnArena *arena = rn_arena_new();
    RnScope *scope = RN_MAKE(arena, RnScope, .arena = arena, .catalog = catalog);
    GHashTable **tables[] = {&scope->graphs_by_name, &scope->broken,      &scope->globals,
                             &scope->files,          &scope->descriptors, &scope->types,
                             &scope->messages,       &scope->library,     &scope->brains};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = rn_arena_new_name_table(arena);
    scope->lists = rn_arena_new_pointer_table(arena);
    scope->maps = rn_arena_new_pointer_table(arena);
    scope->graphs = rn_arena_new_array(arena);
    scope->scope_graphs = rn_arena_new_array(arena);
    scope->objects = rn_arena_new_array(arena);
    for (const RnDescriptor *const *descriptor = catalog->descriptors; *descriptor; descriptor++)
        g_hash_table_insert(scope->descriptors, (char *)(*descriptor)->id, (void *)*descriptor);
    return scope;
}

void rn_scope_free(RnScope *scope) {
    rn_arena_free(scope->arena);
}

void rn_scope_add_graph(RnScope *scope, RnGraph *graph) {
    g_ptr_array_add(scope->graphs, graph);
}

void rn_scope_add_broken_graph(RnScope *scope, const char *name) {
    g_hash_table_add(scope->broken, keep_string(scope, name));
}

void rn_scope_add_global(RnScope *scope, const char *name, const char *graph_name) {
    g_hash_table_insert(scope->globals, keep_string(scope, name), keep_string(scope, graph_name));
}

void rn_scope_add_file(RnScope *scope, const char *path) {
    g_hash_table_add(scope->files, keep_string(scope, path));
}

void rn_scope_set_reader(RnScope *scope, RnFileReader read, const void *context) {
    scope->read_file = read;
    scope->reader_context = context;
}

void rn_scope_add_object(RnScope *scope, const char *name, const char *const *components) {
    size_t count = g_strv_length((char **)components);
    const char **keys = RN_NEW(scope->arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        keys[i] = keep_string(scope, components[i]);
    g_ptr_array_add(scope->objects, RN_MAKE(scope->arena, RnScopeObject, keep_string(scope, name), keys));
}

static int compare_graphs(const void *a, const void *b) {
    const RnGraph *first = *(RnGraph *const *)a, *second = *(RnGraph *const *)b;
    int order = strcmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->file, second->file);
}

static RnScopeGraph *find_graph_or_brain(const RnScope *scope, const char *name) {
    return rn_path_is_brain(name) ? rn_scope_find_brain_graph(scope, name) : rn_scope_find_graph(scope, name);
}

static void find_users(RnScope *scope) {
    for (unsigned i = 0; i < scope->objects->len; i++) {
        RnScopeObject *object = scope->objects->pdata[i];
        for (const char *const *key = object->components; *key; key++) {
            RnScopeGraph *graph = find_graph_or_brain(scope, *key);
            if (graph)
                g_ptr_array_add(graph->objects, object);
        }
    }
}

void rn_scope_finish(RnScope *scope, RnDiagnostics *diagnostics) {
    g_ptr_array_sort(scope->graphs, compare_graphs);
    scope->diagnostics = rn_diagnostics_new();
    rn_scope_declare(scope);
    find_users(scope);
    rn_lower_texts(scope);
    scope->is_sound =
        g_hash_table_size(scope->broken) == 0 && rn_diagnostics_count(scope->diagnostics, RN_SEVERITY_ERROR) == 0;
    rn_diagnostics_absorb(diagnostics, g_steal_pointer(&scope->diagnostics));
}

const RnCatalog *rn_scope_catalog(const RnScope *scope) {
    return scope->catalog;
}

const GPtrArray *rn_scope_graphs(const RnScope *scope) {
    return scope->graphs;
}

RnScopeGraph *rn_scope_find_graph(const RnScope *scope, const char *name) {
    return g_hash_table_lookup(scope->graphs_by_name, name);
}

RnScopeGraph *rn_scope_find_brain_graph(const RnScope *scope, const char *path) {
    g_autofree char *name = rn_graph_name_of(path);
    return g_hash_table_lookup(scope->brains, name);
}

const RnDescriptor *rn_scope_find_brain(const RnScope *scope, const char *path) {
    const RnScopeGraph *brain = rn_scope_find_brain_graph(scope, path);
    return brain ? &brain->descriptor : NULL;
}

RnScopeGraph *rn_scope_graph_new(RnScope *scope, RnGraph *graph) {
    RnArena *arena = scope->arena;
    return RN_MAKE(arena, RnScopeGraph, graph, {graph->name, .members = RN_NEW(arena, RnMember, 1)},
                   scope->scope_graphs->len, .fields = rn_arena_new_name_table(arena),
                   .functions = rn_arena_new_name_table(arena), .function_list = rn_arena_new_array(arena),
                   .objects = rn_arena_new_array(arena));
}

RnScopeGraph *rn_scope_graph_of(RnScope *scope, const RnGraph *graph) {
    RnScopeGraph *named = find_graph_or_brain(scope, graph->name);
    if (named && named->graph == graph)
        return named;
    unsigned index;
    if (g_ptr_array_find(scope->graphs, graph, &index))
        return scope->scope_graphs->pdata[index];
    /* A copy of one of its graphs, such as an editor tries a change on, has the original's declarations. */
    RnScopeGraph *stranger =
        named ? rn_arena_copy(scope->arena, named, sizeof *named) : rn_scope_graph_new(scope, (RnGraph *)graph);
    stranger->graph = (RnGraph *)graph;
    return stranger;
}

static const RnDescriptor *find_built_in(const RnScope *scope, const char *key) {
    const char *label = strchr(key, '#');
    if (!label)
        return g_hash_table_lookup(scope->descriptors, key);
    g_autofree char *id = g_strndup(key, (size_t)(label - key));
    const RnDescriptor *descriptor = g_hash_table_lookup(scope->descriptors, id);
    return descriptor && descriptor->several && label[1] ? descriptor : NULL;
}

const RnDescriptor *rn_scope_find_component(const RnScope *scope, const char *key) {
    const RnScopeGraph *graph = rn_scope_find_graph(scope, key);
    if (graph && !graph->graph->is_library)
        return &graph->descriptor;
    const RnDescriptor *descriptor = find_built_in(scope, key);
    return descriptor && descriptor->kind == RN_DESCRIPTOR_COMPONENT ? descriptor : NULL;
}

const RnField *rn_owner_find_field(const RnOwner *owner, const char *id) {
    const RnField *field =
        owner->graph ? g_hash_table_lookup(owner->graph->fields, id) : rn_descriptor_find_field(owner->descriptor, id);
    return field && !field->sealed ? field : NULL;
}

const RnMember *rn_owner_find_member(const RnOwner *owner, const char *id) {
    if (!owner->graph)
        return rn_descriptor_find_member(owner->descriptor, id);
    const RnUserFunction *function = g_hash_table_lookup(owner->graph->functions, id);
    return function ? function->member : NULL;
}

static bool has_part(const RnOwner *owner, const char *part) {
    return rn_owner_find_field(owner, part) || rn_owner_find_member(owner, part) ||
           rn_descriptor_find_event(owner->descriptor, part);
}

bool rn_scope_find_owner(RnScope *scope, const char *key, const char *part, bool built_in, RnOwner *owner) {
    const char *global_graph = built_in ? NULL : g_hash_table_lookup(scope->globals, key);
    RnScopeGraph *graph = built_in ? NULL : rn_scope_find_graph(scope, global_graph ? global_graph : key);
    RnOwner given = {find_built_in(scope, key), .key = key};
    if (!graph) {
        *owner = given;
        return given.descriptor != NULL;
    }
    *owner = (RnOwner){&graph->descriptor, graph, graph->graph->name, global_graph ? key : NULL};
    /* An object has the graph in place of a component of its name, but services are still there. */
    bool coexists = given.descriptor && given.descriptor->kind != RN_DESCRIPTOR_COMPONENT;
    if (coexists && part && !has_part(owner, part) && has_part(&given, part))
        *owner = given;
    return true;
}

bool rn_scope_is_broken(const RnScope *scope, const char *key) {
    const char *global_graph = g_hash_table_lookup(scope->globals, key);
    g_autofree char *brain = rn_path_is_brain(key) ? rn_graph_name_of(key) : NULL;
    return g_hash_table_contains(scope->broken, brain ? brain : global_graph ? global_graph : key);
}

RnUserFunction *rn_scope_find_function(const RnScope *scope, const RnScopeGraph *graph, const char *name) {
    RnUserFunction *function = g_hash_table_lookup(graph->functions, name);
    if (function)
        return function;
    function = g_hash_table_lookup(scope->library, name);
    return function && rn_path_can_use(graph->graph->file, function->owner->graph->file) ? function : NULL;
}

static void index_shorthands(RnScope *scope) {
    scope->shorthands = rn_arena_new_name_table(scope->arena);
    for (const RnDescriptor *const *descriptor = scope->catalog->descriptors; *descriptor; descriptor++) {
        for (const RnMember *member = (*descriptor)->members; member && member->id; member++) {
            if (!(member->flags & (RN_MEMBER_BARE | RN_MEMBER_METHOD | RN_MEMBER_PROPERTY)))
                continue;
            RnShorthand *added = RN_MAKE(scope->arena, RnShorthand, *descriptor, member);
            RnShorthand *last = g_hash_table_lookup(scope->shorthands, member->id);
            while (last && last->next)
                last = last->next;
            if (last)
                last->next = added;
            else
                g_hash_table_insert(scope->shorthands, (char *)member->id, added);
        }
    }
}

const RnShorthand *rn_scope_find_shorthands(RnScope *scope, const char *name) {
    if (!scope->shorthands)
        index_shorthands(scope);
    return g_hash_table_lookup(scope->shorthands, name);
}

const RnShorthand *rn_scope_match_shorthand(RnScope *scope, const char *name, unsigned flags, const RnType *first) {
    for (const RnShorthand *entry = rn_scope_find_shorthands(scope, name); entry; entry = entry->next) {
        const RnParameter *parameter = entry->member->parameters;
        const RnType *any = NULL;
        if ((entry->member->flags & flags) &&
            (!first || (parameter && parameter->id && rn_type_match(parameter->type, first, &any))))
            return entry;
    }
    return NULL;
}
