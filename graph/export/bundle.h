/* Writes a .flatpak file, which is an OSTree commit in the form of a static delta from nothing.
 *
 * Neither `flatpak build-bundle` nor libostree will do: both stamp the file with the time, so that no two are equal,
 * and the editor's own sandbox has neither. The tests have both of them read what this writes. */
#pragma once

#include "graph/export/payload.h"

typedef struct {
    const char *ref; /* app/ID/ARCH/BRANCH */
    RnPayload *tree; /* metadata, files/… and export/… */
    GBytes *catalog; /* What a software centre shows before it installs the bundle. */
    GBytes *icon_64, *icon_128;
} RnBundle;

GBytes *rn_bundle_write(const RnBundle *bundle);
