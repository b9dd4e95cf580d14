/* The copy of this installation's player that goes into an export. */
#pragma once

#include "graph/export/payload.h"

/* Adds bin/runnel-player, the libraries that a desktop cannot be expected to have, its translations and its licence. */
bool rn_payload_add_player(RnPayload *payload, GError **error);
