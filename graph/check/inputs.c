/* Settles a node's inputs: expands formulas, works out types, and reads literals as those types. */
#include "graph/check/checked.h"
#include "graph/check/tables.h"
#include "graph/text/lower.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"
#include "runtime/schema/vfx.h"

#include <string.h>

static void settle(RnAnalysis *analysis, RnVertex *vertex, unsigned depth);

/* Names in formulas */

typedef struct Result {
    RnVertex *vertex;
    unsigned output;
    const RnFlowStep *step;
    struct Result *shadowed;
} Result;

const char *rn_vertex_result_name(const RnVertex *vertex, unsigned output) {
    const char *id = vertex->form->outputs[output].id, *name = rn_node_get_output_name(vertex->node, id);
    return name || !(rn_node_kind_is_entry(vertex->form->kind) || vertex->form->kind == RN_NODE_STATE) ? name : id;
}

void rn_step_declare_results(RnAnalysis *analysis, const RnFlowStep *step) {
    for (unsigned i = 0; analysis->names_in_view && i < step->vertex->form->output_count; i++) {
        char *name = (char *)rn_vertex_result_name(step->vertex, i);
        if (name)
            g_hash_table_insert(analysis->names_in_view, name,
                                RN_MAKE(analysis->arena, Result, step->vertex, i, step,
                                        g_hash_table_lookup(analysis->names_in_view, name)));
    }
}

static GHashTable *index_results(RnAnalysis *analysis) {
    if (analysis->results)
        return analysis->results;
    analysis->results = rn_arena_new_name_table(analysis->arena);
    for (unsigned i = analysis->graph->graph->nodes->len; i-- > 0;) {
        RnVertex *vertex = analysis->vertices->pdata[i];
        for (unsigned output = 0; output < vertex->form->output_count; output++)
            if (rn_vertex_result_name(vertex, output))
                g_hash_table_insert(analysis->results, (char *)rn_vertex_result_name(vertex, output),
                                    RN_MAKE(analysis->arena, Result, vertex, output));
    }
    return analysis->results;
}

typedef struct {
    RnAnalysis *analysis;
    unsigned depth;
} Finder;

static const RnType *known(const RnType *type) {
    return rn_type_is_settled(type) ? type : NULL;
}

static bool find_result(void *context, const char *name, bool anywhere, RnTerm *term) {
    const Finder *finder = context;
    RnAnalysis *analysis = finder->analysis;
    Result *result = g_hash_table_lookup(anywhere ? index_results(analysis) : analysis->names_in_view, name);
    if (!anywhere && result) {
        /* Steps are checked down the tree of dominators, so a result that is out of view stays so. */
        while (result && !(analysis->current && rn_step_dominates(result->step, analysis->current)))
            result = result->shadowed;
        g_hash_table_insert(analysis->names_in_view, (char *)name, result);
    }
    if (!result)
        return false;
    settle(analysis, result->vertex, finder->depth + 1);
    *term = (RnTerm){known(result->vertex->outputs[result->output].type), .outside = result->vertex,
                     .output = result->output};
    return true;
}

static RnVertexInput adopt(RnAnalysis *analysis, const RnVertex *owner, const char *pin, const RnTerm *term) {
    if (!term || !term->draft)
        return term ? (RnVertexInput){NULL,
                                      term->outside,
                                      term->output,
                                      term->literal,
                                      term->literal ? term->type : NULL,
                                      term->literal || term->outside}
                    : (RnVertexInput){0};
    const RnDraft *draft = term->draft;
    RnVertex *vertex = rn_vertex_new(analysis, draft->form, owner->node, pin);
    for (unsigned i = 0; i < draft->form->input_count; i++)
        vertex->inputs[i] = adopt(analysis, owner, pin, draft->inputs[i]);
    bool is_self = draft->form->has_target && rn_input_kind(vertex->inputs) == RN_NODE_SELF;
    if (is_self)
        vertex->inputs[0] = (RnVertexInput){0};
    return (RnVertexInput){.from = vertex, .output = term->output, .is_set = true};
}

static void read_pin(RnAnalysis *analysis, RnVertex *vertex, unsigned index, const RnType *expected, unsigned depth) {
    const char *pin = vertex->form->inputs[index].id;
    const RnPinValue *value = rn_node_get_value(vertex->node, pin);
    RnVertexInput *input = &vertex->inputs[index];
    if (!value)
        return;
    *input = (RnVertexInput){.literal = value->literal, .is_set = true};
    if (!value->formula || !rn_analysis_spend(analysis, vertex, 10 * strlen(value->formula)))
        return;
    RnFormulaNames names = {find_result, index_results(analysis), &(Finder){analysis, depth}};
    const RnTerm *term = rn_lower_formula(analysis->scope, analysis->graph, analysis->arena, value->formula, expected,
                                          &names, rn_vertex_place(analysis, vertex, pin), analysis->diagnostics);
    if (term)
        *input = adopt(analysis, vertex, pin, term);
}

/* Wires */

static void report_depth(RnAnalysis *analysis, const RnVertex *vertex, unsigned index) {
    rn_vertex_report(analysis, vertex, vertex->form->inputs[index].id, RN_PROBLEM_LIMIT,
                     _("This is past the limit of %d values in a row."), RN_MAX_VALUE_DEPTH);
}

/* Gives the type that arrives at an input. A wire that would make later walks endless or too deep is cut. */
static const RnType *follow_wire(RnAnalysis *analysis, RnVertex *vertex, unsigned index, unsigned depth) {
    RnVertexInput *input = &vertex->inputs[index];
    RnVertex *source = input->from;
    if (!source)
        return input->literal_type;
    bool is_value = !rn_form_stores_outputs(source->form);
    settle(analysis, source, depth + 1);
    if (source->state == RN_SETTLING && is_value) {
        rn_vertex_report(analysis, vertex, vertex->form->inputs[index].id, RN_PROBLEM_VALUE_CYCLE,
                         _("These values depend on each other in a circle. Keep one of them in a variable."));
        input->from = NULL;
    } else if (source->state == RN_UNSETTLED || (is_value && source->depth >= RN_MAX_VALUE_DEPTH)) {
        report_depth(analysis, vertex, index);
        input->from = NULL;
    } else if (source->form->kind == RN_NODE_REROUTE && source->inputs[0].from) {
        source->is_live = true;
        input->reroute = source;
        source->outputs[0].readers++;
        input->from = source->inputs[0].from;
        input->output = source->inputs[0].output;
    }
    if (!input->from)
        return NULL;
    input->from->outputs[input->output].readers++;
    if (is_value)
        vertex->depth = MAX(vertex->depth, source->depth + 1);
    return known(input->from->outputs[input->output].type);
}

/* Literals */

static const RnType *evident_type(JsonNode *literal) {
    JsonArray *array = rn_json_as_array(literal);
    if (array)
        return json_array_get_length(array) == 2 && rn_json_is_number(json_array_get_element(array, 0)) ? &rn_type_vec2
                                                                                                        : NULL;
    if (rn_json_as_string(literal))
        return &rn_type_text;
    return rn_json_is_number(literal) ? &rn_type_number : rn_json_is_bool(literal) ? &rn_type_bool : NULL;
}

/* Wires decide a type where they can, and literals only where they leave it open. */
static void settle_types(RnAnalysis *analysis, const RnVertex *vertex, const RnType **given, const RnType **inputs,
                         const RnType **outputs) {
    const RnForm *form = vertex->form;
    rn_form_settle(analysis->scope, form, given, inputs, outputs);
    bool mixes = rn_node_kind_is_arithmetic(form->kind) || form->kind == RN_NODE_NEGATE || form->combine != RN_NODE_SET;
    bool is_wired = false, has_guessed = false;
    for (unsigned i = 0; i < form->input_count; i++)
        is_wired |= given[i] != NULL;
    const RnType **guessed = g_newa(const RnType *, form->input_count + 1);
    for (unsigned i = 0; i < form->input_count; i++) {
        bool is_open = !given[i] && vertex->inputs[i].literal && (mixes || !rn_type_is_settled(inputs[i]));
        const RnType *type = is_open ? evident_type(vertex->inputs[i].literal) : NULL;
        type = mixes && is_wired && type == &rn_type_text ? NULL : type;
        has_guessed |= type != NULL;
        guessed[i] = type ? type : given[i];
    }
    if (has_guessed)
        rn_form_settle(analysis->scope, form, guessed, inputs, outputs);
}

static const char *pin_name(const RnPin *pin) {
    return *pin->label ? pin->label : _("value");
}

char *rn_input_objection(const RnVertex *vertex, unsigned input, const RnType *settled, const RnType *given) {
    const RnForm *form = vertex->form;
    const char *title = form->signature.title;
    if (form->kind == RN_NODE_ITEM && input == 0 && !given->item)
        return g_strdup_printf(_("Only a list or a map has items, but this is of the type %s."), RN_TYPE_NAME(given));
    if (form->kind == RN_NODE_MEMBER && !rn_type_is_settled(rn_member_type(given, form->name)))
        return g_strdup_printf(_("The type %s has nothing called “%s”."), RN_TYPE_NAME(given),
                               form->name ? form->name : "");
    if (rn_pin_accepts(&form->inputs[input], settled, given))
        return NULL;
    const char *advice = "";
    if (settled->kind == RN_TYPE_TEXT)
        advice = _(" To make a text of it, write \"{…}\".");
    else if (settled->kind == RN_TYPE_BOOL)
        advice = _(" Compare it with something.");
    else if (settled->kind == RN_TYPE_LIST && given->kind == RN_TYPE_MAP)
        advice = _(" Use the map’s keys or its values.");
    if (form->input_count == 1U + form->has_target && input == form->has_target)
        return g_strdup_printf(_("“%s” needs the type %s, but gets %s.%s"), title, RN_TYPE_NAME(settled),
                               RN_TYPE_NAME(given), advice);
    return g_strdup_printf(_("“%s” needs the type %s for “%s”, but gets %s.%s"), title, RN_TYPE_NAME(settled),
                           pin_name(&form->inputs[input]), RN_TYPE_NAME(given), advice);
}

static void read_literal(RnAnalysis *analysis, RnVertex *vertex, unsigned index) {
    const RnPin *pin = &vertex->form->inputs[index];
    RnVertexInput *input = &vertex->inputs[index];
    RnParameter about = *pin->about;
    about.type = input->literal_type && about.hint == RN_HINT_PRINTED ? input->literal_type : input->type;
    input->literal_type = about.type;
    if (!input->literal) {
        bool is_self = rn_parameter_defaults_to_self(&about);
        if (!pin->is_optional && !is_self)
            input->literal = rn_arena_keep_json(analysis->arena, rn_literal_default(&about));
        return;
    }
    g_autofree char *problem = NULL;
    input->literal = rn_arena_keep_json(analysis->arena, rn_literal_clean(&about, input->literal, &problem));
    const char *effect = about.hint == RN_HINT_EFFECT ? rn_json_as_string(input->literal) : NULL;
    if (effect && rn_builtin_vfx_find(effect))
        return;
    if (input->literal)
        rn_scope_check_assets(analysis->scope, about.type, input->literal, rn_vertex_place(analysis, vertex, pin->id),
                              analysis->diagnostics);
    else
        rn_vertex_report(analysis, vertex, pin->id, RN_PROBLEM_WRONG_TYPE, _("“%s” cannot take this for “%s”. %s"),
                         vertex->form->signature.title, pin_name(pin), problem);
}

static void check_inputs(RnAnalysis *analysis, RnVertex *vertex, const RnType *const *given) {
    const RnForm *form = vertex->form;
    /* What is left open for want of a type that is missing upstream has been reported there. */
    bool is_explained =
        form->function || form->field || form->event || form->subtree || rn_vertex_is_near_gap(analysis, vertex);
    for (unsigned i = 0; i < form->input_count; i++) {
        RnVertexInput *input = &vertex->inputs[i];
        g_autofree char *objection = given[i] ? rn_input_objection(vertex, i, input->type, given[i]) : NULL;
        if (objection)
            rn_vertex_report(analysis, vertex, form->inputs[i].id, RN_PROBLEM_WRONG_TYPE, "%s", objection);
        is_explained |= objection || (input->is_set && !given[i] && !input->literal);
        if (objection || !rn_type_is_settled(input->type))
            input->literal = NULL;
        else if (!input->from)
            read_literal(analysis, vertex, i);
    }
    for (unsigned i = 0; !is_explained && i < form->input_count; i++) {
        is_explained = !rn_type_is_settled(vertex->inputs[i].type);
        if (is_explained)
            rn_vertex_report(analysis, vertex, form->inputs[i].id, RN_PROBLEM_MISSING_VALUE,
                             _("“%s” needs something wired to “%s”."), form->signature.title,
                             pin_name(&form->inputs[i]));
    }
    for (unsigned i = 0; !is_explained && i < form->output_count; i++) {
        is_explained = !rn_type_is_settled(vertex->outputs[i].type);
        if (is_explained)
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_LIMIT, _("This is past the nesting limit of %d."),
                             RN_MAX_TYPE_DEPTH);
    }
}

static void settle(RnAnalysis *analysis, RnVertex *vertex, unsigned depth) {
    const RnForm *form = vertex->form;
    if (vertex->state != RN_UNSETTLED || depth > RN_MAX_VALUE_DEPTH + 1)
        return;
    vertex->state = RN_SETTLING;
    const RnType **given = RN_NEW(analysis->arena, const RnType *, 2 * form->input_count + form->output_count);
    const RnType **inputs = given + form->input_count, **outputs = inputs + form->input_count;
    const RnType *hint = form->type;
    bool is_cut_off = false;
    for (unsigned i = 0; i < form->input_count; i++) {
        const RnType *pattern = form->inputs[i].type;
        if (!vertex->inputs[i].is_set && !vertex->formula_pin && form->kind != RN_NODE_UNKNOWN) {
            const RnType *any = NULL;
            bool holds_items = hint && form->kind == RN_NODE_CALL && form->inputs[0].type->item &&
                               rn_type_match(form->inputs[0].type, hint, &any);
            read_pin(analysis, vertex, i, pattern->kind != RN_TYPE_ANY ? pattern : holds_items ? any : hint, depth);
        }
        given[i] = follow_wire(analysis, vertex, i, depth);
        is_cut_off |=
            !given[i] && vertex->inputs[i].is_set && !vertex->inputs[i].literal && !rn_type_is_settled(pattern);
        hint = hint || rn_type_is_settled(pattern) ? hint : given[i];
    }
    settle_types(analysis, vertex, given, inputs, outputs);
    for (unsigned i = 0; i < form->input_count; i++)
        vertex->inputs[i].type = inputs[i];
    /* A type that hangs on a broken input is not guessed, or its readers would report problems that they do not have.
     */
    for (unsigned i = 0; form->kind != RN_NODE_UNKNOWN && i < form->output_count; i++)
        vertex->outputs[i].type = is_cut_off && !rn_type_is_settled(form->outputs[i].type) ? &rn_type_any : outputs[i];
    vertex->state = RN_SETTLED;
    if (form->kind == RN_NODE_UNKNOWN)
        return;
    check_inputs(analysis, vertex, given);
    rn_vertex_check_use(analysis, vertex);
    if (form->kind == RN_NODE_TABLE)
        rn_vertex_check_table(analysis, vertex);
}

void rn_vertex_settle(RnAnalysis *analysis, RnVertex *vertex) {
    settle(analysis, vertex, 0);
}
