/* Reading a cell as a value. A spreadsheet spells numbers and truth in its user's language. */
#pragma once

#include "runtime/schema/descriptor.h"

/* How one sheet spells numbers. */
typedef struct {
    char separator;
    bool has_decimal_point, has_decimal_comma; /* Some cell leaves no doubt of it. */
} RnNumberStyle;

/* Learns from a cell that should hold a number. 1.234 can mean two things, but not in a sheet that also has 0,5. */
void rn_number_style_learn(RnNumberStyle *style, const char *cell);

/* The clean literal of a cell that is not empty; or NULL, with a sentence in `*problem`. */
JsonNode *rn_cell_to_literal(const char *cell, const RnType *type, const RnNumberStyle *style, char **problem);
