/* Compositions: effects and timelines. Each is a document with a list of parts, which are emitters or tracks. */
#pragma once

#include "graph/check/scope.h"
#include "graph/project/document.h"
#include "runtime/schema/timeline.h"
#include "runtime/schema/vfx.h"

/* The key of the list of parts, and how many there may be. */
const char *rn_composition_key(RnFileKind kind);
unsigned rn_composition_limit(RnFileKind kind);

unsigned rn_composition_count(const RnDocument *document);
/* NULL if there is none at the index. */
JsonObject *rn_composition_part(const RnDocument *document, unsigned index);
/* What a designer knows a part as: "Flames", "Arm › rotation", "Events". */
char *rn_composition_part_title(const RnDocument *document, unsigned index);

RnTrackKind rn_track_kind(JsonObject *track);
/* A track's keys, which may be NULL; and the one at a frame, or NULL. */
JsonArray *rn_track_keys(JsonObject *track);
JsonObject *rn_track_find_key(JsonObject *track, double frame);
double rn_keyframe_frame(JsonObject *key);
/* What the values of a track's keys are. Returns false if it names no field that can be changed. */
bool rn_track_describe_value(const RnScope *scope, JsonObject *track, RnParameter *about);
