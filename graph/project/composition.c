#include "graph/project/composition.h"

#include "graph/check/field-paths.h"
#include "runtime/schema/i18n.h"

const char *rn_composition_key(RnFileKind kind) {
    return kind == RN_FILE_EFFECT ? RN_KEY_EMITTERS : RN_KEY_TRACKS;
}

unsigned rn_composition_limit(RnFileKind kind) {
    return kind == RN_FILE_EFFECT ? RN_MAX_VFX_EMITTERS : RN_MAX_TRACKS;
}

/* Parts */

static JsonArray *parts_of(const RnDocument *document) {
    return document->json ? rn_json_as_array(json_object_get_member(document->json, rn_composition_key(document->kind)))
                          : NULL;
}

unsigned rn_composition_count(const RnDocument *document) {
    return parts_of(document) ? json_array_get_length(parts_of(document)) : 0;
}

JsonObject *rn_composition_part(const RnDocument *document, unsigned index) {
    return index < rn_composition_count(document) ? json_array_get_object_element(parts_of(document), index) : NULL;
}

char *rn_composition_part_title(const RnDocument *document, unsigned index) {
    JsonObject *part = rn_composition_part(document, index);
    if (document->kind == RN_FILE_EFFECT) {
        const char *name = rn_settings_get_string(part, "name", "");
        return *name ? g_strdup(name) : g_strdup_printf(_("Emitter %u"), index + 1);
    }
    if (rn_track_kind(part) != RN_TRACK_FIELD)
        return g_strdup(rn_track_kind(part) == RN_TRACK_EVENTS ? _("Events") : _("Sounds"));
    const char *target = rn_parameter_read_text(&rn_track_parameters[RN_TRACK_TARGET], part);
    const char *path = rn_parameter_read_text(&rn_track_parameters[RN_TRACK_PATH], part);
    return g_strconcat(target, *target ? " › " : "", *path ? path : _("No Field"), NULL);
}

/* Tracks */

RnTrackKind rn_track_kind(JsonObject *track) {
    return (RnTrackKind)rn_parameter_read(&rn_track_parameters[RN_TRACK_KIND], track);
}

JsonArray *rn_track_keys(JsonObject *track) {
    return track ? rn_json_as_array(json_object_get_member(track, RN_KEY_KEYS)) : NULL;
}

double rn_keyframe_frame(JsonObject *key) {
    return rn_parameter_read(&rn_keyframe_parameters[RN_KEYFRAME_FRAME], key);
}

JsonObject *rn_track_find_key(JsonObject *track, double frame) {
    JsonArray *keys = rn_track_keys(track);
    for (unsigned i = keys ? json_array_get_length(keys) : 0; i-- > 0;)
        if (rn_keyframe_frame(json_array_get_object_element(keys, i)) == frame)
            return json_array_get_object_element(keys, i);
    return NULL;
}

bool rn_track_describe_value(const RnScope *scope, JsonObject *track, RnParameter *about) {
    if (rn_track_kind(track) != RN_TRACK_FIELD) {
        *about = rn_track_kind(track) == RN_TRACK_EVENTS ? rn_event_key_parameter : rn_sound_key_parameter;
        return true;
    }
    const RnField *field =
        rn_scope_find_field_path(scope, rn_parameter_read_text(&rn_track_parameters[RN_TRACK_PATH], track));
    if (!field || !rn_field_is_writable(field))
        return false;
    *about = field->about;
    about->id = RN_KEY_VALUE;
    about->label = N_("Value");
    if (rn_parameter_read(&rn_track_parameters[RN_TRACK_RELATIVE], track) != 0 && rn_type_adds_up(about->type))
        *about =
            (RnParameter){about->id, about->label, N_("It is added to the field’s own."), about->type, about->unit};
    return true;
}
