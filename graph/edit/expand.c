/* Expanding a call. Each parameter and result first gets a Remember node, which is right whatever the body does. Those
 * that turn out to be needless are then dissolved. */
#include "graph/edit/collapse.h"

#include "graph/edit/border.h"
#include "graph/edit/change.h"
#include "graph/edit/declarations.h"
#include "graph/edit/fragment.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "runtime/schema/i18n.h"

enum {
    SIDE_GAP = 280,
    HOLDER_GAP = 96,
};

typedef struct {
    RnEdit edit;
    const RnGraph *graph;
    const RnBorder *body;
    const RnDeclaration *function;
    const RnVertex *call, *entry;
    GArray *reads;      /* Of RnNamedRead, as they were. */
    GHashTable *copies; /* From the body's ids; any other new node leads to itself. */
    GPtrArray *returns; /* The ids of the copies of the Return nodes. */
    GPtrArray *holders; /* The ids of the Remember nodes. */
} Expansion;

/* What can be expanded */

static bool check_body(const RnBorder *body, const RnVertex *call, const RnVertex *entry, GError **error) {
    for (unsigned i = 0; i < body->graph->nodes->len; i++) {
        const RnVertex *vertex = body->analysis->vertices->pdata[i];
        bool is_return = vertex->form->kind == RN_NODE_RETURN;
        if (vertex == entry || !rn_border_holds(body, vertex->node->id))
            continue;
        if (is_return && vertex->first_step && vertex->first_step->context)
            return rn_edit_refuse(error, _("This function returns from inside a loop or Sequence, as no wire can."));
        if (!is_return && vertex->form->runs && call->run_wire_count == 0)
            return rn_edit_refuse(error, _("This function has steps, so only a call on a run can be expanded."));
    }
    return true;
}

/* Rewiring */

static const RnNode *node_of(const Expansion *expansion, const char *id) {
    return rn_graph_find_node(expansion->graph, id);
}

static const char *next_after(const Expansion *expansion, const char *node, const char *exit) {
    const RnWire *wire = rn_graph_find_wire(expansion->graph, node, exit, true);
    return wire ? wire->to : NULL;
}

/* Gives an input whatever another input has, be it a wire or a value. */
static void feed_like(RnEdit edit, const char *node, const char *pin, const RnNode *model, const char *model_pin,
                      JsonNode *fallback) {
    const RnWire *wire = rn_graph_find_wire(edit.document->graph, model->id, model_pin, false);
    const RnPinValue *value = rn_node_get_value(model, model_pin);
    rn_edit_clear_pin(edit, node, pin, false);
    if (wire)
        rn_edit_join(edit, wire->from, wire->from_pin, node, pin);
    else if (value && value->formula)
        rn_edit_set_formula(edit, node, pin, value->formula);
    else
        rn_edit_set_literal(edit, node, pin, value ? value->literal : fallback);
}

static GPtrArray *list_wires_from(const RnGraph *graph, const char *node, const char *pin) {
    GPtrArray *wires = g_ptr_array_new();
    for (unsigned i = 0; i < graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i];
        if (g_str_equal(wire->from, node) && g_str_equal(wire->from_pin, pin))
            g_ptr_array_add(wires, wire);
    }
    return wires;
}

/* Makes what reads an output read what is in an input. */
static void bypass(RnEdit edit, const char *source, const char *output, const RnNode *model, const char *input,
                   JsonNode *fallback) {
    g_autoptr(GPtrArray) wires = list_wires_from(edit.document->graph, source, output);
    for (unsigned i = 0; i < wires->len; i++)
        feed_like(edit, ((RnWire *)wires->pdata[i])->to, ((RnWire *)wires->pdata[i])->to_pin, model, input, fallback);
}

static void respell(RnEdit edit, const char *node, const char *old_name, const char *new_name) {
    g_autoptr(RnNode) copy = rn_node_copy(rn_graph_find_node(edit.document->graph, node));
    if (!g_str_equal(old_name, new_name) && rn_node_respell_local(copy, old_name, new_name))
        rn_change_replace_node(edit, g_steal_pointer(&copy));
}

/* Holding values */

static const char *add_before(Expansion *expansion, const char *type, const char *next) {
    const RnNode *place = node_of(expansion, next);
    const char *node = rn_edit_add_node(expansion->edit, type, NULL, (RnVec2){place->x, place->y - HOLDER_GAP});
    rn_edit_divert(expansion->edit, next, node);
    rn_edit_lead(expansion->edit, node, RN_PIN_THEN, next);
    g_hash_table_insert(expansion->copies, g_strdup(node), g_strdup(node));
    return node;
}

/* Adds a Remember node before `next`, to stand for a parameter of the entry or a result of the call. */
static const char *add_holder(Expansion *expansion, const RnVertex *source, const RnDeclaration *member,
                              const char *next) {
    RnEdit edit = expansion->edit;
    bool is_parameter = source == expansion->entry;
    const char *holder = add_before(expansion, "let", next);
    g_autofree char *name = rn_unused_local_name(expansion->graph, member->name);
    g_autoptr(JsonNode) type = rn_json_new_string(member->type ? member->type : "");
    rn_edit_set_setting(edit, holder, "valueType", type);
    rn_edit_set_output_name(edit, holder, "value", name);
    g_ptr_array_add(expansion->holders, (char *)holder);

    g_autoptr(GPtrArray) wires = list_wires_from(
        expansion->graph, is_parameter ? g_hash_table_lookup(expansion->copies, source->node->id) : source->node->id,
        member->name);
    for (unsigned i = 0; i < wires->len; i++)
        rn_edit_join(edit, holder, "value", ((RnWire *)wires->pdata[i])->to, ((RnWire *)wires->pdata[i])->to_pin);
    for (unsigned i = 0; i < expansion->reads->len; i++) {
        const RnNamedRead *read = &g_array_index(expansion->reads, RnNamedRead, i);
        const char *reader = is_parameter ? g_hash_table_lookup(expansion->copies, read->reader->id) : read->reader->id;
        if (reader && read->source == source && g_str_equal(read->output, member->name))
            respell(edit, reader, read->name, name);
    }
    return holder;
}

static bool is_set(const Expansion *expansion, const char *node, const char *pin) {
    return rn_graph_find_wire(expansion->graph, node, pin, false) || rn_node_get_value(node_of(expansion, node), pin);
}

/* Whether all the Returns give the one output, so that it can be read in the result's place. */
static bool give_the_same(const Expansion *expansion, const char *result) {
    const RnVertexInput *first = NULL;
    const GPtrArray *vertices = expansion->body->analysis->vertices;
    for (unsigned i = 0; i < vertices->len; i++) {
        const RnVertex *exit = vertices->pdata[i];
        bool is_ours = exit->form->kind == RN_NODE_RETURN && rn_border_holds(expansion->body, exit->node->id);
        int index = is_ours ? rn_form_find_input(exit->form, result) : -1;
        if (index < 0)
            continue;
        const RnVertexInput *input = &exit->inputs[index];
        first = first ? first : input;
        if (!input->from || input->from != first->from || input->output != first->output ||
            input->from == expansion->entry || !rn_form_stores_outputs(input->from->form) ||
            !rn_input_is_steady(input) || !rn_graph_find_wire(expansion->graph, exit->node->id, result, false))
            return false;
    }
    return first != NULL;
}

static bool is_read_by_name(const Expansion *expansion, const char *result) {
    for (unsigned i = 0; i < expansion->reads->len; i++) {
        const RnNamedRead *read = &g_array_index(expansion->reads, RnNamedRead, i);
        if (read->source == expansion->call && g_str_equal(read->output, result))
            return true;
    }
    return false;
}

/* A result that several Returns give is remembered before the body, and set at each of them. */
static void hold_result(Expansion *expansion, const RnDeclaration *result, bool is_decided) {
    RnEdit edit = expansion->edit;
    if (give_the_same(expansion, result->name) && !is_read_by_name(expansion, result->name)) {
        bypass(edit, expansion->call->node->id, result->name, node_of(expansion, expansion->returns->pdata[0]),
               result->name, NULL);
        return;
    }
    g_autoptr(GPtrArray) givers = g_ptr_array_new();
    for (unsigned i = 0; i < expansion->returns->len; i++)
        if (!is_decided || is_set(expansion, expansion->returns->pdata[i], result->name))
            g_ptr_array_add(givers, expansion->returns->pdata[i]);
    const char *holder =
        add_holder(expansion, expansion->call, result, givers->len == 1 ? givers->pdata[0] : expansion->call->node->id);
    for (unsigned i = 0; i < givers->len; i++) {
        const char *setter = givers->len == 1 ? holder : add_before(expansion, "set", givers->pdata[i]);
        if (setter != holder)
            rn_edit_join(edit, holder, "value", setter, "place");
        feed_like(edit, setter, "value", node_of(expansion, givers->pdata[i]), result->name, result->initial);
    }
}

/* A name that is in view wherever the holder's is: that of what it reads, if nothing else has it. Or NULL. */
static const char *find_other_name(RnEdit edit, const RnVertex *holder) {
    const RnVertexInput *input = &holder->inputs[0];
    if (!input->from || !rn_form_stores_outputs(input->from->form) || !rn_input_is_steady(input))
        return NULL;
    const RnNode *source = input->from->node;
    const char *output = input->from->form->outputs[input->output].id, *name = rn_local_name(source, output);
    if (name)
        return rn_graph_count_locals(edit.document->graph, name) == !!rn_node_get_output_name(source, output) ? name
                                                                                                              : NULL;
    name = rn_node_get_output_name(holder->node, "value");
    rn_edit_set_output_name(edit, source->id, output, name);
    return name;
}

static bool keeps_its_type(const RnVertex *holder, const RnGraph *graph) {
    return rn_graph_find_wire(graph, holder->node->id, "value", false) ||
           (!holder->inputs[0].from && holder->inputs[0].is_set && rn_type_is_evident(holder->outputs[0].type));
}

/* Whether the next node is all that reads it, once, before anything can have changed. */
static bool is_read_at_once(const RnVertex *holder) {
    const RnVertex *next = holder->exits[0];
    if (!next || next->run_wire_count != 1 || next->form->kind == RN_NODE_WHILE ||
        next->form->kind == RN_NODE_WAIT_UNTIL || holder->outputs[0].readers != 1)
        return false;
    for (unsigned i = 0; i < next->form->input_count; i++)
        if (next->inputs[i].from == holder)
            return true;
    return false;
}

static void dissolve_if_needless(RnEdit edit, RnScope *scope, const char *id) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(RnAnalysis) analysis = rn_analysis_new(scope, graph, NULL);
    g_autoptr(GArray) reads = rn_list_named_reads(analysis);
    const RnVertex *holder = rn_vertex_of(analysis, id);
    bool is_needed = holder->outputs[0].is_assigned ||
                     (!rn_input_is_steady(&holder->inputs[0]) && !is_read_at_once(holder)) ||
                     !keeps_its_type(holder, graph);
    if (is_needed && holder->outputs[0].readers > 0)
        return;
    const char *name = NULL;
    for (unsigned i = 0; i < reads->len; i++) {
        const RnNamedRead *read = &g_array_index(reads, RnNamedRead, i);
        if (read->source != holder)
            continue;
        if (!name && !(name = find_other_name(edit, holder)))
            return;
        respell(edit, read->reader->id, read->name, name);
    }
    bypass(edit, id, "value", holder->node, "value", NULL);
    g_autoptr(GHashTable) spent = rn_id_set_of(id);
    rn_edit_remove_nodes(edit, spent, true);
}

/* Ways out */

/* The Branch or Switch after the call, if all that it does is tell the Returns apart by a result; or NULL. */
static const RnVertex *find_chooser(const Expansion *expansion, const char **result) {
    const RnVertex *call = expansion->call, *next = call->form->exit_count > 0 ? call->exits[0] : NULL;
    if (!next || (next->form->kind != RN_NODE_BRANCH && next->form->kind != RN_NODE_SWITCH) ||
        next->run_wire_count != 1 || next->inputs[0].from != call || call->outputs[next->inputs[0].output].readers != 1)
        return NULL;
    *result = call->form->outputs[next->inputs[0].output].id;
    for (unsigned i = 1; i < next->form->input_count; i++)
        if (next->inputs[i].from)
            return NULL;
    for (unsigned i = 0; i < expansion->returns->len; i++) {
        const RnPinValue *value = rn_node_get_value(node_of(expansion, expansion->returns->pdata[i]), *result);
        if (!value || !value->literal ||
            rn_graph_find_wire(expansion->graph, expansion->returns->pdata[i], *result, false))
            return NULL;
    }
    return next;
}

static const char *choose_exit(const RnVertex *chooser, JsonNode *value) {
    unsigned exit = 0;
    if (chooser->form->kind == RN_NODE_BRANCH)
        exit = !rn_json_is_bool(value) || !json_node_get_boolean(value);
    else
        while (exit + 1 < chooser->form->exit_count && !rn_literal_equal(chooser->inputs[exit + 1].literal, value))
            exit++;
    return chooser->form->exits[exit].id;
}

static void expand_on_run(Expansion *expansion, GHashTable *spent) {
    RnEdit edit = expansion->edit;
    const RnDeclaration *function = expansion->function;
    const char *call = expansion->call->node->id, *outcome = NULL;
    const RnVertex *chooser = find_chooser(expansion, &outcome);
    for (unsigned i = 0; i < function->members->len; i++) {
        const RnDeclaration *parameter = function->members->pdata[i];
        feed_like(edit, add_holder(expansion, expansion->entry, parameter, call), "value", expansion->call->node,
                  parameter->name, parameter->initial);
    }
    const char *start = g_hash_table_lookup(expansion->copies, expansion->entry->node->id);
    for (unsigned i = 0; i < function->results->len; i++) {
        const RnDeclaration *result = function->results->pdata[i];
        int output = rn_form_find_output(expansion->call->form, result->name);
        if (output >= 0 && expansion->call->outputs[output].readers > 0 &&
            !(chooser && g_str_equal(result->name, outcome)))
            hold_result(expansion, result, chooser);
    }
    const char *first = next_after(expansion, start, RN_PIN_THEN);
    rn_edit_divert(edit, call, first ? first : next_after(expansion, call, RN_PIN_THEN));
    for (unsigned i = 0; i < expansion->body->ends->len; i++) {
        const RnWire *end = &g_array_index(expansion->body->ends, RnWire, i);
        rn_edit_lead(edit, g_hash_table_lookup(expansion->copies, end->from), end->from_pin,
                     next_after(expansion, call, RN_PIN_THEN));
    }
    for (unsigned i = 0; i < expansion->returns->len; i++) {
        const RnNode *exit = node_of(expansion, expansion->returns->pdata[i]);
        rn_edit_divert(edit, exit->id,
                       chooser ? next_after(expansion, chooser->node->id,
                                            choose_exit(chooser, rn_node_get_value(exit, outcome)->literal))
                               : next_after(expansion, call, RN_PIN_THEN));
    }
    if (chooser)
        g_hash_table_add(spent, g_strdup(chooser->node->id));
}

/* With no run to remember anything on, formulas that name a parameter become nodes. */
static void expand_as_value(Expansion *expansion) {
    RnEdit edit = expansion->edit;
    const RnDeclaration *function = expansion->function;
    for (unsigned i = 0; i < expansion->reads->len; i++) {
        const RnNamedRead *read = &g_array_index(expansion->reads, RnNamedRead, i);
        if (read->source == expansion->entry && rn_border_holds(expansion->body, read->reader->id))
            rn_edit_unfold_formula(edit, expansion->body->analysis, read->reader, read->pin, expansion->copies);
    }
    for (unsigned i = 0; i < function->members->len; i++) {
        const RnDeclaration *parameter = function->members->pdata[i];
        bypass(edit, g_hash_table_lookup(expansion->copies, expansion->entry->node->id), parameter->name,
               expansion->call->node, parameter->name, parameter->initial);
    }
    for (unsigned i = 0; expansion->returns->len > 0 && i < function->results->len; i++) {
        const RnDeclaration *result = function->results->pdata[i];
        bypass(edit, expansion->call->node->id, result->name, node_of(expansion, expansion->returns->pdata[0]),
               result->name, result->initial);
    }
}

/* A local at the call must not come to hide a variable from the body's formulas. */
static void qualify_hidden_variables(const RnAnalysis *analysis, const char *call, RnGraph *fragment) {
    const RnGraph *graph = analysis->graph->graph;
    for (unsigned i = graph->nodes->len; i < analysis->vertices->len; i++) {
        const RnVertex *part = analysis->vertices->pdata[i];
        RnNode *reader = rn_graph_find_node(fragment, part->node->id);
        if (!reader || part->form->kind != RN_NODE_GET || part->form->owner.descriptor)
            continue;
        const char *name = part->form->field->about.id;
        g_autoptr(GHashTable) hidden = rn_nodes_seeing_local(graph, analysis, name);
        g_autofree char *qualified = g_strconcat("this.", name, NULL);
        if (g_hash_table_contains(hidden, call))
            rn_node_respell_local(reader, name, qualified);
    }
}

GHashTable *rn_edit_expand(RnEdit edit, const RnAnalysis *analysis, const char *call, GError **error) {
    const RnGraph *graph = edit.document->graph;
    const RnVertex *caller = rn_vertex_of(analysis, call);
    const RnNode *entry =
        caller && caller->form->kind == RN_NODE_CALL ? rn_graph_find_entry(graph, caller->node->subject) : NULL;
    if (!entry || !caller->form->function || rn_vertex_of(analysis, entry->id)->form->kind != RN_NODE_FUNCTION) {
        rn_edit_refuse(error, _("Only a call to a function of this graph can be expanded."));
        return NULL;
    }
    g_autoptr(GHashTable) nodes = rn_id_set_new();
    rn_graph_add_body(graph, entry, nodes);
    g_auto(RnBorder) body = rn_border_survey(graph, analysis, nodes, entry->id);
    if (!check_body(&body, caller, rn_vertex_of(analysis, entry->id), error))
        return NULL;

    g_autoptr(GArray) reads = rn_list_named_reads(analysis);
    g_autoptr(GPtrArray) returns = g_ptr_array_new();
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    g_autoptr(RnGraph) fragment = rn_fragment_new(graph, nodes);
    g_ptr_array_set_size(fragment->declarations, 0);
    qualify_hidden_variables(analysis, call, fragment);
    RnVec2 offset = {caller->node->x - entry->x - SIDE_GAP, caller->node->y - entry->y};
    g_autoptr(GHashTable) copies = rn_edit_insert_fragment(edit, analysis->scope, fragment, offset);
    g_autoptr(GHashTable) spent = rn_id_set_of(call);
    g_hash_table_add(spent, g_strdup(g_hash_table_lookup(copies, entry->id)));
    for (unsigned i = 0; i < fragment->nodes->len; i++) {
        const RnNode *node = fragment->nodes->pdata[i];
        if (g_str_equal(node->type, "return")) {
            g_ptr_array_add(returns, g_hash_table_lookup(copies, node->id));
            g_hash_table_add(spent, g_strdup(g_hash_table_lookup(copies, node->id)));
        }
    }
    Expansion expansion = {
        edit,   graph,   &body,  caller->form->function->declaration, caller, rn_vertex_of(analysis, entry->id), reads,
        copies, returns, holders};
    if (caller->run_wire_count > 0)
        expand_on_run(&expansion, spent);
    else
        expand_as_value(&expansion);
    rn_edit_remove_nodes(edit, spent, false);
    for (unsigned i = holders->len; i-- > 0;)
        dissolve_if_needless(edit, analysis->scope, holders->pdata[i]);

    GHashTable *added = rn_id_set_new();
    GHashTableIter iter;
    void *copy;
    for (g_hash_table_iter_init(&iter, copies); g_hash_table_iter_next(&iter, NULL, &copy);)
        if (rn_graph_find_node(graph, copy))
            g_hash_table_add(added, g_strdup(copy));
    return added;
}
