#include "graph/json/outline.h"

#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"
#include "runtime/schema/maxima.h"

bool rn_outline_refuse(const RnFileOutline *outline, JsonNode *node, const char *format, ...) {
    va_list args;
    va_start(args, format);
    RnPlace place = {outline->file, rn_json_line(outline->lines, node)};
    rn_report_valist(outline->diagnostics, RN_PROBLEM_BAD_VALUE, place, format, args);
    va_end(args);
    return false;
}

static bool check_format(const RnFileOutline *outline, JsonNode *typed) {
    g_autoptr(JsonNode) clean = rn_literal_clean(&(RnParameter){.type = &rn_type_number}, typed, NULL);
    double format = clean ? json_node_get_double(clean) : 0;
    if (format < 1)
        return rn_outline_refuse(outline, typed, _("“format” should be the number %d."), RN_FORMAT_VERSION);
    if (format > RN_FORMAT_VERSION) {
        g_autofree char *number = rn_json_to_line(clean);
        rn_report(outline->diagnostics, RN_PROBLEM_NEWER_FORMAT,
                  (RnPlace){outline->file, rn_json_line(outline->lines, typed)},
                  _("This file has the newer format %s, and this Runnel reads format %d. Update Runnel."), number,
                  RN_FORMAT_VERSION);
    }
    return format <= RN_FORMAT_VERSION;
}

JsonObject *rn_outline_parse(const char *text, const char *file, RnJsonLines **lines, RnDiagnostics *diagnostics) {
    g_autoptr(JsonNode) root = rn_json_parse(text, file, lines, diagnostics);
    if (!root)
        return NULL;
    RnFileOutline outline = {file, *lines, diagnostics};
    JsonObject *object = rn_json_as_object(root);
    if (!object) {
        rn_outline_refuse(&outline, root, _("The file should hold keys and values in { }."));
        return NULL;
    }
    JsonNode *format = json_object_get_member(object, "format");
    return !format || check_format(&outline, format) ? json_object_ref(object) : NULL;
}

static JsonNode *get_member(JsonObject *object, const char *key) {
    JsonNode *node = json_object_get_member(object, key);
    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

bool rn_outline_get_string(const RnFileOutline *outline, JsonObject *object, const char *key, const char **string) {
    JsonNode *node = get_member(object, key);
    if (rn_json_is_number(node)) {
        g_autofree char *spelling = rn_json_to_line(node);
        json_node_set_string(node, spelling);
    }
    *string = rn_json_as_string(node);
    return *string || !node || rn_outline_refuse(outline, node, _("“%s” should be a text in double quotes."), key);
}

bool rn_outline_get_array(const RnFileOutline *outline, JsonObject *object, const char *key, JsonArray **array) {
    JsonNode *node = get_member(object, key);
    *array = rn_json_as_array(node);
    return *array || !node || rn_outline_refuse(outline, node, _("“%s” should be a list in [ ]."), key);
}

bool rn_outline_get_object(const RnFileOutline *outline, JsonObject *object, const char *key, JsonObject **member) {
    JsonNode *node = get_member(object, key);
    *member = rn_json_as_object(node);
    return *member || !node || rn_outline_refuse(outline, node, _("“%s” should be keys and values in { }."), key);
}

GString *rn_outline_begin(void) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "{\n  \"format\": %d", RN_FORMAT_VERSION);
    return out;
}

void rn_outline_append_key(GString *out, const char *key) {
    g_string_append(out, ",\n  ");
    rn_json_append_string(out, key);
    g_string_append(out, ": ");
}

char *rn_outline_end(GString *out) {
    return g_string_free(g_string_append(out, "\n}\n"), FALSE);
}
