/* Layout of trees and machines. Both take measured boxes, with each parent ahead of its children. */
#pragma once

#include "graph/draw/diagram.h"

/* Puts each level in a row, each parent over the middle of its children, and the first root's top middle at the origin.
 */
void rn_layout_tree(RnDiagram *diagram);

/* Takes boxes whose places count from their parents' content corners, and gives them places in the diagram. It finds
 * room for those that are not `placed`, grows each nest around its children, parts any that overlap, and routes the
 * arrows. */
void rn_layout_machine(RnDiagram *diagram);
/* Where the children of a nest count from. NULL stands for the machine. */
RnVec2 rn_nest_corner(const RnBox *nest);
/* Fits a nest, and those around it, to where their children are now. NULL is fine. */
void rn_nest_fit(const RnDiagram *diagram, RnBox *nest);

/* Puts each arrow's label at its bend. One that is not `placed` gets the least bend that keeps it clear of the rest. */
void rn_layout_arrows(RnDiagram *diagram);
