/* The budget. When a tick's runs out, the event node that spent most is switched off, and the others go on.
 *
 * The VM ends whichever run takes the heap's budget below zero, which must never be an innocent one. While more than
 * half of the budget is left, any run that spends the rest has spent most. Past that point, the heap is lent a second
 * budget, so that the VM ends only a run that spends a whole one by itself, and the floor marks the true zero. */
#include "runtime/world/state.h"

enum {
    MOST_OVERRUNS = 3
};

static void refill(RnWorld *world) {
    world->heap.budget = world->budget.size;
    world->budget.floor = world->budget.size / 2;
    for (unsigned i = 0; i < world->program.handler_count; i++)
        world->program.handlers[i].spent = 0;
}

void rn_budget_begin_tick(RnWorld *world) {
    world->budget.overruns = 0;
    refill(world);
}

static RnHandler *find_biggest_spender(const RnProgram *program) {
    RnHandler *biggest = program->handlers;
    for (unsigned i = 1; i < program->handler_count; i++)
        if (program->handlers[i].spent > biggest->spent)
            biggest = &program->handlers[i];
    return biggest;
}

static void switch_off(RnWorld *world, RnHandler *handler, const RnScript *last_run) {
    const GPtrArray *scripts = handler->graph->type->instances;
    handler->switched_off = true;
    handler->plain = false;
    for (unsigned i = 0; i < scripts->len; i++)
        rn_script_stop_handler(scripts->pdata[i], handler);

    const RnScript *script = last_run->graph == handler->graph || scripts->len == 0 ? last_run : scripts->pdata[0];
    uint32_t instruction = world->program.module->functions[handler->body].first;
    rn_world_report_at(world, RN_PROBLEM_BUDGET, script, instruction,
                       _("This event used up the tick’s budget of %s steps, and has been switched off. Look for a "
                         "loop, or messages, that never end or wait."),
                       g_ascii_formatd((char[32]){0}, 32, "%.0f", (double)world->budget.size));
}

void rn_budget_review(RnWorld *world, const RnScript *script) {
    RnBudget *budget = &world->budget;
    bool has_loan = budget->floor == budget->size;
    if (!has_loan && world->heap.budget >= 0) {
        world->heap.budget += budget->size;
        budget->floor = budget->size;
        return;
    }
    switch_off(world, find_biggest_spender(&world->program), script);
    refill(world);
    if (++budget->overruns == MOST_OVERRUNS) {
        rn_world_report(world, RN_PROBLEM_BUDGET,
                        _("The budget ran out three times in one tick, so play has stopped."));
        rn_world_end(world);
    }
}
