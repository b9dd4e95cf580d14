#include "graph/import/origins.h"

typedef struct {
    char *path;
    RnJsonLines *lines;
    GHashTable *added; /* Lines, by JsonNode. */
} File;

struct RnOrigins {
    GArray *files;
};

static void clear_file(void *data) {
    File *file = data;
    g_free(file->path);
    g_clear_pointer(&file->lines, rn_json_lines_free);
    g_hash_table_unref(file->added);
}

RnOrigins *rn_origins_new(void) {
    RnOrigins *self = g_new(RnOrigins, 1);
    self->files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_set_clear_func(self->files, clear_file);
    return self;
}

void rn_origins_free(RnOrigins *self) {
    g_array_unref(self->files);
    g_free(self);
}

void rn_origins_add_file(RnOrigins *self, const char *path, RnJsonLines *lines) {
    const File file = {g_strdup(path), lines, g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_node_unref, NULL)};
    g_array_append_val(self->files, file);
}

void rn_origins_add_value(RnOrigins *self, JsonNode *value, unsigned line) {
    g_hash_table_insert(g_array_index(self->files, File, self->files->len - 1).added, json_node_ref(value),
                        GUINT_TO_POINTER(line));
}

void rn_origins_forget_last_file(RnOrigins *self) {
    g_array_remove_index(self->files, self->files->len - 1);
}

RnPlace rn_origins_find(const RnOrigins *self, JsonNode *value) {
    for (unsigned i = self->files->len; i-- > 0;) {
        const File *file = &g_array_index(self->files, File, i);
        const unsigned line =
            rn_json_line(file->lines, value) ?: GPOINTER_TO_UINT(g_hash_table_lookup(file->added, value));
        if (line > 0)
            return (RnPlace){file->path, line};
    }
    return (RnPlace){0};
}
