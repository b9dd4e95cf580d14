/* The effects of buses. docs/sound.md says why they are not GStreamer's. */
#pragma once

#include "runtime/audio/frames.h"
#include "runtime/schema/buses.h"

/* What an effect remembers of the sound that has gone through it. */
typedef struct RnEffectState RnEffectState;

/* Free it with g_free(). */
RnEffectState *rn_effect_state_new(RnEffectKind kind);
/* Changes a block in place. The effect's values may differ from one block to the next. */
void rn_effect_apply(const RnEffect *effect, RnEffectState *state, RnFrame *frames, size_t count);
