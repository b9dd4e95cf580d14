#include "runtime/schema/disk.h"

#include "runtime/schema/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

bool rn_set_file_error(GError **error, const char *path, int cause) {
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "%s: %s.", name, g_strerror(cause));
    return false;
}

static GBytes *refuse_to_read(GError **error, GFileError code, const char *cause) {
    g_set_error(error, G_FILE_ERROR, code, _("This file cannot be read: %s."), cause);
    return NULL;
}

GBytes *rn_read_file(const char *path, GError **error) {
    GStatBuf status;
    int cause = g_stat(path, &status) == 0 && g_access(path, R_OK) == 0 ? 0 : errno;
    if (cause != 0)
        return refuse_to_read(error, g_file_error_from_errno(cause), g_strerror(cause));
    if (!S_ISREG(status.st_mode))
        return refuse_to_read(error, G_FILE_ERROR_INVAL, _("It is not an ordinary file"));
    char *contents;
    size_t size;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size) : NULL;
}

/* These give an errno value, or 0. */

static int write_all(int file, const char *data, size_t size) {
    while (size > 0) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            return errno;
        data += MAX(count, 0);
        size -= (size_t)MAX(count, 0);
    }
    return 0;
}

/* The temporary file is hidden, so that one that a crash leaves behind is no part of a project. `old` may be NULL. */
static int replace(const char *path, const GStatBuf *old, const void *data, size_t size) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".runnel-XXXXXX", NULL);
    int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0)
        return errno;
    /* This may fail, since some file systems have no permissions. */
    if (old)
        fchmod(file, old->st_mode & 0777);
    int cause = write_all(file, data, size);
    /* Otherwise a power cut could leave neither the old content nor the new. */
    if (cause == 0 && old && fsync(file) != 0 && errno != EINVAL)
        cause = errno;
    if (close(file) != 0 && cause == 0)
        cause = errno;
    if (cause == 0 && g_rename(temporary, path) != 0)
        cause = errno;
    if (cause != 0)
        g_unlink(temporary);
    return cause;
}

bool rn_write_file(const char *path, const void *data, size_t size, GError **error) {
    g_autofree char *existing = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    GStatBuf status = {0};
    if (existing ? g_stat(existing, &status) != 0 || g_access(existing, W_OK) != 0
                 : g_mkdir_with_parents(folder, 0777) != 0)
        return rn_set_file_error(error, path, errno);
    if (existing && !S_ISREG(status.st_mode))
        return rn_set_file_error(error, path, S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    int cause = replace(existing ? existing : path, existing ? &status : NULL, data, size);
    return cause == 0 || rn_set_file_error(error, path, cause);
}

bool rn_write_bytes(const char *path, GBytes *bytes, GError **error) {
    return rn_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
