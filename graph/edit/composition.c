#include "graph/edit/composition.h"

#include "graph/edit/change.h"
#include "graph/edit/files/files.h"
#include "runtime/schema/i18n.h"

void rn_edit_set_member(RnEdit edit, JsonObject *holder, const char *key, JsonNode *literal) {
    if (rn_literal_equal(json_object_get_member(holder, key), literal))
        return;
    rn_change_json_object(edit, holder, NULL);
    rn_settings_set(&holder, key, literal ? rn_json_copy(literal) : NULL);
}

RnDocument *rn_edit_add_composition(RnHistory *history, RnProject *project, const char *path, const char *start,
                                    GError **error) {
    RnDocument *document = rn_edit_add_document(history, project, path, error);
    if (!document || document->kind != RN_FILE_EFFECT)
        return document;
    const RnEdit edit = {history, document};
    const RnBuiltinVfx *builtin = start ? rn_builtin_vfx_find(start) : NULL;
    g_autoptr(JsonNode) json = builtin ? rn_json_parse(builtin->json, start, NULL, NULL) : NULL;
    if (json)
        rn_edit_set_member(edit, document->json, RN_KEY_EMITTERS,
                           json_object_get_member(json_node_get_object(json), RN_KEY_EMITTERS));
    else
        rn_edit_insert_part(edit, 0, json_object_new(), NULL);
    return document;
}

/* Lists */

/* Gives an owner a new list, in which `removed` is left out and `added` is at an index. Either may be NULL. */
static void splice(RnEdit edit, JsonObject *owner, const char *key, const JsonObject *removed, JsonObject *added,
                   unsigned index) {
    JsonArray *old = rn_json_as_array(json_object_get_member(owner, key)), *list = json_array_new();
    for (unsigned i = 0; old && i < json_array_get_length(old); i++) {
        if (json_array_get_object_element(old, i) == removed)
            continue;
        if (added && json_array_get_length(list) == index)
            json_array_add_object_element(list, json_object_ref(g_steal_pointer(&added)));
        json_array_add_element(list, json_node_ref(json_array_get_element(old, i)));
    }
    if (added)
        json_array_add_object_element(list, json_object_ref(added));
    rn_change_json_object(edit, owner, NULL);
    json_object_set_array_member(owner, key, list);
}

static void splice_parts(RnEdit edit, const JsonObject *removed, JsonObject *added, unsigned index) {
    splice(edit, edit.document->json, rn_composition_key(edit.document->kind), removed, added, index);
}

bool rn_edit_insert_part(RnEdit edit, unsigned index, JsonObject *part, GError **error) {
    g_autoptr(JsonObject) own = part;
    const unsigned most = rn_composition_limit(edit.document->kind);
    if (rn_composition_count(edit.document) >= most)
        return rn_edit_refuse(error,
                              edit.document->kind == RN_FILE_EFFECT ? _("An effect can have only %u emitters.")
                                                                    : _("A timeline can have only %u tracks."),
                              most);
    splice_parts(edit, NULL, own, index);
    return true;
}

void rn_edit_drop_part(RnEdit edit, unsigned index) {
    if (rn_composition_part(edit.document, index))
        splice_parts(edit, rn_composition_part(edit.document, index), NULL, 0);
}

void rn_edit_reorder_part(RnEdit edit, unsigned from, unsigned to) {
    JsonObject *part = rn_composition_part(edit.document, from);
    if (part && rn_composition_part(edit.document, to))
        splice_parts(edit, part, part, to);
}

/* Keys */

static void set_number(RnEdit edit, JsonObject *holder, const RnParameter *about, double number) {
    g_autoptr(JsonNode) literal = rn_json_new_number(number);
    rn_edit_set_member(edit, holder, about->id, literal);
}

/* Keys are kept in order of time. */
static void place_key(RnEdit edit, JsonObject *track, JsonObject *key, double frame) {
    JsonArray *keys = rn_track_keys(track);
    unsigned earlier = 0;
    for (unsigned i = 0; keys && i < json_array_get_length(keys); i++) {
        JsonObject *other = json_array_get_object_element(keys, i);
        earlier += other != key && rn_keyframe_frame(other) < frame;
    }
    splice(edit, track, RN_KEY_KEYS, key, key, earlier);
    set_number(edit, key, &rn_keyframe_parameters[RN_KEYFRAME_FRAME], frame);
    const RnParameter *length = &rn_timeline_parameters[RN_TIMELINE_FRAMES];
    if (frame > rn_parameter_read(length, edit.document->json))
        set_number(edit, edit.document->json, length, frame);
}

bool rn_edit_set_key(RnEdit edit, JsonObject *track, double frame, JsonNode *literal, GError **error) {
    JsonObject *found = rn_track_find_key(track, frame);
    if (!found && rn_track_keys(track) && json_array_get_length(rn_track_keys(track)) >= RN_MAX_TRACK_KEYS)
        return rn_edit_refuse(error, _("A track can have only %d keys."), RN_MAX_TRACK_KEYS);
    g_autoptr(JsonObject) key = found ? json_object_ref(found) : json_object_new();
    if (!found)
        place_key(edit, track, key, frame);
    rn_edit_set_member(edit, key, RN_KEY_VALUE, literal);
    return true;
}

bool rn_edit_move_key(RnEdit edit, JsonObject *track, double from, double to, GError **error) {
    JsonObject *key = rn_track_find_key(track, from);
    if (!key || from == to)
        return true;
    if (rn_track_find_key(track, to))
        return rn_edit_refuse(error, _("This track has a key at frame %g already."), to);
    place_key(edit, track, key, to);
    return true;
}

void rn_edit_remove_key(RnEdit edit, JsonObject *track, double frame) {
    if (rn_track_find_key(track, frame))
        splice(edit, track, RN_KEY_KEYS, rn_track_find_key(track, frame), NULL, 0);
}
