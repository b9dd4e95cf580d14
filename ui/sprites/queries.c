/* What the rest of the editor asks about sheets. */
#include "ui/sprites/sprites.h"

#include "graph/import/import.h"
#include "graph/project/settings.h"
#include "graph/project/sprite-sheets.h"
#include "graph/scene/assets.h"
#include "runtime/render/images.h"
#include "runtime/schema/maxima.h"
#include "ui/widgets/row.h"

RnSpriteSheet *rn_load_sprite_sheet(const RnProject *project, const char *image) {
    const bool may_have_one =
        rn_project_has_file(project, image) &&
        (rn_project_find_sheet(project, image) || rn_project_file_hint(project, image) == RN_HINT_IMAGE);
    g_autoptr(JsonObject) entry = NULL;
    g_autoptr(GBytes) file = may_have_one ? rn_project_read_image(project, image, &entry, NULL) : NULL;
    const RnVec2 size = entry ? rn_image_measure(file) : (RnVec2){0};
    return MIN(size.x, size.y) > 0 && MAX(size.x, size.y) <= RN_MAX_IMAGE_SIDE ? rn_sprite_sheet_new(entry, size)
                                                                               : NULL;
}

RnVec2 rn_sprite_size(const RnProject *project, const char *image, const char *frame) {
    g_autoptr(GBytes) file = image ? rn_project_read_image(project, image, NULL, NULL) : NULL;
    g_autoptr(RnSpriteSheet) sheet = file ? rn_load_sprite_sheet(project, image) : NULL;
    if (sheet && sheet->frame_count > 0)
        return (rn_sprite_sheet_find_frame(sheet, frame ?: "") ?: sheet->frames)->full;
    return file ? rn_image_measure(file) : (RnVec2){0};
}

static void add_names(GPtrArray *rows, const RnProject *project, const char *image, RnHint hint) {
    g_autoptr(RnSpriteSheet) sheet = rn_load_sprite_sheet(project, image);
    for (unsigned i = 0; sheet && i < (hint == RN_HINT_CLIP ? sheet->clip_count : sheet->frame_count); i++) {
        const char *name = hint == RN_HINT_CLIP ? sheet->clips[i].name : sheet->frames[i].name;
        rn_rows_add(rows, .title = name, .item = name, .detail = image);
    }
}

/* Those of the object in the inspector; or for a graph, which may be on any object, those of every sheet. */
static GPtrArray *suggest(RnWorkspace *workspace, RnHint hint) {
    const RnProject *project = rn_workspace_project(workspace);
    const RnSceneObject *object =
        rn_workspace_selection(workspace)->focus == RN_FOCUS_OBJECT ? rn_workspace_selected_object(workspace) : NULL;
    const char *own = object ? rn_scene_object_sheet_image(object) : NULL;
    JsonArray *all = rn_json_as_array(rn_project_setting(project, RN_KEY_SHEETS));
    GPtrArray *rows = rn_rows_new();
    if (own)
        add_names(rows, project, own, hint);
    for (unsigned i = 0; !own && all && i < json_array_get_length(all); i++)
        add_names(rows, project,
                  rn_settings_get_string(rn_json_as_object(json_array_get_element(all, i)), RN_KEY_IMAGE, ""), hint);
    const GPtrArray *files = rn_project_files(project);
    for (unsigned i = 0; !own && i < files->len; i++)
        if (rn_project_format_of(project, files->pdata[i]))
            add_names(rows, project, files->pdata[i], hint);
    return rows;
}

GPtrArray *rn_suggest_frames(RnWorkspace *workspace) {
    return suggest(workspace, RN_HINT_FRAME);
}

GPtrArray *rn_suggest_clips(RnWorkspace *workspace) {
    return suggest(workspace, RN_HINT_CLIP);
}
