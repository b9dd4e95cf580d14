#include "ui/library/intake.h"

#include "graph/project/file-types.h"
#include "runtime/audio/decode.h"
#include "runtime/render/fonts.h"
#include "runtime/render/images.h"
#include "runtime/schema/disk.h"
#include "runtime/schema/i18n.h"

#include <glib/gstdio.h>
#include <string.h>

static bool check_content(RnHint hint, GBytes *bytes, GError **error) {
    if (hint == RN_HINT_IMAGE) {
        const int any_side = 64;
        cairo_surface_t *image = rn_image_load_within(bytes, any_side, error);
        cairo_surface_destroy(image);
        return image != NULL;
    }
    if (hint == RN_HINT_SOUND)
        return rn_sound_check(bytes, error);
    g_autoptr(PangoFontMap) font = hint == RN_HINT_FONT ? rn_font_map_new(bytes, error) : NULL;
    /* What a table should hold depends on what reads it. */
    return font || hint == RN_HINT_TABLE;
}

char *rn_intake_name(const char *file) {
    /* macOS spells an accent as a mark after its letter, which no path that is typed here would match. */
    g_autofree char *shown = g_filename_display_basename(file);
    char *name = g_utf8_normalize(shown, -1, G_NORMALIZE_NFC);
    for (char *at = name; *at; at++)
        if (g_ascii_iscntrl(*at) || *at == '\\' || (*at == '.' && at == name) || (*at == ':' && at <= name + 1))
            *at = '_';
    return name;
}

char *rn_intake_asset(const char *file, const char *root, const char *folder, bool *is_new, GError **error) {
    g_autofree char *name = rn_intake_name(file), *wanted = g_build_filename(folder, name, NULL);
    RnHint hint = rn_file_hint(name);
    if (!rn_asset_endings(hint)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                            _("It is not an image, a sound, a font, a CSV table, a level, a sprite sheet or a "
                              "skeleton, or a graph, prefab or scene."));
        return NULL;
    }
    g_autoptr(GBytes) bytes = rn_read_file(file, error);
    return bytes && check_content(hint, bytes, error) ? rn_intake_bytes(bytes, root, wanted, is_new, error) : NULL;
}

char *rn_intake_bytes(GBytes *bytes, const char *root, const char *wanted, bool *is_new, GError **error) {
    for (unsigned number = 1;; number++) {
        g_autofree char *path = number == 1 ? g_strdup(wanted) : rn_path_numbered(wanted, number);
        g_autofree char *target = g_build_filename(root, path, NULL);
        GStatBuf status;
        *is_new = g_lstat(target, &status) != 0;
        if (*is_new)
            return rn_write_bytes(target, bytes, error) ? g_steal_pointer(&path) : NULL;
        g_autoptr(GBytes) present = rn_read_file(target, NULL);
        if (present && g_bytes_equal(present, bytes))
            return g_steal_pointer(&path);
    }
}
