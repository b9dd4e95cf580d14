#include "graph/export/payload.h"

#include "graph/export/export-resources.h"
#include "runtime/schema/disk.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static int compare_paths(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static void free_file(void *file) {
    g_bytes_unref(((RnPayloadFile *)file)->bytes);
    g_free(file);
}

RnPayload *rn_payload_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, free_file);
}

void rn_payload_add(RnPayload *payload, GBytes *bytes, bool is_program, const char *path_format, ...) {
    va_list args;
    va_start(args, path_format);
    RnPayloadFile file = {bytes, is_program};
    g_tree_insert(payload, g_strdup_vprintf(path_format, args), g_memdup2(&file, sizeof file));
    va_end(args);
}

void rn_payload_add_all(RnPayload *payload, const char *prefix, RnPayload *more) {
    for (GTreeNode *each = g_tree_node_first(more); each; each = g_tree_node_next(each)) {
        const RnPayloadFile *file = g_tree_node_value(each);
        rn_payload_add(payload, g_bytes_ref(file->bytes), file->is_program, "%s%s", prefix,
                       (const char *)g_tree_node_key(each));
    }
}

GBytes *rn_bytes_of_text(char *text) {
    return g_bytes_new_take(text, strlen(text));
}

GBytes *rn_export_text(const char *path, const char *const *words) {
    g_autofree char *resource = g_strconcat("/export/", path, NULL);
    g_autoptr(GBytes) text = g_resource_lookup_data(rn_export_get_resource(), resource, 0, NULL);
    if (!words)
        return g_steal_pointer(&text);
    /* A resource's data ends with a zero byte. Every other piece is a name. */
    g_auto(GStrv) pieces = g_strsplit(g_bytes_get_data(text, NULL), "@", -1);
    GString *filled = g_string_new(NULL);
    for (unsigned i = 0; pieces[i]; i++) {
        const char *const *word = words;
        while (i % 2 == 1 && *word && !g_str_equal(*word, pieces[i]))
            word += 2;
        g_assert(*word);
        g_string_append(filled, i % 2 == 1 ? word[1] : pieces[i]);
    }
    return g_string_free_to_bytes(filled);
}

/* Whoever may read it may run it. */
static bool make_runnable(const char *path, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return rn_set_file_error(error, path, errno);
    /* This may fail, since some file systems have no permissions. */
    g_chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2);
    return true;
}

bool rn_payload_write(RnPayload *payload, const char *folder, GError **error) {
    for (GTreeNode *each = g_tree_node_first(payload); each; each = g_tree_node_next(each)) {
        const RnPayloadFile *file = g_tree_node_value(each);
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(each), NULL);
        if (!rn_write_bytes(path, file->bytes, error) || (file->is_program && !make_runnable(path, error)))
            return false;
    }
    return true;
}
