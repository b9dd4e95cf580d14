/* The rows of the library. */
#include "ui/library/library-private.h"

#include "graph/import/import.h"
#include "ui/values/icons.h"
#include "ui/widgets/filter.h"

#include <string.h>

typedef struct {
    const char *path;
    bool is_folder;
    char *key; /* To sort by, so that "rock 2" comes before "rock 10". */
} Entry;

typedef struct {
    const RnProject *project;
    GHashTable *openness;
    GHashTable *contents; /* From a folder's path to an array of Entry. */
    GPtrArray *rows;
} Lister;

static void add_file(const Lister *self, const char *path, unsigned depth, const char *detail) {
    const RnDocument *document = rn_project_find(self->project, path);
    bool is_broken = document && rn_document_is_broken(document);
    g_autofree char *title = document ? rn_path_title(path) : g_strdup(rn_path_name(path));
    rn_rows_add(self->rows, .title = title, .item = path, .depth = depth,
                .detail = detail                                     ? detail
                          : rn_file_kind(path) == RN_FILE_TEXT_GRAPH ? _("Text")
                                                                     : NULL,
                .icon = is_broken                     ? "dialog-error-symbolic"
                        : document && document->graph ? rn_icon_of_graph(document->graph)
                                                      : rn_icon_of_hint(rn_project_file_hint(self->project, path)),
                .icon_class = is_broken ? "error" : NULL);
}

/* The tree */

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->key);
}

static void index_paths(const Lister *self, const GPtrArray *paths, bool are_folders) {
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *folder = rn_path_folder(paths->pdata[i]);
        GArray *entries = g_hash_table_lookup(self->contents, folder);
        if (!entries) {
            entries = g_array_new(FALSE, FALSE, sizeof(Entry));
            g_array_set_clear_func(entries, clear_entry);
            g_hash_table_insert(self->contents, g_steal_pointer(&folder), entries);
        }
        if (rn_file_kind(paths->pdata[i]) != RN_FILE_SETTINGS)
            g_array_append_val(entries, ((Entry){paths->pdata[i], are_folders}));
    }
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    return first->is_folder != second->is_folder ? second->is_folder - first->is_folder
                                                 : strcmp(first->key, second->key);
}

/* A folder starts open if it has a few documents, since those are what a designer goes back to. */
static bool is_open(const Lister *self, const char *folder) {
    const unsigned few = 12;
    void *known = NULL;
    if (g_hash_table_lookup_extended(self->openness, folder, NULL, &known))
        return known != NULL;
    const GPtrArray *documents = rn_project_documents(self->project);
    unsigned count = 0;
    for (unsigned i = 0; i < documents->len; i++)
        count += rn_path_is_within(((RnDocument *)documents->pdata[i])->path, folder);
    bool starts_open = count > 0 && count <= few;
    g_hash_table_insert(self->openness, g_strdup(folder), GINT_TO_POINTER(starts_open));
    return starts_open;
}

static void add_contents(const Lister *self, const char *folder, unsigned depth) {
    GArray *entries = g_hash_table_lookup(self->contents, folder);
    if (!entries)
        return;
    for (unsigned i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        g_autofree char *folded = g_utf8_casefold(rn_path_name(entry->path), -1);
        entry->key = g_utf8_collate_key_for_filename(folded, -1);
    }
    g_array_sort(entries, compare_entries);
    for (unsigned i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (!entry->is_folder) {
            add_file(self, entry->path, depth, NULL);
            continue;
        }
        bool opens = is_open(self, entry->path);
        rn_rows_add(self->rows, .title = rn_path_name(entry->path), .item = entry->path, .depth = depth,
                    .icon = opens ? "folder-open-symbolic" : "folder-symbolic",
                    .number = opens ? RN_ROW_OPEN_FOLDER : RN_ROW_CLOSED_FOLDER);
        if (opens)
            add_contents(self, entry->path, depth + 1);
    }
}

/* Searching */

static void add_matches(const Lister *self, const char *search) {
    g_auto(GStrv) words = rn_filter_words(search);
    const GPtrArray *files = rn_project_files(self->project);
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autofree char *folder = rn_path_folder(path);
        if (rn_filter_passes(words, path) && rn_file_kind(path) != RN_FILE_SETTINGS)
            add_file(self, path, 0, rn_path_name(folder));
    }
}

GPtrArray *rn_library_list_rows(const RnProject *project, GHashTable *openness, const char *search) {
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Lister lister = {project, openness, contents, rn_rows_new()};
    if (*search) {
        add_matches(&lister, search);
    } else {
        index_paths(&lister, rn_project_folders(project), true);
        index_paths(&lister, rn_project_files(project), false);
        add_contents(&lister, "", 0);
    }
    return lister.rows;
}
