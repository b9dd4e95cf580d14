#include "graph/build/playtest.h"

#include "graph/project/playtests.h"
#include "graph/review/project-scope.h"

GPtrArray *rn_find_playtests(RnProject *project, const RnCatalog *catalog) {
    rn_scope_free(rn_project_new_scope(project, catalog, NULL));
    return rn_project_playtests(project);
}

static GHashTable *set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool is_wanted(const char *path, void *left_out) {
    return !g_hash_table_contains(left_out, path);
}

/* Returns whether that is any more than before. */
static bool leave_out_faulty_helpers(GHashTable *left_out, const RnDiagnostics *problems, const RnDocument *playtest) {
    unsigned count = g_hash_table_size(left_out);
    for (unsigned i = 0; i < problems->len; i++) {
        const RnDiagnostic *problem = problems->pdata[i];
        const char *file = problem->place.file;
        if (problem->severity == RN_SEVERITY_ERROR && rn_path_is_for_tests(file) && !g_str_equal(file, playtest->path))
            g_hash_table_add(left_out, g_strdup(file));
    }
    return g_hash_table_size(left_out) > count;
}

RnPackage *rn_build_playtest(RnProject *project, const RnCatalog *catalog, const RnDocument *playtest,
                             const RnCompileOptions *options, RnDiagnostics *diagnostics) {
    g_autoptr(GPtrArray) playtests = rn_project_playtests(project);
    g_autoptr(GHashTable) left_out = set_new();
    for (unsigned i = 0; i < playtests->len; i++)
        if (playtests->pdata[i] != playtest)
            g_hash_table_add(left_out, g_strdup(((RnDocument *)playtests->pdata[i])->path));
    for (;;) {
        g_autoptr(RnProject) part = rn_project_part(project, is_wanted, left_out);
        RnDiagnostics *problems = rn_diagnostics_new();
        RnPackage *package = rn_build_whole(part, catalog, playtest, options, problems);
        bool can_retry = !package && leave_out_faulty_helpers(left_out, problems, playtest);
        /* The first attempt's problems are the causes. Later ones follow from what was left out. */
        rn_diagnostics_absorb(g_steal_pointer(&diagnostics), problems);
        if (!can_retry)
            return package;
    }
}

static void drop_repeats(RnDiagnostics *diagnostics, unsigned first) {
    g_autoptr(GHashTable) seen = set_new();
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (!g_hash_table_add(seen, rn_diagnostic_to_string(diagnostics->pdata[i])) && i >= first)
            g_ptr_array_remove_index(diagnostics, i--);
}

void rn_check_playtests(RnProject *project, const RnCatalog *catalog, RnDiagnostics *diagnostics) {
    if (!rn_project_has_folder(project, RN_TESTS_FOLDER))
        return;
    unsigned known = diagnostics->len;
    bool is_game_sound = rn_diagnostics_count(diagnostics, RN_SEVERITY_ERROR) == 0;
    RnDiagnostics *problems = rn_diagnostics_new();
    RnPackage *package = rn_build_whole(project, catalog, NULL, NULL, problems);
    g_clear_pointer(&package, rn_package_unref);
    rn_diagnostics_absorb(diagnostics, problems);

    /* What works with all of them together may still lean on another playtest. */
    g_autoptr(GPtrArray) playtests = rn_project_playtests(project);
    for (unsigned i = 0; is_game_sound && i < playtests->len; i++) {
        package = rn_build_playtest(project, catalog, playtests->pdata[i], NULL, diagnostics);
        g_clear_pointer(&package, rn_package_unref);
    }
    drop_repeats(diagnostics, known);
}
