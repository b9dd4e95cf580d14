/* What an editor asks of an analysis. */
#include "graph/check/checked.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static void settle_pin(RnArena *arena, RnPin *pin, const RnType *type) {
    if (!type || type == pin->type)
        return;
    RnParameter *about = rn_arena_copy(arena, pin->about, sizeof *pin->about);
    pin->type = about->type = type;
    pin->about = about;
}

const RnSignature *rn_analysis_signature(const RnAnalysis *analysis, const char *node) {
    RnVertex *vertex = g_hash_table_lookup(analysis->by_id, node);
    if (!vertex || vertex->signature)
        return vertex ? vertex->signature : NULL;
    const RnForm *form = vertex->form;
    RnArena *arena = analysis->arena;
    RnSignature *signature = vertex->signature = rn_arena_copy(arena, &form->signature, sizeof form->signature);
    signature->inputs = rn_arena_copy(arena, signature->inputs, signature->input_count * sizeof(RnPin));
    signature->outputs = rn_arena_copy(arena, signature->outputs, signature->output_count * sizeof(RnPin));
    for (unsigned i = 0; i < form->input_count; i++)
        settle_pin(arena, &signature->inputs[signature->input_count - form->input_count + i], vertex->inputs[i].type);
    for (unsigned i = 0; i < form->output_count; i++)
        settle_pin(arena, &signature->outputs[form->exit_count + i], vertex->outputs[i].type);
    const char *name = form->kind == RN_NODE_LET ? rn_node_get_output_name(vertex->node, form->outputs[0].id) : NULL;
    if (name)
        signature->title = rn_arena_printf(arena, "%s %s", signature->title, name);
    return signature;
}

static bool reads(const RnVertex *vertex, const RnVertex *source, GHashTable *seen) {
    if (vertex == source)
        return true;
    if (rn_form_stores_outputs(vertex->form) || !g_hash_table_add(seen, (void *)vertex))
        return false;
    for (unsigned i = 0; i < vertex->form->input_count; i++) {
        const RnVertexInput *input = &vertex->inputs[i];
        if ((input->from && reads(input->from, source, seen)) ||
            (input->reroute && reads(input->reroute, source, seen)))
            return true;
    }
    return false;
}

static char *object_to_value_wire(const RnAnalysis *analysis, const RnVertex *from, unsigned output, const RnVertex *to,
                                  unsigned input) {
    const RnForm *form = to->form;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (reads(from, to, seen))
        return g_strdup(_("A value cannot depend on itself."));
    RnNodeKind kind = from->form->kind;
    if (form->inputs[input].is_place && !rn_form_stores_outputs(from->form) && kind != RN_NODE_GET &&
        kind != RN_NODE_ITEM && kind != RN_NODE_MEMBER && kind != RN_NODE_REROUTE)
        return g_strdup_printf(_("“%s” can change only a variable, a field or a remembered value, or a part of one."),
                               form->signature.title);
    const RnType *type = from->outputs[output].type;
    if (!rn_type_is_settled(type))
        return NULL;
    g_autofree const RnType **given = g_new0(const RnType *, 2 * form->input_count + form->output_count);
    const RnType **inputs = given + form->input_count;
    for (unsigned i = 0; i < form->input_count; i++) {
        const RnVertexInput *other = &to->inputs[i];
        const RnType *wired = i == input ? type : other->from ? other->from->outputs[other->output].type : NULL;
        given[i] = rn_type_is_settled(wired) ? wired : NULL;
    }
    rn_form_settle(analysis->scope, form, given, inputs, inputs + form->input_count);
    /* The new wire may be the one that decides T, and so leave another without a fit. */
    char *objection = NULL;
    for (unsigned i = 0; !objection && i < form->input_count; i++)
        if (given[i] &&
            (i == input || (to->inputs[i].type && rn_pin_accepts(&form->inputs[i], to->inputs[i].type, given[i]))))
            objection = rn_input_objection(to, i, inputs[i], given[i]);
    return objection;
}

static char *object_to_wire(const RnAnalysis *analysis, const RnWire *wire) {
    const RnVertex *from = g_hash_table_lookup(analysis->by_id, wire->from),
                   *to = g_hash_table_lookup(analysis->by_id, wire->to);
    if (rn_pin_is_run(wire->from_pin) != rn_pin_is_run(wire->to_pin))
        return g_strdup(_("A run pin and a value pin cannot be joined."));
    if (from && to && rn_pin_is_run(wire->from_pin)) {
        bool can_enter = rn_signature_find_input(&to->form->signature, wire->to_pin) ||
                         (to->form->kind == RN_NODE_CALL && strcmp(wire->to_pin, RN_PIN_RUN) == 0);
        if (can_enter && rn_form_find_exit(from->form, wire->from_pin) >= 0)
            return NULL;
    } else if (from && to) {
        int output = rn_form_find_output(from->form, wire->from_pin),
            input = rn_form_find_input(to->form, wire->to_pin);
        if (output >= 0 && input >= 0)
            return object_to_value_wire(analysis, from, (unsigned)output, to, (unsigned)input);
    }
    return g_strdup(_("A wire goes from an output to an input."));
}

bool rn_analysis_can_wire(const RnAnalysis *analysis, const RnWire *wire, char **reason) {
    g_autofree char *objection = object_to_wire(analysis, wire);
    if (objection && reason)
        *reason = g_strdup(objection);
    return !objection;
}
