/* The names that a mistaken one is compared with. */
#include "graph/check/names.h"

#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void rn_table_list_keys(GHashTable *table, GPtrArray *names) {
    unsigned count;
    g_autofree void **keys = g_hash_table_get_keys_as_array(table, &count);
    qsort(keys, count, sizeof *keys, compare_names);
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(names, keys[i]);
}

void rn_scope_list_owners(const RnScope *scope, GPtrArray *names) {
    rn_table_list_keys(scope->globals, names);
    rn_table_list_keys(scope->graphs_by_name, names);
    rn_table_list_keys(scope->descriptors, names);
}

void rn_descriptor_list_parts(const RnDescriptor *descriptor, RnNodeKind kind, GPtrArray *names) {
    bool is_access = kind == RN_NODE_GET || kind == RN_NODE_SET,
         is_call = kind == RN_NODE_CALL || kind == RN_NODE_AWAIT;
    for (const RnField *field = descriptor->fields; is_access && field && field->about.id; field++)
        if (!field->sealed)
            g_ptr_array_add(names, (char *)field->about.id);
    for (const RnMember *member = descriptor->members; is_call && member && member->id; member++)
        if (!(member->flags & RN_MEMBER_HIDDEN))
            g_ptr_array_add(names, (char *)member->id);
    for (const RnEvent *event = descriptor->events; !is_access && !is_call && event && event->id; event++)
        if (!event->hidden)
            g_ptr_array_add(names, (char *)event->id);
}

void rn_parameters_list_ids(const RnParameter *parameters, GPtrArray *names) {
    for (; parameters && parameters->id; parameters++)
        g_ptr_array_add(names, (char *)parameters->id);
}
