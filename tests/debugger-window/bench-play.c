/* Times debugging Coins in the real editor window, each thing beside what a designer would do without it. It needs a
 * display, such as that of tests/gui/on-desktop. Each figure ends with a painted frame, and is a median. */
#include "graph/edit/nodes.h"
#include "graph/project/template.h"
#include "runtime/schema/maxima.h"
#include "tests/support/clocks.h"
#include "ui/window/window-private.h"

#include <locale.h>

enum {
    ROUNDS = 15,
    MINUTE = 60 * RN_TICKS_PER_SECOND,
    FRAMES = 60,
    EDIT_TARGET_MS = 100,
    SCRUB_TARGET_MS = 100,
};

typedef struct {
    RnWindow *window;
    RnPlay *play;
    GRand *random;
    unsigned frames, round;
} Bench;

static void on_painted(Bench *bench) {
    bench->frames++;
}

static void wait_for_frames(Bench *bench, unsigned count) {
    for (unsigned until = bench->frames + count; bench->frames < until;) {
        gtk_widget_queue_draw(GTK_WIDGET(bench->window->viewport));
        for (unsigned before = bench->frames; bench->frames == before;)
            g_main_context_iteration(NULL, TRUE);
    }
}

static double until_frame(Bench *bench, double start) {
    wait_for_frames(bench, 1);
    return wall_ms() - start;
}

static void toggle_play(Bench *bench) {
    g_action_group_activate_action(G_ACTION_GROUP(bench->window), "play", NULL);
}

static double restart(Bench *bench) {
    double start = wall_ms();
    toggle_play(bench);
    toggle_play(bench);
    return until_frame(bench, start);
}

/* Each edit adds a rule, so each changes the code. */
static double edit(Bench *bench) {
    RnWorkspace *workspace = bench->window->workspace;
    RnPackage *before = rn_debugger_package(rn_play_debugger(bench->play));
    double start = wall_ms();
    RnEdit step = rn_workspace_begin(workspace, rn_workspace_selection(workspace)->graph, "Edit", NULL);
    g_autofree char *event = g_strdup(rn_edit_add_node(step, "on", "object.tick", (RnVec2){0, -100}));
    g_autofree char *action = g_strdup(rn_edit_add_node(step, "once", NULL, (RnVec2){300, -100}));
    RnWire wire = rn_wire_of(event, RN_PIN_THEN, action, RN_PIN_RUN);
    rn_edit_connect(step, &wire);
    rn_workspace_end(workspace);
    while (rn_debugger_package(rn_play_debugger(bench->play)) == before && !rn_play_is_stale(bench->play))
        g_main_context_iteration(NULL, TRUE);
    if (rn_play_is_stale(bench->play))
        g_error("the edit has errors");
    return until_frame(bench, start);
}

static double scrub(Bench *bench) {
    double start = wall_ms();
    rn_play_show_tick(bench->play, (unsigned)g_rand_int_range(bench->random, 0, MINUTE));
    while (rn_play_progress(bench->play) >= 0)
        g_main_context_iteration(NULL, TRUE);
    return until_frame(bench, start);
}

static double resume(Bench *bench) {
    rn_play_show_tick(bench->play, MINUTE - 1 - bench->round);
    double start = wall_ms();
    rn_play_resume_here(bench->play);
    while (rn_play_state(bench->play) != RN_PLAY_RUNNING)
        g_main_context_iteration(NULL, TRUE);
    return until_frame(bench, start);
}

static double frame(Bench *bench) {
    double start = thread_ms();
    wait_for_frames(bench, FRAMES / 4);
    return (thread_ms() - start) * 4 / FRAMES;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double show(Bench *bench, double (*measure)(Bench *), const char *label) {
    double times[ROUNDS];
    for (bench->round = 0; bench->round < ROUNDS; bench->round++) {
        wait_for_frames(bench, 5);
        times[bench->round] = measure(bench);
    }
    qsort(times, ROUNDS, sizeof *times, compare);
    g_print("%7.1f ms  %s\n", times[ROUNDS / 2], label);
    return times[ROUNDS / 2];
}

static void play_a_minute(Bench *bench) {
    restart(bench);
    rn_play_set_paused(bench->play, true);
    RnDebugger *debugger = rn_play_debugger(bench->play);
    while (rn_play_last_tick(bench->play) < MINUTE && rn_play_state(bench->play) == RN_PLAY_PAUSED)
        rn_play_step_tick(bench->play);
    while (rn_chronicle_length(rn_debugger_chronicle(debugger)) < rn_recording_length(rn_debugger_recording(debugger)))
        g_usleep(10000);
}

/* The same window and game, with no debugger and so nothing live to show. */
static void play_plainly(Bench *bench) {
    g_autoptr(RnPackage) package = rn_package_ref(rn_debugger_package(rn_play_debugger(bench->play)));
    rn_play_stop(bench->play);
    rn_viewport_start(bench->window->viewport, package, NULL, NULL);
}

int main(void) {
    setlocale(LC_ALL, "");
    g_autofree char *folder = rn_template_spare_folder(g_get_home_dir(), "Coins");
    rn_template_create("coins", folder, NULL);
    RnApplication *application = rn_application_new();
    g_application_set_flags(G_APPLICATION(application), G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
    g_application_register(G_APPLICATION(application), NULL, NULL);
    g_application_open(G_APPLICATION(application), (GFile *[]){g_file_new_for_path(folder)}, 1, "");
    Bench bench = {RN_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application))),
                   .random = g_rand_new_with_seed(1)};
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(bench.window)), "after-paint",
                             G_CALLBACK(on_painted), &bench);
    while (!bench.window->workspace)
        g_main_context_iteration(NULL, TRUE);
    bench.play = rn_workspace_play(bench.window->workspace);
    toggle_play(&bench);
    double edit_time = show(&bench, edit, "from an edit to a frame of the new code");
    show(&bench, restart, "Stop and Play");
    play_a_minute(&bench);
    rn_window_open_drawer(bench.window, "timeline");
    double scrub_time = show(&bench, scrub, "scrubbing to any tick of a minute");
    show(&bench, resume, "Resume from Here, a minute in");
    rn_window_open_drawer(bench.window, "");
    restart(&bench);
    show(&bench, frame, "the window's work for a frame, with the live view");
    play_plainly(&bench);
    show(&bench, frame, "the same with no debugger");
    rn_draft_keeper_finish(bench.window->drafts);
    return edit_time < EDIT_TARGET_MS && scrub_time < SCRUB_TARGET_MS ? EXIT_SUCCESS : EXIT_FAILURE;
}
