#include "graph/edit/rename.h"

#include "graph/edit/change.h"
#include "graph/edit/composition.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "graph/edit/reference.h"
#include "graph/edit/scene/objects.h"
#include "graph/edit/states.h"
#include "graph/model/brain.h"
#include "graph/project/scene-json.h"
#include "graph/scene/values.h"
#include "runtime/schema/i18n.h"

/* One pass over the project. */
typedef struct {
    RnRenaming renaming;
    RnEdit edit;
    GArray *uses; /* May be NULL. */
} Pass;

static void note_use(Pass *pass, const char *item) {
    if (pass->uses)
        g_array_append_val(pass->uses, ((RnUse){pass->edit.document, item}));
}

static void follow_wires(Pass *pass) {
    const RnRenaming *renaming = &pass->renaming;
    const RnGraph *graph = renaming->graph;
    for (unsigned i = graph->wires->len; i-- > 0;) {
        const RnWire *wire = graph->wires->pdata[i];
        bool at_start = rn_pin_refers_to(renaming, rn_graph_find_node(graph, wire->from), wire->from_pin, true);
        bool at_end = rn_pin_refers_to(renaming, rn_graph_find_node(graph, wire->to), wire->to_pin, false);
        if ((at_start || at_end) && !renaming->new_name)
            rn_change_remove_wire(pass->edit, i);
        else if (at_start || at_end)
            rn_change_replace_wire(pass->edit, i,
                                   rn_wire_new(wire->from, at_start ? renaming->new_name : wire->from_pin, wire->to,
                                               at_end ? renaming->new_name : wire->to_pin));
    }
}

static void add_id(void *id, void *unused, void *set) {
    g_hash_table_add(set, id);
}

/* Formulas know a parameter by its own name, unless its node gives it another. */
static GHashTable *list_parameter_readers(const RnRenaming *renaming) {
    GHashTable *all = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; renaming->new_name && i < renaming->graph->nodes->len; i++) {
        const RnNode *node = renaming->graph->nodes->pdata[i];
        if (rn_pin_refers_to(renaming, node, renaming->old_name, true) && rn_local_name(node, renaming->old_name) &&
            !rn_node_get_output_name(node, renaming->old_name)) {
            g_autoptr(GHashTable) readers = rn_local_readers(renaming->graph, node, renaming->old_name);
            g_hash_table_foreach(readers, add_id, all);
        }
    }
    return all;
}

static void follow_nodes(Pass *pass) {
    RnRenaming *renaming = &pass->renaming;
    const RnGraph *graph = pass->edit.document->graph;
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(renaming->scope, graph, NULL);
    renaming->graph = graph;
    renaming->analysis = analysis;
    g_autoptr(GHashTable) mentions = rn_graph_list_mentions(graph);
    g_autoptr(GHashTable) shadowed = g_hash_table_contains(mentions, renaming->old_name)
                                         ? rn_nodes_seeing_local(graph, analysis, renaming->old_name)
                                         : rn_id_set_new();
    g_autoptr(GHashTable) readers = list_parameter_readers(renaming);
    follow_wires(pass);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        g_autoptr(RnNode) copy = rn_node_copy(node);
        renaming->node = node;
        renaming->has_local = g_hash_table_contains(shadowed, node->id);
        bool is_reader = g_hash_table_contains(readers, node->id) &&
                         rn_node_respell_local(copy, renaming->old_name, renaming->new_name);
        if (rn_rename_in_node(renaming, copy) || is_reader) {
            note_use(pass, node->id);
            rn_change_replace_node(pass->edit, g_steal_pointer(&copy));
        }
    }
}

/* Declarations */

static bool rename_in_declaration(RnRenaming *renaming, RnDeclaration *declaration) {
    const RnType *type = declaration->type ? rn_scope_find_type(renaming->scope, declaration->type) : NULL;
    bool has_changed = rn_rename_in_literal(renaming, type, declaration->initial);
    has_changed |= rn_rename_in_type(renaming, &declaration->type);
    for (unsigned i = 0; i < declaration->members->len; i++)
        has_changed |= rename_in_declaration(renaming, declaration->members->pdata[i]);
    for (unsigned i = 0; i < declaration->results->len; i++)
        has_changed |= rename_in_declaration(renaming, declaration->results->pdata[i]);
    return has_changed;
}

/* Messages and types belong to the whole project, and several graphs may declare the same. */
static bool is_shared(const RnDeclaration *declaration) {
    return rn_namespace_of(declaration->kind) != RN_NAMESPACE_GRAPH;
}

static void rename_itself(const RnRenaming *renaming, const RnGraph *graph, RnDeclarationPath path) {
    RnDeclaration *owner = rn_graph_find_by_key(graph, path.key), *renamed = rn_graph_follow(graph, path);
    if (!renaming->new_name) {
        g_ptr_array_remove(path.is_result ? owner->results : owner->members, renamed);
        return;
    }
    g_free(renamed->name);
    renamed->name = g_strdup(renaming->new_name);
}

static void follow_declarations(Pass *pass, RnDeclarationPath path) {
    RnRenaming *renaming = &pass->renaming;
    const RnGraph *graph = pass->edit.document->graph;
    bool declares_it =
        rn_graph_follow(graph, path) &&
        (graph == renaming->home || (is_shared(renaming->declaration) &&
                                     rn_graph_find_by_key(graph, path.key)->kind == renaming->declaration->kind));
    bool is_touched = declares_it;
    for (unsigned i = 0; !is_touched && i < graph->declarations->len; i++) {
        g_autoptr(RnDeclaration) trial = rn_declaration_copy(graph->declarations->pdata[i]);
        is_touched = rename_in_declaration(renaming, trial);
    }
    if (!is_touched)
        return;
    GPtrArray *declarations = rn_change_declarations(pass->edit);
    for (unsigned i = 0; i < declarations->len; i++)
        rename_in_declaration(renaming, declarations->pdata[i]);
    if (declares_it)
        rename_itself(renaming, graph, path);
}

/* Scenes */

/* An instance's override may leave the graph to its prefab, and is then taken to mean this one. */
static bool rename_network_action(const RnRenaming *renaming, const RnDescriptor *descriptor, JsonObject *fields,
                                  JsonNode *literal) {
    const RnField *graph = rn_descriptor_find_hinted(descriptor, RN_HINT_COMPONENT);
    const char *home = renaming->home->name;
    if (renaming->is_member || renaming->declaration->kind != RN_DECLARATION_FUNCTION ||
        g_strcmp0(rn_json_as_string(literal), renaming->old_name) != 0 ||
        !g_str_equal(rn_settings_get_string(fields, graph->about.id, home), home))
        return false;
    json_node_set_string(literal, renaming->new_name);
    return true;
}

static void follow_component(Pass *pass, const char *object, const RnDescriptor *descriptor, JsonObject *fields) {
    const RnRenaming *renaming = &pass->renaming;
    for (const RnField *field = descriptor->fields; field && field->about.id; field++) {
        JsonNode *value = json_object_get_member(fields, field->about.id);
        g_autoptr(JsonNode) copy = value ? rn_json_copy(value) : NULL;
        bool is_the_field = value && !renaming->is_member && renaming->declaration->type &&
                            g_str_equal(descriptor->id, renaming->home->name) &&
                            g_str_equal(field->about.id, renaming->old_name);
        bool is_the_action =
            field->about.hint == RN_HINT_NETWORK_ACTION && rename_network_action(renaming, descriptor, fields, copy);
        if (!is_the_field && !is_the_action && !rn_rename_in_literal(renaming, field->about.type, copy) &&
            !rn_rename_in_field_path(renaming, &field->about, copy))
            continue;
        note_use(pass, object);
        rn_change_json_object(pass->edit, fields, object);
        if (is_the_field)
            rn_json_rename_member(fields, renaming->old_name, renaming->new_name);
        else
            json_object_set_member(fields, field->about.id, g_steal_pointer(&copy));
    }
}

static void follow_object(JsonObject *holder, const char *id, void *context) {
    Pass *pass = context;
    for (RnJsonMember component = rn_json_members(rn_object_components(holder)); rn_json_next(&component);) {
        const RnDescriptor *descriptor = rn_scope_find_component(pass->renaming.scope, component.key);
        if (descriptor)
            follow_component(pass, id, descriptor, json_node_get_object(component.value));
    }
}

/* Timelines */

static void follow_tracks(Pass *pass) {
    const RnParameter *about = &rn_track_parameters[RN_TRACK_PATH];
    for (unsigned i = 0; i < rn_composition_count(pass->edit.document); i++) {
        JsonObject *track = rn_composition_part(pass->edit.document, i);
        g_autoptr(JsonNode) path = rn_json_new_string(rn_parameter_read_text(about, track));
        if (!rn_rename_in_field_path(&pass->renaming, about, path))
            continue;
        note_use(pass, NULL);
        rn_edit_set_member(pass->edit, track, about->id, path);
    }
}

/* The commands */

static void follow(RnEdit edit, RnProject *project, RnScope *scope, RnDeclarationPath path, const char *name,
                   GArray *uses) {
    const RnGraph *home = edit.document->graph;
    const RnDeclaration *declaration = rn_graph_find_by_key(home, path.key);
    /* A bare name could mean something else in another graph. */
    g_autofree char *key = rn_declaration_key(declaration->kind, declaration->name);
    path.key = key;
    Pass pass = {{project, scope, home, declaration, path.member != NULL, path.is_result,
                  path.member ? path.member : declaration->name, name},
                 edit,
                 uses};
    /* The declaring graph goes first, so that undoing shows it. */
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    g_ptr_array_extend(documents, (GPtrArray *)rn_project_documents(project), NULL, NULL);
    g_ptr_array_remove(documents, edit.document);
    g_ptr_array_insert(documents, 0, edit.document);
    for (unsigned i = 0; i < documents->len; i++) {
        pass.edit.document = documents->pdata[i];
        if (pass.edit.document->graph) {
            follow_nodes(&pass);
            follow_declarations(&pass, path);
        } else if (pass.edit.document->kind == RN_FILE_TIMELINE) {
            follow_tracks(&pass);
        } else if (pass.edit.document->json) {
            rn_document_visit_holders(pass.edit.document, follow_object, &pass);
        }
    }
}

/* Whether a formula that uses the old name would mean a local by the new one. */
static bool would_be_hidden(RnScope *scope, const RnGraph *graph, const char *old_name, const char *new_name) {
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, NULL);
    g_autoptr(GHashTable) shadowed = NULL;
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (!rn_node_mentions(node, old_name))
            continue;
        shadowed = shadowed ? shadowed : rn_nodes_seeing_local(graph, analysis, new_name);
        if (g_hash_table_contains(shadowed, node->id))
            return true;
    }
    return false;
}

/* Whether a formula that uses the new name would come to mean the parameter by it. */
static bool would_hide(const RnGraph *graph, const char *owner, const char *parameter, const char *new_name) {
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *entry = graph->nodes->pdata[i];
        if (g_strcmp0(entry->subject, owner) != 0 || !rn_local_name(entry, parameter) ||
            rn_node_get_output_name(entry, parameter))
            continue;
        g_autoptr(GHashTable) readers = rn_local_readers(graph, entry, new_name);
        for (unsigned j = 0; j < graph->nodes->len; j++) {
            const RnNode *node = graph->nodes->pdata[j];
            if (g_hash_table_contains(readers, node->id) && rn_node_mentions(node, new_name))
                return true;
        }
    }
    return false;
}

static bool is_taken(RnProject *project, RnScope *scope, const RnGraph *home, RnDeclarationPath path,
                     const char *name) {
    const RnDeclaration *declaration = rn_graph_find_by_key(home, path.key);
    if (path.member)
        return rn_graph_follow(home, (RnDeclarationPath){path.key, name, path.is_result}) ||
               (!path.is_result && (would_hide(home, declaration->name, path.member, name) ||
                                    would_be_hidden(scope, home, path.member, name)));
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; (is_shared(declaration) || home->is_library) && i < documents->len; i++) {
        const RnGraph *graph = ((RnDocument *)documents->pdata[i])->graph;
        if (!graph || !rn_graph_find_declaration(graph, name))
            continue;
        const RnDeclaration *other = rn_graph_find_of_kind(graph, declaration->kind, name);
        if ((other && other->kind == declaration->kind) || rn_graph_find_declaration(graph, declaration->name))
            return true;
    }
    return would_be_hidden(scope, home, declaration->name, name) || rn_graph_find_declaration(home, name) ||
           (is_shared(declaration) && declaration->kind != RN_DECLARATION_MESSAGE && rn_scope_find_type(scope, name));
}

bool rn_edit_rename(RnEdit edit, RnProject *project, RnScope *scope, RnDeclarationPath path, const char *name,
                    GError **error) {
    const RnDeclaration *declaration = rn_graph_follow(edit.document->graph, path);
    if (!declaration || g_str_equal(declaration->name, name))
        return true;
    if (!rn_is_identifier(name))
        return rn_edit_refuse(error, _("“%s” cannot be a name. Use one word of letters, digits and _."), name);
    g_autoptr(GPtrArray) homes = rn_list_sharers(project, edit.document, path.key);
    for (unsigned i = 0; i < homes->len; i++)
        if (is_taken(project, scope, ((RnDocument *)homes->pdata[i])->graph, path, name))
            return rn_edit_refuse(error, _("Something else is called “%s” already."), name);
    for (unsigned i = 0; i < homes->len; i++) {
        edit.document = homes->pdata[i];
        follow(edit, project, scope, path, name, NULL);
        if (rn_graph_is_brain(edit.document->graph) && !path.member && declaration->type)
            rn_edit_follow_blackboard(edit, project, scope, declaration->name, name);
    }
    return true;
}

void rn_edit_remove_member(RnEdit edit, RnProject *project, RnScope *scope, RnDeclarationPath path) {
    if (path.member && rn_graph_follow(edit.document->graph, path))
        follow(edit, project, scope, path, NULL, NULL);
}

GArray *rn_find_uses(RnProject *project, RnScope *scope, RnDocument *graph, const char *key) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(RnUse));
    g_autoptr(RnHistory) trial = rn_history_new();
    RnEdit edit = rn_history_begin(trial, graph, "", NULL);
    const RnDeclaration *declaration = rn_graph_find_by_key(graph->graph, key);
    if (declaration)
        follow(edit, project, scope, (RnDeclarationPath){key}, declaration->name, uses);
    rn_history_cancel(trial);
    return uses;
}

RnDocument *rn_find_definition(RnProject *project, RnDocument *graph, const RnNode *node, const RnDeclaration **found) {
    const GPtrArray *documents = rn_project_documents(project);
    for (unsigned i = 0; i <= documents->len; i++) {
        RnDocument *document = i == 0 ? graph : documents->pdata[i - 1];
        for (unsigned d = 0; document->graph && d < document->graph->declarations->len; d++) {
            *found = document->graph->declarations->pdata[d];
            if (rn_node_refers_to(&(RnRenaming){project, NULL, document->graph, *found, .graph = graph->graph}, node))
                return document;
        }
    }
    return NULL;
}
