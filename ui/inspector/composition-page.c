/* The inspector's pages for an effect and a timeline, and the way to those from an object's field. */
#include "ui/inspector/object-sheet.h"

#include "graph/edit/composition.h"
#include "graph/edit/files/homes.h"
#include "graph/edit/nodes.h"
#include "graph/edit/scene/fields.h"
#include "graph/project/file-types.h"
#include "runtime/schema/literal.h"
#include "ui/composition/posing.h"
#include "ui/values/choices.h"
#include "ui/values/icons.h"

#include <math.h>
#include <stdlib.h>

/* A target's `item` is the index of its part, or NULL for the top of the document; and its `part` is a key's frame. */

static unsigned index_of(const RnTarget *target) {
    return (unsigned)strtoul(target->item, NULL, 10);
}

static JsonObject *part_of(const RnTarget *target) {
    return target->item ? rn_composition_part(target->document, index_of(target)) : target->document->json;
}

static double frame_of(const RnTarget *target) {
    return (double)strtoul(target->part, NULL, 10);
}

static void set_member(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    JsonObject *holder = target->part ? rn_track_find_key(part_of(target), frame_of(target)) : part_of(target);
    if (holder)
        rn_edit_set_member(edit, holder, target->key, change->literal);
}

static void describe_member(RnSheet *sheet, RnTarget target, JsonObject *holder, const RnParameter *about) {
    target.handle = target.handle ? target.handle : set_member;
    target.key = about->id;
    rn_sheet_value(sheet, &(RnSheetValue){{about}, json_object_get_member(holder, about->id), .target = target});
}

/* Parts */

static void shift_part(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                       GError **error) {
    const unsigned to = target->flag ? index_of(target) + 1 : index_of(target) - 1;
    rn_edit_reorder_part(edit, index_of(target), to);
    if (rn_composition_part(edit.document, to))
        rn_workspace_select_part(workspace, edit.document, to);
}

static void copy_part(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    if (!part_of(target))
        return;
    g_autoptr(JsonNode) part = rn_json_new_object(json_object_ref(part_of(target))), copy = rn_json_copy(part);
    if (rn_edit_insert_part(edit, index_of(target) + 1, json_node_dup_object(copy), error))
        rn_workspace_select_part(workspace, edit.document, index_of(target) + 1);
}

static void drop_part(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    rn_edit_drop_part(edit, index_of(target));
}

static void describe_part_heading(RnSheet *sheet, RnDocument *document, const char *item) {
    const bool is_effect = document->kind == RN_FILE_EFFECT;
    g_autofree char *title = rn_composition_part_title(document, index_of(&(RnTarget){.item = item}));
    rn_sheet_heading(
        sheet, title, NULL,
        RN_BUTTONS(
            {_("Move Up"), "go-up-symbolic", {shift_part, document, item}},
            {_("Move Down"), "go-down-symbolic", {shift_part, document, item, .flag = true}},
            {is_effect ? _("Duplicate Emitter") : _("Duplicate Track"),
             "edit-copy-symbolic",
             {copy_part, document, item}},
            {is_effect ? _("Delete Emitter") : _("Delete Track"), "user-trash-symbolic", {drop_part, document, item}}));
}

/* Effects */

static void describe_emitter(RnSheet *sheet, RnTarget target) {
    const char *group = NULL;
    bool is_open = true;
    for (const RnField *option = rn_vfx_options; option->about.id; option++) {
        if (g_strcmp0(option->group, group) != 0)
            is_open = rn_sheet_group(sheet, rn_translate(option->group), true);
        group = option->group;
        if (is_open)
            describe_member(sheet, target, part_of(&target), &option->about);
    }
}

/* Timelines */

static void set_value(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    RnParameter about;
    if (!part_of(target) || !rn_track_describe_value(rn_workspace_scope(workspace), part_of(target), &about))
        return;
    g_autoptr(JsonNode) literal = change->literal ? json_node_ref(change->literal) : rn_literal_default(&about);
    rn_edit_set_key(edit, part_of(target), frame_of(target), literal, error);
}

static void set_frame(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                      GError **error) {
    const double typed = rn_json_is_number(change->literal) ? round(json_node_get_double(change->literal)) : 0;
    const double to = CLAMP(typed, 0, RN_MAX_FRAMES);
    if (rn_edit_move_key(edit, part_of(target), frame_of(target), to, change->is_live ? NULL : error))
        rn_workspace_set_playhead(workspace, to);
}

static void set_relative(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                         GError **error) {
    if (rn_workspace_selection(workspace)->composition == edit.document)
        rn_pose_rebase_keys(workspace, edit, index_of(target),
                            change->literal && json_node_get_boolean(change->literal));
    set_member(workspace, edit, target, change, error);
}

static void describe_key(RnSheet *sheet, const RnSelection *selection, RnTarget target) {
    RnWorkspace *workspace = rn_sheet_workspace(sheet);
    JsonObject *track = part_of(&target), *key = rn_track_find_key(track, round(selection->frame));
    g_autofree char *frame = g_strdup_printf("%.0f", round(selection->frame));
    g_autofree char *title = g_strdup_printf(key ? _("Key at Frame %s") : _("Frame %s"), frame);
    RnParameter about;
    if (!rn_track_describe_value(rn_workspace_scope(workspace), track, &about))
        return;
    const bool is_field = rn_track_kind(track) == RN_TRACK_FIELD;
    g_autoptr(JsonNode) between = key || !is_field ? NULL : rn_pose_track_value(workspace, selection->part);
    target.part = frame;
    target.handle = set_value;
    rn_sheet_heading(sheet, title, NULL, NULL);
    rn_sheet_value(sheet, &(RnSheetValue){{&about},
                                          key ? json_object_get_member(key, RN_KEY_VALUE) : between,
                                          .has_no_default = true,
                                          .target = target});
    if (!key) {
        rn_sheet_text(sheet, _("Changing it adds a key here."), "dim-label");
        return;
    }
    target.handle = set_member;
    if (is_field && rn_type_glides(about.type))
        describe_member(sheet, target, key, &rn_keyframe_parameters[RN_KEYFRAME_EASING]);
    const RnParameter *when = &rn_keyframe_parameters[RN_KEYFRAME_FRAME];
    target.handle = set_frame;
    rn_sheet_value(sheet, &(RnSheetValue){
                              {when}, json_object_get_member(key, when->id), .has_no_default = true, .target = target});
}

static void describe_track(RnSheet *sheet, const RnSelection *selection, RnTarget target) {
    JsonObject *track = part_of(&target);
    RnParameter about;
    if (rn_track_kind(track) == RN_TRACK_FIELD) {
        describe_member(sheet, target, track, &rn_track_parameters[RN_TRACK_PATH]);
        describe_member(sheet, target, track, &rn_track_parameters[RN_TRACK_TARGET]);
    }
    if (rn_track_describe_value(rn_workspace_scope(rn_sheet_workspace(sheet)), track, &about) &&
        rn_type_adds_up(about.type))
        describe_member(sheet, (RnTarget){set_relative, target.document, target.item}, track,
                        &rn_track_parameters[RN_TRACK_RELATIVE]);
    describe_key(sheet, selection, target);
}

void rn_describe_composition(RnSheet *sheet, const RnSelection *selection) {
    RnDocument *document = selection->composition;
    g_autofree char *title = rn_path_title(document->path), *item = g_strdup_printf("%u", selection->part);
    RnTarget target = {.document = document};
    rn_sheet_heading(sheet, title, rn_icon_of_file(document->path), NULL);
    rn_describe_problems(sheet, document, NULL);
    for (const RnParameter *about = rn_timeline_parameters; document->kind == RN_FILE_TIMELINE && about->id; about++)
        describe_member(sheet, target, document->json, about);
    target.item = item;
    if (!part_of(&target))
        return;
    describe_part_heading(sheet, document, item);
    if (document->kind == RN_FILE_EFFECT)
        describe_emitter(sheet, target);
    else
        describe_track(sheet, selection, target);
}

/* From an object. Here a target's `flag` is set for an effect, and its `item` is the built-in one to start from. */

static void make_for_objects(RnWorkspace *workspace, RnEdit edit, const RnTarget *target, const RnValueChange *change,
                             GError **error) {
    g_autoptr(GPtrArray) objects = rn_target_objects(workspace, target);
    RnProject *project = rn_workspace_project(workspace);
    if (objects->len == 0)
        return;
    g_autofree char *path = rn_project_path_for(project, target->item ?: rn_scene_object_title(objects->pdata[0]),
                                                target->flag ? RN_VFX_ENDING : RN_TIMELINE_ENDING);
    RnDocument *document = rn_edit_add_composition(edit.history, project, path, target->item, error);
    if (!document)
        return;
    g_autoptr(JsonNode) literal = rn_json_new_string(path);
    for (unsigned i = 0; i < objects->len; i++)
        rn_edit_set_field(edit, objects->pdata[i], target->part, target->key, literal);
    rn_workspace_select_part(workspace, document, 0);
    rn_workspace_announce(workspace, RN_NEWS_REVEAL);
}

void rn_describe_way_to_composition(const RnObjectSheet *page, const char *component, const RnParameter *about) {
    const bool is_effect = about->hint == RN_HINT_EFFECT;
    const char *value = rn_json_as_string(rn_scene_object_get(page->object, component, about->id));
    if (value && rn_project_find(page->object->tree->project, value)) {
        rn_sheet_button(page->sheet, &(RnSheetButton){is_effect ? _("Edit Effect") : _("Edit Timeline"),
                                                      .action = "win.show-file", .parameter = value});
        return;
    }
    const char *builtin = value && is_effect && rn_builtin_vfx_find(value) ? value : NULL;
    rn_sheet_button(page->sheet, &(RnSheetButton){builtin     ? _("Edit a Copy")
                                                  : is_effect ? _("New Effect")
                                                              : _("New Timeline"),
                                                  .target = {make_for_objects, page->target.document, builtin,
                                                             component, about->id, is_effect, page->target.objects}});
}
