#include "graph/edit/fixes.h"

#include "graph/edit/declarations.h"
#include "graph/edit/nodes.h"
#include "graph/edit/parts.h"
#include "graph/edit/scene/objects.h"
#include "graph/edit/words.h"
#include "graph/model/brain.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/playtest.h"

#include <string.h>

/* Supplying graphs and components */

/* The key of the component by which an object has a graph, or runs it if it is a brain; or NULL. */
static const char *find_holder(const RnSceneObject *object, const char *graph) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    rn_scene_object_list_components(object, keys);
    for (unsigned i = 0; i < keys->len; i++) {
        const RnDescriptor *brain = rn_path_is_brain(graph) ? rn_scene_object_brain(object, keys->pdata[i]) : NULL;
        if (g_str_equal(brain ? brain->id : keys->pdata[i], graph))
            return keys->pdata[i];
    }
    return NULL;
}

static const RnDescriptor *find_carrier(const RnScope *scope, const RnGraph *graph) {
    for (const RnDescriptor *const *each = rn_scope_catalog(scope)->descriptors; rn_graph_is_brain(graph) && *each;
         each++)
        if (rn_descriptor_find_hinted(*each, RN_HINT_BRAIN))
            return *each;
    return rn_scope_find_component(scope, graph->name);
}

bool rn_can_attach_graph(const RnScope *scope, const RnSceneObject *object, const RnGraph *graph) {
    return !graph->is_library && find_carrier(scope, graph) && !find_holder(object, graph->name) &&
           rn_path_can_use(object->tree->document->path, graph->file);
}

void rn_edit_attach_graph(RnEdit edit, const RnScope *scope, RnSceneObject *object, const RnGraph *graph) {
    const RnDescriptor *carrier = find_carrier(scope, graph);
    const RnField *field = rn_graph_is_brain(graph) ? rn_descriptor_find_hinted(carrier, RN_HINT_BRAIN) : NULL;
    if (!field || !rn_scene_object_has(object, carrier->id) || rn_scene_object_brain(object, carrier->id))
        rn_edit_add_component(edit, object, carrier);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(JsonNode) path = rn_json_new_string(graph->name);
    rn_scene_object_list_components(object, keys);
    for (unsigned i = keys->len; field && i-- > 0;) {
        if (rn_scene_object_descriptor(object, keys->pdata[i]) == carrier &&
            !rn_scene_object_brain(object, keys->pdata[i])) {
            g_autofree char *key = g_strdup(keys->pdata[i]);
            rn_edit_set_field(edit, object, key, field->about.id, path);
            return;
        }
    }
}

/* An instance that has the graph from its prefab is supplied through that. */
static bool lacks(const RnSceneObject *object, const char *graph, const RnDescriptor *descriptor) {
    const char *key = find_holder(object, graph);
    return key && !rn_scene_object_gets(object, RN_CHOICES(descriptor->id)) &&
           (!rn_scene_object_inherits(object, key) || rn_holder_removes(rn_scene_object_own(object), descriptor->id));
}

unsigned rn_supply_component(RnHistory *history, RnProject *project, const RnScope *scope, const char *graph,
                             const char *component) {
    const RnDescriptor *descriptor = rn_scope_find_component(scope, component);
    const GPtrArray *documents = rn_project_documents(project);
    unsigned count = 0;
    for (unsigned i = 0; descriptor && !rn_project_is_lone_graph(project) && i < documents->len; i++) {
        g_autoptr(RnSceneTree) tree = rn_scene_tree_new(project, scope, documents->pdata[i]);
        for (unsigned k = 0; k < tree->objects->len; k++) {
            bool needs_it = lacks(rn_scene_tree_at(tree, k), graph, descriptor);
            count += needs_it;
            if (needs_it && history)
                rn_edit_add_component((RnEdit){history}, rn_scene_tree_at(tree, k), descriptor);
        }
    }
    return count;
}

/* Fixes. Each gives its label if it applies, and with a history it is also carried out. */

typedef struct {
    RnEdit edit;
    RnProject *project;
    RnScope *scope;
    const RnDiagnostic *problem;
    const RnNode *node;
} Fix;

/* A problem names its suggestion but not the slip, which is the word that the suggestion is nearest to. */
static const char *mend_slip(const RnWord *word, void *context) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_add(candidates, context);
    return !g_str_equal(word->text, context) && rn_nearest_name(word->text, candidates) ? context : NULL;
}

/* The text on the pin that the problem is about, or NULL. */
static const char *text_at_fault(const Fix *fix) {
    const RnPinValue *value = fix->problem->place.pin ? rn_node_get_value(fix->node, fix->problem->place.pin) : NULL;
    return value ? rn_json_as_string(value->literal) : NULL;
}

static char *use_suggested_text(const Fix *fix) {
    if (!fix->problem->suggestion)
        return NULL;
    g_autoptr(JsonNode) literal = rn_json_new_string(fix->problem->suggestion);
    if (fix->edit.history)
        rn_edit_set_literal(fix->edit, fix->node->id, fix->problem->place.pin, literal);
    return g_strdup_printf(_("Use “%s”"), fix->problem->suggestion);
}

static char *use_suggestion(const Fix *fix) {
    if (text_at_fault(fix))
        return use_suggested_text(fix);
    const char *pin = fix->problem->place.pin;
    const RnPinValue *value = pin ? rn_node_get_value(fix->node, pin) : NULL;
    const char *text = pin ? (value ? value->formula : NULL) : fix->node->subject;
    g_autofree char *mended =
        text && fix->problem->suggestion ? rn_respell(text, mend_slip, fix->problem->suggestion) : NULL;
    if (!mended)
        return NULL;
    if (fix->edit.history && pin)
        rn_edit_set_formula(fix->edit, fix->node->id, pin, mended);
    else if (fix->edit.history)
        rn_edit_set_subject(fix->edit, fix->node->id, mended);
    return g_strdup_printf(_("Use “%s”"), fix->problem->suggestion);
}

static char *declare_missing(const Fix *fix) {
    const RnNode *node = fix->node;
    bool is_variable = g_strv_contains(RN_CHOICES("get", "set"), node->type);
    bool is_message = g_strv_contains(RN_CHOICES("onMessage", "send", "broadcast"), node->type);
    RnDeclarationKind kind = is_variable ? RN_DECLARATION_VARIABLE : RN_DECLARATION_MESSAGE;
    if (fix->problem->place.pin || !node->subject || !rn_is_identifier(node->subject) ||
        (!is_variable && !is_message) || rn_graph_find_of_kind(fix->edit.document->graph, kind, node->subject))
        return NULL;
    if (fix->edit.history)
        rn_edit_add_declaration(fix->edit, kind, node->subject, (RnVec2){0});
    return g_strdup_printf(_("Declare “%s”"), node->subject);
}

static char *add_component(const Fix *fix) {
    const char *subject = text_at_fault(fix) ?: fix->node->subject ?: "";
    g_autofree char *key = g_strndup(subject, strcspn(subject, "."));
    if (strchr(key, '#') ||
        rn_supply_component(fix->edit.history, fix->project, fix->scope, fix->edit.document->graph->name, key) == 0)
        return NULL;
    return g_strdup_printf(_("Add %s"), rn_translate(rn_scope_find_component(fix->scope, key)->label));
}

static char *delete_node(const Fix *fix) {
    g_autoptr(GHashTable) nodes = rn_id_set_of(fix->node->id);
    if (fix->edit.history && rn_node_is_part(fix->node))
        rn_edit_remove_parts(fix->edit, nodes, false);
    else if (fix->edit.history)
        rn_edit_remove_nodes(fix->edit, nodes, true);
    return g_strdup(_("Delete Node"));
}

static char *delete_idle_part(const Fix *fix) {
    RnNodeKind kind = rn_node_kind(fix->node);
    bool is_idle = kind == RN_NODE_TRANSITION || rn_node_kind_is_composite(kind) || rn_node_kind_is_decorator(kind);
    return is_idle && !fix->problem->place.pin ? delete_node(fix) : NULL;
}

static char *clear_pin(const Fix *fix) {
    const char *pin = fix->problem->place.pin;
    if (!pin)
        return NULL;
    if (fix->edit.history) {
        rn_edit_clear_pin(fix->edit, fix->node->id, pin, false);
        if (fix->problem->problem == RN_PROBLEM_BAD_WIRE)
            rn_edit_clear_pin(fix->edit, fix->node->id, pin, true);
    }
    return g_strdup(_("Clear Pin"));
}

static const struct {
    RnProblem problem;
    char *(*fix)(const Fix *fix);
} fixes[] = {
    {RN_PROBLEM_UNKNOWN_NAME, use_suggestion},
    {RN_PROBLEM_UNKNOWN_NAME, declare_missing},
    {RN_PROBLEM_UNKNOWN_NAME, delete_idle_part},
    {RN_PROBLEM_MISSING_VALUE, delete_idle_part},
    {RN_PROBLEM_MISSING_COMPONENT, add_component},
    {RN_PROBLEM_UNUSED_VALUE, delete_node},
    {RN_PROBLEM_UNREACHABLE, delete_node},
    {RN_PROBLEM_BAD_WIRE, clear_pin},
    {RN_PROBLEM_WRONG_TYPE, clear_pin},
    {RN_PROBLEM_VALUE_CYCLE, clear_pin},
};

static char *try_fixes(RnEdit edit, RnProject *project, RnScope *scope, const RnDiagnostic *problem) {
    const RnGraph *graph = edit.document ? edit.document->graph : NULL;
    Fix fix = {edit, project, scope, problem,
               graph && problem->place.node ? rn_graph_find_node(graph, problem->place.node) : NULL};
    char *label = NULL;
    for (size_t i = 0; fix.node && !label && i < G_N_ELEMENTS(fixes); i++)
        label = fixes[i].problem == problem->problem ? fixes[i].fix(&fix) : NULL;
    return label;
}

char *rn_fix_label(RnProject *project, RnScope *scope, const RnDiagnostic *problem) {
    return try_fixes((RnEdit){NULL, problem->place.file ? rn_project_find(project, problem->place.file) : NULL},
                     project, scope, problem);
}

void rn_edit_fix(RnEdit edit, RnProject *project, RnScope *scope, const RnDiagnostic *problem) {
    g_free(try_fixes(edit, project, scope, problem));
}
