/* Lowers statements and entries. Text has no control flow of its own: each construct is nodes and run wires. */
#include "graph/model/brain.h"
#include "graph/text/lowering.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "runtime/schema/maxima.h"

#include <string.h>

static void lower_block(RnLowering *lowering, const RnStatement *first);

/* Names */

static void define(RnLowering *lowering, const char *name, const RnTerm *term) {
    RnLocal *local =
        RN_MAKE(lowering->arena, RnLocal, name, *term, g_hash_table_lookup(lowering->visible, name), lowering->locals);
    lowering->locals = local;
    g_hash_table_insert(lowering->visible, (char *)name, local);
    g_hash_table_insert(lowering->latest, (char *)name, local);
    RnDraft *ahead = g_hash_table_lookup(lowering->aheads, name);
    if (ahead && !ahead->stands_for && term->draft && term->draft->node)
        ahead->stands_for = &local->term;
}

static void name_output(RnLowering *lowering, RnDraft *draft, unsigned output, const char *name) {
    if (strcmp(name, "_") == 0)
        return;
    if (draft->node)
        rn_node_set_output_name(draft->node, draft->form->outputs[output].id, name);
    define(lowering, name, rn_output_term(lowering, draft, output));
}

static void name_outputs(RnLowering *lowering, RnDraft *draft, const RnExpression *names) {
    for (unsigned i = 0; names; names = names->next, i++) {
        if (i < draft->form->output_count || !draft->node)
            name_output(lowering, draft, i, names->name);
        else
            define(lowering, names->name,
                   rn_lowering_fail(lowering, names->line, RN_PROBLEM_WRONG_TYPE,
                                    _("“%s” has no result left for “%s”."), draft->form->signature.title, names->name));
    }
}

static void forget_since(RnLowering *lowering, const RnLocal *outer) {
    for (; lowering->locals != outer; lowering->locals = lowering->locals->previous) {
        const RnLocal *local = lowering->locals;
        if (local->shadowed)
            g_hash_table_insert(lowering->visible, (char *)local->name, local->shadowed);
        else
            g_hash_table_remove(lowering->visible, local->name);
    }
}

/* Statements */

/* Lowers the block that an exit leads to, and gives its loose ends. */
static RnLooseEnds lower_arm(RnLowering *lowering, RnDraft *draft, unsigned exit, const RnArm *arm) {
    lowering->ends = rn_draft_exit(lowering, draft, exit);
    lower_block(lowering, arm ? arm->body : NULL);
    return lowering->ends;
}

void rn_lower_body(RnLowering *lowering, RnDraft *draft, unsigned exit, const RnArm *arm, const RnExpression *names) {
    name_outputs(lowering, draft, names);
    lower_arm(lowering, draft, exit, arm);
    forget_since(lowering, NULL);
    lowering->ends = (RnLooseEnds){0};
}

static RnDraft *draft_with_inputs(RnLowering *lowering, const RnStatement *statement, const char *subject) {
    RnDraft *draft = rn_draft_new(lowering, (RnFormKey){statement->node_kind, subject}, statement->line);
    rn_lower_arguments(lowering, draft, draft->form->has_target, statement->values);
    return draft;
}

/* The draft of a call that has no effects and is not in the graph yet, now with run pins; or NULL. */
static RnDraft *take_value_call(RnLowering *lowering, const RnTerm *term) {
    RnDraft *draft = term->is_whole_call ? term->draft : NULL;
    if (!draft || draft->form->runs || draft->form->kind != RN_NODE_CALL)
        return NULL;
    draft->key.is_run_wired = true;
    draft->form = rn_form_get(lowering->scope, lowering->graph, draft->key);
    return draft;
}

static RnDraft *run_test(RnLowering *lowering, RnTerm *condition, unsigned line) {
    bool has_exits = condition->is_whole_call && condition->draft->form->is_condition;
    RnDraft *branch = has_exits ? take_value_call(lowering, condition) : NULL;
    if (!branch) {
        branch = rn_draft_new(lowering, (RnFormKey){RN_NODE_BRANCH}, line);
        branch->inputs[0] = condition;
    }
    rn_draft_run(lowering, branch);
    return branch;
}

static void lower_if(RnLowering *lowering, const RnArm *arm) {
    RnLooseEnds done = {0};
    for (; arm && arm->test; arm = arm->next) {
        RnDraft *branch = run_test(lowering, rn_lower_expression(lowering, arm->test, NULL), arm->test->line);
        rn_ends_join(&done, lower_arm(lowering, branch, 0, arm));
        lowering->ends = rn_draft_exit(lowering, branch, 1);
    }
    lower_block(lowering, arm ? arm->body : NULL);
    rn_ends_join(&done, lowering->ends);
    lowering->ends = done;
}

/* Sends each exit to an arm, in order, and joins them again. */
static void lower_arms(RnLowering *lowering, RnDraft *draft, const RnArm *arm) {
    RnLooseEnds done = {0};
    rn_draft_run(lowering, draft);
    for (unsigned exit = 0; exit < draft->form->exit_count; exit++, arm = arm ? arm->next : NULL) {
        RnLooseEnds ends = lower_arm(lowering, draft, exit, arm);
        /* Where a step ends, its sequence goes on to the next. */
        if (draft->form->kind != RN_NODE_SEQUENCE || exit == draft->form->exit_count - 1)
            rn_ends_join(&done, ends);
    }
    lowering->ends = done;
}

static void lower_counted(RnLowering *lowering, const RnStatement *statement) {
    RnFormKey key = {statement->node_kind};
    for (const RnArm *arm = statement->arms; arm; arm = arm->next)
        key.count += key.kind == RN_NODE_SEQUENCE || arm->test;
    if (key.count > RN_MAX_PINS) {
        rn_lowering_fail(lowering, statement->line, RN_PROBLEM_LIMIT, _("This is past the limit of %d cases or steps."),
                         RN_MAX_PINS);
        return;
    }
    RnDraft *draft = rn_draft_new(lowering, key, statement->line);
    if (key.kind == RN_NODE_SWITCH) {
        RnTerm **input = draft->inputs;
        *input++ = rn_lower_expression(lowering, statement->values, NULL);
        lowering->takes_values_only = true;
        for (const RnArm *arm = statement->arms; arm && arm->test; arm = arm->next)
            *input++ = rn_lower_expression(lowering, arm->test, draft->inputs[0]->type);
        lowering->takes_values_only = false;
    }
    lower_arms(lowering, draft, statement->arms);
}

static void lower_while(RnLowering *lowering, const RnStatement *statement) {
    /* The loop comes first, so that actions in its condition are inside it. Its input follows once that is known. */
    RnDraft *loop = rn_draft_new(lowering, (RnFormKey){RN_NODE_WHILE}, statement->line);
    rn_draft_run(lowering, loop);
    lowering->ends = rn_draft_exit(lowering, loop, 0);
    RnTerm *condition = rn_lower_expression(lowering, statement->values, NULL);
    if (lowering->last_run != loop) {
        RnDraft *branch = run_test(lowering, condition, statement->line);
        lowering->ends = rn_draft_exit(lowering, branch, 1);
        rn_draft_run(lowering, rn_draft_new(lowering, (RnFormKey){RN_NODE_BREAK}, statement->line));
        lowering->ends = rn_draft_exit(lowering, branch, 0);
        condition = rn_literal_term(lowering, &rn_type_bool, rn_json_new_bool(true));
    }
    loop->inputs[0] = condition;
    rn_draft_add_inputs(lowering, loop);
    lower_block(lowering, statement->arms->body);
    lowering->ends = rn_draft_exit(lowering, loop, 1);
}

static void lower_loop(RnLowering *lowering, const RnStatement *statement) {
    RnDraft *loop = draft_with_inputs(lowering, statement, NULL);
    const RnLocal *outer = lowering->locals;
    rn_draft_run(lowering, loop);
    name_outputs(lowering, loop, statement->names);
    lower_arm(lowering, loop, 0, statement->arms);
    forget_since(lowering, outer);
    lowering->ends = rn_draft_exit(lowering, loop, 1);
}

static void lower_let(RnLowering *lowering, const RnStatement *statement) {
    RnDraft *let = rn_draft_new(lowering, (RnFormKey){RN_NODE_LET, statement->type}, statement->line);
    RnTerm *term =
        statement->values ? rn_lower_expression(lowering, statement->values, let->form->type) : rn_unset_term(lowering);
    bool takes_several = statement->names->next != NULL;
    RnDraft *call = takes_several ? take_value_call(lowering, term) : NULL;
    if (call)
        rn_draft_act(lowering, call);
    /* An action's results are remembered already, and need only names. */
    if (term->is_whole_call && term->draft->form->runs && !statement->type) {
        name_outputs(lowering, term->draft, statement->names);
        return;
    }
    if (let->form->kind == RN_NODE_LET) {
        let->inputs[0] = term;
        rn_draft_act(lowering, let);
    }
    name_outputs(lowering, let, statement->names);
}

static void lower_assignment(RnLowering *lowering, const RnStatement *statement) {
    RnTerm *place = rn_lower_expression(lowering, statement->target, NULL), old = *place;
    RnNodeKind combine = statement->node_kind;
    rn_pending_push(lowering, (RnPending){place, .is_place = true});
    rn_pending_push(lowering, (RnPending){combine == RN_NODE_SET ? NULL : &old});
    RnTerm *value = rn_lower_expression(lowering, statement->values, place->type);
    rn_pending_pop(lowering, 2);
    if (old.draft != place->draft) {
        value = rn_value_term(lowering, (RnFormKey){combine}, statement->line,
                              rn_arena_copy(lowering->arena, &old, sizeof old), value);
        combine = RN_NODE_SET;
    }
    const RnDraft *get = place->draft;
    if (!get || get->key.kind != RN_NODE_GET || place->is_named) {
        rn_lowering_assign(lowering, statement->line, combine, place, value);
        return;
    }
    RnDraft *set =
        rn_draft_new(lowering, (RnFormKey){RN_NODE_SET, get->key.subject, .combine = combine}, statement->line);
    if (set->form->has_target)
        set->inputs[0] = get->inputs[0];
    set->inputs[set->form->has_target] = value;
    rn_draft_act(lowering, set);
}

static void lower_send(RnLowering *lowering, const RnStatement *statement) {
    RnDraft *send = draft_with_inputs(lowering, statement, statement->subject);
    if (statement->target && send->form->has_target) {
        for (unsigned i = 0; i < send->form->input_count; i++)
            rn_pending_push(lowering, (RnPending){send->inputs[i]});
        send->inputs[0] = rn_lower_expression(lowering, statement->target, NULL);
        rn_pending_pop(lowering, send->form->input_count);
    }
    rn_draft_act(lowering, send);
}

static void lower_return(RnLowering *lowering, const RnStatement *statement) {
    const char *function = statement->subject ? statement->subject : lowering->function;
    if (statement->values && !function && rn_graph_is_brain(lowering->graph->graph)) {
        RnStatement finish = {.node_kind = RN_NODE_FINISH, .line = statement->line, .values = statement->values};
        rn_draft_run(lowering, draft_with_inputs(lowering, &finish, NULL));
        return;
    }
    if (statement->values && !function) {
        rn_lowering_fail(lowering, statement->line, RN_PROBLEM_WRONG_TYPE,
                         _("Only a function that declares results can return a value, as in “function f(): number”."));
        return;
    }
    RnDraft *draft = draft_with_inputs(lowering, statement, function);
    unsigned given = rn_expressions_count(statement->values);
    if (given < draft->form->input_count)
        rn_lowering_fail(lowering, statement->line, RN_PROBLEM_MISSING_VALUE, _("This return gives no value for “%s”."),
                         draft->form->inputs[given].id);
    rn_draft_run(lowering, draft);
}

static void lower_node(RnLowering *lowering, const RnStatement *statement) {
    switch (statement->node_kind) {
    case RN_NODE_BRANCH:
        lower_if(lowering, statement->arms);
        break;
    case RN_NODE_SWITCH:
    case RN_NODE_SEQUENCE:
        lower_counted(lowering, statement);
        break;
    case RN_NODE_WHILE:
        lower_while(lowering, statement);
        break;
    case RN_NODE_REPEAT:
    case RN_NODE_FOR:
    case RN_NODE_FOR_EACH:
        lower_loop(lowering, statement);
        break;
    case RN_NODE_LET:
        lower_let(lowering, statement);
        break;
    case RN_NODE_SEND:
    case RN_NODE_BROADCAST:
        lower_send(lowering, statement);
        break;
    case RN_NODE_RETURN:
        lower_return(lowering, statement);
        break;
    default:
        lower_arms(lowering, draft_with_inputs(lowering, statement, statement->subject), statement->arms);
        break;
    }
}

static void lower_expression_statement(RnLowering *lowering, const RnExpression *expression) {
    bool is_call = expression->kind == RN_EXPRESSION_CALL || expression->kind == RN_EXPRESSION_AWAIT;
    RnTerm *term =
        is_call ? rn_lower_call(lowering, expression, NULL) : rn_lower_expression(lowering, expression, NULL);
    RnDraft *call = take_value_call(lowering, term);
    if (call)
        rn_draft_act(lowering, call);
    else
        rn_term_add(lowering, term, expression->line);
}

static void lower_jump(RnLowering *lowering, const RnStatement *statement) {
    RnLabel *label = g_hash_table_lookup(lowering->labels, statement->subject);
    if (!label) {
        label = RN_MAKE(lowering->arena, RnLabel, .line = statement->line);
        g_hash_table_insert(lowering->labels, (char *)statement->subject, label);
    }
    if (statement->kind == RN_STATEMENT_GOTO) {
        if (label->draft)
            rn_ends_connect(lowering, lowering->ends, label->draft);
        else
            rn_ends_join(&label->waiting, lowering->ends);
        lowering->ends = (RnLooseEnds){0};
    } else if (label->is_declared) {
        rn_lowering_fail(lowering, statement->line, RN_PROBLEM_DUPLICATE_NAME,
                         _("The name “%s” is used twice. Rename one of them."), statement->subject);
    } else {
        RnLooseEnd *end = RN_MAKE(lowering->arena, RnLooseEnd, .label = label);
        label->is_declared = true;
        rn_ends_join(&lowering->ends, (RnLooseEnds){end, end});
    }
}

static void lower_value(RnLowering *lowering, const RnStatement *statement) {
    RnDraft *typed = statement->type
                         ? rn_draft_new(lowering, (RnFormKey){RN_NODE_CONSTANT, statement->type}, statement->line)
                         : NULL;
    lowering->takes_values_only = true;
    RnTerm *term = rn_lower_expression(lowering, statement->values, typed ? typed->form->type : NULL);
    lowering->takes_values_only = false;
    if (typed && typed->form->type)
        term = rn_value_term(lowering, typed->key, statement->line, term, NULL);
    rn_term_add(lowering, term, statement->line);
    if (strcmp(statement->subject, "_") != 0)
        define(lowering, statement->subject, term);
}

void rn_lower_statement(RnLowering *lowering, const RnStatement *statement) {
    lowering->comment = statement->comment;
    switch (statement->kind) {
    case RN_STATEMENT_NODE:
        lower_node(lowering, statement);
        break;
    case RN_STATEMENT_EXPRESSION:
        lower_expression_statement(lowering, statement->values);
        break;
    case RN_STATEMENT_ASSIGN:
        lower_assignment(lowering, statement);
        break;
    case RN_STATEMENT_VALUE:
        lower_value(lowering, statement);
        break;
    case RN_STATEMENT_END:
        lowering->ends = (RnLooseEnds){0};
        break;
    default:
        lower_jump(lowering, statement);
        break;
    }
}

static void lower_block(RnLowering *lowering, const RnStatement *first) {
    const RnLocal *outer = lowering->locals;
    /* The checker reports a graph that is past the limit. */
    for (; first && lowering->graph->graph->nodes->len <= RN_MAX_NODES; first = first->next)
        rn_lower_statement(lowering, first);
    forget_since(lowering, outer);
}

/* Entries */

static bool binds_payload(const RnExpression *argument) {
    return argument->kind == RN_EXPRESSION_NAME && !argument->label && strcmp(argument->name, "self") != 0;
}

static void bind_payload(RnLowering *lowering, RnDraft *event, const RnExpression *argument) {
    const char *name = argument->alias ? argument->alias : argument->name;
    int output = rn_form_find_output(event->form, argument->name);
    if (output >= 0 || !event->node) {
        name_output(lowering, event, (unsigned)MAX(output, 0), name);
        return;
    }
    define(lowering, name,
           rn_lowering_fail(lowering, argument->line, RN_PROBLEM_UNKNOWN_NAME, _("“%s” brings nothing called “%s”."),
                            event->form->signature.title, argument->name));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    rn_parameters_list_ids(event->form->event->payload, names);
    rn_report_suggestion(lowering->diagnostics, argument->name, names);
}

static RnDraft *draft_entry(RnLowering *lowering, const RnStatement *entry) {
    RnFormKey key = {entry->node_kind, entry->subject, .hears_any_object = entry->hears_any_object};
    RnDraft *draft = rn_draft_new(lowering, key, entry->line);
    bool is_heard = key.kind == RN_NODE_ON || key.kind == RN_NODE_ON_MESSAGE;
    RnExpression *inputs = NULL, **last = &inputs;
    for (const RnExpression *argument = entry->values; argument; argument = argument->next) {
        if (is_heard && binds_payload(argument))
            continue;
        *last = rn_arena_copy(lowering->arena, argument, sizeof *argument);
        last = &(*last)->next;
        *last = NULL;
    }
    lowering->takes_values_only = true;
    bool has_source = draft->form->has_target || rn_form_find_output(draft->form, "@source") >= 0;
    if ((entry->target || entry->hears_any_object) && !has_source && draft->form->event)
        rn_lowering_fail(lowering, entry->line, RN_PROBLEM_SYNTAX,
                         _("“%s” does not happen to objects, so it takes no “of”."), draft->form->signature.title);
    else if (entry->target && draft->form->has_target)
        draft->inputs[0] = rn_lower_expression(lowering, entry->target, NULL);
    rn_lower_arguments(lowering, draft, draft->form->has_target, inputs);
    lowering->takes_values_only = false;
    rn_draft_run(lowering, draft);
    name_outputs(lowering, draft, entry->names);
    for (const RnExpression *argument = entry->values; is_heard && argument; argument = argument->next)
        if (binds_payload(argument))
            bind_payload(lowering, draft, argument);
    for (unsigned i = 0; key.kind == RN_NODE_FUNCTION && i < draft->form->output_count; i++)
        define(lowering, draft->form->outputs[i].id, rn_output_term(lowering, draft, i));
    return draft;
}

static void declare_ahead(RnLowering *lowering, const RnStatement *entry) {
    const RnType *type = rn_draft_new(lowering, (RnFormKey){RN_NODE_CONSTANT, entry->type}, entry->line)->form->type;
    RnDraft *draft = RN_MAKE(lowering->arena, RnDraft, .key = {RN_NODE_UNKNOWN, entry->subject}, .line = entry->line);
    g_hash_table_insert(lowering->aheads, (char *)entry->subject, draft);
    g_hash_table_insert(lowering->latest, (char *)entry->subject,
                        RN_MAKE(lowering->arena, RnLocal, entry->subject, {type, .draft = draft}));
}

static void lower_entry(RnLowering *lowering, const RnStatement *entry) {
    lowering->ends = (RnLooseEnds){0};
    lowering->function = NULL;
    lowering->comment = entry->comment;
    if (entry->kind == RN_STATEMENT_AHEAD) {
        declare_ahead(lowering, entry);
    } else if (entry->kind == RN_STATEMENT_UNUSED) {
        lower_block(lowering, entry->arms->body);
    } else if (entry->kind != RN_STATEMENT_NODE || !rn_node_kind_is_entry(entry->node_kind)) {
        rn_lower_brain(lowering, entry);
    } else {
        RnDraft *draft = draft_entry(lowering, entry);
        if (entry->node_kind == RN_NODE_FUNCTION && (!draft->node || draft->form->member->results->id))
            lowering->function = entry->subject;
        if (draft->node && entry->mode)
            rn_settings_set(&draft->node->settings, "mode", rn_json_new_string(entry->mode));
        if (draft->node && entry->event_name)
            rn_settings_set(&draft->node->settings, "name", rn_json_new_string(entry->event_name));
        rn_lower_body(lowering, draft, 0, entry->arms, NULL);
    }
}

static void tie_up(RnLowering *lowering) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    rn_table_list_keys(lowering->labels, names);
    for (unsigned i = 0; i < names->len; i++) {
        const RnLabel *label = g_hash_table_lookup(lowering->labels, names->pdata[i]);
        if (!label->is_declared)
            rn_lowering_fail(lowering, label->line, RN_PROBLEM_UNKNOWN_NAME, _("There is no label called “%s”."),
                             (char *)names->pdata[i]);
    }
    for (unsigned i = 0; i < lowering->late_wires->len; i += 2) {
        const RnDraft *ahead = lowering->late_wires->pdata[i];
        const RnTerm *term = ahead->stands_for;
        RnWire *wire = lowering->late_wires->pdata[i + 1];
        wire->from = g_strdup(term ? term->draft->node->id : "");
        wire->from_pin = g_strdup(term ? term->draft->form->outputs[term->output].id : "");
        if (!term)
            rn_lowering_fail(lowering, ahead->line, RN_PROBLEM_UNKNOWN_NAME, _("Nothing further on is called “%s”."),
                             ahead->key.subject);
    }
}

void rn_lower_graph(RnScope *scope, RnScopeGraph *graph, GPtrArray *callees, RnDiagnostics *diagnostics) {
    g_autoptr(RnArena) arena = rn_arena_new();
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(RnPending));
    RnLowering lowering = {
        scope,
        graph,
        arena,
        {graph->graph->file},
        diagnostics,
        .callees = callees,
        .pending = pending,
        .visible = rn_arena_new_name_table(arena),
        .latest = rn_arena_new_name_table(arena),
        .aheads = rn_arena_new_name_table(arena),
        .labels = rn_arena_new_name_table(arena),
        .late_wires = rn_arena_new_array(arena),
    };
    g_hash_table_remove_all(graph->graph->nodes_by_id);
    g_ptr_array_set_size(graph->graph->nodes, 0);
    g_ptr_array_set_size(graph->graph->wires, 0);
    const GPtrArray *nodes = graph->graph->nodes;
    graph->is_partial = false;
    graph->is_whole =
        rn_arena_keep(scope->arena, g_array_new(FALSE, FALSE, sizeof(bool)), (GDestroyNotify)g_array_unref);
    for (const RnStatement *entry = graph->graph->syntax->entries; entry; entry = entry->next) {
        lower_entry(&lowering, entry);
        while (graph->is_whole->len < nodes->len)
            g_array_append_vals(graph->is_whole, &(bool){!lowering.failed}, 1);
        graph->is_partial |= lowering.failed;
        lowering.failed = false;
    }
    tie_up(&lowering);
    graph->is_partial |= lowering.failed || nodes->len > RN_MAX_NODES;
    /* Wires between entries carry a gap from one to another. */
    if (g_hash_table_size(lowering.labels) + g_hash_table_size(lowering.aheads) > 0 || nodes->len > RN_MAX_NODES)
        g_array_set_size(graph->is_whole, 0);
}
