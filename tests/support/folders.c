#include "tests/support/folders.h"

#include <glib/gstdio.h>
#include <string.h>

char *new_scratch_folder(void) {
    g_autoptr(GError) error = NULL;
    char *folder = g_dir_make_tmp("runnel-XXXXXX", &error);
    g_assert_no_error(error);
    return folder;
}

void remove_tree(const char *path) {
    g_autoptr(GDir) entries = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_assert_no_errno(g_remove(path));
}

void put_data(const char *folder, const char *path, const void *data, size_t size) {
    g_autofree char *file = g_build_filename(folder, path, NULL), *parent = g_path_get_dirname(file);
    g_autofree char *draft = g_strconcat(file, ".new", NULL);
    g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
    g_assert_true(g_file_set_contents_full(draft, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_assert_no_errno(g_rename(draft, file));
}

void put_file(const char *folder, const char *path, const char *text) {
    put_data(folder, path, text, strlen(text));
}

const char *find_corpus(void) {
    const char *folder = g_getenv("RUNNEL_CORPUS");
    if (folder && g_file_test(folder, G_FILE_TEST_IS_DIR))
        return folder;
    g_test_skip("There is no corpus.");
    return NULL;
}
