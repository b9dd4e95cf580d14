#include "graph/edit/fragment.h"

#include "graph/edit/change.h"
#include "graph/edit/declarations.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/parts.h"
#include "graph/json/graph-json.h"
#include "graph/review/project-scope.h"
#include "graph/text/text.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

static bool is_used_by(const RnGraph *fragment, const RnDeclaration *declaration) {
    for (unsigned i = 0; i < fragment->nodes->len; i++) {
        const RnNode *node = fragment->nodes->pdata[i];
        bool is_subject = g_strcmp0(node->subject, declaration->name) == 0;
        /* A function is no use without its body. */
        if (declaration->kind == RN_DECLARATION_FUNCTION ? is_subject && g_str_equal(node->type, "function")
                                                         : is_subject || rn_node_mentions(node, declaration->name))
            return true;
    }
    return false;
}

RnGraph *rn_fragment_new(const RnGraph *graph, GHashTable *nodes) {
    RnGraph *fragment = rn_graph_new(graph->file);
    for (unsigned i = 0; i < graph->nodes->len; i++)
        if (g_hash_table_contains(nodes, ((RnNode *)graph->nodes->pdata[i])->id))
            rn_graph_insert_node(fragment, -1, rn_node_copy(graph->nodes->pdata[i]));
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        if (rn_graph_find_node(fragment, wire->from) && rn_graph_find_node(fragment, wire->to))
            rn_graph_add_wire(fragment, wire->from, wire->from_pin, wire->to, wire->to_pin);
    }
    for (unsigned i = 0; i < graph->declarations->len; i++)
        if (is_used_by(fragment, graph->declarations->pdata[i]))
            g_ptr_array_add(fragment->declarations, rn_declaration_copy(graph->declarations->pdata[i]));
    return fragment;
}

/* Reading */

static RnGraph *refuse_text(const RnDiagnostics *problems, const char *file, GError **error) {
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (problem->severity == RN_SEVERITY_ERROR && g_strcmp0(problem->place.file, file) == 0) {
            rn_edit_refuse(error, _("Line %u: %s"), MAX(problem->place.line, 1), problem->message);
            return NULL;
        }
    }
    rn_edit_refuse(error, _("That text is not a graph."));
    return NULL;
}

RnGraph *rn_graph_from_text(RnProject *project, const RnCatalog *catalog, RnDocument *document, const char *text,
                            bool keep_declarations, GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    RnGraph *original = document->graph;
    g_autoptr(RnGraph) graph = rn_text_parse(text, original->file, problems);
    if (!graph)
        return refuse_text(problems, original->file, error);
    unsigned own_count = graph->declarations->len;
    for (unsigned i = 0; keep_declarations && i < original->declarations->len; i++) {
        const RnDeclaration *kept = original->declarations->pdata[i];
        if (!rn_graph_find_of_kind(graph, kept->kind, kept->name))
            g_ptr_array_add(graph->declarations, rn_declaration_copy(kept));
    }

    /* Names mean what the whole project makes them mean, so the text stands in for the graph while a scope is made. */
    document->graph = graph;
    graph->host = keep_declarations ? original : NULL;
    rn_scope_free(rn_project_new_scope(project, catalog, problems));
    graph->host = NULL;
    document->graph = original;
    if (graph->syntax)
        return refuse_text(problems, original->file, error);
    g_ptr_array_set_size(graph->declarations, (int)own_count);
    rn_text_forget_lines(graph);
    return g_steal_pointer(&graph);
}

static RnGraph *parse_statements(RnProject *project, const RnCatalog *catalog, RnDocument *into, const char *text,
                                 GError **error) {
    g_autofree char *run = g_strconcat("on start { ", text, "\n}", NULL);
    g_autoptr(RnGraph) graph = rn_graph_from_text(project, catalog, into, run, true, error);
    g_autoptr(GHashTable) statements = rn_id_set_new();
    for (unsigned i = 0; graph && i < graph->nodes->len; i++)
        if (!g_str_equal(((RnNode *)graph->nodes->pdata[i])->type, "on"))
            g_hash_table_add(statements, g_strdup(((RnNode *)graph->nodes->pdata[i])->id));
    return graph ? rn_fragment_new(graph, statements) : NULL;
}

RnGraph *rn_fragment_parse(RnProject *project, const RnCatalog *catalog, RnDocument *into, const char *text,
                           GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    if (strlen(text) > RN_MAX_FILE_BYTES)
        return refuse_text(problems, into->path, error);
    if (text[strspn(text, " \t\r\n")] == '{') {
        RnGraph *graph = rn_graph_from_json(text, into->path, problems);
        return graph ? graph : refuse_text(problems, into->path, error);
    }
    g_autoptr(RnGraph) whole = rn_text_parse(text, into->path, problems);
    return whole ? rn_graph_from_text(project, catalog, into, text, true, error)
                 : parse_statements(project, catalog, into, text, error);
}

/* Inserting */

static void replace_string(char **place, char *text) {
    g_free(*place);
    *place = text;
}

static void rename_subjects(RnGraph *fragment, const char *old_name, const char *new_name) {
    for (unsigned i = 0; i < fragment->nodes->len; i++) {
        RnNode *node = fragment->nodes->pdata[i];
        if (g_strcmp0(node->subject, old_name) == 0 &&
            g_strv_contains(RN_CHOICES("function", "return", "call"), node->type))
            replace_string(&node->subject, g_strdup(new_name));
    }
}

/* A function has one body, so the copy of one that exists is another function. */
static void insert_declarations(RnEdit edit, RnScope *scope, RnGraph *fragment) {
    const RnGraph *graph = edit.document->graph;
    for (unsigned i = 0; i < fragment->declarations->len; i++) {
        const RnDeclaration *declaration = fragment->declarations->pdata[i];
        bool is_twin = declaration->kind == RN_DECLARATION_FUNCTION && rn_graph_find_entry(graph, declaration->name);
        bool is_type = rn_namespace_of(declaration->kind) == RN_NAMESPACE_TYPES;
        if (!is_twin && (rn_graph_find_of_kind(graph, declaration->kind, declaration->name) ||
                         (is_type && rn_scope_find_type(scope, declaration->name))))
            continue;
        RnDeclaration *copy = rn_declaration_copy(declaration);
        if (is_twin) {
            replace_string(&copy->name, rn_unused_name(graph->declarations, declaration->name));
            rename_subjects(fragment, declaration->name, copy->name);
        }
        g_ptr_array_add(rn_change_declarations(edit), copy);
    }
}

/* A local must not come to hide what the graph's own formulas mean by its name. `taken` has the names that they use. */
static void free_locals(const RnGraph *graph, GHashTable *taken, RnGraph *fragment, RnNode *node) {
    for (RnJsonMember local = rn_json_members(rn_node_output_names(node)); rn_json_next(&local);) {
        const char *old_name = rn_json_as_string(local.value);
        if (!old_name || !g_hash_table_contains(taken, old_name))
            continue;
        g_autofree char *name = NULL;
        for (unsigned number = 2; !name || g_hash_table_contains(taken, name) ||
                                  rn_graph_count_locals(fragment, name) || rn_graph_find_declaration(graph, name);
             number++)
            rn_number_name(&name, old_name, number);
        g_autoptr(GHashTable) readers = rn_local_readers(fragment, node, old_name);
        for (unsigned i = 0; i < fragment->nodes->len; i++)
            if (g_hash_table_contains(readers, ((RnNode *)fragment->nodes->pdata[i])->id))
                rn_node_respell_local(fragment->nodes->pdata[i], old_name, name);
        json_node_set_string(local.value, name);
    }
}

GHashTable *rn_edit_insert_fragment(RnEdit edit, RnScope *scope, const RnGraph *fragment, RnVec2 offset) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnGraph) own = rn_graph_copy(fragment);
    insert_declarations(edit, scope, own);
    g_autoptr(GHashTable) taken = rn_graph_list_mentions(graph);
    for (unsigned i = 0; i < own->nodes->len; i++)
        free_locals(graph, taken, own, own->nodes->pdata[i]);

    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) fresh = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < own->nodes->len;) {
        g_autofree char *id = rn_graph_new_node_id(graph);
        if (!g_hash_table_contains(fresh, id) && g_hash_table_add(fresh, id))
            g_hash_table_insert(ids, g_strdup(((RnNode *)own->nodes->pdata[i++])->id), g_steal_pointer(&id));
    }
    for (unsigned i = 0; i < own->nodes->len; i++) {
        RnNode *node = rn_node_copy(own->nodes->pdata[i]);
        replace_string(&node->id, g_strdup(g_hash_table_lookup(ids, node->id)));
        rn_node_map_ids(node, ids);
        if (node->subject && rn_node_kind(node) == RN_NODE_STATE)
            replace_string(&node->subject, rn_unused_state_name(graph, node->subject));
        node->line = 0;
        node->x += offset.x;
        node->y += offset.y;
        rn_change_add_node(edit, node);
    }
    for (unsigned i = 0; i < own->wires->len; i++) {
        const RnWire *wire = own->wires->pdata[i];
        const char *from = g_hash_table_lookup(ids, wire->from), *to = g_hash_table_lookup(ids, wire->to);
        if (from && to)
            rn_change_add_wire(edit, rn_wire_new(from, wire->from_pin, to, wire->to_pin));
    }
    return ids;
}
