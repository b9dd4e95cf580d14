#include "graph/edit/reference.h"

#include "graph/check/field-paths.h"
#include "graph/edit/change.h"
#include "graph/edit/reads.h"
#include "graph/pages/page.h"

#include <string.h>

static RnDeclarationKind kind_of(const RnRenaming *renaming) {
    RnDeclarationKind kind = renaming->declaration->kind;
    return kind == RN_DECLARATION_PROPERTY ? RN_DECLARATION_VARIABLE : kind;
}

static bool is_type(const RnRenaming *renaming) {
    return rn_namespace_of(renaming->declaration->kind) == RN_NAMESPACE_TYPES;
}

static void replace(char **place, char *text) {
    g_free(*place);
    *place = text;
}

/* Whether `owner`.`name` is the variable or function. A NULL owner is a name that stands alone. */
static bool names_declaration(const RnRenaming *renaming, const char *owner, const char *name) {
    if (g_strcmp0(name, renaming->declaration->name) != 0)
        return false;
    if (g_strcmp0(owner, "this") == 0)
        return renaming->graph == renaming->home;
    if (!owner)
        return renaming->graph == renaming->home ||
               (renaming->home->is_library && !rn_graph_find_declaration(renaming->graph, name));
    JsonObject *settings = rn_project_settings(renaming->project)->json;
    JsonObject *globals = settings ? rn_json_as_object(json_object_get_member(settings, "globals")) : NULL;
    return g_str_equal(rn_settings_get_string(globals, owner, owner), renaming->home->name);
}

static bool subject_names_declaration(const RnRenaming *renaming, const char *subject) {
    const char *dot = strrchr(subject, '.');
    g_autofree char *owner = dot ? g_strndup(subject, strcspn(subject, "#.")) : NULL;
    return names_declaration(renaming, owner, dot ? dot + 1 : subject);
}

bool rn_node_refers_to(const RnRenaming *renaming, const RnNode *node) {
    RnNodeKind kind = rn_node_kind_from_type(node->type);
    const char *subject = node->subject, *name = renaming->declaration->name;
    if (!subject)
        return false;
    switch (kind_of(renaming)) {
    case RN_DECLARATION_VARIABLE:
        return (kind == RN_NODE_GET || kind == RN_NODE_SET) && subject_names_declaration(renaming, subject);
    case RN_DECLARATION_FUNCTION:
        return (kind == RN_NODE_CALL || kind == RN_NODE_FUNCTION || kind == RN_NODE_RETURN) &&
               subject_names_declaration(renaming, subject);
    case RN_DECLARATION_MESSAGE:
        if (rn_node_kind_waits_for_event(kind))
            return g_str_has_prefix(subject, "message:") && g_str_equal(subject + strlen("message:"), name);
        return (kind == RN_NODE_ON_MESSAGE || kind == RN_NODE_SEND || kind == RN_NODE_BROADCAST) &&
               g_str_equal(subject, name);
    default:
        return (kind == RN_NODE_RECORD || kind == RN_NODE_CONSTANT || kind == RN_NODE_TABLE) &&
               g_str_equal(subject, name);
    }
}

bool rn_pin_refers_to(const RnRenaming *renaming, const RnNode *node, const char *pin, bool is_output) {
    if (renaming->declaration->kind == RN_DECLARATION_PROPERTY && node && rn_node_runs_subtree(node, renaming->home))
        return !is_output && g_str_equal(pin, renaming->old_name);
    if (!renaming->is_member || !node || !g_str_equal(pin, renaming->old_name) || !rn_node_refers_to(renaming, node))
        return false;
    RnNodeKind kind = rn_node_kind_from_type(node->type);
    if (kind_of(renaming) == RN_DECLARATION_MESSAGE)
        return true;
    if (kind == RN_NODE_CALL)
        return is_output == renaming->is_result;
    return kind == RN_NODE_RECORD ? !is_output : kind == (renaming->is_result ? RN_NODE_RETURN : RN_NODE_FUNCTION);
}

/* Words */

/* Whether what stands before a word's dot is a value of the record, or a call of the function with several results. */
static bool is_part_of_base(const RnRenaming *renaming, const RnWord *word) {
    g_autoptr(RnArena) arena = rn_arena_new();
    const RnTerm *base = word->base ? rn_formula_meaning(renaming->analysis, arena, renaming->node, word->base) : NULL;
    if (!base)
        return false;
    const RnForm *call = base->is_whole_call && base->draft->form->output_count > 1 ? base->draft->form : NULL;
    if (call && rn_form_find_output(call, word->text) >= 0)
        return call->function && call->function->declaration == renaming->declaration;
    return kind_of(renaming) == RN_DECLARATION_RECORD && base->type &&
           g_strcmp0(base->type->name, renaming->declaration->name) == 0;
}

static bool word_refers_to(const RnRenaming *renaming, const RnWord *word) {
    const char *name = renaming->declaration->name;
    if (!renaming->is_member && (word->callee || kind_of(renaming) == RN_DECLARATION_MESSAGE))
        return false;
    if (!renaming->is_member && !word->owner && renaming->has_local)
        return false;
    if (!renaming->is_member)
        return is_type(renaming) ? !word->owner : names_declaration(renaming, word->owner, word->text);
    switch (kind_of(renaming)) {
    case RN_DECLARATION_FUNCTION:
        return renaming->is_result ? is_part_of_base(renaming, word)
                                   : names_declaration(renaming, word->callee_owner, word->callee);
    case RN_DECLARATION_RECORD:
        return word->callee ? g_str_equal(word->callee, name) : is_part_of_base(renaming, word);
    case RN_DECLARATION_ENUM:
        return g_strcmp0(word->owner, name) == 0;
    default:
        return false;
    }
}

static const char *respell(const RnWord *word, void *context) {
    const RnRenaming *renaming = context;
    return g_str_equal(word->text, renaming->old_name) && word_refers_to(renaming, word) ? renaming->new_name : NULL;
}

bool rn_rename_in_type(RnRenaming *renaming, char **spelling) {
    RnRenaming plain = *renaming;
    plain.has_local = false;
    char *changed =
        *spelling && is_type(renaming) && !renaming->is_member ? rn_respell(*spelling, respell, &plain) : NULL;
    if (changed)
        replace(spelling, changed);
    return changed != NULL;
}

/* Literals */

bool rn_rename_in_literal(const RnRenaming *renaming, const RnType *type, JsonNode *literal) {
    if (!type || !literal || !renaming->is_member || !is_type(renaming))
        return false;
    bool is_ours = g_strcmp0(type->name, renaming->declaration->name) == 0, has_changed = false;
    if (is_ours && type->kind == RN_TYPE_ENUM && renaming->new_name &&
        g_strcmp0(rn_json_as_string(literal), renaming->old_name) == 0) {
        json_node_set_string(literal, renaming->new_name);
        return true;
    }
    JsonArray *items = rn_json_as_array(literal);
    for (unsigned i = 0; items && i < json_array_get_length(items); i++)
        has_changed |= rn_rename_in_literal(renaming, type->item, json_array_get_element(items, i));
    JsonObject *members = rn_json_as_object(literal);
    for (RnJsonMember member = rn_json_members(members); rn_json_next(&member);) {
        int index = rn_type_find_member(type, member.key);
        has_changed |=
            rn_rename_in_literal(renaming, index >= 0 ? type->members[index].type : type->item, member.value);
    }
    if (!is_ours || !members || !json_object_has_member(members, renaming->old_name))
        return has_changed;
    if (renaming->new_name)
        rn_json_rename_member(members, renaming->old_name, renaming->new_name);
    else
        json_object_remove_member(members, renaming->old_name);
    return true;
}

/* Nodes */

static bool rename_in_subject(RnRenaming *renaming, RnNode *node, const RnSignature *signature) {
    RnNodeKind kind = rn_node_kind_from_type(node->type);
    if (kind == RN_NODE_CONSTANT)
        return rn_rename_in_type(renaming, &node->subject);
    const RnPin *record = kind == RN_NODE_MEMBER ? rn_signature_find_input(signature, "of") : NULL;
    bool is_ours = !renaming->is_member ? rn_node_refers_to(renaming, node)
                                        : record && g_strcmp0(record->type->name, renaming->declaration->name) == 0 &&
                                              g_strcmp0(node->subject, renaming->old_name) == 0;
    if (!is_ours || !renaming->new_name)
        return false;
    int kept = (int)(strlen(node->subject) - strlen(renaming->old_name));
    replace(&node->subject, g_strdup_printf("%.*s%s", kept, node->subject, renaming->new_name));
    return true;
}

bool rn_rename_in_field_path(const RnRenaming *renaming, const RnParameter *about, JsonNode *literal) {
    const char *path = rn_json_as_string(literal);
    if (!path || !rn_hint_is_field(about->hint) || renaming->is_member ||
        !rn_field_path_names(renaming->scope, path, renaming->home, renaming->old_name))
        return false;
    g_autofree char *renamed = g_strdup_printf("%.*s.%s", (int)strcspn(path, "."), path, renaming->new_name);
    json_node_set_string(literal, renamed);
    return true;
}

static bool rename_in_pins(const RnRenaming *renaming, RnNode *node, const RnSignature *signature) {
    bool has_changed = false;
    for (unsigned i = node->values ? node->values->len : 0; i-- > 0;) {
        RnPinValue *value = &g_array_index(node->values, RnPinValue, i);
        const RnPin *pin = rn_signature_find_input(signature, value->pin);
        has_changed |= rn_rename_in_literal(renaming, pin ? pin->type : NULL, value->literal);
        has_changed |= pin && pin->about && rn_rename_in_field_path(renaming, pin->about, value->literal);
        if (!rn_pin_refers_to(renaming, node, value->pin, false))
            continue;
        has_changed = true;
        if (renaming->new_name)
            replace(&value->pin, g_strdup(renaming->new_name));
        else
            g_array_remove_index(node->values, i);
    }
    g_autofree char *local = g_strdup(rn_node_get_output_name(node, renaming->old_name));
    if (!local || !rn_pin_refers_to(renaming, node, renaming->old_name, true))
        return has_changed;
    rn_node_set_output_name(node, renaming->old_name, NULL);
    if (renaming->new_name)
        rn_node_set_output_name(node, renaming->new_name, local);
    return true;
}

bool rn_rename_in_node(RnRenaming *renaming, RnNode *node) {
    const RnSignature *signature = rn_analysis_signature(renaming->analysis, node->id);
    bool has_changed = rename_in_pins(renaming, node, signature);
    has_changed |= rename_in_subject(renaming, node, signature);
    has_changed |= rn_node_respell(node, respell, renaming);
    g_autofree char *type = g_strdup(rn_settings_get_string(node->settings, "valueType", NULL));
    if (!rn_rename_in_type(renaming, &type))
        return has_changed;
    rn_settings_set(&node->settings, "valueType", rn_json_new_string(type));
    return true;
}
