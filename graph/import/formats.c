#include "graph/import/conversion.h"

// clang-format off
#define FORMATS(X) \
    /* Levels */ \
    X(rn_ldtk_format) \
    X(rn_ldtk_json_format) \
    X(rn_tiled_format) \
    X(rn_tiled_json_format) \
    \
    /* Sprite sheets */ \
    X(rn_aseprite_format) \
    X(rn_frame_list_format) \
    X(rn_packed_sheet_format) \
    \
    /* Skeletons */ \
    X(rn_dragonbones_format) \
    X(rn_dragonbones_binary_format) \
    X(rn_spine_format) \
    X(rn_spine_binary_format)
// clang-format on

#define DECLARE(format) extern const RnImportFormat format;
#define ADDRESS(format) &(format),

FORMATS(DECLARE)

const RnImportFormat *const rn_import_formats[] = {FORMATS(ADDRESS) NULL};
