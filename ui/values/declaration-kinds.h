/* How each kind of declaration is presented. The texts are for _(). */
#pragma once

#include "graph/model/graph.h"

typedef struct {
    const char *label, *help, *icon;
    const char *stem;                /* Of a new one's name. */
    const char *member, *add_member; /* What its members are called; NULL if it has none. */
} RnDeclarationLook;

extern const RnDeclarationLook rn_declaration_looks[RN_DECLARATION_MEMBER];
