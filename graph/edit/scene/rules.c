#include "graph/edit/scene/rules.h"

#include "graph/edit/change.h"
#include "graph/edit/declarations.h"
#include "graph/edit/files/files.h"
#include "graph/edit/files/homes.h"
#include "graph/edit/nodes.h"
#include "graph/project/scene-json.h"

/* Finding */

/* Of RnDocument. */
static GPtrArray *list_graphs(RnSceneObject *object) {
    GPtrArray *graphs = g_ptr_array_new();
    for (RnJsonMember each = rn_json_members(rn_object_components(rn_scene_object_values(object)));
         rn_json_next(&each);) {
        RnDocument *document = rn_scene_object_graph(object, each.key);
        if (document && document->graph)
            g_ptr_array_add(graphs, document);
    }
    return graphs;
}

RnRule rn_find_rule(RnSceneObject *object, const char *event) {
    g_autoptr(GPtrArray) graphs = list_graphs(object);
    for (unsigned i = 0; i < graphs->len; i++) {
        RnDocument *document = graphs->pdata[i];
        for (unsigned k = 0; k < document->graph->nodes->len; k++) {
            const RnNode *node = document->graph->nodes->pdata[k];
            if (g_str_equal(node->type, "on") && g_strcmp0(node->subject, event) == 0)
                return (RnRule){document, node->id};
        }
    }
    return (RnRule){0};
}

typedef struct {
    const char *graph;
    unsigned count;
} Users;

static void count_user(JsonObject *holder, const char *id, void *context) {
    Users *users = context;
    users->count += rn_holder_find_component(holder, users->graph) != NULL;
}

static bool is_private(const RnSceneObject *object, const RnDocument *graph) {
    Users users = {graph->graph->name};
    const GPtrArray *documents = rn_project_documents(object->tree->project);
    for (unsigned i = 0; i < documents->len; i++)
        rn_document_visit_holders(documents->pdata[i], count_user, &users);
    return users.count == 1 && !rn_scene_object_inherits(object, users.graph);
}

/* Names */

/* "Big door!" gives "bigDoor". */
static char *identifier_of(const char *title, const char *suffix, const char *otherwise) {
    GString *name = g_string_new(NULL);
    bool starts_word = false;
    for (const char *at = title; *at && name->len < 40; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalpha(c) || (g_unichar_isdigit(c) && name->len > 0))
            g_string_append_unichar(name, name->len == 0 ? g_unichar_tolower(c)
                                          : starts_word  ? g_unichar_toupper(c)
                                                         : c);
        starts_word = !g_unichar_isalnum(c);
    }
    if (name->len == 0 || !rn_is_identifier(g_string_append(name, suffix)->str))
        g_string_assign(name, otherwise);
    return g_string_free(name, FALSE);
}

/* New graphs go where the project keeps its others. */
static char *path_for_graph(const RnProject *project, const RnSceneObject *object) {
    g_autofree char *stem = identifier_of(rn_scene_object_title(object), "Rules", "rules"), *name = g_strdup(stem);
    for (unsigned number = 2; rn_project_find_graph(project, name); number++)
        rn_number_name(&name, stem, number);
    g_autofree char *folder = rn_project_home_for(project, RN_HINT_COMPONENT);
    return g_strconcat(folder, *folder ? "/" : "", name, ".flow.json", NULL);
}

/* Writing */

static RnDocument *get_graph(RnEdit edit, RnProject *project, RnSceneObject *object, bool must_be_private,
                             GError **error) {
    g_autoptr(GPtrArray) graphs = list_graphs(object);
    for (unsigned i = 0; i < graphs->len; i++)
        if (!must_be_private || is_private(object, graphs->pdata[i]))
            return graphs->pdata[i];
    g_autofree char *path = path_for_graph(project, object);
    RnDocument *graph = rn_edit_add_document(edit.history, project, path, error);
    if (graph)
        rn_edit_put_component(edit, object, graph->graph->name);
    return graph;
}

RnRule rn_edit_add_rule(RnEdit edit, RnProject *project, RnSceneObject *object, const char *event, GError **error) {
    edit.document = get_graph(edit, project, object, false, error);
    return (RnRule){edit.document, edit.document ? rn_change_add_bare_node(edit, "on", event) : NULL};
}

static bool takes_object_first(const RnMember *member) {
    return member->parameters && member->parameters->id && member->parameters->type->kind == RN_TYPE_OBJECT;
}

static void add_actions(GArray *actions, const char *key, const RnDescriptor *owner) {
    for (const RnMember *member = owner ? owner->members : NULL; member && member->id; member++)
        if (member->kind == RN_MEMBER_ACTION && !(member->flags & RN_MEMBER_HIDDEN) &&
            (owner->kind != RN_DESCRIPTOR_SERVICE || takes_object_first(member)))
            g_array_append_vals(actions, &(RnRuleAction){g_strconcat(key, ".", member->id, NULL), owner, member}, 1);
}

static void clear_action(void *action) {
    g_free(((RnRuleAction *)action)->subject);
}

GArray *rn_list_actions(RnSceneObject *target) {
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(RnRuleAction));
    g_array_set_clear_func(actions, clear_action);
    for (RnJsonMember each = rn_json_members(rn_object_components(rn_scene_object_values(target)));
         rn_json_next(&each);)
        add_actions(actions, each.key, rn_scene_object_descriptor(target, each.key));
    for (const RnDescriptor *const *owner = rn_scope_catalog(target->tree->scope)->descriptors; *owner; owner++)
        if ((*owner)->kind != RN_DESCRIPTOR_COMPONENT)
            add_actions(actions, (*owner)->id, *owner);
    return actions;
}

/* The name of a property that holds the target, which is added if the graph has none. */
static char *get_property(RnEdit edit, RnSceneObject *object, const RnSceneObject *target) {
    const RnGraph *graph = edit.document->graph;
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        if (g_strcmp0(declaration->type, "object") == 0 && declaration->kind == RN_DECLARATION_PROPERTY &&
            g_strcmp0(rn_json_as_string(rn_scene_object_get(object, graph->name, declaration->name)), target->id) == 0)
            return g_strdup(declaration->name);
    }
    g_autofree char *stem = identifier_of(rn_scene_object_title(target), "", "target");
    bool would_hide = rn_scope_find_component(object->tree->scope, stem) ||
                      rn_descriptor_find_field(rn_scene_object_descriptor(object, NULL), stem);
    g_autofree char *longer = g_strconcat(stem, "Object", NULL);
    char *name = rn_unused_name(graph->declarations, would_hide ? longer : stem);
    rn_edit_add_declaration(edit, RN_DECLARATION_PROPERTY, name, (RnVec2){0});
    rn_edit_set_type(edit, (RnDeclarationPath){name}, "object");
    g_autoptr(JsonNode) id = rn_json_new_string(target->id);
    rn_edit_set_field(edit, object, graph->name, name, id);
    return name;
}

static void wire(RnEdit edit, const char *from, const char *from_pin, const char *to, const char *to_pin) {
    rn_change_add_wire(edit, rn_wire_new(from, from_pin, to, to_pin));
}

RnRule rn_edit_connect_event(RnEdit edit, RnProject *project, RnSceneObject *object, const char *event,
                             const RnSceneObject *target, const char *action, GError **error) {
    edit.document = get_graph(edit, project, object, true, error);
    if (!edit.document)
        return (RnRule){0};
    const char *on = rn_change_add_bare_node(edit, "on", event), *call = rn_change_add_bare_node(edit, "call", action);
    wire(edit, on, RN_PIN_THEN, call, RN_PIN_RUN);

    g_autofree char *owner_id = g_strndup(action, strcspn(action, "."));
    const RnDescriptor *owner = rn_catalog_find(rn_scope_catalog(object->tree->scope), owner_id);
    const RnMember *service = owner && owner->kind == RN_DESCRIPTOR_SERVICE
                                  ? rn_descriptor_find_member(owner, action + strlen(owner_id) + 1)
                                  : NULL;
    g_autofree char *property = target != object ? get_property(edit, object, target) : NULL;
    if (property || service)
        wire(edit, rn_change_add_bare_node(edit, property ? "get" : "self", property), "value", call,
             service ? service->parameters->id : RN_PIN_TARGET);
    return (RnRule){edit.document, call};
}
