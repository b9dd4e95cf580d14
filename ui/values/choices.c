#include "ui/values/choices.h"

#include "graph/import/import.h"
#include "graph/model/brain.h"
#include "graph/project/file-types.h"
#include "graph/project/summary.h"
#include "runtime/schema/choices.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/vfx.h"
#include "ui/values/icons.h"
#include "ui/widgets/row.h"

void rn_add_object_rows(GPtrArray *rows, RnWorkspace *workspace) {
    const RnSceneTree *tree = rn_workspace_tree(workspace);
    for (unsigned i = 0; tree && i < tree->objects->len; i++) {
        const RnSceneObject *object = rn_scene_tree_at(tree, i);
        /* Instances of one prefab share a name. */
        const char *detail = object->instance ? object->instance->id
                             : object->parent ? rn_scene_object_title(object->parent)
                                              : NULL;
        rn_rows_add(rows, .title = rn_scene_object_title(object), .item = object->id, .icon = "rn-object-symbolic",
                    .detail = detail);
    }
}

void rn_add_builtin_effect_rows(GPtrArray *rows) {
    for (const RnBuiltinVfx *effect = rn_builtin_vfx; effect->name; effect++)
        rn_rows_add(rows, .title = rn_translate(effect->label), .item = effect->name, .keywords = effect->name,
                    .icon = rn_icon_of_file(RN_VFX_ENDING), .detail = _("Built In"));
}

static void add_file(GPtrArray *rows, const RnParameter *about, const char *path, RnHint hint) {
    g_autoptr(JsonNode) literal = rn_json_new_string(path);
    g_autofree char *title = rn_literal_summary(about, literal), *folder = rn_path_folder(path);
    rn_rows_add(rows, .title = title, .item = path, .detail = *folder ? folder : NULL, .keywords = path,
                .icon = rn_icon_of_hint(hint));
}

static void add_files(GPtrArray *rows, RnWorkspace *workspace, const RnParameter *about) {
    const RnHint hint = about->hint;
    const GPtrArray *files = rn_project_files(rn_workspace_project(workspace));
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        const RnHint own = rn_project_file_hint(rn_workspace_project(workspace), path);
        /* A brain goes by one name in either of its forms. */
        g_autofree char *brain = hint == RN_HINT_BRAIN && rn_path_is_brain(path) ? rn_graph_name_of(path) : NULL;
        if (brain)
            rn_rows_add(rows, .title = brain, .item = brain, .icon = rn_icon_of_file(path));
        else if (own == hint || (hint == RN_HINT_NONE && !rn_file_is_graph(rn_file_kind(path))))
            add_file(rows, about, path, own);
    }
}

GPtrArray *rn_list_choices(RnWorkspace *workspace, const RnParameter *about) {
    const RnType *type = about->type;
    if (!about->choices && type->kind != RN_TYPE_ENUM && type->kind != RN_TYPE_OBJECT && !rn_type_is_asset(type))
        return NULL;
    GPtrArray *rows = rn_rows_new();
    for (const char *const *choice = about->choices; choice && *choice; choice++) {
        g_autofree char *label = rn_choice_label(*choice);
        rn_rows_add(rows, .title = label, .item = *choice);
    }
    for (unsigned i = 0; i < type->member_count; i++)
        rn_rows_add(rows, .title = type->members[i].name, .item = type->members[i].name);
    if (type->kind == RN_TYPE_OBJECT || rn_type_is_asset(type))
        rn_rows_add(rows, .title = rn_parameter_defaults_to_self(about) ? _("Self") : _("None"),
                    .icon = rn_parameter_defaults_to_self(about) ? "go-home-symbolic" : "action-unavailable-symbolic");
    if (type->kind == RN_TYPE_OBJECT)
        rn_add_object_rows(rows, workspace);
    if (rn_type_is_asset(type))
        add_files(rows, workspace, about);
    if (about->hint == RN_HINT_EFFECT)
        rn_add_builtin_effect_rows(rows);
    return rows;
}

JsonNode *rn_choice_literal(const RnParameter *about, const char *item) {
    return item                                                   ? rn_json_new_string(item)
           : about->default_text && rn_type_is_asset(about->type) ? rn_json_new_string("")
                                                                  : NULL;
}
