/* The editor checks the game and its tests in one scope, which must not let the game lean on them. */
#include "graph/check/analysis.h"
#include "graph/review/project-scope.h"
#include "tests/playtests/rig.h"

static bool is_offered(RnScope *scope, const RnDocument *document, const char *subject) {
    g_autoptr(GArray) offers = rn_scope_list_offers(scope, document->graph);
    for (unsigned i = 0; i < offers->len; i++)
        if (g_strcmp0(g_array_index(offers, RnOffer, i).subject, subject) == 0)
            return true;
    return false;
}

static void test_helpers_are_only_for_tests(void) {
    g_autofree char *folder = rig_game("on start { steer() }");
    put_file(folder, "tests/pilot.flow", "library\nfunction steer() { print(1) }");
    put_file(folder, "tests/win.flow", "property timeLimit: number = -1\non start { steer() }");
    g_autoptr(RnProject) project = rn_project_open(folder, NULL);
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnScope) scope = rn_project_new_scope(project, rn_builtin_catalog(), problems);
    g_assert_cmpuint(problems->len, ==, 2);
    const RnDiagnostic *unknown = problems->pdata[0], *limit = problems->pdata[1];
    g_assert_cmpstr(unknown->place.file, ==, "hero.flow");
    g_assert_cmpint(unknown->problem, ==, RN_PROBLEM_UNKNOWN_NAME);
    assert_contains(limit->message, "timeLimit");
    g_assert_false(is_offered(scope, rn_project_find(project, "hero.flow"), "steer"));
    g_assert_true(is_offered(scope, rn_project_find(project, "tests/win.flow"), "steer"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scope/helpers", test_helpers_are_only_for_tests);
    return rig_run_tests();
}
