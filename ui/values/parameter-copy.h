/* A graph's parameters and types last only as long as their scope, which each edit replaces. Widgets keep copies. */
#pragma once

#include "runtime/schema/descriptor.h"

/* These add the blocks that they allocate to `blocks`, which frees them with g_free(). */
const RnParameter *rn_parameter_copy(const RnParameter *parameter, GPtrArray *blocks);
const char *rn_string_copy(const char *text, GPtrArray *blocks);

/* Appends a text that is the same for two parameters only if one editor can serve both. */
void rn_parameter_fingerprint(const RnParameter *parameter, GString *out);
