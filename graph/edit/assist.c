#include "graph/edit/assist.h"

#include "graph/edit/change.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"

#include <string.h>

/* Conversions */

/* Only those about which there can be no doubt. */
typedef struct {
    RnTypeKind from, to;
    const char *type, *subject;
    const char *input;
    const char *one_pin, *zero_pin; /* Inputs that are set to 1 and 0. */
} Conversion;

static const Conversion conversions[] = {
    {RN_TYPE_NUMBER, RN_TYPE_BOOL, "notEqual", NULL, "a", NULL, "b"},
    {RN_TYPE_BOOL, RN_TYPE_NUMBER, "select", NULL, "condition", "yes", "no"},
    {RN_TYPE_TEXT, RN_TYPE_NUMBER, "call", "toNumber"},
    {RN_TYPE_OBJECT, RN_TYPE_BOOL, "call", "exists"},
    {RN_TYPE_ANY, RN_TYPE_TEXT, "call", "toText"},
};

static const RnMember *find_bare_member(const RnScope *scope, const char *id, const RnDescriptor **owner) {
    for (const RnDescriptor *const *at = rn_scope_catalog(scope)->descriptors; *at; at++) {
        const RnMember *member = rn_descriptor_find_member(*at, id);
        *owner = *at;
        if (member && member->flags & RN_MEMBER_BARE)
            return member;
    }
    return NULL;
}

char *rn_find_library_subject(const RnScope *scope, const char *name) {
    const RnDescriptor *owner;
    return find_bare_member(scope, name, &owner) ? g_strconcat(owner->id, ".", name, NULL) : NULL;
}

static const Conversion *find_conversion(const RnScope *scope, const RnAnalysis *analysis, const RnWire *wire) {
    const RnSignature *source = rn_analysis_signature(analysis, wire->from),
                      *sink = rn_analysis_signature(analysis, wire->to);
    const RnPin *from = source ? rn_signature_find_output(source, wire->from_pin) : NULL;
    const RnPin *to = sink ? rn_signature_find_input(sink, wire->to_pin) : NULL;
    /* A named text, such as an asset, or a choice is more than any text. */
    if (!from || !to || !from->type || !to->type || source == sink || to->is_place ||
        from->type->kind == to->type->kind || from->type->kind == RN_TYPE_ANY || (to->about && to->about->choices) ||
        (to->type->kind == RN_TYPE_TEXT && g_strcmp0(to->type->name, rn_type_text.name) != 0))
        return NULL;
    const RnDescriptor *owner;
    for (const Conversion *each = conversions; each < conversions + G_N_ELEMENTS(conversions); each++)
        if ((each->from == from->type->kind || each->from == RN_TYPE_ANY) && each->to == to->type->kind)
            return !each->subject || find_bare_member(scope, each->subject, &owner) ? each : NULL;
    return NULL;
}

RnFit rn_wire_fit(const RnScope *scope, const RnAnalysis *analysis, const RnWire *wire, char **reason) {
    g_autofree char *why = NULL;
    if (rn_analysis_can_wire(analysis, wire, &why))
        return RN_FIT_EXACT;
    if (!g_str_equal(wire->from, wire->to) && find_conversion(scope, analysis, wire))
        return RN_FIT_LOOSE;
    if (reason)
        *reason = g_steal_pointer(&why);
    return RN_FIT_NONE;
}

static void set_number(RnEdit edit, const char *node, const char *pin, double number) {
    g_autoptr(JsonNode) literal = rn_json_new_number(number);
    if (pin)
        rn_edit_set_literal(edit, node, pin, literal);
}

const char *rn_edit_connect_fitting(RnEdit edit, const RnScope *scope, const RnAnalysis *analysis, const RnWire *wire,
                                    RnVec2 at) {
    RnFit fit = rn_wire_fit(scope, analysis, wire, NULL);
    if (fit == RN_FIT_EXACT)
        rn_edit_connect(edit, wire);
    if (fit != RN_FIT_LOOSE)
        return NULL;
    const Conversion *conversion = find_conversion(scope, analysis, wire);
    const RnDescriptor *owner = NULL;
    const RnMember *member = conversion->subject ? find_bare_member(scope, conversion->subject, &owner) : NULL;
    g_autofree char *subject = member ? rn_find_library_subject(scope, member->id) : NULL;
    const char *node = rn_edit_add_node(edit, conversion->type, subject, at);
    set_number(edit, node, conversion->one_pin, 1);
    set_number(edit, node, conversion->zero_pin, 0);
    rn_edit_splice(edit, wire, node, member ? member->parameters[0].id : conversion->input,
                   member ? rn_member_results(member)[0].id : "value");
    return node;
}

/* Pins */

static RnFit fit_pins(const RnPin *from, const RnPin *to) {
    if (!from->type || !to->type)
        return from->type == to->type ? RN_FIT_EXACT : RN_FIT_NONE;
    if (from->type->kind != RN_TYPE_ANY && rn_type_equal(from->type, to->type))
        return RN_FIT_EXACT;
    const RnType *first = NULL, *second = NULL;
    if (rn_type_match(to->type, from->type, &first) || rn_type_match(from->type, to->type, &second))
        return to->type->item && from->type->item ? RN_FIT_EXACT : RN_FIT_LOOSE;
    return to->about && to->about->hint == RN_HINT_PRINTED ? RN_FIT_LOOSE : RN_FIT_NONE;
}

const RnPin *rn_signature_match(const RnSignature *signature, const RnPin *pin, bool pin_is_output, RnFit *fit) {
    const RnPin *best = NULL;
    RnFit best_fit = RN_FIT_NONE;
    for (unsigned i = 0; i < (pin_is_output ? signature->input_count : signature->output_count); i++) {
        const RnPin *other = pin_is_output ? &signature->inputs[i] : &signature->outputs[i];
        RnFit each = pin_is_output ? fit_pins(pin, other) : fit_pins(other, pin);
        if (each > best_fit) {
            best = other;
            best_fit = each;
        }
    }
    if (fit)
        *fit = best_fit;
    return best;
}

void rn_edit_start_here(RnEdit edit, const char *node, const RnSignature *signature) {
    for (const RnPin *pin = signature->inputs; pin < signature->inputs + signature->input_count; pin++) {
        if (!pin->about || pin->about->hint != RN_HINT_HERE)
            continue;
        g_autofree char *formula =
            g_strjoin(".", "self.worldPosition", pin->type->kind == RN_TYPE_VEC2 ? NULL : pin->id, NULL);
        rn_edit_set_formula(edit, node, pin->id, formula);
    }
}

void rn_edit_drop_lost_pins(RnEdit edit, RnScope *scope, const char *node) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, NULL);
    const RnSignature *signature = rn_analysis_signature(analysis, node);
    if (!signature || signature->role == RN_ROLE_UNKNOWN)
        return;
    for (unsigned i = graph->wires->len; i-- > 0;) {
        const RnWire *wire = graph->wires->pdata[i];
        if ((g_str_equal(wire->from, node) && !rn_signature_find_output(signature, wire->from_pin)) ||
            (g_str_equal(wire->to, node) && !rn_signature_find_input(signature, wire->to_pin)))
            rn_change_remove_wire(edit, i);
    }
    const GArray *values = rn_graph_find_node(graph, node)->values;
    for (unsigned i = 0; values && i < values->len; i++)
        if (!rn_signature_find_input(signature, g_array_index(values, RnPinValue, i).pin))
            rn_edit_set_literal(edit, node, g_array_index(values, RnPinValue, i).pin, NULL);
}

/* Formulas */

char *rn_check_formula(RnScope *scope, RnDocument *document, const char *node, const char *pin, const char *formula) {
    g_autoptr(RnHistory) trial = rn_history_new();
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    rn_edit_set_formula(rn_history_begin(trial, document, "", NULL), node, pin, formula);
    rn_analysis_free(rn_analysis_new(scope, document->graph, problems));
    rn_history_cancel(trial);
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        if (g_strcmp0(problem->place.node, node) == 0 && g_strcmp0(problem->place.pin, pin) == 0)
            return g_strdup(problem->message);
    }
    return NULL;
}

typedef struct {
    const char *start; /* "self.he" */
    size_t stem;       /* The length of "self.". */
    GPtrArray *found;
} Completion;

static void offer_path(Completion *completion, const char *prefix, const char *rest) {
    g_autofree char *path = g_strconcat(prefix, rest, NULL);
    if (g_ascii_strncasecmp(path, completion->start, strlen(completion->start)) != 0 ||
        strncmp(path, completion->start, completion->stem) != 0)
        return;
    char *name = path + completion->stem;
    name[strcspn(name, ".")] = '\0';
    if (!g_ptr_array_find_with_equal_func(completion->found, name, g_str_equal, NULL))
        g_ptr_array_add(completion->found, g_strdup(name));
}

static void offer_library(Completion *completion, RnScope *scope, const RnGraph *graph) {
    g_autoptr(GArray) offers = rn_scope_list_offers(scope, graph);
    for (unsigned i = 0; i < offers->len; i++) {
        const RnOffer *offer = &g_array_index(offers, RnOffer, i);
        RnNodeRole role = offer->signature->role;
        if ((!g_str_equal(offer->type, "get") && !g_str_equal(offer->type, "call")) || !offer->subject ||
            (role != RN_ROLE_VALUE && role != RN_ROLE_CONDITION))
            continue;
        if (g_str_has_prefix(offer->subject, RN_OBJECT_ID "."))
            offer_path(completion, "self", offer->subject + strlen(RN_OBJECT_ID));
        else
            offer_path(completion, rn_signature_find_input(offer->signature, RN_PIN_TARGET) ? "self." : "",
                       offer->subject);
    }
    for (const RnDescriptor *const *at = rn_scope_catalog(scope)->descriptors; *at; at++)
        for (const RnMember *member = (*at)->members; member && member->id; member++)
            if (member->flags & RN_MEMBER_BARE && member->kind != RN_MEMBER_ACTION)
                offer_path(completion, "", member->id);
}

static void offer_own(Completion *completion, const RnGraph *graph) {
    for (unsigned i = 0; i < graph->declarations->len; i++) {
        const RnDeclaration *declaration = graph->declarations->pdata[i];
        g_autofree char *prefix = g_strconcat(declaration->name, ".", NULL);
        for (unsigned m = 0; declaration->kind == RN_DECLARATION_ENUM && m < declaration->members->len; m++)
            offer_path(completion, prefix, ((RnDeclaration *)declaration->members->pdata[m])->name);
        for (unsigned m = 0; declaration->kind == RN_DECLARATION_FUNCTION && m < declaration->members->len; m++)
            offer_path(completion, "", ((RnDeclaration *)declaration->members->pdata[m])->name);
    }
    for (unsigned i = 0; i < graph->nodes->len; i++)
        for (RnJsonMember name = rn_json_members(rn_node_output_names(graph->nodes->pdata[i])); rn_json_next(&name);)
            if (rn_json_as_string(name.value))
                offer_path(completion, "", rn_json_as_string(name.value));
}

static int by_length(const void *a, const void *b) {
    return (int)strlen(*(char *const *)a) - (int)strlen(*(char *const *)b);
}

GPtrArray *rn_complete_formula(RnScope *scope, const RnGraph *graph, const char *formula, size_t *typed) {
    const char *start = formula + strlen(formula);
    while (start > formula && (g_ascii_isalnum(start[-1]) || strchr("_.#", start[-1]) || start[-1] & 0x80))
        start--;
    const char *dot = strrchr(start, '.');
    Completion completion = {start, dot ? (size_t)(dot + 1 - start) : 0, g_ptr_array_new_with_free_func(g_free)};
    *typed = strlen(start) - completion.stem;
    if (!*start || g_ascii_isdigit(*start))
        return completion.found;
    offer_own(&completion, graph);
    offer_library(&completion, scope, graph);
    g_ptr_array_sort(completion.found, by_length);
    /* A name that is whole needs no help. */
    if (g_ptr_array_find_with_equal_func(completion.found, start + completion.stem, g_str_equal, NULL))
        g_ptr_array_set_size(completion.found, 0);
    return completion.found;
}
