#include "graph/import/members.h"

#include "graph/project/file-types.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/level-form.h"
#include "runtime/schema/literal.h"

#include <string.h>

static void fail_with_first(const RnDiagnostics *problems, const char *path, GError **error) {
    const RnDiagnostic *first = problems->len > 0 ? problems->pdata[0] : NULL;
    rn_conversion_fail(error, _("%s, line %u: %s"), rn_path_name(path), first ? MAX(first->place.line, 1) : 1,
                       first ? first->message : _("It should be a JSON object."));
}

char *rn_import_decode(GBytes *bytes, const char *path, GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    char *text = rn_decode_text(bytes, path, problems);
    if (!text)
        fail_with_first(problems, path, error);
    if (text && !text[strspn(text, " \t\n")]) {
        rn_conversion_fail(error, _("%s is empty. Save it again from the tool that made it."), rn_path_name(path));
        g_clear_pointer(&text, g_free);
    }
    return text;
}

JsonObject *rn_import_parse_json(const char *text, const char *path, GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(JsonNode) root = rn_json_parse(text, path, NULL, problems);
    if (rn_json_as_object(root))
        return json_node_dup_object(root);
    fail_with_first(problems, path, error);
    return NULL;
}

JsonNode *rn_member(JsonObject *object, const char *key) {
    return object ? json_object_get_member(object, key) : NULL;
}

double rn_node_number(JsonNode *node, double otherwise) {
    double number;
    if (rn_json_is_number(node))
        return json_node_get_double(node);
    return rn_json_as_string(node) && rn_number_parse(rn_json_as_string(node), &number) ? number : otherwise;
}

static double within_reach(double number) {
    return CLAMP(number, -RN_MAX_LEVEL_REACH, RN_MAX_LEVEL_REACH);
}

double rn_member_number(JsonObject *object, const char *key, double otherwise) {
    return within_reach(rn_node_number(rn_member(object, key), otherwise));
}

RnVec2 rn_member_pair(JsonObject *object, const char *x, const char *y, double otherwise) {
    return (RnVec2){rn_member_number(object, x, otherwise), rn_member_number(object, y, otherwise)};
}

RnVec2 rn_member_point(JsonObject *object, const char *key, unsigned first) {
    const RnEach numbers = rn_each(object, key);
    if (numbers.count < first + 2)
        return (RnVec2){0};
    return (RnVec2){within_reach(rn_node_number(json_array_get_element(numbers.array, first), 0)),
                    within_reach(rn_node_number(json_array_get_element(numbers.array, first + 1), 0))};
}

guint32 rn_node_word(JsonNode *node) {
    const double number = rn_node_number(node, 0);
    return number >= 0 && number <= G_MAXUINT32 ? (guint32)number : 0;
}

bool rn_member_flag(JsonObject *object, const char *key, bool otherwise) {
    JsonNode *node = rn_member(object, key);
    if (rn_json_is_bool(node))
        return json_node_get_boolean(node);
    return rn_member_is(object, key, "true") ||
           (!rn_member_is(object, key, "false") && rn_node_number(node, otherwise) != 0);
}

const char *rn_member_text(JsonObject *object, const char *key) {
    return rn_json_as_string(rn_member(object, key)) ?: "";
}

bool rn_member_is(JsonObject *object, const char *key, const char *text) {
    return strcmp(rn_member_text(object, key), text) == 0;
}

JsonObject *rn_member_object(JsonObject *object, const char *key) {
    return rn_json_as_object(rn_member(object, key));
}

RnEach rn_each(JsonObject *object, const char *key) {
    JsonArray *array = rn_json_as_array(rn_member(object, key));
    return (RnEach){array, array ? json_array_get_length(array) : 0};
}

bool rn_each_next(RnEach *each) {
    if (each->taken == each->count)
        return false;
    each->node = json_array_get_element(each->array, each->taken++);
    each->object = rn_json_as_object(each->node);
    return true;
}
