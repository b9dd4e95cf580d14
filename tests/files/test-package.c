#include "runtime/schema/package.h"

#include <string.h>

static GBytes *write_package(const char *first, const char *second) {
    g_autoptr(RnPackage) package = rn_package_new();
    const char *names[] = {first, second};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new(names[i], strlen(names[i]) - 1);
        rn_package_set(package, names[i], bytes);
    }
    return rn_package_write(package);
}

static void test_round_trip(void) {
    g_autoptr(GBytes) bytes = write_package("é/b.png", "a");
    g_autoptr(GBytes) other_order = write_package("a", "é/b.png");
    g_assert_true(g_bytes_equal(bytes, other_order));

    g_autoptr(RnPackage) package = rn_package_read(bytes, NULL);
    g_autoptr(GPtrArray) names = rn_package_list(package);
    g_assert_cmpuint(names->len, ==, 2);
    g_assert_cmpstr(names->pdata[0], ==, "a");
    g_assert_cmpuint(g_bytes_get_size(rn_package_get(package, "a")), ==, 0);
    GBytes *entry = rn_package_get(package, "é/b.png");
    g_assert_cmpmem(g_bytes_get_data(entry, NULL), g_bytes_get_size(entry), "é/b.pn", 7);
    g_assert_null(rn_package_get(package, "b"));
}

static void test_damage(void) {
    g_autoptr(GBytes) bytes = write_package("a", "bcd");
    size_t size = g_bytes_get_size(bytes);
    for (size_t at = 0; at < size; at++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(bytes, NULL), at);
        g_assert_null(rn_package_read(cut, &error));
        g_assert_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_DAMAGED);

        char *data = g_memdup2(g_bytes_get_data(bytes, NULL), size);
        data[at] ^= 1;
        g_autoptr(GBytes) flipped = g_bytes_new_take(data, size);
        g_assert_null(rn_package_read(flipped, NULL));
    }
}

static void test_newer(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static("RUNNEL\r\n\7\0\0\0", 12);
    g_assert_null(rn_package_read(bytes, &error));
    g_assert_error(error, RN_PACKAGE_ERROR, RN_PACKAGE_ERROR_NEWER);
    g_assert_nonnull(strstr(error->message, "format 7"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/package/round-trip", test_round_trip);
    g_test_add_func("/package/damage", test_damage);
    g_test_add_func("/package/newer", test_newer);
    return g_test_run();
}
