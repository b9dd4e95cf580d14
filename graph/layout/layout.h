/* Automatic layout. Runs read from left to right along straight wires, each further exit starts a row below, and the
 * values that a node reads hang under the wire that leads to it. It moves a diagram's boxes and changes no graph. */
#pragma once

#include "graph/draw/diagram.h"

/* Arranges the boxes whose ids are in the set `only`, or all if that is NULL, from their common top left corner. A
 * frame is arranged inside and then moves as one, so it holds the same boxes after. Other boxes that are in the way
 * move down.
 */
void rn_layout_tidy(RnDiagram *diagram, GHashTable *only);
/* Arranges boxes from a corner, and takes no notice of frames. */
void rn_layout_runs(RnDiagram *diagram, GHashTable *only, RnVec2 corner);

/* Lines up left or top edges. Boxes that would then overlap are spread out along the line, in the order that they had.
 */
void rn_layout_align(RnDiagram *diagram, GHashTable *boxes, bool is_column);

/* These make way for boxes that were put into a run. What follows them on it moves right; with the second, whatever
 * then lies under them moves down. */
void rn_layout_push_followers(RnDiagram *diagram, GHashTable *inserted);
void rn_layout_insert(RnDiagram *diagram, GHashTable *inserted);

/* Arranges the boxes whose ids are in a set under all the others. */
void rn_layout_below(RnDiagram *diagram, GHashTable *boxes);
/* Finds room for the boxes that are not `placed`, and moves no other. */
void rn_layout_fill(RnDiagram *diagram);

/* Moves a box down until it is clear of all others. */
void rn_layout_find_room(RnDiagram *diagram, RnBox *box);
