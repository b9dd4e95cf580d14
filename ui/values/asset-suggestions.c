#include "ui/values/asset-suggestions.h"

#include "graph/import/import.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "graph/scene/assets.h"
#include "runtime/schema/level-form.h"
#include "ui/values/assets.h"
#include "ui/widgets/row.h"

static const RnSceneObject *inspected_object(RnWorkspace *workspace) {
    return rn_workspace_selection(workspace)->focus == RN_FOCUS_OBJECT ? rn_workspace_selected_object(workspace) : NULL;
}

/* Levels */

static void add_levels(GPtrArray *rows, const RnProject *project, const char *path) {
    const RnLevelFile *file = rn_project_read_levels(project, path);
    for (size_t i = 0; file && i < file->counts[RN_LEVEL_HEADERS]; i++) {
        const char *id = file->strings[((const RnLevelHeader *)file->tables[RN_LEVEL_HEADERS])[i].id];
        rn_rows_add(rows, .title = id, .item = id, .detail = rn_path_name(path));
    }
}

GPtrArray *rn_suggest_levels(RnWorkspace *workspace) {
    const RnProject *project = rn_workspace_project(workspace);
    const RnSceneObject *object = inspected_object(workspace);
    g_autoptr(GPtrArray) own = object ? rn_scene_object_list_assets(object, RN_HINT_LEVEL) : NULL;
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; own && i < own->len; i++)
        add_levels(rows, project, own->pdata[i]);
    const GPtrArray *files = rows->len == 0 ? rn_project_files(project) : NULL;
    for (unsigned i = 0; files && i < files->len; i++)
        if (rn_project_file_hint(project, files->pdata[i]) == RN_HINT_LEVEL)
            add_levels(rows, project, files->pdata[i]);
    return rows;
}

/* Sprite sheets */

static void add_sheet_names(GPtrArray *rows, const RnProject *project, const char *image, RnHint hint) {
    g_autoptr(RnSpriteSheet) sheet = rn_load_sprite_sheet(project, image);
    for (unsigned i = 0; sheet && i < (hint == RN_HINT_CLIP ? sheet->clip_count : sheet->frame_count); i++) {
        const char *name = hint == RN_HINT_CLIP ? sheet->clips[i].name : sheet->frames[i].name;
        rn_rows_add(rows, .title = name, .item = name, .detail = image);
    }
}

static GPtrArray *suggest_from_sheets(RnWorkspace *workspace, RnHint hint) {
    const RnProject *project = rn_workspace_project(workspace);
    const RnSceneObject *object = inspected_object(workspace);
    const char *own = object ? rn_scene_object_sheet_image(object) : NULL;
    GPtrArray *rows = rn_rows_new();
    if (own) {
        add_sheet_names(rows, project, own, hint);
        return rows;
    }
    JsonArray *sheets = rn_json_as_array(rn_project_setting(project, RN_KEY_SHEETS));
    for (unsigned i = 0; sheets && i < json_array_get_length(sheets); i++) {
        JsonObject *sheet = rn_json_as_object(json_array_get_element(sheets, i));
        add_sheet_names(rows, project, rn_settings_get_string(sheet, RN_KEY_IMAGE, ""), hint);
    }
    const GPtrArray *files = rn_project_files(project);
    for (unsigned i = 0; i < files->len; i++)
        if (rn_project_format_of(project, files->pdata[i]))
            add_sheet_names(rows, project, files->pdata[i], hint);
    return rows;
}

GPtrArray *rn_suggest_frames(RnWorkspace *workspace) {
    return suggest_from_sheets(workspace, RN_HINT_FRAME);
}

GPtrArray *rn_suggest_clips(RnWorkspace *workspace) {
    return suggest_from_sheets(workspace, RN_HINT_CLIP);
}

/* Skeletons */

static void add_rig_names(GPtrArray *rows, const RnProject *project, const char *path, RnHint hint) {
    g_autoptr(RnPackage) package = rn_package_new();
    g_autoptr(RnRig) rig = rn_load_rig(project, path, package);
    if (!rig)
        return;
    const bool are_skins = hint == RN_HINT_RIG_SKIN, are_bones = hint == RN_HINT_RIG_BONE;
    const unsigned count = are_skins ? rig->skins_count : are_bones ? rig->bones_count : rig->animations_count;
    for (unsigned i = 0; i < count; i++) {
        const guint32 name = are_skins ? rig->skins[i] : are_bones ? rig->bones[i].name : rig->animations[i].name;
        rn_rows_add(rows, .title = rn_rig_name(rig, name), .item = rn_rig_name(rig, name), .detail = path);
    }
}

/* An object with no skeleton may follow a bone of its parent's. */
static GPtrArray *suggest_from_rigs(RnWorkspace *workspace, RnHint hint) {
    const RnProject *project = rn_workspace_project(workspace);
    const char *own = NULL;
    for (const RnSceneObject *object = inspected_object(workspace); object && !own; object = object->parent)
        own = rn_scene_object_rig_source(object);
    const GPtrArray *files = rn_project_files(project);
    GPtrArray *rows = rn_rows_new();
    for (unsigned i = 0; i < files->len; i++)
        if (!own || g_str_equal(own, files->pdata[i]))
            add_rig_names(rows, project, files->pdata[i], hint);
    return rows;
}

GPtrArray *rn_suggest_rig_skins(RnWorkspace *workspace) {
    return suggest_from_rigs(workspace, RN_HINT_RIG_SKIN);
}

GPtrArray *rn_suggest_rig_animations(RnWorkspace *workspace) {
    return suggest_from_rigs(workspace, RN_HINT_RIG_ANIMATION);
}

GPtrArray *rn_suggest_rig_bones(RnWorkspace *workspace) {
    return suggest_from_rigs(workspace, RN_HINT_RIG_BONE);
}
