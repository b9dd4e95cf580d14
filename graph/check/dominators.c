/* Orders a flow's steps, and finds their dominators.
 *
 * One step dominates another if every way to the other passes it. This is Lengauer and Tarjan's algorithm, which takes
 * nearly linear time however the wires are tangled. Steps go by their numbers in preorder, and 0 is none. */
#include "graph/check/checked.h"

typedef struct {
    unsigned semidominator, ancestor, best, dominator;
    unsigned first_waiting, next_waiting;
} Record;

/* The step with the earliest semidominator on the way up from this one, shortening that way as it goes. */
static unsigned evaluate(Record *records, unsigned *path, unsigned step) {
    unsigned length = 0;
    for (unsigned at = step; records[records[at].ancestor].ancestor != 0; at = records[at].ancestor)
        path[length++] = at;
    while (length > 0) {
        Record *record = &records[path[--length]];
        const Record *ancestor = &records[record->ancestor];
        if (records[ancestor->best].semidominator < records[record->best].semidominator)
            record->best = ancestor->best;
        record->ancestor = ancestor->ancestor;
    }
    return records[step].best;
}

/* Numbers the tree on the way in and out, so that rn_step_dominates() need not climb it. */
static void number_tree(RnFlowStep *step) {
    unsigned clock = 0;
    while (step) {
        step->entered = ++clock;
        RnFlowStep *next = step->first_dominated;
        for (; step && !next; step = step->dominator) {
            step->left = ++clock;
            next = step->next_dominated;
        }
        step = next;
    }
}

static void find_dominators(const RnFlow *flow, RnFlowStep **preorder, const unsigned *parents) {
    unsigned count = flow->step_count;
    g_autofree Record *records = g_new0(Record, count + 1);
    g_autofree unsigned *path = g_new(unsigned, count);
    for (unsigned i = 1; i <= count; i++)
        records[i].semidominator = records[i].best = i;
    for (unsigned i = count; i > 1; i--) {
        Record *record = &records[i], *parent = &records[parents[i]];
        for (const RnEdge *edge = preorder[i]->predecessors; edge; edge = edge->next) {
            unsigned candidate = records[evaluate(records, path, edge->from->number)].semidominator;
            record->semidominator = MIN(record->semidominator, candidate);
        }
        record->next_waiting = records[record->semidominator].first_waiting;
        records[record->semidominator].first_waiting = i;
        record->ancestor = parents[i];
        for (unsigned waiting = parent->first_waiting; waiting != 0; waiting = records[waiting].next_waiting) {
            unsigned best = evaluate(records, path, waiting);
            records[waiting].dominator =
                records[best].semidominator < records[waiting].semidominator ? best : parents[i];
        }
        parent->first_waiting = 0;
    }
    for (unsigned i = 2; i <= count; i++)
        if (records[i].dominator != records[i].semidominator)
            records[i].dominator = records[records[i].dominator].dominator;
    for (unsigned i = count - 1; i > 0; i--) {
        RnFlowStep *step = flow->steps[i];
        step->dominator = preorder[records[step->number].dominator];
        step->next_dominated = step->dominator->first_dominated;
        step->dominator->first_dominated = step;
    }
    number_tree(flow->steps[0]);
}

typedef struct {
    RnFlowStep *step;
    unsigned exits_left;
} Visit;

/* The search takes the last exit first, so that reverse postorder has the first exit's steps first. */
RnFlow *rn_flow_search(RnArena *arena, RnFlowStep *first, bool (*expand)(void *context, RnFlowStep *step),
                       void *context) {
    g_autoptr(GPtrArray) preorder = g_ptr_array_new();
    g_autoptr(GPtrArray) postorder = g_ptr_array_new();
    g_autoptr(GArray) parents = g_array_new(FALSE, TRUE, sizeof(unsigned));
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_ptr_array_add(preorder, NULL);
    g_array_set_size(parents, 1);
    RnFlowStep *found = first;
    do {
        if (found && found->number == 0) {
            unsigned parent = path->len > 0 ? g_array_index(path, Visit, path->len - 1).step->number : 0;
            found->number = preorder->len;
            g_ptr_array_add(preorder, found);
            g_array_append_val(parents, parent);
            if (expand && !expand(context, found))
                return NULL;
            g_array_append_vals(path, &(Visit){found, found->next_count}, 1);
        }
        Visit *visit = &g_array_index(path, Visit, path->len - 1);
        found = visit->exits_left > 0 ? visit->step->next[visit->exits_left - 1] : NULL;
        if (found)
            found->predecessors = RN_MAKE(arena, RnEdge, visit->step, found->predecessors);
        if (visit->exits_left-- == 0) {
            g_ptr_array_add(postorder, visit->step);
            g_array_set_size(path, path->len - 1);
        }
    } while (path->len > 0);

    RnFlow *flow = RN_MAKE(arena, RnFlow, first->vertex, postorder->len, RN_NEW(arena, RnFlowStep *, postorder->len));
    for (unsigned i = 0; i < flow->step_count; i++) {
        flow->steps[i] = postorder->pdata[flow->step_count - 1 - i];
        flow->steps[i]->index = i;
    }
    find_dominators(flow, (RnFlowStep **)preorder->pdata, (const unsigned *)parents->data);
    return flow;
}
