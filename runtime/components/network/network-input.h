/* Network Input, for the keys and taps that fire it. */
#pragma once

#include "runtime/world/component.h"

extern const RnDescriptor rn_network_input_component;
