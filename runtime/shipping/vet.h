/* The last look at a game before it ships. */
#pragma once

#include "runtime/world/world.h"

/* Loads it into a world, which finds what only the runtime can. Returns false if that reported an error. */
bool rn_vet_game(RnPackage *package, const RnCatalog *catalog, RnDiagnostics *diagnostics);
