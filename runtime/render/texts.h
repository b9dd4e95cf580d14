/* Text, laid out by Pango. Fonts start on first use, and layouts are kept from one picture to the next. */
#pragma once

#include "runtime/render/painting.h"

typedef struct RnTexts RnTexts;

/* `package` holds the fonts that the game brings. */
RnTexts *rn_texts_new(RnPackage *package);
void rn_texts_free(RnTexts *texts);
void rn_texts_set_package(RnTexts *texts, RnPackage *package);
/* Keeps letters from shaking. */
void rn_texts_set_calm(RnTexts *texts, bool is_calm);

/* `matrix` leads from the item's space to the device. */
void rn_texts_paint(RnTexts *texts, const RnPainting *painting, const cairo_matrix_t *matrix, const RnItem *item);
/* Forgets the layouts that the picture just finished did not use. */
void rn_texts_end_picture(RnTexts *texts);
