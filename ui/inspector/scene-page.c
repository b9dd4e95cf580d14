/* The inspector's page for a scene or prefab, when none of its objects is selected. */
#include "ui/inspector/pages.h"

#include "graph/edit/scene/fields.h"
#include "graph/project/file-types.h"
#include "graph/project/settings.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/json.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"

static void set_top(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                    GError **error) {
    rn_edit_set_top(edit, target->key, change->literal);
}

static void start_here(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    g_autoptr(JsonNode) path = rn_json_new_string(target->item);
    rn_edit_set_top(edit, "startScene", path);
}

static void offer_start(RnSheet *sheet, RnProject *project, const RnDocument *scene) {
    RnDocument *settings = rn_project_settings(project);
    g_autofree char *start = rn_project_start_scene(project);
    if (settings->json && !g_str_equal(start, scene->path))
        rn_sheet_button(sheet,
                        &(RnSheetButton){_("Start the Game Here"), .target = {start_here, settings, scene->path}});
}

static void describe_settings(RnSheet *sheet, RnDocument *scene) {
    RnVec2 size = rn_project_stage_size(rn_workspace_project(rn_sheet_workspace(sheet)));
    for (const RnParameter *parameter = rn_scene_parameters; parameter->id; parameter++) {
        RnParameter about = *parameter;
        if (g_str_equal(about.id, "width") || g_str_equal(about.id, "height"))
            about.default_number = g_str_equal(about.id, "width") ? size.x : size.y;
        rn_sheet_value(sheet, &(RnSheetValue){{&about},
                                              json_object_get_member(scene->json, about.id),
                                              .target = {set_top, scene, .key = about.id}});
    }
}

void rn_describe_scene(RnSheet *sheet, const RnSelection *selection) {
    RnProject *project = rn_workspace_project(rn_sheet_workspace(sheet));
    RnDocument *scene = selection->scene;
    if (rn_project_is_lone_graph(project)) {
        rn_sheet_text(sheet, _("This graph is open by itself, and plays on one object."), "dim-label");
        return;
    }
    if (scene) {
        g_autofree char *title = rn_path_title(scene->path);
        rn_sheet_heading(sheet, title, rn_icon_of_file(scene->path), NULL);
        rn_describe_problems(sheet, scene, NULL);
        if (scene->kind == RN_FILE_PREFAB)
            rn_sheet_text(sheet, _("What you change in a prefab changes in each of its instances."), "dim-label");
        else if (scene->json)
            describe_settings(sheet, scene);
        if (scene->kind == RN_FILE_SCENE)
            offer_start(sheet, project, scene);
    }
    rn_sheet_heading(sheet, _("Project"), "folder-symbolic", NULL);
    rn_describe_problems(sheet, rn_project_settings(project), NULL);
    rn_sheet_button(sheet, &(RnSheetButton){_("Project Settings…"), .action = "win.project-settings"});
}
