/* Making, inspecting and writing JSON values. */
#include "runtime/schema/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

JsonNode *rn_json_new_number(double number) {
    return json_node_init_double(json_node_alloc(), number);
}

JsonNode *rn_json_new_bool(bool value) {
    return json_node_init_boolean(json_node_alloc(), value);
}

JsonNode *rn_json_new_string(const char *string) {
    return json_node_init_string(json_node_alloc(), string ? string : "");
}

JsonNode *rn_json_new_object(JsonObject *object) {
    JsonNode *node = json_node_new(JSON_NODE_OBJECT);
    json_node_take_object(node, object);
    return node;
}

JsonNode *rn_json_new_array(JsonArray *array) {
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(node, array);
    return node;
}

static bool holds(JsonNode *node, GType type) {
    return node && json_node_get_value_type(node) == type;
}

bool rn_json_is_number(JsonNode *node) {
    return holds(node, G_TYPE_DOUBLE) || holds(node, G_TYPE_INT64);
}

bool rn_json_is_bool(JsonNode *node) {
    return holds(node, G_TYPE_BOOLEAN);
}

const char *rn_json_as_string(JsonNode *node) {
    return holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
}

JsonObject *rn_json_as_object(JsonNode *node) {
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonArray *rn_json_as_array(JsonNode *node) {
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

JsonNode *rn_json_get(JsonObject *object, const char *key) {
    return object ? json_object_get_member(object, key) : NULL;
}

RnJsonMember rn_json_members(JsonObject *object) {
    RnJsonMember member = {.has_object = object != NULL};
    if (object)
        json_object_iter_init_ordered(&member.iter, object);
    return member;
}

bool rn_json_next(RnJsonMember *member) {
    return member->has_object && json_object_iter_next_ordered(&member->iter, &member->key, &member->value);
}

JsonNode *rn_json_copy(JsonNode *node) {
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        JsonObject *copy = json_object_new();
        for (RnJsonMember member = rn_json_members(json_node_get_object(node)); rn_json_next(&member);)
            json_object_set_member(copy, member.key, rn_json_copy(member.value));
        return rn_json_new_object(copy);
    }
    if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        JsonArray *copy = json_array_sized_new(json_array_get_length(array));
        for (unsigned i = 0; i < json_array_get_length(array); i++)
            json_array_add_element(copy, rn_json_copy(json_array_get_element(array, i)));
        return rn_json_new_array(copy);
    }
    if (holds(node, G_TYPE_INT64))
        return json_node_init_int(json_node_alloc(), json_node_get_int(node));
    if (holds(node, G_TYPE_DOUBLE))
        return rn_json_new_number(json_node_get_double(node));
    if (holds(node, G_TYPE_STRING))
        return rn_json_new_string(json_node_get_string(node));
    return rn_json_is_bool(node) ? rn_json_new_bool(json_node_get_boolean(node)) : json_node_new(JSON_NODE_NULL);
}

void rn_json_append_number(GString *out, double number) {
    if (!isfinite(number)) {
        g_string_append(out, "null");
        return;
    }
    /* Shorter spellings come out by themselves, since %g drops trailing zeros. */
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], number == 0 ? 0 : number), NULL) == number)
            break;
    const char *exponent = strchr(text, 'e');
    if (exponent)
        g_string_append_printf(out, "%.*se%ld", (int)(exponent - text), text, strtol(exponent + 1, NULL, 10));
    else
        g_string_append(out, text);
}

void rn_json_append_string(GString *out, const char *string) {
    g_string_append_c(out, '"');
    for (; *string; string++) {
        if (*string == '"' || *string == '\\')
            g_string_append_c(g_string_append_c(out, '\\'), *string);
        else if (*string == '\n')
            g_string_append(out, "\\n");
        else if (*string == '\t')
            g_string_append(out, "\\t");
        else if (g_ascii_iscntrl(*string))
            g_string_append_printf(out, "\\u%04x", (unsigned)*string);
        else
            g_string_append_c(out, *string);
    }
    g_string_append_c(out, '"');
}

static void append_object(GString *out, JsonObject *object) {
    const char *separator = "{ ";
    for (RnJsonMember member = rn_json_members(object); rn_json_next(&member); separator = ", ") {
        g_string_append(out, separator);
        rn_json_append_string(out, member.key);
        g_string_append(out, ": ");
        rn_json_append(out, member.value);
    }
    g_string_append(out, json_object_get_size(object) > 0 ? " }" : "{}");
}

static void append_array(GString *out, JsonArray *array) {
    g_string_append_c(out, '[');
    for (unsigned i = 0; i < json_array_get_length(array); i++) {
        g_string_append(out, i > 0 ? ", " : "");
        rn_json_append(out, json_array_get_element(array, i));
    }
    g_string_append_c(out, ']');
}

void rn_json_append(GString *out, JsonNode *node) {
    if (JSON_NODE_HOLDS_OBJECT(node))
        append_object(out, json_node_get_object(node));
    else if (JSON_NODE_HOLDS_ARRAY(node))
        append_array(out, json_node_get_array(node));
    else if (holds(node, G_TYPE_STRING))
        rn_json_append_string(out, json_node_get_string(node));
    else if (holds(node, G_TYPE_INT64))
        g_string_append_printf(out, "%" G_GINT64_FORMAT, json_node_get_int(node));
    else if (holds(node, G_TYPE_DOUBLE))
        rn_json_append_number(out, json_node_get_double(node));
    else if (rn_json_is_bool(node))
        g_string_append(out, json_node_get_boolean(node) ? "true" : "false");
    else
        g_string_append(out, "null");
}

char *rn_json_to_line(JsonNode *node) {
    GString *out = g_string_new(NULL);
    rn_json_append(out, node);
    return g_string_free(out, FALSE);
}
