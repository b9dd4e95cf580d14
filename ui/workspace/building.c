#include "ui/workspace/building.h"

#include "runtime/catalog.h"
#include "ui/workspace/workspace-private.h"

enum {
    QUICK_WEIGHT = 300000,
    QUICK_ASSET_BYTES = 32 << 20,
};

bool rn_workspace_is_quick_to_build(RnWorkspace *self) {
    const GPtrArray *documents = rn_project_documents(self->project);
    size_t weight = 0;
    for (unsigned i = 0; i < documents->len; i++)
        weight += rn_document_weight(documents->pdata[i]);
    return weight <= QUICK_WEIGHT && rn_project_size_on_disk(self->project) <= QUICK_ASSET_BYTES;
}

/* Gives the scene to go back to. */
static char *aim_at_scene(RnProject *project, const char *scene) {
    char *usual = g_strdup(rn_project_chosen_scene(project));
    rn_project_set_start_scene(project, scene ?: usual);
    return usual;
}

bool rn_play_build_begin(RnPlayBuild *build, RnWorkspace *workspace, const char *scene) {
    g_autofree char *usual_scene = aim_at_scene(workspace->project, scene);
    *build = (RnPlayBuild){.problems = rn_diagnostics_new()};
    if (rn_workspace_is_quick_to_build(workspace)) {
        build->package =
            rn_build(workspace->project, rn_builtin_catalog(), &(RnCompileOptions){.watchable = true}, build->problems);
    } else {
        build->snapshot = rn_snapshot_new(workspace->project);
        build->rebuilder = rn_rebuilder_ref(workspace->rebuilder);
    }
    rn_project_set_start_scene(workspace->project, usual_scene);
    return !build->snapshot;
}

void rn_play_build_finish(RnPlayBuild *build) {
    build->package = rn_rebuilder_build(build->rebuilder, build->snapshot, build->problems);
}

void rn_play_build_clear(RnPlayBuild *build) {
    g_clear_pointer(&build->package, rn_package_unref);
    g_clear_pointer(&build->problems, g_ptr_array_unref);
    g_clear_pointer(&build->snapshot, rn_snapshot_free);
    g_clear_pointer(&build->rebuilder, rn_rebuilder_unref);
}

RnPackage *rn_workspace_build_for_console(RnWorkspace *self, const char *scene, const RnConsoleRequest *request,
                                          GError **error) {
    g_autofree char *usual_scene = aim_at_scene(self->project, scene);
    g_autoptr(RnSnapshot) snapshot = rn_workspace_is_quick_to_build(self) ? NULL : rn_snapshot_new(self->project);
    RnPackage *package = snapshot ? rn_rebuilder_build_for_console(self->rebuilder, snapshot, request, error)
                                  : rn_build_for_console(self->project, rn_builtin_catalog(), NULL, request, error);
    rn_project_set_start_scene(self->project, usual_scene);
    return package;
}
