/* Fixtures that come and go one at a time, which tile maps are made of. Points are in their body's space. Setting a
 * body's outline, or freeing it, frees them all. */
#pragma once

#include "runtime/physics/simulation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RnSimFixture RnSimFixture;

/* These give NULL for what is too small to simulate. An edge goes from the second point to the third, with the solid on
 * its right; the first and last are where the surface goes on. */
RnSimFixture *rn_sim_body_add_edge(RnSimBody *body, const RnVec2 points[4], RnSurface surface, double skin);
/* A sensor a little within a convex outline of up to 8 points. */
RnSimFixture *rn_sim_body_add_inside(RnSimBody *body, const RnOutline *outline);
void rn_sim_fixture_free(RnSimFixture *fixture);
void rn_sim_fixture_wake_around(RnSimFixture *fixture);

/* The box around a body in the world. Returns false if it has no fixtures. */
bool rn_sim_body_measure(const RnSimBody *body, RnVec2 *low, RnVec2 *high);

#ifdef __cplusplus
}
#endif
