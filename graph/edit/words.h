/* Finds the names in a formula or a type, even one that does not parse, and respells them. */
#pragma once

#include "graph/model/graph.h"

typedef struct {
    const char *text;
    /* What stands before its dot, without any #label: "health" in self.health.hp. It is "" after a bracket, and NULL
     * if there is no dot. */
    const char *owner;
    /* For the name of an argument, what is called and that name's owner: "moveTo" in moveTo(x: 1). Otherwise NULL. */
    const char *callee, *callee_owner;
    const char *base; /* All that stands before its dot, as bag[0] does in bag[0].name; or NULL. */
} RnWord;

/* Gives the word's new spelling, or NULL to keep it. */
typedef const char *(*RnRespeller)(const RnWord *word, void *context);

/* Leaves the words inside text literals alone, apart from those in braces. Returns NULL if none was respelled. */
char *rn_respell(const char *formula, RnRespeller respell, void *context);
/* The same for all the formulas of a node, in place. Returns whether any word was respelled. */
bool rn_node_respell(RnNode *node, RnRespeller respell, void *context);
