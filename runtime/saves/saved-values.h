/* Flow's values as save data. They are spelled as literals, so records and enums go by their members' names. */
#pragma once

#include "runtime/schema/descriptor.h"

/* An object is saved as none. Gives NULL after failing the run, if the value is too large or deep, or not finite. */
JsonNode *rn_value_to_saved(RnCall *call, const RnType *type, RnValue value);
/* An owned value. What `saved` lacks, or has as another type, comes from the same part of `fallback`. */
RnValue rn_value_from_saved(RnHeap *heap, const RnType *type, JsonNode *saved, RnValue fallback);
