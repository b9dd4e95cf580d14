/* The components and services that this runtime has. */
#pragma once

#include "runtime/schema/descriptor.h"

const RnCatalog *rn_builtin_catalog(void);
