#include "tests/flow/walker-values.h"

#include "runtime/schema/json.h"

#include <math.h>
#include <string.h>

const Value *value_scalar(RnArena *arena, Kind kind, double number) {
    return RN_MAKE(arena, Value, kind, number);
}

const Value *value_text(RnArena *arena, const char *text) {
    return RN_MAKE(arena, Value, TEXT, .text = rn_arena_printf(arena, "%s", text ? text : ""));
}

unsigned value_find(const Value *whole, const char *key) {
    unsigned index = 0;
    while (index < whole->count && strcmp(whole->keys[index], key) != 0)
        index++;
    return index;
}

const Value *value_with(RnArena *arena, const Value *whole, unsigned index, const char *key, const Value *item) {
    unsigned count = MAX(whole->count, index + 1);
    Value *copy = RN_MAKE(arena, Value, whole->kind, 0, whole->text, count, RN_NEW(arena, const Value *, count),
                          RN_NEW(arena, const char *, count));
    for (unsigned i = 0; i < count; i++) {
        copy->items[i] = i == index ? item : whole->items[i];
        copy->keys[i] = i == index ? key : whole->keys[i];
    }
    return copy;
}

const Value *value_from_literal(RnArena *arena, const RnGraph *graph, const char *type, JsonNode *literal) {
    if (!type)
        type = rn_json_is_number(literal) ? "number" : rn_json_is_bool(literal) ? "bool" : "text";
    if (strcmp(type, "number") == 0)
        return value_scalar(arena, NUMBER, literal ? json_node_get_double(literal) : 0);
    if (strcmp(type, "bool") == 0)
        return value_scalar(arena, BOOL, literal && json_node_get_boolean(literal));
    if (strcmp(type, "text") == 0)
        return value_text(arena, rn_json_as_string(literal));
    const RnDeclaration *record = rn_graph_find_declaration(graph, type);
    const char *item =
        strchr(type, '<') ? rn_arena_strndup(arena, strchr(type, '<') + 1, strlen(strchr(type, '<')) - 2) : "number";
    const Value *whole = RN_MAKE(arena, Value,
                                 record         ? RECORD
                                 : *type == 'l' ? LIST
                                 : *type == 'm' ? MAP
                                                : VEC2,
                                 .text = type);
    JsonArray *array = rn_json_as_array(literal);
    JsonObject *object = rn_json_as_object(literal);
    for (unsigned i = 0; i < (whole->kind == VEC2 ? 2 : array ? json_array_get_length(array) : 0); i++)
        whole = value_with(arena, whole, i, i ? "y" : "x",
                           value_from_literal(arena, graph, item, array ? json_array_get_element(array, i) : NULL));
    for (RnJsonMember entry = rn_json_members(record ? NULL : object); rn_json_next(&entry);)
        whole = value_with(arena, whole, whole->count, entry.key, value_from_literal(arena, graph, item, entry.value));
    for (unsigned i = 0; record && i < record->members->len; i++) {
        const RnDeclaration *member = record->members->pdata[i];
        JsonNode *given = object ? json_object_get_member(object, member->name) : NULL;
        whole = value_with(arena, whole, i, member->name, value_from_literal(arena, graph, member->type, given));
    }
    return whole;
}

bool value_equal(const Value *a, const Value *b) {
    if (a->kind <= TEXT)
        return a->kind == TEXT ? strcmp(a->text, b->text) == 0 : a->number == b->number;
    for (unsigned i = 0; i < a->count; i++) {
        unsigned other = a->kind == MAP ? value_find(b, a->keys[i]) : i;
        if (other >= b->count || !value_equal(a->items[i], b->items[other]))
            return false;
    }
    return a->count == b->count;
}

void value_print(GString *out, const Value *value) {
    static const char *const brackets[] = {[VEC2] = "()", [LIST] = "[]", [MAP] = "{}", [RECORD] = "()"};
    if (value->kind == NUMBER)
        g_string_append_printf(out, "%.15g",
                               value->number == 0 || isnan(value->number) ? fabs(value->number) : value->number);
    else if (value->kind <= TEXT)
        g_string_append(out, value->kind == TEXT ? value->text : value->number ? "true" : "false");
    if (value->kind <= TEXT)
        return;
    g_string_append_printf(out, "%s%c", value->kind == RECORD ? value->text : "", brackets[value->kind][0]);
    for (unsigned i = 0; i < value->count; i++) {
        bool has_key = value->kind >= MAP;
        g_string_append_printf(out, "%s%s%s", i > 0 ? ", " : "", has_key ? value->keys[i] : "", has_key ? ": " : "");
        value_print(out, value->items[i]);
    }
    g_string_append_c(out, brackets[value->kind][1]);
}
