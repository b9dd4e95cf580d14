/* Lowers operators and the literals that have parts. */
#include "graph/text/lowering.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"

static RnTerm *lower_pending(RnLowering *lowering, const RnExpression *expression, const RnType *expected) {
    RnTerm *term = rn_lower_expression(lowering, expression, expected);
    rn_pending_push(lowering, (RnPending){term});
    return term;
}

static RnTerm *lower_operator(RnLowering *lowering, const RnExpression *expression) {
    RnNodeKind kind = expression->operator_kind;
    if (kind == RN_NODE_AND || kind == RN_NODE_OR)
        return rn_lower_choice(lowering, kind, expression, &rn_type_bool);
    RnTerm *a = lower_pending(lowering, expression->items, NULL);
    RnTerm *b = expression->items->next ? rn_lower_expression(lowering, expression->items->next, a->type) : NULL;
    rn_pending_pop(lowering, 1);
    return rn_value_term(lowering, (RnFormKey){kind}, expression->line, a, b);
}

static RnTerm *lower_index(RnLowering *lowering, const RnExpression *expression) {
    RnTerm *of = rn_lower_expression(lowering, expression->base, NULL);
    rn_pending_push(lowering, (RnPending){of, expression->is_changed});
    RnTerm *index = rn_lower_expression(lowering, expression->items, NULL);
    rn_pending_pop(lowering, 1);
    return rn_value_term(lowering, (RnFormKey){RN_NODE_ITEM}, expression->line, of, index);
}

/* And, Or and Select */

static RnTerm *lower_side(RnLowering *lowering, RnGuard *guard, bool side, const RnExpression *expression,
                          const RnType *expected) {
    if (!expression)
        return rn_literal_term(lowering, &rn_type_bool, rn_json_new_bool(side));
    guard->side = side;
    rn_pending_push(lowering, (RnPending){.guard = guard});
    RnTerm *term = rn_lower_expression(lowering, expression, expected);
    rn_pending_pop(lowering, 1);
    return term;
}

/* Ends the side that the loose ends are on, and starts the other. Gives the loose ends of the first. */
static RnLooseEnds close_side(RnLowering *lowering, RnGuard *guard, bool side, RnTerm *value) {
    RnDraft *result = guard->result;
    if (value->type && !rn_type_is_settled(result->output_types[0])) {
        result->output_types[0] = value->type;
        rn_settings_set(&result->node->settings, "valueType",
                        rn_json_new_string(rn_scope_spell_type(lowering->scope, value->type)));
    }
    rn_lowering_assign(lowering, result->line, RN_NODE_SET, rn_output_term(lowering, result, 0), value);
    RnLooseEnds ends = lowering->ends;
    lowering->ends = rn_draft_exit(lowering, guard->branch, side);
    return ends;
}

RnTerm *rn_lower_choice(RnLowering *lowering, RnNodeKind kind, const RnExpression *expression, const RnType *expected) {
    const RnExpression *second = expression->items->next;
    RnGuard guard = {rn_lower_expression(lowering, expression->items, NULL)};
    RnTerm *yes = lower_side(lowering, &guard, true, kind == RN_NODE_OR ? NULL : second, expected);
    bool opened_on_yes = guard.branch != NULL;
    RnLooseEnds done = opened_on_yes ? close_side(lowering, &guard, true, yes) : (RnLooseEnds){0};
    RnTerm *no = lower_side(lowering, &guard, false, kind == RN_NODE_OR ? second : second->next,
                            yes->type ? yes->type : expected);
    if (guard.branch) {
        rn_ends_join(&done, close_side(lowering, &guard, false, no));
        if (!opened_on_yes)
            rn_ends_join(&done, close_side(lowering, &guard, true, yes));
        lowering->ends = done;
        return rn_output_term(lowering, guard.result, 0);
    }
    RnDraft *draft = rn_draft_new(lowering, (RnFormKey){kind}, expression->line);
    draft->inputs[0] = guard.condition;
    draft->inputs[1] = kind == RN_NODE_OR ? no : yes;
    if (kind == RN_NODE_SELECT)
        draft->inputs[2] = no;
    rn_draft_settle(lowering, draft);
    return rn_output_term(lowering, draft, 0);
}

/* Lists, maps and texts */

/* The term as a new literal, if it is one of this type or a record of them. */
static JsonNode *copy_literal(const RnTerm *term, const RnType *type) {
    if (!term->type || !rn_type_equal(term->type, type))
        return NULL;
    if (term->literal)
        return json_node_copy(term->literal);
    const RnDraft *draft = term->draft;
    if (!draft || draft->key.kind != RN_NODE_RECORD || term->is_named)
        return NULL;
    g_autoptr(JsonObject) record = json_object_new();
    for (unsigned i = 0; i < draft->form->input_count; i++) {
        const RnPin *pin = &draft->form->inputs[i];
        JsonNode *member =
            draft->inputs[i] ? copy_literal(draft->inputs[i], pin->type) : rn_literal_default(pin->about);
        if (!member)
            return NULL;
        json_object_set_member(record, pin->id, member);
    }
    return rn_json_new_object(g_steal_pointer(&record));
}

static JsonNode *fold_collection(RnTerm **terms, unsigned count, const RnType *type) {
    bool is_map = type->kind == RN_TYPE_MAP;
    g_autoptr(JsonNode) whole = is_map ? rn_json_new_object(json_object_new()) : rn_json_new_array(json_array_new());
    for (unsigned i = is_map; i < count; i += 1 + is_map) {
        const char *key =
            is_map && terms[i - 1]->type == &rn_type_text ? rn_json_as_string(terms[i - 1]->literal) : NULL;
        JsonNode *item = key || !is_map ? copy_literal(terms[i], type->item) : NULL;
        if (!item)
            return NULL;
        if (is_map)
            json_object_set_member(json_node_get_object(whole), key, item);
        else
            json_array_add_element(json_node_get_array(whole), item);
    }
    return g_steal_pointer(&whole);
}

static bool is_empty_collection(const RnExpression *expression) {
    return (expression->kind == RN_EXPRESSION_LIST || expression->kind == RN_EXPRESSION_MAP) && !expression->items;
}

/* Gives the items' type. Empty collections come last, so that they can take their type from the others. */
static const RnType *lower_items(RnLowering *lowering, const RnExpression *expression, RnTerm **terms,
                                 const RnType *expected) {
    const RnType *found = NULL;
    unsigned pushed = 0;
    for (int is_last_round = 0; is_last_round <= 1; is_last_round++) {
        unsigned i = 0;
        for (const RnExpression *item = expression->items; item; item = item->next, i++) {
            if (is_empty_collection(item) != is_last_round)
                continue;
            terms[i] = rn_lower_expression(lowering, item, found ? found : expected);
            if (!found && expression->kind != RN_EXPRESSION_FORMAT &&
                (expression->kind == RN_EXPRESSION_LIST || i % 2 == 1))
                found = terms[i]->type;
            if (terms[i]->draft) {
                rn_pending_push(lowering, (RnPending){terms[i]});
                pushed++;
            }
        }
    }
    rn_pending_pop(lowering, pushed);
    return !found || (expected && rn_type_equal(found, expected)) ? expected : found;
}

static RnTerm *lower_collection(RnLowering *lowering, const RnExpression *expression, const RnType *expected) {
    bool is_map = expression->kind == RN_EXPRESSION_MAP, is_text = expression->kind == RN_EXPRESSION_FORMAT;
    RnTypeKind type_kind = is_map ? RN_TYPE_MAP : RN_TYPE_LIST;
    unsigned count = rn_expressions_count(expression->items);
    RnTerm **terms = RN_NEW(lowering->arena, RnTerm *, count);
    bool has_hint = !is_text && rn_type_is_settled(expected) && expected->kind == type_kind;
    const RnType *item = lower_items(lowering, expression, terms, has_hint ? expected->item : NULL);
    const RnType *type = rn_scope_collection(lowering->scope, type_kind, item);
    JsonNode *literal = type ? fold_collection(terms, count, type) : NULL;
    if (literal)
        return rn_literal_term(lowering, type, literal);
    if (count == 0)
        return rn_lowering_fail(lowering, expression->line, RN_PROBLEM_WRONG_TYPE,
                                _("Say what this empty collection is for, as in “let names: list<text> = []”."));
    RnFormKey key = {is_text  ? RN_NODE_FORMAT
                     : is_map ? RN_NODE_MAP
                              : RN_NODE_LIST,
                     .count = is_map ? count / 2 : count};
    if (key.count > RN_MAX_PINS)
        return rn_lowering_fail(lowering, expression->line, RN_PROBLEM_LIMIT,
                                _("This is past the limit of %d items that are not all fixed values of one type."),
                                RN_MAX_PINS);
    RnDraft *draft = rn_draft_new(lowering, key, expression->line);
    draft->inputs = terms;
    rn_draft_settle(lowering, draft);
    return rn_output_term(lowering, draft, 0);
}

static RnTerm *lower_by_kind(RnLowering *lowering, const RnExpression *expression, const RnType *expected) {
    switch (expression->kind) {
    case RN_EXPRESSION_LITERAL:
        return RN_MAKE(lowering->arena, RnTerm, expression->type, expression->literal);
    case RN_EXPRESSION_NAME:
        return rn_lower_name(lowering, expression);
    case RN_EXPRESSION_MEMBER:
        return rn_lower_member(lowering, expression);
    case RN_EXPRESSION_INDEX:
        return lower_index(lowering, expression);
    case RN_EXPRESSION_OPERATOR:
        return lower_operator(lowering, expression);
    case RN_EXPRESSION_CALL:
    case RN_EXPRESSION_AWAIT: {
        RnTerm *term = rn_lower_call(lowering, expression, expected);
        if (term->draft && term->draft->form->output_count == 0)
            return rn_lowering_fail(lowering, expression->line, RN_PROBLEM_NOT_A_VALUE, _("“%s” gives no value."),
                                    term->draft->form->signature.title);
        return term;
    }
    default:
        return lower_collection(lowering, expression, expected);
    }
}

RnTerm *rn_lower_expression(RnLowering *lowering, const RnExpression *expression, const RnType *expected) {
    RnTerm *term = lower_by_kind(lowering, expression, expected);
    term->spelling = lowering->makes_formulas && expression->start ? expression : NULL;
    return term;
}

RnTerm *rn_lower_formula(RnScope *scope, RnScopeGraph *graph, RnArena *arena, const char *formula,
                         const RnType *expected, const RnFormulaNames *names, RnPlace place,
                         RnDiagnostics *diagnostics) {
    RnLowering lowering = {scope, graph, arena, place, diagnostics, .formula_names = names, .takes_values_only = true};
    const RnExpression *expression = rn_parse_formula(arena, formula, place, diagnostics);
    RnTerm *term = expression ? rn_lower_expression(&lowering, expression, expected) : NULL;
    return lowering.failed ? NULL : term;
}
