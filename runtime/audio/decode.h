/* Decoding, by GStreamer, which starts on first use. It gives frames of two 16-bit samples at the file's own rate: the
 * mixer changes that as it plays, so that a loop has no seam. Any thread may decode. */
#pragma once

#include "runtime/audio/measure.h"

enum {
    RN_FRAME_BYTES = 2 * sizeof(gint16)
};

/* Takes the samples, which hold at least one frame. Returns whether it wants more. */
typedef bool (*RnSampleSink)(void *context, GBytes *samples);

/* Hands over a sound piece by piece, and never more of it than `length`. Returns how many frames that came to,
 * which is 0 if the file is damaged. */
guint64 rn_decode(GBytes *file, RnSoundLength length, RnSampleSink sink, void *context);
/* The same in one piece, which may be empty. */
GBytes *rn_decode_whole(GBytes *file, RnSoundLength length);
/* Fails unless the file can be measured, and its beginning decoded. */
bool rn_sound_check(GBytes *file, GError **error);
