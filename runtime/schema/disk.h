/* Whole files: reading never waits on a pipe, and a crash or a full disk never leaves half of one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The error is a sentence that does not name the file. */
GBytes *rn_read_file(const char *path, GError **error);

/* Replaces a file atomically, making its folder if need be. Keeps its permissions and any link that leads to it, and
 * leaves a read-only file alone. */
bool rn_write_file(const char *path, const void *data, size_t size, GError **error);
bool rn_write_bytes(const char *path, GBytes *bytes, GError **error);

/* Sets `error` to "PATH: cause" for an errno value, and returns false. */
bool rn_set_file_error(GError **error, const char *path, int cause);
