/* Stands in for libFuzzer: runs a harness on each file of a folder, as a test. */
#include "tests/fuzz/fuzz.h"

static void replay(const void *path) {
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GDir) folder = g_dir_open(argv[1], 0, NULL);
    g_assert_nonnull(folder);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *test = g_strconcat("/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), replay, g_free);
    }
    return g_test_run();
}
