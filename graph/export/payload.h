/* The files of an export, held in memory until all of them are ready. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GBytes *bytes;
    bool is_program;
} RnPayloadFile;

/* From relative paths, in their order, to RnPayloadFile. */
typedef GTree RnPayload;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnPayload, g_tree_unref)

RnPayload *rn_payload_new(void);
/* Takes the bytes. */
void rn_payload_add(RnPayload *payload, GBytes *bytes, bool is_program, const char *path_format, ...)
    G_GNUC_PRINTF(4, 5);
/* Adds each file of `more`, with `prefix` before its path. */
void rn_payload_add_all(RnPayload *payload, const char *prefix, RnPayload *more);

/* Takes the text. */
GBytes *rn_bytes_of_text(char *text);
/* A text of export.gresource.xml. `words`, which may be NULL, has a name and its value in turn, and ends with NULL.
 * Each value takes the place of @NAME@, and is never itself searched for names. */
GBytes *rn_export_text(const char *path, const char *const *words);

/* Other files in the folder are left alone. */
bool rn_payload_write(RnPayload *payload, const char *folder, GError **error);
