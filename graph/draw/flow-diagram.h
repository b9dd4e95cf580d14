/* Makes the diagram of a Flow graph. */
#pragma once

#include "graph/check/analysis.h"
#include "graph/draw/diagram.h"

/* The colours that a frame's "color" setting can name. Ends with NULL. */
extern const char *const rn_frame_colors[];

/* Problems of other files are ignored, and `diagnostics` may be NULL. Nodes that have no place are left at the origin
 * for rn_layout_fill(). */
RnDiagram *rn_flow_diagram_new(const RnGraph *graph, const RnAnalysis *analysis, const RnDiagnostics *diagnostics,
                               RnLettering *lettering);
/* The same for some of its nodes. */
RnDiagram *rn_flow_diagram_of(const RnGraph *graph, const GPtrArray *nodes, const RnAnalysis *analysis,
                              const RnDiagnostics *diagnostics, RnLettering *lettering);

/* `value` may be NULL. */
RnChip rn_chip_of_pin(RnDiagram *diagram, const RnPin *pin, const RnPinValue *value);
RnHue rn_hue_of_role(RnNodeRole role);

/* What an input takes: its description with the type that its wires have settled. Borrows from the pin. */
RnParameter rn_pin_parameter(const RnPin *pin);
/* What an input that has no default shows while it is unset; NULL for the others. */
const char *rn_pin_unset_text(const RnPin *pin);
