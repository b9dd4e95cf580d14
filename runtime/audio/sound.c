#include "runtime/audio/sound.h"

#include "runtime/audio/decode.h"

enum {
    LONGEST_KEPT_SECONDS = 5
};

static RnSound *sound_new(RnSoundLength length) {
    RnSound *sound = g_atomic_rc_box_new0(RnSound);
    sound->length = length;
    sound->settings = rn_sound_settings_read(NULL, "");
    return sound;
}

RnSound *rn_sound_new(GBytes *file, GError **error) {
    RnSoundLength length;
    if (!rn_sound_measure(file, &length, error))
        return NULL;
    RnSound *sound = sound_new(length);
    sound->file = g_bytes_ref(file);
    return sound;
}

RnSound *rn_sound_new_from_samples(GBytes *samples, unsigned rate) {
    RnSound *sound = sound_new((RnSoundLength){g_bytes_get_size(samples) / RN_FRAME_BYTES, rate});
    sound->samples = g_bytes_ref(samples);
    sound->is_queued = true;
    return sound;
}

RnSound *rn_sound_ref(RnSound *sound) {
    return g_atomic_rc_box_acquire(sound);
}

static void clear(void *data) {
    RnSound *sound = data;
    g_bytes_unref(sound->file);
    g_bytes_unref(sound->samples);
}

void rn_sound_unref(RnSound *sound) {
    g_atomic_rc_box_release_full(sound, clear);
}

bool rn_sound_is_streamed(const RnSound *sound) {
    return sound->file && rn_sound_seconds(sound) > LONGEST_KEPT_SECONDS;
}

void rn_sound_load(RnSound *sound) {
    if (g_atomic_pointer_get(&sound->samples))
        return;
    GBytes *samples = rn_decode_whole(sound->file, sound->length);
    g_atomic_int_set(&sound->is_damaged, g_bytes_get_size(samples) == 0);
    if (!g_atomic_pointer_compare_and_exchange(&sound->samples, NULL, samples))
        g_bytes_unref(samples);
}
