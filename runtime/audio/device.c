#include "runtime/audio/device.h"

#include <gst/app/gstappsrc.h>

enum {
    CHUNK_FRAMES = RN_AUDIO_RATE * RN_DEVICE_CHUNK_MS / 1000,
    CHUNK_BYTES = CHUNK_FRAMES * 2 * sizeof(float),
};

struct RnDevice {
    RnAudio *audio;
    GstElement *pipeline;
    guint64 frames;
};

static void supply(GstAppSrc *source, guint wanted, void *data) {
    RnDevice *device = data;
    float *samples = g_malloc(CHUNK_BYTES);
    rn_audio_mix(device->audio, samples, CHUNK_FRAMES);
    GstBuffer *buffer = gst_buffer_new_wrapped(samples, CHUNK_BYTES);
    GST_BUFFER_PTS(buffer) = gst_util_uint64_scale(device->frames, GST_SECOND, RN_AUDIO_RATE);
    GST_BUFFER_DURATION(buffer) = gst_util_uint64_scale(CHUNK_FRAMES, GST_SECOND, RN_AUDIO_RATE);
    device->frames += CHUNK_FRAMES;
    gst_app_src_push_buffer(source, buffer);
}

static void shorten_buffer(GstBin *pipeline, GstBin *bin, GstElement *element, void *data) {
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(element), "buffer-time"))
        g_object_set(element, "buffer-time", (gint64)RN_DEVICE_BUFFER_MS * 1000, "latency-time",
                     (gint64)RN_DEVICE_CHUNK_MS * 1000, NULL);
}

RnDevice *rn_device_open(RnAudio *audio) {
    if (!gst_init_check(NULL, NULL, NULL))
        return NULL;
    /* With no device, autoaudiosink throws the stream away at the pace that it would have played at. */
    g_autofree char *description = g_strdup_printf(
        "appsrc name=source format=time caps=audio/x-raw,format=%s,layout=interleaved,channels=2,rate=%d"
        " ! audioconvert ! audioresample ! autoaudiosink",
        G_BYTE_ORDER == G_LITTLE_ENDIAN ? "F32LE" : "F32BE", RN_AUDIO_RATE);
    GstElement *pipeline = gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, NULL);
    if (!pipeline)
        return NULL;
    RnDevice *device = g_new(RnDevice, 1);
    *device = (RnDevice){.audio = audio, .pipeline = gst_object_ref_sink(pipeline)};
    g_autoptr(GstElement) source = gst_bin_get_by_name(GST_BIN(pipeline), "source");
    g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
    /* Nobody reads the bus, so its messages must not pile up. */
    gst_bus_set_flushing(bus, TRUE);
    gst_app_src_set_callbacks(GST_APP_SRC(source), &(GstAppSrcCallbacks){.need_data = supply}, device, NULL);
    g_signal_connect(pipeline, "deep-element-added", G_CALLBACK(shorten_buffer), NULL);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);
    return device;
}

void rn_device_close(RnDevice *device) {
    gst_element_set_state(device->pipeline, GST_STATE_NULL);
    gst_object_unref(device->pipeline);
    g_free(device);
}
