#include "runtime/audio/stream.h"

#include "runtime/audio/decode.h"

enum {
    SECONDS_AHEAD = 1
};

struct RnStream {
    RnSound *sound;
    GMutex lock; /* Guards the rest. */
    GCond changed;
    GQueue pieces; /* Of GBytes, with NULL where a lap ends. */
    size_t queued_bytes;
    bool is_closed, is_over;
};

static void clear(void *data) {
    RnStream *stream = data;
    g_queue_clear_full(&stream->pieces, (GDestroyNotify)g_bytes_unref);
    g_cond_clear(&stream->changed);
    g_mutex_clear(&stream->lock);
    rn_sound_unref(stream->sound);
}

static bool is_full(const RnStream *stream) {
    return stream->queued_bytes >= (size_t)SECONDS_AHEAD * stream->sound->length.rate * RN_FRAME_BYTES;
}

static bool push(void *context, GBytes *samples) {
    RnStream *stream = context;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    g_queue_push_tail(&stream->pieces, samples);
    stream->queued_bytes += samples ? g_bytes_get_size(samples) : 0;
    g_cond_broadcast(&stream->changed);
    while (is_full(stream) && !stream->is_closed)
        g_cond_wait(&stream->changed, &stream->lock);
    return !stream->is_closed;
}

static void finish(RnStream *stream, bool *flag) {
    g_mutex_lock(&stream->lock);
    *flag = true;
    g_cond_broadcast(&stream->changed);
    g_mutex_unlock(&stream->lock);
    g_atomic_rc_box_release_full(stream, clear);
}

static void decode(void *data, void *unused) {
    RnStream *stream = data;
    RnSound *sound = stream->sound;
    guint64 frames = 0;
    /* A file that holds far less than it claims would have a decoder built for every few frames. */
    do
        frames = rn_decode(sound->file, sound->length, push, stream);
    while (frames >= sound->length.rate && push(stream, NULL));
    if (frames == 0)
        g_atomic_int_set(&sound->is_damaged, true);
    finish(stream, &stream->is_over);
}

GThreadPool *rn_stream_threads_new(void) {
    return g_thread_pool_new(decode, NULL, -1, FALSE, NULL);
}

RnStream *rn_stream_open(RnSound *sound, GThreadPool *threads) {
    RnStream *stream = g_atomic_rc_box_new0(RnStream);
    stream->sound = rn_sound_ref(sound);
    g_mutex_init(&stream->lock);
    g_cond_init(&stream->changed);
    g_thread_pool_push(threads, g_atomic_rc_box_acquire(stream), NULL);
    return stream;
}

void rn_stream_close(RnStream *stream) {
    finish(stream, &stream->is_closed);
}

RnRead rn_stream_read(RnStream *stream, bool waits, GBytes **samples) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&stream->lock);
    while (waits && stream->pieces.length == 0 && !stream->is_over)
        g_cond_wait(&stream->changed, &stream->lock);
    if (stream->pieces.length == 0)
        return stream->is_over ? RN_READ_OVER : RN_READ_LATER;
    *samples = g_queue_pop_head(&stream->pieces);
    if (!*samples)
        return RN_READ_LAP;
    stream->queued_bytes -= g_bytes_get_size(*samples);
    g_cond_broadcast(&stream->changed);
    return RN_READ_SAMPLES;
}
