/* The objects of the game that plays, which the outline shows in place of the scene's. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_LIVE_LIST (rn_live_list_get_type())
G_DECLARE_FINAL_TYPE(RnLiveList, rn_live_list, RN, LIVE_LIST, RnPanel)

/* Lists only the objects that have each of these words in their names. */
void rn_live_list_search(RnLiveList *self, const char *query);
