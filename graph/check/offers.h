/* The palette's nodes on the pages of a brain, in the form that rn_scope_list_offers() gives. */
#pragma once

#include "graph/check/signature.h"

/* What a tree can hold. */
GArray *rn_scope_list_tree_offers(RnScope *scope, const RnGraph *brain);
/* What the Flow of a task or state can. */
GArray *rn_scope_list_body_offers(RnScope *scope, const RnGraph *brain);
