/* What the canvas does differently on the pages that show a tree or machine. */
#pragma once

#include "graph/edit/parts.h"
#include "ui/canvas/canvas-private.h"

/* commands.c. It ends with one that has no name. */
extern const RnCommand rn_brain_commands[];
/* The one selected part, or NULL. */
const RnNode *rn_brain_selected_part(RnCanvas *self);
const RnNode *rn_brain_part_of(RnCanvas *self, const RnBox *box);
/* Ends the step, and selects a part that it added. With `is_named_next` the keyboard goes to the inspector. */
void rn_brain_finish_adding(RnCanvas *self, const char *part, bool is_named_next);
void rn_brain_paste(RnCanvas *self, const char *text);
/* Follows a row of a part to the page that it stands for. */
void rn_brain_follow_link(RnCanvas *self, const RnPort *port);

/* palette.c. A subject, which may be NULL, narrows the palette to the nodes about it. */
void rn_brain_show_palette(RnCanvas *self, RnVec2 at, const char *subject);
void rn_brain_show_tree_palette(RnCanvas *self, RnVec2 at, RnPartSeat seat, const char *subject);
/* Offers what can start at a part's handle: a child, or a transition. */
void rn_brain_use_handle(RnCanvas *self, const RnPort *port);
void rn_brain_choose_wrapper(RnCanvas *self);
void rn_brain_choose_parent(RnCanvas *self);

/* tree-tools.c */
extern const RnTool rn_branch_tool, rn_child_tool;
void rn_brain_click_handle(RnCanvas *canvas, RnGesture *gesture);
/* The seat that a point stands for. It avoids the branch of `moved`, which may be NULL. */
RnPartSeat rn_brain_seat_at(RnCanvas *self, RnVec2 at, const RnBox *moved);
/* Arrows that follow or change the tree's shape. Returns false for any other. */
bool rn_brain_tree_key(RnCanvas *self, RnVec2 direction, GdkModifierType state);

/* machine-tools.c */
extern const RnTool rn_state_tool, rn_label_tool, rn_transition_tool;
/* The innermost state that a point is in, outside the branch of `moved`, which may be NULL. */
RnBox *rn_brain_state_at(RnCanvas *self, RnVec2 at, const RnBox *moved);
/* Adds a state with its header at a point, inside the nest that is there. Runs in an open step, and gives its id. */
const char *rn_brain_add_state(RnCanvas *self, RnEdit edit, RnVec2 at);
