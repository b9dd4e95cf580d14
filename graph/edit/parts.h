/* Commands for the parts of a brain: the nodes of trees, and states and transitions. Those that take an error fail with
 * a sentence for the designer, having changed nothing. */
#pragma once

#include "graph/edit/history.h"
#include "graph/pages/page.h"

/* A place among a part's children. */
typedef struct {
    const char *parent;
    const char *before; /* NULL for the last place. */
} RnPartSeat;

/* Where something new goes while a part of a tree is selected: into it if it takes children, and else after it. */
RnPartSeat rn_seat_near(const RnAnatomy *anatomy, const RnNode *part);
RnPartSeat rn_seat_after(const RnAnatomy *anatomy, const RnNode *part);
/* Whether a part could move into another. If not, `error`, which is optional, says why. */
bool rn_part_fits(const RnAnatomy *anatomy, const RnNode *part, const RnNode *parent, GError **error);
/* The sibling that it would change places with, a transition among transitions and so on; or NULL. `by` is 1 or -1. */
const RnNode *rn_part_neighbour(const RnAnatomy *anatomy, const RnNode *part, int by);
/* Of RnNode, in order: the parts in a set of ids that are not below another of them. */
GPtrArray *rn_list_tops(const RnAnatomy *anatomy, GHashTable *parts);
/* `wanted`, with a new number if a state has that name. */
char *rn_unused_state_name(const RnGraph *graph, const char *wanted);
/* The parts in a set of ids, all below them, and all their Flow, as a new set. */
GHashTable *rn_list_branches(const RnAnatomy *anatomy, GHashTable *parts);

/* These give the new node's id. A state is named from `subject`, with a number if need be. In a Utility Selector a new
 * child, like a moved one, gets a Score around it. */
const char *rn_edit_add_part(RnEdit edit, const char *type, const char *subject, RnPartSeat seat);
const char *rn_edit_add_transition(RnEdit edit, const char *from, const char *to);
/* Puts a new part in the place of some siblings, and them into it. */
const char *rn_edit_wrap_parts(RnEdit edit, GHashTable *parts, const char *type, GError **error);

bool rn_edit_move_part(RnEdit edit, const char *part, RnPartSeat seat, GError **error);
/* Changes places with rn_part_neighbour(). */
void rn_edit_shift_part(RnEdit edit, const char *part, int by);
void rn_edit_make_initial(RnEdit edit, const char *state);
void rn_edit_aim_transition(RnEdit edit, const char *transition, const char *state);
/* Takes a state's or label's place away, so that it is arranged automatically. */
void rn_edit_unplace(RnEdit edit, const char *node);

/* Removes their Flow too, and the transitions that lead to them. What is below them goes as well, unless
 * `keeps_children` or they are decorators: then it takes their place. The root stays. */
void rn_edit_remove_parts(RnEdit edit, GHashTable *parts, bool keeps_children);
