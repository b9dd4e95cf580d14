/* Runs decisions, and the bodies that they hand over to. */
#include "runtime/world/state.h"

enum {
    ASK_IS_FORCED = 1 << 0,
    ASK_HAS_ASKER = 1 << 1,
    ASK_STATE_SHIFT = 2,
    ASK_TICKET_SHIFT = 32,
};

const char *rn_verdict_excuse(RnVerdict verdict) {
    static const char *const excuses[RN_VERDICT_COUNT] = {
        [RN_VERDICT_NO_EVENT] = N_("Its event has not been sent."),
        [RN_VERDICT_TOO_EARLY] = N_("Its time has not come."),
        [RN_VERDICT_NO_TRIGGER] = N_("Its trigger is off."),
        [RN_VERDICT_NO_OUTCOME] = N_("%s has not ended that way."),
        [RN_VERDICT_CONDITION_FAILS] = N_("Its condition does not hold."),
        [RN_VERDICT_NO_WAY] = N_("No transition leads from here to %s."),
        [RN_VERDICT_ALREADY_ACTIVE] = N_("%s is already active."),
        [RN_VERDICT_MINIMUM_TIME] = N_("%s has not had its minimum time."),
        [RN_VERDICT_UNINTERRUPTIBLE] = N_("%s cannot be interrupted."),
        [RN_VERDICT_CANNOT_LEAVE] = N_("The condition for leaving %s does not hold."),
        [RN_VERDICT_CANNOT_ENTER] = N_("The condition for entering %s does not hold."),
    };
    return verdict < RN_VERDICT_COUNT ? excuses[verdict] : NULL;
}

char *rn_reason_name(uint32_t reason) {
    static const char *const names[] = {"start", "travel", "request"};
    return reason < RN_REASON_FIRST_TRANSITION
               ? g_strdup(names[reason])
               : g_strdup_printf("transition %u", reason - RN_REASON_FIRST_TRANSITION + 1);
}

/* Scripts */

unsigned rn_script_variable_count(const RnScript *script) {
    unsigned count = 0;
    while (script->graph->descriptor.fields[count].offset >= offsetof(RnScript, variables))
        count++;
    return count;
}

static size_t first_values_size(const RnScript *script) {
    return rn_script_variable_count(script) * sizeof(RnValue);
}

static void forget_script(RnBrain *brain) {
    RnHeap *heap = rn_component_heap(&brain->base);
    const RnScript *script = brain->script;
    const RnBrainCode *code = script->graph->brain;
    for (unsigned i = rn_script_variable_count(script); brain->first_values && i-- > 0;)
        rn_value_release(heap, script->graph->descriptor.fields[i].about.type, brain->first_values[i]);
    if (brain->first_values)
        rn_heap_free(heap, brain->first_values, first_values_size(script));
    if (brain->machine)
        rn_heap_free(heap, brain->machine, sizeof *brain->machine);
    g_free(brain->marks);
    rn_release(heap, brain->events);
    for (uint32_t lane = 0; rn_object_exists(brain->base.object) && lane < code->lane_count; lane++)
        rn_lane_cut(brain->script, lane);
    *brain = (RnBrain){brain->base, .behavior = brain->behavior};
}

void rn_brain_adopt(RnBrain *brain, RnScript *script) {
    if (brain->script)
        forget_script(brain);
    brain->script = script;
    if (!script || first_values_size(script) == 0)
        return;
    brain->first_values = rn_heap_alloc(rn_component_heap(&brain->base), first_values_size(script));
    for (unsigned i = rn_script_variable_count(script); brain->first_values && i-- > 0;)
        brain->first_values[i] = rn_field_read(script->base.type, &script->graph->descriptor.fields[i], script);
}

static void move_first_values(const RnBrain *from, RnBrain *to) {
    for (unsigned i = 0; from->first_values && to->first_values && i < rn_script_variable_count(from->script); i++) {
        const RnParameter *about = &from->script->graph->descriptor.fields[i].about;
        const RnDescriptor *descriptor = &to->script->graph->descriptor;
        const RnField *field = rn_descriptor_find_field(descriptor, about->id);
        if (field && field - descriptor->fields < rn_script_variable_count(to->script) &&
            rn_type_equal(field->about.type, about->type))
            rn_value_store(rn_component_heap(&to->base), about->type,
                           to->first_values[field - descriptor->fields].slots, from->first_values[i]);
    }
}

static void return_to_state(RnBrain *brain, const RnText *id) {
    const RnBrainCode *code = rn_brain_code(brain);
    for (uint32_t state = 1; code && code->ask && state < code->state_count; state++)
        if (rn_text_equal(code->states[state].id, id))
            rn_world_post(brain->base.object->world, RN_DELIVER_ASK, brain,
                          (RnSlot){.bits = (guint64)state << ASK_STATE_SHIFT | ASK_IS_FORCED});
}

void rn_brain_move(RnBrain *brain, RnScript *script, bool is_same) {
    RnBrain old = *brain;
    brain->script = NULL;
    brain->first_values = NULL;
    rn_brain_adopt(brain, script);
    move_first_values(&old, brain);
    old.events = NULL;
    if (is_same) {
        old.machine = NULL;
        old.marks = NULL;
    } else {
        brain->machine = NULL;
        brain->marks = NULL;
    }
    if (old.machine)
        return_to_state(brain, rn_brain_code(&old)->states[old.machine->state].id);
    if (!script)
        old.events = g_steal_pointer(&brain->events);
    forget_script(&old);
}

void rn_brain_lose_script(RnScript *script) {
    for (RnComponent *component = script->base.object->components; component; component = component->next)
        if (component->type->descriptor == &rn_ai_brain_component && ((RnBrain *)component)->script == script)
            rn_brain_adopt((RnBrain *)component, NULL);
}

/* Thoughts */

static RnRunStatus run(RnWorld *world, RnHandler *handler, uint32_t function, const RnSlot *args) {
    RnScript *script = world->thought.script;
    gint64 budget = rn_run_enter(world, script, handler, false);
    world->current.cannot_wait = handler->mode != RN_MODE_TASK;
    RnRunStatus status = rn_vm_run(world->vm, function, &script->instance, args, &world->current.fiber);
    rn_run_leave(world, handler, budget);
    return status;
}

static RnRunStatus resume(RnWorld *world, RnHandler *handler, RnFiber *fiber, RnRun *record, const RnValue *results) {
    gint64 budget = rn_run_enter(world, world->thought.script, handler, record && record->visiting);
    world->current.cannot_wait = !record;
    world->current.run = record;
    world->current.fiber = fiber;
    RnRunStatus status = rn_vm_resume(world->vm, &world->current.fiber, results);
    rn_run_leave(world, handler, budget);
    return status;
}

static RnRunStatus hand_over(RnWorld *world) {
    RnThought *thought = &world->thought;
    RnRun *due = g_steal_pointer(&thought->due);
    thought->decision = g_steal_pointer(&world->current.fiber);
    if (!due)
        return run(world, thought->body, thought->body->body, NULL);
    due->is_due = false;
    return resume(world, &world->program.handlers[due->handler], g_steal_pointer(&due->fiber), due, NULL);
}

static void conclude(RnWorld *world, RnRunStatus status) {
    RnBrain *brain = world->thought.brain;
    if (status == RN_RUN_FAULTED && brain->script == world->thought.script)
        brain->fault = rn_vm_fault(world->vm)->kind;
    rn_run_conclude(world, status);
}

void rn_thought_drop(RnWorld *world) {
    rn_fiber_free(world->vm, world->thought.decision);
    rn_release(&world->heap, world->thought.event);
    world->thought = (RnThought){0};
    world->current.is_followed = false;
}

/* Takes the text. */
static void answer(RnWorld *world, uint32_t ticket, char *refusal) {
    RnValue results[] = {RN_BOOL(!refusal), RN_TEXT(rn_text_from_string(&world->heap, refusal))};
    g_free(refusal);
    if (!world->halted)
        rn_watches_resume_ready(world, ticket, results);
    rn_release(&world->heap, results[1].text);
}

/* NULL if the change was made. The game can read this, so it is the same in every language. */
static char *describe_refusal(const RnWorld *world, RnRunStatus status) {
    const RnBrainCode *code = world->thought.script->graph->brain;
    const RnSlot *results = rn_vm_results(world->vm);
    double verdict = status == RN_RUN_DONE ? results[0].number : RN_VERDICT_NONE, state = results[1].number;
    if (verdict == RN_VERDICT_TAKEN)
        return NULL;
    if (!(verdict > RN_VERDICT_TAKEN && verdict < RN_VERDICT_COUNT && state >= 0 && state < code->state_count))
        return g_strdup("The brain stopped before it had decided.");
    GString *text = g_string_new(rn_verdict_excuse((RnVerdict)verdict));
    g_string_replace(text, "%s", rn_text_string(code->states[(uint32_t)state].name), 1);
    return g_string_free(text, FALSE);
}

/* `status` is that of the decision, which has been concluded unless it is done. */
static void end_thought(RnWorld *world, RnRunStatus status) {
    RnThought thought = world->thought;
    char *refusal = thought.has_asker ? describe_refusal(world, status) : NULL;
    if (world->current.script)
        conclude(world, status);
    rn_thought_drop(world);
    if (thought.has_asker)
        answer(world, thought.ticket, refusal);
}

void rn_thought_go_on(RnWorld *world, RnRunStatus status) {
    RnThought *thought = &world->thought;
    while (status != RN_RUN_STOPPED) {
        if (!thought->decision && status == RN_RUN_WAITING) {
            status = hand_over(world);
            continue;
        }
        if (!thought->decision) {
            end_thought(world, status);
            return;
        }
        bool succeeded = status == RN_RUN_DONE && rn_vm_results(world->vm)[0].number != 0;
        RnVerdict verdict = status == RN_RUN_WAITING ? RN_VERDICT_RUNNING
                            : succeeded              ? RN_VERDICT_SUCCEEDED
                                                     : RN_VERDICT_FAILED;
        conclude(world, status);
        if (world->halted || thought->brain->script != thought->script || thought->decider->switched_off ||
            !rn_object_exists(thought->brain->base.object)) {
            end_thought(world, RN_RUN_ENDED);
            return;
        }
        status =
            resume(world, thought->decider, g_steal_pointer(&thought->decision), NULL, RN_VALUES(RN_NUMBER(verdict)));
    }
    rn_run_conclude(world, status);
}

static bool can_think(const RnBrain *brain) {
    return brain->script && brain->script->hears && !rn_brain_code(brain)->decide->switched_off;
}

static RnText *take_event(RnBrain *brain) {
    RnText *event = rn_retain(brain->events->items[0].text);
    rn_list_remove(rn_component_heap(&brain->base), &brain->events, 0, 1);
    return event;
}

void rn_brain_think(RnBrain *brain) {
    RnWorld *world = brain->base.object->world;
    if (!can_think(brain))
        return;
    const RnBrainCode *code = rn_brain_code(brain);
    world->thought.brain = brain;
    world->thought.script = brain->script;
    world->thought.decider = code->decide;
    /* A machine spends its first tick on entering its states, so an event keeps until the next. */
    if (rn_length(brain->events) > 0 && (brain->machine || !code->ask))
        world->thought.event = take_event(brain);
    if (G_UNLIKELY(world->traces_brains) && !brain->marks)
        brain->marks = g_new0(RnVerdictNote, code->node_count + code->state_count);
    brain->has_thought = true;
    brain->last_tick = rn_component_now(&brain->base);
    rn_thought_go_on(world, run(world, code->decide, world->traces_brains ? code->traced : code->decide->body, NULL));
}

void rn_brain_ask(RnCall *call, RnBrain *brain, uint32_t state, bool is_forced) {
    RnWorld *world = call->context;
    guint64 bits = (guint64)state << ASK_STATE_SHIFT | (is_forced ? ASK_IS_FORCED : 0);
    if (!rn_world_has_room_for_event(world))
        return;
    if (world->thought.brain) {
        call->results[0] = RN_BOOL(true);
    } else {
        RnRun *asker = rn_run_suspend(call);
        if (!asker)
            return;
        bits |= ASK_HAS_ASKER | (guint64)rn_run_line_up(world, asker) << ASK_TICKET_SHIFT;
    }
    rn_world_post(world, RN_DELIVER_ASK, brain, (RnSlot){.bits = bits});
}

void rn_brain_deliver_ask(RnBrain *brain, guint64 bits) {
    RnWorld *world = brain->base.object->world;
    const RnBrainCode *code = rn_brain_code(brain);
    uint32_t state = (uint32_t)bits >> ASK_STATE_SHIFT, ticket = (uint32_t)(bits >> ASK_TICKET_SHIFT);
    bool has_asker = bits & ASK_HAS_ASKER;
    if (!can_think(brain) || !code->ask || code->ask->switched_off || state >= code->state_count) {
        if (has_asker)
            answer(world, ticket, g_strdup("The brain is not running."));
        return;
    }
    world->thought = (RnThought){brain, brain->script, code->ask, .has_asker = has_asker, .ticket = ticket};
    const RnSlot args[] = {{.number = state}, {.number = (bits & ASK_IS_FORCED) != 0}};
    rn_thought_go_on(world, run(world, code->ask, code->ask->body, args));
}
