/* Signatures: what a node is called and which pins it has. They follow from its type, subject and settings. */
#pragma once

#include "graph/check/scope.h"

typedef enum {
    RN_ROLE_EVENT,
    RN_ROLE_CONDITION,
    RN_ROLE_ACTION,
    RN_ROLE_CONTROL, /* Branches, loops and waits. */
    RN_ROLE_VALUE,
    RN_ROLE_UNKNOWN,
} RnNodeRole;

typedef struct {
    const char *id;
    const char *label;        /* Translated; empty for a pin that needs none. */
    const RnType *type;       /* NULL for a run pin. Mentions rn_type_any until a wire or value settles it. */
    const RnParameter *about; /* Unit, range, choices, default and help. NULL for a run pin. */
    bool is_place;            /* The node changes what is wired here. */
    bool is_optional;         /* Left unset it does nothing, like an event's filter. */
} RnPin;

typedef struct {
    RnNodeRole role;
    const char *title;    /* "On Collected", "Damage", "Set score". Translated, like the next two. */
    const char *subtitle; /* Whose it is: "Health". May be empty. */
    const char *help;
    unsigned input_count, output_count;
    RnPin *inputs, *outputs; /* Run pins come first. */
    /* The settings that the node has, for the inspector. Each is a literal in RnNode.settings. Ends with a NULL id. */
    const RnParameter *settings;
    const char *mark; /* "Shared" or "Network Action", translated; or NULL. */
} RnSignature;

/* NULL if there is none. */
const RnPin *rn_signature_find_input(const RnSignature *signature, const char *id);
const RnPin *rn_signature_find_output(const RnSignature *signature, const char *id);

/* A node that the palette can offer. rn_node_new(id, type, subject) makes it. */
typedef struct {
    const char *type, *subject;
    const char *category; /* Translated. */
    const char *keywords;
    const char *component;        /* The id of the component that its target must have, or NULL. */
    const RnSignature *signature; /* With nothing wired. */
} RnOffer;

/* Every node that `graph` could use, as an array of RnOffer whose contents the scope owns. */
GArray *rn_scope_list_offers(RnScope *scope, const RnGraph *graph);
