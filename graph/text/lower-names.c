/* Resolves names, members and calls. A name is, in this order: a result that is in view, a variable, an enum, global
 * graph, component or service, or a result that is out of view. */
#include "graph/text/lowering.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

#include <string.h>

/* What stands before a dot. */
typedef struct {
    RnTerm *value; /* With a key, the object that has the component, or NULL for Self. */
    const char *key;
    RnOwner owner;
    const RnType *choices;
    bool is_this;
} Receiver;

static bool is_of_kind(const RnTerm *term, RnTypeKind kind) {
    return term && term->type && term->type->kind == kind;
}

static const char *join(RnLowering *lowering, const char *key, const char *part) {
    return rn_arena_printf(lowering->arena, "%s.%s", key, part);
}

static RnTerm *find_result(RnLowering *lowering, const char *name, bool anywhere) {
    RnTerm term = {0};
    const RnFormulaNames *names = lowering->formula_names;
    const RnLocal *local = names ? NULL : g_hash_table_lookup(anywhere ? lowering->latest : lowering->visible, name);
    if (local)
        term = local->term;
    else if (!names || !names->find(names->context, name, anywhere, &term))
        return NULL;
    term.is_named = true;
    term.is_whole_call = false;
    return rn_arena_copy(lowering->arena, &term, sizeof term);
}

static RnTerm *find_own_value(RnLowering *lowering, const RnExpression *name) {
    if (strcmp(name->name, "self") == 0)
        return rn_value_term(lowering, (RnFormKey){RN_NODE_SELF}, name->line, NULL, NULL);
    if (name->is_built_in)
        return NULL;
    RnTerm *result = find_result(lowering, name->name, false);
    const RnField *field = result ? NULL : g_hash_table_lookup(lowering->graph->fields, name->name);
    if (!field)
        return result || strcmp(name->name, "_") != 0 ? result : rn_unset_term(lowering);
    bool is_variable = field >= &lowering->graph->descriptor.fields[lowering->graph->first_variable];
    const char *subject = is_variable ? name->name : join(lowering, lowering->graph->graph->name, name->name);
    return rn_value_term(lowering, (RnFormKey){RN_NODE_GET, subject}, name->line, NULL, NULL);
}

static RnTerm *fail_bare_owner(RnLowering *lowering, const RnExpression *name) {
    return rn_lowering_fail(lowering, name->line, RN_PROBLEM_NOT_A_VALUE,
                            _("“%s” is not a value by itself. Add a dot and the name of one of its parts."),
                            name->name);
}

static RnTerm *fail_unknown_name(RnLowering *lowering, const RnExpression *name, bool is_called) {
    RnScope *scope = lowering->scope;
    RnOwner object;
    if (rn_scope_is_broken(scope, name->name) || (is_called && g_hash_table_contains(scope->types, name->name))) {
        lowering->failed = true;
        return rn_unset_term(lowering);
    }
    if (!is_called &&
        (rn_scope_find_function(scope, lowering->graph, name->name) || rn_scope_find_shorthands(scope, name->name)))
        return rn_lowering_fail(lowering, name->line, RN_PROBLEM_UNKNOWN_NAME,
                                _("There is no variable called “%s”. To call the function, write %s(…)."), name->name,
                                name->name);
    if (rn_scope_find_owner(scope, RN_OBJECT_ID, NULL, true, &object) &&
        (is_called ? !!rn_owner_find_member(&object, name->name) : !!rn_owner_find_field(&object, name->name)))
        return rn_lowering_fail(lowering, name->line, RN_PROBLEM_UNKNOWN_NAME,
                                _("Nothing here is called “%s”. For the object’s own, write self.%s."), name->name,
                                name->name);
    /* A component's name, such as health, is more likely to be a variable that has not been made yet. */
    const RnShared *shared = g_hash_table_lookup(scope->types, name->name);
    bool is_owner = strcmp(name->name, "this") == 0 || (shared && shared->declaration->kind == RN_DECLARATION_ENUM) ||
                    (rn_scope_find_owner(scope, name->name, NULL, false, &object) &&
                     (object.global || object.descriptor->kind == RN_DESCRIPTOR_SERVICE));
    if (!is_called && is_owner)
        return fail_bare_owner(lowering, name);
    RnTerm *term = rn_lowering_fail(
        lowering, name->line, RN_PROBLEM_UNKNOWN_NAME,
        is_called ? _("There is no function called “%s”.") : _("Nothing here is called “%s”."), name->name);
    if (!rn_wants_suggestion(lowering->diagnostics))
        return term;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    if (is_called) {
        rn_table_list_keys(lowering->graph->functions, names);
        rn_table_list_keys(scope->library, names);
        rn_table_list_keys(scope->shorthands, names);
    } else {
        rn_table_list_keys(lowering->formula_names ? lowering->formula_names->names : lowering->visible, names);
        rn_table_list_keys(lowering->graph->fields, names);
        rn_scope_list_owners(scope, names);
    }
    rn_table_list_keys(scope->types, names);
    rn_report_suggestion(lowering->diagnostics, name->name, names);
    return term;
}

RnTerm *rn_lower_name(RnLowering *lowering, const RnExpression *expression) {
    RnTerm *term = find_own_value(lowering, expression);
    if (!term)
        term = find_result(lowering, expression->name, true);
    return term ? term : fail_unknown_name(lowering, expression, false);
}

static const RnShorthand *find_shorthand(RnLowering *lowering, const char *name, unsigned flags, const RnTerm *first) {
    return first && !first->type ? NULL
                                 : rn_scope_match_shorthand(lowering->scope, name, flags, first ? first->type : NULL);
}

static RnTerm *fail_unknown_part(RnLowering *lowering, const RnTerm *value, const RnExpression *part, bool is_called) {
    const RnType *type = value->type;
    if (!type && lowering->failed)
        return rn_unset_term(lowering);
    if (!type)
        return rn_lowering_fail(lowering, part->line, RN_PROBLEM_WRONG_TYPE, _("What comes before “.%s” has no type."),
                                part->name);
    if (find_shorthand(lowering, part->name, is_called ? RN_MEMBER_PROPERTY : RN_MEMBER_METHOD, value))
        return rn_lowering_fail(lowering, part->line, RN_PROBLEM_UNKNOWN_NAME,
                                is_called ? _("Write “%s” without brackets.") : _("Write “%s” with brackets after it."),
                                part->name);
    if (type->kind == RN_TYPE_OBJECT && rn_scope_is_broken(lowering->scope, part->name))
        return fail_unknown_name(lowering, part, false);
    if (type->kind == RN_TYPE_OBJECT && rn_scope_find_component(lowering->scope, part->name))
        return fail_bare_owner(lowering, part);
    RnTerm *term = rn_lowering_fail(lowering, part->line, RN_PROBLEM_UNKNOWN_NAME,
                                    _("The type %s has nothing called “%s”."), RN_TYPE_NAME(type), part->name);
    if (!rn_wants_suggestion(lowering->diagnostics))
        return term;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) shorthands = g_ptr_array_new();
    for (uint32_t i = 0; i < type->member_count; i++)
        g_ptr_array_add(names, (char *)type->members[i].name);
    RnOwner object;
    if (type->kind == RN_TYPE_OBJECT && rn_scope_find_owner(lowering->scope, RN_OBJECT_ID, NULL, true, &object)) {
        rn_descriptor_list_parts(object.descriptor, is_called ? RN_NODE_CALL : RN_NODE_GET, names);
        rn_scope_list_owners(lowering->scope, names);
    }
    rn_table_list_keys(lowering->scope->shorthands, shorthands);
    for (unsigned i = 0; i < shorthands->len; i++)
        if (find_shorthand(lowering, shorthands->pdata[i], RN_MEMBER_METHOD | RN_MEMBER_PROPERTY, value))
            g_ptr_array_add(names, shorthands->pdata[i]);
    rn_report_suggestion(lowering->diagnostics, part->name, names);
    return term;
}

static RnTerm *read_choice(RnLowering *lowering, const RnType *type, const RnExpression *part) {
    if (rn_type_find_member(type, part->name) >= 0)
        return rn_literal_term(lowering, type, rn_json_new_string(part->name));
    return fail_unknown_part(lowering, &(RnTerm){type}, part, false);
}

static RnTerm *read_part(RnLowering *lowering, Receiver receiver, const RnExpression *part) {
    RnTerm *value = receiver.value;
    const char *name = part->name;
    if (receiver.choices)
        return read_choice(lowering, receiver.choices, part);
    if (receiver.key && rn_owner_find_member(&receiver.owner, name) && !rn_owner_find_field(&receiver.owner, name))
        return rn_lowering_fail(lowering, part->line, RN_PROBLEM_UNKNOWN_NAME, _("Write “%s” with brackets after it."),
                                name);
    if (receiver.key || receiver.is_this)
        return rn_value_term(lowering,
                             (RnFormKey){RN_NODE_GET, receiver.key ? join(lowering, receiver.key, name) : name},
                             part->line, value, NULL);
    int output = value->is_whole_call && value->draft->form->output_count > 1
                     ? rn_form_find_output(value->draft->form, name)
                     : -1;
    if (output >= 0)
        return rn_output_term(lowering, value->draft, (unsigned)output);
    if ((is_of_kind(value, RN_TYPE_RECORD) && rn_type_find_member(value->type, name) >= 0) ||
        (is_of_kind(value, RN_TYPE_VEC2) && (strcmp(name, "x") == 0 || strcmp(name, "y") == 0)) ||
        (!value->type && !lowering->failed))
        return rn_value_term(lowering, (RnFormKey){RN_NODE_MEMBER, name}, part->line, value, NULL);
    if (is_of_kind(value, RN_TYPE_OBJECT) &&
        rn_scope_find_owner(lowering->scope, RN_OBJECT_ID, NULL, true, &receiver.owner) &&
        (rn_owner_find_field(&receiver.owner, name) || rn_owner_find_member(&receiver.owner, name)))
        return read_part(lowering, (Receiver){value, RN_OBJECT_ID, receiver.owner}, part);
    const RnShorthand *property = find_shorthand(lowering, name, RN_MEMBER_PROPERTY, value);
    if (!property)
        return fail_unknown_part(lowering, value, part, false);
    return rn_value_term(lowering, (RnFormKey){RN_NODE_CALL, join(lowering, property->descriptor->id, name)},
                         part->line, value, NULL);
}

static Receiver lower_named_receiver(RnLowering *lowering, const RnExpression *name, const char *part) {
    Receiver receiver = {find_own_value(lowering, name), .is_this = strcmp(name->name, "this") == 0};
    if (receiver.value || receiver.is_this)
        return receiver;
    const RnShared *shared = g_hash_table_lookup(lowering->scope->types, name->name);
    bool is_owner = rn_scope_find_owner(lowering->scope, name->name, part, false, &receiver.owner);
    if (shared && shared->type && shared->type->kind == RN_TYPE_ENUM &&
        (!is_owner || rn_type_find_member(shared->type, part) >= 0))
        receiver.choices = shared->type;
    else if (is_owner)
        receiver.key = name->name;
    else
        receiver.value = rn_lower_name(lowering, name);
    return receiver;
}

/* `part` is what follows it, which tells `o.name.length` from a component called name. */
static Receiver lower_receiver(RnLowering *lowering, const RnExpression *expression, const char *part) {
    if (expression->kind == RN_EXPRESSION_NAME)
        return lower_named_receiver(lowering, expression, part);
    if (expression->kind != RN_EXPRESSION_MEMBER)
        return (Receiver){rn_lower_expression(lowering, expression, NULL)};
    Receiver inner = lower_receiver(lowering, expression->base, expression->name);
    RnOwner owner, object;
    if (!inner.key && is_of_kind(inner.value, RN_TYPE_OBJECT) &&
        rn_scope_find_component(lowering->scope, expression->name)) {
        rn_scope_find_owner(lowering->scope, expression->name, part, false, &owner);
        bool is_field = rn_scope_find_owner(lowering->scope, RN_OBJECT_ID, NULL, true, &object) &&
                        rn_owner_find_field(&object, expression->name);
        if (!is_field || rn_owner_find_field(&owner, part) || rn_owner_find_member(&owner, part))
            return (Receiver){inner.value, expression->name, owner};
    }
    return (Receiver){read_part(lowering, inner, expression)};
}

RnTerm *rn_lower_member(RnLowering *lowering, const RnExpression *expression) {
    return read_part(lowering, lower_receiver(lowering, expression->base, expression->name), expression);
}

/* Calls */

static int find_named_input(RnLowering *lowering, const RnDraft *draft, const RnExpression *argument) {
    int index = rn_form_find_input(draft->form, argument->label);
    if (index < 0)
        index = rn_form_find_input(draft->form, rn_arena_printf(lowering->arena, "@%s", argument->label));
    if (index >= 0)
        return index;
    rn_lowering_fail(lowering, argument->line, RN_PROBLEM_UNKNOWN_NAME, _("“%s” takes nothing called “%s”."),
                     draft->form->signature.title, argument->label);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < draft->form->input_count; i++)
        g_ptr_array_add(names, (char *)draft->form->inputs[i].id + (draft->form->inputs[i].id[0] == '@'));
    rn_report_suggestion(lowering->diagnostics, argument->label, names);
    return -1;
}

/* Reports an event's argument that tries to match a part of the payload which has no input. */
static bool refuse_filter(RnLowering *lowering, const RnForm *form, const RnExpression *argument, unsigned position) {
    if (form->kind != RN_NODE_ON && form->kind != RN_NODE_ON_MESSAGE)
        return false;
    for (unsigned i = form->event->filter_count; i < rn_parameters_count(form->event->payload); i++) {
        const char *id = form->event->payload[i].id;
        if (argument->label ? strcmp(argument->label, id) == 0 : position == form->has_target + i) {
            rn_lowering_fail(lowering, argument->line, RN_PROBLEM_WRONG_TYPE,
                             _("“%1$s” cannot be filtered by “%2$s”. Write (%2$s) and test it with “if”."),
                             form->signature.title, id);
            return true;
        }
    }
    return false;
}

void rn_lower_arguments(RnLowering *lowering, RnDraft *draft, unsigned position, const RnExpression *arguments) {
    const RnForm *form = draft->form;
    unsigned pushed = 0;
    for (unsigned i = 0; i < form->input_count; i++, pushed++)
        rn_pending_push(lowering, (RnPending){draft->inputs[i], form->inputs[i].is_place});
    for (const RnExpression *argument = arguments; argument && form->kind != RN_NODE_UNKNOWN;
         argument = argument->next) {
        if (refuse_filter(lowering, form, argument, position))
            break;
        int index = argument->label ? find_named_input(lowering, draft, argument) : (int)position++;
        if (index >= (int)form->input_count) {
            rn_lowering_fail(lowering, argument->line, RN_PROBLEM_WRONG_TYPE,
                             _("“%s” is given more values than it takes."), form->signature.title);
            break;
        }
        if (index >= 0 && draft->inputs[index])
            rn_lowering_fail(lowering, argument->line, RN_PROBLEM_DUPLICATE_NAME, _("“%s” is given “%s” twice."),
                             form->signature.title, form->inputs[index].id);
        if (index < 0 || draft->inputs[index])
            continue;
        if (!rn_type_is_settled(form->inputs[index].type))
            rn_draft_settle(lowering, draft);
        const RnType *expected = draft->input_types[index] ? draft->input_types[index] : form->inputs[index].type;
        if (form->inputs[index].is_place)
            rn_expression_mark_changed((RnExpression *)argument);
        draft->inputs[index] = rn_lower_expression(lowering, argument, expected);
        rn_pending_push(lowering, (RnPending){draft->inputs[index], form->inputs[index].is_place});
        pushed++;
    }
    rn_pending_pop(lowering, pushed);
    rn_draft_settle(lowering, draft);
}

static bool is_literal_of(const RnTerm *term, const RnType *type) {
    return term && term->literal && term->type == type;
}

/* Two calls are how text spells literals. */
static RnTerm *fold_call(RnLowering *lowering, const RnDraft *draft) {
    RnTerm **inputs = draft->inputs;
    if (g_strcmp0(draft->form->host_id, RN_IMPORT_OBJECT_BY_ID) == 0 && is_literal_of(inputs[0], &rn_type_text))
        return rn_literal_term(lowering, &rn_type_object, json_node_copy(inputs[0]->literal));
    if (draft->form->kind != RN_NODE_VEC2 || !is_literal_of(inputs[0], &rn_type_number) ||
        !is_literal_of(inputs[1], &rn_type_number))
        return NULL;
    JsonArray *pair = json_array_sized_new(2);
    json_array_add_element(pair, json_node_copy(inputs[0]->literal));
    json_array_add_element(pair, json_node_copy(inputs[1]->literal));
    return rn_literal_term(lowering, &rn_type_vec2, rn_json_new_array(pair));
}

/* `first` is an input that has been lowered already: the target, or the argument that chose among overloads. */
static RnTerm *make_call(RnLowering *lowering, RnFormKey key, const RnExpression *call, RnTerm *first,
                         const RnExpression *arguments) {
    if (call->kind == RN_EXPRESSION_AWAIT && key.kind != RN_NODE_CALL)
        return rn_lowering_fail(lowering, call->line, RN_PROBLEM_SYNTAX,
                                _("“await” must be followed by a call of a timed action."));
    key.kind = call->kind == RN_EXPRESSION_AWAIT ? RN_NODE_AWAIT : key.kind;
    RnDraft *draft = rn_draft_new(lowering, key, call->line);
    bool skips_first = first || (draft->form->has_target && !rn_node_kind_waits_for_event(key.kind));
    if (first && draft->form->input_count > 0)
        draft->inputs[0] = first;
    bool took_values_only = lowering->takes_values_only;
    lowering->takes_values_only |= key.kind == RN_NODE_WAIT_UNTIL;
    rn_lower_arguments(lowering, draft, skips_first, arguments);
    lowering->takes_values_only = took_values_only;
    RnTerm *term = fold_call(lowering, draft);
    if (term)
        return term;
    if (draft->form->runs)
        rn_draft_act(lowering, draft);
    term = rn_output_term(lowering, draft, 0);
    term->is_whole_call = term->draft != NULL;
    return term;
}

static RnTerm *lower_wait(RnLowering *lowering, RnNodeKind kind, const RnExpression *call) {
    const RnExpression *event = call->items;
    const char *subject = NULL;
    if (event && event->kind == RN_EXPRESSION_NAME)
        subject = strchr(event->name, ':') ? event->name : join(lowering, RN_OBJECT_ID, event->name);
    else if (event && event->kind == RN_EXPRESSION_MEMBER && event->base->kind == RN_EXPRESSION_NAME)
        subject = join(lowering, event->base->name, event->name);
    if (!subject)
        return rn_lowering_fail(lowering, call->line, RN_PROBLEM_SYNTAX,
                                _("Name the event first, as in %s(health.died, …)."), call->base->name);
    return make_call(lowering, (RnFormKey){kind, subject}, call, NULL, event->next);
}

static RnTerm *lower_table(RnLowering *lowering, const RnExpression *call) {
    const RnExpression *record = call->items;
    if (!record || record->kind != RN_EXPRESSION_NAME)
        return rn_lowering_fail(lowering, call->line, RN_PROBLEM_SYNTAX,
                                _("Name the record first, as in table(Item, \"items.csv\")."));
    return make_call(lowering, (RnFormKey){RN_NODE_TABLE, record->name}, call, NULL, record->next);
}

static RnTerm *lower_bare_call(RnLowering *lowering, const RnExpression *call, const RnType *expected) {
    const RnExpression *callee = call->base, *arguments = call->items;
    const char *name = callee->name;
    if (!callee->is_built_in && rn_scope_find_function(lowering->scope, lowering->graph, name))
        return make_call(lowering, (RnFormKey){RN_NODE_CALL, name}, call, NULL, arguments);
    const RnShared *shared = callee->is_built_in ? NULL : g_hash_table_lookup(lowering->scope->types, name);
    if (shared)
        return make_call(lowering, (RnFormKey){RN_NODE_RECORD, name}, call, NULL, arguments);
    RnNodeKind kind = rn_node_kind_from_type(name);
    if (kind == RN_NODE_SELECT && call->kind == RN_EXPRESSION_CALL && rn_expressions_count(arguments) == 3 &&
        !arguments->next->next->label)
        return rn_lower_choice(lowering, kind, call, expected);
    if (kind == RN_NODE_SELECT || kind == RN_NODE_VEC2 || kind == RN_NODE_WAIT_UNTIL)
        return make_call(lowering, (RnFormKey){kind}, call, NULL, arguments);
    if (rn_node_kind_waits_for_event(kind))
        return lower_wait(lowering, kind, call);
    if (kind == RN_NODE_TABLE)
        return lower_table(lowering, call);
    const RnShorthand *chosen = find_shorthand(lowering, name, RN_MEMBER_BARE, NULL);
    if (!chosen && rn_scope_find_type(lowering->scope, name))
        return make_call(lowering, (RnFormKey){RN_NODE_RECORD, name}, call, NULL, arguments);
    if (!chosen)
        return fail_unknown_name(lowering, callee, true);
    RnTerm *first = NULL;
    if (chosen->next && arguments && !arguments->label) {
        first = rn_lower_expression(lowering, arguments,
                                    chosen->member->parameters ? chosen->member->parameters->type : NULL);
        arguments = arguments->next;
        const RnShorthand *fitting = find_shorthand(lowering, name, RN_MEMBER_BARE, first);
        chosen = fitting ? fitting : chosen;
    }
    return make_call(lowering, (RnFormKey){RN_NODE_CALL, join(lowering, chosen->descriptor->id, name)}, call, first,
                     arguments);
}

RnTerm *rn_lower_call(RnLowering *lowering, const RnExpression *expression, const RnType *expected) {
    const RnExpression *callee = expression->base;
    if (callee->kind == RN_EXPRESSION_NAME)
        return lower_bare_call(lowering, expression, expected);
    if (callee->kind != RN_EXPRESSION_MEMBER)
        return rn_lowering_fail(lowering, expression->line, RN_PROBLEM_SYNTAX,
                                _("Only a function or an action can be called."));
    if (find_shorthand(lowering, callee->name, RN_MEMBER_UPDATES, NULL))
        rn_expression_mark_changed(callee->base);
    Receiver receiver = lower_receiver(lowering, callee->base, callee->name);
    if (receiver.choices)
        return fail_unknown_part(lowering, &(RnTerm){receiver.choices}, callee, true);
    if (!receiver.key && is_of_kind(receiver.value, RN_TYPE_OBJECT) &&
        rn_scope_find_owner(lowering->scope, RN_OBJECT_ID, NULL, true, &receiver.owner) &&
        rn_owner_find_member(&receiver.owner, callee->name))
        receiver.key = RN_OBJECT_ID;
    if (!receiver.key && !receiver.is_this) {
        const RnShorthand *method = find_shorthand(lowering, callee->name, RN_MEMBER_METHOD, receiver.value);
        if (!method)
            return fail_unknown_part(lowering, receiver.value, callee, true);
        receiver.key = method->descriptor->id;
    }
    RnFormKey key = {RN_NODE_CALL, receiver.key ? join(lowering, receiver.key, callee->name) : callee->name};
    return make_call(lowering, key, expression, receiver.value, expression->items);
}
