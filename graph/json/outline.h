/* What all JSON files of a project share: an object at the top, a format number, and the way they are laid out. */
#pragma once

#include "runtime/schema/json.h"

/* A file that is being read. */
typedef struct {
    const char *file;
    const RnJsonLines *lines;
    RnDiagnostics *diagnostics;
} RnFileOutline;

/* Parses decoded text. Returns NULL after reporting, unless it is an object in a format that we know. */
JsonObject *rn_outline_parse(const char *text, const char *file, RnJsonLines **lines, RnDiagnostics *diagnostics);

/* Reports a value that has the wrong shape, and returns false. */
bool rn_outline_refuse(const RnFileOutline *outline, JsonNode *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* These get a member, or NULL if it is missing or null. They report one of another kind, and return false. */
bool rn_outline_get_string(const RnFileOutline *outline, JsonObject *object, const char *key, const char **string);
bool rn_outline_get_array(const RnFileOutline *outline, JsonObject *object, const char *key, JsonArray **array);
bool rn_outline_get_object(const RnFileOutline *outline, JsonObject *object, const char *key, JsonObject **member);

/* Starts a file's text, up to the end of its format. */
GString *rn_outline_begin(void);
/* Starts a line at the top of the file, up to its value. */
void rn_outline_append_key(GString *out, const char *key);
char *rn_outline_end(GString *out);
