#include "graph/import/import.h"

#include "graph/import/sheets/frame-lists.h"
#include "graph/project/file-types.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

/* The disk, whose root is that of the paths, and the file that is being imported, which may have been made up. */
typedef struct {
    char *path;
    GBytes *bytes;
} Source;

static void clear_source(Source *source) {
    g_free(source->path);
    g_bytes_unref(source->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, clear_source)

static bool is_on_disk(const void *source, const char *path) {
    g_autofree char *file = g_strconcat("/", path, NULL);
    return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

static GBytes *read_from_disk(const void *context, const char *path, GError **error) {
    const Source *source = context;
    g_autofree char *file = g_strconcat("/", path, NULL);
    return source->bytes && g_str_equal(path, source->path) ? g_bytes_ref(source->bytes) : rn_read_file(file, error);
}

/* An image that is one of some numbered frames stands for a list of them. */
static void find_frame_list(Source *source) {
    g_autofree char *folder = rn_path_folder(source->path), *absolute = g_strconcat("/", folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(absolute, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_add(names, NULL);
    g_autoptr(GPtrArray) lists = rn_frame_lists_new((const char *const *)names->pdata, rn_path_name(folder));
    for (unsigned i = 0; i < lists->len; i++) {
        const RnFrameList *list = lists->pdata[i];
        if (g_ptr_array_find_with_equal_func(list->images, rn_path_name(source->path), g_str_equal, NULL)) {
            clear_source(source);
            *source = (Source){g_build_filename(folder, list->name, NULL), g_bytes_ref(list->bytes)};
            return;
        }
    }
}

char *rn_import_common_folder(char *const *paths, unsigned count) {
    char *common = rn_path_folder(*paths);
    for (unsigned i = 1; i < count; i++) {
        while (*common && !rn_path_is_within(paths[i], common)) {
            g_autofree char *deeper = common;
            common = rn_path_folder(deeper);
        }
    }
    return common;
}

static const char *path_below(const char *path, const char *folder) {
    return path + strlen(folder) + (*folder != '\0');
}

static void remove_tree(const char *file) {
    g_autoptr(GDir) entries = g_dir_open(file, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *inner = g_build_filename(file, name, NULL);
        remove_tree(inner);
    }
    g_remove(file);
}

/* Whether a project would list a file that had this path. */
static bool check_name(const char *path, GError **error) {
    g_autofree char *clean = g_utf8_validate(path, -1, NULL) ? rn_path_clean(path) : NULL;
    return (g_strcmp0(clean, path) == 0 && *path != '.' && !strstr(path, "/.")) ||
           rn_conversion_fail(error, _("A project cannot use the name “%s”. Rename it."), path);
}

static bool copy_all(const Source *source, char *const *paths, const char *common, const char *to, GError **error) {
    for (; *paths; paths++) {
        const char *below = path_below(*paths, common);
        g_autoptr(GBytes) bytes = check_name(below, error) ? read_from_disk(source, *paths, error) : NULL;
        g_autofree char *copy = g_build_filename(to, below, NULL);
        if (!bytes || !rn_write_bytes(copy, bytes, error))
            return false;
    }
    return true;
}

/* Gives the path that it gets. */
static char *move_in(const char *staging, const char *root, const char *folder, const char *name, GError **error) {
    g_autofree char *parent = g_build_filename(root, folder, NULL);
    for (unsigned number = 1;; number++) {
        g_autofree char *own = number > 1 ? g_strdup_printf("%s %u", name, number) : g_strdup(name);
        g_autofree char *file = g_build_filename(parent, own, NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            continue;
        if (g_mkdir_with_parents(parent, 0777) == 0 && g_rename(staging, file) == 0)
            return g_build_filename(folder, own, NULL);
        rn_set_file_error(error, file, errno);
        return NULL;
    }
}

const RnImportFormat *rn_import_format_on_disk(const char *file) {
    g_autoptr(GBytes) bytes = rn_import_may_know(file) && !rn_document_ending(file) ? rn_read_file(file, NULL) : NULL;
    return bytes ? rn_import_format_of(file, bytes) : NULL;
}

char *rn_import_file(const char *file, const char *root, const char *folder, char **top, GHashTable *copied,
                     RnDiagnostics *diagnostics, GError **error) {
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    g_auto(Source) source = {g_strdup(absolute + strspn(absolute, "/")), rn_read_file(absolute, error)};
    if (!source.bytes)
        return NULL;
    if (rn_asset_hint(file) == RN_HINT_IMAGE)
        find_frame_list(&source);
    const char *path = source.path;
    const RnImportFormat *format = rn_import_format_of(path, source.bytes);
    if (!format)
        rn_conversion_fail(error, _("It is not a level, a sprite sheet or a skeleton that Runnel can read."));
    g_autoptr(RnPackage) trial = rn_package_new();
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!format ||
        !rn_convert(format, (RnFiles){is_on_disk, read_from_disk, &source}, path, trial, used, diagnostics, error))
        return NULL;

    /* A project leaves hidden folders out, so it never sees half of an import. */
    g_autofree char *staging = g_build_filename(root, ".import-XXXXXX", NULL), *name = rn_path_title(path);
    if (!g_mkdtemp_full(staging, 0777)) {
        rn_set_file_error(error, root, errno);
        return NULL;
    }
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(used, NULL);
    g_autofree char *common = rn_import_common_folder(paths, g_hash_table_size(used));
    *top = copy_all(&source, paths, common, staging, error) ? move_in(staging, root, folder, name, error) : NULL;
    if (!*top)
        remove_tree(staging);
    for (char **each = paths; *top && copied && *each; each++)
        g_hash_table_add(copied, g_strconcat("/", *each, NULL));
    return *top ? g_build_filename(*top, path_below(path, common), NULL) : NULL;
}
