/* The inspector's page for objects. With several it shows the components that all have, and edits them all. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/scene/fields.h"
#include "graph/help/help.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"

static void remove_component(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                             GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    for (unsigned i = 0; i < objects->len; i++)
        rn_edit_remove_component(edit, objects->pdata[i], target->part);
}

static void set_label(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    for (unsigned i = 0; i < objects->len; i++)
        if (!rn_edit_label_component(edit, objects->pdata[i], target->part, rn_change_text(change), error))
            return;
}

static RnTarget target_for(const RnObjectSheet *page, RnSheetHandler handle, const char *component) {
    RnTarget target = page->target;
    target.handle = handle;
    target.part = component;
    return target;
}

static void describe_advice(const RnObjectSheet *page, const char *key, const RnDescriptor *descriptor) {
    if (descriptor->legacy) {
        g_autofree char *note =
            g_strdup_printf(_("This component is kept for older projects. %s"), rn_translate(descriptor->legacy));
        rn_sheet_text(page->sheet, note, "dim-label");
    }
    for (const RnCaution *caution = descriptor->cautions; caution && caution->text; caution++)
        if (page->objects->len == 1 && rn_caution_applies(caution, page->object, key))
            rn_sheet_text(page->sheet, rn_translate(caution->text), "warning");
}

static void describe_component(const RnObjectSheet *page, const char *key) {
    static const RnParameter label_field = {.label = N_("Label"),
                                            .type = &rn_type_text,
                                            .help = N_("Tells it apart from others of its kind on this object.")};
    const RnDescriptor *descriptor = rn_scene_object_descriptor(page->object, key);
    const RnDocument *graph = rn_scene_object_graph(page->object, key);
    const char *title = descriptor ? rn_translate(descriptor->label) : key, *label = strchr(key, '#');
    g_autofree char *remove = g_strdup_printf(_("Remove %s"), title), *open = g_strdup_printf(_("Open %s"), title);
    g_autofree char *help = g_strdup_printf(_("Help on %s"), title);
    g_autofree char *topic = g_strjoin(" ", RN_TOPIC_COMPONENT, graph ? NULL : key, NULL);
    const RnSheetButton *buttons =
        RN_BUTTONS({open, "document-edit-symbolic", .action = "win.show-file", .parameter = graph ? graph->path : NULL},
                   {help, "help-browser-symbolic", .action = "win.help-on", .parameter = topic},
                   {remove, "user-trash-symbolic", target_for(page, remove_component, key)});
    rn_sheet_heading(page->sheet, title, rn_icon_of_component(descriptor), graph ? buttons : buttons + 1);
    if (!descriptor)
        return;
    rn_sheet_explain(page->sheet, rn_translate(descriptor->help));
    describe_advice(page, key, descriptor);
    if (descriptor->several)
        rn_sheet_string(
            page->sheet,
            (RnSheetValue){{&label_field, .unset_text = _("None")}, .target = target_for(page, set_label, key)},
            label ? label + 1 : NULL);
    rn_describe_presets(page, key, descriptor);
    rn_describe_fitting(page, key, descriptor);
    rn_describe_fields(page, key, descriptor);
    if (page->objects->len == 1) {
        rn_describe_outputs(page->sheet, page->live, page->object, key, descriptor);
        rn_describe_events(page, key, descriptor);
    }
}

static void describe_own(const RnObjectSheet *page, const RnDiagnostics *warnings) {
    static const RnType texts = {.kind = RN_TYPE_LIST, .item = &rn_type_text};
    static const RnParameter name = {"name", N_("Name"), N_("What Find Object knows it by."), &rn_type_text};
    static const RnParameter groups = {"groups", N_("Groups"),
                                       N_("Names by which graphs and components can find it among others."), &texts,
                                       .hint = RN_HINT_GROUP};
    bool is_alone = page->objects->len == 1;
    const RnDescriptor *descriptor = rn_scene_object_descriptor(page->object, NULL);
    g_autofree char *count = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u Object", "%u Objects", page->objects->len), page->objects->len);
    rn_sheet_heading(page->sheet, is_alone ? rn_scene_object_title(page->object) : count, "rn-object-symbolic",
                     RN_BUTTONS({_("Make Prefab"), rn_icon_of_file(".prefab.json"), .action = "scene.make-prefab"},
                                {_("Duplicate Object"), "edit-copy-symbolic", .action = "scene.duplicate"},
                                {_("Delete Object"), "user-trash-symbolic", .action = "scene.delete"}));
    if (page->live && page->live->components->len == 0 && is_alone)
        rn_sheet_text(page->sheet, _("It is not in the game at this tick."), "dim-label");
    if (is_alone) {
        rn_describe_problems(page->sheet, page->target.document, page->object->id);
        for (unsigned i = 0; warnings && i < warnings->len; i++)
            rn_sheet_text(page->sheet, ((RnDiagnostic *)warnings->pdata[i])->message, "warning");
        rn_describe_field(page, NULL, &name);
        rn_describe_instance(page);
    }
    rn_describe_fields(page, NULL, descriptor);
    if (rn_sheet_group(page->sheet, _("Membership"), rn_scene_object_get(page->object, NULL, groups.id)))
        rn_describe_field(page, NULL, &groups);
    if (is_alone) {
        rn_describe_outputs(page->sheet, page->live, page->object, NULL, descriptor);
        rn_describe_events(page, NULL, descriptor);
    }
}

void rn_describe_objects(RnSheet *sheet, const RnLiveObject *live, const RnDiagnostics *warnings) {
    RnWorkspace *workspace = rn_sheet_workspace(sheet);
    const RnSelection *selection = rn_workspace_selection(workspace);
    g_autoptr(GPtrArray) objects = rn_workspace_selected_objects(workspace), keys = g_ptr_array_new();
    RnObjectSheet page = {sheet,
                          objects,
                          rn_workspace_selected_object(workspace),
                          {.document = selection->scene, .item = selection->object, .objects = selection->objects},
                          live};
    describe_own(&page, warnings);
    rn_scene_object_list_components(page.object, keys);
    unsigned left_out = 0;
    for (unsigned i = 0; i < keys->len; i++) {
        if (rn_scene_objects_have(objects, keys->pdata[i]))
            describe_component(&page, keys->pdata[i]);
        else
            left_out++;
    }
    if (left_out > 0)
        rn_sheet_text(sheet, _("Components that only some of them have are not shown."), "dim-label");
}
