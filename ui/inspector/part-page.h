/* The inspector's rows that only the parts of a brain have. */
#pragma once

#include "ui/values/sheet.h"

/* What comes before a part's inputs: a state's name. */
void rn_describe_part(RnSheet *sheet, RnDocument *brain, const RnNode *part);
/* What comes after them: a transition's ends, and buttons. */
void rn_describe_part_actions(RnSheet *sheet, RnDocument *brain, const RnNode *part);
