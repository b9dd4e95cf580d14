#include "runtime/schema/easings.h"

#include <stddef.h>

#define NAMES(name, shape) "easeIn" name, "easeOut" name, "easeInOut" name,

const char *const rn_easings[] = {"linear", "constant", RN_EASING_SHAPES(NAMES) NULL};
