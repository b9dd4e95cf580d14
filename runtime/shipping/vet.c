#include "runtime/shipping/vet.h"

bool rn_vet_game(RnPackage *package, const RnCatalog *catalog, RnDiagnostics *diagnostics) {
    RnWorldOptions options = {.report = rn_report_copy, .context = diagnostics};
    g_autoptr(GError) error = NULL;
    g_autoptr(RnWorld) world = rn_world_new(package, catalog, &options, &error);
    if (!world)
        rn_report(diagnostics, RN_PROBLEM_FAULT, (RnPlace){0}, "%s", error->message);
    return world && rn_world_error_count(world) == 0;
}
