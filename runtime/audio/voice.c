#include "runtime/audio/voice.h"

#include "runtime/geometry/vectors.h"

enum {
    /* Frames are read this far ahead of the one that is heard. */
    LEAD = 3
};

static double fade_step(double seconds) {
    return 1 / fmax(seconds * RN_AUDIO_RATE, 1);
}

RnVoice rn_voice_new(guint64 owner, RnSound *sound, double fade_seconds) {
    return (RnVoice){owner, rn_sound_ref(sound), .presence = fade_seconds > 0 ? 0 : 1, .fade = fade_step(fade_seconds),
                     .head.fraction = LEAD};
}

void rn_voice_clear(RnVoice *voice) {
    g_clear_pointer(&voice->head.stream, rn_stream_close);
    g_clear_pointer(&voice->head.piece, g_bytes_unref);
    g_clear_pointer(&voice->sound, rn_sound_unref);
}

void rn_voice_stop(RnVoice *voice, double fade_seconds) {
    voice->fade = fmin(voice->fade, -fade_step(fade_seconds));
    voice->is_stopping = true;
}

RnFrame rn_voice_gain(const RnVoice *voice, RnVec2 listener) {
    const RnVoiceSettings *settings = &voice->settings;
    double gain = settings->volume * voice->trim, pan = settings->pan;
    if (settings->positional) {
        double distance = rn_vec2_distance(settings->position, listener);
        double reach = fmax(settings->max_distance, settings->min_distance);
        if (!(distance <= settings->min_distance))
            gain *= distance < reach ? (reach - distance) / (reach - settings->min_distance) : 0;
        if (distance < reach)
            pan += (settings->position.x - listener.x) / reach;
    }
    return rn_panned(gain, pan);
}

/* A sound that is in memory is a stream of one piece. */
static RnRead read_whole(const RnVoice *voice, const RnVenue *venue, GBytes **piece) {
    if (venue->waits)
        rn_sound_load(voice->sound);
    GBytes *samples = g_atomic_pointer_get(&voice->sound->samples);
    if (!samples)
        return RN_READ_LATER;
    if (g_bytes_get_size(samples) == 0 || (voice->head.piece && !voice->settings.loop))
        return RN_READ_OVER;
    *piece = g_bytes_ref(samples);
    return RN_READ_SAMPLES;
}

static RnRead read_stream(RnVoice *voice, const RnVenue *venue, GBytes **piece) {
    if (!voice->head.stream)
        voice->head.stream = rn_stream_open(voice->sound, venue->stream_threads);
    RnRead read = rn_stream_read(voice->head.stream, venue->waits, piece);
    if (read != RN_READ_LAP)
        return read;
    return voice->settings.loop ? rn_stream_read(voice->head.stream, venue->waits, piece) : RN_READ_OVER;
}

/* Finds the next frames. Silence follows the end, until the last frame has been heard. Returns false if there are none,
 * now or ever. */
static bool refill(RnVoice *voice, const RnVenue *venue) {
    static const gint16 silence[2];
    RnPlayhead *head = &voice->head;
    GBytes *piece = NULL;
    RnRead read = head->overrun > 0                    ? RN_READ_OVER
                  : rn_sound_is_streamed(voice->sound) ? read_stream(voice, venue, &piece)
                                                       : read_whole(voice, venue, &piece);
    if (read == RN_READ_LATER || (read != RN_READ_SAMPLES && ++head->overrun >= LEAD))
        return false;
    g_bytes_unref(head->piece);
    head->piece = piece;
    head->next = piece ? g_bytes_get_data(piece, NULL) : silence;
    head->end = head->next + (piece ? g_bytes_get_size(piece) : sizeof silence) / sizeof *head->next;
    return true;
}

/* A Catmull-Rom spline, at `share` of the way from b to c. */
static inline RnFrame interpolate(RnFrame a, RnFrame b, RnFrame c, RnFrame d, float share) {
    RnFrame square = 2 * a - 5 * b + 4 * c - d, cubic = 3 * (b - c) + d - a;
    return b + 0.5f * share * (c - a + share * (square + share * cubic));
}

/* Returns how many frames it had. The playhead is copied to locals so that they can stay in registers. */
static size_t add_frames(RnVoice *voice, const RnVenue *venue, RnFrame target, RnFrame *frames, size_t count) {
    RnPlayhead *head = &voice->head;
    const double step = voice->settings.pitch * voice->sound->length.rate / RN_AUDIO_RATE;
    RnFrame gain = voice->gain / -G_MININT16, slope = (target / -G_MININT16 - gain) / (float)count;
    RnFrame a = head->around[0], b = head->around[1], c = head->around[2], d = head->around[3];
    double fraction = head->fraction;
    size_t done = 0;
    while (done < count) {
        if (fraction < 1) {
            gain += slope;
            frames[done++] += gain * interpolate(a, b, c, d, (float)fraction);
            fraction += step;
        } else if (G_LIKELY(head->next != head->end) || refill(voice, venue)) {
            a = b;
            b = c;
            c = d;
            d = (RnFrame){head->next[0], head->next[1]};
            head->next += 2;
            fraction--;
        } else {
            break;
        }
    }
    memcpy(head->around, (RnFrame[]){a, b, c, d}, sizeof head->around);
    head->fraction = fraction;
    return done;
}

bool rn_voice_mix(RnVoice *voice, const RnVenue *venue, RnFrame *frames, size_t count) {
    bool is_paused = voice->settings.paused;
    if (is_paused && voice->gain[0] == 0 && voice->gain[1] == 0)
        return !voice->is_stopping;
    RnFrame gain = is_paused ? (RnFrame){0} : rn_voice_gain(voice, venue->listener);
    /* A sound begins at its full strength, since softening that would blunt a click or a shot. */
    if (!voice->has_begun)
        voice->gain = gain * (float)voice->presence;
    double presence = CLAMP(voice->presence + voice->fade * (double)count, 0, 1);
    /* With this curve, two sounds that cross keep their power. */
    if (presence < 1)
        gain *= (float)sin(presence * G_PI_2);
    size_t done = add_frames(voice, venue, gain, frames, count);
    voice->seconds += (double)done * voice->settings.pitch / RN_AUDIO_RATE;
    voice->has_begun |= done > 0;
    if (voice->has_begun) {
        voice->gain = gain;
        voice->presence = presence;
    }
    return voice->head.overrun < LEAD && !(voice->is_stopping && presence == 0);
}
