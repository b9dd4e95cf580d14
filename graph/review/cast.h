/* A project's cast: which sets of components its graphs find themselves among. It is all that a scope knows of scenes,
 * and in a large project most of the work of making one, so it can be kept from one scope to the next. */
#pragma once

#include "graph/project/project.h"

/* Of GStrv: an object's name, and then the keys of its components and the names of its brains. */
GPtrArray *rn_cast_new(const RnProject *project, const RnCatalog *catalog);
bool rn_casts_equal(const GPtrArray *a, const GPtrArray *b);
