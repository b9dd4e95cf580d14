#include "graph/edit/declarations.h"

#include "graph/edit/change.h"
#include "graph/edit/nodes.h"

#include <string.h>

static RnDeclaration *find_named(const GPtrArray *declarations, const char *name) {
    for (unsigned i = 0; i < declarations->len; i++)
        if (g_str_equal(((RnDeclaration *)declarations->pdata[i])->name, name))
            return declarations->pdata[i];
    return NULL;
}

static const char *const key_prefixes[] = {
    [RN_NAMESPACE_GRAPH] = "", [RN_NAMESPACE_MESSAGES] = "message:", [RN_NAMESPACE_TYPES] = "type:"};

char *rn_declaration_key(RnDeclarationKind kind, const char *name) {
    return g_strconcat(key_prefixes[rn_namespace_of(kind)], name, NULL);
}

RnDeclaration *rn_graph_find_by_key(const RnGraph *graph, const char *key) {
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        RnDeclaration *declaration = graph->declarations->pdata[i];
        const char *prefix = key_prefixes[rn_namespace_of(declaration->kind)];
        if (g_str_has_prefix(key, prefix) && g_str_equal(key + strlen(prefix), declaration->name))
            return declaration;
    }
    return rn_graph_find_declaration(graph, key);
}

RnDeclaration *rn_graph_follow(const RnGraph *graph, RnDeclarationPath path) {
    RnDeclaration *declaration = rn_graph_find_by_key(graph, path.key);
    if (!declaration || !path.member)
        return declaration;
    return find_named(path.is_result ? declaration->results : declaration->members, path.member);
}

static bool is_node_of(const RnNode *node, const char *type, const char *function) {
    return g_str_equal(node->type, type) && g_strcmp0(node->subject, function) == 0;
}

static RnNode *find_node_of(const RnGraph *graph, const char *type, const char *function) {
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (is_node_of(graph->nodes->pdata[i], type, function))
            return graph->nodes->pdata[i];
    return NULL;
}

RnNode *rn_graph_find_entry(const RnGraph *graph, const char *function) {
    return find_node_of(graph, "function", function);
}

/* From each node to the ids of those that its runs lead to and its values come from. */
static GHashTable *index_needs(const RnGraph *graph) {
    GHashTable *needs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        bool is_run = rn_pin_is_run(wire->from_pin);
        char *node = is_run ? wire->from : wire->to;
        if (!g_hash_table_contains(needs, node))
            g_hash_table_insert(needs, node, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(needs, node), is_run ? wire->to : wire->from);
    }
    return needs;
}

void rn_graph_add_body(const RnGraph *graph, const RnNode *entry, GHashTable *ids) {
    g_autoptr(GHashTable) needs = index_needs(graph);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_hash_table_add(ids, g_strdup(entry->id));
    g_ptr_array_add(found, entry->id);
    for (unsigned i = 0; i < found->len; i++) {
        const GPtrArray *needed = g_hash_table_lookup(needs, found->pdata[i]);
        for (unsigned k = 0; needed && k < needed->len; k++)
            if (rn_graph_find_node(graph, needed->pdata[k]) && g_hash_table_add(ids, g_strdup(needed->pdata[k])))
                g_ptr_array_add(found, needed->pdata[k]);
    }
}

char *rn_unused_name(const GPtrArray *declarations, const char *stem) {
    char *name = g_strdup(stem);
    for (unsigned number = 2; find_named(declarations, name); number++)
        rn_number_name(&name, stem, number);
    return name;
}

/* Gives a copy that is in the graph, to be changed freely. */
static RnDeclaration *change(RnEdit edit, RnDeclarationPath path) {
    rn_change_declarations(edit);
    return rn_graph_follow(edit.document->graph, path);
}

/* Adding and removing */

void rn_edit_add_declaration(RnEdit edit, RnDeclarationKind kind, const char *name, RnVec2 at) {
    bool is_variable = kind == RN_DECLARATION_VARIABLE || kind == RN_DECLARATION_PROPERTY;
    RnDeclaration *declaration = rn_declaration_new(kind, name, is_variable ? "number" : NULL);
    if (kind == RN_DECLARATION_RECORD)
        g_ptr_array_add(declaration->members, rn_declaration_new(RN_DECLARATION_MEMBER, "value", "number"));
    if (kind == RN_DECLARATION_ENUM)
        g_ptr_array_add(declaration->members, rn_declaration_new(RN_DECLARATION_MEMBER, "first", NULL));
    g_ptr_array_add(rn_change_declarations(edit), declaration);
    if (kind == RN_DECLARATION_FUNCTION)
        rn_edit_add_node(edit, "function", name, at);
}

static void add_return(RnEdit edit, const char *function) {
    const RnGraph *graph = edit.document->graph;
    const RnNode *entry = rn_graph_find_entry(graph, function);
    if (!entry || find_node_of(graph, "return", function) || rn_graph_find_wire(graph, entry->id, RN_PIN_THEN, true))
        return;
    const char *exit = rn_edit_add_node(edit, "return", function, (RnVec2){entry->x + 360, entry->y});
    rn_edit_lead(edit, entry->id, RN_PIN_THEN, exit);
}

void rn_edit_add_member(RnEdit edit, RnDeclarationPath path) {
    if (!rn_graph_find_by_key(edit.document->graph, path.key) || rn_graph_follow(edit.document->graph, path))
        return;
    RnDeclaration *owner = change(edit, (RnDeclarationPath){path.key});
    const char *type = owner->kind == RN_DECLARATION_ENUM ? NULL : "number";
    g_ptr_array_add(path.is_result ? owner->results : owner->members,
                    rn_declaration_new(RN_DECLARATION_MEMBER, path.member, type));
    if (path.is_result)
        add_return(edit, owner->name);
}

void rn_edit_remove_declaration(RnEdit edit, const char *key) {
    const RnGraph *graph = edit.document->graph;
    const RnDeclaration *old = rn_graph_find_by_key(graph, key);
    if (!old)
        return;
    g_autoptr(GHashTable) nodes = rn_id_set_new();
    for (unsigned i = 0; old->kind == RN_DECLARATION_FUNCTION && i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (is_node_of(node, "function", old->name) || is_node_of(node, "return", old->name))
            g_hash_table_add(nodes, g_strdup(node->id));
    }
    rn_edit_remove_nodes(edit, nodes, false);
    GPtrArray *declarations = rn_change_declarations(edit);
    g_ptr_array_remove(declarations, rn_graph_find_by_key(graph, key));
}

/* Changing */

void rn_edit_set_type(RnEdit edit, RnDeclarationPath path, const char *type) {
    const RnDeclaration *old = rn_graph_follow(edit.document->graph, path);
    if (!old || g_strcmp0(old->type, type) == 0)
        return;
    RnDeclaration *declaration = change(edit, path);
    g_free(declaration->type);
    declaration->type = g_strdup(type);
    g_clear_pointer(&declaration->initial, json_node_unref);
    /* These describe values of the old type. */
    for (const char *const *key = RN_CHOICES("min", "max", "unit", "kind"); *key; key++)
        rn_settings_set(&declaration->settings, *key, NULL);
}

void rn_edit_set_initial(RnEdit edit, RnDeclarationPath path, JsonNode *literal) {
    const RnDeclaration *old = rn_graph_follow(edit.document->graph, path);
    if (!old || rn_literal_equal(old->initial, literal))
        return;
    RnDeclaration *declaration = change(edit, path);
    g_clear_pointer(&declaration->initial, json_node_unref);
    declaration->initial = literal ? rn_json_copy(literal) : NULL;
}

void rn_edit_set_help(RnEdit edit, RnDeclarationPath path, const char *help) {
    const RnDeclaration *old = rn_graph_follow(edit.document->graph, path);
    if (!old || g_strcmp0(old->help, help) == 0)
        return;
    RnDeclaration *declaration = change(edit, path);
    g_free(declaration->help);
    declaration->help = g_strdup(help);
}

void rn_edit_set_option(RnEdit edit, RnDeclarationPath path, const char *key, JsonNode *literal) {
    const RnDeclaration *old = rn_graph_follow(edit.document->graph, path);
    if (old && !rn_literal_equal(old->settings ? json_object_get_member(old->settings, key) : NULL, literal))
        rn_settings_set(&change(edit, path)->settings, key, literal ? rn_json_copy(literal) : NULL);
}

void rn_edit_set_shown(RnEdit edit, const char *key, bool is_property) {
    const RnDeclaration *old = rn_graph_find_by_key(edit.document->graph, key);
    if (old && old->kind == (is_property ? RN_DECLARATION_VARIABLE : RN_DECLARATION_PROPERTY))
        change(edit, (RnDeclarationPath){key})->kind = is_property ? RN_DECLARATION_PROPERTY : RN_DECLARATION_VARIABLE;
}

void rn_edit_describe_graph(RnEdit edit, RnGraphAbout about) {
    if (!rn_graph_about_equal(rn_graph_about(edit.document->graph), about))
        rn_change_graph_about(edit, about);
}
