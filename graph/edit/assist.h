/* Commands and questions that need the checker: which pins suit one another, and what a formula could say. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/edit/history.h"

typedef enum {
    RN_FIT_NONE,
    RN_FIT_LOOSE, /* Through a conversion, or because one of the pins takes any type. */
    RN_FIT_EXACT,
} RnFit;

/* Whether a wire can be made, perhaps with a conversion. If not, `*reason`, which is optional, is set to a sentence. */
RnFit rn_wire_fit(const RnScope *scope, const RnAnalysis *analysis, const RnWire *wire, char **reason);
/* Makes such a wire. If that needs a node to convert, it goes at `at` and its id is returned; else NULL. */
const char *rn_edit_connect_fitting(RnEdit edit, const RnScope *scope, const RnAnalysis *analysis, const RnWire *wire,
                                    RnVec2 at);

/* The subject of the node that text spells as a bare name, such as "find"; or NULL. */
char *rn_find_library_subject(const RnScope *scope, const char *name);

/* The pin of a new node that best suits the other end of a wire from `pin`; or NULL. `fit` is optional. */
const RnPin *rn_signature_match(const RnSignature *signature, const RnPin *pin, bool pin_is_output, RnFit *fit);

/* Has a new node that makes something in the world make it where Self is, and not at the stage's corner. */
void rn_edit_start_here(RnEdit edit, const char *node, const RnSignature *signature);

/* Removes the wires and values of pins that a node has lost with a change of its subject or settings. */
void rn_edit_drop_lost_pins(RnEdit edit, RnScope *scope, const char *node);

/* The error that a formula would have on an input, or NULL. The document is left as it was. */
char *rn_check_formula(RnScope *scope, RnDocument *document, const char *node, const char *pin, const char *formula);
/* The names, shortest first, that the last `*typed` bytes of a formula could be the start of. */
GPtrArray *rn_complete_formula(RnScope *scope, const RnGraph *graph, const char *formula, size_t *typed);
