/* Plays with soft bodies, and looks inside them. */
#pragma once

#include "runtime/soft/body.h"
#include "tests/runtime/play.h"

/* A started play of a scene that is JSON with ' for ". */
Play *open_scene(const char *format, ...) G_GNUC_PRINTF(1, 2);
RnSoftMesh *mesh_of(const Play *play, const char *id);
/* The area inside its rim, as a share of that at rest. */
double area_share(const RnSoftMesh *mesh);

void add_skin_tests(void);
