/* What a built game needs from outside its sandbox. */
#pragma once

#include "runtime/schema/descriptor.h"
#include "runtime/schema/package.h"

typedef enum {
    RN_NEED_WINDOW = 1 << 0,
    RN_NEED_SOUND = 1 << 1,
    RN_NEED_GAMEPADS = 1 << 2,
    RN_NEED_NETWORK = 1 << 3,
} RnNeeds;

RnNeeds rn_game_needs(const RnPackage *package, const RnCatalog *catalog);

/* A permission of Flatpak's: --OPTION=VALUE in a manifest, and an item of the list `key` in an app's metadata. */
typedef struct {
    RnNeeds need;
    const char *option, *key, *value;
} RnPermission;

/* Ends with a NULL option. */
extern const RnPermission rn_permissions[];
