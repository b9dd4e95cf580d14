/* The keys of project.json, and those by which a scene overrides or adds to them. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/layers.h"
#include "runtime/schema/maxima.h"

/* Ends with a NULL id. */
extern const RnParameter rn_project_parameters[];
/* These take the id of one of those, and the second also a key of runtime/schema/buses.h. The value is as it was typed,
 * or NULL. */
const RnParameter *rn_project_parameter(const char *id);
JsonNode *rn_project_setting(const RnProject *project, const char *id);

/* The size of each scene that does not give its own. */
RnVec2 rn_project_stage_size(const RnProject *project);
/* The names of the collision layers, borrowed. RN_DEFAULT_LAYER comes first. */
GPtrArray *rn_project_layers(const RnProject *project);
bool rn_project_has_bus(const RnProject *project, const char *name);
bool rn_project_has_layer(const RnProject *project, const char *name);

/* The keys of a scene besides "objects". Ends with a NULL id. */
extern const RnParameter rn_scene_parameters[];
/* The clean value that one of those has in effect, as a new literal. A prefab has the defaults. */
JsonNode *rn_scene_setting(const RnProject *project, const RnDocument *scene, const char *id);
