/* Every topic's example builds without a problem, shows what it is about, and plays. */
#include "graph/build/build.h"
#include "graph/edit/fragment.h"
#include "graph/help/help.h"
#include "graph/json/graph-json.h"
#include "graph/review/project-scope.h"
#include "runtime/catalog.h"
#include "runtime/input/input.h"
#include "tests/support/rounds.h"

#include <string.h>

static RnHelp *help;

typedef struct {
    GString *printed, *problems;
} Log;

static void on_print(void *log, const char *text) {
    g_string_append_printf(((Log *)log)->printed, "%s\n", text);
}

static void on_report(void *log, const RnDiagnostic *problem) {
    g_string_append_printf(((Log *)log)->problems, "[%s] ", problem->message);
}

static void step(RnWorld *world, unsigned ticks) {
    while (ticks-- > 0)
        rn_world_step(world);
}

static void tap(RnWorld *world, const char *key) {
    rn_world_feed(world, (RnInputEvent){RN_INPUT_PRESS, rn_key_from_name(key)});
    step(world, 1);
    rn_world_feed(world, (RnInputEvent){RN_INPUT_RELEASE, rn_key_from_name(key)});
    step(world, 1);
}

/* Taps Space `taps` times, and then Enter. */
static void play(const RnExample *example, unsigned taps, Log *log) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build(example->project, rn_builtin_catalog(), NULL, problems);
    for (unsigned i = 0; i < problems->len; i++)
        on_report(log, problems->pdata[i]);
    if (!package)
        return;
    g_autoptr(GError) error = NULL;
    RnWorldOptions options = {.print = on_print, .report = on_report, .context = log};
    g_autoptr(RnWorld) world = rn_world_new(package, rn_builtin_catalog(), &options, &error);
    g_assert_no_error(error);
    step(world, 1);
    while (taps-- > 0)
        tap(world, "Space");
    tap(world, "Enter");
}

static bool has_component(const RnExample *example, const RnDescriptor *owner) {
    if (owner->kind == RN_DESCRIPTOR_COMPONENT) {
        g_autofree char *scene = rn_document_to_text(rn_project_find(example->project, RN_DEFAULT_SCENE));
        g_autofree char *key = g_strdup_printf("\"%s\":", owner->id);
        return strstr(scene, key);
    }
    g_autofree char *prefix = g_strconcat(owner->id, ".", NULL);
    const GPtrArray *nodes = example->document->graph->nodes;
    for (unsigned i = 0; i < nodes->len; i++)
        if (((RnNode *)nodes->pdata[i])->subject && g_str_has_prefix(((RnNode *)nodes->pdata[i])->subject, prefix))
            return true;
    return false;
}

static bool shows_topic(const RnExample *example, const RnHelpTopic *topic) {
    if (!g_str_has_prefix(topic->id, RN_TOPIC_COMPONENT))
        return rn_example_find_node(example, topic);
    /* The example that stands in for a missing one has no help. */
    return example->document->graph->help && (!topic->owner || has_component(example, topic->owner));
}

static void check_topic(const RnHelpTopic *topic) {
    g_autoptr(GString) printed = g_string_new(NULL), problems = g_string_new(NULL);
    g_autoptr(RnExample) example = rn_example_new(help, topic);
    play(example, 1, &(Log){printed, problems});
    /* The first two exist to complain, and the checker warns of every reading of the wall clock. */
    static const char *const complainers[] = {"call Debug.error", "call Debug.warn", "get fluid2d.runtimeMs",
                                              "get fluid2d.renderMs", NULL};
    if ((problems->len > 0) != g_strv_contains(complainers, topic->id))
        g_test_message("%s: %s", topic->id, problems->len > 0 ? problems->str : "no complaint");
    else if (!shows_topic(example, topic))
        g_test_message("%s: its example does not show it", topic->id);
    else
        return;
    g_test_fail();
}

static void test_every_example(void) {
    const GPtrArray *topics = rn_help_topics(help);
    g_assert_cmpuint(topics->len, >, 1900);
    for (unsigned i = 0; i < ROUNDS(topics->len); i++)
        check_topic(topics->pdata[(size_t)i * topics->len / ROUNDS(topics->len)]);
}

static void assert_prints(const char *topic, unsigned taps, const char *expected) {
    g_autoptr(GString) printed = g_string_new(NULL), problems = g_string_new(NULL);
    g_autoptr(RnExample) example = rn_example_new(help, rn_help_look_up(help, topic));
    play(example, taps, &(Log){printed, problems});
    g_assert_cmpstr(printed->str, ==, expected);
}

static void test_what_they_print(void) {
    assert_prints("component health", 3, "20 left\n10 left\n0 left\n");
    assert_prints("get health.hp", 1, "20\n");
    assert_prints("call List.reverse", 0, "[2, 1, 3]\n");
    assert_prints("flipFlop", 3, "On\nOff\nOn\n");
}

static void test_finding_topics(void) {
    g_assert_cmpstr(rn_help_find(help, "call", "timer#reload.start")->id, ==, "call timer.start");
    g_assert_cmpstr(rn_help_find(help, "get", "mover.speed")->id, ==, "get");
    g_assert_cmpstr(rn_help_look_up(help, "component timer#reload")->id, ==, "component timer");
    g_assert_cmpstr(rn_help_look_up(help, "component mover")->id, ==, "component");
    g_assert_null(rn_help_find(help, "fromTheFuture", "health.hp"));
    g_assert_null(rn_help_look_up(help, ""));
}

static void test_a_page(void) {
    const RnHelpTopic *topic = rn_help_look_up(help, "tree.chance");
    g_autoptr(RnExample) example = rn_example_new(help, topic);
    g_autoptr(RnScope) scope = rn_project_new_scope(example->project, rn_builtin_catalog(), NULL);
    g_autoptr(GArray) lines = rn_help_list_lines(help, topic, example, scope);
    const RnHelpLine *first = &g_array_index(lines, RnHelpLine, 0);
    g_assert_cmpstr(first->title, ==, "Probability");
    g_assert_cmpstr(first->facts, ==, "number · 0 to 1 · default 0.5");
    g_assert_cmpstr(g_array_index(lines, RnHelpLine, lines->len - 1).topic->id, ==, "tree.score");
}

/* What Copy Example puts on the clipboard, as another graph reads it. */
static void test_pasting(void) {
    const RnHelpTopic *topic = rn_help_look_up(help, "onChange");
    g_autoptr(RnExample) example = rn_example_new(help, topic),
                         other = rn_example_new(help, rn_help_look_up(help, "on"));
    /* Making a scope turns the example's text into nodes. */
    G_GNUC_UNUSED g_autoptr(RnScope) scope = rn_project_new_scope(example->project, rn_builtin_catalog(), NULL);
    g_autofree char *text = rn_graph_to_json(example->document->graph);
    g_autoptr(RnGraph) fragment = rn_fragment_parse(other->project, rn_builtin_catalog(), other->document, text, NULL);
    g_assert_nonnull(rn_graph_find_declaration(fragment, "score"));
    g_assert_nonnull(rn_graph_find_node(fragment, rn_example_find_node(example, topic)->id));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    help = rn_help_new(rn_builtin_catalog());
    g_test_add_func("/help/finding-topics", test_finding_topics);
    g_test_add_func("/help/every-example", test_every_example);
    g_test_add_func("/help/what-they-print", test_what_they_print);
    g_test_add_func("/help/a-page", test_a_page);
    g_test_add_func("/help/pasting", test_pasting);
    int status = g_test_run();
    rn_help_free(help);
    return status;
}
