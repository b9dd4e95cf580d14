#include "graph/edit/collapse.h"

#include "graph/edit/change.h"
#include "graph/edit/declarations.h"
#include "graph/edit/gather.h"
#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"
#include "runtime/schema/i18n.h"

#include <math.h>

enum {
    SIDE_GAP = 280, /* Between the body and its first and last nodes. */
    RETURN_GAP = 136,
    MAX_GATHERED = 500,
};

/* What can be collapsed */

static bool check_node(const RnBorder *border, const RnVertex *vertex, GError **error) {
    const RnForm *form = vertex->form;
    if (rn_node_kind_is_entry(form->kind) || form->kind == RN_NODE_RETURN || form->kind == RN_NODE_FINISH ||
        form->kind == RN_NODE_UNKNOWN)
        return rn_edit_refuse(error, _("“%s” cannot go into a function. Leave it out of the selection."),
                              form->signature.title);
    if (!border->head && form->runs)
        return rn_edit_refuse(error, _("Wire a run into the selection first, so that the function has a start."));
    const RnFlowStep *loop = vertex->first_step ? vertex->first_step->context : NULL;
    while (loop && !rn_node_kind_is_loop(loop->vertex->form->kind))
        loop = loop->context;
    bool is_jump = form->kind == RN_NODE_BREAK || form->kind == RN_NODE_CONTINUE;
    return !is_jump || (loop && rn_border_holds(border, loop->vertex->node->id)) ||
           rn_edit_refuse(error, _("Break and Continue must stay with their loop."));
}

static bool check_runs(const RnBorder *border, GError **error) {
    for (unsigned i = 0; i < border->graph->nodes->len; i++) {
        const RnVertex *vertex = border->analysis->vertices->pdata[i];
        if (rn_border_holds(border, vertex->node->id) && !check_node(border, vertex, error))
            return false;
    }
    for (unsigned i = 0; i < border->entries->len; i++)
        if (!g_str_equal(((RnWire *)border->entries->pdata[i])->to, border->head))
            return rn_edit_refuse(error, _("A function has one start, but runs enter the selection at several nodes."));
    unsigned wired_ends = 0;
    for (unsigned i = 0; i < border->ends->len; i++)
        wired_ends += g_array_index(border->ends, RnWire, i).to != NULL;
    if (wired_ends != border->exits->len)
        return rn_edit_refuse(error, _("Select a loop or Sequence together with all that runs inside it."));
    const RnVertex *local = rn_border_find_changed_local(border);
    return !local || rn_edit_refuse(error, _("Select “%s” together with the node that changes it."),
                                    rn_analysis_signature(border->analysis, local->node->id)->title);
}

static bool check_wires(const RnBorder *border, const GPtrArray *wires, GError **error) {
    for (unsigned i = 0; i < wires->len; i++) {
        const RnWire *wire = wires->pdata[i];
        const RnSignature *source = rn_analysis_signature(border->analysis, wire->from),
                          *sink = rn_analysis_signature(border->analysis, wire->to);
        const RnPin *from = source ? rn_signature_find_output(source, wire->from_pin) : NULL;
        if (!from || !sink || !rn_signature_find_input(sink, wire->to_pin) ||
            (from->type && !rn_type_is_settled(from->type)))
            return rn_edit_refuse(error, _("Mend the wires at the edge of the selection first."));
    }
    return true;
}

static bool check_border(const RnBorder *border, GError **error) {
    return check_runs(border, error) && check_wires(border, border->exits, error) &&
           check_wires(border, border->inputs, error) && check_wires(border, border->outputs, error) &&
           (border->head || border->outputs->len > 0 ||
            rn_edit_refuse(error, _("Nothing uses the selection, so the function would do nothing.")));
}

/* Parameters and results */

/* An output that is read across the edge. */
typedef struct {
    const RnVertex *source;
    const char *output, *member;
} Crossing;

typedef struct {
    RnEdit edit;
    const RnBorder *border;
    RnDeclaration *function;
    const char *call, *entry;
    GArray *parameters, *results; /* Of Crossing. */
} Collapse;

static const char *declare(GPtrArray *members, const char *stem, const char *type) {
    g_autofree char *name = rn_unused_name(members, stem);
    RnDeclaration *member = rn_declaration_new(RN_DECLARATION_MEMBER, name, type);
    g_ptr_array_add(members, member);
    return member->name;
}

/* Gives the parameter or result that carries an output, adding it if need be. */
static const char *carry(Collapse *collapse, const RnVertex *source, const char *output, const char *stem) {
    bool is_result = rn_border_holds(collapse->border, source->node->id);
    GArray *crossings = is_result ? collapse->results : collapse->parameters;
    for (unsigned i = 0; i < crossings->len; i++) {
        const Crossing *known = &g_array_index(crossings, Crossing, i);
        if (known->source == source && g_str_equal(known->output, output))
            return known->member;
    }
    const RnType *type = source->outputs[rn_form_find_output(source->form, output)].type;
    Crossing crossing = {source, output,
                         declare(is_result ? collapse->function->results : collapse->function->members, stem,
                                 rn_scope_spell_type(collapse->border->analysis->scope, type))};
    g_array_append_val(crossings, crossing);
    if (!is_result)
        rn_edit_join(collapse->edit, source->node->id, output, collapse->call, crossing.member);
    return crossing.member;
}

/* These come first, so that each parameter can have the name that the formulas know. */
static void carry_locals(Collapse *collapse, const GArray *reads) {
    for (unsigned i = 0; i < reads->len; i++) {
        const RnNamedRead *read = &g_array_index(reads, RnNamedRead, i);
        bool is_result = rn_border_holds(collapse->border, read->source->node->id);
        if (is_result == rn_border_holds(collapse->border, read->reader->id))
            continue;
        const char *member = carry(collapse, read->source, read->output, read->name);
        if (is_result)
            rn_edit_set_output_name(collapse->edit, collapse->call, member, read->name);
    }
}

static bool is_mentioned_inside(const RnBorder *border, const char *name) {
    for (unsigned i = 0; i < border->graph->nodes->len; i++) {
        const RnNode *node = border->graph->nodes->pdata[i];
        if (rn_border_holds(border, node->id) && rn_node_mentions(node, name))
            return true;
    }
    return false;
}

/* A parameter must not hide the variable that a formula means by the same name. */
static char *choose_stem(const RnBorder *border, const RnVertex *source, const RnWire *wire) {
    const char *subject = source->form->kind == RN_NODE_GET ? source->node->subject : NULL;
    const char *const stems[] = {rn_local_name(source->node, wire->from_pin),
                                 subject && strchr(subject, '.') ? strrchr(subject, '.') + 1 : subject,
                                 g_str_equal(wire->from_pin, "value") ? wire->to_pin : wire->from_pin};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
        if (stems[i] && rn_is_identifier(stems[i]) && (i < 2 || strlen(stems[i]) > 1) &&
            !is_mentioned_inside(border, stems[i]))
            return g_strdup(stems[i]);
    return rn_unused_local_name(border->graph, "value");
}

static void carry_wires(Collapse *collapse, const GPtrArray *wires, const char *out_of) {
    for (unsigned i = 0; i < wires->len; i++) {
        const RnWire *wire = wires->pdata[i];
        const RnVertex *source = rn_vertex_of(collapse->border->analysis, wire->from);
        g_autofree char *stem = choose_stem(collapse->border, source, wire);
        rn_edit_join(collapse->edit, out_of, carry(collapse, source, wire->from_pin, stem), wire->to, wire->to_pin);
    }
}

/* Ways out */

static bool is_ready_at(const RnVertex *source, const RnVertex *place) {
    for (const RnFlowStep *step = source->definitions; step && place->first_step; step = step->other_definition)
        if (rn_step_dominates(step, place->first_step))
            return true;
    return !source->definitions || !place->first_step;
}

/* A result that is not ready on a way is not read after it either. */
static bool is_ready_on(const RnBorder *border, const RnVertex *source, const char *way) {
    for (unsigned i = 0; i < border->ends->len; i++) {
        const RnWire *end = &g_array_index(border->ends, RnWire, i);
        if (g_strcmp0(end->to, way) == 0 && !is_ready_at(source, rn_vertex_of(border->analysis, way ? way : end->from)))
            return false;
    }
    return true;
}

/* Leads the ends of one way to a Return, or to nothing if the function has no results. */
static const char *close_way(Collapse *collapse, const char *way, bool is_only, RnVec2 at) {
    RnEdit edit = collapse->edit;
    const RnBorder *border = collapse->border;
    const char *exit =
        collapse->function->results->len > 0 ? rn_edit_add_node(edit, "return", collapse->function->name, at) : NULL;
    for (unsigned i = 0; i < border->ends->len; i++) {
        const RnWire *end = &g_array_index(border->ends, RnWire, i);
        if (g_strcmp0(end->to, way) == 0)
            rn_edit_lead(edit, end->from, end->from_pin, exit);
    }
    for (unsigned i = 0; i < collapse->results->len; i++) {
        const Crossing *result = &g_array_index(collapse->results, Crossing, i);
        if (is_only || is_ready_on(border, result->source, way))
            rn_edit_join(edit, result->source->node->id, result->output, exit, result->member);
    }
    return exit;
}

/* Two ways are told apart by a bool and a Branch; more by a number and a Switch, whose default is the last. */
static void close_ways(Collapse *collapse, const GPtrArray *ways, RnVec2 at, RnVec2 call_at) {
    RnEdit edit = collapse->edit;
    bool is_pair = ways->len == 2;
    const char *outcome = declare(collapse->function->results, "outcome", is_pair ? "bool" : "number");
    const char *chooser =
        rn_edit_add_node(edit, is_pair ? "branch" : "switch", NULL, (RnVec2){call_at.x + SIDE_GAP, call_at.y});
    g_autoptr(JsonNode) count = rn_json_new_number(ways->len - 1);
    rn_edit_set_setting(edit, chooser, "count", is_pair ? NULL : count);
    rn_edit_lead(edit, collapse->call, RN_PIN_THEN, chooser);
    rn_edit_join(edit, collapse->call, outcome, chooser, is_pair ? "condition" : "value");
    for (unsigned i = 0; i < ways->len; i++) {
        g_autoptr(JsonNode) mark = is_pair ? rn_json_new_bool(i == 0) : rn_json_new_number(i + 1);
        g_autofree char *arm = g_strdup_printf(">case%u", i + 1);
        bool is_last = i + 1 == ways->len;
        const char *exit = close_way(collapse, ways->pdata[i], false, (RnVec2){at.x, at.y + i * RETURN_GAP});
        rn_edit_set_literal(edit, exit, outcome, mark);
        if (!is_pair && !is_last)
            rn_edit_set_literal(edit, chooser, arm + 1, mark);
        rn_edit_lead(edit, chooser, is_pair ? (is_last ? ">no" : ">yes") : is_last ? ">default" : arm, ways->pdata[i]);
    }
}

/* The command */

/* Gives the box around the nodes' corners, as they were. */
static void move_body(RnEdit edit, GHashTable *nodes, double top, RnVec2 *least, double *right) {
    const GPtrArray *all = edit.document->graph->nodes;
    *least = (RnVec2){INFINITY, INFINITY};
    *right = -INFINITY;
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < all->len; i++) {
            const RnNode *node = all->pdata[i];
            if (g_hash_table_contains(nodes, node->id) && pass == 0) {
                *least = (RnVec2){fmin(least->x, node->x), fmin(least->y, node->y)};
                *right = fmax(*right, node->x);
            } else if (g_hash_table_contains(nodes, node->id)) {
                rn_edit_move_node(edit, node->id, (RnVec2){node->x, node->y - least->y + top});
            }
        }
    }
}

static const char *make_function(RnEdit edit, const RnBorder *border, const char *name, double top) {
    g_autoptr(GArray) reads = rn_list_named_reads(border->analysis);
    g_autoptr(GPtrArray) ways = rn_border_list_ways(border);
    g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(Crossing));
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(Crossing));
    const RnNode *head = border->head ? rn_graph_find_node(border->graph, border->head) : NULL;
    RnVec2 corner, call_at = head ? (RnVec2){head->x, head->y} : (RnVec2){0};
    double right;
    move_body(edit, border->nodes, top, &corner, &right);
    call_at = head ? call_at : corner;

    Collapse collapse = {edit, border, rn_declaration_new(RN_DECLARATION_FUNCTION, name, NULL),
                         .parameters = parameters, .results = results};
    g_ptr_array_add(rn_change_declarations(edit), collapse.function);
    collapse.call = rn_edit_add_node(edit, "call", name, call_at);
    collapse.entry = rn_edit_add_node(edit, "function", name, (RnVec2){corner.x - SIDE_GAP, top});
    carry_locals(&collapse, reads);
    carry_wires(&collapse, border->inputs, collapse.entry);
    carry_wires(&collapse, border->outputs, collapse.call);

    RnVec2 end_at = {right + SIDE_GAP, top};
    const char *exit = NULL;
    if (ways->len > 1) {
        close_ways(&collapse, ways, end_at, call_at);
    } else {
        exit = close_way(&collapse, ways->len > 0 ? ways->pdata[0] : NULL, true, end_at);
        rn_edit_lead(edit, collapse.call, RN_PIN_THEN, ways->len > 0 ? ways->pdata[0] : NULL);
    }
    rn_edit_lead(edit, collapse.entry, RN_PIN_THEN, head ? head->id : exit);
    for (unsigned i = 0; i < border->entries->len; i++) {
        const RnWire *wire = border->entries->pdata[i];
        rn_edit_lead(edit, wire->from, wire->from_pin, collapse.call);
    }
    return collapse.call;
}

const char *rn_edit_collapse(RnEdit edit, const RnAnalysis *analysis, GHashTable *nodes, const char *name, double top,
                             GError **error) {
    const RnGraph *graph = edit.document->graph;
    g_autoptr(GHashTable) inside = rn_id_set_copy(nodes);
    unsigned mark = rn_history_mark(edit.history);
    bool is_sound = true;
    for (unsigned round = 0; is_sound; round++) {
        g_autoptr(RnAnalysis) fresh = round > 0 ? rn_analysis_new(analysis->scope, graph, NULL) : NULL;
        g_auto(RnBorder) border = rn_border_survey(graph, fresh ? fresh : analysis, inside, NULL);
        is_sound = check_border(&border, error) &&
                   (round < MAX_GATHERED || rn_edit_refuse(error, _("Too many values cross the selection’s edge.")));
        if (is_sound && !rn_edit_gather_value(edit, &border))
            return make_function(edit, &border, name, top);
    }
    rn_history_return_to(edit.history, mark);
    return NULL;
}
