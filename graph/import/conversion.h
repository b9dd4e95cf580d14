/* A conversion: one reading of another tool's file, with all that it refers to, into a package. Importing runs it on
 * the disk to learn which files to copy, and building runs it on the project, so the two cannot disagree.
 *
 * Paths are clean ones from the root of its files. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/diagnostics.h"
#include "runtime/schema/package.h"

#include <cairo.h>
#include <json-glib/json-glib.h>

typedef struct {
    bool (*has)(const void *context, const char *path);
    GBytes *(*read)(const void *context, const char *path, GError **error);
    const void *context;
} RnFiles;

typedef struct RnConversion RnConversion;
typedef struct RnOrigins RnOrigins;

typedef struct {
    const char *name;           /* For rn_translate(). */
    const char *const *endings; /* In lower case. */
    /* Tells it from other files that have one of its endings, as JSON may. NULL if there are none. */
    bool (*recognizes)(GBytes *bytes);
    /* Puts what play needs into the package, under `path` itself. It fails with a sentence that says where and what. */
    bool (*convert)(RnConversion *conversion, const char *path, GBytes *bytes, GError **error);
    RnHint hint; /* The kind of asset that it is: which fields take it, and its icon. */
} RnImportFormat;

/* Ends with NULL. */
extern const RnImportFormat *const rn_import_formats[];
/* Whether its ending makes a file worth reading for rn_import_format_of(). */
bool rn_import_may_know(const char *path);
/* NULL for a file that is no other tool's. */
const RnImportFormat *rn_import_format_of(const char *path, GBytes *bytes);

/* Converts a file, and leaves the package as it was if that fails. `used`, which may be NULL, is a set of paths that
 * gets this one and all that it refers to. */
bool rn_convert(const RnImportFormat *format, RnFiles files, const char *path, RnPackage *package, GHashTable *used,
                RnDiagnostics *diagnostics, GError **error);

/* For formats */

/* The path of a file that `from` refers to, which is looked for beside `from` too. Gives NULL after a warning. */
char *rn_conversion_find(RnConversion *self, const char *from, const char *reference);
/* Whether there is a file, for one that is only guessed at. */
bool rn_conversion_has(const RnConversion *self, const char *path);
/* Fails once a conversion has read too much. */
GBytes *rn_conversion_read(RnConversion *self, const char *path, GError **error);
/* Finds an image and puts it into the package: as it is, or an Aseprite file as a picture that starts with its first
 * frame. Gives its path, or NULL after a warning. */
char *rn_conversion_take_image(RnConversion *self, const char *from, const char *reference);

void rn_conversion_put(RnConversion *self, const char *name, GBytes *bytes);
/* Takes `json`. */
void rn_conversion_put_json(RnConversion *self, const char *name, JsonObject *json);
/* Names something that the file uses and Runnel lacks. Each is reported once. */
void rn_conversion_lack(RnConversion *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Warns, once and with a whole sentence, of a part that the file names and does not have. */
void rn_conversion_miss(RnConversion *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Warns, once and with its file and line, of a value that cannot be used. The parsers add to the origins for this. */
void rn_conversion_ignore(RnConversion *self, JsonNode *value, const char *format, ...) G_GNUC_PRINTF(3, 4);
RnOrigins *rn_conversion_origins(RnConversion *self);

/* Whether the bytes of a JSON file mention a key. */
bool rn_bytes_mention(GBytes *bytes, const char *key);
/* Sets `error`, and returns false. */
bool rn_conversion_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Unpacks zlib or gzip data that must come to exactly `size` bytes, and never takes more. NULL if it does not. */
GBytes *rn_inflate(const void *data, size_t data_size, size_t size);
