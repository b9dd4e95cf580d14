/* The Mixer: a strip for each bus, and the settings of each sound. */
#pragma once

#include "ui/workspace/panel.h"

#define RN_TYPE_MIXER (rn_mixer_get_type())
G_DECLARE_FINAL_TYPE(RnMixer, rn_mixer, RN, MIXER, RnPanel)
