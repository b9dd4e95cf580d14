#include "vm/type.h"

#include <stdio.h>
#include <string.h>

const RnType rn_type_bool = {.kind = RN_TYPE_BOOL, .name = "bool"};
const RnType rn_type_number = {.kind = RN_TYPE_NUMBER, .name = "number"};
const RnType rn_type_color = {.kind = RN_TYPE_COLOR, .name = "color"};
const RnType rn_type_object = {.kind = RN_TYPE_OBJECT, .name = "object"};
const RnType rn_type_vec2 = {.kind = RN_TYPE_VEC2, .name = "vec2"};
const RnType rn_type_text = {.kind = RN_TYPE_TEXT, .name = "text"};
const RnType rn_type_any = {.kind = RN_TYPE_ANY, .name = "anything"};

static bool members_equal(const RnType *a, const RnType *b) {
    if (a->member_count != b->member_count || strcmp(a->name, b->name) != 0)
        return false;
    for (uint32_t i = 0; i < a->member_count; i++) {
        if (strcmp(a->members[i].name, b->members[i].name) != 0)
            return false;
        if (a->kind == RN_TYPE_RECORD && !rn_type_equal(a->members[i].type, b->members[i].type))
            return false;
    }
    return true;
}

bool rn_type_equal(const RnType *a, const RnType *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind)
        return false;
    if (a->kind == RN_TYPE_RECORD || a->kind == RN_TYPE_ENUM)
        return members_equal(a, b);
    return !a->item || rn_type_equal(a->item, b->item);
}

bool rn_type_match(const RnType *pattern, const RnType *type, const RnType **any) {
    if (pattern->kind == RN_TYPE_ANY) {
        if (!*any)
            *any = type;
        return rn_type_equal(*any, type);
    }
    if (pattern->item)
        return pattern->kind == type->kind && rn_type_match(pattern->item, type->item, any);
    return rn_type_equal(pattern, type);
}

int rn_type_find_member(const RnType *type, const char *name) {
    for (uint32_t i = 0; i < type->member_count; i++)
        if (strcmp(type->members[i].name, name) == 0)
            return (int)i;
    return -1;
}

static void append(char *buffer, size_t size, const char *piece) {
    size_t length = strlen(buffer);
    snprintf(buffer + length, size - length, "%s", piece);
}

const char *rn_type_spell(const RnType *type, char *buffer, size_t size) {
    unsigned depth = 0;
    buffer[0] = '\0';
    for (; !type->name; type = type->item, depth++)
        append(buffer, size, type->kind == RN_TYPE_LIST ? "list<" : "map<");
    append(buffer, size, type->name);
    while (depth-- > 0)
        append(buffer, size, ">");
    return buffer;
}
