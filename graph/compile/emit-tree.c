/* Code for behavior trees. A node has one parent, so where it goes on success, on failure and while it runs is known
 * here, and a tree is one function of jumps. Each node has two ways in: `start`, and `resume` for when it was running
 * a tick ago. Its parent knows which to take, so only nodes that choose between children need to remember anything. */
#include "graph/compile/brain.h"

/* What the slot of a Repeat or Delay holds when it is not a count or a deadline. */
enum {
    RESTING = -1, /* Between two passes. */
    ENDLESS = 0,
    ELAPSED = -1,
};

/* Where a node goes with each verdict. */
typedef struct {
    RnArg success, failure, running;
} Ways;

static void emit_limb(const RnBrainPlan *plan, RnBrainLimb *limb, Ways ways);

static bool is_reactive(RnNodeKind kind) {
    return kind == RN_NODE_REACTIVE_SEQUENCE || kind == RN_NODE_REACTIVE_SELECTOR;
}

static bool is_ranked(RnNodeKind kind) {
    return kind >= RN_NODE_RANDOM_SEQUENCE && kind <= RN_NODE_UTILITY_SELECTOR;
}

static bool is_repeater(RnNodeKind kind) {
    return kind >= RN_NODE_AGAIN && kind <= RN_NODE_UNTIL;
}

static bool is_task(RnNodeKind kind) {
    return kind == RN_NODE_TASK || rn_node_kind_is_flow_leaf(kind);
}

static bool aborts_children(RnNodeKind kind) {
    return is_reactive(kind) || kind == RN_NODE_PARALLEL || kind == RN_NODE_TIME_LIMIT;
}

static unsigned count_runners(const RnBrainLimb *limb) {
    unsigned count = 0;
    for (unsigned i = 0; i < limb->children->len; i++)
        count += rn_limb_child(limb, i)->can_run;
    return count;
}

/* Whether its first slot has the rank, plus one, of its running child. */
static bool remembers_child(const RnBrainLimb *limb) {
    if (!rn_node_kind_is_composite(limb->kind) || limb->kind == RN_NODE_PARALLEL)
        return false;
    return count_runners(limb) > (is_reactive(limb->kind) ? 0 : 1);
}

/* A Parallel keeps each child's verdict, and a ranked composite each child's score. */
static uint32_t child_slot(const RnBrainLimb *child) {
    return child->parent->slot + remembers_child(child->parent) + child->rank;
}

unsigned rn_lay_out_tree(const RnBrainPlan *plan, RnBrainLimb *tree, unsigned lane) {
    RnNodeKind kind = tree->kind;
    /* A Reactive Selector aborts its running child before an earlier one starts a task, so its children can share. */
    bool children_overlap = kind == RN_NODE_PARALLEL || kind == RN_NODE_REACTIVE_SEQUENCE;
    unsigned lane_count = is_task(kind) && tree->branch->waits;
    for (unsigned i = 0; i < tree->children->len; i++) {
        unsigned count = rn_lay_out_tree(plan, rn_limb_child(tree, i), children_overlap ? lane + lane_count : lane);
        lane_count = children_overlap ? lane_count + count : MAX(lane_count, count);
    }
    tree->lane = lane;
    tree->can_run = lane_count > 0 || count_runners(tree) > 0 || is_repeater(kind) || kind == RN_NODE_DELAY ||
                    kind == RN_NODE_RECEIVE;
    tree->slot = plan->emitter->slot_count;
    unsigned slot_count = remembers_child(tree) + (kind >= RN_NODE_AGAIN && kind <= RN_NODE_DELAY);
    if (is_ranked(kind) || kind == RN_NODE_PARALLEL)
        slot_count += tree->children->len;
    for (unsigned i = 0; i < slot_count; i++)
        rn_add_slot(plan->emitter, &rn_type_number);
    return lane_count;
}

static RnArg new_label(const RnBrainPlan *plan) {
    return rn_label_new(&plan->emitter->code);
}

static void set_slot(const RnBrainPlan *plan, uint32_t slot, double number) {
    rn_emit_set_variable(plan->emitter, slot, rn_held_plain(number));
}

static void jump_if_slot(const RnBrainPlan *plan, uint32_t slot, RnNodeKind comparison, double number, RnArg label) {
    rn_emit_jump_if(plan->emitter, rn_emit_get_number(plan->emitter, slot), comparison, number, label);
}

/* Goes on from `label` to `next`, setting a slot on the way. */
static void emit_detour(const RnBrainPlan *plan, RnArg label, uint32_t slot, double number, RnArg next) {
    rn_emit_label(plan->emitter, label);
    set_slot(plan, slot, number);
    RN_EMIT(plan->emitter, JUMP, next);
}

/* Aborting */

static void emit_abort_children(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    for (unsigned i = 0; i < limb->children->len; i++) {
        const RnBrainLimb *child = rn_limb_child(limb, i);
        RnArg next = new_label(plan);
        if (!child->can_run)
            continue;
        rn_limb_enter(plan, limb);
        if (limb->kind == RN_NODE_PARALLEL)
            jump_if_slot(plan, child_slot(child), RN_NODE_NOT_EQUAL, RN_VERDICT_RUNNING, next);
        else if (remembers_child(limb))
            jump_if_slot(plan, limb->slot, RN_NODE_NOT_EQUAL, i + 1, next);
        else if (is_repeater(limb->kind))
            jump_if_slot(plan, limb->slot, RN_NODE_EQUAL, RESTING, next);
        else if (limb->kind == RN_NODE_DELAY)
            jump_if_slot(plan, limb->slot, RN_NODE_NOT_EQUAL, ELAPSED, next);
        rn_emit_abort(plan, child);
        rn_emit_label(plan->emitter, next);
    }
}

void rn_emit_abort(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    RnEmitter *emitter = plan->emitter;
    if (!limb->can_run)
        return;
    rn_limb_enter(plan, limb);
    if (aborts_children(limb->kind)) {
        RnArg none = rn_list_arg(emitter, NULL, 0);
        RN_EMIT(emitter, CALL, none, rn_index_arg((uint32_t)limb->abort_function), none);
    } else if (is_task(limb->kind)) {
        RnHeld lane = rn_held_plain(limb->lane);
        RnArg done = new_label(plan);
        rn_emit_truth(emitter, rn_emit_brain_call(emitter, "cut", &lane, &rn_type_bool).parts[0], false, done);
        rn_limb_start(plan, limb, RN_TASK_ABORTED);
        rn_emit_label(emitter, done);
    } else {
        emit_abort_children(plan, limb);
    }
}

void rn_compile_aborts(const RnBrainPlan *plan, RnBrainLimb *tree) {
    RnEmitter *emitter = plan->emitter;
    for (unsigned i = 0; i < tree->children->len; i++)
        rn_compile_aborts(plan, rn_limb_child(tree, i));
    if (!tree->can_run || !aborts_children(tree->kind))
        return;
    emitter->copy = tree->copy;
    rn_begin_function(emitter, tree->branch->vertex, 0);
    emit_abort_children(plan, tree);
    rn_limb_enter(plan, tree);
    if (is_reactive(tree->kind))
        set_slot(plan, tree->slot, 0);
    rn_emit_return(emitter, NULL, 0);
    tree->abort_function = rn_end_function(emitter, tree->branch->vertex, (RnTypeList){0}, (RnTypeList){0});
}

/* Aborts the running child of a reactive composite, if that comes after this one. */
static void emit_interruption(const RnBrainPlan *plan, const RnBrainLimb *child) {
    const RnBrainLimb *limb = child->parent;
    bool has_later_runner = false;
    for (unsigned i = limb->children->len; i-- > child->rank + 1 && !has_later_runner;)
        has_later_runner = rn_limb_child(limb, i)->can_run;
    if (!has_later_runner)
        return;
    RnArg done = new_label(plan);
    rn_limb_enter(plan, limb);
    jump_if_slot(plan, limb->slot, RN_NODE_AT_MOST, child->rank + 1, done);
    rn_emit_abort(plan, limb);
    rn_emit_label(plan->emitter, done);
}

/* Leaves */

static void emit_verdict(RnEmitter *emitter, RnHeld verdict, bool can_run, Ways ways) {
    if (can_run)
        rn_emit_jump_if(emitter, verdict, RN_NODE_EQUAL, RN_VERDICT_RUNNING, ways.running);
    rn_emit_jump_if(emitter, verdict, RN_NODE_EQUAL, RN_VERDICT_SUCCEEDED, ways.success);
    RN_EMIT(emitter, JUMP, ways.failure);
}

static void emit_task(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    RnHeld lane = rn_held_plain(limb->lane);
    rn_emit_label(emitter, limb->resume);
    if (limb->can_run)
        emit_verdict(emitter, rn_emit_brain_call(emitter, "resume", &lane, &rn_type_number), true, ways);
    rn_emit_label(emitter, limb->start);
    for (const RnBrainLimb *inner = limb; inner->parent; inner = inner->parent)
        if (inner->parent->kind == RN_NODE_REACTIVE_SELECTOR)
            emit_interruption(plan, inner);
    emit_verdict(emitter, rn_limb_start(plan, limb, RN_TASK_RUN), limb->can_run, ways);
}

static void emit_check(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    RnVertex *vertex = limb->branch->vertex;
    rn_emit_label(emitter, limb->resume);
    rn_emit_label(emitter, limb->start);
    if (limb->kind == RN_NODE_RECEIVE) {
        RnHeld event = rn_limb_input(plan, limb, 0);
        rn_emit_truth(emitter, rn_emit_brain_call(emitter, "heard", &event, &rn_type_bool).parts[0], false,
                      ways.running);
    } else {
        rn_emit_test(emitter, vertex->form->is_condition ? &(RnVertexInput){.from = vertex} : vertex->inputs, false,
                     ways.failure);
    }
    RN_EMIT(emitter, JUMP, ways.success);
}

/* Composites. A selector is a sequence with success and failure swapped, so each of these is written as a sequence. */

static Ways swap_if(bool swaps, Ways ways) {
    return swaps ? (Ways){ways.failure, ways.success, ways.running} : ways;
}

static void emit_resume_child(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    rn_emit_label(plan->emitter, limb->resume);
    unsigned left = count_runners(limb);
    RnHeld running = left > 1 ? rn_emit_get_number(plan->emitter, limb->slot) : (RnHeld){0};
    for (unsigned i = 0; i < limb->children->len; i++) {
        const RnBrainLimb *child = rn_limb_child(limb, i);
        if (child->can_run && --left > 0)
            rn_emit_jump_if(plan->emitter, running, RN_NODE_EQUAL, i + 1, child->resume);
        else if (child->can_run)
            RN_EMIT(plan->emitter, JUMP, child->resume);
    }
}

/* Emits a child, and has its parent remember it if it runs. */
static void emit_remembered(const RnBrainPlan *plan, RnBrainLimb *child, bool remembers, bool swaps, Ways ways) {
    RnArg running = remembers ? new_label(plan) : ways.running;
    emit_limb(plan, child, swap_if(swaps, (Ways){ways.success, ways.failure, running}));
    if (remembers)
        emit_detour(plan, running, child->parent->slot, child->rank + 1, ways.running);
}

static void emit_in_order(const RnBrainPlan *plan, const RnBrainLimb *limb, bool swaps, Ways ways) {
    unsigned count = limb->children->len;
    bool remembers = remembers_child(limb);
    emit_resume_child(plan, limb);
    rn_emit_label(plan->emitter, limb->start);
    RN_EMIT(plan->emitter, JUMP, count > 0 ? rn_limb_child(limb, 0)->start : ways.success);
    for (unsigned i = 0; i < count; i++)
        emit_remembered(
            plan, rn_limb_child(limb, i), remembers, swaps,
            (Ways){i + 1 < count ? rn_limb_child(limb, i + 1)->start : ways.success, ways.failure, ways.running});
}

static void emit_reactive_child(const RnBrainPlan *plan, RnBrainLimb *child, bool swaps, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    const RnBrainLimb *limb = child->parent;
    Ways own = {new_label(plan), new_label(plan), new_label(plan)};
    if (child->can_run)
        jump_if_slot(plan, limb->slot, RN_NODE_EQUAL, child->rank + 1, child->resume);
    RN_EMIT(emitter, JUMP, child->start);
    emit_limb(plan, child, swap_if(swaps, own));
    rn_emit_label(emitter, own.running);
    emit_interruption(plan, child);
    set_slot(plan, limb->slot, child->rank + 1);
    RN_EMIT(emitter, JUMP, ways.running);
    rn_emit_label(emitter, own.failure);
    emit_interruption(plan, child);
    RN_EMIT(emitter, JUMP, ways.failure);
    /* The slot may still name this child, but only a later one would be aborted. */
    rn_emit_label(emitter, own.success);
}

static void emit_reactive(const RnBrainPlan *plan, const RnBrainLimb *limb, bool swaps, Ways ways) {
    rn_emit_label(plan->emitter, limb->start);
    set_slot(plan, limb->slot, 0);
    rn_emit_label(plan->emitter, limb->resume);
    for (unsigned i = 0; i < limb->children->len; i++)
        emit_reactive_child(plan, rn_limb_child(limb, i), swaps, ways);
    RN_EMIT(plan->emitter, JUMP, ways.success);
}

static void emit_scores(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    for (unsigned i = 0; i < limb->children->len; i++) {
        const RnBrainLimb *child = rn_limb_child(limb, i);
        RnHeld score = child->kind == RN_NODE_SCORE ? rn_limb_input(plan, child, 0) : rn_held_plain(1);
        if (limb->kind != RN_NODE_UTILITY_SELECTOR)
            score = rn_emit_brain_call(plan->emitter, "roll", &score, &rn_type_number);
        rn_emit_set_variable(plan->emitter, child_slot(child), score);
    }
}

/* Starts the child with the highest score above 0, and takes its score away. Goes on if there is none. */
static void emit_pick(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    RnEmitter *emitter = plan->emitter;
    RnHeld best = rn_held_new(emitter, &rn_type_number), chosen = rn_held_new(emitter, &rn_type_number);
    rn_emit_move(emitter, best, rn_held_plain(0));
    rn_emit_move(emitter, chosen, rn_held_plain(-1));
    for (unsigned i = 0; i < limb->children->len; i++) {
        RnArg next = new_label(plan);
        RnHeld score = rn_emit_get_number(emitter, child_slot(rn_limb_child(limb, i)));
        rn_emit_comparison(emitter, RN_NODE_GREATER, score, best, false, next);
        rn_emit_move(emitter, best, score);
        rn_emit_move(emitter, chosen, rn_held_plain(i));
        rn_emit_label(emitter, next);
    }
    for (unsigned i = 0; i < limb->children->len; i++) {
        RnArg next = new_label(plan);
        rn_emit_jump_if(emitter, chosen, RN_NODE_NOT_EQUAL, i, next);
        set_slot(plan, child_slot(rn_limb_child(limb, i)), 0);
        RN_EMIT(emitter, JUMP, rn_limb_child(limb, i)->start);
        rn_emit_label(emitter, next);
    }
}

static void emit_ranked(const RnBrainPlan *plan, const RnBrainLimb *limb, bool swaps, Ways ways) {
    RnArg pick = new_label(plan);
    emit_resume_child(plan, limb);
    rn_emit_label(plan->emitter, limb->start);
    emit_scores(plan, limb);
    rn_emit_label(plan->emitter, pick);
    rn_limb_enter(plan, limb);
    emit_pick(plan, limb);
    RN_EMIT(plan->emitter, JUMP, ways.success);
    for (unsigned i = 0; i < limb->children->len; i++)
        emit_remembered(plan, rn_limb_child(limb, i), remembers_child(limb), swaps,
                        (Ways){pick, ways.failure, ways.running});
}

/* `ends` are where the Parallel goes if this child decides it. */
static void emit_parallel_child(const RnBrainPlan *plan, RnBrainLimb *child, Ways ends) {
    RnEmitter *emitter = plan->emitter;
    Ways own = {new_label(plan), new_label(plan), new_label(plan)};
    RnArg next = new_label(plan);
    RnHeld verdict = rn_emit_get_number(emitter, child_slot(child));
    rn_emit_jump_if(emitter, verdict, RN_NODE_EQUAL, RN_VERDICT_NONE, child->start);
    rn_emit_jump_if(emitter, verdict, RN_NODE_NOT_EQUAL, RN_VERDICT_RUNNING, next);
    RN_EMIT(emitter, JUMP, child->resume);
    emit_limb(plan, child, own);
    emit_detour(plan, own.running, child_slot(child), RN_VERDICT_RUNNING, next);
    for (unsigned policy = 0; policy < 2; policy++) {
        rn_emit_label(emitter, policy == 0 ? own.success : own.failure);
        set_slot(plan, child_slot(child), policy == 0 ? RN_VERDICT_SUCCEEDED : RN_VERDICT_FAILED);
        rn_limb_test_choice(plan, child->parent, policy, "one", true, policy == 0 ? ends.success : ends.failure);
        RN_EMIT(emitter, JUMP, next);
    }
    rn_emit_label(emitter, next);
}

static void emit_parallel(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    unsigned count = limb->children->len;
    Ways ends = {new_label(plan), new_label(plan)};
    rn_emit_label(emitter, limb->start);
    for (unsigned i = 0; i < count; i++)
        set_slot(plan, child_slot(rn_limb_child(limb, i)), RN_VERDICT_NONE);
    rn_emit_label(emitter, limb->resume);
    for (unsigned i = 0; i < count; i++)
        emit_parallel_child(plan, rn_limb_child(limb, i), ends);
    for (unsigned i = 0; i < count; i++)
        jump_if_slot(plan, child_slot(rn_limb_child(limb, i)), RN_NODE_EQUAL, RN_VERDICT_RUNNING, ways.running);
    for (unsigned i = 0; i < count; i++)
        jump_if_slot(plan, child_slot(rn_limb_child(limb, i)), RN_NODE_EQUAL, RN_VERDICT_FAILED, ways.failure);
    for (unsigned policy = 0; policy < 2; policy++) {
        rn_emit_label(emitter, policy == 0 ? ends.success : ends.failure);
        rn_emit_abort(plan, limb);
        RN_EMIT(emitter, JUMP, policy == 0 ? ways.success : ways.failure);
    }
}

/* Decorators */

static void emit_repeater(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    RnBrainLimb *child = rn_limb_child(limb, 0);
    RnArg again = new_label(plan), rest = new_label(plan), succeeded = new_label(plan), failed = new_label(plan);
    rn_emit_label(emitter, limb->resume);
    jump_if_slot(plan, limb->slot, RN_NODE_NOT_EQUAL, RESTING, child->resume);
    set_slot(plan, limb->slot, ENDLESS);
    RN_EMIT(emitter, JUMP, child->start);
    rn_emit_label(emitter, limb->start);
    set_slot(plan, limb->slot, ENDLESS);
    if (limb->kind != RN_NODE_UNTIL) {
        RnHeld times = rn_limb_input(plan, limb, 0);
        rn_emit_comparison(emitter, RN_NODE_GREATER, times, rn_held_plain(0), false, child->start);
        rn_emit_set_variable(emitter, limb->slot, times);
    }
    RN_EMIT(emitter, JUMP, child->start);
    emit_limb(plan, child, (Ways){succeeded, failed, ways.running});
    for (unsigned outcome = 0; outcome < 2; outcome++) {
        rn_emit_label(emitter, outcome == 0 ? succeeded : failed);
        if (limb->kind == RN_NODE_UNTIL)
            rn_limb_test_choice(plan, limb, 0, outcome == 0 ? "success" : "failure", true, ways.success);
        else if ((limb->kind == RN_NODE_RETRY) == (outcome == 0))
            RN_EMIT(emitter, JUMP, outcome == 0 ? ways.success : ways.failure);
        RN_EMIT(emitter, JUMP, again);
    }
    rn_emit_label(emitter, again);
    RnHeld left = rn_emit_get_number(emitter, limb->slot);
    rn_emit_jump_if(emitter, left, RN_NODE_EQUAL, ENDLESS, rest);
    rn_emit_jump_if(emitter, left, RN_NODE_LESS, 2, limb->kind == RN_NODE_RETRY ? ways.failure : ways.success);
    RN_EMIT(emitter, ADD_TO_VARIABLE_K, rn_index_arg(limb->slot), rn_number_arg(-1));
    RN_EMIT(emitter, JUMP, child->start);
    emit_detour(plan, rest, limb->slot, RESTING, ways.running);
}

static void set_deadline(const RnBrainPlan *plan, const RnBrainLimb *limb) {
    RnHeld seconds = rn_limb_input(plan, limb, 0);
    rn_emit_set_variable(plan->emitter, limb->slot,
                         rn_emit_deadline(plan->emitter, rn_emit_now(plan->emitter), seconds));
}

static void jump_if_early(const RnBrainPlan *plan, const RnBrainLimb *limb, RnArg label) {
    RnHeld now = rn_emit_now(plan->emitter);
    rn_emit_comparison(plan->emitter, RN_NODE_LESS, now, rn_emit_get_number(plan->emitter, limb->slot), true, label);
}

static void emit_delay(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnBrainLimb *child = rn_limb_child(limb, 0);
    RnArg wait = new_label(plan);
    rn_emit_label(plan->emitter, limb->start);
    set_deadline(plan, limb);
    RN_EMIT(plan->emitter, JUMP, wait);
    rn_emit_label(plan->emitter, limb->resume);
    jump_if_slot(plan, limb->slot, RN_NODE_EQUAL, ELAPSED, child->resume);
    rn_emit_label(plan->emitter, wait);
    jump_if_early(plan, limb, ways.running);
    set_slot(plan, limb->slot, ELAPSED);
    RN_EMIT(plan->emitter, JUMP, child->start);
    emit_limb(plan, child, ways);
}

/* What a decorator does before its child starts. */
static void emit_admission(const RnBrainPlan *plan, const RnBrainLimb *limb, RnArg refusal) {
    RnEmitter *emitter = plan->emitter;
    if (limb->kind == RN_NODE_COOLDOWN) {
        jump_if_early(plan, limb, refusal);
    } else if (limb->kind == RN_NODE_TIME_LIMIT) {
        set_deadline(plan, limb);
    } else if (limb->kind == RN_NODE_CHANCE) {
        RnHeld probability = rn_limb_input(plan, limb, 0), one = rn_held_plain(1);
        rn_emit_comparison(emitter, RN_NODE_AT_MOST, rn_emit_brain_call(emitter, "roll", &one, &rn_type_number),
                           probability, false, refusal);
    } else if (limb->kind == RN_NODE_SUBTREE) {
        const RnGraphCopy *inner = rn_limb_child(limb, 0)->copy;
        const RnForm *form = limb->branch->vertex->form;
        for (unsigned i = 0; i < form->input_count; i++) {
            const RnField *property = g_hash_table_lookup(form->subtree->fields, form->inputs[i].id);
            rn_emit_set_variable(emitter, rn_variable_slot(inner, property), rn_limb_input(plan, limb, i));
        }
    }
}

static void emit_decorator(const RnBrainPlan *plan, const RnBrainLimb *limb, Ways ways) {
    RnEmitter *emitter = plan->emitter;
    RnBrainLimb *child = rn_limb_child(limb, 0);
    rn_emit_label(emitter, limb->resume);
    if (limb->kind == RN_NODE_TIME_LIMIT) {
        jump_if_early(plan, limb, child->resume);
        rn_emit_abort(plan, limb);
    }
    RN_EMIT(emitter, JUMP, limb->kind == RN_NODE_TIME_LIMIT ? ways.failure : child->resume);
    rn_emit_label(emitter, limb->start);
    emit_admission(plan, limb, ways.failure);
    RN_EMIT(emitter, JUMP, child->start);
    Ways own = swap_if(limb->kind == RN_NODE_INVERT, ways);
    if (limb->kind == RN_NODE_SUCCEED || limb->kind == RN_NODE_FAIL)
        own.success = own.failure = limb->kind == RN_NODE_SUCCEED ? ways.success : ways.failure;
    if (limb->kind == RN_NODE_COOLDOWN)
        own = (Ways){new_label(plan), new_label(plan), ways.running};
    emit_limb(plan, child, own);
    for (unsigned outcome = 0; limb->kind == RN_NODE_COOLDOWN && outcome < 2; outcome++) {
        rn_emit_label(emitter, outcome == 0 ? own.success : own.failure);
        set_deadline(plan, limb);
        RN_EMIT(emitter, JUMP, outcome == 0 ? ways.success : ways.failure);
    }
}

/* Nodes */

static void emit_by_kind(const RnBrainPlan *plan, RnBrainLimb *limb, Ways ways) {
    RnNodeKind kind = limb->kind;
    bool is_selector = kind == RN_NODE_SELECTOR || kind == RN_NODE_REACTIVE_SELECTOR ||
                       kind == RN_NODE_RANDOM_SELECTOR || kind == RN_NODE_UTILITY_SELECTOR;
    if (is_task(kind))
        emit_task(plan, limb, ways);
    else if (kind == RN_NODE_CHECK || kind == RN_NODE_RECEIVE)
        emit_check(plan, limb, ways);
    else if (kind == RN_NODE_PARALLEL)
        emit_parallel(plan, limb, ways);
    else if (is_ranked(kind))
        emit_ranked(plan, limb, is_selector, swap_if(is_selector, ways));
    else if (is_reactive(kind) && limb->can_run)
        emit_reactive(plan, limb, is_selector, swap_if(is_selector, ways));
    else if (rn_node_kind_is_composite(kind))
        emit_in_order(plan, limb, is_selector, swap_if(is_selector, ways));
    else if (is_repeater(kind))
        emit_repeater(plan, limb, ways);
    else if (kind == RN_NODE_DELAY)
        emit_delay(plan, limb, ways);
    else
        emit_decorator(plan, limb, ways);
}

static void emit_mark(const RnBrainPlan *plan, const RnBrainLimb *limb, RnArg label, RnVerdict verdict, RnArg next) {
    rn_emit_label(plan->emitter, label);
    rn_limb_mark(plan, limb, rn_held_plain(verdict), rn_held_plain(0));
    RN_EMIT(plan->emitter, JUMP, next);
}

/* Puts a mark between the limb's start as others know it, and as its own code will. */
static void mark_start(const RnBrainPlan *plan, RnBrainLimb *limb) {
    RnArg past = new_label(plan);
    RN_EMIT(plan->emitter, JUMP, past);
    rn_emit_label(plan->emitter, limb->start);
    rn_emit_mark(plan->emitter, RN_MARK_NODE);
    limb->start = new_label(plan);
    RN_EMIT(plan->emitter, JUMP, limb->start);
    rn_emit_label(plan->emitter, past);
}

/* Leaves the emitter on the limb's parent. */
static void emit_limb(const RnBrainPlan *plan, RnBrainLimb *limb, Ways ways) {
    Ways own = plan->traces ? (Ways){new_label(plan), new_label(plan), new_label(plan)} : ways;
    for (unsigned i = 0; i < limb->children->len; i++) {
        rn_limb_child(limb, i)->start = new_label(plan);
        rn_limb_child(limb, i)->resume = new_label(plan);
    }
    rn_limb_enter(plan, limb);
    RnArg start = limb->start;
    if (plan->emitter->marks && !limb->is_implied)
        mark_start(plan, limb);
    emit_by_kind(plan, limb, own);
    limb->start = start;
    if (plan->traces) {
        emit_mark(plan, limb, own.success, RN_VERDICT_SUCCEEDED, ways.success);
        emit_mark(plan, limb, own.failure, RN_VERDICT_FAILED, ways.failure);
        emit_mark(plan, limb, own.running, RN_VERDICT_RUNNING, ways.running);
    }
    rn_limb_enter(plan, limb->parent ? limb->parent : limb);
}

void rn_emit_tree(const RnBrainPlan *plan, RnBrainLimb *tree, uint32_t verdict_slot) {
    Ways ways = {new_label(plan), new_label(plan), new_label(plan)};
    RnArg done = new_label(plan);
    tree->start = new_label(plan);
    tree->resume = new_label(plan);
    rn_limb_enter(plan, tree);
    jump_if_slot(plan, verdict_slot, RN_NODE_NOT_EQUAL, RN_VERDICT_RUNNING, tree->start);
    RN_EMIT(plan->emitter, JUMP, tree->resume);
    emit_limb(plan, tree, ways);
    emit_detour(plan, ways.success, verdict_slot, RN_VERDICT_SUCCEEDED, done);
    emit_detour(plan, ways.failure, verdict_slot, RN_VERDICT_FAILED, done);
    emit_detour(plan, ways.running, verdict_slot, RN_VERDICT_RUNNING, done);
    rn_emit_label(plan->emitter, done);
}
