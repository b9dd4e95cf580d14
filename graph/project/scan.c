#include "graph/project/scan.h"

#include "graph/project/document.h"
#include "runtime/schema/i18n.h"
#include "runtime/schema/literal.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

RnStamp rn_stamp_of(const char *file) {
    GStatBuf status;
    if (g_stat(file, &status) != 0)
        return (RnStamp){0};
    return (RnStamp){status.st_ctim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_ctim.tv_nsec, status.st_size,
                     (gint64)status.st_ino};
}

bool rn_stamps_equal(const RnStamp *a, const RnStamp *b) {
    return a && b && a->changed == b->changed && a->size == b->size && a->inode == b->inode;
}

GHashTable *rn_stamps_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void scan_folder(const RnScan *scan, const char *path);

static void skip(const RnScan *scan, const char *path, const char *reason) {
    g_autofree char *name = g_filename_display_name(path);
    rn_report(scan->diagnostics, RN_PROBLEM_SKIPPED_FILE, (RnPlace){.file = name}, "%s", reason);
}

bool rn_scan_ignores(const char *name) {
    return *name == '.' || g_str_has_suffix(name, "~") || g_str_has_suffix(name, ".runnel") ||
           g_str_has_suffix(name, ".rnb");
}

/* A link that led elsewhere would let a downloaded project ship its user's private files in a game. */
static bool leads_to_own_file(const RnScan *scan, const char *link) {
    g_autofree char *target = realpath(link, NULL);
    return target && g_str_has_prefix(target, scan->root) && target[strlen(scan->root)] == '/' &&
           g_file_test(target, G_FILE_TEST_IS_REGULAR);
}

static void scan_entry(const RnScan *scan, const char *path) {
    g_autofree char *file = g_build_filename(scan->root, path, NULL);
    g_autofree char *clean = rn_path_clean(path);
    GStatBuf status;
    if (g_lstat(file, &status) != 0)
        return;
    if (!g_utf8_validate(path, -1, NULL) || g_strcmp0(clean, path) != 0) {
        skip(scan, path, _("This is left out, because a project cannot use its name. Rename it."));
    } else if (S_ISLNK(status.st_mode) && !leads_to_own_file(scan, file)) {
        skip(scan, path, _("This link is left out, because it does not lead to a file in the project. Copy it in."));
    } else if (S_ISDIR(status.st_mode)) {
        g_autofree char *settings = g_build_filename(file, RN_SETTINGS_FILE, NULL);
        if (g_file_test(settings, G_FILE_TEST_EXISTS))
            return;
        g_ptr_array_add(scan->folders, g_strdup(path));
        scan_folder(scan, path);
    } else if (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)) {
        RnStamp stamp = rn_stamp_of(file);
        g_ptr_array_add(scan->files, g_strdup(path));
        g_hash_table_insert(scan->stamps, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
    }
}

static void scan_folder(const RnScan *scan, const char *path) {
    g_autofree char *folder = g_build_filename(scan->root, path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries)
        skip(scan, *path ? path : ".", error->message);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (!rn_scan_ignores(name))
            scan_entry(scan, entry);
    }
}

void rn_scan(const RnScan *scan) {
    scan_folder(scan, "");
}
