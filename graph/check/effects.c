/* Finds the functions that write, wait or roll. The others are value nodes.
 *
 * Having an effect, like waiting, spreads from a node to the nodes that lead to it or read it, from a function's first
 * node to its calls, and so on through the project, with each node and wire visited twice at most. */
#include "graph/check/form.h"
#include "runtime/schema/maxima.h"

#include <string.h>

typedef struct Spot Spot;

enum {
    HAS_EFFECT = 1 << 0,
    WAITS = 1 << 1,
    CHANGES_SHARED = 1 << 2,
};

typedef struct Link {
    Spot *to;
    struct Link *next;
} Link;

struct Spot {
    const RnForm *form;
    Spot *container; /* What is wired to its first value input. */
    Link *dependants;
    RnUserFunction *function; /* Set on the spot that stands for a function as a whole. */
    unsigned traits;
};

typedef struct {
    RnScope *scope;
    RnArena *arena;
    Spot *functions;
    GPtrArray *pending;
} Search;

static void link_spots(Search *search, Spot *cause, Spot *dependant) {
    cause->dependants = RN_MAKE(search->arena, Link, dependant, cause->dependants);
}

static void mark(Search *search, Spot *spot, unsigned traits) {
    if (traits & ~spot->traits)
        g_ptr_array_add(search->pending, spot);
    spot->traits |= traits;
}

/* Whether what a node changes is, or is part of, something that its run remembers. */
static bool changes_own_value(const Spot *spot) {
    for (unsigned depth = 0; spot->container && depth < RN_MAX_VALUE_DEPTH; depth++) {
        spot = spot->container;
        RnNodeKind kind = spot->form->kind;
        if (kind != RN_NODE_ITEM && kind != RN_NODE_MEMBER && kind != RN_NODE_REROUTE)
            return kind != RN_NODE_GET;
    }
    return false;
}

static bool has_own_effect(const Spot *spot) {
    const RnForm *form = spot->form;
    if (form->kind == RN_NODE_SET)
        return form->field || !changes_own_value(spot);
    if (form->kind != RN_NODE_CALL || form->function)
        return rn_node_types[form->kind].has_effect;
    unsigned flags = form->member->flags;
    bool only_updates = (flags & RN_MEMBER_UPDATES) && !(flags & RN_MEMBER_ROLLS);
    return form->member->kind == RN_MEMBER_ACTION && !(only_updates && changes_own_value(spot));
}

static void add_graph(Search *search, RnScopeGraph *self, const RnGraph *graph) {
    Spot *spots = RN_NEW(search->arena, Spot, graph->nodes->len);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        spots[i].form = rn_form_of_node(search->scope, self, node, false);
        g_hash_table_insert(by_id, node->id, &spots[i]);
    }
    for (unsigned i = 0; i < graph->wires->len; i++) {
        const RnWire *wire = graph->wires->pdata[i];
        Spot *from = g_hash_table_lookup(by_id, wire->from), *to = g_hash_table_lookup(by_id, wire->to);
        if (!from || !to)
            continue;
        if (rn_pin_is_run(wire->to_pin))
            link_spots(search, to, from);
        else if (from->form->kind == RN_NODE_CALL || !from->form->runs)
            link_spots(search, from, to);
        if (to->form->input_count > 0 && strcmp(wire->to_pin, to->form->inputs[0].id) == 0)
            to->container = from;
    }
    for (Spot *spot = spots; spot < spots + graph->nodes->len; spot++) {
        if (spot->form->kind == RN_NODE_FUNCTION)
            link_spots(search, spot, &search->functions[spot->form->function->index]);
        else if (spot->form->kind == RN_NODE_CALL && spot->form->function &&
                 rn_call_is_request(self, spot->form->function))
            mark(search, spot, HAS_EFFECT);
        else if (spot->form->kind == RN_NODE_CALL && spot->form->function)
            link_spots(search, &search->functions[spot->form->function->index], spot);
        mark(search, spot, (has_own_effect(spot) ? HAS_EFFECT : 0) | (rn_form_waits(spot->form) ? WAITS : 0));
    }
}

void rn_scope_find_effects(RnScope *scope) {
    g_autoptr(RnArena) arena = rn_arena_new();
    Search search = {scope, arena, RN_NEW(arena, Spot, scope->function_count), rn_arena_new_array(arena)};
    for (unsigned i = 0; i < scope->scope_graphs->len; i++) {
        RnScopeGraph *graph = scope->scope_graphs->pdata[i];
        for (unsigned j = 0; j < graph->function_list->len; j++) {
            RnUserFunction *function = graph->function_list->pdata[j];
            search.functions[function->index].function = function;
        }
        for (const RnGraph *nodes = graph->graph; nodes && graph->function_list->len > 0; nodes = nodes->host)
            add_graph(&search, graph, nodes);
    }
    while (search.pending->len > 0) {
        Spot *spot = g_ptr_array_steal_index(search.pending, search.pending->len - 1);
        const RnGraph *owner = spot->function ? spot->function->owner->graph : NULL;
        spot->traits |= owner && !owner->is_library && !owner->is_local ? CHANGES_SHARED : 0;
        for (Link *link = spot->dependants; link; link = link->next)
            mark(&search, link->to, spot->traits);
        if (spot->function) {
            spot->function->has_effect = true;
            spot->function->waits = spot->traits & WAITS;
            spot->function->changes_shared = spot->traits & CHANGES_SHARED;
            spot->function->member->kind = RN_MEMBER_ACTION;
        }
    }
}
