/* What tells one build of a game from another, whether it is watchable, optimised or stripped. */
#pragma once

#include "runtime/schema/package.h"

/* A GVariant of type a{ss}, from each part of the build to its digest. A part is an entry that is neither code nor the
 * manifest, a graph, or the settings. The start scene does not count, since a replay has its own. */
GVariant *rn_identity_new(const RnPackage *package);

/* A sentence that names the first part that differs, or NULL if none does. */
char *rn_identity_compare(GVariant *recorded, GVariant *present);
