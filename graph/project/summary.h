/* Literals as a designer reads them, on the canvas, in the inspector and in the help. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/json.h"

/* A new string of a few words, with the unit. A NULL literal stands for the default. */
char *rn_literal_summary(const RnParameter *parameter, JsonNode *literal);
