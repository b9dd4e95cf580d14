/* The debugger's parts of the window. Each follows its workspace's play. */
#pragma once

#include "ui/workspace/panel.h"

/* Over the game: why it is not simply playing, and the way on. */
#define RN_TYPE_BANNER (rn_banner_get_type())
G_DECLARE_FINAL_TYPE(RnBanner, rn_banner, RN, BANNER, RnPanel)

/* Over the canvas: the object that is watched, and the buttons that step a stopped run. */
#define RN_TYPE_WATCH_BAR (rn_watch_bar_get_type())
G_DECLARE_FINAL_TYPE(RnWatchBar, rn_watch_bar, RN, WATCH_BAR, RnPanel)

/* The call stack, waiting runs, values, watches and breakpoints. */
#define RN_TYPE_RUN_PANEL (rn_run_panel_get_type())
G_DECLARE_FINAL_TYPE(RnRunPanel, rn_run_panel, RN, RUN_PANEL, RnPanel)

#define RN_TYPE_TIMELINE (rn_timeline_get_type())
G_DECLARE_FINAL_TYPE(RnTimeline, rn_timeline, RN, TIMELINE, RnPanel)

/* The game is profiled while this shows. */
#define RN_TYPE_PROFILER (rn_profiler_get_type())
G_DECLARE_FINAL_TYPE(RnProfiler, rn_profiler, RN, PROFILER, RnPanel)

/* The card that answers "Why?". */
#define RN_TYPE_ANSWER_CARD (rn_answer_card_get_type())
G_DECLARE_FINAL_TYPE(RnAnswerCard, rn_answer_card, RN, ANSWER_CARD, RnPanel)

/* Parts of those. The first is the timeline's lanes, along which the designer scrubs. */
#define RN_TYPE_TRACK (rn_track_get_type())
G_DECLARE_FINAL_TYPE(RnTrack, rn_track, RN, TRACK, RnPanel)

#define RN_TYPE_FRAME_CHART (rn_frame_chart_get_type())
G_DECLARE_FINAL_TYPE(RnFrameChart, rn_frame_chart, RN, FRAME_CHART, RnPanel)

typedef struct {
    const char *title; /* Untranslated. */
    const char *icon, *icon_class;
    RnHue hue;
} RnNoticeLook;

extern const RnNoticeLook rn_notice_looks[RN_NOTICE_KINDS];
