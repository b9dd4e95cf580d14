/* Checks the shape of a tree or machine, and the Flow that hangs from it. */
#include "graph/model/brain.h"
#include "graph/check/checked.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

typedef struct {
    RnAnalysis *analysis;
    GHashTable *children; /* See rn_brain_index_children(). */
    GHashTable *states;   /* By name. */
} Checker;

static RnNodeKind kind_of(const RnBranch *branch) {
    return branch->vertex->form->kind;
}

static const char *title_of(const RnBranch *branch) {
    return branch->vertex->form->signature.title;
}

#define COMPLAIN(branch, problem, ...) \
    rn_vertex_report(checker->analysis, (branch)->vertex, NULL, RN_PROBLEM_##problem, __VA_ARGS__)

static const char *parent_id(const RnNode *node) {
    return rn_settings_get_string(node->settings, RN_SETTING_PARENT, NULL);
}

/* The first tree or machine that has no parent, or NULL. */
static const RnNode *find_root(const RnGraph *graph) {
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnNode *node = graph->nodes->pdata[i];
        if (rn_node_kind_is_root(rn_node_kind_from_type(node->type)) && !parent_id(node))
            return node;
    }
    return NULL;
}

static RnBranch *grow(Checker *checker, RnVertex *vertex, RnBranch *parent, unsigned depth) {
    RnArena *arena = checker->analysis->arena;
    RnBranch *branch = vertex->branch = RN_MAKE(arena, RnBranch, vertex, parent, rn_arena_new_array(arena));
    const GPtrArray *children = g_hash_table_lookup(checker->children, vertex->node->id);
    if (children && depth == RN_MAX_NESTING) {
        COMPLAIN(branch, LIMIT, _("This is past the nesting limit of %d."), RN_MAX_NESTING);
        return branch;
    }
    for (unsigned i = 0; children && i < children->len; i++) {
        RnVertex *child = g_hash_table_lookup(checker->analysis->by_id, ((RnNode *)children->pdata[i])->id);
        g_ptr_array_add(branch->children, grow(checker, child, branch, depth + 1));
    }
    return branch;
}

/* Subtrees */

static void list_subtrees(RnScope *scope, GHashTable *children, const RnNode *root, GPtrArray *subtrees) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, (RnNode *)root); pending->len > 0;) {
        const RnNode *node = g_ptr_array_steal_index(pending, pending->len - 1);
        GPtrArray *below = g_hash_table_lookup(children, node->id);
        RnScopeGraph *subtree = node->subject && rn_node_kind_from_type(node->type) == RN_NODE_SUBTREE
                                    ? rn_scope_find_brain_graph(scope, node->subject)
                                    : NULL;
        if (subtree)
            g_ptr_array_add(subtrees, subtree);
        if (below)
            g_ptr_array_extend(pending, below, NULL, NULL);
    }
}

static bool leads_back(RnAnalysis *analysis, const RnVertex *use) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, use->form->subtree); pending->len > 0;) {
        const RnGraph *graph = ((RnScopeGraph *)g_ptr_array_steal_index(pending, pending->len - 1))->graph;
        if (strcmp(graph->name, analysis->graph->graph->name) == 0)
            return true;
        if (!g_hash_table_add(seen, (void *)graph) || !rn_analysis_spend(analysis, use, graph->nodes->len))
            continue;
        g_autoptr(GHashTable) children = rn_brain_index_children(graph);
        const RnNode *root = find_root(graph);
        if (root)
            list_subtrees(analysis->scope, children, root, pending);
    }
    return false;
}

static void check_subtree(Checker *checker, const RnBranch *branch) {
    const RnScopeGraph *subtree = branch->vertex->form->subtree;
    const RnNode *root = find_root(subtree->graph);
    if (root && rn_node_kind_from_type(root->type) == RN_NODE_MACHINE)
        COMPLAIN(branch, MISPLACED_NODE, _("%s is a state machine, and only a tree can be a subtree."),
                 subtree->graph->file);
    else if (leads_back(checker->analysis, branch->vertex))
        COMPLAIN(branch, MISPLACED_NODE, _("The subtree “%s” contains itself, so it would never end."),
                 title_of(branch));
    for (unsigned i = 0; i < subtree->variable_count; i++) {
        const RnParameter *theirs = &subtree->descriptor.fields[subtree->first_variable + i].about;
        const RnField *ours = g_hash_table_lookup(checker->analysis->graph->fields, theirs->id);
        if (subtree->variables[i]->kind == RN_DECLARATION_VARIABLE && ours &&
            !rn_type_equal(ours->about.type, theirs->type))
            COMPLAIN(branch, WRONG_TYPE, _("“%s” shares the variable “%s”, but there it has the type %s and here %s."),
                     title_of(branch), theirs->id, RN_TYPE_NAME(theirs->type), RN_TYPE_NAME(ours->about.type));
    }
}

/* Machines */

static bool is_inside(const RnBranch *branch, const RnBranch *root) {
    while (branch->parent)
        branch = branch->parent;
    return branch == root;
}

static void name_states(Checker *checker, const RnBranch *branch) {
    const char *name = branch->vertex->form->name;
    if (kind_of(branch) == RN_NODE_STATE && !name)
        COMPLAIN(branch, BAD_DECLARATION, _("This state needs a name."));
    else if (kind_of(branch) == RN_NODE_STATE && !g_hash_table_add(checker->states, (char *)name))
        COMPLAIN(branch, DUPLICATE_NAME, _("The name “%s” is used twice. Rename one of them."), name);
    for (unsigned i = 0; i < branch->children->len; i++)
        name_states(checker, branch->children->pdata[i]);
}

static void check_transition(Checker *checker, RnBranch *branch) {
    RnAnalysis *analysis = checker->analysis;
    const char *to = rn_settings_get_string(branch->vertex->node->settings, RN_SETTING_TO, "");
    const RnVertex *target = g_hash_table_lookup(analysis->by_id, to);
    if (target && target->form->kind == RN_NODE_STATE && target->branch && is_inside(target->branch, analysis->root)) {
        branch->target = target->branch;
    } else if (branch->vertex->node->line > 0) {
        COMPLAIN(branch, UNKNOWN_NAME, _("This transition leads nowhere: there is no state called “%s”."), to);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        if (rn_wants_suggestion(analysis->diagnostics))
            rn_table_list_keys(checker->states, names);
        rn_report_suggestion(analysis->diagnostics, to, names);
    } else {
        COMPLAIN(branch, UNKNOWN_NAME, _("This transition leads nowhere. Join it to a state, or remove it."));
    }
    if (kind_of(branch->parent) == RN_NODE_MACHINE && branch->vertex->inputs[RN_TRANSITION_OUTCOME].is_set)
        COMPLAIN(branch, MISPLACED_NODE, _("Any State has no outcome. Start this transition from one state."));
}

/* Bodies */

static const RnFlow *check_flow(RnAnalysis *analysis, RnVertex *vertex, int exit) {
    const RnFlow *flow = rn_flow_new(analysis, vertex, exit);
    if (flow)
        rn_flow_check(analysis, flow);
    return flow;
}

static const RnVertex *find_wait(const RnFlow *flow) {
    for (unsigned i = 0; flow && i < flow->step_count; i++)
        if (rn_form_waits(flow->steps[i]->vertex->form))
            return flow->steps[i]->vertex;
    return NULL;
}

static void check_bodies(Checker *checker, RnBranch *branch) {
    RnVertex *vertex = branch->vertex;
    const RnForm *form = vertex->form;
    bool is_action = rn_node_kind_is_flow_leaf(form->kind) && form->runs && !form->is_condition;
    const RnFlow *own = check_flow(checker->analysis, vertex, is_action ? RN_EVERY_EXIT : RN_NO_EXIT);
    branch->bodies[0] = is_action ? own : NULL;
    for (unsigned exit = 0; rn_node_kind_is_part_of_brain(form->kind) && exit < form->exit_count; exit++) {
        if (vertex->exits[exit])
            branch->bodies[exit] = check_flow(checker->analysis, vertex, (int)exit);
        const RnVertex *wait = exit > 0 ? find_wait(branch->bodies[exit]) : NULL;
        if (wait)
            rn_vertex_report(checker->analysis, wait, NULL, RN_PROBLEM_MISPLACED_NODE,
                             _("“%s” waits, and “%s” cannot wait. Only a task’s Run and a state’s Enter can."),
                             wait->form->signature.title, form->exits[exit].label);
    }
    branch->waits = find_wait(branch->bodies[0]) != NULL;
}

/* Shape */

static bool has_run_wires(const RnVertex *vertex) {
    for (unsigned i = 0; i < vertex->form->exit_count; i++)
        if (vertex->exits[i])
            return true;
    return vertex->run_wire_count > 0;
}

static void check_place(Checker *checker, const RnBranch *branch) {
    const RnForm *form = branch->vertex->form;
    const RnBranch *parent = branch->parent;
    bool is_value = form->kind == RN_NODE_CALL && !form->runs && !form->is_condition;
    if (form->kind == RN_NODE_UNKNOWN || kind_of(parent) == RN_NODE_UNKNOWN)
        return;
    if (!rn_node_kind_can_hold(kind_of(parent), form->kind))
        COMPLAIN(branch, MISPLACED_NODE, _("“%s” cannot go inside “%s”."), title_of(branch), title_of(parent));
    else if (is_value)
        COMPLAIN(branch, MISPLACED_NODE, _("“%s” only gives a value. Use it in a Check."), title_of(branch));
    else if (kind_of(parent) == RN_NODE_UTILITY_SELECTOR && form->kind != RN_NODE_SCORE)
        COMPLAIN(branch, MISPLACED_NODE, _("Each child of a Utility Selector needs a Score around it."));
}

static unsigned count_children(const RnBranch *branch, RnNodeKind kind) {
    unsigned count = 0;
    for (unsigned i = 0; i < branch->children->len; i++)
        count += kind_of(branch->children->pdata[i]) == kind;
    return count;
}

static void check_children(Checker *checker, const RnBranch *branch) {
    RnNodeKind kind = kind_of(branch);
    if (rn_vertex_is_near_gap(checker->analysis, branch->vertex))
        return;
    /* A brain that has only just been made is empty, and must not stop the game from playing. */
    if (rn_node_kind_is_root(kind) &&
        (kind == RN_NODE_TREE ? branch->children->len : count_children(branch, RN_NODE_STATE)) == 0)
        COMPLAIN(branch, EMPTY_BRAIN,
                 kind == RN_NODE_TREE ? _("This tree is empty, so it does nothing.")
                                      : _("This machine has no states, so it does nothing."));
    else if ((rn_node_kind_is_composite(kind) || rn_node_kind_is_decorator(kind)) && branch->children->len == 0)
        COMPLAIN(branch, MISSING_VALUE, _("“%s” is empty. Give it a child, or remove it."), title_of(branch));
    else if (count_children(branch, RN_NODE_TREE) > 1 && kind == RN_NODE_STATE)
        COMPLAIN(branch, MISPLACED_NODE, _("A state can hold one tree. Join these two with a Parallel."));
}

static void check_branch(Checker *checker, RnBranch *branch) {
    check_bodies(checker, branch);
    check_children(checker, branch);
    if (branch->parent)
        check_place(checker, branch);
    if (kind_of(branch) == RN_NODE_TRANSITION)
        check_transition(checker, branch);
    if (kind_of(branch) == RN_NODE_SUBTREE)
        check_subtree(checker, branch);
    for (unsigned i = 0; i < branch->children->len; i++)
        check_branch(checker, branch->children->pdata[i]);
}

static void grow_all(Checker *checker, const RnGraph *graph) {
    RnAnalysis *analysis = checker->analysis;
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        RnVertex *vertex = analysis->vertices->pdata[i];
        const char *parent = parent_id(vertex->node);
        if (parent ? !rn_graph_find_node(graph, parent) : rn_node_kind_is_part_of_brain(vertex->form->kind))
            grow(checker, vertex, NULL, 0);
    }
    for (unsigned i = 0; i < graph->nodes->len; i++) {
        const RnVertex *vertex = analysis->vertices->pdata[i];
        if (!vertex->branch && parent_id(vertex->node))
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_BAD_WIRE, _("“%s” is inside itself, or too deep."),
                             vertex->form->signature.title);
        else if (vertex->branch && rn_node_kind_is_flow_leaf(vertex->form->kind) && has_run_wires(vertex))
            rn_vertex_report(analysis, vertex, NULL, RN_PROBLEM_BAD_WIRE,
                             _("“%s” is a leaf of a tree, so it takes no run wires. Put it in a Task."),
                             vertex->form->signature.title);
    }
}

void rn_brain_check(RnAnalysis *analysis) {
    const RnGraph *graph = analysis->graph->graph;
    bool is_brain = rn_graph_is_brain(graph);
    /* In another graph, a brain's nodes only need branches, to be reported as joined to nothing. */
    g_autoptr(GHashTable) children = is_brain ? rn_brain_index_children(graph) : g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) states = g_hash_table_new(g_str_hash, g_str_equal);
    Checker checker = {analysis, children, states};
    for (unsigned i = 0; !is_brain && i < graph->nodes->len; i++)
        if (rn_node_kind_is_part_of_brain(((RnVertex *)analysis->vertices->pdata[i])->form->kind))
            grow(&checker, analysis->vertices->pdata[i], NULL, 0);
    if (!is_brain)
        return;
    grow_all(&checker, graph);
    const RnNode *root = find_root(graph);
    if (!root) {
        rn_report(analysis->diagnostics, RN_PROBLEM_MISSING_VALUE, (RnPlace){graph->file},
                  _("A brain needs a tree or a machine."));
        return;
    }
    analysis->root = ((RnVertex *)g_hash_table_lookup(analysis->by_id, root->id))->branch;
    name_states(&checker, analysis->root);
    check_branch(&checker, analysis->root);
}
