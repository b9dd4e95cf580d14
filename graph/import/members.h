/* Reading the JSON of other tools, in which anything may be absent or of another type. Every object may be NULL. */
#pragma once

#include "graph/import/conversion.h"
#include "runtime/schema/json.h"
#include "vm/value.h"

/* These give a new object. They fail with the file's name, the line and the cause. */
char *rn_import_decode(GBytes *bytes, const char *path, GError **error);
JsonObject *rn_import_parse_json(RnConversion *conversion, const char *text, const char *path, GError **error);
JsonObject *rn_import_read_json(RnConversion *conversion, GBytes *bytes, const char *path, GError **error);
/* For a root of any kind. Each parsing adds one file to the conversion's origins. */
JsonNode *rn_import_parse_node(RnConversion *conversion, const char *text, const char *path, RnDiagnostics *problems);

JsonNode *rn_member(JsonObject *object, const char *key);

/* A number may be in quotes, as XML's are. */
bool rn_node_as_number(JsonNode *node, double *number);
/* These warn of anything else but null, and read it as absent. A node's `key`, for the message, may be NULL. */
double rn_node_number(RnConversion *conversion, JsonNode *node, const char *key, double otherwise);
/* It is brought within a level's reach. */
double rn_member_number(RnConversion *conversion, JsonObject *object, const char *key, double otherwise);
RnVec2 rn_member_pair(RnConversion *conversion, JsonObject *object, const char *x, const char *y, double otherwise);
/* The two numbers of an array that start at `first`. */
RnVec2 rn_member_point(RnConversion *conversion, JsonObject *object, const char *key, unsigned first);
/* A whole number of 32 bits, or else 0. */
guint32 rn_node_word(RnConversion *conversion, JsonNode *node, const char *key);
guint32 rn_member_word(RnConversion *conversion, JsonObject *object, const char *key);

/* A flag is true or false in any letter case, or a number. These warn of anything else as those for numbers do. */
bool rn_node_flag(RnConversion *conversion, JsonNode *node, const char *key, bool otherwise);
bool rn_member_flag(RnConversion *conversion, JsonObject *object, const char *key, bool otherwise);

/* Never NULL. */
const char *rn_member_text(JsonObject *object, const char *key);
bool rn_member_is(JsonObject *object, const char *key, const char *text);
JsonObject *rn_member_object(JsonObject *object, const char *key);

/* Goes through an array, and gives NULL as the `object` of what is none:
 *
 *   for (RnEach layer = rn_each(map, "layers"); rn_each_next(&layer);) */
typedef struct {
    JsonArray *array;
    unsigned count, taken;
    JsonNode *node;
    JsonObject *object;
} RnEach;

RnEach rn_each(JsonObject *object, const char *key);
bool rn_each_next(RnEach *each);
