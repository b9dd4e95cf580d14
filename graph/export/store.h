/* The two ways in which Flatpak is told how a game runs: an installed app's metadata, and a store's manifest. */
#pragma once

#include "graph/export/needs.h"
#include "graph/export/payload.h"

#define RN_FLATPAK_BRANCH "stable"
/* The folder, beside the manifest or the metadata, that becomes /app. */
#define RN_FLATPAK_FILES "files"

typedef struct {
    const char *id;
    const char *runtime; /* NAME//VERSION */
    RnNeeds needs;
} RnSandbox;

/* The runtime that this program is running on, or else the one that its own manifest names. */
char *rn_flatpak_own_runtime(void);
bool rn_flatpak_is_runtime(const char *text);

GBytes *rn_flatpak_metadata(const RnSandbox *sandbox);
/* It installs each file of `files`, from RN_FLATPAK_FILES. */
GBytes *rn_flatpak_manifest(const RnSandbox *sandbox, RnPayload *files);
