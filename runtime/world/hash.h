/* For `hash` hooks. Numbers count by their bits. */
#pragma once

#include "vm/value.h"

#include <glib.h>

guint64 rn_hash_number(guint64 hash, double number);
guint64 rn_hash_point(guint64 hash, RnVec2 point);
