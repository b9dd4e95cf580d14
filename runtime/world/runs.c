#include "runtime/world/state.h"

struct RnBacklog {
    RnBacklog *next;
    RnSlot args[];
};

static RnLane *lane_of(const RnScript *script, const RnHandler *handler) {
    return rn_script_lane(script, handler->lane);
}

static RnHandler *handler_of(const RnWorld *world, const RnRun *run) {
    return &world->program.handlers[run->handler];
}

static size_t args_size(const RnHandler *handler) {
    return (1 + handler->topic->width) * sizeof(RnSlot);
}

void rn_script_attach(RnScript *script) {
    RnObject *object = script->base.object;
    RnGraphCode *graph = script->base.type->graph;
    script->graph = graph;
    script->handlers_by_topic = graph->handlers_by_topic;
    script->serial = object->world->components.next_serial++;
    script->instance = (RnInstance){.object = object->handle, .owner = object, .variables = script->variables};
    rn_link_init(&script->runs);
    RnScript **last = &object->scripts;
    while (*last)
        last = &(*last)->next;
    *last = script;
    for (RnHandler *handler = graph->handlers; handler < graph->handlers + graph->handler_count; handler++) {
        if (handler->topic->is_broadcast)
            rn_audience_add(&handler->topic->audience, (RnListener){script, handler});
        if (handler->any_object)
            rn_audience_add(&handler->topic->onlookers, (RnListener){script, handler});
    }
}

void rn_script_retire(RnScript *script) {
    const RnGraphCode *graph = script->graph;
    if (graph->brain)
        rn_brain_lose_script(script);
    rn_script_stop_runs(script, NULL);
    for (unsigned i = 0; i < graph->handler_count; i++)
        graph->handlers[i].topic->audience.needs_sweep = graph->handlers[i].topic->onlookers.needs_sweep = true;
}

void rn_run_discard(RnWorld *world, RnVm *vm, RnRun *run) {
    if (G_UNLIKELY(run == world->followed))
        world->followed = NULL;
    if (run->fiber)
        rn_fiber_free(vm, run->fiber);
    rn_run_unwatch(world, run);
    rn_link_remove(&run->queue);
    rn_link_remove(&run->sibling);
    world->waits.run_count--;
    rn_pool_give(&world->waits.pool, run);
}

static void free_run(RnWorld *world, RnRun *run) {
    const RnHandler *handler = handler_of(world, run);
    if (handler->mode != RN_MODE_PARALLEL)
        lane_of(run->script, handler)->run = NULL;
    rn_run_discard(world, world->vm, run);
}

static RnRun *new_run(RnWorld *world) {
    RnCurrent *current = &world->current;
    if (world->waits.run_count >= RN_MAX_WAITING_RUNS) {
        rn_vm_fail(world->vm, _("The limit of %d waiting runs has been reached. Give the event a mode such as Ignore."),
                   RN_MAX_WAITING_RUNS);
        return NULL;
    }
    RnRun *run = rn_pool_take(&world->waits.pool);
    *run = (RnRun){.script = current->script,
                   .handler = current->handler - world->program.handlers,
                   .is_task = current->handler->mode == RN_MODE_TASK};
    rn_link_init(&run->queue);
    rn_link_append(&current->script->runs, &run->sibling);
    if (current->handler->mode != RN_MODE_PARALLEL)
        lane_of(current->script, current->handler)->run = run;
    world->waits.run_count++;
    return run;
}

RnRun *rn_run_suspend(RnCall *call) {
    RnWorld *world = call->context;
    RnCurrent *current = &world->current;
    if (G_UNLIKELY(current->cannot_wait)) {
        rn_vm_fail(world->vm, _("This cannot wait here."));
        return NULL;
    }
    if (!current->run)
        current->run = new_run(world);
    if (current->run)
        call->status = RN_RUN_WAITING;
    return current->run;
}

static RnBacklog *pop_backlog(RnWorld *world, RnLane *lane) {
    RnBacklog *firing = lane->first;
    lane->first = firing->next;
    world->queue.count--;
    return firing;
}

static void free_backlog(RnWorld *world, const RnHandler *handler, RnBacklog *firing) {
    rn_payload_release(&world->heap, handler->topic, firing->args + 1);
    rn_heap_free(&world->heap, firing, sizeof *firing + args_size(handler));
}

void rn_lane_clear(RnWorld *world, RnLane *lane, const RnHandler *handler) {
    while (lane->first)
        free_backlog(world, handler, pop_backlog(world, lane));
}

static void add_to_backlog(RnWorld *world, RnLane *lane, const RnHandler *handler, const RnSlot *args) {
    if (!rn_world_has_room_for_event(world))
        return;
    RnBacklog *firing = rn_heap_alloc(&world->heap, sizeof *firing + args_size(handler));
    rn_world_check_memory(world);
    if (!firing)
        return;
    firing->next = NULL;
    memcpy(firing->args, args, args_size(handler));
    rn_payload_retain(handler->topic, firing->args + 1);
    *(lane->first ? &lane->last->next : &lane->first) = firing;
    lane->last = firing;
    world->queue.count++;
}

/* The next firing takes its turn in the event queue, after the events that the last run raised. */
static void call_next(RnWorld *world, RnScript *script, const RnHandler *handler) {
    if (handler->mode == RN_MODE_QUEUE && !lane_of(script, handler)->run && lane_of(script, handler)->first)
        rn_world_post(world, RN_DELIVER_NEXT, script, (RnSlot){.bits = handler - world->program.handlers});
}

static bool was_removed(const RnInstance *instance) {
    return rn_script_of(instance)->base.removed;
}

bool rn_run_end_if_stranded(RnWorld *world, RnRun *run) {
    if (!rn_fiber_any_instance(world->vm, run->fiber, was_removed))
        return false;
    RnScript *script = run->script;
    const RnHandler *handler = handler_of(world, run);
    rn_world_report_at(world, RN_PROBLEM_MISSING_TARGET, script, rn_fiber_instruction(world->vm, run->fiber),
                       _("This run was waiting inside a function of an object that was destroyed, so it has ended."));
    free_run(world, run);
    call_next(world, script, handler);
    return true;
}

void rn_runs_end_stranded(RnWorld *world) {
    const GPtrArray *removed = world->components.removed, *objects = world->objects.all;
    bool had_visitors = false;
    for (unsigned i = 0; i < removed->len; i++) {
        const RnComponent *component = removed->pdata[i];
        had_visitors |= component->type->graph && ((const RnScript *)component)->visited;
    }
    for (unsigned i = 0; had_visitors && world->waits.run_count > 0 && i < objects->len; i++) {
        for (RnScript *script = ((RnObject *)objects->pdata[i])->scripts; script; script = script->next) {
            RN_FOR_EACH (link, &script->runs) {
                RnRun *run = RN_CONTAINER(link, RnRun, sibling);
                if (run->visiting)
                    rn_run_end_if_stranded(world, run);
            }
        }
    }
}

void rn_run_conclude(RnWorld *world, RnRunStatus status) {
    RnCurrent *current = &world->current;
    RnScript *script = current->script;
    RnRun *run = current->run;
    if (status == RN_RUN_STOPPED) {
        current->stopped = world->halted = true;
        return;
    }
    if (status == RN_RUN_FAULTED)
        rn_world_report_fault(world);
    if (status == RN_RUN_WAITING) {
        run->fiber = current->fiber;
        run->visiting = (run->visiting || current->may_visit) && rn_fiber_is_visiting(run->fiber);
    }
    if (G_UNLIKELY(current->is_followed)) {
        world->followed = run ? run : world->followed;
        /* A brain's decision goes on after each of its bodies. */
        current->is_followed = world->thought.decision != NULL;
    }
    current->script = NULL;
    current->run = NULL;
    current->fiber = NULL;
    current->cannot_wait = current->may_visit = false;
    if (run && (status != RN_RUN_WAITING || script->base.removed))
        free_run(world, run);
    call_next(world, script, current->handler);
    if (world->heap.budget < world->budget.floor)
        rn_budget_review(world, script);
}

static void run_body(RnWorld *world, RnScript *script, RnHandler *handler, const RnSlot *args) {
    gint64 budget = rn_run_enter(world, script, handler, false);
    RnRunStatus status =
        rn_vm_run(world->vm, handler->body, &script->instance, args + !handler->any_object, &world->current.fiber);
    rn_run_leave(world, handler, budget);
    rn_run_conclude(world, status);
}

static void apply_mode(RnWorld *world, RnScript *script, RnHandler *handler, const RnSlot *args) {
    RnLane *lane = handler->mode == RN_MODE_PARALLEL ? NULL : lane_of(script, handler);
    if (lane && lane->run && handler->mode == RN_MODE_RESTART)
        free_run(world, lane->run);
    if (!lane || (!lane->run && !lane->first))
        run_body(world, script, handler, args);
    else if (handler->mode == RN_MODE_QUEUE)
        add_to_backlog(world, lane, handler, args);
}

static void conclude_filter(RnWorld *world, RnRunStatus status) {
    RnScript *script = world->current.script;
    RnHandler *handler = world->current.handler;
    bool passed = status == RN_RUN_DONE && rn_vm_results(world->vm)[0].number != 0;
    rn_run_conclude(world, status);
    if (passed && !world->halted && !handler->switched_off && script->hears)
        apply_mode(world, script, handler, world->current.held_args);
}

void rn_fire_with_care(RnWorld *world, RnScript *script, RnHandler *handler, const RnSlot *args) {
    RnCurrent *current = &world->current;
    if (handler->switched_off)
        return;
    if (handler->filter == RN_NO_FILTER) {
        apply_mode(world, script, handler, args);
        return;
    }
    /* The queue that holds the arguments may move, or a probe stop the filter, before the body needs them. */
    for (uint32_t i = 0; i <= handler->topic->width; i++)
        current->held_args[i] = args[i];
    gint64 budget = rn_run_enter(world, script, handler, false);
    current->cannot_wait = true;
    RnRunStatus status =
        rn_vm_run(world->vm, handler->filter, &script->instance, args + !handler->any_object, &current->fiber);
    rn_run_leave(world, handler, budget);
    conclude_filter(world, status);
}

void rn_lane_advance(RnWorld *world, RnScript *script, RnHandler *handler) {
    RnLane *lane = lane_of(script, handler);
    if (lane->run || !lane->first)
        return;
    RnBacklog *firing = pop_backlog(world, lane);
    run_body(world, script, handler, firing->args);
    free_backlog(world, handler, firing);
}

void rn_run_resume(RnWorld *world, RnRun *run, const RnValue *results) {
    RnCurrent *current = &world->current;
    if (G_UNLIKELY(run->is_task)) {
        rn_fiber_answer(world->vm, run->fiber, results);
        run->is_due = true;
        return;
    }
    if (G_UNLIKELY(run->visiting) && rn_run_end_if_stranded(world, run))
        return;
    RnHandler *handler = handler_of(world, run);
    gint64 budget = rn_run_enter(world, run->script, handler, run->visiting);
    current->run = run;
    RnRunStatus status = rn_vm_resume(world->vm, &run->fiber, results);
    bool is_within_budget = rn_run_leave(world, handler, budget);
    /* Most runs that have waited once wait again, and their record is then already in order. */
    if (G_LIKELY(status == RN_RUN_WAITING && is_within_budget && !current->may_visit && !run->visiting &&
                 !run->script->base.removed)) {
        current->script = NULL;
        current->run = NULL;
        return;
    }
    current->fiber = g_steal_pointer(&run->fiber);
    rn_run_conclude(world, status);
}

void rn_run_go_on(RnWorld *world) {
    RnCurrent *current = &world->current;
    gint64 budget = world->heap.budget;
    current->stopped = world->halted = false;
    RnRunStatus status = rn_vm_resume(world->vm, &current->fiber, NULL);
    rn_run_leave(world, current->handler, budget);
    if (world->thought.brain)
        rn_thought_go_on(world, status);
    else if (current->cannot_wait)
        conclude_filter(world, status);
    else
        rn_run_conclude(world, status);
}

bool rn_lane_cut(RnScript *script, uint32_t lane) {
    RnWorld *world = script->base.object->world;
    RnRun *run = rn_script_lane(script, lane)->run;
    if (!run || run == world->current.run)
        return false;
    const RnActivity *activity = rn_run_awaited_activity(run);
    free_run(world, run);
    if (activity)
        rn_activity_cancel(world, activity);
    return true;
}

/* Stops `only`; or if that is NULL, the handlers called `name`; or if that is NULL too, all. */
static bool is_chosen(const RnHandler *handler, const RnHandler *only, const char *name) {
    return only ? handler == only : !name || g_strcmp0(handler->name, name) == 0;
}

static void stop(RnScript *script, const RnHandler *only, const char *name) {
    RnWorld *world = script->base.object->world;
    const RnGraphCode *graph = script->graph;
    size_t looked_at = graph->handler_count;
    RN_FOR_EACH (link, &script->runs) {
        RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        if (run != world->current.run && is_chosen(handler_of(world, run), only, name))
            free_run(world, run);
        looked_at++;
    }
    for (unsigned i = 0; graph->lane_count > 0 && i < graph->handler_count; i++)
        if (graph->handlers[i].mode == RN_MODE_QUEUE && is_chosen(&graph->handlers[i], only, name))
            rn_lane_clear(world, lane_of(script, &graph->handlers[i]), &graph->handlers[i]);
    rn_heap_charge(&world->heap, looked_at);
}

void rn_script_stop_handler(RnScript *script, const RnHandler *handler) {
    stop(script, handler, NULL);
}

void rn_script_stop_runs(RnScript *script, const char *name) {
    stop(script, NULL, name);
}
