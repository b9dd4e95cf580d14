#include "graph/import/members.h"

#include "graph/import/origins.h"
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

JsonNode *rn_import_parse_node(RnConversion *conversion, const char *text, const char *path, RnDiagnostics *problems) {
    RnJsonLines *lines = NULL;
    JsonNode *root = rn_json_parse(text, path, &lines, problems);
    rn_origins_add_file(rn_conversion_origins(conversion), path, lines);
    return root;
}

JsonObject *rn_import_parse_json(RnConversion *conversion, const char *text, const char *path, GError **error) {
    g_autoptr(RnDiagnostics) problems = rn_diagnostics_new();
    g_autoptr(JsonNode) root = rn_import_parse_node(conversion, text, path, problems);
    if (rn_json_as_object(root))
        return json_node_dup_object(root);
    fail_with_first(problems, path, error);
    return NULL;
}

JsonObject *rn_import_read_json(RnConversion *conversion, GBytes *bytes, const char *path, GError **error) {
    g_autofree char *text = rn_import_decode(bytes, path, error);
    return text ? rn_import_parse_json(conversion, text, path, error) : NULL;
}

JsonNode *rn_member(JsonObject *object, const char *key) {
    return object ? json_object_get_member(object, key) : NULL;
}

bool rn_node_as_number(JsonNode *node, double *number) {
    if (!rn_json_is_number(node))
        return rn_json_as_string(node) && rn_number_parse(rn_json_as_string(node), number);
    *number = json_node_get_double(node);
    return true;
}

static const char *abridge(JsonNode *node) {
    return rn_json_as_array(node)    ? "[…]"
           : rn_json_as_object(node) ? "{…}"
           : rn_json_is_bool(node)   ? (json_node_get_boolean(node) ? "true" : "false")
                                     : rn_json_as_string(node);
}

static void report_no_number(RnConversion *conversion, JsonNode *node, const char *key) {
    const char *shown = abridge(node);
    if (key)
        rn_conversion_ignore(conversion, node, _("“%.50s” needs a number, so “%.50s” is ignored."), key, shown);
    else
        rn_conversion_ignore(conversion, node, _("A number is needed, so “%.50s” is ignored."), shown);
}

double rn_node_number(RnConversion *conversion, JsonNode *node, const char *key, double otherwise) {
    double number;
    if (rn_node_as_number(node, &number))
        return number;
    if (node && !JSON_NODE_HOLDS_NULL(node))
        report_no_number(conversion, node, key);
    return otherwise;
}

static double within_reach(double number) {
    return CLAMP(number, -RN_MAX_LEVEL_REACH, RN_MAX_LEVEL_REACH);
}

double rn_member_number(RnConversion *conversion, JsonObject *object, const char *key, double otherwise) {
    return within_reach(rn_node_number(conversion, rn_member(object, key), key, otherwise));
}

RnVec2 rn_member_pair(RnConversion *conversion, JsonObject *object, const char *x, const char *y, double otherwise) {
    return (RnVec2){rn_member_number(conversion, object, x, otherwise),
                    rn_member_number(conversion, object, y, otherwise)};
}

RnVec2 rn_member_point(RnConversion *conversion, JsonObject *object, const char *key, unsigned first) {
    const RnEach numbers = rn_each(object, key);
    if (numbers.count < first + 2)
        return (RnVec2){0};
    return (RnVec2){within_reach(rn_node_number(conversion, json_array_get_element(numbers.array, first), key, 0)),
                    within_reach(rn_node_number(conversion, json_array_get_element(numbers.array, first + 1), key, 0))};
}

guint32 rn_node_word(RnConversion *conversion, JsonNode *node, const char *key) {
    const double number = rn_node_number(conversion, node, key, 0);
    return number >= 0 && number <= G_MAXUINT32 ? (guint32)number : 0;
}

guint32 rn_member_word(RnConversion *conversion, JsonObject *object, const char *key) {
    return rn_node_word(conversion, rn_member(object, key), key);
}

bool rn_node_flag(RnConversion *conversion, JsonNode *node, const char *key, bool otherwise) {
    double number;
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return otherwise;
    if (rn_node_as_number(node, &number))
        return number != 0;
    const char *word = abridge(node);
    if (g_ascii_strcasecmp(word, "true") == 0)
        return true;
    if (g_ascii_strcasecmp(word, "false") == 0)
        return false;
    rn_conversion_ignore(conversion, node, _("“%.50s” needs true or false, so “%.50s” is ignored."), key, word);
    return otherwise;
}

bool rn_member_flag(RnConversion *conversion, JsonObject *object, const char *key, bool otherwise) {
    return rn_node_flag(conversion, rn_member(object, key), key, otherwise);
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
