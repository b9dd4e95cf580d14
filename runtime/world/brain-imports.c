/* What a brain's decision asks of the world. Code is not trusted, so each of these checks who calls it and with what.
 */
#include "runtime/world/state.h"

#include <math.h>

/* The thought whose decision makes the call, or NULL after failing the run. */
static RnThought *thought_of(RnCall *call) {
    RnThought *thought = &((RnWorld *)call->context)->thought;
    if (G_LIKELY(thought->brain && !thought->decision && thought->brain->script == thought->script))
        return thought;
    rn_vm_fail(call->vm, _("This code does not fit its brain."));
    return NULL;
}

static bool read_index(RnCall *call, unsigned arg, uint32_t limit, uint32_t *index) {
    double number = call->args[arg].number;
    if (G_LIKELY(number >= 0 && number < limit)) {
        *index = (uint32_t)number;
        return true;
    }
    rn_vm_fail_index(call->vm, number, limit);
    return false;
}

/* Bodies */

static void start(RnCall *call) {
    RnThought *thought = thought_of(call);
    uint32_t index;
    if (!thought || !read_index(call, 0, thought->script->graph->handler_count, &index))
        return;
    RnHandler *body = &thought->script->graph->handlers[index];
    call->results[0].number = RN_VERDICT_FAILED;
    if (body->role != RN_ROLE_OF_BODY || body->switched_off)
        return;
    /* Only a decision that faulted half-way can have left a run behind. */
    if (body->mode == RN_MODE_TASK)
        rn_lane_cut(thought->script, body->lane);
    thought->body = body;
    call->status = RN_RUN_WAITING;
}

static void resume(RnCall *call) {
    RnThought *thought = thought_of(call);
    uint32_t lane;
    if (!thought || !read_index(call, 0, thought->script->graph->brain->lane_count, &lane))
        return;
    RnRun *run = rn_script_lane(thought->script, lane)->run;
    if (run && !run->is_due) {
        call->results[0].number = RN_VERDICT_RUNNING;
    } else if (!run || (run->visiting && rn_run_end_if_stranded(call->context, run))) {
        call->results[0].number = RN_VERDICT_FAILED;
    } else {
        thought->due = run;
        call->status = RN_RUN_WAITING;
    }
}

static void cut(RnCall *call) {
    RnThought *thought = thought_of(call);
    uint32_t lane;
    if (thought && read_index(call, 0, thought->script->graph->brain->lane_count, &lane))
        call->results[0] = RN_BOOL(rn_lane_cut(thought->script, lane));
}

static void heard(RnCall *call) {
    const RnThought *thought = thought_of(call);
    call->results[0] = RN_BOOL(thought && thought->event && rn_text_equal(thought->event, call->args[0].text));
}

/* Of such rolls, each is the highest as often as its weight says. */
static void roll(RnCall *call) {
    double weight = call->args[0].number, fraction = 1 - rn_world_roll(call->context);
    call->results[0].number = weight > 0 ? MAX(pow(fraction, 1 / weight), G_MINDOUBLE) : 0;
}

/* States */

/* The machine of the brain whose decision makes the call, and its first argument as a state. NULL after failing. */
static RnMachine *machine_of(RnCall *call, uint32_t *state) {
    const RnThought *thought = thought_of(call);
    if (!thought || (state && !read_index(call, 0, rn_brain_code(thought->brain)->state_count, state)))
        return NULL;
    RnBrain *brain = thought->brain;
    if (!brain->machine && (brain->machine = rn_heap_alloc(call->heap, sizeof *brain->machine)))
        *brain->machine = (RnMachine){0};
    return brain->machine;
}

static RnBrain *brain_of(const RnCall *call) {
    return ((RnWorld *)call->context)->thought.brain;
}

static void head(RnCall *call) {
    uint32_t state;
    RnMachine *machine = machine_of(call, &state);
    if (machine)
        machine->next = state;
}

static void leave(RnCall *call) {
    RnMachine *machine = machine_of(call, NULL);
    uint32_t reason;
    if (!machine || !read_index(call, 0, RN_MAX_NODES, &reason))
        return;
    machine->previous = machine->state;
    machine->history[machine->change_count++ % RN_HISTORY_LENGTH] = (RnStateChange){
        machine->state, machine->next, reason, machine->taken_node, rn_component_now(&brain_of(call)->base)};
    machine->taken_node = 0;
}

static void announce(const RnBrain *brain, unsigned event, uint32_t state) {
    const RnStateInfo *info = &rn_brain_code(brain)->states[state];
    rn_component_emit(&brain->base, event, RN_VALUES(RN_TEXT(info->id), RN_TEXT(info->name)));
}

static void enter(RnCall *call) {
    uint32_t state;
    RnMachine *machine = machine_of(call, &state);
    if (!machine)
        return;
    const RnBrain *brain = brain_of(call);
    machine->state = machine->history[(machine->change_count - 1) % RN_HISTORY_LENGTH].to = state;
    if (brain->marks) {
        RnVerdictNote *states = brain->marks + rn_brain_code(brain)->node_count;
        states[0].tick = states[state].tick = rn_component_now(&brain->base);
    }
    announce(brain, RN_BRAIN_STATE_ENTERED, state);
}

static void leave_state(RnCall *call) {
    uint32_t state;
    RnMachine *machine = machine_of(call, &state);
    if (!machine)
        return;
    machine->state = rn_brain_code(brain_of(call))->states[state].parent;
    announce(brain_of(call), RN_BRAIN_STATE_EXITED, state);
}

static void mark(RnCall *call) {
    const RnThought *thought = thought_of(call);
    RnBrain *brain = thought ? thought->brain : NULL;
    uint32_t node, verdict, state;
    /* Being watched must not change how the game plays. */
    call->heap->budget++;
    if (!brain || !brain->marks || !read_index(call, 0, rn_brain_code(brain)->node_count, &node) ||
        !read_index(call, 1, RN_VERDICT_COUNT, &verdict) ||
        !read_index(call, 2, rn_brain_code(brain)->state_count, &state))
        return;
    brain->marks[node] = (RnVerdictNote){brain->last_tick, state, (uint8_t)verdict};
    if (verdict == RN_VERDICT_TAKEN && brain->machine)
        brain->machine->taken_node = node + 1;
}

/* Each letter is a type: b for bool, n for number and t for text. */
static bool types_are(RnTypeList list, const char *letters) {
    for (uint32_t i = 0; i < list.count && letters[i]; i++)
        if (list.types[i]->kind != (letters[i] == 'b'   ? RN_TYPE_BOOL
                                    : letters[i] == 'n' ? RN_TYPE_NUMBER
                                                        : RN_TYPE_TEXT))
            return false;
    return list.count == strlen(letters);
}

RnHostFunction rn_brain_find_import(const RnImport *import) {
    static const struct {
        const char *name, *parameters, *results;
        RnHostFunction function;
    } imports[] = {
        {"start", "n", "n", start}, {"resume", "n", "n", resume}, {"cut", "n", "b", cut},
        {"heard", "t", "b", heard}, {"roll", "n", "n", roll},     {"head", "n", "", head},
        {"leave", "n", "", leave},  {"enter", "n", "", enter},    {"exit", "n", "", leave_state},
        {"mark", "nnn", "", mark},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(imports); i++)
        if (strcmp(import->id + strlen(RN_BRAIN_PREFIX), imports[i].name) == 0 &&
            types_are(import->parameters, imports[i].parameters) && types_are(import->results, imports[i].results))
            return imports[i].function;
    return NULL;
}
