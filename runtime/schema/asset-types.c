#include "runtime/schema/asset-types.h"

#include <string.h>

static const struct {
    RnHint hint;
    const char *const *endings;
} asset_types[] = {
    {RN_HINT_IMAGE, RN_CHOICES(".png", ".jpg", ".jpeg", ".svg", ".gif", ".bmp", ".webp")},
    {RN_HINT_SOUND, RN_CHOICES(".wav", ".ogg", ".oga", ".mp3", ".flac", ".opus")},
    {RN_HINT_FONT, RN_CHOICES(".ttf", ".otf")},
    {RN_HINT_TABLE, RN_CHOICES(".csv", ".tsv")},
    {RN_HINT_LEVEL, RN_CHOICES(".tmx", ".tmj", ".world", ".ldtk")},
};

RnHint rn_asset_hint(const char *path) {
    g_autofree char *ending = g_ascii_strdown(strrchr(path, '.') ?: "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(asset_types); i++)
        if (g_strv_contains(asset_types[i].endings, ending))
            return asset_types[i].hint;
    return RN_HINT_NONE;
}

const char *const *rn_asset_endings(RnHint hint) {
    for (size_t i = 0; i < G_N_ELEMENTS(asset_types); i++)
        if (asset_types[i].hint == hint)
            return asset_types[i].endings;
    return NULL;
}
