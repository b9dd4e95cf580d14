/* What the files of the stage share. */
#pragma once

#include "graph/edit/scene/placing.h"
#include "runtime/schema/i18n.h"
#include "ui/stage/marks.h"
#include "ui/stage/painter.h"
#include "ui/stage/stage.h"
#include "ui/widgets/navigator.h"
#include "ui/widgets/widgets.h"

typedef enum {
    RN_HOLD_NOTHING,
    RN_HOLD_GRIP,
    RN_HOLD_BAND,
} RnHoldKind;

/* What the pointer has hold of, from a press to its release. */
typedef struct {
    RnHoldKind kind;
    int grip;        /* An index, since the grips are made anew if the tree is; −1 for the objects themselves. */
    RnVec2 from, to; /* In the world. */
    GdkModifierType keys;
    bool has_moved;
    char *clicked; /* The object to select if it does not move. */
} RnStageHold;

struct _RnStage {
    RnPanel parent;
    GtkWidget *surface; /* Takes the pointer and the keys. */
    GtkWidget *add_button, *prefab_bar;
    GtkLabel *prefab_title;
    GtkWidget *paint_button;
    RnTilePainter *painter;
    GMenuModel *view_menu;
    GSimpleActionGroup *actions;
    RnNavigator navigator;
    RnScenery *scenery;
    bool is_stale;
    bool is_posed; /* The scenery shows a timeline at its playhead. */
    RnDocument *shown;
    RnDocument *last_scene; /* To go back to from a prefab. */
    GHashTable *lenses;     /* Those that the designer chose, by document. */
    RnGrips *grips;         /* Of the selection as the document has it; made on demand. */
    double grips_zoom;
    int hot;
    RnStageHold hold;
    RnVec2 menu_point; /* In the world, while the context menu's choice may need it. */
    bool has_menu_point;
    unsigned repaint_tick;
};

/* stage.c */
/* The current tree, with the scenery brought up to date with it; or NULL. */
RnSceneTree *rn_stage_tree(RnStage *self);
const RnGrips *rn_stage_grips(RnStage *self);
RnRect rn_stage_bounds(RnStage *self);
/* 0 while snapping is off. */
double rn_stage_grid(RnStage *self);
void rn_stage_fit(RnStage *self, bool to_selection);
void rn_stage_select(RnStage *self, const GPtrArray *objects);

/* pointer.c */
void rn_stage_listen(RnStage *self);
/* The drag under way, or false if there is none. */
bool rn_stage_get_drag(RnStage *self, RnGripDrag *drag);
/* Whether a drag moves too many objects to draw them as it goes. */
bool rn_stage_drag_is_heavy(RnStage *self);

/* commands.c */
void rn_stage_add_actions(RnStage *self);
void rn_stage_update_actions(RnStage *self);
RnEdit rn_stage_begin(RnStage *self, const char *label);
/* Ends the step unless there is an error, and selects `ids`. It takes both; either may be NULL. */
void rn_stage_end(RnStage *self, GPtrArray *ids, GError *error);
/* Takes the changes, and makes one step of them. */
void rn_stage_change(RnStage *self, const char *label, const char *merge_key, GArray *changes);

/* adding.c */
void rn_stage_offer_presets(RnStage *self);
void rn_stage_paste(RnStage *self);
void rn_stage_accept_drops(RnStage *self);

/* menu.c */
/* Gives each item's "accel" its effect, so that a key is declared once, beside its label. */
void rn_add_menu_shortcuts(GtkShortcutController *controller, GMenuModel *menu);
