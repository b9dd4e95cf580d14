#include "runtime/audio/wav.h"

#include "runtime/audio/decode.h"
#include "runtime/schema/i18n.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

enum {
    HEADER_BYTES = 44,
    TICK_BYTES = RN_TICK_FRAMES * RN_FRAME_BYTES,
};

struct RnWav {
    RnAudio *audio;
    char *path, *draft_path;
    FILE *draft;
    guint32 size; /* Of the samples. */
};

static bool fail(const RnWav *wav, int code, GError **error) {
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), _("The sound cannot be written to %s: %s"),
                wav->path, g_strerror(code));
    return false;
}

static bool write_header(const RnWav *wav) {
    const guint32 pcm = 1, channels = 2, bits = 16;
    guint32 words[HEADER_BYTES / 4] = {
        [1] = HEADER_BYTES - 8 + wav->size,
        [4] = 16,
        pcm | channels << 16,
        RN_AUDIO_RATE,
        RN_AUDIO_RATE * RN_FRAME_BYTES,
        RN_FRAME_BYTES | bits << 16,
        [10] = wav->size,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = GUINT32_TO_LE(words[i]);
    memcpy(&words[0], "RIFF", 4);
    memcpy(&words[2], "WAVEfmt ", 8);
    memcpy(&words[9], "data", 4);
    return fseek(wav->draft, 0, SEEK_SET) == 0 && fwrite(words, sizeof words, 1, wav->draft) == 1;
}

RnWav *rn_wav_begin(RnWorld *world, const char *path, GError **error) {
    g_autoptr(RnWav) wav = g_new0(RnWav, 1);
    wav->path = g_strdup(path);
    wav->draft_path = g_strconcat(path, ".part", NULL);
    wav->draft = g_fopen(wav->draft_path, "wbe");
    if (!wav->draft || !write_header(wav)) {
        fail(wav, errno, error);
        return NULL;
    }
    wav->audio = rn_audio_new_headless();
    rn_world_set_audio(world, wav->audio);
    return g_steal_pointer(&wav);
}

bool rn_wav_add_tick(RnWav *wav, GError **error) {
    if (wav->size > G_MAXUINT32 - HEADER_BYTES - TICK_BYTES)
        return fail(wav, EFBIG, error);
    float mixed[2 * RN_TICK_FRAMES];
    gint16 samples[G_N_ELEMENTS(mixed)];
    rn_audio_mix(wav->audio, mixed, RN_TICK_FRAMES);
    for (size_t i = 0; i < G_N_ELEMENTS(mixed); i++)
        samples[i] = GINT16_TO_LE((gint16)MIN(lroundf(mixed[i] * -G_MININT16), G_MAXINT16));
    wav->size += TICK_BYTES;
    return fwrite(samples, sizeof samples, 1, wav->draft) == 1 || fail(wav, errno, error);
}

bool rn_wav_finish(RnWav *wav, GError **error) {
    if (!write_header(wav) || fflush(wav->draft) != 0 || g_rename(wav->draft_path, wav->path) != 0)
        return fail(wav, errno, error);
    return true;
}

void rn_wav_free(RnWav *wav) {
    if (wav->draft) {
        (void)fclose(wav->draft);
        g_remove(wav->draft_path);
    }
    rn_audio_free(wav->audio);
    g_free(wav->draft_path);
    g_free(wav->path);
    g_free(wav);
}
