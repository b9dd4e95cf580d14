/* What the host needs of Network Hit. */
#pragma once

#include "runtime/net/requests.h"

extern const RnDescriptor rn_network_hit_component;

/* Damages the object if its own Network Hit allows just that. */
RnRefusal rn_network_hit_answer(RnObject *object, unsigned player, double amount);
