#include "runtime/playtest/playtest.h"

#include "runtime/schema/json.h"
#include "runtime/schema/playtest.h"
#include "runtime/world/state.h"
#include "vm/debug.h"

enum {
    MOST_OUTPUT_BYTES = 1 << 20
};

static RnPlaytestResult *playtest_result_new(void) {
    return g_memdup2(&(RnPlaytestResult){rn_diagnostics_new(), g_string_new(NULL)}, sizeof(RnPlaytestResult));
}

void rn_playtest_result_free(RnPlaytestResult *result) {
    g_ptr_array_unref(result->problems);
    g_string_free(result->output, TRUE);
    g_free(result);
}

static void keep_problem(void *result, const RnDiagnostic *problem) {
    rn_report_copy(((RnPlaytestResult *)result)->problems, problem);
}

/* The latest lines say most about a failure, so the earliest make way. */
static void keep_line(void *result, const char *line) {
    GString *output = ((RnPlaytestResult *)result)->output;
    if (output->len > MOST_OUTPUT_BYTES) {
        const char *end = strchr(output->str + output->len - MOST_OUTPUT_BYTES / 2, '\n');
        g_string_prepend(g_string_erase(output, 0, end - output->str), "…");
    }
    g_string_append_c(g_string_append(output, line), '\n');
}

RnPlaytestResult *rn_playtest_result_unbuilt(const RnDiagnostics *problems) {
    RnPlaytestResult *result = playtest_result_new();
    for (unsigned i = 0; i < problems->len; i++)
        if (((RnDiagnostic *)problems->pdata[i])->severity == RN_SEVERITY_ERROR)
            keep_problem(result, problems->pdata[i]);
    g_assert(result->problems->len > 0);
    return result;
}

static bool is_start_of(const RnScript *script, const RnHandler *handler) {
    return handler && handler->graph == script->graph && handler->topic == script->base.object->world->program.start;
}

static const RnRun *find_waiting_start(const RnWorld *world, const RnScript *script) {
    RN_FOR_EACH (link, &script->runs) {
        const RnRun *run = RN_CONTAINER(link, RnRun, sibling);
        if (is_start_of(script, &world->program.handlers[run->handler]))
            return run;
    }
    return NULL;
}

/* A run that quits ends there, with the rest of it undone; and a quit in the start may come before its turn. */
static bool has_finished(const RnWorld *world, const RnScript *script) {
    bool is_cut_short = world->over && (rn_world_real_tick(world) == 0 || is_start_of(script, world->current.handler));
    return script->base.started && !is_cut_short && !find_waiting_start(world, script);
}

/* The step of `on start` says more than the node inside a helper that it waits at. `script` may be NULL. */
static RnPlace find_place(const RnWorld *world, const RnGraphCode *graph, const RnScript *script) {
    const RnRun *run = script ? find_waiting_start(world, script) : NULL;
    if (!run)
        return (RnPlace){.file = graph->file};
    RnCallFrame frame = rn_fiber_frame(world->vm, run->fiber);
    while (rn_frame_leave(world->vm, &frame))
        continue;
    return rn_script_place(script, frame.instruction);
}

/* Returns false if it is cancelled. */
static bool play(RnWorld *world, double seconds, RnPlaytestResult *result, RnHeadway headway) {
    RnObject *tester = world->objects.all->pdata[world->objects.global_count - 1];
    const RnComponentType *type = tester->scripts->base.type;
    const gint64 limit = MAX(rn_ticks_from_seconds(seconds), 1);
    tester->own.runs_while_paused = true;
    rn_object_refresh(tester);
    while (result->problems->len == 0) {
        if (!rn_headway_report(headway, (double)result->ticks / (double)limit, NULL))
            return false;
        rn_world_step(world);
        result->ticks = (unsigned)rn_world_real_tick(world);
        /* One that has removed its own graph never ends, like one that has switched it off. */
        const RnScript *script = (RnScript *)rn_object_find_component(tester, type, NULL);
        if (result->problems->len > 0 || (script && has_finished(world, script)))
            break;
        if (world->over)
            rn_report(result->problems, RN_PROBLEM_FAULT, find_place(world, type->graph, script),
                      _("The game quit before the playtest had ended."));
        else if (result->ticks >= limit)
            rn_report(result->problems, RN_PROBLEM_LIMIT, find_place(world, type->graph, script),
                      _("The playtest had not ended at its time limit of %g s. If it needs longer, give it a larger "
                        "“timeLimit” property."),
                      seconds);
    }
    return true;
}

RnPlaytestResult *rn_playtest_run(RnPackage *package, const RnCatalog *catalog, RnCoverage *coverage,
                                  RnHeadway headway) {
    g_autoptr(RnPlaytestResult) result = playtest_result_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) manifest = rn_package_parse(package, RN_PACKAGE_MANIFEST, NULL);
    JsonObject *settings = json_object_get_object_member(json_node_get_object(manifest), RN_MANIFEST_PLAYTEST);
    const RnWorldOptions options = {
        .seed = g_ascii_strtoull(json_object_get_string_member(settings, RN_PLAYTEST_SEED), NULL, 10),
        .saves = json_object_get_object_member(settings, "saves"),
        .print = keep_line,
        .report = keep_problem,
        .context = result,
    };
    g_autoptr(RnWorld) world = rn_world_new(package, catalog, &options, &error);
    if (!world) {
        rn_report(result->problems, RN_PROBLEM_FAULT, (RnPlace){json_object_get_string_member(settings, "file")}, "%s",
                  error->message);
        return g_steal_pointer(&result);
    }
    if (coverage)
        rn_coverage_follow(coverage, world);
    bool is_done = play(world, json_object_get_double_member(settings, RN_PLAYTEST_TIME_LIMIT), result, headway);
    if (coverage)
        rn_coverage_follow(coverage, NULL);
    return is_done ? g_steal_pointer(&result) : NULL;
}
