/* Code for state machines. States are numbered parents first, so the states inside one are a range of numbers, and the
 * innermost active state says which others are active. A change of state is one function for the whole machine, which
 * keeps the code in proportion to it. */
#include "graph/compile/brain.h"

/* The slots of a state, which it shares with the others of its depth. */
enum {
    ENTERED_AT,
    ENTER_VERDICT,
    TREE_VERDICT,
    SLOTS_PER_DEPTH
};

struct RnMachinePlan {
    RnBrainPlan *plan;
    GPtrArray *states; /* Of RnBrainLimb, by number. The machine itself is 0. */
    GArray *slots;     /* By depth. */
    uint32_t current;  /* The slot of the innermost active state. */
    unsigned transition_count;
    bool has_guards;
    int objection, change; /* Functions. */
};

static const RnType *const numbers[] = {&rn_type_number, &rn_type_number};

static RnBrainLimb *state_at(const RnMachinePlan *machine, unsigned number) {
    return machine->states->pdata[number];
}

static bool is_given(const RnBrainLimb *limb, unsigned input) {
    return limb->branch->vertex->inputs[input].is_set;
}

static uint32_t depth_slot(RnMachinePlan *machine, unsigned depth) {
    RnEmitter *emitter = machine->plan->emitter;
    if (depth == machine->slots->len) {
        g_array_append_val(machine->slots, emitter->slot_count);
        for (unsigned i = 0; i < SLOTS_PER_DEPTH; i++)
            rn_add_slot(emitter, &rn_type_number);
    }
    return g_array_index(machine->slots, uint32_t, depth);
}

static void lay_out(RnMachinePlan *machine, RnBrainLimb *state, unsigned depth, unsigned lane) {
    state->state = machine->states->len;
    state->slot = depth_slot(machine, depth);
    state->lane = lane;
    g_ptr_array_add(machine->states, state);
    for (unsigned i = 0; i < state->branch->vertex->form->input_count; i++)
        machine->has_guards |= is_given(state, i);
    lane += state->branch->waits;
    for (unsigned i = 0; i < state->children->len; i++)
        if (rn_limb_child(state, i)->kind == RN_NODE_TREE)
            lane += rn_lay_out_tree(machine->plan, state->tree = rn_limb_child(state, i), lane);
    for (unsigned i = 0; i < state->children->len; i++) {
        RnBrainLimb *child = rn_limb_child(state, i);
        if (child->kind == RN_NODE_STATE)
            lay_out(machine, child, depth + 1, lane);
        else if (child->kind == RN_NODE_TRANSITION)
            child->reason = RN_REASON_FIRST_TRANSITION + machine->transition_count++;
    }
    state->last_state = machine->states->len - 1;
}

RnMachinePlan *rn_lay_out_machine(RnBrainPlan *plan, JsonObject *entry) {
    RnArena *arena = plan->emitter->arena;
    RnMachinePlan *machine =
        RN_MAKE(arena, RnMachinePlan, plan, rn_arena_new_array(arena),
                rn_arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(uint32_t)), (GDestroyNotify)g_array_unref),
                rn_add_slot(plan->emitter, &rn_type_number));
    lay_out(machine, plan->root, 0, 0);
    g_autoptr(GHashTable) by_branch = g_hash_table_new(NULL, NULL);
    JsonArray *states = json_array_new();
    for (unsigned i = 1; i < machine->states->len; i++) {
        RnBrainLimb *state = state_at(machine, i);
        JsonObject *about = json_object_new();
        json_object_set_string_member(about, "id", state->branch->vertex->node->id);
        json_object_set_string_member(about, "name", state->branch->vertex->form->name);
        json_object_set_int_member(about, "parent", state->parent->state);
        json_array_add_object_element(states, about);
        g_hash_table_insert(by_branch, (void *)state->branch, state);
    }
    json_object_set_array_member(entry, "states", states);
    for (unsigned i = 0; i < plan->limbs->len; i++) {
        RnBrainLimb *limb = plan->limbs->pdata[i];
        limb->target = g_hash_table_lookup(by_branch, limb->branch->target);
    }
    return machine;
}

/* Goes to the label unless a state's number is from `first` to `last`. */
static void unless_within(RnEmitter *emitter, RnHeld number, unsigned first, unsigned last, RnArg label) {
    rn_emit_jump_if(emitter, number, first == last ? RN_NODE_NOT_EQUAL : RN_NODE_LESS, first, label);
    if (first != last)
        rn_emit_jump_if(emitter, number, RN_NODE_GREATER, last, label);
}

static void jump_if_early(const RnMachinePlan *machine, const RnBrainLimb *state, RnHeld seconds, RnArg label) {
    RnEmitter *emitter = machine->plan->emitter;
    RnHeld deadline = rn_emit_deadline(emitter, rn_emit_get_number(emitter, state->slot + ENTERED_AT), seconds);
    rn_emit_comparison(emitter, RN_NODE_LESS, rn_emit_now(emitter), deadline, true, label);
}

/* Changing state. A change is a walk: up from the active state until the target is below, and then down. */

typedef struct {
    const RnMachinePlan *machine;
    RnHeld cursor, target;
} Walk;

typedef void (*Visit)(const Walk *walk, const RnBrainLimb *state);

static Walk begin_walk(const RnMachinePlan *machine, RnHeld target) {
    RnEmitter *emitter = machine->plan->emitter;
    return (Walk){machine, rn_emit_get_number(emitter, machine->current), target};
}

static void walk_up(const Walk *walk, Visit visit) {
    const RnBrainPlan *plan = walk->machine->plan;
    for (unsigned i = walk->machine->states->len - 1; i > 0; i--) {
        const RnBrainLimb *state = state_at(walk->machine, i);
        RnArg leave = rn_label_new(&plan->emitter->code), next = rn_label_new(&plan->emitter->code);
        rn_limb_enter(plan, state);
        rn_emit_jump_if(plan->emitter, walk->cursor, RN_NODE_NOT_EQUAL, i, next);
        if (state->last_state > i) {
            unless_within(plan->emitter, walk->target, i + 1, state->last_state, leave);
            RN_EMIT(plan->emitter, JUMP, next);
        }
        rn_emit_label(plan->emitter, leave);
        visit(walk, state);
        rn_emit_move(plan->emitter, walk->cursor, rn_held_plain(state->parent->state));
        rn_emit_label(plan->emitter, next);
    }
}

/* Past the target, it takes the first state of each level. */
static void walk_down(const Walk *walk, Visit visit) {
    const RnBrainPlan *plan = walk->machine->plan;
    for (unsigned i = 1; i < walk->machine->states->len; i++) {
        const RnBrainLimb *state = state_at(walk->machine, i);
        RnArg next = rn_label_new(&plan->emitter->code);
        rn_limb_enter(plan, state);
        rn_emit_jump_if(plan->emitter, walk->cursor, RN_NODE_NOT_EQUAL, state->parent->state, next);
        rn_emit_jump_if(plan->emitter, walk->target, RN_NODE_GREATER, state->last_state, next);
        visit(walk, state);
        rn_emit_move(plan->emitter, walk->cursor, rn_held_plain(i));
        rn_emit_label(plan->emitter, next);
    }
}

static void object_if(const Walk *walk, const RnBrainLimb *state, unsigned input, RnVerdict verdict) {
    const RnBrainPlan *plan = walk->machine->plan;
    RnArg objects = rn_label_new(&plan->emitter->code), agrees = rn_label_new(&plan->emitter->code);
    if (!is_given(state, input))
        return;
    rn_limb_enter(plan, state);
    if (input == RN_STATE_MINIMUM_TIME)
        jump_if_early(walk->machine, state, rn_limb_input(plan, state, input), objects);
    else
        rn_emit_test(plan->emitter, &state->branch->vertex->inputs[input], false, objects);
    RN_EMIT(plan->emitter, JUMP, agrees);
    rn_emit_label(plan->emitter, objects);
    rn_emit_return(plan->emitter, (RnHeld[]){rn_held_plain(verdict), rn_held_plain(state->state)}, 2);
    rn_emit_label(plan->emitter, agrees);
}

static void ask_to_leave(const Walk *walk, const RnBrainLimb *state) {
    object_if(walk, state, RN_STATE_MINIMUM_TIME, RN_VERDICT_MINIMUM_TIME);
    object_if(walk, state, RN_STATE_CAN_LEAVE, RN_VERDICT_CANNOT_LEAVE);
}

static void ask_to_enter(const Walk *walk, const RnBrainLimb *state) {
    object_if(walk, state, RN_STATE_CAN_ENTER, RN_VERDICT_CANNOT_ENTER);
}

static RnEmitter *begin_function(const RnMachinePlan *machine, RnHeld parameters[2]) {
    RnEmitter *emitter = machine->plan->emitter;
    emitter->copy = machine->plan->root->copy;
    rn_begin_function(emitter, machine->plan->root->branch->vertex, 0);
    for (unsigned i = 0; i < 2; i++)
        parameters[i] = rn_held_new(emitter, &rn_type_number);
    return emitter;
}

/* Ends a function of two numbers, which gives `verdict` and no state unless that is RN_VERDICT_NONE. */
static int end_function(const RnMachinePlan *machine, RnVerdict verdict) {
    const RnBrainPlan *plan = machine->plan;
    unsigned count = verdict == RN_VERDICT_NONE ? 0 : 2;
    rn_limb_enter(plan, plan->root);
    rn_emit_return(plan->emitter, (RnHeld[]){rn_held_plain(verdict), rn_held_plain(0)}, count);
    return rn_end_function(plan->emitter, plan->root->branch->vertex, (RnTypeList){2, numbers},
                           (RnTypeList){count, numbers});
}

/* (target, is from Any State) -> verdict, state */
static int compile_objection(const RnMachinePlan *machine) {
    RnHeld parameters[2];
    RnEmitter *emitter = begin_function(machine, parameters);
    rn_emit_brain_call(emitter, "head", parameters, NULL);
    Walk walk = begin_walk(machine, parameters[0]);
    for (unsigned i = 1; i < machine->states->len; i++) {
        const RnBrainLimb *state = state_at(machine, i);
        RnArg next = rn_label_new(&emitter->code);
        if (!is_given(state, RN_STATE_INTERRUPTIBLE))
            continue;
        rn_emit_truth(emitter, parameters[1].parts[0], false, next);
        unless_within(emitter, walk.cursor, i, state->last_state, next);
        object_if(&walk, state, RN_STATE_INTERRUPTIBLE, RN_VERDICT_UNINTERRUPTIBLE);
        rn_emit_label(emitter, next);
    }
    walk_up(&walk, ask_to_leave);
    walk_down(&walk, ask_to_enter);
    return end_function(machine, RN_VERDICT_TAKEN);
}

static void end_runs(const Walk *walk, const RnBrainLimb *state) {
    const RnBrainPlan *plan = walk->machine->plan;
    RnHeld lane = rn_held_plain(state->lane);
    RnArg done = rn_label_new(&plan->emitter->code);
    if (state->branch->waits)
        rn_emit_brain_call(plan->emitter, "cut", &lane, &rn_type_bool);
    if (!state->tree)
        return;
    rn_emit_jump_if(plan->emitter, rn_emit_get_number(plan->emitter, state->slot + TREE_VERDICT), RN_NODE_NOT_EQUAL,
                    RN_VERDICT_RUNNING, done);
    rn_emit_abort(plan, state->tree);
    rn_emit_label(plan->emitter, done);
}

static void exit_state(const Walk *walk, const RnBrainLimb *state) {
    const RnBrainPlan *plan = walk->machine->plan;
    RnHeld number = rn_held_plain(state->state);
    rn_limb_start(plan, state, RN_STATE_EXIT);
    rn_emit_set_variable(plan->emitter, walk->machine->current, rn_held_plain(state->parent->state));
    rn_emit_brain_call(plan->emitter, "exit", &number, NULL);
}

static void enter_state(const Walk *walk, const RnBrainLimb *state) {
    const RnBrainPlan *plan = walk->machine->plan;
    RnEmitter *emitter = plan->emitter;
    RnHeld number = rn_held_plain(state->state), now = rn_emit_now(emitter);
    rn_emit_set_variable(emitter, walk->machine->current, number);
    rn_emit_set_variable(emitter, state->slot + ENTERED_AT, now);
    /* The time-outs of Any State count from the last change. */
    rn_emit_set_variable(emitter, plan->root->slot + ENTERED_AT, now);
    if (state->tree)
        rn_emit_set_variable(emitter, state->slot + TREE_VERDICT, rn_held_plain(RN_VERDICT_NONE));
    rn_emit_brain_call(emitter, "enter", &number, NULL);
    rn_limb_enter(plan, state);
    rn_emit_mark(emitter, RN_MARK_STATE);
    rn_emit_set_variable(emitter, state->slot + ENTER_VERDICT, rn_limb_start(plan, state, RN_STATE_ENTER));
}

/* (target, reason) */
static int compile_change(const RnMachinePlan *machine) {
    RnHeld parameters[2];
    RnEmitter *emitter = begin_function(machine, parameters);
    rn_emit_brain_call(emitter, "head", &parameters[0], NULL);
    rn_emit_brain_call(emitter, "leave", &parameters[1], NULL);
    Walk ending = begin_walk(machine, parameters[0]);
    walk_up(&ending, end_runs);
    Walk walk = begin_walk(machine, parameters[0]);
    walk_up(&walk, exit_state);
    walk_down(&walk, enter_state);
    return end_function(machine, RN_VERDICT_NONE);
}

static void call(RnEmitter *emitter, int function, RnHeld first, RnHeld second, const RnHeld *results) {
    RN_EMIT(emitter, CALL, rn_list_arg(emitter, results, results ? 2 : 0), rn_index_arg((uint32_t)function),
            rn_list_arg(emitter, (RnHeld[]){first, second}, 2));
}

/* Goes on if the guards agree. Otherwise it goes to the label with their verdict and state in `answer`. */
static void emit_guards(const RnMachinePlan *machine, RnHeld target, RnHeld is_from_any, const RnHeld answer[2],
                        RnArg label) {
    if (!machine->has_guards)
        return;
    call(machine->plan->emitter, machine->objection, target, is_from_any, answer);
    rn_emit_jump_if(machine->plan->emitter, answer[0], RN_NODE_NOT_EQUAL, RN_VERDICT_TAKEN, label);
}

/* Goes to the label if a transition of the state leads to the target. */
static void emit_has_way(const RnMachinePlan *machine, const RnBrainLimb *state, RnHeld target, RnArg label) {
    for (unsigned i = 0; i < state->children->len; i++)
        if (rn_limb_child(state, i)->target)
            rn_emit_jump_if(machine->plan->emitter, target, RN_NODE_EQUAL, rn_limb_child(state, i)->target->state,
                            label);
}

/* A request needs a transition that leads there, but not its conditions. Goes on if there is one. */
static void emit_find_way(const RnMachinePlan *machine, RnHeld target, RnHeld is_from_any) {
    RnEmitter *emitter = machine->plan->emitter;
    RnHeld current = rn_emit_get_number(emitter, machine->current);
    RnArg by_any = rn_label_new(&emitter->code), found = rn_label_new(&emitter->code);
    rn_emit_move(emitter, is_from_any, rn_held_plain(false));
    for (unsigned i = 1; i < machine->states->len; i++) {
        RnArg next = rn_label_new(&emitter->code);
        unless_within(emitter, current, i, state_at(machine, i)->last_state, next);
        emit_has_way(machine, state_at(machine, i), target, found);
        rn_emit_label(emitter, next);
    }
    const RnBrainLimb *root = machine->plan->root;
    emit_has_way(machine, root, target, by_any);
    rn_emit_return(emitter, (RnHeld[]){rn_held_plain(RN_VERDICT_NO_WAY), target}, 2);
    rn_emit_label(emitter, by_any);
    rn_emit_move(emitter, is_from_any, rn_held_plain(true));
    for (unsigned i = 0; i < root->children->len; i++) {
        const RnBrainLimb *state = rn_limb_child(root, i)->target;
        RnArg next = rn_label_new(&emitter->code);
        if (!state)
            continue;
        rn_emit_jump_if(emitter, target, RN_NODE_NOT_EQUAL, state->state, next);
        unless_within(emitter, current, state->state, state->last_state, next);
        rn_emit_return(emitter, (RnHeld[]){rn_held_plain(RN_VERDICT_ALREADY_ACTIVE), target}, 2);
        rn_emit_label(emitter, next);
    }
    rn_emit_label(emitter, found);
}

/* (target, forced) -> verdict, state */
static int compile_ask(const RnMachinePlan *machine) {
    RnHeld parameters[2];
    RnEmitter *emitter = begin_function(machine, parameters);
    RnHeld is_from_any = rn_held_new(emitter, &rn_type_number);
    RnHeld answer[] = {rn_held_new(emitter, &rn_type_number), rn_held_new(emitter, &rn_type_number)};
    RnArg forced = rn_label_new(&emitter->code), started = rn_label_new(&emitter->code),
          refused = rn_label_new(&emitter->code);
    rn_emit_truth(emitter, parameters[1].parts[0], true, forced);
    /* A request needs a state to come from, even before the first tick. */
    rn_emit_jump_if(emitter, rn_emit_get_number(emitter, machine->current), RN_NODE_NOT_EQUAL, 0, started);
    call(emitter, machine->change, rn_held_plain(0), rn_held_plain(RN_REASON_START), NULL);
    rn_emit_label(emitter, started);
    emit_find_way(machine, parameters[0], is_from_any);
    emit_guards(machine, parameters[0], is_from_any, answer, refused);
    call(emitter, machine->change, parameters[0], rn_held_plain(RN_REASON_REQUEST), NULL);
    rn_emit_return(emitter, (RnHeld[]){rn_held_plain(RN_VERDICT_TAKEN), rn_held_plain(0)}, 2);
    if (machine->has_guards) {
        rn_emit_label(emitter, refused);
        rn_emit_return(emitter, answer, 2);
    }
    rn_emit_label(emitter, forced);
    call(emitter, machine->change, parameters[0], rn_held_plain(RN_REASON_TRAVEL), NULL);
    return end_function(machine, RN_VERDICT_TAKEN);
}

void rn_compile_changes(RnMachinePlan *machine) {
    if (machine->has_guards)
        machine->objection = compile_objection(machine);
    machine->change = compile_change(machine);
    rn_add_handler(machine->plan->emitter, RN_BRAIN_PREFIX "ask", compile_ask(machine));
}

/* A tick */

static void emit_outcome(const RnBrainPlan *plan, const RnBrainLimb *transition, RnArg unmet) {
    RnEmitter *emitter = plan->emitter;
    const RnBrainLimb *state = transition->parent;
    RnArg failed = rn_label_new(&emitter->code), met = rn_label_new(&emitter->code);
    RnHeld verdict = rn_emit_get_number(emitter, state->slot + (state->tree ? TREE_VERDICT : ENTER_VERDICT));
    rn_emit_jump_if(emitter, verdict, RN_NODE_EQUAL, RN_VERDICT_FAILED, failed);
    rn_emit_jump_if(emitter, verdict, RN_NODE_NOT_EQUAL, RN_VERDICT_SUCCEEDED, unmet);
    rn_limb_test_choice(plan, transition, RN_TRANSITION_OUTCOME, "failure", true, unmet);
    RN_EMIT(emitter, JUMP, met);
    rn_emit_label(emitter, failed);
    rn_limb_test_choice(plan, transition, RN_TRANSITION_OUTCOME, "success", true, unmet);
    rn_emit_label(emitter, met);
}

static void emit_clause(const RnMachinePlan *machine, const RnBrainLimb *transition, unsigned input, RnArg unmet) {
    const RnBrainPlan *plan = machine->plan;
    rn_limb_enter(plan, transition);
    if (input == RN_TRANSITION_ON) {
        RnHeld event = rn_limb_input(plan, transition, input);
        rn_emit_truth(plan->emitter, rn_emit_brain_call(plan->emitter, "heard", &event, &rn_type_bool).parts[0], false,
                      unmet);
    } else if (input == RN_TRANSITION_AFTER) {
        jump_if_early(machine, transition->parent, rn_limb_input(plan, transition, input), unmet);
    } else if (input == RN_TRANSITION_OUTCOME) {
        emit_outcome(plan, transition, unmet);
    } else {
        rn_emit_test(plan->emitter, &transition->branch->vertex->inputs[input], false, unmet);
    }
}

static void emit_transition(const RnMachinePlan *machine, const RnBrainLimb *transition, RnHeld current, RnArg taken) {
    G_STATIC_ASSERT(RN_VERDICT_NO_EVENT + RN_TRANSITION_WHEN == RN_VERDICT_CONDITION_FAILS);
    const RnBrainPlan *plan = machine->plan;
    RnEmitter *emitter = plan->emitter;
    const RnBrainLimb *target = transition->target;
    bool is_from_any = transition->parent == plan->root;
    RnHeld answer[] = {rn_held_new(emitter, &rn_type_number), rn_held_new(emitter, &rn_type_number)};
    RnArg refused = rn_label_new(&emitter->code), inactive = rn_label_new(&emitter->code);
    /* Only traced code reads the answer, so the optimiser drops these moves from the other. */
    rn_limb_enter(plan, transition);
    rn_emit_move(emitter, answer[0], rn_held_plain(RN_VERDICT_ALREADY_ACTIVE));
    rn_emit_move(emitter, answer[1], rn_held_plain(target->state));
    if (is_from_any) {
        unless_within(emitter, current, target->state, target->last_state, inactive);
        RN_EMIT(emitter, JUMP, refused);
    }
    rn_emit_label(emitter, inactive);
    rn_emit_move(emitter, answer[1], rn_held_plain(transition->parent->state));
    for (unsigned input = 0; input <= RN_TRANSITION_WHEN; input++) {
        if (!is_given(transition, input))
            continue;
        rn_emit_move(emitter, answer[0], rn_held_plain(RN_VERDICT_NO_EVENT + input));
        emit_clause(machine, transition, input, refused);
    }
    emit_guards(machine, rn_held_plain(target->state), rn_held_plain(is_from_any), answer, refused);
    rn_limb_enter(plan, transition);
    rn_emit_mark(emitter, RN_MARK_NODE);
    if (is_given(transition, RN_TRANSITION_TRIGGER))
        rn_emit_store(emitter, &transition->branch->vertex->inputs[RN_TRANSITION_TRIGGER],
                      rn_held_number(&rn_type_bool, false));
    rn_limb_mark(plan, transition, rn_held_plain(RN_VERDICT_TAKEN), rn_held_plain(0));
    call(emitter, machine->change, rn_held_plain(target->state), rn_held_plain(transition->reason), NULL);
    RN_EMIT(emitter, JUMP, taken);
    rn_emit_label(emitter, refused);
    rn_limb_mark(plan, transition, answer[0], answer[1]);
}

static void emit_own_transitions(const RnMachinePlan *machine, const RnBrainLimb *state, RnHeld current, RnArg taken) {
    for (unsigned i = 0; i < state->children->len; i++)
        if (rn_limb_child(state, i)->target)
            emit_transition(machine, rn_limb_child(state, i), current, taken);
}

/* Those of the active states inside this one, innermost first. */
static void emit_inner_transitions(const RnMachinePlan *machine, const RnBrainLimb *outer, RnHeld current,
                                   RnArg taken) {
    RnEmitter *emitter = machine->plan->emitter;
    RnArg done = rn_label_new(&emitter->code);
    for (unsigned i = outer->state + 1; i <= outer->last_state; i = state_at(machine, i)->last_state + 1) {
        const RnBrainLimb *state = state_at(machine, i);
        RnArg next = rn_label_new(&emitter->code);
        rn_limb_enter(machine->plan, state);
        rn_emit_jump_if(emitter, current, RN_NODE_GREATER, state->last_state, next);
        emit_inner_transitions(machine, state, current, taken);
        emit_own_transitions(machine, state, current, taken);
        RN_EMIT(emitter, JUMP, done);
        rn_emit_label(emitter, next);
    }
    rn_emit_label(emitter, done);
}

static void emit_state_tick(const RnBrainPlan *plan, const RnBrainLimb *state, RnHeld has_changed) {
    RnEmitter *emitter = plan->emitter;
    RnArg entered = rn_label_new(&emitter->code), ticked = rn_label_new(&emitter->code);
    RnHeld lane = rn_held_plain(state->lane);
    if (state->branch->waits) {
        rn_emit_jump_if(emitter, rn_emit_get_number(emitter, state->slot + ENTER_VERDICT), RN_NODE_NOT_EQUAL,
                        RN_VERDICT_RUNNING, entered);
        rn_emit_set_variable(emitter, state->slot + ENTER_VERDICT,
                             rn_emit_brain_call(emitter, "resume", &lane, &rn_type_number));
        rn_emit_label(emitter, entered);
    }
    if (state->handlers[RN_STATE_TICK] >= 0) {
        rn_emit_truth(emitter, has_changed.parts[0], true, ticked);
        rn_limb_start(plan, state, RN_STATE_TICK);
        rn_emit_label(emitter, ticked);
    }
    if (state->tree)
        rn_emit_tree(plan, state->tree, state->slot + TREE_VERDICT);
}

/* Those of the active states inside this one, outermost first. */
static void emit_inner_ticks(const RnMachinePlan *machine, const RnBrainLimb *outer, RnHeld current,
                             RnHeld has_changed) {
    RnEmitter *emitter = machine->plan->emitter;
    RnArg done = rn_label_new(&emitter->code);
    for (unsigned i = outer->state + 1; i <= outer->last_state; i = state_at(machine, i)->last_state + 1) {
        const RnBrainLimb *state = state_at(machine, i);
        RnArg next = rn_label_new(&emitter->code);
        rn_limb_enter(machine->plan, state);
        rn_emit_jump_if(emitter, current, RN_NODE_GREATER, state->last_state, next);
        emit_state_tick(machine->plan, state, has_changed);
        emit_inner_ticks(machine, state, current, has_changed);
        RN_EMIT(emitter, JUMP, done);
        rn_emit_label(emitter, next);
    }
    rn_emit_label(emitter, done);
}

void rn_emit_machine(const RnMachinePlan *machine) {
    RnEmitter *emitter = machine->plan->emitter;
    const RnBrainLimb *root = machine->plan->root;
    RnArg started = rn_label_new(&emitter->code), decided = rn_label_new(&emitter->code);
    RnHeld current = rn_emit_get_number(emitter, machine->current), has_changed = rn_held_new(emitter, &rn_type_bool);
    if (root->last_state == 0)
        return;
    rn_emit_move(emitter, has_changed, rn_held_plain(true));
    rn_emit_jump_if(emitter, current, RN_NODE_NOT_EQUAL, 0, started);
    call(emitter, machine->change, rn_held_plain(0), rn_held_plain(RN_REASON_START), NULL);
    RN_EMIT(emitter, JUMP, decided);
    rn_emit_label(emitter, started);
    emit_own_transitions(machine, root, current, decided);
    emit_inner_transitions(machine, root, current, decided);
    rn_emit_move(emitter, has_changed, rn_held_plain(false));
    rn_emit_label(emitter, decided);
    emit_inner_ticks(machine, root, rn_emit_get_number(emitter, machine->current), has_changed);
}
