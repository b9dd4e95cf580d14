#include "runtime/render/fonts.h"

#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FcConfig, FcConfigDestroy)

/* Cairo caches faces by file name, so the name has to follow from the content. */
static char *store(GBytes *file, GError **error) {
    g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "runnel", "fonts", name, NULL);
    g_autoptr(GBytes) stored = rn_read_file(path, NULL);
    return (stored && g_bytes_equal(stored, file)) || rn_write_bytes(path, file, error) ? g_steal_pointer(&path) : NULL;
}

PangoFontMap *rn_font_map_new(GBytes *file, GError **error) {
    g_autofree char *path = store(file, error);
    if (!path)
        return NULL;
    g_autoptr(FcConfig) config = FcInitLoadConfigAndFonts();
    FcFontSet *own =
        config && FcConfigAppFontAddFile(config, (FcChar8 *)path) ? FcConfigGetFonts(config, FcSetApplication) : NULL;
    g_autoptr(PangoFontMap) map =
        own && own->nfont > 0 ? pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT) : NULL;
    if (!map) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("It is damaged, or is not a TrueType or OpenType font."));
        return NULL;
    }
    for (int i = 0; i < own->nfont; i++) {
        FcPatternDel(own->fonts[i], FC_FAMILY);
        FcPatternAddString(own->fonts[i], FC_FAMILY, (const FcChar8 *)RN_OWN_FONT_FAMILY);
    }
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    return g_steal_pointer(&map);
}
