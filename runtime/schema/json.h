/* JSON files. Everything that reads or writes JSON goes through here, because json-glib's reader alone is both too
 * strict for files that people type and too lax to be safe, and its writer misspells numbers. */
#pragma once

#include "runtime/schema/encoding.h"

#include <json-glib/json-glib.h>

/* The line on which each value of a parsed file starts. */
typedef struct RnJsonLines RnJsonLines;
void rn_json_lines_free(RnJsonLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RnJsonLines, rn_json_lines_free)
/* 0 if `lines` is NULL or the node was not in the file. */
unsigned rn_json_line(const RnJsonLines *lines, JsonNode *node);

/* Parses decoded text, with comments and trailing commas allowed. Returns NULL after reporting. `lines` is optional. */
JsonNode *rn_json_parse(const char *text, const char *file, RnJsonLines **lines, RnDiagnostics *diagnostics);

/* Writes members in their order, with the shortest numbers that read back exactly, on one line. */
char *rn_json_to_line(JsonNode *node);
/* The same spellings, piece by piece. A number that is not finite is written as null. */
void rn_json_append(GString *out, JsonNode *node);
void rn_json_append_string(GString *out, const char *string);
void rn_json_append_number(GString *out, double number);

/* A copy that shares nothing, unlike json_node_copy(). */
JsonNode *rn_json_copy(JsonNode *node);
JsonNode *rn_json_new_number(double number);
JsonNode *rn_json_new_bool(bool value);
JsonNode *rn_json_new_string(const char *string);
/* These two take what they are given. */
JsonNode *rn_json_new_object(JsonObject *object);
JsonNode *rn_json_new_array(JsonArray *array);

/* These look at a node, which may be NULL, and give false or NULL if it holds something else. */
bool rn_json_is_number(JsonNode *node);
bool rn_json_is_bool(JsonNode *node);
const char *rn_json_as_string(JsonNode *node);
JsonObject *rn_json_as_object(JsonNode *node);
JsonArray *rn_json_as_array(JsonNode *node);

/* A member of an object, which may be NULL; or NULL. */
JsonNode *rn_json_get(JsonObject *object, const char *key);

/* Goes through an object's members in their order, which json_object_iter_next() does not:
 *
 *   for (RnJsonMember member = rn_json_members(object); rn_json_next(&member);)
 *
 * A NULL object has no members. */
typedef struct {
    const char *key;
    JsonNode *value;
    JsonObjectIter iter;
    bool has_object;
} RnJsonMember;

RnJsonMember rn_json_members(JsonObject *object);
bool rn_json_next(RnJsonMember *member);
