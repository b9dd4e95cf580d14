/* The command that runs a project's playtests. */
#include "app/cli/cli.h"
#include "app/cli/junit.h"
#include "graph/build/playtest.h"
#include "graph/project/file-types.h"
#include "runtime/catalog.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

static RnPlaytestResult *run(RnProject *project, const RnDocument *playtest) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(RnPackage) package = rn_build_playtest(project, rn_builtin_catalog(), playtest, NULL, problems);
    return package ? rn_playtest_run(package, rn_builtin_catalog(), NULL, (RnHeadway){0})
                   : rn_playtest_result_unbuilt(problems);
}

static void print_result(const char *path, const RnPlaytestResult *result, bool is_verbose) {
    bool has_passed = result->problems->len == 0;
    printf("%s %s (%.1f s)\n", has_passed ? "PASS" : "FAIL", path, (double)result->ticks / RN_TICKS_PER_SECOND);
    if (is_verbose || !has_passed)
        fputs(result->output->str, stdout);
    rn_cli_print_problems(result->problems, RN_SEVERITY_WARNING);
}

static gboolean is_named(const void *playtest, const void *name) {
    const char *path = ((const RnDocument *)playtest)->path;
    g_autofree char *title = rn_path_title(path);
    return g_str_equal(name, title) || g_str_equal(name, path);
}

/* Of RnDocument. Gives NULL after printing why not. */
static GPtrArray *choose(RnProject *project, char **names) {
    g_autoptr(GPtrArray) all = rn_find_playtests(project, rn_builtin_catalog()), chosen = g_ptr_array_new();
    for (char **name = names; name && *name; name++) {
        unsigned index;
        if (!g_ptr_array_find_with_equal_func(all, *name, is_named, &index)) {
            fprintf(stderr, _("There is no playtest “%s”.\n"), *name);
            return NULL;
        }
        g_ptr_array_add(chosen, all->pdata[index]);
    }
    return g_ptr_array_ref(names ? chosen : all);
}

RnExit rn_cli_test(RnInvocation *invocation) {
    g_autofree char *junit_file = NULL;
    g_auto(GStrv) names = NULL;
    gboolean is_verbose = FALSE;
    const GOptionEntry options[] = {
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit_file, N_("Also write the results as JUnit XML"), N_("FILE.xml")},
        {"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, N_("Run just this playtest; can be repeated"), N_("NAME")},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &is_verbose, N_("Show what passing playtests print, too"), NULL},
        {0},
    };
    if (!rn_cli_parse(invocation, options))
        return RN_EXIT_USAGE;
    if (junit_file && !g_str_has_suffix(junit_file, ".xml"))
        return rn_cli_misuse(invocation, _("The name of the JUnit file must end in .xml."));
    g_autoptr(GError) error = NULL;
    g_autoptr(RnProject) project = rn_project_open(invocation->operands[0], &error);
    if (!project)
        return rn_cli_fail(error);
    if (rn_project_is_lone_graph(project))
        return rn_cli_misuse(invocation, _("Give the project’s folder. --only chooses among its playtests."));
    g_autoptr(GPtrArray) playtests = choose(project, names);
    if (!playtests)
        return RN_EXIT_USAGE;
    if (playtests->len == 0)
        fprintf(stderr, "%s\n", _("There are no playtests. A playtest is a graph in tests/ that has an “on start”."));

    g_autoptr(RnJunit) junit = rn_junit_new(rn_project_name(project));
    unsigned failures = 0;
    for (unsigned i = 0; i < playtests->len; i++) {
        const RnDocument *playtest = playtests->pdata[i];
        gint64 start = g_get_monotonic_time();
        g_autoptr(RnPlaytestResult) result = run(project, playtest);
        rn_junit_add(junit, playtest->path, result, g_get_monotonic_time() - start);
        print_result(playtest->path, result, is_verbose);
        failures += result->problems->len > 0;
    }
    /* Scripts read this line, so it is not translated. */
    printf("%u passed, %u failed\n", playtests->len - failures, failures);
    g_autofree char *xml = rn_junit_to_xml(junit);
    if (junit_file && !rn_write_file(junit_file, xml, strlen(xml), &error))
        return rn_cli_fail(error);
    return failures > 0 ? RN_EXIT_ERRORS : RN_EXIT_FINE;
}
