/* Formulas that are worked out against a live world, for watches, conditions and the console.
 *
 * One comes as a build of the whole game with one more handler, of RN_CONSOLE_MESSAGE, which prints its value. That
 * code runs in a VM of its own, so it can run while the game's is stopped in the middle of a tick. */
#pragma once

#include "runtime/world/object.h"
#include "vm/debug.h"

typedef struct RnFormula RnFormula;

/* Fails unless the build's graphs have the variables that the world's have. It must be freed before the world is edited
 * or freed. */
RnFormula *rn_formula_new(RnWorld *world, RnPackage *package, GError **error);
void rn_formula_free(RnFormula *self);

/* Gives the printed value. `args` are for the handler's parameters. */
char *rn_formula_evaluate(RnFormula *self, RnScript *script, const RnTypedValue *args, uint32_t count, GError **error);
