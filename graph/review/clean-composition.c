/* Checking effects and timelines. */
#include "graph/review/clean-private.h"

#include "graph/check/field-paths.h"
#include "graph/project/composition.h"
#include "runtime/schema/i18n.h"

static JsonObject *clean_track(RnCleaner self, JsonNode *node) {
    JsonObject *typed = json_node_get_object(node);
    JsonObject *clean = rn_clean_keys(self, &(RnKeys){rn_track_parameters, NULL, RN_CHOICES(RN_KEY_KEYS)}, typed);
    RnParameter parameters[] = {
        rn_keyframe_parameters[RN_KEYFRAME_FRAME], rn_keyframe_parameters[RN_KEYFRAME_EASING], {0}, {0}};
    if (!rn_track_describe_value(self.scope, typed, &parameters[2])) {
        /* A path that leads nowhere has been reported. */
        const char *path = rn_parameter_read_text(&rn_track_parameters[RN_TRACK_PATH], typed);
        if (!*path)
            rn_clean_report(&self, RN_PROBLEM_IGNORED_VALUE, node, _("This track names no field, so it does nothing."));
        else if (rn_scope_find_field_path(self.scope, path))
            rn_clean_report(&self, RN_PROBLEM_IGNORED_VALUE, node, _("“%s” can be read, but not changed."), path);
        return clean;
    }
    JsonArray *keys = rn_track_keys(typed), *copies = json_array_new();
    for (unsigned i = 0; keys && i < json_array_get_length(keys); i++) {
        JsonObject *key = json_array_get_object_element(keys, i);
        if (!json_object_has_member(key, RN_KEY_VALUE))
            rn_clean_report(&self, RN_PROBLEM_BAD_VALUE, json_array_get_element(keys, i),
                            _("The key at frame %g needs a “value”."), rn_keyframe_frame(key));
        json_array_add_object_element(copies, rn_clean_keys(self, &(RnKeys){parameters}, key));
    }
    json_object_set_array_member(clean, RN_KEY_KEYS, copies);
    return clean;
}

JsonObject *rn_clean_composition(RnCleaner self) {
    const RnDocument *document = self.document;
    const bool is_effect = document->kind == RN_FILE_EFFECT;
    const char *key = rn_composition_key(document->kind);
    JsonObject *clean = rn_clean_keys(
        self, &(RnKeys){is_effect ? NULL : rn_timeline_parameters, NULL, RN_CHOICES("format", key)}, document->json);
    JsonArray *parts = json_array_new();
    for (unsigned i = 0; i < rn_composition_count(document); i++) {
        g_autofree char *title = rn_composition_part_title(document, i);
        JsonNode *part = json_array_get_element(json_object_get_array_member(document->json, key), i);
        self.component = title;
        json_array_add_object_element(
            parts, is_effect ? rn_clean_keys(self, &(RnKeys){.descriptor = &(RnDescriptor){.fields = rn_vfx_options}},
                                             json_node_get_object(part))
                             : clean_track(self, part));
    }
    json_object_set_array_member(clean, key, parts);
    return clean;
}
