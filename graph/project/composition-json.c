#include "graph/project/composition-json.h"

#include "runtime/schema/i18n.h"

#include <string.h>

static bool check_list(const RnFileOutline *outline, JsonObject *owner, const char *key, unsigned most) {
    JsonArray *list;
    if (!rn_outline_get_array(outline, owner, key, &list))
        return false;
    if (!list)
        rn_settings_set(&owner, key, NULL);
    for (unsigned i = 0; list && i < json_array_get_length(list); i++) {
        JsonNode *item = json_array_get_element(list, i);
        if (i == most)
            return rn_outline_refuse(outline, item, _("“%s” is over its limit of %u."), key, most);
        if (!rn_json_as_object(item))
            return rn_outline_refuse(outline, item, _("Each of “%s” should be in { }."), key);
        if (strcmp(key, RN_KEY_TRACKS) == 0 &&
            !check_list(outline, rn_json_as_object(item), RN_KEY_KEYS, RN_MAX_TRACK_KEYS))
            return false;
    }
    return true;
}

bool rn_composition_check_outline(const RnFileOutline *outline, JsonObject *json, RnFileKind kind) {
    return check_list(outline, json, rn_composition_key(kind), rn_composition_limit(kind));
}

static void append_keys(GString *out, JsonArray *keys) {
    for (unsigned i = 0; i < json_array_get_length(keys); i++)
        rn_json_append(g_string_append(out, i == 0 ? "[\n        " : ",\n        "), json_array_get_element(keys, i));
    g_string_append(out, json_array_get_length(keys) > 0 ? "\n      ]" : "[]");
}

static void append_part(GString *out, JsonObject *part) {
    const char *separator = "{\n      ";
    for (RnJsonMember member = rn_json_members(part); rn_json_next(&member); separator = ",\n      ") {
        rn_json_append_string(g_string_append(out, separator), member.key);
        g_string_append(out, ": ");
        if (strcmp(member.key, RN_KEY_KEYS) == 0 && rn_json_as_array(member.value))
            append_keys(out, rn_json_as_array(member.value));
        else
            rn_json_append(out, member.value);
    }
    g_string_append(out, json_object_get_size(part) > 0 ? "\n    }" : "{}");
}

char *rn_composition_to_text(JsonObject *json, RnFileKind kind) {
    const char *key = rn_composition_key(kind);
    GString *out = rn_outline_begin();
    for (RnJsonMember member = rn_json_members(json); rn_json_next(&member);) {
        if (strcmp(member.key, "format") == 0 || strcmp(member.key, key) == 0)
            continue;
        rn_outline_append_key(out, member.key);
        rn_json_append(out, member.value);
    }
    JsonArray *parts = rn_json_as_array(json_object_get_member(json, key));
    const unsigned count = parts ? json_array_get_length(parts) : 0;
    rn_outline_append_key(out, key);
    for (unsigned i = 0; i < count; i++)
        append_part(g_string_append(out, i == 0 ? "[\n    " : ",\n    "), json_array_get_object_element(parts, i));
    return rn_outline_end(g_string_append(out, count > 0 ? "\n  ]" : "[]"));
}
