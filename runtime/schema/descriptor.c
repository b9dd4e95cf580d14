#include "runtime/schema/descriptor.h"

#include "runtime/schema/i18n.h"

#include <string.h>

static const RnTypeMember stop_members[] = {{"at", &rn_type_number}, {"color", &rn_type_color}};
static const RnType stop_type = {
    .kind = RN_TYPE_RECORD, .name = "GradientStop", .members = stop_members, .member_count = 2};

const RnType rn_type_asset = {.kind = RN_TYPE_TEXT, .name = "asset"};
const RnType rn_type_curve = {.kind = RN_TYPE_LIST, .name = "curve", .item = &rn_type_vec2};
const RnType rn_type_gradient = {.kind = RN_TYPE_LIST, .name = "gradient", .item = &stop_type};

static const struct {
    const char *id, *symbol;
} units[] = {
#define X(name, id, symbol) {id, symbol},
    RN_UNITS(X)
#undef X
};

const RnDescriptor *rn_catalog_find(const RnCatalog *catalog, const char *id) {
    for (const RnDescriptor *const *descriptor = catalog->descriptors; *descriptor; descriptor++)
        if (strcmp((*descriptor)->id, id) == 0)
            return *descriptor;
    return NULL;
}

const RnField *rn_descriptor_find_field(const RnDescriptor *descriptor, const char *id) {
    for (const RnField *field = descriptor->fields; field && field->about.id; field++)
        if (strcmp(field->about.id, id) == 0)
            return field;
    return NULL;
}

const RnMember *rn_descriptor_find_member(const RnDescriptor *descriptor, const char *id) {
    for (const RnMember *member = descriptor->members; member && member->id; member++)
        if (strcmp(member->id, id) == 0)
            return member;
    return NULL;
}

const RnEvent *rn_descriptor_find_event(const RnDescriptor *descriptor, const char *id) {
    for (const RnEvent *event = descriptor->events; event && event->id; event++)
        if (strcmp(event->id, id) == 0)
            return event;
    return NULL;
}

int rn_parameter_find_choice(const RnParameter *parameter, const char *choice) {
    for (int i = 0; parameter->choices && parameter->choices[i]; i++)
        if (g_ascii_strcasecmp(parameter->choices[i], choice) == 0)
            return i;
    return -1;
}

unsigned rn_parameters_count(const RnParameter *parameters) {
    unsigned count = 0;
    while (parameters && parameters[count].id)
        count++;
    return count;
}

const RnParameter *rn_member_results(const RnMember *member) {
    static const RnParameter answer[] = {{.id = "result", .type = &rn_type_bool}, {0}};
    return member->kind == RN_MEMBER_CONDITION ? answer : member->results;
}

const char *rn_unit_id(RnUnit unit) {
    return units[unit].id;
}

const char *rn_unit_symbol(RnUnit unit) {
    return rn_translate(units[unit].symbol);
}

bool rn_unit_from_id(const char *id, RnUnit *unit) {
    for (unsigned i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(units[i].id, id) == 0) {
            *unit = (RnUnit)i;
            return true;
        }
    }
    return false;
}

const char *rn_translate(const char *text) {
    /* The empty string would translate to the catalog's header. */
    return text && *text ? _(text) : "";
}

char *rn_label_from_id(const char *id) {
    GString *label = g_string_new(NULL);
    gunichar previous = '_';
    for (; *id; id = g_utf8_next_char(id)) {
        gunichar c = g_utf8_get_char(id);
        bool starts_word = previous == '_' || (g_unichar_isupper(c) && !g_unichar_isupper(previous));
        previous = c;
        if (c == '_')
            continue;
        if (starts_word && label->len > 0)
            g_string_append_c(label, ' ');
        g_string_append_unichar(label, starts_word ? g_unichar_totitle(c) : c);
    }
    return g_string_free(label, FALSE);
}
