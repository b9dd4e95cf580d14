/* What the parts of the Mixer share. */
#pragma once

#include "graph/edit/files/buses.h"
#include "runtime/audio/audio.h"
#include "ui/mixer/mixer.h"

/* mixer.c */

/* Opens a step on the settings, for rn_workspace_end() to close. */
RnEdit rn_mixer_begin(RnMixer *self, const char *label, const char *merge_key);
/* The literal is borrowed, and may be NULL. The moves of a drag are live, and become one step. */
void rn_mixer_set(RnMixer *self, RnMixerPart part, const RnParameter *about, JsonNode *literal, bool is_live);
/* With no bus it asks for a new one's. */
void rn_mixer_ask_for_name(RnMixer *self, const char *bus);
/* Where a widget is in the Mixer. Popovers belong to that, since an edit may replace the widget. */
RnRect rn_mixer_locate(RnMixer *self, GtkWidget *widget);

/* strip.c */

#define RN_TYPE_STRIP (rn_strip_get_type())
G_DECLARE_FINAL_TYPE(RnStrip, rn_strip, RN, STRIP, GtkListBoxRow)

RnStrip *rn_strip_new(RnMixer *mixer);
void rn_strip_show(RnStrip *self, const RnBus *bus);
/* Moves its meter on by a frame. `audio` may be NULL. Returns whether the meter shows anything. */
bool rn_strip_listen(RnStrip *self, RnAudio *audio, double seconds);

/* meter.c */

#define RN_TYPE_METER (rn_meter_get_type())
G_DECLARE_FINAL_TYPE(RnMeter, rn_meter, RN, METER, GtkBox)

/* It jumps up to a peak, and sinks over the `seconds` since the last. Returns whether it shows anything. */
bool rn_meter_feed(RnMeter *self, RnPeak peak, double seconds);

/* form.c */

/* A popover with the values of a part, and what can be done to it. */
void rn_mixer_show_form(RnMixer *mixer, GtkWidget *near, RnMixerPart part);
