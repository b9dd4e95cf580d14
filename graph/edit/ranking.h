/* How likely a designer is to want each of the palette's nodes, before anything is typed. */
#pragma once

#include "graph/check/signature.h"

/* Ranks are added to rn_match_score(), in which a word is worth about a thousand. */
enum {
    RN_RANK_FIRST_NODE = 8, /* For an event, when no wire waits for the node. */
    RN_RANK_RECENT = 130,
    RN_RANK_EXACT_PIN = 140,
};

/* The keys of the components that a graph's objects have, as a set that borrows from the scope. */
GHashTable *rn_list_own_components(RnScope *scope, const RnGraph *graph);
int rn_offer_rank(const RnOffer *offer, const RnGraph *graph, GHashTable *own_components);
