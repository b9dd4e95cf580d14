#include "runtime/shipping/vet.h"

static void keep_problem(void *diagnostics, const RnDiagnostic *problem) {
    rn_report(diagnostics, problem->problem, problem->place, "%s", problem->message);
}

bool rn_vet_game(RnPackage *package, const RnCatalog *catalog, RnDiagnostics *diagnostics) {
    RnWorldOptions options = {.report = keep_problem, .context = diagnostics};
    g_autoptr(GError) error = NULL;
    g_autoptr(RnWorld) world = rn_world_new(package, catalog, &options, &error);
    if (!world)
        rn_report(diagnostics, RN_PROBLEM_FAULT, (RnPlace){0}, "%s", error->message);
    return world && rn_world_error_count(world) == 0;
}
