#include "graph/edit/reads.h"

#include "graph/edit/locals.h"
#include "graph/edit/nodes.h"

enum {
    FEEDER_STEP = 168 /* How far to its left the nodes of a formula go. */
};

/* Steadiness */

static bool is_steady(const RnVertex *vertex, unsigned output, GHashTable *seen) {
    const RnForm *form = vertex->form;
    if (rn_form_stores_outputs(form))
        return !vertex->outputs[output].is_assigned;
    if (form->kind == RN_NODE_GET || form->kind == RN_NODE_CALL || form->kind == RN_NODE_UNKNOWN)
        return false;
    bool is_new = g_hash_table_add(seen, (void *)vertex);
    for (unsigned i = 0; is_new && i < form->input_count; i++)
        if (vertex->inputs[i].from && !is_steady(vertex->inputs[i].from, vertex->inputs[i].output, seen))
            return false;
    return true;
}

bool rn_output_is_steady(const RnVertex *vertex, unsigned output) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return is_steady(vertex, output, seen);
}

bool rn_input_is_steady(const RnVertexInput *input) {
    return !input->from || rn_output_is_steady(input->from, input->output);
}

/* Locals */

GArray *rn_list_named_reads(const RnAnalysis *analysis) {
    const RnGraph *graph = analysis->graph->graph;
    GArray *reads = g_array_new(FALSE, FALSE, sizeof(RnNamedRead));
    for (unsigned v = 0; v < analysis->vertices->len; v++) {
        const RnVertex *vertex = analysis->vertices->pdata[v];
        for (unsigned i = 0; i < vertex->form->input_count; i++) {
            const RnVertexInput *input = &vertex->inputs[i];
            const char *pin = vertex->formula_pin ? vertex->formula_pin : vertex->form->inputs[i].id;
            const RnPinValue *value = rn_node_get_value(vertex->node, pin);
            if (!input->from || input->from->formula_pin || !value || !value->formula ||
                rn_graph_find_wire(graph, vertex->node->id, pin, false))
                continue;
            const char *output = input->from->form->outputs[input->output].id;
            RnNamedRead read = {vertex->node, pin, input->from, output, rn_local_name(input->from->node, output)};
            if (read.name)
                g_array_append_val(reads, read);
        }
    }
    return reads;
}

/* Formulas */

typedef struct {
    const RnAnalysis *analysis;
    const RnNode *reader;
} Finder;

static bool is_in_view(const Finder *finder, const RnNode *node, const char *name) {
    g_autoptr(GHashTable) readers = rn_local_readers(finder->analysis->graph->graph, node, name);
    return g_hash_table_contains(readers, finder->reader->id);
}

static bool find_local(void *context, const char *name, bool anywhere, RnTerm *term) {
    const Finder *finder = context;
    const GPtrArray *vertices = finder->analysis->vertices;
    for (unsigned v = 0; v < vertices->len; v++) {
        RnVertex *vertex = vertices->pdata[v];
        bool is_node = rn_vertex_of(finder->analysis, vertex->node->id) == vertex;
        for (unsigned i = 0; is_node && i < vertex->form->output_count; i++) {
            if (g_strcmp0(rn_local_name(vertex->node, vertex->form->outputs[i].id), name) != 0 ||
                (!anywhere && !is_in_view(finder, vertex->node, name)))
                continue;
            const RnType *type = vertex->outputs[i].type;
            *term = (RnTerm){rn_type_is_settled(type) ? type : NULL, .outside = vertex, .output = i};
            return true;
        }
    }
    return false;
}

static const RnTerm *lower(const RnAnalysis *analysis, RnArena *arena, const RnNode *node, const char *text,
                           const RnType *expected) {
    RnFormulaNames names = {find_local, rn_arena_new_name_table(arena), &(Finder){analysis, node}};
    return rn_lower_formula(analysis->scope, analysis->graph, arena, text, expected, &names,
                            (RnPlace){analysis->graph->graph->file, .node = node->id}, NULL);
}

const RnTerm *rn_formula_meaning(const RnAnalysis *analysis, RnArena *arena, const RnNode *node, const char *text) {
    return lower(analysis, arena, node, text, NULL);
}

typedef struct {
    RnEdit edit;
    RnScope *scope;
    GHashTable *copies;
    double bottom; /* Of the nodes made so far. */
} Unfolding;

static const char *add_part(Unfolding *unfolding, const char *type, const char *subject, const char *reader) {
    double x = rn_graph_find_node(unfolding->edit.document->graph, reader)->x - FEEDER_STEP;
    const char *node = rn_edit_add_node(unfolding->edit, type, subject, (RnVec2){x, unfolding->bottom});
    g_hash_table_insert(unfolding->copies, g_strdup(node), g_strdup(node));
    return node;
}

static void feed(Unfolding *unfolding, const RnTerm *term, const char *node, const RnPin *pin) {
    RnEdit edit = unfolding->edit;
    const RnVertex *local = term ? term->outside : NULL;
    const RnDraft *draft = term ? term->draft : NULL;
    if (local) {
        const char *copy = g_hash_table_lookup(unfolding->copies, local->node->id);
        rn_edit_join(edit, copy ? copy : local->node->id, local->form->outputs[term->output].id, node, pin->id);
    } else if (draft) {
        const char *part = add_part(unfolding, rn_node_kind_type(draft->key.kind), draft->key.subject, node);
        g_autoptr(JsonNode) count = rn_json_new_number(draft->key.count);
        if (rn_node_types[draft->key.kind].settings)
            rn_edit_set_setting(edit, part, "count", count);
        rn_edit_join(edit, part, draft->form->outputs[term->output].id, node, pin->id);
        for (unsigned i = 0; i < draft->form->input_count; i++)
            feed(unfolding, draft->inputs[i], part, &draft->form->inputs[i]);
        unfolding->bottom += 104;
    } else if (term && term->literal) {
        /* A literal has no type of its own, so it needs a node where neither its pin nor its spelling gives one. */
        const char *holder =
            rn_type_is_evident(term->type) || rn_type_equal(term->type, pin->type)
                ? NULL
                : add_part(unfolding, "constant", rn_scope_spell_type(unfolding->scope, term->type), node);
        rn_edit_set_literal(edit, holder ? holder : node, holder ? "value" : pin->id, term->literal);
        if (holder)
            rn_edit_join(edit, holder, "value", node, pin->id);
    }
}

void rn_edit_unfold_formula(RnEdit edit, const RnAnalysis *analysis, const RnNode *node, const char *pin,
                            GHashTable *copies) {
    const RnNode *copy = rn_graph_find_node(edit.document->graph, g_hash_table_lookup(copies, node->id));
    const RnForm *form = rn_vertex_of(analysis, node->id)->form;
    const RnPin *input = &form->inputs[rn_form_find_input(form, pin)];
    g_autoptr(RnArena) arena = rn_arena_new();
    const RnTerm *term = rn_node_get_value(copy, pin)
                             ? lower(analysis, arena, node, rn_node_get_value(node, pin)->formula, input->type)
                             : NULL;
    if (!term)
        return;
    rn_edit_set_literal(edit, copy->id, pin, NULL);
    feed(&(Unfolding){edit, analysis->scope, copies, copy->y + 56}, term, copy->id, input);
}
