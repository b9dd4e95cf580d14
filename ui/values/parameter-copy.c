#include "ui/values/parameter-copy.h"

#include <string.h>

static void *copy_block(const void *block, size_t size, GPtrArray *blocks) {
    void *copy = g_memdup2(block, size);
    g_ptr_array_add(blocks, copy);
    return copy;
}

const char *rn_string_copy(const char *text, GPtrArray *blocks) {
    return text ? copy_block(text, strlen(text) + 1, blocks) : NULL;
}

static const RnType *copy_type(const RnType *type, GPtrArray *blocks) {
    if (!type)
        return NULL;
    RnType *copy = copy_block(type, sizeof *type, blocks);
    RnTypeMember *members = copy_block(type->members, type->member_count * sizeof *members, blocks);
    for (unsigned i = 0; i < type->member_count; i++)
        members[i] = (RnTypeMember){rn_string_copy(members[i].name, blocks), copy_type(members[i].type, blocks)};
    copy->name = rn_string_copy(type->name, blocks);
    copy->item = copy_type(type->item, blocks);
    copy->members = members;
    return copy;
}

static const char *const *copy_choices(const char *const *choices, GPtrArray *blocks) {
    if (!choices)
        return NULL;
    size_t count = g_strv_length((char **)choices);
    const char **copy = copy_block(choices, (count + 1) * sizeof *copy, blocks);
    for (size_t i = 0; i < count; i++)
        copy[i] = rn_string_copy(copy[i], blocks);
    return copy;
}

const RnParameter *rn_parameter_copy(const RnParameter *parameter, GPtrArray *blocks) {
    RnParameter *copy = copy_block(parameter, sizeof *parameter, blocks);
    const char **strings[] = {&copy->id, &copy->label, &copy->help, &copy->default_text};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = rn_string_copy(*strings[i], blocks);
    copy->type = copy_type(parameter->type, blocks);
    copy->choices = copy_choices(parameter->choices, blocks);
    copy->item_choices = copy_choices(parameter->item_choices, blocks);
    return copy;
}

static void append_text(GString *out, const char *text) {
    g_string_append_c(g_string_append(out, text ? text : ""), '\x1f');
}

static void fingerprint_type(const RnType *type, GString *out) {
    for (; type; type = type->item) {
        g_string_append_printf(out, "%d %u ", type->kind, type->member_count);
        append_text(out, type->name);
        for (unsigned i = 0; i < type->member_count; i++) {
            append_text(out, type->members[i].name);
            fingerprint_type(type->members[i].type, out);
        }
    }
}

void rn_parameter_fingerprint(const RnParameter *parameter, GString *out) {
    append_text(out, parameter->label);
    append_text(out, parameter->help);
    append_text(out, parameter->default_text);
    g_string_append_printf(out, "%d %d %a %a %a ", parameter->unit, parameter->hint, parameter->minimum,
                           parameter->maximum, parameter->default_number);
    for (const char *const *choice = parameter->choices; choice && *choice; choice++)
        append_text(out, *choice);
    fingerprint_type(parameter->type, out);
}
