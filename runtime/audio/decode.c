#include "runtime/audio/decode.h"

#include <gio/gio.h>
#include <gst/app/gstappsink.h>

#define POLL_TIME (10 * GST_MSECOND)

enum {
    /* A decoder that has neither given anything nor complained for this many polls never will. */
    MOST_IDLE_POLLS = 500,
};

/* A playlist or the like names other files and web addresses, which its demuxer would open. A game may read only its
 * own package, so only what is plain sound, or a plain container of it, is taken apart. */
static gboolean is_plain_sound(GstElement *decoder, GstPad *pad, GstCaps *caps, void *unused) {
    static const char *const containers[] = {"application/ogg", "application/x-id3", "application/x-apetag", NULL};
    const char *type = gst_caps_get_size(caps) > 0 ? gst_structure_get_name(gst_caps_get_structure(caps, 0)) : "";
    return g_str_has_prefix(type, "audio/") || g_strv_contains(containers, type);
}

static GstElement *make_pipeline(GBytes *file, unsigned rate) {
    if (!gst_init_check(NULL, NULL, NULL))
        return NULL;
    /* Dither is noise, which would make the samples differ from one decoding to the next. */
    g_autofree char *description = g_strdup_printf(
        "giostreamsrc name=source ! decodebin name=decoder ! audioconvert dithering=none ! audioresample ! "
        "audio/x-raw,format=%s,layout=interleaved,channels=2,rate=%u ! "
        "appsink name=sink sync=false max-buffers=32",
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "S16LE" : "S16BE", rate);
    GstElement *pipeline = gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, NULL);
    if (!pipeline)
        return NULL;
    g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(pipeline), "source");
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(file);
    g_autoptr(GstElement) decoder = gst_bin_get_by_name(GST_BIN(pipeline), "decoder");
    g_signal_connect(decoder, "autoplug-continue", G_CALLBACK(is_plain_sound), NULL);
    g_object_set(source, "stream", stream, NULL);
    return gst_object_ref_sink(pipeline);
}

/* A blocking pull would wait for ever on a file that is no sound, so this polls, and reads the bus in between. A file
 * that was cut short plays as far as it goes. */
static GBytes *pull(GstAppSink *sink, GstBus *bus, guint64 most_frames) {
    for (unsigned polls = 0; polls < MOST_IDLE_POLLS; polls++) {
        g_autoptr(GstSample) sample = gst_app_sink_try_pull_sample(sink, POLL_TIME);
        GstBuffer *buffer = sample ? gst_sample_get_buffer(sample) : NULL;
        size_t size = buffer ? MIN(gst_buffer_get_size(buffer) / RN_FRAME_BYTES, most_frames) * RN_FRAME_BYTES : 0;
        if (size > 0) {
            void *samples = NULL;
            gst_buffer_extract_dup(buffer, 0, size, &samples, &size);
            return g_bytes_new_take(samples, size);
        }
        g_autoptr(GstMessage) problem = sample ? NULL : gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR);
        if (problem || gst_app_sink_is_eos(sink))
            break;
    }
    return NULL;
}

guint64 rn_decode(GBytes *file, RnSoundLength length, RnSampleSink sink, void *context) {
    g_autoptr(GstElement) pipeline = make_pipeline(file, length.rate);
    if (!pipeline)
        return 0;
    g_autoptr(GstElement) end = gst_bin_get_by_name(GST_BIN(pipeline), "sink");
    g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    guint64 frames = 0;
    for (bool wants_more = true; wants_more && frames < length.frames;) {
        /* GStreamer trims by time, and so may leave a frame too many, which a loop would stumble on. */
        GBytes *samples = pull(GST_APP_SINK(end), bus, length.frames - frames);
        frames += samples ? g_bytes_get_size(samples) / RN_FRAME_BYTES : 0;
        wants_more = samples && sink(context, samples);
    }
    gst_element_set_state(pipeline, GST_STATE_NULL);
    return frames;
}

static bool append(void *whole, GBytes *samples) {
    g_byte_array_append(whole, g_bytes_get_data(samples, NULL), g_bytes_get_size(samples));
    g_bytes_unref(samples);
    return true;
}

GBytes *rn_decode_whole(GBytes *file, RnSoundLength length) {
    GByteArray *whole = g_byte_array_new();
    rn_decode(file, length, append, whole);
    return g_byte_array_free_to_bytes(whole);
}

static bool decline(void *unused, GBytes *samples) {
    g_bytes_unref(samples);
    return false;
}

bool rn_sound_check(GBytes *file, GError **error) {
    RnSoundLength length;
    return rn_sound_measure(file, &length, error) &&
           (rn_decode(file, length, decline, NULL) > 0 || rn_sound_damaged(error));
}
