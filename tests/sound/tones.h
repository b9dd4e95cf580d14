/* Sounds whose samples are known. Each is mono. */
#pragma once

#include <glib.h>

/* A WAV file of a cosine, so 0 Hz is a constant level. */
GBytes *tone_wav(unsigned rate, unsigned frames, double hertz, double level);
/* Sends a WAV file through GStreamer's elements, such as "vorbisenc ! oggmux". */
GBytes *tone_encode(GBytes *wav, const char *encoder);
