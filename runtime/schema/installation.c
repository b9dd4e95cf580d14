#include "runtime/schema/installation.h"

#include "runtime/schema/i18n.h"
#include "target.h"

#include <locale.h>

bool rn_is_sandboxed(void) {
    return g_file_test(RN_SANDBOX_INFO, G_FILE_TEST_EXISTS);
}

char *rn_program_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? g_path_get_dirname(program) : g_strdup(RN_BIN_DIR);
}

/* The first two paths lead from the folder above the program's. */
static char *find_folder(const char *in_build, const char *in_prefix, const char *configured) {
    g_autofree char *programs = rn_program_folder(), *above = g_path_get_dirname(programs);
    g_autofree char *mark_of_build = g_build_filename(above, "meson-info", NULL);
    if (g_str_equal(programs, RN_BIN_DIR))
        return g_strdup(configured);
    return g_build_filename(above, g_file_test(mark_of_build, G_FILE_TEST_IS_DIR) ? in_build : in_prefix, NULL);
}

char *rn_locale_folder(void) {
    return find_folder("po", "share/locale", RN_LOCALE_DIR);
}

char *rn_settings_schema_folder(void) {
    return find_folder("data", "share/glib-2.0/schemas", RN_SCHEMA_DIR);
}

void rn_i18n_start(void) {
    g_autofree char *folder = rn_locale_folder();
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    /* It sets no default domain. With one, GTK 4.8 would ignore a language that we lack, and so its direction. */
}
