/* Fonts that a game brings with it. */
#pragma once

#include <pango/pango.h>

/* What a map from rn_font_map_new() calls its font, so that no installed one can be taken for it. */
#define RN_OWN_FONT_FAMILY "Runnel Own Font"

/* A font map with the font in a TrueType or OpenType file, and the installed fonts for the letters that it lacks.
 * Fontconfig reads only files, so this keeps a copy in the user's cache folder. */
PangoFontMap *rn_font_map_new(GBytes *file, GError **error);
