#pragma once

#include "ui/workspace/play/traps.h"

/* Asks when a node's breakpoint should stop, and adds one if it has none. `owner` is a widget. */
void rn_ask_for_condition(void *owner, RnTraps *traps, RnDocument *graph, const char *node);
