/* What the debugger costs each template: beside the code that ships, with the same random input. */
#include "graph/project/template.h"
#include "runtime/catalog.h"
#include "runtime/schema/maxima.h"
#include "tests/debug/lab.h"
#include "tests/support/clocks.h"

#include <stdio.h>

enum {
    ROUNDS = 15,
    SECONDS = 60,
    TICKS = SECONDS * RN_TICKS_PER_SECOND,
};

#define MOST_OVERHEAD 1.15

static void keep_best(double *best, double ms) {
    *best = *best > 0 ? MIN(*best, ms) : ms;
}

static double sum_of(const double seconds[SECONDS]) {
    double sum = 0;
    for (unsigned second = 0; second < SECONDS; second++)
        sum += seconds[second];
    return sum;
}

static void time_plain(RnPackage *package, double best[SECONDS]) {
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), NULL, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    rn_world_step(world);
    for (unsigned second = 0; second < SECONDS; second++) {
        double start = thread_ms();
        for (unsigned tick = 0; tick < RN_TICKS_PER_SECOND; tick++) {
            feed_at_random(world, random);
            rn_world_step(world);
        }
        keep_best(&best[second], thread_ms() - start);
    }
}

/* The graph whose marks are passed most often. */
static char *find_busiest(const RnTemplate *template) {
    g_autoptr(Lab) lab = lab_of_project(rn_template_open(template), (RnDebuggerOptions){0});
    rn_debugger_set_profiling(lab->debugger, true);
    lab_step(lab, 600);
    g_autoptr(GArray) costs = rn_profile_list(rn_debugger_profile(lab->debugger));
    for (unsigned i = 0; i < costs->len; i++)
        if (g_array_index(costs, RnCost, i).kind == RN_COST_GRAPH)
            return g_strdup(g_array_index(costs, RnCost, i).file);
    return NULL;
}

typedef struct {
    double plain[SECONDS], watched[SECONDS]; /* Every round plays alike, so each second has a best of its own. */
    double follower, look, scrub, edit, rewind, bytes;
} Figures;

static void time_afterwards(Lab *lab, Figures *best) {
    g_autoptr(RnDisplayList) list = rn_display_list_new();
    double start = thread_ms();
    for (unsigned tick = 0; tick < TICKS; tick += 36) {
        g_autoptr(RnMoment) moment = rn_chronicle_get(rn_debugger_chronicle(lab->debugger), tick, NULL);
        g_assert_true(moment && rn_moment_draw(moment, list));
    }
    keep_best(&best->scrub, (thread_ms() - start) / 100);
    start = thread_ms();
    rn_moment_free(rn_debugger_look(lab->debugger, RN_NONE));
    keep_best(&best->look, thread_ms() - start);
    start = thread_ms();
    g_assert_true(rn_debugger_act(lab->debugger, "print(1)", 0, NULL));
    rn_debugger_settle(lab->debugger);
    keep_best(&best->edit, thread_ms() - start);
    start = thread_ms();
    lab_rewind(lab, TICKS);
    keep_best(&best->rewind, thread_ms() - start);
}

/* Objects come and go, and the editor always watches one that is there. */
static void watch_newest_user(Lab *lab, const char *file) {
    g_autoptr(RnMoment) moment = rn_debugger_look(lab->debugger, RN_NONE);
    g_autoptr(GPtrArray) users = rn_moment_users(moment, file);
    if (users->len > 0)
        rn_debugger_watch(lab->debugger, file, ((RnSeenObject *)users->pdata[users->len - 1])->handle);
}

static void time_watched(const RnTemplate *template, const char *file, Figures *best) {
    g_autoptr(Lab) lab = lab_of_project(rn_template_open(template), (RnDebuggerOptions){0});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    rn_debugger_watch(lab->debugger, file, RN_NONE);
    lab_step(lab, 1);
    double others = process_ms() - thread_ms();
    for (unsigned second = 0; second < SECONDS; second++) {
        watch_newest_user(lab, file);
        double start = thread_ms();
        for (unsigned tick = 0; tick < RN_TICKS_PER_SECOND; tick++) {
            feed_at_random(rn_debugger_world(lab->debugger), random);
            rn_debugger_step(lab->debugger);
        }
        keep_best(&best->watched[second], thread_ms() - start);
    }
    rn_moment_free(lab_past(lab, TICKS));
    keep_best(&best->follower, process_ms() - thread_ms() - others);
    best->bytes = (double)rn_chronicle_size(rn_debugger_chronicle(lab->debugger));
    time_afterwards(lab, best);
}

static bool measure(const RnTemplate *template) {
    g_autofree char *file = find_busiest(template);
    if (!file)
        return true;
    g_autoptr(RnProject) project = rn_template_open(template);
    g_autoptr(RnPackage) package = rn_build(project, rn_builtin_catalog(), &(RnCompileOptions){.strip = true}, NULL);
    Figures best = {0};
    for (unsigned round = 0; round < ROUNDS; round++) {
        time_plain(package, best.plain);
        time_watched(template, file, &best);
    }
    double plain = sum_of(best.plain), watched = sum_of(best.watched);
    printf("%s, watching %s\n", template->id, file);
    printf("  a tick          %8.2f us, against %.2f us as shipped: %+.0f%%\n", watched / TICKS * 1e3,
           plain / TICKS * 1e3, (watched / plain - 1) * 100);
    printf("  history         %8.2f us a tick on its own thread, and %.1f MiB a minute\n", best.follower / TICKS * 1e3,
           best.bytes / (1 << 20));
    printf("  a moment        %8.2f us of the present, and %.2f us of the past\n", best.look * 1e3, best.scrub * 1e3);
    printf("  build and swap  %8.2f ms\n  rewind a minute %8.2f ms\n", best.edit, best.rewind);
    return watched <= plain * MOST_OVERHEAD;
}

/* Takes the ids of the templates to measure, or none for all. */
int main(int argc, char **argv) {
    bool passes = true;
    for (const RnTemplate *template = rn_templates(); template->id; template ++)
        if (argc == 1 || g_strv_contains((const char *const *)argv + 1, template->id))
            passes &= measure(template);
    return !passes;
}
