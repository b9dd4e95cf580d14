/* The drawer's page of playtests, which also keeps the latest play as a playtest, a replay or a video.
 *
 * Signals:
 *   coverage-changed ()  rn_playtests_unreached() has another answer
 *   wanted ()            the page should be shown
 *   pause-wanted ()      the game should be paused, since a dialog about it is opening */
#pragma once

#include "runtime/debug/debugger.h"
#include "ui/workspace/panel.h"

#define RN_TYPE_PLAYTESTS (rn_playtests_get_type())
G_DECLARE_FINAL_TYPE(RnPlaytests, rn_playtests, RN, PLAYTESTS, RnPanel)

/* Adds run-playtests, new-playtest, show-unreached, record-playtest, save-replay and render-video to its window. */
void rn_playtests_add_actions(RnPlaytests *self, GActionMap *window);

/* Call it when a play starts, and with NULL just before its debugger is freed. The recording outlasts that. */
void rn_playtests_set_debugger(RnPlaytests *self, RnDebugger *debugger);
/* What is on screen: a tick, or RN_NEVER for the present; and the object that is selected, or none. */
void rn_playtests_set_shown(RnPlaytests *self, unsigned tick, RnHandle selected);

/* From graphs' files to sets of the ids of the nodes to dim, or NULL. It is borrowed, and never changes. */
GHashTable *rn_playtests_unreached(RnPlaytests *self);
