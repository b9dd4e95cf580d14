/* Literals: the JSON that scenes, pins and variables spell values in.
 *
 *   bool, number, text   themselves            color         "#rrggbb" or "#rrggbbaa"
 *   vec2                 [x, y]                enum, choice  its name
 *   object               an id; null is none   asset         a path from the project's root
 *   list                 an array              map, record   an object; missing members are empty
 */
#pragma once

#include "runtime/schema/descriptor.h"

/* Gives the clean spelling of a literal as someone typed it ("12" for 12, another letter case, #rgb). If it is not a
 * value of the parameter's type and choices, or is an asset path that leaves the project, returns NULL and sets
 * `*problem` to a translated sentence with a suggestion. Ranges are left to the caller. */
JsonNode *rn_literal_clean(const RnParameter *parameter, JsonNode *literal, char **problem);

/* The parameter's default as a clean literal. */
JsonNode *rn_literal_default(const RnParameter *parameter);

/* No literal spells that default. */
static inline bool rn_parameter_defaults_to_self(const RnParameter *parameter) {
    return parameter->type->kind == RN_TYPE_OBJECT && g_strcmp0(parameter->default_text, "self") == 0;
}

/* What an object that anyone typed, or NULL, has for a number, bool or choice: within its range, or else its default. A
 * choice gives its index. */
double rn_parameter_read(const RnParameter *about, JsonObject *holder);
/* The same for a text, which is borrowed. The default is "". */
const char *rn_parameter_read_text(const RnParameter *about, JsonObject *holder);

typedef RnHandle (*RnObjectFinder)(void *context, const char *id);

/* Makes the owned value of a clean literal; what does not fit the type comes out empty. A choice stays text.
 * `find_object` is optional. */
RnValue rn_literal_to_value(RnHeap *heap, const RnType *type, JsonNode *literal, RnObjectFinder find_object,
                            void *context);

/* Reads #rgb, #rrggbb or #rrggbbaa in either case. */
bool rn_color_parse(const char *text, RnColor *color);
/* "#rrggbb", or "#rrggbbaa" if it is not opaque. */
char *rn_color_to_string(RnColor color);

/* Reads a whole text as a finite decimal number, with blanks around it allowed. */
bool rn_number_parse(const char *text, double *number);

/* Gives a path from the project's root with forward slashes and no "." or "..", or NULL if it leaves the project. */
char *rn_path_clean(const char *path);
/* Whether values of the type are such paths. */
bool rn_type_is_asset(const RnType *type);
