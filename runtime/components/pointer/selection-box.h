/* Selection Box, for its gestures and for the service that passes it the player's input. */
#pragma once

#include "runtime/components/pointer/aim.h"
#include "runtime/components/pointer/selectable.h"
#include "runtime/input/cues.h"

enum {
    RN_CONTROL_GROUPS = 9
};

/* A press of the select binding, until it is let go. */
typedef struct {
    bool is_down, is_box;
    RnKey key;
    RnVec2 start;    /* On the screen. */
    RnVec2 anchor;   /* The same in the world, so that the box grows as the view scrolls. */
    RnHandle camera; /* Whose view it began in. */
    bool can_box;    /* It did not begin on a Draggable. */
} RnSweep;

typedef struct {
    RnComponent base;
    RnText *group, *team, *busy_flag, *box_image;
    RnText *select_binding, *add_binding, *command_binding, *clear_binding, *assign_binding;
    double drag_threshold, click_radius, double_click_seconds, box_slice;
    bool clears_on_miss, is_busy, is_controllable;
    RnColor box_color;

    GArray *announced;                 /* Of RnHandle: the selection as Selection Changed last gave it. */
    GArray *groups[RN_CONTROL_GROUPS]; /* Of RnHandle. These and that are NULL until they are needed. */
    RnSweep sweep;
    RnVec2 box_image_size;
    /* What a second click or press would repeat, and the real tick of the first. */
    RnHandle last_clicked;
    unsigned last_group; /* From 1. */
    gint64 last_time;
} RnSelectionBox;

extern const RnDescriptor rn_selection_box_component;

/* Whether a unit is one that it can select now. */
bool rn_selection_box_manages(const RnSelectionBox *self, const RnSelectable *unit);

/* Says whether to select a unit that the box manages. */
typedef bool (*RnUnitTest)(const RnSelectable *unit, const void *data);

/* Selects those that pass, or none for NULL, and unless it `adds` deselects the rest. Raises the events. */
void rn_selection_box_choose(RnSelectionBox *self, RnUnitTest test, const void *data, bool adds);
/* Raises Selection Changed if it has. */
void rn_selection_box_announce(RnSelectionBox *self);
unsigned rn_selection_box_count(const RnSelectionBox *self);
void rn_selection_box_command(RnSelectionBox *self, RnVec2 point, const RnObject *target);
/* Control groups count from 1. */
void rn_selection_box_keep_group(RnSelectionBox *self, unsigned group);
void rn_selection_box_recall_group(RnSelectionBox *self, unsigned group, bool adds);
/* The middle of those that it could select, if there are any. */
bool rn_selection_box_find_group(const RnSelectionBox *self, unsigned group, RnVec2 *middle);

/* selecting.c */

/* Whether it leaves the pointer alone for now, while it may still heed the keys. */
bool rn_selection_box_is_busy(const RnSelectionBox *self);
/* Returns whether it takes the cue. */
bool rn_selection_box_hear(RnSelectionBox *self, const RnCue *cue, RnAim *aim);
/* For a service's `draw`. */
void rn_selection_box_draw(const RnSelectionBox *self, RnDisplayList *list);
