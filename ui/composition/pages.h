/* The editors of effects and timelines. Each has a tab beside the graphs', and its options are in the inspector. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_EFFECT_PAGE (rn_effect_page_get_type())
G_DECLARE_FINAL_TYPE(RnEffectPage, rn_effect_page, RN, EFFECT_PAGE, RnPanel)

#define RN_TYPE_TIMELINE_PAGE (rn_timeline_page_get_type())
G_DECLARE_FINAL_TYPE(RnTimelinePage, rn_timeline_page, RN, TIMELINE_PAGE, RnPanel)

GtkWidget *rn_effect_page_new(RnWorkspace *workspace, RnDocument *effect);
GtkWidget *rn_timeline_page_new(RnWorkspace *workspace, RnDocument *timeline);
