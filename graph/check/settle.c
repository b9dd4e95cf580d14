/* The typing rules. */
#include "graph/check/form.h"

static bool is(const RnType *type, RnTypeKind kind) {
    return type && type->kind == kind;
}

static const RnType *substitute(RnScope *scope, const RnType *pattern, const RnType *any) {
    if (!any || rn_type_is_settled(pattern))
        return pattern;
    if (!pattern->item)
        return any;
    const RnType *type = rn_scope_collection(scope, pattern->kind, substitute(scope, pattern->item, any));
    return type ? type : pattern;
}

/* Numbers and vectors mix when one scales the other. Texts can be added. */
static void settle_arithmetic(RnNodeKind kind, const RnType *a, const RnType *b, const RnType **operands,
                              const RnType **result) {
    bool scales = kind == RN_NODE_MULTIPLY || kind == RN_NODE_DIVIDE;
    if (scales && (is(a, RN_TYPE_VEC2) || is(b, RN_TYPE_VEC2))) {
        operands[0] = is(a, RN_TYPE_VEC2) ? a : &rn_type_number;
        operands[1] = is(b, RN_TYPE_VEC2) ? b : &rn_type_number;
        *result = &rn_type_vec2;
        return;
    }
    const RnType *first = a ? a : b;
    *result = &rn_type_number;
    if (is(first, RN_TYPE_VEC2) && kind != RN_NODE_REMAINDER)
        *result = &rn_type_vec2;
    else if (is(first, RN_TYPE_TEXT) && kind == RN_NODE_ADD)
        *result = &rn_type_text;
    operands[0] = operands[1] = *result;
}

const RnType *rn_member_type(const RnType *of, const char *name) {
    if (is(of, RN_TYPE_VEC2) && (g_strcmp0(name, "x") == 0 || g_strcmp0(name, "y") == 0))
        return &rn_type_number;
    int index = is(of, RN_TYPE_RECORD) && name ? rn_type_find_member(of, name) : -1;
    return index < 0 ? &rn_type_any : of->members[index].type;
}

static void settle_generic(RnScope *scope, const RnForm *form, const RnType *const *given, const RnType **inputs,
                           const RnType **outputs) {
    const RnType *any = form->kind == RN_NODE_RECORD ? NULL : form->type;
    /* A function of the designer's has no T: it stands there for a type that was reported as unknown. */
    for (unsigned i = 0; !any && !form->function && !form->field && i < form->input_count; i++)
        if (given[i] && !rn_type_is_settled(form->inputs[i].type) &&
            !rn_type_match(form->inputs[i].type, given[i], &any))
            any = NULL;
    for (unsigned i = 0; i < form->input_count; i++)
        inputs[i] = substitute(scope, form->inputs[i].type, any);
    for (unsigned i = 0; i < form->output_count; i++)
        outputs[i] = substitute(scope, form->outputs[i].type, any);
}

void rn_form_settle(RnScope *scope, const RnForm *form, const RnType *const *given, const RnType **inputs,
                    const RnType **outputs) {
    if (rn_node_kind_is_arithmetic(form->kind)) {
        settle_arithmetic(form->kind, given[0], given[1], inputs, outputs);
    } else if (form->kind == RN_NODE_NEGATE) {
        inputs[0] = outputs[0] = is(given[0], RN_TYPE_VEC2) ? given[0] : &rn_type_number;
    } else if (form->kind == RN_NODE_MEMBER) {
        inputs[0] = given[0] ? given[0] : &rn_type_any;
        outputs[0] = rn_member_type(given[0], form->name);
    } else if (form->kind == RN_NODE_ITEM) {
        bool has_items = given[0] && given[0]->item;
        inputs[0] = has_items ? given[0] : &rn_type_any;
        inputs[1] = !has_items ? &rn_type_any : given[0]->kind == RN_TYPE_LIST ? &rn_type_number : &rn_type_text;
        outputs[0] = has_items ? given[0]->item : &rn_type_any;
    } else {
        settle_generic(scope, form, given, inputs, outputs);
    }
    unsigned value = form->input_count - 1;
    bool scales = form->combine == RN_NODE_MULTIPLY || form->combine == RN_NODE_DIVIDE;
    if (form->kind == RN_NODE_SET && scales && is(inputs[value], RN_TYPE_VEC2) && !is(given[value], RN_TYPE_VEC2))
        inputs[value] = &rn_type_number;
}

bool rn_pin_accepts(const RnPin *pin, const RnType *settled, const RnType *type) {
    const RnType *any = NULL;
    return pin->about->hint == RN_HINT_PRINTED || rn_type_match(settled, type, &any);
}

bool rn_can_combine(RnNodeKind kind, const RnType *type) {
    const RnType *operands[2], *result;
    settle_arithmetic(kind, type, NULL, operands, &result);
    return kind == RN_NODE_SET || rn_type_equal(result, type);
}
