/* The keys that cannot be chosen by pressing them: those of a gamepad, which the designer may not own, and fingers. */
#pragma once

#include "ui/widgets/row.h"

/* Adds a row for each, with its name as the `item`. */
void rn_rows_add_controls(GPtrArray *rows);
