/* Makes the diagram of any page of any graph. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/draw/diagram.h"
#include "graph/pages/page.h"

/* The ids of the ports that are no pins: where a child or a transition is added, and the way to a state's tree. */
#define RN_PORT_ADD "+"
#define RN_PORT_TREE "+tree"

/* The page must exist. Every box has a place. A problem on a page further in shows on the part that leads there.
 * `diagnostics` may be NULL. */
RnDiagram *rn_page_diagram_new(const RnAnatomy *anatomy, RnPage page, const RnAnalysis *analysis,
                               const RnDiagnostics *diagnostics, RnLettering *lettering);

/* The box of a node, or else of the part that leads to its page; or NULL. */
RnBox *rn_page_find_way_to(const RnDiagram *diagram, const RnAnatomy *anatomy, const char *id);

/* What a part is called on the canvas. It lasts as long as the graph and analysis do. */
const char *rn_part_title(const RnAnalysis *analysis, const RnNode *part);
/* What a transition asks for, in a few words. */
char *rn_transition_summary(const RnGraph *graph, const RnAnalysis *analysis, const RnNode *transition);
char *rn_page_title(const RnAnatomy *anatomy, const RnAnalysis *analysis, RnPage page);
/* Whether an input of a part is a test, which is typed as a formula and never just switched on or off. */
bool rn_pin_is_test(const RnNode *part, const RnPin *pin);
