/* The section for an instance of a prefab, or a part of one: what it overrides, to be reverted or applied. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/scene/prefabs.h"
#include "graph/project/file-types.h"
#include "graph/project/summary.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"

enum {
    MOST_LISTED = 40
};

/* The target's flag says whether to apply. */
static void settle_override(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                            GError **error) {
    RnOverride override = {rn_scene_tree_find(rn_workspace_tree(workspace), target->item), target->part, target->key};
    if (override.object && override.object->source)
        (target->flag ? rn_edit_apply_override : rn_edit_revert_override)(edit, override);
}

static char *describe_value(RnOverride override, const RnField *field) {
    if (!override.field)
        return g_strdup(rn_scene_object_has(override.object, override.component) ? _("Added") : _("Removed"));
    JsonNode *typed = rn_scene_object_get(override.object, override.component, override.field);
    if (!field)
        return rn_json_to_line(typed);
    RnParameter about = field->about;
    about.id = override.field;
    g_autoptr(JsonNode) clean = rn_scene_object_read(override.object, override.component, &about);
    const RnSceneObject *named = field->about.type->kind == RN_TYPE_OBJECT
                                     ? rn_scene_tree_find(override.object->tree, rn_json_as_string(clean))
                                     : NULL;
    return named ? g_strdup(rn_scene_object_title(named)) : rn_literal_summary(&field->about, clean);
}

static void describe_override(const RnObjectSheet *page, RnOverride override) {
    const RnSceneObject *object = override.object;
    const RnDescriptor *descriptor = rn_scene_object_descriptor(object, override.component);
    const RnField *field = override.field ? rn_scene_object_field(object, override.component, override.field) : NULL;
    const char *owner = descriptor ? rn_translate(descriptor->label) : override.component;
    const char *what = field ? rn_translate(field->about.label) : override.field ? override.field : owner;
    g_autofree char *title =
        object->entry ? g_strdup(what) : g_strdup_printf("%s › %s", rn_scene_object_title(object), what);
    g_autofree char *where = g_strdup_printf("%s › %s", rn_scene_object_title(object), owner);
    g_autofree char *value = describe_value(override, field);
    g_autofree char *revert = g_strdup_printf(_("Revert %s"), title), *apply = g_strdup_printf(_("Apply %s"), title);
    RnTarget reverting = {settle_override, page->target.document, object->id, override.component, override.field};
    RnTarget applying = reverting;
    applying.flag = true;
    rn_sheet_line(page->sheet, &(RnSheetLine){title, value, where,
                                              RN_BUTTONS({revert, "edit-undo-symbolic", reverting},
                                                         {apply, "rn-apply-symbolic", applying})});
}

void rn_describe_instance(const RnObjectSheet *page) {
    RnSceneObject *instance = page->object->instance;
    if (!instance || !instance->source)
        return;
    const char *path = instance->source->tree->document->path;
    g_autofree char *name = rn_path_title(path);
    g_autofree char *title = g_strdup_printf(instance == page->object ? _("Instance of %s") : _("Part of %s"), name);
    rn_sheet_line(page->sheet, &(RnSheetLine){title, .help = path, .icon = rn_icon_of_file(path),
                                              .buttons = RN_BUTTONS({_("Open Prefab"), "document-edit-symbolic",
                                                                     .action = "scene.open-prefab"})});
    g_autoptr(GArray) overrides = rn_instance_list_overrides(instance);
    g_autofree char *count =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u Override", "%u Overrides", overrides->len), overrides->len);
    if (overrides->len == 0 || !rn_sheet_named_group(page->sheet, "overrides", count, false))
        return;
    for (unsigned i = 0; i < MIN(overrides->len, MOST_LISTED); i++)
        describe_override(page, g_array_index(overrides, RnOverride, i));
    rn_sheet_buttons(page->sheet, RN_BUTTONS({_("Revert All"), .action = "scene.revert"},
                                             {_("Apply All"), .action = "scene.apply"}));
}
