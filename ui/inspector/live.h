/* What the inspector shows of a game that plays. */
#pragma once

#include "graph/scene/values.h"
#include "ui/values/sheet.h"

/* The selected object in the shown moment. */
typedef struct {
    RnHandle object;
    GPtrArray *components; /* Of RnSeenComponent. It is empty if the object is not in the game. */
    /* The settings that play has been seen to change. They stay listed, so that the rows below hold still. */
    GHashTable *changed;
} RnLiveObject;

/* Under a component of an object of the scene: what play works out, and the settings that it has changed. `key` is
 * NULL for the object itself, and `live` while there is no game. */
void rn_describe_outputs(RnSheet *sheet, const RnLiveObject *live, const RnSceneObject *object, const char *key,
                         const RnDescriptor *descriptor);
/* The whole page of an object that is in no scene, such as a spawned one. */
void rn_describe_live_object(RnSheet *sheet, const RnLiveObject *live);
/* What a node has done for the watched object, and its breakpoint. */
void rn_describe_live_node(RnSheet *sheet, RnDocument *graph, const RnNode *node);
/* The watched object's variables. */
void rn_describe_live_graph(RnSheet *sheet, const RnDocument *graph);
