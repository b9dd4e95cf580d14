/* Taking out what only a debugger reads. */
#pragma once

#include "runtime/schema/package.h"

/* Leaves out which node each instruction came from. Fails if the package's bytecode is missing or unsound. */
bool rn_strip_code(RnPackage *package, GError **error);

/* An ELF program or library of this machine without its symbols and debug information; or NULL if it is none. */
GBytes *rn_strip_program(GBytes *file);
