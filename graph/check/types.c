/* Types by name. */
#include "graph/check/names.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/maxima.h"

#include <string.h>

const RnType *rn_scope_collection(RnScope *scope, RnTypeKind kind, const RnType *item) {
    GHashTable *known = kind == RN_TYPE_LIST ? scope->lists : scope->maps;
    RnType *type = g_hash_table_lookup(known, item);
    if (type || !item || rn_type_extent(item).depth >= RN_MAX_TYPE_DEPTH ||
        rn_type_extent(item).size >= RN_MAX_TYPE_SIZE)
        return type;
    type = RN_MAKE(scope->arena, RnType, .kind = kind, .item = item);
    g_hash_table_insert(known, (void *)item, type);
    return type;
}

RnTypeExtent rn_type_extent(const RnType *type) {
    RnTypeExtent extent = {0};
    for (uint32_t i = 0; i < (type->kind == RN_TYPE_RECORD ? type->member_count : type->item != NULL); i++) {
        RnTypeExtent part = rn_type_extent(type->item ? type->item : type->members[i].type);
        extent = (RnTypeExtent){MAX(extent.depth, part.depth + 1), extent.size + part.size + 1};
    }
    return extent;
}

bool rn_type_is_settled(const RnType *type) {
    while (type && type->item)
        type = type->item;
    return type && type->kind != RN_TYPE_ANY;
}

static void index_type(RnScope *scope, const RnType *type) {
    for (; type && type->kind != RN_TYPE_ANY; type = type->item) {
        if (type->name && !g_hash_table_contains(scope->built_in_types, type->name))
            g_hash_table_insert(scope->built_in_types, (char *)type->name, (void *)type);
        for (uint32_t i = 0; i < type->member_count; i++)
            index_type(scope, type->members[i].type);
    }
}

static void index_parameters(RnScope *scope, const RnParameter *parameters) {
    for (; parameters && parameters->id; parameters++)
        index_type(scope, parameters->type);
}

static const RnType *const plain_types[] = {&rn_type_number, &rn_type_bool,  &rn_type_text,
                                            &rn_type_object, &rn_type_vec2,  &rn_type_color,
                                            &rn_type_asset,  &rn_type_curve, &rn_type_gradient};

GHashTable *rn_scope_built_in_types(RnScope *scope) {
    if (scope->built_in_types)
        return scope->built_in_types;
    scope->built_in_types = rn_arena_new_name_table(scope->arena);
    for (size_t i = 0; i < G_N_ELEMENTS(plain_types); i++)
        index_type(scope, plain_types[i]);
    for (const RnDescriptor *const *entry = scope->catalog->descriptors; *entry; entry++) {
        for (const RnField *field = (*entry)->fields; field && field->about.id; field++)
            index_type(scope, field->about.type);
        for (const RnMember *member = (*entry)->members; member && member->id; member++) {
            index_parameters(scope, member->parameters);
            index_parameters(scope, member->results);
        }
        for (const RnEvent *event = (*entry)->events; event && event->id; event++)
            index_parameters(scope, event->payload);
    }
    return scope->built_in_types;
}

const RnType *rn_plain_type(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(plain_types); i++)
        if (strcmp(plain_types[i]->name, name) == 0)
            return plain_types[i];
    return NULL;
}

static const RnType *find_named_type(RnScope *scope, const char *name) {
    const RnType *plain = rn_plain_type(name);
    RnShared *shared = plain ? NULL : g_hash_table_lookup(scope->types, name);
    if (shared)
        return rn_scope_resolve_shared(scope, shared);
    return plain ? plain : g_hash_table_lookup(rn_scope_built_in_types(scope), name);
}

const RnType *rn_scope_find_type(RnScope *scope, const char *spelling) {
    g_autoptr(GString) bare = g_string_new(NULL);
    for (; spelling && *spelling; spelling++)
        if (!g_ascii_isspace(*spelling))
            g_string_append_c(bare, *spelling);
    RnTypeKind kinds[RN_MAX_TYPE_DEPTH];
    unsigned depth = 0;
    const char *name = bare->str;
    for (; g_str_has_prefix(name, "list<") || g_str_has_prefix(name, "map<"); name = strchr(name, '<') + 1) {
        if (depth == RN_MAX_TYPE_DEPTH || bare->str[bare->len - 1] != '>')
            return NULL;
        kinds[depth++] = *name == 'l' ? RN_TYPE_LIST : RN_TYPE_MAP;
        g_string_truncate(bare, bare->len - 1);
    }
    const RnType *type = find_named_type(scope, name);
    while (depth > 0)
        type = rn_scope_collection(scope, kinds[--depth], type);
    return type;
}

const char *rn_scope_spell_type(RnScope *scope, const RnType *type) {
    if (type->name)
        return type->name;
    return rn_arena_printf(scope->arena, "%s<%s>", type->kind == RN_TYPE_LIST ? "list" : "map",
                           rn_scope_spell_type(scope, type->item));
}

void rn_scope_report_type(RnScope *scope, const char *spelling, RnPlace place, RnDiagnostics *diagnostics) {
    const char *opening = strrchr(spelling, '<');
    g_autofree char *name = g_strdup(opening ? opening + 1 : spelling);
    g_strstrip(g_strdelimit(name, ">", ' '));
    if (g_hash_table_contains(scope->types, name) && !find_named_type(scope, name))
        return;
    if (find_named_type(scope, name)) {
        rn_report(diagnostics, RN_PROBLEM_LIMIT, place,
                  _("This type has an unclosed bracket, or is past the nesting limit of %d."), RN_MAX_TYPE_DEPTH);
        return;
    }
    rn_report(diagnostics, RN_PROBLEM_UNKNOWN_NAME, place, _("There is no type called “%s”."), name);
    if (rn_wants_suggestion(diagnostics)) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        rn_table_list_keys(scope->types, names);
        rn_table_list_keys(rn_scope_built_in_types(scope), names);
        rn_report_suggestion(diagnostics, name, names);
    }
}
