#include "graph/edit/files/sprite-sheets.h"

#include "graph/edit/change.h"
#include "runtime/schema/i18n.h"

#include <string.h>

#define NAME "name"

static JsonArray *list_of(JsonObject *sheet, const char *key) {
    return sheet ? rn_json_as_array(json_object_get_member(sheet, key)) : NULL;
}

JsonObject *rn_sheet_part_find(JsonObject *sheet, RnSheetPart part) {
    if (!part.list)
        return sheet;
    JsonArray *list = list_of(sheet, part.list);
    return list && part.index < json_array_get_length(list)
               ? rn_json_as_object(json_array_get_element(list, part.index))
               : NULL;
}

static JsonNode *copy_with_image(JsonObject *sheet, const char *image) {
    JsonObject *copy = json_object_new();
    json_object_set_string_member(copy, RN_KEY_IMAGE, image);
    for (RnJsonMember member = rn_json_members(sheet); rn_json_next(&member);)
        if (!g_str_equal(member.key, RN_KEY_IMAGE))
            json_object_set_member(copy, member.key, rn_json_copy(member.value));
    return rn_json_new_object(copy);
}

void rn_edit_put_sheet(RnEdit edit, const char *image, JsonObject *sheet) {
    JsonNode *old = json_object_get_member(edit.document->json, RN_KEY_SHEETS);
    const int index = rn_sheets_find(old, image),
              count = rn_json_as_array(old) ? (int)json_array_get_length(rn_json_as_array(old)) : 0;
    const bool says_something =
        sheet && json_object_get_size(sheet) > (unsigned)json_object_has_member(sheet, RN_KEY_IMAGE);
    if (index < 0 && !says_something)
        return;
    g_autoptr(JsonArray) list = json_array_new();
    for (int i = 0; i < count + (index < 0); i++)
        if (i != index && i < count)
            json_array_add_element(list, json_node_ref(json_array_get_element(json_node_get_array(old), i)));
        else if (says_something)
            json_array_add_element(list, copy_with_image(sheet, image));
    rn_change_json_object(edit, edit.document->json, NULL);
    rn_settings_set(&edit.document->json, RN_KEY_SHEETS,
                    json_array_get_length(list) > 0 ? rn_json_new_array(g_steal_pointer(&list)) : NULL);
}

static JsonNode *copy_sheet(RnEdit edit, const char *image) {
    JsonNode *list = json_object_get_member(edit.document->json, RN_KEY_SHEETS);
    int index = rn_sheets_find(list, image);
    return copy_with_image(index < 0 ? NULL : json_array_get_object_element(json_node_get_array(list), index), image);
}

/* With no new name, the frame is left out. */
static void rename_in_clips(JsonObject *sheet, const char *name, const char *new_name) {
    JsonArray *clips = list_of(sheet, RN_KEY_CLIPS);
    for (unsigned i = 0; *name && clips && i < json_array_get_length(clips); i++) {
        JsonObject *clip = rn_json_as_object(json_array_get_element(clips, i));
        g_auto(GStrv) words = g_strsplit(rn_settings_get_string(clip, RN_KEY_FRAMES, ""), ",", -1);
        g_autoptr(GString) text = g_string_new(NULL);
        for (char **word = words; *word; word++) {
            const char *kept = g_str_equal(g_strstrip(*word), name) ? new_name : *word;
            if (kept)
                g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", kept);
        }
        if (g_strv_contains((const char *const *)words, name))
            json_object_set_string_member(clip, RN_KEY_FRAMES, text->str);
    }
}

static bool check_name(JsonObject *sheet, RnSheetPart part, const char *name, GError **error) {
    const bool is_frame = g_str_equal(part.list, RN_KEY_FRAMES);
    if (!*name || g_ascii_isspace(*name) || g_ascii_isspace(name[strlen(name) - 1]))
        return rn_edit_refuse(error, _("It needs a name, with no blanks at its ends."));
    if (is_frame && (strchr(name, ',') || !name[strspn(name, "0123456789- ")]))
        return rn_edit_refuse(error, _("A frame’s name cannot have a comma in it, or be taken for numbers."));
    JsonArray *list = list_of(sheet, part.list);
    for (unsigned i = 0; list && i < json_array_get_length(list); i++) {
        const char *taken = rn_settings_get_string(rn_json_as_object(json_array_get_element(list, i)), NAME, "");
        if (i != part.index && g_ascii_strcasecmp(taken, name) == 0)
            return rn_edit_refuse(error, _("The sheet has a “%s” already."), taken);
    }
    return true;
}

static JsonObject *add_entry(JsonObject *sheet, const char *key) {
    JsonObject *entry = json_object_new();
    if (!list_of(sheet, key))
        json_object_set_array_member(sheet, key, json_array_new());
    json_array_add_object_element(list_of(sheet, key), entry);
    return entry;
}

bool rn_edit_set_sheet_part(RnEdit edit, RnSheetPart part, JsonObject *values, GError **error) {
    g_autoptr(JsonNode) copy = copy_sheet(edit, part.image);
    JsonObject *sheet = json_node_get_object(copy), *entry = rn_sheet_part_find(sheet, part);
    if (part.list && json_object_has_member(values, NAME)) {
        const char *name = rn_settings_get_string(values, NAME, "");
        if (!check_name(sheet, part, name, error))
            return false;
        if (g_str_equal(part.list, RN_KEY_FRAMES))
            rename_in_clips(sheet, rn_settings_get_string(entry, NAME, ""), name);
    }
    entry = entry ?: add_entry(sheet, part.list);
    for (RnJsonMember value = rn_json_members(values); rn_json_next(&value);)
        if (JSON_NODE_HOLDS_NULL(value.value))
            json_object_remove_member(entry, value.key);
        else
            json_object_set_member(entry, value.key, rn_json_copy(value.value));
    rn_edit_put_sheet(edit, part.image, sheet);
    return true;
}

void rn_edit_remove_sheet_part(RnEdit edit, RnSheetPart part) {
    g_autoptr(JsonNode) copy = copy_sheet(edit, part.image);
    JsonObject *sheet = json_node_get_object(copy), *entry = rn_sheet_part_find(sheet, part);
    if (!entry)
        return;
    if (g_str_equal(part.list, RN_KEY_FRAMES))
        rename_in_clips(sheet, rn_settings_get_string(entry, NAME, ""), NULL);
    json_array_remove_element(list_of(sheet, part.list), part.index);
    if (json_array_get_length(list_of(sheet, part.list)) == 0)
        json_object_remove_member(sheet, part.list);
    rn_edit_put_sheet(edit, part.image, sheet);
}
