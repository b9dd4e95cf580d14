/* Checks what a node asks of its graph and project: that what it changes can change, and that what it names is there.
 */
#include "graph/check/checked.h"
#include "graph/check/field-paths.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

#include <string.h>

static void check_writable(RnAnalysis *analysis, const RnVertex *vertex, const RnField *field) {
    if (!rn_field_is_writable(field))
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_NOT_CHANGEABLE, _("“%s” can be read, but not changed."),
                         field->about.id);
}

static void check_place(RnAnalysis *analysis, const RnVertex *vertex, unsigned index) {
    const RnVertexInput *root = &vertex->inputs[index];
    while (rn_input_kind(root) == RN_NODE_ITEM || rn_input_kind(root) == RN_NODE_MEMBER)
        root = &root->from->inputs[0];
    if (rn_input_kind(root) == RN_NODE_GET)
        check_writable(analysis, vertex, root->from->form->field);
    else if (root->from && rn_form_stores_outputs(root->from->form))
        root->from->outputs[root->output].is_assigned = true;
    else if (rn_type_is_settled(root->type) && !rn_vertex_is_near_gap(analysis, vertex))
        rn_vertex_report(analysis, vertex, vertex->form->inputs[index].id, RN_PROBLEM_NOT_CHANGEABLE,
                         _("“%s” can change only a variable, a field or a remembered value, or a part of one."),
                         vertex->form->signature.title);
}

static void check_combination(RnAnalysis *analysis, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    const RnType *type = form->field ? form->field->about.type : vertex->inputs[0].type;
    if (rn_type_is_settled(type) && !rn_can_combine(form->combine, type))
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_WRONG_TYPE, _("“%s” does not work on the type %s."),
                         rn_node_types[form->combine].symbol, RN_TYPE_NAME(type));
}

static void report_name(RnAnalysis *analysis, const RnVertex *vertex, const char *pin, const char *name,
                        GHashTable *known, char *message) {
    rn_vertex_report(analysis, vertex, pin, RN_PROBLEM_UNKNOWN_NAME, "%s", message);
    g_free(message);
    if (known && rn_wants_suggestion(analysis->diagnostics)) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        rn_table_list_keys(known, names);
        rn_report_suggestion(analysis->diagnostics, name, names);
    }
}

static void check_named_thing(RnAnalysis *analysis, const RnVertex *vertex, unsigned index) {
    const RnPin *pin = &vertex->form->inputs[index];
    const char *name = rn_json_as_string(vertex->inputs[index].literal);
    const RnType *record = vertex->inputs[0].type->item;
    RnScope *scope = analysis->scope;
    if (!name || !*name)
        return;
    if (pin->about->hint == RN_HINT_EVENT_NAME && !g_hash_table_contains(analysis->event_names, name))
        report_name(analysis, vertex, pin->id, name, analysis->event_names,
                    g_strdup_printf(_("No event of this graph is called “%s”."), name));
    else if (pin->about->hint == RN_HINT_COMPONENT && !rn_scope_find_component(scope, name) &&
             !rn_scope_is_broken(scope, name))
        report_name(analysis, vertex, pin->id, name, scope->descriptors,
                    g_strdup_printf(_("There is no component called “%s”."), name));
    else if (pin->about->hint == RN_HINT_RECORD_MEMBER && rn_type_is_settled(record) &&
             !rn_type_is_settled(rn_member_type(record, name)))
        report_name(analysis, vertex, pin->id, name, NULL,
                    g_strdup_printf(_("The type %s has nothing called “%s”."), RN_TYPE_NAME(record), name));
}

static void check_latch(RnAnalysis *analysis, const RnVertex *vertex) {
    const RnForm *form = vertex->form;
    const char *name = form->name ? form->name : "";
    const RnVertex *first = g_hash_table_lookup(analysis->latches, name);
    if (form->name && !rn_is_identifier(name))
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_BAD_DECLARATION,
                         _("“%s” cannot be a name. Use one word of letters, digits and _."), name);
    else if (rn_node_kind_is_latch(form->kind) && first && first->form->kind != form->kind)
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_DUPLICATE_NAME,
                         _("The name “%s” is used twice. Rename one of them."), name);
    else if (form->kind == RN_NODE_RESET && !first)
        report_name(analysis, vertex, NULL, name, analysis->latches,
                    g_strdup_printf(_("No Do Once, Do N, Flip-Flop, Gate or Throttle is called “%s”."), name));
    else if (form->kind > RN_NODE_RESET && (!first || first->form->kind != RN_NODE_GATE))
        report_name(analysis, vertex, NULL, name, analysis->latches,
                    g_strdup_printf(_("No Gate is called “%s”."), name));
}

static bool has_component(const RnScopeObject *object, const char *key) {
    size_t length = strlen(key);
    for (const char *const *have = object->components; *have; have++)
        if (strncmp(*have, key, length) == 0 && ((*have)[length] == '\0' || (*have)[length] == '#'))
            return true;
    return false;
}

/* `key` lasts as long as the analysis. The node's first input is the object that needs it. */
static void check_component(RnAnalysis *analysis, const RnVertex *vertex, const char *pin, const char *key,
                            const char *title) {
    const RnVertexInput *target = &vertex->inputs[0];
    if (analysis->adds_components || (target->is_set && rn_input_kind(target) != RN_NODE_SELF))
        return;
    const GPtrArray *objects = analysis->graph->objects;
    const RnScopeObject *lacking = NULL;
    if (!g_hash_table_lookup_extended(analysis->lacking, key, NULL, (void **)&lacking)) {
        for (unsigned i = 0; i < objects->len && !lacking; i++)
            lacking = has_component(objects->pdata[i], key) ? NULL : objects->pdata[i];
        g_hash_table_insert(analysis->lacking, (char *)key, (void *)lacking);
    }
    if (lacking)
        rn_vertex_report(analysis, vertex, pin, RN_PROBLEM_MISSING_COMPONENT, _("%1$s has no %2$s. Add %2$s to %1$s."),
                         lacking->name, title);
}

static void check_field_path(RnAnalysis *analysis, const RnVertex *vertex, unsigned index) {
    const RnPin *pin = &vertex->form->inputs[index];
    const char *path = rn_json_as_string(vertex->inputs[index].literal);
    if (!rn_hint_is_field(pin->about->hint) || !path || !*path)
        return;
    g_autofree char *key = NULL, *problem = rn_scope_check_field_path(analysis->scope, path, pin->about->hint, &key);
    if (problem) {
        rn_vertex_report(analysis, vertex, pin->id, RN_PROBLEM_UNKNOWN_NAME, "%s", problem);
        rn_scope_suggest_field_path(analysis->scope, path, pin->about->hint, analysis->diagnostics);
    } else if (key && vertex->form->inputs[0].type->kind == RN_TYPE_OBJECT) {
        const char *label = rn_scope_find_component(analysis->scope, key)->label;
        check_component(analysis, vertex, pin->id, rn_arena_printf(analysis->arena, "%s", key),
                        label && !strchr(key, '#') ? rn_translate(label) : key);
    }
}

static void check_settings(RnAnalysis *analysis, const RnVertex *vertex) {
    JsonObject *settings = vertex->node->settings;
    for (const RnParameter *setting = vertex->form->signature.settings; settings && setting->id; setting++) {
        JsonNode *typed = json_object_get_member(settings, setting->id);
        g_autofree char *problem = NULL;
        g_autoptr(JsonNode) clean = typed ? rn_literal_clean(setting, typed, &problem) : NULL;
        double number = rn_json_is_number(clean) ? json_node_get_double(clean) : setting->minimum;
        if (problem)
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_BAD_VALUE, _("“%s” cannot take this for “%s”. %s"),
                             vertex->form->signature.title, setting->id, problem);
        else if (number < setting->minimum || number > setting->maximum)
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_LIMIT,
                             _("“%s” must be within the limits of %g and %g."), setting->id, setting->minimum,
                             setting->maximum);
    }
    GArray *values = vertex->node->values;
    for (unsigned i = 0; values && i < values->len; i++) {
        const char *pin = g_array_index(values, RnPinValue, i).pin;
        if (rn_form_find_input(vertex->form, pin) < 0)
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_UNKNOWN_KEY,
                             _("“%s” has no pin “%s”, so its value is ignored."), vertex->form->signature.title, pin);
    }
}

/* What a local graph does to objects and fields depends on which those are, and so is checked in play. */
static void check_local_call(RnAnalysis *analysis, const RnVertex *vertex, const RnUserFunction *function) {
    if (function->changes_shared && function->owner != analysis->graph &&
        !rn_call_is_request(analysis->graph, function))
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_NOT_CHANGEABLE,
                         _("A local graph cannot call “%s”, which changes what the players share. Call a network "
                           "action instead."),
                         function->declaration->name);
}

void rn_vertex_check_use(RnAnalysis *analysis, RnVertex *vertex) {
    const RnForm *form = vertex->form;
    RnNodeKind kind = form->kind;
    if (!vertex->formula_pin)
        check_settings(analysis, vertex);
    for (unsigned i = 0; i < form->input_count; i++) {
        if (form->inputs[i].is_place && (vertex->inputs[i].is_set || !form->inputs[i].is_optional))
            check_place(analysis, vertex, i);
        check_named_thing(analysis, vertex, i);
        check_field_path(analysis, vertex, i);
    }
    if (kind == RN_NODE_CALL && form->function && analysis->graph->graph->is_local)
        check_local_call(analysis, vertex, form->function);
    if (kind == RN_NODE_SET && form->field)
        check_writable(analysis, vertex, form->field);
    if (kind == RN_NODE_GET && form->field && form->field->timed)
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_TIMED_VALUE,
                         _("“%s” differs each time that the game is played, so rewinds and replays will not repeat "
                           "what depends on it. Remove it once you have measured."),
                         form->field->about.id);
    if (kind == RN_NODE_SET)
        check_combination(analysis, vertex);
    if (form->has_target && form->owner.descriptor && form->owner.descriptor->kind == RN_DESCRIPTOR_COMPONENT)
        check_component(analysis, vertex, NULL, form->owner.key, form->signature.subtitle);
    bool has_state = rn_node_kind_is_latch(kind) || rn_node_kind_sets_latch(kind);
    if (has_state)
        check_latch(analysis, vertex);
    if (analysis->graph->graph->is_library && (has_state || kind < RN_NODE_FUNCTION))
        rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_MISPLACED_NODE,
                         _("A library is on no object, so it cannot have “%s”."), form->signature.title);
}
