/* The keys of project.json. */
#pragma once

#include "graph/project/project.h"
#include "runtime/schema/layers.h"
#include "runtime/schema/maxima.h"

/* Parts of the parameters that the project and each scene have for their stage. */
#define RN_STAGE_LENGTH .type = &rn_type_number, .unit = RN_UNIT_PIXELS, .minimum = 1, .maximum = RN_MAX_IMAGE_SIDE
#define RN_STAGE_WIDTH RN_STAGE_LENGTH, .default_number = 1024
#define RN_STAGE_HEIGHT RN_STAGE_LENGTH, .default_number = 720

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
