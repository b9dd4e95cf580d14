/* What the rest of the editor asks about skeletons. */
#include "ui/rigs/rigs.h"

#include "graph/import/import.h"
#include "graph/scene/assets.h"
#include "runtime/schema/json.h"
#include "ui/widgets/row.h"

RnRig *rn_load_rig(const RnProject *project, const char *path, RnPackage *package) {
    if (!path || !rn_project_has_file(project, path) || rn_project_file_hint(project, path) != RN_HINT_RIG)
        return NULL;
    g_autoptr(GPtrArray) problems = rn_diagnostics_new();
    rn_project_pack_asset(project, path, package, problems);
    return rn_rig_read(rn_package_get(package, path));
}

static void add_names(GPtrArray *rows, const RnProject *project, const char *path, RnHint hint) {
    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(RnRig) rig = rn_load_rig(project, path, package);
    if (!rig)
        return;
    const bool are_skins = hint == RN_HINT_RIG_SKIN, are_bones = hint == RN_HINT_RIG_BONE;
    for (unsigned i = 0; i < (are_skins   ? rig->skins_count
                              : are_bones ? rig->bones_count
                                          : rig->animations_count);
         i++) {
        const char *name = rn_rig_name(rig, are_skins   ? rig->skins[i]
                                            : are_bones ? rig->bones[i].name
                                                        : rig->animations[i].name);
        rn_rows_add(rows, .title = name, .item = name, .detail = path);
    }
}

/* Those of the object in the inspector or its parent; or for a graph, which may be on any object, those of all. */
static GPtrArray *suggest(RnWorkspace *workspace, RnHint hint) {
    const RnProject *project = rn_workspace_project(workspace);
    const RnSceneObject *object =
        rn_workspace_selection(workspace)->focus == RN_FOCUS_OBJECT ? rn_workspace_selected_object(workspace) : NULL;
    const char *own = NULL;
    for (; object && !own; object = object->parent)
        own = rn_scene_object_rig_source(object);
    const GPtrArray *files = rn_project_files(project);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < files->len; i++)
        if (!own || g_str_equal(own, files->pdata[i]))
            add_names(rows, project, files->pdata[i], hint);
    return rows;
}

GPtrArray *rn_suggest_rig_skins(RnWorkspace *workspace) {
    return suggest(workspace, RN_HINT_RIG_SKIN);
}

GPtrArray *rn_suggest_rig_animations(RnWorkspace *workspace) {
    return suggest(workspace, RN_HINT_RIG_ANIMATION);
}

GPtrArray *rn_suggest_rig_bones(RnWorkspace *workspace) {
    return suggest(workspace, RN_HINT_RIG_BONE);
}
