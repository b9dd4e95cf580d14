#include "graph/edit/states.h"

#include "graph/check/names.h"
#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/objects.h"
#include "graph/model/brain.h"
#include "graph/pages/page.h"
#include "graph/project/scene-json.h"
#include "runtime/schema/i18n.h"

#include <string.h>

#define COMPONENT "aiBrain"

typedef struct {
    RnEdit edit;
    RnScope *scope;
    const RnGraph *brain;
    bool is_state;
    const char *old_name, *new_name;
    bool is_unique; /* No other brain has the old name. */
} Following;

static bool has_name(const RnGraph *graph, const char *name, bool is_state) {
    for (unsigned i = 0; is_state && i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (g_strcmp0(node->subject, name) == 0 && rn_node_kind(node) == RN_NODE_STATE)
            return true;
    }
    return !is_state && rn_graph_find_of_kind(graph, RN_DECLARATION_VARIABLE, name);
}

/* Graphs */

static bool is_beside_brain(const Following *following, const RnGraph *graph) {
    const GPtrArray *objects = rn_scope_graph_of(following->scope, graph)->objects;
    GPtrArray *users = rn_scope_graph_of(following->scope, following->brain)->objects;
    for (unsigned i = 0; i < objects->len; i++)
        if (!g_ptr_array_find(users, objects->pdata[i], NULL))
            return false;
    return graph == following->brain || objects->len > 0;
}

/* The input by which a node names a state, or a variable; or NULL. */
static const char *naming_pin(const RnNode *node, bool is_state) {
    const char *part = node->subject ? strrchr(node->subject, '.') : NULL;
    if (!part || strcspn(node->subject, "#.") != strlen(COMPONENT) || !g_str_has_prefix(node->subject, COMPONENT))
        return NULL;
    if (g_str_has_prefix(part, ".state"))
        return is_state ? "name" : NULL;
    return is_state ? "state" : "name";
}

/* Gives the formula with the name changed in the calls that take it first, or NULL if it has none. */
static char *follow_formula(const Following *following, const char *formula, bool is_own) {
    g_autoptr(JsonNode) old_text = rn_json_new_string(following->old_name);
    g_autofree char *quoted = rn_json_to_line(old_text), *escaped = g_regex_escape_string(quoted, -1);
    g_autofree char *pattern = g_strdup_printf("%s\\b" COMPONENT "(?:#\\w+)?\\.%s\\(\\s*(?:\\w+:\\s*)?\\K%s",
                                               following->is_unique ? "" : "(?:self\\.|(?<!\\.))",
                                               following->is_state ? "isInState" : "getBehavior\\w+", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    if (!regex || !(is_own || following->is_unique) || !g_regex_match(regex, formula, 0, NULL))
        return NULL;
    g_autoptr(GString) name = g_string_new(following->new_name);
    for (const char *const *sign = RN_CHOICES("\\", "\"", "{", "}"); *sign; sign++)
        g_string_replace(name, *sign, (const char[]){'\\', **sign, '\0'}, 0);
    g_string_append_c(g_string_prepend_c(name, '"'), '"');
    return g_regex_replace_literal(regex, formula, -1, 0, name->str, 0, NULL);
}

static void follow_graph(const Following *following) {
    RnEdit edit = following->edit;
    const RnGraph *graph = edit.document->graph;
    bool is_beside = is_beside_brain(following, graph);
    g_autoptr(JsonNode) renamed = rn_json_new_string(following->new_name);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        const char *pin = naming_pin(node, following->is_state);
        for (unsigned v = 0; node->values && v < node->values->len; v++) {
            const RnPinValue *value = &g_array_index(node->values, RnPinValue, v);
            g_autofree char *formula = value->formula && strstr(value->formula, COMPONENT)
                                           ? follow_formula(following, value->formula, is_beside)
                                           : NULL;
            if (formula)
                rn_edit_set_formula(edit, node->id, value->pin, formula);
            if (g_strcmp0(value->pin, pin) != 0 ||
                g_strcmp0(rn_json_as_string(value->literal), following->old_name) != 0)
                continue;
            bool is_self =
                !rn_node_get_value(node, RN_PIN_TARGET) && !rn_graph_find_wire(graph, node->id, RN_PIN_TARGET, false);
            if (following->is_unique || (is_beside && is_self))
                rn_edit_set_literal(edit, node->id, pin, renamed);
        }
    }
}

/* Scenes */

static void follow_overrides(JsonObject *holder, const char *id, void *context) {
    const Following *following = context;
    for (RnJsonMember component = rn_json_members(rn_object_components(holder)); rn_json_next(&component);) {
        JsonObject *fields = g_str_has_prefix(component.key, COMPONENT) ? rn_json_as_object(component.value) : NULL;
        JsonObject *overrides = fields ? rn_json_as_object(json_object_get_member(fields, "overrides")) : NULL;
        const char *path = rn_settings_get_string(fields, "behavior", NULL);
        g_autofree char *brain = path ? rn_graph_name_of(path) : NULL;
        if (!overrides || !json_object_has_member(overrides, following->old_name) ||
            !(brain ? g_str_equal(brain, following->brain->name) : following->is_unique))
            continue;
        rn_change_json_object(following->edit, overrides, id);
        rn_json_rename_member(overrides, following->old_name, following->new_name);
    }
}

static void follow(RnEdit edit, RnProject *project, RnScope *scope, bool is_state, const char *old_name,
                   const char *new_name) {
    const GPtrArray *documents = rn_project_documents(project);
    Following following = {edit, scope, edit.document->graph, is_state, old_name, new_name, true};
    for (unsigned i = 0; i < documents->len; i++) {
        const RnGraph *other = ((RnDocument *)documents->pdata[i])->graph;
        following.is_unique &=
            !other || other == following.brain || !rn_graph_is_brain(other) || !has_name(other, old_name, is_state);
    }
    for (unsigned i = 0; i < documents->len; i++) {
        following.edit.document = documents->pdata[i];
        if (following.edit.document->graph)
            follow_graph(&following);
        else if (following.edit.document->json && !is_state)
            rn_document_visit_holders(following.edit.document, follow_overrides, &following);
    }
}

bool rn_edit_rename_state(RnEdit edit, RnProject *project, RnScope *scope, const char *state, const char *name,
                          GError **error) {
    const RnNode *node = rn_graph_find_node(edit.document->graph, state);
    if (!node || g_strcmp0(node->subject, name) == 0)
        return true;
    if (!*name)
        return rn_edit_refuse(error, _("A state needs a name."));
    if (has_name(edit.document->graph, name, true))
        return rn_edit_refuse(error, _("Another state is called “%s”."), name);
    rn_edit_set_subject(edit, state, name);
    if (node->subject)
        follow(edit, project, scope, true, node->subject, name);
    return true;
}

void rn_edit_follow_blackboard(RnEdit edit, RnProject *project, RnScope *scope, const char *old_name,
                               const char *new_name) {
    follow(edit, project, scope, false, old_name, new_name);
}

/* Sharing */

static bool shares_downwards(const RnGraph *user, const RnGraph *subtree, const char *variable) {
    const RnDeclaration *ours = rn_graph_find_declaration(user, variable),
                        *theirs = rn_graph_find_declaration(subtree, variable);
    for (unsigned i = 0;
         ours && ours->type && theirs && theirs->kind == RN_DECLARATION_VARIABLE && i < user->nodes->len; i++)
        if (rn_node_runs_subtree(user->nodes->pdata[i], subtree))
            return true;
    return false;
}

GPtrArray *rn_list_sharers(RnProject *project, RnDocument *graph, const char *variable) {
    const GPtrArray *documents = rn_project_documents(project);
    GPtrArray *sharers = g_ptr_array_new();
    g_ptr_array_add(sharers, graph);
    for (unsigned next = 0; rn_graph_is_brain(graph->graph) && next < sharers->len; next++) {
        const RnGraph *known = ((RnDocument *)sharers->pdata[next])->graph;
        for (unsigned i = 0; i < documents->len; i++) {
            RnDocument *other = documents->pdata[i];
            if (other->graph && !g_ptr_array_find(sharers, other, NULL) &&
                (shares_downwards(known, other->graph, variable) || shares_downwards(other->graph, known, variable)))
                g_ptr_array_add(sharers, other);
        }
    }
    return sharers;
}
