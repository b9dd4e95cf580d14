/* The widget that plays a game: it steps a world at its fixed rate, draws between ticks, and feeds it keys, the
 * pointer, fingers and gamepads. The editor and the player both use it.
 *
 * Its signals come from inside a tick, so their handlers must not start or stop it:
 *   printed (const char *text)    reported (const RnDiagnostic *)
 * These come between ticks:
 *   saved (JsonObject *saves)     flushed (), when those should be written at once     ended (), when the game has quit
 * These are for a driver:
 *   advanced (), after each frame's ticks      picked (const RnHandle *), for a click that is not the game's */
#pragma once

#include "runtime/net/network.h"
#include "runtime/render/display-list.h"

#include <gtk/gtk.h>

#define RN_TYPE_VIEWPORT (rn_viewport_get_type())
G_DECLARE_FINAL_TYPE(RnViewport, rn_viewport, RN, VIEWPORT, GtkWidget)

/* Loads a game, in place of any other. Its start runs with the next frame. `saves` may be NULL. */
bool rn_viewport_start(RnViewport *self, RnPackage *package, JsonObject *saves, GError **error);
void rn_viewport_stop(RnViewport *self);
/* NULL while stopped. */
RnWorld *rn_viewport_get_world(RnViewport *self);
/* The size that it asks for, in logical pixels. It makes do with any. */
void rn_viewport_set_natural_size(RnViewport *self, RnVec2 size);
/* Anything but Auto wins over the game's own setting. */
void rn_viewport_set_quality(RnViewport *self, RnQuality quality);

/* For the games that it plays from now on. */
void rn_viewport_set_network_options(RnViewport *self, RnNetworkOptions options);
/* Each world gets its own. NULL while stopped. */
RnNetwork *rn_viewport_get_network(RnViewport *self);

void rn_viewport_set_paused(RnViewport *self, bool paused);
bool rn_viewport_get_paused(RnViewport *self);
/* Runs one tick. */
void rn_viewport_step(RnViewport *self);

/* Driving: playing a world that is someone else's, such as a debugger's. A click while it is paused, or with Ctrl held,
 * then picks an object. "printed" and "reported" are left to the driver. */

/* Takes the place of rn_world_step(). Returning false ends the frame's ticks. It may pause the viewport. */
typedef bool (*RnStepper)(void *context);

/* Borrows the world, whose sounds go to the viewport. So free the world first, and then stop the viewport at once. */
void rn_viewport_drive(RnViewport *self, RnWorld *world, RnPackage *package, RnStepper step, void *context);
/* Goes on with another world, once the one before has been freed. No key is held in it. */
void rn_viewport_replace_world(RnViewport *self, RnWorld *world);
/* Where the world's images come from now. */
void rn_viewport_set_package(RnViewport *self, RnPackage *package);
/* While another viewport has the player's attention, this one is silent and ignores gamepads. */
void rn_viewport_set_aside(RnViewport *self, bool is_aside);
/* 1 is real time. */
void rn_viewport_set_speed(RnViewport *self, double speed);
/* Borrows a picture to show in place of the world, with the package that has its images; NULL shows the world again. */
void rn_viewport_show_picture(RnViewport *self, const RnDisplayList *picture, RnPackage *package);
/* Draws the physics debug overlay over the world, which does not change how it plays. */
void rn_viewport_show_physics(RnViewport *self, bool shows);
/* Draws a frame around an object, or around none. */
void rn_viewport_set_highlight(RnViewport *self, RnHandle object);
