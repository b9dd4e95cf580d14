/* Times the real editor window: opening, editing and playing a large project, beside the same for a template. It needs
 * a display, such as that of tests/gui/on-desktop. Each round is a process of its own, and each figure the best of
 * them. */
#include "graph/edit/change.h"
#include "graph/edit/nodes.h"
#include "graph/project/template.h"
#include "tests/support/folders.h"
#include "tests/support/png.h"
#include "ui/window/window-private.h"

#include <locale.h>

enum {
    OBJECTS = 10000,
    GRAPHS = 200,
    NODES = 40, /* In each graph. */
    IMAGES = 500,
    ROUNDS = 5,
    OPEN_TARGET_MS = 1500,
    PLAY_TARGET_MS = 100,
};

typedef enum {
    OPEN,
    STALL_AFTER_OPEN,
    GRAPH_EDIT,
    SCENE_EDIT,
    STALL_AFTER_EDIT,
    PLAY,
    STALL_BEFORE_PLAY,
    LIVE_EDIT,
    PLAY_AGAIN,
    FIGURE_COUNT,
} Figure;

static const char *const labels[] = {
    [OPEN] = "from the program's start to the project's first frame",
    [STALL_AFTER_OPEN] = "longest stall in the second after that",
    [GRAPH_EDIT] = "a graph edit, to its frame",
    [SCENE_EDIT] = "a scene edit, to its frame",
    [STALL_AFTER_EDIT] = "longest stall in the second after that",
    [PLAY] = "from Play to the game's first frame",
    [STALL_BEFORE_PLAY] = "longest stall during that",
    [LIVE_EDIT] = "from a graph edit in play to the new code",
    [PLAY_AGAIN] = "from Play to the first frame, the second time",
};

/* The large project */

/* Takes the path and the bytes. */
static void put(const char *folder, char *path, GBytes *bytes) {
    put_data(folder, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_bytes_unref(bytes);
    g_free(path);
}

static GBytes *make_image(GRand *dice) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 64);
    cairo_t *cr = cairo_create(image);
    for (int i = 0; i < 12; i++) {
        cairo_set_source_rgb(cr, g_rand_double(dice), g_rand_double(dice), g_rand_double(dice));
        cairo_arc(cr, g_rand_double_range(dice, 16, 48), g_rand_double_range(dice, 16, 48), 16 - i, 0, 2 * G_PI);
        cairo_fill(cr);
    }
    GBytes *png = png_of(image);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return png;
}

static GBytes *make_graph(void) {
    GString *graph =
        g_string_new("{\"declarations\": [{\"property\": \"speed\", \"type\": \"number\"}], \"nodes\": [\n"
                     "{\"id\": \"n0\", \"type\": \"on\", \"subject\": \"object.start\", \"x\": 0, \"y\": 0}");
    for (int i = 1; i < NODES; i++)
        g_string_append_printf(graph,
                               ",\n{\"id\": \"n%d\", \"type\": \"set\", \"subject\": \"speed\", \"x\": %d, \"y\": %d, "
                               "\"formulas\": {\"value\": \"speed + %d\"}}",
                               i, i % 8 * 240, i / 8 * 120, i);
    g_string_append(graph, "], \"wires\": [");
    for (int i = 1; i < NODES; i++)
        g_string_append_printf(graph, "%s\n[\"n%d\", \">then\", \"n%d\", \">\"]", i > 1 ? "," : "", i - 1, i);
    return g_string_free_to_bytes(g_string_append(graph, "]}"));
}

static void make_large_project(const char *folder) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < IMAGES; i++)
        put(folder, g_strdup_printf("art/tile%d.png", i), make_image(dice));
    for (int i = 0; i < GRAPHS; i++)
        put(folder, g_strdup_printf("rules/rule%d.flow.json", i), make_graph());
    GString *scene = g_string_new("{\"objects\": [");
    for (int i = 0; i < OBJECTS; i++)
        g_string_append_printf(
            scene,
            "%s\n{\"id\": \"o%d\", \"name\": \"Tile %d\", \"x\": %d, \"y\": %d, \"components\": {"
            "\"spriteRenderer\": {\"assetLibraryId\": \"art/tile%d.png\"}, \"rule%d\": {\"speed\": 2}}}",
            i > 0 ? "," : "", i, i, i % 100 * 32 + 16, i / 100 * 32 + 16, i % IMAGES, i % GRAPHS);
    put(folder, g_strdup(RN_DEFAULT_SCENE), g_string_free_to_bytes(g_string_append(scene, "]}")));
}

/* One round */

typedef struct {
    RnWindow *window;
    gint64 painted_at;
    double longest_stall;
} Round;

static double since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
}

/* Polling without waiting makes the time of an iteration all work. */
static void iterate(Round *round) {
    gint64 start = g_get_monotonic_time();
    if (g_main_context_iteration(NULL, FALSE))
        round->longest_stall = MAX(round->longest_stall, since(start));
    else
        g_usleep(200);
}

static void on_painted(Round *round) {
    round->painted_at = g_get_monotonic_time();
}

static double until_frame(Round *round, gint64 start) {
    gtk_widget_queue_draw(GTK_WIDGET(round->window));
    for (gint64 now = g_get_monotonic_time(); round->painted_at <= now;)
        iterate(round);
    return since(start);
}

static double stall_in_next_second(Round *round) {
    round->longest_stall = 0;
    for (gint64 start = g_get_monotonic_time(); since(start) < 1000;)
        iterate(round);
    return round->longest_stall;
}

static double edit_graph(Round *round) {
    RnWorkspace *workspace = round->window->workspace;
    RnDocument *graph = rn_workspace_selection(workspace)->graph;
    gint64 start = g_get_monotonic_time();
    rn_edit_add_node(rn_workspace_begin(workspace, graph, "Edit", NULL), "branch", NULL, (RnVec2){0, -100});
    rn_workspace_end(workspace);
    return until_frame(round, start);
}

static double edit_scene(Round *round) {
    RnWorkspace *workspace = round->window->workspace;
    RnDocument *scene = rn_workspace_selection(workspace)->scene;
    JsonObject *object = json_array_get_object_element(json_object_get_array_member(scene->json, "objects"), 0);
    gint64 start = g_get_monotonic_time();
    rn_change_json_object(rn_workspace_begin(workspace, scene, "Edit", NULL), object, NULL);
    json_object_set_double_member(object, "rotation", 5);
    rn_workspace_end(workspace);
    return until_frame(round, start);
}

static double play(Round *round) {
    gint64 start = g_get_monotonic_time();
    round->longest_stall = 0;
    g_action_group_activate_action(G_ACTION_GROUP(round->window), "play", NULL);
    while (round->window->is_building)
        iterate(round);
    if (!rn_viewport_get_world(round->window->viewport))
        g_error("the project does not play");
    return until_frame(round, start);
}

/* It adds a rule, and so changes the code. */
static double edit_in_play(Round *round) {
    RnWorkspace *workspace = round->window->workspace;
    RnDebugger *debugger = rn_play_debugger(rn_workspace_play(workspace));
    g_autoptr(RnPackage) before = rn_package_ref(rn_debugger_package(debugger));
    gint64 start = g_get_monotonic_time();
    RnEdit step = rn_workspace_begin(workspace, rn_workspace_selection(workspace)->graph, "Edit", NULL);
    g_autofree char *event = g_strdup(rn_edit_add_node(step, "on", "object.tick", (RnVec2){0, -200}));
    g_autofree char *action = g_strdup(rn_edit_add_node(step, "once", NULL, (RnVec2){300, -200}));
    RnWire wire = rn_wire_of(event, RN_PIN_THEN, action, RN_PIN_RUN);
    rn_edit_connect(step, &wire);
    rn_workspace_end(workspace);
    while (rn_debugger_package(debugger) == before) {
        if (rn_play_is_stale(rn_workspace_play(workspace)))
            g_error("the edit has errors");
        iterate(round);
    }
    return since(start);
}

static int run_round(const char *folder, gint64 start) {
    RnApplication *application = rn_application_new();
    g_application_set_flags(G_APPLICATION(application), G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
    g_application_register(G_APPLICATION(application), NULL, NULL);
    g_application_open(G_APPLICATION(application), (GFile *[]){g_file_new_for_path(folder)}, 1, "");
    Round round = {RN_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application)))};
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(round.window)), "after-paint",
                             G_CALLBACK(on_painted), &round);
    while (!round.window->workspace)
        iterate(&round);
    double figures[FIGURE_COUNT];
    figures[OPEN] = until_frame(&round, start);
    figures[STALL_AFTER_OPEN] = stall_in_next_second(&round);
    figures[GRAPH_EDIT] = edit_graph(&round);
    stall_in_next_second(&round);
    figures[SCENE_EDIT] = edit_scene(&round);
    figures[STALL_AFTER_EDIT] = stall_in_next_second(&round);
    figures[PLAY] = play(&round);
    figures[STALL_BEFORE_PLAY] = round.longest_stall;
    stall_in_next_second(&round);
    figures[LIVE_EDIT] = edit_in_play(&round);
    g_action_group_activate_action(G_ACTION_GROUP(round.window), "play", NULL);
    stall_in_next_second(&round);
    figures[PLAY_AGAIN] = play(&round);
    rn_draft_keeper_finish(round.window->drafts);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        g_print("%.0f ", figures[figure] * G_TIME_SPAN_MILLISECOND);
    return EXIT_SUCCESS;
}

/* All of them */

static void keep_best(const char *program, const char *folder, double *best) {
    g_autofree char *output = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char *[]){(char *)program, (char *)folder, NULL}, NULL, 0, NULL, NULL, &output, NULL,
                      &status, NULL) ||
        !g_spawn_check_wait_status(status, NULL))
        g_error("a round failed");
    char *at = output;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        double time = g_ascii_strtod(at, &at) / G_TIME_SPAN_MILLISECOND;
        best[figure] = best[figure] > 0 ? MIN(best[figure], time) : time;
    }
}

int main(int argc, char **argv) {
    gint64 start = g_get_monotonic_time();
    setlocale(LC_ALL, "");
    if (argc == 2)
        return run_round(argv[1], start);
    g_autofree char *large = rn_template_spare_folder(g_get_home_dir(), "Large");
    g_autofree char *small = rn_template_spare_folder(g_get_home_dir(), "Coins");
    make_large_project(large);
    rn_template_create("coins", small, NULL);
    double best_large[FIGURE_COUNT] = {0}, best_small[FIGURE_COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        keep_best(argv[0], large, best_large);
        keep_best(argv[0], small, best_small);
    }
    g_print("%d objects, %d graphs of %d nodes and %d images, beside Coins (ms):\n", OBJECTS, GRAPHS, NODES, IMAGES);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        g_print("%8.0f %6.0f  %s\n", best_large[figure], best_small[figure], labels[figure]);
    return best_large[OPEN] < OPEN_TARGET_MS && best_small[PLAY] < PLAY_TARGET_MS ? EXIT_SUCCESS : EXIT_FAILURE;
}
