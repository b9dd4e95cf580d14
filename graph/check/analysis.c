#include "graph/check/checked.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

enum {
    /* Steps and values that many wires share are counted once for each use. Real graphs take about 30 a node. */
    LEAST_WORK = 2000000,
    WORK_PER_NODE = 200,
};

RnVertex *rn_vertex_new(RnAnalysis *analysis, const RnForm *form, const RnNode *node, const char *formula_pin) {
    RnArena *arena = analysis->arena;
    RnVertex *vertex =
        RN_MAKE(arena, RnVertex, form, node, formula_pin, analysis->vertices->len,
                RN_NEW(arena, RnVertexInput, form->input_count), RN_NEW(arena, RnOutput, form->output_count),
                RN_NEW(arena, RnVertex *, form->exit_count));
    g_ptr_array_add(analysis->vertices, vertex);
    return vertex;
}

RnPlace rn_vertex_place(const RnAnalysis *analysis, const RnVertex *vertex, const char *pin) {
    return (RnPlace){analysis->graph->graph->file, vertex->node->line, vertex->node->id,
                     vertex->formula_pin ? vertex->formula_pin : pin};
}

void rn_vertex_report(RnAnalysis *analysis, const RnVertex *vertex, const char *pin, RnProblem problem,
                      const char *format, ...) {
    va_list args;
    va_start(args, format);
    rn_report_valist(analysis->diagnostics, problem, rn_vertex_place(analysis, vertex, pin), format, args);
    va_end(args);
}

bool rn_analysis_spend(RnAnalysis *analysis, const RnVertex *vertex, size_t work) {
    if (work < analysis->work_left) {
        analysis->work_left -= work;
        return true;
    }
    /* With no node, so that it stays an error whether or not the node runs. */
    if (analysis->work_left > 0)
        rn_report(
            analysis->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){analysis->graph->graph->file, vertex->node->line},
            _("This graph is past the limit of how tangled one can be. Move what many wires share into functions."));
    analysis->work_left = 0;
    return false;
}

/* Nodes and wires */

static void add_stray_pin(GArray *pins, const char *id) {
    static const RnParameter about = {"", .type = &rn_type_any};
    for (unsigned i = 0; i < pins->len; i++)
        if (strcmp(g_array_index(pins, RnPin, i).id, id) == 0)
            return;
    RnPin pin = {id, id + (rn_pin_is_run(id) || *id == '@'), &rn_type_any, &about};
    if (pins->len < RN_MAX_PINS && rn_pin_is_run(id))
        g_array_prepend_vals(pins, &(RnPin){pin.id, pin.label}, 1);
    else if (pins->len < RN_MAX_PINS)
        g_array_append_val(pins, pin);
}

static unsigned count_run_pins(const GArray *pins) {
    unsigned count = 0;
    while (count < pins->len && !g_array_index(pins, RnPin, count).type)
        count++;
    return count;
}

/* An unknown node keeps the pins that its wires and values name, so that it can be drawn and what follows it checked.
 */
static const RnForm *guess_form(RnAnalysis *analysis, const RnForm *unknown, const RnNode *node,
                                const GPtrArray *wires) {
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(RnPin));
    g_autoptr(GArray) outputs = g_array_new(FALSE, FALSE, sizeof(RnPin));
    for (unsigned i = 0; wires && i < wires->len; i++) {
        const RnWire *wire = wires->pdata[i];
        if (strcmp(wire->from, node->id) == 0)
            add_stray_pin(outputs, wire->from_pin);
        if (strcmp(wire->to, node->id) == 0)
            add_stray_pin(inputs, wire->to_pin);
    }
    for (unsigned i = 0; node->values && i < node->values->len; i++)
        add_stray_pin(inputs, g_array_index(node->values, RnPinValue, i).pin);
    RnForm *form = rn_arena_copy(analysis->arena, unknown, sizeof *unknown);
    unsigned run_inputs = count_run_pins(inputs);
    form->signature.input_count = inputs->len;
    form->signature.output_count = outputs->len;
    form->signature.inputs = rn_arena_copy(analysis->arena, inputs->data, inputs->len * sizeof(RnPin));
    form->signature.outputs = rn_arena_copy(analysis->arena, outputs->data, outputs->len * sizeof(RnPin));
    form->exit_count = count_run_pins(outputs);
    form->input_count = inputs->len - run_inputs;
    form->output_count = outputs->len - form->exit_count;
    form->exits = form->signature.outputs;
    form->inputs = form->signature.inputs + run_inputs;
    form->outputs = form->signature.outputs + form->exit_count;
    form->runs = run_inputs > 0 || form->exit_count > 0;
    return form;
}

static GHashTable *index_wires(RnArena *arena, const RnGraph *graph) {
    GHashTable *wires = rn_arena_new_name_table(arena);
    for (unsigned i = 0; i < 2 * graph->wires->len; i++) {
        RnWire *wire = graph->wires->pdata[i / 2];
        char *id = i % 2 ? wire->to : wire->from;
        if (!g_hash_table_contains(wires, id))
            g_hash_table_insert(wires, id, rn_arena_new_array(arena));
        g_ptr_array_add(g_hash_table_lookup(wires, id), wire);
    }
    return wires;
}

static void note_node(RnAnalysis *analysis, RnVertex *vertex) {
    const RnForm *form = vertex->form;
    const RnNode *node = vertex->node;
    const char *event_name =
        form->kind < RN_NODE_FUNCTION ? rn_settings_get_string(node->settings, "name", NULL) : NULL;
    if (event_name)
        g_hash_table_add(analysis->event_names, (char *)event_name);
    if (rn_node_kind_is_latch(form->kind) && form->name && !g_hash_table_contains(analysis->latches, form->name))
        g_hash_table_insert(analysis->latches, (char *)form->name, vertex);
    for (unsigned i = 0; form->runs && i < form->input_count; i++)
        analysis->adds_components |= form->inputs[i].about->hint == RN_HINT_COMPONENT;
    for (unsigned i = 0; !analysis->names_in_view && node->values && i < node->values->len; i++)
        if (g_array_index(node->values, RnPinValue, i).formula)
            analysis->names_in_view = rn_arena_new_name_table(analysis->arena);
}

static void add_nodes(RnAnalysis *analysis, const RnGraph *graph) {
    g_autoptr(GHashTable) run_wired = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        if (rn_pin_is_run(wire->to_pin))
            g_hash_table_add(run_wired, wire->to);
        if (rn_pin_is_run(wire->from_pin))
            g_hash_table_add(run_wired, wire->from);
    }
    GHashTable *wires = NULL;
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        const RnForm *form =
            rn_form_of_node(analysis->scope, analysis->graph, node, g_hash_table_contains(run_wired, node->id));
        if (form->kind == RN_NODE_UNKNOWN) {
            wires = wires ? wires : index_wires(analysis->arena, graph);
            form = guess_form(analysis, form, node, g_hash_table_lookup(wires, node->id));
        }
        RnVertex *vertex = rn_vertex_new(analysis, form, node, NULL);
        g_hash_table_insert(analysis->by_id, node->id, vertex);
        rn_form_report(form, rn_vertex_place(analysis, vertex, NULL), analysis->diagnostics);
        note_node(analysis, vertex);
    }
}

static void add_wire(RnAnalysis *analysis, const RnWire *wire) {
    RnVertex *from = g_hash_table_lookup(analysis->by_id, wire->from),
             *to = g_hash_table_lookup(analysis->by_id, wire->to);
    if (!from || !to) {
        RnPlace place =
            from || to ? rn_vertex_place(analysis, from ? from : to, NULL) : (RnPlace){analysis->graph->graph->file};
        if (!analysis->graph->is_partial)
            rn_report(analysis->diagnostics, RN_PROBLEM_BAD_WIRE, place,
                      _("A wire joins the node “%s”, which is not there."), from ? wire->to : wire->from);
        return;
    }
    bool is_run = rn_pin_is_run(wire->from_pin);
    int output =
        is_run ? rn_form_find_exit(from->form, wire->from_pin) : rn_form_find_output(from->form, wire->from_pin);
    int input = rn_form_find_input(to->form, wire->to_pin);
    if (is_run != rn_pin_is_run(wire->to_pin)) {
        rn_vertex_report(analysis, to, wire->to_pin, RN_PROBLEM_BAD_WIRE,
                         _("A run pin and a value pin cannot be joined."));
    } else if (output < 0 || (is_run ? !rn_signature_find_input(&to->form->signature, wire->to_pin) : input < 0)) {
        rn_vertex_report(analysis, is_run ? from : to, NULL, RN_PROBLEM_BAD_WIRE,
                         _("“%s” has no pin “%s”. Remove its wire."), (output < 0 ? from : to)->form->signature.title,
                         output < 0 ? wire->from_pin : wire->to_pin);
    } else if (is_run ? from->exits[output] != NULL : to->inputs[input].is_set) {
        rn_vertex_report(analysis, is_run ? from : to, is_run ? wire->from_pin : wire->to_pin, RN_PROBLEM_BAD_WIRE,
                         is_run ? _("Two wires leave this exit. Put a Sequence there to do both.")
                                : _("Two wires lead into this pin. Remove one."));
    } else if (is_run) {
        from->exits[output] = to;
        to->run_wire_count++;
    } else {
        to->inputs[input] = (RnVertexInput){.from = from, .output = (unsigned)output, .is_set = true};
    }
}

/* Flows */

static bool is_entry(const RnVertex *vertex) {
    if (vertex->form->kind == RN_NODE_UNKNOWN)
        return vertex->form->exit_count > 0 && vertex->run_wire_count == 0 && !vertex->branch;
    return rn_node_kind_is_entry(vertex->form->kind);
}

static void check_flow(RnAnalysis *analysis, RnVertex *entry) {
    RnFlow *flow = rn_flow_new(analysis, entry, RN_EVERY_EXIT);
    if (flow) {
        rn_flow_check(analysis, flow);
        g_ptr_array_add(analysis->flows, flow);
    }
}

/* A function that has no nodes yet is an empty one. */
static RnVertex *stand_in_for_start(RnAnalysis *analysis, const RnUserFunction *function) {
    RnNode *node = RN_MAKE(analysis->arena, RnNode, (char *)function->member->id, .line = function->declaration->line);
    RnFormKey key = {RN_NODE_FUNCTION, function->member->id};
    return rn_vertex_new(analysis, rn_form_get(analysis->scope, analysis->graph, key), node, NULL);
}

static void check_flows(RnAnalysis *analysis, const RnGraph *graph) {
    g_autoptr(GHashTable) started = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        RnVertex *vertex = analysis->vertices->pdata[i];
        if (vertex->form->kind == RN_NODE_FUNCTION && !g_hash_table_add(started, vertex->form->function) &&
            vertex->node->line == 0)
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_DUPLICATE_NAME,
                             _("The function “%s” starts in two places. Remove one."), vertex->form->member->id);
        if (is_entry(vertex))
            check_flow(analysis, vertex);
    }
    for (unsigned i = 0; i < analysis->graph->function_list->len; i++) {
        const RnUserFunction *function = analysis->graph->function_list->pdata[i];
        if (!g_hash_table_contains(started, function))
            check_flow(analysis, stand_in_for_start(analysis, function));
    }
}

static void flag_followers(RnVertex *first) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    first->is_flagged = true;
    g_ptr_array_add(pending, first);
    while (pending->len > 0) {
        const RnVertex *vertex = g_ptr_array_steal_index(pending, pending->len - 1);
        for (unsigned i = 0; i < vertex->form->exit_count; i++) {
            RnVertex *next = vertex->exits[i];
            if (next && !next->is_flagged && !next->is_live) {
                next->is_flagged = true;
                g_ptr_array_add(pending, next);
            }
        }
    }
}

/* One warning stands for a whole row of nodes that never run. */
static void check_leftovers(RnAnalysis *analysis, const RnGraph *graph) {
    for (unsigned i = 0; i < graph->nodes->len; i++)
        rn_vertex_settle(analysis, analysis->vertices->pdata[i]);
    for (int takes_wired = 0; takes_wired <= 1 && analysis->work_left > 0; takes_wired++) {
        for (unsigned i = 0; i < graph->nodes->len; i++) {
            RnVertex *vertex = analysis->vertices->pdata[i];
            const RnForm *form = vertex->form;
            if (vertex->is_live || vertex->is_flagged || form->signature.role == RN_ROLE_UNKNOWN ||
                (vertex->run_wire_count > 0) != takes_wired || rn_vertex_is_near_gap(analysis, vertex))
                continue;
            unsigned readers = 0;
            for (unsigned output = 0; output < form->output_count; output++)
                readers += vertex->outputs[output].readers;
            if (vertex->branch && !vertex->branch->parent)
                rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_UNREACHABLE,
                                 _("“%s” is not joined to a brain’s tree or machine, so it never runs."),
                                 form->signature.title);
            else if (form->runs && !vertex->branch)
                rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_UNREACHABLE,
                                 _("“%s” is unreachable: no event leads to it, so it never runs."),
                                 form->signature.title);
            else if (readers == 0 && !vertex->branch)
                rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_UNUSED_VALUE, _("Nothing uses the value of “%s”."),
                                 form->signature.title);
            flag_followers(vertex);
        }
    }
}

/* Half-made nodes that never run do not stop a game from playing. */
static void hand_over_problems(RnAnalysis *analysis, RnDiagnostics *diagnostics) {
    RnDiagnostics *own = g_steal_pointer(&analysis->diagnostics);
    for (unsigned i = 0; i < own->len; i++) {
        RnDiagnostic *diagnostic = own->pdata[i];
        const RnVertex *vertex =
            diagnostic->place.node ? g_hash_table_lookup(analysis->by_id, diagnostic->place.node) : NULL;
        if (vertex && !vertex->is_live)
            diagnostic->severity = RN_SEVERITY_WARNING;
    }
    rn_diagnostics_absorb(diagnostics, own);
}

RnAnalysis *rn_analysis_new(RnScope *scope, const RnGraph *graph, RnDiagnostics *diagnostics) {
    RnArena *arena = rn_arena_new();
    RnAnalysis *analysis = RN_MAKE(
        arena, RnAnalysis, arena, scope, rn_scope_graph_of(scope, graph), rn_arena_new_array(arena),
        rn_arena_new_name_table(arena), rn_arena_new_array(arena), rn_arena_new_name_table(arena),
        .diagnostics = rn_diagnostics_new(), .event_names = rn_arena_new_name_table(arena),
        .lacking = rn_arena_new_name_table(arena), .work_left = LEAST_WORK + (size_t)WORK_PER_NODE * graph->nodes->len);
    add_nodes(analysis, graph);
    if (graph->nodes->len > RN_MAX_NODES) {
        rn_report(analysis->diagnostics, RN_PROBLEM_LIMIT, (RnPlace){graph->file},
                  _("This graph is past the limit of %d nodes. Split it up."), RN_MAX_NODES);
    } else {
        for (unsigned i = 0; i < graph->wires->len; i++)
            add_wire(analysis, graph->wires->pdata[i]);
        rn_brain_check(analysis);
        check_flows(analysis, graph);
        check_leftovers(analysis, graph);
    }
    hand_over_problems(analysis, diagnostics);
    return analysis;
}

void rn_analysis_free(RnAnalysis *analysis) {
    rn_arena_free(analysis->arena);
}
