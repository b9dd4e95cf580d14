/* What the interface needs of Text. */
#pragma once

#include "runtime/world/component.h"

/* Whether a point of an object's own space is on its text. It goes by a typical letter's width and not by the font, so
 * that the answer is the same on every machine. */
bool rn_text_holds_point(const RnObject *object, RnVec2 point);
