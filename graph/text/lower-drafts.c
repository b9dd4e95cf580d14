/* Terms and drafts, and how they become nodes and wires. */
#include "graph/text/lowering.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"

static RnPlace place_at(const RnLowering *lowering, unsigned line) {
    return lowering->formula_names ? lowering->place : (RnPlace){lowering->place.file, line};
}

RnTerm *rn_lowering_fail(RnLowering *lowering, unsigned line, RnProblem problem, const char *format, ...) {
    va_list args;
    va_start(args, format);
    rn_report_valist(lowering->diagnostics, problem, place_at(lowering, line), format, args);
    va_end(args);
    lowering->failed = true;
    return rn_unset_term(lowering);
}

RnTerm *rn_unset_term(RnLowering *lowering) {
    return RN_NEW(lowering->arena, RnTerm, 1);
}

RnTerm *rn_literal_term(RnLowering *lowering, const RnType *type, JsonNode *taken) {
    return RN_MAKE(lowering->arena, RnTerm, type, rn_arena_keep_json(lowering->arena, taken));
}

RnTerm *rn_output_term(RnLowering *lowering, RnDraft *draft, unsigned output) {
    const RnType *type = output < draft->form->output_count ? draft->output_types[output] : NULL;
    if (draft->form->kind == RN_NODE_UNKNOWN)
        return rn_unset_term(lowering);
    return RN_MAKE(lowering->arena, RnTerm, rn_type_is_settled(type) ? type : NULL, .draft = draft, .output = output);
}

RnDraft *rn_draft_new(RnLowering *lowering, RnFormKey key, unsigned line) {
    RnArena *arena = lowering->arena;
    const RnForm *form = rn_form_get(lowering->scope, lowering->graph, key);
    rn_form_report(form, place_at(lowering, line), lowering->diagnostics);
    lowering->failed |= form->kind == RN_NODE_UNKNOWN;
    if (form->function && form->kind == RN_NODE_CALL && !form->runs && lowering->callees)
        g_ptr_array_add(lowering->callees, form->function);
    return RN_MAKE(arena, RnDraft, form, key, line, RN_NEW(arena, RnTerm *, form->input_count),
                   RN_NEW(arena, const RnType *, form->input_count), RN_NEW(arena, const RnType *, form->output_count));
}

static void settle(RnLowering *lowering, const RnDraft *draft, bool with_literals, const RnType **inputs) {
    const RnType **given = g_newa(const RnType *, draft->form->input_count + 1);
    const RnType **outputs =
        with_literals ? draft->output_types : g_newa(const RnType *, draft->form->output_count + 1);
    for (unsigned i = 0; i < draft->form->input_count; i++)
        given[i] = draft->inputs[i] && (with_literals || !draft->inputs[i]->literal) ? draft->inputs[i]->type : NULL;
    rn_form_settle(lowering->scope, draft->form, given, inputs, outputs);
}

void rn_draft_settle(RnLowering *lowering, RnDraft *draft) {
    settle(lowering, draft, true, draft->input_types);
}

RnTerm *rn_value_term(RnLowering *lowering, RnFormKey key, unsigned line, RnTerm *first, RnTerm *second) {
    RnDraft *draft = rn_draft_new(lowering, key, line);
    if (draft->form->input_count > 0)
        draft->inputs[0] = first;
    if (second)
        draft->inputs[1] = second;
    rn_draft_settle(lowering, draft);
    return rn_output_term(lowering, draft, 0);
}

/* Nodes and wires */

static void add_draft(RnLowering *lowering, RnDraft *draft);

void rn_term_add(RnLowering *lowering, RnTerm *term, unsigned line) {
    if (term->literal) {
        RnFormKey key = {RN_NODE_CONSTANT, rn_scope_spell_type(lowering->scope, term->type)};
        *term = *rn_value_term(lowering, key, line, rn_literal_term(lowering, term->type, json_node_ref(term->literal)),
                               NULL);
    }
    if (term->draft && term->draft->form)
        add_draft(lowering, term->draft);
}

/* A file's literals have no types of their own, and are read leniently. So one stays in its pin only where that is
 * sure to give it the type it has here; otherwise it gets a node, and the checker sees any mismatch. */
static bool *choose_inline_literals(RnLowering *lowering, const RnDraft *draft) {
    const RnForm *form = draft->form;
    const RnType **by_wires = RN_NEW(lowering->arena, const RnType *, form->input_count);
    bool *stays = RN_NEW(lowering->arena, bool, form->input_count);
    bool all_fit = true;
    settle(lowering, draft, false, by_wires);
    for (unsigned i = 0; i < form->input_count; i++)
        if (draft->inputs[i] && draft->inputs[i]->type)
            all_fit &= rn_pin_accepts(&form->inputs[i], draft->input_types[i], draft->inputs[i]->type);
    for (unsigned i = 0; i < form->input_count; i++) {
        const RnType *type = draft->inputs[i] && draft->inputs[i]->literal ? draft->inputs[i]->type : NULL;
        if (!type || form->inputs[i].is_place)
            continue;
        if (rn_type_is_settled(form->inputs[i].type))
            stays[i] = rn_type_equal(form->inputs[i].type, type);
        else
            stays[i] = all_fit && (rn_type_is_evident(type) || rn_type_equal(by_wires[i], type));
    }
    return stays;
}

static RnNode *make_node(RnLowering *lowering, const RnDraft *draft) {
    RnGraph *graph = lowering->graph->graph;
    const RnFormKey *key = &draft->key;
    char id[16];
    g_snprintf(id, sizeof id, "n%u", graph->nodes->len + 1);
    /* Graphs can see a state's id, so it is one that a reader of the text would expect. */
    bool is_named = key->kind == RN_NODE_STATE && *key->subject &&
                    !(*key->subject == 'n' && g_ascii_isdigit(key->subject[1])) &&
                    !rn_graph_find_node(graph, key->subject);
    RnNode *node = rn_node_new(is_named ? key->subject : id, rn_node_kind_type(key->kind),
                               key->kind == RN_NODE_LET ? NULL : key->subject);
    node->line = draft->line;
    if (key->kind == RN_NODE_LET && key->subject)
        rn_settings_set(&node->settings, "valueType", rn_json_new_string(key->subject));
    if (key->count > 0)
        rn_settings_set(&node->settings, "count", rn_json_new_number(key->count));
    if (key->hears_any_object)
        rn_settings_set(&node->settings, "anyObject", rn_json_new_bool(true));
    if (rn_node_kind_is_arithmetic(key->combine))
        rn_settings_set(&node->settings, "operator", rn_json_new_string(rn_node_types[key->combine].symbol));
    rn_graph_insert_node(graph, -1, node);
    return node;
}

/* Whether it reads nothing that is in the graph already, or is declared ahead. */
static bool stands_alone(const RnTerm *term) {
    const RnDraft *draft = term ? term->draft : NULL;
    if (draft && (draft->node || !draft->form))
        return false;
    for (unsigned i = 0; draft && i < draft->form->input_count; i++)
        if (!stands_alone(draft->inputs[i]))
            return false;
    return true;
}

static void add_input(RnLowering *lowering, RnDraft *draft, const char *pin, RnTerm *term) {
    if (term->spelling && (term->draft || term->literal) && !lowering->failed && stands_alone(term)) {
        g_autofree char *formula =
            g_strndup(term->spelling->start, (size_t)(term->spelling->end - term->spelling->start));
        rn_node_set_formula(draft->node, pin, formula);
        return;
    }
    rn_term_add(lowering, term, draft->line);
    RnDraft *from = term->draft;
    if (from && !from->form) {
        g_ptr_array_add(lowering->late_wires, from);
        g_ptr_array_add(lowering->late_wires,
                        rn_graph_add_wire(lowering->graph->graph, NULL, NULL, draft->node->id, pin));
    } else if (from && from->node) {
        rn_graph_add_wire(lowering->graph->graph, from->node->id, from->form->outputs[term->output].id, draft->node->id,
                          pin);
    }
}

void rn_draft_add_inputs(RnLowering *lowering, RnDraft *draft) {
    const RnForm *form = draft->form;
    const bool *stays = form->input_count > 0 ? choose_inline_literals(lowering, draft) : NULL;
    for (unsigned i = 0; i < form->input_count; i++) {
        RnTerm *term = draft->inputs[i];
        bool is_self = term && term->draft && term->draft->key.kind == RN_NODE_SELF;
        if (!term || (i == 0 && form->has_target && is_self))
            continue;
        if (stays[i])
            rn_node_set_literal(draft->node, form->inputs[i].id, rn_json_copy(term->literal));
        else
            add_input(lowering, draft, form->inputs[i].id, term);
    }
}

static void add_draft(RnLowering *lowering, RnDraft *draft) {
    if (draft->node || draft->form->kind == RN_NODE_UNKNOWN)
        return;
    draft->node = make_node(lowering, draft);
    rn_draft_add_inputs(lowering, draft);
}

/* Run wires */

RnLooseEnds rn_draft_exit(RnLowering *lowering, RnDraft *draft, unsigned exit) {
    RnLooseEnd *end = exit < draft->form->exit_count ? RN_MAKE(lowering->arena, RnLooseEnd, draft, exit) : NULL;
    return (RnLooseEnds){end, end};
}

void rn_ends_join(RnLooseEnds *ends, RnLooseEnds more) {
    if (!more.first)
        return;
    *(ends->first ? &ends->last->next : &ends->first) = more.first;
    ends->last = more.last;
}

void rn_ends_connect(RnLowering *lowering, RnLooseEnds ends, RnDraft *draft) {
    for (RnLooseEnd *end = ends.first; end; end = end->next) {
        if (end->label) {
            end->label->draft = draft;
            rn_ends_join(&ends, end->label->waiting);
        } else {
            rn_graph_add_wire(lowering->graph->graph, end->draft->node->id, end->draft->form->exits[end->exit].id,
                              draft->node->id, RN_PIN_RUN);
        }
    }
}

void rn_draft_run(RnLowering *lowering, RnDraft *draft) {
    rn_draft_settle(lowering, draft);
    add_draft(lowering, draft);
    if (!draft->node)
        return;
    if (lowering->comment)
        rn_settings_set(&draft->node->settings, "comment", rn_json_new_string(g_steal_pointer(&lowering->comment)));
    rn_ends_connect(lowering, lowering->ends, draft);
    lowering->ends = (RnLooseEnds){0};
    lowering->last_run = draft;
}

static void run_and_go_on(RnLowering *lowering, RnDraft *draft) {
    rn_draft_run(lowering, draft);
    for (unsigned i = 0; i < draft->form->exit_count; i++)
        rn_ends_join(&lowering->ends, rn_draft_exit(lowering, draft, i));
}

void rn_lowering_assign(RnLowering *lowering, unsigned line, RnNodeKind combine, RnTerm *place, RnTerm *value) {
    RnDraft *set = rn_draft_new(lowering, (RnFormKey){RN_NODE_SET, .combine = combine}, line);
    set->inputs[0] = place;
    set->inputs[1] = value;
    run_and_go_on(lowering, set);
}

/* Operands that wait while an action runs */

void rn_pending_push(RnLowering *lowering, RnPending pending) {
    if (lowering->pending)
        g_array_append_val(lowering->pending, pending);
}

void rn_pending_pop(RnLowering *lowering, unsigned count) {
    if (lowering->pending)
        g_array_set_size(lowering->pending, lowering->pending->len - count);
}

static void store(RnLowering *lowering, RnTerm *term, unsigned line) {
    if (!term || !term->draft || term->draft->key.kind == RN_NODE_SELF)
        return;
    /* No expression can assign, so only a collection's own actions can change what a run remembers. */
    bool can_be_updated = term->is_named && term->type && term->type->kind > RN_TYPE_TEXT;
    if ((!term->draft->form || rn_form_stores_outputs(term->draft->form)) && !can_be_updated)
        return;
    RnDraft *let = rn_draft_new(lowering, (RnFormKey){RN_NODE_LET}, line);
    let->inputs[0] = rn_arena_copy(lowering->arena, term, sizeof *term);
    run_and_go_on(lowering, let);
    *term = *rn_output_term(lowering, let, 0);
}

/* A place is not read yet, but which place it is has been decided. */
static void store_path(RnLowering *lowering, RnTerm *place, unsigned line) {
    const RnDraft *draft = place ? place->draft : NULL;
    if (!draft || !draft->form || draft->node)
        return;
    if (draft->form->kind == RN_NODE_ITEM || draft->form->kind == RN_NODE_MEMBER)
        store_path(lowering, draft->inputs[0], line);
    if (draft->form->kind == RN_NODE_ITEM || (draft->form->kind == RN_NODE_GET && draft->form->has_target))
        store(lowering, draft->inputs[draft->form->input_count - 1], line);
}

static void open_guard(RnLowering *lowering, RnGuard *guard, unsigned line) {
    guard->result = rn_draft_new(lowering, (RnFormKey){RN_NODE_LET}, line);
    run_and_go_on(lowering, guard->result);
    guard->branch = rn_draft_new(lowering, (RnFormKey){RN_NODE_BRANCH}, line);
    guard->branch->inputs[0] = guard->condition;
    rn_draft_run(lowering, guard->branch);
    lowering->ends = rn_draft_exit(lowering, guard->branch, !guard->side);
}

void rn_draft_act(RnLowering *lowering, RnDraft *draft) {
    if (lowering->takes_values_only) {
        rn_lowering_fail(lowering, draft->line, RN_PROBLEM_NOT_A_VALUE,
                         _("“%s” is an action, and only values can go here. Run it first and use its result."),
                         draft->form->signature.title);
        draft->form = rn_form_get(lowering->scope, lowering->graph, (RnFormKey){RN_NODE_UNKNOWN});
        return;
    }
    const char *comment = g_steal_pointer(&lowering->comment);
    for (unsigned i = 0; i < lowering->pending->len; i++) {
        RnPending *pending = &g_array_index(lowering->pending, RnPending, i);
        if (pending->guard && !pending->guard->branch)
            open_guard(lowering, pending->guard, draft->line);
        else if (pending->is_place)
            store_path(lowering, pending->term, draft->line);
        else
            store(lowering, pending->term, draft->line);
    }
    lowering->comment = comment;
    run_and_go_on(lowering, draft);
}
