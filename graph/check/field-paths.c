#include "graph/check/field-paths.h"

#include "graph/check/names.h"
#include "runtime/schema/i18n.h"

#include <string.h>

static bool suits(const RnField *field, RnHint hint) {
    const RnType *wanted = rn_hint_field_type(hint);
    RnTypeKind kind = field->about.type->kind;
    if (hint == RN_HINT_SETTING)
        return rn_field_is_writable(field) && (kind == RN_TYPE_NUMBER || kind == RN_TYPE_BOOL || kind == RN_TYPE_TEXT);
    return !wanted || (rn_field_is_writable(field) && kind == wanted->kind);
}

/* As play does: a global first, and a graph ahead of what is built in. */
static bool find_owner(const RnScope *scope, const char *key, RnOwner *owner) {
    return rn_scope_find_owner((RnScope *)scope, key, NULL, false, owner) &&
           !(owner->graph && owner->graph->graph->is_library);
}

static void clear_path(void *path) {
    g_free(((RnFieldPath *)path)->text);
}

static void add_paths(GArray *paths, const RnScope *scope, const char *key, RnHint hint) {
    RnOwner owner;
    if (!find_owner(scope, key ? key : RN_OBJECT_ID, &owner))
        return;
    for (const RnField *field = owner.descriptor->fields; field && field->about.id; field++) {
        if (field->sealed || !suits(field, hint))
            continue;
        char *text = key ? g_strconcat(key, ".", field->about.id, NULL) : g_strdup(field->about.id);
        g_array_append_val(paths, ((RnFieldPath){text, owner.descriptor, key, field, owner.global != NULL}));
    }
}

GArray *rn_scope_list_field_paths(const RnScope *scope, RnHint hint) {
    GArray *paths = g_array_new(FALSE, FALSE, sizeof(RnFieldPath));
    g_array_set_clear_func(paths, clear_path);
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < scope->objects->len; i++)
        for (const char *const *key = ((RnScopeObject *)scope->objects->pdata[i])->components; *key; key++)
            g_hash_table_add(used, (char *)*key);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (hint != RN_HINT_SETTING)
        g_ptr_array_add(keys, NULL);
    rn_table_list_keys(scope->globals, keys);
    rn_table_list_keys(used, keys);
    for (const RnDescriptor *const *at = scope->catalog->descriptors; *at; at++)
        if ((*at)->kind == RN_DESCRIPTOR_SERVICE)
            g_ptr_array_add(keys, (char *)(*at)->id);
    for (unsigned i = 0; i < keys->len; i++)
        add_paths(paths, scope, keys->pdata[i], hint);
    return paths;
}

static char *key_of(const char *path) {
    const char *dot = strchr(path, '.');
    return dot ? g_strndup(path, dot - path) : g_strdup(RN_OBJECT_ID);
}

static const char *field_of(const char *path) {
    const char *dot = strchr(path, '.');
    return dot ? dot + 1 : path;
}

const RnField *rn_scope_find_field_path(const RnScope *scope, const char *path) {
    g_autofree char *key = key_of(path);
    RnOwner owner;
    return find_owner(scope, key, &owner) ? rn_owner_find_field(&owner, field_of(path)) : NULL;
}

char *rn_scope_check_field_path(const RnScope *scope, const char *path, RnHint hint, char **component) {
    g_autofree char *key = key_of(path);
    RnOwner owner;
    *component = NULL;
    if (rn_scope_is_broken(scope, key) || (hint == RN_HINT_SETTING && !strchr(path, '.')))
        return NULL;
    if (!find_owner(scope, key, &owner))
        return g_strdup_printf(_("There is no component, global or service called “%.100s”."), key);
    const RnField *field = rn_owner_find_field(&owner, field_of(path));
    if (!field)
        return g_strdup_printf(_("There is no field “%.100s”."), path);
    if (!suits(field, hint) && !rn_field_is_writable(field))
        return g_strdup_printf(_("“%s” can be read, but not changed."), path);
    if (!suits(field, hint) && hint == RN_HINT_SETTING)
        return g_strdup_printf(_("“%s” is no number, bool or text, so it cannot be a setting."), path);
    if (!suits(field, hint))
        return g_strdup_printf(_("“%s” is of the type %s, and this takes a field of the type %s."), path,
                               rn_scope_spell_type((RnScope *)scope, field->about.type),
                               rn_scope_spell_type((RnScope *)scope, rn_hint_field_type(hint)));
    if (!owner.global && owner.descriptor->kind == RN_DESCRIPTOR_COMPONENT)
        *component = g_steal_pointer(&key);
    return NULL;
}

void rn_scope_suggest_field_path(const RnScope *scope, const char *path, RnHint hint, RnDiagnostics *diagnostics) {
    if (!rn_wants_suggestion(diagnostics))
        return;
    g_autoptr(GArray) paths = rn_scope_list_field_paths(scope, hint);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < paths->len; i++)
        g_ptr_array_add(names, g_array_index(paths, RnFieldPath, i).text);
    rn_report_suggestion(diagnostics, path, names);
}

bool rn_field_path_names(const RnScope *scope, const char *path, const RnGraph *graph, const char *variable) {
    g_autofree char *key = key_of(path);
    RnOwner owner;
    return g_str_equal(field_of(path), variable) && find_owner(scope, key, &owner) && owner.graph &&
           g_str_equal(owner.graph->graph->name, graph->name);
}
